"""An unofficial KeyForge rules engine in which the card text is the implementation.

The public API is the names listed here, and the AST in `keyforge_rules.effects`. Every other module is
private. Names are imported on first use, so that importing the package costs next to nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from keyforge_rules import effects as effects
    from keyforge_rules.catalog.alliance import alliance_deck, alliance_problems
    from keyforge_rules.catalog.building import random_deck
    from keyforge_rules.catalog.card import Card
    from keyforge_rules.catalog.deck import Deck, DeckCard, DeckNote
    from keyforge_rules.catalog.deck_files import read_deck, read_decks, starter_decks, write_deck
    from keyforge_rules.catalog.definitions import definition_problems, definitions_to_data
    from keyforge_rules.catalog.fetching import FetchedPack, fetch
    from keyforge_rules.catalog.legality import deck_problems
    from keyforge_rules.catalog.library import CardPrinting, Library
    from keyforge_rules.catalog.restricted import RestrictedList
    from keyforge_rules.catalog.searching import search_cards
    from keyforge_rules.catalog.similarity import SimilarCard, similar
    from keyforge_rules.catalog.synergies import Synergy, deck_synergies
    from keyforge_rules.catalog.tags import Tag, Visit, tags_of, walk
    from keyforge_rules.catalog.totals import DeckTotals, TagTotal, deck_totals
    from keyforge_rules.checks.advice.phrasebook import Lesson, phrases
    from keyforge_rules.checks.checker import check
    from keyforge_rules.checks.explaining import ExplainedAbility, explain
    from keyforge_rules.checks.formatting import FormattedFile, format_files, format_text
    from keyforge_rules.checks.playing.trying import Trial, try_card
    from keyforge_rules.checks.report import CardReport, CheckReport, Diagnostic
    from keyforge_rules.display.board import Board
    from keyforge_rules.display.cards import card_svg, proxy_sheets
    from keyforge_rules.display.decisions import describe_decision, describe_option
    from keyforge_rules.display.events import describe_event
    from keyforge_rules.engine.decisions import CardRef, Decision, Option
    from keyforge_rules.engine.events import GameEvent
    from keyforge_rules.engine.game import Game
    from keyforge_rules.engine.position import Placed, Position, Side
    from keyforge_rules.engine.view import CardView, SideView, View
    from keyforge_rules.errors import (
        CardTextError,
        DeckError,
        FetchError,
        FileError,
        IllegalChoiceError,
        KeyForgeError,
        PositionError,
        ScenarioError,
        UnknownCardError,
    )
    from keyforge_rules.scenarios.files import ScenarioResult, run_scenarios
    from keyforge_rules.scenarios.helper import Scenario
    from keyforge_rules.scenarios.recording import RecordedGame
    from keyforge_rules.simulation.bots import Bot, HeuristicBot, LiveView, RandomBot, SearchBot
    from keyforge_rules.simulation.match import play_game
    from keyforge_rules.simulation.ratings.alliances import PodRating
    from keyforge_rules.simulation.ratings.cards import Balance, CardValue, balance
    from keyforge_rules.simulation.ratings.decks import DeckRating, Ratings, rate
    from keyforge_rules.simulation.ratings.estimates import Estimate
    from keyforge_rules.simulation.results import CardStats, DeckStats, SimulationResult, TurnStats, WinRate
    from keyforge_rules.simulation.running import SimulationInterrupted, simulate
    from keyforge_rules.simulation.tally import FailedGame
    from keyforge_rules.text.printing import print_effect
    from keyforge_rules.text.reader import read_effect
    from keyforge_rules.text.vocabulary import Definition, Vocabulary

__version__ = "0.2.0"
__all__ = [
    "Balance",
    "Board",
    "Bot",
    "Card",
    "CardPrinting",
    "CardRef",
    "CardReport",
    "CardStats",
    "CardTextError",
    "CardValue",
    "CardView",
    "CheckReport",
    "Decision",
    "Deck",
    "DeckCard",
    "DeckError",
    "DeckNote",
    "DeckRating",
    "DeckStats",
    "DeckTotals",
    "Definition",
    "Diagnostic",
    "Estimate",
    "ExplainedAbility",
    "FailedGame",
    "FetchError",
    "FetchedPack",
    "FileError",
    "FormattedFile",
    "Game",
    "GameEvent",
    "HeuristicBot",
    "IllegalChoiceError",
    "KeyForgeError",
    "Lesson",
    "Library",
    "LiveView",
    "Option",
    "Placed",
    "PodRating",
    "Position",
    "PositionError",
    "RandomBot",
    "Ratings",
    "RecordedGame",
    "RestrictedList",
    "Scenario",
    "ScenarioError",
    "ScenarioResult",
    "SearchBot",
    "Side",
    "SideView",
    "SimilarCard",
    "SimulationInterrupted",
    "SimulationResult",
    "Synergy",
    "Tag",
    "TagTotal",
    "Trial",
    "TurnStats",
    "UnknownCardError",
    "View",
    "Visit",
    "Vocabulary",
    "WinRate",
    "alliance_deck",
    "alliance_problems",
    "balance",
    "card_svg",
    "check",
    "deck_problems",
    "deck_synergies",
    "deck_totals",
    "definition_problems",
    "definitions_to_data",
    "describe_decision",
    "describe_event",
    "describe_option",
    "explain",
    "fetch",
    "format_files",
    "format_text",
    "phrases",
    "play_game",
    "print_effect",
    "proxy_sheets",
    "random_deck",
    "rate",
    "read_deck",
    "read_decks",
    "read_effect",
    "run_scenarios",
    "search_cards",
    "similar",
    "simulate",
    "starter_decks",
    "tags_of",
    "try_card",
    "walk",
    "write_deck",
]

_HOMES = {
    "catalog.alliance": ("alliance_deck", "alliance_problems"),
    "catalog.building": ("random_deck",),
    "catalog.card": ("Card",),
    "catalog.deck": ("Deck", "DeckCard", "DeckNote"),
    "catalog.deck_files": ("read_deck", "read_decks", "write_deck", "starter_decks"),
    "catalog.fetching": ("fetch", "FetchedPack"),
    "catalog.legality": ("deck_problems",),
    "catalog.library": ("Library", "CardPrinting"),
    "catalog.restricted": ("RestrictedList",),
    "catalog.searching": ("search_cards",),
    "catalog.synergies": ("Synergy", "deck_synergies"),
    "catalog.similarity": ("similar", "SimilarCard"),
    "catalog.tags": ("Tag", "Visit", "tags_of", "walk"),
    "catalog.totals": ("DeckTotals", "TagTotal", "deck_totals"),
    "checks.checker": ("check",),
    "checks.explaining": ("explain", "ExplainedAbility"),
    "checks.advice.phrasebook": ("Lesson", "phrases"),
    "catalog.definitions": ("definition_problems", "definitions_to_data"),
    "checks.formatting": ("format_files", "format_text", "FormattedFile"),
    "checks.playing.trying": ("try_card", "Trial"),
    "checks.report": ("CheckReport", "CardReport", "Diagnostic"),
    "display.board": ("Board",),
    "display.cards": ("card_svg", "proxy_sheets"),
    "display.decisions": ("describe_decision", "describe_option"),
    "display.events": ("describe_event",),
    "engine.decisions": ("CardRef", "Decision", "Option"),
    "engine.events": ("GameEvent",),
    "engine.game": ("Game",),
    "engine.position": ("Placed", "Position", "Side"),
    "engine.view": ("CardView", "SideView", "View"),
    "errors": (
        "KeyForgeError",
        "CardTextError",
        "FileError",
        "UnknownCardError",
        "DeckError",
        "FetchError",
        "IllegalChoiceError",
        "PositionError",
        "ScenarioError",
    ),
    "scenarios.files": ("run_scenarios", "ScenarioResult"),
    "scenarios.helper": ("Scenario",),
    "scenarios.recording": ("RecordedGame",),
    "simulation.bots": ("Bot", "HeuristicBot", "RandomBot", "SearchBot", "LiveView"),
    "simulation.ratings.alliances": ("PodRating",),
    "simulation.ratings.cards": ("balance", "Balance", "CardValue"),
    "simulation.ratings.decks": ("rate", "Ratings", "DeckRating"),
    "simulation.ratings.estimates": ("Estimate",),
    "simulation.match": ("play_game",),
    "simulation.results": ("SimulationResult", "DeckStats", "CardStats", "TurnStats", "WinRate"),
    "simulation.running": ("simulate", "SimulationInterrupted"),
    "simulation.tally": ("FailedGame",),
    "text.printing": ("print_effect",),
    "text.reader": ("read_effect",),
    "text.vocabulary": ("Definition", "Vocabulary"),
}

if not TYPE_CHECKING:  # so that a type checker still refuses unknown names

    def __getattr__(name: str) -> object:
        if name == "effects":
            return import_module(f"{__name__}.effects")
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = found = getattr(import_module(f"{__name__}.{module}"), name)
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
