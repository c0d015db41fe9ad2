"""This module starts a `Guest`, the program that runs a Python strategy in its own process."""

import gc

if __name__ == "__main__":
    gc.disable()  # These imports are never freed, so the garbage collector can skip them.
    from karty.bots.process.guest import Guest

    gc.freeze()
    gc.enable()
    Guest().run()
