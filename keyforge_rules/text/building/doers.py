"""A card as the subject of a player's verb."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.trees import contains

_IN_GENERAL = frozenset(("any", "anything", "whatever", "whoever", "fights", "attacks", "damages", "that"))
_A_PLAYERS_OWN = (fx.Use, fx.Play, fx.GainCounters, fx.Choose, fx.Search, fx.Shuffle, fx.Refill, fx.Swap)


@builds
def acting(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    """ "It stuns any creature that it fights" is no instruction, but says what always happens."""
    require(next(word for word in at.words if word not in ("fully", "randomly")).endswith("s"))
    require(_IN_GENERAL.isdisjoint(at.words[2:]) and "any" not in at.words)
    require(not contains(effect, *_A_PLAYERS_OWN, fx.Lasting, drafts.Rest, drafts.SameKind))
    return drafts.Acting(effect=drafts.Does(player=at.mark(fx.YOU), effect=effect))
