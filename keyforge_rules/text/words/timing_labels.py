"""The labels that say when an ability resolves, as the game prints them and as players write them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keyforge_rules.effects.terms import Timing
from keyforge_rules.text.words.lexicon import Word

_Table = dict[tuple[str, ...], Timing]


def _table(wordings: dict[Timing, str]) -> _Table:
    return {tuple(one.split()): timing for timing, each in wordings.items() for one in each.split(",")}


_PRINTED = _table(
    {
        "play": "play",
        "reap": "reap, after reap",
        "fight": "fight, after fight",
        "before fight": "before fight",
        "action": "action",
        "omni": "omni",
        "destroyed": "destroyed",
        "scrap": "scrap",
        "fate": "fate",
    }
)
_EVERYDAY = _table(
    {
        "play": "on play, upon play, when played, once played, upon being played, on being played,"
        "play effect, play ability",
        "reap": "on reap, upon reap, after reaping, on reaping, upon reaping, when reaping, reap effect,"
        "reap ability",
        "fight": "on fight, after fighting, after combat, after attacking, fight effect, fight ability",
        "before fight": "before fighting, before combat, before attacking",
        "action": "as an action, action ability",
        "omni": "omni action, omni ability",
        "destroyed": "on death, upon death, when destroyed, when killed, on destroy, on destroyed,"
        "on destruction, upon destruction, upon being destroyed, on dying, upon dying, destroyed effect,"
        "destroyed ability",
        "scrap": "on scrap, when scrapped",
    }
)
_BORROWED = _table(
    {
        "play": "battlecry, fanfare, etb, on etb, etb effect, etb trigger, on cast, when cast, on summon,"
        "when summoned, on entry, on enter, on arrival",
        "before fight": "on attack, on swing, attack trigger",
        "destroyed": "deathrattle, last words, last breath, death, dies, death trigger, dies trigger,"
        "death effect, when defeated",
    }
)
_TAPPING = _table(
    {
        "action": ",".join(
            f"{verb} {card}"
            for verb in ("tap", "t", "exhaust", "exert", "activate", "use")
            for card in ("", "~", "this", "this card", "this artifact", "this creature", "this item")
        )
    }
)
"""Using a card exhausts it, so these are "Action:". They never join another label."""
_TIMINGS = _PRINTED | _EVERYDAY | _BORROWED
_AFTER_A_JOINT = _TIMINGS | _table({"play": "played", "destroyed": "killed"})
_LONGEST = 3
_LONGEST_RUN = 24  # of labels with a "/" between them
_JOINTS = frozenset(("/", ",", "and", "or"))
_PREPOSITIONS = frozenset(("on", "upon", "when", "after", "before", "once", "as"))
_BEFORE_A_PLURAL = frozenset((",", "your", "opponent", "'s", "other", "friendly", "enemy", "token"))

LABEL_WORDS = frozenset(word for words in _PRINTED for word in words)
LABEL_OPENERS = frozenset(words[0] for words in _TIMINGS | _TAPPING)


class Label(NamedTuple):
    """Labels that share one ability. The words up to `end` are theirs, with the mark that closes them."""

    timings: tuple[Timing, ...]
    own: tuple[Word, ...]
    end: int


def names_a_timing(words: tuple[str, ...]) -> bool:
    """Whether the words are a label, but for its colon."""
    return words in _TIMINGS


def is_borrowed(label: Sequence[Word]) -> bool:
    """Whether the label has another game's word for a timing."""
    said = _said(label)
    phrases = (tuple(said[at : at + length]) for at in range(len(said)) for length in (1, 2))
    is_everyday = "death" in said and not {"on", "upon"}.isdisjoint(said)
    return (said[0],) in _TAPPING or (not is_everyday and any(one in _BORROWED for one in phrases))


def label_at(words: Sequence[Word], start: int, *, opens_sentence: bool, opens_text: bool) -> Label | None:
    """The label that begins at this word. Within a sentence, only a printed one with its colon does."""
    if not (opens_sentence or any(word.text == ":" for word in words[start : start + _LONGEST_RUN])):
        return None
    said = _said(words[start:])
    if opens_sentence and not words[start].role("LABEL") and (end := _tapping(said, opens_text)):
        return Label(("action",), (), start + end)
    for timings, own, end in reversed(list(_runs(words[start:], said, opens_sentence))):
        closing, is_phrase = _at(said, end), said[0] in _PREPOSITIONS or said[0] == "etb"
        has_commas = "," in said[:end]
        if _is_a_minus(words[start + end : start + end + 2]):
            continue
        if closing == ":" or (opens_sentence and closing in ("-", "=") and not has_commas):
            return Label(timings, own, start + end + 1)
        if not opens_sentence or has_commas or _may_be_about_others(said[:end], said[end:]):
            continue
        if closing == "," and (
            is_phrase or (timings in (("action",), ("omni",)) and _has_a_cost(said[end:]))
        ):
            return Label(timings, own, start + end + 1)
        if closing == "(" and timings in (("action",), ("omni",)) and _has_a_cost(said[end:]):
            return Label(timings, own, start + end)
        if _needs_no_mark(said[:end], closing):
            return Label(timings, own, start + end)
    return None


def _is_a_minus(words: Sequence[Word]) -> bool:
    """Whether these two words are a sign and its number, as in "Play -1A"."""
    if len(words) < 2 or words[0].text != "-" or not words[1].text.isdigit():
        return False
    return words[0].token.follows_space and not words[1].token.follows_space


def _may_be_about_others(label: list[str], rest: list[str]) -> bool:
    """In "After reaping, friendly creatures capture 1A", it may well be those that reap."""
    subject = next((word for word in rest if word not in _BEFORE_A_PLURAL), "")
    is_plural = subject in ("creatures", "tokens", "artifacts", "upgrades", "cards", "neighbors")
    return is_plural and label[-1].endswith(("ing", "ed", "death"))


def _runs(words: Sequence[Word], said: list[str], opens_sentence: bool) -> Iterator[Label]:
    """The first label, the first two, and so on, each up to its last word."""
    timings: tuple[Timing, ...] = ()
    own: tuple[Word, ...] = ()
    at = 0
    while at < len(words):
        known = _AFTER_A_JOINT if at else _TIMINGS if opens_sentence else _PRINTED | _EVERYDAY
        phrases = (tuple(said[at : at + length]) for length in range(_LONGEST, 0, -1))
        if words[at].role("LABEL") is not None:
            own, at = (*own, words[at]), at + 1
        elif phrase := next((one for one in phrases if one in known), None):
            if not (at or opens_sentence) and phrase[-1] in ("effect", "ability"):
                return
            timings, at = (*timings, known[phrase]), at + len(phrase)
        else:
            return
        yield Label(timings, own, at)
        if _at(said, at) not in (_JOINTS if opens_sentence else ("/",)):
            return
        at += 2 if said[at] == "," and _at(said, at + 1) in ("and", "or") else 1


def _tapping(said: list[str], opens_text: bool) -> int:
    """How many words there are of "Tap:", "Tap, " before another cost, or a text's opening "Tap this to"."""
    for length in range(_LONGEST, 0, -1):
        if tuple(said[:length]) in _TAPPING:
            closing = _at(said, length)
            goes_on = closing in (",", "and", "+") and _has_a_cost(said[length:])
            for_a_purpose = closing == "to" and opens_text and said[0] != "use"
            return length + 1 if closing in (":", "-") or goes_on or for_a_purpose else 0
    return 0


def _has_a_cost(rest: list[str]) -> bool:
    """Whether the sentence goes on to a colon, which is not that of "choose one:"."""
    sentence = rest[: rest.index(".")] if "." in rest else rest
    cost = sentence[: sentence.index(":")] if ":" in sentence else []
    return len(cost) > 1 and "choose" not in cost and cost[-1] not in LABEL_WORDS


def _needs_no_mark(label: list[str], following: str) -> bool:
    """As in "On death it deals 2 damage". "Upon reaping with a Beast" and "on play of" go on."""
    is_closed = (
        label[0] in ("on", "upon") or label == ["etb"] or label[:2] in (["when", "played"], ["as", "an"])
    )
    goes_on = following in ("of", "with", "by", "from", "in", "on", "as", "and", "or", "to", "next", "during")
    goes_on |= label == ["etb"] and following.endswith(("ed", "ready", "effects", "abilities"))
    has_an_object = following in ("a", "an", "another", "each", "any", "the", "your", "this", "~")
    takes_objects = label[-1].endswith("ing") or label[-1] not in ("death", "played", "etb", "action")
    return is_closed and following.isalnum() and not goes_on and not (has_an_object and takes_objects)


def _said(words: Sequence[Word]) -> list[str]:
    return ["~" if word.role("SELF") and word.text not in LABEL_OPENERS else word.text for word in words]


def _at(said: list[str], at: int) -> str:
    return said[at] if at < len(said) else ""
