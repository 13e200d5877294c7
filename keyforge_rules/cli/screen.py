"""Headings, paragraphs and boards on standard output."""

from __future__ import annotations

import sys

from rich.console import Console
from rich.text import Text

from keyforge_rules.cli.common import printable
from keyforge_rules.display.board import Board

_WIDEST = 110
_IN_ASCII = str.maketrans("─│╌╎┌┐└┘├═·…", "-|.:+++++=|~")


class Screen:
    """Standard output, in color if it is a terminal. Nothing that it is given is read as markup."""

    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._console.width = min(self._console.width, _WIDEST)
        self._narrow = not _can_print("".join(map(chr, _IN_ASCII)))

    def heading(self, text: str) -> None:
        self.say()
        self.say(text, "bold underline")

    def say(self, text: str = "", style: str = "", *, indent: int = 0, hang: int = 0) -> None:
        """A paragraph, indented so far, with all lines but the first `hang` further."""
        width = max(self._console.width - indent - hang, 10)
        for index, line in enumerate(Text(self._fitted(text), style).wrap(self._console, width)):
            line.rstrip()
            self._console.print(Text(" " * (indent + hang * (index > 0))) + line, soft_wrap=True)

    def verbatim(self, text: str) -> None:
        self._console.print(Text(self._fitted(text)), soft_wrap=True)

    def board(self, board: Board) -> None:
        self.say()
        if self._narrow:
            self.verbatim(board.text(self._console.width))
        else:
            self._console.print(board)
        self.say()

    def _fitted(self, text: str) -> str:
        text = printable(text)
        text = text.translate(_IN_ASCII) if self._narrow else text
        return text if _can_print("æ") else text.replace("æ", "a")


def _can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
