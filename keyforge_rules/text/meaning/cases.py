"""Two tests in a row that are cases of one question: "If you have none, …. If you have some, …"."""

from __future__ import annotations

from math import inf

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.trees import contains

_CHANGED_BY: tuple[tuple[type, tuple[type, ...]], ...] = (
    (fx.TideIs, (fx.RaiseTide, fx.ResetTide)),
    (fx.Held, (fx.Gain, fx.Lose, fx.Steal, fx.Pay, fx.Capture, fx.Forge, fx.GainChains)),
    (fx.Each, (fx.MakeToken, fx.Draw, fx.Discard, fx.Destroy, fx.Archive, fx.TakeControl)),
)


def is_next_case(last: fx.If, sentence: fx.If) -> bool:
    """Whether the two tests cannot both hold, so that the first effect must not bring about the second."""
    one, other = _range_of(last.condition), _range_of(sentence.condition)
    if last.otherwise or not (one and other) or one[0] != other[0]:
        return False
    exclusive = one[2] < other[1] or other[2] < one[1]
    changes = any(contains(one[0], test) and contains(last.then, *verbs) for test, verbs in _CHANGED_BY)
    return exclusive and (changes or contains(sentence, drafts.Instead))


def _range_of(test: fx.Condition) -> tuple[fx.Node, float, float] | None:
    """What the test measures, and the least and the most that pass."""
    match unlabelled(test):
        case fx.Not(condition=inner):
            found = _range_of(inner)
            if found and (found[1] <= 0 or found[2] == inf):
                return (found[0], 0, found[1] - 1) if found[2] == inf else (found[0], found[2] + 1, inf)
        case fx.Exists(cards=cards):
            return _counted(cards), 1, inf
        case fx.TideIs(level=level) as tide:
            return (tide, 2, inf) if level == "high" else (tide.replace(level="high"), 0, 0)
        case fx.Compare(left=left, comparison=way, right=fx.Number(value=n)):
            least = n + (way == ">") if way in (">", ">=", "==") else 0
            most = n - (way == "<") if way in ("<", "<=", "==") else inf
            return _counted(left.cards) if isinstance(left, fx.Count) else left, least, most
    return None


def _counted(cards: fx.Cards) -> fx.Cards:
    """The description, whatever order its words came in."""
    return cards.replace(where=tuple(sorted(cards.where, key=repr))) if isinstance(cards, fx.Each) else cards
