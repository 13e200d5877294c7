"""The words that say how many of some cards are meant: "a", "each", "up to 2"."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import Part, minus
from keyforge_rules.text.building.descriptions import Quantity, negated
from keyforge_rules.text.building.quantities import none
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.narrowing import narrowed
from keyforge_rules.text.trees import changed

_PLURALS = ("creatures", "artifacts", "upgrades", "cards", "tokens")


@dataclass(frozen=True, slots=True)
class Determiner:
    """How many of a class are meant."""

    how: Literal["every", "pick", "up to", "counted", "part"]
    count: fx.Amount | None = None
    quantity: Quantity | None = None
    part: Part | None = None
    others: int = 0
    spared: int = 0
    further: bool = False

    def of(self, cards: fx.Cards, at: Phrase) -> fx.Cards:
        """So many of the cards."""
        require(self.count in (None, fx.ONE) or not _stops_within_a_list(at))
        for back in range(self.others):
            cards = narrowed(cards, negated(fx.Among(cards=at.mark(drafts.Other(back=back)))))
        if self.further:
            cards = narrowed(cards, not_yet_spoken_of(at))
        if isinstance(cards, fx.Each) and (end := _extreme_in(cards)):
            require(self.how in ("every", "pick"))
            rest = changed(cards, where=tuple(one for one in cards.where if one is not end))
            return fx.Ranked(among=rest, end=end.how, count=self.count)
        if self.quantity:
            return drafts.Counted(
                cards=cards, comparison=self.quantity.comparison, amount=self.quantity.amount
            )
        if self.spared:
            count = minus(fx.Count(cards=changed(cards, label=None)), self.spared)
            return fx.Pick(among=cards, count=count)
        if self.part:
            return fx.Pick(among=cards, count=self.part.of(fx.Count(cards=changed(cards, label=None))))
        return (
            cards
            if self.how == "every"
            else fx.Pick(among=cards, count=self.count, up_to=self.how == "up to")
        )


def not_yet_spoken_of(at: Phrase, *, survivors: bool = False) -> fx.Filter:
    return negated(fx.Among(cards=at.mark(drafts.Other(if_any=True, survivors=survivors))))


def _extreme_in(cards: fx.Each) -> drafts.Picking | None:
    return next(
        (f for f in cards.where if isinstance(f, drafts.Picking) and f.how in ("most", "least")), None
    )


# Determiners


@builds
def one() -> Determiner:
    return Determiner("pick", fx.ONE)


@builds
def another() -> Determiner:
    return Determiner("pick", fx.ONE, others=1)


@builds
def so_many_others(count: fx.Amount) -> Determiner:
    return Determiner("pick", count, others=1)


@builds
def yet_another(ordinal: int) -> Determiner:
    require(ordinal in (2, 3, 4))
    return Determiner("pick", fx.ONE, others=ordinal - 1)


@builds
def not_one() -> Determiner:
    return so_many_or_so(none())


@builds
def every() -> Determiner:
    return Determiner("every")


@builds
def so_many(count: fx.Amount) -> Determiner:
    return Determiner("pick", count)


@builds
def so_many_further(count: fx.Amount) -> Determiner:
    return Determiner("pick", count, further=True)


@builds
def one_further() -> Determiner:
    return so_many_further(fx.ONE)


@builds
def that_many(*, at: Phrase) -> Determiner:
    had = at.start and at.sentence[at.start - 1].text in ("control", "controls", "has", "have")
    require(not (had and "same" in at.words))  # that compares the players
    return so_many(at.mark(drafts.AmountDone()))


@builds
def up_to_so_many(count: fx.Amount) -> Determiner:
    return Determiner("up to", count)


@builds
def any_number() -> Determiner:
    return Determiner("pick")


@builds
def so_many_or_so(quantity: Quantity) -> Determiner:
    return Determiner("counted", quantity=quantity)


@builds
def all_save(spared: int) -> Determiner:
    require(spared)
    return Determiner("part", spared=spared)


@builds
def fraction_of_all(part: Part) -> Determiner:
    return Determiner("part", part=part)


def _stops_within_a_list(at: Phrase) -> bool:
    """In "2 token and Beast creatures", the number cannot be of "token" alone."""
    later = at.sentence[at.start + len(at.words) :][:3]
    is_singular = at.words[-1] in ("creature", "artifact", "upgrade", "action", "token")
    if not (is_singular and later and later[0].text in ("and", "or")):
        return False
    has_no_number = not any(word.role("NUMBER") for word in later)
    return has_no_number and any(word.text in _PLURALS for word in later)
