"""This package runs a player in a process of its own (`child`), perhaps inside a `sandbox`.

For a Python strategy, the `host` in karty's worker process asks for moves, and the `guest` in the
child process answers. They talk through a `python_process` and a `worker_link`, as an exercise's
checks do too. A `program` in any other language is spoken to in the line protocol.
"""
