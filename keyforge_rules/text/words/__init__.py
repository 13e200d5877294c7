"""From characters to sentences of classified words."""
