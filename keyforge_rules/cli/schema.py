"""`keyforge-rules schema`."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer

from keyforge_rules.catalog.card_files.own import card_file_schema
from keyforge_rules.catalog.deck_files import deck_file_schema
from keyforge_rules.cli.common import say_json
from keyforge_rules.effects import json_schema
from keyforge_rules.scenarios.schema import scenario_file_schema


class Format(StrEnum):
    CARDS = "cards"
    DECK = "deck"
    SCENARIOS = "scenarios"
    ABILITIES = "abilities"


_SCHEMAS = {
    Format.CARDS: card_file_schema,
    Format.DECK: deck_file_schema,
    Format.SCENARIOS: scenario_file_schema,
    Format.ABILITIES: json_schema,
}


def command(format: Annotated[Format, typer.Argument(help="One of our file formats.")]) -> None:
    """Print the JSON Schema of a file format, for an editor."""
    say_json(_SCHEMAS[format]())
