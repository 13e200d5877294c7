"""Rough worths of effects and cards, in æmber, read from the AST."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.errors import CardTextError

# What a verb does to the controller of a card in play: below 0 it harms.
_ON_CARDS = {
    "destroy": -2.0,
    "purge": -2.0,
    "take control": -3.0,
    "put": -1.2,
    "archive": -0.8,
    "deal damage": -0.9,
    "stun": -0.8,
    "exalt": -0.5,
    "exhaust": -0.4,
    "enrage": -0.4,
    "lose armor": -0.2,
    "heal": 0.3,
    "ward": 0.5,
    "unstun": 0.5,
    "capture": 0.5,
    "ready": 0.8,
    "use": 1.0,
    "resolve ability": 1.0,
    "resolve icons": 1.0,
    "attach": 0.5,
}
# What a verb gives the player who does it, for each of its amount.
_ON_PLAYERS = {
    "gain": 1.0,
    "steal": 1.8,
    "lose": -0.9,
    "pay": -1.8,
    "draw": 0.5,
    "gain chains": -0.3,
    "make token": 1.0,
    "forge": 2.0,
    "unforge": -5.0,
    "extra turn": 4.0,
    "end turn": -2.0,
    "raise tide": 0.4,
    "play": 1.0,
    "put into play": 1.0,
}
_GOOD_COUNTERS = ("power", "ward")
_UNCERTAIN = 0.6  # the share of its worth that an effect has when it is conditional
_GUESSED_AMOUNT = 2
_MOST = 4


class Board(NamedTuple):
    """The little that an appraisal needs to know of a position."""

    friends: int
    enemies: int
    enemy_amber: int


class Term(NamedTuple):
    """A part of an effect's worth, which is multiplied by one feature of the board."""

    worth: float
    per: str = ""


def worth(terms: Iterable[Term], board: Board) -> float:
    """What the terms come to on this board."""
    features = {
        "": 1,
        "each friend": board.friends,
        "each enemy": board.enemies,
        "a friend": board.friends > 0,
        "an enemy": board.enemies > 0,
        "only friends": board.friends > 0 and not board.enemies,
        "enemy amber": board.enemy_amber > 0,
    }
    return sum([term.worth * features[term.per] for term in terms])


def abilities_of(card: Card) -> tuple[fx.Ability, ...]:
    """The card's abilities; none, if it is played as blank."""
    try:
        return card.abilities
    except CardTextError:
        return ()


@lru_cache(maxsize=4096)
def keywords_of(card: Card) -> frozenset[str]:
    """The names of the card's printed keywords."""
    return frozenset(one.name for one in abilities_of(card) if isinstance(one, fx.Keyword))


@lru_cache(maxsize=8192)
def timed_terms(card: Card, timing: str) -> tuple[Term, ...]:
    """The worth of the card's abilities with that timing."""
    timed = [one for one in abilities_of(card) if isinstance(one, fx.Timed) and timing in one.timings]
    return tuple(term for one in timed for term in terms_of(one.effect))


@lru_cache(maxsize=4096)
def card_worth(card: Card) -> float:
    """How much a card is worth having, on no board in particular."""
    lasting = sum(not isinstance(one, fx.Keyword | fx.Enhance) for one in abilities_of(card))
    return 0.8 + 0.1 * (card.power or 0) + 0.4 * min(lasting, 2) + 0.3 * card.amber


def terms_of(effect: fx.Effect) -> Iterator[Term]:
    """The worth of an effect to the player who resolves it."""
    verb = effect.kind.replace("_", " ")
    if isinstance(effect, fx.Capture):
        yield Term(0.6 * _size(effect), "enemy amber")
    elif verb in _ON_PLAYERS:
        each = _ON_PLAYERS[verb] * _size(effect) * _sign(getattr(effect, "player", fx.YOU))
        yield Term(each, "enemy amber" if verb == "steal" else "")
    elif isinstance(effect, fx.CardVerb):
        yield from _aimed(effect.cards, _polarity(effect))
    else:
        inner = [
            term for child in effect.children() if isinstance(child, fx.Effect) for term in terms_of(child)
        ]
        if isinstance(effect, fx.May | fx.ChooseOne):
            inner = [term for term in inner if term.worth > 0]
        share = _UNCERTAIN if isinstance(effect, fx.If | fx.ChooseOne) else 1
        yield from (Term(term.worth * share, term.per) for term in inner)
        if isinstance(effect, fx.Lasting):
            yield Term(0.5)


@lru_cache(maxsize=8192)
def favour(source: Card | None, purpose: str) -> float:
    """Whether being picked for this purpose is good (above 0) or bad for a card in play."""
    purpose = {"damage icon": "deal damage", "capture icon": "capture"}.get(purpose, purpose)
    if purpose in _ON_CARDS and purpose != "attach":
        return _ON_CARDS[purpose]
    nodes = [node for ability in (abilities_of(source) if source else ()) for node in ability.walk()]
    if purpose == "attach":
        banned = any(isinstance(node, fx.Cannot) and node.event.cards == fx.Host() for node in nodes)
        return -1 if banned or any(_weakens(node) for node in nodes) else 1
    verbs = [node for node in nodes if isinstance(node, fx.CardVerb)]
    # A bare choice, or a loop, is for the verbs that point back at it.
    meant = [verb for verb in verbs if verb.kind.replace("_", " ") == purpose] or [
        verb for verb in verbs if isinstance(verb.cards, fx.Those) and purpose != "power icon"
    ]
    return sum(map(_polarity, meant)) or 0.1


def _weakens(node: fx.Node) -> bool:
    amount = getattr(node, "amount", None) if isinstance(node, fx.Change) else None
    return isinstance(node, fx.SetController) or (isinstance(amount, fx.Number) and amount.value < 0)


def _polarity(verb: fx.CardVerb) -> float:
    if isinstance(verb, fx.AddCounters):
        return 0.4 if verb.counter in _GOOD_COUNTERS else -0.4
    return _ON_CARDS.get(verb.kind.replace("_", " "), 0.0)


def _size(effect: fx.Effect) -> int:
    amount = getattr(effect, "amount", fx.ONE)
    return min(amount.value, _MOST) if isinstance(amount, fx.Number) else _GUESSED_AMOUNT


def _sign(player: fx.Player) -> int:
    return 1 if isinstance(player, fx.You) else -1 if isinstance(player, fx.Opponent) else 0


def _aimed(cards: fx.Cards, polarity: float) -> Iterator[Term]:
    """The worth of doing something so good or bad to these cards."""
    if isinstance(cards, fx.This):
        yield Term(polarity / 2)
        return
    picked = isinstance(cards, fx.Pick | fx.Ranked)
    group = cards.among if isinstance(cards, fx.Pick | fx.Ranked) else cards
    if not isinstance(group, fx.Each) or group.zones or fx.OfType(type="creature") not in group.where:
        yield Term(0.3)
        return
    side = sum(_sign(test.player) for test in group.where if isinstance(test, fx.ControlledBy))
    if not picked:
        share = 1 if len(group.where) <= 1 + abs(side) else 0.4  # further filters spare most cards
        if side >= 0:
            yield Term(polarity * share, "each friend")
        if side <= 0:
            yield Term(-polarity * share, "each enemy")
    elif side > 0 or (side == 0 and polarity > 0):
        yield Term(polarity, "a friend")
    else:
        yield Term(-polarity, "an enemy")
        if side == 0:
            yield Term(polarity, "only friends")
