"""Gaps, which the phrase around them fills: the subject of a predicate, the doer of a verb."""

from keyforge_rules.effects import (
    Ability,
    Cards,
    Player,
)
from keyforge_rules.text.drafts.base import Draft


class Subject(Cards, Draft):
    """The cards that a predicate is said of, or that a verb still lacks."""


class Someone(Player, Draft):
    """The player that a fact is stated of."""


class Doer(Player, Draft):
    """The player who carries out the verb."""


class LastTurn(Player, Draft):
    """The player whose previous turn "last turn" is."""


class Elided(Cards, Draft):
    """A target that is left unsaid, since the sentence before or after gives it."""


class Quotation(Ability, Draft):
    """The abilities of the sentence's quotation with this index."""

    index: int


SUBJECT = Subject()
SOMEONE = Someone()
DOER = Doer()
