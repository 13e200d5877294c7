"""What each column of a sheet of cards holds, as its header tells."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal, get_args

from keyforge_rules.documents.tables import Headers, Line, header_words
from keyforge_rules.effects.terms import KeywordName

KEYWORDS = frozenset(name.replace("-", " ") for name in get_args(KeywordName))
TIMINGS = {
    **{word: word.title() for word in ("play", "action", "omni", "destroyed", "scrap", "fate")},
    **{f"{after}{use}": f"After {use.title()}" for after in ("", "after ") for use in ("reap", "fight")},
    "before fight": "Before Fight",
    "played": "Play",
}
"""The label that each way of naming a timing stands for."""

_FACTS = Headers(
    {
        "name": ("name", "card name", "card title", "title", "card", "cards"),
        "id": ("id", "card id"),
        "house": ("house", "card house", "houses", "house name", "faction"),
        "type": ("type", "card type", "type line", "types", "kind"),
        "power": (
            *("power", "pow", "pwr", "base power", "printed power", "card power", "creature power"),
            *("strength", "str", "attack", "atk", "p"),
        ),
        "armor": (
            *("armor", "armour", "arm", "base armor", "base armour", "printed armor", "card armor"),
            *("creature armor", "defense", "defence", "def", "shield"),
        ),
        "power/armor": ("power/armor", "power/armour", "p/a", "pow/arm", "stats"),
        "amber": (
            *("amber", "raw amber", "bonus amber", "amber bonus", "amber count", "amber pips", "amber icons"),
            *("pips", "bonus", "amber pip", "pip", "bonus icons", "bonus pips", "icons", "printed amber"),
            *("amber value", "number of pips", "pip count", "amber bonus icons", "bonus amber icons", "æ"),
        ),
        "token": ("token", "is token"),
        "half": ("half",),
        "rarity": ("rarity",),
        "number": ("number", "card number", "no", "card no", "collector number", "num"),
        "ignore": ("ignore",),
    },
    suffice=lambda facts: "name" in facts,
)
FACT_HEADERS = frozenset(
    {"house", "type", "power", "armor", "amber", "traits", "keywords", "text", "ability"}
)

_TEXT_WORDS = frozenset({
    "text", "textbox", "ability", "abilities", "effect", "effects", "passive", "static", "constant",
})  # fmt: skip
_FILLERS = frozenset({
    "card", "rules", "rule", "game", "box", "oracle", "printed", "full", "main", "primary", "secondary",
    "additional", "extra", "other", "special", "first", "second", "third", "st", "nd", "rd", "one", "two",
    "three", "four", "i", "ii", "iii", "iv", "a", "b", "c", "on", "when", "line", "list", "description",
    "creature",
})  # fmt: skip
"""Words that add nothing to a header: "Extra Card Text" is "Text"."""
_LAST_RESORTS = (["rules"], ["description"], ["card", "description"], ["wording"])
"""Headers that give the text only if no other column does."""
_TRAIT_WORDS = frozenset({"trait", "traits", "subtype", "subtypes", "sub type", "tribe", "race"})
_COMMENTARY = frozenset({
    "note", "notes", "remark", "remarks", "comment", "comments", "feedback", "todo", "flavor", "flavour",
    "lore", "quote", "art", "old", "previous", "original", "former", "reminder", "synergies",
})  # fmt: skip
_BOOKKEEPING = frozenset({
    "artist", "artwork", "illustrator", "image", "img", "picture", "url", "link", "designer", "author",
    "creator", "owner", "by", "status", "date", "updated", "created", "version", "set", "expansion",
    "count", "copies", "quantity", "qty", "id", "number", "rating", "score", "aerc", "sas", "control",
    "expected", "protection", "effective", "efficiency", "disruption", "recursion", "cheating", "wins",
    "losses", "min", "max",
})  # fmt: skip


@dataclass(frozen=True, slots=True)
class TextColumn:
    """A column that holds a part of the card's text. `label` is the timing or keyword that heads it."""

    fact: str
    """Its key in a row."""
    kind: Literal["text", "keywords", "keyword", "timed", "timing", "enhance"]
    label: str = ""


def card_columns(line: Line) -> dict[str, int]:
    """The column of each fact, or nothing if the line is no header of cards.

    The text and the traits may each take several columns, whose facts are `text 4`, `traits 6` and so on.
    """
    columns = _FACTS.columns_of(line)
    if not columns:
        return {}
    texts = text_columns(line)
    if not any(text.kind == "text" for text in texts) and not (texts and columns.keys() & {"house", "power"}):
        return {}
    titles = [" ".join(_telling_words(cell)) for cell in line.cells[:500]]
    traits = {f"traits {column}": column for column, title in enumerate(titles) if title in _TRAIT_WORDS}
    return columns | traits | {text.fact: int(text.fact.split()[1]) for text in texts}


def text_columns(header: Line) -> list[TextColumn]:
    """The columns that make up a card's text: by their numbers, and otherwise from left to right."""
    cells = header.cells[:500]
    found = {column: text for column, cell in enumerate(cells) if (text := _text_column(cell, column))}
    if not any(text.kind == "text" for text in found.values()):
        titles = list(map(header_words, cells))
        for column in [titles.index(title) for title in _LAST_RESORTS if title in titles][:1]:
            found[column] = TextColumn(f"text {column}", "text")

    def order(column: int) -> tuple[int, bool, int]:
        number = re.search("[0-9]{1,3}", cells[column])
        return int(number[0]) if number else 0, found[column].kind != "timing", column

    return [found[column] for column in sorted(found, key=order)]


def is_commentary(title: str) -> bool:
    """Whether a header, such as Notes or Old Text, says that whatever is under it is not to be played."""
    return not _COMMENTARY.isdisjoint(header_words(title))


def is_bookkeeping(title: str) -> bool:
    """Whether a header is one of those, such as Artist or a rating, that seldom bear on how a card plays."""
    return title.strip() in ("#", "Other") or not _BOOKKEEPING.isdisjoint(header_words(title))


def timing_label(words: str) -> str | None:
    """`Play/After Reap` for "play / reap", and so on. None if the words name no timings."""
    timings = [" ".join(_telling_words(part)) for part in words.split("/")]
    return "/".join(TIMINGS[timing] for timing in timings) if all(map(TIMINGS.get, timings)) else None


def _text_column(title: str, column: int) -> TextColumn | None:
    fact, words = f"text {column}", _telling_words(title)
    rest = " ".join(word for word in words if word not in _TEXT_WORDS)
    if not rest:
        return TextColumn(fact, "text") if words else None
    if rest in ("keyword", "keywords", "key words"):
        return TextColumn(fact, "keywords")
    if rest in ("trigger", "timing"):
        return TextColumn(fact, "timing")
    if rest in ("enhance", "enhances", "enhancement", "enhancements"):
        return TextColumn(fact, "enhance", "Enhance")
    if rest in KEYWORDS:
        return TextColumn(fact, "keyword", rest.title())
    label = timing_label(re.sub("|".join(sorted(_TEXT_WORDS, reverse=True)), "", title.lower()))
    return TextColumn(fact, "timed", label) if label else None


def _telling_words(title: str) -> list[str]:
    """A header's words, without its numbering and the words that add nothing."""
    return [word for word in header_words(re.sub("[0-9]+", " ", title[:100])) if word not in _FILLERS]
