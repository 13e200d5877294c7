"""Compiled abilities, one class for each kind, and the compiled effects inside them.

`interpreter/abilities.py` makes them from the AST. Each kind says where the index of abilities files it,
and the procedure that it concerns looks for it there.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Final, Literal, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Act, Attribute, EntryState, Pile, Step, Timing
from keyforge_rules.engine.core.records import Happening, Outcome, Scope
from keyforge_rules.engine.core.tasks import Task
from keyforge_rules.engine.core.terms import PlayerTopic

if TYPE_CHECKING:
    from keyforge_rules.engine.core.characteristics import Alteration, Changes
    from keyforge_rules.engine.core.index import AbilityIndex
    from keyforge_rules.engine.core.piece import Piece
    from keyforge_rules.engine.core.state import State

T = TypeVar("T")

Query = Callable[["State", Scope], T]
"""A part of the AST that only looks at the game, compiled."""
Select = Query[Sequence["Piece"]]
CardTest = Callable[["State", Scope, "Piece"], bool]
EventMatch = Callable[["State", Scope, Happening], Scope | None]
PastMatches = Callable[["State", Scope, Iterable[Happening]], list[Happening]]
Action = Callable[["State", Scope], None]
Chooser = Callable[["State", "CompiledEffect"], None]

Home = Pile | Literal["timed", "own"]
"""Where an ability works from: a pile (usually "play"), under a timing such as "Play:", or "own": on its own
card, wherever that is."""

# What an ability can depend on, which makes an order matter that otherwise would not.
COUNTING: Final = "which happening is the first of its kind in a turn, or the second"
DISCARD_ORDER: Final = "the order of a discard pile"

_FROM_HAND: Final = frozenset(("play", "discard", "enter play", "attach"))
_USES: Final = frozenset(("use", "reap", "fight"))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class CompiledEffect:
    """One effect of the AST, ready to run: its `parts` are chosen or looked up in order, then it `act`s."""

    node: fx.Effect
    label: int | None
    purpose: str  # what its decisions say that they are for
    decider: Query[Sequence[int]] | None  # who makes its choices, if the text names a player
    searcher: Query[Sequence[int]] | None  # of a search: who makes it
    inner: tuple[CompiledEffect, ...]
    labels: tuple[int, ...]  # all that it and the effects inside it bind
    parts: tuple[int, ...]
    choosers: dict[int, Chooser]
    lookups: dict[int, Query[Outcome]]
    act: Action
    lasts: Query[bool] | None  # of a lasting effect: whether it still holds
    moves: Select | None  # of "move": the cards whose place it settles
    needs_results: bool  # damage that is waiting must land before it
    deals_damage: bool
    reads: frozenset[int]  # the labels that it points back at: their damage must land before it
    tests_damage: bool  # what it does depends on the damage that creatures have
    reveals: bool
    shuffles: bool
    task: Task = field(init=False)  # the work of performing it
    anchor: Any = field(init=False)  # see `Interned`


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Rule:
    """One ability, compiled. `node` is its AST, and `conditions` are those of the `While`s around it."""

    node: fx.Ability = field(init=False)
    home: Home = field(init=False)
    from_pile: bool = field(init=False)  # its home is a pile out of play
    conditions: tuple[Query[Scope | None], ...] = field(init=False)
    watches: frozenset[str] = field(init=False)  # acts that it triggers on; `COUNTING`; `DISCARD_ORDER`
    heeds: frozenset[str] = field(init=False)  # what it adds to `State.heeded`
    recalls: frozenset[str] = field(init=False)  # what it takes out of `State.forgets`
    per_turn: int = 0  # how often it works in a turn, if that is limited
    rationed_by: int | None = None  # and the label of the part whose doing counts as a time
    names_cards: bool = field(init=False)  # it is about particular cards, not any that fit a description
    gains_text: bool = field(init=False)  # it can give a card another's text box
    anchor: Any = field(init=False)  # see `Interned`

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        """Enter the ability in the index of those in force. Some kinds are only ever read off their card."""

    def on(self, state: State, scope: Scope) -> Scope | None:
        """The scope, with what the ability's conditions found, if the ability is on."""
        if self.from_pile and scope.this in state.locations and state.locations[scope.this][0] != self.home:
            return None
        for condition in self.conditions:
            found = condition(state, scope)
            if found is None:
                return None
            scope = found
        return scope


# Abilities that are read off their card


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class TimedRule(Rule):
    """An effect under "Play:", "After Reap:" or the like."""

    timings: tuple[Timing, ...]
    effect: CompiledEffect


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class KeywordRule(Rule):
    """What a set's own keyword stands for. It is on while the card has the keyword, with its total value."""

    name: str
    rules_for: Callable[[int], tuple[Rule, ...]]


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class UpgradeFormRule(Rule):
    """The creature may be played as an upgrade with this `text` (PLAY-8)."""

    text: tuple[Rule, ...]


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class HostRule(Rule):
    """The upgrade goes on one of these `hosts`, not on any creature."""

    hosts: Select


# Abilities that watch for happenings


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class EventRule(Rule):
    """An ability that concerns happenings of some `acts`, if they fit its `pattern`."""

    event: fx.Event = field(init=False)
    acts: tuple[Act, ...] = field(init=False)
    pattern: EventMatch = field(init=False)
    about_itself: bool = field(init=False)  # only happenings to its own card can fit

    def match(self, state: State, scope: Scope, happening: Happening) -> Scope | None:
        """The scope in which the ability answers the happening, if it does."""
        bound = self.pattern(state, scope, happening)
        return self.on(state, bound) if bound is not None and (self.conditions or self.from_pile) else bound


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class TriggerRule(EventRule):
    """An effect after the happening, or just `before` it.

    One that `takes` moves the very æmber that the happening moved, so that it is gone for the next (AMBER-6).
    One that `repeats` has what the happening sets off on its card resolve an additional time, each twice
    in a row: the icons (ICON-4), or the abilities with that timing (TEXT-26).
    One that is `parting` may answer a happening that takes it out of force, or from its controller.
    """

    effect: CompiledEffect
    before: bool
    takes: int | None  # the label of the effect that does so
    repeats: Timing | Literal["icons", ""]
    parting: bool

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        for act in self.acts:
            (index.before if self.before else index.triggers).setdefault(act, []).append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class ReplacementRule(EventRule):
    """An effect in place of the happening (TEXT-16), or `also` beside it."""

    effect: CompiledEffect
    optional: bool
    also: bool
    enlarges: bool  # it adds to damage, and so comes before ward and armor (DMG-4)
    is_destroyed_ability: bool  # it replaces its own card's destruction (DEST-4)

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        for act in self.acts:
            index.replacements.setdefault(act, []).append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class SupplyRule(EventRule):
    """A steal or capture goes ahead with æmber from the common supply; or the gain, perhaps from `cards`."""

    cards: Select | None = None

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        for act in self.acts:
            index.supplies.setdefault(act, []).append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class RestrictingRule(EventRule):
    """A ban, an obligation, a limit or a cost."""

    def restrict(self, index: AbilityIndex, scope: Scope) -> None:
        """Say in the index which acts can no longer be taken for granted."""
        index.restricted += self.acts
        if not _FROM_HAND.isdisjoint(self.acts):
            index.watches_hands = True
        if not _USES.isdisjoint(self.acts):
            index.hindering.append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class BanRule(RestrictingRule):
    """The happening cannot take place (TEXT-9)."""

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        self.restrict(index, scope)
        if "enter play" in self.acts:  # these would bring it about
            index.restricted += ("play", "make token")
        for act in self.acts:
            index.bans.setdefault(act, []).append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class MustRule(RestrictingRule):
    """That house must be chosen, or those creatures must fight when they are used."""

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        self.restrict(index, scope)
        for act in self.acts:
            index.obligations.setdefault(act, []).append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class LimitRule(RestrictingRule):
    """It can happen `most` times a turn, or that often `per` house or type. `past` finds earlier times."""

    most: int
    per: Attribute | None
    past: PastMatches
    by_amount: bool  # it is æmber that is counted, and not times

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        self.restrict(index, scope)
        for act in self.acts:
            index.limits.setdefault(act, []).append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class CostRule(RestrictingRule):
    """To play or use a card, its player must first do all of `effect`, which takes so much `amber`."""

    effect: CompiledEffect
    affordable: Query[bool]
    amber: int

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        self.restrict(index, scope)
        for act in self.acts:
            index.costs.setdefault(act, []).append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class EntryRule(EventRule):
    """A card enters play in some `states`, at a `place`, altered, or as a copy of the `model` chosen."""

    states: tuple[EntryState, ...]
    place: str
    optional: bool
    alterations: tuple[Alteration, ...]
    counters: tuple[tuple[str, Query[int]], ...]
    choose_model: CompiledEffect | None
    model: Select

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        for act in self.acts:
            index.entering.setdefault(act, []).append((self, scope))


# Abilities about cards, or about the state of the game


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class ModifierRule(Rule):
    """The `cards` in play are altered (CONST-2)."""

    cards: Select
    includes: CardTest
    alterations: tuple[Alteration, ...]
    text_boxes: Select | None  # the cards whose text boxes they gain
    member: int | None  # the label by which the alterations name each card, if they do
    keywords_given: tuple[str, ...]
    retypes: bool
    constant: bool  # the alterations read nothing from the game
    fixed: Changes | None = None  # and so, once they have been read, this is what they come to
    defining: bool  # it sets its own card's printed values, and so is no text for another card to gain
    reads: int = field(init=False)  # the kinds of change after which it must be worked out again
    circular: bool = field(init=False)  # it reads what modifiers alter

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        index.modifiers.append((self, scope))
        if self.keywords_given:
            index.keywords_given += self.keywords_given
            index.watches_hands = index.watches_hands or "alpha" in self.keywords_given
        index.circular = index.circular or self.circular


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class StandingRule(Rule):
    """An effect whenever a condition `holds`, with no event (CONST-5)."""

    holds: Query[Scope | None]
    effect: CompiledEffect
    reads: int = field(init=False)

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        index.standing.append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class AtWillRule(Rule):
    """An effect that its controller may have as a move of its own."""

    effect: CompiledEffect

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        index.at_will.append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class RevealRule(Rule):
    """Both players see these `cards`, which would be hidden."""

    cards: Select

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        index.revealed.append((self, scope))


# Abilities about players


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class PlayerRule(Rule):
    """An ability that applies to some `players`, each of whom its words know by `player_label`."""

    players: Query[Sequence[int]] = field(init=False)
    player_label: int | None = field(init=False)

    def scope_for(self, state: State, scope: Scope, player: int) -> Scope | None:
        """The scope in which the ability applies to the player, if it does."""
        if player not in self.players(state, scope):
            return None
        if self.player_label is not None:
            scope = scope.binding(self.player_label, Outcome(players=(player,)))
        return self.on(state, scope)


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class TopicRule(PlayerRule):
    """One of a player's numbers is changed by an `amount`, or something holds of them."""

    topic: PlayerTopic
    amount: Query[int]

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        index.for_players.setdefault(self.topic, []).append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class KeyCostRule(PlayerRule):
    """A player's keys, or those of one `color`, cost more or less (KEY-2), or at one `end` so much."""

    amount: Query[int]
    color: str | None
    end: Literal["most", "least"] | None

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        index.key_costs.append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class SkipRule(PlayerRule):
    """A player skips a step of their turn."""

    step: Step

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        index.skips.append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class SpendableRule(PlayerRule):
    """A player may spend the æmber on the `cards`, or each card `itself` as 1 æmber (KEY-8)."""

    cards: Select
    itself: bool

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        index.spendable.append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class OpenPoolRule(PlayerRule):
    """A player may spend their opponent's æmber on a key, if that is among the `pools`: at `most` so much."""

    pools: Query[Sequence[int]]
    most: Query[int] | None

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        index.open_pools.append((self, scope))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class AllowanceRule(PlayerRule):
    """A player may play or use some cards whatever their house: `count` of them a turn (PLAY-7, USE-7)."""

    acts: tuple[str, ...]
    includes: CardTest
    count: Query[int] | None
    only: bool  # it bars every other way of using them
    from_piles: Select | None  # the cards, if it names the piles that they are played from

    def file(self, index: AbilityIndex, scope: Scope) -> None:
        if "play" in self.acts:
            index.play_allowances.append((self, scope))
        if self.acts != ("play",):
            index.use_allowances.append((self, scope))
