"""This module starts the command line when you run `python -m karty`."""

from karty.cli import main

if __name__ == "__main__":
    main()
