"""A card's abilities in official wording, with its set's own labels and houses as the set spells them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.reading import read_as
from keyforge_rules.text.printing import print_abilities

_ANY_EFFECT = ", draw a card."


def official_wording(card: Card, abilities: Sequence[fx.Ability], *, reminders: bool = True) -> str:
    """The text for some of the card's abilities. With `reminders`, each custom keyword is explained."""
    text = print_abilities(abilities, name=card.name, type=card.type, reminders=reminders)
    for label in (one for one in card.vocabulary.definitions if one.kind == "label"):
        text = _with_label(text, label.name, card)
    for house in sorted(_houses_in(abilities, card) - names.OFFICIAL_HOUSES.keys()):
        if spelling := _spelling_of(house, card):
            text = spelling.join(re.split(rf"\b{re.escape(house.capitalize())}\b", text))
    return text


def _with_label(text: str, name: str, card: Card) -> str:
    """The text with the label in place of its trigger, wherever that begins an ability."""
    sample = read_as(card, f"{name}: {_ANY_EFFECT.removeprefix(', ')}").abilities
    printed = print_abilities(sample, name=card.name, type=card.type)
    if not printed.endswith(_ANY_EFFECT):
        return text
    opening = re.escape(printed.removesuffix(_ANY_EFFECT))
    return re.sub(
        rf"""(?:^|(?<=["']))(?:{opening}), (.)""", lambda m: f"{name}: {m[1].upper()}", text, flags=re.M
    )


def _houses_in(abilities: Sequence[fx.Ability], card: Card) -> set[str]:
    houses = set(map(names.house_id, card.vocabulary.houses))
    for node in (node for ability in abilities for node in ability.walk()):
        if isinstance(node, fx.Stated) and node.attribute == "house":
            houses.update(node.values)
        elif isinstance(node, fx.OfHouse):
            houses.add(node.house)
    return houses


def _spelling_of(house: str, card: Card) -> str | None:
    """The house as the card's text has it: "Iron Legion" for the id `ironlegion`."""
    typed = re.search(r"\b" + r"[ '’-]?".join(map(re.escape, house)) + r"\b", card.text, re.IGNORECASE)
    return None if typed is None else names.as_a_name(typed[0])
