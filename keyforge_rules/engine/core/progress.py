"""Records of what is under way: damage about to land, a fight, a resolving ability, a lasting effect."""

from __future__ import annotations

from typing import Final, NamedTuple

from keyforge_rules.effects.terms import Cause
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.rules import CompiledEffect, Rule

Instances = tuple[tuple[Rule, int], ...]
"""Abilities, each with the stamp that tells it from other instances of the same text."""


class Hit(NamedTuple):
    """Damage on its way to a creature. `label` hears the result; `tried` replacements cannot apply again."""

    target: int
    amount: int
    source: int
    cause: Cause
    poison: bool = False
    ignore_armor: bool = False
    label: int | None = None
    tried: Instances = ()


class Fight(NamedTuple):
    """The fight in progress. The attacker's power damage goes to those `aimed` at, if any."""

    attacker: int
    defender: int
    aimed: tuple[int, ...] = ()
    ignoring: tuple[str, ...] = ()  # keywords that count for nothing in it


class Resolving(NamedTuple):
    """The ability that is resolving: its whole effect, and the happening that it replaces, if any.

    `tried` are the replacements that led to it, which cannot apply to its results (TEXT-21).
    """

    root: CompiledEffect | None = None
    replacing: Happening | None = None
    tried: Instances = ()


NOT_RESOLVING: Final = Resolving()


class LastingEffect(NamedTuple):
    """Abilities that hold for a while. `span` is a `Duration`'s, counted down as `player`'s turns begin."""

    rules: tuple[Rule, ...]
    scope: Scope
    span: str
    player: int = NOBODY
    once: bool = False
    made_by: CompiledEffect | None = None  # only if that effect's condition can end it
