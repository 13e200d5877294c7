"""The abilities that are in force, filed by kind, so that a procedure finds its own in one look-up."""

from __future__ import annotations

from typing import Final, TypeVar

from keyforge_rules.engine.core.records import Scope
from keyforge_rules.engine.core.rules import (
    AllowanceRule,
    AtWillRule,
    BanRule,
    CostRule,
    EntryRule,
    KeyCostRule,
    LimitRule,
    ModifierRule,
    MustRule,
    OpenPoolRule,
    ReplacementRule,
    RestrictingRule,
    RevealRule,
    Rule,
    SkipRule,
    SpendableRule,
    StandingRule,
    SupplyRule,
    TopicRule,
    TriggerRule,
)
from keyforge_rules.engine.core.terms import AnyAct, PlayerTopic

_NONE: Final[frozenset[AnyAct]] = frozenset()

R = TypeVar("R", bound=Rule)

InForce = list[tuple[R, Scope]]
"""Abilities, each with the scope of the card or the lasting effect that it is on."""
ByAct = dict[AnyAct, InForce[R]]


class AbilityIndex:
    """The abilities in force. `Rule.file` fills it, and it then never changes, so copies of a game share it.

    Procedures test it before they build a proposal: `if "stun" in state.index.bans`. An act that is `quiet`
    needs neither a proposal nor a record.
    """

    def __init__(self) -> None:
        self.triggers: ByAct[TriggerRule] = {}
        self.before: ByAct[TriggerRule] = {}
        self.replacements: ByAct[ReplacementRule] = {}
        self.supplies: ByAct[SupplyRule] = {}
        self.bans: ByAct[BanRule] = {}
        self.obligations: ByAct[MustRule] = {}
        self.limits: ByAct[LimitRule] = {}
        self.costs: ByAct[CostRule] = {}
        self.entering: ByAct[EntryRule] = {}
        self.modifiers: InForce[ModifierRule] = []  # oldest first
        self.standing: InForce[StandingRule] = []
        self.at_will: InForce[AtWillRule] = []
        self.revealed: InForce[RevealRule] = []
        self.for_players: dict[PlayerTopic, InForce[TopicRule]] = {}
        self.key_costs: InForce[KeyCostRule] = []
        self.skips: InForce[SkipRule] = []
        self.spendable: InForce[SpendableRule] = []
        self.open_pools: InForce[OpenPoolRule] = []
        self.play_allowances: InForce[AllowanceRule] = []
        self.use_allowances: InForce[AllowanceRule] = []
        self.restricted: tuple[AnyAct, ...] = ()  # the acts that have a ban, obligation, limit or cost
        self.hindering: InForce[RestrictingRule] = []  # those of them that are on using cards
        self.watches_hands = False  # whether anything might keep a card from being played or discarded
        self.noticed: frozenset[str] = _NONE  # `State.heeded`, and the acts that have a trigger
        self.quiet: frozenset[AnyAct] = _NONE  # the acts of `State.forgets` that nothing in force is about
        self.keywords_given: tuple[str, ...] = ()  # by the modifiers
        self.circular = False  # whether any modifier reads what modifiers alter
        self.weight = 1  # the work that a task counts for: with more abilities in force, each takes longer
        self.entries: InForce[Rule] = []  # all of them, in the order in which they were filed


NO_ABILITIES: Final = AbilityIndex()
