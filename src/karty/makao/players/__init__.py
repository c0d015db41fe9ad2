"""The base of every strategy, the player that holds one, and the simple bots."""
