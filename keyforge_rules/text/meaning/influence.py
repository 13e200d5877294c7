"""Whether an effect may change the answer to a condition: by what it alters, and what that looks at."""

from __future__ import annotations

from collections.abc import Iterator
from typing import get_args

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS, REMOVALS, Aspect
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.narrowing import is_out_of_play, said_of
from keyforge_rules.text.trees import contains, nodes_in

_IN_PLAY, _PILES, _TEXT, _TIDE = "cards in play", "piles", "text", "tide"
_DISCARDS = "discard piles"
_POOLS, _KEYS, _CHAINS, _OWN_COUNTERS = "pools", "keys", "chains", "players' counters"
_OF_CARDS = (*get_args(Aspect), _IN_PLAY, _PILES, _DISCARDS, _TEXT)
_EVERYTHING = (*_OF_CARDS, _POOLS, _KEYS, _CHAINS, _OWN_COUNTERS, _TIDE, *ACTS)
_ON_A_CARD = ("counters", "damage", "stun", "enrage", "ward")

_BY_ACT: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("gain", "lose", "steal", "pay", "capture"), (_POOLS,)),
    **dict.fromkeys(("draw", "search"), (_PILES,)),
    **dict.fromkeys(("shuffle", *REMOVALS), (_PILES, _DISCARDS)),
    **dict.fromkeys(("enter play", "attach"), (_IN_PLAY, _PILES, "place")),
    **dict.fromkeys(("place counters", "remove counters"), _ON_A_CARD),
    **dict.fromkeys(("gain chains", "shed chains"), (_CHAINS,)),
    "forge": (_KEYS, _POOLS),
    "unforge": (_KEYS,),
    "raise tide": (_TIDE,),
}
"""What an act changes, besides the aspects of its card that it is declared to alter."""
_BY_VERB: dict[type, tuple[str, ...]] = {
    fx.MoveCounters: (_POOLS,),
    fx.Redistribute: _ON_A_CARD,
    fx.LoseArmor: ("counters",),
    fx.GainCounters: (_OWN_COUNTERS,),
    fx.SwapPiles: (_PILES, _DISCARDS),
    fx.PutIntoPlay: (_DISCARDS,),
    fx.Rearrange: ("place",),
    fx.ResetTide: (_TIDE,),
    fx.ActivateHouse: (_TEXT,),
}
"""What a verb changes without an act."""
_IN_TURN: dict[type, tuple[str, ...]] = {
    **dict.fromkeys((fx.Play, fx.Use, fx.ResolveAbility, fx.ResolveIcons, fx.ResolveAsIcon), _EVERYTHING),
    fx.DealDamage: (_IN_PLAY, _DISCARDS, "place", "ward", "destroy", "leave play"),
    fx.Destroy: ("ward",),
    fx.Flip: _OF_CARDS,
}
"""What a verb may change by what it leads to."""
_STATES = {
    **dict.fromkeys(("ready", "exhausted"), "readiness"),
    **dict.fromkeys(("flank", "left flank", "right flank", "center"), "place"),
    "stunned": "stun",
    "enraged": "enrage",
    "warded": "ward",
    "damaged": "damage",
    "token": "face",
}
_HELD = {"amber": _POOLS, "chains": _CHAINS, "counters": _OWN_COUNTERS, "key cost": _TEXT}


def may_change(effect: fx.Effect, test: fx.Node, *, directly: bool = False) -> bool:
    """Whether the test or amount could come out otherwise after the effect, or `directly` by its verbs."""
    return not set(_looked_at(test)).isdisjoint(_altered_by(effect, directly))


def _altered_by(effect: fx.Node, directly: bool) -> Iterator[str]:
    if contains(effect, fx.Change, fx.KeyCost):
        yield from (_TEXT, "controller") if contains(effect, fx.SetController) else (_TEXT,)
    for verb in nodes_in(effect, fx.PlayerVerb):
        declared = VERBS[type(verb)]
        for act in declared.raises:
            yield from (act, *ACTS[act].alters, *_BY_ACT.get(act, ()))
        if declared.removes and not _is_from_a_pile(verb):
            yield from (_IN_PLAY, "place")
        yield from _BY_VERB.get(type(verb), ())
        yield from () if directly else _IN_TURN.get(type(verb), ())


def _is_from_a_pile(verb: fx.PlayerVerb) -> bool:
    cards = verb.__dict__.get("cards")
    return isinstance(cards, fx.Top) or is_out_of_play(said_of(cards))


def _looked_at(test: fx.Node) -> Iterator[str]:
    for node in nodes_in(test):
        match node:
            case fx.Held(quantity=quantity):
                yield _HELD.get(quantity, _KEYS)
            case fx.TideIs():
                yield _TIDE
            case fx.PlayerIs(state="haunted") | fx.Zone(pile="discard"):
                yield _DISCARDS
            case fx.PlayerIs(state="overwhelmed"):
                yield from (_IN_PLAY, "controller")
            case fx.Occurrences(event=event, previous_turn_of=None):
                yield from event.acts
            case fx.Zone(pile=pile):
                yield _IN_PLAY if pile == "play" else _PILES
            case fx.Each(among=None) if _is_about_the_board(node, test):
                yield _IN_PLAY
            case fx.InState(state=state):
                yield _STATES.get(state, _TEXT)
            case fx.Having(name=name) | fx.Total(name=name) if name in _ON_A_CARD:
                yield from (name, "counters", "face")
            case fx.Having(quantity=quantity) | fx.Total(quantity=quantity):
                yield from ("damage",) if quantity.endswith("damage") else ("counters", "face", _TEXT)
            case fx.ControlledBy():
                yield "controller"
            case fx.Beside() | fx.Between():
                yield "place"
            case fx.WithKeyword() | fx.WithAbility() | fx.OfHouse() | fx.OfTrait() | fx.Values():
                yield from ("face", _TEXT)


def _is_about_the_board(each: fx.Each, test: fx.Node) -> bool:
    """Whether it describes cards in play, and not those in a pile, of an earlier verb or of a past event."""
    of_events = any(one is each for times in nodes_in(test, fx.Occurrences) for one in nodes_in(times))
    return not (
        of_events or each.zones or is_out_of_play(each.where) or drafts.OutOf in map(type, each.where)
    )
