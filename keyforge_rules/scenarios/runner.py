"""Running a scenario down every path that it leaves open. It passes only if all of them do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from keyforge_rules.display.board import Board
from keyforge_rules.display.events import describe_event
from keyforge_rules.documents.writing import in_flow_style
from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.decisions import ONE_AT_A_TIME, Decision, Option
from keyforge_rules.engine.game import Game
from keyforge_rules.errors import CardTextError, IllegalChoiceError
from keyforge_rules.scenarios.cast import FILLER
from keyforge_rules.scenarios.expectations import Check, Sight
from keyforge_rules.scenarios.naming import Roster
from keyforge_rules.scenarios.nodes import PLAYERS
from keyforge_rules.scenarios.script import Choice, Move, Script, first_card_used

MOST_PATHS = 5000
MOST_DEPTH = 150
OTHER_SEEDS = 12
_EVENTS_SHOWN = 40
_MOST_SUSPECTS = 8  # choices before an unused one that are tried as its cause


@dataclass(frozen=True)
class Failure:
    """`progress` ranks failures on different paths: the one that got furthest is the most telling."""

    message: str
    game: Game
    progress: tuple[int, ...] = ()
    is_open: bool = False
    unused_choice: bool = False
    refused: bool = False  # text could not be read

    def __str__(self) -> str:
        told = [describe_event(event, PLAYERS) for event in self.game.events()]
        if len(told) > _EVENTS_SHOWN:
            told = [f"({len(told) - _EVENTS_SHOWN} earlier events)", *told[-_EVENTS_SHOWN:]]
        story = "".join(f"\n  {line}" for line in told) or " none"
        return f"{self.message}\n\nEvents:{story}\n\n{Board(self.game.view())}"


class _TooOpenError(Exception):
    pass


@dataclass
class _Path:
    """How far one way through the scenario has got."""

    game: Game
    move: int = 0
    made: bool = True
    choice: int = 0
    since: int = 0
    answers: tuple[tuple[str, bool], ...] = ()  # in this move; each with whether it goes without saying
    passed_over: tuple[str, ...] = ()  # the decisions that did not offer the next choice
    picked: tuple[Choice, ...] | None = None  # given ahead, for cards that are taken one at a time
    before: Game | None = None  # as this move began
    made_moves: tuple[tuple[str, int | None], ...] = ()  # each action, and its physical card
    earlier_moves: int = 0  # how many of those came before this move

    @property
    def state(self) -> State:
        return self.game._state


def run_script(script: Script) -> Failure | None:
    """Why the scenario fails, if it does. One that sets no seed must pass however chance falls."""
    first = _Run(script, script.seed or 0)
    if first.failure and first.failure.unused_choice:
        return _needless_choice(script, first.failure) or first.failure
    if first.failure or script.seed is not None or not first.used_chance:
        return first.failure
    for seed in range(1, OTHER_SEEDS + 1):
        if failure := _Run(script, seed).failure:
            cause = f"{script.node.where}the result depends on chance. To fix how it falls, add:\n    seed: 0"
            return replace(failure, message=f"{cause}\nWith seed {seed}:\n{failure.message}")
    return None


def _needless_choice(script: Script, failure: Failure) -> Failure | None:
    """A choice that no decision needs may take the next one's decision. It is the one to blame, if any is."""
    at, unused = failure.progress[:2]
    move = script.moves[at]
    for index in reversed(range(max(unused - _MOST_SUSPECTS, 0), unused + 1)):
        without = replace(move, choices=[*move.choices[:index], *move.choices[index + 1 :]])
        if not _Run(replace(script, moves=[*script.moves[:at], without]), script.seed or 0).failure:
            choice = move.choices[index]
            if index == unused or choice.pick is None:
                return None
            cause = (
                f'the choice "{choice.pick.text}" is needless, and takes the next one\'s place. Leave it out.'
            )
            return replace(failure, message=choice.node.where + cause)
    return None


def question(decision: Decision) -> str:
    """A decision in a few words."""
    about = ", ".join(filter(None, [decision.purpose, decision.source and f"for {decision.source}"]))
    kind = {"confirm": "yes or no", "order": "an order", "option": "an option"}.get(decision.kind)
    return f"{PLAYERS[decision.player]} chooses {kind or f'a {decision.kind}'}" + (
        f" ({about})" * bool(about)
    )


class _Run:
    def __init__(self, script: Script, seed: int) -> None:
        self.moves = script.moves
        self.paths = 0
        self.used_chance = False
        self._unused_chance = Chance(seed).state
        game, roster = script.begin(seed)
        self.roster: Roster = roster
        self.start = game.copy()
        self.failure = self._follow(_Path(game), 0)

    def _follow(self, path: _Path, depth: int) -> Failure | None:
        while True:
            self.used_chance = self.used_chance or path.state.chance.state != self._unused_chance
            if self._is_through(path):
                return None
            if (reading := self._other_reading(path)) and self._follow(reading, depth + 1) is None:
                return None
            step = self._step(path)
            if isinstance(step, Failure):
                return step
            if len(step) > 1:
                return self._branch(path, step, depth)
            if step:
                self._answer(path, step[0])

    def _other_reading(self, path: _Path) -> _Path | None:
        """The path on which the next choices are read as release 0.1.0 read them, if that differs.

        It never asked which goes "first", so a bare name may be meant for a later decision. And it asked for
        all the cards that are dealt with one at a time before any choice that they lead to.
        """
        decision, choices = path.game.decision, self.moves[path.move].choices[path.choice :]
        if decision is None or not choices or (pick := choices[0].pick) is None or self.paths > MOST_PATHS:
            return None
        is_order = decision.options[0].action == "first" and not pick.key.startswith("first")
        if not (is_order or (decision.purpose == ONE_AT_A_TIME and path.picked is None)):
            return None
        picks = list(takewhile(lambda choice: self._answers(path, choice, decision), choices))
        if not picks:
            return None
        self.paths += 1
        reading = replace(path, game=path.game.copy())
        if is_order:
            self._answer(reading, decision.options[0])
            return reading
        return replace(reading, choice=path.choice + len(picks), picked=tuple(picks))

    def _answers(self, path: _Path, choice: Choice, decision: Decision) -> list[Option]:
        return self.roster.matching(path.state, choice.pick, decision) if choice.pick else []

    def _is_through(self, path: _Path) -> bool:
        if path.move != len(self.moves) - 1:
            return path.move == len(self.moves)
        move = self.moves[path.move]
        return (
            path.made
            and path.choice == len(move.choices)
            and not (move.checks or move.illegal or path.picked)
        )

    def _step(self, path: _Path) -> Failure | Sequence[Option]:
        """Do the next thing, or give the options that the scenario allows for the pending decision."""
        move, decision = self.moves[path.move], path.game.decision
        if decision is not None and decision.kind not in ("move", "house"):
            return self._decide(path, move, decision)
        if not path.made:
            return self._make(path, move, decision)
        if path.picked and [choice.pick and choice.pick.key for choice in path.picked] != ["done"]:
            return self._fail(path, "a card was never picked")
        if path.choice < len(move.choices):
            return self._unused_choice(path, move)
        if move.illegal:
            return self._fail(path, f"{move.node.where}expected {move.text} to be illegal, but it is allowed")
        return self._finish(path, move)

    def _finish(self, path: _Path, move: Move) -> Failure | Sequence[Option]:
        if failure := self._check(path, move.checks, from_the_start=move.whole_log):
            return failure
        path.move += 1
        path.made, path.choice, path.answers, path.passed_over, path.picked = True, 0, (), (), None
        if path.move < len(self.moves) and self.moves[path.move].verb:
            path.made, path.since = False, path.state.log.length if path.state.log else 0
            path.earlier_moves = len(path.made_moves)
        return ()

    def _check(self, path: _Path, checks: Sequence[Check], from_the_start: bool = False) -> Failure | None:
        if from_the_start or path.before is None:
            sight = Sight(path.state, self.roster, 0, self.start._state, path.made_moves)
        else:
            sight = Sight(
                path.state, self.roster, path.since, path.before._state, path.made_moves[path.earlier_moves :]
            )
        misses = [str(miss) for check in checks for miss in check(sight)]
        return self._fail(path, "\n".join(misses), 1, -len(misses)) if misses else None

    def _fail(self, path: _Path, message: str, *progress: int) -> Failure:
        return Failure(message, path.game, (path.move, path.choice, *progress))

    def _make(self, path: _Path, move: Move, decision: Decision | None) -> Failure | Sequence[Option]:
        where = move.node.where
        if decision is None:
            return self._fail(path, f"{where}cannot {move.text}: the game is over")
        if decision.kind == "house" and move.verb != "house":
            return self._usual_house(path, decision)
        if decision.kind == "move" and move.verb == "house":
            return self._fail(path, f"{where}no house is to be chosen now")
        path.before = path.game.copy()
        if move.phrase is None:
            return self._resolve(path, move)
        if options := self.roster.matching(path.state, move.phrase, decision):
            return options
        if move.illegal and not move.choices:
            return self._finish(path, move)
        offered = ", ".join(self.roster.labels(path.state, decision))
        hint = ", even before its choices: leave out `choose`" if move.illegal else ""
        return self._fail(path, f"{where}{move.text} is illegal here{hint}. The options are: {offered}")

    def _usual_house(self, path: _Path, decision: Decision) -> Sequence[Option]:
        """That of the first card used in the turn."""
        reference = first_card_used(self.moves[path.move :])
        pieces = (
            [path.state.piece_of(card) for card in self.roster.cards(path.state, reference)]
            if reference
            else []
        )
        houses = {
            house for piece in pieces if piece.controller == decision.player for house in piece.current.houses
        }
        return [option for option in decision.options if option.value in houses] or decision.options

    def _resolve(self, path: _Path, move: Move) -> Failure | Sequence[Option]:
        cards = self.roster.cards(path.state, move.source) if move.source else []
        if move.source and len(cards) != 1:
            return self._fail(path, f"{move.node.where}the source must be one card, not {len(cards)}")
        try:
            path.game.resolve(move.text, source=path.state.piece_of(cards[0]).handle if cards else None)
        except (CardTextError, IllegalChoiceError) as error:
            failure = self._fail(path, f"{move.node.where}this text cannot be resolved: {error}")
            return replace(failure, refused=isinstance(error, CardTextError))
        path.made = True
        return ()

    def _decide(self, path: _Path, move: Move, decision: Decision) -> Failure | Sequence[Option]:
        """The next choice answers the first decision that offers it. Those before it are left open."""
        usual = [one for one in decision.options if decision.kind == "place" and one.action == "right"]
        if decision.options[0].action == "first":
            usual = [decision.options[0]]
        if path.picked and decision.purpose == ONE_AT_A_TIME:
            choice, path.picked = path.picked[0], path.picked[1:]
            if failure := self._check(path, choice.checks):
                return failure
            return self._answers(path, choice, decision) or self._fail(path, "it is no longer on offer")
        if path.choice == len(move.choices):
            return usual or decision.options
        choice = move.choices[path.choice]
        options = self.roster.matching(path.state, choice.pick, decision) if choice.pick else decision.options
        if not options:
            offered = ", ".join(self.roster.labels(path.state, decision))
            path.passed_over += (f"{question(decision)}: {offered}",)
            return usual or decision.options
        if failure := self._check(path, choice.checks):
            return failure
        path.choice, path.passed_over = path.choice + 1, ()
        return options if choice.pick else usual or options

    def _unused_choice(self, path: _Path, move: Move) -> Failure | Sequence[Option]:
        choice = move.choices[path.choice]
        if move.illegal and path.before and path.passed_over and path.choice == len(move.choices) - 1:
            path.game = path.before.copy()
            return self._finish(path, move)
        if choice.pick and choice.pick.doubt and not any(" an option" in line for line in path.passed_over):
            return self._fail(path, str(choice.pick.doubt))
        what = f'the choice "{choice.pick.text}"' if choice.pick else "this choice"
        asked = "".join(f"\n  {line}" for line in path.passed_over)
        why = f"It was not among the options:{asked}" if asked else "No decision was left for it."
        return replace(
            self._fail(path, f"{choice.node.where}{what} was never used. {why}"), unused_choice=True
        )

    def _answer(self, path: _Path, option: Option) -> None:
        decision = path.game.decision
        assert decision is not None
        if decision.kind in ("move", "house"):
            path.made_moves += (
                (option.action, path.state.pieces[option.card.id].card if option.card else None),
            )
        if decision.kind in ("move", self.moves[path.move].verb):
            path.made = True
        elif decision.kind != "house":
            label = self.roster.labels(path.state, decision)[decision.options.index(option)]
            path.answers += (
                (
                    label,
                    len(decision.options) == 1
                    or label == "right"
                    or (option.action == "first" and option == decision.options[0]),
                ),
            )
        path.game.choose(option)

    def _branch(self, path: _Path, options: Sequence[Option], depth: int) -> Failure | None:
        outcomes: dict[Option, Failure | None] = {}
        try:
            for option in _distinct(path.state, options):
                self.paths += 1
                if self.paths > MOST_PATHS or depth > MOST_DEPTH:
                    raise _TooOpenError
                branch = replace(path, game=path.game.copy())
                self._answer(branch, option)
                outcomes[option] = self._follow(branch, depth + 1)
        except _TooOpenError:
            if depth:
                raise
            return self._left_open(
                path, dict.fromkeys(options, ""), options[0], "and too much else to try it all"
            )
        failures = [failure for failure in outcomes.values() if failure]
        if not failures:
            return None
        if len(failures) == len(outcomes):
            return max(failures, key=lambda failure: (failure.is_open, failure.progress))
        verdicts = {
            option: f": fails ({failure.message.splitlines()[0]})" if failure else ": passes"
            for option, failure in outcomes.items()
        }
        passing = next(option for option, failure in outcomes.items() if not failure)
        return self._left_open(path, verdicts, passing, "and it changes the result")

    def _left_open(self, path: _Path, verdicts: dict[Option, str], example: Option, why: str) -> Failure:
        decision, move = path.game.decision, self.moves[path.move]
        assert decision is not None
        labels = dict(zip(decision.options, self.roster.labels(path.state, decision), strict=True))
        listed = "".join(f"\n  {labels[option]}{verdict}" for option, verdict in verdicts.items())
        label = labels[example]
        if decision.kind == "house":
            advice = f"Before this move, add:\n    - house: {in_flow_style(label)}"
        elif decision.kind == "move":
            card = label.partition(" ")[2]
            advice = f"Say which card:\n    - {move.verb}: {in_flow_style(card)}"
        else:
            said = [*path.answers, (label, False)]
            picks = [text for at, (text, plain) in enumerate(said) if not plain or (text, False) in said[at:]]
            picks += [choice.pick.text for choice in move.choices[path.choice :] if choice.pick]
            target = "the scenario" if move.verb == "start" else "this move"
            advice = f"Give {target} the line:\n    choose: {in_flow_style(picks)}"
        message = f"{move.node.where}a decision is left open, {why}. {question(decision)}:{listed}\n{advice}"
        return Failure(message, path.game, (path.move, path.choice), is_open=True)


def _distinct(state: State, options: Sequence[Option]) -> list[Option]:
    """The options, with one filler card standing for all those in its hand or archives."""
    found: dict[object, Option] = {}
    for option in options:
        place = (
            state.locations[state.pieces[option.card.id].card]
            if option.card and option.card.card is FILLER
            else None
        )
        found.setdefault(place if place and place[0] in ("hand", "archives") else option, option)
    return list(found.values())
