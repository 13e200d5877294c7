"""A board in lines of characters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from keyforge_rules.display import labels
from keyforge_rules.display.labels import Label, Role
from keyforge_rules.display.plain import one_line, shortened, width_of, wrapped
from keyforge_rules.engine.view import CardView, View

Line = list[Label]

_INSIDE = 16
_SOLID, _DASHED = ("─", "│"), ("╌", "╎")


def lines_of(view: View, names: Sequence[str], width: int) -> list[Line]:
    """The board, far player first. A battleline that is wider than `width` goes on in another row."""
    far, near = labels.seats_of(view)
    status = shortened(f" {labels.status_of(view, names)} ", max(width - 4, 2))
    return [
        *_summary(view, far, names, width),
        *_boxes(view.sides[far].references + view.sides[far].artifacts, names, width),
        *(_boxes(view.sides[far].battleline, names, width) or [[Label("(no creatures)", "faint")]]),
        [Label("══", "faint"), Label(status), Label("═" * (width - 2 - width_of(status)), "faint")],
        *(_boxes(view.sides[near].battleline, names, width) or [[Label("(no creatures)", "faint")]]),
        *_boxes(view.sides[near].references + view.sides[near].artifacts, names, width),
        *_summary(view, near, names, width),
    ]


def _summary(view: View, player: int, names: Sequence[str], width: int) -> Iterator[Line]:
    side = view.sides[player]
    head = [
        Label(shortened(names[player], max(width - 2, 1)), "name"),
        Label(f"æmber {side.amber}", "amber"),
        Label(f"key cost {side.key_cost}"),
        Label(one_line(f"keys: {' '.join(side.keys) or 'none'}")),
    ]
    if side.houses:
        head.append(Label(shortened(labels.houses_of(side.houses), max(width - 2, 1)), "faint"))
    yield from _flowed(head, " · ", width)
    yield from ([Label(line, "faint")] for line in wrapped(labels.piles_of(side), width, 9))
    for title, pile in (("Hand", side.hand), ("Archives", side.archives)):
        if cards := labels.seen_in(pile):
            by_house: dict[str, list[str]] = {}
            for card in sorted(cards, key=lambda card: card.houses):
                by_house.setdefault(labels.houses_of(card.houses), []).append(labels.name_of(card))
            listing = " · ".join(
                f"{', '.join(held)} ({house or 'no house'})" for house, held in by_house.items()
            )
            yield from ([Label(line)] for line in wrapped(f"{title}: {listing}", width, 99))


def _flowed(parts: Sequence[Label], gap: str, width: int) -> list[Line]:
    lines: list[Line] = []
    for part in parts:
        if lines and _width(lines[-1]) + len(gap) + width_of(part.text) <= width:
            lines[-1] += [Label(gap, "faint"), part]
        else:
            lines.append([part])
    return lines


def _width(line: Line) -> int:
    return sum(width_of(label.text) for label in line)


def _boxes(cards: Sequence[CardView], names: Sequence[str], width: int) -> list[Line]:
    lines: list[Line] = []
    across = max(1, width // (_INSIDE + 2))
    for start in range(0, len(cards), across):
        row = cards[start : start + across]
        texts = [_contents(card, names) for card in row]
        boxes = [_box(card, text, max(map(len, texts))) for card, text in zip(row, texts, strict=True)]
        lines += [[label for part in parts for label in part] for parts in zip(*boxes, strict=True)]
    return lines


def _contents(card: CardView, names: Sequence[str]) -> list[Line]:
    lines = [[Label(line, "name")] for line in wrapped(labels.name_of(card), _INSIDE, 2)]
    if card.houses:
        lines.append([Label(shortened(labels.houses_of(card.houses), _INSIDE), "faint")])
    numbers = [
        Label(f"{noun} {number}", role)
        for noun, number, role in _numbers(card)
        if number or (noun == "power" and card.type == "creature")
    ]
    lines += _flowed(numbers, " ", _INSIDE)
    for text, role in labels.notes_on(card, names):
        lines += [[Label(line, role)] for line in wrapped(text, _INSIDE, 2)]
    return lines


def _numbers(card: CardView) -> list[tuple[str, int, Role]]:
    return [
        ("power", card.power, "plain"),
        ("armor", card.armor, "plain"),
        ("damage", card.damage, "damage"),
        ("æmber", card.amber, "amber"),
    ]


def _box(card: CardView, contents: list[Line], height: int) -> list[Line]:
    dash, wall = _DASHED if card.token else _SOLID
    role: Role = "faint" if card.exhausted else "plain"
    title = " token " if card.token else "" if card.type == "creature" else f" {one_line(card.type)} "
    body = [
        [Label(wall, role), *line, Label(" " * (_INSIDE - _width(line))), Label(wall, role)]
        for line in contents + [[]] * (height - len(contents))
    ]
    return [[Label(f"┌{title.center(_INSIDE, dash)}┐", role)], *body, [Label(f"└{dash * _INSIDE}┘", role)]]
