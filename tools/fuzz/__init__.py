"""Mutated card text and files, to see that only our own exceptions come out. Run `python -m tools.fuzz`."""
