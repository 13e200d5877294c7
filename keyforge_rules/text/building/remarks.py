"""Remarks on what has just been said: each alters it, or is checked against it."""

from __future__ import annotations

from typing import TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import EntryState
from keyforge_rules.text import drafts
from keyforge_rules.text.building.actions import all_such, in_order
from keyforge_rules.text.building.conditionals import conditional
from keyforge_rules.text.building.deeds import having_entered
from keyforge_rules.text.building.descriptions import Noun, negated
from keyforge_rules.text.building.effects import BEGIN_WITH_THE_TEST
from keyforge_rules.text.building.modifiers import Modifier
from keyforge_rules.text.building.properties import being
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import CREATURE, all_of, as_filters, parts_of
from keyforge_rules.text.trees import contains, filled, nodes_in

N = TypeVar("N", bound=fx.Node)
_TAKING_A_CARD = (fx.Purge, fx.Archive, fx.Put, fx.PutIntoPlay, fx.Attach, fx.Play)
_BEFORE_A_SUBJECT = ("if", "when", "whenever", "after", "time", "while")
_OF_EITHER_SIDE = ("return", "shuffle", "destroy", "stun", "exhaust", "ready", "flip", "put")


@builds
def with_remark(effect: fx.Effect, remark: fx.Effect) -> fx.Effect:
    return drafts.Paragraph(sentences=(effect, remark))


@builds
def remark_and_more(remark: fx.Effect, effect: fx.Effect) -> fx.Effect:
    return drafts.Paragraph(sentences=(remark, effect))


@builds
def ignoring_armor() -> fx.Effect:
    return drafts.Amendment(what="ignore armor")


@builds
def one_at_a_time() -> fx.Effect:
    return drafts.Amendment(what="one at a time")


@builds
def freely_divided(cards: fx.Cards) -> fx.Effect:
    return drafts.Amendment(what="divided", among=all_such(cards))


@builds
def each_only_once(most: int) -> fx.Effect:
    require(most == 1)
    return drafts.Amendment(what="fresh")


@builds
def leaving_counters(kinds: tuple[str, ...], cards: fx.Cards) -> fx.Effect:
    require(getattr(cards, "plural", False))
    require(set(kinds) == {"amber", "damage", "any", "upgrade"})  # a swap leaves all of them, or none
    return drafts.Amendment(what="leave counters")


@builds
def tie_broken_as_usual(*, at: Phrase) -> fx.Effect:
    at.take("owner")
    return drafts.Amendment(what="one of those tied")


@builds
def chosen_afresh(noun: Noun) -> fx.Effect:
    require(noun.where == (CREATURE,))
    return drafts.Amendment(what="chosen each time")


@builds
def having_entered_for(player: fx.Player, states: tuple[EntryState, ...]) -> fx.Effect:
    return drafts.Amendment(what="enter so", states=states, yours=isinstance(player, fx.You))


@builds
def chosen_by_you() -> fx.Effect:
    return drafts.Amendment(what="your choice")


@builds
def chosen_by_them() -> fx.Effect:
    return drafts.Amendment(what="their choice")


@builds
def swapped_in_control(*, at: Phrase) -> fx.Effect:
    at.take("owner")
    return drafts.Amendment(what="of control")


@builds
def flipped_to_token() -> fx.Effect:
    return drafts.Amendment(what="to a token")


@builds
def rather_than_discarded(effect: fx.Effect, supplanted: fx.Event) -> fx.Effect:
    """A card that puts itself elsewhere is not discarded afterwards."""
    require(supplanted.to == "discard" or supplanted.acts == ("discard",))
    verbs = [node for node in effect.walk() if isinstance(node, fx.PlayerVerb)]
    cards = [node for node in effect.walk() if isinstance(node, fx.Cards) and node != drafts.SUBJECT]
    if len(verbs) == 1 and isinstance(verbs[0], _TAKING_A_CARD) and cards and _is_another(cards[0]):
        return drafts.Undiscarded(effect=effect)
    require(len(verbs) == 1 and isinstance(verbs[0], fx.Purge | fx.Archive | fx.Put))
    require(cards and isinstance(cards[0], drafts.OwnName | drafts.ThisCard))
    return effect


@builds
def rather_than_discarded_if(condition: fx.Condition, effect: fx.Effect, supplanted: fx.Event) -> fx.Effect:
    return conditional(condition, rather_than_discarded(effect, supplanted))


# Which cards the last verb may be done to


@builds
def limited_so(test: fx.Filter) -> fx.Effect:
    require(not contains(test, drafts.Formerly, drafts.Picking, drafts.OutOf, drafts.Located))
    require(parts_of(test))  # "only one of your choice" limits nothing
    return drafts.Amendment(what="limited", where=parts_of(test))


@builds
def being_no(noun: Noun) -> fx.Filter:
    return negated(being(noun))


@builds
def being_among(cards: fx.Cards) -> fx.Filter:
    require(getattr(cards, "count", fx.ONE) == fx.ONE)
    require(isinstance(cards, fx.Each | fx.Pick | drafts.OwnName | drafts.ThisCard))
    return all_of(one for one in as_filters(cards) if not isinstance(one, drafts.Thing))


@builds
def being_outside(cards: fx.Cards) -> fx.Filter:
    return negated(being_among(cards))


@builds
def being_so(added: tuple[Modifier, ...]) -> fx.Filter:
    tests = [one for one in added if isinstance(one, fx.Filter)]
    require(len(tests) == len(added))
    return all_of(part for one in tests for part in parts_of(one))


# "Yours too"


@builds
def on_both_sides(said: N, *, at: Phrase) -> N:
    """The remark is true only if the words describe cards in play, and say nothing of whose they are."""
    described = [node for node in said.walk() if isinstance(node, fx.Each)]
    sided = (fx.ControlledBy, fx.OwnedBy, fx.Beside, drafts.ImpliedHand, drafts.SameKind, drafts.OutOf)
    require(len(described) == 1 and not contains(described[0], *sided, fx.Player, drafts.Rest))
    one_each = not {"both", "and"}.isdisjoint(at.words[-4:]) and contains(said, fx.Pick, fx.Ranked)
    require(not one_each, 'Write "on each side" for one of each player\'s.')
    return said


@builds
def subject_on_both_sides(cards: fx.Cards, *, at: Phrase) -> fx.Cards:
    """As an object, the cards might yet get a side from their verb, as from "sacrifice"."""
    require(at.start == 0 or at.sentence[at.start - 1].text in _BEFORE_A_SUBJECT + _OF_EITHER_SIDE)
    return on_both_sides(cards, at=at)


@builds
def stacking(statement: fx.Ability) -> fx.Ability:
    """The values of one keyword add up."""
    require(any(isinstance(node, fx.Keyword) and node.value for node in statement.walk()))
    return statement


@builds
def kept_as_it_is() -> fx.Effect:
    return drafts.Amendment(what="as it is")


@builds
def tie_for_nobody() -> fx.Effect:
    return drafts.Amendment(what="neither of those tied")


@builds
def tie_shared() -> fx.Effect:
    return drafts.Amendment(what="both of those tied")


# Doing nothing


@builds
def nothing_happens() -> fx.Effect:
    return drafts.Instead(effect=drafts.Nothing())


@builds
def staying_in_play() -> fx.Effect:
    return drafts.Nothing(after="flip")


@builds
def left_there() -> fx.Effect:
    return drafts.Nothing(after="look")


@builds
def tie_idle() -> fx.Effect:
    return fx.If(condition=drafts.Tied(), then=nothing_happens())


@builds
def only_so(condition: fx.Condition) -> fx.Effect:
    return fx.If(condition=fx.Not(condition=condition), then=nothing_happens())


# "If there is one"


@builds
def if_there_is_one(effect: fx.Effect) -> fx.Effect:
    """A verb does nothing where there is no such card. The test is kept, for an "otherwise" to answer."""
    described = [node for node in effect.walk() if isinstance(node, fx.Each)]
    if len(described) == 2 and contains(described[1], fx.Beside):  # "and the creature on its right"
        return _untested(effect)
    require(len(described) == 1 and not contains(effect, fx.AddCounters, fx.RemoveCounters, fx.MoveCounters))
    (each,) = described
    if contains(effect, drafts.Instead) and isinstance(getattr(effect, "player", None), fx.You):
        each = filled(each, drafts.Doer, fx.YOU)
    if contains(
        each,
        drafts.Referring,
        drafts.Doer,
        drafts.Picking,
        drafts.Thing,
        fx.Those,
        fx.PickPlayer,
        fx.EachPlayer,
    ):
        return _untested(effect)
    return fx.If(condition=fx.Exists(cards=unlabelled(each)), then=effect)


def _untested(effect: fx.Effect) -> fx.Effect:
    """The test can be left out, unless it decides whether something else is replaced."""
    require(not contains(effect, drafts.Instead), BEGIN_WITH_THE_TEST)
    return effect


@builds
def if_they_have_one(effect: fx.Effect, player: fx.Player) -> fx.Effect:
    """The cards must be that player's already."""
    holders = [node.player for node in effect.walk() if isinstance(node, fx.ControlledBy | fx.Zone)]
    require(len(holders) == 1)
    holder = getattr(effect, "player", None) if isinstance(holders[0], drafts.Doer) else holders[0]
    require(holder and isinstance(holder, fx.You) == isinstance(player, fx.You))
    return if_there_is_one(effect)


@builds
def having_entered_warded(cards: fx.Cards) -> fx.Effect:
    return having_entered(cards, ("warded",))


# "Instead of being discarded", at the start or in the middle


@builds
def first_rather_than_discarded(supplanted: fx.Event, effect: fx.Effect, *more: fx.Effect) -> fx.Effect:
    return rather_than_discarded_and(effect, supplanted, *more)


@builds
def rather_than_discarded_and(effect: fx.Effect, supplanted: fx.Event, *more: fx.Effect) -> fx.Effect:
    return in_order((rather_than_discarded(effect, supplanted), *more))


@builds
def kept_in_play(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    """For "Destroyed: Heal it and flip it facedown instead of discarding it". One that moves is not kept."""
    at.take("owner")
    cards = [one for one in nodes_in(effect, fx.Cards) if one != drafts.SUBJECT]
    require(contains(effect, fx.Flip, fx.Heal, fx.RemoveCounters) and not contains(effect, fx.Pick, fx.Each))
    require(not contains(effect, fx.Put, fx.Archive, fx.Purge, fx.PutIntoPlay, drafts.Instead))
    require(any(isinstance(one, drafts.OwnName | drafts.ThisCard) for one in cards))
    return drafts.Instead(effect=effect)


@builds
def kept_in_play_if(condition: fx.Condition, effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    return conditional(condition, kept_in_play(effect, at=at))


def _is_another(card: fx.Cards) -> bool:
    return isinstance(card, drafts.Pronoun | drafts.Definite) and not card.plural
