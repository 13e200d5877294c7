"""A test, a name or a pronoun stays tied to what it is about, or the text is refused."""

import pytest

from keyforge_rules import effects as fx
from keyforge_rules.text.reader import read


def reading(text, type="creature"):
    return read(text, name="Mossy Oaf", type=type)


@pytest.mark.parametrize(
    ("text", "plainer"),
    [
        (
            "Friendly creatures get +1 armor, or +3 armor while Mossy Oaf is damaged.",
            "While Mossy Oaf is not damaged, friendly creatures get +1 armor. "
            "While Mossy Oaf is damaged, friendly creatures get +3 armor.",
        ),
        (
            "Omni: Draw a card. If it is a Mars card, ward a neighbor.",
            "Omni: Draw a card. If it is a Mars card, ward one of Mossy Oaf's neighbors.",
        ),
        (
            "Omni: Discard the top card of your deck. If it is a Mars card, ward a neighbor.",
            "Omni: Discard the top card of your deck. If it is a Mars card, ward a neighboring creature.",
        ),
        (
            "If Mossy Oaf would be destroyed, sacrifice an artifact instead, if you have one.",
            "If Mossy Oaf would be destroyed, if you control an artifact, "
            "destroy a friendly artifact instead.",
        ),
    ],
)
def test_it_means_the_plainer_wording(text, plainer):
    assert reading(text).require() == reading(plainer).require()


def test_an_upgrade_goes_to_the_creature_that_destroyed_its_host():
    text = "After this creature is destroyed, attach Mossy Oaf to the creature that destroyed it."
    (ability,) = reading(text, "upgrade").require()
    assert [node.victim for node in ability.walk() if isinstance(node, fx.Culprit)] == [fx.Host()]


def test_each_player_counts_the_creatures_that_they_lost():
    said = "Omni: Destroy each creature. Each player gains 1A for each creature they {} destroyed this way."
    assert reading(said.format("controlled that was")).require() == reading(said.format("control")).require()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Omni: Ward any of your creatures that are damaged.", "one such card, or each"),
        (
            "Omni: Each player loses 1A. If they have 5A or more, draw a card.",
            "each player, or your opponent",
        ),
        ("If Mossy Oaf would be destroyed, lose 2A instead, if able.", "if able"),
        ("If Mossy Oaf would be destroyed, destroy a neighbor instead, if it has one.", ""),
        ("If Mossy Oaf would be destroyed, instead destroy a neighbor, if it has one.", ""),
        ("If Mossy Oaf would be destroyed, instead discard a card if you can.", ""),
        ("If Mossy Oaf would be destroyed, instead lose 2A if able.", ""),
    ],
)
def test_it_is_refused(text, cause):
    assert any(cause in one.message for one in reading(text).diagnostics if one.severity == "error")
