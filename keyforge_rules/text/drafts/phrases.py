"""Phrases that keep the shape of their words until they are lowered to the AST's own nodes."""

from typing import Literal

from keyforge_rules.effects import (
    Amount,
    Cards,
    Change,
    Condition,
    Duration,
    Event,
    Filter,
    Node,
    Occurrences,
    Place,
    Player,
    Zone,
)
from keyforge_rules.effects.terms import Attribute, Comparison, Step
from keyforge_rules.text.drafts.base import Draft


class Counted(Cards, Draft):
    """For "no creatures", "3 or more cards"."""

    cards: Cards
    comparison: Comparison
    amount: Amount


class Alternatives(Cards, Draft):
    """Groups of cards joined by "or"."""

    parts: tuple[Cards, ...]


class Singled(Cards, Draft):
    """The card in "a creature's neighbors": one that is chosen where there can be a choice, and else any."""

    cards: Cards


class Attacking(Cards, Draft):
    """The card in "the creature it attacks", which is not meant while it defends."""

    cards: Cards


class Departed(Cards, Draft):
    """The cards that a trigger's event has taken out of play, for "if it survived"."""


class PastController(Player, Draft):
    """Who controlled the cards before the ability took or removed them. A `previous` one no longer does."""

    cards: Cards
    previous: bool = False


class Located(Filter, Draft):
    """It is in one of the zones. With `whole`, the words name only the zones, as in "discard your hand"."""

    zones: tuple[Zone, ...]
    whole: bool = False


class OutOf(Filter, Draft):
    """It is one of these cards, wherever they now are."""

    cards: Cards


class Formerly(Filter, Draft):
    """It passed these tests before the ability changed anything: "that was already stunned".

    With `or_now`, as in "that is already stunned", it is about the present if nothing came before.
    """

    filters: tuple[Filter, ...]
    or_now: bool = False


class AsItEntered(Filter, Draft):
    """The tests beside this one ask where the card entered play, as in "if it entered play on a flank"."""


class Played(Filter, Draft):
    """For "each creature you play" or "you make", which says nothing of when."""

    player: Player
    act: Literal["play", "make token"] = "play"


class Picking(Filter, Draft):
    """Words among the filters that are about the whole group, or about how it is picked."""

    how: Literal["random", "fresh", "distinct", "alike", "most", "least", "total", "spread"]
    attribute: Attribute = "power"
    comparison: Comparison = ">="
    amount: Amount | None = None


class Back(Zone, Draft):
    """For "put them back", which is on the deck only if they came from its top."""


class OwnedPlace(Place, Draft):
    """For "your left flank": a place in the battleline of the `owner`."""

    owner: Player


class Pool(Amount, Draft):
    """For "your æmber": the æmber itself, and not just how much it is."""

    player: Player


class Variable(Amount, Draft):
    """X."""


class Bygone(Amount, Draft):
    """For "the æmber that was on it", which is remembered only of a card that has left play."""

    amount: Amount


class Uncounted(Amount, Draft):
    """For "each creature that was attacked this turn": a count goes by an event's first card alone."""

    times: Occurrences


class Lately(Occurrences, Draft):
    """For "if this creature destroyed a creature", with no word on when: in the fight at hand."""


class Awaited(Condition, Draft):
    """A condition on what is still to happen this turn."""

    condition: Condition


class Already(Condition, Draft):
    """A condition about how things stood before the last sentence."""

    condition: Condition


class Earlier(Condition, Draft):
    """A condition in the past tense. It is `Already` if the last sentence may have changed its answer.

    With `or_now`, as in "is already", it is about the present if nothing came before.
    """

    condition: Condition
    or_now: bool = False


class About(Condition, Draft):
    """A condition with a gap for its subject, which is cards or a player."""

    subject: Node
    said: Condition


class StepOf(Condition, Draft):
    """For "during your … step": a test of whose turn it is, unless the sentence's subject implies that."""

    player: Player


class EachCounter(Event, Draft):
    """For "a counter is placed", which happens once for each of several that are placed together."""


class Paying(Event, Draft):
    """For "pays you æmber", where the one paid, its `victim`, has yet to prove the payer's opponent."""


class HandedOver(Change, Draft):
    """For "enters play under your opponent's control", before it is known whose card that is."""


class NextStep(Duration, Draft):
    """A player's next step of this name, which may be in this turn."""

    step: Step


class NextTurn(Duration, Draft):
    """For "next turn", which does not say whose."""


class NextTime(Duration, Draft):
    """For "the next time", with no word on how long that waits."""


class TurnOf(Duration, Draft):
    """For "until the end of your turn", which is this turn only if it is the player's."""


class Unstated(Duration, Draft):
    """The duration of a sentence that gives none. With `also`, it adds to the sentence before."""

    also: bool = False
    tested: str | None = None
    """The word, "if" or "unless", by which the sentence puts its condition."""
