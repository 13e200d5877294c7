"""What is found in one card's text, and what is rightly let be."""

import pytest

from keyforge_rules.catalog.library import Library
from keyforge_rules.checks.checker import check


@pytest.mark.parametrize(
    ("kind", "text", "code"),
    [
        ("action", "Taunt.", "wrong-type"),
        ("action", "Play: Stun a creature in your archives.", "impossible-target"),
        ("action", "Omni: Gain 4A.", "wrong-type"),
        ("action", "Friendly creatures get +4 power.", "wrong-type"),
        ("artifact", "Before Fight: Gain 4A.", "wrong-type"),
        ("artifact", "Splash Attack (2).", "wrong-type"),
        ("upgrade", "Action: Gain 4A.", "wrong-type"),
        ("artifact", "Gull gets +4 power.", "wrong-type"),
        ("action", "Play: Capture 4A.", "impossible-target"),
        ("artifact", "Action: Ward Gull.", "impossible-target"),
        ("upgrade", 'This creature gains, "Play: Gain 4A."', "never-triggers"),
        ("artifact", 'Each friendly artifact gains, "After Reap: Gain 4A."', "never-triggers"),
        ("token creature", "Play: Gain 4A.", "never-triggers"),
        ("creature", "Invulnerable. Destroyed: Gain 4A.", "never-triggers"),
        ("creature", "Play: If you have 4 or more forged keys, gain 4A.", "never-triggers"),
        ("creature", "After an artifact reaps, gain 4A.", "never-triggers"),
        ("action", "Play: Destroy an action card.", "impossible-target"),
        ("action", "Play: Destroy a damaged artifact.", "impossible-target"),
        ("action", "Play: Destroy a creature with power less than 0.", "impossible-target"),
        ("action", "Play: Discard a stunned creature from your hand.", "impossible-target"),
        ("action", "Play: Gain 4A. Repeat this effect.", "endless-loop"),
        ("creature", "After a friendly creature enters play, make a token creature.", "endless-loop"),
        ("creature", "After a creature is dealt damage, deal 1D to it.", "endless-loop"),
        ("creature", "After you draw a card, gain 1A. \nAfter you gain æmber, draw a card.", "endless-loop"),
        ("creature", "If you have 4 or more æmber, gain 1A.", "endless-loop"),
        ("creature", "Taunt. (It takes no damage in return.)", "wrong-reminder"),
        ("creature", "Splash Attack (2). (It deals 1 to both neighbors of its foe.)", "wrong-reminder"),
        ("action", "Play: Destroy each creature with a barnacle counter.", "unused-counter"),
    ],
)
def test_a_fault_is_found(checked, kind, text, code):
    assert {one.code for one in checked(text, kind).diagnostics} == {code}


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("action", "Alpha. Play: Gain 4A.\nScrap: Draw 4 cards."),
        ("action", "Gull cannot be played unless you are haunted.\nPlay: Gain 4A."),
        ("upgrade", 'This creature gains, "After Reap: Gain 4A."'),
        ("artifact", 'Each friendly creature gains, "After Reap: Ward this creature."'),
        ("creature", "While you are haunted, Gull cannot reap.\nAfter Reap: Gain 4A."),
        ("creature", "After your opponent gains æmber, gain 1A."),
        ("creature", "After you gain æmber, you may gain 1A."),
        ("creature", "After an enemy creature enters play, make a token creature."),
        ("creature", "Taunt. Skirmish. (It takes no damage in return.)"),
        ("action", "Play: Put a barnacle counter on a creature. Stun each creature with a barnacle counter."),
    ],
)
def test_sound_text_has_no_diagnostics(checked, kind, text):
    assert checked(text, kind).diagnostics == ()


@pytest.mark.parametrize(
    ("kind", "text", "fixed"),
    [
        ("action", "Play: Kill target wounded minion.", "Play: Destroy a damaged creature."),
        ("action", "Play: Gain 4A. Draw card.", "Play: Gain 4A. Draw a card."),
        ("action", "Play: Stun enemy each creature.", "Play: Stun each enemy creature."),
        ("creature", "Play/Afte Fight: Gain 4A.", "Play/After Fight: Gain 4A."),
        (
            "upgrade",
            'This creature gains, "Action: Tap a creature."',
            'This creature gains, "Action: Exhaust a creature."',
        ),
        ("action", "Play/After Reap: Gain 4A.", "Play: Gain 4A."),
        ("artifact", "After Reap: Gain 4A.", "Action: Gain 4A."),
        ("upgrade", "After Reap: Gain 4A.", 'This creature gains, "After Reap: Gain 4A."'),
        ("upgrade", "Taunt.", "This creature gains taunt."),
    ],
)
def test_the_suggestion_mends_the_card(checked, kind, text, fixed):
    assert checked(text, kind).diagnostics[0].fixed_text == fixed
    assert checked(fixed, kind).diagnostics == ()


def test_a_near_word_that_would_not_read_is_not_suggested(checked):
    faults = checked("Play: Xyzzy plugh fire xyzzy plugh.").diagnostics
    assert faults
    assert [one.suggestion for one in faults] == [None] * len(faults)


def test_every_faulty_sentence_is_reported_and_errors_come_first(checked):
    report = checked("Reap: Gain 4A.\nPlay: Stun a frendly creature.\nAction: Draw 2 crads.")
    assert [(one.severity, one.line, one.column) for one in report.diagnostics] == [
        ("error", 2, 14),
        ("error", 3, 16),
        ("warning", 1, 1),
    ]
    assert (report.status, report.abilities, report.canonical) == ("invalid", (), None)


def test_other_cards_vouch_for_a_trait_a_counter_and_a_name(card):
    hunter = card("Play: Put a barnacle counter on each Zorblax creature. Purge Zorblax Prime.")
    wreck = card(
        "Action: Remove a barnacle counter from a creature.", name="Zorblax Prime", traits=["Zorblax"]
    )
    alone = check(hunter, library=Library()).diagnostics
    assert [one.code for one in alone] == ["unused-counter", "unused-trait", "unused-name"]
    assert check(hunter, wreck, library=Library()).diagnostics == ()


def test_a_printed_trait_is_doubted_only_if_it_looks_like_a_slip(card):
    (doubt,) = check(card("", traits=["Gaint", "Longshoreman", "Plant"]), library=Library()).diagnostics
    assert 'Did you mean "giant"?' in doubt.message


def test_x_power_needs_a_definition(card):
    defined = card("X is the number of cards in your archives.", power=None)
    assert check(defined, library=Library()).diagnostics == ()
