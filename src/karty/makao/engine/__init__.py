"""This package defines the game in plain Python. The compiled kernel is tested against it.

`State` is the way in. It has a `Turn` check each action, and a `Flow` carry the action out on the
`Board`, where the cards are. A `View` is the part of the game that one seat may know.
"""
