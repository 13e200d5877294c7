"""The "did you mean" at the end of a message about a name, key or code that is not known."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterable

from keyforge_rules.text.vocabulary import folded_words

_LONGEST_COMPARED = 200


def did_you_mean(
    typed: str,
    known: Iterable[str],
    *,
    most: int = 1,
    sentence: bool = False,
    shown: Callable[[str], str] = str,
) -> str:
    """`; did you mean "x"?`, or as a `sentence`, ` Did you mean "x"?`. It is empty if nothing known is near.

    Case, accents and punctuation do not count. `shown` gives the spelling in which to offer a known word.
    """
    by_key = {_folded(each): each for each in sorted(known)}
    near = difflib.get_close_matches(_folded(typed[:_LONGEST_COMPARED]), by_key, n=most, cutoff=0.7)
    choices = " or ".join(dict.fromkeys(f'"{shown(by_key[key])}"' for key in near))
    return f"{' Did' if sentence else '; did'} you mean {choices}?" if near else ""


def _folded(text: str) -> str:
    return "".join(folded_words(text))
