"""A player in a process of its own, which is a `child`, perhaps in a `sandbox`.

For a Python strategy the `host` asks and the `guest` answers. Any other `program` is spoken to in
the line protocol.
"""
