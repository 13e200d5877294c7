"""Which earlier words "it", "those creatures" or "they" stand for. The reader and the printer both ask here.

Each keeps a list of what the text has mentioned so far, and describes a reference as a `Pointer`. The answer
is every reading that a careful player could give it. None means that nothing agrees with it in number and
noun. Two mean that it is ambiguous: the reader refuses it, and the printer finds other words.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.text.narrowing import side_in

Filters = tuple[fx.Filter, ...]


class Rank(IntEnum):
    """How readily later words can point at a phrase: a subject or object, a lesser part, or not at all."""

    PROMINENT = 0
    MINOR = 1
    HIDDEN = 2


@dataclass(eq=False, slots=True)
class Mention:
    """Cards that the text has spoken of. `cards` is the node that would speak of them again."""

    cards: fx.Cards | None
    known: Filters = ()
    """What the text has said of them."""
    single: bool = True
    size: int | None = None
    """How many they are, if they are several and the text has said."""
    one_by_one: bool = False
    """Several cards that are spoken of in the singular, as in "each creature"."""
    is_self: bool = False
    is_group: bool = False
    """Several things that are named one by one: "a creature and an artifact"."""
    group: Mention | None = None
    points_back: bool = False
    in_test: bool = False
    """It stands in a condition or an event, and nothing is done to it there."""
    is_party: bool = False
    """It is one of the two cards of an event, such as the attacker and the defender."""
    only_chosen: bool = False
    is_sample: bool = False
    """It is some of an earlier group: "1 of them"."""
    rank: Rank = Rank.PROMINENT
    sentence: int = 0
    clause: int = 0

    def is_a(self, noun: Iterable[fx.Filter]) -> bool:
        """Whether the text has said all this of them."""
        return all(self._is_known(one) for one in noun)

    def could_be_a(self, noun: Filters) -> bool:
        """Whether the noun adds only a card type, and the text has not said which type they are."""
        typed = any(isinstance(one, fx.OfType) for one in self.known)
        return not typed and self.is_a(one for one in noun if not isinstance(one, fx.OfType))

    def is_same(self, other: Mention) -> bool:
        """Whether the two are mentions of the same cards."""
        return self is other or (self.cards is not None and self.cards == other.cards)

    @property
    def is_relative(self) -> bool:
        """Whether they are described by way of another card, as its neighbors or as all but it."""
        tests = (one.filters[0] if isinstance(one, fx.Non) else one for one in self.known)
        return any(isinstance(one, fx.Beside | fx.Among | fx.Sharing | fx.AttachedTo) for one in tests)

    def _is_known(self, one: fx.Filter) -> bool:
        if isinstance(one, fx.Beside):
            return any(isinstance(other, fx.Beside) for other in self.known)
        return one in self.known


M = TypeVar("M", bound=Mention)


@dataclass(slots=True)
class Pointer(Generic[M]):
    """A reference to cards, and what its place in the sentence says about it."""

    sentence: int
    plural: bool
    noun: Filters | None = None
    """That of "that enemy creature". A pronoun has none."""
    count: int | None = None
    """How many "both" or "those three" are."""
    settled: Sequence[M] = ()
    """What the grammar of its own clause makes it mean, the strongest claim last."""
    alongside: Sequence[M] = ()
    """What the same verb names, which "that creature" means only if nothing else fits."""
    nearby: Sequence[M] = ()
    """Lesser parts of its own sentence that it means before anything in an earlier one."""
    suits: Callable[[M], bool] | None = None
    """Whether its verb could be done to such cards."""
    side: fx.Player | None = None
    """Whose card its verb helps or harms, which tells apart the two cards of an event."""


def readings(pointer: Pointer[M], mentions: Sequence[M]) -> list[tuple[M, ...]]:
    """Each way of taking the reference, as the mentions that it then covers. They are in text order."""
    resolve = _of_plural if pointer.plural else _of_singular
    visible = [one for one in mentions if one.rank is not Rank.HIDDEN]
    noun = pointer.noun
    if noun is None:
        called = possible = visible
    else:
        called = [one for one in visible if one.is_a(noun) or (one.is_self and pointer.plural)]
        possible = [one for one in visible if one in called or one.could_be_a(noun)]
    pools = [called] if len(possible) == len(called) else [called, possible]
    if suits := pointer.suits:
        pools = [list(filter(suits, pool)) for pool in pools] + pools
    return next((found for pool in pools if (found := resolve(pointer, pool))), [])


# "It", "that creature"


def _of_singular(pointer: Pointer[M], mentions: list[M]) -> list[tuple[M, ...]]:
    own_name_fits = pointer.noun is None  # the card itself is never "that creature"
    agreeing = [
        one
        for one in mentions
        if (one.single or one.one_by_one) and not one.is_group and (own_name_fits or not one.is_self)
    ]
    if settled := [one for one in pointer.settled if one in agreeing]:
        return [(settled[-1],)]
    tier = next(filter(None, _tiers(pointer, agreeing)), None)
    if tier is None:
        return []
    rivals = _rivals(pointer, tier, agreeing)
    if pointer.noun is None:  # "it" may be a slip for "them"
        passed_over = (one for one in mentions if one not in agreeing and not one.rank and not one.in_test)
        rivals += [one for one in passed_over if one.sentence > rivals[-1].sentence][-1:]
    return [(one,) for one in rivals]


def _tiers(pointer: Pointer[M], agreeing: list[M]) -> Iterable[list[M]]:
    """The candidates, from the most likely kind to the least."""
    if pointer.noun is None:
        prominent = [one for one in agreeing if not one.rank]
        yield [one for one in prominent if one.sentence == pointer.sentence]
        yield [one for one in pointer.nearby if one in agreeing][-1:]
        yield prominent
    else:
        apart = [one for one in agreeing if one not in pointer.alongside]
        near = [one for one in apart if one.sentence == pointer.sentence]
        yield [one for one in near if one.single and not one.rank]
        yield [one for one in near if not one.points_back]
        yield [one for one in apart if one.single and not one.rank]
        yield [one for one in apart if one.single]
    yield agreeing


def _rivals(pointer: Pointer[M], tier: list[M], agreeing: list[M]) -> list[M]:
    """The latest of the tier, after any that have as good a claim."""
    latest = tier[-1]
    others = _distinct(one for one in tier if not one.is_same(latest) and not one.is_self)
    if latest.is_party:
        return _party_meant(
            pointer, [one for one in agreeing if one.is_party and one.clause == latest.clause]
        )
    if not latest.single:
        singles = [one for one in others if one.single]
        if not singles or latest.sentence == pointer.sentence:
            return [latest]
        return singles[-1:] if latest.is_relative else [singles[-1], latest]
    on_a_par = (
        one
        for one in others
        if one.single
        and (one.sentence, one.in_test) == (latest.sentence, latest.in_test)
        and (latest.sentence < pointer.sentence or one.clause == latest.clause)
    )
    rivals = [*on_a_par, latest]
    called_cards = [one for one in rivals if pointer.noun == () and one.could_be_a(())]
    return called_cards or rivals  # beside "a creature", "that card" is the one that was called a card


def _party_meant(pointer: Pointer[M], parties: list[M]) -> list[M]:
    """In "after this creature fights a creature, stun it", it is the foe; with "heal it", this one."""
    sides = [fx.YOU if one.is_self else side_in(one.known) for one in parties]
    if len(parties) != 2 or sides[0] == sides[1]:
        return parties
    if pointer.side is None:  # where the other card is the subject, this one would be named again
        return parties[:1] if parties[1].is_self else parties
    first = sides[0] == pointer.side if sides[0] else sides[1] != pointer.side
    return parties[:1] if first else parties[1:]


def _distinct(mentions: Iterable[M]) -> list[M]:
    """The last mention of each thing."""
    kept: list[M] = []
    for mention in mentions:
        kept = [one for one in kept if not one.is_same(mention)] + [mention]
    return kept


# "Them", "those creatures", "both"


def _of_plural(pointer: Pointer[M], mentions: list[M]) -> list[tuple[M, ...]]:
    whole = [one for one in mentions if one.group not in mentions and one not in pointer.alongside]
    several = [one for one in whole if not one.single]
    if settled := [one for one in pointer.settled if one in several]:
        return [(settled[-1],)]
    if tested := [one for one in several if one.in_test and one.sentence == pointer.sentence]:
        acted_on = [one for one in several if not one.in_test and not one.rank]
        if not acted_on or acted_on[-1].sentence < pointer.sentence:
            return [(tested[-1],)]
    prominent = [one for one in whole if not one.rank or one.is_party]
    heads = _distinct(one for one in prominent if not (one.single and (one.is_self or one.in_test)))
    extras = _distinct(one for one in prominent if not any(map(one.is_same, heads)))
    found = (_named_together if heads and not heads[-1].single else _named_singly)(heads, extras)
    found = found or [(one,) for one in (several or [m for m in mentions if not m.single])[-1:]]
    return [one for one in found if _could_number(one, pointer.count)]


def _named_together(heads: list[M], _extras: list[M]) -> list[tuple[M, ...]]:
    """The latest cards are several already. Others that were named beside them may be meant too."""
    *earlier, latest = heads
    if latest.points_back or latest.is_sample:
        return [(latest,)]
    mates = [
        one
        for one in earlier
        if (one.sentence == latest.sentence and not one.in_test) or (one.only_chosen and latest.only_chosen)
    ]
    if not mates:
        return [(latest,)]
    if all(one.clause == latest.clause or (one.only_chosen and latest.only_chosen) for one in mates):
        return [(*mates, latest)]
    unchosen = any(not (one.only_chosen or one.is_self) for one in mates)
    return [(latest,)] if latest.is_relative and not unchosen else [(latest,), (*mates, latest)]


def _named_singly(heads: list[M], extras: list[M]) -> list[tuple[M, ...]]:
    """The latest is one card, so the plural covers it and those before it."""
    cut = next((at for at in range(len(heads), 0, -1) if not heads[at - 1].single), 0)
    run, group = heads[cut:], heads[cut - 1] if cut else None
    nearest = [one for one in run if one.sentence == run[-1].sentence or one.only_chosen]
    run = nearest if len(nearest) > 1 else run
    if group:
        if all(one.is_sample for one in run):
            return [tuple(run)] if len(run) > 1 else [(group,)]
        if group.clause == run[0].clause or (group.only_chosen and run[-1].only_chosen):
            return [(group, *run)]
        if len(run) == 1 or group.sentence == run[0].sentence:
            return [(group,) if len(run) == 1 else tuple(run), (group, *run)]
    beside = [one for one in extras if run and one.sentence == run[-1].sentence and not one.in_test]
    if len(run) < 2:
        beside = beside or [one for one in extras if one.in_test and not one.is_self] or extras
        beside = extras if len(run) + len(beside) < 2 else beside
    elif beside and not all(one.clause == run[-1].clause for one in beside):
        beside = []
    return [(*beside, *run)] if len(beside) + len(run) > 1 else []


def _could_number(reading: tuple[Mention, ...], count: int | None) -> bool:
    sizes = [1 if one.single else one.size for one in reading]
    known = sum(filter(None, sizes))
    return count is None or (known == count if all(sizes) else known < count)


# Players, houses, piles and amounts

T = TypeVar("T")


class Said(NamedTuple, Generic[T]):
    """A player, house, pile or verb that the text has spoken of."""

    meaning: T
    sentence: int
    is_subject: bool = False


def latest_of(said: Sequence[Said[T]], sentence: int) -> list[Said[T]]:
    """What "they", "that house" or "that pile" could mean: those of the latest sentence, subjects first.

    Within the reference's own sentence, the nearest is meant.
    """
    nearest = [one for one in said if one.sentence == said[-1].sentence]
    tier = [one for one in nearest if one.is_subject] or nearest
    if not tier or tier[-1].sentence == sentence:
        return tier[-1:]
    return [
        one for at, one in enumerate(tier) if all(one.meaning != later.meaning for later in tier[at + 1 :])
    ]
