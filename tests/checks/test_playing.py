"""`try`, `explain` and the playtest."""

import json

import pytest

from keyforge_rules.checks.explaining import explain
from keyforge_rules.checks.playing.playtest import playtest
from keyforge_rules.checks.playing.stage import PROPS, prop
from keyforge_rules.checks.playing.trying import try_card
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.errors import CardTextError

SCENARIOS = """\
format: keyforge-rules/scenarios
version: 1
scenarios:
  - name: poor
    B: {amber: 1}
  - name: very rich
    B: {amber: 17}
"""


def test_the_props_can_be_played():
    assert [name for name in PROPS if why_unplayable(prop(name, "logos"))] == []


@pytest.mark.parametrize(
    ("kind", "text", "told"),
    [
        ("action", "Play: If you are haunted, gain 7A.", "A gained 7"),
        ("action", "Play: Purge each stunned Wolf.", "purged"),
        ("action", "Play: Your opponent cannot reap during their next turn.", "No longer allowed: reap"),
        ("action", "Play: If an enemy creature was destroyed this turn, gain 7A.", "A gained 7"),
        ("creature", "Destroyed: Gain 7A.", "A gained 7"),
        ("creature", "Scrap: Gain 7A.", "A gained 7"),
        ("creature", "Fate: Gain 7A.", "A gained 7"),
        ("creature", "Splash Attack (2).", "from splash-attack"),
        ("creature", "Hazardous 7.", "7 damage from hazardous"),
        ("token creature", "After Reap: Gain 7A.", "A gained 7"),
        ("artifact", "After your opponent steals æmber, gain 7A.", "A gained 7"),
        ("upgrade", 'This creature gains, "After Reap: Gain 7A."', "A gained 7"),
    ],
)
def test_a_board_is_found_on_which_the_ability_works(card, kind, text, told):
    (trial,) = try_card(card(text, kind))
    assert trial.made_a_difference
    assert told in " ".join(trial.story)


def test_each_label_has_a_trial_of_its_own(card):
    played, reaped = try_card(card("Play/After Reap: Gain 7A."))
    assert [one.after.sides[0].amber - one.before.sides[0].amber for one in (played, reaped)] == [7, 8]


def test_an_ability_that_does_nothing_is_said_to(card):
    (trial,) = try_card(card("Action: Destroy each creature with power 90 or higher."))
    assert not trial.made_a_difference


def test_an_unreadable_card_is_refused(card, run):
    with pytest.raises(CardTextError, match="frendly"):
        try_card(card("Play: Stun a frendly creature."))
    for command in ("try", "explain"):
        result = run(command, "Play: Stun a frendly creature.")
        assert result.code == 1
        assert "error[unknown-word]" in result.out


@pytest.mark.parametrize(("which", "stolen"), [("", 1), ("#2", 9), ("#rich", 9)])
def test_the_board_of_a_scenario(run, write, which, stolen):
    path = write("a.keyforge.yaml", SCENARIOS)
    result = run("try", "--text", "Play: Steal 9A.", "--scenario", path + which, "--json")
    assert f"A stole {stolen} æmber." in json.loads(result.out)["cards"][0]["trials"][0]["story"]


def test_a_card_is_found_by_title_or_by_file(run, write):
    path = write("set.csv", "Name,Power,Text\nSea Gull,2,Play: Gain 7A.")
    assert "A played Sea Gull." in run("try", "sea gull", "--cards", path).out
    assert "Sea Gull (creature)" in run("explain", path).out
    assert run("try", "sea gul", "--cards", path).code == 2


def test_explain_says_what_it_is_and_who_chooses(card):
    (told,) = explain(
        card("Play: Your opponent chooses a friendly creature. You may stun it. Discard a random card.")
    )
    assert told.references == (("it", "a friendly creature"),)
    assert [who for _, who in told.choices] == ["the opponent", "the active player", "chance"]


@pytest.mark.parametrize(
    ("kind", "text", "codes"),
    [
        ("creature", "Skirmish.", []),
        ("creature", "This creature gains the text box of each of its neighbors.", []),
        (
            "creature",
            "After another creature is readied, exhaust this creature and ready it.",
            ["playtest-loop"],
        ),
        ("artifact", "After your opponent plays a Mars Wolf, gain 4A.", []),
        ("action", "Play: Your opponent cannot reap during their next turn.", []),
        ("artifact", "After you gain æmber, gain 1A.", ["playtest-loop"]),
        ("artifact", "Action: You may purge a creature with power 90 or higher.", ["playtest-no-effect"]),
    ],
)
def test_playtest(card, kind, text, codes):
    assert [finding.code for finding in playtest(card(text, kind), 0)] == codes
