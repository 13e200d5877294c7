"""The things that a draft speaks of, where each stands, and how prominent it is."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import start_of
from keyforge_rules.text.narrowing import description_of
from keyforge_rules.text.trees import is_node

NAMED_OUTRIGHT = (drafts.OwnName, drafts.ThisCard)
POINTING_BACK = (drafts.Pronoun, drafts.Definite, drafts.Fought)
_PART_OF_A_PHRASE = (fx.Pick, fx.Ranked, fx.Except, drafts.Counted, drafts.Alternatives)
_SUBORDINATING = (fx.Filter, fx.Zone, fx.Place, fx.Foe, fx.Values, fx.Player, fx.Duration, fx.Amount)
_NEVER_AN_ANTECEDENT = (drafts.Result, drafts.Other, drafts.Counterpart, drafts.Anchor, fx.Those)


@dataclass(eq=False, slots=True)
class Site:
    """A node in its place: the site of its `parent`, and the `field` of that which holds it."""

    node: Any
    parent: Site | None
    field: str
    start: int
    sentence: int

    def ancestors(self) -> Iterator[Site]:
        """The sites around this one, innermost first."""
        site = self.parent
        while site:
            yield site
            site = site.parent

    def enclosing(self, *kinds: type) -> Site | None:
        """The nearest site around this one whose node is of one of the kinds."""
        return next((site for site in self.ancestors() if isinstance(site.node, kinds)), None)

    def is_within(self, other: Site) -> bool:
        """Whether the other site is around this one."""
        return other in self.ancestors()

    def is_under(self, kind: type, field: str) -> bool:
        """Whether it lies in that field of a node of that kind."""
        return any(
            s.field == field and s.parent and isinstance(s.parent.node, kind)
            for s in (self, *self.ancestors())
        )


def sites_in(draft: fx.Node, sentence_starts: Sequence[int]) -> list[Site]:
    """Every node of the draft, in the order of the words. One with no label stands where its parent does."""
    sites: list[Site] = []

    def visit(node: fx.Node, parent: Site | None, field: str) -> None:
        start = start_of(node.label) if node.label is not None else parent.start if parent else 0
        site = Site(node, parent, field, start, bisect_right(sentence_starts, start))
        for name, value in node.__dict__.items():
            for child in value if type(value) is tuple else (value,):
                if child is not None and is_node(child):
                    visit(child, site, name)
        sites.append(site)

    visit(draft, None, "")
    return sorted(sites, key=lambda site: site.start)


def speaks_of_cards(site: Site) -> bool:
    """Whether it is a whole noun phrase, or a verb that brings new cards to hand."""
    node = site.node
    if node.label is None or isinstance(node, _NEVER_AN_ANTECEDENT):
        return False
    if isinstance(node, fx.MakeToken | fx.Draw):
        return True
    above = site.parent.node if site.parent else None
    inner = isinstance(above, _PART_OF_A_PHRASE) or (isinstance(above, fx.Each) and above.label is not None)
    return isinstance(node, fx.Cards) and not inner


def is_prominent(site: Site) -> bool:
    """Whether it is the subject or object of its clause, and so what "it" most likely means."""
    if is_counted_out(site) or is_an_outcome(site):
        return True
    if site.is_under(fx.Event, _minor_role(site.enclosing(fx.Event))) or site.is_under(drafts.About, "said"):
        return False
    return site.enclosing(*_SUBORDINATING) is None


def _minor_role(event: Site | None) -> str:
    """In "after a creature deals damage to another", the words put the event's second card first."""
    first, second = (event.node.cards, event.node.other) if event else (None, None)
    if first and second and first.label and second.label and not isinstance(second, NAMED_OUTRIGHT):
        return "cards" if start_of(second.label) < start_of(first.label) else "other"
    return "other"


def is_an_outcome(site: Site) -> bool:
    """Whether it is what "if you discard a creature this way" asks after."""
    each = description_of(site.node)
    found = site.parent is not None and isinstance(site.parent.node, fx.Exists)
    return found and each is not None and any(isinstance(one, drafts.OutOf) for one in each.where)


def is_found(site: Site) -> bool:
    """Whether it is what "if there is a …" finds."""
    test = site.parent.parent if site.parent and isinstance(site.parent.node, fx.Count) else None
    compared = test.node if test else None
    return isinstance(compared, fx.Compare) and (compared.comparison, compared.right) == (">=", fx.ONE)


def is_counted_out(site: Site) -> bool:
    """Whether it is what a "for each" goes through."""
    count = site.parent
    return bool(
        count
        and isinstance(count.node, fx.Count)
        and count.parent
        and isinstance(count.parent.node, drafts.Rate)
    )


def is_visible(site: Site, reference: Site) -> bool:
    """Whether the reference could mean it: it came earlier, is known to exist, and is in scope."""
    if site is reference or site.start > reference.start or reference.is_within(site):
        return False
    if site.field == "among" and site.parent and site.parent.node.label is not None:
        return False
    loop = reference.enclosing(drafts.Per)
    if (
        isinstance(site.node, fx.Effect)
        and loop
        and site.is_within(loop)
        and reference.is_under(drafts.Per, "rate")
    ):
        return False
    event = site.enclosing(fx.Event)
    if event and event.parent and not isinstance(site.node, NAMED_OUTRIGHT):
        test = site.enclosing(fx.Filter)  # what only describes a card of the event is not part of it
        if (
            test
            and test.is_within(event)
            and not (reference.is_within(event) or isinstance(site.node, POINTING_BACK))
        ):
            return False
        return not isinstance(event.parent.node, fx.Occurrences) and reference.is_within(event.parent)
    if isinstance(site.node, NAMED_OUTRIGHT + POINTING_BACK):
        return True
    if is_counted_out(site):
        loop = site.enclosing(drafts.Per)
        return loop is not None and reference.is_within(loop) and not reference.is_under(drafts.Per, "rate")
    if site.enclosing(fx.Condition):
        tests = [one for one in site.ancestors() if isinstance(one.node, fx.Condition | fx.Filter)]
        describes = isinstance(tests[-1].node, fx.Filter) and not reference.is_within(tests[-1])
        return not (describes or _is_denied(site))
    amount = site.enclosing(fx.Amount)
    return site.enclosing(fx.Filter) is None and (
        amount is None or isinstance(site.node, fx.Pick | fx.Ranked)
    )


def _is_denied(site: Site) -> bool:
    for above in (site, *site.ancestors()):
        node = above.node
        amount = (
            node.right
            if isinstance(node, fx.Compare)
            else node.amount
            if isinstance(node, drafts.Counted)
            else None
        )
        if isinstance(node, fx.Not) or (isinstance(amount, fx.Number) and amount.value == 0):
            return True
    return False
