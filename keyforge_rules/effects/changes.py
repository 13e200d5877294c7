"""Ways in which a constant or lasting effect alters a card."""

from typing import Literal

from keyforge_rules.effects.base import Ability, Amount, Cards, Change, Player, Values
from keyforge_rules.effects.terms import CardKind, KeywordName, Timing, Word


class AddPower(Change):
    """It gets more power, or less."""

    amount: Amount


class AddArmor(Change):
    """It gets more armor, or less."""

    amount: Amount


class SetPower(Change):
    """Its power is this, whatever the modifiers; or with `printed`, before them."""

    amount: Amount
    printed: bool = False


class SetArmor(Change):
    """Its armor is this, whatever the modifiers; or with `printed`, before them."""

    amount: Amount
    printed: bool = False


class Scale(Change):
    """Its "power", its "armor" or its value of a keyword is multiplied, after all that adds to it."""

    what: Word
    factor: Literal["double", "triple", "half down", "half up"] = "double"


class SwitchPowerAndArmor(Change):
    """Its power and its armor trade values."""


class Grant(Change):
    """It gains keywords and quoted abilities."""

    abilities: tuple[Ability, ...]


class GrantValues(Change):
    """It gains traits, keywords or houses, beside those that it has."""

    values: Values


class SetHouse(Change):
    """It belongs to these houses in place of its own (HOUSE-3)."""

    houses: Values


class SetType(Change):
    """It is of this type in place of its own."""

    type: CardKind


class LoseKeywords(Change):
    """It loses these keywords. Losing all the official ones at once, it loses a set's own keywords too."""

    keywords: tuple[str, ...]


class LoseAbilities(Change):
    """It loses its abilities of one timing. With none, its text box is blank but for traits."""

    timing: Timing | None = None


class LoseTraits(Change):
    """It loses all its traits."""


class GainTextBox(Change):
    """It gains the traits, keywords and abilities that the cards have now (COPY-2)."""

    of: Cards


class CopyOf(Change):
    """It is a copy of the card (COPY-1)."""

    of: Cards


class ShareTiming(Change):
    """Its abilities of one `timing` have the `also` timing too."""

    timing: Timing
    also: Timing


class SetController(Change):
    """The player controls it."""

    player: Player


class CountAsFlank(Change):
    """It is considered a flank creature."""


class SetFightDamage(Change):
    """It deals this much damage in a fight, in place of its power; as a `bonus`, beside it; or `at_most`."""

    amount: Amount
    bonus: bool = False
    at_most: bool = False


class Ignore(Change):
    """It attacks as if these keywords were not there, nor with `armor` any creature's armor.

    With `keeps_own`, its own armor still counts.
    """

    keywords: tuple[KeywordName, ...]
    armor: bool = False
    keeps_own: bool = False


class ExtendTaunt(Change):
    """Its taunt covers its neighbors' neighbors too."""


class UsableAs(Change):
    """It may be used as if it belonged to these houses. For the active house, that is versatile."""

    houses: Values
