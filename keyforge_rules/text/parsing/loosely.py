"""Parsing a sentence that is not in the game's own words, by finding the idioms that make it so."""

from __future__ import annotations

import heapq
import re
from collections.abc import Callable, Sequence
from itertools import count, pairwise

from keyforge_rules.text.diagnostics import Fault
from keyforge_rules.text.parsing.earley import where_stuck
from keyforge_rules.text.parsing.parser import Parse, terminals_of
from keyforge_rules.text.words.idioms import Speaker, Words, doubt_about, guesses, with_sure_idioms
from keyforge_rules.text.words.lexicon import Word

_MOST_GUESSES = 40
_PERSONS = frozenset(("guy", "dude", "fellow", "gal", "lad"))


def speaker_of(kind: str, words: Sequence[Word]) -> Speaker:
    """A card of this type and text. Only a creature, or an upgrade's, is "he" or "she"."""
    is_creature = kind in ("creature", "token creature", "upgrade")
    others = any(word.text in _PERSONS and before.text != "this" for before, word in pairwise(words))
    return Speaker("creature" if is_creature else "card", is_creature and not others)


def parse_loosely(
    typed: Words, earlier: Sequence[Sequence[Word]], speaker: Speaker, attempt: Callable[[Words], Parse]
) -> tuple[Words, Parse]:
    """The sentence in the game's own words, and its parse. Failing that, the wording that got furthest.

    Idioms that are not sure are tried one by one, each time on the wording with the fewest words left over.
    None is tried if a phrase is in doubt, as it stands or after the ability's `earlier` sentences.
    """
    sure = with_sure_idioms(typed, speaker) or typed
    for words in (typed, sure):
        if doubt := doubt_about(words, earlier, speaker):
            return words, Parse(refusal=doubt)
    order, seen = count(), {sure}
    waiting: list[tuple[int, int, Words, int]] = []
    furthest: tuple[int, Words, Parse] | None = None
    fresh = [sure]
    while True:
        for words in fresh:
            if found := attempt(words):
                return words, found
            stuck_at = len(words) if found.work else where_stuck(list(map(terminals_of, words))).at
            left = -1 if found.refusal else len(words) - stuck_at
            heapq.heappush(waiting, (left, next(order), words, stuck_at))
            furthest = furthest if furthest and furthest[0] <= left else (left, words, found)
        if not waiting or len(seen) > _MOST_GUESSES:
            assert furthest is not None
            return furthest[1:]
        _, _, words, stuck_at = heapq.heappop(waiting)
        guessed = (with_sure_idioms(guess, speaker) for guess in guesses(words, speaker, stuck_at))
        fresh = [one for one in dict.fromkeys(guessed) if one and one not in seen]
        seen.update(fresh)


def warning_for(typed: Words, meant: Words) -> Fault:
    """The warning that shows a designer how loose words were taken. It points at the first of them."""
    changed = [word for word in typed if not any(word is kept for kept in meant)]
    changed = changed or [word for word in meant if not any(word is kept for kept in typed)] or list(typed)
    spelled = " ".join(
        word.token.typed if word.roles and " " not in word.text else word.text for word in meant
    )
    shown = re.sub(r" ([,;:)]|'s)|(?<=[(+-]) ", r"\1", spelled).replace("amber", "æmber")
    return Fault("loose-wording", f'In the game\'s own words, this is read as "{shown}".', changed[0].span)
