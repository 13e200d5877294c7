"""What sentences of our own mean."""

import gc

import pytest

from keyforge_rules import effects as fx
from keyforge_rules._collector import collector_paused
from keyforge_rules.errors import CardTextError
from keyforge_rules.text.reader import read, read_effect
from keyforge_rules.text.vocabulary import Vocabulary

CREATURE = fx.OfType(type="creature")
FRIENDLY, ENEMY = fx.ControlledBy(player=fx.YOU), fx.ControlledBy(player=fx.OPPONENT)


def n(value):
    return fx.Number(value=value)


def each(*filters, **fields):
    return fx.Each(where=(CREATURE, *filters), **fields)


def a(*filters, **fields):
    return fx.Pick(among=each(*filters), **fields)


def those(label, role="main"):
    return fx.Those(of=label, role=role)


def steps(*effects):
    return fx.Sequence(effects=effects)


def abilities(text, **options):
    return read(text, **{"name": "Mossy Oaf", **options}).require()


EFFECTS = {
    "Deal 7 damage to a stunned enemy creature.": fx.DealDamage(
        cards=a(ENEMY, fx.InState(state="stunned")), amount=n(7)
    ),
    "Your opponent draws 4 cards and gain 9A.": steps(
        fx.Draw(player=fx.OPPONENT, amount=n(4)), fx.Gain(amount=n(9))
    ),
    "Your opponent draws 4 cards and gains 9A.": steps(
        fx.Draw(player=fx.OPPONENT, amount=n(4)), fx.Gain(player=fx.OPPONENT, amount=n(9))
    ),
    "Stun and ward up to 5 creatures.": steps(
        fx.Stun(cards=a(count=n(5), up_to=True, label=1)), fx.Ward(cards=those(1))
    ),
    "Steal 4A for each enemy creature.": fx.Steal(
        amount=fx.Product(each=n(4), per=fx.Count(cards=each(ENEMY)))
    ),
    "For each enemy creature, ward a creature.": fx.Times(
        count=fx.Count(cards=each(ENEMY)), effect=fx.Ward(cards=a())
    ),
    "For each enemy creature, its owner draws a card.": fx.ForEach(
        over=each(ENEMY, label=1), effect=fx.Draw(player=fx.OwnerOf(cards=those(1)))
    ),
    "You may lose 4A. If you do, raise the tide.": steps(
        fx.May(effect=fx.Lose(amount=n(4)), label=1), fx.If(condition=fx.Did(of=1), then=fx.RaiseTide())
    ),
    "Ward a creature. If it is stunned, exalt it instead.": steps(
        fx.Choose(what=a(label=1)),
        fx.If(
            condition=fx.Is(cards=those(1), where=(fx.InState(state="stunned"),)),
            then=fx.Exalt(cards=those(1)),
            otherwise=fx.Ward(cards=those(1)),
        ),
    ),
    "Deal 9D to each creature. Draw a card for each card destroyed this way.": steps(
        fx.DealDamage(cards=each(), amount=n(9), label=1),
        fx.Draw(amount=fx.Count(cards=those(1, "destroyed"))),
    ),
    "Enemy creatures get -3 power until the start of your next turn.": fx.Lasting(
        abilities=(fx.Modify(cards=each(ENEMY), changes=(fx.AddPower(amount=n(-3)),)),),
        duration=fx.Duration(span="until next turn", player=fx.YOU),
    ),
    "Choose one:\n• Draw 9 cards.\n• Lose 9A. Raise the tide.": fx.ChooseOne(
        options=(fx.Draw(amount=n(9)), steps(fx.Lose(amount=n(9)), fx.RaiseTide()))
    ),
    "If you are overwhelmed, draw X cards. X is the number of enemy creatures.": fx.If(
        condition=fx.PlayerIs(player=fx.YOU, state="overwhelmed"),
        then=fx.Draw(amount=fx.Count(cards=each(ENEMY))),
    ),
    "The most powerful creature captures all your opponent's A.": fx.Capture(
        cards=fx.Ranked(among=each(), end="most"), amount=fx.All(), source=fx.OPPONENT
    ),
    "Destroy a creature in each battleline.": steps(
        fx.ForEach(
            over=fx.EachPlayer(label=1),
            effect=fx.Choose(what=a(fx.ControlledBy(player=fx.ThatPlayer(of=1)), label=2)),
        ),
        fx.Destroy(cards=those(2)),
    ),
    "Ward each Star Alliance creature.": fx.Ward(cards=each(fx.OfHouse(house="staralliance"))),
}


@pytest.mark.parametrize("text", EFFECTS)
def test_effects(text):
    assert read_effect(text, vocabulary=Vocabulary(houses=frozenset({"star alliance"}))) == EFFECTS[text]


def test_a_trigger_names_the_card_of_its_event():
    event = fx.Event(acts=("stun",), cards=each(ENEMY), label=1)
    expected = (fx.Triggered(event=event, effect=fx.Exalt(cards=those(1))),)
    assert abilities("After an enemy creature is stunned, exalt it.") == expected
    assert abilities("Exalt each enemy creature after it is stunned.") == expected


def test_an_upgrade_tells_its_host_from_itself_and_from_the_giver():
    own, granting = abilities(
        'Play: Ward this creature and exalt Mossy Oaf. This creature gains, "Omni: Ward this creature and '
        'exalt Mossy Oaf."',
        type="upgrade",
    )
    assert own.effect == steps(fx.Ward(cards=fx.Host()), fx.Exalt(cards=fx.This()))
    assert granting.changes[0].abilities[0].effect == steps(
        fx.Ward(cards=fx.This()), fx.Exalt(cards=fx.Giver())
    )


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_line_breaks_are_only_hints(gap):
    text = [
        "Taunt.",
        "Play: Stun a creature.",
        "It captures 3A.",
        "Your keys cost +5A.",
        "Omni: Draw",
        "6 cards.",
    ]
    assert [one.kind for one in abilities(gap.join(text))] == ["keyword", "timed", "key_cost", "timed"]


def test_a_condition_with_no_event_stands_by_itself():
    (ability,) = abilities("If you have 9A or more, purge Mossy Oaf.")
    assert isinstance(ability, fx.Standing)


def test_destroyed_with_instead_is_a_replacement():
    (ability,) = abilities("Destroyed: Lose 2A and ward Mossy Oaf instead.")
    assert ability == fx.Replacement(
        event=fx.Event(acts=("destroy",), cards=fx.THIS),
        effect=steps(fx.Lose(amount=n(2)), fx.Ward(cards=fx.THIS)),
    )


def test_a_lone_definition_of_x_is_the_printed_power():
    power = fx.SetPower(amount=fx.Count(cards=each(ENEMY)), printed=True)
    assert abilities("X is the number of enemy creatures.", x_power=True) == (
        fx.Modify(cards=fx.THIS, changes=(power,)),
    )


@pytest.mark.parametrize("name", ["Ward", "Dr. Who Knows", "The Last Card", "Giant", "R2‑9X", "Œuf d’Or"])
def test_any_name_is_the_card_itself(name):
    text = "After a friendly Giant creature reaps, ward {0}. {0}’s neighbors get +7 armor."
    assert abilities(text.format(name), name=name) == abilities(text.format("Mossy Oaf"))


def test_a_name_after_a_determiner_is_a_class_and_the_longest_name_wins():
    names = Vocabulary(names=frozenset({"Mossy Oaf Nest"}))
    effect = read_effect("Ward 2 Mossy Oafs and a Mossy Oaf Nest.", name="Mossy Oaf", vocabulary=names)
    assert [node.name for node in effect.walk() if isinstance(node, fx.Named)] == [None, "Mossy Oaf Nest"]


def test_a_name_of_plain_words_needs_its_capitals():
    names = Vocabulary(names=frozenset({"The Tide"}))
    assert read_effect("If the tide is low, draw 9 cards.", vocabulary=names).condition == fx.TideIs(
        level="low"
    )


def test_a_name_may_end_in_a_digit_or_take_a_bare_apostrophe():
    text = "Play: Ward {0}’ neighbors and 2 {0}s."
    assert abilities(text.format("Unit 7"), name="Unit 7") == abilities(text.format("Mossy Oaf"))


def test_a_new_trait_is_known_by_its_capital():
    assert read_effect("Ward a Gnome creature.") == fx.Ward(cards=a(fx.OfTrait(trait="gnome")))


def test_spans_give_the_source_of_each_ability():
    text = "Taunt. (A reminder of it.)\n**Play:** Stun a creature. Ward it."
    reading = read(text)
    assert [text[span.start : span.end] for span in reading.spans] == [
        "Taunt",
        "Play:** Stun a creature. Ward it",
    ]


@pytest.mark.parametrize(
    ("text", "reference", "antecedent"),
    [
        ("Play: Stun a creature. Destroy an artifact. Ward that creature.", "that creature", "a creature"),
        ("Play: Stun a creature. Gain 1A for each artifact. Ward it.", "it", "a creature"),
        (
            "Play: Stun a creature and each of its neighbors. Ward that creature.",
            "that creature",
            "a creature",
        ),
        ("Play: Stun a creature. Draw 3 cards for each of its neighbors.", "its", "a creature"),
        ("After a creature is destroyed fighting Mossy Oaf, its owner draws 3 cards.", "its", "a creature"),
        (
            "After a creature is attached to Mossy Oaf or 1 of its neighbors, draw 3 cards.",
            "its",
            "Mossy Oaf",
        ),
        ("Play: Ward a creature and swap Mossy Oaf with it.", "it", "a creature"),
        ("While it is stunned, Mossy Oaf gains taunt.", "it", "Mossy Oaf"),
        (
            "Play: Stun 2 enemy creatures and 2 friendly creatures. Ward each other creature.",
            "other",
            "2 enemy creatures and 2 friendly creatures",
        ),
        ("Play: Discard 4 cards. If there are 3 damaged creatures, stun them.", "them", "creatures"),
        ("Play: If your opponent is haunted, they draw 9 cards.", "they", "your opponent"),
        ("After your opponent plays a creature, they deal 9D to Mossy Oaf.", "they", "your opponent"),
        (
            "Play: Choose a trait. Choose a house. Ward each card of that house with that trait.",
            "that trait",
            "a trait",
        ),
    ],
)
def test_references_bind_by_kind_and_role(text, reference, antecedent):
    reading = read(text, name="Mossy Oaf")
    links = {
        text[r.span.start : r.span.end]: text[r.antecedent.start : r.antecedent.end]
        for r in reading.references
    }
    assert reading.ok
    assert links[reference] == antecedent


def test_read_effect_gives_the_place_in_its_own_text():
    with pytest.raises(CardTextError, match="frendly") as caught:
        read_effect("Draw a card.\nStun a frendly creature.")
    assert (caught.value.line, caught.value.column) == (2, 8)


def test_read_effect_refuses_a_second_ability():
    with pytest.raises(CardTextError, match="ability of its own"):
        read_effect("Draw a card. Taunt.")


@pytest.mark.parametrize(
    "text",
    [
        "Lose 1A, lose 2A, or lose 3A.",
        "You may lose 1A, lose 2A or lose 3A.",
        "Your opponent loses 1A, draws a card, or gains 2 chains.",
    ],
)
def test_a_list_that_ends_in_or_is_one_choice(text):
    choices = [node for node in read_effect(text).walk() if node.kind in ("choose_one", "sequence")]
    assert [len(list(node.options)) for node in choices] == [3]


def test_bare_amber_is_not_all_of_it():
    assert not read("Play: Capture A for each friendly creature.").ok


def test_a_reading_leaves_nothing_for_the_cycle_collector_to_free():
    text = "Elusive.\nPlay: Stun an enemy creature. If it is a Mars creature, gain 1A."
    assert read(text).ok
    with collector_paused():
        gc.collect()
        read(text)
        assert gc.collect() == 0
