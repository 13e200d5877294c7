"""Games that release 0.1.0 saved in the middle of every kind of pending work open, and go on as they did.

Each line of `stored/tasks-v1.jsonl.xz` holds a saved `game`, the `position` in it, the `choices` that were
made next, and the position that they led to (`later`). The release wrote them, on cards of our own, so they
must never be written again.
"""

import json
import lzma
from pathlib import Path

import pytest

from keyforge_rules import Game, RandomBot

STORE = Path(__file__).parent / "stored" / "tasks-v1.jsonl.xz"
SAVES = [json.loads(line) for line in lzma.decompress(STORE.read_bytes()).splitlines()]
PILES = ("battleline", "artifacts", "references", "hand", "deck", "discard", "archives", "purged")
MARKS = ("power", "armor", "damage", "amber", "token", "exhausted", "stunned", "enraged", "warded")
# Version 1 has 140 tasks. It only ever calls these four directly, so no saved game holds one.
NEVER_PENDING = {"capture", "replace_hits", "resolve_timed", "set_status"}
# In these, the release went on to discard a creature whose leaving play had been replaced (TEXT-16),
# or, in the last, to give a fight's poison to the new damage that a replacement dealt (KW-POISON).
WENT_WRONG = {"offer_rescue-3", "send_off-3", "send_off-4", "sum_up-3"}


def shown(card):
    marks = {mark: getattr(card, mark) for mark in MARKS} | {"keywords": dict(card.keywords)}
    marks |= {"counters": dict(card.counters), "activated": card.activated}
    marks |= {pile: [shown(one) for one in getattr(card, pile)] for pile in ("upgrades", "under", "grafted")}
    return {"name": card.name} | {mark: value for mark, value in marks.items() if value}


def position(game):
    view = game.view()
    sides = [
        {"amber": side.amber, "keys": list(side.keys), "chains": side.chains, "key cost": side.key_cost}
        | {pile: [shown(card) for card in getattr(side, pile)] for pile in PILES}
        for side in view.sides
    ]
    return {
        "turn": view.turn,
        "active": view.active,
        "house": view.house,
        "winner": view.winner,
        "sides": sides,
    }


def asked(decision):
    options = [[option.action, option.card and option.card.card.name] for option in decision.options]
    return {"player": decision.player, "kind": decision.kind, "options": options}


def keep_usual_order(game):
    """Release 0.1.0 never asked which of several goes first."""
    while game.decision and game.decision.options[0].action == "first":
        game.choose(game.decision.options[0])


def task_names(data):
    if isinstance(data, dict) and "task" in data:
        return {data["task"]}
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return {name for part in parts for name in task_names(part)}


@pytest.mark.parametrize("save", SAVES, ids=[save["name"] for save in SAVES])
def test_a_version_1_game_opens_and_goes_on(save):
    game = Game.from_json(json.dumps(save["game"]))
    assert position(game) == save["position"]
    game = Game.from_json(game.to_json())  # in today's format, it must be the same game
    if save["name"] not in WENT_WRONG:
        for choice in save["choices"]:
            keep_usual_order(game)
            assert asked(game.decision) == choice["asked"]
            game.choose(game.decision.options[choice["taken"]])
        keep_usual_order(game)
        assert position(game) == save["later"]
    bot, last_turn = RandomBot(0), game.turn + 2
    while game.decision and game.turn <= last_turn:
        game.choose(bot.choose(game.decision, None))


def test_the_saves_hold_every_task_that_can_be_pending():
    held = task_names([save["game"]["game"]["state"] for save in SAVES])
    assert len(held | NEVER_PENDING) == 140 and not held & NEVER_PENDING
