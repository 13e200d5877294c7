"""The game, as its users hold it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from typing import NoReturn, cast

from keyforge_rules import effects as fx
from keyforge_rules._files import write_atomically
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, cards_used
from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.core.log import Log, events_of
from keyforge_rules.engine.core.records import NOBODY, Scope
from keyforge_rules.engine.core.state import SOURCES, State
from keyforge_rules.engine.decisions import CardRef, Decision, Option, chosen_option
from keyforge_rules.engine.events import GameEvent
from keyforge_rules.engine.faces import face_of, why_unplayable
from keyforge_rules.engine.interpreter.performing import effect_of
from keyforge_rules.engine.interpreter.preparing import prepare
from keyforge_rules.engine.layout import add_card, cards_in, deal, lay_out
from keyforge_rules.engine.position import Position
from keyforge_rules.engine.procedures.abilities import start_ability
from keyforge_rules.engine.procedures.loop import run
from keyforge_rules.engine.procedures.moves import main_step
from keyforge_rules.engine.procedures.playing import Manner, faces_to_play, play
from keyforge_rules.engine.procedures.zones import Destination, lay
from keyforge_rules.engine.queries.compilers import UnsupportedError
from keyforge_rules.engine.view import CardView, View
from keyforge_rules.engine.viewing import view_of
from keyforge_rules.errors import CardTextError, DeckError, IllegalChoiceError, KeyForgeError, PositionError

_UNGUARDED = nullcontext()


class _CutShort:
    """Stands for the state of a game whose last choice was never carried through."""

    def __init__(self, cause: str) -> None:
        self._cause = cause

    def __getattr__(self, name: str) -> NoReturn:
        raise KeyForgeError(
            f"this game cannot be used any more: a choice was cut short by {self._cause}, "
            "in the middle of a move. Go back to a copy or a save of it"
        )


class Game:
    """A two-player game, which runs until somebody must decide. The players are 0 and 1.

    Begin one with `Game.start`, `Game.from_position` or `Game.load`.
    """

    __slots__ = ("_file", "_state")

    def __init__(self, _state: State, _file: str | None = None) -> None:
        self._state = _state
        self._file = _file  # that it was loaded from, or the game that it is a copy of

    @classmethod
    def start(
        cls,
        deck: Deck,
        other: Deck,
        *,
        seed: int = 0,
        first: int | None = None,
        chains: tuple[int, int] = (0, 0),
        log: bool = True,
        blank_unsupported: bool = False,
    ) -> Game:
        """A new game in which player 0 has `deck`. The `first` player is by default left to chance.

        Without `log`, no events are kept, which is faster. A card whose text cannot be played raises
        `DeckError`, unless it is to be played as blank.
        """
        for entrant in () if blank_unsupported else (deck, other):
            if fault := _first_fault(cards_used(entrant)):
                raise DeckError(f"{entrant.name}: {fault}")
        return cls._begin(deal((deck, other), Chance(seed), first, chains), log)

    @classmethod
    def from_position(
        cls, position: Position, *, seed: int = 0, log: bool = True, blank_unsupported: bool = False
    ) -> Game:
        """A game that goes on from a position. One that cannot exist raises `PositionError`."""
        if not blank_unsupported and (fault := _first_fault(cards_in(position))):
            raise PositionError(fault)
        return cls._begin(lay_out(position, Chance(seed))[0], log)

    @classmethod
    def _begin(cls, state: State, log: bool) -> Game:
        state.log = Log() if log else None
        run(state)
        return cls(state)

    @property
    def decision(self) -> Decision | None:
        """What must be decided next, or None once the game is over."""
        return self._state.decision

    @property
    def winner(self) -> int | None:
        """The player who has won, or None while the game goes on."""
        return self._state.winner

    @property
    def turn(self) -> int:
        """The number of the turn, counting both players' from 1."""
        return self._state.turn_number

    def choose(self, option: Option | str) -> None:
        """Answer the decision with one of its options, and run on to the next.

        An option may be given by its `notation`, or in words such as "reap Troll" if they fit only one.
        If it is cut short, as by Ctrl-C, a loaded game is as it was. Any other is left in the middle of a
        move, and from then on raises `KeyForgeError` however it is used. Keep a `copy` to go back to.
        """
        option = chosen_option(self._state.decision, option)
        if self._file is None:
            try:
                run(self._state, option)
            except BaseException as error:
                self._state = cast(State, _CutShort(type(error).__name__))
                raise
            return
        trial = self._state.copy()
        with self._guard():
            run(trial, option)
        self._state = trial

    def resolve(self, what: Card | str | fx.Effect, *, source: CardRef | CardView | None = None) -> None:
        """In place of a move, have the active player play a new card of any house, or resolve an effect.

        `source` is the card that the effect's text is on. Any choices become decisions, as usual.
        """
        state = self._state
        if state.decision is None or state.decision.kind != "move":
            raise IllegalChoiceError("something can be resolved only when a move is due, in the main step")
        if source is not None and not (
            0 <= source.id < len(state.pieces) and state.pieces[source.id].handle.card == source.card
        ):
            raise IllegalChoiceError(f"{source!r} is not a card of this game")
        trial = state.copy()
        trial.decision, trial.forgets = None, frozenset()  # new text may look back on anything
        trial.dirty |= SOURCES if state.forgets else 0
        trial.push(main_step)
        with self._guard():
            if isinstance(what, Card):
                _play_new_card(trial, what)
            else:
                _resolve_effect(trial, what, NOBODY if source is None else source.id)
            run(trial)
        self._state = trial

    def view(self, player: int | None = None) -> View:
        """The position as one player may see it, or by default with nothing hidden."""
        viewer = None if player is None else _checked(player)
        if self._file is None:
            return view_of(self._usable_state(), viewer)
        with self._guard():
            return view_of(self._usable_state(), viewer)

    def events(self, player: int | None = None, *, since: int = 0) -> tuple[GameEvent, ...]:
        """What has happened, as one player saw it or whole, leaving out the first `since` events."""
        return events_of(self._usable_state(), None if player is None else _checked(player), since)

    def copy(self) -> Game:
        """An independent game at the same decision, with the same chance to come."""
        return Game(self._state.copy(), self._file)

    def redeal(self, player: int, *, seed: int = 0, log: bool = True) -> Game:
        """A copy in which all that the player cannot see is dealt anew, and chance starts afresh.

        That is their deck's order, and the opponent's hand, deck, archives, face-down cards and token faces.
        Cards that the player saw go where they are stay there, and so do those that the opponent is just then
        playing or choosing among. The others get new ids. The log keeps only what the player saw; without
        `log` there is none, which is faster.
        """
        from keyforge_rules.engine.redealing import redeal

        viewer, chance = _checked(player), Chance(seed)
        with self._guard():
            return Game(redeal(self._state, viewer, chance, log), self._file)

    def to_json(self) -> str:
        """The whole game, hidden cards included, as a document that every later release reads."""
        from keyforge_rules.engine.saving.document import dump

        with self._guard():
            return dump(self._state)

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """The game that `to_json` wrote. A damaged, edited or newer document raises `FileError`.

        An edit that is not found out here raises it when the game cannot go on, and changes nothing.
        """
        from keyforge_rules.documents import Source, decode
        from keyforge_rules.engine.saving.document import parse

        name = "<saved game>"
        return cls(parse(Source(name, text) if isinstance(text, str) else decode(text, name)), name)

    def save(self, path: str | PathLike[str]) -> None:
        """Write `to_json` to a file. If that fails, any file that was there is left whole."""
        write_atomically(path, self.to_json() + "\n")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Game:
        """The game in a file, which needs no card library. It raises as `from_json` does."""
        from keyforge_rules.documents import read_source
        from keyforge_rules.engine.saving.document import parse

        source = read_source(path)
        return cls(parse(source), source.path)

    def _usable_state(self) -> State:
        """The state, for compiled code, which would answer one that was cut short with a `TypeError`."""
        self._state.winner  # noqa: B018
        return self._state

    def _guard(self) -> AbstractContextManager[None]:
        """In a loaded game, any failure is a `FileError`. In others it is our fault, and shows as it is."""
        if self._file is None:
            return _UNGUARDED
        from keyforge_rules.engine.saving.document import blamed_on

        return blamed_on(self._file)

    def __repr__(self) -> str:
        state = self._state
        keys = "-".join(str(len(seat.keys)) for seat in state.seats)
        amber = "-".join(str(seat.amber) for seat in state.seats)
        if state.decision is not None:
            next_up = f"player {state.decision.player} to choose: {state.decision.kind}"
        else:
            next_up = "over" if state.winner is None else f"won by player {state.winner}"
        return f"<Game at turn {state.turn_number}, keys {keys}, amber {amber}, {next_up}>"

    def __reduce__(self) -> tuple[Callable[[str], Game], tuple[str], object]:
        return type(self).from_json, (self.to_json(),), (None, {"_file": self._file})

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()


def _checked(player: int) -> int:
    if player not in (0, 1):
        raise ValueError(f"the players are 0 and 1, not {player!r}")
    return player


def _first_fault(cards: Iterable[Card]) -> str | None:
    return next(
        (f"{card.name} cannot be played: {why}" for card in cards if (why := why_unplayable(card))), None
    )


def _play_new_card(state: State, card: Card) -> None:
    if fault := _first_fault([card]):
        raise CardTextError(fault)
    piece = add_card(state, face_of(card, card.house), state.active)
    lay(state, piece.card, Destination("hand"))
    state.dirty |= SOURCES
    manner = Manner(state.active, "ability")
    faces = faces_to_play(state, piece, manner)
    if not faces:
        raise IllegalChoiceError(f"{card.name} cannot be played in this position")
    state.push(play, faces[0].ref, manner)


def _resolve_effect(state: State, what: str | fx.Effect, source: int) -> None:
    if isinstance(what, str):
        from keyforge_rules.catalog.definitions import definitions_used_by
        from keyforge_rules.text.reader import read_effect
        from keyforge_rules.text.vocabulary import Vocabulary

        cards = {piece.base.card for piece in state.pieces} | {
            seat.token.card for seat in state.seats if seat.token
        }
        names, traits = (
            frozenset(card.name for card in cards),
            frozenset(t for card in cards for t in card.traits),
        )
        vocabulary = Vocabulary(
            names, traits, frozenset(card.house for card in cards), definitions_used_by(cards)
        ).narrowed(what)
        what = read_effect(
            what,
            name="" if source == NOBODY else state.pieces[source].handle.card.name,
            vocabulary=vocabulary,
        )
    try:
        effect = effect_of(prepare(what))
    except UnsupportedError as error:
        raise CardTextError(str(error)) from None
    start_ability(state, effect, Scope(source, state.active))
