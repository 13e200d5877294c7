"""Destroying cards: tagging them, their Destroyed: abilities, and discarding them (DEST-1 to DEST-9)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from keyforge_rules.effects.terms import Act
from keyforge_rules.engine.core.asking import ask, chosen, number
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.progress import Instances
from keyforge_rules.engine.core.records import Happening
from keyforge_rules.engine.core.reporting import credit, credit_kill, record
from keyforge_rules.engine.core.rules import COUNTING
from keyforge_rules.engine.core.state import DAMAGE, State
from keyforge_rules.engine.core.tasks import Task, awaiting, later, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.interrupts import forbidden, offer_replacements, replacements
from keyforge_rules.engine.procedures.ordering import ask_order
from keyforge_rules.engine.procedures.statuses import ward_saves
from keyforge_rules.engine.procedures.windows import (
    WaitingAbility,
    open_window_at,
    order_options,
    resolve_timed,
    timed_abilities,
)
from keyforge_rules.engine.procedures.zones import DISCARD, arrival, leave_play

_DIVERSIONS: Final[tuple[Act, ...]] = ("leave play", "enter discard", "enter pile")  # each can be replaced
Claim = tuple[int, int, bool]
"""A card, a label that wants to hear of its destruction, and whether as the result of damage."""


def is_invulnerable(state: State, piece: Piece) -> bool:
    """Whether the card is invulnerable, and is not being attacked by a creature that ignores that."""
    if "invulnerable" not in piece.current.keywords:
        return False
    fight = state.fight
    return fight is None or fight.defender != piece.ref or "invulnerable" not in fight.ignoring


def indestructible(state: State, piece: Piece, happening: Happening) -> bool:
    """Whether invulnerable or a "cannot" keeps the card from this destruction."""
    if "leave play" in state.index.bans and forbidden(
        state, Happening("leave play", piece.controller, piece.ref)
    ):
        return True
    return is_invulnerable(state, piece) or ("destroy" in state.index.bans and forbidden(state, happening))


def destroy(state: State, victims: Iterable[Happening], claims: tuple[Claim, ...] = ()) -> None:
    """Tag the cards of some proposed destructions, and see the batch through."""
    tagged = []
    for happening in victims:
        piece = state.pieces[happening.card]
        if piece.live and not piece.tagged and not indestructible(state, piece, happening):
            tagged.append(happening)
    tagged = [happening for happening in tagged if not ward_saves(state, state.pieces[happening.card])]
    if not tagged:
        return
    for happening in tagged:
        piece = state.pieces[happening.card]
        piece.tagged = True
        if "destroyed" in piece.current.timed:
            state.destroyed_abilities += tuple(timed_abilities(piece, "destroyed", piece.controller))
    if claims:
        claims = tuple([claim for claim in claims if any(claim[0] == victim.card for victim in tagged)])
    if state.doomed:
        _report(state, claims, tagged)  # DEST-3: they join the batch that is open
    else:
        state.push(_work_through_batch, claims, 0, ())
    state.doomed += tuple(tagged)
    if state.resolving.tried:
        state.doomed_by += tuple([(happening.card, state.resolving.tried) for happening in tagged])


def destroy_after_all(state: State, victims: Iterable[Happening], label: int | None) -> None:
    """If the replacement of a card's destruction destroys that very card, the card is not spared."""
    replacing = state.resolving.replacing
    if replacing is None or replacing.act not in ("destroy", "leave play"):
        return
    for happening in victims:
        if happening.card == replacing.card and state.pieces[happening.card].tagged:
            state.doomed += (happening,)
            state.doomed_by += ((happening.card, state.resolving.tried),)
            credit(state, label, 1, happening.card)


def _led_to(state: State, ref: int) -> Instances:
    """The replacements whose result the card's destruction is, and which so cannot replace it."""
    return tuple([instance for card, tried in state.doomed_by if card == ref for instance in tried])


def _report(state: State, claims: tuple[Claim, ...], destroyed: list[Happening]) -> None:
    for ref, label, by_damage in claims:
        if all(happening.card != ref for happening in destroyed):
            continue
        if by_damage:
            credit_kill(state, label, ref)
        else:
            credit(state, label, 1, ref)


@task("work_through_batch")
def _work_through_batch(
    state: State, claims: tuple[Claim, ...], checked: int, spared: tuple[int, ...]
) -> None:
    """Destroyed: abilities first; then replacements, for the tagged cards after the first `checked`."""
    if state.destroyed_abilities:
        left = [entry for entry in state.destroyed_abilities if state.pieces[entry[1].this].live]
        state.destroyed_abilities = tuple(left)
    if state.destroyed_abilities:
        state.push(_work_through_batch, claims, checked, spared)
        due = [WaitingAbility(rule, scope) for rule, scope in state.destroyed_abilities]
        ask(state, "order", "resolve", order_options(state, due), awaiting(_resolve_destroyed_ability))
        return
    waiting = _replaceable(state, checked) if "destroy" in state.index.replacements else ()
    if waiting:
        options = [Option("next", state.pieces[state.doomed[index].card].handle, index) for index in waiting]
        then = awaiting(_offer_to_replace_destruction, claims, checked, spared)
        ask(state, "order", "replace destroy", options, then)
    else:
        _discard_destroyed(state, claims, spared, 0, len(state.pieces) - 1)


def _replaceable(state: State, checked: int) -> list[int]:
    return [
        index
        for index, happening in enumerate(state.doomed)
        if index >= checked
        and state.pieces[happening.card].live
        and replacements(state, happening, _led_to(state, happening.card))
    ]


@task("offer_rescue")
def _offer_to_replace_destruction(
    state: State, option: Option, claims: tuple[Claim, ...], checked: int, spared: tuple[int, ...]
) -> None:
    """The chosen card joins those that are checked, and gets its replacements (DEST-4)."""
    doomed = list(state.doomed)
    doomed.insert(checked, happening := doomed.pop(number(option)))
    state.doomed = tuple(doomed)
    declined = later(_work_through_batch, claims, checked + 1, spared)
    tried = _led_to(state, happening.card)
    if found := replacements(state, happening, tried):
        offer_replacements(state, happening, found, tried, declined, later(_spare, claims, checked, spared))
    else:
        state.tasks.append(declined)


@task("say_last_words")
def _resolve_destroyed_ability(state: State, option: Option) -> None:
    index = number(option)
    rule, scope = state.destroyed_abilities[index]
    state.destroyed_abilities = state.destroyed_abilities[:index] + state.destroyed_abilities[index + 1 :]
    resolve_timed(state, rule, scope.seen_by(state.pieces[scope.this].controller), "destroyed")


@task("spare")
def _spare(state: State, claims: tuple[Claim, ...], index: int, spared: tuple[int, ...]) -> None:
    _untag(state, index)
    state.push(_work_through_batch, claims, index + 1, (*spared, index))


def _untag(state: State, index: int) -> None:
    piece = state.pieces[state.doomed[index].card]
    if piece.live and all(happening.card != piece.ref for happening in state.doomed[index + 1 :]):
        piece.tagged = False
        state.dirty |= DAMAGE


@task("send_off")
def _discard_destroyed(
    state: State, claims: tuple[Claim, ...], spared: tuple[int, ...], checked: int, newest: int
) -> None:
    """The tagged cards go to the discard piles, or where a replacement sends them. Then the triggers."""
    for index in range(checked, len(state.doomed)) if state.index.replacements else ():
        piece = state.pieces[state.doomed[index].card]
        for act in _DIVERSIONS if index not in spared and piece.live else ():
            proposal = Happening(act, piece.controller, piece.ref, pile="play", victim=piece.controller)
            proposal = arrival(state, piece, DISCARD) if act == "enter pile" else proposal
            tried = _led_to(state, piece.ref)
            if found := replacements(state, proposal, tried):
                onward = later(_discard_destroyed, claims, spared, index + 1, newest)
                kept = later(_keep_in_play, claims, spared, index, len(state.doomed), onward)
                offer_replacements(
                    state, proposal, found, tried, onward, kept if act == "leave play" else onward
                )
                return
    _rank_destroyed(state, None, claims, spared, newest, ())


@task("keep_in_play")
def _keep_in_play(
    state: State, claims: tuple[Claim, ...], spared: tuple[int, ...], index: int, checked: int, onward: Task
) -> None:
    """A card whose leaving play was replaced stays, unless the replacement took it away (TEXT-16)."""
    if state.pieces[state.doomed[index].card].live:
        _untag(state, index)
        state.push(_work_through_batch, claims, checked, (*spared, index))
    else:
        state.tasks.append(onward)


@task("rank_destroyed")
def _rank_destroyed(
    state: State,
    option: Option | None,
    claims: tuple[Claim, ...],
    spared: tuple[int, ...],
    newest: int,
    ranked: tuple[int, ...],
) -> None:
    """If an ability is about the first card destroyed, or the second, the active player says which it is."""
    ranked += () if option is None else (chosen(state, option).ref,)
    destroyed = [happening for index, happening in enumerate(state.doomed) if index not in spared]
    if len(destroyed) > 1 and any(
        COUNTING in rule.watches for rule, _ in state.index.triggers.get("destroy", ())
    ):
        left = [state.pieces[happening.card] for happening in destroyed if happening.card not in ranked]
        if len(left) > 1:
            ask_order(state, "destroy", left, awaiting(_rank_destroyed, claims, spared, newest, ranked))
            return
        order = (*ranked, left[0].ref)
        destroyed.sort(key=lambda happening: order.index(happening.card))
    _send_destroyed_away(state, claims, destroyed, newest)


def _send_destroyed_away(
    state: State, claims: tuple[Claim, ...], destroyed: list[Happening], newest: int
) -> None:
    state.doomed, state.doomed_by, state.destroyed_abilities = (), (), ()
    _report(state, claims, destroyed)
    happenings = tuple([record(state, happening) for happening in destroyed])
    beneath = len(state.tasks)
    leave_play(
        state, [piece for happening in destroyed if (piece := state.pieces[happening.card]).live], DISCARD
    )
    happenings, state.raised = happenings + state.raised, ()  # with the triggers on their leaving
    open_window_at(state, beneath, happenings, newest=newest)
