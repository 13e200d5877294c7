"""References, which binding replaces: "it", "that house", "if you do"."""

from keyforge_rules.effects import (
    OPPONENT,
    Amount,
    Cards,
    Condition,
    Filter,
    Holder,
    Player,
    Values,
    Zone,
)
from keyforge_rules.effects.terms import Attribute
from keyforge_rules.text.drafts.base import Draft


class Referring(Draft):
    """Marks words that stand for earlier ones."""


class Pronoun(Cards, Referring):
    """For "it", "its", "them" or "their". `count` is that of "both", and `each` is for "each of them"."""

    plural: bool = False
    possessive: bool = False
    reflexive: bool = False
    count: int | None = None
    each: bool = False


class Definite(Cards, Referring):
    """For "that creature", "the chosen cards", "the second creature": `verb` is what was done to them."""

    where: tuple[Filter, ...] = ()
    plural: bool = False
    verb: str | None = None
    ordinal: int | None = None
    count: int | None = None
    player: Player | None = None
    each: bool = False


class ThisCard(Cards, Referring):
    """For "this creature": the host in an upgrade's own text, and otherwise the card itself."""

    noun: str = "card"


class OwnName(Cards, Referring):
    """The card's own name: itself, or inside a quotation the giver."""


class BeingThis(Filter, Referring):
    """For "is" and the card's own name: it is that very card, or for a card in a pile, one so named."""


class Other(Cards, Referring):
    """What "other" or "another" sets aside.

    "A third" also sets aside the one before that: 1 `back`. "A different" one differs `each_time` in a loop.
    "Additional" and "remaining" set cards aside only `if_any` were spoken of and are still there.
    After damage, the "remaining" ones may instead be its `survivors`.
    """

    back: int = 0
    each_time: bool = False
    if_any: bool = False
    survivors: bool = False
    definite: bool = False
    """For "the other", which is of the same group, if one was picked from a group."""


class Counterpart(Cards, Referring):
    """What "the same name" or "lower power" is compared with."""


class Anchor(Cards, Referring):
    """What "neighboring" or "adjacent" cards are next to."""


class Rest(Cards, Referring):
    """Those of the cards last spoken of that have not been picked since. For a `remainder`, some have.

    It is `bare` where only a number is said, as in "discard 1". For "yours", they are `on_both_sides`.
    """

    just_one: bool = False
    on_both_sides: bool = False
    remainder: bool = False
    bare: bool = False
    size: int | None = None
    """How many there are said to be, as in "the other two"."""


class Result(Cards, Referring):
    """The cards that the verb affected "this way": those of the `player`'s doing, if one is named.

    The words may say from which pile (`source`), or `to` which, and at what `position` in it.
    """

    verb: str
    player: Player | None = None
    to: Zone | None = None
    position: str | None = None
    source: Zone | None = None


class Fought(Cards, Referring):
    """The creature attacked in the fight that is meant, or the `attacker`.

    It is "the `other` creature" only where no creature but the attacker has been spoken of.
    """

    attacker: bool = False
    other: bool = False


class Overkilled(Cards, Referring):
    """The creatures whose "excess damage" is meant: those that the latest damage or fight destroyed."""


class Wielder(Cards, Referring):
    """For "its" in "its splash-attack": the attacker in the fight that is meant, or else the card itself."""


class PlayerPronoun(Player, Referring):
    """For "they", "their" or "that player". If no player has been named, it can only be the `usual` one."""

    usual: Player = OPPONENT


class FormerController(Player, Referring):
    """To whom a card is given "back"."""


class ThoseValues(Values, Referring):
    """For "that house", "the chosen trait"."""

    attribute: Attribute
    plural: bool = False
    chosen: bool = False


class ThatZone(Zone, Referring):
    """For "it" or "that deck". The pile "play" stands for any."""


class ImpliedHand(Zone, Referring):
    """Where "a card" comes from, when the verb takes it from a hand."""


class AmountDone(Amount, Referring):
    """How much the verb, or the event, gained, healed or removed. `unit` is a counter, or "armor".

    With `of_one`, the words are about one coin or die; with `in_all`, about their total. They may name
    the `holder` that it went "to" or came "from", as the `link` says.
    """

    verb: str | None = None
    unit: str | None = None
    player: Player | None = None
    shortfall: bool = False
    of_one: bool = False
    in_all: bool = False
    holder: Holder | None = None
    link: str = ""


class ThatAmber(Amount, Referring):
    """For "it", of æmber."""


class Difference(Amount, Referring):
    """The gap between the two amounts last compared."""


class DidVerb(Condition, Referring):
    """For "if you forge a key this way"."""

    verb: str


class DidIt(Condition, Referring):
    """For "if you do", or with `unable` "if you cannot". It is about the `player`'s last deed.

    Binding puts the label of that deed's subject in `by`, unless the deed is the last of all.
    """

    player: Player | None = None
    unable: bool = False
    by: int | None = None
    finding: bool = False
    """For "if you find one", which is about a search."""
    of_test: bool = False
    """For "each player who does not". Binding leaves it set only if that denies a test, and not a deed."""
