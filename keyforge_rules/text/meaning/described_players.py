"""Players who are picked out by a test: the cards that the test counts, and the players who fail it."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, relabelled, repointed, used_in
from keyforge_rules.text.meaning.rewriting import (
    Labeller,
    after_choosing,
    in_order,
    refusal,
    steps_of,
    taken_out,
)
from keyforge_rules.text.trees import changed, contains, nodes_in, with_replaced

WHO_DOES_NOT = (
    'This may be about those who fail the test, or who do not do it. Write out "each player who …".'
)
_OUT_OF_REACH = 'These cards only tell which player is meant. Name them, as in "a creature they control".'
_KEEPING_TO_ONESELF = (
    fx.Gain,
    fx.Lose,
    fx.Draw,
    fx.Discard,
    fx.Archive,
    fx.MakeToken,
    fx.GainChains,
    fx.Forge,
)

Described = fx.EachPlayer | fx.PickPlayer


def with_tested_cards_noted(ability: fx.Ability, labels: Labeller) -> fx.Ability:
    """In "the player with more creatures destroys one of them", they are noted once the player is known."""
    if not contains(ability, fx.Those):
        return ability
    _check_one_side_is_meant(ability)
    for player in nodes_in(ability, fx.EachPlayer, fx.PickPlayer):
        if player.where is None:
            continue
        spoken_of = used_in(with_replaced(ability, player, fx.YOU)) & defined_in(player.where)
        if cards := [one for one in nodes_in(player.where, fx.Cards) if one.label in spoken_of]:
            return with_tested_cards_noted(_with_noted(ability, player, cards[0], labels), labels)
    return ability


def _check_one_side_is_meant(ability: fx.Ability) -> None:
    """After "if a player controls 3 creatures", which tests both sides, "them" is no one group."""
    for test in nodes_in(ability, fx.Or):
        shared = set.intersection(*map(defined_in, test.conditions))
        shared &= used_in(with_replaced(ability, test, fx.Or(conditions=())))
        groups = [one for one in nodes_in(test, fx.Each) if one.label in shared]
        if len(set(groups)) > 1:
            raise refusal(
                'These may be either player\'s cards. Begin "each player who …".', groups[0], "ambiguous"
            )


def _with_noted(ability: fx.Ability, player: Described, cards: fx.Cards, labels: Labeller) -> fx.Ability:
    holder = next(one for one in nodes_in(ability) if any(child is player for child in one.children()))
    theirs = next((one for one in nodes_in(player, fx.Each) if one.among is cards), cards)
    if not (isinstance(theirs, fx.Each) and player.label in used_in(theirs)):
        raise refusal(_OUT_OF_REACH, cards)
    copy = relabelled(theirs, {label: labels.fresh() for label in defined_in(theirs)})
    note = fx.Choose(what=labels.labelled(copy))
    old, new = cards.label, note.what.label
    rest: fx.Effect
    match holder:
        case fx.ForEach():
            rest = repointed(holder.effect, old, new)
            noted: fx.Effect = changed(holder, effect=in_order([note, rest]))
        case fx.Choose() if holder.what is player and isinstance(player, fx.PickPlayer):
            noted = in_order([holder, note])
        case fx.PlayerVerb() | fx.May() | fx.Choose() if holder.player is player:
            rest, _ = taken_out(holder, lambda node: node is player)
            noted = after_choosing([player], in_order([note, repointed(rest, old, new)]), one_by_one=True)
        case _:
            raise refusal(_OUT_OF_REACH, cards)
    gap = fx.Sequence(effects=())
    outside = with_replaced(ability, holder, gap)
    if old in used_in(outside) and isinstance(player, fx.EachPlayer):
        raise refusal(_OUT_OF_REACH, cards)
    return with_replaced(repointed(outside, old, new), gap, noted)


def is_for_the_others(sentence: fx.Effect) -> bool:
    """Whether it has an "each player who does not …", said of those who fail the last clause's test."""
    return any(one.of_test for one in nodes_in(sentence, drafts.DidIt))


def with_the_others(last: fx.Effect, sentence: fx.Effect) -> fx.Effect:
    """Each player is tested in their turn, so neither may change what the other is tested for."""
    *earlier, loop = steps_of(last)
    if not isinstance(sentence, fx.If) or is_for_the_others(sentence.then):
        raise refusal(WHO_DOES_NOT, sentence, "ambiguous")
    if not (isinstance(loop, fx.ForEach) and isinstance(loop.over, fx.EachPlayer) and loop.over.where):
        raise refusal(WHO_DOES_NOT, sentence, "ambiguous")
    cases = fx.If(condition=loop.over.where, then=loop.effect, otherwise=sentence.then)
    verbs = nodes_in(cases, fx.PlayerVerb)
    own = all(
        isinstance(one, _KEEPING_TO_ONESELF) and loop.over.label in used_in(one.player) for one in verbs
    )
    if not own or contains(cases, fx.Opponent, fx.You, fx.Ranked):
        raise refusal(WHO_DOES_NOT, sentence, "ambiguous")
    return in_order([*earlier, changed(loop, over=changed(loop.over, where=None), effect=cases)])
