"""Sentences that hold by themselves, and the conditions on them."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import Literal, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import CardState, Timing
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import at_rate
from keyforge_rules.text.building.events import (
    Fields,
    provided_that,
)
from keyforge_rules.text.building.properties import attacking, fighting
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import parts_of
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, rewritten

N = TypeVar("N", bound=fx.Node)
PRESENT_ONLY = 'What holds "while" something is so can only ask how things are now, not how they were.'
_NEXT_PREDICATION = re.compile(
    r" (, and|but) (gets?|gains?|has|have|is|are|cannot|can|may|must|loses?|deals?|do|does) "
)
_SCALABLE = (fx.AddPower, fx.AddArmor, fx.KeyCost, fx.HandSize)

_OF_A_DEFENDER = frozenset(("elusive", "taunt", "hazardous"))
_WHICH_IT = 'After "both" or "all", name the card that "it" stands for, or write "they".'


def defined_as(node: N, amount: fx.Amount) -> N:
    """The node with the amount in place of X."""
    require(contains(node, drafts.Variable))
    return filled(node, drafts.Variable, amount)


# Whole sentences


@builds
def stated_together(*abilities: fx.Ability) -> fx.Ability:
    return drafts.Several(abilities=abilities)


@builds
def and_also(*abilities: fx.Ability) -> fx.Ability:
    return drafts.Several(abilities=abilities)


@builds
def enhance_with(*icons: str) -> fx.Ability:
    return fx.Enhance(icons=icons)


@builds
def or_otherwise(ability: fx.Ability) -> fx.Ability:
    return drafts.Else(abilities=(ability,))


@builds
def tide_face() -> fx.Ability:
    return drafts.Inert()


@builds
def standing(condition: fx.Condition, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    require(at.words[0] == "if" or "turn" in at.words or not contains(condition, fx.Occurrences))
    delays = any(isinstance(node, fx.Lasting) and node.once for node in effect.walk())
    require(not (delays or contains(effect, fx.May)))  # it would be set up, or offered, for ever
    require(not contains(condition, drafts.Result))  # that needs an earlier verb
    require(not contains(condition, drafts.Earlier), PRESENT_ONLY)
    return fx.Standing(condition=condition, effect=effect)


@builds
def standing_when(condition: fx.Condition, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    return standing(condition, effect, at=at)


@builds
def instead_while(*parts: object) -> fx.Ability:
    return drafts.Rather(condition=first(fx.Condition, parts), abilities=(first(fx.Ability, parts),))


@builds
def standing_last(effect: fx.Effect, condition: fx.Condition) -> fx.Ability:
    """Only a card's own removal needs no label. Anything else would go on while the condition held."""
    require(not contains(condition, drafts.Earlier), PRESENT_ONLY)
    said = effect.effect if isinstance(effect, drafts.Does) else effect
    require(isinstance(said, drafts.Shared) and isinstance(said.cards, drafts.OwnName | drafts.ThisCard))
    require(contains(said, fx.Destroy, fx.Discard, fx.Purge))
    return fx.Standing(condition=condition, effect=effect)


@builds
def plays_revealed(player: fx.Player, cards: fx.Cards) -> fx.Ability:
    return drafts.Has(
        subject=player, abilities=(fx.Revealed(cards=filled(cards, drafts.Doer, drafts.SOMEONE)),)
    )


@builds
def at_will_while(condition: fx.Condition, effect: fx.Effect) -> fx.Ability:
    return provided(condition, fx.AtWill(effect=drafts.Does(player=fx.YOU, effect=effect)))


@builds
def provided(condition: fx.Condition, ability: fx.Ability) -> fx.Ability:
    just_brought_in = isinstance(getattr(ability, "subject", None), drafts.Pronoun | drafts.Definite)
    amends = just_brought_in and contains(ability, fx.Entering)  # a test within the effect before
    require(amends or not contains(condition, drafts.Earlier), PRESENT_ONLY)
    unusable = {node.state for node in condition.walk() if isinstance(node, fx.InState)} & {
        "exhausted",
        "stunned",
    }
    of_itself = isinstance(ability, drafts.Has) and isinstance(ability.subject, drafts.Referring)
    require(
        not (unusable and of_itself and contains(ability, fx.Allow)),
        "This would allow only the house: an exhausted or stunned card still could not do it.",
    )
    now = rewritten(condition, lambda test: test.condition if type(test) is drafts.Already else test)
    return fx.While(condition=now, abilities=(ability,))


def sets_last_apart(at: Phrase) -> bool:
    """In "it has taunt, and gets +2 power while …", the condition is about the last part alone."""
    said = " ".join(takewhile(lambda word: word not in ("if", "while", "unless", "long"), at.words))
    said = said.removesuffix(" as").removesuffix(" so").removesuffix(" ,")
    return bool(_NEXT_PREDICATION.search(said)) and (said.count(",") < 2 or " but " in said)


@builds
def provided_last(ability: fx.Ability, condition: fx.Condition, *, at: Phrase) -> fx.Ability:
    require(
        not (
            isinstance(ability, drafts.Has) and isinstance(ability.subject, fx.Cards) and sets_last_apart(at)
        )
    )
    subject = getattr(ability, "subject", None)
    if isinstance(subject, fx.Each) and at.words[0] in ("both", "all"):
        require(all(node.plural for node in condition.walk() if isinstance(node, drafts.Pronoun)), _WHICH_IT)
    return provided(condition, ability)


@builds
def only_while(ability: fx.Ability, condition: fx.Condition) -> fx.Ability:
    """Of a bonus, this says no more than "while". What can be done "only if" is otherwise forbidden."""
    require(not contains(ability, fx.Allow, fx.Cannot))
    return provided(condition, ability)


@builds
def in_setup(ability: fx.Ability) -> fx.Ability:
    events = [node for node in ability.walk() if isinstance(node, fx.Event)]
    of_setup = events and all({"mulligan", "draw opening hand"}.issuperset(event.acts) for event in events)
    require(of_setup, "Only mulligans and opening hands can be changed during game setup.")
    return ability


@builds
def unless_provided(condition: fx.Condition, ability: fx.Ability) -> fx.Ability:
    return provided(fx.Not(condition=condition), ability)


@builds
def unless_provided_last(ability: fx.Ability, condition: fx.Condition, *, at: Phrase) -> fx.Ability:
    return provided_last(ability, fx.Not(condition=condition), at=at)


@builds
def while_it_is(*parts: object) -> fx.Ability:
    statement = first(drafts.Has, parts)
    # "May be used while exhausted" would lift a rule that a permission does not.
    require(not (contains(statement, fx.Allow) and isinstance(first(fx.Filter, parts), fx.InState)))
    require(not any(isinstance(node, fx.Event) and node.nth for node in statement.walk()))
    require(not contains(first(fx.Filter, parts), drafts.Formerly), PRESENT_ONLY)
    holds: fx.Condition = fx.Is(cards=SUBJECT, where=parts_of(first(fx.Filter, parts)))
    condition = fx.Not(condition=holds) if "not" in parts else holds
    return changed(statement, abilities=(fx.While(condition=condition, abilities=statement.abilities),))


@builds
def in_turn_of(*parts: object) -> fx.Ability:
    ability, condition = first(fx.Ability, parts), fx.PlayerIs(player=first(fx.Player, parts), state="active")
    if isinstance(ability, fx.Triggered | fx.Replacement):
        return changed(ability, event=provided_that(ability.event, condition))
    return provided(condition, ability)


@builds
def scaled(rate: drafts.Rate, ability: fx.Ability) -> fx.Ability:
    require(contains(ability, *_SCALABLE) and not contains(ability, fx.Grant))
    result: fx.Ability = rewritten(
        ability, lambda n: changed(n, amount=at_rate(n.amount, rate)) if type(n) in _SCALABLE else n
    )
    return result


@builds
def with_x(ability: fx.Ability, amount: fx.Amount) -> fx.Ability:
    require(not isinstance(ability, fx.Triggered))  # there it is the effect's
    return defined_as(ability, amount)


# Other rules


@builds
def play_only_if(condition: fx.Condition) -> fx.Ability:
    return unless_provided(condition, fx.Cannot(event=fx.Event(acts=("play",), cards=fx.THIS)))


@builds
def attaches_only_to(cards: fx.Cards) -> fx.Ability:
    return fx.AttachesTo(cards=cards)


@builds
def abilities_barred(timing: Timing) -> fx.Ability:
    return fx.Cannot(event=fx.Event(acts=("resolve ability",), timing=timing))


@builds
def healing_barred() -> fx.Ability:
    return fx.Cannot(event=fx.Event(acts=("heal",)))


@builds
def arrives_so(event: fx.Event, entry: Fields) -> fx.Ability:
    require(event.acts in (("play",), ("make token",)) and event.cards)
    return fx.Entering(event=event, **entry)


@builds
def arrives_so_and(event: fx.Event, entry: Fields, effect: fx.Effect) -> fx.Ability:
    answer = fx.Triggered(event=event, effect=effect)
    return drafts.Several(abilities=(arrives_so(event, entry), answer))


@builds
def once_a_turn(statement: fx.Ability) -> fx.Ability:
    """A permission for one card is for one each turn already."""
    said = statement.abilities if isinstance(statement, drafts.Has) else ()
    require(len(said) == 1 and isinstance(said[0], fx.Allow) and said[0].count == fx.ONE)
    return statement


@builds
def played_as_copy(card: fx.Cards, original: fx.Cards) -> fx.Ability:
    return fx.Entering(event=fx.Event(acts=("play",), cards=card), copy_of=original)


@builds
def one_way_or_another(condition: fx.Condition, ability: fx.Ability, otherwise: fx.Ability) -> fx.Ability:
    return and_also(provided(condition, ability), unless_provided(condition, otherwise))


@builds
def provided_when(ability: fx.Ability, condition: fx.Condition) -> fx.Ability:
    """A bonus "when it is damaged" holds while it is. What is asked of history could be a trigger."""
    require(
        not contains(condition, fx.Occurrences, drafts.Result, drafts.DidIt)
        and contains(ability, fx.Change, fx.Cannot, fx.KeyCost)
    )
    return provided(condition, ability)


@builds
def while_it_attacks(statement: fx.Ability, foe: fx.Cards | None) -> fx.Ability:
    require(contains(statement, fx.Change, fx.Cannot))
    require(all(one.bonus for one in nodes_in(statement, fx.SetFightDamage)))
    names = {one.name for one in nodes_in(statement, fx.Keyword)}
    if not names.isdisjoint(_OF_A_DEFENDER):  # "it has elusive and ignores taunt when it attacks"
        gains = nodes_in(statement, fx.Change)
        require(
            foe is None and names <= _OF_A_DEFENDER and isinstance(gains[-1], fx.Ignore) and len(gains) == 2
        )
        return statement
    if foe is None and {type(one) for one in statement.walk() if isinstance(one, fx.Change)} == {fx.Ignore}:
        return statement  # only an attacker ignores anything, and taunt is met before the attack begins
    return while_it_is(statement, attacking(foe) if foe else fx.InState(state="attacking"))


@builds
def unless_it_is(statement: fx.Ability, quality: fx.Filter) -> fx.Ability:
    return while_it_is(statement, "not", quality)


@builds
def while_it_fights(statement: fx.Ability, foe: fx.Cards) -> fx.Ability:
    """It may or may not take in being attacked, so only what is of no use to a defender will do."""
    gains = nodes_in(statement, fx.Change)
    require(gains and all(isinstance(one, fx.Grant | fx.Ignore) for one in gains))
    gained = (getattr(one, "name", "") for grant in nodes_in(statement, fx.Grant) for one in grant.abilities)
    require({"skirmish", "splash-attack", "assault"}.issuperset(gained))
    return while_it_attacks(statement, foe)


@builds
def healing_barred_on(cards: fx.Cards) -> fx.Ability:
    return drafts.Has(subject=cards, abilities=(fx.Cannot(event=fx.Event(acts=("heal",), cards=SUBJECT)),))


@builds
def in_two_cases(
    test: fx.Condition, said: fx.Ability, other_test: fx.Condition, other: fx.Ability
) -> fx.Ability:
    """For "while …, it has taunt, and while …, it has elusive"."""
    return and_also(provided(test, said), provided(other_test, other))


@builds
def at_tide(level: Literal["high", "low"], ability: fx.Ability) -> fx.Ability:
    require(not contains(ability, fx.TideIs))
    return provided(fx.TideIs(level=level), ability)


@builds
def at_tide_last(ability: fx.Ability, level: Literal["high", "low"], *, at: Phrase) -> fx.Ability:
    require(not contains(ability, fx.TideIs))
    return provided_last(ability, fx.TideIs(level=level), at=at)


@builds
def barred_until(ability: fx.Ability, condition: fx.Condition, *, at: Phrase) -> fx.Ability:
    """Keys stay forged, so "until you have forged a key" comes to "unless". Most things can be undone."""
    held = {one.quantity for one in nodes_in(condition, fx.Held)}
    require(held == {"forged keys"} and contains(ability, fx.Cannot) and at.start == 0)
    require(isinstance(getattr(ability, "subject", None), drafts.OwnName | drafts.ThisCard))
    return unless_provided_last(ability, condition, at=at)


@builds
def against_such(statement: fx.Ability, foe: fx.Cards) -> fx.Ability:
    """For "it gets +2 power against Beasts", whichever of the two attacks."""
    require(isinstance(statement, drafts.Has) and isinstance(foe, fx.Each))
    if contains(statement, fx.Grant):
        return while_it_fights(statement, foe)
    gains = nodes_in(statement, fx.Change)
    require(gains and all(isinstance(one, fx.AddPower | fx.AddArmor | fx.SetFightDamage) for one in gains))
    return while_it_is(statement, fighting(foe))


@builds
def in_that_role(card: fx.Cards, role: CardState, statement: fx.Ability, *, at: Phrase) -> fx.Ability:
    """For "when it attacks, it has +2 power". What it "gets" or "gains" then, it might keep."""
    require(isinstance(card, drafts.OwnName | drafts.ThisCard) and isinstance(statement, drafts.Has))
    assert isinstance(statement, drafts.Has)
    require(isinstance(statement.subject, drafts.Pronoun) and not statement.subject.plural)
    require(
        {"gets", "gains", "loses", "deals"}.isdisjoint(at.words) and contains(statement, fx.Change, fx.Cannot)
    )
    own = changed(statement, subject=card)
    if role == "attacking":
        return while_it_attacks(own, None)
    require(not contains(statement, fx.Grant, fx.Ignore))  # taunt is met before the attack begins
    return while_it_is(own, fx.InState(state=role))
