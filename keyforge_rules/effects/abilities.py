"""What a card's text is made of. All but `Timed` are on while the card is in play, or can be `Lasting`.

An ability works from another pile when it is about the card's own playing, entering or discarding, or
when it finds the card there, as `Each(among=This(), zones=...)` does.
"""

from typing import Any, Literal, Self

from pydantic import model_validator

from keyforge_rules.effects.amounts import KeywordValue, Number
from keyforge_rules.effects.base import Ability, Amount, Cards, Change, Condition, Effect, Node, Player
from keyforge_rules.effects.events import Event
from keyforge_rules.effects.players import YOU
from keyforge_rules.effects.terms import OFFICIAL_KEYWORDS, Attribute, Color, EntryState, Step, Timing, Word


class Keyword(Ability):
    """A keyword, with its value if it takes one.

    A set's own keyword has a `name` in lower case with hyphens for spaces, and holds the `abilities` that it
    stands for. A card has those once, however often it has the keyword, and their X is its total value.
    """

    name: Word
    value: Amount | None = None
    abilities: tuple[Ability, ...] = ()

    @model_validator(mode="after")
    def _is_known(self) -> Self:
        if self.name not in OFFICIAL_KEYWORDS and not self.abilities:
            raise ValueError(f"the name {self.name!r} is no official keyword's, so it needs `abilities`")
        return self

    def meaning(self, value: int) -> tuple[Ability, ...]:
        """The `abilities`, with this number for X."""

        def settled(node: Any) -> Any:
            if isinstance(node, Keyword):  # one that this gives has an X of its own
                return node.replace(value=node.value and settled(node.value))
            return Number(value=value) if isinstance(node, KeywordValue) else node.map(settled)

        return tuple(map(settled, self.abilities))


class Enhance(Ability):
    """Icons given to other cards when a deck is made: kinds of icon, or house ids (ICON-5)."""

    icons: tuple[str, ...]


class Timed(Ability):
    """An effect under one or more labels, such as "Play/After Reap:". See `Triggered` for `per_turn`."""

    timings: tuple[Timing, ...]
    effect: Effect
    per_turn: int | None = None


class Triggered(Ability):
    """An effect each time the event happens, or just `before` it (for a play: before its Play: effects).

    It works at most `per_turn` times a turn. A time when it is declined, or its "if" fails, does not count.
    """

    event: Event
    effect: Effect
    before: bool = False
    per_turn: int | None = None


class Replacement(Ability):
    """An effect in place of the event (TEXT-16), or with `also` together with it: `per_turn` times."""

    event: Event
    effect: Effect
    optional: bool = False
    also: bool = False
    per_turn: int | None = None


class Standing(Ability):
    """An effect whenever the condition holds, with no event (CONST-5)."""

    condition: Condition
    effect: Effect


class AtWill(Ability):
    """An effect that its controller may have, as a move of its own, in their main step and as it ends.

    One that they may have only `per_turn` times is a move of their main step alone.
    """

    effect: Effect
    per_turn: int | None = None


class While(Ability):
    """Abilities that are on only while the condition holds."""

    condition: Condition
    abilities: tuple[Ability, ...]


class Modify(Ability):
    """Each of the cards is changed so."""

    cards: Cards
    changes: tuple[Change, ...]


class EntryCounters(Node):
    """So many of a counter, which a card has from the moment that it enters play."""

    counter: str
    amount: Amount


class Entering(Ability):
    """A card that is played or enters play does so in these `states`, `anywhere`, or as a `copy_of` one.

    It bears the `counters`. `changes` hold for as long as it stays. An action can be played as a copy too.
    With a `place`, a creature goes there, wherever it would have gone.
    """

    event: Event
    states: tuple[EntryState, ...] = ()
    anywhere: bool = False
    optional: bool = False
    copy_of: Cards | None = None
    changes: tuple[Change, ...] = ()
    counters: tuple[EntryCounters, ...] = ()
    place: Literal["left flank", "right flank", "center"] | None = None


class PlayAsUpgrade(Ability):
    """This creature may be played as an upgrade that has these abilities (PLAY-8)."""

    abilities: tuple[Ability, ...]


class AttachesTo(Ability):
    """This upgrade goes on one of these cards, not on any creature."""

    cards: Cards


class Cannot(Ability):
    """The event is forbidden. "Does not ready during the step" is a ban on that."""

    event: Event


class Must(Ability):
    """The player must choose that house, or the cards must fight when used (the event's `other`), if able."""

    event: Event


class Limit(Ability):
    """The event can happen only `most` times a turn, or that often for each type or house (`per`).

    If it is `counting` the "amount", it carries at most so much æmber in a turn, and any more stays put.
    """

    event: Event
    most: int
    per: Attribute | None = None
    counting: Literal["times", "amount"] = "times"


class Ceiling(Ability):
    """The players cannot control more than so many such `cards`; or with none, have more æmber.

    A player who has that many cannot be given another. Æmber beyond it is lost at once.
    """

    player: Player
    most: int
    cards: Cards | None = None


class Cost(Ability):
    """To play or use a card, its player must first do all of `effect`, in which they are "you"."""

    event: Event
    effect: Effect


class Allow(Ability):
    """The player may play, use, reap or fight with the cards whatever their house: `count` of them a turn.

    With `only` it allows nothing, but bars every other way of using them, whoever controls them.
    """

    acts: tuple[Literal["play", "use", "reap", "fight"], ...]
    cards: Cards
    player: Player = YOU
    count: Amount | None = None
    only: bool = False


class KeyCost(Ability):
    """The players' keys, or those of one color, cost more or less."""

    player: Player
    amount: Amount
    color: Color | None = None


class KeyCostBound(Ability):
    """With all changes made, the players' keys cost at "most" or at "least" so much. The lower bound wins."""

    player: Player
    bound: int
    end: Literal["most", "least"]


class HandSize(Ability):
    """The players refill their hands to more cards, or fewer."""

    player: Player
    amount: Amount


class Spendable(Ability):
    """The player may spend the æmber on the cards, or with `itself` each card as 1 æmber (KEY-8)."""

    cards: Cards
    player: Player = YOU
    itself: bool = False


class SpendableFromPool(Ability):
    """The player may spend æmber from another's `pool` on each key: at `most` so much, if given."""

    pool: Player
    player: Player = YOU
    most: Amount | None = None


class SkipStep(Ability):
    """The players skip the step."""

    player: Player
    step: Step


class ExtraKeys(Ability):
    """The players may forge more keys in their "step", or need more "to win"."""

    player: Player
    amount: Amount
    what: Literal["step", "to win"]


class CountsAs(Ability):
    """The players are haunted, whatever their discard piles hold."""

    player: Player
    state: Literal["haunted", "overwhelmed"]


class Revealed(Ability):
    """Both players see these cards, which would be hidden."""

    cards: Cards


class TakeSomeArchives(Ability):
    """The player may take any number of their archived cards, in place of all or none."""

    player: Player = YOU
