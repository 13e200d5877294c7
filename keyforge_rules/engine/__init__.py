"""The game itself. It runs effect ASTs, and knows no wording and no particular card. Not public API."""
