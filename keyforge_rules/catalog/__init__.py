"""Cards, decks, the card library, and the files that they come from."""
