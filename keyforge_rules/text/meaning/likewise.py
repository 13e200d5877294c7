"""Lowering "your opponent does the same" and "do the same to an artifact": the effect is said once more."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, relabelled, unlabelled, used_in
from keyforge_rules.text.meaning.rewriting import Labeller, after_choosing, in_order, refusal, taken_out
from keyforge_rules.text.meaning.viewpoint import from_across
from keyforge_rules.text.narrowing import (
    again,
    is_out_of_play,
    is_stable,
    narrowed,
    opponent_of,
    said_of,
    side_in,
)
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten


def said_again(
    done: list[fx.Effect], sentence: fx.Effect, labels: Labeller, *, clauses: bool
) -> tuple[list[fx.Effect], fx.Effect]:
    """What is still `done` first, and the sentence spelt out. With `clauses`, both are of one sentence."""

    def spelt_out(node: Any) -> Any:
        if not isinstance(node, drafts.Likewise):
            return node
        if node.both:
            if not (isinstance(done[-1], fx.ChooseOne) and len(done[-1].options) == 2):
                raise refusal(
                    '"Both" needs a choice of two in the sentence before.', node, "unbound-reference"
                )
            return drafts.Instead(effect=fx.Sequence(effects=done[-1].options))
        if node.times > 1 or node.amount:
            return _scaled(done[-1], node)
        model = _model(done, node, whole=clauses and node.cards is None)
        _check_model_is_clear(model, node, done)
        plain = not (clauses or node.cards or node.player or isinstance(sentence, drafts.InAll))
        if plain and isinstance(sentence, fx.If) and _may_keep_its_card(model, sentence.condition):
            message = (
                "This may be done to the same card again, or to a new choice. Say what is done, and to which."
            )
            raise refusal(message, node, "ambiguous")
        if plain and model is done[-1] and isinstance(model, fx.DealDamage):
            return fx.Repeat(scope="preceding")  # it lands by itself (DMG-3)
        if not isinstance(
            sentence, drafts.InAll
        ):  # there the first saying is gone, and leaves its labels free
            model = relabelled(model, {label: labels.fresh() for label in defined_in(model)})
        if node.cards:
            return _done_to(model, node.cards, labels)
        return _done_by(model, node) if node.player else model

    whole: fx.Effect = rewritten(sentence, spelt_out)
    return ([], with_target_kept(whole.effect)) if isinstance(whole, drafts.InAll) else (done, whole)


def check_repeat_has_one_reach(sentence: fx.Effect, *, is_inside: bool) -> None:
    """Raises `MeaningError` for a "repeat" in a branch, an option or a delay with text before it."""
    parts = (
        one for whole in nodes_in(sentence, fx.ChooseOne, fx.Lasting) for one in nodes_in(whole, fx.Sequence)
    )
    in_a_branch = is_inside and any(one.scope == "preceding" for one in nodes_in(sentence, fx.Repeat))
    if in_a_branch or any(contains(one, fx.Repeat) for one in parts):
        message = "This may repeat its own part of the ability, or all that comes before. Say what is done."
        raise refusal(message, sentence, "ambiguous")


def with_target_kept(loop: fx.Effect) -> fx.Effect:
    """In "deal 1 damage to a creature. Repeat this until it is destroyed", it is chosen once."""
    if not isinstance(loop, fx.Until) or loop.condition is None:
        return loop
    stays = not any(VERBS[type(verb)].removes for verb in nodes_in(loop.effect, fx.PlayerVerb))
    tested = used_in(loop.condition) if stays else set()
    effect, selectors = taken_out(
        loop.effect,
        lambda node: (
            node.label in tested and isinstance(node, fx.Pick) and not contains(node, fx.Zone, drafts.Picking)
        ),
    )
    return after_choosing(selectors, changed(loop, effect=effect), one_by_one=False)


def _may_keep_its_card(model: fx.Effect, test: fx.Condition) -> bool:
    """In "deal 2 damage to a creature. If it survives, do it again", that creature is still at hand."""
    picks = {node.label for node in nodes_in(model, fx.Pick)}
    removes = any(VERBS[type(node)].removes for node in nodes_in(model, fx.PlayerVerb))
    destroyed = any(getattr(node, "role", "") == "destroyed" for node in nodes_in(test))
    gone = removes or (destroyed and not contains(test, fx.Non, fx.Not))
    return not (gone or picks.isdisjoint(used_in(test)))


def _scaled(last: fx.Effect, likewise: drafts.Likewise) -> fx.Effect:
    """In "deal 2 damage to a creature. If …, double that damage", the one takes the place of the other."""
    kind = (
        fx.DealDamage
        if likewise.of_damage
        else (fx.DealDamage, fx.Gain, fx.Steal, fx.Lose, fx.Draw, fx.MakeToken)
    )
    if not isinstance(last, kind) or contains(last.amount, fx.All, fx.UpTo) or getattr(last, "splash", None):
        raise refusal(
            "The sentence before this has no one amount to multiply.", likewise, "unbound-reference"
        )
    if (
        likewise.amount
        and not likewise.of_damage
        and getattr(last.__dict__.get("cards"), "count", fx.ONE) != fx.ONE
    ):
        raise refusal("Say whether this is the damage or the number of creatures.", likewise, "ambiguous")
    amount: fx.Amount = fx.Product(each=fx.Number(value=likewise.times), per=last.amount)
    if isinstance(last.amount, fx.Number):
        amount = fx.Number(value=likewise.times * last.amount.value)
    more = changed(last, amount=likewise.amount or amount, label=None)
    return drafts.Instead(
        effect=changed(more, cards=drafts.Elided()) if type(more) is fx.DealDamage else more
    )


def _model(done: list[fx.Effect], likewise: drafts.Likewise, *, whole: bool) -> fx.Effect:
    """The last effect, with those that it depends on."""
    start = 0 if whole else len(done) - 1
    while start and used_in(in_order(done[start:])) & defined_in(in_order(done[:start])):
        start -= 1
    if (start and likewise.cards is None) or (likewise.cards and _ends_in_a_deed_of_its_own(done[start:])):
        message = (
            'This can be read in two ways: "the same" as the last sentence, or as all. Say what is done.'
        )
        raise refusal(message, likewise, "ambiguous")
    return in_order(done[start:])


def _ends_in_a_deed_of_its_own(sentences: list[fx.Effect]) -> bool:
    """After "stun a creature. Exhaust it", either verb makes sense without the other."""
    deeds = [one for one in sentences if isinstance(one, fx.CardVerb) and VERBS[type(one)].alters]
    return len(deeds) > 1 and deeds[-1] is sentences[-1] and isinstance(deeds[-1].cards, fx.Those)


def _check_model_is_clear(model: fx.Effect, likewise: drafts.Likewise, done: list[fx.Effect]) -> None:
    """Raises `MeaningError` if a part of the model might as well not be done again."""
    steps = model.effects if isinstance(model, fx.Sequence) else (model,)
    changes_hands = likewise.cards or likewise.player
    if changes_hands and isinstance(model, fx.If):
        message = 'This may be under the same condition, or not. Begin it with "if", or say what is done.'
    elif not changes_hands and any(isinstance(one, fx.Choose) and one in steps for one in done):
        message = 'The choice may be made once, or each time. Say which, as in "deal 1D to it 3 times".'
    elif likewise.cards and (_has_a_side_effect(steps) or contains(model, fx.Swap)):
        message = "It is open which part is done to these cards. Say what is done."
    elif likewise.player and contains(model, fx.This):
        message = "This card is not your opponent's. Say what they do."
    else:
        return
    raise refusal(message, likewise, "ambiguous")


def _has_a_side_effect(steps: tuple[fx.Effect, ...]) -> bool:
    """Whether a later step neither acts on the cards of the first, nor follows from what that did."""
    own = defined_in(steps[0]) | used_in(steps[0])
    return any(own.isdisjoint(used_in(one)) or contains(one, fx.Pick) for one in steps[1:])


def _done_by(model: fx.Effect, likewise: drafts.Likewise) -> fx.Effect:
    doers = {unlabelled(node.player) for node in nodes_in(model, fx.PlayerVerb, fx.Choose)}
    player = unlabelled(likewise.player or fx.YOU)
    if player not in (fx.YOU, fx.OPPONENT) or doers != {opponent_of(player)}:
        raise refusal('"The same" needs an earlier effect that the other player alone carried out.', likewise)
    return from_across(model)


def _done_to(model: fx.Effect, cards: fx.Cards, labels: Labeller) -> fx.Effect:
    objects = (
        node.what if isinstance(node, fx.Choose) else node.cards
        for node in nodes_in(model, fx.CardVerb, fx.Choose)
    )
    old = next((one for one in objects if isinstance(one, fx.Cards)), None)
    if old is None:
        raise refusal('"The same" needs an earlier effect that was done to cards.', cards)
    piles = [one for one in said_of(old) if isinstance(one, drafts.Located)]
    if piles and side_in(said_of(cards)):
        raise refusal("These cards may be in that pile, or in play. Say where they are.", cards, "ambiguous")
    if piles and not is_stable(cards) and not is_out_of_play(said_of(cards)):
        cards = narrowed(cards, *piles)
    new = cards if is_stable(cards) else labels.labelled(cards)
    fillers = iter([new])

    def swapped(node: Any) -> Any:
        return next(fillers, again(new)) if node in (old, again(old)) else node.map(swapped)

    result: fx.Effect = swapped(model)
    return result
