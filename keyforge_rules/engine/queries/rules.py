"""Abilities, compiled once and filed under what they watch."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import Happening, Scope
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.interpreter.costs import affordable
from keyforge_rules.engine.interpreter.notes import notes_of
from keyforge_rules.engine.interpreter.steps import Step, step_of
from keyforge_rules.engine.queries.compilers import (
    UnsupportedError,
    alteration_of,
    amount_of,
    cards_of,
    condition_of,
    players_of,
    refers_to,
)
from keyforge_rules.engine.queries.dependencies import reads, reads_power_or_text
from keyforge_rules.engine.queries.patterns import history_of, match_of
from keyforge_rules.engine.queries.players import with_player
from keyforge_rules.engine.queries.selectors import includes, member_label

if TYPE_CHECKING:
    from keyforge_rules.effects.terms import Timing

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
        {"enter discard", "finish action", "forge", "ready", "damage", "destroy", "leave play"}
        | (_AMBER - {"exalt"} | _MOVES | _RESOLVING),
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
_COMPILED: WeakValueDictionary[fx.Ability, Rule] = WeakValueDictionary()


class Rule:
    """One ability. `node` is its AST, and `core` that without the `While`s around it.

    `home` says where it works: in "play", under a label ("timed"), on its "own" card wherever that is, or
    in a pile. The game's index, or the card's look, files it under each of its `keys`.
    """

    def __init__(self, node: fx.Ability) -> None:
        self.node = core = node
        conditions = []
        while isinstance(core, fx.While):
            conditions.append(core.condition)
            core = core.abilities[0]
        self.core = core
        self.keys = _keys(core)
        self.home = _home(core, node)
        self._from_pile = self.home not in ("play", "timed", "own")
        self._conditions = [(condition_of(one), notes_of(one)) for one in conditions]

        event: fx.Event | None = getattr(core, "event", None)
        self._match = None if event is None else match_of(event)
        self.past = history_of(event) if isinstance(core, fx.Limit) and event else None
        self.step = _step(core)
        effect = getattr(core, "effect", None)
        self.claims_amber = _claims_amber(effect, self.keys)
        self.cost = affordable(core.effect) if isinstance(core, fx.Cost) else None
        self.holds = condition_of(core.condition) if isinstance(core, fx.Standing) else None
        self.found = notes_of(core.condition) if isinstance(core, fx.Standing) else None

        cards: fx.Cards = getattr(core, "cards", None) or getattr(core, "copy_of", None) or fx.THIS
        self.cards, self.includes = cards_of(cards), includes(cards)
        self._player: fx.Player = getattr(core, "player", fx.YOU)
        self._players = players_of(self._player)
        self.amount = amount_of(getattr(core, "amount", None) or getattr(core, "count", None) or fx.ONE)
        subject = getattr(core, "cards", None) or event
        self.names_cards = subject is not None and any(
            isinstance(one, fx.Those | fx.This) for one in subject.walk()
        )
        self.reads_itself = any(
            isinstance(one, fx.Held) and one.quantity == "key cost" for one in node.walk()
        )

        changes: tuple[fx.Change, ...] = getattr(core, "changes", ())
        self.alterations = [alteration_of(change) for change in changes]
        label = member_label(cards)
        self.member = label if any(refers_to(change, label) for change in changes) else None
        granted = [one for change in changes if isinstance(change, fx.Grant) for one in change.abilities]
        self.keywords_given = [one.name for one in granted if isinstance(one, fx.Keyword)]
        self.defines_x = cards == fx.THIS and any(
            isinstance(one, fx.SetPower | fx.SetArmor) and one.printed for one in changes
        )
        self.reads = reads(node)
        self.circular = reads_power_or_text(node)
        self.inner = rules_of(core.abilities) if isinstance(core, fx.PlayAsUpgrade) else ()

    def on(self, g: State, s: Scope) -> Scope | None:
        """The scope, with what its conditions found, if the ability is on."""
        if self._from_pile and s.this in g.places and g.places[s.this][0] != self.home:
            return None
        for holds, note in self._conditions:
            if not holds(g, s):
                return None
            if note is not None:
                s = note(g, s)
        return s

    def match(self, g: State, s: Scope, happening: Happening) -> Scope | None:
        """The scope in which the ability answers the happening, if it does."""
        assert self._match is not None
        bound = self._match(g, s, happening)
        return None if bound is None else self.on(g, bound)

    def scope_for(self, g: State, s: Scope, player: int) -> Scope | None:
        """The scope in which the ability applies to the player, if it does."""
        if player not in self._players(g, s):
            return None
        return self.on(g, with_player(s, self._player.label, player))

    def amount_for(self, g: State, s: Scope, player: int) -> int:
        bound = self.scope_for(g, s, player)
        return 0 if bound is None else self.amount(g, bound)

    def without(self, timing: Timing | None) -> Rule | None:
        """The rule without one timing, unless that was all that it had."""
        core = self.core
        if timing == "destroyed" and isinstance(core, fx.Replacement) and self.is_last_word:
            return None
        if not isinstance(core, fx.Timed) or timing not in core.timings:
            return self
        rest = tuple(one for one in core.timings if one != timing)
        return rule_of(core.replace(timings=rest)) if rest else None

    def sharing(self, timing: Timing, also: Timing) -> Rule:
        """The rule with a second timing, if it has the first."""
        core = self.core
        if isinstance(core, fx.Timed) and timing in core.timings and also not in core.timings:
            return rule_of(core.replace(timings=(*core.timings, also)))
        return self

    @property
    def is_last_word(self) -> bool:
        """Whether this is a Destroyed: ability that replaces its card's destruction (DEST-4)."""
        core = self.core
        return (
            isinstance(core, fx.Replacement)
            and core.event.acts == ("destroy",)
            and core.event.cards == fx.THIS
        )


def rule_of(node: fx.Ability) -> Rule:
    """The rule for a single prepared ability. Equal abilities share one."""
    rule = _COMPILED.get(node)
    if rule is None:
        rule = _COMPILED.setdefault(node, Rule(node))
    return rule


def rules_of(abilities: Iterable[fx.Ability]) -> tuple[Rule, ...]:
    """The rules for prepared abilities."""
    return tuple(rule_of(single) for ability in abilities for single in _singles(ability, conditional=False))


def _singles(ability: fx.Ability, conditional: bool) -> Iterator[fx.Ability]:
    """The ability as ones with a single core each. What a card has only at times, it grants itself."""
    if isinstance(ability, fx.While):
        for inner in ability.abilities:
            for single in _singles(inner, conditional=True):
                yield ability.replace(abilities=(single,))
    elif isinstance(ability, fx.Keyword) or (conditional and isinstance(ability, fx.Timed)):
        yield fx.Modify(cards=fx.THIS, changes=(fx.Grant(abilities=(ability,)),))
    elif not isinstance(ability, fx.Enhance):
        yield ability


def _keys(core: fx.Ability) -> tuple[str, ...]:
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


def _home(core: fx.Ability, node: fx.Ability) -> str:
    if isinstance(core, fx.Timed):
        return "timed"
    if isinstance(core, fx.PlayAsUpgrade | fx.AttachesTo):
        return "own"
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


def _claims_amber(effect: fx.Effect | None, keys: tuple[str, ...]) -> bool:
    """Whether a trigger takes the very æmber that was gained or spent, which only one card can."""
    takes = isinstance(effect, fx.Capture if "gain" in keys else fx.Gain) and keys in (("gain",), ("forge",))
    return takes and isinstance(getattr(effect, "amount", None), fx.ThatAmount)


def _step(core: fx.Ability) -> Step | None:
    if isinstance(core, fx.Entering) and core.copy_of is not None:
        return step_of(fx.Choose(what=core.copy_of))
    effect: fx.Effect | None = getattr(core, "effect", None)
    return None if effect is None or isinstance(effect, fx.TakeFromSupply) else step_of(effect)
