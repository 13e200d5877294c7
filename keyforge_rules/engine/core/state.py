"""Everything that a game in progress consists of, pending work included.

A new field needs a default and a line in its class's `copy`. Saved games then hold it by themselves.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal

from keyforge_rules.effects.terms import Step
from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.core.characteristics import Changes, Characteristics
from keyforge_rules.engine.core.index import NO_ABILITIES, AbilityIndex
from keyforge_rules.engine.core.log import Log
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.progress import NOT_RESOLVING, Fight, Hit, Instances, LastingEffect, Resolving
from keyforge_rules.engine.core.records import NO_SCOPE, NOBODY, Happening, Scope
from keyforge_rules.engine.core.rules import Rule, TimedRule
from keyforge_rules.engine.core.tasks import Arguments, Continuation, Task
from keyforge_rules.engine.core.terms import AnyAct, Area, Location
from keyforge_rules.engine.decisions import Decision, Option

# The bits of `State.dirty`: what has changed since the computed values were last brought up to date.
SOURCES: Final = 1  # which abilities are in force
LAYOUT: Final = 2  # which cards are in play, and where
DAMAGE: Final = 4
STATUS: Final = 8  # exhaustion, stun, ward, enrage
COUNTERS: Final = 16  # æmber and counters on cards
POOLS: Final = 32  # æmber, keys and chains of players
PILES: Final = 64
TIME: Final = 128  # the turn, the active house, the tide, the fight
HISTORY: Final = 256
UNCHECKED: Final = 512  # the values are up to date, but what follows from them has not happened
FACES: Final = 1024  # the face that a card in play shows, or the counters that add to its power or armor
EVERYTHING: Final = 2047

RULE_OF_SIX: Final = 6  # plays and uses of one name in a turn (SIX-1)


@dataclass(slots=True, eq=False, repr=False)
class Seat:
    """One player's side of the table. The last card of the deck or discard pile is its top."""

    houses: tuple[str, ...] = ()
    token: Characteristics | None = None
    amber: int = 0
    chains: int = 0
    keys: tuple[str, ...] = ()
    last_turn: Sequence[Happening] = ()  # the history of their previous turn
    hand: list[Piece] = field(default_factory=list)
    deck: list[Piece] = field(default_factory=list)
    discard: list[Piece] = field(default_factory=list)
    archives: list[Piece] = field(default_factory=list)
    purged: list[Piece] = field(default_factory=list)
    battleline: list[Piece] = field(default_factory=list)
    artifacts: list[Piece] = field(default_factory=list)
    references: list[Piece] = field(default_factory=list)  # the tide card, prophecies and archon powers
    counters: dict[str, int] = field(default_factory=dict)  # replaced and never changed, so copies share it
    has_become: tuple[AnyAct, ...] | None = None  # haunted or overwhelmed, when that was last looked at

    def pile(self, name: Area) -> list[Piece]:
        """One of the `PLAYERS_PILES`, by name."""
        if name == "hand":
            return self.hand
        if name == "discard":
            return self.discard
        if name == "deck":
            return self.deck
        assert name in ("archives", "purged")
        return self.archives if name == "archives" else self.purged

    def copy(self, pieces: list[Piece]) -> Seat:
        """This side in a copy of the game, which has these pieces."""
        twin = Seat.__new__(Seat)
        twin.houses = self.houses
        twin.token = self.token
        twin.amber = self.amber
        twin.chains = self.chains
        twin.has_become = self.has_become
        twin.counters = self.counters
        twin.keys = self.keys
        twin.last_turn = self.last_turn
        twin.hand = self.hand.copy()
        twin.deck = self.deck.copy()
        twin.discard = self.discard.copy()
        twin.archives = self.archives.copy()
        twin.purged = self.purged.copy()
        twin.battleline = [pieces[piece.ref] for piece in self.battleline]
        twin.artifacts = [pieces[piece.ref] for piece in self.artifacts]
        twin.references = [pieces[piece.ref] for piece in self.references] if self.references else []
        return twin


@dataclass(slots=True, eq=False, repr=False)
class Turn:
    """What is forgotten when the turn ends."""

    step: Step | Literal[""] = ""
    history: list[Happening] = field(default_factory=list)
    uses: dict[str, int] = field(default_factory=dict)  # plays and uses of each name (SIX-1)
    armor_spent: dict[int, int] = field(default_factory=dict)
    foes: dict[int, int] = field(default_factory=dict)  # whom each creature last fought
    attacked: tuple[int, ...] = ()
    allowed: tuple[tuple[Rule, int, int], ...] = ()  # an allowance, its stamp, and the card that it served
    rationed: tuple[tuple[Rule, int, int], ...] = ()  # each use of a "once per turn": its stamp and card
    emptied: tuple[int, ...] = ()  # the serials of happenings whose æmber a trigger has taken
    from_hand: int = 0  # cards played or discarded as moves (SETUP-5)
    idle: int = 0  # turns begun since a player last had a move to make
    acted: bool = False  # in this step, so that it is too late for alpha
    prophesied: bool = False
    step_over: bool = False
    over: bool = False

    def copy(self) -> Turn:
        twin = Turn.__new__(Turn)
        twin.step = self.step
        twin.history = self.history.copy()
        twin.uses = self.uses.copy()
        twin.armor_spent = self.armor_spent.copy()
        twin.foes = self.foes.copy()
        twin.attacked = self.attacked
        twin.allowed = self.allowed
        twin.rationed = self.rationed
        twin.emptied = self.emptied
        twin.from_hand = self.from_hand
        twin.idle = self.idle
        twin.acted = self.acted
        twin.prophesied = self.prophesied
        twin.step_over = self.step_over
        twin.over = self.over
        return twin


@dataclass(slots=True, eq=False, repr=False)
class State:
    """A whole game. Only its lists, `locations`, `turn` and `chance` change in place."""

    seats: tuple[Seat, Seat]
    chance: Chance
    pieces: list[Piece] = field(default_factory=list)
    locations: dict[int, Location] = field(default_factory=dict)  # of each physical card
    in_play: list[Piece] = field(default_factory=list)
    upgrade_faces: dict[int, Piece] = field(default_factory=dict)  # of creatures that can be upgrades
    remote: tuple[Piece, ...] = ()  # cards with abilities that work from a pile
    faceup: frozenset[int] = frozenset()  # cards that both players see in a hidden pile
    known: dict[int, int] = field(default_factory=dict)  # hidden cards, each with who remembers it
    remembers: bool = True  # whether `known` is kept up
    heeded: frozenset[str] = frozenset()  # what goes unrecorded, unless a card in the game asks about it
    forgets: frozenset[AnyAct] = frozenset()  # in a simulation: the acts that no card in it looks back on
    has_tide: bool = False
    tide: int = NOBODY  # the player for whom it is high
    active: int = 0
    house: str = ""
    turn_number: int = 1
    turn: Turn = field(default_factory=Turn)
    extra_turns: tuple[int, ...] = ()
    winner: int | None = None
    clock: int = 0  # the latest stamp
    lasting: tuple[LastingEffect, ...] = ()

    # Computed values, which `constant_abilities.refresh` keeps true.
    index: AbilityIndex = NO_ABILITIES
    dirty: int = EVERYTHING
    watched: int = EVERYTHING  # the kinds of change that anything in force depends on
    modifiers_read: int = 0  # and those that the modifiers do
    modified: dict[int, Changes] = field(default_factory=dict)  # the cards that are not as printed
    watches: frozenset[str] | None = None  # of all the cards, once they have been looked through
    computing: tuple[str, ...] = ()  # totals that are being worked out, and so cannot count themselves
    displaced: bool = False  # a card may stand on the wrong side, or in the wrong row

    # Work in progress.
    tasks: list[Task] = field(default_factory=list)  # the last is done next
    decision: Decision | None = None
    resume: Continuation[Option] | None = None  # what takes the answer to the decision
    scope: Scope = field(default_factory=lambda: NO_SCOPE)  # of the resolving ability
    resolving: Resolving = NOT_RESOLVING
    pending_damage: tuple[Hit, ...] = ()  # the resolving ability's, which lands together (DMG-3)
    redirected_damage: tuple[Hit, ...] = ()
    raised: tuple[Happening, ...] = ()  # what triggers have yet to answer
    doomed: tuple[Happening, ...] = ()  # the open batch of destruction (DEST-1)
    doomed_by: tuple[tuple[int, Instances], ...] = ()  # its cards that replacements sent there (TEXT-21)
    destroyed_abilities: tuple[tuple[TimedRule, Scope], ...] = ()  # that batch's, yet to resolve
    standing: Instances = ()  # standing conditions whose effects are resolving
    fight: Fight | None = None
    cancelled: bool = False  # the fight, forging, play or use that is being prepared does not happen
    seen: frozenset[int] = frozenset()  # hidden cards shown to the active player in this move
    work: int = 0  # done since the last move: see `runaway`
    resolved: int = 0  # and how many abilities
    rounds: dict[int, int] = field(default_factory=dict)  # and, once those are many, of each card (SIX-2)
    looping: tuple[int, ...] = ()  # cards to discard for an endless loop

    log: Log | None = None
    ask_forced: bool = False  # also ask for a card when there is no choice

    def copy(self) -> State:
        """An independent game, which shares all that never changes."""
        pieces = self.pieces.copy()
        in_play = [piece.copy() for piece in self.in_play]
        for piece in in_play:
            pieces[piece.ref] = piece
        first, second = self.seats
        for piece in first.references + second.references:
            pieces[piece.ref] = piece.copy()
        twin = State.__new__(State)
        twin.seats = first.copy(pieces), second.copy(pieces)
        twin.chance = self.chance.copy()
        twin.pieces = pieces
        twin.locations = self.locations.copy()
        twin.in_play = in_play
        twin.upgrade_faces = self.upgrade_faces
        twin.remote = self.remote
        twin.faceup = self.faceup
        twin.known = self.known
        twin.remembers = self.remembers
        twin.heeded = self.heeded
        twin.forgets = self.forgets
        twin.has_tide = self.has_tide
        twin.tide = self.tide
        twin.active = self.active
        twin.house = self.house
        twin.turn_number = self.turn_number
        twin.turn = self.turn.copy()
        twin.extra_turns = self.extra_turns
        twin.winner = self.winner
        twin.clock = self.clock
        twin.lasting = self.lasting
        twin.index = self.index
        twin.dirty = self.dirty
        twin.watched = self.watched
        twin.modifiers_read = self.modifiers_read
        twin.modified = self.modified
        twin.watches = self.watches
        twin.computing = self.computing
        twin.displaced = self.displaced
        twin.tasks = self.tasks.copy()
        twin.decision = self.decision
        twin.resume = self.resume
        twin.scope = self.scope
        twin.resolving = self.resolving
        twin.pending_damage = self.pending_damage
        twin.redirected_damage = self.redirected_damage
        twin.raised = self.raised
        twin.doomed = self.doomed
        twin.doomed_by = self.doomed_by
        twin.destroyed_abilities = self.destroyed_abilities
        twin.standing = self.standing
        twin.fight = self.fight
        twin.cancelled = self.cancelled
        twin.seen = self.seen
        twin.work = self.work
        twin.resolved = self.resolved
        twin.rounds = self.rounds
        twin.looping = self.looping
        twin.log = self.log
        twin.ask_forced = self.ask_forced
        return twin

    def push(self, function: Callable[[State, *Arguments], None], *arguments: *Arguments) -> None:
        """Have `function(state, *arguments)` done next, ahead of all that is pending."""
        self.tasks.append((function, arguments))

    def push_all(self, *tasks: Task) -> None:
        """Have these done next, in this order."""
        self.tasks.extend(tasks[::-1])

    def is_settled(self) -> bool:
        """Whether the next task comes next: no trigger is waiting, and no change has to be looked into."""
        return not (self.raised or self.dirty & self.watched)

    def tick(self) -> int:
        """A stamp later than all before it."""
        self.clock += 1
        return self.clock

    def add_card(self, owner: int, face: Characteristics) -> Piece:
        """A new physical card, which is nowhere yet."""
        card = len(self.pieces)
        self.locations[card], self.watches = ("limbo", owner), None
        self.pieces.append(piece := Piece(card, card, owner, owner, face))
        return piece

    def add_piece(self, card: int, controller: int, face: Characteristics) -> Piece:
        """A new piece for a physical card."""
        self.pieces.append(piece := self.pieces[card].anew(len(self.pieces), controller, face))
        return piece

    def piece_of(self, card: int) -> Piece:
        """The piece that a physical card is now."""
        area, at = self.locations[card]
        return self.pieces[at if area == "play" else card]

    def battleline_of(self, piece: Piece) -> list[Piece]:
        """The battleline that the piece is in, or was in as it left play. Empty for any other card."""
        if piece.gone:
            return [self.pieces[ref] for ref in piece.last_battleline]
        line = self.seats[piece.controller].battleline
        return line if piece in line else []

    def neighbors(self, piece: Piece) -> list[Piece]:
        """The creatures directly left and right of it (POS-2)."""
        line = self.battleline_of(piece)
        if not line:
            return []
        slot = line.index(piece)
        return line[slot - 1 : slot + 2 : 2] if slot else line[1:2]
