"""SAGA's Battle of Heroes: make a scenario, set up the table, track the turns and score the result."""

from tabletop.saga._battle import Battle, Turn
from tabletop.saga._deployment import Zone, deployment_order, deployment_zones
from tabletop.saga._drawing import draw_deployment
from tabletop.saga._methods import make_scenario
from tabletop.saga._players import Players, Question
from tabletop.saga._scenario import Entry, Scenario
from tabletop.saga._scoring import Army, Result, Score, Unit, score
from tabletop.saga._terrain import Feature, marsh_setup_ends, terrain_problems

__all__ = [
    "Army",
    "Battle",
    "Entry",
    "Feature",
    "Players",
    "Question",
    "Result",
    "Scenario",
    "Score",
    "Turn",
    "Unit",
    "Zone",
    "deployment_order",
    "deployment_zones",
    "draw_deployment",
    "make_scenario",
    "marsh_setup_ends",
    "score",
    "terrain_problems",
]
