"""The Locust activation phase: an AI card, and the guard reaction. The active player settles every tie."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.gears._board import Board, Cog, Locust
from tabletop.gears._combat import cog_attacks, locust_attacks, reacts, shots, wound_cog
from tabletop.gears._components import AiCard, Step
from tabletop.gears._movement import spawn, take_cover
from tabletop.gears._objectives import check_objectives
from tabletop.gears._questions import Procedure, ask


def activation_phase(board: Board) -> Procedure[None]:
    """Draw an AI card and resolve it: for each figure of its type in turn, or else once for them all."""
    name = board.ai.draw()
    board.ai.discards.append(name)
    board.log.append(f"The Locust draw {name}.")
    card = board.mission.ai[name]
    waiting = [locust for locust in board.locusts if locust.type == card.locust]
    figure_steps: Sequence[Step] = ()
    if card.kind != "each":
        steps = _branch(board, card, waiting)
        figure_steps = [step for step in steps if step.needs_figure]
        for step in steps:
            if not step.needs_figure:
                yield from _resolve(board, step, None)
    while waiting and (card.kind == "each" or figure_steps):
        options = {locust.name: locust for locust in waiting}
        locust = yield from ask(board.active.name, "locust", "Which Locust is next?", options)
        waiting.remove(locust)
        for step in figure_steps or _branch(board, card, [locust]):
            if locust in board.locusts:
                yield from _resolve(board, step, locust)
        yield from check_objectives(board)


def _branch(board: Board, card: AiCard, locusts: Sequence[Locust]) -> Sequence[Step]:
    """The steps that apply. A condition on range or sight holds if it does for any of these Locust."""
    if not (when := card.when):
        return card.then
    enough = sum(locust.type == card.locust for locust in board.locusts) >= when.figures
    near = (when.within is None and not when.in_sight) or any(
        (when.within is None or board.distance(locust, cog) <= when.within)
        and (not when.in_sight or board.in_sight(locust, cog))
        for locust in locusts
        for cog in board.standing
    )
    return card.then if enough and near else card.otherwise


def _resolve(board: Board, step: Step, locust: Locust | None) -> Procedure[None]:
    if step.spawn:
        yield from spawn(board, step.spawn)
    elif step.wound:
        cog = yield from _you(board)
        board.log.append(f"{cog.name} is dealt {step.wound}.")
        yield from wound_cog(board, cog, step.wound)
    elif locust:
        targets = [(yield from _you(board))] if step.target == "you" else board.standing
        if step.move:
            yield from _advance(board, locust, (yield from _nearest(board, locust, targets)), step.move)
        elif seen := [cog for cog in targets if board.in_sight(locust, cog)]:
            target = yield from _nearest(board, locust, seen)
            if (yield from _survives_guard(board, locust, f"attack {target.name}")):
                yield from locust_attacks(board, locust, target)


def _you(board: Board) -> Procedure[Cog]:
    """The active player's COG, or if it is downed, another of their choice."""
    cogs = board.standing if board.active.downed else [board.active]
    return ask(board.active.name, "cog", 'Who is "you"?', {cog.name: cog for cog in cogs})


def _nearest(board: Board, locust: Locust, cogs: Sequence[Cog]) -> Procedure[Cog]:
    least = min(board.distance(locust, cog) for cog in cogs)
    options = {cog.name: cog for cog in cogs if board.distance(locust, cog) == least}
    return ask(board.active.name, "cog", f"Whom does {locust.name} go for?", options)


def _advance(board: Board, locust: Locust, target: Cog, areas: int) -> Procedure[None]:
    """Move towards the target by a shortest path. A guard can interrupt before each area."""
    to_target = board.mission.distances[target.area]
    steps = min(areas, to_target[locust.area])
    for _ in range(steps):
        if not (yield from _survives_guard(board, locust, f"leave {locust.area}")):
            return
        neighbors = board.mission.neighbors[locust.area]
        options = {f"go to {area}": area for area in neighbors if to_target[area] < to_target[locust.area]}
        area = yield from ask(board.active.name, "locust", f"Which way does {locust.name} go?", options)
        locust.area, locust.cover = area, None
        board.log.append(f"{locust.name} moves to {area}.")
    if steps:
        yield from take_cover(board, locust)


def _survives_guard(board: Board, locust: Locust, intent: str) -> Procedure[bool]:
    """Let a COG shoot first at a Locust that is about to act. Only one COG can, once a phase."""
    for cog in board.standing:
        if board.guard_used or not shots(board, cog, [locust]):
            continue
        if (yield from reacts(board, cog, "guard", f"{locust.name} is about to {intent}. Guard?")):
            board.guard_used = True
            yield from cog_attacks(board, cog, [locust])
    return locust in board.locusts
