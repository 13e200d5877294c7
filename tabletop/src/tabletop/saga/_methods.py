"""The three methods of making a scenario: by dice alone, by dice that are nudged, and by choice."""

from __future__ import annotations

from tabletop._errors import TabletopError
from tabletop.saga._players import PLAYERS, Player, Players, opponent
from tabletop.saga._scenario import Scenario
from tabletop.saga._table import COLUMNS

METHODS = ("caos", "tattica", "riflessiva")
FIRST_PLAYER_AREAS = 2


def make_scenario(
    players: Players, method: str = "caos", *, younger: Player | None = None, second_player_areas: int = 0
) -> Scenario:
    """Make a scenario by the method `caos`, `tattica` or `riflessiva`.

    The other arguments are for `tattica`. `younger` wins a tie for first player; if it is needed and not
    given, it is asked for. The text does not say how the three areas that the first player leaves are
    settled: the second player picks and adjusts `second_player_areas` of them; the rest stand as rolled.
    """
    if second_player_areas not in range(len(COLUMNS) - FIRST_PLAYER_AREAS + 1):
        raise TabletopError(f"the second player can adjust 0 to 3 areas; got {second_player_areas}")
    match method.casefold():
        case "caos":
            rolls = [players.roll(f"Roll for {_spoken(area)}") for area in COLUMNS]
            return Scenario.from_rolls(rolls, first_player=_roll_off(players, "for first player"))
        case "tattica":
            return _tactical(players, younger, second_player_areas)
        case "riflessiva":
            return _reflective(players)
    raise TabletopError(f"there is no method {method!r}: use one of {', '.join(METHODS)}")


def _spoken(area: str) -> str:
    return area.replace("_", " ")


def _higher(rolls: dict[Player, int]) -> Player | None:
    return None if rolls["A"] == rolls["B"] else max(rolls, key=rolls.__getitem__)


def _roll_off(players: Players, purpose: str, *, favoured: Player | None = None) -> Player:
    """Who rolls higher. A favoured player adds 1 and wins ties; any other tie is rolled again."""
    while True:
        rolls = players.roll_both(purpose)
        if favoured:
            rolls[favoured] += 1
        if winner := _higher(rolls) or favoured:
            return winner


def _choose_player(players: Players, what: str) -> Player:
    return "A" if players.choose(what, PLAYERS) == "A" else "B"


def _tactical(players: Players, younger: Player | None, second_player_areas: int) -> Scenario:
    first = (
        _higher(players.roll_both("for first player")) or younger or _choose_player(players, "Who is younger")
    )
    rolls: dict[str, int] = {}
    for player, count in ((first, FIRST_PLAYER_AREAS), (opponent(first), second_player_areas)):
        areas: list[str] = []
        for _ in range(count):
            left = [area for area in COLUMNS if area not in rolls and area not in areas]
            areas.append(players.choose(f"{player} picks an area", left))
        for area in areas:
            roll = players.roll(f"{player} rolls for {_spoken(area)}")
            changes = [change for change in ("-1", "0", "+1") if 1 <= roll + int(change) <= 6]
            rolls[area] = roll + int(players.choose(f"{player} adjusts the {roll}", changes))
    unchanged = [area for area in COLUMNS if area not in rolls]
    rolls |= {area: players.roll(f"Roll for {_spoken(area)}") for area in unchanged}
    note = (
        "The text of Tattica settles only the first player's two areas. Rolled and left unchanged: "
        f"{', '.join(map(_spoken, unchanged)) or 'none'}."
    )
    return Scenario.from_rolls([rolls[area] for area in COLUMNS], first_player=first, notes=[note])


def _reflective(players: Players) -> Scenario:
    picks = dict.fromkeys(PLAYERS, 0)
    rolls = []
    for area, column in COLUMNS.items():
        ahead = _higher(picks)
        picker = _roll_off(
            players, f"to pick the {_spoken(area)}", favoured=opponent(ahead) if ahead else None
        )
        picks[picker] += 1
        names = [cell.value for cell in column]
        rolls.append(names.index(players.choose(f"{picker} picks the {_spoken(area)}", names)) + 1)
    behind = min(picks, key=picks.__getitem__)
    return Scenario.from_rolls(
        rolls, first_player=_choose_player(players, f"{behind} names the first player")
    )
