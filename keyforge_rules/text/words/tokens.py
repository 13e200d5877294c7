"""Cutting text into whole words, each in one spelling and with its place in what was typed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from keyforge_rules.text.diagnostics import Span

_ICON_GLYPHS = {
    "\uf360": "amber",
    "\uf361": "damage",
    "\uf36e": "draw",
    "\uf36f": "capture",
    "\uf565": "capture",
    "\uf372": "discard",
    "\uf392": "power",
}
_HOUSE_GLYPHS = {
    "\uf379": "brobnar",
    "\uf37a": "dis",
    "\uf37b": "ekwidon",
    "\uf37c": "geistoid",
    "\uf37d": "logos",
    "\uf37e": "mars",
    "\uf37f": "skyborn",
    "\uf386": "redemption",
    "\uf387": "sanctum",
    "\uf388": "saurian",
    "\uf389": "shadows",
    "\uf38a": "staralliance",
    "\uf38b": "untamed",
    "\uf390": "unfathomable",
    "\uf391": "ouboros",
}
OFFICIAL_HOUSES = (*_HOUSE_GLYPHS.values(), "keyraken", "elders", "ironyxrebels")
_ICON_LETTERS = {"a": "amber", "d": "damage", "r": "draw", "pt": "capture"}
_SPELLINGS = {
    **_ICON_GLYPHS,
    **_HOUSE_GLYPHS,
    **{letter: icon for letter, icon in _ICON_LETTERS.items() if letter != "a"},
    "aember": "amber",
    "aembers": "amber",
    "ambers": "amber",
    "armour": "armor",
    "artefact": "artifact",
    "artefacts": "artifacts",
    "attacco": "splash",
    "propagato": "attack",
    "centre": "center",
    "colour": "color",
    "colours": "colors",
    "dmg": "damage",
    "fulfil": "fulfill",
    "neighbour": "neighbor",
    "neighbours": "neighbors",
    "neighbouring": "neighboring",
    "amongst": "among",
    "whilst": "while",
    "&": "and",
    "<": "less than",
    ">": "more than",
    "≤": "at most",
    "≥": "at least",
    "!": ".",
    "can't": "cannot",
    "doesn't": "does not",
    "don't": "do not",
    "didn't": "did not",
    "isn't": "is not",
    "aren't": "are not",
    "wasn't": "was not",
    "hasn't": "has not",
    "haven't": "have not",
    "you've": "you have",
    "you're": "you are",
    "they're": "they are",
    "they've": "they have",
    "weren't": "were not",
    "won't": "will not",
    "couldn't": "could not",
    "cant": "cannot",
    "dont": "do not",
    "doesnt": "does not",
    "isnt": "is not",
    **{f"{who}'d": f"{who} would" for who in ("you", "he", "she", "it", "they")},
    **{f"{who}'ll": f"{who} will" for who in ("you", "he", "she", "it", "they")},
    "xa": "x amber",
    "xd": "x damage",
}
_COMPOUNDS = {
    ("battle", "line"): "battleline",
    ("can", "not"): "cannot",
    ("may", "not"): "cannot",
    ("face", "down"): "facedown",
    ("face", "up"): "faceup",
    ("it", "'s"): "it is",
    ("left", "most"): "leftmost",
    ("right", "most"): "rightmost",
    ("there", "'s"): "there is",
    ("star", "alliance"): "staralliance",
    ("ironyx", "rebels"): "ironyxrebels",
}
_NEEDING_WORK = frozenset((*_SPELLINGS, *(second for _, second in _COMPOUNDS), "s", "'", "enhance"))
_SAME_CHARACTER = dict(zip("’‘ʼ“”„«»‐‑–−—·", '\'\'\'"""""-----•', strict=True))
_LOOK_ALIKE = re.compile(f"[{''.join(_SAME_CHARACTER)}]")
# Markup, the tide's mark and the second half of the capture icon say nothing.
_SILENT = frozenset("\ufeff\u200b\u200c\u200d\u00ad\uf566\uf560*_[]{}<>\\`")
_CHANGED_BY_NORMALISING = re.compile(f"[{re.escape(''.join(sorted(_SILENT)))}]|[^\x00-\x7fæÆ•\uf360-\uf392]")
_BULLET = re.compile(r"(?:^|(?<=[\n\r\v\u2028]))[ \t]*[*-](?=[ \t])")
_LABEL_IN_BRACKETS = re.compile(
    r"(\[(?:(?:on|when|after|before|played|play|reap|fight|action|omni|destroyed|scrap)[ /,]*)+)\](?!:)",
    re.IGNORECASE,
)
# Each sign keeps its length. A wide bracket is no markup, and is made narrow again below.
_SIGNS = {
    "->": ": ",
    "=>": ": ",
    "-->": ":  ",
    "→": ":",
    "⇒": ":",
    "<=": "≤ ",
    ">=": "≥ ",
    "<": "\uff1c",
    ">": "\uff1e",
}
_SIGN = re.compile(
    r"(?P<markup><+/?(?:\d+ )?[^\s<>]+?(?: ?/)?>+(?!\d)|^[ \t]*>+(?![=\d]))|-?->|=>|[→⇒]|[<>]=?", re.MULTILINE
)
"""An angle bracket is a sign, unless it is part of a tag such as <A>, or quotes a line."""
_ASIDE = re.compile(r"(?:(?<=[.\w]) +|(?<=\d\.)\s+)(?:\[[A-Z][^][:()]*\.\]|([*_])[A-Z][^*_:()]*\.\1)")
"""A sentence in square brackets or italics, set off as a reminder is: on its line, or under a value."""
_SIGN_MARKS = frozenset("<>→⇒")
_ABBREVIATION = re.compile(r"\b(?:max|min|incl|opp|dmg|pwr|i\.e)\.(?= [a-z0-9+]|,)")
_PIECE = re.compile(
    r"""(?P<line>[\n\r\v\f\x1c-\x1e\x85\u2028\u2029])
      | (?P<word>[0-9]+(?:st|nd|rd|th)?\b | [0-9]+ | [^\W\d_]+(?:'(?:t|ve|re|d|ll)\b)? | '(?<=\w')s\b)
      | (?P<hyphen>(?<=\w)-(?=[^\W\d_]))
      | (?P<mark>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_ICON_RUN = re.compile(r"pt|[adr]")


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one takes thrice as long to make
class Token:
    """A word, number or mark. `word` is its one spelling, in lower case; `typed` keeps its letter case."""

    word: str
    typed: str
    span: Span
    starts_line: bool = False
    follows_space: bool = True

    @property
    def capitalised(self) -> bool:
        """Whether it begins with a capital."""
        return self.typed[:1].isupper()


@lru_cache(maxsize=16)  # a card's text is cut for its fingerprint, and again to be read
def tokens_of(text: str) -> tuple[Token, ...]:
    """The text's tokens. Hyphens within words, markup and white space leave none."""
    tokens: list[Token] = []
    enhancing = quoting = False
    for token in _pieces(text):
        if token.word not in _NEEDING_WORK and not enhancing:
            tokens.append(token)
            continue
        last = tokens[-1] if tokens else None
        if last and (compound := _COMPOUNDS.get((last.word, token.word))):
            span = Span(tokens.pop().span.start, token.span.end)
            token = replace(last, word=compound, typed=text[span.start : span.end], span=span)
        elif (
            last and token.word == "s" and last.word.isdigit() and not token.follows_space
        ):  # a name's plural
            token = replace(last, word=f"{last.word}s", span=Span(tokens.pop().span.start, token.span.end))
        elif last and token.word == "'":
            after_word = last.word[-1].isalnum() and not token.follows_space
            if after_word and (last.word.endswith("s") or not quoting):
                token = replace(token, word="'s")
            else:
                quoting = not quoting
        enhancing = token.word == "enhance" or (enhancing and token.word != ".")
        if enhancing and not _ICON_RUN.sub("", token.word):
            words = [_ICON_LETTERS[letter] for letter in _ICON_RUN.findall(token.word)]
        else:
            words = _SPELLINGS.get(token.word, token.word).split()
        tokens.append(replace(token, word=words[0]) if words[0] != token.word else token)
        for word in words[1:]:
            tokens.append(Token(word, word, token.span, follows_space=False))
    return tuple(tokens)


def _pieces(text: str) -> Iterator[Token]:
    plain, places = _normalised(text)
    starts_line = True
    for match in _PIECE.finditer(plain):
        sort = match.lastgroup
        if sort == "line":
            starts_line = True
        elif sort != "hyphen":
            typed, (start, end) = match[0], match.span()
            span = Span(places[start], places[end - 1] + 1)
            follows_space = start == 0 or plain[start - 1].isspace()
            yield Token(typed.casefold().replace("æ", "ae"), typed, span, starts_line, follows_space)
            starts_line = False


def _normalised(text: str) -> tuple[str, Sequence[int]]:
    """The text without accents or markup, and where each of its characters came from."""
    text = _LOOK_ALIKE.sub(lambda match: _SAME_CHARACTER[match[0]], text)
    if "*" in text or "-" in text:
        text = _BULLET.sub(lambda match: match[0][:-1] + "•", text)
    if not _SIGN_MARKS.isdisjoint(text):
        text = _SIGN.sub(lambda match: match["markup"] or _SIGNS[match[0]], text)
    text = with_round_brackets(text)
    text = _LABEL_IN_BRACKETS.sub(r"\1:", text) if "[" in text else text
    text = _ABBREVIATION.sub(lambda match: match[0].replace(".", "_"), text)
    parts: list[str] = []
    places: list[int] = []
    done = 0
    for match in _CHANGED_BY_NORMALISING.finditer(text):
        at, letters = match.start(), "" if match[0] in _SILENT else unicodedata.normalize("NFKD", match[0])
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
        if text[at - 1 : at].isdigit() and _joins_figures(match[0], plain or text[at + 1 : at + 2]):
            plain = match[0]
        parts += text[done:at], plain
        places += *range(done, at), *[at] * len(plain)
        done = at + 1
    return "".join(parts) + text[done:], [*places, *range(done, len(text))]


def _joins_figures(mark: str, following: str) -> bool:
    """Whether one number would be made of "2*3" or "2²", were the mark left out or made plain."""
    return following[:1].isdigit() and unicodedata.category(mark) not in ("Cf", "Nd")


def with_round_brackets(text: str) -> str:
    """The text, with each aside in square brackets or italics written as a reminder. It keeps its length."""
    return _ASIDE.sub(_in_round_brackets, text) if ".]" in text or ".*" in text or "._" in text else text


def _in_round_brackets(aside: re.Match[str]) -> str:
    gap = len(aside[0]) - len(aside[0].lstrip())
    return f"{aside[0][:gap]}({aside[0][gap + 1 : -1]})"
