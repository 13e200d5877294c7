"""Tests in a row that are cases of one question: "If you have none, …. If you have some, …"."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, unlabelled, used_in
from keyforge_rules.text.meaning.exclusion import exclude_each_other, measure_the_same
from keyforge_rules.text.meaning.influence import may_change
from keyforge_rules.text.meaning.rewriting import in_order, refusal, steps_of, without
from keyforge_rules.text.meaning.wording import LEADING_ON, Wording, first_word
from keyforge_rules.text.narrowing import STABLE
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, rewritten

_OPENING_A_SEQUEL = LEADING_ON | {"also", "way", "case"}
"""The last word of "then", "also", "either way" and the like."""
_OF_WHAT_IS_LEFT = frozenset(
    [
        "then",
        "now",
        "afterward",
        "afterwards",
        "after",
        "when",
        "once",
        "still",
        "left",
        "leaves",
        "remain",
        "remains",
        "remaining",
        "longer",
        "healed",
    ]
)
OTHERWISE_OF_WHICH = (
    'This can be read in two ways: "otherwise" could answer the last "if", or both. Repeat the test.'
)
_NUMBERS = frozenset(("one", "two", "three", "four", "five"))
_BOUNDING = frozenset(
    ("more", "fewer", "less", "least", "most", "higher", "lower", "greater", "over", "under")
)
_NEVER_TAKEN = 'This can never happen: a test before it has settled the matter. Give each case its own "if".'


def is_next_case(last: fx.If, sentence: fx.If) -> bool:
    """Whether the two tests cannot both hold, so that the first effect must not bring about the second."""
    cases = list(_cases_of(last))
    if cases[-1].otherwise or not (
        contains(sentence, drafts.Instead) or may_change(last, sentence.condition)
    ):
        return False
    alone = not contains(last, fx.Move, fx.Swap)  # a lone creature is on both flanks, but cannot move
    return all(exclude_each_other(one.condition, sentence.condition, alone=alone) for one in cases)


def with_next_case(last: fx.Effect, sentence: fx.If, wording: Wording) -> fx.Effect | None:
    """The two as one choice, if they are cases and no word of time sets the second apart."""
    if isinstance(last, fx.Sequence) and last.label is None:
        cases = with_next_case(last.effects[-1], sentence, wording)
        return cases and changed(last, effects=(*last.effects[:-1], cases))
    if not isinstance(last, fx.If):
        return None
    _check_steps_are_bounded(last, sentence, wording)
    if not is_next_case(last, sentence):
        return None
    if not contains(sentence, drafts.Instead) and is_asked_afterwards(sentence, wording):
        return None
    return _with_last_case(last, without(sentence, drafts.Instead))


def with_next_case_for_each(loop: fx.Effect, sentence: drafts.InTurn, wording: Wording) -> fx.Effect | None:
    """In "for each creature, if it is ready, …. If it is exhausted, …", each has one case or the other."""
    if not (isinstance(loop, fx.ForEach) and isinstance(loop.over, fx.Cards) and loop.over.label):
        return None
    member = fx.Those(of=loop.over.label)
    case = rewritten(sentence.effect, lambda node: member if node == sentence.cards else node)
    if not isinstance(case, fx.If) or sentence.cards not in (member, loop.over.__dict__.get("among")):
        return None
    cases = with_next_case(loop.effect, case, wording)
    return cases and changed(loop, effect=cases)


def _cases_of(branch: fx.If) -> Iterator[fx.If]:
    yield branch
    if isinstance(branch.otherwise, fx.If):
        yield from _cases_of(branch.otherwise)


def _with_last_case(branch: fx.If, case: fx.Effect) -> fx.If:
    later = branch.otherwise
    return changed(branch, otherwise=_with_last_case(later, case) if isinstance(later, fx.If) else case)


def is_asked_afterwards(sentence: fx.If, wording: Wording) -> bool:
    """Whether words such as "then, if …" and "if it is now …" ask what the last effect has left."""
    lead, test = wording.around_the_if_of(sentence.then)
    if (first_word(sentence.condition) or 0) > (first_word(sentence.then) or 0):
        lead, test = wording.typed_around(sentence.then)
    elif not test:  # "when it has none"
        lead, test = [], wording.typed_around(sentence.then)[0]
    lead = [word for word in lead if word not in (",", "this", "that", "you", "they", "may")]
    return not (
        _OPENING_A_SEQUEL.isdisjoint(lead[-1:]) and _OF_WHAT_IS_LEFT.isdisjoint(_without_places(test))
    )


def _without_places(words: list[str]) -> list[str]:
    """The words, but for the "left" of a flank or a neighbor."""
    sided = not {"flank", "neighbor", "neighbour"}.isdisjoint(words)
    return [word for word in words if not (sided and word == "left")]


def adds_to_the_test(sentence: fx.If, wording: Wording) -> bool:
    """Whether it is "if it is also a Beast", which needs the last sentence's condition too."""
    return "also" in wording.around_the_if_of(sentence.then)[1] and not contains(sentence, drafts.Instead)


def cases_within(branch: fx.If, wording: Wording) -> tuple[fx.Effect, ...] | None:
    """In "if it is ready, A, and if it is exhausted, B", the second test is not under the first."""
    if branch.otherwise or not contains(branch.then, fx.If):
        return None
    steps = steps_of(branch.then)
    for at, step in enumerate(steps):
        if not (isinstance(step, fx.If) and exclude_each_other(branch.condition, step.condition)):
            continue
        if at == 0:  # "if it is a creature, A, or B if it is an artifact"
            if len(steps) > 1 or step.otherwise is None:
                return None
            return changed(branch, then=step.otherwise), changed(step, otherwise=None)
        first = in_order(steps[:at])
        if not (may_change(first, step.condition) and is_asked_afterwards(step, wording)):
            return changed(branch, then=first), *steps[at:]
    return None


def check_each_case_can_be_reached(ability: fx.Ability) -> None:
    """Raises `MeaningError` if a test can never pass, given the one that led straight to it."""
    for branch in nodes_in(ability, fx.If):
        for known, inner in ((branch.condition, branch.then), (None, branch.otherwise)):
            if isinstance(inner, fx.If) and exclude_each_other(
                known or fx.Not(condition=branch.condition), inner.condition
            ):
                raise refusal(_NEVER_TAKEN, inner.then, "ambiguous")


def are_cases(one: fx.If, other: fx.If) -> bool:
    """Whether two conditions in a row ask the same question, and "otherwise" means neither answer."""
    first, second = one.condition, other.condition
    if exclude_each_other(first, second):
        return True
    if (
        _have_one_shape(first, second)
        or measure_the_same(first, second)
        or not _cards_asked_about(first).isdisjoint(_cards_asked_about(second))
    ):
        raise refusal(OTHERWISE_OF_WHICH, other, "ambiguous")
    return False


def _have_one_shape(one: fx.Condition, other: fx.Condition) -> bool:
    """Whether they ask alike of different things, as "a Mars creature" and "a Logos creature" do."""
    first, second = (
        {type(node) for node in nodes_in(test, fx.Condition, fx.Amount)} for test in (one, other)
    )
    return first == second and fx.Did not in first


def check_no_case_is_passed_over(done: list[fx.Effect], sentence: fx.If, wording: Wording) -> None:
    """In "if it is ready, …. If it is stunned, …. If it is exhausted, …", the first may cause the last."""
    tests = list(takewhile(lambda one: isinstance(one, fx.If), reversed(done)))
    passed_over = any(isinstance(one, fx.If) and is_next_case(one, sentence) for one in tests[1:])
    if passed_over and not (contains(sentence, drafts.Instead) or is_asked_afterwards(sentence, wording)):
        message = (
            'An earlier "if" may rule this out, or bring it about. Put the two together, or write "then".'
        )
        raise refusal(message, sentence, "ambiguous")


def are_cases_for_each(one: fx.Effect, other: fx.Effect) -> bool:
    """Whether both go through the same cards, and test each."""
    if not (isinstance(one, fx.ForEach) and isinstance(other, fx.ForEach)):
        return False
    return isinstance(one.effect, fx.If) and not used_in(other.over).isdisjoint(
        defined_in(one.over) | used_in(one.over)
    )


def _cards_asked_about(test: fx.Condition) -> set[fx.Cards]:
    tested = {unlabelled(one.cards) for one in nodes_in(test, fx.Is)}
    return tested | {unlabelled(one) for one in nodes_in(test, fx.Those)}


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


def check_test_is_not_overtaken(branch: fx.If, wording: Wording) -> None:
    """In "steal 1 æmber and draw a card if they have none", the test may follow the steal."""
    steps = steps_of(branch.then.effect if isinstance(branch.then, fx.May) else branch.then)
    if len(steps) < 2 or branch.otherwise:
        return
    if wording.has_closing_test(branch.then) and may_change(
        in_order(steps[:-1]), branch.condition, directly=True
    ):
        message = 'This may be tested before all the clauses, or the last. Put it first, or write "then".'
        raise refusal(message, branch, "ambiguous")


def check_it_is_the_new_card(first: fx.If, case: fx.If | drafts.Otherwise, wording: Wording) -> None:
    """In "if it is a creature, draw a card. If it is an artifact, …", "it" is hardly the card drawn."""
    brought_up = defined_in(first.then)
    old = [one for one in nodes_in(first.condition, *STABLE) if brought_up.isdisjoint(used_in(one))]
    if isinstance(case, fx.If):
        subjects = [wording.around_the_if_of(one.then)[1][1:2] for one in (first, case)]
        alike = all(one in (["it"], ["its"]) for one in subjects) and any(
            type(one) is fx.Those for one in old
        )
        alike = alike or (subjects[1] != ["the"] and _asks_the_same_of_another(first, case, old))
    else:
        tested = [one.cards for one in nodes_in(first.condition, fx.Is, fx.Total)]
        alike = bool(brought_up & used_in(case)) and any(one in tested for one in old)
    if alike:
        message = "This may be the card that was tested before, or the one named since. Say which."
        raise refusal(message, case, "ambiguous")


def _asks_the_same_of_another(first: fx.If, case: fx.If, old: list[fx.Cards]) -> bool:
    """Whether the second test would be another case of the first, if it were about the first one's card."""
    brought_up = defined_in(first.then)
    types = [{one.type for one in nodes_in(test.condition, fx.OfType)} for test in (first, case)]
    if old and all(types) and types[0].isdisjoint(types[1]):
        return True

    def about(card: fx.Cards) -> fx.Condition:
        test: fx.Condition = rewritten(
            case.condition, lambda one: card if one.of in brought_up else one, fx.Those
        )
        return test

    return any(exclude_each_other(first.condition, about(card)) for card in old)


def _check_steps_are_bounded(last: fx.If, sentence: fx.If, wording: Wording) -> None:
    """In "if you discarded 1 card, …. If you discarded 2, …", the first may be exactly 1, or 1 or more."""
    first, second = last.condition, sentence.condition
    if last.otherwise or contains(sentence, drafts.Instead) or not measure_the_same(first, second):
        return
    words = wording.around_the_if_of(last.then)[1]
    bare = any(word.rstrip("a").isdigit() or word in _NUMBERS for word in words) and _BOUNDING.isdisjoint(
        words
    )
    both_hold = first != second and exclude_each_other(second, fx.Not(condition=first))
    if bare and both_hold and "also" not in wording.sentence_of(sentence):
        raise refusal(
            'This may be just so many, or more too. Write "exactly", or "or more".', last, "ambiguous"
        )
