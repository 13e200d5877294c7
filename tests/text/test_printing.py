"""Printed text reads back to the same AST, and every kind of node has words."""

import types
import typing
from functools import cache
from pathlib import Path
from random import Random

import pytest

from keyforge_rules import effects as fx
from keyforge_rules.catalog.library import Library
from keyforge_rules.catalog.names import CREATURE_TYPES
from keyforge_rules.catalog.reading import reading_of
from keyforge_rules.effects.base import KINDS
from keyforge_rules.text.printing import print_abilities, print_effect
from keyforge_rules.text.reader import read, read_effect

ROOT = Path(__file__).parents[2]

# Each is its own printing.
CANONICAL = [
    "Play: Draw 4 cards.\nWhen there are 4A or more on Zork, destroy Zork.",
    "Play: Lose 1A or lose 2A or lose 3A. If you do, draw a card.",
    "Taunt. Assault 2.\nPlay/After Reap: Gain 2A.",
    "Play: Ready and fight with another friendly Beast creature.",
    "Action: You may exalt Zork. If you do, deal 4D to each enemy flank creature.",
    "Play: Exalt a creature. Ward one of its neighbors. Stun the first creature.",
    "Play: Discard your hand. Stun each creature that shares a trait with the discarded cards.",
    "Play: Choose one:\n• Draw 3 cards.\n• Your opponent loses 2A.",
    "Play: Deal 1D to a creature. If it is stunned, deal 5D to it instead.",
    "Play: If your opponent has 9A or more, they lose 3A. Otherwise, draw a card.",
    "Play: Each player discards the top 2 cards of their deck and gains 1A.",
    "After Fight: Purge an upgrade from a discard pile.",
    'Each friendly Robot creature gains, "Destroyed: Ward Zork."',
    "While Zork is on a flank, it gets +3 power and gains elusive.",
    "Your opponent's keys cost +2A for each of Zork's Mars neighbors.",
    "Play: For the remainder of the turn, after you play an artifact, capture 2A.",
    "Destroyed: Fully heal Zork and stun it instead.",
    "Zork cannot reap unless you have played an upgrade this turn.",
    "While Zork is attacking, ignore armor and elusive.",
]
REWORDED = {
    "reap: sacrifice an artefact": "After Reap: Destroy a friendly artifact.",
    "Each time you play a Robot creature, gain two aember.": "After you play a Robot creature, gain 2A.",
    "Splash Attack (3)": "Splash-attack 3.",
    "Play: Create two tokens.": "Play: Make 2 token creatures.",
}


def printed(text):
    return print_abilities(read(text, name="Zork").require(), name="Zork")


@pytest.mark.parametrize("text", CANONICAL)
def test_current_wording_is_kept(text):
    assert printed(text) == text


@pytest.mark.parametrize("text", REWORDED)
def test_other_wording_is_made_current(text):
    assert printed(text) == REWORDED[text]


def test_an_upgrade_tells_itself_from_its_host():
    text = 'This creature gains, "Action: Exalt this creature. Destroy Zork."\nPlay: Stun this creature.'
    assert (
        print_abilities(read(text, name="Zork", type="upgrade").require(), name="Zork", type="upgrade")
        == text
    )


def test_a_fragment_may_point_outside_itself():
    _, offer = read_effect("Stun a creature. You may deal 2 damage to it.").effects
    assert print_effect(offer.effect) == "Deal 2D to that card."
    assert print_effect(fx.Destroy(cards=fx.THIS)) == "Destroy this card."


def _unfaithful(cards):
    """The printed text of each readable card for which it means something else."""
    found = {}
    readable = [(card, reading_of(card).abilities) for card in cards if reading_of(card).ok]
    assert readable
    for card, abilities in readable:
        text = print_abilities(abilities, name=card.name, type=card.type)
        x_power = card.power is None and card.type in CREATURE_TYPES
        again = read(text, name=card.name, type=card.type, vocabulary=card.vocabulary, x_power=x_power)
        if not again.ok or again.abilities != abilities:
            found[card.id] = text
    return found


@pytest.mark.parametrize("path", ["cards/starter.yaml", "tests/checks/designer_cards.yaml"])
def test_our_cards_read_back(path):
    assert _unfaithful(Library.load(ROOT / path)) == {}


def test_official_cards_read_back(official):
    assert _unfaithful(wording for card in official for wording in official.wordings(card.id)) == {}


# Trees made from the node types alone, most of which no text gives.

_SIMPLEST = (
    fx.This,
    fx.You,
    fx.Number,
    fx.Draw,
    fx.OfType,
    fx.ActiveHouse,
    fx.TideIs,
    fx.LoseTraits,
    fx.Keyword,
)


@cache
def _kinds_of(family):
    return [kind for kind in KINDS.values() if issubclass(kind, family)]


@cache
def _hints(kind):
    return {name: (field.annotation, field.is_required()) for name, field in kind.model_fields.items()}


def _made_up(hint, chance, depth):
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return chance.choice(parts)
    if origin in (typing.Union, types.UnionType):
        return _made_up(parts[0], chance, depth)
    if origin is tuple:
        return tuple(_made_up(parts[0], chance, depth) for _ in range(chance.choice((1, 2))))
    if hint in (int, bool, str):
        return {int: chance.choice((1, 2, 3, 7)), bool: True, str: "doom"}[hint]
    kinds = _kinds_of(hint)
    kind = chance.choice(kinds if depth > 0 else [one for one in kinds if one in _SIMPLEST] or kinds)
    fields = {
        name: _made_up(inner, chance, depth - 1)
        for name, (inner, required) in _hints(kind).items()
        if required or (depth > 0 and chance.random() < 0.3)
    }
    if kind is fx.Keyword and "abilities" not in fields:
        fields["name"] = "taunt"
    if "divisor" in fields:
        fields["divisor"] += 1
    return kind(**fields)


def _in_an_effect(node):
    """An effect whose words must include the node's."""
    match node:
        case fx.Effect():
            return node
        case fx.Cards():
            return fx.Destroy(cards=node)
        case fx.Player():
            return fx.Draw(player=node)
        case fx.Filter():
            return fx.Destroy(cards=fx.Each(where=(node,)))
        case fx.Values():
            return fx.ActivateHouse(houses=node)
        case fx.Amount():
            return fx.Draw(amount=node)
        case fx.Condition():
            return fx.If(condition=node, then=fx.Draw())
        case fx.Change():
            return _in_an_effect(fx.Modify(cards=fx.THIS, changes=(node,)))
        case fx.Ability():
            return fx.Lasting(abilities=(node,))
        case fx.Event():
            return _in_an_effect(fx.Triggered(event=node, effect=fx.Draw()))
        case fx.EntryCounters():
            entry = fx.Event(acts=("enter play",), cards=fx.THIS)
            return _in_an_effect(fx.Entering(event=entry, counters=(node,)))
        case fx.Zone():
            return fx.Put(cards=fx.THIS, to=node)
        case fx.Place():
            return fx.Move(cards=fx.THIS, place=node)
        case fx.Duration():
            return fx.Lasting(abilities=(fx.CountsAs(player=fx.YOU, state="haunted"),), duration=node)
    raise AssertionError(f"say where a {type(node).__name__} can stand")


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_node_prints(kind):
    chance = Random(kind)
    for _ in range(25):
        node = _made_up(KINDS[kind], chance, 3)
        text = print_effect(_in_an_effect(node), name="Zork")
        assert text[:1].isupper() or text[:1].isdigit()
        assert not {"None", "False", "True"} & set(text.replace(".", " ").split()), node
        assert not isinstance(node, fx.Ability) or print_abilities([node], name="Zork")


def test_a_kind_without_words_is_an_error():
    class Juggle(fx.Effect):
        pass

    with pytest.raises(TypeError, match="Juggle has no printing"):
        print_effect(Juggle())
