"""The kind of counter, and the card that it is on, where they are left out: "remove them"."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.drafts import SAME_COUNTER
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.omitted_nouns import noun_phrases
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import (
    again,
)
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, rewritten

_IN_BULK = ("amber", "damage")
_PLACING = (fx.AddCounters, fx.Capture, fx.Exalt)


def with_one_counter_meant(draft: fx.Ability, wording: Wording) -> fx.Ability:
    """Tells "if it has an æmber on it, move it" from "if it has æmber on it, …", whose tests are equal."""
    if not contains(draft, drafts.ThoseCounters):
        return draft
    said = [word for test in nodes_in(draft, fx.If) for word in wording.sentence_of(test)]
    if not any(
        verb in ("has", "is") and count in ("a", "an", "one", "1") and noun in (*_IN_BULK, "a")
        for verb, count, noun in zip(said, said[1:], said[2:], strict=False)
    ):
        return draft
    marked: fx.Ability = rewritten(draft, lambda those: changed(those, of_one=True), drafts.ThoseCounters)
    return marked


def with_counter(site: Site, earlier: list[Site]) -> Any:
    """The verb or test, about the counters that were last named."""
    node = site.node
    origin, found = next(
        ((one, found) for one in reversed(earlier) if (found := _counters_at(one))), (site, None)
    )
    if found is None or any(
        contains(one.node, fx.Beside) for one in noun_phrases(earlier)[-1:] if type(node) is fx.Having
    ):
        return None  # what "it has none" of could be neighbors
    counter, holder = found
    _check_no_rival(site, origin, counter, earlier)
    for those in nodes_in(node, drafts.ThoseCounters):
        node = filled(node, drafts.ThoseCounters, _how_many(those, origin, counter))
    if isinstance(node, fx.Having | fx.Total):
        plain = counter in ("amber", "damage", "power value")
        return changed(node, quantity=counter.split()[0], name=None) if plain else changed(node, name=counter)
    if counter == "power value" or (isinstance(getattr(node, "to", None), fx.Player) and counter != "amber"):
        return None
    if contains(node, drafts.Elided) and holder is None:
        return None
    return changed(filled(node, drafts.Elided, holder) if holder else node, counter=counter)


def _how_many(those: drafts.ThoseCounters, origin: Site, counter: str) -> fx.Amount:
    """What was just placed; or of what was tested for, one if that is "it", and otherwise all."""
    if isinstance(origin.node, _PLACING) and origin.node.label:
        return fx.ThatAmount(of=origin.node.label)
    return fx.ONE if those.singular and (counter not in _IN_BULK or those.of_one) else fx.All()


def _check_no_rival(site: Site, origin: Site, counter: str, earlier: list[Site]) -> None:
    """After "exalt a creature and deal 2 damage to it", "if it has 3 or more" may be of either."""
    near = [one for one in earlier if one.sentence >= origin.sentence and one is not origin]
    kinds = {"damage" for one in near if isinstance(one.node, fx.DealDamage | fx.Heal)}
    kinds |= {found[0] for one in near if isinstance(one.node, fx.Effect) and (found := _counters_at(one))}
    is_rivalled = bool(kinds - {counter}) and not origin.enclosing(fx.Condition)
    is_rivalled = is_rivalled or any(_measures_something_else(one, origin, site) for one in near)
    if origin.enclosing(fx.Condition) and isinstance(site.node, fx.Effect):
        placed = (_counters_at(one) for one in earlier if isinstance(one.node, _PLACING))
        is_rivalled = is_rivalled or any(found and found[0] != counter for found in placed)
    if contains(site.node, drafts.ThoseCounters) and isinstance(origin.node, _PLACING):
        later = [one for one in noun_phrases(near) if one.start > origin.start and not one.is_within(origin)]
        was_tested = any(isinstance(one.node, fx.Having | fx.Total) for one in near)
        is_rivalled = is_rivalled or was_tested or any(one.sentence > origin.sentence for one in later)
    if is_rivalled or (isinstance(origin.node, fx.Capture) and isinstance(site.node, fx.AddCounters)):
        raise refusal("This may be more than one thing. Name the counters.", site.node, "ambiguous")


def _measures_something_else(one: Site, origin: Site, site: Site) -> bool:
    """Whether it is a later test of another number, such as the card's armor or its upgrades."""
    is_later = one.start > origin.start and one.enclosing(fx.If) is not site.enclosing(fx.If)
    return (
        is_later
        and isinstance(one.node, fx.Having | fx.Total | fx.Count)
        and bool(one.enclosing(fx.Condition))
    )


def _counters_at(site: Site) -> tuple[str, fx.Cards | None] | None:
    """The kind of counter that is spoken of here, and how to speak again of the cards that it is on."""
    node = site.node
    if isinstance(node, fx.Having | fx.Total):
        counter = {"counters": node.name, "power": "power value", "amber": "amber", "damage": "damage"}.get(
            node.quantity
        )
    else:
        counter = "amber" if isinstance(node, fx.Capture | fx.Exalt) else getattr(node, "counter", None)
    if not counter or counter == SAME_COUNTER or not isinstance(node, fx.Effect | fx.Having | fx.Total):
        return None
    cards = getattr(node, "to", None) or getattr(node, "cards", drafts.SUBJECT)
    if isinstance(cards, drafts.Subject):
        clause = site.enclosing(*mentions.PREDICATIONS, fx.Each)
        cards = (clause and getattr(clause.node, "subject", None)) or (
            clause and getattr(clause.node, "cards", None)
        )
    if not isinstance(cards, fx.Cards):
        return counter, None
    said_again = isinstance(cards, drafts.Referring) or cards.label is None
    return counter, cards if said_again else again(cards)
