"""What a gloss can claim, and whether that is true of the words before it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.narrowing import CREATURE, is_single, said_of, side_in
from keyforge_rules.text.trees import contains, nodes_in


class Claim(NamedTuple):
    """That the words before a gloss are `about` a node of these kinds, and that it `holds` of every such.

    One that is `of_cards` is about the last cards that were described, whatever the verb. One may be true
    only under a label of this `timing`, only if that verb is `alone` in its ability, or only `within` an
    ability that passes a test, or only in the text `of_a_creature`.
    """

    about: tuple[type[fx.Node], ...]
    holds: Callable[[Any], object] = lambda _: True
    of_cards: bool = False
    timing: str | None = None
    alone: bool = False
    within: Callable[[fx.Ability], bool] = lambda _: True
    of_a_creature: bool = False


def _works_in_play(ability: fx.Ability) -> bool:
    return {"scrap", "fate"}.isdisjoint(getattr(ability, "timings", ()))


def _takes_all(ability: fx.Ability) -> bool:
    """In "ward 2 creatures, including this one", it is not merely among those that can be chosen."""
    return _works_in_play(ability) and not contains(ability, fx.Pick, fx.Ranked)


def _names_no_other_card(ability: fx.Ability) -> bool:
    return not contains(ability, fx.Pick, fx.Ranked, fx.Foe, fx.MakeToken)


def _has_no_part_payment(node: Any) -> bool:
    """To "lose 3 æmber if able" may be to lose all of that or none."""
    return is_single(node.cards) if isinstance(node, fx.Discard) else node.amount == fx.ONE


def _is_yours(node: Any) -> bool:
    return isinstance(node.player, fx.You)


def _replaces_nothing(ability: fx.Ability) -> bool:
    """With "instead", "if able" decides whether the event is replaced at all."""
    return not nodes_in(ability, fx.Replacement)


def _is_theirs(node: Any) -> bool:
    """One who takes a card of yours from its controller is your opponent."""
    own_card = fx.Opponent(of=fx.ControllerOf(cards=fx.THIS))
    return node.player in (fx.OPPONENT, own_card)


def _lasts(node: Any) -> bool:
    if isinstance(node, fx.Swap):
        return node.control and not node.duration
    return not node.until_gone


def _is_a_free_choice(node: Any) -> bool:
    """The active player makes every choice that the text gives to nobody else (TEXT-3)."""
    picks = nodes_in(node, fx.Pick)
    has_a_choice = contains(node, fx.Pick, fx.Ranked, fx.Those)
    return has_a_choice and _is_yours(node) and not any(pick.random for pick in picks)


def _names_only(*filters: fx.Filter) -> Callable[[fx.Each], bool]:
    return lambda cards: not (cards.zones or cards.among) and set(cards.where) <= set(filters)


def _is_all_in_play(cards: fx.Cards) -> bool:
    return isinstance(cards, fx.Each) and not contains(cards, fx.Player, fx.Beside, fx.Zone)


def _side_of(verb: fx.CardVerb) -> fx.Player | None:
    return fx.YOU if verb.cards == fx.THIS else side_in(said_of(verb.cards))


def _is_only_for_a_time(ability: fx.Ability) -> bool:
    spans = [one.duration for one in nodes_in(ability, fx.Lasting)]
    return bool(spans) and all(one == fx.Duration() for one in spans)


def _comes_from_the_supply(node: Any) -> bool:
    return getattr(node, "counter", "amber") == "amber"


def _is_unconditional(ability: fx.Ability) -> bool:
    """Whether the last thing that it does is done whatever came of the rest."""
    effect = getattr(ability, "effect", None)
    last = effect.effects[-1] if isinstance(effect, fx.Sequence) else effect
    return isinstance(last, fx.Gain | fx.Draw | fx.GainChains | fx.Lose) and isinstance(
        last.amount, fx.Number
    )


def _outlasts_the_fighter(ability: fx.Ability) -> bool:
    """Another card's answer to a fight does not need the attacker to survive it (FIGHT-7)."""
    events = [one.event for one in nodes_in(ability, fx.Triggered)]
    is_plain = all(one.acts == ("fight",) and not one.where and one.cards != fx.THIS for one in events)
    return bool(events) and is_plain and not contains(ability, fx.If, fx.Those)


_FRIENDLY, _ENEMY = fx.ControlledBy(player=fx.YOU), fx.ControlledBy(player=fx.OPPONENT)
_TAKING = (fx.TakeControl, fx.SetController)
_TAKING_AWAY = (fx.Lose, fx.Pay, fx.Steal, fx.Capture, fx.Discard)
_LEAVING = (fx.Destroy, fx.Put, fx.Purge, fx.Archive)
CLAIMS: dict[str, Claim] = {
    "you take it": Claim(_TAKING, _is_yours),
    "they take it": Claim(_TAKING, _is_theirs),
    "control lasts": Claim((fx.TakeControl, fx.Swap), _lasts),
    "owner stays": Claim((*_TAKING, fx.Swap)),
    "joins a flank": Claim((fx.TakeControl, fx.MakeToken), lambda one: _is_yours(one) and not one.place),
    "control is swapped": Claim((fx.Swap,), lambda swap: swap.control),
    "places are swapped": Claim((fx.Swap,)),
    "it keeps all": Claim(
        (*_TAKING, fx.Flip, fx.Swap, fx.Move), lambda one: not getattr(one, "leave_counters", False)
    ),
    "it is a token": Claim((fx.Flip,), lambda flip: flip.face == "down"),
    "it is your token": Claim((fx.Flip,), lambda flip: flip.face == "down" and _side_of(flip) == fx.YOU),
    "it is their token": Claim(
        (fx.Flip,), lambda flip: flip.face == "down" and _side_of(flip) == fx.OPPONENT
    ),
    "it is itself again": Claim((fx.Flip,), lambda flip: flip.face == "up"),
    "a non-creature goes": Claim((fx.Flip,), lambda flip: flip.face != "down"),
    "either way up": Claim((fx.Flip,), lambda flip: flip.face is None),
    "it is not played": Claim((fx.Flip, fx.PutIntoPlay, fx.MakeToken, fx.TakeControl)),
    "it enters exhausted": Claim(
        (fx.MakeToken, fx.PutIntoPlay, fx.Play), lambda one: "ready" not in one.states
    ),
    "from the deck": Claim((fx.MakeToken,), _is_yours),
    "it is the least": Claim((fx.Ranked,), lambda ranked: ranked.end == "least", of_cards=True),
    "it is the most": Claim((fx.Ranked,), lambda ranked: ranked.end == "most", of_cards=True),
    "it goes by power": Claim((fx.Ranked,), of_cards=True),
    "you break ties": Claim((fx.Ranked,), lambda ranked: ranked.count, of_cards=True),
    "you choose": Claim((fx.CardVerb,), _is_a_free_choice),
    "either side": Claim((fx.Each,), lambda cards: not contains(cards, fx.Player, fx.Beside), of_cards=True),
    "both sides": Claim((fx.Each, fx.Pick, fx.Ranked), _is_all_in_play, of_cards=True),
    "this one counts": Claim(
        (fx.Each,), _names_only(CREATURE, _FRIENDLY), of_cards=True, within=_works_in_play, of_a_creature=True
    ),
    "this one is taken": Claim(
        (fx.Each,), _names_only(CREATURE, _FRIENDLY), of_cards=True, within=_takes_all, of_a_creature=True
    ),
    "tokens count": Claim((fx.Each,), _names_only(CREATURE, _FRIENDLY, _ENEMY), of_cards=True),
    "chosen anew": Claim(
        (fx.Times, drafts.Per),
        lambda loop: any(type(one) is fx.Pick and not one.fresh for one in nodes_in(loop)),
    ),
    "any house": Claim(
        (fx.Use, fx.Play, fx.Allow), lambda one: not contains(one, fx.OfHouse, fx.Stated, fx.ActiveHouse)
    ),
    "your own are spared": Claim((fx.CardVerb,), lambda verb: _side_of(verb) == fx.OPPONENT, alone=True),
    "it is discarded": Claim((fx.Discard,)),
    "it is destroyed": Claim((fx.Destroy,)),
    "it is purged": Claim((fx.Purge,)),
    "it is readied": Claim((fx.Ready,)),
    "it is exhausted": Claim((fx.Exhaust,)),
    "it is fully healed": Claim((fx.Heal,), lambda heal: isinstance(heal.amount, fx.All)),
    "it is unseen": Claim((fx.Archive, fx.Purge), lambda verb: isinstance(verb.cards, fx.Top)),
    "armor applies": Claim((fx.DealDamage,), lambda damage: not damage.ignore_armor),
    "it is no fight": Claim((fx.DealDamage,)),
    "values add up": Claim((fx.Keyword,), lambda keyword: keyword.value),
    "it is a loan": Claim((fx.SetController,), _is_yours, within=_is_only_for_a_time),
    "it lasts this turn": Claim((fx.Lasting,), lambda lasting: lasting.duration == fx.Duration()),
    "a tie fails": Claim((fx.Compare,), lambda test: test.comparison in ("<", ">")),
    "playing is free": Claim((fx.Play, fx.PutIntoPlay)),
    "from the supply": Claim((fx.Gain, fx.Exalt, fx.AddCounters), _comes_from_the_supply),
    "to the supply": Claim((fx.Lose,)),
    "as far as it can": Claim(_TAKING_AWAY, within=_replaces_nothing),
    "if it can": Claim(_TAKING_AWAY, _has_no_part_payment, within=_replaces_nothing),
    "it is certain": Claim((fx.PlayerVerb,), within=_is_unconditional),
    "it need not survive": Claim((fx.PlayerVerb,), within=_outlasts_the_fighter),
    "it must survive": Claim((fx.PlayerVerb,), timing="fight", within=_names_no_other_card),
    "it is blank": Claim((fx.LoseAbilities,), lambda loss: loss.timing is None),
    "this one is left out": Claim((fx.Beside,), lambda one: one.of in (fx.THIS, fx.Host()), of_cards=True),
    "it can fight": Claim((fx.Cannot,), lambda ban: ban.event.acts == ("reap",)),
    "it can reap": Claim((fx.Cannot,), lambda ban: ban.event.acts == ("fight",)),
    "it can be captured": Claim((fx.Cannot,), lambda ban: ban.event.acts == ("steal",)),
    "fight damage applies": Claim((fx.Cannot,), lambda ban: str(ban.event.cause).startswith("splash")),
    "it is no use": Claim((fx.ResolveAbility,)),
    "never below zero": Claim((fx.KeyCost, fx.Forge, fx.Lose)),
    "beside the reap": Claim((fx.Gain, fx.Steal), timing="reap"),
    "its amber is yours": Claim(_LEAVING, lambda verb: _side_of(verb) == fx.OPPONENT),
    "its amber is theirs": Claim(_LEAVING, lambda verb: _side_of(verb) == fx.YOU),
    "as many as there are": Claim((fx.CardVerb,), lambda verb: type(verb.cards) is fx.Pick, alone=True),
    "it can fail": Claim((fx.CardVerb,), alone=True),
    "neighbors": Claim((fx.Beside,), lambda one: one.side == "either" and one.adjacent, of_cards=True),
    "flanks": Claim((fx.InState,), lambda one: one.state == "flank", of_cards=True),
    "haunted": Claim((fx.PlayerIs,), lambda one: one.state == "haunted", of_cards=True),
    "exalting": Claim((fx.Exalt,), lambda exalt: exalt.amount == fx.ONE),
    "from the opponent": Claim((fx.Steal,), _is_yours),
}


def is_true(
    claim: Claim,
    sentence: fx.Node,
    abilities: Sequence[fx.Ability],
    distance: Callable[[fx.Node], int | None],
) -> bool:
    """Whether the claim is true of the last thing that a sentence, given as a draft, says before a gloss.

    `abilities` are what the sentence is part of. `distance` says how long before the gloss a node's words
    begin: less than 0 if they come after it, and None if that is not known.
    """
    rivals = (fx.Each, fx.Top, drafts.OwnName) if claim.of_cards else (fx.PlayerVerb,)
    far = {id(node): distance(node) for node in nodes_in(sentence)}
    before = [node for node in nodes_in(sentence) if (far[id(node)] or 0) >= 0]
    meant = [node for node in before if isinstance(node, claim.about) or _describes_so(node, claim)]
    within = {id(part) for node in meant for part in nodes_in(node)}
    others = [far[id(node)] for node in before if isinstance(node, rivals) and id(node) not in within]
    nearest = min((its for node in meant if (its := far[id(node)]) is not None), default=None)
    if not meant or any(nearest is None or (its is not None and its < nearest) for its in others):
        return False
    if claim.timing and any(getattr(one, "timings", ()) != (claim.timing,) for one in abilities):
        return False
    if not all(map(claim.within, abilities)):
        return False
    nodes = [node for one in abilities for node in nodes_in(one)]
    if claim.alone and sum(isinstance(node, fx.PlayerVerb | fx.Lasting) for node in nodes) != 1:
        return False
    found = [node for node in nodes if isinstance(node, claim.about)]
    return bool(found) and all(map(claim.holds, found))


def _describes_so(node: fx.Node, claim: Claim) -> bool:
    """A filter has no place in the text of its own, but the description that holds it has."""
    return isinstance(node, fx.Each) and any(isinstance(one, claim.about) for one in node.where)
