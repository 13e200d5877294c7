"""Seeded slices of `tools/behaviour.py`: what is read differently plays differently, fires, and settles."""

import pytest

from keyforge_rules.text.parsing.rules import grammar
from tools import behaviour
from tools.minimal_pairs import slice_of


def test_every_field_in_which_some_pairs_differ_makes_a_difference():
    counts, faults = behaviour.search_pairs(slice_of(grammar().productions, 60), seed=0)
    assert counts["play differently"] >= 1
    assert faults == []


@pytest.mark.parametrize(
    ("text", "word", "other"),
    [
        ("After a creature is flipped faceup, gain 1A.", "faceup", "facedown"),
        (
            "After one or more creatures are dealt damage, gain 1A.",
            "one or more creatures are",
            "a creature is",
        ),
        ("Once per turn, after a creature is dealt damage, gain 1A.", "Once", "Twice"),
        ("After you take control of a creature, gain 1A.", "take", "lose"),
        ("After you swap control of a creature, gain 1A.", "control of ", ""),
        ("When a creature attacks, it gets +3 power this turn.", "When", "After"),
        ("Creatures cannot be dealt splash-attack damage.", "splash-attack", "assault"),
        ("Creatures cannot be stunned by your opponent's card abilities.", "your opponent's", "your"),
    ],
)
def test_a_word_of_an_event_changes_the_play(text, word, other):
    assert behaviour.play_differently(
        behaviour.card_with(text), behaviour.card_with(text.replace(word, other))
    )


def test_cards_that_mean_the_same_play_alike():
    assert not behaviour.play_differently(
        *map(behaviour.card_with, ("Play: Gain 2A.", "Play: Gain two æmber."))
    )


def test_triggers_can_fire():
    counts, faults = behaviour.search_triggers(slice_of(behaviour.event_productions(), 20), seed=0)
    assert counts["triggers"] >= 10
    assert faults == []


def test_a_trigger_that_never_fires_is_found():
    assert not behaviour.fires(
        behaviour.card_with("After a creature with power 99 reaps, gain a mark counter."), boards=4
    )


def test_lasting_effects_settle():
    counts, faults = behaviour.search_lasting(one_in=2, seed=0)
    assert counts["effects"] >= 50
    assert faults == []
