"""Shorthand, loose phrases and other games' words read as the game's own, with a warning."""

import re
from collections import Counter

import pytest

from keyforge_rules.text.reader import read
from keyforge_rules.text.vocabulary import Vocabulary
from keyforge_rules.text.words.idioms import Speaker, idioms, with_sure_idioms
from keyforge_rules.text.words.lexicon import Lexicon
from keyforge_rules.text.words.tokens import tokens_of


def reading(text, kind="creature"):
    return read(text, name="Mossy Oaf", type=kind)


@pytest.mark.parametrize(
    ("loose", "official"),
    [
        ("Play: Tap an enemy minion.", "Play: Exhaust an enemy creature."),
        ("Play: Exile a card from your graveyard.", "Play: Purge a card from your discard pile."),
        ("Play: Opponent mills 2.", "Play: Your opponent discards the top 2 cards of their deck."),
        ("Play: Bounce an artifact.", "Play: Return an artifact to its owner's hand."),
        ("Reap: 2 damage to an enemy.", "After Reap: Deal 2D to an enemy creature."),
        ("Play: Draw 2, then discard 1.", "Play: Draw 2 cards, then discard a card."),
        ("Play: Stun enemy creature.", "Play: Stun an enemy creature."),
        ("Play: Stun each creature with 4+ power.", "Play: Stun each creature with power 4 or higher."),
        ("Nobody can play artifacts.", "Each player cannot play artifacts."),
        ("Gets +2 armor while you are haunted.", "While you are haunted, Mossy Oaf gets +2 armor."),
        ("Fight: This guy captures 1.", "After Fight: Mossy Oaf captures 1A."),
        ("Fight: Stun the enemy.", "After Fight: Stun the attacked creature."),
        ("Reap: Ward it.", "After Reap: Ward Mossy Oaf."),
        ("Play: Roll a d6. On a 6, gain 2.", "Play: Roll a 6-sided die. If the result is 6, gain 2A."),
    ],
)
def test_loose_words_mean_what_the_official_ones_do(loose, official):
    found, wanted = reading(loose), reading(official)
    assert wanted.ok
    assert found.abilities == wanted.abilities
    assert "loose-wording" in {one.code for one in found.diagnostics}
    assert "loose-wording" not in {one.code for one in wanted.diagnostics}


def test_the_warning_points_at_the_loose_word_and_shows_how_it_was_taken():
    text = "Play: Draw a card and untap a creature."
    (warning,) = reading(text).diagnostics
    assert text[warning.column - 1 :].startswith("untap")
    assert '"draw a card and ready a creature"' in warning.message


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Play: Stun him.", "action"),
        ("Play: Ward it.", "action"),
        ("After Fight: Stun it.", "creature"),
        ("Play: Draw a card. Ward them.", "creature"),
        ("Play: Destroy each enemy token. Yours too.", "action"),
    ],
)
def test_a_word_with_no_one_meaning_is_not_guessed(text, kind):
    assert not reading(text, kind).ok


def test_no_idiom_is_listed_twice():
    lines = [idiom.line for idiom in idioms()]
    assert len(set(lines)) == len(lines)


def test_no_idiom_drops_the_words_that_a_class_or_an_ellipsis_matched():
    """Context belongs outside the braces. Only an owner can go without saying."""
    for idiom in idioms():
        pattern, meaning = re.split(r"[=?]>", idiom.line)
        stretch = pattern.partition("{")[2].partition("}")[0] if "{" in pattern else pattern
        matched, kept = (Counter(re.findall(r"(?<!!)<\w+>|…+", side)) for side in (stretch, meaning))
        assert set(matched - kept) <= {"<whose>"}, idiom.line


@pytest.mark.parametrize(
    "text",
    [
        "Gain 1A for each token creature (to a maximum of 3).",
        "Reveal your opponent's hand.",
        "After your opponent steals one or more æmber, draw that many plus 1 cards.",
    ],
)
def test_the_games_own_words_come_through_a_loose_sentence_unchanged(text):
    words = Lexicon("Mossy Oaf", Vocabulary()).words(tokens_of(text))[:-1]
    meant = with_sure_idioms(words, Speaker("creature", is_only_person=True))
    assert [word.text for word in meant] == [word.text for word in words]
