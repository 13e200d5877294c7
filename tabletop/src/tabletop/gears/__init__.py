"""A referee for Gears of War: the board game, on a mission that the user describes."""

from tabletop.gears._autoplay import autoplay
from tabletop.gears._board import Board, Cog, Locust
from tabletop.gears._dice import odds
from tabletop.gears._game import Game
from tabletop.gears._mission import Mission, demo_mission, read_mission
from tabletop.gears._questions import Decision

__all__ = [
    "Board",
    "Cog",
    "Decision",
    "Game",
    "Locust",
    "Mission",
    "autoplay",
    "demo_mission",
    "odds",
    "read_mission",
]
