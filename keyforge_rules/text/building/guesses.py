"""Guessing a card's house or type, and asking whether the guess was right."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute
from keyforge_rules.text import drafts
from keyforge_rules.text.building.conditions import both_hold, denied, turn_of, unless
from keyforge_rules.text.building.players import require_own
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.trees import changed, contains


@builds
def of_a_house(outcome: str) -> tuple[Attribute, str]:
    return "house", outcome


@builds
def of_a_type(outcome: str) -> tuple[Attribute, str]:
    return "type", outcome


@builds
def named_that_of(player: fx.Player, card: fx.Cards, attribute: Attribute, *, at: Phrase) -> fx.Condition:
    require(
        attribute in ("house", "type", "trait", "name")
        and not isinstance(player, fx.EachPlayer | fx.PickPlayer)
    )
    named = at.mark(drafts.ThoseValues(attribute=attribute, chosen=True))
    return drafts.About(subject=card, said=fx.Is(cards=SUBJECT, where=(fx.Sharing(values=named),)))


@builds
def guessed(player: fx.Player, guess: tuple[Attribute, str], *, at: Phrase) -> fx.Condition:
    """The guess is about the card last spoken of."""
    right = named_that_of(player, at.mark(drafts.Definite()), guess[0], at=at)
    return right if guess[1] == "right" else denied(right)


@builds
def house_repeated(player: fx.Player, same: str, *, at: Phrase) -> fx.Condition:
    """Outside a player's own turn, they have chosen none."""
    require(isinstance(player, fx.You | fx.Opponent))
    require_own(player, at)
    at.take("tense")
    repeated = fx.Overlap(left=fx.ActiveHouse(), right=fx.PreviousHouse(player=changed(player, label=None)))
    return both_hold(turn_of(None, player), repeated if same == "same" else denied(repeated))


@builds
def values_meet(some: fx.Values, negation: str | None, others: fx.Values) -> fx.Condition:
    kinds = {getattr(one, "attribute", "house") for one in (some, others)}
    require(len(kinds) == 1 and not contains(some, fx.PickValue) and not contains(others, fx.PickValue))
    return unless(negation, fx.Overlap(left=some, right=others))
