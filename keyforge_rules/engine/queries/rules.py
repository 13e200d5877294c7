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
    alteration_of,
    amount_of,
    cards_of,
    condition_of,
    players_of,
    refers_to,
)
from keyforge_rules.engine.queries.dependencies import reads, reads_power_or_text
from keyforge_rules.engine.queries.filing import home_of, keys_of
from keyforge_rules.engine.queries.patterns import history_of, match_of
from keyforge_rules.engine.queries.players import with_player
from keyforge_rules.engine.queries.selectors import includes, member_label

if TYPE_CHECKING:
    from keyforge_rules.effects.terms import Timing

_COMPILED: WeakValueDictionary[fx.Ability, Rule] = WeakValueDictionary()


class Rule:
    """One ability. `node` is its AST, and `core` that without the `While`s around it.

    The game's index, or the card's look, files it under each of its `keys`, according to its `home`.
    """

    def __init__(self, node: fx.Ability) -> None:
        self.node = core = node
        conditions = []
        while isinstance(core, fx.While):
            conditions.append(core.condition)
            core = core.abilities[0]
        self.core = core
        self.keys = keys_of(core)
        self.home = home_of(core, node)
        self.from_pile = self.home not in ("play", "timed", "own")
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
        self.retypes = any(isinstance(one, fx.SetType) for one in changes)
        self.defines_x = cards == fx.THIS and any(
            isinstance(one, fx.SetPower | fx.SetArmor) and one.printed for one in changes
        )
        self.reads = reads(node)
        self.circular = reads_power_or_text(node)
        self.inner = rules_of(core.abilities) if isinstance(core, fx.PlayAsUpgrade) else ()

    def on(self, g: State, s: Scope) -> Scope | None:
        """The scope, with what its conditions found, if the ability is on."""
        if self.from_pile and s.this in g.places and g.places[s.this][0] != self.home:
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


def _claims_amber(effect: fx.Effect | None, keys: tuple[str, ...]) -> bool:
    """Whether a trigger takes the very æmber that was gained or spent, which only one card can."""
    takes = isinstance(effect, fx.Capture if "gain" in keys else fx.Gain) and keys in (("gain",), ("forge",))
    return takes and isinstance(getattr(effect, "amount", None), fx.ThatAmount)


def _step(core: fx.Ability) -> Step | None:
    if isinstance(core, fx.Entering) and core.copy_of is not None:
        return step_of(fx.Choose(what=core.copy_of))
    effect: fx.Effect | None = getattr(core, "effect", None)
    return None if effect is None or isinstance(effect, fx.TakeFromSupply) else step_of(effect)
