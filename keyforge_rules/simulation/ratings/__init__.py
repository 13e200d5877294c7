"""Ratings of decks and cards, measured by playing them."""
