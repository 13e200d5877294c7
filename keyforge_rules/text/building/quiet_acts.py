"""Acts that move no card: searching, looking and choosing, and æmber on cards."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.events import happening_of
from keyforge_rules.text.building.registry import builds, require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.trees import changed

_UPGRADES = fx.Each(where=(fx.OfType(type="upgrade"),))


def _never(event: fx.Event, cards: fx.Cards) -> fx.Ability:
    return drafts.Has(subject=cards, abilities=(fx.Cannot(event=event),))


@builds
def looking_through(pile: fx.Zone) -> fx.Event:
    """However many cards of it are seen at once, that is one look."""
    cards = fx.Each(where=(drafts.Located(zones=(pile,)),))
    return fx.Event(acts=("look",), cards=drafts.Counted(cards=cards, comparison=">=", amount=fx.ONE))


@builds
def targeted_by_player(player: fx.Player) -> fx.Event:
    return happening_of("target", {"by": player})


@builds
def targeted_by_cards(source: fx.Cards) -> fx.Event:
    return happening_of("target", {"other": source})


@builds
def cannot_target(*parts: fx.Player | fx.Cards) -> fx.Ability:
    *by, cards = parts
    assert isinstance(cards, fx.Cards)
    return _never(happening_of("target", {"by": by[0]} if by else None), cards)


@builds
def cards_cannot_target(source: fx.Cards, cards: fx.Cards) -> fx.Ability:
    return _never(targeted_by_cards(source), cards)


@builds
def being_upgraded() -> fx.Event:
    return fx.Event(acts=("attach",), cards=_UPGRADES, other=SUBJECT)


@builds
def takes_no_upgrades(noun: Noun) -> tuple[fx.Ability, ...]:
    require(noun.is_upgrade)
    return (fx.Cannot(event=changed(being_upgraded(), cards=noun.each())),)


@builds
def amber_placed(cards: fx.Cards) -> fx.Event:
    return fx.Event(acts=("place amber",), cards=cards)


@builds
def amber_moved(cards: fx.Cards) -> fx.Event:
    return fx.Event(acts=("move amber",), cards=cards)


@builds
def amber_barred_from(cards: fx.Cards) -> fx.Ability:
    return _never(amber_placed(SUBJECT), cards)


@builds
def amber_fixed_on(cards: fx.Cards) -> fx.Ability:
    return _never(amber_moved(SUBJECT), cards)
