"""Turning a `Card` into the characteristics that it has as printed, with its abilities compiled."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import ICONS
from keyforge_rules.effects.base import forget_summaries
from keyforge_rules.engine.core.characteristics import AbilityInstance, Characteristics
from keyforge_rules.engine.core.rules import Rule
from keyforge_rules.engine.interpreter import (
    changes,
    choices,
    control_flow,
    lasting,
    loops,
    verbs_amber,
    verbs_board,
    verbs_piles,
    verbs_turn,
)
from keyforge_rules.engine.interpreter.abilities import keyword_rules, keywords_of_arrival, rules_of
from keyforge_rules.engine.interpreter.preparing import prepare
from keyforge_rules.engine.queries.compilers import UnsupportedError
from keyforge_rules.engine.queries.values import plain_name
from keyforge_rules.errors import CardTextError

# Importing these registers their compilers.
_COMPILERS = (
    changes,
    choices,
    control_flow,
    lasting,
    loops,
    verbs_amber,
    verbs_board,
    verbs_piles,
    verbs_turn,
)


def why_unsupported(abilities: Iterable[fx.Ability]) -> str | None:
    """What keeps the engine from running these abilities, if anything."""
    try:
        _text_box(tuple(abilities))
    except UnsupportedError as error:
        return str(error)
    return None


def why_unplayable(card: Card) -> str | None:
    """What keeps the card from being played as written, if anything."""
    return _compiled(card)[2]


@lru_cache(maxsize=8192)
def face_of(card: Card, house: str, enhancements: tuple[str, ...] = ()) -> Characteristics:
    """One copy of a card as printed. A card that is unplayable is blank."""
    keywords, rules, _ = _compiled(card)
    houses = [house, *(icon for icon in enhancements if icon not in ICONS)]  # ICON-3
    top = card.half == "top"
    printed = 0 if card.half == "bottom" else card.amber  # GIANT-1
    return Characteristics(
        card=card,
        name=plain_name(card.name),
        type="creature" if card.type == "token creature" else card.type,
        houses=tuple(dict.fromkeys(filter(None, houses))),
        traits=() if top else card.traits,
        power=0 if top else card.power or 0,
        armor=0 if top else card.armor or 0,
        icons=("amber",) * printed + enhancements,
        keywords=keywords,
        abilities=tuple(map(AbilityInstance, rules)),
    ).sealed()


@lru_cache(maxsize=4096)
def _compiled(card: Card) -> tuple[dict[str, int], tuple[Rule, ...], str | None]:
    if card.half == "top" or card.type == "the tide":
        return {}, (), None
    try:
        return *_text_box(card.abilities), None
    except (CardTextError, UnsupportedError) as error:
        return {}, (), str(error)


def _text_box(abilities: tuple[fx.Ability, ...]) -> tuple[dict[str, int], tuple[Rule, ...]]:
    keywords: dict[str, int] = {}
    rest: list[fx.Ability] = []
    printed: list[fx.Keyword] = []
    for ability in abilities:
        if isinstance(ability, fx.Keyword) and isinstance(ability.value, fx.Number | None):
            keywords[ability.name] = keywords.get(ability.name, 0) + (
                ability.value.value if ability.value else 0
            )
            keywords.update(dict.fromkeys(keywords_of_arrival(ability), 0))
            printed.append(prepare(ability))
        else:
            rest.append(prepare(ability))
    rules = rules_of(rest) + keyword_rules(printed)
    for ability in (*abilities, *rest):
        forget_summaries(ability)
    return keywords, rules
