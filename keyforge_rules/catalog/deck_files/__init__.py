"""Reading decks of every format, and writing our own."""

from keyforge_rules.catalog.deck_files.detect import read_deck, read_decks, starter_decks
from keyforge_rules.catalog.deck_files.own import deck_file_schema, write_deck

__all__ = ["deck_file_schema", "read_deck", "read_decks", "starter_decks", "write_deck"]
