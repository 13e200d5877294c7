"""A scenario as a game to step through: where it starts, and the choices that it makes."""

from __future__ import annotations

from dataclasses import replace

from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.game import Game
from keyforge_rules.scenarios.expectations.sight import Mismatch
from keyforge_rules.scenarios.naming import Roster
from keyforge_rules.scenarios.recording import RecordedGame
from keyforge_rules.scenarios.runner import run_script
from keyforge_rules.scenarios.script import Move, Script
from keyforge_rules.scenarios.writing import Resolved, Start


class _RecordedScript(Script):
    def begin(self, seed: int) -> tuple[Game, Roster]:
        game, roster = super().begin(seed)
        return RecordedGame._recording(game, Start({}, frozenset())), roster


def game_of(script: Script) -> RecordedGame:
    """The scenario's game, at its first decision."""
    seed, layout = script.seed or 0, script.names.layout
    if script.position is not None:
        return RecordedGame.from_position(script.position, seed=seed)
    chains = (layout.sides[0].chains, layout.sides[1].chains)
    return RecordedGame.start(layout.deck(0), layout.deck(1), seed=seed, first=script.first, chains=chains)


def steps_of(script: Script) -> list[Option | Resolved]:
    """What the scenario does in `game_of`, up to its end or to where it fails.

    Where it leaves a decision open, this is the way that gets furthest.
    """
    # The runner hands over its game only when it fails, so a last expectation makes sure that it does.
    stop = Move(script.node, "", checks=[lambda _: iter([Mismatch(script.node, "the end", "more", "none")])])
    failure = run_script(_RecordedScript(**vars(replace(script, moves=[*script.moves, stop]))))
    assert failure is not None and isinstance(failure.game, RecordedGame)
    game, _ = script.begin(script.seed or 0)
    steps: list[Option | Resolved] = []
    for step in failure.game._history:
        decision = game.decision
        # A scenario is asked even for a card that has no rival. A game takes that by itself.
        if decision is None or decision.kind != "card" or len(decision.options) > 1:
            steps.append(step)
        if isinstance(step, Resolved):
            game.resolve(step.what, source=step.source)
        else:
            game.choose(step)
    return steps
