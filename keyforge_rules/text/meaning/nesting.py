"""Pronouns within a description: "each creature that has a neighbor with higher power than it"."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.context import Noted
from keyforge_rules.text.meaning.mentions import PREDICATIONS, Site
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import CREATURE


def card_described(site: Site, seen: list[Noted]) -> fx.Each | None:
    """The outer description, if the pronoun of an inner one means its card. Raises if another could be meant.

    A card that was chosen for no other purpose is meant before it.
    """
    each, word = mentions.described_card(site), site.node
    if each is None:
        return None
    inner = [
        above for above in site.ancestors() if isinstance(above.node, fx.Each) and above.node is not each
    ]
    others = [one for one in seen if one.single != word.plural]
    if _is_printed(site):
        return each
    if _is_own_owner(site) and inner[0].node.label:
        own: fx.Each = inner[0].node
        return own
    if len(others) == 1 and others[0].only_chosen:
        return None
    needs_a_creature = site.parent and isinstance(site.parent.node, fx.Beside | fx.AttachedTo)
    if needs_a_creature and not word.possessive and _is_no_creature(each):
        return None
    clause = site.enclosing(*PREDICATIONS)
    if others and (not word.possessive or (clause and others[-1].site.parent is clause)):
        raise AmbiguityError(word.label, [[others[-1].site.node.label], [each.label]])
    measures_itself = _test_around(site) is not None and not is_compared(site)
    if measures_itself or sum(one.enclosing(fx.Filter) is not None for one in inner) > 1:
        raise refusal("This could be either of the cards that are being described.", word, "ambiguous")
    return each


def check_line_is_not_its_own(site: Site, wording: Wording) -> None:
    """In "each creature with the most power in its battleline", each may be ranked in a line of its own."""
    described = site.enclosing(fx.Each)
    if not (described and site.parent and isinstance(site.parent.node, fx.Player)):
        return
    if site.enclosing(fx.Each, fx.Amount, fx.Condition) is not described:
        return
    rivals_alike = any(isinstance(one, fx.Where) and site.node in one.walk() for one in described.node.where)
    is_ranked = rivals_alike or (described.parent and isinstance(described.parent.node, fx.Ranked))
    if is_ranked and not wording.is_definite(described.node):
        message = (
            "This may be each card's own battleline, or one card's. Write \"on each side\", or say whose."
        )
        raise refusal(message, site.node, "ambiguous")


def may_mean_its_own(site: Site) -> bool:
    """Whether a test of the described card makes sense with the pronoun meaning that same card."""
    of_a_player = site.parent is not None and isinstance(site.parent.node, fx.Player)
    measured = site.is_under(fx.Having, "amount") and not is_compared(site)
    return measured or _is_own_owner(site) or (of_a_player and site.enclosing(fx.Sharing) is not None)


def check_is_not_its_own(site: Site, origins: Sequence[Site], seen: list[Noted]) -> None:
    """After "exalt a creature", "a creature with power less than the æmber on it" may be about either."""
    described = site.enclosing(fx.Each)
    if not (described and may_mean_its_own(site)) or origins[0].is_within(described):
        return
    clause = id(site.enclosing(*PREDICATIONS))
    if not any(one.only_chosen or one.clause == clause for one in seen if one.site in origins):
        raise AmbiguityError(site.node.label, [[origins[0].node.label], [described.node.label]])


def _is_own_owner(site: Site) -> bool:
    """As in "each creature that is not controlled by its owner", or "that its controller does not own"."""
    pairs = ((fx.OwnerOf, fx.ControlledBy), (fx.ControllerOf, fx.OwnedBy))
    return any(site.is_under(who, "cards") and site.is_under(test, "player") for who, test in pairs)


def is_compared(site: Site) -> bool:
    """As in "with higher power than it": no card is measured against that same number of its own."""
    test, measure = _test_around(site), site.parent
    return bool(test and measure and (test.quantity, test.name) == (measure.node.quantity, measure.node.name))


def _test_around(site: Site) -> fx.Having | None:
    """The test that compares a number of the described card with one of the pronoun's card."""
    measure = site.parent
    test = measure and measure.parent and measure.parent.node
    return test if measure and isinstance(measure.node, fx.Total) and isinstance(test, fx.Having) else None


def _is_no_creature(each: fx.Each) -> bool:
    return any(isinstance(one, fx.OfType) and one != CREATURE for one in each.where)


def _is_printed(site: Site) -> bool:
    measure = site.parent and site.parent.node
    return isinstance(measure, fx.Total) and measure.quantity.startswith("printed")
