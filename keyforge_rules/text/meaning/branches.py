"""Words that point into a branch or an option, which may not be the one that is taken."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import POINTERS, defined_in, repointed, unlabelled, used_in
from keyforge_rules.text.meaning.rewriting import (
    after_choosing,
    in_order,
    refusal,
    steps_of,
    taken_out,
    verbs_in,
)
from keyforge_rules.text.trees import changed, contains, mapped, nodes_in, rewritten, with_replaced

_WHICH_BRANCH = (
    "This may be about the card of one branch alone, or of whichever is taken. "
    "Choose the card first, or say it in each branch."
)


def with_shared_cards_first(choice: fx.ChooseOne) -> fx.Effect:
    """In "destroy a creature or return it to its owner's hand", the creature is chosen for either option."""
    borrowed = {label for one in choice.options for label in used_in(one) - defined_in(one)} & defined_in(
        choice
    )
    if not borrowed:
        return choice
    choice, selectors = taken_out(choice, lambda node: node.label in borrowed)
    if borrowed & defined_in(choice):
        raise refusal("Only one option is taken, so none can ask what another did.", choice)
    return after_choosing(selectors, choice, one_by_one=False)


def branch_leant_on(fork: fx.If, sentence: fx.Effect) -> str | None:
    """The field of the branch that the sentence goes on with, as "if the result is 6" does with a roll."""
    for field, own, other in (("then", fork.then, fork.otherwise), ("otherwise", fork.otherwise, fork.then)):
        if not (own and other) or contains(sentence, drafts.Instead) or verbs_in(own) & verbs_in(other):
            continue
        settled = {node.label for node in nodes_in(own, fx.RollDice, fx.FlipCoins)}
        settled |= {node.what.label for node in nodes_in(own, fx.Choose)}
        tested = used_in(sentence.condition) if isinstance(sentence, fx.If) else set()
        if contains(sentence, drafts.DidIt):
            leans = contains(own, fx.May) and not contains(other, fx.May)
        else:
            leans = bool(settled & used_in(sentence) or tested & defined_in(own))
            leans = leans and not any(map(_brings_up_a_card, nodes_in(other, fx.PlayerVerb)))
        if leans:
            return field
    return None


def with_branches_followed(ability: fx.Ability) -> fx.Ability:
    """The ability, with each later sentence that leans on a branch holding for the one that is taken."""
    if not (contains(ability, fx.If, fx.ChooseOne, fx.May) and contains(ability, fx.Reveal, *POINTERS)):
        return ability
    _check_cards_are_found_once(ability)
    ability = rewritten(ability, _flattened, fx.Sequence)
    for sequence in nodes_in(ability, fx.Sequence):
        _check_cards_were_chosen(sequence)
    ability = rewritten(ability, _with_failures_inside, fx.Sequence)
    ability = rewritten(ability, _with_sequels_inside, fx.Sequence)
    result: fx.Ability = rewritten(ability, _with_either_branch, fx.Sequence)
    return result


def _flattened(sequence: fx.Sequence) -> fx.Sequence:
    """The clauses of all its sentences in one row."""
    if not any(isinstance(one, fx.Sequence) for one in sequence.effects):
        return sequence
    return changed(sequence, effects=tuple(steps_of(changed(sequence, label=None))))


def _check_cards_are_found_once(ability: fx.Ability) -> None:
    """In "if there is a … in each battleline, stun those creatures", one label would stand for two tests."""
    for either in nodes_in(ability, fx.Or):
        found = [{one.cards.label for one in nodes_in(test, fx.Exists)} for test in either.conditions]
        named = [not labels.isdisjoint(used_in(ability) - used_in(either)) for labels in found if labels]
        if any(named) and not all(named):
            raise refusal(
                "Later words may mean the card of either test. Describe it again.", either, "ambiguous"
            )
    for both in nodes_in(ability, fx.And):
        labels = [label for test in both.conditions for label in defined_in(test) - used_in(test)]
        foes = {one.label for one in nodes_in(both, fx.Foe)}  # one card, however many tests it is put to
        if any(labels.count(label) > 1 for label in used_in(ability) - foes):
            raise refusal(
                "Later words cannot refer back to each player's cards here. Describe them again.", both
            )


def _check_cards_were_chosen(sequence: fx.Sequence) -> None:
    """In "if …, destroy a creature. If not, stun it", the second needs a choice that only the first makes."""
    for at, first in enumerate(sequence.effects):
        if isinstance(first, fx.May | fx.If | fx.ChooseOne):
            _check_nothing_unsettled_is_used(first, sequence.effects[at + 1 :])
        if not isinstance(first, fx.May) and not (isinstance(first, fx.If) and first.otherwise is None):
            continue
        chosen = {node.label for node in nodes_in(first.then if isinstance(first, fx.If) else first, fx.Pick)}
        for later in (one for one in sequence.effects[at + 1 :] if isinstance(one, fx.If)):
            leans = used_in(later.condition) & defined_in(first) and not _asks_if_declined(later, first)
            others = {label for test in nodes_in(later.then, fx.Non) for label in used_in(test)}  # "another"
            if chosen & used_in(later.then) - others and not leans:
                raise refusal("This card may not have been chosen by then. Choose it first.", later)


def _check_nothing_unsettled_is_used(fork: fx.Effect, sequel: tuple[fx.Effect, ...]) -> None:
    """With no roll made or house chosen, "2 or less" and "not of that house" would hold of everything."""
    branches = [one for one in fork.children() if isinstance(one, fx.Effect)]
    unsettled = {
        node.label
        for kind in (fx.RollDice, fx.FlipCoins, fx.PickValue)
        if len(branches) == 1 or not all(contains(one, kind) for one in branches)
        for one in branches
        for node in nodes_in(one, kind)
    }
    for later in sequel:
        guarded = isinstance(later, fx.If) and isinstance(later.condition, fx.Did)
        if unsettled & used_in(later) and not guarded:
            message = "This needs a roll or a choice that may not have been made. Put it straight after that."
            raise refusal(message, later, "ambiguous")


def _asks_if_declined(later: fx.If, first: fx.Effect) -> bool:
    """Whether it is the "if you do not" of a "may" that holds the choice."""
    offers = {node.label for node in nodes_in(first, fx.May) if contains(node, fx.Pick)}
    return isinstance(later.condition, fx.Not) and not offers.isdisjoint(_asked_by(later.condition))


def _with_failures_inside(sequence: fx.Sequence) -> fx.Effect:
    """In "if …, you may discard a card. If you do not, …", nothing was declined unless it was offered."""
    effects = list(sequence.effects)
    for at, offer in enumerate(effects):
        if not isinstance(offer, fx.If) or offer.otherwise:
            continue
        answers = []
        for later in effects[at + 1 :]:
            if not (isinstance(later, fx.If) and _asked_by(later.condition) & defined_in(offer.then)):
                break
            if later.otherwise:
                message = (
                    '"Otherwise" may answer the last "if", or the one before too. Write "if you do not".'
                )
                raise refusal(message, later.otherwise, "ambiguous")
            answers.append(later)
        if any(isinstance(one.condition, fx.Not) for one in answers):
            effects[at : at + len(answers) + 1] = [changed(offer, then=in_order([offer.then, *answers]))]
    return sequence if len(effects) == len(sequence.effects) else changed(sequence, effects=tuple(effects))


def _with_sequels_inside(sequence: fx.Sequence) -> fx.Effect:
    """In "you may reveal a card. Destroy each creature of another house", with no card, none is."""
    for at, optional in enumerate(sequence.effects):
        field = _optional_part_of(optional)
        sequel = sequence.effects[at + 1 :] if field or isinstance(optional, fx.ChooseOne) else ()
        last = max((n for n, one in enumerate(sequel) if _presumes(one, optional)), default=None)
        if last is None:
            continue
        if not field or any(defined_in(optional).isdisjoint(used_in(one)) for one in sequel[:last]):
            message = "This needs a card that there may not be. Put it straight after the words for that."
            raise refusal(message, sequel[last], "ambiguous")
        longer = changed(optional, **{field: in_order([optional.__dict__[field], *sequel[: last + 1]])})
        return _with_sequels_inside(
            changed(sequence, effects=(*sequence.effects[:at], longer, *sequel[last + 1 :]))
        )
    return sequence


def _optional_part_of(effect: fx.Effect) -> str | None:
    if isinstance(effect, fx.If):
        return None if effect.otherwise else "then"
    return "effect" if isinstance(effect, fx.May) else None


def _presumes(sentence: fx.Effect, optional: fx.Effect) -> bool:
    """Whether it would still do something if the `optional` effect had brought up no card."""
    if isinstance(sentence, fx.If) and contains(sentence.condition, fx.Did):
        return False
    labels = {
        label for part in optional.children() if isinstance(part, fx.Effect) for label in defined_in(part)
    }
    tests: list[fx.Node] = [one for one in nodes_in(sentence, fx.Having) if one.comparison in (">", ">=")]
    tests += nodes_in(sentence, fx.Non)
    if any(labels & used_in(part) for one in tests for part in nodes_in(one, fx.Total, fx.ValuesOf)):
        return True
    if not isinstance(sentence, fx.If):
        return False
    test = sentence.condition
    shown = {
        unlabelled(zone)
        for verb in nodes_in(optional, fx.Reveal)
        if type(verb.cards) is fx.Each
        for zone in nodes_in(verb.cards, fx.Zone)
    }
    if isinstance(optional, fx.May) and not shown.isdisjoint(map(unlabelled, nodes_in(test, fx.Zone))):
        return True
    cards = {one.label for one in nodes_in(optional, fx.Cards)} & labels
    asked = {label for one in nodes_in(test, fx.Is, fx.Total) for label in used_in(one)}
    fails = sentence.otherwise is not None or contains(test, fx.Not) or _is_a_ceiling(test)
    return fails and bool(cards & used_in(test) or labels & asked)


def _is_a_ceiling(test: fx.Condition) -> bool:
    """Whether it passes with no cards, as "none" and "2 or fewer" do."""
    counts = [one for one in nodes_in(test, fx.Compare) if isinstance(one.left, fx.Count)]
    return any(one.comparison[0] != ">" for one in (*counts, *nodes_in(test, drafts.Counted)))


def _asked_by(test: fx.Node) -> set[int]:
    return {node.of for node in nodes_in(test, fx.Did)}


def _with_either_branch(sequence: fx.Sequence) -> fx.Sequence:
    """In "make a token creature. If …, make 2 instead. Ready them", they are those of either branch."""
    effects = list(sequence.effects)
    for at, effect in enumerate(effects[:-1]):
        fork = effect.effects[-1] if isinstance(effect, fx.Sequence) else effect
        if isinstance(fork, fx.ChooseOne) or (isinstance(fork, fx.If) and fork.otherwise):
            wanted = {label for later in effects[at + 1 :] for label in used_in(later) - _asked_by(later)}
            effects[at] = with_replaced(effect, fork, _with_labels_shared(fork, wanted))
    return changed(sequence, effects=tuple(effects))


def _with_labels_shared(fork: fx.Effect, wanted: set[int]) -> fx.Effect:
    branches = [one for one in fork.children() if isinstance(one, fx.Effect)]
    model = next((one for one in branches if wanted & defined_in(one)), None)
    if model is None:
        return fork
    return mapped(fork, lambda one: _answering_for(model, one, wanted) if isinstance(one, fx.Effect) else one)


def _answering_for(model: fx.Effect, branch: fx.Effect, wanted: set[int]) -> fx.Effect:
    """The branch, with the labels that later words want of the `model` on its own like parts."""
    if wanted & defined_in(branch):
        return branch
    own = nodes_in(branch, fx.PlayerVerb)
    for verb in nodes_in(model, fx.PlayerVerb):
        cards = verb.__dict__.get("cards")
        of_cards = cards is not None and cards.label in wanted
        if not (of_cards or verb.label in wanted):
            continue
        alike = [one for one in own if type(one) is type(verb)]
        if len(alike) == 1:
            twin: Any = alike[0]
            labels = {twin.label: verb.label} if verb.label in wanted else {}
            new = changed(twin, label=verb.label) if labels else twin
            if of_cards:
                labels[twin.cards.label] = cards.label
                new = changed(new, cards=changed(twin.cards, label=cards.label))
            branch = with_replaced(branch, twin, new)
            for old, label in labels.items():
                branch = repointed(branch, old, label)
        elif (of_cards or isinstance(verb, fx.MakeToken)) and any(map(_brings_up_a_card, own)):
            raise refusal(_WHICH_BRANCH, verb, "ambiguous")
    return branch


def _brings_up_a_card(verb: fx.PlayerVerb) -> bool:
    return isinstance(verb, fx.MakeToken) or isinstance(
        verb.__dict__.get("cards"), fx.Pick | fx.Ranked | fx.Top
    )
