"""Sentences that alter the one before: how a card enters play, for how long, past armor, and the like."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import EntryState
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, unlabelled, used_in
from keyforge_rules.text.meaning.rewriting import (
    after_choosing,
    in_order,
    refusal,
    taken_out,
)
from keyforge_rules.text.meaning.subjects import with_own_descriptions
from keyforge_rules.text.meaning.wording import first_word
from keyforge_rules.text.narrowing import (
    STABLE,
    again,
    description_of,
    is_out_of_play,
    is_single,
    narrowed,
    said_of,
)
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, rewritten, with_replaced

_ATTACKING = (fx.InState(state="attacking"),)


def with_lasting(last: fx.Effect, lasting: fx.Lasting) -> list[fx.Effect]:
    """A sentence that says how a card enters play, or what it is in the battleline, comes first."""
    ability, *others = lasting.abilities
    undated = isinstance(lasting.duration, drafts.Unstated)
    if isinstance(ability, fx.Entering) and isinstance(last, fx.Play | fx.PutIntoPlay) and ability.states:
        same = last.cards.label is not None and ability.event.cards == again(last.cards)
        if undated or same:
            if unlabelled(ability) != unlabelled(fx.Entering(event=ability.event, states=ability.states)):
                raise refusal('Say this in one sentence: "put … into play stunned with 1 damage".', lasting)
            rest = [changed(lasting, abilities=tuple(others))] if others else []
            return [changed(last, states=last.states + ability.states), *rest]
    if isinstance(last, fx.Lasting) and not contains(
        last, fx.Pick, fx.Ranked
    ):  # "they" is as live as they are
        restated = with_own_descriptions([*last.abilities, *lasting.abilities])
        lasting = changed(lasting, abilities=tuple(restated[len(last.abilities) :]))
    if getattr(lasting.duration, "also", False):
        lasting = lasting_as_long(lasting, last)
        fought = lasting.duration.until
        if fought and fought.acts == ("fight",) and fought.cards and contains(last, fx.Use):
            lasting = changed(
                lasting, duration=fx.Duration(condition=fx.Is(cards=fought.cards, where=_ATTACKING))
            )
        undated = isinstance(lasting.duration, drafts.Unstated)
    if ahead := _ahead_of_its_fight(last, lasting) or _ahead_of_its_harm(last, lasting):
        return [ahead]
    if undated and contains(last, fx.SetType):
        return [last, changed(lasting, duration=fx.Duration(span="indefinitely"))]
    if isinstance(last, fx.Move) and contains(lasting, fx.SetType):
        move, selectors = taken_out(last, lambda node: node.label in used_in(lasting))
        in_line = lasting.duration.condition is not None and contains(lasting.duration, drafts.Located)
        lasting = changed(lasting, duration=fx.Duration(span="indefinitely")) if in_line else lasting
        return [after_choosing(selectors, fx.Sequence(effects=(lasting, move)), one_by_one=False)]
    return [last, lasting]


def as_other_entry(last: fx.Effect, sentence: fx.Effect) -> fx.Effect:
    """After "make a token creature", "if …, it enters play ready" is "if …, make a ready one instead"."""
    if not isinstance(last, fx.MakeToken | fx.PutIntoPlay | fx.Play):
        return sentence
    match sentence:
        case fx.Lasting(
            abilities=(fx.While(condition=test, abilities=(fx.Entering(states=(_, *_)) as entry,)),),
            duration=drafts.Unstated(),
        ) if entry == fx.Entering(event=entry.event, states=entry.states):
            own = last.__dict__.get("cards")
            if not entry.event.cards or used_in(entry.event.cards).isdisjoint(
                (last.label, own and own.label)
            ):
                return sentence
            if any(not one.among and not is_out_of_play(one.where) for one in nodes_in(test, fx.Each)):
                message = 'The new card may be counted, or not. Write "If …, … ready. Otherwise, …".'
                raise refusal(message, test, "ambiguous")
            rather = changed(
                last, states=last.states + entry.states, **({"cards": again(own)} if own else {})
            )
            return fx.If(condition=test, then=drafts.Instead(effect=rather))
    return sentence


def as_tested_once(last: fx.Effect, sentence: fx.Effect) -> fx.Effect:
    """After a lasting effect, "if …, they also gain taunt" is tested now, as if it repeated the duration.

    Raises `MeaningError` if the test may be of each of several cards.
    """
    match sentence:
        case fx.Lasting(
            abilities=(fx.While(condition=test) as guarded,),
            duration=drafts.Unstated(also=True, tested=str() as word),
        ) if lasting_as_long(sentence, last) != sentence:
            standing_ban = word == "unless" and contains(guarded, fx.Cannot)
            if standing_ban or any(one.where == _ATTACKING for one in nodes_in(test, fx.Is)):
                return sentence
            several = (one for one in nodes_in(last, fx.Cards) if not is_single(one))
            if used_in(test) & {one.label for one in several if not isinstance(one, fx.Those)}:
                message = "This may be about each of them, or all together. Describe the cards."
                raise refusal(message, sentence, "ambiguous")
            *before, lasting = with_lasting(last, changed(sentence, abilities=guarded.abilities))
            return fx.If(condition=test, then=lasting) if before == [last] else sentence
    return sentence


def check_while_is_bounded(last: fx.Effect, sentence: fx.Effect) -> None:
    """After "they get +2 power this turn", "while …, they gain taunt" may or may not end with the turn."""
    if not (isinstance(last, fx.Lasting) and isinstance(sentence, fx.Lasting)):
        return
    test = sentence.duration.condition
    goes_on = used_in(sentence) & defined_in(last) and last.duration.span not in ("while", "indefinitely")
    if test is not None and goes_on and not contains(test, fx.Those):
        raise refusal(
            'This may end with the effect before, or outlast it. Add how long, or write "if".',
            sentence,
            "ambiguous",
        )


def lasting_as_long(effect: Any, earlier: fx.Effect) -> Any:
    """The effect, with the earlier one's duration wherever it states none."""
    durations = {node.duration for node in nodes_in(earlier, fx.Lasting)}
    return filled(effect, drafts.Unstated, durations.pop()) if len(durations) == 1 else effect


def _ahead_of_its_fight(last: fx.Effect, lasting: fx.Lasting) -> fx.Effect | None:
    """In "fight with a creature. It gains skirmish for that fight", it gains that first."""
    test = lasting.duration.condition
    fight = next((node for node in nodes_in(last, fx.Use) if node.to == "fight"), None)
    if fight is None or not (isinstance(test, fx.Is) and test.where == _ATTACKING):
        return None
    until_fought = changed(lasting, duration=fx.Duration(until=fx.Event(acts=("fight",), cards=test.cards)))
    use, selectors = taken_out(fight, lambda node: node.label in used_in(lasting))
    return with_replaced(
        last, fight, after_choosing(selectors, in_order([until_fought, use]), one_by_one=True)
    )


def _ahead_of_its_harm(last: fx.Effect, lasting: fx.Lasting) -> fx.Effect | None:
    """In "deal 3 damage to a creature. If it would be destroyed this turn, …", that damage counts too."""
    rule = lasting.abilities[0]
    instead = isinstance(rule, fx.Replacement) or (isinstance(rule, fx.Triggered) and rule.before)
    event = getattr(rule, "event", None)
    if not (instead and event and event.acts == ("destroy",) and contains(last, fx.DealDamage, fx.Destroy)):
        return None
    if lasting.once or lasting.duration != fx.Duration():
        return None
    harm, selectors = taken_out(last, lambda node: node.label in used_in(lasting))
    if used_in(lasting) & defined_in(harm):
        raise refusal("Say this first, and then deal the damage.", lasting)
    return after_choosing(selectors, in_order([lasting, harm]), one_by_one=False)


def _fresh_captor(capture: fx.Capture) -> fx.Effect | None:
    once = isinstance(capture.cards, fx.Pick) and capture.amount == fx.ONE
    return changed(capture, cards=changed(capture.cards, fresh=True)) if once else None


def _divided(damage: fx.DealDamage) -> fx.Effect | None:
    aimless = isinstance(damage.cards, drafts.Elided)
    return changed(damage, divided="freely") if aimless else None


def _chosen_by_you(effect: fx.Effect) -> fx.Effect | None:
    if isinstance(effect, fx.ChooseOne):
        return changed(effect, player=fx.YOU)
    own = isinstance(effect, fx.CardVerb) and isinstance(effect.player, fx.You)
    return (
        changed(effect)
        if own and contains(effect, fx.Pick) and not contains(effect, drafts.Picking)
        else None
    )


def _chosen_by_them(effect: fx.Effect) -> fx.Effect | None:
    """Without such a remark, the active player would pick the cards of their opponent's verb (TEXT-3)."""
    if not (isinstance(effect, fx.ChooseOne | fx.CardVerb) and isinstance(effect.player, fx.Opponent)):
        return None
    if isinstance(effect, fx.ChooseOne):
        return changed(effect)
    pick = effect.cards
    if type(pick) is not fx.Pick or not pick.label or pick.random or contains(pick, drafts.Picking):
        return None
    if len(nodes_in(effect, fx.Pick)) > 1:
        return None
    choice = fx.Choose(what=pick, player=unlabelled(effect.player))
    return fx.Sequence(effects=(choice, changed(effect, cards=again(pick))))


def _has_a_pick_of_yours(done: list[fx.Effect]) -> bool:
    """Whether the last cards to be picked are for your own verb."""
    verbs = [verb for one in done for verb in nodes_in(one, fx.CardVerb) if contains(verb, fx.Pick)]
    return bool(verbs) and not isinstance(verbs[-1].player, fx.Opponent)


def _as_it_is(verb: fx.CardVerb) -> fx.Effect | None:
    """A card keeps all that lies on it when it turns over or changes sides (FLIP-2, CTRL-2)."""
    return changed(verb) if isinstance(verb, fx.Flip | fx.TakeControl | fx.Swap | fx.Move) else None


def _takes_in_ties(player: fx.PickPlayer) -> bool:
    return isinstance(player.where, fx.Compare) and player.where.comparison in (">=", "<=")


def _strictly_ahead(player: fx.PickPlayer) -> fx.Player | None:
    test = player.where
    if (
        not isinstance(test, fx.Compare)
        or isinstance(test.right, fx.Number)
        or test.comparison[0] not in "<>"
    ):
        return None
    return changed(player, where=changed(test, comparison=test.comparison[0]))


_AMENDMENTS: dict[str, tuple[type[fx.Node], Callable[[Any], fx.Node | None]]] = {
    "ignore armor": (fx.DealDamage, lambda damage: changed(damage, ignore_armor=True)),
    "one at a time": (fx.Use, lambda use: changed(use) if use.to == "fight" else None),
    "divided": (fx.DealDamage, _divided),
    "fresh": (fx.Capture, _fresh_captor),
    "one of those tied": (fx.Ranked, lambda ranked: changed(ranked) if ranked.count else None),
    "all those tied": (
        fx.Ranked,
        lambda ranked: changed(ranked, count=None) if ranked.count == fx.ONE else None,
    ),
    "chosen each time": (fx.Times, lambda loop: changed(loop) if contains(loop.effect, fx.Pick) else None),
    "your choice": (fx.Effect, _chosen_by_you),
    "their choice": (fx.Effect, _chosen_by_them),
    "of control": (fx.Swap, lambda swap: changed(swap, control=True)),
    "to a token": (fx.Flip, lambda flip: changed(flip, face="down") if flip.face != "up" else None),
    "as it is": (fx.CardVerb, _as_it_is),
    "both of those tied": (
        fx.PickPlayer,
        lambda one: fx.EachPlayer(**one.__dict__) if _takes_in_ties(one) else None,
    ),
    "leave counters": (fx.Swap, lambda swap: changed(swap, leave_counters=True)),
    "neither of those tied": (fx.PickPlayer, _strictly_ahead),
}


def _entering_so(
    states: tuple[EntryState, ...], cards: fx.Cards
) -> tuple[type[fx.Effect], Callable[[Any], fx.Effect | None]]:
    def amend(verb: Any) -> fx.Effect | None:
        brings_in = isinstance(verb, fx.MakeToken | fx.PutIntoPlay | fx.Play)
        own = verb.__dict__.get("cards")
        meant = own == cards or not used_in(cards).isdisjoint((verb.label, own and own.label))
        return (
            changed(verb, states=tuple(dict.fromkeys(verb.states + states))) if brings_in and meant else None
        )

    return fx.PlayerVerb, amend


def _of_either_branch(last: fx.Effect, cards: fx.Cards) -> fx.Cards:
    """After "make a token creature. If …, make 2 instead", "they" are those that either branch makes."""
    making = nodes_in(last, fx.MakeToken) if isinstance(last, fx.If) and last.otherwise else ()
    if len(making) != 2 or used_in(cards).isdisjoint(one.label for one in making):
        return cards
    if (first_word(making[0]) or 0) < (first_word(making[1]) or 0):  # after "otherwise", it is that branch's
        return cards
    return fx.Together(parts=tuple(fx.Those(of=one.label or 0) for one in making))


def _entering_for_one(last: fx.Effect, amendment: drafts.Amendment) -> fx.Effect | None:
    """In "each player makes a token creature. Yours enters play ready", each makes their own."""
    match last:
        case fx.ForEach(over=fx.EachPlayer(where=None), effect=fx.MakeToken(amount=fx.Number()) as making):
            own, theirs = (changed(making, player=one, label=None) for one in (fx.YOU, fx.OPPONENT))
            if amendment.yours:
                return in_order([changed(own, states=amendment.states), theirs])
            return in_order([own, changed(theirs, states=amendment.states)])
    return None


def _limited(last: fx.Effect, amendment: drafts.Amendment) -> fx.Effect | None:
    """The sentence with more said of its object, if it describes just one."""
    verbs = nodes_in(last, fx.CardVerb, fx.Choose, fx.Modify)
    objects = (verb.what if isinstance(verb, fx.Choose) else verb.cards for verb in verbs)
    each, *others = [description_of(one) for one in objects if not isinstance(one, STABLE)] or [None]
    if (
        each is None
        or others
        or contains(last, fx.Ranked, fx.Swap)
        or any(one.__dict__.get("splash") for one in nodes_in(last))
    ):
        return None
    tests = (filled(one, drafts.Subject, again(each)) for one in amendment.where)
    return with_replaced(last, each, narrowed(each, *tests))


def _with_pick(sentence: fx.Effect, amend: Callable[[fx.Pick], fx.Pick | None]) -> fx.Effect | None:
    """The sentence with its choice of cards amended, if it has just one."""
    picks = nodes_in(sentence, fx.Pick)
    amended = amend(picks[0]) if len(picks) == 1 else None
    return with_replaced(sentence, picks[0], amended) if amended else None


def _never_twice(sentence: fx.Effect, _: drafts.Amendment) -> fx.Effect | None:
    in_a_loop = contains(sentence, fx.Times, fx.ForEach)
    return _with_pick(
        sentence, lambda pick: changed(pick, fresh=in_a_loop) if in_a_loop or pick.count != fx.ONE else None
    )


def _at_most(sentence: fx.Effect, amendment: drafts.Amendment) -> fx.Effect | None:
    most = fx.Number(value=amendment.most)
    if amendment.verb and all(node.kind != amendment.verb for node in nodes_in(sentence)):
        return None
    if not all(_is_a(kind, pick) for kind in amendment.types for pick in nodes_in(sentence, fx.Pick)):
        return None  # a limit on creatures is none on the other cards of the choice
    if isinstance(sentence, fx.Times) and is_single(getattr(sentence.effect, "cards", None)):
        return changed(sentence, count=fx.Bounded(amount=sentence.count, most=amendment.most))
    if contains(sentence, fx.Times, fx.ForEach):
        return None
    return _with_pick(sentence, lambda pick: None if pick.count else changed(pick, count=most, up_to=True))


def _is_a(kind: str, pick: fx.Pick) -> bool:
    said = said_of(pick)
    types = [one.type for one in said if isinstance(one, fx.OfType)]
    by_trait = any(isinstance(one, fx.OfTrait) for one in said)
    return kind in types if types else by_trait and kind == "creature"


def _shares_at_most(sentence: fx.Effect, amendment: drafts.Amendment) -> fx.Effect | None:
    divided = isinstance(sentence, fx.DealDamage) and sentence.divided == "freely"
    return changed(sentence, most_each=amendment.most) if divided else None


def _amount_at_most(sentence: fx.Effect, amendment: drafts.Amendment) -> fx.Effect | None:
    """The sentence with its one such verb capped. In a loop, the cap would be for each round."""
    verbs = [one for one in nodes_in(sentence, fx.AmountVerb) if one.kind == amendment.verb]
    if len(verbs) != 1 or contains(sentence, fx.Times, fx.ForEach, fx.Until, fx.Lasting, fx.Repeat):
        return None
    (verb,) = verbs
    if not isinstance(verb.player, fx.You) or contains(verb.amount, fx.All, fx.UpTo):
        return None
    return with_replaced(
        sentence, verb, changed(verb, amount=fx.Bounded(amount=verb.amount, most=amendment.most))
    )


_OF_A_CHOICE: dict[str, Callable[[fx.Effect, drafts.Amendment], fx.Effect | None]] = {
    "never twice": _never_twice,
    "at most": _at_most,
    "shares at most": _shares_at_most,
    "amount at most": _amount_at_most,
}
"""The amendments that limit the choice made in the sentence just before."""


def with_amendment(done: list[fx.Effect], amendment: drafts.Amendment) -> list[fx.Effect]:
    """The sentences with the latest such verb amended. Only words that name cards reach further back."""
    if amendment.where and any(type(one.__dict__.get("cards")) is fx.Each for one in done[:-1]):
        raise refusal("This may be about the last sentence, or the earlier ones too.", amendment, "ambiguous")
    if amendment.where or amendment.yours is not None:
        last = (_limited if amendment.where else _entering_for_one)(done[-1], amendment)
        return [*done[:-1], last] if last else [*done, amendment]
    if amendment.what == "amount at most" and any(
        verb.kind == amendment.verb for one in done[:-1] for verb in nodes_in(one, fx.AmountVerb)
    ):
        raise refusal("This may be about the last sentence, or the earlier ones too.", amendment, "ambiguous")
    if amendment.what in _OF_A_CHOICE:
        limited = _OF_A_CHOICE[amendment.what](done[-1], amendment)
        return [*done[:-1], limited] if limited else [*done, amendment]
    cards = amendment.among
    if amendment.states and cards:
        cards = _of_either_branch(done[-1], cards)
    kind, amend = (
        _entering_so(amendment.states, cards) if amendment.states and cards else _AMENDMENTS[amendment.what]
    )
    result, found = list(done), False
    if amendment.verb not in (None, done[-1].kind):
        return [*done, amendment]
    if amendment.what == "their choice" and contains(done[-1], fx.ChooseOne):
        kind = fx.ChooseOne
    elif amendment.what == "their choice" and _has_a_pick_of_yours(done):
        return [*done, amendment]
    for place in reversed(range(len(done))):
        amended = rewritten(done[place], lambda node: (isinstance(node, kind) and amend(node)) or node)
        if amended is not done[place]:
            result[place] = filled(amended, drafts.Elided, amendment.among) if amendment.among else amended
            found = True
        if found and not cards:
            break
    return result if found else [*done, amendment]  # left over, and so reported


def with_control_limited(done: list[fx.Effect], lasting: fx.Effect) -> list[fx.Effect] | None:
    """In "take control of a creature. You control it this turn", the second says how long the first lasts."""
    holding = next(one for one in nodes_in(lasting, fx.Modify) if contains(one, fx.SetController))
    for place in reversed(range(len(done))):
        for taking in (node for node in nodes_in(done[place]) if isinstance(node, fx.TakeControl | fx.Swap)):
            if holding.cards != taking.cards and used_in(holding.cards).isdisjoint(defined_in(taking)):
                continue
            is_plain = isinstance(taking, fx.TakeControl) and not (taking.place or taking.until_gone)
            same = unlabelled(holding).changes == (fx.SetController(player=unlabelled(taking.player)),)
            if not (
                is_plain and same and isinstance(lasting, fx.Lasting) and lasting.abilities == (holding,)
            ):
                raise refusal("Say for how long in the sentence that changes control.", lasting)
            if lasting.duration == fx.Duration(span="indefinitely"):
                return None
            limited = changed(lasting, abilities=(changed(holding, cards=taking.cards),), label=taking.label)
            return [*done[:place], with_replaced(done[place], taking, limited), *done[place + 1 :]]
    return None
