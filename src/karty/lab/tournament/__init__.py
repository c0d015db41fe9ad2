"""A class tournament: from a folder of strategy files to a ranking that can be trusted.

Three kinds of process take part. The `coordinator` draws the `schedule` and writes the `store`.
Workers, on this machine or a cluster, play each `batch` of games. Every entrant's code runs as a
`guest` of a worker, in a process of its own. Guests import this package, so it imports nothing.
"""
