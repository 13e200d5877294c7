"""Destruction (DEST-1 to DEST-9)."""

from __future__ import annotations

from collections.abc import Iterable

from keyforge_rules.engine.core.flow import ask, credit, credit_kill, number, record
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import Happening
from keyforge_rules.engine.core.state import DAMAGE, State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.abilities import scope_of
from keyforge_rules.engine.procedures.interrupts import forbidden, offer_replacements, replacements
from keyforge_rules.engine.procedures.marks import ward_saves
from keyforge_rules.engine.procedures.windows import Due, Window, open_window, order_options, resolve_timed
from keyforge_rules.engine.procedures.zones import DISCARD, leave_play

_DIVERSIONS = frozenset({"instead of leave play", "instead of enter discard"})
Claim = tuple[int, int, bool]
"""A card, a label that wants to hear of its destruction, and whether as the result of damage."""


def indestructible(g: State, piece: Piece, happening: Happening) -> bool:
    if "cannot leave play" in g.index and forbidden(g, Happening("leave play", piece.controller, piece.ref)):
        return True
    return "invulnerable" in piece.look.keywords or ("cannot destroy" in g.index and forbidden(g, happening))


def destroy(g: State, victims: Iterable[Happening], claims: tuple[Claim, ...] = ()) -> None:
    """Tag the cards of some proposed destructions, and see the batch through."""
    tagged = []
    for happening in victims:
        piece = g.pieces[happening.card]
        if piece.live and not piece.tagged and not indestructible(g, piece, happening):
            tagged.append(happening)
    tagged = [happening for happening in tagged if not ward_saves(g, g.pieces[happening.card])]
    if not tagged:
        return
    for happening in tagged:
        piece = g.pieces[happening.card]
        piece.tagged = True
        for borne in piece.look.timed.get("destroyed", ()):
            g.last_words += ((borne.rule, scope_of(piece, borne, piece.controller)),)
    claims = tuple([claim for claim in claims if any(claim[0] == one.card for one in tagged)])
    if g.doomed:
        _report(g, claims, tagged)  # DEST-3: they join the batch that is open
    else:
        g.tasks.append((_work_through_batch, claims, 0, ()))
    g.doomed += tuple(tagged)


def _report(g: State, claims: tuple[Claim, ...], destroyed: list[Happening]) -> None:
    refs = [happening.card for happening in destroyed]
    for ref, label, by_damage in claims:
        if ref in refs and by_damage:
            credit_kill(g, label, ref)
        elif ref in refs:
            credit(g, label, 1, ref)


@task
def _work_through_batch(g: State, claims: tuple[Claim, ...], checked: int, spared: tuple[int, ...]) -> None:
    """Destroyed: abilities first; then replacements, for the tagged cards after the first `checked`."""
    g.last_words = tuple(entry for entry in g.last_words if g.pieces[entry[1].this].live)
    if g.last_words:
        g.tasks.append((_work_through_batch, claims, checked, spared))
        dues = tuple(Due(rule, scope, -1) for rule, scope in g.last_words)
        ask(g, "order", "resolve", order_options(g, dues), _say_last_words)
        return
    waiting = _replaceable(g, checked) if "instead of destroy" in g.index else ()
    if waiting:
        options = [Option("next", g.pieces[g.doomed[index].card].handle, index) for index in waiting]
        ask(g, "order", "replace destroy", options, _offer_rescue, claims, checked, spared)
    else:
        _send_off(g, claims, spared, 0, len(g.pieces) - 1)


def _replaceable(g: State, checked: int) -> list[int]:
    return [
        index
        for index, happening in enumerate(g.doomed)
        if index >= checked and g.pieces[happening.card].live and replacements(g, happening, ())
    ]


@task
def _offer_rescue(
    g: State, option: Option, claims: tuple[Claim, ...], checked: int, spared: tuple[int, ...]
) -> None:
    """The chosen card joins those that are checked, and gets its replacements (DEST-4)."""
    doomed = list(g.doomed)
    doomed.insert(checked, happening := doomed.pop(number(option)))
    g.doomed = tuple(doomed)
    declined = (_work_through_batch, claims, checked + 1, spared)
    if found := replacements(g, happening, ()):
        offer_replacements(g, happening, tuple(found), (), declined, (_spare, claims, checked, spared))
    else:
        g.tasks.append(declined)


@task
def _say_last_words(g: State, option: Option) -> None:
    index = number(option)
    rule, scope = g.last_words[index]
    g.last_words = g.last_words[:index] + g.last_words[index + 1 :]
    resolve_timed(g, rule, scope.seen_by(g.pieces[scope.this].controller), "destroyed")


@task
def _spare(g: State, claims: tuple[Claim, ...], index: int, spared: tuple[int, ...]) -> None:
    piece = g.pieces[g.doomed[index].card]
    if piece.live:
        piece.tagged = False
        g.dirty |= DAMAGE
    g.tasks.append((_work_through_batch, claims, index + 1, (*spared, index)))


@task
def _send_off(
    g: State, claims: tuple[Claim, ...], spared: tuple[int, ...], checked: int, newest: int
) -> None:
    """The tagged cards go to the discard piles, or where a replacement sends them. Then the triggers."""
    for index in range(checked, len(g.doomed)) if not _DIVERSIONS.isdisjoint(g.index) else ():
        piece = g.pieces[g.doomed[index].card]
        for act in ("leave play", "enter discard") if index not in spared and piece.live else ():
            proposal = Happening(act, piece.controller, piece.ref, pile="play", victim=piece.controller)
            if found := replacements(g, proposal, ()):
                onward = (_send_off, claims, spared, index + 1, newest)
                offer_replacements(g, proposal, tuple(found), (), onward, onward)
                return
    destroyed = [happening for index, happening in enumerate(g.doomed) if index not in spared]
    g.doomed, g.last_words = (), ()
    _report(g, claims, destroyed)
    happenings = tuple([record(g, happening) for happening in destroyed])
    beneath = len(g.tasks)
    leave_play(g, [piece for happening in destroyed if (piece := g.pieces[happening.card]).live], DISCARD)
    first = g.tasks[beneath:]
    del g.tasks[beneath:]
    open_window(g, Window(happenings + g.raised, newest=newest))  # with the triggers on their leaving
    g.raised = ()
    g.tasks += first
