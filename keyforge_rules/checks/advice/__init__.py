"""What to tell a designer whose text is refused: a fix if one is certain, and otherwise a lesson."""
