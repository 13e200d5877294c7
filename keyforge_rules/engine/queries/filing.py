"""Where each ability is filed, so that a procedure finds those that concern it in one look-up."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.engine.queries.compilers import UnsupportedError

_USES = {"use", "reap", "fight"}
_STATUSES = {"ready", "exhaust", "stun", "enrage", "ward"}
_AMBER = {"gain", "add to pool", "lose", "steal", "capture", "exalt"}
_MOVES = {"draw", "discard", "archive", "purge", "leave archives"}
_RESOLVING = {"resolve icon", "resolve ability"}
_HARM = {"damage", "destroy", "heal"}
# For each sort of ability that watches events: the start of its keys, and the acts that procedures offer it.
_WATCHERS: dict[type[fx.Ability], tuple[str, set[str]]] = {
    fx.Cannot: (
        "cannot ",
        {
            "play",
            "choose house",
            "take archives",
            "forge",
            "raise tide",
            "mulligan",
            "make token",
            "leave play",
        }
        | (_USES | _STATUSES | _AMBER | _MOVES | _RESOLVING | _HARM),
    ),
    fx.Replacement: (
        "instead of ",
        {"enter discard", "finish action", "forge", "damage", "destroy", "leave play", "reap", "fight"}
        | (_STATUSES | _AMBER | _MOVES | _RESOLVING),
    ),
    fx.Must: ("must ", {"choose house", "fight"}),
    fx.Limit: ("limit ", {"play", "discard", "draw", "forge"} | _USES),
    fx.Cost: ("cost of ", {"play"} | _USES),
    fx.Entering: ("entering by ", {"play", "enter play", "make token"}),
}
_BEFORE = {"play", "fight", "forge", "reap"}
_KEYS: dict[type[fx.Ability], str] = {
    fx.Modify: "modify",
    fx.Standing: "standing",
    fx.AtWill: "at will",
    fx.KeyCost: "key cost",
    fx.HandSize: "hand size",
    fx.Spendable: "spendable",
    fx.Revealed: "revealed",
    fx.TakeSomeArchives: "take some archives",
    fx.PlayAsUpgrade: "play as upgrade",
    fx.AttachesTo: "attaches to",
}


def keys_of(core: fx.Ability) -> tuple[str, ...]:
    """The keys under which procedures look an ability up. One that none would consult is refused."""
    match core:
        case fx.Timed():
            return core.timings
        case fx.Triggered(
            event=fx.Event(acts=("play",), label=label), effect=fx.ResolveIcons(cards=fx.Those() as card)
        ) if card.of == label:
            return (
                "icons again",
            )  # ICON-4: each is repeated before the next, so this cannot wait for the window
        case fx.Triggered():
            return _watching(core, "before ", _BEFORE) if core.before else core.event.acts
        case fx.Replacement(effect=fx.TakeFromSupply()):
            return _watching(core, "supply for ", {"steal", "capture"})
        case fx.Modify() if any(zone.pile != "play" for zone in getattr(core.cards, "zones", ())):
            raise UnsupportedError("the engine changes only cards that are in play")
        case fx.Modify() if fx.Keyword(name="alpha") in core.walk():
            return ("modify", "give alpha")
        case fx.Allow():
            return tuple({"allow play" if act == "play" else "allow use": None for act in core.acts})
        case fx.SkipStep():
            return (f"skip {core.step}",)
        case fx.ExtraKeys():
            return ("keys a step" if core.what == "step" else "keys to win",)
        case fx.CountsAs():
            return (core.state,)
        case fx.Cannot() | fx.Replacement() | fx.Must() | fx.Limit() | fx.Cost() | fx.Entering():
            return _watching(core, *_WATCHERS[type(core)])
    if type(core) not in _KEYS:
        raise UnsupportedError(f"the engine cannot run '{core.kind.replace('_', ' ')}' here")
    return (_KEYS[type(core)],)


def _watching(core: fx.Ability, prefix: str, offered: set[str]) -> tuple[str, ...]:
    acts: tuple[str, ...] = core.__dict__["event"].acts
    for act in acts:
        if act not in offered:
            raise UnsupportedError(f"the engine has no rule for '{prefix}{act}'")
    return tuple(prefix + act for act in acts)


def home_of(core: fx.Ability, node: fx.Ability) -> str:
    """Where an ability works: in "play", under a label ("timed"), on its "own" card, or in a pile."""
    if isinstance(core, fx.Timed):
        return "timed"
    if isinstance(core, fx.PlayAsUpgrade | fx.AttachesTo):
        return "own"
    if isinstance(core, fx.Allow) and core.acts == ("play",) and core.cards == fx.THIS:
        return _pile_named(node) or "hand"
    event: fx.Event | None = getattr(core, "event", None)
    if event is not None and event.cards == fx.THIS:
        after = isinstance(core, fx.Triggered)
        ends = {"leave play", "destroy", "purge"} if after else {"play", "enter play"}
        if ends.union({"discard", "archive", "draw"}).issuperset(event.acts):
            return "own"
    return _pile_named(node) or "play"


def _pile_named(node: fx.Node) -> str | None:
    """The pile in which the ability itself, not one that it grants or starts, finds its card (TEXT-5)."""
    if isinstance(node, fx.Each) and node.among == fx.THIS and node.zones and node.zones[0].pile != "play":
        return node.zones[0].pile
    if isinstance(node, fx.Grant | fx.Lasting):
        return None
    return next(filter(None, map(_pile_named, node.children())), None)
