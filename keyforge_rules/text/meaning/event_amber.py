"""Where the æmber comes from, in a trigger or a replacement whose own event moves æmber.

"It" is that very æmber, so the verb must take from where it lies. Any other amount is taken as usual.
"""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import opponent_of, said_of, side_in
from keyforge_rules.text.trees import changed, contains, rewritten

_INTO_OWN_POOL = frozenset(("gain", "add to pool", "steal"))
_INTO_THE_SUPPLY = frozenset(("lose", "forge"))
_TAKING = (fx.Gain, fx.Steal, fx.Lose, fx.Pay, fx.Capture)
_ELSEWHERE = (
    'This verb does not take from where that æmber now is. Write "that much", or say where it is moved from.'
)
_WHICH_POOL = 'This may be that very æmber, or other æmber. Write "it", or say from whose pool.'


def with_event_amber_placed(draft: fx.Ability) -> fx.Ability:
    """The draft with each such capture's source. Raises `MeaningError` for an open source, or a wrong one."""

    def placed(trigger: fx.Triggered) -> fx.Ability:
        if any(ACTS[act].unit != "amber" for act in trigger.event.acts):
            return trigger
        if trigger.before and contains(trigger.effect, drafts.Instead):
            return changed(trigger, effect=_in_its_place(trigger.effect, trigger.event))
        if (
            trigger.before
            or not contains(trigger, drafts.ThatAmber)
            or contains(trigger, fx.Held, drafts.Pool)
        ):
            return trigger
        return changed(trigger, effect=_afterwards(trigger.effect, trigger.event, fx.YOU))

    result: fx.Ability = rewritten(draft, placed, fx.Triggered)
    return result


def _doer_of(event: fx.Event) -> fx.Player:
    """You or your opponent, if the words tell; or else whoever it was."""
    if event.player and unlabelled(event.player) in (fx.YOU, fx.OPPONENT):
        return unlabelled(event.player)
    if event.victim and unlabelled(event.victim) in (fx.YOU, fx.OPPONENT):
        return opponent_of(unlabelled(event.victim))
    return _side_of(event.cards) or fx.ThatPlayer(of=event.label or 0)


def _side_of(cards: fx.Cards | None) -> fx.Player | None:
    return fx.YOU if isinstance(cards, drafts.OwnName | drafts.ThisCard) else side_in(said_of(cards))


def _afterwards(node: Any, event: fx.Event, doer: fx.Player) -> Any:
    mover = _doer_of(event)
    if isinstance(node, drafts.Does):
        they = fx.OPPONENT if mover == fx.YOU else mover
        doer = they if isinstance(node.player, drafts.PlayerPronoun) else unlabelled(node.player)
    if not (isinstance(node, _TAKING) and contains(node.amount, drafts.ThatAmber)):
        return node.map(lambda child: _afterwards(child, event, doer))
    pool = mover if _INTO_OWN_POOL.issuperset(event.acts) else None
    pool = opponent_of(mover) if event.acts == ("pay",) else pool
    if isinstance(node, fx.Capture) and (pool or node.source):
        return changed(node, source=node.source or pool)
    if isinstance(node, fx.Gain):
        fits = _INTO_THE_SUPPLY.issuperset(event.acts)
    else:
        fits = pool == (opponent_of(doer) if isinstance(node, fx.Steal) else doer)
    if not fits:
        raise refusal(_ELSEWHERE, node)
    return node


def _in_its_place(node: Any, event: fx.Event, captor: fx.Cards | None = None) -> Any:
    """A capture with no source takes the æmber of the event that it replaces."""
    if not isinstance(node, fx.Capture):
        captor = node.cards if isinstance(node, drafts.Shared) else captor
        return node.map(lambda child: _in_its_place(child, event, captor))
    if node.source or contains(node.amount, drafts.ThatAmber, drafts.Variable, drafts.Pool):
        return node
    doer, gained = _doer_of(event), {"gain", "add to pool"}.issuperset(event.acts)
    captor = captor if isinstance(node.cards, drafts.Subject) else node.cards
    reaper = gained and event.cards is not None and isinstance(captor, drafts.Pronoun | drafts.Definite)
    side = doer if reaper else _side_of(captor)
    if gained and doer == side:  # nobody captures from their own gain, unless the words say "it"
        return changed(node, source=opponent_of(doer))
    if not gained and (event.acts == ("lose",) or (side is not None and side != doer)):
        raise refusal(_WHICH_POOL, node, "ambiguous")
    return node
