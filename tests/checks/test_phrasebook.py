"""The phrasebook, and the refusals that teach from it."""

import json

import pytest

from keyforge_rules import phrases
from keyforge_rules.checks.advice import parts, teaching
from keyforge_rules.checks.advice.phrasebook import phrasebook

LESSONS = phrasebook().lessons
ABOUT_OTHER_CARDS = {"unused-counter", "unused-trait"}


def type_for(example):
    if "this upgrade" in example or example.startswith("You control this"):
        return "upgrade"
    return "artifact" if "this artifact" in example else "creature"


@pytest.mark.parametrize("title", LESSONS)
def test_every_example_plays_and_has_no_warning(checked, title):
    for example in LESSONS[title].examples:
        report = checked(example, type_for(example))
        assert (report.status, {one.code for one in report.diagnostics} - ABOUT_OTHER_CARDS) == (
            "ok",
            set(),
        ), example


def test_every_kind_of_phrase_has_a_lesson():
    assert {
        *parts.STAND_INS,
        *parts.FRAMES,
        *filter(None, teaching.LESSON_FOR_CODE.values()),
    } <= LESSONS.keys()


@pytest.mark.parametrize(
    ("text", "part", "kind", "lesson"),
    [
        ("Play: Stun the fellow yonder.", "fellow yonder", "a choice of cards", "A choice of cards"),
        ("Play: If the moon is full, gain 4A.", "the moon is full", "a condition", "A condition"),
        ("After you sneeze loudly, gain 4A.", "sneeze loudly", "a trigger", "A trigger"),
        ("Play: Vanquish an artifact.", "Vanquish", "a verb", "A verb"),
        ("Play: Draw 4 cards until the end of your next turn.", "until the end", "a duration", "A duration"),
        ("Play: Scry the deck a bit.", "Scry", "about looking", "Looking and searching"),
    ],
)
def test_a_refusal_names_the_part_and_its_kind_and_shows_examples(checked, text, part, kind, lesson):
    first = checked(text).diagnostics[0]
    head, *rest = first.message.splitlines()
    assert part in head
    assert kind in head
    assert any(line.startswith(f"{lesson}: ") for line in rest)
    examples = [line.strip() for line in rest if line.startswith("  ")]
    assert len(examples) >= 5
    assert set(examples) <= {one for each in LESSONS.values() for one in each.examples}
    assert first.suggestion is None


def test_two_faulty_clauses_are_both_named(checked):
    head = checked("Play: If the tide is you, draw the of.").diagnostics[0].message.splitlines()[0]
    assert head.count("is not understood") == 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Gioco: Infliggi 2 danni a una creatura nemica.", "in Italian"),
        ("Raccolto: Ottieni 1 Æmber.", "in Italian"),
        ("Spielen: Ziehe zwei Karten.", "in German"),
        ("Jouer : Piochez une carte.", "in French"),
        ("出牌：抽两张牌。", "in Chinese"),
        ("Pelaa: Nosta kaksi korttia pakastasi.", "not seem to be in English"),
    ],
)
def test_text_in_another_language_is_told_so_once(run, text, said):
    (card,) = json.loads(run("check", "--text", text, "--json").out)["cards"]
    (only,) = card["diagnostics"]
    assert (only["code"], only["suggestion"]) == ("not-english", None)
    assert said in only["message"]


def test_odd_english_is_not_called_foreign(checked):
    assert "not-english" not in {one.code for one in checked("Juggle flaming torches merrily.").diagnostics}


def test_phrases_are_found_by_a_cue_or_by_a_word_of_an_example(run):
    assert phrases("Graveyards")[0].title == "a pile"
    assert all("archive" in " ".join(one.examples).lower() for one in phrases("archived")[1:])
    assert len(phrases()) == len(LESSONS)
    assert "discards the top 3 cards" in run("phrases", "mill").out
    assert json.loads(run("phrases", "for", "each", "--json").out)["phrases"][0]["title"] == "a count"
    missing = run("phrases", "xyzzy")
    assert (missing.code, missing.out) == (1, "")
