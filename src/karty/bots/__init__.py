"""From a PLAYER's text to a seat: loading, faults, and processes of their own."""
