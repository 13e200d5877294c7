"""A value that a card names as it comes into play, and that its constant abilities then use."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning.context import Scope
from keyforge_rules.text.trees import contains, filled, nodes_in


def with_choice_kept(draft: fx.Ability, scope: Scope) -> fx.Ability:
    """In "Play: Choose a house. Creatures of that house get +1 power", that holds while it is in play."""
    if not contains(draft, drafts.Unstated) or scope.type == "action" or scope.kind == "granted":
        return draft
    on_arrival = draft.timings == ("play",) if isinstance(draft, fx.Timed) else _is_own_entry(draft)
    effect = getattr(draft, "effect", None)
    if not (on_arrival and isinstance(effect, drafts.Paragraph)):
        return draft
    choice, *rest = effect.sentences
    only_names = contains(choice, fx.PickValue) and not contains(choice, fx.PlayerVerb, fx.Lasting, fx.If)
    if not (only_names and all(map(_stands_on_the_choice, rest))):
        return draft
    return filled(draft, drafts.Unstated, fx.Duration(span="while in play", cards=fx.THIS))


def _is_own_entry(draft: fx.Ability) -> bool:
    event = draft.event if isinstance(draft, fx.Triggered) else None
    return (
        event is not None
        and event.acts == ("enter play",)
        and isinstance(event.cards, drafts.OwnName | drafts.ThisCard)
    )


def _stands_on_the_choice(sentence: fx.Effect) -> bool:
    """A ban on choosing that house may as well be for one turn."""
    undated = isinstance(sentence, fx.Lasting) and isinstance(sentence.duration, drafts.Unstated)
    of_a_house_step = any("choose house" in event.acts for event in nodes_in(sentence, fx.Event))
    return undated and contains(sentence, drafts.ThoseValues) and not of_a_house_step
