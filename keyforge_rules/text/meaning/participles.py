"""Which verbs "destroyed this way", "the discarded card" and "for each æmber lost" look back to."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts


def was_done_by(participle: str | None, verb: object) -> bool:
    """Whether the verb does that. With no participle: whether it does an amount of anything."""
    if participle is None:
        return isinstance(verb, fx.CardVerb | fx.AmountVerb | fx.MoveCounters)
    if participle == "destroyed" and isinstance(verb, fx.Use):
        return verb.to == "fight"
    if participle == "archived" and isinstance(verb, fx.Put):
        return verb.to.pile == "archives"
    return isinstance(verb, fx.Effect) and type(verb) in VERBS and participle in VERBS[type(verb)].participles


def is_measured_by(participle: str | None, event: fx.Event) -> bool:
    """Whether the event carries the amount that was so treated. With no participle: any amount."""
    carried = [word for act in event.acts for word in ACTS[act].carries]
    if isinstance(event.cards, drafts.Counted) or event.acts == ("draw",):  # how many cards
        carried.append("counted")
    return bool(carried) if participle is None else participle in carried
