"""What a card costs to play or use."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Act
from keyforge_rules.text import drafts
from keyforge_rules.text.building.events import any_event
from keyforge_rules.text.building.player_statements import cost_first
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import said_of, side_in
from keyforge_rules.text.trees import changed, contains

_MOVES = frozenset(("play", "use", "reap", "fight"))


@builds
def deed_costs(player: fx.Player | None, amber: int, deed: fx.Event, *, at: Phrase) -> fx.Ability:
    require(_MOVES.issuperset(deed.acts) and amber)
    price = at.mark(fx.Lose(amount=fx.Number(value=amber)))
    return cost_first(deed, player or at.mark(fx.EachPlayer()), price, at=at)


@builds
def cards_cost(
    cards: fx.Cards, player: fx.Player | None, amber: int, acts: tuple[Act, ...], *, at: Phrase
) -> fx.Ability:
    """A card in a hand has no controller, so "your creatures" are those that you play."""
    side = side_in(said_of(cards))
    if side and isinstance(cards, fx.Each):
        require(player is None or unlabelled(player) == side)
        cards = changed(
            cards, where=tuple(one for one in cards.where if not isinstance(one, fx.ControlledBy))
        )
    own = fx.YOU if isinstance(cards, drafts.OwnName) else None
    return deed_costs(player or side or own, amber, fx.Event(acts=acts, cards=cards), at=at)


@builds
def cards_cost_unless(
    cards: fx.Cards, events: tuple[fx.Event, ...], player: fx.Player, price: fx.Effect, *, at: Phrase
) -> fx.Ability:
    """For "it cannot reap unless its controller loses 1 æmber": whoever uses it pays, each time."""
    event = any_event(events)
    require(_MOVES.issuperset(event.acts) and event.cards == SUBJECT and not event.other)
    side = fx.YOU if isinstance(cards, drafts.OwnName) else side_in(said_of(cards))
    if isinstance(player, fx.ControllerOf) and isinstance(player.cards, drafts.Pronoun):
        require(not contains(price, drafts.Pronoun))
        player = at.mark(side or fx.EachPlayer())
    else:
        require(side == unlabelled(player))
    return cost_first(changed(event, cards=cards), player, price, at=at)
