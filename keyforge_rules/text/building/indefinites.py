"""Words such as "everything" and "whatever", which leave unsaid what kind of card they are about."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Act
from keyforge_rules.text import drafts
from keyforge_rules.text.building import determiners, harm
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.modifiers import Modifier, modified, relative_clause
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.narrowing import CREATURE

_BEFORE_A_CLAUSE = ("", ",", "and", "then", "turn")
_OF_LIVES = ("dies", "died", "kill", "kills", "killed")


def _thing(at: Phrase, *, plural: bool, any_one: bool = False) -> Noun:
    around = (
        word.text for word in (*at.sentence[at.start - 1 : at.start], *at.sentence[at.end : at.end + 1])
    )
    alive = any(word in _OF_LIVES for word in around) and not any_one
    return Noun(at.new_label(), plural, (CREATURE if alive else drafts.Thing(any_one=any_one),))


@builds
def some_thing(
    word: str, other: fx.Filter | None, added: tuple[Modifier, ...] | None, *, at: Phrase
) -> fx.Cards:
    """As a subject "anything" is every such card. Elsewhere it is any one."""
    before = at.sentence[at.start - 1].text if at.start else ""
    every = word == "everything" or (word == "anything" and before in _BEFORE_A_CLAUSE)
    noun = _thing(at, plural=every, any_one=word == "anything" and not every and bool(added or other))
    noun = modified(noun.plus(other) if other else noun, added or ())
    how_many = (
        determiners.every() if every else determiners.not_one() if word == "nothing" else determiners.one()
    )
    return how_many.of(noun.each(), at)


@builds
def whatever_is(noun: Noun | None, quality: fx.Filter, *, at: Phrase) -> fx.Cards:
    require(noun is None or not noun.lacks_anchor)
    return modified(noun or _thing(at, plural=True), (relative_clause(quality, at=at),)).each()


def _creatures(at: Phrase) -> Noun:
    return Noun(at.new_label(), True, (CREATURE,))


@builds
def whatever_does(event: fx.Event, answer: fx.Effect, *, at: Phrase) -> fx.Ability:
    require(event.acts in (("fight",), ("reap",), ("damage",)))  # only creatures do these
    return harm.each_that_does(_creatures(at), event, answer, at=at)


@builds
def whatever_has_done(event: fx.Event, answer: fx.Effect, *, at: Phrase) -> fx.Ability:
    return harm.each_that_has_done(_creatures(at), event, answer, at=at)


@builds
def whatever_done_to(source: fx.Cards, act: Act, answer: fx.Effect, *, at: Phrase) -> fx.Ability:
    return harm.each_done_to(_creatures(at), source, act, answer, at=at)


@builds
def whatever_will(event: fx.Event, answer: fx.Effect, *, at: Phrase) -> fx.Ability:
    return harm.each_that_will(_creatures(at), event, answer, at=at)


@builds
def whatever_fought(attacker: fx.Cards, answer: fx.Effect, *, at: Phrase) -> fx.Ability:
    return whatever_done_to(attacker, "fight", answer, at=at)
