"""Starts a guest."""

import gc

if __name__ == "__main__":
    gc.disable()  # What is imported now stays, so no collection need ever look at it.
    from karty.bots.process.guest import Guest

    gc.freeze()
    gc.enable()
    Guest().run()
