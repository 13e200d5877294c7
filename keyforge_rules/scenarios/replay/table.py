"""Between a recording's flat positions and the engine's state: load, edit, observe, compare."""

from __future__ import annotations

import re
from typing import Any

from keyforge_rules.catalog.deck import DeckCard
from keyforge_rules.catalog.library import Library
from keyforge_rules.engine.core.chance import FixedChance
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import EVERYTHING, State
from keyforge_rules.engine.core.terms import PLAYERS_PILES, PlayerPile
from keyforge_rules.engine.layout import MOST, lay_out
from keyforge_rules.engine.position import Placed, Position, Side
from keyforge_rules.engine.procedures.loop import ask_afresh, run
from keyforge_rules.engine.procedures.zones import Destination, lay, lift
from keyforge_rules.engine.queries.totals import armor_left, key_cost
from keyforge_rules.errors import PositionError
from keyforge_rules.scenarios.replay.recordings import Flat, Recording

PLAYERS = ("a", "b")
_FLAGS = ("exhausted", "stunned", "warded", "enraged")
_COMPUTED = ("power", "armor", "keywords", "key_cost", "houses", "can")
_EDITABLE = (*PLAYERS_PILES, *_FLAGS, "amber", "chains", "keys", "damage", "counters")
_ORDERED = ("deck", "battleline")
_UNLISTED_KEYWORDS = ("treachery", "versatile")


class Table:
    """One recording's cards, and the game that they are in."""

    def __init__(self, recording: Recording, library: Library) -> None:
        self.recording, self.library = recording, library
        self._placed: dict[str, Placed] = {}
        self._open: set[str] = set()
        start = recording.start
        if start.get("phase") not in ("house", "main"):
            raise PositionError(f"phase must be house or main, not {start.get('phase')!r}")
        position = Position(
            self._side("a"),
            self._side("b"),
            active=_player(start.get("active")),
            house=None if start["phase"] == "house" else _typed(start, "house", str),
            first_turn=recording.first_turn,
            tide="neutral" if start.get("tide") is None else _player(start["tide"]),
        )
        labels = sorted(recording.cards, key=_label_order)
        order = [self._placed.get(label) or self._card(label) for label in labels]
        self.start, numbers = lay_out(position, FixedChance(), order)
        self.number = {label: numbers[placed] for label, placed in zip(labels, order, strict=True)}
        self.label = {number: label for label, number in self.number.items()}
        run(self.start)
        self.start.ask_forced = True

    def _side(self, letter: str) -> Side:
        start, player = self.recording.start, self.recording.players.get(letter)
        if player is None:
            raise PositionError(f"player {letter} is missing")
        token = (
            DeckCard(card=self.library[player.token.id], house=player.token.house) if player.token else None
        )
        piles: dict[str, Any] = {
            name: self._cards(f"{letter}.{name}") for name in ("battleline", "artifacts", *PLAYERS_PILES)
        }
        return Side(
            amber=start.get(f"{letter}.amber") or 0,
            chains=start.get(f"{letter}.chains") or 0,
            keys=_typed(start, f"{letter}.keys", list),
            houses=player.houses,
            token=token,
            references=[self._card(label) for label in player.prophecies],
            **piles,
        )

    def _cards(self, key: str) -> list[Placed]:
        return [self._card(label) for label in _typed(self.recording.start, key, list)]

    def _card(self, label: object) -> Placed:
        start = self.recording.start
        if not isinstance(label, str) or label not in self.recording.cards:
            raise PositionError(f"{label!r} is not one of the recording's cards")
        if label in self._open:
            raise PositionError(f"{label} is in two places")
        self._open.add(label)
        copy, half = self.recording.cards[label], start.get(f"{label}.half")
        flags: dict[str, Any] = {
            name: _typed(start, f"{label}.{name}", bool) for name in (*_FLAGS, "token", "activated")
        }
        self._placed[label] = placed = Placed(
            self.library[copy.id],
            house=copy.house,
            icons=copy.icons,
            owner=_player(label[:1]),
            damage=start.get(f"{label}.damage") or 0,
            amber=start.get(f"{label}.amber") or 0,
            counters=_typed(start, f"{label}.counters", dict),
            upgrades=self._cards(f"{label}.upgrades"),
            under=self._cards(f"{label}.under"),
            grafted=self._cards(f"{label}.grafted"),
            half=None if half is None else self._card(half),
            **flags,
        )
        return placed

    def piece(self, state: State, label: object) -> Piece:
        if not isinstance(label, str) or label not in self.number:
            raise PositionError(f"{label!r} is not one of the recording's cards")
        return state.piece_of(self.number[label])

    def edit(self, state: State, patch: Flat) -> None:
        """Change the position by hand. Computed keys are left for the comparison."""
        for key in patch:
            subject, _, name = key.rpartition(".")
            if key == "tide":
                state.tide = NOBODY if patch[key] is None else _player(patch[key])
            elif name in _COMPUTED:
                continue
            elif subject in PLAYERS and name in PLAYERS_PILES:
                self.restack(state, _player(subject), name, _typed(patch, key, list))
            elif subject in PLAYERS and name in ("amber", "chains", "keys"):
                value = (
                    tuple(map(str, _typed(patch, key, list))) if name == "keys" else _typed(patch, key, int)
                )
                setattr(state.seats[_player(subject)], name, value)
            elif (
                subject not in PLAYERS
                and name in (*_FLAGS, "damage", "amber", "counters")
                and self.piece(state, subject).live
            ):
                kind = bool if name in _FLAGS else dict if name == "counters" else int
                setattr(self.piece(state, subject), name, _typed(patch, key, kind))
            else:
                raise PositionError(f"{key} cannot be edited")
        state.dirty |= EVERYTHING
        ask_afresh(state)

    def mend(self, state: State, recorded: Flat) -> bool:
        """Edit the game into the recorded position, if it differs only in what an edit can change.

        Unlike a position that is laid out afresh, it keeps its lasting effects and what the turn has seen.
        """
        keys = [
            key for key, _, _ in differences(normal(recorded), self.observe(state)) if not is_computed(key)
        ]
        if not all(key == "tide" or key.rpartition(".")[2] in _EDITABLE for key in keys):
            return False
        self.edit(state, {key: recorded.get(key) for key in [*keys, "a.discard", "b.discard"]})
        return all(is_computed(key) for key, _, _ in differences(normal(recorded), self.observe(state)))

    def restack(self, state: State, player: int, name: PlayerPile, labels: list[str]) -> None:
        """Make a pile hold just these cards, top first."""
        for piece in state.seats[player].pile(name)[:]:
            lift(state, piece.card)
        for piece in [self.piece(state, label) for label in reversed(labels)]:
            if state.locations[piece.card][0] in ("play", "half", "reference"):
                raise PositionError(f"{self.label[piece.card]} is in two places")
            lift(state, piece.card)
            lay(state, piece.card, Destination(name, player))

    def observe(self, state: State) -> Flat:
        """The position, in the recording's terms."""
        if state.winner is not None:
            return {"phase": "over", "winner": PLAYERS[state.winner]}
        label, decision = self.label, state.decision
        assert decision is not None
        flat: Flat = {
            "active": PLAYERS[state.active],
            "phase": {"move": "main", "house": "house"}.get(
                decision.kind, f"a decision ({decision.purpose})"
            ),
            "house": state.house,
            "tide": None if state.tide == NOBODY else PLAYERS[state.tide],
        }
        for player, (letter, seat) in enumerate(zip(PLAYERS, state.seats, strict=True)):
            flat |= {
                f"{letter}.amber": seat.amber,
                f"{letter}.chains": seat.chains,
                f"{letter}.keys": list(seat.keys),
            }
            flat[f"{letter}.key_cost"] = key_cost(state, player)
            flat[f"{letter}.battleline"] = [label[piece.card] for piece in seat.battleline]
            flat[f"{letter}.artifacts"] = [label[piece.card] for piece in reversed(seat.artifacts)]
            for name in PLAYERS_PILES:
                flat[f"{letter}.{name}"] = [label[piece.card] for piece in reversed(seat.pile(name))]
        for piece in state.in_play + state.seats[0].references + state.seats[1].references:
            self._observe_card(state, piece, flat)
        for option in decision.options:
            if decision.kind == "house":
                flat.setdefault("houses", []).append(option.value)
            elif decision.kind == "move" and option.card is not None and option.action != "activate":
                flat.setdefault(f"{label[state.pieces[option.card.id].card]}.can", []).append(option.action)
        return normal(flat)

    def _observe_card(self, state: State, piece: Piece, flat: Flat) -> None:
        label, look = self.label, piece.current
        facts: Flat = {
            name: getattr(piece, name) for name in (*_FLAGS, "damage", "amber", "token", "activated")
        }
        if piece.counters:
            facts["counters"] = dict(piece.counters)
        if piece.upgrades or piece.under or piece.half != NOBODY:
            facts["upgrades"] = [label[state.pieces[ref].card] for ref in piece.upgrades]
            facts["half"] = label.get(piece.half)
            for card in piece.under:
                facts.setdefault(state.locations[card][0], []).append(label[card])
        if look.type == "creature":
            facts["power"], facts["armor"] = look.power, armor_left(state, piece)
            facts["keywords"] = [name for name in look.keyword_names() if name not in _UNLISTED_KEYWORDS]
        own = label[piece.card]
        flat.update({f"{own}.{name}": value for name, value in facts.items() if value})


def is_computed(key: str) -> bool:
    """Whether the engine works the key out, so that it is compared and never loaded."""
    return key.endswith(_COMPUTED)


def normal(flat: Flat) -> Flat:
    """A position without its empty values, and with its unordered lists sorted."""
    return {
        key: sorted(value, key=str) if isinstance(value, list) and not key.endswith(_ORDERED) else value
        for key, value in flat.items()
        if value
    }


def differences(expected: Flat, actual: Flat) -> list[tuple[str, object, object]]:
    """The keys in which two normal positions differ, the ones that are not computed first."""
    keys = [key for key in expected | actual if expected.get(key) != actual.get(key)]
    keys.sort(key=lambda key: (key != "phase", is_computed(key), key))
    return [(key, expected.get(key), actual.get(key)) for key in keys]


def _label_order(label: str) -> tuple[str, int]:
    if not re.fullmatch(r"[ab][0-9]{1,6}", label):
        raise PositionError(f"{label!r} is not a label: a player's letter and a number")
    return label[0], int(label[1:])


def _player(letter: object) -> int:
    if letter not in PLAYERS:
        raise PositionError(f"{letter!r} is not a player: a or b")
    return int(letter == "b")


def _typed(flat: Flat, key: str, kind: type) -> Any:
    """A value of the given type. A missing one is zero, false or empty."""
    value = kind() if flat.get(key) is None else flat[key]
    counts = list(value.values()) if isinstance(value, dict) else [value] if kind is int else []
    if type(value) is not kind or not all(type(count) is int and 0 <= count <= MOST for count in counts):
        raise PositionError(f"{key} cannot be {value!r}")
    return value
