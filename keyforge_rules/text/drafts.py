"""Nodes that exist only while text is being read. They keep the shape of the words.

Parsing gives a *draft*: the AST's own nodes with these among them. Binding replaces the references, and
lowering the rest. In a draft, a node's label says which words it came from (see `labels`).
"""

from typing import Literal

from keyforge_rules.effects import (
    OPPONENT,
    Ability,
    Amount,
    Cards,
    Change,
    Condition,
    Duration,
    Effect,
    Event,
    Filter,
    Node,
    Occurrences,
    Place,
    Player,
    Values,
    Zone,
)
from keyforge_rules.effects.terms import Attribute, Comparison, EntryState, Step


class Draft:
    """Marks a node that must be gone from a finished ability."""


# Gaps, which the phrase around them fills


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


# Words that are left out, which earlier ones supply


class SameKind(Filter, Draft):
    """The noun that "one" stands for. With `definite`, as in "the one", it is among cards already named.

    "The next one" is `of_a_pile`, and "the same number" are chosen `anew`.
    """

    definite: bool = False
    of_a_pile: bool = False
    anew: bool = False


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


class SameState(Condition, Draft):
    """The state that a player was last tested for: "if your opponent is too"."""


class ThoseCounters(Amount, Draft):
    """For "remove them": those that were just placed, or all of those that were just counted."""


class SameQuality(Filter, Draft):
    """What cards were last tested for: "if neither is"."""


class NoneSuch(Condition, Draft):
    """For "if there are none": there were no such cards as the last sentence was about."""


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


# References, which binding replaces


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


class Result(Cards, Referring):
    """The cards that the verb affected "this way": those of the `player`'s doing, if one is named."""

    verb: str
    player: Player | None = None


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

    With `of_one`, the words are about one coin or die; with `in_all`, about their total.
    """

    verb: str | None = None
    unit: str | None = None
    player: Player | None = None
    shortfall: bool = False
    of_one: bool = False
    in_all: bool = False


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


# Shapes, which lowering replaces


class Counted(Cards, Draft):
    """For "no creatures", "3 or more cards"."""

    cards: Cards
    comparison: Comparison
    amount: Amount


class Alternatives(Cards, Draft):
    """Groups of cards joined by "or"."""

    parts: tuple[Cards, ...]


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


class Singled(Cards, Draft):
    """The card in "a creature's neighbors": one that is chosen where there can be a choice, and else any."""

    cards: Cards


class Attacking(Cards, Draft):
    """The card in "the creature it attacks", which is not meant while it defends."""

    cards: Cards


class Picking(Filter, Draft):
    """Words among the filters that are about the whole group, or about how it is picked."""

    how: Literal["random", "fresh", "distinct", "alike", "most", "least", "total", "spread"]
    attribute: Attribute = "power"
    comparison: Comparison = ">="
    amount: Amount | None = None


class Pool(Amount, Draft):
    """For "your æmber": the æmber itself, and not just how much it is."""

    player: Player


class Awaited(Condition, Draft):
    """A condition on what is still to happen this turn."""

    condition: Condition


class Variable(Amount, Draft):
    """X."""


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


class OwnedPlace(Place, Draft):
    """For "your left flank": a place in the battleline of the `owner`."""

    owner: Player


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


class Rate(Node, Draft):
    """For "for each", with its cap."""

    count: Amount
    most: int | None = None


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
        "your choice",
        "their choice",
        "of control",
        "to a token",
        "limited",
        "as it is",
        "both of those tied",
    ]
    among: Cards | None = None
    verb: str | None = None
    states: tuple[EntryState, ...] = ()
    where: tuple[Filter, ...] = ()
    most: int = 0
    yours: bool | None = None
    """Where each player has done it, whether this is about yours or your opponent's."""


class Options(Effect, Draft):
    """For "choose one:", whose options are the sentences that follow. `counts` is how many may be taken."""

    counts: tuple[int, ...] = (1,)


class Define(Effect, Draft):
    """What X is."""

    amount: Amount


class Paragraph(Effect, Draft):
    """Sentences in order."""

    sentences: tuple[Effect, ...]


class EachCounter(Event, Draft):
    """For "a counter is placed", which happens once for each of several that are placed together."""


class Paying(Event, Draft):
    """For "pays you æmber", where the one paid, its `victim`, has yet to prove the payer's opponent."""


class Departed(Cards, Draft):
    """The cards that a trigger's event has taken out of play, for "if it survived"."""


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


class HandedOver(Change, Draft):
    """For "enters play under your opponent's control", before it is known whose card that is."""


class Lately(Occurrences, Draft):
    """For "if this creature destroyed a creature", with no word on when: in the fight at hand."""


class Back(Zone, Draft):
    """For "put them back", which is on the deck only if they came from its top."""


class Bygone(Amount, Draft):
    """For "the æmber that was on it", which is remembered only of a card that has left play."""

    amount: Amount


class PastController(Player, Draft):
    """Who controlled the cards before the ability took or removed them. A `previous` one no longer does."""

    cards: Cards
    previous: bool = False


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


class Has(Ability, Draft):
    """Abilities with a gap for their subject, which is cards or a player."""

    subject: Node
    abilities: tuple[Ability, ...]
    of_neighbors: bool = False
    """Whether the subject is "neighbors" with no "each", so that "it" does not agree with it."""


class Several(Ability, Draft):
    """Abilities stated in one sentence."""

    abilities: tuple[Ability, ...]


class ForEither(Several):
    """One trigger for each of several events. Later sentences continue them all."""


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


SUBJECT = Subject.model_construct()
SOMEONE = Someone.model_construct()
DOER = Doer.model_construct()
