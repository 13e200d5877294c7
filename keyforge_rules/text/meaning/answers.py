"""For "if you do", "if you do not" and "if you cannot": which deed before them each asks about."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, unlabelled, used_in, without_unused
from keyforge_rules.text.meaning.rewriting import (
    Labeller,
    in_order,
    refusal,
    steps_of,
    verbs_in,
)
from keyforge_rules.text.meaning.wording import Wording, first_word
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten


def with_did(
    done: list[fx.Effect], sentence: fx.Effect, labels: Labeller, wording: Wording
) -> tuple[list[fx.Effect], fx.Effect]:
    """The sentences with a label on the deed, and the new one with its first question put to that."""
    asked = nodes_in(sentence, drafts.DidIt)[0]
    at = next((at for at in reversed(range(len(done))) if asked.by in defined_in(done[at])), len(done) - 1)
    deed = done[at]
    fails = asked.unable or (isinstance(sentence, fx.If) and isinstance(sentence.condition, fx.Not))
    _check_one_step_is_in_doubt(deed, sentence, fails, wording)
    last = steps_of(deed)[-1]
    answer: fx.Condition | None = _question_answered(last, fails)
    if answer is None:
        if _has_an_open_offer(done[:at], deed, fails):
            message = 'This may be about the "may", or the sentence after it. Put it straight after.'
            raise refusal(message, sentence, "ambiguous")
        deed, label = _deed_of(deed, labels, asked.by)
        answer = fx.Did(of=label)
    elif isinstance(last, fx.If) and _is_in_doubt_itself(last, wording):
        message = "This may be about the first thing to do, or the second. Put it straight after that one."
        raise refusal(message, sentence, "ambiguous")
    done = [*done[:at], deed, *done[at + 1 :]]
    answer = fx.Not(condition=answer) if asked.unable else answer
    return done, rewritten(sentence, lambda node: answer if node is asked else node)


def _has_an_open_offer(earlier: list[fx.Effect], deed: fx.Effect, fails: bool) -> bool:
    """In "you may exalt it. Draw a card. If you did", the question may pass over the draw."""
    if contains(deed, fx.May) or (isinstance(deed, fx.If) and contains(deed.condition, fx.Did)):
        return False
    tests = [one.condition for part in earlier for one in nodes_in(part, fx.If)]
    answered = {label for test in tests if asks_what_failed(test) or not fails for label in used_in(test)}
    offers = (one for part in earlier for one in nodes_in(part, fx.May) if one.label not in answered)
    return any(unlabelled(one.player) in _doers_of(deed) for one in offers)


def _doers_of(effect: fx.Effect) -> set[fx.Player]:
    return {unlabelled(verb.player) for verb in nodes_in(effect, fx.PlayerVerb)}


def _check_one_step_is_in_doubt(deed: fx.Effect, question: fx.Effect, fails: bool, wording: Wording) -> None:
    """In "steal 1 æmber, then discard a card. If you do", the steal may have to succeed too, or not."""
    if not isinstance(deed, fx.Sequence) or isinstance(deed.effects[-1], fx.May):
        return
    *earlier, last = deed.effects
    if isinstance(last, fx.If):
        bought = isinstance(last.condition, fx.Did) and "if" not in wording.sentence_of(last.then)
        if fails and bought and _may_fail(last.then):
            raise refusal(
                'This may ask about the price, or what it buys. Write "if you do" for each.',
                question,
                "ambiguous",
            )
        return
    start = first_word(last) or 0
    if wording.between(start - 1, start) != ["then"] or used_in(last) & defined_in(deed):
        return
    if _may_fail(last) and any(map(_may_fail, earlier)):
        message = "This may ask about the last clause, or all of them. Give the last a sentence of its own."
        raise refusal(message, question, "ambiguous")


def _may_fail(effect: fx.Effect) -> bool:
    return not all(VERBS[verb].in_full for verb in verbs_in(effect))


def _question_answered(last: fx.Effect, fails: bool) -> fx.Did | None:
    """In "if you do, …. If you do not, …", and the other way round, both ask about the same deed."""
    match last:
        case fx.If(condition=fx.Did() as asked) if fails:
            return asked
        case fx.If(condition=fx.Not(condition=fx.Did() as asked)) if not fails:
            return asked
    return None


def _is_in_doubt_itself(answer: fx.If, wording: Wording) -> bool:
    """Whether the new question could as well be about what the first answer has a player do."""
    return contains(answer.then, fx.May) or (
        _may_fail(answer.then) and "cannot" in wording.sentence_of(answer)
    )


def _deed_of(effect: fx.Effect, labels: Labeller, by: int | None = None) -> tuple[fx.Effect, int | None]:
    """The effect, with a label on the part of it that "if you do" asks about."""
    if isinstance(effect, fx.Sequence) and by in defined_in(effect):
        at = max(at for at, part in enumerate(effect.effects) if by in defined_in(part))
        part, label = _deed_of(effect.effects[at], labels, by)
        return changed(effect, effects=(*effect.effects[:at], part, *effect.effects[at + 1 :])), label
    if isinstance(effect, fx.If) and effect.otherwise is None:
        then, label = _deed_of(effect.then, labels, by)
        return changed(effect, then=then), label
    if isinstance(effect, fx.If) and effect.otherwise and not _are_alike_deeds(effect.then, effect.otherwise):
        message = 'A later "if you do" may be about one of these branches, or both. Say what was done.'
        raise refusal(message, effect, "ambiguous")
    if isinstance(effect, fx.Times) and isinstance(effect.effect, fx.May):
        raise refusal(
            'A later "if you do" may be asked each time, or once. Begin "for each …,".', effect, "ambiguous"
        )
    if isinstance(effect, drafts.Instead):
        inner, label = _deed_of(effect.effect, labels)
        return changed(effect, effect=inner), label
    if isinstance(effect, fx.Sequence) and _ends_apart(effect):
        last, label = _deed_of(effect.effects[-1], labels)
        return changed(effect, effects=(*effect.effects[:-1], last)), label
    if isinstance(effect, fx.Lasting) and isinstance(effect.abilities[-1], fx.Allow | fx.Cannot):
        message = 'This only allows or forbids, so nothing is done yet. Write "this turn, after you …".'
        raise refusal(message, effect, "ambiguous")
    effect = labels.labelled(effect)
    return effect, effect.label


def _ends_apart(clauses: fx.Sequence) -> bool:
    """Whether its last clause is asked about alone: it is in doubt of itself, or it is another player's."""
    *earlier, last = clauses.effects
    by_the_other = _doers_of(last) == {fx.YOU} and _doers_of(in_order(earlier)) == {fx.OPPONENT}
    return isinstance(last, fx.If | fx.May) or by_the_other


def _are_alike_deeds(one: fx.Effect, other: fx.Effect) -> bool:
    """Whether "if you do" would be asked of either: they have the same verbs, or none that always works."""
    verbs = verbs_in(one) | verbs_in(other)
    sure = any(VERBS[verb].in_full for verb in verbs)
    return verbs_in(one) == verbs_in(other) or not (sure or verbs_in(one) & verbs_in(other))


def asks_if_none_moved(condition: fx.Condition, last: fx.Effect) -> bool:
    none = fx.Compare(left=fx.ThatAmount(of=last.label or 0), comparison="==", right=fx.Number(value=0))
    return isinstance(last, fx.PlayerVerb) and condition == none


def asks_what_failed(condition: fx.Condition) -> bool:
    return isinstance(condition, fx.Not) and isinstance(condition.condition, fx.Did)


def asks_if_unable(done: list[fx.Effect], sentence: fx.Effect) -> bool:
    """Whether it is "if you cannot" after an offer, or after the "if you do" of one."""
    answered = isinstance(done[-1], fx.If) and contains(done[-1].condition, fx.Did)
    offered = any(contains(one, fx.May) for one in done[-2 if answered else -1 :])
    return offered and any(node.unable for node in nodes_in(sentence, drafts.DidIt))


def with_inability(done: list[fx.Effect], sentence: fx.Effect) -> list[fx.Effect]:
    """In "they may discard a card. If they cannot, …", being able is tested first: they may decline."""
    at = max(at for at, effect in enumerate(done) if contains(effect, fx.May))
    offer = done[at]
    plain = isinstance(sentence, fx.If) and isinstance(sentence.condition, drafts.DidIt)
    able = _ability_to(offer.effect) if isinstance(offer, fx.May) else None
    if able is None or not plain or not isinstance(sentence, fx.If) or sentence.otherwise:
        raise refusal('Whether this could be done is not known. Write "if you do not", or test it.', sentence)
    return [*done[:at], fx.If(condition=able, then=in_order(done[at:]), otherwise=sentence.then)]


def _ability_to(effect: fx.Effect) -> fx.Condition | None:
    """The test of having the æmber or the cards that the effect gives up."""
    stock: fx.Amount
    match effect:
        case fx.Lose(amount=fx.Number() as needed) | fx.Pay(amount=fx.Number() as needed):
            stock = fx.Held(quantity="amber", player=effect.player)
        case fx.CardVerb(cards=fx.Pick(among=fx.Each() as among, count=fx.Number() as needed)) if isinstance(
            effect, fx.Discard | fx.Destroy | fx.Purge | fx.Archive | fx.Put | fx.Reveal
        ):
            stock = fx.Count(cards=changed(among, where=tuple(filter(_is_a_test, among.where))))
        case _:
            return None
    return without_unused(fx.Compare(left=stock, comparison=">=", right=needed))


def _is_a_test(one: fx.Filter) -> bool:
    return not isinstance(one, drafts.Picking)
