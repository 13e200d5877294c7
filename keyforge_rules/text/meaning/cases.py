"""Two tests in a row that are cases of one question: "If you have none, …. If you have some, …"."""

from __future__ import annotations

import re
from math import inf

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, unlabelled, used_in
from keyforge_rules.text.meaning.rewriting import (
    refusal,
    without,
)
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import CREATURE, is_stable
from keyforge_rules.text.trees import changed, contains, filled, nodes_in

_OF_COUNTERS = (fx.AddCounters, fx.RemoveCounters, fx.MoveCounters, fx.Capture, fx.Exalt, fx.Heal)
_OF_PLACES = (fx.MakeToken, fx.Discard, fx.Destroy, fx.Archive, fx.TakeControl, fx.Purge, fx.Put)
_CHANGED_BY: tuple[tuple[type, tuple[type, ...]], ...] = (
    (fx.TideIs, (fx.RaiseTide, fx.ResetTide)),
    (fx.Held, (fx.Gain, fx.Lose, fx.Steal, fx.Pay, fx.Capture, fx.Forge, fx.GainChains)),
    (fx.Each, (*_OF_PLACES, fx.Draw, fx.PutIntoPlay, fx.Flip)),
    (fx.PlayerIs, (*_OF_PLACES, fx.Shuffle, fx.SwapPiles, fx.PutIntoPlay)),
    (fx.Total, _OF_COUNTERS),
    (fx.InState, (fx.RemoveCounters, fx.Enrage, fx.Move, fx.Swap)),
    (
        fx.InState,
        (fx.Ready, fx.Exhaust, fx.Stun, fx.Unstun, fx.Heal, fx.DealDamage, fx.Ward, fx.Flip, fx.Use),
    ),
    (fx.ControlledBy, (fx.TakeControl,)),
)
_SIGNS = {"<": (0, 0), "<=": (0, 1), "==": (1, 1), ">=": (1, inf), ">": (2, inf)}
"""How two amounts compare, as a range: 0 is less, 1 is level, and more is ahead."""
_MIRRORED = str.maketrans("<>", "><")
_OPPOSITES: dict[fx.Filter, fx.Filter] = {
    fx.InState(state="exhausted"): fx.InState(state="ready"),
    fx.ControlledBy(player=fx.OPPONENT): fx.ControlledBy(player=fx.YOU),
}
_FLANKS = {fx.InState(state="left flank"), fx.InState(state="right flank")}
_LEADS_ON = re.compile(r"\b(then|next|now|afterwards?|after (that|this)|finally|lastly)\W*$")
_LOOKS_AGAIN = re.compile(r"\b(then|now|afterwards?|after (that|this))\b")


def is_asked_afterwards(sentence: fx.If, wording: Wording) -> bool:
    """Whether a word of time, as in "then, if …" or "if it is now …", asks what the last effect has left."""
    lead, *tests = re.split(r"\bif\b", wording.typed_before(sentence.then))
    if tests:  # in "if …, then draw", "then" only opens the effect
        *_, lead, test = lead, *tests
        test = _LEADS_ON.sub("", test) if "," not in test else test.rpartition(",")[0]
    else:
        test = wording.typed_from(sentence.then).partition(" if ")[2]
    return bool(_LEADS_ON.search(lead) or _LOOKS_AGAIN.search(test))


def is_next_case(last: fx.If, sentence: fx.If) -> bool:
    """Whether the two tests cannot both hold, so that the first effect must not bring about the second."""
    one, other = _range_of(last.condition), _range_of(sentence.condition)
    if last.otherwise or not (one and other):
        return False
    if one[0] != other[0]:
        return contains(last.then, fx.Move, fx.Swap) and _are_the_two_flanks(one[0], other[0])
    exclusive = one[2] < other[1] or other[2] < one[1]
    changes = any(contains(one[0], test) and contains(last.then, *verbs) for test, verbs in _CHANGED_BY)
    return exclusive and (changes or contains(sentence, drafts.Instead))


def _are_the_two_flanks(one: fx.Node, other: fx.Node) -> bool:
    """A lone creature is on both, so these are cases only where the first moves it."""
    if not (isinstance(one, fx.Is) and isinstance(other, fx.Is)):
        return False
    return one.cards == other.cards and {*one.where, *other.where} == _FLANKS


def _range_of(test: fx.Condition) -> tuple[fx.Node, float, float] | None:
    """What the test measures, and the least and the most that pass."""
    match unlabelled(test):
        case fx.Not(condition=inner):
            found = _range_of(inner)
            if found and (found[1] <= 0 or found[2] == inf):
                return (found[0], 0, found[1] - 1) if found[2] == inf else (found[0], found[2] + 1, inf)
        case fx.Exists(cards=cards):
            return _counted(cards), 1, inf
        case fx.PlayerIs() as state:
            return state, 1, inf
        case fx.TideIs(level=level) as tide:
            return (tide, 2, inf) if level == "high" else (tide.replace(level="high"), 0, 0)
        case fx.Compare(left=left, comparison=way, right=fx.Number(value=n)):
            least = n + (way == ">") if way in (">", ">=", "==") else 0
            most = n - (way == "<") if way in ("<", "<=", "==") else inf
            return _counted(left.cards) if isinstance(left, fx.Count) else left, least, most
        case fx.Compare(left=left, comparison=way, right=right) if way in _SIGNS:
            first, second = sorted((left, right), key=repr)
            least, most = _SIGNS[way if first is left else way.translate(_MIRRORED)]
            return fx.Compare(left=first, comparison=">", right=second), least, most
        case fx.Is(cards=cards, where=where) if (
            is_stable(cards) and len(said := set(where) - {CREATURE}) == 1
        ):
            (one,) = said
            if isinstance(one, fx.Having) and isinstance(one.amount, fx.Number):
                total = fx.Total(quantity=one.quantity, name=one.name, cards=cards)
                return _range_of(fx.Compare(left=total, comparison=one.comparison, right=one.amount))
            denied = set(one.filters) - {CREATURE} if isinstance(one, fx.Non) else set()
            opposite = denied.pop() if len(denied) == 1 else _OPPOSITES.get(one)
            if isinstance(opposite, fx.Having):
                return _range_of(fx.Not(condition=fx.Is(cards=cards, where=(opposite,))))
            fact = fx.Is(cards=cards, where=(opposite or one,))
            return (fact, 0, 0) if opposite else (fact, 1, inf)
    return None


def _counted(cards: fx.Cards) -> fx.Cards:
    """The description, whatever order its words came in."""
    return cards.replace(where=tuple(sorted(cards.where, key=repr))) if isinstance(cards, fx.Each) else cards


def asks_if_tied(sentence: fx.If, last: fx.Effect) -> bool:
    """After "the player with more æmber …", "if you have the same amount" is "if there is a tie"."""
    test = sentence.condition
    if not isinstance(test, fx.Compare) or test.comparison != "==" or sentence.otherwise:
        return isinstance(test, drafts.Tied)
    leads = (one.where for one in nodes_in(last, fx.PickPlayer) if isinstance(one.where, fx.Compare))
    stocks = {unlabelled(test.left), unlabelled(test.right)}
    return any(
        stocks == {unlabelled(filled(lead.left, fx.ThatPlayer, one)) for one in (fx.YOU, fx.OPPONENT)}
        for lead in leads
    )


def with_tie(last: fx.Effect, sentence: fx.If) -> fx.Effect:
    """A tie is one more answer to the last sentence's comparison, and is known before anything is done."""
    then = without(sentence.then, drafts.Instead)
    if isinstance(last, fx.If) and isinstance(last.otherwise, fx.If):
        return changed(last, otherwise=with_tie(last.otherwise, sentence))
    leaders = [node for node in nodes_in(last, fx.PickPlayer) if node.where]
    test = last.condition if isinstance(last, fx.If) and not last.otherwise else leaders and leaders[0].where
    if (
        not isinstance(test, fx.Compare)
        or isinstance(test.right, fx.Number)
        or used_in(then) & defined_in(last)
    ):
        raise refusal("The sentence before this does not compare the players.", sentence, "unbound-reference")
    if isinstance(last, fx.If) and test.comparison in "<>":
        return changed(last, otherwise=fx.If(condition=unlabelled(changed(test, comparison="==")), then=then))
    level = filled(changed(test, comparison="=="), fx.ThatPlayer, fx.YOU)
    return fx.If(condition=unlabelled(level), then=then, otherwise=last)


def are_cases(one: fx.If, other: fx.If) -> bool:
    """Whether two conditions in a row ask the same question, and "otherwise" means neither answer."""
    first, second = one.condition, other.condition
    if isinstance(first, fx.Is) and isinstance(second, fx.Is) and first.cards == second.cards:
        types = [{f.type for f in test.where if isinstance(f, fx.OfType)} for test in (first, second)]
        exclusive = all(types) and types[0] != types[1]
    elif (
        isinstance(first, fx.Compare)
        and isinstance(second, fx.Compare)
        and unlabelled(first.left) == unlabelled(second.left)
    ):
        exclusive = not _may_both_hold(first, second)
    else:
        return False
    if not exclusive:
        message = (
            'This can be read in two ways: "otherwise" could answer the last "if", or both. Repeat the test.'
        )
        raise refusal(message, other, "ambiguous")
    return True


def _may_both_hold(*tests: fx.Compare) -> bool:
    bounds = [(test.comparison, test.right.value) for test in tests if isinstance(test.right, fx.Number)]
    lowest = max((n + (way == ">") for way, n in bounds if way not in ("<", "<=")), default=0)
    return len(bounds) < len(tests) or all(
        lowest <= n - (way == "<") for way, n in bounds if way not in (">", ">=")
    )
