"""A start and the choices made from it, as the text of a scenario file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files.own import own_entry
from keyforge_rules.catalog.deck import Deck, DeckCard
from keyforge_rules.catalog.definitions import definitions_to_data
from keyforge_rules.catalog.library import Library
from keyforge_rules.documents.writing import in_flow_style
from keyforge_rules.engine.decisions import CardRef, Option
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.position import AnyCard, Placed, Position, Side
from keyforge_rules.engine.view import CardView, View
from keyforge_rules.errors import KeyForgeError, ScenarioError
from keyforge_rules.scenarios import schema
from keyforge_rules.scenarios.cast import Cast
from keyforge_rules.scenarios.naming import Names, Roster
from keyforge_rules.scenarios.nodes import PLAYERS, Node
from keyforge_rules.scenarios.script import read_script
from keyforge_rules.text.vocabulary import Vocabulary

Data = dict[str, Any]
_WIDTH = 100


class Start(NamedTuple):
    """A scenario's keys before its moves, with each card as a `Card`; and the houses that they name."""

    data: Data
    houses: frozenset[str]


class Resolved(NamedTuple):
    what: Card | str | fx.Effect
    source: CardRef | None


def start_of_decks(decks: tuple[Deck, Deck], seed: int, first: int | None, chains: tuple[int, int]) -> Start:
    data: Data = {"start": "setup", "seed": seed} | ({} if first is None else {"active": PLAYERS[first]})
    houses: set[str] = set()
    for player, deck in enumerate(decks):
        side = Side(deck=deck.cards, references=deck.references, token=deck.token, chains=chains[player])
        data[PLAYERS[player]] = _side((side, side), player, deck.houses, houses)
    return Start(data, frozenset(houses))


def start_of_position(position: Position, seed: int, view: View) -> Start:
    data: Data = {"seed": seed, "active": PLAYERS[position.active], "house": position.house or "none"}
    houses = {names.house_id(position.house)} if position.house else set()
    if position.first_turn:
        data["start"] = "first turn"
    if position.tide is not None:
        data["tide"] = position.tide if position.tide == "neutral" else PLAYERS[position.tide]
    for player, name in enumerate(PLAYERS):
        data[name] = _side((position.first, position.second), player, view.sides[player].houses, houses)
    return Start(data, frozenset(houses))


def _some(**values: object) -> Data:
    return {key: value for key, value in values.items() if value}


def _side(sides: tuple[Side, Side], player: int, identity: Sequence[str], houses: set[str]) -> Data:
    def entry(item: AnyCard) -> Card | Data:
        if isinstance(item, Card):
            return item
        house = names.house_id(item.house or item.card.house)
        houses.update([house, *(icon for icon in map(names.icon_id, item.icons) if icon not in names.ICONS)])
        data = _some(card=item.card, house=house != item.card.house and house, icons=list(item.icons))
        if isinstance(item, Placed):
            token = sides[player if item.owner is None else item.owner].token
            if item.token and token is not None:
                data = {"card": token if isinstance(token, Card) else token.card, "hidden": data}
            data |= _some(
                owner=item.owner is not None and PLAYERS[item.owner],
                damage=item.damage,
                amber=item.amber,
                counters=dict(item.counters),
                half=item.half and entry(item.half),
                **{mark: bool(getattr(item, mark)) for mark in schema.MARKS},
                **{pile: [entry(one) for one in getattr(item, pile)] for pile in schema.BENEATH},
            )
        return data if len(data) > 1 else item.card

    side = sides[player]
    houses.update(identity)
    token: DeckCard | Card | None = side.token
    zones = {zone: [entry(item) for item in getattr(side, zone)] for zone in (*schema.ROWS, *schema.PILES)}
    return {
        "houses": list(identity),
        **_some(token=token and entry(token), amber=side.amber, chains=side.chains, keys=list(side.keys)),
        **_some(counters=dict(side.counters), **zones),
        "deck": zones["deck"],
    }


def scenario_text(
    name: str, start: Start, history: Sequence[Option | Resolved], library: Library | None
) -> str:
    """The game is played again here, to learn what each choice is called at its moment."""
    words = Vocabulary(
        houses=frozenset(house for house in start.houses if house not in names.OFFICIAL_HOUSES)
    )
    script = read_script(Node(start.data), Cast(Library, words=words))
    cards = script.names.cards
    if len({card.id for card in cards}) < len(cards):
        raise ScenarioError("the game cannot be written out: two different cards in it have one id")
    scenario = {"name": name, **start.data, **_Replay(*script.begin(start.data["seed"])).play(history)}
    spelt = [card for card in cards if library is None or library.get(card.id) != card]
    for card in spelt:
        words |= card.vocabulary
    file = _some(
        format=schema.FORMAT,
        version=schema.VERSION,
        scenarios=[scenario],
        **definitions_to_data(words.definitions),
        cards=[{**own_entry(card), "house": card.house} for card in spelt],
        vocabulary=_some(
            names=sorted(words.names - {card.name for card in spelt}),
            traits=sorted(words.traits - {trait for card in spelt for trait in card.traits}),
            houses=sorted(words.houses - {"", *names.OFFICIAL_HOUSES}),
        ),
    )
    return "".join(f"{line}\n" for line in _lines(_titled(file, script.names), 0))


class _Replay:
    def __init__(self, game: Game, roster: Roster) -> None:
        self.game, self.roster = game, roster
        self.opening: Data = {}
        self.moves: list[Data] = []

    def play(self, history: Sequence[Option | Resolved]) -> Data:
        """The scenario's `choose`, `moves` and `expect`."""
        ending: Data = {}
        turn = self.game.turn
        try:
            for entry in history:
                turn = self.game.turn
                self._take_forced()
                if isinstance(entry, Resolved):
                    self._resolve(entry)
                else:
                    self._take(entry)
            self._take_forced()
        except KeyForgeError:
            raise
        except Exception:  # the fault that is being reported: the scenario meets it before this expectation
            ending = {"expect": {"turn": turn}}
        else:
            decision, facts = self.game.decision, _position_facts(self.game.view())
            if decision is None or decision.kind in ("move", "house"):
                ending = {"expect": facts}
            else:
                self._note({"from": self.roster.labels(self.game._state, decision), "expect": facts})
        return {**self.opening, **_some(moves=self.moves), **ending}

    def _take_forced(self) -> None:
        while (decision := self.game.decision) and decision.kind == "card" and len(decision.options) == 1:
            self._take(decision.options[0])

    def _note(self, choice: object) -> None:
        (self.moves[-1] if self.moves else self.opening).setdefault("choose", []).append(choice)

    def _take(self, option: Option) -> None:
        state, decision = self.game._state, self.game.decision
        if decision is None or option not in decision.options:
            raise ScenarioError(f"the game cannot be written out: played again, it does not offer {option}")
        if decision.kind == "house":
            self.moves.append({"house": option.value})
        elif decision.kind == "move":
            self.moves.append({option.action: self.roster.label(state, option.card) if option.card else True})
        else:
            self._note(self.roster.labels(state, decision)[decision.options.index(option)])
        self.game.choose(option)

    def _resolve(self, entry: Resolved) -> None:
        if not isinstance(entry.what, str):
            raise ScenarioError(
                "the game cannot be written out: a scenario resolves text, not a card or an AST"
            )
        source = entry.source and self.roster.label(self.game._state, entry.source)
        self.moves.append(_some(resolve=entry.what, source=source))
        self.game.resolve(entry.what, source=entry.source)


def _position_facts(view: View) -> Data:
    facts: Data = {"turn": view.turn, "active": PLAYERS[view.active]}
    facts["winner"] = "none" if view.winner is None else PLAYERS[view.winner]
    facts |= _some(house=view.house, tide=view.tide is not None and PLAYERS[view.tide])
    for name, side in zip(PLAYERS, view.sides, strict=True):
        facts[name] = {
            "amber": side.amber,
            "keys": list(side.keys),
            "chains": side.chains,
            "battleline": [_card_facts(card) for card in side.battleline],
            "artifacts": [_card_facts(card) for card in side.artifacts],
            **{pile: [card.card for card in getattr(side, pile)] for pile in schema.PILES},
            "deck": len(side.deck),
        }
    return facts


def _card_facts(card: CardView) -> Data:
    facts: Data = {"card": card.card, "amber": card.amber, "exhausted": card.exhausted}
    if card.type == "creature":
        facts |= {"power": card.power, "damage": card.damage}
    return facts | _some(
        hidden=card.hidden,
        owner=card.owner != card.controller and PLAYERS[card.owner],
        counters=dict(card.counters),
        **{mark: getattr(card, mark) for mark in ("stunned", "enraged", "warded")},
        **{pile: [one.card for one in getattr(card, pile)] for pile in schema.BENEATH},
    )


def _titled(value: Any, known: Names) -> Any:
    """The data with its cards' titles in their place."""
    if isinstance(value, Card):
        return known.title(value)
    if isinstance(value, dict):
        return {key: _titled(each, known) for key, each in value.items()}
    return [_titled(each, known) for each in value] if isinstance(value, list) else value


def _lines(value: Any, depth: int) -> Iterator[str]:
    """YAML, with whatever fits on one line on one line."""
    for key, each in value.items() if isinstance(value, dict) else ((None, each) for each in value):
        lead, flow = "-" if key is None else f"{in_flow_style(key)}:", in_flow_style(each)
        if key == "format":
            flow = each
        if not each or not isinstance(each, dict | list) or depth + len(lead) + len(flow) < _WIDTH:
            yield f"{lead} {flow}"
            continue
        inner = _lines(each, depth + 2)
        yield f"- {next(inner)}" if key is None else lead
        yield from (f"  {line}" for line in inner)
