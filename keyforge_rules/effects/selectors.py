"""Which cards. `Pick`, `Ranked` and `HalfOfLine` ask for a choice; patterns and conditions use `Each`.

While a selector tests a card, and while a verb or a change is applied to one of its cards, the
selector's label stands for that one card. Afterwards it stands for all that were selected.
"""

from typing import Literal

from keyforge_rules.effects.amounts import ONE
from keyforge_rules.effects.base import Amount, Cards, Condition, Filter, Node, Player
from keyforge_rules.effects.terms import Attribute, Pile


class Zone(Node):
    """A pile. With no `player`: anyone's as a source, and each card's owner's as a destination.

    `host` is the card that the piles "under" and "grafted" lie beneath.
    """

    pile: Pile
    player: Player | None = None
    host: Cards | None = None


class This(Cards):
    """The card that bears the ability: its own name, or "this creature" in text that it gained."""


class Host(Cards):
    """The card that this upgrade is attached to: "this creature" in an upgrade's own text."""


class Giver(Cards):
    """The card that granted the ability: its name inside the text that it grants."""


class Those(Cards):
    """What a labelled selector selected, an effect really affected, or an event happened to.

    "other" is an event's second card. "destroyed" is what the labelled damage or fight destroyed.
    "last" is the latest alone, of a label that a loop has bound many times.
    """

    of: int
    role: Literal["main", "other", "destroyed", "last"] = "main"


class Foe(Cards):
    """The creature that `of` is fighting, or last fought this turn."""

    of: Cards


class Counterpart(Cards):
    """In the amount of a verb that is done to two cards: for each of them, the other."""


class Each(Cards):
    """Every card that passes the filters, of those in `zones` and `among`. With neither: of those in play."""

    where: tuple[Filter, ...] = ()
    zones: tuple[Zone, ...] = ()
    among: Cards | None = None


class Pick(Cards):
    """`count` of the cards, or as many as there are. With no `count`: any number, from `least` up.

    `up_to` allows fewer, down to `least`. `distinct` makes them all differ in that attribute, and with
    `one_of_each` one is taken for each value present. `alike` makes them share it. `provided` must hold of
    the whole pick (which it sees by this node's label), or nothing is picked. `fresh` bars cards that
    this node picked in an earlier round of a loop.
    """

    among: Cards
    count: Amount | None = ONE
    up_to: bool = False
    least: int = 0
    random: bool = False
    distinct: Attribute | None = None
    one_of_each: bool = False
    alike: Attribute | None = None
    provided: Condition | None = None
    fresh: bool = False


class Ranked(Cards):
    """The `count` most or least powerful, ties at the cut chosen. With no `count`, all tied at the end."""

    among: Cards
    end: Literal["most", "least"]
    count: Amount | None = ONE


class Top(Cards):
    """The first `count` cards from one end of an ordered pile that pass the filters."""

    zone: Zone
    count: Amount = ONE
    end: Literal["top", "bottom"] = "top"
    where: tuple[Filter, ...] = ()


class Together(Cards):
    """The cards of all the parts, each selected on its own. Inside a `Pick`, it means "or"."""

    parts: tuple[Cards, ...]


class Except(Cards):
    """`cards`, without those of `but`."""

    cards: Cards
    but: Cards


class HalfOfLine(Cards):
    """The left or right half of a player's battleline, cut as evenly as possible."""

    player: Player


class Place(Node):
    """Where in a battleline. "left" and "right" are immediately beside `of`; "slot" is where `of` was.

    In a line that will have no "center", that is either of the two middle places.
    """

    where: Literal["flank", "left flank", "right flank", "anywhere", "left", "right", "slot", "center"] = (
        "flank"
    )
    of: Cards | None = None


THIS = This()
