"""The things that a draft speaks of, where each stands, and how prominent it is."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.base import NODE_TYPES
from keyforge_rules.effects.declared_acts import REMOVALS
from keyforge_rules.effects.declared_verbs import verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import end_of, start_of
from keyforge_rules.text.narrowing import description_of, is_out_of_play
from keyforge_rules.text.trees import contains, nodes_in

NAMED_OUTRIGHT = (drafts.OwnName, drafts.ThisCard)
POINTING_BACK = (drafts.Pronoun, drafts.Definite, drafts.Fought)
PREDICATIONS = (drafts.Shared, drafts.Has, drafts.About)
_PART_OF_A_PHRASE = (fx.Pick, fx.Ranked, fx.Except, drafts.Counted, drafts.Alternatives)
_SUBORDINATING = (fx.Filter, fx.Zone, fx.Place, fx.Foe, fx.Values, fx.Player, fx.Duration, fx.Amount)
_NEVER_AN_ANTECEDENT = (
    drafts.Result,
    drafts.Other,
    drafts.Counterpart,
    drafts.Anchor,
    fx.Those,
    drafts.Singled,
)
_REMOVING = verbs_where(lambda verb: REMOVALS.intersection(verb.raises))
_REMOVALS = REMOVALS | {"draw"}


@dataclass(eq=False, slots=True)
class Site:
    """A node in its place: the site of its `parent`, and the `field` of that which holds it."""

    node: Any
    parent: Site | None
    field: str
    start: int
    sentence: int
    is_sample: bool = False
    """Whether binding has found that its cards are some of those that were just shown."""

    def ancestors(self) -> Iterator[Site]:
        """The sites around this one, innermost first."""
        site = self.parent
        while site:
            yield site
            site = site.parent

    def enclosing(self, *kinds: type) -> Site | None:
        """The nearest site around this one whose node is of one of the kinds."""
        site = self.parent
        while site and not isinstance(site.node, kinds):
            site = site.parent
        return site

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
    """Every node of the draft, in the order of the words. One with no label stands where its clause does."""
    sites: list[Site] = []
    _add_sites(sites, draft, None, "", 0, sentence_starts)
    return sorted(sites, key=attrgetter("start"))


def _add_sites(
    sites: list[Site],
    node: fx.Node,
    parent: Site | None,
    field: str,
    start: int,
    sentence_starts: Sequence[int],
) -> None:
    start = start_of(node.label) if node.label is not None else start
    if node.label is None and field in ("sentences", "effects"):
        starts = (start_of(one.label) for one in nodes_in(node) if one.label and end_of(one.label))
        start = min(starts, default=start)
    site = Site(node, parent, field, start, bisect_right(sentence_starts, start))
    for name, value in node.__dict__.items():
        if not value:
            continue
        first = len(sites)
        for child in value if type(value) is tuple else (value,):
            if type(child) in NODE_TYPES:
                # Of tests joined by "and" or "or", none stands before a word of the one ahead of it.
                after = (
                    max((one.start for one in sites[first:]), default=start)
                    if name == "conditions"
                    else start
                )
                _add_sites(sites, child, site, name, after, sentence_starts)
    sites.append(site)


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
    if _is_unmade(site, reference) or is_other_option(site, reference):
        return False
    if site.field == "among" and site.parent and site.parent.node.label is not None:
        return False
    if site.enclosing(fx.PickValue) and type(site.node) is fx.Each:  # "name a creature" brings up no card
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
    if site.parent and isinstance(site.parent.node, fx.Count) and not getattr(reference.node, "plural", True):
        compared = site.parent.parent and site.parent.parent.node
        if isinstance(compared, fx.Compare) and isinstance(compared.right, fx.Count):
            return False  # "more creatures than your opponent" brings up no one of them
    if site.enclosing(fx.Condition):
        tests = [one for one in site.ancestors() if isinstance(one.node, fx.Condition | fx.Filter)]
        describes = isinstance(tests[-1].node, fx.Filter) and not reference.is_within(tests[-1])
        return not (describes or _is_denied(site))
    if site.parent and isinstance(site.parent.node, drafts.Singled):
        return True
    amount = site.enclosing(fx.Amount)
    return site.enclosing(fx.Filter) is None and (
        amount is None or isinstance(site.node, fx.Pick | fx.Ranked)
    )


def _is_unmade(site: Site, reference: Site) -> bool:
    """Whether it makes tokens, and the reference is in its own words, its test, or its "otherwise"."""
    if type(site.node) is not fx.MakeToken:
        return False
    branch = reference.enclosing(fx.If)
    in_test = branch and site.is_within(branch) and reference.is_under(fx.If, "condition")
    other_case = reference.enclosing(drafts.Otherwise)
    if other_case and site.enclosing(fx.If) and site.sentence == other_case.sentence - 1:
        return True
    return bool(in_test) or end_of(site.node.label or 0) > reference.start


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


def is_other_option(site: Site, reference: Site) -> bool:
    """Whether the two stand in different options of one "choose one:", and so never happen together."""
    path = [reference, *reference.ancestors()]
    for step in (site, *site.ancestors()):
        if step.parent in path:
            return step.field == "options" and isinstance(step.node, drafts.Paragraph) and step not in path
    return False


def are_exclusive(verbs: Sequence[Site]) -> bool:
    """Whether at most one of the verbs is carried out, as with "instead", "otherwise" and "or"."""
    return all(verb.enclosing(drafts.Instead, drafts.Otherwise, fx.ChooseOne) for verb in verbs[1:])


def is_whole_phrase(description: Site) -> bool:
    """Whether it means every such card, and is not what one is picked from."""
    return not (description.parent and isinstance(description.parent.node, fx.Pick | drafts.Counted))


def is_only_chosen(site: Site) -> bool:
    """Whether it is the object of "choose", with no other verb."""
    clause = site.parent.parent if site.parent and isinstance(site.parent.node, fx.Together) else site.parent
    shared = clause.node if clause else None
    return isinstance(shared, drafts.Shared) and all(isinstance(one, fx.Choose) for one in shared.effects)


def is_taken_from_a_group(site: Site) -> bool:
    """Whether it is "1 of them", "a card revealed this way" or the like."""
    node = site.node
    among = node.among if isinstance(node, fx.Pick | fx.Ranked) else None
    if site.is_sample or isinstance(among, drafts.Definite | drafts.Pronoun):
        return True
    return contains(node, drafts.Rest, drafts.OutOf)


def may_be_several(site: Site) -> bool:
    """Whether "them" can follow it though it is singular, as it can "if you discard a creature this way"."""
    any_of_them = isinstance(site.node, fx.Pick) and isinstance(site.node.among, drafts.Referring)
    return is_an_outcome(site) or (any_of_them and site.enclosing(fx.Condition, fx.Event) is not None)


def is_repeated(site: Site, reference: Site) -> bool:
    """Whether its words are carried out several times over, and the reference comes after all that."""
    for step in (site, *site.ancestors()):
        loop = step.parent
        if loop is None or reference.is_within(loop):
            return False
        by_each = isinstance(loop.node, drafts.Does) and isinstance(loop.node.player, fx.EachPlayer)
        if step.field == "effect" and (by_each or isinstance(loop.node, drafts.Per | fx.Times | fx.Until)):
            return True
    return False


def first_verb(site: Site) -> fx.Node | None:
    """The verb whose object it is. Of "choose and discard a card", the one that does something."""
    clause = site.parent.parent if site.parent and isinstance(site.parent.node, fx.Together) else site.parent
    if clause is None or not isinstance(clause.node, drafts.Shared):
        return clause.node if clause and site.field in ("cards", "parts") else None
    verbs = clause.node.effects
    return next((one for one in verbs if not isinstance(one, fx.Choose)), verbs[0])


def is_removed(site: Site) -> bool:
    """Whether it is the object of a verb that takes it out of play."""
    return isinstance(first_verb(site), _REMOVING)


def has_left_play(site: Site) -> bool:
    """Whether the words that bring the cards up also take them out of play, or find them gone."""
    if isinstance(site.node, NAMED_OUTRIGHT + POINTING_BACK):
        return False
    verb = first_verb(site)
    if isinstance(verb, fx.Event):
        trigger = site.parent.parent.node if site.parent and site.parent.parent else None
        return _REMOVALS.issuperset(verb.acts) and isinstance(trigger, fx.Triggered) and not trigger.before
    return isinstance(verb, _REMOVING) or isinstance(site.node, fx.Draw)


def is_from_a_pile(site: Site, known: Sequence[fx.Filter]) -> bool:
    """Whether the cards have not been in play, as far as the ability tells."""
    turned_up = isinstance(site.node, fx.Draw | fx.Top) and not isinstance(
        first_verb(site), fx.Play | fx.PutIntoPlay
    )
    return turned_up or is_out_of_play(known)


def clause_of(verb: Site) -> Site:
    """The site that holds the verb's object."""
    gap = isinstance(getattr(verb.node, "cards", drafts.SUBJECT), drafts.Subject)
    return (verb.enclosing(drafts.Shared) if gap else None) or verb


def sentence_around(site: Site) -> Site | None:
    """The whole sentence that it stands in, if that follows others."""
    return next((one for one in site.ancestors() if one.field == "sentences"), None)


def is_in_a_fight(site: Site) -> bool:
    """Whether it stands under "Before Fight:" or "After Fight:"."""
    label = site.enclosing(fx.Timed)
    return label is not None and not {"fight", "before fight"}.isdisjoint(label.node.timings)


def described_card(site: Site) -> fx.Each | None:
    """For "a creature that shares a house with one of *its* neighbors": the creature being described."""
    descriptions = [above for above in site.ancestors() if isinstance(above.node, fx.Each)]
    measured = site.parent.node if site.parent else None
    if descriptions and isinstance(measured, fx.Total) and measured.quantity.startswith("printed"):
        each: fx.Each = descriptions[0].node  # "with power higher than its printed power"
    elif len(descriptions) > 1 and descriptions[0].enclosing(fx.Filter):
        each = descriptions[-1].node
    else:
        return None
    return None if each.label is None else each
