"""Parsing a sentence that is not in the game's own words, by finding every set of idioms that makes it so."""

from __future__ import annotations

import heapq
import re
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from keyforge_rules.text.diagnostics import Fault
from keyforge_rules.text.parsing.claims import upheld
from keyforge_rules.text.parsing.earley import TooComplexError, stuck_at
from keyforge_rules.text.parsing.forest import Refusal
from keyforge_rules.text.parsing.parser import Parse, terminals_of
from keyforge_rules.text.words.idioms import doubts
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.rewording import Rewording, Words, spelled
from keyforge_rules.text.words.word_patterns import Match

_MOST_TRIED = 120
_REACH_OF_A_DOUBT = 5  # words after it, at which the parser may be stuck because of it
_HOPELESS = 1000  # words left over, if one of them is not the grammar's
Attempt = Callable[[Words], Parse]
Step = tuple[Match, Rewording]


class _Tried(NamedTuple):
    """A wording and its parse. If there is none, the parser is stuck `at` a word, with so many `left`.

    One with an unknown word is not parsed at all, and is stuck at -1.
    """

    wording: Rewording
    found: Parse
    at: int
    left: int
    is_miscast: bool = False
    """Whether it parses, but not as its idioms claim."""


def parse_loosely(typed: Rewording, attempt: Attempt) -> list[tuple[Words, Parse]]:
    """Each way to put the sentence into the game's own words with no idiom to spare, and its parse.

    Failing that, the one wording that got furthest. An idiom is tried if it could get the parser past the
    word at which it is stuck, and the wordings with the fewest words left over go first. One that gets no
    further by itself may still be needed with another, so those have a turn when nothing else is left.
    """
    first = furthest = _tried(typed, attempt)
    read = [first] if first.found else []
    order, seen = count(1), {(typed.uses, typed.claims)}
    waiting = [] if read else [(first.left, 0, first)]
    stalled: list[_Tried] = []
    while waiting or (stalled and not read and len(seen) < _MOST_TRIED // 3):
        last = heapq.heappop(waiting)[2] if waiting else stalled.pop(0)
        for match, wording in _steps_from(last):
            if (wording.uses, wording.claims) in seen or any(
                one.wording.uses <= wording.uses for one in read
            ):
                continue
            if len(seen) > _MOST_TRIED:
                if read:  # another meaning might be among those not tried
                    raise TooComplexError
                return [_refused(furthest)]
            seen.add((wording.uses, wording.claims))
            step = _tried(wording, attempt)
            if step.found:
                read.append(step)
            elif _is_progress(last, match, step):
                heapq.heappush(waiting, (step.left, next(order), step))
                furthest = step if step.left < furthest.left and not step.is_miscast else furthest
            elif not step.is_miscast:
                stalled.append(step)
    needed = (one for one in read if not any(other.wording.uses < one.wording.uses for other in read))
    ways: dict[Words, Parse] = {}
    for one in needed:  # two idioms may give the same words, each as its own kind of phrase
        before = ways.get(one.wording.words, Parse())
        effects, abilities = before.effects + one.found.effects, before.abilities + one.found.abilities
        ways[one.wording.words] = Parse(tuple(dict.fromkeys(effects)), tuple(dict.fromkeys(abilities)))
    return list(ways.items()) or [_refused(furthest)]


def _tried(wording: Rewording, attempt: Attempt) -> _Tried:
    words = wording.words
    found, terminals = attempt(words), list(map(terminals_of, words))
    if not all(terminals):
        return _Tried(wording, found, at=-1, left=_HOPELESS + terminals.count(frozenset()))
    if found and wording.uses:
        found = upheld(found, words, wording.claims)
        return _Tried(wording, found, at=len(words), left=0, is_miscast=not found)
    at = len(words) if found.work else stuck_at(terminals)
    return _Tried(wording, found, at, -1 if found.refusal else len(words) - at)


def _steps_from(last: _Tried) -> list[Step]:
    """The idioms worth trying next. A word that the grammar lacks has to go, whatever else does."""
    steps = list(last.wording.next_steps())
    if last.at >= 0:
        return [(match, step) for match, step in steps if match.start <= last.at + 1]
    preparing = (one for one in steps if _losing_an_unknown_word(one[1], list(one[1].next_steps())))
    return _losing_an_unknown_word(last.wording, steps) or list(preparing)


def _losing_an_unknown_word(wording: Rewording, steps: list[Step]) -> list[Step]:
    """Those of the steps that replace the first such word that any of them does."""
    for word in (word for word in wording.words if not terminals_of(word)):
        if without := [one for one in steps if not any(kept is word for kept in one[1].words)]:
            return without
    return []


def _is_progress(last: _Tried, match: Match, step: _Tried) -> bool:
    if last.at < 0 or step.left < last.left:
        return True
    return match.end >= last.at and step.at > min(match.start, last.at - 1) and last.left > 0


def _refused(furthest: _Tried) -> tuple[Words, Parse]:
    """The wording that got furthest, with advice if it is stuck at a phrase that has no one meaning."""
    words = furthest.wording.words
    if furthest.found.refusal:
        return words, furthest.found
    unknown = [place for place, word in enumerate(words) if not terminals_of(word)]
    for pattern, advice in doubts():
        for start, end, _ in pattern.matches(spelled(words)):
            is_near = any(start - 1 <= place <= end + _REACH_OF_A_DOUBT for place in unknown or [furthest.at])
            if is_near or furthest.found.work:
                return words, Parse(refusal=Refusal(start, end, "unsupported-phrase", advice))
    return words, furthest.found


def warning_for(typed: Sequence[Word], meant: Sequence[Word]) -> Fault:
    """The warning that shows a designer how loose words were taken. It points at the first of them."""
    changed = [word for word in typed if not any(word is kept for kept in meant)]
    changed = changed or [word for word in meant if not any(word is kept for kept in typed)] or list(typed)
    shown = re.sub(r" ([,;:)]|'s)|(?<=[(+-]) ", r"\1", " ".join(map(_printed, meant)))
    return Fault("loose-wording", f'In the game\'s own words, this is read as "{shown}".', changed[0].span)


def _printed(word: Word) -> str:
    return word.token.typed if word.roles and " " not in word.text else word.text.replace("amber", "æmber")
