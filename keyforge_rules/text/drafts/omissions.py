"""Words that are left out, which earlier ones supply: "another one", "do the same"."""

from keyforge_rules.effects import (
    Amount,
    Cards,
    Condition,
    Effect,
    Filter,
    Player,
)
from keyforge_rules.text.drafts.base import Draft


class SameKind(Filter, Draft):
    """The noun that "one" stands for. With `definite`, as in "the one", it is among cards already named.

    "The next one" is `of_a_pile`, and "the same number" are chosen `anew`.
    """

    definite: bool = False
    of_a_pile: bool = False
    anew: bool = False
    figure: bool = False
    """Whether only a figure stands for it, as in "discard 1 at random", which asks for no noun."""


class Thing(Filter, Draft):
    """The noun that "everything" leaves unsaid. As a verb's object, `any_one` could be one card or all."""

    any_one: bool = False


class SameStock(Amount, Draft):
    """How much the player has of what was last spoken of: "if they have 7 or more". With none, in all.

    For "2 or more of them" it is `of_cards`: those of the kind that was last named.
    """

    player: Player | None = None
    of_cards: bool = False
    still: bool = False
    """Whether it is what they have "left"."""
    plain: bool = False
    """Whether it is tested against a bare number, which means "at least" only where nothing hints at less."""
    unsaid: bool = False
    """Whether it stands for a missing "than …", which is the number just tested if there is one."""


class SameState(Condition, Draft):
    """The state that a player was last tested for: "if your opponent is too"."""

    too: bool = False


class ThoseCounters(Amount, Draft):
    """For "remove them": those that were just placed, or all of those that were just counted."""

    singular: bool = False
    """Whether they are "it", which is one counter after "if it has a doom counter"."""
    of_one: bool = False
    """Whether the test was for "an æmber" or "1 damage", and not for some."""


class SameQuality(Filter, Draft):
    """What cards were last tested for: "if neither is"."""


class NoneSuch(Condition, Draft):
    """For "if there are none": there were no such cards as the last sentence was about.

    "If they have no cards to discard" also names its `verb`, `whose` they are, and what they are `called`.
    """

    verb: str | None = None
    whose: str | None = None
    called: tuple[Filter, ...] = ()


class Tied(Condition, Draft):
    """For "if there is a tie": the two amounts that the last sentence compared are equal."""


class Likewise(Effect, Draft):
    """For "do the same": the last effect, by another `player`, to other `cards`, or `times` as much."""

    player: Player | None = None
    cards: Cards | None = None
    times: int = 1
    of_damage: bool = False
    amount: Amount | None = None
    """For "make that 3": the amount in place of its own."""
    both: bool = False
    """For "do both": its two options, in place of the choice."""


class InAll(Effect, Draft):
    """For "do this twice": a loop over the last effect, which then has no turn of its own."""

    effect: Effect


SAME_COUNTER = "the same"
"""In place of a kind of counter: the kind last spoken of."""
SAME_TOKEN = "the same"
"""In place of a token's name, in "make 2 more": such tokens as were last spoken of."""
