"""Shorthand, loose phrases and other games' words, put into the game's own by `grammar/idioms.txt`.

That file explains its patterns. Only a sentence that cannot be read as it was typed comes here. Each word
of the result keeps the place of the typed words that it stands for. `grammar/doubts.txt` lists the loose
phrases that have more than one meaning.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from keyforge_rules._files import bundled
from keyforge_rules.text.diagnostics import Span
from keyforge_rules.text.parsing.forest import Refusal
from keyforge_rules.text.parsing.productions import spellings
from keyforge_rules.text.words.lexicon import Word

Words = tuple[Word, ...]

_PART = re.compile(r'"[^"]"|!?<\w+>|!?(?:[^\s()\[\]{}|]+(?:\(e?s\))?)+|\S')
_PUNCTUATION = {
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "|": "|",
    "{": "(?P<stretch>",
    "}": ")",
    "^": "(?<=^ )",
    "$": "$",
}
_ANY_WORDS = {"…": r"(?:[^ ,;]+ )+?", "……": r"(?:\S+ )+?"}
_THIRD_PERSON = {"have": "has", "ready": "readies", "search": "searches"}


@dataclass(frozen=True, slots=True)
class Speaker:
    """The card whose text it is: what it calls itself, and whether "he" or "she" can only be that card."""

    noun: str
    is_only_person: bool


@dataclass(frozen=True, slots=True)
class Idiom:
    """One line of the file. A `sure` idiom holds wherever it matches; another, if the sentence then reads."""

    line: str
    pattern: re.Pattern[str]
    meaning: tuple[str, ...]
    sure: bool

    def applied(self, match: re.Match[str], words: Words, speaker: Speaker) -> Words:
        """The words, with the idiom's meaning in place of the stretch that it matched."""
        start, end = _places(match, "stretch")
        kept = {name: words[slice(*_places(match, name))] for name, said in match.groupdict().items() if said}
        typed = words[start:end] or words[max(start - 1, 0) :][:1]
        inflected = any(name.startswith("ending") and _places(match, name)[0] == start for name in kept)
        meant: list[Word] = []
        for part in self.meaning:
            if part in self.pattern.groupindex:
                meant += kept.get(part, ())
            else:
                meant += (_word(text, typed) for text in _spelled_out(part, speaker, inflected=inflected))
        return (*words[:start], *meant, *words[end:])


def with_sure_idioms(words: Sequence[Word], speaker: Speaker) -> Words:
    """The words with every sure idiom applied, in the order of the file."""
    plain = tuple(words)
    said = _spelling(plain, speaker)
    for idiom in idioms():
        start = 0
        while idiom.sure and (match := idiom.pattern.search(said, start)):
            after = len(said) - match.end("stretch")
            plain = idiom.applied(match, plain, speaker)
            said = _spelling(plain, speaker)
            if not after:
                break
            start = max(len(said) - after, match.start() + 1)
    return plain


def guesses(words: Words, speaker: Speaker, stuck_at: int) -> Iterator[Words]:
    """The words with one more idiom applied, for each that could get the parser past the word `stuck_at`."""
    said = _spelling(words, speaker)
    for idiom in idioms():
        for match in () if idiom.sure else _overlapping(idiom.pattern, said):
            if _places(match, "stretch")[0] <= stuck_at + 1:
                yield idiom.applied(match, words, speaker)


def doubt_about(words: Words, earlier: Sequence[Sequence[Word]], speaker: Speaker) -> Refusal | None:
    """The first loose phrase that could be taken in two ways, given the ability's earlier sentences."""
    lead = f" @{speaker.noun} ." + "".join(f"{_spelling(tuple(one), speaker)}." for one in earlier)
    said, skipped = lead + _spelling(words, speaker), lead.count(" ")
    for pattern, cause in _doubts():
        for match in _overlapping(pattern, said):
            start, end = (place - skipped for place in _places(match, "stretch"))
            if start >= 0:
                return Refusal(start, end, "unsupported-phrase", cause)
    return None


def _overlapping(pattern: re.Pattern[str], said: str, start: int = 0) -> Iterator[re.Match[str]]:
    """Where the pattern occurs in a `_spelling`. Matches may share their context."""
    while match := pattern.search(said, start):
        yield match
        start = match.start() + 1


def _spelling(words: Words, speaker: Speaker) -> str:
    """The sentence as patterns see it: a space before and after each word, and the card's own name as "~"."""

    def spelled(word: Word) -> str:
        if (
            word.text in ("he", "she", "him", "her", "his", "himself", "herself")
            and not speaker.is_only_person
        ):
            return "_"
        if word.role("KEYWORD") or word.role("VALUED_KEYWORD"):  # a set may call its keyword "Mill"
            return "_"
        return "~" if word.role("SELF") else word.text.replace(" ", "_")

    return f" {' '.join(map(spelled, words))} "


def _places(match: re.Match[str], group: str) -> tuple[int, int]:
    start, end = (match.string.count(" ", 0, at) - 1 for at in match.span(group))
    return start, end


def _spelled_out(part: str, speaker: Speaker, *, inflected: bool) -> list[str]:
    if part == "~":
        return ["this", speaker.noun]
    verb, inflects, _ = part.partition("(s)")
    return [(_THIRD_PERSON.get(verb) or f"{verb}s") if inflects and inflected else verb]


def _word(text: str, typed: Words) -> Word:
    span = Span(min(word.span.start for word in typed), max(word.span.end for word in typed))
    roles = (("NUMBER", int(text)),) if text.isdigit() else ()
    return Word(text, roles, replace(typed[0].token, word=text, typed=text, span=span), span)


@cache
def idioms() -> tuple[Idiom, ...]:
    """The idioms of the file, in its order."""
    found = []
    for pattern, arrow, meaning in _lines("idioms.txt"):
        if arrow != ":=":
            names: list[str] = []
            compiled = _compiled(pattern, names)
            parts = tuple(_group_for(part, names) for part in meaning.split())
            found.append(Idiom(f"{pattern} {arrow} {meaning}".rstrip(), compiled, parts, arrow == "=>"))
    return tuple(found)


@cache
def _doubts() -> tuple[tuple[re.Pattern[str], str], ...]:
    lines = _lines("doubts.txt")
    return tuple((_compiled(pattern, []), cause) for pattern, arrow, cause in lines if arrow == "!>")


@cache
def _classes() -> dict[str, str]:
    classes: dict[str, str] = {}
    for name, arrow, members in (*_lines("idioms.txt"), *_lines("doubts.txt")):
        if arrow == ":=":
            classes[name] = "|".join(filter(None, (classes.get(name), *members.split())))
    return classes


def _lines(file_name: str) -> Iterator[list[str]]:
    """Each line of a list, as its left side, its arrow and its right side."""
    for line in (bundled("grammar") / file_name).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield re.split(r"(?: |^)(=>|\?>|!>|:=)(?: |$)", line)


def _compiled(pattern: str, names: list[str]) -> re.Pattern[str]:
    source = _regex(pattern if "{" in pattern else f"{{{pattern}}}", _classes(), names)
    return re.compile(f"(?<= ){source}")


def _group_for(part: str, unused: list[str]) -> str:
    """A class or an ellipsis in a meaning stands for the next one like it in the pattern."""
    if part not in _ANY_WORDS and not part.startswith("<"):
        return part.strip('"')
    place = unused.index(part)
    unused[place] = ""
    return f"kept{place}"


def _regex(pattern: str, classes: dict[str, str], names: list[str]) -> str:
    """The pattern over a sentence's `_spelling`. `names` gets what a meaning can call each kept group."""
    parts: list[str] = []
    is_replaced = False
    for part in _PART.findall(pattern):
        if part in _PUNCTUATION:
            is_replaced = part == "{" or (is_replaced and part != "}")
            parts.append(_PUNCTUATION[part])
        elif part.startswith("!"):
            choices = _choices(classes.get(part[1:], part[1:]), classes)
            is_first = all(one.startswith("(?<!") for one in parts)
            parts += (f"(?<! {one} )" if is_first else f"(?!{one} )" for one in choices)
        elif part in _ANY_WORDS or part in classes:
            words = _ANY_WORDS.get(part) or _member_of(classes[part], classes)
            parts.append(f"(?P<kept{len(names)}>{words})")
            names.append(part if is_replaced else "")
        else:
            forms = [list(map(re.escape, spellings(f'"{one}"'))) for one in _split(part.strip('"'))]
            plain = "|".join(one[0] for one in forms)
            endings = "|".join(one[1] for one in forms if one[1:])
            parts.append(
                f"(?:(?:{plain}) |(?P<ending{len(parts)}>(?:{endings}) ))" if endings else f"(?:{plain}) "
            )
    return "".join(parts)


def _member_of(members: str, classes: dict[str, str]) -> str:
    choices = "|".join(_choices(members.removeprefix("!|"), classes))
    return rf"(?:(?!(?:{choices}) )\S+ )+?" if members.startswith("!|") else f"(?:{choices}) "


def _split(slash_list: str) -> list[str]:
    return ["/"] if slash_list == "/" else slash_list.split("/")


def _choices(members: str, classes: dict[str, str]) -> Iterator[str]:
    for member in members.split("|"):
        if member in classes:
            yield from _choices(classes[member], classes)
        elif member == "#":
            yield from (r"\d" * length for length in range(1, 5))
        else:
            yield from map(re.escape, spellings(f'"{member}"'))
