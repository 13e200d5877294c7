"""Routes for cards: checking them as they are typed, finding them, and drawing them."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files import read_card_file
from keyforge_rules.catalog.names import search_key
from keyforge_rules.checks.checker import check_some
from keyforge_rules.checks.codes import Severity
from keyforge_rules.checks.explaining import ExplainedAbility, explain
from keyforge_rules.checks.formatting import format_text
from keyforge_rules.checks.report import CardReport, Diagnostic, Status
from keyforge_rules.display.cards import Paper, card_svg, proxy_sheets
from keyforge_rules.display.colors import card_color
from keyforge_rules.errors import CardTextError
from keyforge_rules.web.workspace import Draft, Served, Workspace, draft_stream, draft_text

router = APIRouter(tags=["cards"])

MOST_CHECKED, MOST_FOUND, MOST_PROXIES = 50, 20, 1000
_FACT = re.compile(r' {3}"([^"]*)": "?')  # the start of a line of `draft_text` that gives a card's fact


class Face(BaseModel):
    """A card as printed, with its picture."""

    id: str
    name: str
    house: str
    color: str
    type: str
    power: int | None
    armor: int | None
    amber: int
    text: str
    svg: str


class Remark(BaseModel):
    """A diagnostic. In the card's text, it is about the characters from `start` up to `end`, from 0."""

    severity: Severity
    code: str
    message: str
    fact: str | None = Field(description="The key of the card that it is about, if the card has that key.")
    start: int
    end: int
    suggestion: str | None = Field(description="What to write there instead.")
    fixed_text: str | None = Field(description="The card's whole text with that done.")


class Feedback(BaseModel):
    """All that is to be said of one card."""

    card: Face
    status: Status
    diagnostics: list[Remark]
    canonical: str | None = Field(description="The official wording.")
    formatted: str | None = Field(
        description="That wording with the reminders, if it can safely replace the text."
    )
    references: list[tuple[str, str]] = Field(
        description='Words such as "it", and those that they stand for.'
    )
    choices: list[tuple[str, str]] = Field(description="What is to be chosen, and who chooses.")


class Check(Draft):
    """Some of a set's cards, to be checked."""

    cards: Annotated[
        list[int], Field(max_length=MOST_CHECKED, description="Their numbers in the set, from 0.")
    ]


class Search(Draft):
    """A part of a card's name; or else the ids of the cards that are wanted."""

    name: Annotated[str, Field(max_length=200)] = ""
    ids: Annotated[list[str] | None, Field(max_length=MOST_PROXIES)] = None


class Proxies(Draft):
    """A set, to be printed."""

    paper: Paper = "a4"


@lru_cache(maxsize=512)
def face_of(card: Card) -> Face:
    """The card as the API gives it."""
    facts = card.model_dump(include=set(Face.model_fields))
    return Face(**facts | {"text": card.plain_text}, color=card_color(card), svg=card_svg(card))


@router.post("/check")
def check_cards(request: Check, workspace: Served) -> list[Feedback]:
    """Check, explain and draw some cards of a set."""
    listed = request.set.get("cards")
    if not all(isinstance(listed, list) and 0 <= number < len(listed) for number in request.cards):
        raise HTTPException(422, "The set has no card of that number.")
    reports = check_some(draft_stream(request.set), request.cards, workspace.library_beneath(request))
    lines = draft_text(request.set).splitlines()
    return [_feedback(report, lines) for report in reports]


@router.post("/search")
def find_cards(request: Search, workspace: Served) -> list[Face]:
    """The first 20 cards that have these letters in their names, those that start with them first."""
    library, wanted = workspace.library(request), search_key(request.name)
    if request.ids is not None:
        return [face_of(card) for card in map(library.get, request.ids) if card]
    found = [card for card in library if wanted in search_key(card.name)]
    found.sort(key=lambda card: (not search_key(card.name).startswith(wanted), card.name))
    return [face_of(card) for card in found[:MOST_FOUND]]


@router.post("/proxies")
def draw_proxies(request: Proxies) -> list[str]:
    """An SVG document for each sheet of nine cards."""
    printings = read_card_file(draft_stream(request.set)).printings
    if len(printings) > MOST_PROXIES:
        raise HTTPException(422, f"The set is over the limit of {MOST_PROXIES} cards to print at once.")
    return proxy_sheets([printing.card for printing in printings], paper=request.paper)


def warm_up(workspace: Workspace) -> None:
    """Load the grammar and the advice, so that the first key is answered as quickly as the rest."""
    from keyforge_rules.checks.verdicts import verdict_on

    verdict_on(Card(name="Warm", power=1, text="Play: Stun a frendly creature. Play: Stun each."))
    check_cards(
        Check(set={"cards": [{"name": "Warm", "power": 1, "text": "Elusive."}]}, cards=[0]), workspace
    )


def _feedback(report: CardReport, lines: list[str]) -> Feedback:
    abilities, formatted = _explained(report.card) if report.canonical else ((), None)
    return Feedback(
        card=face_of(report.card),
        status=report.status,
        diagnostics=[_remark(one, lines[one.line - 1]) for one in report.diagnostics],
        canonical=report.canonical,
        formatted=formatted,
        references=list(dict.fromkeys(pair for ability in abilities for pair in ability.references)),
        choices=[pair for ability in abilities for pair in ability.choices],
    )


@lru_cache(maxsize=2048)
def _explained(card: Card) -> tuple[tuple[ExplainedAbility, ...], str | None]:
    """The abilities of a card that can be read, and its text as `format` would write it, if it would."""
    try:
        return explain(card), format_text(card)
    except CardTextError:
        return explain(card), None


def _remark(diagnostic: Diagnostic, line: str) -> Remark:
    """The diagnostic, moved from its line of the set's JSON to the card's own fact."""
    fact = _FACT.match(line)
    start = end = 0
    if fact and fact[1] == "text" and fact[0].endswith('"'):
        value = line.rstrip(",")[:-1]
        start, end = (
            len(json.loads(f'"{value[fact.end() : column - 1]}"'))
            for column in (diagnostic.column, diagnostic.end_column)
        )
    return Remark(**diagnostic.to_data(), fact=fact[1] if fact else None, start=start, end=end)
