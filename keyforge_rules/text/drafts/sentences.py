"""Effects and abilities that keep the shape of their words until they are lowered."""

from typing import Literal

from keyforge_rules.effects import (
    Ability,
    Amount,
    Cards,
    Condition,
    Effect,
    Filter,
    Node,
    Player,
)
from keyforge_rules.effects.terms import EntryState
from keyforge_rules.text.drafts.base import Draft


class Rate(Node, Draft):
    """For "for each", with its cap."""

    count: Amount
    most: int | None = None


class Does(Effect, Draft):
    """An effect and the player who carries it out."""

    player: Player
    effect: Effect


class Against(Effect, Draft):
    """An effect that names the other player, who must be the doer's opponent."""

    effect: Effect
    player: Player


class Shared(Effect, Draft):
    """Effects with a gap for the same cards: verbs with one object, or predicates with one subject."""

    cards: Cards
    effects: tuple[Effect, ...]


class Acting(Effect, Draft):
    """A player's verb whose subject is a card, and which that card's controller so carries out."""

    effect: Effect


class Undiscarded(Effect, Draft):
    """An effect on another card "instead of discarding it", as a flip or the verb before would."""

    effect: Effect


class InsteadOfAmber(Effect, Draft):
    """An effect in place of the æmber of the reap that the ability's label is about."""

    effect: Effect


class Per(Effect, Draft):
    """An effect "for each" of something."""

    rate: Rate
    effect: Effect


class InTurn(Effect, Draft):
    """A sentence that speaks of several cards as "it", and so is about each of them in turn."""

    cards: Cards
    effect: Effect


class Instead(Effect, Draft):
    """An effect in place of an earlier one, or of the card's destruction."""

    effect: Effect


class Nothing(Effect, Draft):
    """For "nothing happens". That a card "stays" is true only `after` a flip, or a look at it."""

    after: Literal["flip", "look"] | None = None


class Otherwise(Effect, Draft):
    """The other branch of the last condition. "If it is" can come only `after_denial`."""

    effect: Effect
    after_denial: bool = False


class Amendment(Effect, Draft):
    """A sentence that alters the last verb of its kind."""

    what: Literal[
        "ignore armor",
        "one at a time",
        "divided",
        "fresh",
        "leave counters",
        "one of those tied",
        "all those tied",
        "enter so",
        "chosen each time",
        "never twice",
        "at most",
        "shares at most",
        "amount at most",
        "your choice",
        "their choice",
        "of control",
        "to a token",
        "limited",
        "as it is",
        "both of those tied",
        "neither of those tied",
    ]
    among: Cards | None = None
    verb: str | None = None
    states: tuple[EntryState, ...] = ()
    where: tuple[Filter, ...] = ()
    types: tuple[str, ...] = ()
    most: int = 0
    yours: bool | None = None
    """Where each player has done it, whether this is about yours or your opponent's."""


class Options(Effect, Draft):
    """For "choose one:", whose options are the sentences that follow. `counts` is how many may be taken."""

    counts: tuple[int, ...] = (1,)


class Define(Effect, Draft):
    """What X is."""

    amount: Amount


class Counting(Effect, Draft):
    """For "count your artifacts", which says what "that much" is in the next instruction."""

    amount: Amount


class Paragraph(Effect, Draft):
    """Sentences in order."""

    sentences: tuple[Effect, ...]


class Ration(Effect, Draft):
    """For "once per turn". With `whole`, its words say that it is about the whole ability."""

    times: int
    whole: bool = False


class AfterTheFight(Effect, Draft):
    """An effect that waits for the end of the fight that the ability starts, or comes before."""

    effect: Effect


class OfDamage(Effect, Draft):
    """An effect on "that damage" of the trigger's event: X is its amount, and `Elided` is its target."""

    effect: Effect


class Has(Ability, Draft):
    """Abilities with a gap for their subject, which is cards or a player."""

    subject: Node
    abilities: tuple[Ability, ...]


class Several(Ability, Draft):
    """Abilities stated in one sentence."""

    abilities: tuple[Ability, ...]


class Supposed(Ability, Draft):
    """A trigger that begins with "if". After an effect, the same words would be a test within that."""

    ability: Ability


class Else(Ability, Draft):
    """Abilities that are on while the last condition does not hold."""

    abilities: tuple[Ability, ...]


class Rather(Ability, Draft):
    """Abilities that take the place of the last ones while the condition holds."""

    condition: Condition
    abilities: tuple[Ability, ...]


class Defining(Ability, Draft):
    """What X is."""

    amount: Amount


class Inert(Ability, Draft):
    """Words that only mark the card, as the tide's do."""


class ForEither(Several):
    """One trigger for each of several events. Later sentences continue them all."""
