"""Tests in the past tense, as "if it was ready": they are made before the verb that changes the answer."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, used_in
from keyforge_rules.text.meaning.hidden_faces import may_differ
from keyforge_rules.text.meaning.influence import may_change
from keyforge_rules.text.meaning.rewriting import (
    Labeller,
    in_order,
    refusal,
    steps_of,
    taken_out,
    without,
)
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import again, is_single
from keyforge_rules.text.trees import contains, nodes_in, rewritten

_PRESENT = frozenset(("is", "are", "has", "have", "now", "still"))
_PAST = frozenset(("was", "were", "had"))
_ALTERING: tuple[type, ...] = (*verbs_where(lambda verb: verb.alters), fx.Modify)
_SHEDDING: tuple[type, ...] = (*verbs_where(lambda verb: verb.removes), fx.DealDamage, fx.Use)
_OF_AMBER: tuple[type, ...] = (*verbs_where(lambda verb: verb.unit == "amber"), fx.Forge, fx.MoveCounters)


def with_earlier_test(
    done: list[fx.Effect], sentence: fx.Effect, labels: Labeller
) -> tuple[list[fx.Effect], fx.Effect]:
    """For "each creature that was already stunned", those are noted before anything changes them."""
    altering = (contains(one, *_ALTERING) or _closes_the_line(one, sentence) for one in done)
    at = next((at for at, alters in enumerate(altering) if alters), None)
    notes: list[fx.Effect] = []
    done = list(done)

    def noted(node: Any) -> Any:
        if at is None or not isinstance(node, drafts.Formerly) or not may_differ(node, done[at:]):
            return node
        if _has_the_same_neighbors(node, done[at:]):
            return node
        if (used_in(node) - defined_in(node)) & defined_in(sentence):
            return _as_last_known(node, done[at:])
        if asked := used_in(node) & defined_in(done[at]):  # "its neighbors", of one that is yet to be chosen
            done[at], selectors = taken_out(done[at], lambda one: one.label in asked and is_single(one))
            notes.extend(fx.Choose(what=one) for one in selectors)
        if used_in(node) & {label for effect in done[at:] for label in defined_in(effect)}:
            raise refusal("How these cards were before cannot be told. Choose them first.", sentence)
        fitting = labels.labelled(fx.Each(where=node.filters))
        notes.append(fx.Choose(what=fitting))
        return fx.Among(cards=again(fitting))

    sentence = rewritten(sentence, noted)
    return [*done[: at or 0], *notes, *done[at or 0 :]], sentence


def _closes_the_line(effect: fx.Effect, sentence: fx.Effect) -> bool:
    """Whether it may remove a neighbor of a card whose former neighbors the sentence asks after."""
    places = (one for test in nodes_in(sentence, drafts.Formerly) for one in test.filters)
    anchors = [one.of for one in places if isinstance(one, fx.Beside)]
    removed = (verb.cards for verb in nodes_in(effect, fx.CardVerb) if contains(verb, *_SHEDDING))
    return bool(anchors) and any(again(cards) not in anchors for cards in removed)


def _as_last_known(test: drafts.Formerly, since: list[fx.Effect]) -> fx.Filter:
    """In "each player draws for each creature they controlled", "they" is nobody yet, so nothing is noted."""
    changes_sides = any(contains(one, fx.TakeControl, fx.Swap) for one in since)
    if changes_sides or not all(isinstance(one, fx.ControlledBy) for one in test.filters):
        raise refusal("How these cards were before cannot be told. Choose them first.", test)
    return test


def _has_the_same_neighbors(test: drafts.Formerly, since: list[fx.Effect]) -> bool:
    """Damage to a card alone leaves it its neighbors: once gone, it answers as it last stood."""
    anchors = [one.of for one in test.filters if isinstance(one, fx.Beside)]
    verbs = [node for one in since for node in nodes_in(one, fx.CardVerb)]
    return all(isinstance(one, fx.Beside | fx.OfType) for one in test.filters) and all(
        isinstance(verb, fx.DealDamage) and not verb.splash and [again(verb.cards)] == anchors
        for verb in verbs
    )


def since_it_changed(done: list[fx.Effect], condition: fx.Condition) -> list[fx.Effect]:
    """The sentences, with those from the one that altered the tested cards onward made one."""
    tested = used_in(condition)
    if not tested:
        at = _first_to_bear_on(done, condition)
        return [*done[:at], in_order(done[at:])]
    about = [at for at, one in enumerate(done) if tested & (defined_in(one) | used_in(one))]
    changing = [at for at in about if may_change(done[at], condition, directly=True)]
    altering = [at for at in about if contains(done[at], *_ALTERING)]
    if len(set(changing) & set(altering)) > 1:
        raise refusal(
            "This may ask how it was at first, or before the last change. Test it first.",
            condition,
            "ambiguous",
        )
    at = max(set(changing) & set(altering) or altering, default=len(done) - 1)
    return [*done[:at], in_order(done[at:])]


def check_one_time_is_asked(sentence: fx.If, last: fx.Effect, wording: Wording) -> None:
    """In "if they had 7 and now have 5", the parts are about two moments, and the test is made at one."""
    words = wording.around_the_if_of(sentence.then)[1]
    parts = [part for whole in nodes_in(sentence.condition, fx.And, fx.Or) for part in whole.conditions]
    if (
        not _PRESENT.isdisjoint(words)
        and not _PAST.isdisjoint(words)
        and sum(may_change(last, one) for one in parts) > 1
    ):
        raise refusal("This asks about before and after at once. Give each its own sentence.", sentence)


def _first_to_bear_on(done: list[fx.Effect], condition: fx.Condition) -> int:
    """In "steal 2 æmber. Draw a card. If your opponent had 7", they had it before the steal."""
    if contains(condition, drafts.Already) and contains(condition, fx.Each) and contains(done[-1], fx.Pick):
        return len(done) - 1  # "if there is not one" is about what was just to be chosen
    held = [node.quantity for node in nodes_in(condition, fx.Held)]
    verbs = _OF_AMBER if held == ["amber"] else (fx.PlayerVerb,)
    return next((at for at, effect in enumerate(done) if contains(effect, *verbs)), len(done) - 1)


def in_its_time(condition: fx.Condition, last: fx.Effect) -> fx.Condition:
    """In "ready a creature. If it was exhausted", the test is of how things stood before.

    A card that has left play answers as it last was there, so that needs nothing more. But it has
    shed its upgrades.
    """
    of_cards = contains(condition, fx.Is, fx.Total)
    alters = contains(last, *_ALTERING) and may_differ(condition, [last])
    alters = alters or (contains(condition, fx.AttachedTo) and contains(last, *_SHEDDING))
    others = used_in(condition).isdisjoint(defined_in(last) | used_in(last)) and not _acts_on_itself(last)
    alters = alters or ((others or contains(last, fx.Use)) and may_change(last, condition))
    timed: fx.Condition = rewritten(
        condition,
        lambda n: drafts.Already(condition=n.condition) if type(n) is drafts.Earlier else n,
    )
    return timed if alters or not of_cards else without(condition, drafts.Earlier)


def _acts_on_itself(effect: fx.Effect) -> bool:
    return any(isinstance(verb.cards, fx.This | fx.Host | fx.Foe) for verb in nodes_in(effect, fx.CardVerb))


def check_x_stays_the_same(ability: fx.Ability, wording: Wording) -> None:
    """In "lose X æmber and draw X cards, where X is your æmber", each X would be measured as it comes."""
    for sequence in nodes_in(ability, fx.Sequence):
        steps = steps_of(sequence)
        for at, later in enumerate(steps[1:], 1):
            if "x" not in wording.sentence_of(later):
                continue
            for amount in nodes_in(later, fx.Count, fx.Total, fx.Held):
                first = next((n for n in range(at) if amount in nodes_in(steps[n], type(amount))), at)
                if any(may_change(one, amount, directly=True) for one in steps[first:at]):
                    raise refusal('X would have changed by then. Write "that many" the second time.', later)
