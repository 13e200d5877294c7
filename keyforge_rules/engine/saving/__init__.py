"""Saved games: versioned JSON, whose names are its own and not those of the code."""
