"""A set's own keywords, labels and houses, from files to printed text. tests/rules plays them."""

import json

import jsonschema
import pytest
import yaml

from keyforge_rules import (
    Card,
    Definition,
    FileError,
    Game,
    Library,
    Position,
    Side,
    Vocabulary,
    check,
    definition_problems,
    definitions_to_data,
    format_text,
    read_deck,
    search_cards,
    tags_of,
    write_deck,
)
from keyforge_rules import effects as fx
from keyforge_rules.catalog.card_files.own import card_file_schema

DEFINED = """\
keywords:
  - {name: Echo, text: "After Reap: Draw X cards."}
  - {name: Blood Rage, text: "After Fight: Exalt a creature."}
labels:
  - {name: Encore, trigger: "After you play an action card"}
"""
SET = DEFINED + "cards:\n  - {name: Bat, house: Dis, power: 2, text: 'Echo 2. Encore: Gain 4A.'}\n"
WORDS = Vocabulary(definitions=Library.load(yaml.safe_load(DEFINED)).definitions)


@pytest.mark.parametrize("head", ["", *(f"format: keyforge-rules/cards\nversion: {n}\n" for n in (1, 2))])
def test_a_card_file_of_any_version_can_define_them(write, head):
    (bat,) = check(write("set.yaml", head + SET), library=Library()).cards
    assert (bat.status, bat.diagnostics) == ("ok", ())
    assert bat.canonical == "Echo 2. (After Reap: Draw 2 cards.)\nEncore: Gain 4A."
    assert bat.abilities[1:] == Card(name="Bat", text="After you play an action card, gain 4A.").abilities
    assert fx.from_json(fx.to_json(bat.abilities)) == bat.abilities
    if head:
        jsonschema.validate(yaml.safe_load(head + SET), card_file_schema())


@pytest.mark.parametrize(
    "sheet",
    ["Name,Power,Text\nBat,2,Echo 2.\n", "Name,Power,Keywords,Text\nBat,2,Echo (2),\n"],
)
def test_a_sheet_gets_them_through_cards(run, write, sheet):
    write("set.csv", sheet)
    alone = run("check", "set.csv")
    assert alone.code == 1
    assert 'keywords: [{name: Echo, text: "After Reap: Draw X cards."}]' in alone.out
    (bat,) = json.loads(run("check", "set.csv", "--cards", write("words.yaml", DEFINED), "--json").out)[
        "cards"
    ]
    assert bat["canonical"] == "Echo 2. (After Reap: Draw 2 cards.)"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Echo 2.", "keywords: [{name: Echo,"),
        ("Taunt. Blood Rage.", "keywords: [{name: Blood Rage,"),
        ("Each friendly creature gains echo 1.", "keywords: [{name: Echo,"),
        ("Encore: Gain 4A.", "labels: [{name: Encore,"),
    ],
)
def test_an_undefined_one_says_how_to_define_it(checked, text, said):
    assert said in checked(text).diagnostics[0].message


@pytest.mark.parametrize(
    ("text", "kind", "code", "said"),
    [
        ("Echo.", "creature", "unsupported-phrase", "needs a number"),
        ("Blood Rage 2.", "creature", "unsupported-phrase", "takes no number"),
        ("Echo 2.", "action", "wrong-type", "An action cannot have echo"),
        ("Encore:", "creature", "missing-effect", "Nothing follows"),
        ("Echo 2. (After Reap: Draw 3 cards.)", "creature", "unread-reminder", "does nothing"),
        ("Echo 2. (Except while it is damaged.)", "creature", "dropped-instruction", "like a rule"),
    ],
)
def test_a_misuse_is_named(card, text, kind, code, said):
    (only,) = check(card(text, kind, vocabulary=WORDS), library=Library()).diagnostics
    assert (only.code, said in only.message) == (code, True)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("keywords: [{name: Echo, text: Echo X.}]", "circular: Echo gives Echo"),
        (
            "keywords: [{name: Yin, text: Yang.}, {name: Yang, text: Cards gain yin.}]",
            "Yin gives Yang gives Yin",
        ),
        ("keywords: [{name: Echo, text: 'After Reap: Wibble X.'}]", 'cannot be read: Unknown word "Wibble"'),
        ("keywords: [{name: Echo, text: Draw X cards.}]", "Nothing says when"),
        ("keywords: [{name: Echo, text: ''}]", "gives no ability"),
        ("keywords: [{name: Splash-Attack, text: Taunt.}]", "shadows an official word"),
        ("keywords: [{name: Brobnar, text: Taunt.}]", "shadows an official word"),
        ("labels: [{name: Omni, trigger: After you forge a key}]", "shadows an official word"),
        ("labels: [{name: Encore, trigger: Encore}]", "cannot be read"),
        ("labels: [{name: Encore, trigger: 'Play: Gain 4A'}]", "one clause"),
        ("labels: [{name: Encore, trigger: Gain 4A}]", "cannot be read"),
        ("keywords: [{name: Echo 2, text: Taunt.}]", "letters alone"),
        ("keywords: [{name: Echo, text: Taunt.}, {name: ECHO, text: Poison.}]", "defined twice"),
        ("keywords: [{name: Echo, txet: Taunt.}]", 'did you mean "text"'),
        ("keywords: [Echo]", "needs a `name` and a `text`"),
        ("keywords: {Echo: Taunt.}", "must be a list"),
    ],
)
def test_a_faulty_definition_is_an_error_at_its_place(write, lines, said):
    with pytest.raises(FileError) as raised:
        Library.load(write("set.yaml", f"cards: [{{name: Gull, power: 1}}]\n{lines}\n"))
    assert said in str(raised.value)
    assert raised.value.line == 2


def test_definitions_can_be_read_checked_and_written():
    assert definitions_to_data(WORDS.definitions) == yaml.safe_load(DEFINED)
    loop = Definition("keyword", "Loop", "Loop.")
    assert list(definition_problems([*WORDS.definitions, loop])) == [loop]


def test_each_file_reads_by_its_own_definitions(write):
    other = (
        "keywords: [{name: Echo, text: 'Play: Gain XA.'}]\ncards: [{name: Owl, power: 1, text: Echo 2.}]\n"
    )
    library = Library.load(write("a.yaml", SET), write("b.yaml", other))
    assert [library[name].abilities[0].abilities[0].timings for name in ("Bat", "Owl")] == [
        ("reap",),
        ("play",),
    ]


@pytest.mark.parametrize(
    ("text", "formatted"),
    [
        (
            "echo (1), blood rage",
            "Echo 1. (After Reap: Draw a card.)\nBlood-rage. (After Fight: Exalt a creature.)",
        ),
        ("echo 2 (Reap: draw 2 cards.)", "Echo 2. (Reap: draw 2 cards.)"),
        ("encore: draw two cards", "Encore: Draw 2 cards."),
        (
            'gull\'s neighbors gain "encore: steal one aember"',
            'Each of Gull\'s neighbors gains, "Encore: Steal 1A."',
        ),
        ("creatures with echo lose blood rage", "Each creature with echo loses blood-rage."),
    ],
)
def test_format_keeps_them_and_settles(card, text, formatted):
    assert format_text(card(text, vocabulary=WORDS)) == formatted
    assert format_text(card(formatted, vocabulary=WORDS)) == formatted
    assert "(" not in format_text(card(formatted, vocabulary=WORDS), reminders=False)


def test_they_show_in_tags_and_searches(write):
    library = Library.load(write("set.yaml", SET))
    assert {(tag.kind, tag.amount, tag.triggers) for tag in tags_of(library["Bat"])} >= {
        ("draw", 2, ("reap",))
    }
    assert search_cards(library, keywords="Echo") == [library["Bat"]]


def test_they_show_in_views_and_survive_saving(card, tmp_path):
    bat = card("Echo 2.", vocabulary=WORDS)
    shout = card("Play: Each creature gains echo 3 this turn.", "action", name="Shout", vocabulary=WORDS)
    game = Game.from_position(
        Position(Side(battleline=[bat], hand=[shout], deck=[bat] * 9), Side(), house="logos")
    )
    game.choose(next(option for option in game.decision.options if option.action == "play"))
    game.save(tmp_path / "game.json")
    game = Game.load(tmp_path / "game.json")
    assert game.view(0).sides[0].battleline[0].keywords == {"echo": 5}
    game.choose(next(option for option in game.decision.options if option.action == "reap"))
    assert len(game.view(0).sides[0].hand) == 5


def test_a_deck_file_carries_them(write, tmp_path):
    bat = Library.load(write("set.yaml", SET))["Bat"]
    deck = read_deck(
        {"format": "keyforge-rules/deck", "name": "Bats", "cards": ["Bat"]},
        Library.load("set.yaml"),
        allow_illegal=True,
    )
    write_deck(deck, tmp_path / "deck.yaml")
    assert (
        read_deck(tmp_path / "deck.yaml", Library(), allow_illegal=True).cards[0].card.abilities
        == bat.abilities
    )


def test_try_and_playtest_find_a_board_for_them(run, write):
    options = ("--text", "Play: Stun each creature with echo.", "--cards", write("words.yaml", DEFINED))
    assert "playtest" not in run("check", *options, "--playtest").out
    assert "drew 2 cards" in run("try", "Echo 2.", "--cards", "words.yaml").out


def test_a_house_of_several_words_prints_as_it_is_spelled(run, write):
    text = "Play: Ready each Iron Legion creature. Each creature belongs to house Iron Legion this turn."
    write(
        "set.yaml",
        f"houses: [Iron Legion]\ncards: [{{name: Cog, house: Iron Legion, power: 1, text: '{text}'}}]\n",
    )
    (cog,) = check("set.yaml").cards
    assert (cog.diagnostics, cog.canonical.count("Iron Legion")) == ((), 2)
    assert "Iron Legion" in run("search", "cog", "--cards", "set.yaml").out


@pytest.mark.parametrize("name", ["Swap", "Double", "Knight", "Target", "Search", "Excess Damage", "Second"])
def test_a_definition_wins_over_a_word_of_the_grammar(name):
    words = Vocabulary(definitions=(Definition("keyword", name, "After Reap: Draw X cards."),))
    text = f"{name} 2.\nPlay: Each creature with {name.lower()} gains {name.lower()} 1 this turn."
    keyword, timed = Card(name="Gull", power=1, text=text, vocabulary=words).abilities
    assert keyword.name == name.lower().replace(" ", "-")
    assert fx.WithKeyword(keyword=keyword.name) in timed.walk()


def test_a_defined_word_keeps_its_usual_sense_where_it_cannot_be_the_keyword_or_label():
    text = "Play: Swap 2 friendly creatures."
    for kind, meaning in (("keyword", "Taunt."), ("label", "After you forge a key")):
        words = Vocabulary(definitions=(Definition(kind, "Swap", meaning),))
        assert (
            Card(name="Gull", text=text, vocabulary=words).abilities == Card(name="Gull", text=text).abilities
        )
    (labelled,) = Card(name="Gull", text="Swap: Gain 1A.", vocabulary=words).abilities
    assert labelled.event.acts == ("forge",)
