"""The definition of the game, in plain objects. It is also the kernel's referee."""
