"""Faults in card text: their codes, places and suggestions."""

import random

import pytest

from keyforge_rules.text.diagnostics import CODES
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.reader import read
from keyforge_rules.text.vocabulary import Definition, Vocabulary

EXAMPLES = {
    "too-long": "Play: Gain 1A" + " and gain 1A" * 30 + ".",
    "too-complex": "Play: Stun a creature. " + "If it was already ready, gain 1A. " * 12,
    "unknown-word": "Play: Stun a wobbly creature.",
    "loose-wording": "Play: Tap a creature.",
    "unused-word": "Each creature was considered a flank creature.",
    "unknown-phrase": "Play: Stun into a creature.",
    "bad-definition": "Echo.",
    "not-english": "Gioco: Pesca due carte.",
    "unread-reminder": "Play: Stun a creature. (Tokens are creatures.)",
    "ambiguous": "Play: Ward creatures and artifacts or upgrades and creatures or artifacts.",
    "unbound-reference": "Play: Stun them.",
    "missing-label": "Stun a creature.",
    "missing-effect": "Play: After Reap: Gain 5A.",
    "missing-duration": "Play: Your opponent cannot play artifacts.",
    "unsupported-phrase": "After you play 2 creatures, gain 5A.",
    "dropped-instruction": "Play: Draw 5 cards. (Gain 5A.)",
    "outdated-wording": "Reap: Gain 5A.",
    "stray-punctuation": "Play: Gain 5A..",
    "agreement": "Play: Draw 1 cards.",
}


def marked(text, diagnostic):
    return text.splitlines()[diagnostic.line - 1][diagnostic.column - 1 :][: diagnostic.length]


@pytest.mark.parametrize("code", CODES)
def test_each_code_has_an_example(code):
    reading = read(
        EXAMPLES[code], vocabulary=Vocabulary(definitions=(Definition("keyword", "Echo", "Echo."),))
    )
    assert [diagnostic.code for diagnostic in reading.diagnostics] == [code]
    assert reading.ok == (CODES[code][0] == "warning")


@pytest.mark.parametrize(
    ("text", "typed", "suggestion"),
    [
        ("**Play:** Stun a frendly creature.", "frendly", "friendly"),
        ("Play: Stun a Frendly creature.", "Frendly", "Friendly"),
        ("Taunt.\r\nPlay: Destory\ufeff a creature.", "Destory", "Destroy"),
        ("Play: Heal 5 damage form a creature.", "form", "from"),
        ("Play: Stun a Brobner creature.", "Brobner", "Brobnar"),
        ("Paly: Gain 5A.", "Paly", "Play"),
        ("Play: Give a creature a +1 powr counter.", "powr", "power"),
    ],
)
def test_a_typo_is_pointed_at_and_mended(text, typed, suggestion):
    (diagnostic,) = read(text).diagnostics
    assert (marked(text, diagnostic), diagnostic.suggestion) == (typed, suggestion)
    assert read(text.replace(typed, suggestion)).ok


@pytest.mark.parametrize(
    "text",
    [
        "Play: Gain XA.",
        "Play: If you do, gain 5A.",
        "Play: Otherwise, gain 5A.",
        "Play: Gain 5A instead.",
        "Play: Stun each creature of that house.",
        "Play: Deal 5D.",
        "Play: Stun a creature. Gain 5A for each card purged this way.",
        "Play: Stun the attacked creature.",
        "Play: Stun a creature. Omni: Ward that creature.",
        'Play: Choose a creature. It gains "Omni: Ward them" this turn.',
    ],
)
def test_a_reference_to_nothing_is_an_error(text):
    assert [diagnostic.code for diagnostic in read(text).diagnostics] == ["unbound-reference"]


def test_every_faulty_sentence_is_reported_errors_first_and_sound_abilities_kept():
    text = 'Reap: Gain 5A.\nPlay: Stunn a card. Gain gain.\nCards gain "Omni: Wardd it."\nOmni: Ready them.'
    reading = read(text)
    assert [(d.severity, d.line) for d in reading.diagnostics] == [
        ("error", 2),
        ("error", 2),
        ("error", 3),
        ("error", 4),
        ("warning", 1),
    ]
    assert reading.abilities[0].timings == ("reap",)


def test_a_reminder_of_what_the_text_says_is_no_instruction():
    assert read("Play: Capture 5A. (Move 5A from your opponent's pool to this creature.)").ok


@pytest.mark.parametrize("aside", ["(Stun an artifact and gain 2A.)", "(If you do, destroy it.)"])
def test_an_instruction_in_brackets_is_not_dropped(aside):
    reading = read(f"Play: You may stun a creature and gain 5A. {aside}")
    assert [diagnostic.code for diagnostic in reading.diagnostics] == ["dropped-instruction"]


@pytest.mark.parametrize(
    ("aside", "codes"),
    [
        ("(If it is not a creature, discard it.)", []),
        ("(Non-creature cards are discarded.)", []),
        ("(If it is a creature, discard it.)", ["dropped-instruction"]),
        ("(If it is not a creature, it is not discarded.)", ["dropped-instruction"]),
    ],
)
def test_a_reminder_of_what_a_flip_does_must_be_true(aside, codes):
    reading = read(f"Play: Flip a token creature faceup. {aside}")
    assert [diagnostic.code for diagnostic in reading.diagnostics] == codes


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Taunt. (Creatures next to Oaf can't be attacked.)", []),
        ("Skirmish. (Takes no damage back when it attacks.)", []),
        ("Assault 2. (Before he attacks, he deals 2 damage to the defender.)", []),
        ("Elusive. (The first time it attacks each turn, no damage is dealt.)", ["unread-reminder"]),
        ("Poison. (Any damage dealt to this creature destroys it.)", ["unread-reminder"]),
    ],
)
def test_only_a_reminder_that_is_known_to_be_true_passes_in_silence(text, codes):
    assert [diagnostic.code for diagnostic in read(text, name="Oaf").diagnostics] == codes


def test_hard_sentences_share_one_budget():
    text = " ".join(f"Play: Deal {number}D to cards" + " under cards" * 30 + "." for number in range(5))
    assert {diagnostic.code for diagnostic in read(text).diagnostics} == {"too-complex"}


def test_text_past_the_limit_is_refused_at_the_limit():
    (diagnostic,) = read("Taunt. " * 300).diagnostics
    assert (diagnostic.code, diagnostic.column) == ("too-long", 2001)
    assert "2,000" in diagnostic.message


@pytest.mark.parametrize("text", ["", " \n", "(Vanilla)"])
def test_no_text_is_no_abilities(text):
    reading = read(text)
    assert (reading.abilities, reading.diagnostics) == ((), ())


def test_word_salad_never_raises_nor_shows_the_grammar():
    chance = random.Random(4)
    words = [*sorted(grammar().words), *'.,:"()\n/+-•\x00é²', "Play:", "3", "9" * 30]
    for _ in range(300):
        for diagnostic in read(" ".join(chance.choices(words, k=chance.randint(1, 12)))).diagnostics:
            assert not any(symbol in diagnostic.message for symbol in ("_", "(s)", "NUMBER", "QUOTATION"))


@pytest.mark.parametrize("word", ["plenty", "whatever"])
def test_an_indefinite_word_is_not_taken_for_a_keyword_to_define(word):
    (fault,) = read(f"Play: Stun a creature with {word}.").diagnostics
    assert "of your own" not in fault.message
