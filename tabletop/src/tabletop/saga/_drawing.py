"""The deployment zones as a picture."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from statistics import fmean

from tabletop.saga._deployment import Point, deployment_zones
from tabletop.saga._scenario import Scenario
from tabletop.saga._table import Deployment

COLORS = {"A": "#b3372f", "B": "#2b5c9e"}
MARGIN = 4  # inches, as are all lengths in the picture


def draw_deployment(
    scenario: Scenario,
    width: float,
    depth: float,
    *,
    points: Sequence[Point] = (),
    from_left_corner: bool = True,
) -> str:
    """SVG of the table, with the first player's edge at the bottom. The arguments are `deployment_zones`'.

    An Encounter without `points` is drawn from two opposite corners, and titled as an example.
    """
    title = f'{scenario.deployment.name}, {width:g}" by {depth:g}"'
    if scenario.deployment.name == Deployment.ENCOUNTER and not points:
        points, title = [(0, 0), (width, depth)], f"{title} (example points)"
    shapes = []
    for zone in deployment_zones(scenario, width, depth, points=points, from_left_corner=from_left_corner):
        corners = [(x, depth - y) for x, y in zone.points]
        x, y = (fmean(axis) for axis in zip(*corners, strict=True))
        color = COLORS[zone.player]
        paint = f'fill="{color}" fill-opacity=".35" stroke="{color}" stroke-width=".2"'
        if zone.radius:
            shapes.append(f'<circle cx="{x:g}" cy="{y:g}" r="{zone.radius:g}" {paint}/>')
            x, y = min(max(x, 5), width - 5), min(max(y, 4), depth - 4)  # keep the label on the table
        else:
            shapes.append(f'<polygon points="{" ".join(f"{a:g},{b:g}" for a, b in corners)}" {paint}/>')
        shapes.append(_text(x, y, f"Player {zone.player}"))
        if zone.detachment:
            shapes.append(_text(x, y + 2, f"detachment {zone.detachment}"))
    box = f"{-MARGIN} {-2 * MARGIN} {width + 2 * MARGIN:g} {depth + 3 * MARGIN:g}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="sans-serif"'
            ' font-size="1.5" text-anchor="middle">',
            f'<rect x="{-MARGIN}" y="{-2 * MARGIN}" width="100%" height="100%" fill="white"/>',
            _text(width / 2, -5, title),
            _text(width / 2, -1, f"{scenario.second_player}'s edge (second player)"),
            _text(width / 2, depth + 2.2, f"{scenario.first_player}'s edge (first player)"),
            f'<svg width="{width:g}" height="{depth:g}">',  # clips the zones to the table
            '<rect width="100%" height="100%" fill="#e9efdc" stroke="black" stroke-width=".4"/>',
            *shapes,
            "</svg>",
            "</svg>\n",
        ]
    )


def _text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:g}" y="{y:g}">{escape(words, quote=False)}</text>'
