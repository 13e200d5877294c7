"""The reviewed list of words that may be merged or left out, `grammar/synonyms.txt`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from sys import intern

from keyforge_rules._files import bundled

FILE = "synonyms.txt"


@dataclass(frozen=True, slots=True)
class WordList:
    """The sections of the list that excuse words. Its own comments explain them."""

    filler: frozenset[str]
    synonyms: dict[str, frozenset[str]]
    idle: dict[str, frozenset[str]]
    alike: dict[str, frozenset[str]]


@cache
def word_list() -> WordList:
    """The list, read once."""
    sections = _sections()
    synonyms: dict[str, frozenset[str]] = {}
    for group in (entry.split() for entry in sections["synonyms"]):
        synonyms.update({word: synonyms.get(word, frozenset()).union(group) for word in group})
    return WordList(
        frozenset(" ".join(sections["filler"]).split()),
        synonyms,
        _by_name(sections["idle"]),
        _by_name(sections["alike"]),
    )


@cache
def features() -> dict[str, str]:
    """What each word tells, as "your" tells an "owner". Parsing needs no other section."""
    return {word: feature for feature, words in _by_name(_sections()["features"]).items() for word in words}


def _sections() -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in (bundled("grammar") / FILE).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            entries = sections[line.strip("[]")] = []
        elif entry := line.partition("#")[0].strip():
            entries.append(entry)
    return sections


def _by_name(entries: list[str]) -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {}
    for names, _, words in (entry.partition(": ") for entry in entries):
        listed = frozenset(map(intern, words.split()))
        table.update({name: table[name] | listed if name in table else listed for name in names.split()})
    return table


def is_filler(word: str) -> bool:
    """Whether the word adds nothing, wherever the grammar lets it be left out."""
    return word in word_list().filler


def synonyms_of(word: str) -> frozenset[str]:
    """The word and those that mean the same, without the ending -s of a verb or a plural."""
    known = word_list().synonyms
    forms = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((known[form] for form in forms if form in known), frozenset((word,)))


def are_synonyms(one: str, other: str) -> bool:
    """Whether either word could stand for the other."""
    forms = {other, other.removesuffix("s"), other.removesuffix("es")}
    return other == one.removesuffix("s") or not forms.isdisjoint(synonyms_of(one))
