from typing import get_args

import pytest

from keyforge_rules import (
    Card,
    CardRef,
    Decision,
    Game,
    GameEvent,
    Option,
    Placed,
    Position,
    Side,
    describe_decision,
    describe_event,
    describe_option,
    random_deck,
)
from keyforge_rules.display.menu import menu
from keyforge_rules.display.narration import narrate
from keyforge_rules.display.tree import tree
from keyforge_rules.effects.terms import Act

HOG, MOP = CardRef(1, Card(name="Hog", power=1), 0), CardRef(2, Card(name="Mop", power=1), 1)


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (GameEvent("start turn", 0), "Your turn began."),
        (GameEvent("choose house", 1, detail="staralliance"), "Bob chose Star Alliance."),
        (GameEvent("draw", 1), "Bob drew a card."),
        (GameEvent("archive", 1), "A card was archived."),
        (GameEvent("make token", 1, HOG), "Bob made a token creature, Hog."),
        (GameEvent("make token", 0, HOG, MOP), "You made a token creature, Hog, from Mop."),
        (GameEvent("flip", 0, HOG, MOP, detail="up"), "Mop was flipped face up, becoming Hog."),
        (GameEvent("damage", 0, HOG, MOP, 2, cause="splash-attack"), "Hog took 2 damage from splash-attack."),
        (GameEvent("counters", 0, HOG, amount=-2, detail="amber"), "Hog lost 2 æmber."),
        (GameEvent("counters", 0, HOG, amount=1, detail="doom"), "Hog gained 1 doom counter."),
        (GameEvent("pay", 1, amount=2), "Bob paid 2 æmber to You."),
        (GameEvent("put", 0, HOG, MOP, detail="under"), "Hog was put under Mop."),
    ],
)
def test_an_event_is_a_sentence(event, sentence):
    assert describe_event(event, ("You", "Bob")) == sentence


@pytest.mark.parametrize("act", get_args(Act))
def test_every_act_has_its_own_wording(act):
    assert describe_event(GameEvent(act, 0, HOG, MOP)) != f"A: {act}."


def test_names_stay_text():
    card = CardRef(1, Card(name="{who}\x1b[2J\u202e", power=1), 0)
    assert (
        describe_event(GameEvent("play", 0, card), ("a\nb{0}", "")) == "a b{0} played {who}\ufffd[2J\ufffd."
    )
    assert describe_option(Option("reap", card)) == "Reap with {who}\ufffd[2J\ufffd"


def test_like_events_are_told_together():
    events = [
        GameEvent("start step", 0),
        *(GameEvent("damage", 0, card, amount=2) for card in (HOG, MOP, HOG)),
        GameEvent("damage", 0, MOP, amount=1),
        *(GameEvent("draw", player, HOG) for player in (0, 0, 1)),
    ]
    assert list(narrate(events)) == [
        "Hog (x2) and Mop each took 2 damage.",
        "Mop took 1 damage.",
        "A drew 2 cards.",
        "B drew 1 card.",
    ]


def test_a_face_that_cannot_stay_is_told(starter):
    side = Side(battleline=[Placed(starter["Red Tape"], token=True)], token=starter["Seedling"])
    game = Game.from_position(Position(side, house="untamed"))
    game.resolve("Flip a friendly creature.")
    assert list(narrate(game.events()))[-1] == "Red Tape went to the discard pile."


def test_a_decision_says_who_asks_and_what_for():
    decision = Decision(1, "card", (Option("card", HOG),), "deal damage", MOP)
    assert describe_decision(decision) == "B (Mop): choose a card to deal damage to."


def test_effects_on_offer_are_in_card_wording():
    game = Game.from_position(Position(house="mars"))
    game.resolve("You may gain 7A. Gain 8A or draw 9 cards.")
    assert describe_decision(game.decision) == "A: do this? Gain 7A."
    game.choose(game.decision.options[0])
    assert [describe_option(option) for option in game.decision.options] == ["Gain 8A.", "Draw 9 cards."]


def test_a_menu_tells_twins_apart(starter):
    hog = starter["Burr Hog"]
    game = Game.from_position(Position(Side(battleline=[hog]), Side(battleline=[hog, hog]), house="untamed"))
    game.resolve("Stun a creature.")
    assert sorted(menu(game.decision, game.view(0), ("You", "Bot"))) == [
        "Burr Hog (Bot's creature 1)",
        "Burr Hog (Bot's creature 2)",
        "Burr Hog (your creature 1)",
    ]


def assert_all_worded(steps):
    for game in steps:
        if decision := game.decision:
            assert describe_decision(decision)[-1] in '.?”"'
            assert all(line and "None" not in line for line in menu(decision, game.view(decision.player)))
    for event in game.events(0):
        assert not describe_event(event).startswith(("A: ", "B: ", "Nobody")), event
    assert all(sentence.endswith(".") for sentence in narrate(game.events(1)))


def test_whole_games_are_worded(random_game):
    for seed in range(3):
        assert_all_worded(random_game(seed))


@pytest.mark.parametrize("code", ["WC", "DT", "WoE", "GR"])
def test_games_with_official_cards_are_worded(random_game, official, code):
    decks = [random_deck(official, code, seed=seed) for seed in (1, 2)]
    assert_all_worded(random_game(0, decks, blank_unsupported=True))


def test_an_ast_is_drawn_as_a_tree():
    card = Card(name="Hog", power=1, text="Hazardous 7. Play: Draw 9 cards. Lose 8A.")
    assert tree(card.abilities).splitlines() == [
        "Keyword(name=hazardous, value=7)",
        "Timed(timings=[play])",
        "└─ Sequence",
        "   ├─ Draw(amount=9)",
        "   └─ Lose(amount=8)",
    ]
