"""Playing by instinct: each option is judged as it stands, by forecasts, and nothing is tried out."""

from __future__ import annotations

from collections.abc import Callable

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.simulation.bots.aiming import Aim
from keyforge_rules.simulation.bots.forecast import CHAIN
from keyforge_rules.simulation.bots.houses import house_worth, likely_houses
from keyforge_rules.simulation.bots.moves import Moves
from keyforge_rules.simulation.bots.profiles import Phase, profile_of
from keyforge_rules.simulation.bots.valuation import Valuation
from keyforge_rules.simulation.live_view import LiveView

END_TURN = Option("end turn")
_TIDE_CHAINS = 3
_USES = frozenset({"reap", "fight", "action", "omni", "unstun"})
_AIMS: dict[str, Callable[[Aim, Option], float]] = {
    "card": Aim.card,
    "place": Aim.place,
    "confirm": Aim.confirm,
    "option": Aim.effect,
    "order": Aim.order,
    "number": Aim.number,
    "player": Aim.named,
    "value": Aim.named,
}


class Instinct:
    """Chooses for whichever player it is shown the view of."""

    def __init__(self, valuation: Valuation) -> None:
        self.valuation = valuation
        # What it remembers of the turn: whose it is, the last move and its options, the plays that came to
        # nothing, and the plain reaps that are left, which are made without another look at the view.
        self._turn: tuple[LiveView, int] | None = None
        self._last: tuple[Option, tuple[Option, ...]] = END_TURN, ()
        self._futile: list[Option] = []
        self._reaps: list[Option] = []

    def choose(self, decision: Decision, view: LiveView) -> Option:
        """The option that looks best."""
        options, kind = decision.options, decision.kind
        if len(options) == 1 or is_about_color(decision) or (kind == "place" and _stands_anywhere(decision)):
            return options[0]
        if kind == "move":
            return self._move(options, view)
        if kind == "house":
            return self._house(options, view)
        scores = self.scores(decision, view)
        return options[scores.index(max(scores))]

    def _house(self, options: tuple[Option, ...], view: LiveView) -> Option:
        moves, by_house = _Turn(view, self.valuation).moves, {str(option.value): option for option in options}
        houses = likely_houses(list(by_house), moves.scene)
        return by_house[
            houses[0] if len(houses) == 1 else max(houses, key=lambda house: house_worth(house, moves))
        ]

    def _move(self, options: tuple[Option, ...], view: LiveView) -> Option:
        if self._turn != (view, view.turn):
            self._turn, self._futile, self._reaps = (view, view.turn), [], []
        elif self._last[0].action == "play" and self._last[1] == options:
            self._futile.append(self._last[0])
        if self._reaps and self._reaps[-1] in options:
            move = self._reaps.pop()
        else:
            turn = _Turn(view, self.valuation)
            move = turn.next_move(
                tuple([one for one in options if one not in self._futile]) if self._futile else options
            )
            self._reaps = turn.plain_reaps
        self._last = move, options
        return move

    def scores(self, decision: Decision, view: LiveView) -> list[float]:
        """How good each option looks, in æmber, for any decision but that of a move."""
        turn = _Turn(view, self.valuation)
        if decision.kind == "house":
            return [house_worth(str(option.value), turn.moves) for option in decision.options]
        if decision.kind == "option" and decision.purpose == "use":
            return [turn.gain_by(option) for option in decision.options]
        aim, score = Aim(decision, turn.moves.scene, self.valuation), _AIMS.get(decision.kind)
        return [0 if score is None else score(aim, option) for option in decision.options]


class _Turn:
    """Finds the next move in one position, and looks at the view only if it must."""

    def __init__(self, view: LiveView, valuation: Valuation) -> None:
        self.view, self.valuation = view, valuation
        self.plain_reaps: list[Option] = []
        self._moves: Moves | None = None

    @property
    def moves(self) -> Moves:
        if self._moves is None:
            self._moves = Moves(self.valuation.scene(self.view.snapshot(), self.view.player), self.valuation)
        return self._moves

    def next_move(self, options: tuple[Option, ...]) -> Option:
        """The first move that is worth making, in the order of the phases."""
        plays: list[tuple[Phase, Option]] = []
        uses: list[Option] = []
        others: dict[str, Option] = {}
        for option in options:
            if option.card is not None and option.action in ("play", "attach"):
                plays.append((profile_of(option.card.card).phases["play"], option))
            elif option.card is not None and option.action in ("action", "omni") and _is_artifact(option):
                plays.append((profile_of(option.card.card).phases.get(option.action, Phase.EFFECT), option))
            elif option.action in _USES:
                uses.append(option)
            elif option.action != "discard" or not _is_omega(option):
                others.setdefault(option.action, option)
        plays.sort(key=lambda pair: (pair[0], _can_wait(pair[1])))
        if (
            "raise tide" in others
            and not (plays and plays[0][0] == Phase.ALPHA)
            and self._wants_tide(options)
        ):
            return others["raise tide"]
        for phase, option in plays:
            if phase > Phase.USE and (use := self._best_use(uses)):
                return use
            if phase > Phase.DISCARD and "discard" in others:
                break
            if self._is_worth_making(option):
                return (phase == Phase.WIPE and self._best_use(uses)) or option
        last = (others.get(action) for action in ("return", "discard", "activate"))
        return self._best_use(uses) or next(filter(None, last), None) or _last_discard(options)

    def _is_worth_making(self, option: Option) -> bool:
        assert option.card is not None
        if option.action in _USES:
            return self.gain_by(option) > 0
        return profile_of(option.card.card).harmless or self.gain_by(option) > -0.01

    def _best_use(self, uses: list[Option]) -> Option | None:
        """Fights that pay better than reaping come first, since they change what later ones find."""
        if len(uses) == 1 and uses[0].action == "unstun":
            return uses[0]
        best: dict[int, tuple[float, Option]] = {}
        for option in uses:
            assert option.card is not None
            worth = self.gain_by(option)
            if worth > best.get(option.card.id, (0,))[0]:
                best[option.card.id] = worth, option
        ranked = sorted(best.values(), key=lambda pair: pair[0] + (pair[1].action == "fight"))
        if all(worth == 1 and option.action == "reap" for worth, option in ranked):
            self.plain_reaps = [option for _, option in ranked[:-1]]
        return ranked[-1][1] if ranked else None

    def gain_by(self, option: Option) -> float:
        """What it gives to use a card in this way, or to play it and not discard it."""
        if option.card is None:
            return 0
        moves = self.moves
        if option.action in _USES:
            card = moves.scene.in_play.get(option.card.id)
            return 0 if card is None else moves.gain_by_using(card, option.action)
        card = next((held for held in moves.scene.hand if held.id == option.card.id), None)
        return 0 if card is None else moves.gain_by_playing(card)

    def _wants_tide(self, options: tuple[Option, ...]) -> bool:
        """Whether what the cards at hand gain by a high tide outweighs the chains."""
        scene = self.moves.scene
        minding = sum([profile_of(card.card).minds_tide for card in scene.in_play.values()])
        gain = self.valuation.weigh({"tide": 1, "tide cards": minding}) + scene.horizon * _TIDE_CHAINS * CHAIN
        moves = [
            one
            for one in options
            if one.card and one.action != "discard" and profile_of(one.card.card).minds_tide
        ]
        for sign, level in ((1, scene.player), (-1, scene.tide)) if moves else ():
            scene.tide = level
            gain += sign * sum([max(self.gain_by(move), 0) for move in moves])
        return gain > 0


def is_about_color(decision: Decision) -> bool:
    """Whether it asks only for a key's color, which hardly ever matters."""
    return decision.kind == "value" and decision.purpose in ("forge", "unforge")


def _stands_anywhere(decision: Decision) -> bool:
    """Whether the creature cares for no neighbor. It then takes the first place, the right flank, which is
    where taunt is put too.
    """
    profile = None if decision.source is None else profile_of(decision.source.card)
    return profile is None or not ("taunt" in profile.keywords or profile.minds_neighbors)


def _is_artifact(option: Option) -> bool:
    return option.card is not None and option.card.card.type == "artifact"


def _is_omega(option: Option) -> bool:
    return option.card is not None and profile_of(option.card.card).phases["play"] == Phase.OMEGA


def _can_wait(option: Option) -> bool:
    """Whether the card can wait, since it answers nothing that is played after it."""
    return option.card is None or "triggered" not in profile_of(option.card.card).features


def _last_discard(options: tuple[Option, ...]) -> Option:
    return next((option for option in options if option.action == "discard"), END_TURN)
