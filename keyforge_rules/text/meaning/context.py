"""What the binder knows of the ability in hand: whose text it is, and what its words have said so far."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.antecedents import Mention, Said, latest_of
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import AmbiguityError
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.trees import changed, contains, mapped

N = TypeVar("N", bound=fx.Node)


@dataclass(frozen=True, slots=True)
class Scope:
    """Whose text this is: a card's own, an upgrade's own, or text that one card grants to another.

    `type` is the card type of its bearer, if that is known. In granted text, `giver` is the type of the card
    that grants it, if the bearer is of another: "this upgrade" is then that card.
    """

    name: str
    kind: Literal["card", "upgrade", "attached", "granted"]
    type: str | None = None
    giver: str | None = None

    @property
    def is_creature(self) -> bool:
        """Whether "this creature" can be the bearer or its host, which then has power and neighbors."""
        return self.type not in ("action", "artifact")

    def this(self, noun: str) -> fx.Cards:
        """What "this creature" or "this card" is."""
        if self.kind in ("upgrade", "attached") and noun != "upgrade":
            return fx.This() if (self.kind, noun) == ("upgrade", "card") else fx.Host()
        return fx.Giver() if noun == self.giver else fx.This()


@dataclass(eq=False, slots=True, kw_only=True)
class Noted(Mention):
    """A mention in a draft, with its place there."""

    cards: fx.Cards
    site: Site


class Found(NamedTuple):
    """What a reference stands for, and the words that it goes back to, if any."""

    meaning: fx.Node
    origins: Sequence[Site] = ()


class Context:
    """One draft's sites, the cards that they mention, and the meanings found for its references."""

    def __init__(self, draft: fx.Node, scope: Scope, wording: Wording) -> None:
        self._draft, self.scope, self.wording = draft, scope, wording
        self.mentions: list[Noted] = []
        self.meanings: dict[tuple[type, int | None], fx.Node] = {}
        self.assumes = False
        self.rewrites: dict[int, Callable[[Any], Any]] = {}

    @cached_property
    def sites(self) -> list[Site]:
        """Every node of the draft in its place. Many drafts have no reference, and never need these."""
        return mentions.sites_in(self._draft, self.wording.sentence_starts)

    def bound(self, node: N) -> N:
        """The node with every reference replaced that has been given a meaning."""
        if not (self.rewrites or contains(node, drafts.Referring, fx.Named, fx.MakeToken)):
            return node
        result: Any = self._replacement(node) or mapped(node, self.bound)
        rewrite = self.rewrites.get(id(node))
        return rewrite(result) if rewrite else result  # type: ignore[no-any-return]

    def rewrite(self, site: Site, change: Callable[[Any], Any]) -> None:
        """Have a node changed once it is bound, because of what a reference in it means."""
        self.rewrites[id(site.node)] = change

    def _replacement(self, node: Any) -> Any:
        kind = type(node)
        if meaning := self.meanings.get((kind, node.label)):
            return meaning
        if kind is drafts.OwnName:
            return fx.Giver() if self.scope.kind == "granted" else fx.This()
        if kind is drafts.ThisCard:
            return self.scope.this(node.noun)
        if kind is fx.Named and node.name is None and self.scope.kind == "granted":
            return fx.Named(name=self.scope.name)
        if kind is fx.MakeToken and node.name == "":
            return self.bound(changed(node, name=self.scope.name))
        return None

    def one_at_a_time(self, mention: Noted) -> fx.Cards:
        """Have a plural phrase go through its cards singly, and give the words for the one in hand."""
        node = mention.site.node
        if isinstance(node, drafts.Referring):
            self.meanings[type(node), mention.site.node.label] = fx.Each(
                among=mention.cards, label=mention.site.node.label
            )
        return fx.Those(of=mention.site.node.label)

    def seen_from(self, site: Site) -> list[Noted]:
        """The mentions that a reference here could mean, in the order of the words."""
        return [one for one in self.mentions if mentions.is_visible(one.site, site)]

    def first_mention(self, cards: Noted) -> Noted:
        """The words that brought these cards up."""
        return next((one for one in self.mentions if one.is_same(cards)), cards)

    def before(self, site: Site, fits: Callable[[Any], bool]) -> list[Site]:
        """The sites that are complete by this one, and whose nodes fit."""
        return [
            other
            for other in self.sites
            if other.start <= site.start
            and fits(other.node)
            and other is not site
            and not site.is_within(other)
        ]

    def child(self, site: Site | None, field: str) -> Site | None:
        """The site in that field of this one."""
        return next((one for one in self.sites if site and one.parent is site and one.field == field), None)

    def event_around(self, site: Site) -> Site | None:
        """The event of the trigger that the site belongs to."""
        return self.child(site.enclosing(fx.Triggered, fx.Replacement), "event")


def the_latest(site: Site, said: Sequence[tuple[Site, object]], subjects: Sequence[Site] = ()) -> Site | None:
    """The one that the reference means, of earlier sites paired with their meanings. Raises for a tie."""
    entries = [Said(meaning, one.sentence, one in subjects) for one, meaning in said]
    latest = latest_of(entries, site.sentence)
    rivals = [one for (one, _), entry in zip(said, entries, strict=True) if any(entry is e for e in latest)]
    if len(rivals) > 1:
        raise AmbiguityError(site.node.label, [[one.node.label] for one in rivals])
    return rivals[0] if rivals else None
