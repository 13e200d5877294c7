"""One scenario, read and ready to run: how its game starts, and its moves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from keyforge_rules.catalog.names import search_key
from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.core.log import Log
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.layout import deal, lay_out
from keyforge_rules.engine.position import Position
from keyforge_rules.engine.procedures.loop import run
from keyforge_rules.errors import PositionError
from keyforge_rules.scenarios import schema
from keyforge_rules.scenarios.cast import Cast
from keyforge_rules.scenarios.expectations import Check, options_check, read_expectations
from keyforge_rules.scenarios.layout import Layout
from keyforge_rules.scenarios.naming import Names, Phrase, Reference, Roster
from keyforge_rules.scenarios.nodes import PLAYERS, Node
from keyforge_rules.text.hints import did_you_mean

_VERBS = (*schema.CARD_MOVES, *schema.PLAIN_MOVES, "house", "resolve")
_BEFORE_SETUP = ("deck", "houses", "token", "references", "chains")


@dataclass(frozen=True)
class Choice:
    """An answer to one decision. With no `pick`, it only looks at the next decision."""

    node: Node
    pick: Phrase | None
    checks: Sequence[Check] = ()


@dataclass(frozen=True)
class Move:
    """`verb` is "start" for what comes before the first move, and empty for expectations alone."""

    node: Node
    verb: str
    text: str = ""
    phrase: Phrase | None = None
    source: Reference | None = None
    choices: Sequence[Choice] = ()
    checks: Sequence[Check] = ()
    illegal: bool = False
    whole_log: bool = False
    expect: Node | None = None


@dataclass(frozen=True)
class Script:
    """With no `position`, the game starts with its set-up."""

    node: Node
    names: Names
    position: Position | None
    first: int | None
    seed: int | None
    moves: Sequence[Move]

    @property
    def expects_something(self) -> bool:
        return any(
            move.checks or move.illegal or any(choice.checks for choice in move.choices)
            for move in self.moves
        )

    def begin(self, seed: int) -> tuple[Game, Roster]:
        """The game at its first decision. It asks even for a card that has no rival, so one can be named."""
        layout = self.names.layout
        try:
            if self.position is not None:
                state, numbers = lay_out(self.position, Chance(seed))
            else:
                chains = (layout.sides[0].chains, layout.sides[1].chains)
                state = deal((layout.deck(0), layout.deck(1)), Chance(seed), self.first, chains)
                dealt = sorted(layout.copies, key=lambda copy: (copy.side, copy.zone != "deck"))
                cards = [piece.card for piece in state.pieces if piece.ref == piece.card]
                numbers = {copy.placed: card for copy, card in zip(dealt, cards, strict=True)}
        except PositionError as error:
            raise self.node.error(str(error)) from None
        state.ask_forced, state.log = True, Log()
        run(state)
        return Game(state), Roster(self.names, numbers)


def read_script(node: Node, cast: Cast) -> Script:
    """The scenario at a node. Any mistake in it is raised."""
    fields = node.fields(schema.SCENARIO_KEYS)
    for rule in fields["rules"].items() if "rules" in fields else ():
        rule.text()
    layout = Layout(cast.with_definitions(node).defining(fields.get("cards")))
    layout.read(fields.get("A"), fields.get("B"))
    names = Names(layout)
    moves = [Move(node, "start", "the start", choices=_choices(fields.get("choose"), names))]
    for entry in fields["moves"].items() if "moves" in fields else ():
        moves.append(_move(entry, names, _stated_last(moves)))
    if "expect" in fields:
        checks = read_expectations(fields["expect"], names, beside=_stated_last(moves))
        moves.append(Move(fields["expect"], "", checks=checks, whole_log=True))
    active = fields["active"].player() if "active" in fields else None
    seed = fields["seed"].number(-(2**64), 2**64) if "seed" in fields else None
    start = fields["start"].word(schema.STARTS) if "start" in fields else ""
    if start == "setup":
        _check_setup(fields)
        return Script(node, names, None, active, seed, moves)
    house = _house(fields.get("house"), layout, moves, active or 0)
    position = Position(*layout.sides, active=active or 0, house=house, first_turn=start == "first turn")
    if "tide" in fields:
        tide = fields["tide"].word([*PLAYERS, "neutral"])
        position = replace(position, tide="neutral" if tide == "neutral" else PLAYERS.index(tide))
    return Script(node, names, position, active, seed, moves)


def _check_setup(fields: dict[str, Node]) -> None:
    given: dict[str, Node] = {key: fields[key] for key in ("house", "tide") if key in fields}
    for side in filter(None, map(fields.get, PLAYERS)):
        given |= {
            key: node for key, node in side.fields(schema.SIDE_KEYS).items() if key not in _BEFORE_SETUP
        }
    for key, node in given.items():
        raise node.error(f"a game that starts with its setup has no `{key}` yet", at_key=True)


def first_card_used(moves: Sequence[Move]) -> Reference | None:
    """The card of the first of these moves that has one, before the turn ends."""
    turn = takewhile(lambda move: move.verb != "end turn" or move.illegal, moves)
    return next((move.phrase.card for move in turn if move.phrase and move.phrase.card), None)


def _house(node: Node | None, layout: Layout, moves: Sequence[Move], active: int) -> str | None:
    """The active house at the start, or None if it is about to be chosen."""
    if node is not None:
        return None if node.is_none else layout.house(node)
    if next((move.verb for move in moves[1:] if move.verb), "house") == "house":
        return None
    if card := first_card_used(moves):
        copies = [
            copy
            for copy in layout.copies
            if copy.placed is card.placed or (copy.face == card.face and card.side in (None, copy.side))
        ]
        copies = copies[card.nth - 1 : card.nth] if card.nth else copies
        for copy in sorted(copies, key=lambda copy: copy.side != active):
            if copy.house and copy.zone != "references":
                return copy.house
    return next(iter(layout.sides[active].houses), None)


def _stated_last(moves: Sequence[Move]) -> list[Node]:
    """The `expect` mappings about the position that these moves end in."""
    last = max(index for index, move in enumerate(moves) if move.verb)
    return [move.expect for move in moves[last:] if move.expect]


def _move(node: Node, names: Names, stated: Sequence[Node]) -> Move:
    fields = node.fields(schema.MOVE_KEYS) if node.is_mapping else _short_move(node)
    verbs = [key for key in fields if key in _VERBS]
    if len(verbs) > 1:
        cause = f"`{verbs[0]}` and `{verbs[1]}` are two moves; start each with a dash"
        raise fields[verbs[1]].error(cause, at_key=True)
    expect = fields.get("expect")
    checks = read_expectations(expect, names, beside=() if verbs else stated) if expect else []
    if not verbs:
        if set(fields) != {"expect"}:
            raise node.error(f"a move needs one of: {', '.join(_VERBS)}")
        return Move(node, "", checks=checks, expect=expect)
    verb, value = verbs[0], fields[verbs[0]]
    if "source" in fields and verb != "resolve":
        raise fields["source"].error("`source` goes only with `resolve`", at_key=True)
    move = Move(
        node,
        verb,
        source=names.reference(fields["source"]) if "source" in fields else None,
        choices=_choices(fields.get("choose"), names),
        checks=checks,
        expect=expect,
        illegal="illegal" in fields and fields["illegal"].flag(),
    )
    if move.illegal and (move.choices[-1].pick is None if move.choices else verb == "resolve"):
        raise fields["illegal"].error("give the choice that is illegal, as the last under `choose`")
    if move.illegal and move.choices and (last := move.choices[-1].pick) and last.doubt:
        raise last.doubt  # or a slip of the pen would pass for an illegal choice
    if verb == "resolve":
        return replace(move, text=value.text())
    if verb == "house":
        phrase = Phrase(f"house {value.text()}", search_key(names.layout.house(value)))
    elif verb in schema.PLAIN_MOVES:
        if value.value is not None and not value.flag():
            raise value.expected("true")
        phrase = Phrase(verb, search_key(verb))
    else:
        card = names.reference(value)
        phrase = Phrase(f"{verb} {card.text}", "", verb, card)
    return replace(move, text=phrase.text, phrase=phrase)


def _short_move(node: Node) -> dict[str, Node]:
    """A move with no choices, as words: `end turn`, `reap Wall`."""
    text = node.text()
    for verb in schema.PLAIN_MOVES:
        if search_key(verb) == search_key(text):
            return {verb: replace(node, value=True)}
    verb, _, rest = text.partition(" ")
    if verb.lower() not in _VERBS or not rest:
        hint = did_you_mean(verb, _VERBS) if rest else ""
        raise node.error(f"this is not a move{did_you_mean(text, schema.PLAIN_MOVES) or hint}")
    return {verb.lower(): replace(node, value=rest)}


def _choices(node: Node | None, names: Names) -> list[Choice]:
    choices = []
    for entry in node.items() if node else ():
        fields = entry.fields(schema.CHOICE_KEYS) if entry.is_mapping else {"pick": entry}
        if not fields:
            raise entry.error("this choice is empty")
        checks = [options_check(fields["from"], names, "options")] if "from" in fields else []
        checks += read_expectations(fields["expect"], names) if "expect" in fields else []
        choices.append(
            Choice(entry, names.phrase(fields["pick"], offered=True) if "pick" in fields else None, checks)
        )
    return choices
