"""Finding cards where the ability's own words have left them: a destroyed card is in a discard pile."""

from __future__ import annotations

from functools import partial
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.effects.terms import Pile
from keyforge_rules.text.labels import unlabelled, used_in
from keyforge_rules.text.meaning.hidden_faces import PILES_AFTER
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import TOKEN, opponent_of
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten

_DISCARD_PILES = (fx.Zone(pile="discard"),)
_FROM_A_PILE = (fx.Play, fx.PutIntoPlay, fx.Discard, fx.Archive, fx.Purge, fx.Put, fx.Reveal)
_IN_PLAY = (fx.Pick, fx.Each, fx.Ranked)


def with_departed_cards_followed(ability: fx.Ability) -> fx.Ability:
    """The ability, with no verb looking in play for a card that is said to have left it."""
    if contains(ability, fx.Occurrences):
        ability = rewritten(ability, _as_departures, fx.Count)
        ability = rewritten(ability, _in_its_pile, fx.Each)
        for each in nodes_in(ability, fx.Each):
            _check_still_fits(each)
        ability = rewritten(ability, lambda branch: _with_fallen_foe(branch, ability), fx.If)
    if contains(ability, fx.Put, fx.Archive) and contains(ability, fx.Those):
        ability = rewritten(ability, _into_hidden_piles, fx.Sequence)
    if isinstance(ability, fx.Timed) and ability.timings == ("destroyed",) and _brings_itself_back(ability):
        destroyed = fx.Event(acts=("destroy",), cards=fx.THIS)
        return fx.Triggered(event=destroyed, effect=ability.effect, per_turn=ability.per_turn)
    if isinstance(ability, fx.Triggered) and contains(ability, fx.MoveCounters, fx.AttachedTo, fx.Zone):
        return _while_it_still_bears_them(ability)
    return ability


def _while_it_still_bears_them(trigger: fx.Triggered) -> fx.Ability:
    """In "when it is destroyed, move its counters …", they go as it leaves: afterwards there are none.

    So too with its upgrades, and the cards under it.
    """
    event, effect = trigger.event, trigger.effect
    if trigger.before or event.acts not in (("destroy",), ("leave play",)):
        return trigger
    departed = (event.cards, fx.Those(of=event.label or 0))
    bearers = [move.source for move in nodes_in(effect, fx.MoveCounters)]
    hosts = [
        one.host
        for each in nodes_in(effect, fx.Each)
        for one in (*each.where, *each.zones)
        if isinstance(one, fx.AttachedTo | fx.Zone)
    ]
    if not any(one and one in departed for one in (*bearers, *hosts)):
        return trigger
    if unlabelled(event) == fx.Event(acts=("destroy",), cards=fx.THIS) and event.label not in used_in(effect):
        return fx.Timed(timings=("destroyed",), effect=effect, per_turn=trigger.per_turn)
    if not isinstance(effect, fx.MoveCounters | fx.Put) or event.together:
        raise refusal(
            'By then nothing is on the card. Give it a "Destroyed:" ability that does this.', trigger
        )
    return fx.Replacement(event=event, effect=effect, also=True, per_turn=trigger.per_turn)


def _into_hidden_piles(sequence: fx.Sequence) -> fx.Sequence:
    """In "return a creature to its owner's hand. Play it", the text names the pile to look in (LEAVE-6)."""
    piles: dict[int | None, Pile] = {}
    offered: dict[int | None, Pile] = {}

    def followed(verb: Any, known: dict[int | None, Pile]) -> Any:
        pile = known.get(verb.cards.of) if isinstance(verb.cards, fx.Those) else None
        if pile is None or not isinstance(verb, _FROM_A_PILE):
            return verb
        return changed(verb, cards=fx.Each(among=verb.cards, zones=(fx.Zone(pile=pile),)))

    effects = []
    for effect in sequence.effects:
        known = piles | offered if isinstance(getattr(effect, "condition", None), fx.Did) else dict(piles)
        if isinstance(effect, fx.If) and known != piles:
            effect = changed(effect, then=rewritten(effect.then, partial(followed, known=known), fx.CardVerb))
        effects.append(rewritten(effect, partial(followed, known=piles), fx.CardVerb) if piles else effect)
        verb = effect.effect if isinstance(effect, fx.May) else effect
        if isinstance(verb, fx.CardVerb):
            labels = (verb.label, verb.cards.label, getattr(verb.cards, "of", None))
            for label in filter(None, labels):
                piles.pop(label, None)
                pile = verb.to.pile if isinstance(verb, fx.Put) else PILES_AFTER.get(type(verb))
                if (
                    pile in ("hand", "archives")
                    and type(verb.cards) in _IN_PLAY
                    and not contains(verb.cards, fx.Zone, fx.Those)
                ):
                    (piles if verb is effect else offered)[label] = pile
    return changed(sequence, effects=tuple(effects))


def _has_happened(test: fx.Node) -> fx.Event | None:
    match test:
        case fx.Compare(left=fx.Occurrences(event=event), comparison=">=", right=fx.ONE):
            return event
    return None


def _as_departures(count: fx.Count) -> fx.Amount:
    """To count "your creatures that were destroyed this turn" is to count as they were when they left."""
    each = count.cards
    if not isinstance(each, fx.Each) or each.zones or each.among or count != fx.Count(cards=each):
        return count
    for one in each.where:
        event = _has_happened(one.condition) if isinstance(one, fx.Where) else None
        if event and event.acts == ("destroy",) and event.cards == fx.Those(of=each.label or 0):
            rest = tuple(other for other in each.where if other is not one)
            times: fx.Occurrences = nodes_in(one, fx.Occurrences)[0]
            return changed(times, event=changed(event, cards=changed(each, where=rest)))
    return count


def _in_its_pile(each: fx.Each) -> fx.Each:
    """For "return each creature that was destroyed this turn to its owner's hand"."""
    events = (_has_happened(one.condition) for one in each.where if isinstance(one, fx.Where))
    own = (one for one in events if one and one.cards == fx.Those(of=each.label or 0))
    piles = {PILES_AFTER.get(act) for event in own for act in event.acts}
    if each.zones or each.among or len(piles) != 1 or None in piles:
        return each
    where = (fx.OwnedBy(player=one.player) if type(one) is fx.ControlledBy else one for one in each.where)
    return changed(each, zones=(fx.Zone(pile=piles.pop()),), where=tuple(where))


def _check_still_fits(each: fx.Each) -> None:
    """In "ready each enemy creature you took control of this turn", none is an enemy any longer."""
    for event in (_has_happened(one.condition) for one in each.where if isinstance(one, fx.Where)):
        if (
            event
            and event.cards == fx.Those(of=each.label or 0)
            and _undone_by(event) in [unlabelled(one) for one in each.where]
        ):
            message = (
                "This may describe the cards as they were before that, or as they are now. Leave it out."
            )
            raise refusal(message, each, "ambiguous")


def _undone_by(event: fx.Event) -> fx.Filter | None:
    if event.acts == ("take control",) and event.player:
        return fx.ControlledBy(player=opponent_of(unlabelled(event.player)))
    return TOKEN if event.acts == ("flip",) and event.face != "down" else None


def _with_fallen_foe(branch: fx.If, ability: fx.Ability) -> fx.If:
    """For "if the attacked creature was destroyed, purge it". A foe is otherwise reached only in play."""
    foes = {
        fx.Those(of=node.label or 0): unlabelled(node) for node in nodes_in(ability) if type(node) is fx.Foe
    }
    deaths = (event for node in nodes_in(branch.condition) if (event := _has_happened(node)))
    fallen = [unlabelled(event.cards) for event in deaths if event.acts == ("destroy",) and event.cards]
    if contains(branch.condition, fx.Not, fx.Non, fx.Or):
        return branch

    def followed(verb: Any) -> Any:
        foe = foes.get(verb.cards) or unlabelled(verb.cards)
        if VERBS[type(verb)].takes != "anywhere" or not (isinstance(foe, fx.Foe) and foe in fallen):
            return verb
        return changed(verb, cards=fx.Each(among=verb.cards, zones=_DISCARD_PILES))

    return changed(branch, then=rewritten(branch.then, followed, fx.CardVerb))


def _brings_itself_back(ability: fx.Timed) -> bool:
    """Under "Destroyed:" the card is still in play (DEST-1), so "return it to play" has to wait."""
    entries = nodes_in(ability, fx.PutIntoPlay)
    return any(one.cards == fx.THIS for one in entries) and not contains(ability.effect, fx.Ability)
