"""Showing each ability of a card at work.

An ability with a label has its own way to be set off. For any other, the moves of both players are tried, and
the one shown is that which turns out differently for a twin of the card without the ability.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.reading import reading_of
from keyforge_rules.checks.playing.outcomes import (
    MOST_DECISIONS,
    Outcome,
    inert_text,
    outcome_of,
    with_keywords_spelled_out,
    with_text,
)
from keyforge_rules.checks.playing.stage import PROPS, Stage, Where, on_its_own, prop, with_card
from keyforge_rules.display.board import Board
from keyforge_rules.display.decisions import describe_decision, describe_option
from keyforge_rules.display.narration import narrate
from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.position import Position
from keyforge_rules.engine.view import CardView, View
from keyforge_rules.errors import CardTextError, IllegalChoiceError

_BOARDS, _TIDY_BOARDS = 14, 8
_HARMS = frozenset({"deal damage", "destroy", "stun", "exhaust", "purge", "take control", "enrage", "put"})
_LONGEST_STORY = 60


@dataclass(frozen=True)
class Trial:
    """One ability, set off once. `str()` gives the board before, what happened, and the board after.

    `story` has the events and the choices in order. `made_a_difference` is false if no board and move were
    found on which the ability matters.
    """

    ability: str
    before: View
    story: tuple[str, ...]
    after: View
    made_a_difference: bool

    def __str__(self) -> str:
        note = (
            []
            if self.made_a_difference
            else ["No board and move were found on which the ability makes a difference."]
        )
        story = "\n".join(f"  {line}" for line in (*self.story, *note))
        parts = f"Before:\n{Board(self.before)}", f"What happened:\n{story}", f"After:\n{Board(self.after)}"
        return "\n\n".join([f"== {self.ability}", *parts])


class _Cue(NamedTuple):
    """A move, by the card unless `by` names another; or "destroy", "fate" or a prop."""

    action: str
    where: Where = "play"
    by: str | None = None
    by_opponent: bool = False
    first: str | None = None
    """A prop to play beforehand."""
    then: tuple[_Cue, ...] = ()


class _Run(NamedTuple):
    before: View
    story: list[str]
    game: Game
    outcome: Outcome


_PLAY = _Cue("play", "hand")
_END_TURN = _Cue("end turn", by="None")
_CUES: dict[str, _Cue] = {
    "play": _PLAY,
    "before fight": _Cue("fight"),
    "destroyed": _Cue("destroy"),
    "scrap": _Cue("discard", "hand"),
    "fate": _Cue("fate", "prophecy"),
}


def try_card(card: Card, *, position: Position | None = None, seed: int = 0) -> tuple[Trial, ...]:
    """A trial for each ability, and for each label of one that has several.

    The boards are made to fit the card, unless it is to join the active player's side of `position`. A card
    that cannot be played raises `CardTextError`.
    """
    reading = reading_of(card)
    reading.require(card.name)
    card = on_its_own(card)
    if why := why_unplayable(card):
        raise CardTextError(f"{card.name}: {why}")
    text, trials = reading.text, []
    for span in dict.fromkeys(reading.spans):
        abilities = [one for one, own in zip(reading.abilities, reading.spans, strict=True) if own == span]
        abilities = with_keywords_spelled_out(abilities)
        rest = text[: span.start] + text[span.end :].lstrip(".")
        twin = with_text(card, f"{rest}\n{inert_text(abilities)}")
        if why_unplayable(twin):
            twin = with_text(card, inert_text(reading.abilities))
        tryout = _Tryout(card, twin, " ".join(text[span.start : span.end].split()), position, seed)
        timings = [timing for one in abilities if isinstance(one, fx.Timed) for timing in one.timings]
        trials += [tryout.best(_CUES.get(timing, _Cue(timing))) for timing in dict.fromkeys(timings)]
        if not timings and not all(isinstance(one, fx.Enhance) for one in abilities):
            trials.append(tryout.best(None, seen_on_board=all(map(_shows_on_board, abilities))))
    return tuple(trials)


def _shows_on_board(ability: fx.Ability) -> bool:
    if isinstance(ability, fx.While):
        return all(map(_shows_on_board, ability.abilities))
    grants = any(isinstance(node, fx.Timed | fx.Triggered) for node in ability.walk())
    return isinstance(ability, fx.Modify | fx.KeyCost | fx.Entering) and not grants


class _Tryout:
    def __init__(self, card: Card, twin: Card, ability: str, position: Position | None, seed: int) -> None:
        self.card, self.twin, self.ability, self.given, self.seed = card, twin, ability, position, seed
        self.stage = Stage(card)
        self.player = 0 if position is None else position.active

    def best(self, labelled: _Cue | None, *, seen_on_board: bool = False) -> Trial:
        """The first run in which the ability does the most."""
        best: tuple[tuple[int, ...], _Run] | None = None
        for last_resort, seed, position, cues in self._attempts(labelled):
            if last_resort and best and any(best[0]):
                break
            for cue in cues:
                if ours := self._run(self.card, position, cue, seed):
                    control = self._run(self.twin, position, cue, seed)
                    score = _score(ours, control, labelled is not None, seen_on_board)
                    best = (score, ours) if best is None or score > best[0] else best
        if best is None:
            view = self._game(
                self.card, self.given or self.stage.position(self.seed), _Cue(""), self.seed
            ).view()
            return Trial(self.ability, view, ("No legal move sets it off.",), view, False)
        score, run = best
        story = run.story[:_LONGEST_STORY]
        if left_out := len(run.story) - len(story):
            story.append(f"… and {left_out} more lines.")
        return Trial(self.ability, run.before, tuple(story), run.game.view(), any(score))

    def _attempts(self, labelled: _Cue | None) -> Iterator[tuple[bool, int, Position, Iterable[_Cue]]]:
        """Boards and the cues to try on each, the plainest first, and whether each is only a last resort."""
        seeds = range(self.seed * _BOARDS, (self.seed + 1) * _BOARDS)[: 1 if self.given else None]
        boards = [
            (seed, self.given or self.stage.position(seed, busy=number >= _TIDY_BOARDS))
            for number, seed in enumerate(seeds)
        ]
        if labelled is None:
            yield from (
                (seed != seeds[0], seed, board, self._all_cues(board, seed)) for seed, board in boards
            )
            return
        yield from ((False, seed, board, [labelled]) for seed, board in boards[:_TIDY_BOARDS])
        yield from (
            (True, seed, board, self._in_context(labelled, board, seed)) for seed, board in boards[:3]
        )
        yield from ((True, seed, board, [labelled]) for seed, board in boards[_TIDY_BOARDS:])

    def _all_cues(self, position: Position, seed: int) -> Iterator[_Cue]:
        yield from (_PLAY, _Cue("attach", "hand"), _Cue("discard", "hand"), _Cue("fight"), _Cue("reap"))
        for by_opponent in (False, True):
            start = _Cue("", by_opponent=by_opponent)
            moves = _moves_in(self._game(self.twin, position, start, seed))
            yield from (move._replace(by_opponent=by_opponent) for move in moves)
        yield _END_TURN._replace(where="discard", by_opponent=True)
        yield _Cue("return", "discard")

    def _in_context(self, cue: _Cue, position: Position, seed: int) -> Iterator[_Cue]:
        """The cue with something after it, for an effect that lasts; or before it, for one that recalls."""
        for steps in ((), (_END_TURN,)):
            if run := self._run(self.twin, position, cue._replace(then=steps), seed):
                yield from (cue._replace(then=(*steps, move)) for move in _moves_in(run.game))
        yield from (cue._replace(first=name) for name in PROPS)

    def _game(self, card: Card, position: Position, cue: _Cue, seed: int) -> Game:
        active = 1 - self.player if cue.by_opponent else self.player
        house = position.house if cue.by_opponent and position.house else card.house
        position = with_card(position, card, cue.where, seed, self.stage, self.player)
        game = Game.from_position(replace(position, active=active, house=house), seed=seed)
        self._settle(game, [], cue)
        return game

    def _run(self, card: Card, position: Position, cue: _Cue, seed: int) -> _Run | None:
        game = self._game(card, position, cue, seed)
        before, since = game.view(), len(game.events())
        story: list[str] = []
        for step in (*([_Cue(cue.first, by="")] if cue.first else []), cue, *cue.then):
            told = len(game.events())
            if not self._set_off(game, game.view(), card, step):
                return None
            if step.action in PROPS:
                story.append(f'({step.action} is an action: "Play: {PROPS[step.action]}")')
            self._settle(game, story, step, told)
        return _Run(before, story, game, outcome_of(game, since))

    def _set_off(self, game: Game, view: View, card: Card, cue: _Cue) -> bool:
        if game.decision is None or game.decision.kind != "move":
            return False
        try:
            if cue.action in PROPS:
                game.resolve(prop(cue.action, view.house or card.house))
            elif cue.action == "fate":
                game.resolve(fx.Fulfill(cards=fx.This()), source=view.sides[1 - self.player].references[0])
            elif cue.action == "destroy":
                game.resolve(fx.Destroy(cards=fx.This()), source=next(_in_play(view, card)))
            else:
                actions = ("play", "attach") if cue == _PLAY else (cue.action,)
                by = [
                    one for one in game.decision.options if one.action in actions and _is_by(one, cue, card)
                ]
                game.choose(next(iter(by)))
        except (IllegalChoiceError, StopIteration):
            return False
        return True

    def _settle(self, game: Game, story: list[str], cue: _Cue, since: int = 0) -> None:
        """Answer decisions until a move is due, and tell of them and of the events."""
        for _ in range(MOST_DECISIONS):
            events = game.events(since=since)
            story += narrate(events)
            since += len(events)
            decision = game.decision
            if decision is None or decision.kind == "move":
                return
            option = self._choice(decision, cue)
            if len(decision.options) > 1:
                story.append(f"? {describe_decision(decision)} → {describe_option(option)}")
            game.choose(option)

    def _choice(self, decision: Decision, cue: _Cue) -> Option:
        """Say yes, take all that is offered, and harm the other side. Others' effects aim at the card."""
        aimed = cue.by_opponent or (cue.action in PROPS if cue.by is None else cue.action == "attach")

        def appeal(option: Option) -> tuple[bool, bool, bool, int]:
            hostile = option.card is not None and option.card.owner != decision.player
            amount = option.value if decision.kind == "number" and isinstance(option.value, int) else 0
            is_card = str(option.card) == self.card.name
            return (
                option.action not in ("no", "done"),
                is_card == aimed,
                hostile == (decision.purpose in _HARMS),
                amount,
            )

        options = decision.options
        if decision.kind == "house":
            options = tuple(one for one in options if one.value in self.stage.named_houses) or options
        if decision.purpose == "fight" and not aimed:  # the middle one has neighbors
            options = options[len(options) // 2 :]
        return max(options, key=appeal)


def _moves_in(game: Game) -> list[_Cue]:
    """Each move that is open, ending the turn first, and then the props."""
    options = reversed(game.decision.options) if game.decision else ()
    moves = [_Cue(option.action, by=str(option.card)) for option in options]
    return [*dict.fromkeys(moves), *map(_Cue, PROPS)]


def _is_by(option: Option, cue: _Cue, card: Card) -> bool:
    if cue.by is not None:
        return str(option.card) == cue.by
    return option.card is not None and option.card.card == card


def _in_play(view: View, card: Card) -> Iterator[CardView]:
    for side in view.sides:
        for host in (*side.battleline, *side.artifacts):
            yield from (one for one in (host, *host.upgrades) if one.card == card)


def _score(ours: _Run, control: _Run | None, labelled: bool, seen_on_board: bool) -> tuple[int, ...]:
    """How well the run shows the ability. Moves that it opens or closes are added to the story."""
    if control is None:
        return (0, 1, 0, 0)
    mine, theirs = ours.outcome, control.outcome
    new = Counter(mine.events) - Counter(theirs.events)
    happened, changed = mine.events != theirs.events, mine.board != theirs.board
    if not happened:
        for verdict, moves, others in (("Now allowed", mine, theirs), ("No longer allowed", theirs, mine)):
            if only := [move for move in dict.fromkeys(moves.moves) if move not in others.moves]:
                ours.story.append(f"{verdict}: {', '.join(only)}.")
    moves_differ = mine.moves != theirs.moves
    if seen_on_board:
        return (changed, 0, 0, moves_differ and not changed)
    kinds = len({event[0] for event in new if isinstance(event, tuple)}) if labelled else 0
    return (happened, kinds, moves_differ and not happened, changed and not happened)
