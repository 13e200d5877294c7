"""The kind of counter, and the card that it is on, where they are left out: "remove them"."""

from __future__ import annotations

import re
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.drafts import SAME_COUNTER
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.omitted_nouns import (
    noun_phrases,
)
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import (
    again,
)
from keyforge_rules.text.trees import changed, contains, filled, rewritten

_HAS_JUST_ONE = re.compile(r"\b(has|is|there's) (an?|one) (?!or )[^,]*,? (then |you may )?$")
_TAKES_IT = re.compile(r"\w+ (it|that \w+)\b(?! all)")


def with_one_counter_meant(draft: fx.Ability, wording: Wording) -> fx.Ability:
    """In "if it has a doom counter, remove it", one is removed, however many it has."""
    if not contains(draft, drafts.ThoseCounters):
        return draft

    def counted(verb: fx.RemoveCounters | fx.MoveCounters) -> fx.Effect:
        single = _HAS_JUST_ONE.search(wording.typed_before(verb)) and _TAKES_IT.match(
            wording.typed_from(verb)
        )
        return filled(verb, drafts.ThoseCounters, fx.ONE) if single else verb

    result: fx.Ability = rewritten(draft, counted, fx.RemoveCounters, fx.MoveCounters)
    return result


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
    placed = isinstance(origin.node, fx.AddCounters | fx.Capture | fx.Exalt) and origin.node.label
    node = filled(node, drafts.ThoseCounters, fx.ThatAmount(of=placed) if placed else fx.All())
    if isinstance(node, fx.Having | fx.Total):
        plain = counter in ("amber", "damage", "power value")
        return changed(node, quantity=counter.split()[0], name=None) if plain else changed(node, name=counter)
    if counter == "power value" or (isinstance(getattr(node, "to", None), fx.Player) and counter != "amber"):
        return None
    if contains(node, drafts.Elided) and holder is None:
        return None
    return changed(filled(node, drafts.Elided, holder) if holder else node, counter=counter)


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
