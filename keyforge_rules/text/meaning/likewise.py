"""Lowering "your opponent does the same" and "do the same to an artifact": the effect is said once more."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, relabelled, unlabelled, used_in
from keyforge_rules.text.meaning.rewriting import Labeller, in_order, refusal
from keyforge_rules.text.meaning.viewpoint import from_across
from keyforge_rules.text.narrowing import again, is_out_of_play, is_stable, narrowed, opponent_of, said_of
from keyforge_rules.text.trees import nodes_in, rewritten


def said_again(done: list[fx.Effect], sentence: fx.Effect, labels: Labeller, *, clauses: bool) -> fx.Effect:
    """The sentence with "the same" spelt out. With `clauses`, what is `done` are its own earlier clauses."""

    def spelt_out(node: Any) -> Any:
        if not isinstance(node, drafts.Likewise):
            return node
        model = _model(done, node, whole=clauses and node.cards is None)
        model = relabelled(model, {label: labels.fresh() for label in defined_in(model)})
        return _done_to(model, node.cards, labels) if node.cards else _done_by(model, node)

    result: fx.Effect = rewritten(sentence, spelt_out)
    return result


def _model(done: list[fx.Effect], likewise: drafts.Likewise, *, whole: bool) -> fx.Effect:
    """The last effect, with those that it depends on."""
    start = 0 if whole else len(done) - 1
    while start and used_in(in_order(done[start:])) & defined_in(in_order(done[:start])):
        start -= 1
    if start and likewise.cards is None:
        message = (
            'This can be read in two ways: "the same" as the last sentence, or as all. Say what is done.'
        )
        raise refusal(message, likewise, "ambiguous")
    return in_order(done[start:])


def _done_by(model: fx.Effect, likewise: drafts.Likewise) -> fx.Effect:
    doers = {
        unlabelled(node.player) for node in nodes_in(model) if isinstance(node, fx.PlayerVerb | fx.Choose)
    }
    player = unlabelled(likewise.player)
    if player not in (fx.YOU, fx.OPPONENT) or doers != {opponent_of(player)}:
        raise refusal('"The same" needs an earlier effect that the other player alone carried out.', likewise)
    return from_across(model)


def _done_to(model: fx.Effect, cards: fx.Cards, labels: Labeller) -> fx.Effect:
    objects = (
        node.what if isinstance(node, fx.Choose) else node.cards
        for node in nodes_in(model)
        if isinstance(node, fx.CardVerb | fx.Choose)
    )
    old = next((one for one in objects if isinstance(one, fx.Cards)), None)
    if old is None:
        raise refusal('"The same" needs an earlier effect that was done to cards.', cards)
    piles = [one for one in said_of(old) if isinstance(one, drafts.Located)]
    if piles and not is_stable(cards) and not is_out_of_play(said_of(cards)):
        cards = narrowed(cards, *piles)
    new = cards if is_stable(cards) else labels.labelled(cards)
    fillers = iter([new])

    def swapped(node: Any) -> Any:
        return next(fillers, again(new)) if node in (old, again(old)) else node.map(swapped)

    result: fx.Effect = swapped(model)
    return result
