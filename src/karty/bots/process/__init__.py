"""A strategy in a process of its own: the `host` asks, and the `guest` answers."""
