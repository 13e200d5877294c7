"""Sentences that may, or may not, belong with the one before: each gets an error or a warning."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.assembling import Group
from keyforge_rules.text.diagnostics import Fault
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning.fitness import can_take
from keyforge_rules.text.meaning.mentions import NAMED_OUTRIGHT
from keyforge_rules.text.trees import contains, nodes_in
from keyforge_rules.text.words.sentences import Sentence

_ABOUT_NOTHING_SAID = (drafts.OwnName, drafts.ThisCard, drafts.Other, drafts.ImpliedHand)


def links_left_open(groups: list[Group]) -> list[Fault]:
    """The faults of all the sentences whose place among the abilities is in doubt."""
    checks = (
        _set_apart_on_one_line,
        _additions_left_open,
        _others_left_open,
        _top_card_left_open,
        _remedy_left_open,
        _cases_left_open,
        _upkeep_left_open,
    )
    return [fault for check in checks for fault in check(groups)]


def _additions_left_open(groups: list[Group]) -> list[Fault]:
    """An error for each "also" that follows a condition, and does not say whether it is under it."""
    message = (
        'This can be read in two ways: under the condition before it, or always. Join the two, or drop "{}".'
    )
    lines = (line for group in groups for line in group.lines)
    return [
        Fault("ambiguous", message.format(word), line.sentence.span)
        for last, line in pairwise(lines)
        if (word := _adding_word(line.sentence))
        and last.readings
        and line.readings
        and not line.sentence.label
        if _is_left_open(last.readings[0], line.readings[0], line.sentence)
    ]


def _others_left_open(groups: list[Group]) -> list[Fault]:
    """An error for "all other creatures …" after a sentence about some, which it may or may not leave out."""
    message = 'This may leave out those of the last sentence, or this card. Say which, as with "non-".'
    faults = []
    for last, group in pairwise(groups):
        said = [next(iter(one.lines[0].readings), None) for one in (last, group)]
        some, others = (one.subject if isinstance(one, drafts.Has) else None for one in said)
        if isinstance(some, fx.Each) and isinstance(others, fx.Each) and contains(others, drafts.Other):
            kinds = (
                {unlabelled(test) for test in one.where if not contains(test, drafts.Other)}
                for one in (others, some)
            )
            wider, narrower = kinds
            if contains(some, fx.Beside):  # its neighbors are friendly
                narrower.add(fx.ControlledBy(player=fx.YOU))
            if wider < narrower and not (last.is_labelled or group.is_labelled):
                faults.append(Fault("ambiguous", message, group.lines[0].sentence.span))
    return faults


def _remedy_left_open(groups: list[Group]) -> list[Fault]:
    """An error for "after you play a card, ready it" after "this creature does not ready"."""
    message = "This may be the card of the event, or this card. Name the one that is meant."
    faults = []
    for last, group in pairwise(groups):
        before, trigger = (next(iter(one.lines[0].readings), None) for one in (last, group))
        if not (isinstance(trigger, fx.Triggered) and isinstance(trigger.event.cards, fx.Pick) and before):
            continue
        statements = [one for one in nodes_in(before, drafts.Has) if isinstance(one.subject, NAMED_OUTRIGHT)]
        if last.takes_effects or not statements:
            continue
        sentence = group.lines[0].sentence
        clauses = (one for one in nodes_in(trigger, drafts.Shared) if type(one.cards) is drafts.Pronoun)
        verbs = [verb for one in clauses for verb in one.effects]
        any_card = not (sentence.starts_line or contains(trigger.event, fx.OfType, fx.OfTrait))
        remedies = any(isinstance(verb, _remedies_for(statements[-1])) for verb in verbs)
        if (remedies or (any_card and not can_take(verbs, (fx.OfType(type="action"),)))) and not contains(
            trigger.effect, fx.Pick, fx.MakeToken, *NAMED_OUTRIGHT
        ):
            faults.append(Fault("ambiguous", message, sentence.span))
    return faults


def _remedies_for(statement: drafts.Has) -> tuple[type, ...]:
    """The verbs that would undo what it says of its card."""
    stays_exhausted = any(one.event.acts == ("ready",) for one in nodes_in(statement, fx.Cannot))
    stunned = any("stunned" in one.states for one in nodes_in(statement, fx.Entering))
    return (fx.Ready,) * stays_exhausted + (fx.Unstun,) * stunned


def _top_card_left_open(groups: list[Group]) -> list[Fault]:
    """An error for "Action: Archive it" after an ability that shows the top card of a pile."""
    message = "This may be this card, or the top card of the ability before. Name the one that is meant."
    faults = []
    for last, group in pairwise(groups):
        opening = group.lines[0]
        if not (opening.readings and contains(opening.readings[0], drafts.Pronoun)):
            continue
        before = [one for line in last.lines for one in line.readings[:1]]
        if not any(contains(one, fx.Top) for one in before) or "destroyed" in opening.sentence.timings:
            continue
        said = opening.readings[0]
        cards = (one for one in nodes_in(said, fx.Cards) if type(one) is not drafts.Subject)
        if type(next(cards, None)) is drafts.Pronoun and contains(
            said, fx.Archive, fx.Purge, fx.Put, fx.Play
        ):
            faults.append(Fault("ambiguous", message, opening.sentence.span))
    return faults


def _adding_word(sentence: Sentence) -> str | None:
    words = [word.text for word in sentence.words]
    closing = " ".join(words).endswith((" too", " as well"))
    return "also" if "also" in words else words[-1].replace("well", "as well") if closing else None


def _is_left_open(last: fx.Node, addition: fx.Node, sentence: Sentence) -> bool:
    conditional = isinstance(last, fx.While | drafts.Otherwise) or (
        isinstance(last, fx.If) and not last.otherwise
    )
    undated = isinstance(addition, fx.Lasting) and isinstance(addition.duration, drafts.Unstated)
    own_terms = contains(addition, fx.If, fx.While, fx.Triggered, drafts.Otherwise, drafts.Amendment)
    return conditional and not (undated or own_terms or sentence.starts_line or sentence.bulleted)


def _set_apart_on_one_line(groups: list[Group]) -> list[Fault]:
    """A warning for each lasting sentence that follows a label on its line, but is not under that label."""
    message = (
        "This is taken for an ability of its own, which is always on. "
        "If so, put it on a line of its own; if not, say how long it lasts."
    )
    openings = (group.lines[0] for last, group in pairwise(groups) if last.is_labelled)
    return [
        Fault("loose-wording", message, line.sentence.span)
        for line in openings
        if not (line.sentence.starts_line or line.sentence.label)
        and any(contains(one, drafts.Has, fx.Triggered) for one in line.readings[:1])
    ]


def _cases_left_open(groups: list[Group]) -> list[Fault]:
    """An error for a constant "otherwise" or "instead" that may reach back past the last sentence."""
    message = "This may answer the last sentence, or the one before it. Give it a condition of its own."
    lines = [line for group in groups for line in group.lines if line.readings]
    return [
        Fault("ambiguous", message, line.sentence.span)
        for earlier, last, line in zip(lines, lines[1:], lines[2:], strict=False)
        if _may_answer_both(earlier.readings[0], last.readings[0], line.readings[0])
    ]


def _may_answer_both(earlier: fx.Node, last: fx.Node, answer: fx.Node) -> bool:
    if isinstance(answer, drafts.Else) and isinstance(earlier, fx.While) and isinstance(last, fx.While):
        return _kinds_in(earlier.condition, fx.Node) == _kinds_in(last.condition, fx.Node)
    if isinstance(answer, drafts.Rather):
        return bool(_kinds_in(answer, fx.Change) & _kinds_in(earlier, fx.Change) - _kinds_in(last, fx.Change))
    return False


def _kinds_in(said: fx.Node, kind: type) -> set[type]:
    return {type(node) for node in nodes_in(said, kind) if not isinstance(node, fx.Cards | fx.Player)}


def _upkeep_left_open(groups: list[Group]) -> list[Fault]:
    """An error for a later "If …, …" that could as well be an ability of its own, which always holds."""
    message = (
        "This may be part of the ability before, or always hold. Join the two, or put it first on a line."
    )
    faults = []
    for group in groups:
        stands = any(isinstance(one, fx.Standing) for one in group.lines[0].readings)
        for at, line in enumerate(group.lines[1:] if stands or group.is_labelled else (), 1):
            if line.sentence.bulleted or not (line.readings and (stands or line.sentence.starts_line)):
                continue
            said, before = line.readings[0], [one for last in group.lines[:at] for one in last.readings[:1]]
            if _needs_nothing_before(said, before) and (stands or _ends_itself(said)):
                faults.append(Fault("ambiguous", message, line.sentence.span))
    return faults


def _needs_nothing_before(said: fx.Node, before: list[fx.Node]) -> bool:
    """Whether it is a plain "if" that speaks of no card of the earlier sentences but the card itself."""
    if type(said) is not fx.If or said.otherwise or contains(said, drafts.Instead):
        return False
    others = any(contains(one, fx.Each, fx.Top, fx.Draw, fx.MakeToken) for one in before)
    own = {*_ABOUT_NOTHING_SAID, *([] if others else [drafts.Pronoun])}
    return {type(node) for node in nodes_in(said, drafts.Referring)} <= own


def _ends_itself(said: Any) -> bool:
    """Whether all that it does is to end the game or its own stay, so that it could always hold."""
    verbs = [type(node) for node in nodes_in(said.then, fx.PlayerVerb)]
    own = contains(said.then, drafts.Referring) and not contains(said.then, fx.Each, fx.Top)
    return verbs == [fx.Win] or (
        own and len(verbs) == 1 and (VERBS[verbs[0]].removes or verbs == [fx.TakeControl])
    )
