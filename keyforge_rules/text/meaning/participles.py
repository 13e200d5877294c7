"""Which verbs "destroyed this way", "the discarded card" and "for each æmber lost" look back to."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Act

_VERBS: dict[str, tuple[type[fx.Effect], ...]] = {
    "archived": (fx.Archive,),
    "captured": (fx.Capture,),
    "chosen": (fx.Choose,),
    "damaged": (fx.DealDamage,),
    "dealt": (fx.DealDamage,),
    "destroyed": (fx.Destroy, fx.DealDamage),
    "destroyed by damage": (fx.DealDamage,),
    "discarded": (fx.Discard,),
    "drawn": (fx.Draw,),
    "enraged": (fx.Enrage,),
    "exalted": (fx.Exalt,),
    "exhausted": (fx.Exhaust,),
    "flipped": (fx.Flip,),
    "forged": (fx.Forge,),
    "gained": (fx.Gain,),
    "heads": (fx.FlipCoins,),
    "tails": (fx.FlipCoins,),
    "rolled": (fx.RollDice,),
    "healed": (fx.Heal,),
    "lost": (fx.Lose, fx.LoseArmor),
    "made": (fx.MakeToken,),
    "moved": (fx.Move, fx.MoveCounters, fx.RemoveCounters),
    "paid": (fx.Pay,),
    "played": (fx.Play,),
    "purged": (fx.Purge,),
    "put into play": (fx.PutIntoPlay,),
    "readied": (fx.Ready,),
    "removed": (fx.RemoveCounters,),
    "returned": (fx.Put,),
    "revealed": (fx.Reveal,),
    "shuffled": (fx.Put,),
    "stolen": (fx.Steal,),
    "stunned": (fx.Stun,),
    "unforged": (fx.Unforge,),
    "unstunned": (fx.Unstun,),
    "used": (fx.Use,),
    "warded": (fx.Ward,),
}
_MEASURED_ACTS: dict[str, tuple[Act, ...]] = {
    "captured": ("capture",),
    "dealt": ("damage",),
    "gained": ("gain", "add to pool"),
    "healed": ("heal",),
    "lost": ("lose",),
    "placed": ("place counters",),
    "prevented": ("prevent damage",),
    "stolen": ("steal",),
    "spent": ("forge",),
}


def was_done_by(participle: str | None, verb: object) -> bool:
    """Whether the verb does that. With no participle: whether it does an amount of anything."""
    if participle is None:
        return isinstance(verb, fx.CardVerb | fx.AmountVerb | fx.MoveCounters)
    if participle == "destroyed" and isinstance(verb, fx.Use):
        return verb.to == "fight"
    if participle == "archived" and isinstance(verb, fx.Put):
        return verb.to.pile == "archives"
    return isinstance(verb, _VERBS.get(participle, ()))


def is_measured_by(participle: str | None, event: fx.Event) -> bool:
    """Whether the event carries the amount that was so treated. With no participle: any amount."""
    groups = _MEASURED_ACTS.values() if participle is None else [_MEASURED_ACTS.get(participle, ())]
    return any(act in group for group in groups for act in event.acts)
