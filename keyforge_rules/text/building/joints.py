"""Words that join a clause or a statement to the one before: "but", "and so do", "except"."""

from __future__ import annotations

from itertools import pairwise

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import CardQuantity
from keyforge_rules.text import drafts
from keyforge_rules.text.building import (
    abilities,
    card_lists,
    changes,
    conditionals,
    effects,
    triggers,
)
from keyforge_rules.text.building.descriptions import Noun, Quantity
from keyforge_rules.text.building.ellipsis import likewise_to
from keyforge_rules.text.building.piles import shuffle_deck
from keyforge_rules.text.building.properties import with_stat_of
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.narrowing import CREATURE, said_of
from keyforge_rules.text.trees import changed, contains

_AFTER_AN_OPTION = (
    'If this depends on the choice before it, write "if you do". If not, give it its own sentence.'
)
_AN_EXCEPTION = 'This may take the place of what comes before "but", or add to it. Write "instead", or "and".'


def _verbs_in(effect: fx.Effect) -> set[type]:
    return {type(node) for node in effect.walk() if isinstance(node, fx.PlayerVerb | fx.Change)}


@builds
def but_also(one: fx.Effect, other: fx.Effect) -> fx.Effect:
    require(not contains(one, fx.May, fx.ChooseOne, fx.If), _AFTER_AN_OPTION)
    require(not (contains(one, fx.Lasting) and contains(other, fx.Allow)), _AN_EXCEPTION)
    return effects.and_then(one, other)


@builds
def but_if(one: fx.Effect, other: fx.Effect) -> fx.Effect:
    require(contains(other, drafts.Instead) or _verbs_in(one).isdisjoint(_verbs_in(other)), _AN_EXCEPTION)
    return drafts.Paragraph(sentences=(one, other))


@builds
def but_also_so(one: fx.Ability, other: fx.Ability) -> fx.Ability:
    """It is "and", unless the second statement could be an exception to the first."""
    require(not (contains(one, fx.Cannot) and contains(other, fx.Allow)), _AN_EXCEPTION)
    subjects = [getattr(said, "subject", None) for said in (one, other)]
    if isinstance(subjects[0], fx.Each) and contains(one, fx.Change) and contains(other, fx.Change):
        sides = [[f for f in said_of(cards) if isinstance(f, fx.ControlledBy)] for cards in subjects]
        apart = contains(subjects[0], drafts.Other, fx.Beside) and not isinstance(subjects[1], fx.Each)
        opposed = all(sides) and type(sides[0][0].player) is not type(sides[1][0].player)
        require(apart or opposed or isinstance(subjects[1], drafts.Pronoun), _AN_EXCEPTION)
    return abilities.and_also(one, other)


@builds
def two_ways_last(
    effect: fx.Effect, condition: fx.Condition, otherwise: fx.Effect, *, at: Phrase
) -> fx.Effect:
    usual = conditionals.conditional_last(effect, condition, at=at)
    return drafts.Paragraph(sentences=(usual, drafts.Otherwise(effect=otherwise)))


@builds
def other_amount_if_not(
    usual: fx.Effect, condition: fx.Condition, amount: fx.Amount, unit: str | None, *, at: Phrase
) -> fx.Effect:
    """For "draw 2 cards if …, or 1 if not"."""
    require(at.words.count("not") <= 1 and "no" not in at.words)  # "if it is not" would repeat the test
    return conditionals.other_amount_if(usual, amount, unit, fx.Not(condition=condition), at=at)


@builds
def both_do(said: effects.Predicate, *, at: Phrase) -> fx.Effect:
    require("your" not in at.words[3:] and "you" not in at.words[3:], 'Write "each player" and "their".')
    return effects.player_does(at.mark(fx.EachPlayer()), said, at=at)


@builds
def cards_do_except(cards: fx.Cards, done: tuple[fx.Effect, ...], but: fx.Cards) -> fx.Effect:
    require(not any(contains(one, fx.Each) for one in done))
    return effects.cards_do(card_lists.excepting(cards, but), done)


@builds
def cards_have_except(cards: fx.Cards, said: tuple[fx.Ability, ...], but: fx.Cards) -> fx.Ability:
    require(not any(contains(one, fx.Each) for one in said))
    return changes.cards_have(card_lists.excepting(cards, but), said)


def _said_of_these_too(statement: fx.Ability, cards: fx.Cards, kind: type[fx.Ability]) -> fx.Ability:
    said = statement.abilities if isinstance(statement, drafts.Has) else ()
    require(len(said) == 1 and isinstance(said[0], kind) and not contains(said[0], drafts.Referring))
    return abilities.and_also(statement, changed(statement, subject=cards))


@builds
def nor_these(statement: fx.Ability, cards: fx.Cards) -> fx.Ability:
    return _said_of_these_too(statement, cards, fx.Cannot)


@builds
def so_do_these(statement: fx.Ability, cards: fx.Cards) -> fx.Ability:
    return _said_of_these_too(statement, cards, fx.Modify)


@builds
def along_with(one: fx.Cards, other: fx.Cards, *, at: Phrase) -> fx.Cards:
    require("plus" not in at.words or not contains(other, drafts.SameKind) or contains(other, fx.Beside))
    return card_lists.all_groups((one, other), at=at)


@builds
def likewise_if(effect: fx.Effect, cards: fx.Cards, condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    """For "stun a creature, and another if …"."""
    adds = contains(cards, drafts.SameKind) and contains(cards, drafts.Other)
    require(adds or (",", "and") in pairwise(at.words))
    require(not contains(cards, drafts.Rest) and not contains(effect, fx.Together, fx.Sequence, fx.May))
    require(
        not (contains(condition, drafts.Pronoun) or (adds and contains(effect, fx.Top))),
        'This may be about the first card, or the second. Write "If …, …" as a sentence of its own.',
    )
    require(not (contains(effect, fx.DealDamage) and "more" in at.words))  # that is more damage
    require(contains(effect, fx.CardVerb) and not contains(effect, fx.AddCounters, fx.Capture))
    return drafts.Paragraph(sentences=(effect, conditionals.conditional(condition, likewise_to(cards))))


@builds
def and_if(one: fx.Effect, other: fx.Effect, *, at: Phrase) -> fx.Effect:
    """For "reveal a card, if it is a creature draw a card", whose comma stands for a full stop."""
    require(isinstance(other, fx.If) and (",", "if") in pairwise(at.words))
    require(
        contains(other, drafts.Referring),
        'This "if" may be about what comes before it, or after. Use a full stop.',
    )
    return drafts.Paragraph(sentences=(one, other))


@builds
def remark_between(one: fx.Effect, remark: fx.Effect, other: fx.Effect) -> fx.Effect:
    return drafts.Paragraph(sentences=(one, remark, other))


@builds
def if_you_want(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    """After a bare "and", it could be about the clause before too."""
    before = [word.text for word in at.sentence[max(at.start - 2, 0) : at.start]]
    require(before[-1:] not in (["and"], ["or"]) or before[0] == ",")
    require(
        isinstance(effect, drafts.Does) and isinstance(effect.player, fx.You) and not contains(effect, fx.May)
    )
    return changed(effect, effect=fx.May(effect=effect.__dict__["effect"]))


@builds
def shuffle_afterwards(zone: fx.Zone | None, *, at: Phrase) -> fx.Effect:
    return shuffle_deck(zone, at=at) if zone else at.mark(fx.Shuffle())


@builds
def cards_each_do(cards: fx.Cards, done: tuple[fx.Effect, ...]) -> fx.Effect:
    _require_several(cards)
    return effects.cards_do(cards, done)


@builds
def cards_each_have(cards: fx.Cards, abilities: tuple[fx.Ability, ...]) -> fx.Ability:
    _require_several(cards)
    return changes.cards_have(cards, abilities)


def _require_several(cards: fx.Cards) -> None:
    require(getattr(cards, "plural", True) and getattr(cards, "count", None) != fx.ONE)
    require(not isinstance(cards, drafts.OwnName | drafts.ThisCard))


@builds
def which_then_does(said: fx.Effect, it: fx.Cards, done: tuple[fx.Effect, ...], *, at: Phrase) -> fx.Effect:
    return _and_it(said, effects.cards_do(it, done), at)


@builds
def which_then_has(
    said: fx.Effect, it: fx.Cards, abilities: tuple[fx.Ability, ...], duration: fx.Duration, *, at: Phrase
) -> fx.Effect:
    lasting = fx.Lasting(abilities=(changes.cards_have(it, abilities),), duration=duration)
    return _and_it(said, lasting, at)


def _and_it(action: fx.Effect, rest: fx.Effect, at: Phrase) -> fx.Effect:
    """For "choose a creature, which …". With a second card in the words, "which" could be either."""
    picks = [node for node in action.walk() if isinstance(node, fx.Pick)]
    require(len(picks) == 1 and picks[0].count == fx.ONE)
    require(sum(isinstance(node, fx.Each) for node in action.walk()) == 1)
    require(not contains(action, drafts.Referring))
    require(at.words[-2] != "is")  # "a creature, which is stunned" may describe it
    return effects.and_then(effects.command(effects.inflected(action, at=at), at=at), rest)


@builds
def on_condition_that(effect: fx.Effect, condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    """Of what is done once, "as long as" is "if". Of what can last, it may say for how long."""
    require(not contains(effect, fx.Lasting, fx.TakeControl, fx.Swap, fx.Flip, fx.Repeat, drafts.Has))
    require({"keep", "repeat", "again"}.isdisjoint(at.words))
    return conditionals.conditional_last(effect, condition, at=at)


@builds
def giving(giver: fx.Cards, cards: fx.Cards, grants: tuple[fx.Change, ...]) -> fx.Ability:
    """For "this creature gives its neighbors +2 power"."""
    require(isinstance(giver, drafts.OwnName | drafts.ThisCard) and not isinstance(cards, fx.Pick))
    require(not any(contains(one, drafts.Pronoun) for one in changes.granted(grants)))  # it could be either
    return changes.cards_have(cards, changes.modifying(changes.granted(grants)))


@builds
def giving_to(giver: fx.Cards, grants: tuple[fx.Change, ...], cards: fx.Cards) -> fx.Ability:
    return giving(giver, cards, grants)


@builds
def one_grant_or_another(
    cards: fx.Cards, usual: changes.Changes, condition: fx.Condition, others: changes.Changes, *, at: Phrase
) -> fx.Ability:
    """For "it has taunt while …, and elusive otherwise"."""
    require(at.words[-1] != "not" or (at.words.count("not") == 1 and "no" not in at.words))
    return changes.each_in_its_case(cards, usual, condition, others, fx.Not(condition=condition))


@builds
def has_and_does(
    card: fx.Cards, said: tuple[fx.Ability, ...], done: fx.Effect, event: fx.Event, *, at: Phrase
) -> fx.Ability:
    """For "this creature gains skirmish and takes 1 damage at the end of each turn"."""
    require(isinstance(card, drafts.OwnName | drafts.ThisCard))
    trigger = triggers.triggered(event, effects.cards_do(at.mark(card), (done,)))
    return abilities.and_also(changes.cards_have(card, said), trigger)


@builds
def only_such_can(noun: Noun, events: tuple[fx.Event, ...]) -> fx.Ability:
    """For "only flank creatures can reap". Of one side's, it may say nothing of the other's."""
    said = noun.each().where
    tests = tuple(one for one in said if one != CREATURE)
    require(CREATURE in said and tests and not contains(noun.each(), fx.Player, drafts.Draft))
    require(all({"reap", "fight", "use"}.issuperset(event.acts) for event in events))
    others = fx.Each(where=(CREATURE, fx.Non(filters=tests)))
    return changes.cards_have(others, changes.forbidden(events, None))


@builds
def while_their_stat(
    statement: fx.Ability, stat: CardQuantity, quantity: Quantity, *, at: Phrase
) -> fx.Ability:
    """For "enemy creatures enter play stunned if their power is 6 or more", which is said of each."""
    require(isinstance(getattr(statement, "subject", None), fx.Each))
    at.take("owner")
    return abilities.while_it_is(statement, with_stat_of(stat, quantity))


@builds
def two_ways_denied(
    condition: fx.Condition, effect: fx.Effect, otherwise: fx.Effect, *, at: Phrase
) -> fx.Effect:
    """In "if it was a token, A; if it was not, B", the second test is the denial of the first."""
    at.take("tense")
    require(
        at.words.count("not") == 1
        and "no" not in at.words
        and at.words[at.words.index("if") + 1] in ("it", "that", "the")
    )
    return conditionals.two_ways(condition, effect, otherwise)


@builds
def one_way_or_not(
    effect: fx.Effect, condition: fx.Condition, otherwise: fx.Effect, *, at: Phrase
) -> fx.Effect:
    require(not contains(effect, fx.Pick, fx.Top, fx.Sequence))  # the test could be about that
    return two_ways_denied(condition, effect, otherwise, at=at)
