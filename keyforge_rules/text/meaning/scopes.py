"""Words that may govern more, or less, than the grammar gives them.

The grammar has a rule for each such case, as that "for each" at the end governs the last clause alone. Where
the other reading makes as much sense, no player would know of that rule, and so the text is refused.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import end_of, start_of
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.wording import EVERY, Wording, first_word
from keyforge_rules.text.narrowing import CREATURE, description_of, is_single, said_of, side_in
from keyforge_rules.text.trees import contains, nodes_in

_POINTING_BACK = (drafts.Pronoun, drafts.Definite, drafts.Result, drafts.AmountDone, drafts.Fought)
_COUNTED_VERBS = (fx.AmountVerb, fx.Capture, fx.DealDamage, fx.AddCounters, fx.Heal)
_PLACING = (fx.Beside, fx.AttachedTo, fx.Zone)
_AS_A_GROUP = EVERY | {"share", "same", "total", "combined", "different"}
_SHARED_ANYWAY = (fx.OfType, fx.OfHouse, fx.OfTrait, fx.ControlledBy, drafts.Located, drafts.Picking)
_MAXIMUM = re.compile(
    r"(?:max|maximum|limit|capped)(?: of| at)? (?:\+|\w+ (?P<noun>amber|damage|card|power|token))"
)
_A_FULL_HAND = 6
_LAST_OR_ALL = 'This can be read in two ways: "{}" may be about the last part alone, or about all. {}'
_FIRST_OR_APART = "Put it first, or give the parts a sentence each."


def check_scopes_are_clear(draft: fx.Ability, wording: Wording) -> None:
    """Raises `MeaningError` if a player could as well take some words to govern other parts."""
    for node in nodes_in(draft, *_CHECKS):
        for check in _CHECKS.get(type(node), ()):
            if cause := check(node, wording):
                raise refusal(cause, node, "ambiguous")


# Clauses


def _last_clause(clauses: fx.Sequence, wording: Wording) -> str | None:
    """For "gain 1 æmber and draw a card for each …", or "… twice", or "… at the end of the turn"."""
    if len(clauses.effects) < 2:
        return None
    before, last = (one.effect if isinstance(one, drafts.Does) else one for one in clauses.effects[-2:])
    counted = isinstance(before, _COUNTED_VERBS) and type(before.amount) is fx.Number
    start = first_word(clauses.effects[-1])
    if (
        not counted
        or start is None
        or contains(last, *_POINTING_BACK)
        or not _follows_a_bare_and(start, wording)
    ):
        return None
    if {"now", "immediately"}.intersection(wording.sentence_of(clauses)):
        return None
    waits = isinstance(last, fx.Lasting) and last.once
    closing = {drafts.Per: "for each", fx.Times: "twice"}.get(type(last), "at the …" if waits else None)
    leads = wording.between(start, start + 1) in (["for"], ["at"], ["twice"], ["the"], ["when"], ["if"])
    return _LAST_OR_ALL.format(closing, _FIRST_OR_APART) if closing and not leads else None


def _follows_a_bare_and(start: int, wording: Wording) -> bool:
    joint = wording.between(start - 2, start)
    return joint[1:] == ["and"] and joint[0] != ","


def _last_bonus(statement: drafts.Has, wording: Wording) -> str | None:
    """For "it gets +1 power and gains assault 1 for each …"."""
    if len(statement.abilities) != 2 or not contains(statement, fx.Product):
        return None
    first, last = statement.abilities
    flat = isinstance(first, fx.Modify) and contains(first, fx.Number) and not contains(first, fx.Product)
    said = " ".join(wording.sentence_of(statement))
    if (
        flat
        and isinstance(last, fx.Modify)
        and re.search(r"[^,] and (gets?|gains?|has|have) .* for each", said)
    ):
        return _LAST_OR_ALL.format("for each", _FIRST_OR_APART)
    return None


def _last_statement(statements: drafts.Several, wording: Wording) -> str | None:
    """For "it gains taunt and its neighbors get +1 power while …"."""
    first, last = statements.abilities[0], statements.abilities[-1]
    if not (isinstance(first, drafts.Has) and isinstance(last, fx.While)) or contains(first, fx.While):
        return None
    start, test = first_word(last.abilities[0]), first_word(last.condition)
    if start is None or test is None or test < start or contains(last.condition, drafts.Pronoun):
        return None
    said = wording.between(first_word(first) or 0, start + 1)
    bare = "and" in said and (",", "and") not in pairwise(said)
    return _LAST_OR_ALL.format("while", _FIRST_OR_APART) if bare else None


def _late_proviso(branch: fx.If, wording: Wording) -> str | None:
    """For "gain 1 æmber, then steal 1, but only if …"."""
    said = " ".join(wording.sentence_of(branch))
    if re.search(r"\w.* then .* but only if ", said) and not contains(branch.condition, *_POINTING_BACK):
        return _LAST_OR_ALL.format("but only if", _FIRST_OR_APART)
    return None


def _instead_of_a_case(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "if A, gain 1. If B, gain 2 instead", B alone may be enough, or need A too."""
    for usual, rather in pairwise(paragraph.sentences):
        if not (isinstance(usual, fx.If) and isinstance(rather, fx.If) and contains(rather, drafts.Instead)):
            continue
        if usual.otherwise or contains(usual, drafts.Instead, drafts.DidIt):
            continue
        leans = contains(rather.condition, drafts.DidIt, *_POINTING_BACK)
        adds = {"also", "too", "well", "both"}.intersection(wording.sentence_of(rather))
        alike = not _verbs_in(usual).isdisjoint(_verbs_in(rather))
        if alike and not (leans or adds or _topics_of(usual.condition) & _topics_of(rather.condition)):
            return 'This "if" may be enough alone, or need the first too. Write "also" or "otherwise".'
    return None


def _deed_or_price(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "destroy a creature unless they pay. If they do, …", two things might have been done."""
    for first, later in pairwise(paragraph.sentences):
        asks = isinstance(later, fx.If) and contains(later.condition, drafts.DidIt)
        if asks and contains(first, drafts.DidIt) and "unless" in wording.sentence_of(first):
            return 'This may ask about the price, or the effect. Write "may …. If they do not, …".'
    return None


def _verbs_in(branch: fx.If) -> set[type]:
    return {type(node) for node in nodes_in(branch.then, fx.PlayerVerb)}


def _topics_of(test: fx.Condition) -> set[object]:
    """What it measures, however much and of whom."""
    measures = (fx.PlayerIs, fx.TideIs, fx.Held, fx.Each, fx.Total, fx.Occurrences, drafts.OwnName)
    return {
        (type(node), node.__dict__.get("state"), node.__dict__.get("quantity"))
        for node in nodes_in(test)
        if isinstance(node, measures)
    }


# Tests of several cards


def _test_of_several(branch: fx.If, wording: Wording) -> str | None:
    """For "if they are damaged, destroy them", and "if enemy creatures are damaged"."""
    tests = (node for node in nodes_in(branch.condition) if type(node) is drafts.About)
    for test in (one for one in tests if contains(one.said, fx.Is)):
        if _is_plural_reference(test.subject) and any(map(_is_plural_reference, nodes_in(branch.then))):
            if _AS_A_GROUP.isdisjoint(wording.sentence_of(test)):
                return 'This may be about each, or all together. Write "each of them that is …", or "all".'
        elif type(test.subject) is fx.Each and not contains(test.subject, fx.Beside, fx.InState):
            said = wording.determiners_of(test.subject)
            if said & {"creatures", "artifacts", "tokens"} and said.isdisjoint(
                EVERY | {"any", "the", "your", "their", "'s", "its", "no"}
            ):
                return 'This may be about any of them, or all. Write "any" or "each".'
    return None


def _one_test_for_all(clause: drafts.Shared, _: Wording) -> str | None:
    """For "move each creature to the other flank", where what is done depends on the card."""
    several = isinstance(clause.cards, fx.Each | fx.Together) or _is_plural_reference(clause.cards)
    several = several or (isinstance(clause.cards, fx.Pick) and clause.cards.count != fx.ONE)
    if several and any(test.cards == drafts.SUBJECT for test in nodes_in(clause, fx.Is)):
        return 'This may differ from card to card. Say it of one, or begin "for each".'
    return None


def _is_plural_reference(node: Any) -> bool:
    return isinstance(node, drafts.Pronoun | drafts.Definite) and node.plural and not node.count


# Noun phrases


def _place_by_each(node: fx.Pick | fx.Is, wording: Wording) -> str | None:
    """For "a creature next to each token creature": one test of a place cannot hold "each"."""
    tests = node.where if isinstance(node, fx.Is) else said_of(node)
    for place in (part for test in tests for part in (test, *test.children()) if isinstance(part, _PLACING)):
        anchors = (one for one in place.children() if type(one) is fx.Each)
        if any(EVERY & wording.determiners_of(one) for one in anchors):
            return 'This may be one for each of those, or one for all. Begin "for each", or write "a".'
    return None


def _last_noun(group: fx.Together | drafts.Alternatives, wording: Wording) -> str | None:
    """In "each creature and each artifact with æmber on it", the creatures may need æmber too."""
    *others, last = group.parts
    each, end = description_of(last), end_of(group.label or 0)
    if each is None or not each.label or contains(last, drafts.Referring):
        return None
    added = [one for one in each.where if not isinstance(one, _SHARED_ANYWAY)]
    if not added or wording.between(end - 1, end) in (
        ["creature"],
        ["creatures"],
        ["artifact"],
        ["artifacts"],
    ):
        return None
    for other in (one for one in others if type(one) is type(last)):
        plain = description_of(other)
        if plain is None or set(plain.where) <= set(each.where):
            continue
        kinds = {fx.OfType, fx.ControlledBy, *({fx.OfHouse, fx.OfTrait} & set(map(type, each.where)))}
        if kinds.issuperset(map(type, plain.where)) and (
            CREATURE in plain.where or not any(map(_is_only_of_creatures, added))
        ):
            return (
                "The last words may describe the last of these cards, or them all. Repeat them, or split it."
            )
    return None


def _is_only_of_creatures(test: fx.Filter) -> bool:
    return any(
        isinstance(part, fx.InState | fx.WithKeyword)
        or part.__dict__.get("quantity") in ("power", "armor", "damage")
        for part in nodes_in(test)
    )


def _inner_alternative(options: drafts.Alternatives, wording: Wording) -> str | None:
    """In "a creature next to a token or a Mars creature", the Mars creature may be the neighbor."""
    for one, following in pairwise(options.parts):
        each, start = description_of(one), first_word(following)
        if each is None or start is None or CREATURE not in said_of(following):
            continue
        if any(start_of(each.label or 0) < start_of(inner) for inner in _cards_within(each)):
            return (
                'What follows "or" may be another card to choose, or part of the description. Split the two.'
            )
    return None


def _cards_within(each: fx.Each) -> Iterator[int]:
    """The labels of the cards by which it is described."""
    relations = (one for one in each.where if contains(one, fx.Beside, fx.Sharing, fx.Total))
    inner = (node for one in relations for node in nodes_in(one, fx.Cards))
    return (
        node.label for node in inner if node.label and type(node) not in (drafts.Counterpart, drafts.Anchor)
    )


# Numbers


def _bare_maximum(node: fx.Bounded | drafts.Per, wording: Wording) -> str | None:
    """In "2 æmber for each creature (max 3)", 3 is no multiple of 2, and so may be the creatures."""
    if isinstance(node, fx.Bounded):
        each, most = getattr(node.amount, "each", None), node.most
    else:
        each, most = getattr(node.effect, "amount", None), node.rate.most
    if most is None or not isinstance(each, fx.Number) or abs(each.value) < 2:
        return None
    said = " ".join(wording.sentence_of(node))
    if unit := _MAXIMUM.search(said):
        unclear = bool(unit["noun"]) and unit["noun"] in said[: unit.start()].rpartition("for each")[2]
    else:
        unclear = bool(most % each.value) or most == each.value
    return (
        'The maximum may be of the amount, or of what is counted. Write "where X is …".' if unclear else None
    )


def _draw_or_refill(draw: fx.Draw, _: Wording) -> str | None:
    """To "draw up to 6" is what a player does at the end of a turn."""
    most = draw.amount.most if isinstance(draw.amount, fx.UpTo) else None
    if isinstance(most, fx.Number) and most.value >= _A_FULL_HAND:
        return 'This may be so many more cards, or so many in all. Write "until you have …", or "draw …".'
    return None


# Whose side


def _resolved_for_whom(resolving: fx.ResolveAbility, wording: Wording) -> str | None:
    """An enemy creature's ability, "as if it had just reaped", may work for its own controller."""
    pretence = re.search(r"as if (it|that \w+) had", " ".join(wording.sentence_of(resolving)))
    if pretence and side_in(said_of(resolving.cards)) == fx.OPPONENT:
        return 'This may resolve for you, or for its controller. Write "as if you controlled it".'
    return None


def _swap_of_each(swap: fx.Swap, wording: Wording) -> str | None:
    """For "swap control of each token creature with an enemy creature"."""
    if type(swap.cards) is fx.Each and is_single(swap.other) and "each" in wording.determiners_of(swap.cards):
        return 'This may be one card for them all, or one for each. Begin "for each", or write "all".'
    return None


_CHECKS: dict[type, tuple[Callable[[Any, Wording], str | None], ...]] = {
    fx.Sequence: (_last_clause,),
    drafts.Has: (_last_bonus,),
    drafts.Several: (_last_statement,),
    drafts.Paragraph: (_instead_of_a_case, _deed_or_price),
    fx.If: (_late_proviso, _test_of_several),
    drafts.Shared: (_one_test_for_all,),
    fx.Pick: (_place_by_each,),
    fx.Is: (_place_by_each,),
    fx.Together: (_last_noun,),
    drafts.Alternatives: (_last_noun, _inner_alternative),
    fx.Draw: (_draw_or_refill,),
    fx.ResolveAbility: (_resolved_for_whom,),
    fx.Swap: (_swap_of_each,),
    fx.Bounded: (_bare_maximum,),
    drafts.Per: (_bare_maximum,),
}
