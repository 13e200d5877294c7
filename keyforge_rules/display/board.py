"""The board that draws itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from keyforge_rules.display.plain import NAMES, one_line
from keyforge_rules.display.svg import svg_of
from keyforge_rules.display.terminal import lines_of
from keyforge_rules.engine.view import View

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions
    from rich.text import Text

_STYLES = {
    "name": "bold",
    "faint": "dim",
    "damage": "red",
    "amber": "yellow",
    "state": "magenta",
    "upgrade": "green",
}


class Board:
    """A view of a game, drawn: `str()` is plain text, rich prints it in color, a notebook shows its SVG.

    It shows what the view holds and no more. The viewer's side is at the bottom, and both battlelines run
    from their left flank. `names` are the two players'.
    """

    def __init__(self, view: View, names: Sequence[str] = NAMES) -> None:
        self._view = view
        self._names = one_line(names[0]), one_line(names[1])

    def text(self, width: int = 90) -> str:
        """The board as plain text, so many columns wide."""
        lines = lines_of(self._view, self._names, width)
        return "\n".join("".join(label.text for label in line) for line in lines)

    def svg(self) -> str:
        """The board as a whole SVG document."""
        return svg_of(self._view, self._names)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        from rich.text import Text

        for line in lines_of(self._view, self._names, options.max_width):
            yield Text.assemble(*((text, _STYLES.get(role, "")) for text, role in line), no_wrap=True)
