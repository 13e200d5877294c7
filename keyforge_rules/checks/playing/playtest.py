"""Playing a card in seeded random positions, to see whether it fails, loops or never does anything."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.checks.findings import Finding
from keyforge_rules.checks.playing.outcomes import (
    MOST_DECISIONS,
    Outcome,
    inert_text,
    is_loop,
    outcome_of,
    with_text,
)
from keyforge_rules.checks.playing.stage import Stage, Where, on_its_own, with_card
from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.position import Position

POSITIONS = 12
POSITIONS_IF_IDLE = 120
_MOVES = 30
_WEIGHTS = {"end turn": 0.3, "discard": 0.2, "done": 0.5, "no": 0.5}
_OWN_WEIGHT = 6
_COPIES = 2  # of the card, which half of the positions have in play already


class _EndlessError(Exception):
    pass


def playtest(card: Card, seed: int) -> list[Finding]:
    """What went wrong, if anything. The card must be one that can be played."""
    abilities = [ability for ability in card.abilities if not _only_outside_play(ability)]
    if not abilities or card.half == "top" or card.type == "the tide":
        return []
    card = on_its_own(card)
    stage, twin = Stage(card), with_text(card, inert_text(abilities))
    places: list[Where] = ["hand", "play"]
    nodes = [node for ability in abilities for node in ability.walk()]
    if any(isinstance(node, fx.Timed) and "fate" in node.timings for node in nodes):
        places.append("prophecy")
    if any(isinstance(node, fx.Each) and isinstance(node.among, fx.This) and node.zones for node in nodes):
        places.append("discard")
    whole = 0, len(card.text.rstrip())
    acted = False
    for number in range(POSITIONS_IF_IDLE):
        if acted and number >= POSITIONS:
            return []
        own_seed, where = seed * POSITIONS_IF_IDLE + number, places[number % len(places)]
        position = stage.position(own_seed, busy=True)
        position = replace(position, active=int(number % 5 == 4 and where != "prophecy"))
        copies = _COPIES if number % 4 >= 2 and where in ("hand", "play") else 0
        played, control = (
            _play(
                with_card(_with_copies(position, one, copies, own_seed, stage), one, where, own_seed, stage),
                card.name,
                own_seed,
                where,
                watched=not acted,
            )
            for one in (card, twin)
        )
        try:
            outcomes = list(played)
            acted = acted or any(ours != theirs for ours, theirs in zip(outcomes, control, strict=False))
        except _EndlessError:
            company = ", beside copies of itself" if copies else ""
            message = f"In random position {number + 1} (seed {seed}){company}, one move went on without end."
            return [Finding("playtest-loop", message, *whole)]
        except Exception as error:  # whatever the engine raises is the finding
            message = (
                f"In random position {number + 1} (seed {seed}), the engine failed: {error!r}. "
                "This is a fault of keyforge-rules; please report it."
            )
            return [Finding("playtest-failure", message, *whole)]
    message = f"In {POSITIONS_IF_IDLE} random positions (seed {seed}), this text never made any difference."
    return [] if acted else [Finding("playtest-no-effect", message, *whole)]


def _with_copies(position: Position, card: Card, copies: int, seed: int, stage: Stage) -> Position:
    """The position with so many copies of the card side by side, and one more for the opponent."""
    if not copies or card.half or card.type not in ("creature", "token creature", "artifact", "upgrade"):
        return position
    lone = with_card(
        replace(position, first=replace(position.first, battleline=(), artifacts=())),
        card,
        "play",
        seed,
        stage,
    ).first
    side = replace(
        lone,
        battleline=[*position.first.battleline, *[*lone.battleline] * copies],
        artifacts=[*position.first.artifacts, *[*lone.artifacts] * copies],
    )
    return with_card(replace(position, first=side), card, "play", seed, stage, player=1)


def _only_outside_play(ability: fx.Ability) -> bool:
    """Enhance works when a deck is made, and set-up comes before any position."""
    setting_up = {"set up", "mulligan", "draw opening hand"}
    events = (node for node in ability.walk() if isinstance(node, fx.Event))
    return isinstance(ability, fx.Enhance) or any(setting_up.intersection(event.acts) for event in events)


def _play(position: Position, name: str, seed: int, where: Where, *, watched: bool) -> Iterator[Outcome]:
    """Random moves. Each choice has chance of its own, so that an extra decision does not shift the rest."""
    game, seen = Game.from_position(position, seed=seed), 0
    if where == "prophecy" and game.decision and game.decision.kind == "move":
        game.resolve(fx.Fulfill(cards=fx.This()), source=game.view().sides[1].references[0])
    for move in range(_MOVES):
        asked: Counter[tuple[str, str]] = Counter()
        while (decision := game.decision) and not (asked and decision.kind == "move"):
            asked[question := (decision.kind, decision.purpose)] += 1
            if asked.total() > MOST_DECISIONS:
                raise _EndlessError
            game.choose(_choice(decision, name, Random(f"{seed} {move} {question} {asked[question]}")))
        events = game.events(since=seen)
        if is_loop(events):
            raise _EndlessError
        if watched:
            yield outcome_of(game, seen)
        seen += len(events)


def _choice(decision: Decision, name: str, chance: Random) -> Option:
    weights = [
        _WEIGHTS.get(option.action, 1) * (_OWN_WEIGHT if str(option.card) == name else 1)
        for option in decision.options
    ]
    return chance.choices(decision.options, weights)[0]
