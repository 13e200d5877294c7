"""Houses, traits, names, card types, key colors and numbers, as things to choose and compare."""

from keyforge_rules.effects.base import Cards, Condition, Player, Values
from keyforge_rules.effects.terms import Attribute


class Stated(Values):
    """The ones that the text spells out. Houses are ids, traits are lower case."""

    attribute: Attribute
    values: tuple[str, ...]


class ValuesOf(Values):
    """All that the cards have between them."""

    attribute: Attribute
    cards: Cards


class EveryValue(Values):
    """All that there are, or those for which `where` holds, which sees each as `ThatValue`."""

    attribute: Attribute
    where: Condition | None = None


class PickValue(Values):
    """`count` of them, chosen or named as the effect resolves. A chosen number is a "power"."""

    among: Values
    count: int = 1


class ValuesExcept(Values):
    """`values`, without those of `but`."""

    values: Values
    but: Values


class Commonest(Values):
    """The ones that the most of these cards have."""

    attribute: Attribute
    cards: Cards


class ActiveHouse(Values):
    """The active house."""


class PreviousHouse(Values):
    """The house that the player chose on their previous turn."""

    player: Player


class IdentityHouses(Values):
    """The houses on the player's identity card."""

    player: Player


class KeyColors(Values):
    """The colors of the player's forged keys."""

    player: Player


class ThatValue(Values):
    """The labelled values; for a labelled event, the house chosen or the color forged."""

    of: int
