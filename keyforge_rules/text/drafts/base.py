"""What all the nodes of this package have in common."""


class Draft:
    """Marks a node that must be gone from a finished ability."""
