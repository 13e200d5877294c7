"""An instruction to count something, whose result the next one uses."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten, with_replaced


def with_counts_used(draft: fx.Ability) -> fx.Ability:
    """The draft with each count in place of the "that much" that follows it."""
    if not contains(draft, drafts.Counting):
        return draft
    result: fx.Ability = rewritten(draft, _used, fx.Sequence, drafts.Paragraph)
    return result


def _used(run: Any) -> Any:
    field = "effects" if isinstance(run, fx.Sequence) else "sentences"
    parts: list[fx.Effect] = []
    for part in getattr(run, field):
        using = _using(parts[-1], part) if parts else None
        parts[-1:] = [using] if using else [*parts[-1:], part]
    return changed(run, **{field: tuple(parts)}) if parts[1:] else parts[0]


def _using(counting: fx.Effect, effect: fx.Effect) -> fx.Effect | None:
    """The effect with the amount counted, if it is a test or one verb: any later, it might be stale."""
    if isinstance(counting, drafts.Does) and isinstance(counting.player, fx.You):
        counting = counting.effect if not contains(counting, drafts.Doer) else counting
    if not isinstance(counting, drafts.Counting):
        return None
    if contains(effect, fx.EachPlayer) and contains(counting, fx.EachPlayer):
        raise refusal('This may be each player\'s own count, or both. Write "their".', effect, "ambiguous")
    verbs = nodes_in(effect, fx.PlayerVerb)
    uses = [node for node in nodes_in(effect) if type(node) is drafts.AmountDone and node.verb is None]
    tested = isinstance(effect, fx.If) and uses and uses[0] in nodes_in(effect.condition)
    if len(uses) != 1 or not (tested or len(verbs) == 1):
        return None
    return with_replaced(effect, uses[0], counting.amount)
