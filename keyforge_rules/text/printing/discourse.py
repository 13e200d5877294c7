"""What the words so far have brought up, and so what a reader would take a pronoun to mean.

It keeps the mentions, and asks the reader's own resolver, `text.meaning.antecedents`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Literal, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.text.meaning.antecedents import Mention, Pointer, Rank, Said, latest_of, readings

__all__ = ["Discourse", "Mention", "Rank", "Voice"]

_NOTHING = fx.Those(of=0)


class Voice(NamedTuple):
    """Whose text it is, and the `noun` in "this creature". `depth` counts the quotations around it."""

    name: str
    kind: Literal["card", "upgrade", "attached", "granted"]
    noun: str = "creature"
    depth: int = 0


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
        self.players: list[Said[fx.Player | None]] = []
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

    def former_test(self, label: int | None) -> tuple[fx.Filter, ...]:
        """The tests that cards passed earlier, if the label only notes them for a later "that was …"."""
        noted = self.labelled.get(label or 0)
        if not (
            isinstance(noted, fx.Each)
            and fx.Choose(what=noted) in self.nodes
            and not (noted.zones or noted.among)
        ):
            return ()
        again = fx.Those(of=label)
        only_tested = self.nodes.count(again) == self.nodes.count(fx.Among(cards=again))
        denied = fx.Non(filters=(fx.Among(cards=again),)) in self.nodes
        return noted.where if only_tested and not denied else ()

    def is_party(self, cards: fx.Cards) -> bool:
        """Whether they are one of the two cards of the event that is being put into words."""
        pairs = ((node.cards, node.other) for node in self.nodes if isinstance(node, fx.Event))
        return self.in_test and any(all(pair) and (cards is pair[0] or cards is pair[1]) for pair in pairs)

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
        mention.cards = None if mention.cards == _NOTHING else mention.cards
        self.mentions.append(mention)
        return mention

    def last_mention(self, cards: fx.Cards) -> Mention | None:
        """When these cards were last spoken of."""
        return next((one for one in reversed(self.mentions) if one.cards == cards), None)

    def _visible(self) -> list[Mention]:
        return [one for one in self.mentions if one.rank is not Rank.HIDDEN]

    def pronoun_means(self, *, plural: bool, possessive: bool) -> tuple[Mention, ...]:
        """What "it", "its", "them" or "their" would cover. Nothing, if that would be unclear."""
        subject = [self.subject] if self.subject else []
        if subject and self.in_test and not possessive:  # a card is not compared with itself
            return ()
        return self._only(Pointer(self.sentence, plural, settled=subject))

    def definite_means(self, noun: tuple[fx.Filter, ...], *, plural: bool) -> tuple[Mention, ...]:
        """What "that creature" or "those cards" would cover. Nothing, if that would be unclear."""
        own = [one for one in self.mentions if one.clause == self.clause and one is not self.subject]
        found = self._only(Pointer(self.sentence, plural, noun, alongside=() if self.in_test else own))
        return found if all(one.is_self or one.is_a(noun) for one in found) else ()

    def _only(self, pointer: Pointer[Mention]) -> tuple[Mention, ...]:
        found = readings(pointer, self.mentions)
        return found[0] if len(found) == 1 else ()

    def is_counterpart(self, cards: fx.Cards) -> bool:
        """Whether "of the same house" or "more powerful", with no more said, would compare with the cards."""
        if len(self.described) > 1:
            return cards == fx.Those(of=self.described[0] or 0)
        latest = next((one for one in reversed(self.mentions) if one.rank is Rank.PROMINENT), None)
        return latest is not None and latest.cards == cards and latest.clause == self.clause

    def place_among(self, mention: Mention, filters: tuple[fx.Filter, ...]) -> int | None:
        """The N with which "the Nth creature" would stand for it."""
        fresh = (one for one in self._visible() if not (one.is_self or one.is_group or one.points_back))
        called = [one.cards for one in fresh if one.is_a(filters)]
        return called.index(mention.cards) + 1 if mention.cards in called else None

    def note_player(self, player: fx.Player | None, *, is_subject: bool) -> None:
        """Record a player other than "you" as spoken of here."""
        self.players.append(Said(player, self.sentence, is_subject))

    def they(self) -> tuple[fx.Player | None, bool]:
        """Who "they" would stand for, and whether that player was spoken of in this sentence."""
        meant = latest_of(self.players, self.sentence)
        return (meant[0].meaning, meant[0].sentence == self.sentence) if len(meant) == 1 else (None, False)
