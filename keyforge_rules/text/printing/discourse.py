"""What the words so far have brought up, and so what a reader would take a pronoun to mean.

The order of preference here follows the reader's, in `text.meaning`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Literal, NamedTuple

from keyforge_rules import effects as fx


class Voice(NamedTuple):
    """Whose text it is, and the `noun` in "this creature". `depth` counts the quotations around it."""

    name: str
    kind: Literal["card", "upgrade", "attached", "granted"]
    noun: str = "creature"
    depth: int = 0


class Rank(IntEnum):
    """How readily later words can point at a phrase."""

    PROMINENT = 0
    MINOR = 1
    HIDDEN = 2


@dataclass(eq=False, slots=True)
class Mention:
    """Cards that have been spoken of. `cards` is the node that would speak of them again."""

    cards: fx.Cards | None
    known: tuple[fx.Filter, ...] = ()
    single: bool = True
    is_self: bool = False
    is_group: bool = False
    one_by_one: bool = False
    points_back: bool = False
    in_test: bool = False
    rank: Rank = Rank.PROMINENT
    sentence: int = 0
    clause: int = 0

    def is_a(self, filters: Iterable[fx.Filter]) -> bool:
        """Whether the text has said all this of them."""
        return all(one in self.known for one in filters)


class _PlayerMention(NamedTuple):
    player: fx.Player | None
    is_subject: bool
    sentence: int


class Discourse:
    """The state of printing one ability.

    `unsaid` holds choices that the tree makes early and the words make at their first use. `subject` is
    that of the clause in hand, and `silent` one that is not to be said, as after "who" or "that".
    `described` has the labels of the descriptions in hand, and `variable` is what X stands for.
    """

    def __init__(self, voice: Voice, *roots: fx.Node) -> None:
        self.voice = voice
        self.roots = roots
        self.mentions: list[Mention] = []
        self.players: list[_PlayerMention] = []
        self.unsaid: dict[int | None, fx.Node] = {}
        self.described: list[int | None] = []
        self.subject: Mention | None = None
        self.silent: fx.Node | None = None
        self.variable: fx.Amount | None = None
        self.event: fx.Event | None = None
        self.inflects: Callable[[str], str] | None = None
        self.rank = Rank.PROMINENT
        self.in_test = False
        self.anyones = "each"
        self.on_destruction = self.each_counter = False
        self.ends_sentence = True
        self.doer: fx.Player = fx.YOU
        self.sentence = 0
        self.clause = 0

    @cached_property
    def nodes(self) -> list[fx.Node]:
        """All the nodes of the ability."""
        return [node for root in self.roots for node in root.walk()]

    @cached_property
    def labelled(self) -> dict[int, fx.Node]:
        """The node that bears each label."""
        return {node.label: node for node in reversed(self.nodes) if node.label is not None}

    @property
    def own_creature(self) -> fx.Cards:
        """The creature that "capture" and "neighboring" are about, with no more said."""
        return fx.Host() if self.voice.kind in ("upgrade", "attached") else fx.THIS

    @property
    def captors(self) -> bool:
        """Whether the ability captures, so that a sentence of its own says that its choices differ."""
        return any(isinstance(node, fx.Capture) for node in self.nodes)

    def points_at(self, kind: type[fx.ThatPlayer | fx.Did | fx.Those], label: int | None) -> bool:
        """Whether a node of that kind names the label."""
        return label is not None and any(isinstance(node, kind) and node.of == label for node in self.nodes)

    @contextmanager
    def within(self, rank: Rank, *, test: bool = False) -> Iterator[None]:
        """For phrases that stand inside another, or in a condition or an event."""
        before = self.rank, self.in_test
        self.rank, self.in_test = max(self.rank, rank), self.in_test or test
        yield
        self.rank, self.in_test = before

    def next_clause(self) -> None:
        """A new verb begins, unless this one is only part of a description."""
        if self.rank is Rank.PROMINENT:
            self.clause += 1
            self.subject = None

    def note(self, mention: Mention) -> Mention:
        """Record cards as spoken of here. The card itself and a reference are never hidden."""
        plain = mention.is_self or mention.points_back
        mention.rank = min(self.rank, Rank.MINOR) if plain else self.rank
        mention.sentence, mention.clause, mention.in_test = self.sentence, self.clause, self.in_test
        self.mentions.append(mention)
        return mention

    def last_mention(self, cards: fx.Cards) -> Mention | None:
        """When these cards were last spoken of."""
        return next((one for one in reversed(self.mentions) if one.cards == cards), None)

    def _visible(self) -> list[Mention]:
        return [one for one in reversed(self.mentions) if one.rank is not Rank.HIDDEN]

    def pronoun_means(self, *, plural: bool, possessive: bool) -> Mention | None:
        """What "it", "its", "them" or "their" would stand for."""
        fitting = [one for one in self._visible() if not (one.is_self if plural else one.is_group)]
        if self.subject in fitting:
            return self.subject if possessive or not self.in_test else None
        prominent = [one for one in fitting if one.rank is Rank.PROMINENT]
        several = [one for one in fitting if plural and not one.single]
        return _first(
            (one for one in several if one.in_test and one.sentence == self.sentence),
            (one for one in several if one in prominent),
            prominent,
            fitting,
        )

    def definite_means(self, filters: tuple[fx.Filter, ...], *, plural: bool) -> Mention | None:
        """What "that creature" or "those cards" would stand for."""
        fitting = [one for one in self._visible() if not one.is_self and (plural or not one.is_group)]
        called = [one for one in fitting if one.is_a(filters)]
        apart = [one for one in called if one.clause != self.clause or self.in_test or one is self.subject]
        alike = [one for one in apart if one.single != plural]
        near = [one for one in (alike if plural else apart) if one.sentence == self.sentence]
        return _first(
            (one for one in near if one.rank is Rank.PROMINENT and one in alike),
            (one for one in near if not one.points_back),
            (one for one in alike if one.rank is Rank.PROMINENT),
            alike,
            called,
        )

    def is_counterpart(self, cards: fx.Cards) -> bool:
        """Whether "of the same house" or "more powerful", with no more said, would compare with the cards."""
        if len(self.described) > 1:
            return cards == fx.Those(of=self.described[0] or 0)
        latest = _first(one for one in self._visible() if one.rank is Rank.PROMINENT)
        return latest is not None and latest.cards == cards and latest.clause == self.clause

    def place_among(self, mention: Mention, filters: tuple[fx.Filter, ...]) -> int | None:
        """The N with which "the Nth creature" would stand for it."""
        fresh = (
            one for one in reversed(self._visible()) if not (one.is_self or one.is_group or one.points_back)
        )
        called = [one.cards for one in fresh if one.is_a(filters)]
        return called.index(mention.cards) + 1 if mention.cards in called else None

    def note_player(self, player: fx.Player | None, *, is_subject: bool) -> None:
        """Record a player other than "you" as spoken of here."""
        self.players.append(_PlayerMention(player, is_subject, self.sentence))

    def they(self) -> tuple[fx.Player | None, bool]:
        """Who "they" would stand for, and whether that player was spoken of in this sentence."""
        if not self.players:
            return None, False
        latest = self.players[-1]
        subjects = [one for one in self.players if one.is_subject and one.sentence == latest.sentence]
        return (subjects[-1] if subjects else latest).player, latest.sentence == self.sentence


def _first(*tiers: Iterable[Mention]) -> Mention | None:
    return next((mention for tier in tiers for mention in tier), None)
