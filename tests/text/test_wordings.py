"""Two wordings of one meaning give equal ASTs, and one changed word gives another AST or none."""

import pytest

from keyforge_rules.text.reader import read

SAME = [
    [
        "Play: Deal 2D to a creature. If it dies, draw a card.",
        "Play: Deal 2D to a creature. If it does not survive, draw a card.",
    ],
    [
        "Play: Steal 2A. If you stole nothing, purge Mossy Oaf.",
        "Play: Steal 2A. If you stole nothing, purge Mossy Oaf instead of discarding it.",
    ],
    [
        "Play: Archive a card. If there are 2 or more cards in your archives, draw a card.",
        "Play: Archive a card. If you have 2 or more cards archived, draw a card.",
    ],
    ["Play: Ward an enemy creature or Imp creature.", "Play: Ward an enemy creature or an Imp creature."],
    ["Mossy Oaf ignores taunt.", "Mossy Oaf ignores taunt while attacking."],
    ["Play: Archive a friendly purged card.", "Play: Archive a purged card you own."],
    [
        "Play: Stun 2 creatures. They cannot reap this turn.",
        "Play: Stun 2 creatures. Those creatures cannot reap this turn.",
    ],
    [
        "Play: Steal 5A.",
        "Play: Steal 5 A",
        "play: steal five aember",
        "PLAY: STEAL 5 ÆMBER.",
        "**Play:** Steal 5{aember}.",
        "Play: Steal 5<A>.",
        "Play:\xa0Steal 5\uf360.",
        "Play: Steal 5 {{Aember}}.",
        "\ufeffPlay : Steal 5a from your opponent!",
    ],
    [
        "Omni: Deal 8D to a neighboring creature.",
        "Omni: Deal 8\uf361 to one of Mossy Oaf’s neighbours.",
        "Omni: Deal eight Damage to a neighbor of this creature.",
        "Omni: A neighboring creature is dealt 8{damage}.",
    ],
    [
        "Splash-attack 3.",
        "Splash Attack (3)",
        "Attacco Propagato (3).",
        "splash‑attack three (It hits all round.)",
    ],
    ["Elusive. Taunt.", "Elusive, taunt", "Elusive\nTaunt"],
    ["Enhance APTDR.", "Enhance \uf360\uf36f\uf560\uf361\uf36e.", "Enhance (A PT D R)."],
    ["Play/After Fight/After Reap: Make 7 token creatures.", "Reap/Fight/Play: Create seven tokens."],
    [
        "Action: Destroy 3 friendly artifacts.",
        "Action: Sacrifice 3 artefacts.",
        "Action: Destroy 3 artifacts you control.",
    ],
    [
        "Omni: Swap control of Mossy Oaf and a stunned creature.",
        "Omni: Exchange control of Mossy Oaf with a stunned creature.",
    ],
    [
        "After you purge a card, lose 6A.",
        "Each time you purge a card, lose 6A.",
        "Lose 6A whenever you purge a card.",
    ],
    [
        "Versatile.",
        "Mossy Oaf may be used as if it belonged to the active house.",
        "You may use Mossy Oaf as if it belonged to the active house.",
    ],
    ["Treachery.", "Mossy Oaf enters play under your opponent's control."],
    ["Entrench.", 'You may choose not to ready Mossy Oaf during your "ready cards" step.'],
    [
        'Each artifact gains, "Omni: Draw 6 cards."',
        "All artifacts gain “Omni: Draw 6 cards”.",
        "Artifacts have: ”Omni: Draw 6 cards.“",
    ],
    [
        "Play: If you have 9A or more, draw 6 cards.",
        "Play: Draw 6 cards if you have at least 9A.",
        "Play: If you have more than 8A, then draw 6 cards.",
        "Play: Unless you have 8A or less, draw 6 cards.",
    ],
    [
        "Play: Ward each damaged enemy Imp creature.",
        "Play: Ward all enemy Imp creatures that are damaged.",
        "Play: Ward each damaged Imp creature your opponent controls.",
    ],
    ["Play: Ward each creature and artifact.", "Play: Ward each artifact and each creature."],
    ["Play: Draw 6 cards for each artifact.", "Play: For each artifact in play, draw 6 cards."],
    [
        "Play: For the remainder of the turn, a creature gets +9 armor.",
        "Play: Give a creature +9 armor until end of turn.",
        "Play: Target creature gets +9 armour this turn.",
    ],
    ["Play: You may lose 6A. If you do, draw 6 cards.", "Play: You may lose 6A to draw 6 cards."],
    [
        "Play: Choose one:\n• Lose 6A.\n• Draw 6 cards.",
        "Play: Choose one:\n* Lose 6A\n* Draw 6 cards",
        "Play: Choose one: Lose 6A. Draw 6 cards.",
        "Play: Either lose 6A or draw 6 cards.",
    ],
    ["Mossy Oaf can't be stunned.", "While Mossy Oaf is in play, it cannot be stunned."],
]

RICH = (
    "Play: You may return up to 2 other friendly non-Mars creatures to the top of your deck. If you do, "
    "your opponent discards a random card from their hand and stun the most powerful enemy creature."
)
CHANGES = [
    ("You may r", "R"),
    ("up to ", ""),
    ("2", "3"),
    ("other ", ""),
    ("friendly ", ""),
    ("non-", ""),
    ("top", "bottom"),
    ("If you do, y", "Y"),
    ("random ", ""),
    ("their", "your"),
    ("most", "least"),
    ("enemy ", ""),
    ("stun", "stuns"),
]


def meaning(text):
    return read(text, name="Mossy Oaf").require()


@pytest.mark.parametrize(("first", "other"), [(group[0], text) for group in SAME for text in group[1:]])
def test_one_meaning_has_one_ast(first, other):
    assert meaning(other) == meaning(first)


@pytest.mark.parametrize(("old", "new"), CHANGES)
def test_every_word_counts(old, new):
    assert meaning(RICH.replace(old, new)) != meaning(RICH)


@pytest.mark.parametrize(
    "text",
    [
        "Your opponent may spend A on Mossy Oaf as if it were in your pool.",
        "Play: Steal 1A from you.",
        "After you play 2 creatures, draw a card.",
        "Play: Discard random cards.",
        "Play: Destroy creatures.",
        "Play: If you are haunted, repeat the preceding effect.",
        "Play: Ward a creature that has more power than an enemy creature.",
        "Play: Stun your hand.",
        "Play: Move each doom counter from Mossy Oaf to its neighbors.",
        "Play: Mossy Oaf gets +X power this turn, where X is its power.",
        "Play: Ward each creature. Stun the rest.",
        "Play: Your opponent captures 4A.",
        "Play: Each player has you draw 4 cards.",
        "Play: If you have used each friendly creature this turn, lose 5A.",
        "Play: If each enemy creature was destroyed this turn, lose 5A.",
        "Play: Deal 7D divided among Mossy Oaf.",
        "Play: Ward a creature with an upgrade attached. Purge that upgrade.",
        "After all friendly creatures are exhausted, lose 5A.",
        "After you play an upgrade on a friendly creature, ready it.",
        "Action cards you play deal +4 damage.",
        "The creature Mossy Oaf is attached to gets +4 power.",
        "Play: If you control the most powerful creature (or a creature tied for least powerful), lose 5A.",
        "Mossy Oaf may be used while exhausted.",
    ],
)
def test_what_cannot_be_kept_is_refused_and_not_dropped(text):
    assert not read(text, name="Mossy Oaf").ok
