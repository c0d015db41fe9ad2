"""The model solutions are programs to be checked, and hold no tests."""

collect_ignore = ["solutions"]
