"""Reading card files of every format, singly or by the folder."""

from keyforge_rules.catalog.card_files.detect import parse_card_file, read_card_file, read_card_files

__all__ = ["parse_card_file", "read_card_file", "read_card_files"]
