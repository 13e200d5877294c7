"""Every declared act in every use that it declares: printed, read back, and played."""

import re
from pathlib import Path
from typing import get_args

import pytest

from keyforge_rules import Card, Game, Placed, Position, Side
from keyforge_rules import effects as fx
from keyforge_rules.effects.base import KINDS
from keyforge_rules.effects.declared_acts import ACTS, MOMENTS
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.effects.terms import Act
from keyforge_rules.engine.faces import why_unsupported
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.printing import print_abilities
from tools.behaviour import DOINGS

OF_A_TURN = {"choose house", "take archives", "set up", "mulligan", "draw opening hand", *MOMENTS}
OAF = Card(name="Oaf", house="brobnar", power=9, armor=1, amber=1, text="After Reap: Gain 1A.")
DUD = Card(name="Dud", house="brobnar", type="action")
SASH = Card(name="Sash", house="brobnar", type="upgrade")
PAWN = Card(name="Pawn", house="brobnar", type="token creature", power=2)
CREATURE = fx.Each(where=(fx.OfType(type="creature"),))
UPGRADE = fx.Each(where=(fx.OfType(type="upgrade"),))
DETAILS = {
    "enter pile": {"to": "hand", "cards": CREATURE},
    "resolve ability": {"timing": "reap"},
    "finish action": {"cards": fx.Each(where=(fx.OfType(type="action"),))},
    "attach": {"other": CREATURE},
    "place under": {"other": CREATURE},
    "leave archives": {"player": fx.YOU, "zone": fx.Zone(pile="archives")},
    "swap": {"cards": CREATURE},
    "search": {"player": fx.YOU, "zone": fx.Zone(pile="deck")},
    **{
        act: {"cards": CREATURE}
        for act in ("damage", "prevent damage", "target", "place amber", "move amber")
    },
}
TABLE = [
    (act, use) for act in DOINGS for use in ("watch", "count", "forbid", "replace") if use in ACTS[act].uses
]


def mark(name, amount=fx.ONE):
    return fx.GainCounters(counter=name, amount=amount)


def marks_after(act, *abilities):
    """The marks that a card with these abilities makes when the act is brought about."""
    text = print_abilities(abilities, name="Idol", type="artifact")
    idol = Card(name="Idol", house="brobnar", type="artifact", text=text)
    assert idol.abilities == abilities or "If a player has" in text, text  # that is asked of each player
    ours = Side(
        battleline=[OAF, Placed(OAF, damage=2)],
        artifacts=[idol],
        hand=[DUD, SASH],
        deck=[OAF] * 12,
        token=PAWN,
    )
    theirs = Side(battleline=[OAF], deck=[DUD] * 9, token=PAWN)
    game = Game.from_position(Position(ours, theirs, house="brobnar", tide="neutral"))
    game.resolve(DOINGS[act][0])
    settle(game)
    for option in game.decision.options:
        if option.action == "omni":
            game.choose(option)
    return {event.detail for event in game.events() if event.kind == "player counters"}


def settle(game):
    while game.decision.kind != "move":
        game.choose(game.decision.options[0])


@pytest.mark.parametrize(("act", "use"), TABLE)
def test_an_act_in_a_use(act, use):
    event = fx.Event(acts=(act,), **DETAILS.get(act, {}))
    watching = fx.Triggered(event=event, effect=mark("doom"))
    if use == "watch":
        assert marks_after(act, watching) == {"doom"}
    elif use == "count":
        happened = fx.Compare(left=fx.Occurrences(event=event), comparison=">=", right=fx.ONE)
        counting = fx.Timed(timings=("omni",), effect=fx.If(condition=happened, then=mark("glory")))
        assert marks_after(act, counting) == {"glory"}
    elif use == "forbid":
        banned = event.replace(acts=("move", "swap")) if act == "move" else event
        assert marks_after(act, fx.Cannot(event=banned), watching) == set()
    elif act in ("play", "enter play", "attach"):  # the card must be sent somewhere
        sent = fx.Sequence(effects=(fx.Purge(cards=fx.Those(of=1)), mark("glory")))
        arriving = event.replace(label=1, cards=UPGRADE if act == "attach" else None)
        assert marks_after(act, fx.Replacement(event=arriving, effect=sent), watching) == {"glory"}
    else:
        replacing = fx.Replacement(event=event, effect=mark("glory"))
        left_there = {"doom"} if act in ("enter discard", "finish action") else set()  # it must go somewhere
        assert marks_after(act, replacing, watching) == {"glory"} | left_there


def test_every_act_is_declared_and_tried():
    assert list(ACTS) == list(get_args(Act))
    assert set(DOINGS) | OF_A_TURN == set(ACTS)


def test_every_verb_is_declared():
    verbs = {kind for kind in KINDS.values() if issubclass(kind, fx.PlayerVerb)}
    assert verbs == set(VERBS) - {fx.Choose}


def test_the_grammar_has_the_words_of_every_declaration():
    source = " ".join(symbol for one in grammar().productions for symbol in one.symbols)
    known = set(re.findall(r"[a-z]+", source)) | set(re.findall(r"[a-z]+", re.sub(r"[()]", "", source)))
    said = [words for verb in VERBS.values() for words in (verb.word, *verb.participles)]
    said += [words for act in ACTS.values() for words in (act.verb, act.by_card, act.to_card, *act.carries)]
    assert {word for words in said for word in words.replace("æ", "a").split()} <= known


def test_the_builders_can_make_every_verb():
    folder = Path(fx.__file__).parents[1] / "text"
    source = "".join(file.read_text(encoding="utf-8") for file in folder.glob("building/*.py"))
    aliases = {one.builder for one in grammar().productions}
    assert [kind for kind in VERBS if kind.kind not in aliases and f"fx.{kind.__name__}" not in source] == []


def test_an_event_between_a_card_and_itself_is_unsupported():
    event = fx.Event(acts=("damage",), cards=CREATURE, other=fx.Those(of=1), label=1)
    assert "the same one" in why_unsupported((fx.Triggered(event=event, effect=fx.Gain()),))
