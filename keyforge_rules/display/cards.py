"""Cards as pictures, in a frame of our own: singly, or as sheets of proxies to print.

The SVG has no script, link, id, style sheet or font of its own. Its unit is a tenth of a millimetre.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterable, Iterator
from html import escape
from random import Random
from typing import Literal

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import CREATURE_TYPES, has_house, house_name
from keyforge_rules.display import typesetting
from keyforge_rules.display.colors import blend, card_color
from keyforge_rules.display.plain import one_line, shortened
from keyforge_rules.display.typesetting import Line, ems
from keyforge_rules.display.words import describe_card

Paper = Literal["a4", "letter"]

_WIDTH, _HEIGHT, _ACROSS = 630, 880, 3
_PAPERS = {"a4": (2100, 2970), "letter": (2159, 2794)}
_BLACK, _WHITE, _INK, _PAPER = "#000000", "#ffffff", "#1d2127", "#fbf6ea"
_GOLD, _RED, _STEEL = "#f2b632", "#c62f2f", "#5d7a92"
_ART_TOP, _TEXT_LEFT, _TEXT_BOTTOM = 122, 58, 818
_LOWEST_BAND, _HIGHEST_BAND = 510, 250  # long text pushes the band up, over the picture
_UNDER_BAND = 92
_LARGEST_TEXT, _COMFORTABLE_TEXT = 31.0, 26.0
_MOST_TEXT, _MOST_ICONS = 4000, 4


def card_svg(card: Card) -> str:
    """The card as an SVG document of 63 by 88 mm. Its text is drawn as written, and need not be valid."""
    return _document(_WIDTH, _HEIGHT, describe_card(card), _face(card, corner=30))


def proxy_sheets(cards: Iterable[Card], *, paper: Paper = "a4") -> list[str]:
    """An SVG document for each page, with nine cards at their true size and marks to cut by."""
    if paper not in _PAPERS:
        raise ValueError(f'the paper is "a4" or "letter", not {paper!r}')
    width, height = _PAPERS[paper]
    left, top = (width - _ACROSS * _WIDTH) / 2, (height - _ACROSS * _HEIGHT) / 2
    cuts = "".join(
        f"M{left + n * _WIDTH:g} 0V{height}M0 {top + n * _HEIGHT:g}H{width}" for n in range(_ACROSS + 1)
    )
    listed, sheets = list(cards), []
    for start in range(0, len(listed), _ACROSS**2):
        shapes = [_box(0, 0, width, height, _WHITE), f'<path d="{cuts}" stroke="#999" stroke-width="1.5"/>']
        for place, card in enumerate(listed[start : start + _ACROSS**2]):
            x, y = left + place % _ACROSS * _WIDTH, top + place // _ACROSS * _HEIGHT
            shapes.append(f'<g transform="translate({x:g} {y:g})">{_face(card, corner=22)}</g>')
        sheets.append(_document(width, height, f"Proxies, sheet {start // _ACROSS**2 + 1}", "".join(shapes)))
    return sheets


def _document(width: int, height: int, title: str, shapes: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width / 10:g}mm" height="{height / 10:g}mm" '
        f'viewBox="0 0 {width} {height}" role="img" text-rendering="geometricPrecision" '
        'font-family="Helvetica, Arial, Liberation Sans, sans-serif">'
        f"<title>{escape(title)}</title>{shapes}</svg>\n"
    )


def _face(card: Card, corner: int) -> str:
    color = card_color(card)
    dark, light = blend(color, _BLACK, 0.55), blend(color, _WHITE, 0.7)
    text = "" if card.half == "top" else card.plain_text[:_MOST_TEXT]
    band, size, paragraphs = _fitted(text)
    house = house_name(card.house) if has_house(card.type) else ""
    monogram = "".join(word[0] for word in house.split()) if " " in house else house[:3]
    kind = f"{card.type} · {card.half} half" if card.half else card.type
    shapes = [
        _box(0, 0, _WIDTH, _HEIGHT, dark, corner),
        _box(16, 16, _WIDTH - 32, _HEIGHT - 32, color, 20),
        _picture(card, color, band - _ART_TOP),
        _box(32, band, _WIDTH - 64, _TEXT_BOTTOM + 10 - band, _PAPER, 14),
        _box(32, 32, _WIDTH - 64, 80, _PAPER, 14),
        _polygon(_star(78, 72, 6, 33, 33), color, f'stroke="{dark}" stroke-width="3"'),
        _label(monogram, 78, 80, 24, 46, _WHITE),
        _label(card.name, 352, 86, 40, 456, _INK),
        _polygon(
            [
                (150, band),
                (172, band - 24),
                (458, band - 24),
                (480, band),
                (458, band + 24),
                (172, band + 24),
            ],
            dark,
        ),
        _label(kind.upper(), 315, band + 8, 23, 270, _WHITE),
        _label(" • ".join(trait.title() for trait in card.traits), 315, band + 62, 25, 350, dark),
        *_bonus_icons(card.amber),
        *(_stats(card, band) if card.type in CREATURE_TYPES and card.half != "top" else ()),
        *_text(paragraphs, size, band + _UNDER_BAND),
        _label(house.upper(), 315, 853, 19, 500, light),
    ]
    return "".join(shapes)


def _fitted(text: str) -> tuple[int, float, list[list[Line]]]:
    """Where the band lies, the size of the text, and its lines. The picture gives way first."""
    size = _LARGEST_TEXT
    while True:
        paragraphs = typesetting.paragraphs_of(text, (_WIDTH - 2 * _TEXT_LEFT) / size)
        band = int(_TEXT_BOTTOM - _UNDER_BAND - size * typesetting.height_of(paragraphs))
        if band >= (_LOWEST_BAND if size > _COMFORTABLE_TEXT else _HIGHEST_BAND):
            return min(band, _LOWEST_BAND), size, paragraphs
        size *= 0.94


def _text(paragraphs: list[list[Line]], size: float, top: float) -> Iterator[str]:
    looks = {"plain": "", "bold": ' font-weight="bold"', "italic": ' font-style="italic" fill="#555b63"'}
    yield f'<g font-size="{size:.2f}" fill="{_INK}">'
    for lines in paragraphs:
        for line in lines:
            for piece in line:
                x, baseline = _TEXT_LEFT + piece.start * size, top + 0.85 * size
                if piece.style in looks:
                    yield (
                        f'<text x="{x:.1f}" y="{baseline:.1f}" textLength="{piece.width * size:.1f}" '
                        f'lengthAdjust="spacingAndGlyphs"{looks[piece.style]}>{escape(piece.text)}</text>'
                    )
                else:
                    icon = _amber if piece.style == "amber" else _damage
                    yield icon(x + 0.52 * size, baseline - 0.35 * size, 0.48 * size)
            top += typesetting.LEADING * size
        top += typesetting.PARAGRAPH_GAP * size
    yield "</g>"


def _picture(card: Card, color: str, height: int) -> str:
    """A range of crystal peaks under a sun. The name decides it, so each card can be told at a glance."""
    chance = Random(zlib.crc32(card.name.encode(errors="replace"))).random
    width, sun_x, sun_y = _WIDTH - 64, 150 + 320 * chance(), 80 + 80 * chance()
    shapes = [_box(0, 0, width, 420, blend(color, _WHITE, 0.42))]
    for radius, share in ((300, 0.5), (210, 0.6), (135, 0.72), (72, 0.92)):
        fill = blend(color, "#fff6dc", share)
        shapes.append(f'<circle cx="{sun_x:.0f}" cy="{sun_y:.0f}" r="{radius}" fill="{fill}"/>')
    for tallest, shade in (
        (290, blend(color, _WHITE, 0.25)),
        (200, color),
        (125, blend(color, _BLACK, 0.35)),
    ):
        x = -60 * chance()
        while x < width + 60:
            peak, reach = 420 - tallest * (0.55 + 0.45 * chance()), tallest * (0.45 + 0.3 * chance())
            shapes.append(_polygon([(x - reach, 420), (x, peak), (x + reach, 420)], shade))
            shadow = reach if x > sun_x else -reach
            shapes.append(
                _polygon([(x + shadow / 5, 420), (x, peak), (x + shadow, 420)], blend(shade, _BLACK, 0.18))
            )
            x += reach * (0.7 + 0.6 * chance())
    return (
        f'<svg x="32" y="{_ART_TOP}" width="{width}" height="{height + 14}" viewBox="0 0 {width} 402" '
        f'preserveAspectRatio="xMidYMid slice">{"".join(shapes)}</svg>'
    )


def _bonus_icons(amber: int) -> Iterator[str]:
    for place in range(amber if amber <= _MOST_ICONS else 1):
        yield _amber(76 + 58 * place, 164, 30)
    if amber > _MOST_ICONS:
        yield _label(str(amber), 76, 173, 26, 38, _INK)


def _stats(card: Card, band: int) -> Iterator[str]:
    rim = f'stroke="{_PAPER}" stroke-width="6"'
    yield f'<circle cx="86" cy="{band}" r="47" fill="{_RED}" {rim}/>'
    yield _label("X" if card.power is None else str(card.power), 86, band + 19, 54, 72, _WHITE)
    yield f'<path d="M544 {band - 48}l43 13v33q0 36-43 53q-43-17-43-53v-33z" fill="{_STEEL}" {rim}/>'
    yield _label(str(card.armor or "–"), 544, band + 17, 48, 62, _WHITE)


def _amber(x: float, y: float, radius: float) -> str:
    corners = _star(x, y, 6, radius, radius)
    outline = _polygon(corners, _GOLD, f'stroke="#7a4d00" stroke-width="{radius / 9:.1f}"')
    return outline + _polygon(_star(x, y, 6, radius * 0.55, radius * 0.55), "#ffe08a")


def _damage(x: float, y: float, radius: float) -> str:
    return _polygon(_star(x, y, 16, radius * 1.05, radius * 0.62), _RED)


def _star(x: float, y: float, corners: int, outer: float, inner: float) -> list[tuple[float, float]]:
    """Corners around a centre, from the top, at the two radii by turns."""
    spokes = ((math.tau * n / corners, inner if n % 2 else outer) for n in range(corners))
    return [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle, radius in spokes]


def _polygon(corners: Iterable[tuple[float, float]], fill: str, more: str = "") -> str:
    return f'<polygon points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in corners)}" fill="{fill}" {more}/>'


def _box(x: int, y: int, width: int, height: int, fill: str, corner: int = 0) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" fill="{fill}"/>'


def _label(text: str, middle: int, baseline: int, size: float, room: int, fill: str) -> str:
    """One bold, centred line, made smaller and then narrower until it fits its room."""
    text = shortened(one_line(text), 70)
    if not (width := ems(text, bold=True)):
        return ""
    fitted = max(min(size, room / width), 0.55 * size)
    return (
        f'<text x="{middle}" y="{baseline - (size - fitted) * 0.35:.1f}" font-size="{fitted:.1f}" '
        f'fill="{fill}" font-weight="bold" text-anchor="middle" textLength="{min(width * fitted, room):.1f}" '
        f'lengthAdjust="spacingAndGlyphs">{escape(text)}</text>'
    )
