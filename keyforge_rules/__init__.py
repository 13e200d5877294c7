"""An unofficial KeyForge rules engine in which the card text is the implementation."""
