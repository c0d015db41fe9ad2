"""What stands behind `karty play`: who sits where, who may see what, and the game's loop."""
