"""Card text with words in place of the symbols that only the game's own font can show."""

from __future__ import annotations

import re

from keyforge_rules.text.words.tokens import tokens_of

_SYMBOL = re.compile("[\ue000-\uf8ff]|<[AD]>")
_RUN = re.compile(f"(?:{_SYMBOL.pattern})(?: ?(?:{_SYMBOL.pattern}))*")
_SPELLINGS = {"amber": "Æmber", "<A>": "Æmber", "<D>": "damage", "staralliance": "Star Alliance"}
_LOWER_CASE = frozenset({"damage", "capture", "draw", "discard", "power"})


def in_plain_letters(text: str) -> str:
    """The text with symbols as words, plain spaces and plain line ends. It reads as the original does."""
    lines = _RUN.sub(_in_words, text.replace("\ufeff", "")).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def _in_words(run: re.Match[str]) -> str:
    """The tide's mark and the second half of the capture icon have no word."""
    words = []
    for symbol in _SYMBOL.findall(run[0]):
        for word in [symbol] if symbol in _SPELLINGS else [token.word for token in tokens_of(symbol)]:
            known = _SPELLINGS.get(word, word if word in _LOWER_CASE else word.capitalize())
            words.append("?" if word == symbol and symbol not in _SPELLINGS else known)
    before, after = run.string[run.start() - 1 : run.start()], run.string[run.end() : run.end() + 1]
    return " " * before.isalnum() + " ".join(words) + " " * after.isalnum()
