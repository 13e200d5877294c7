"""Everything that a game in progress consists of, pending work included."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.core.look import Look
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import (
    NO_RUN,
    NO_SCOPE,
    NOBODY,
    Fight,
    Happening,
    Hit,
    Ongoing,
    Scope,
)
from keyforge_rules.engine.decisions import Decision

if TYPE_CHECKING:
    from keyforge_rules.engine.events import Log
    from keyforge_rules.engine.queries.rules import Rule

# What has changed since the computed values were last brought up to date.
SOURCES = 1  # which abilities are in force
LAYOUT = 2  # which cards are in play, and where
DAMAGE = 4
STATUS = 8  # exhaustion, stun, ward, enrage
COUNTERS = 16  # æmber and counters on cards
POOLS = 32  # æmber, keys and chains of players
PILES = 64
TIME = 128  # the turn, the active house, the tide, the fight
HISTORY = 256
UNCHECKED = 512  # the values are up to date, but what follows from them has not happened
EVERYTHING = 1023

Task = tuple[Any, ...]
"""Pending work: a function from `TASKS`, then the arguments that follow the state. All are plain values."""

TASKS: dict[str, Callable[..., None]] = {}
_Function = TypeVar("_Function", bound=Callable[..., None])


def task(function: _Function) -> _Function:
    """Allow a function on the stack of pending work. Saved games know it by its name."""
    name = function.__name__.lstrip("_")
    assert name not in TASKS, f"two tasks are named {name}"
    TASKS[name] = function
    return function


class Seat:
    """One player's side of the table. The last card of the deck or discard pile is its top."""

    __slots__ = (
        "amber",
        "archives",
        "artifacts",
        "chains",
        "deck",
        "discard",
        "hand",
        "houses",
        "keys",
        "last_turn",
        "line",
        "purged",
        "references",
        "token",
    )

    def __init__(self, houses: tuple[str, ...], token: Look | None) -> None:
        self.houses = houses
        self.token = token
        self.amber = self.chains = 0
        self.keys: tuple[str, ...] = ()
        self.last_turn: Sequence[Happening] = ()
        self.hand: list[Piece] = []
        self.deck: list[Piece] = []
        self.discard: list[Piece] = []
        self.archives: list[Piece] = []
        self.purged: list[Piece] = []
        self.line: list[Piece] = []
        self.artifacts: list[Piece] = []
        self.references: list[Piece] = []

    def pile(self, name: str) -> list[Piece]:
        cards: list[Piece] = getattr(self, name)
        return cards

    def copy(self, pieces: list[Piece]) -> Seat:
        twin = object.__new__(Seat)
        twin.houses = self.houses
        twin.token = self.token
        twin.amber = self.amber
        twin.chains = self.chains
        twin.keys = self.keys
        twin.last_turn = self.last_turn
        twin.hand = self.hand[:]
        twin.deck = self.deck[:]
        twin.discard = self.discard[:]
        twin.archives = self.archives[:]
        twin.purged = self.purged[:]
        twin.line = [pieces[piece.ref] for piece in self.line]
        twin.artifacts = [pieces[piece.ref] for piece in self.artifacts]
        twin.references = [pieces[piece.ref] for piece in self.references] if self.references else []
        return twin


class Turn:
    """What is forgotten when the turn ends."""

    __slots__ = (
        "acted",
        "allowed",
        "armor_spent",
        "attacked",
        "foes",
        "from_hand",
        "history",
        "idle",
        "over",
        "prophesied",
        "step",
        "step_over",
        "uses",
    )

    def __init__(self) -> None:
        self.step = ""
        self.history: list[Happening] = []
        self.uses: dict[str, int] = {}  # plays and uses of each name (SIX-1)
        self.armor_spent: dict[int, int] = {}
        self.foes: dict[int, int] = {}
        self.attacked: tuple[int, ...] = ()
        self.allowed: tuple[tuple[Rule, int, int], ...] = ()  # allowance, its stamp, and the card it served
        self.from_hand = 0
        self.idle = 0  # turns begun since a player last had a move to make
        self.acted = self.prophesied = self.step_over = self.over = False

    def copy(self) -> Turn:
        twin = object.__new__(Turn)
        twin.step = self.step
        twin.history = self.history[:]
        twin.uses = self.uses.copy()
        twin.armor_spent = self.armor_spent.copy()
        twin.foes = self.foes.copy()
        twin.attacked = self.attacked
        twin.allowed = self.allowed
        twin.from_hand = self.from_hand
        twin.idle = self.idle
        twin.acted = self.acted
        twin.prophesied = self.prophesied
        twin.step_over = self.step_over
        twin.over = self.over
        return twin


class State:
    """A whole game. `copy` copies the lists and dicts that change in place; all else is replaced whole."""

    def __init__(self, seats: tuple[Seat, Seat], chance: Chance) -> None:
        self.seats = seats
        self.chance = chance
        self.pieces: list[Piece] = []
        self.places: dict[int, tuple[str, int]] = {}  # each card's pile, and its player, host or live piece
        self.in_play: list[Piece] = []
        self.upgrade_faces: Mapping[int, Piece] = {}  # of the creatures that can be played as upgrades
        self.remote: tuple[Piece, ...] = ()  # cards with abilities that work from a pile
        self.faceup: frozenset[int] = frozenset()  # cards that both players see in a hidden pile
        self.has_tide = False
        self.tide = NOBODY

        self.active = 0
        self.house = ""
        self.turn_number = 1
        self.turn = Turn()
        self.extra_turns: tuple[int, ...] = ()
        self.winner: int | None = None
        self.clock = 0
        self.ongoing: tuple[Ongoing, ...] = ()

        # Computed values: see `constants.refresh`.
        self.index: Mapping[str, Sequence[tuple[Rule, Scope]]] = {}
        self.dirty = self.watched = EVERYTHING
        self.modifiers_read = 0
        self.modified: tuple[int, ...] = ()
        self.displaced = False  # a card may stand on the wrong side, or in the wrong row

        # Work in progress.
        self.tasks: list[Task] = []
        self.decision: Decision | None = None
        self.resume: Task = ()
        self.scope = NO_SCOPE
        self.run = NO_RUN
        self.pending: tuple[Hit, ...] = ()  # the running ability's damage (DMG-3)
        self.redirected: tuple[Hit, ...] = ()
        self.raised: tuple[Happening, ...] = ()  # what triggers have yet to answer
        self.doomed: tuple[Happening, ...] = ()  # the open batch of destruction (DEST-1)
        self.last_words: tuple[tuple[Rule, Scope], ...] = ()
        self.standing: tuple[tuple[Rule, int], ...] = ()  # standing conditions that are resolving
        self.fight: Fight | None = None
        self.cancelled = False
        self.seen: frozenset[int] = frozenset()  # hidden cards shown to the active player in this move
        self.resolved = 0  # abilities since the last move
        self.rounds: Mapping[int, int] = {}  # and, once those are many, of each card (SIX-2)
        self.looping: tuple[int, ...] = ()

        self.log: Log | None = None
        self.ask_forced = False  # also ask for a card when there is no choice

    def copy(self) -> State:
        twin = object.__new__(State)
        twin.__dict__ = self.__dict__.copy()
        twin.pieces = pieces = self.pieces[:]
        twin.in_play = in_play = [piece.copy() for piece in self.in_play]
        for piece in in_play:
            pieces[piece.ref] = piece
        first, second = self.seats
        for piece in first.references + second.references:
            pieces[piece.ref] = piece.copy()
        twin.seats = first.copy(pieces), second.copy(pieces)
        twin.places = self.places.copy()
        twin.turn = self.turn.copy()
        twin.tasks = self.tasks[:]
        twin.chance = self.chance.copy()
        return twin

    def push(self, *tasks: Task) -> None:
        """Do these next, in this order."""
        self.tasks += tasks[::-1]

    def tick(self) -> int:
        """A stamp later than all before it."""
        self.clock += 1
        return self.clock

    def add_piece(self, card: int, owner: int, controller: int, face: Look) -> Piece:
        """A new piece for a card; for `NOBODY`, of a new card that is nowhere yet."""
        ref = len(self.pieces)
        if card == NOBODY:
            card = ref
            self.places[card] = ("limbo", owner)
        self.pieces.append(piece := Piece(ref, card, owner, controller, face))
        return piece

    def current(self, card: int) -> Piece:
        """The piece that a physical card is now."""
        pile, at = self.places[card]
        return self.pieces[at if pile == "play" else card]

    def line_of(self, piece: Piece) -> Sequence[Piece]:
        """The battleline that the piece is in, or was in as it left play. Empty for any other card."""
        if piece.gone:
            return [self.pieces[ref] for ref in piece.line]
        line = self.seats[piece.controller].line
        return line if piece in line else ()

    def neighbors(self, piece: Piece) -> list[Piece]:
        """The creatures directly left and right of it (POS-2)."""
        line = self.line_of(piece)
        if not line:
            return []
        slot = line.index(piece)
        return [*line[max(slot - 1, 0) : slot], *line[slot + 1 : slot + 2]]
