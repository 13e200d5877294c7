"""A card's text, put together from the cells of its row."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from keyforge_rules.catalog.card_files.columns import KEYWORDS, TextColumn, timing_label
from keyforge_rules.catalog.card_files.values import BLANK
from keyforge_rules.catalog.printing import Origin
from keyforge_rules.documents import Place
from keyforge_rules.documents.tables import Row
from keyforge_rules.text.diagnostics import MOST_CHARACTERS
from keyforge_rules.text.vocabulary import folded_words

TICKS = frozenset({"x", "y", "yes", "true", "1", "✓", "✔"})
_NOTHING = BLANK | {"(vanilla)", "no", "n", "false", "0"}
_UNTIMED = frozenset({"passive", "static", "constant", "keyword"})
_KEYWORDS_WITH_VALUES = frozenset({"Assault", "Hazardous", "Splash Attack"})
_LISTED = re.compile(r"(?:\([^()]*\)|[^,;|/•·.\n\s])(?:\([^()]*\)|[^,;|/•·.\n])*")
_SENTENCE_END = re.compile(r"[.!\n\v]|\([^()]*\.\)")
_FINISHED = re.compile(r"[.!][\"”’')*_\s]*\Z")


@dataclass(frozen=True, slots=True)
class _Piece:
    """A line of the text: what was `typed` at `offset` in a cell, after any `label` that its column adds."""

    fact: str
    typed: str
    label: str = ""
    offset: int = 0

    @property
    def text(self) -> str:
        line = f"{self.label}{self.typed}".rstrip()
        return line if _FINISHED.search(line) else f"{line}."


@dataclass(frozen=True, slots=True)
class JoinedText:
    """Where a card is written whose text is not one cell as it stands."""

    row: Row
    pieces: Sequence[_Piece]

    def place(self, fact: str, offset: int | None = None) -> Place:
        """The place of a fact's cell, or of one character of the text."""
        if fact != "text":
            return self.row.place(fact, offset)
        rest = offset or 0
        for piece in self.pieces:
            if rest <= len(piece.text):
                break
            rest -= len(piece.text) + 1
        within = min(max(rest - len(piece.label), 0), len(piece.typed))
        return self.row.place(piece.fact, piece.offset + within)


def text_of(row: Row, columns: Sequence[TextColumn]) -> tuple[str, Origin]:
    """The card's text, and what finds its places. What the main text says already is not added again."""
    filled = [column for column in columns if row[column.fact].lower() not in _NOTHING]
    for column in filled:
        if len(row[column.fact]) > MOST_CHARACTERS:  # it will be refused, so it is not worth joining
            return row[column.fact], _as_text(row, column.fact)
    pieces = list(_abilities(row, filled))
    main = max(pieces, key=lambda piece: len(piece.typed), default=None)
    if main and len(filled) > 1:
        said = _sentences(main.text)
        pieces = [p for p in pieces if p is main or not all(one in said for one in _sentences(p.text))]
    if keywords := list(_keywords(row, filled)):
        said = [sentence for piece in pieces for sentence in _sentences(piece.text)]
        pieces[:0] = [keyword for keyword in keywords if not _is_said(keyword, said)]
    if len(pieces) > 1 or (pieces and (pieces[0] is not main or main.label)):
        return "\n".join(piece.text for piece in pieces), JoinedText(row, pieces)
    return (main.typed, _as_text(row, main.fact)) if main else ("", _as_text(row, columns[0].fact))


def looks_like_rules(cell: str) -> bool:
    """Whether a cell starts as card text does: with a timing such as `Play:`, or a keyword."""
    label, colon, _ = cell[:60].partition(":")
    opening = " ".join(folded_words(re.split("[.,(0-9]", cell[:60])[0]))
    return opening in KEYWORDS or bool(colon and timing_label(label))


def is_unfinished(text: str) -> bool:
    """Whether the text stops short of a full stop."""
    return not _FINISHED.search(text[-20:])


def _as_text(row: Row, fact: str) -> Row:
    """The row, with this one cell as its `text`."""
    return replace(row, columns={**row.columns, "text": row.columns[fact]})


def _abilities(row: Row, columns: Sequence[TextColumn]) -> Iterator[_Piece]:
    timing = ""
    for column in columns:
        typed = row[column.fact]
        if column.kind == "timing":
            timing = "" if typed.lower() in _UNTIMED else timing_label(typed) or typed.rstrip(":")
        elif column.kind == "text" or (column.kind == "timed" and typed.lower() not in TICKS):
            label, timing = column.label or timing, ""
            has_its_own = timing_label(typed.partition(":")[0]) or (looks_like_rules(typed) and ":" in typed)
            yield _Piece(column.fact, typed, f"{label}: " if label and not has_its_own else "")


def _keywords(row: Row, columns: Sequence[TextColumn]) -> Iterator[_Piece]:
    for column in columns:
        typed = row[column.fact]
        if column.kind == "keywords":
            for found in _LISTED.finditer(typed):  # keyteki writes a value as `assault:2`
                yield _Piece(column.fact, found[0].rstrip().replace(":", " "), offset=found.start())
        elif column.kind in ("keyword", "enhance"):
            if folded_words(typed)[:1] == folded_words(column.label)[:1]:
                yield _Piece(column.fact, typed)
            else:
                is_tick = typed.lower() in TICKS and not (
                    typed == "1" and column.label in _KEYWORDS_WITH_VALUES
                )
                yield _Piece(column.fact, "" if is_tick else typed, f"{column.label} ")


def _sentences(text: str) -> list[list[str]]:
    """The words of each sentence, and of each item in a list of keywords."""
    parts: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        parts += sentence.split(",") if ":" not in sentence and looks_like_rules(sentence) else [sentence]
    return [words for part in parts if (words := folded_words(part))]


def _is_said(keyword: _Piece, sentences: list[list[str]]) -> bool:
    """Whether the text has the keyword or timing too, so that its column is only an index."""
    words = [word for sentence in _sentences(keyword.text)[:1] for word in sentence]
    return any(one[: len(start)] == start for one in sentences for start in (words, ["after", *words]))
