"""COGs moving and following, figures taking cover, and Locust appearing."""

from __future__ import annotations

from itertools import count

from tabletop.gears._board import Board, Cog, Figure, Locust
from tabletop.gears._combat import reacts
from tabletop.gears._components import Spawn
from tabletop.gears._questions import Procedure, ask


def take_cover(board: Board, figure: Figure) -> Procedure[None]:
    """A figure that has just moved or appeared may take a free cover space of its area."""
    figure.cover = None
    options: dict[str, str | None] = {
        f"take cover at {space}": space for space in board.free_cover(figure.area)
    }
    player = figure if isinstance(figure, Cog) else board.active
    question = f"Where in {figure.area} does {figure.name} stand?"
    figure.cover = yield from ask(player.name, "cover", question, options | {"stay in the open": None})
    if figure.cover:
        board.log.append(f"{figure.name} takes cover at {figure.cover}.")


def move_cog(board: Board, cog: Cog, areas: int) -> Procedure[None]:
    """Move up to so many areas. A COG in an area that is left may follow, and then does so all turn."""
    board.following.pop(cog, None)
    party = [cog]
    for _ in range(areas):
        options: dict[str, str | None] = {f"go to {area}": area for area in board.mission.neighbors[cog.area]}
        area = yield from ask(cog.name, "move", f"{cog.name} is in {cog.area}.", options | {"stop": None})
        if area is None:
            break
        for other in board.standing:
            if other in party or other.area != cog.area:
                continue
            question = f"{cog.name} leaves for {area}. Follow?"
            if board.following.get(other) is cog or (yield from reacts(board, other, "follow", question)):
                board.following[other] = cog
                party.append(other)
        for figure in party:
            figure.area, figure.cover = area, None
        verb = "crawls" if cog.downed else "moves"
        followers = "".join(f", followed by {other.name}" for other in party[1:])
        board.log.append(f"{cog.name} {verb} to {area}{followers}.")
    for figure in party:
        if not figure.downed:
            yield from take_cover(board, figure)


def spawn(board: Board, order: Spawn) -> Procedure[None]:
    """Place a Locust. If its type has no figure left, the next stronger type that has one comes."""
    if len(board.cogs) < order.players:
        return
    types = list(board.mission.locusts)
    for type_ in types[types.index(order.locust) :]:
        names = [locust.name for locust in board.locusts if locust.type == type_]
        if len(names) < board.mission.locusts[type_].figures:
            name = next(name for number in count(1) if (name := f"{type_} {number}") not in names)
            locust = Locust(name=name, area=order.area, type=type_)
            board.locusts.append(locust)
            board.log.append(f"{name} appears in {order.area}.")
            yield from take_cover(board, locust)
            return
