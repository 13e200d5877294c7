"""Playing by instinct: each option is judged as it stands, by forecasts, and nothing is tried out."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from keyforge_rules.engine.decisions import STACKING, Decision, Option
from keyforge_rules.simulation.bots.aiming import Aim, Wounds, score_of_order
from keyforge_rules.simulation.bots.forecast import CHAIN
from keyforge_rules.simulation.bots.houses import house_worth, likely_houses
from keyforge_rules.simulation.bots.moves import Moves
from keyforge_rules.simulation.bots.past import Past
from keyforge_rules.simulation.bots.phases import Phase
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.valuation import Valuation
from keyforge_rules.simulation.live_view import LiveView

END_TURN = Option("end turn")
_TIDE_CHAINS = 3
_TIDE_UNSEEN = 0.7  # what a high tide does for constant abilities and later turns, which no forecast shows
_LEAST_AMBER = 0.8
_USES = frozenset({"reap", "fight", "action", "omni", "unstun"})
_IDLE_PURPOSES = frozenset({STACKING, "use an allowance", "line up from the left"})
_AIMS: dict[str, Callable[[Aim, Option], float]] = {
    "card": Aim.card,
    "place": Aim.place,
    "confirm": Aim.confirm,
    "option": Aim.effect,
    "number": Aim.number,
    "player": Aim.named,
    "value": Aim.named,
}


class Instinct:
    """Chooses for whichever player it is shown the view of."""

    def __init__(self, valuation: Valuation) -> None:
        self.valuation = valuation
        # What it remembers of the turn: whose it is, the last move and its options, the moves not to make
        # again, those that it has put off, the phases that it has settled on for cards, the uses that are
        # left to make without another look at the view, and the damage aimed.
        self._view: LiveView | None = None
        self._turn = 0
        self._last: tuple[Option, tuple[Option, ...]] = END_TURN, ()
        self._futile: list[Option] = []
        self._put_off: list[Option] = []
        self._phases: dict[int, Phase] = {}
        self._routine: list[Option] = []
        self._wounds: Wounds = {}

    def choose(self, decision: Decision, view: LiveView) -> Option:
        """The option that looks best."""
        options, kind = decision.options, decision.kind
        if len(options) == 1:
            return options[0]
        if kind == "move":
            return self._move(options, view)
        if is_idle(decision) or (kind == "place" and _stands_anywhere(decision)):
            return options[0]
        if kind == "house":
            return self._house(options, view)
        if kind == "card":
            aim = self._aim(decision, view)
            aim.note(option := max(options, key=aim.card))
            return option
        scores = self.scores(decision, view)
        return options[scores.index(max(scores))]

    def _house(self, options: tuple[Option, ...], view: LiveView) -> Option:
        moves, by_house = _Turn(view, self.valuation).moves, {str(option.value): option for option in options}
        houses = likely_houses(list(by_house), moves)
        return by_house[
            houses[0] if len(houses) == 1 else max(houses, key=lambda house: house_worth(house, moves))
        ]

    def _move(self, options: tuple[Option, ...], view: LiveView) -> Option:
        last, offered = self._last
        if self._view is not view or self._turn != view.turn:
            self._view, self._turn = view, view.turn
            self._futile, self._put_off, self._phases, self._routine = [], [], {}, []
        elif last.action == "return" or (last.action == "play" and offered == options):
            self._futile.append(last)
        self._wounds = {}
        if self._routine and len(options) < len(offered) and self._routine[-1] in options:
            move = self._routine.pop()
        else:
            turn = _Turn(view, self.valuation)
            fruitful = tuple([one for one in options if one not in self._futile]) if self._futile else options
            move = turn.next_move(fruitful, self._put_off, self._phases)
            self._routine = turn.routine
        self._last = move, options
        return move

    def _aim(self, decision: Decision, view: LiveView) -> Aim:
        scene = self.valuation.scene(view.snapshot(), view.player, Past(view))
        return Aim(decision, scene, self.valuation, self._wounds)

    def gains(self, moves: Sequence[Option], view: LiveView) -> list[float]:
        """What each of these plays and uses seems to give."""
        return list(map(_Turn(view, self.valuation).gain_by, moves))

    def scores(self, decision: Decision, view: LiveView) -> list[float]:
        """How good each option looks, in æmber, for any decision but that of a move."""
        options = decision.options
        if decision.kind == "order":
            return list(map(score_of_order, options))
        if decision.kind == "house":
            moves = _Turn(view, self.valuation).moves
            return [house_worth(str(option.value), moves) for option in options]
        if decision.kind == "option" and decision.purpose == "use":
            return self.gains(options, view)
        aim, score = self._aim(decision, view), _AIMS[decision.kind]
        return [score(aim, option) for option in options]


class _Turn:
    """Finds the next move in one position, and looks at the view only if it must.

    `routine` is then the uses, last first, that can follow it without a new look.
    """

    def __init__(self, view: LiveView, valuation: Valuation) -> None:
        self.view, self.valuation = view, valuation
        self.routine: list[Option] = []
        self._moves: Moves | None = None

    @property
    def moves(self) -> Moves:
        if self._moves is None:
            view = self.view
            self._moves = Moves(
                self.valuation.scene(view.snapshot(), view.player, Past(view)), self.valuation
            )
        return self._moves

    def next_move(
        self, options: tuple[Option, ...], put_off: list[Option], phases: dict[int, Phase]
    ) -> Option:
        """The first move that is worth making, in the order of the phases, and in each phase first
        the cards that depend most on the board.

        One that is not is `put_off`, and gets another look only when there is nothing else to play or use.
        The `phases` of movable cards are noted by id.
        """
        plays: list[tuple[Phase, bool, float, int, Option]] = []
        uses: list[Option] = []
        discards: list[Option] = []
        others: dict[str, Option] = {}
        from_hand = 0
        for index, option in enumerate(options):
            action, card = option.action, option.card
            if action == "discard":
                discards.append(option)
            elif card is None or action in ("return", "activate"):
                others.setdefault(action, option)
            elif action in ("play", "attach"):
                profile = profile_of(card.card)
                can_wait = not (profile.answers["stay"] or profile.answers["turn"])
                if profile.movable and card.id not in phases:
                    phases[card.id] = self._phase_of(card.id, options) or profile.phases["play"]
                phase = phases.get(card.id, profile.phases["play"])
                plays.append((phase, can_wait, -profile.swing, index, option))
                from_hand += 1
            elif card.card.type == "artifact" and action in ("action", "omni"):
                plays.append((profile_of(card.card).phases.get(action, Phase.EFFECT), True, 0, index, option))
            else:
                uses.append(option)
        plays.sort()
        if from_hand > 1 and (from_hand > len(discards) + 1 or self.view.turn == 1):
            rivals = self._rivals([play[-1] for play in plays], discards)
            plays = [play for play in plays if play[-1] not in rivals]
        if (
            "raise tide" in others
            and not (plays and plays[0][0] == Phase.ALPHA)
            and self._wants_tide(options)
        ):
            return others["raise tide"]
        again = [play for play in plays if play[-1] in put_off] if put_off else []
        for phase, _, _, _, option in plays:
            if again and phase != Phase.OMEGA and option in put_off:
                continue
            if phase > Phase.USE:
                if use := self._best_use(uses):
                    return use
                uses = []
            if phase == Phase.OMEGA and (discard := self._discard(discards, but=option)):
                return discard
            if self._is_worth_making(option):
                if phase == Phase.WIPE and _destroys_all(option):
                    uses = [use for use in uses if use.action != "fight"]
                return (phase == Phase.WIPE and self._best_use(uses)) or option
            put_off.append(option)
        return (
            self._best_use(uses)
            or next((option for *_, option in again if self._is_worth_making(option)), None)
            or others.get("return")
            or self._discard(discards)
            or others.get("activate", END_TURN)
        )

    def _phase_of(self, card_id: int, options: tuple[Option, ...]) -> Phase | None:
        """The best phase for a card in hand, if there are other creatures to play."""
        others = [
            option.card.id
            for option in options
            if option.action == "play" and option.card and option.card.card.type == "creature"
            if option.card.id != card_id
        ]
        hand = {card.id: card for card in self.moves.scene.hand} if others else {}
        if card_id not in hand:
            return None
        return self.moves.phase_beside(hand[card_id], [hand[other] for other in others if other in hand])

    def _rivals(self, moves: list[Option], discards: list[Option]) -> list[Option]:
        """Where only one of some cards may be played, all but the best.

        That is so in the first turn (SETUP-5), and as a rule of the cards that are not of the active house.
        """
        in_house = [] if self.view.turn == 1 else [option.card for option in discards]
        scarce = [move for move in moves if move.action not in _USES and move.card not in in_house]
        return sorted(scarce, key=self.gain_by)[:-1]

    def _discard(self, discards: list[Option], but: Option = END_TURN) -> Option | None:
        return next((one for one in discards if one.card != but.card and self._holding(one) <= 0), None)

    def _holding(self, option: Option) -> float:
        assert option.card is not None
        profile = profile_of(option.card.card)
        return self.moves.holding(profile) if profile.saver or profile.forges else 0

    def _is_worth_making(self, option: Option) -> bool:
        assert option.card is not None
        if option.action in profile_of(option.card.card).sure:
            return True
        if option.action in _USES:
            return self.gain_by(option) > 0
        return self.gain_by(option) > self._holding(option) - 0.01

    def _best_use(self, uses: list[Option]) -> Option | None:
        """The next use of a creature. Fights come early, since they change what later uses find."""
        if not uses:
            return None
        users = {option.card.id for option in uses if option.card}
        if len(users) == len(uses) and all(map(_is_routine, uses)):
            ranked = [option for _, option in sorted([(0.0, option) for option in uses], key=_urgency)]
            self.routine = ranked[:-1]
            return ranked[-1]
        reaps = [option.action for option in uses].count("reap")
        urge = max(self.valuation.last_amber(self.moves.scene, reaps), _LEAST_AMBER) - 1 if reaps else 0
        best: dict[int, tuple[float, Option]] = {}
        for option in uses:
            assert option.card is not None
            worth = self.gain_by(option) + urge * (option.action == "reap")
            if worth > best.get(option.card.id, (0,))[0]:
                best[option.card.id] = worth, option
        ranked = [option for _, option in sorted(best.values(), key=_urgency)]
        if all(map(_is_routine, ranked)):
            self.routine = ranked[:-1]
        return ranked[-1] if ranked else None

    def gain_by(self, option: Option) -> float:
        """What it gives to use a card in this way, or to play it and not discard it."""
        if option.card is None:
            return 0
        if option.action in _USES:
            card = self.moves.scene.in_play.get(option.card.id)
            return 0 if card is None else self.moves.gain_by_using(card, option.action)
        card = next((held for held in self.moves.scene.hand if held.id == option.card.id), None)
        return 0 if card is None else self.moves.gain_by_playing(card)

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
        return gain + _TIDE_UNSEEN > 0


def is_idle(decision: Decision) -> bool:
    """Whether it asks only for something that hardly ever matters, such as a key's color."""
    about_color = decision.kind == "value" and decision.purpose in ("forge", "unforge")
    return about_color or decision.purpose in _IDLE_PURPOSES


def _stands_anywhere(decision: Decision) -> bool:
    """Whether the creature cares for no neighbor. It then takes the first place, the right flank, which is
    where taunt is put too.
    """
    profile = None if decision.source is None else profile_of(decision.source.card)
    return profile is None or not ("taunt" in profile.keywords or profile.minds_neighbors)


def _destroys_all(option: Option) -> bool:
    """Whether the move is a board wipe, before which a fight is wasted."""
    assert option.card is not None
    kinds = {tag.kind for tag in profile_of(option.card.card).tags}
    return "board wipe" in kinds and "damage" not in kinds


def _urgency(use: tuple[float, Option]) -> tuple[int, float]:
    """Greater for a use, with its worth, that is better made sooner."""
    worth, option = use
    assert option.card is not None
    phase = profile_of(option.card.card).phases.get(option.action, Phase.USE)
    if phase == Phase.WIPE:
        return -Phase.FOLLOW_UP, worth
    return -(Phase.EFFECT if option.action == "fight" and phase == Phase.USE else phase), worth


def _is_routine(use: Option) -> bool:
    """Whether the use is as good whatever is done before it."""
    assert use.card is not None
    profile = profile_of(use.card.card)
    return use.action != "fight" and (use.action in profile.sure or use.action not in profile.effects)
