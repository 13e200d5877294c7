"""A slice of the random-games harness, and proof that its checks can fail."""

import signal
from dataclasses import replace
from itertools import count

import pytest

from keyforge_rules import Game, Placed, Position, Side
from keyforge_rules.engine import invariants, viewing
from keyforge_rules.engine.core.index import NO_ABILITIES
from keyforge_rules.engine.procedures import turns
from tests.engine.stored.saved_games import card
from tools import stress


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    monkeypatch.setattr(stress, "MOST_SECONDS", 300)


def test_random_games_of_the_starter_cards(capsys):
    assert stress.main(["--games=15", "--rate=0.02", "--checked=0.7"]) == 0, capsys.readouterr().out


def test_random_games_of_the_official_cards(shared, capsys):
    arguments = ["--games=60", "--rate=0.01", "--checked=0.3", f"--cards={shared / 'packs'}"]
    assert stress.main(arguments) == 0, capsys.readouterr().out


def test_failures_are_grouped_with_their_seeds(monkeypatch, capsys):
    monkeypatch.setattr(turns, "house_options", lambda g: 1 // 0)
    assert stress.main(["--games=4", "--seed=20"]) == 1
    out = capsys.readouterr().out
    assert out.startswith("4 x ZeroDivisionError in ")
    assert "--seed 21: " in out


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer of processor time")
def test_a_hang_is_a_failure(monkeypatch, capsys):
    monkeypatch.setattr(stress, "MOST_SECONDS", 0.05)
    monkeypatch.setattr(turns, "house_options", lambda g: all(True for _ in count()))
    assert stress.main(["--games=2"]) == 1
    assert capsys.readouterr().out.startswith("2 x a hang")


@pytest.fixture
def g():
    drummer = card("Drummer", "Each friendly creature gets +1 power.")
    side = Side(battleline=[drummer], hand=[card("Pebble")], deck=[Placed(card("Stone"))])
    g = Game.from_position(Position(side, side, house="logos"))._state
    assert list(invariants.faults(g)) == []
    return g


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda g: g.seats[0].discard.extend(g.seats[0].deck), "a card is in two places"),
        (lambda g: g.seats[0].deck.clear(), "a card noted in deck is in no pile"),
        (lambda g: setattr(g.seats[1], "amber", -1), "a player has a negative count"),
        (lambda g: setattr(g.in_play[0], "amber", -1), "a card has a negative count"),
        (lambda g: setattr(g.in_play[0], "damage", 4), "a creature stands with lethal damage"),
        (
            lambda g: setattr(g.in_play[0], "current", replace(g.in_play[0].current, power=9).sealed()),
            "is stale",
        ),
        (lambda g: setattr(g, "index", NO_ABILITIES), "the index of abilities is stale"),
        (lambda g: setattr(g.in_play[0], "exhausted", True), "the moves on offer are stale"),
    ],
)
def test_each_invariant_can_fail(g, spoil, fault):
    spoil(g)
    assert any(fault in found for found in invariants.faults(g))


def test_a_view_that_shows_too_much_is_caught(g, monkeypatch):
    monkeypatch.setattr(invariants, "view_of", lambda g, player: viewing.view_of(g, None))
    assert any("a view shows a hidden card" in found for found in invariants.faults(g))
