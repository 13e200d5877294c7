"""What helps in writing a scenario: options by their words, needless choices, and unstated changes."""

import json

import pytest

from keyforge_rules import Card, Scenario, ScenarioError
from keyforge_rules.cli.app import main


def creature(name, text="", power=3):
    return Card(name=name, house="Brobnar", power=power, text=text)


def action(text):
    return Card(name="Trick", house="Brobnar", type="action", text=text)


OX, WREN = creature("Ox", power=6), creature("Wren", power=2)
FORK = action("Play: Choose one:\n• Gain 2A.\n• Draw a card.\n• Discard a card from your hand.")


@pytest.mark.parametrize("words", ["Gain 2A", "gain 2 æmber", "gain", "option 1"])
def test_an_option_is_chosen_by_its_words_or_its_number(words):
    Scenario(a={"hand": [FORK]}).move("play", FORK, choose=words).expect(a={"amber": 2})


def test_an_open_option_is_shown_in_words_that_choose_it():
    scenario = Scenario(a={"hand": [FORK, OX]}).move("play", FORK)
    with pytest.raises(ScenarioError, match=r"(?s)Gain 2A: fails.*Discard a card.*choose: \[Draw a card\]"):
        scenario.expect(a={"hand": 2})


def test_words_that_fit_no_option_never_pass():
    scenario = Scenario(a={"hand": [FORK]})
    with pytest.raises(ScenarioError, match=r"(?s)never used.*Gain 2A, Draw a card"):
        scenario.move("play", FORK, choose="gain 3A")
    with pytest.raises(ScenarioError, match="nor any other option"):
        scenario.move("play", FORK, choose="gian", illegal=True)
    with pytest.raises(ScenarioError, match="nor any other option"):
        scenario.expect(cannot=["gian"])


@pytest.mark.parametrize(("answer", "amber"), [("yes", 0), ("option 1", 0), ("draw a card", 0), ("no", 1)])
def test_an_optional_replacement_takes_yes(answer, amber):
    miser = creature("Miser", "When you would gain A, you may draw a card instead.")
    scenario = Scenario(a={"battleline": [miser]}).move("reap", miser, choose=answer)
    scenario.expect(a={"amber": amber, "hand": 1 - amber})


def test_a_needless_choice_is_blamed_and_not_the_next(write, capsys):
    text = """{format: keyforge-rules/scenarios, version: 1,
      cards: [{name: Ox, power: 6}, {name: Wren, power: 2, text: "After Reap: Ward Wren. Stun a creature."}],
      scenarios: [{name: x, A: {battleline: [Ox, Wren]},
        moves: [{reap: Wren, choose: [Wren, Ox], expect: {Ox: {stunned: true}}}]}]}"""
    with pytest.raises(SystemExit):
        main(["test", str(write("x.keyforge.yaml", text))])
    assert 'the choice "Wren" is needless' in capsys.readouterr().out


def test_a_copy_is_named_by_its_own_card_too():
    mime = creature("Mime", "Mime enters play as a copy of another creature.", power=0)
    scenario = Scenario(a={"hand": [mime]}, b={"battleline": [OX]}).move("play", mime, choose=OX)
    scenario.resolve("Stun a creature.", choose={"pick": "Mime", "from_": ["Mime", "B's Ox"]})
    scenario.expect(a={"battleline": [{"card": mime, "stunned": True, "power": 6}]}).expect(
        a={"battleline": [OX]}
    )


def after(text):
    trick = action(f"Play: {text}")
    sides = {"a": {"hand": [trick], "battleline": [OX], "amber": 1}, "b": {"battleline": [WREN], "amber": 3}}
    return Scenario(**sides).move("play", trick)


@pytest.mark.parametrize(
    ("text", "facts", "unstated"),
    [
        ("Steal 1A.", {"a": {"amber": 2}}, "B's amber: expected no change from 3, got 2"),
        ("Stun each creature.", {"a": {"battleline": [{"stunned": True}]}}, "Wren: stunned"),
        (
            "Destroy Wren.",
            {"b": {"battleline": []}},
            "Wren: expected no change from B's battleline, got B's discard",
        ),
        ("Draw a card.", {}, "Filler.*got A's hand"),
        ("Purge Trick.", {}, "Trick.*got A's purged"),
        ("Take control of an enemy creature.", {}, "Wren.*got A's battleline"),
        ("For the remainder of the turn, each creature gains poison.", {}, r"Ox: keywords.*got \{poison"),
        ("Gain 2 chains.", {}, "A's chains"),
    ],
)
def test_an_unstated_change_fails(text, facts, unstated):
    with pytest.raises(ScenarioError, match=unstated):
        after(text.replace("Wren", "an enemy creature")).expect(**facts, nothing_else_changed=True)


def test_stated_changes_and_the_moves_themselves_pass():
    scenario = after("Steal 1A. Draw a card. Stun each enemy creature.").expect_card(WREN, stunned=True)
    scenario.expect(a={"amber": 2, "hand": 1}, b={"amber": 2}, nothing_else_changed=True)
    scenario.move("reap", OX).expect(a={"amber": 3}, nothing_else_changed=True)


def test_the_json_tells_a_refused_card_from_a_wrong_result(write, capsys):
    text = """{format: keyforge-rules/scenarios, version: 2,
      cards: [{name: Ox, power: 6}, {name: Riddle, power: 1, text: "Play: Ponder."},
              {name: Urn, type: artifact, text: "After Reap: Gain 1A."}],
      scenarios: [
        {name: a, A: {battleline: [Ox]}, moves: [reap Ox],
         expect: {A: {amber: 1}, nothing else changed: true}},
        {name: b, A: {battleline: [Ox]}, moves: [reap Ox], expect: {nothing else changed: true}},
        {name: c, A: {hand: [Riddle]}, expect: {A: {amber: 0}}},
        {name: d, A: {hand: [Urn]}, expect: {A: {amber: 0}}},
        {name: e, A: {hand: [Ox]}, moves: [{resolve: Ponder.}], house: Brobnar, expect: {A: {amber: 0}}},
        {name: f, A: {hnad: [Ox]}, expect: {A: {amber: 0}}}]}"""
    with pytest.raises(SystemExit):
        main(["test", "--json", str(write("x.keyforge.yaml", text))])
    outcomes = [entry["outcome"] for entry in json.loads(capsys.readouterr().out)["scenarios"]]
    assert outcomes == ["passed", "failed", "refused", "refused", "refused", "mistake"]
