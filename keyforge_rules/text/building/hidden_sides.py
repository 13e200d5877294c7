"""The card on the hidden side of a token creature, and other things done with faces and places."""

from __future__ import annotations

from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute
from keyforge_rules.text import drafts
from keyforge_rules.text.building.battleline import in_line_of, make_into_token
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.effects import Predicate, command
from keyforge_rules.text.building.lasting import at_end_of_turn, at_next_turn, when_it_leaves
from keyforge_rules.text.building.piles import Destination, to_end_of
from keyforge_rules.text.building.properties import same_as
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.verbs import subject_flips
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import (
    CREATURE,
    TOKEN,
    all_of,
    is_one_card,
    is_out_of_play,
    parts_of,
    said_of,
    side_in,
)
from keyforge_rules.text.trees import contains


@builds
def facedown_so(quality: fx.Filter, *, at: Phrase) -> fx.Filter:
    at.take("tense")  # it does not change
    require(not contains(quality, fx.InState, fx.Where, fx.Beside, drafts.Located, drafts.OutOf))
    return fx.Facedown(filters=parts_of(quality))


@builds
def hidden_side_is(cards: fx.Cards, quality: fx.Filter, *, at: Phrase) -> fx.Condition:
    return drafts.About(subject=cards, said=fx.Is(cards=SUBJECT, where=(facedown_so(quality, at=at),)))


@builds
def reveal_hidden(cards: fx.Cards) -> fx.Effect:
    return fx.Reveal(cards=cards)


@builds
def flip_for(cards: fx.Cards, *parts: object, at: Phrase) -> fx.Effect:
    """Those that are flipped are flipped back when the time is up, if they still show that face."""
    face = {"faceup": "up", "facedown": "down"}.get(str(parts[0]))
    duration = first(fx.Duration, parts)
    flipping = at.mark(fx.Flip(cards=cards, face=face))
    back = fx.Flip(cards=fx.Those(of=flipping.label), face=face and ("down" if face == "up" else "up"))
    return _undone_after(flipping, back, duration, at)


def _undone_after(doing: fx.CardVerb, back: fx.Effect, duration: fx.Duration, at: Phrase) -> fx.Effect:
    if duration == fx.Duration():
        return fx.Sequence(effects=(doing, at_end_of_turn(back)))
    if duration.span == "while in play" and isinstance(duration.cards, drafts.OwnName | drafts.ThisCard):
        leaving = at.mark(fx.Event(acts=("leave play",), cards=drafts.SUBJECT))
        return fx.Sequence(effects=(doing, when_it_leaves(duration.cards, leaving, back)))
    require(type(duration) is fx.Duration and duration.span in ("until next turn", "through next turn"))
    assert duration.player is not None
    if isinstance(duration.player, fx.ControllerOf | fx.OwnerOf):  # it ends for all the cards at once
        require(is_one_card(doing.cards) or side_in(said_of(doing.cards)), "Say whose next turn.")
    edge = "start" if duration.span == "until next turn" else "end"
    return fx.Sequence(effects=(doing, at_next_turn(edge, duration.player, back)))


@builds
def place_in_center(owner: fx.Player | None) -> fx.Place:
    return in_line_of(owner, fx.Place(where="center"))


@builds
def to_depth(*parts: object) -> Destination:
    return to_end_of("top", first(fx.Zone, parts))._replace(depth=first(int, parts) - 1)


@builds
def swap_battlelines(*, at: Phrase) -> fx.Effect:
    at.take("owner")
    own, theirs = (
        at.mark(fx.Each(where=(CREATURE, fx.ControlledBy(player=side)))) for side in (fx.YOU, fx.OPPONENT)
    )
    return fx.Swap(cards=own, other=theirs, control=True)


@builds
def after_the_fight(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    return at.mark(drafts.AfterTheFight(effect=effect))


@builds
def command_after_the_fight(said: Predicate, *, at: Phrase) -> fx.Effect:
    return after_the_fight(command(said, at=at), at=at)


@builds
def neighboring_it(cards: fx.Cards, noun: Noun) -> fx.Filter:
    return all_of(one for one in noun.anchored(cards).filters if one != CREATURE)


@builds
def of_own(attribute: Attribute, *, at: Phrase) -> fx.Filter:
    at.take("owner")
    return same_as(attribute, at.mark(drafts.Pronoun(possessive=True)), at=at)


@builds
def purge_for(cards: fx.Cards, duration: fx.Duration, *, at: Phrase) -> fx.Effect:
    """When the time is up, they enter play again under their owners' control."""
    said = said_of(cards)
    require(not is_out_of_play(said) and (CREATURE in said or fx.OfType(type="artifact") in said))
    require("until" in at.words)
    purging = at.mark(fx.Purge(cards=cards))
    return _undone_after(purging, fx.PutIntoPlay(cards=fx.Those(of=purging.label)), duration, at)


def _tokens(cards: fx.Cards) -> fx.Cards:
    require(TOKEN in said_of(cards))
    return cards


@builds
def look_beneath(cards: fx.Cards) -> fx.Effect:
    return fx.LookAt(cards=_tokens(cards))


@builds
def reveal_beneath(cards: fx.Cards) -> fx.Effect:
    return reveal_hidden(_tokens(cards))


@builds
def card_beneath_is(cards: fx.Cards, quality: fx.Filter, *, at: Phrase) -> fx.Condition:
    return hidden_side_is(_tokens(cards), quality, at=at)


@builds
def flip_and_back(cards: fx.Cards, *faces: Literal["faceup", "facedown"], at: Phrase) -> fx.Effect:
    require(len(set(faces)) == 2)
    return drafts.Shared(cards=cards, effects=tuple(at.mark(subject_flips(face)) for face in faces))


@builds
def turn_into_token(cards: fx.Cards) -> fx.Effect:
    require(is_out_of_play(said_of(cards)) or isinstance(cards, fx.Top))  # one in play is flipped
    return make_into_token(cards)
