"""Facts about what the last verb has brought about: "if that leaves it with no damage"."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building import player_facts, quantities, tallies
from keyforge_rules.text.building.descriptions import Quantity
from keyforge_rules.text.building.modifiers import so_treated
from keyforge_rules.text.building.registry import Phrase, builds
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.narrowing import parts_of


@builds
def left_with(cards: fx.Cards, possession: fx.Filter) -> fx.Condition:
    return drafts.About(subject=cards, said=fx.Is(cards=SUBJECT, where=parts_of(possession)))


@builds
def left_holding(player: fx.Player, test: fx.Condition) -> fx.Condition:
    return drafts.About(subject=player, said=test)


@builds
def left_in_state(player: fx.Player, state: str) -> fx.Condition:
    return left_holding(player, fx.PlayerIs(player=SOMEONE, state=state))


@builds
def got_so_treated(cards: fx.Cards, verb: str, *, at: Phrase) -> fx.Condition:
    return left_with(cards, so_treated(verb, at=at))


@builds
def so_many_were_treated(quantity: Quantity, verb: str, *, at: Phrase) -> fx.Condition:
    return quantities.measure(quantity, tallies.ones_so_treated(so_treated(verb, at=at), at=at), at=at)


@builds
def had_none_to(player: fx.Player, verb: str, *, at: Phrase) -> fx.Condition:
    return left_holding(player, player_facts.did_so_many(verb, quantities.none(), at=at))


@builds
def holding_archived(quantity: Quantity, *, at: Phrase) -> fx.Condition:
    archives = drafts.Located(zones=(fx.Zone(pile="archives", player=SOMEONE),))
    return quantities.measure(quantity, fx.Count(cards=fx.Each(where=(archives,))), at=at)
