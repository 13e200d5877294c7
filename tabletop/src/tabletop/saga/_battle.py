"""The course of a battle: whose turn it is, what is in force, and when it ends."""

from __future__ import annotations

from dataclasses import dataclass

from tabletop._errors import TabletopError
from tabletop.saga._players import Player, Players, opponent
from tabletop.saga._scenario import Scenario
from tabletop.saga._table import MEDIUM, OPENING_LIMITS, SHORT, Length, SpecialRule

FIVE_TURN_LENGTHS = (Length.OVERCAST, Length.PITCHED_BATTLE, Length.CAUTION)
FIRST_TURN_TO_ANNOUNCE = 4
LEAST_ROLL_TO_PLAY_ON = 4
TURNS_IN_FORCE: dict[str, int] = {
    SpecialRule.FORCED_MARCH: 2,
    SpecialRule.FOG: 3,
    SpecialRule.A_GOOD_DAY_TO_DIE: 0,
}


@dataclass(frozen=True)
class Turn:
    """One player's turn. Its methods apply the special rule to what SAGA's own rules would give."""

    player: Player
    number: int
    """Among that player's own turns, from 1."""
    limit: str | None
    """What the length forbids or adds in the battle's very first turn."""
    special_rule: str | None
    """The name of the special rule, if it is in force."""

    def movement(self, usual: float) -> float:
        """How many inches a unit may move."""
        return min(usual, SHORT) if self.special_rule == SpecialRule.FORCED_MARCH else usual

    def hides(self, distance: float) -> bool:
        """Whether fog forbids shooting at, or charging, an enemy so many inches away."""
        return self.special_rule == SpecialRule.FOG and distance > MEDIUM

    def fatigues(self, nearest_friend: float | None) -> bool:
        """Whether one of the player's units takes a fatigue as the activation phase begins."""
        alone = nearest_friend is None or nearest_friend > SHORT
        return self.special_rule == SpecialRule.NIGHT_FIGHTING and alone

    def saga_dice(self, usual: int, *, warlord: bool = False, mercenary: bool = False) -> int:
        """How many Saga dice a unit generates."""
        if self.special_rule != SpecialRule.NOSTALGIA:
            return usual
        return 0 if mercenary else usual + warlord

    def is_dangerous(self, *, uneven: bool, dangerous: bool) -> bool:
        """Whether a terrain feature counts as dangerous."""
        return dangerous or (uneven and self.special_rule == SpecialRule.HOSTILE_GROUND)


class Battle:
    """Tracks the turns: read `turn`, play it on the table, and call `end_turn`, until `turn` is None.

    `players` rolls Overcast's die. The "first two turns" of Forced march and "first three" of Fog are each
    player's own, or with `count_both_players`, counted over both.
    """

    def __init__(self, scenario: Scenario, players: Players, *, count_both_players: bool = False) -> None:
        self.scenario = scenario
        self._players = players
        self._count_both_players = count_both_players
        self._played = 0  # both players' turns are counted here and in `_last`
        self._last = 10 if scenario.length.name in FIVE_TURN_LENGTHS else 12

    @property
    def turn(self) -> Turn | None:
        """The turn being played, or None once the battle is over."""
        if self._played >= self._last:
            return None
        rounds, is_reply = divmod(self._played, 2)
        starter, rule = self.scenario.starting_player, self.scenario.special_rule.name
        elapsed = self._played if self._count_both_players else rounds
        return Turn(
            player=opponent(starter) if is_reply else starter,
            number=rounds + 1,
            limit=None if self._played else OPENING_LIMITS[self.scenario.length.name],
            special_rule=rule if elapsed < TURNS_IN_FORCE.get(rule, self._last) else None,
        )

    def end_turn(self, *, announce_end: bool = False, warlord_eliminated: bool = False) -> None:
        """Finish the turn, saying whether its player announces the end, and whether a Warlord fell in it."""
        turn, length, played = self.turn, self.scenario.length.name, self._played + 1
        if turn is None:
            raise TabletopError("the battle is over")
        if announce_end:
            if length != Length.UNDER_PRESSURE or turn.number < FIRST_TURN_TO_ANNOUNCE:
                raise TabletopError(
                    "the end can be announced only in Sotto Pressione, from a player's 4th turn"
                )
            self._last = min(self._last, played + 1)
        elif length == Length.REGICIDE and warlord_eliminated:
            self._last = played
        elif length == Length.OVERCAST and played == 10:
            roll = self._players.roll(f"{self.scenario.first_player} rolls for a sixth turn")
            self._last = 12 if roll >= LEAST_ROLL_TO_PLAY_ON else 10
        self._played = played
