"""A board as a picture: one SVG document with no script, link, style sheet or font of its own."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from keyforge_rules.display import labels
from keyforge_rules.display.colors import house_color
from keyforge_rules.display.labels import Label
from keyforge_rules.display.plain import one_line, shortened, width_of, wrapped
from keyforge_rules.display.words import describe_card
from keyforge_rules.engine.view import CardView, View

_MARGIN, _GAP, _CARD, _LINE, _BAND = 18, 12, 132, 15, 40
_LEAST_ACROSS, _MOST_ACROSS = 6, 10
_TABLE, _PANEL, _PAPER, _SPENT, _CHALK, _GREY = (
    "#18232e",
    "#24333f",
    "#f7f2e6",
    "#b9bcbd",
    "#eef2f5",
    "#a9b8c4",
)
_GOLD, _RED, _STEEL, _DARK = "#f2b632", "#c62f2f", "#5d7a92", "#20262c"
_INKS = {"plain": _DARK, "faint": "#565d64", "upgrade": "#14603a", "state": "#6a2590"}
_KEYS = {"red": "#e5484d", "blue": "#3e8ef7", "yellow": "#f5d90a"}


def svg_of(view: View, names: Sequence[str]) -> str:
    """The board, with the far player at the top."""
    far, near = labels.seats_of(view)
    longest = max(len(side.battleline) for side in view.sides)
    page = _Page(min(max(longest, _LEAST_ACROSS), _MOST_ACROSS), names)
    page.player(view, far)
    page.piles(view, far)
    page.cards(view.sides[far].references + view.sides[far].artifacts)
    page.battleline(view.sides[far].battleline)
    page.divider(labels.status_of(view, names))
    page.battleline(view.sides[near].battleline)
    page.cards(view.sides[near].references + view.sides[near].artifacts)
    page.piles(view, near)
    page.player(view, near)
    page.legend()
    return page.document(f"KeyForge board. {labels.status_of(view, names)}")


class _Page:
    """Draws from the top down."""

    def __init__(self, across: int, names: Sequence[str]) -> None:
        self.across = across
        self.names = names
        self.inside = across * (_CARD + _GAP) - _GAP
        self.width = self.inside + 2 * _MARGIN
        self.y = _MARGIN
        self.shapes: list[str] = []

    def document(self, title: str) -> str:
        height = self.y - _GAP + _MARGIN
        root = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{height}" '
            f'viewBox="0 0 {self.width} {height}" role="img" '
            'font-family="Helvetica, Arial, DejaVu Sans, sans-serif">'
        )
        table = _rect(0, 0, self.width, height, _TABLE, 12)
        return "\n".join([root, f"<title>{escape(title)}</title>", table, *self.shapes, "</svg>\n"])

    def player(self, view: View, player: int) -> None:
        side, top, left, right = view.sides[player], self.y, _MARGIN + 14, self.width - _MARGIN
        leads = player == (view.active if view.winner is None else view.winner)
        self.shapes += [
            _rect(_MARGIN, top, self.inside, 54, _PANEL, 8, f'stroke="{_GOLD}"' if leads else ""),
            _text(left, top + 23, shortened(self.names[player], 28), 16, _CHALK, bold=True),
            _text(left, top + 43, shortened(labels.piles_of(side), (self.inside - 260) // 7), 12, _GREY),
            _text(right - 240, top + 23, shortened(labels.houses_of(side.houses), 44), 12, _GREY, "end"),
            _gem(right - 204, top + 27, 19, side.amber),
            _text(right - 178, top + 24, "æmber", 12, _CHALK),
            _text(right - 178, top + 40, f"key cost {side.key_cost}", 11, _GREY),
        ]
        for index, (color, paint) in enumerate(_KEYS.items()):
            self.shapes.append(_key(right - 80 + 28 * index, top + 27, color, paint, color in side.keys))
        self.y += 54 + _GAP

    def piles(self, view: View, player: int) -> None:
        for title, pile in (("Hand", view.sides[player].hand), ("Archives", view.sides[player].archives)):
            if not (cards := labels.seen_in(pile)):
                continue
            x = start = _MARGIN + 62
            self.shapes.append(_text(_MARGIN, self.y + 16, title, 12, _GREY))
            for card in cards:
                name = shortened(labels.name_of(card), 30)
                width = 7 * width_of(name) + 14
                if x + width > self.width - _MARGIN:
                    x, self.y = start, self.y + 29
                chip = _rect(x, self.y, width, 24, _color_of(card), 5)
                self.shapes.append(
                    _group(card, chip, _text(x + width / 2, self.y + 16, name, 12, "#fff", "middle"))
                )
                x += width + 5
            self.y += 24 + _GAP

    def legend(self) -> None:
        left, y = self.width / 2 - 230, self.y + 6
        marks = [
            _disc(0, 0, _DARK, 1, "power"),
            _disc(0, 0, _RED, 1, "damage"),
            _gem(0, 0, 15, 1),
            _shield(0, 0, 1),
        ]
        marks.append(_rect(-12, -14, 24, 28, _SPENT, 4))
        for index, meaning in enumerate(("power", "damage", "æmber", "armor left", "exhausted")):
            x = left + 96 * index
            self.shapes.append(f'<g transform="translate({x:g} {y}) scale(0.6)">{marks[index]}</g>')
            self.shapes.append(_text(x + 14, y + 4, meaning, 11, _GREY))
        self.y += 10 + _GAP

    def divider(self, status: str) -> None:
        status, middle = shortened(status, self.inside // 9), self.width / 2
        half = 4 * width_of(status) + 10
        for start in (_MARGIN, middle + half):
            self.shapes.append(_rect(start, self.y + 10, self.inside / 2 - half, 1, _STEEL, 0))
        self.shapes.append(_text(middle, self.y + 15, status, 13, _CHALK, "middle"))
        self.y += 20 + _GAP

    def battleline(self, creatures: Sequence[CardView]) -> None:
        if not creatures:
            self.shapes.append(_text(self.width / 2, self.y + 25, "no creatures", 12, _GREY, "middle"))
            self.y += 40 + _GAP
        self.cards(creatures)

    def cards(self, cards: Sequence[CardView]) -> None:
        for start in range(0, len(cards), self.across):
            row = cards[start : start + self.across]
            notes = [self._notes(card) for card in row]
            numbered = any(card.type == "creature" or card.amber or card.damage for card in row)
            height = _BAND + 26 + _LINE * max(map(len, notes)) + (38 if numbered else 0)
            left = (self.width - len(row) * (_CARD + _GAP) + _GAP) / 2
            for index, (card, lines) in enumerate(zip(row, notes, strict=True)):
                self.shapes.append(_card(card, lines, left + index * (_CARD + _GAP), self.y, height))
            self.y += height + _GAP

    def _notes(self, card: CardView) -> list[Label]:
        notes = labels.notes_on(card, self.names)
        return [Label(line, role) for text, role in notes for line in wrapped(text, 19, 2)]


def _card(card: CardView, notes: Sequence[Label], x: float, y: float, height: float) -> str:
    color, middle = _color_of(card), x + _CARD / 2
    kind = "token" if card.token else "" if card.type == "creature" else one_line(card.type)
    subtitle = " · ".join(filter(None, [kind, labels.houses_of(card.houses)]))
    title = wrapped(labels.name_of(card), 15, 2)
    shapes = [
        _rect(x, y, _CARD, height, _SPENT if card.exhausted else _PAPER, 8),
        _rect(x, y, _CARD, _BAND, color, 8),
        _rect(x, y + _BAND - 8, _CARD, 8, color, 0),
        *(
            _text(middle, y + 32 - 7 * len(title) + 14 * index, line, 12, "#fff", "middle", bold=True)
            for index, line in enumerate(title)
        ),
        _text(middle, y + _BAND + 15, shortened(subtitle, 23), 10, _INKS["faint"], "middle"),
        *(
            _text(middle, y + _BAND + 32 + _LINE * index, text, 11, _INKS[role], "middle", role == "state")
            for index, (text, role) in enumerate(notes)
        ),
    ]
    foot = y + height - 20
    if card.type == "creature":
        shapes.append(_disc(x + 20, foot, _DARK, card.power, "power"))
    if card.damage:
        shapes.append(_disc(x + 51, foot, _RED, card.damage, "damage"))
    if card.amber:
        shapes.append(_gem(x + 82, foot, 15, card.amber))
    if card.armor:
        shapes.append(_shield(x + 113, foot, card.armor))
    if card.token:
        edge = f'stroke="{_GOLD}" stroke-width="2" stroke-dasharray="7 4"'
        shapes.append(_rect(x - 3, y - 3, _CARD + 6, height + 6, "none", 10, edge))
    return _group(card, *shapes)


def _color_of(card: CardView) -> str:
    return house_color(card.houses[0] if card.houses else "")


def _group(card: CardView, *shapes: str) -> str:
    """Shapes that show the card's whole name and text when pointed at."""
    return _titled(describe_card(card.card), *shapes)


def _titled(title: str, *shapes: str) -> str:
    return f"<g><title>{escape(one_line(title))}</title>{''.join(shapes)}</g>"


def _disc(x: float, y: float, color: str, number: int, meaning: str) -> str:
    disc = f'<circle cx="{x:g}" cy="{y:g}" r="14" fill="{color}" stroke="{_STEEL}"/>'
    return _titled(meaning, disc, _number(x, y, number, "#fff"))


def _gem(x: float, y: float, size: float, number: int) -> str:
    corners = ((0, -1), (0.87, -0.5), (0.87, 0.5), (0, 1), (-0.87, 0.5), (-0.87, -0.5))
    points = " ".join(f"{x + dx * size:.1f},{y + dy * size:.1f}" for dx, dy in corners)
    gem = f'<polygon points="{points}" fill="{_GOLD}" stroke="#a9740a"/>'
    return _titled("æmber", gem, _number(x, y, number, _DARK))


def _shield(x: float, y: float, number: int) -> str:
    shield = f'<path d="M{x - 12:g} {y - 13:g}h24v13q0 10 -12 15q-12 -5 -12 -15z" fill="{_STEEL}"/>'
    return _titled("armor", shield, _number(x, y - 1, number, "#fff"))


def _key(x: float, y: float, color: str, paint: str, forged: bool) -> str:
    look = f'fill="{paint if forged else "none"}" stroke="{paint}" opacity="{1 if forged else 0.4}"'
    key = f'<path d="M{x - 2:g} {y - 1:g}a8 8 0 1 1 4 0v8h5v3h-5v2h5v4h-9z" {look} stroke-width="1.5"/>'
    return _titled(f"{color} key, {'forged' if forged else 'unforged'}", key)


def _number(x: float, y: float, number: int, color: str) -> str:
    size = 14 if len(str(number)) < 3 else 11
    return _text(x, y + size * 0.36, str(number), size, color, "middle", bold=True)


def _rect(x: float, y: float, width: float, height: float, fill: str, radius: int, more: str = "") -> str:
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<rect {place} rx="{radius}" fill="{fill}" {more}/>'


def _text(
    x: float, y: float, text: str, size: int, color: str, anchor: str = "start", bold: bool = False
) -> str:
    look = f'font-size="{size}" fill="{color}" text-anchor="{anchor}"' + (' font-weight="bold"' * bold)
    return f'<text x="{x:g}" y="{y:g}" {look}>{escape(text)}</text>'
