"""Nothing passes by accident, and a failure says what to do."""

import re
from textwrap import dedent, indent

import pytest

from keyforge_rules import Library, run_scenarios
from keyforge_rules.scenarios import runner

HEAD = """\
format: keyforge-rules/scenarios
version: 1
cards:
  - {name: Cub, power: 2, traits: [beast]}
  - {name: Hulk, power: 6, armor: 1, text: Taunt.}
  - {name: Pawn, type: token, power: 1}
  - {name: Zap, type: action, text: "Play: Deal 1D to a creature."}
  - {name: Sash, type: upgrade}
scenarios:
  - name: it
"""
BOARD = """
A:
  amber: 1
  hand: [Zap]
  battleline: [{card: Cub, as: mine, upgrades: [Sash]}, {card: Pawn, hidden: Zap}]
  deck: [Sash, Zap]
B: {battleline: [Hulk], keys: 1}
"""


@pytest.fixture
def reason(tmp_path):
    def run(*parts):
        path = tmp_path / "a.keyforge.yaml"
        body = "\n".join(dedent(part).strip() for part in parts)
        path.write_text(HEAD + indent(body, "    ") + "\n", encoding="utf-8")
        (result,) = run_scenarios(path, library=Library())
        assert "itself failed" not in (result.reason or "")
        return result.reason

    return run


@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        ("A: {amber: %s}", "2", "1"),
        ("A: {chains: %s}", "0", "1"),
        ("A: {key cost: %s}", "6", "5"),
        ("A: {houses: %s}", "[Ekwidon, Dis, Brobnar]", "[Brobnar]"),
        ("A: {token: %s}", "Pawn", "none"),
        ("B: {keys: %s}", "1", "0"),
        ("B: {keys: %s}", "[red]", "[blue]"),
        ("A: {battleline: %s}", "[Cub, Pawn]", "[Pawn, Cub]"),
        ("A: {battleline: %s}", "[mine, {token: yes}]", "[mine, {token: no}]"),
        ("A: {battleline: %s}", "2", "[Cub]"),
        ("A: {deck: %s}", "[Sash, Zap]", "[Zap, Sash]"),
        ("A: {top of deck: %s}", "Sash", "Zap"),
        ("A: {hand: %s}", "[Zap]", "[Zap, Zap]"),
        ("A: {discard: %s}", "[]", "[Zap]"),
        ("mine: {zone: %s}", "battleline", "hand"),
        ("mine: {side: %s}", "A", "B"),
        ("mine: {card: %s}", "Cub", "Hulk"),
        ("mine: {owner: %s}", "A", "B"),
        ("Hulk: {controller: %s}", "B", "A"),
        ("Cub: {type: %s}", "creature", "artifact"),
        ("Cub: {power: %s}", "2", "3"),
        ("Hulk: {armor: %s}", "1", "0"),
        ("Cub: {damage: %s}", "0", "1"),
        ("Cub: {amber: %s}", "0", "1"),
        ("Cub: {houses: %s}", "Brobnar", "Dis"),
        ("Cub: {traits: %s}", "[Beast]", "[]"),
        ("Hulk: {keywords: %s}", "[Taunt]", "[taunt, assault 1]"),
        ("Cub: {icons: %s}", "[]", "[amber]"),
        ("Cub: {counters: %s}", "{power: 0}", "{power: 1}"),
        ("Cub: {exhausted: %s}", "true", "false"),
        *[(f"Cub: {{{mark}: %s}}", "no", "yes") for mark in ("stunned", "enraged", "warded", "activated")],
        ("Cub: {upgrades: %s}", "[Sash]", "[]"),
        ("Cub: {under: %s}", "0", "1"),
        ("Cub: {grafted: %s}", "[]", "[Zap]"),
        ("Pawn: {hidden: %s}", "Zap", "unseen"),
        ("seen by B: {Pawn: {hidden: %s}}", "unseen", "Zap"),
        ("seen by B: {A: {hand: %s}}", "[unseen]", "[Zap]"),
        ("seen by A: {A: {hand: %s}}", "[Zap]", "[unseen]"),
        ("active: %s", "A", "B"),
        ("decider: %s", "A", "B"),
        ("house: %s", "Brobnar", "none"),
        ("turn: %s", "2", "1"),
        ("step: %s", "main", "choose a house"),
        ("tide: %s", "neutral", "A"),
        ("winner: %s", "none", "A"),
        ("events: %s", "[use Cub, gain]", "[gain, use Cub]"),
        ("events: {event: reap, card: %s}", "mine", "Pawn"),
        ("events: {event: gain, player: %s}", "A", "B"),
        ("events: {event: gain, amount: %s}", "1", "2"),
        ("events: {event: gain, cause: %s}", "reap", "icon"),
        ("events: {event: gain, times: %s}", "1", "2"),
        ("events: {event: use, detail: %s}", "reap", "fight"),
        ("no events: %s", "fight", "reap"),
        ("can: %s", "fight Pawn", "fight Cub"),
        ("cannot: %s", "fight Cub", "fight Pawn"),
        ("cannot: %s", "reap Cub", "Cub"),
        ("options: [play Zap, discard Zap, reap Pawn, %s end turn]", "fight Pawn,", ""),
    ],
)
def test_each_expectation_can_pass_and_can_fail(reason, template, right, wrong):
    assert reason(BOARD, "moves: [reap Cub]", f"expect: {{{template % right}}}") is None
    assert re.search(
        "a.keyforge.yaml:18: .*expected",
        reason(BOARD, "moves: [reap Cub]", f"expect: {{{template % wrong}}}"),
    )


def test_a_failure_gives_the_place_both_values_the_events_and_the_board(reason):
    message = reason(BOARD, "moves: [reap Cub]", "expect:\n  A:\n    amber: 5\n  Hulk: {power: 7}")
    assert "a.keyforge.yaml:20: A's amber: expected 5, got 2\n" in message
    assert "a.keyforge.yaml:21: Hulk: power: expected 7, got 6\n" in message
    story, board = message.split("Events:")[1].split("\n\n", 1)
    assert "Cub reaped" in story
    assert "Hulk" in board


def test_an_open_decision_that_matters_fails_and_its_advice_works(reason):
    expect = "expect: {mine: {damage: 1}}"
    message = reason(BOARD, "moves:\n  - play: Zap", expect)
    assert "a decision is left open" in message
    assert all(option in message for option in ("mine: passes", "Pawn: fails", "Hulk: fails"))
    (line,) = re.findall("choose: .*", message)
    assert reason(BOARD, f"moves:\n  - play: Zap\n    {line}", expect) is None


def test_an_open_decision_that_does_not_matter_passes(reason):
    assert reason(BOARD, "moves: [play Zap]", "expect: {A: {hand: []}}") is None


def test_a_name_that_fits_two_cards_is_an_open_decision(reason):
    board = "A: {battleline: [Cub, Cub]}"
    assert reason(board, "moves: [reap Cub]", "expect: {A: {amber: 1}}") is None
    assert '- reap: "Cub#1"' in reason(board, "moves: [reap Cub]", "expect: {Cub#1: {exhausted: yes}}")
    assert "one such card, got 2" in reason(board, "expect: {Cub: {damage: 0}}")


def test_an_open_house_is_reported_as_a_move_to_add(reason):
    assert "- house: Brobnar" in reason("moves: [end turn, resolve Gain 1A.]", "expect: {house: Brobnar}")


def test_too_much_left_open_fails_rather_than_hangs(reason, monkeypatch):
    monkeypatch.setattr(runner, "MOST_PATHS", 20)
    assert "too much else" in reason(f"moves: {['end turn'] * 9}", "expect: {winner: none}")


def test_a_result_that_depends_on_chance_needs_a_seed(reason):
    scenario = (
        "B: {hand: [Cub, Hulk]}\nmoves: [resolve Your opponent discards a random card from their hand.]"
    )
    outcomes = {card: reason(scenario, f"expect: {{B: {{hand: [{card}]}}}}") for card in ("Cub", "Hulk")}
    assert all(outcomes.values())
    (lucky,) = [card for card, message in outcomes.items() if "depends on chance" in message]
    assert reason(scenario, f"seed: 0\nexpect: {{B: {{hand: [{lucky}]}}}}") is None
    assert reason(scenario, "expect: {B: {hand: 1}}") is None


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("moves: [reap Cub]", "expects nothing"),
        ("expect: {}", "nothing is expected"),
        ("expect: {A: {}}", "nothing is expected"),
        ("expect: {Cub: {}}", "nothing is expected"),
        ("expect: {no events: []}", "nothing is expected"),
        ("expect:", "expected a mapping"),
        ("expects: {turn: 2}", 'unknown key "expects"; did you mean "expect"?'),
        ("expect: {A: {ambre: 1}}", 'did you mean "amber"?'),
        ("expect: {amber: 1}", "put it under A, B"),
        ("expect: {Hulc: {power: 6}}", 'did you mean "Hulk"?'),
        ("expect: {A: {amber: 1, Æmber: 1}}", "given twice"),
        ("expect: {A: {amber: lots}}", "expected a whole number"),
        ("expect: {no events: [destory]}", 'did you mean "destroy"?'),
        ("expect: {cannot: [reap Cubb]}", 'did you mean "Cub"?'),
        ("expect: {cannot: [Dys]}", "nor any other option"),
        ("moves: [{reap: Cub, choose: Hulk}]\nexpect: {turn: 2}", 'choice "Hulk" was never used'),
        (
            "moves: [{fight: Cub, choose: Pawn}]\nexpect: {turn: 2}",
            "not among the options:\n  A chooses a card",
        ),
        ("moves: [reap Hulk]\nexpect: {turn: 2}", "reap Hulk is illegal here. The options are: play"),
        ("moves: [{reap: Cub, illegal: true}]", "to be illegal, but it is allowed"),
        ("moves: [{fight: Cub, choose: Hulk, illegal: true}]", "to be illegal, but it is allowed"),
        ("moves: [{reap: Cub, choose: Hulk, illegal: true}]", "never used"),
        ("moves: [{fight: Hulk, choose: Cub, illegal: true}]", "even before its choices"),
        ("moves: [{reap: Cub#2, illegal: true}]", "the position has 1 such"),
        ("moves: [{reap: Cubs and Co, illegal: true}]", "no card"),
        ("moves: [{reap: Cub, fight: Cub}]\nexpect: {turn: 2}", "two moves"),
        ("moves: [reep Cub]\nexpect: {turn: 2}", 'did you mean "reap"?'),
        ("moves: [reap Cub, house Dis]\nexpect: {turn: 2}", "no house is to be chosen"),
        ("moves: [resolve Win a prize.]\nexpect: {turn: 2}", "cannot be resolved"),
        ("moves: [fight Cub]\nexpect: {Cub: {damage: 0}}", "expected it in play, got zone: discard"),
        ("start: setup\nexpect: {turn: 1}", "has no `"),
    ],
)
def test_these_fail(reason, body, cause):
    assert cause in reason(BOARD, body)


@pytest.mark.parametrize(
    ("side", "cause"),
    [
        ("{hand: [Hulc]}", ':11:16: there is no card "Hulc"; did you mean "Hulk"?'),
        ("{battleline: [Zap]}", "cannot go in `battleline`"),
        ("{hand: [Pawn]}", "cannot go in `hand`"),
        ("{hand: [{card: Cub, damage: 1}]}", "cannot have `damage`"),
        ("{battleline: [{card: Cub, hidden: Zap}]}", "hides no card"),
        ("{battleline: [{card: Cub, as: x}, {card: Cub, as: X}]}", "two cards are called"),
        ("{battleline: [{damage: 1}]}", "`card` is missing"),
        ("{battleline: [{card: Cub, copies: 900, upgrades: [{card: Sash, copies: 900}]}]}", "over the limit"),
        ("{houses: [Brobnarr]}", 'did you mean "Brobnar"?'),
        ("{amber: -1}", "whole number"),
        ("{keys: [red, red]}", "keys must be different"),
    ],
)
def test_a_position_that_cannot_be(reason, side, cause):
    assert cause in reason(f"A: {side}", "expect: {turn: 2}")


def test_an_illegal_move_leaves_the_game_as_it_was(reason):
    board = "A: {battleline: [Cub]}\nB: {battleline: [Pawn, Hulk]}"
    moves = "moves: [{fight: Cub, choose: Pawn, illegal: true}, {reap: Hulk, illegal: true}]"
    assert reason(board, moves, "expect: {Cub: {exhausted: no}, no events: [use]}") is None


def test_unreadable_text_is_reported_at_its_word(reason):
    message = reason('cards: [{name: Odd, power: 1, text: "Play: Gain 1 biscuit."}]', "A: {hand: [Odd]}")
    assert re.search(r"yaml:11:\d\d: Odd cannot be played", message)
