"""Routes for games. A request gives a game as its start and the choices made, and it is played again."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.library import Library
from keyforge_rules.display.decisions import describe_decision, describe_option
from keyforge_rules.display.menu import placed_cards
from keyforge_rules.display.narration import narrate
from keyforge_rules.documents import Source, parse_document
from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.view import View
from keyforge_rules.errors import IllegalChoiceError, KeyForgeError
from keyforge_rules.scenarios.cast import Cast
from keyforge_rules.scenarios.files import Case, cases_in
from keyforge_rules.scenarios.nodes import PLAYERS, Node
from keyforge_rules.scenarios.recording import RecordedGame
from keyforge_rules.scenarios.script import read_script
from keyforge_rules.scenarios.stepping import game_of, steps_of
from keyforge_rules.scenarios.writing import Resolved
from keyforge_rules.simulation.bots import LiveView, SearchBot, bot_named, seed_for
from keyforge_rules.web.cards import Face, face_of
from keyforge_rules.web.decks import DeckText, deck_in
from keyforge_rules.web.files import Text
from keyforge_rules.web.workspace import Body, Draft, Served

router = APIRouter(tags=["games"])

MOST_CHOICES = 5000
_BOT = 1
ScenarioText = Annotated[str, Field(max_length=1_000_000, description="The text of a scenario file.")]


class FromPosition(Body):
    """A position, in the keys of a scenario."""

    kind: Literal["position"]
    A: dict[str, Any] = Field(default={})
    B: dict[str, Any] = Field(default={})
    active: Literal["A", "B"] = "A"
    house: str = "none"
    tide: Literal["A", "B", "neutral"] | None = None
    seed: int = 0


class FromDecks(Body):
    """A whole game, from its mulligans."""

    kind: Literal["decks"]
    decks: tuple[DeckText, DeckText]
    seed: int = 0


class FromScenario(Body):
    """The start of one scenario of a file, counted from 0."""

    kind: Literal["scenario"]
    text: ScenarioText
    number: int = 0


class Resolve(Body):
    """In place of a move, text to resolve for the active player. `source` is the id of the card it is on."""

    resolve: str
    source: int | None = None


Choice = str | Resolve


class Played(Draft):
    """A game so far."""

    start: Annotated[FromPosition | FromDecks | FromScenario, Field(discriminator="kind")]
    choices: list[Choice] = Field(default=[], max_length=MOST_CHOICES, description="Options' notations.")


class Play(Played):
    """A game so far, and how to show it."""

    viewer: Literal[0, 1] | None = Field(default=None, description="With null, nothing is hidden.")
    bot: Literal["random", "heuristic", "search"] | None = Field(
        default=None, description="It plays player 1."
    )
    hint: bool = False


class Record(Played):
    """A game so far, to be written as a scenario of this name."""

    name: Annotated[str, Field(min_length=1, max_length=200)] = "A recorded game"


class Table(BaseModel):
    """A game at a decision. `view`, `decision` and `events` are the library's `to_data()`."""

    choices: list[Choice] = Field(description="Those given, and then the bot's.")
    undo: int | None = Field(description="How many choices came before the last that was not the bot's.")
    names: tuple[str, str]
    view: dict[str, Any]
    decision: dict[str, Any] | None = Field(description="With a `question`, and a `label` for each option.")
    hint: str | None = Field(description="If asked for, the notation of what the search bot would do.")
    earlier: list[str] = Field(description="What happened before the latest move, in words.")
    latest: list[str] = Field(description="What has happened since that move began, in words.")
    events: list[dict[str, Any]] = Field(description="The same, as data.")
    cards: dict[str, Face] = Field(description="Each card that the view shows, by its id in the library.")


class Scenarios(Draft):
    """A scenario file, and which of its scenarios to run, from 0."""

    text: ScenarioText
    number: int = 0


class Walk(BaseModel):
    """One scenario of a file, run."""

    names: list[str] = Field(description="Those of all the file's scenarios.")
    failure: str | None = Field(description="Why it does not pass.")
    choices: list[Choice] | None = Field(description="Those that it makes; null if it cannot be read.")


@router.post("/game")
def play(request: Play, workspace: Served) -> Table:
    """Make the choices, let any bot answer, and show the game."""
    game = _begun(request, workspace.library(request))
    before, undo = None, None
    for number, choice in enumerate(request.choices):
        if (decision := game.decision) and not (request.bot and decision.player == _BOT):
            undo = number
            if decision.kind in ("move", "house"):
                before = game.copy()
        _make(choice, game)
    choices = list(request.choices)
    if request.bot:
        bot = bot_named(request.bot)(seed_for(LiveView(game, _BOT)))
        while (decision := game.decision) and decision.player == _BOT and len(choices) < MOST_CHOICES:
            option = bot.choose(decision, LiveView(game, _BOT))
            game.choose(option)
            choices.append(option.notation)
    names = ("You", "Bot") if request.bot else PLAYERS
    view, decision, events = game.view(request.viewer), game.decision, game.events(request.viewer)
    told = len(before.events(request.viewer)) if before else 0
    may_hint = decision is not None and request.viewer in (None, decision.player)
    return Table(
        choices=choices,
        undo=undo,
        names=names,
        view=view.to_data(),
        decision=_worded(decision, view, names) if decision else None,
        hint=_hint(game) if request.hint and may_hint else None,
        earlier=list(narrate(events[:told], names)),
        latest=list(narrate(events[told:], names)),
        events=[event.to_data() for event in events[told:]],
        cards={card.id: face_of(card) for card in _cards_seen(view)},
    )


@router.post("/scenario/write")
def write_scenario(request: Record, workspace: Served) -> Text:
    """A scenario file that repeats the game, and expects the position that it has reached."""
    game = _begun(request, workspace.library(request))
    for choice in request.choices:
        _make(choice, game)
    return Text(text=game.to_scenario(name=request.name))


@router.post("/scenario/read")
def read_scenario(request: Scenarios, workspace: Served) -> Walk:
    """Run a scenario, and give the choices with which to step through it. Its `library` is not opened."""
    cases = _cases(request, workspace.library(request))
    case = cases[request.number]
    try:
        choices = [_as_choice(step) for step in steps_of(case.script())]
    except KeyForgeError:
        choices = None
    return Walk(names=[one.name for one in cases], failure=case.run().reason, choices=choices)


def _cases(file: Scenarios | FromScenario, library: Library) -> list[Case]:
    document = parse_document(Source("the scenario file", file.text), "yaml")
    cases = cases_in(document, lambda: library, opens_files=False)
    if not 0 <= file.number < len(cases):
        raise HTTPException(422, "The file has no scenario of that number.")
    return cases


def _begun(request: Played, library: Library) -> RecordedGame:
    match start := request.start:
        case FromDecks():
            return RecordedGame.start(*(deck_in(text, library) for text in start.decks), seed=start.seed)
        case FromScenario():
            return game_of(_cases(start, library)[start.number].script())
    keys = start.model_dump(exclude={"kind"}, exclude_none=True)
    return game_of(read_script(Node(keys), Cast(lambda: library)))


def _make(choice: Choice, game: RecordedGame) -> None:
    if isinstance(choice, str):
        game.choose(choice)
        return
    source = next((card for card, _ in placed_cards(game.view()) if card.id == choice.source), None)
    if source is None and choice.source is not None:
        raise IllegalChoiceError(f"there is no card #{choice.source} in the game")
    game.resolve(choice.resolve, source=source)


def _as_choice(step: Option | Resolved) -> Choice:
    if isinstance(step, Option):
        return step.notation
    return Resolve(resolve=str(step.what), source=step.source.id if step.source else None)


def _hint(game: RecordedGame) -> str:
    assert game.decision is not None
    view = LiveView(game, game.decision.player)
    return SearchBot(seed_for(view)).choose(game.decision, view).notation


def _worded(decision: Decision, view: View, names: tuple[str, str]) -> dict[str, Any]:
    """The decision in words. Its options would give away the hand of a player whose view this is not."""
    if view.player not in (None, decision.player):
        return Decision(decision.player, decision.kind, ()).to_data() | {
            "question": f"{names[decision.player]} must decide."
        }
    places = {card.id: place for card, place in placed_cards(view, names)}
    options = [
        one.to_data() | {"label": describe_option(one, names), "place": one.card and places.get(one.card.id)}
        for one in decision.options
    ]
    return decision.to_data() | {"question": describe_decision(decision, names), "options": options}


def _cards_seen(view: View) -> Iterator[Card]:
    for card, _ in placed_cards(view):
        yield from filter(None, (card.card, card.hidden))
    yield from filter(None, (side.token for side in view.sides))
