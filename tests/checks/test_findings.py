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
        ("creature", "After you play a token creature, gain 4A.", "never-triggers"),
        ("creature", "After you discard a token creature from your hand, gain 4A.", "never-triggers"),
        ("creature", "Invulnerable. Destroyed: Gain 4A.", "never-triggers"),
        ("creature", "Play: If you have 4 or more forged keys, gain 4A.", "never-triggers"),
        ("creature", "After an artifact reaps, gain 4A.", "never-triggers"),
        ("creature", "After an action card enters play, gain 4A.", "never-triggers"),
        ("creature", "After an upgrade is used, gain 4A.", "never-triggers"),
        ("creature", "After a non-token creature is made, gain 4A.", "never-triggers"),
        ("action", "Play: Destroy the bottom card of your deck.", "impossible-target"),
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
        ("action", "Play: Your opponent may draw 4 cards.", "active-player-decides"),
        ("action", "Play: Steal 4A unless your opponent loses 2A.", "active-player-decides"),
        ("action", "Play: Each player destroys a creature they control.", "active-player-decides"),
        ("creature", "After your opponent plays an artifact, you may gain 4A.", "active-player-decides"),
        ("action", "Play: Your opponent cannot play artifacts this turn.", "expires-unused"),
        ("action", "Play: Your opponent's keys cost +4A this turn.", "expires-unused"),
        ("action", "Play: Each friendly creature gains taunt until the end of the turn.", "expires-unused"),
        ("action", "Play: After an enemy creature reaps this turn, stun it.", "expires-unused"),
        (
            "action",
            "Play: During your opponent's next turn, friendly creatures gain skirmish.",
            "expires-unused",
        ),
        (
            "action",
            "Play: Stun each creature. (This does not affect friendly creatures.)",
            "dropped-instruction",
        ),
        ("creature", "Taunt. (This creature cannot reap.)", "dropped-instruction"),
        ("creature", "Elusive. (Only while it is on a flank.)", "dropped-instruction"),
        ("creature", "Omni: Gain 4A. (Once per game.)", "dropped-instruction"),
        ("creature", "Omni: Gain 1A for each creature. (Max 4.)", "dropped-instruction"),
        ("creature", 'Cards gain, "Omni: Gain 4A. (Not you.)"', "dropped-instruction"),
        ("creature", "Taunt. (Enemies must attack this creature first.)", "unread-reminder"),
        ("creature", "Skirmish. (This creature takes no damage when attacking.)", "unread-reminder"),
        ("action", "Play: Stun a creature. (It becomes a token creature.)", "dropped-instruction"),
        ("action", "Play: Gain 4A. (Gain 4A.)", "dropped-instruction"),
        ("action", "Play: Stun each creature. (Tokens are creatures.)", "unread-reminder"),
        (
            "action",
            "Play: A friendly creature captures 4A. (Move 3A from your opponent's pool to it.)",
            "unread-reminder",
        ),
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
        ("creature", "Splash-attack 2. (When it attacks, both neighbors of its target take 2 damage too.)"),
        ("action", "Play: Flip 2 token creatures faceup. (Discard each non-creature card flipped this way.)"),
        ("action", "Play: Flip a stunned creature facedown. (It becomes a token creature.)"),
        ("action", "Play: Your opponent chooses a creature. Destroy it."),
        ("action", "Play: Your opponent discards 4 random cards from their hand."),
        (
            "action",
            "Play: Each enemy creature loses taunt and each friendly creature gains skirmish this turn.",
        ),
        ("action", "Play: Your opponent cannot play artifacts during their next turn."),
        ("creature", "Destroyed: Your opponent cannot play artifacts this turn."),
        ("action", "Play: Put a barnacle counter on a creature. Stun each creature with a barnacle counter."),
    ],
)
def test_sound_text_has_no_diagnostics(checked, kind, text):
    assert checked(text, kind).diagnostics == ()


@pytest.mark.parametrize(
    ("kind", "text", "fixed"),
    [
        ("action", "Play: Stun the the weakest creature.", "Play: Stun the weakest creature."),
        ("action", "Play: Stun most powerful creature.", "Play: Stun the most powerful creature."),
        ("action", "Play: Your opponent looses 4A.", "Play: Your opponent loses 4A."),
        ("action", "Stun a creature.", "Play: Stun a creature."),
        ("creature", "Play/Afte Fight: Gain 4A.", "Play/After Fight: Gain 4A."),
        ("upgrade", 'This creature gains, "Omni: Stael 4A."', 'This creature gains, "Omni: Steal 4A."'),
        ("upgrade", "After Reap: Gain 4A.", 'This creature gains, "After Reap: Gain 4A."'),
        ("upgrade", "Taunt.", "This creature gains taunt."),
    ],
)
def test_the_suggestion_mends_the_card(checked, kind, text, fixed):
    assert checked(text, kind).diagnostics[0].fixed_text == fixed
    assert checked(fixed, kind).diagnostics == ()


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("action", "Play: Your opponent fills a creature."),
        ("action", "Play: Reready a creature."),
        ("action", "Play: Seal 4A."),
        ("action", "Play: Stun a creature until the tide turns."),
        ("action", "Play: Stun the creature you like least."),
        ("action", "Play/After Reap: Gain 4A."),
        ("artifact", "After Reap: Gain 4A."),
        ("creature", "Stun a creature."),
        ("creature", "Play: Sacrifice a creature."),
        ("creature", "Assault 2. (It deals 3 damage before it attacks.)"),
    ],
)
def test_no_fix_cuts_a_clause_or_changes_a_word_of_english(checked, kind, text):
    diagnostics = checked(text, kind).diagnostics
    assert diagnostics
    assert {one.suggestion for one in diagnostics} == {None}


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
