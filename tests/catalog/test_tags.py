import re
import runpy
from pathlib import Path

import pytest

from keyforge_rules import (
    Card,
    CardTextError,
    Deck,
    DeckCard,
    KeyForgeError,
    Library,
    Tag,
    TagTotal,
    deck_synergies,
    deck_totals,
    search_cards,
    tags_of,
    walk,
)
from keyforge_rules import effects as fx
from keyforge_rules.catalog.tags import tagging
from keyforge_rules.effects.declared_verbs import VERBS

BROAD = {"amber control", "artifact control", "creature control", "removal", "board wipe", "disruption"}


def card(text, type="creature", **facts):
    return Card(
        name="Hob", house="mars", type=type, power=3 if type == "creature" else None, text=text, **facts
    )


@pytest.mark.parametrize(
    ("text", "specific", "broad"),
    [
        ("Play: Gain 7A.", "gain 7 (friendly)", ""),
        ("Play: Your opponent steals 7A.", "steal 7 (friendly)", ""),
        ("Play: Steal 7A.", "steal 7 (enemy)", "amber control"),
        ("Play: Steal 7A for each friendly artifact.", "steal (enemy)", "amber control"),
        ("Play: Each player loses 7A.", "lose 7 (both)", "amber control"),
        ("Play: 2 friendly creatures capture 7A.", "capture 14 (enemy)", "amber control"),
        ("Play: An enemy creature captures 7A.", "capture 7 (friendly)", ""),
        ("Play: An enemy creature captures 7A from its own side.", "capture 7 (enemy)", "amber control"),
        ("Your opponent's keys cost +7A.", "key cost 7 (enemy)", "amber control"),
        ("Keys cost -7A.", "key cost -7 (both)", ""),
        ("Keys cost -7A for each friendly artifact.", "key cost (both)", ""),
        ("Play: Deal 7D to a friendly creature.", "damage 7 (friendly)", ""),
        ("Play: Deal 7D to each enemy creature.", "damage 7 (enemy)", "board wipe, creature control"),
        ("Scrap: Deal 2D to each ready creature.", "damage 2 (both)", "creature control"),
        ("Scrap: Destroy 7 creatures.", "destroy 7 (either)", "creature control, removal"),
        ("Scrap: Purge each stunned creature.", "purge (both)", "board wipe, creature control, removal"),
        ("Scrap: Choose a friendly artifact. Purge it.", "purge 1 (friendly)", ""),
        ("Scrap: Choose an enemy artifact. Purge it.", "purge 1 (enemy)", "artifact control"),
        ("Scrap: Purge an artifact from your opponent's discard pile.", "purge 1 (enemy)", ""),
        ("Scrap: Use an enemy artifact as if it were yours.", "use 1 (enemy)", "artifact control"),
        ("Scrap: Take control of an enemy artifact.", "take control 1 (enemy)", "artifact control"),
        (
            "Scrap: Swap control of a friendly creature and an enemy creature.",
            "swap control (both)",
            "creature control",
        ),
        ("Scrap: Your opponent discards 7 random cards from their hand.", "discard 7 (enemy)", "disruption"),
        ("Scrap: Make 7 token creatures.", "make token 7 (friendly)", ""),
        ("Scrap: Return 7 cards from your discard pile to your hand.", "recursion 7 (friendly)", ""),
        ('Each enemy creature gains, "After Reap: Lose 7A."', "lose 7 (enemy)", "amber control"),
        ('Each enemy creature gains, "After Reap: Steal 7A."', "steal 7 (friendly)", ""),
        ('Each enemy creature gains, "Destroyed: Archive this creature."', "archive 1 (enemy)", ""),
        ("After an enemy creature reaps, its controller draws 7 cards.", "draw 7 (enemy)", ""),
    ],
)
def test_tags_know_amounts_and_sides(text, specific, broad):
    tags = tags_of(card(text))
    assert [str(tag) for tag in tags if tag.kind not in BROAD] == [specific]
    assert ", ".join(sorted(tag.kind for tag in tags if tag.kind in BROAD)) == broad


def test_a_tax_on_artifacts_is_artifact_control():
    kinds = {tag.kind for tag in tags_of(card("Your opponent must pay you 7A in order to use an artifact."))}
    assert {"tax", "artifact control", "amber control"} <= kinds
    assert "creature control" not in kinds


def test_tags_see_inside_granted_abilities():
    upgrade = card('This creature gains, "After Fight/After Reap: Draw 7 cards."', "upgrade")
    assert tags_of(upgrade) == (Tag("draw", "friendly", 7, ("fight", "reap"), granted=True),)


def test_a_trigger_is_named_by_its_act():
    assert tags_of(card("After you forge a key, draw 7 cards."))[0].triggers == ("on forge",)


def test_unread_text_is_an_error_not_an_absence_of_tags():
    with pytest.raises(CardTextError):
        tags_of(card("Play: Wibble."))


def test_the_walker_follows_references():
    visits = walk(card("Scrap: Stun an enemy creature. If it is damaged, destroy it."))
    (visit,) = [visit for visit in visits if isinstance(visit.node, fx.Destroy)]
    cards = visit.node.cards
    assert (visit.side_of(cards), visit.types_of(cards), visit.piles_of(cards)) == (
        "enemy",
        {"creature"},
        {"play"},
    )
    assert [parent.kind for parent in visit.parents] == ["timed", "sequence", "if"]
    assert visit.triggers == ("scrap",)


def test_totals_count_copies_and_leave_out_drawbacks():
    thief = card("Play: If you have no A, steal 7A. Otherwise, steal 1A. Your opponent gains 1A.", amber=1)
    mumble = card("Wibble.", "action")
    copies = (DeckCard(card=thief), DeckCard(card=thief, icons=("amber", "draw")), DeckCard(card=mumble))
    totals = deck_totals(Deck(name="", houses=("mars",), cards=copies))
    assert totals.tags == {"amber control": TagTotal(2, 14), "steal": TagTotal(2, 14)}
    assert (totals.amber, totals.power, totals.unread) == (3, 6, (mumble,))
    assert totals.types == {"creature": 2, "action": 1}


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"tags": "Board-Wipe"}, ["Clean Slate"]),
        ({"tags": ["steals", "flip"]}, ["Inside Job", "Quick-Change Artist"]),
        ({"tags": "steal", "at_least": 2}, ["Skim the Till"]),
        (
            {"tags": "flip", "side": "enemy", "houses": ["Logos", "Untamed"]},
            ["Gone to Seed", "Unexpected Result"],
        ),
        ({"tags": "make token", "trigger": "reap"}, ["False Moustache", "Patent Clerk"]),
        ({"trigger": "on forge"}, ["Tariff Officer"]),
        ({"types": "token", "sets": "starter"}, ["Errand Runner", "Seedling"]),
        ({"traits": ["Robot", "scientist"]}, ["Tenured Automaton"]),
        ({"name": "clerk"}, ["Hiring Clerk", "Patent Clerk"]),
    ],
)
def test_search(query, names):
    assert [found.name for found in search_cards(Library.default(), **query)] == names


@pytest.mark.parametrize(
    "key", ["tags", "side", "trigger", "houses", "types", "traits", "sets", "keywords", "rewards"]
)
def test_search_refuses_a_word_that_it_does_not_know(key):
    with pytest.raises(KeyForgeError, match="wibble"):
        search_cards(Library.default(), **{key: "wibble"})


@pytest.mark.parametrize(
    ("text", "rewards"),
    [
        ("Play: Gain 7A for each friendly Robot creature.", ["rewards trait robot"]),
        ("Play: Destroy each non-Robot creature.", ["rewards trait robot"]),
        ("Play: Destroy each Robot creature.", []),
        ("Each Robot creature gets -7 power.", []),
        ("Robot creatures cannot reap.", []),
        ("Play: Gain 7A for each enemy Robot creature.", []),
        ("Play: Ready a friendly non-Logos creature.", []),
        ("After you play a Logos card, gain 7A.", ["rewards house logos"]),
        ("After your opponent plays a Logos card, gain 7A.", []),
        ("Play: Destroy a friendly token creature. If you do, gain 7A.", ["rewards tokens"]),
        ("Play: Gain 7A for each card in your archives.", ["rewards archives"]),
        ("Play: Put 7 friendly creatures into your archives.", []),
        ("While the tide is high, Hob gets +7 power.", ["rewards tide"]),
    ],
)
def test_what_a_card_rewards(text, rewards):
    assert [str(tag) for tag in tags_of(card(text)) if tag.kind.startswith("rewards")] == rewards


def deck_of(*cards):
    return Deck(name="", houses=("mars",), cards=tuple(DeckCard(card=each) for each in cards))


def test_cards_that_work_together():
    fan = card(
        "Play: Gain 7A for each friendly Robot creature. Gain 7A for each card in your archives.",
        traits="robot",
    )
    robot = card("Taunt.", traits="robot")
    assert deck_synergies(deck_of(fan)) == []
    (found,) = deck_synergies(deck_of(fan, robot, robot))
    assert (found.about, found.rewarding, found.supplying) == ("robot", (fan,), (fan, robot))
    assert deck_synergies(deck_of(fan, card("Play: Archive 7 cards.")))[0].kind == "rewards archives"


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("Play: Gain 7 chains. Deal 7D to Hob. Exalt Hob. Discard a card.", []),
        ("Your keys cost +7A. Your opponent's keys cost -7A for each artifact.", []),
        ("Each friendly creature gets -7 power.", []),
        ("Play: Your opponent gains 7 chains.", ["disruption", "chains"]),
        ("Your keys cost -7A.", ["key cost"]),
        ("Each enemy creature gets -7 power.", ["creature control", "power"]),
    ],
)
def test_no_drawback_counts_as_a_strength(text, counted):
    assert list(deck_totals(deck_of(card(text))).tags) == counted


def test_search_takes_a_deck_or_any_cards():
    own, giver = card("Elusive. Taunt."), card("Each friendly Robot creature gains elusive.")
    deck = Deck(name="", houses=(), cards=(DeckCard(card=own, house="dis"),) * 2 + (DeckCard(card=giver),))
    assert search_cards(deck, keywords="Elusive") == search_cards(deck, houses="dis") == [own]
    assert search_cards(iter([own, giver]), rewards="Robots") == [giver]
    assert search_cards([own], traits="robot") == []
    with pytest.raises(KeyForgeError, match="Only a library"):
        search_cards(deck, sets="CotA")


def test_tags_agree_with_the_ratings_of_decks_of_keyforge(shared, official):
    measure = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "measure_tags.py"))["measure"]
    agreements, compared, rated = measure(official, shared / "decks" / "dok-cards-2019.csv")
    assert compared >= 0.95 * rated
    for column in ("Amber Control", "Artifact Control"):
        assert agreements[column].recall >= 0.90
        assert agreements[column].precision >= 0.85


UNTAGGED = {"shuffle"}  # it only ends a search


def test_every_declared_verb_has_a_tag_or_is_known_to_have_none():
    source = "".join(file.read_text(encoding="utf-8") for file in Path(tagging.__file__).parent.glob("*.py"))
    assert {verb.kind for verb in VERBS if not re.search(rf"fx\.{verb.__name__}\b", source)} == UNTAGGED
