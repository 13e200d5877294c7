"""Cards that are known by what they have to do with another, and effects that last until an event."""

from __future__ import annotations

from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.events import once_done
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.narrowing import CREATURE
from keyforge_rules.text.trees import contains

_UPGRADE = fx.OfType(type="upgrade")


@builds
def host_of(noun: str, upgrade: fx.Cards, *, at: Phrase) -> fx.Cards:
    past = at.take("tense")
    require(noun in ("creature", "artifact") and not isinstance(upgrade, drafts.OwnName | drafts.ThisCard))
    if isinstance(upgrade, drafts.Pronoun):
        require(not upgrade.plural)
        upgrade = at.mark(drafts.Definite(where=(_UPGRADE,)))
    require(contains(upgrade, drafts.Definite))
    hosting = fx.Hosting(upgrade=upgrade)
    return fx.Each(where=(fx.OfType(type=noun), drafts.Formerly(filters=(hosting,)) if past else hosting))


@builds
def destroyer_of(victim: fx.Cards) -> fx.Cards:
    return fx.Each(where=(CREATURE, fx.Culprit(act="destroy", victim=victim)))


@builds
def damager_of(victim: fx.Cards) -> fx.Cards:
    return fx.Each(where=(CREATURE, fx.Culprit(act="damage", victim=victim)))


@builds
def stat_of_counterpart(stat: Literal["power", "armor"]) -> fx.Amount:
    return fx.Total(quantity=stat, cards=fx.Counterpart())


@builds
def until_event(event: fx.Event, *, at: Phrase) -> fx.Duration:
    require("leave play" not in event.acts)  # that is a span of its own
    require(at.sentence[0].text != "until" or not contains(event, drafts.Pronoun))  # it would look ahead
    return fx.Duration(span="indefinitely", until=once_done(event))


@builds
def source_of_damage(*, at: Phrase) -> fx.Cards:
    """In a trigger on damage to the card itself."""
    opening = [word.text for word in at.sentence[1:6]]
    named = at.sentence[1].role("SELF") or opening[:2] == ["this", "creature"]
    require(named and "damage" in opening and not {"dealt", "takes"}.isdisjoint(opening))
    return damager_of(at.mark(drafts.ThisCard(noun="creature")))
