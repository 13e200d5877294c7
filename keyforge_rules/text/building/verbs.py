"""Verbs that take cards, with their shared objects and their manners."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.effects.terms import EntryState, KeywordName
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import with_rounding
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.words import ALL, flattened
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import (
    description_of,
    is_out_of_play,
    is_single,
    narrowed,
    said_of,
    with_each_phrase,
)
from keyforge_rules.text.trees import changed, contains, nodes_in

_DONE_ONCE = (
    fx.Stun,
    fx.Unstun,
    fx.Enrage,
    fx.Ward,
    fx.Ready,
    fx.Exhaust,
    fx.TakeControl,
    fx.Reveal,
    fx.LookAt,
)
"""The verbs that change nothing when they are done to the same card again."""
_ONE_FOE = 'A creature fights one other at a time. Name that one, or write "for each …".'


class Manner(NamedTuple):
    """A value for one of the verb's fields. With no `field`, words that say only what is usual.

    They are usual for any verb, or for those that `value` lists.
    """

    field: str | None
    value: Any = None


Manners = tuple[Manner, ...]


class Verb(NamedTuple):
    """A verb that says something of its object too."""

    effect: fx.Effect
    of_object: fx.Filter


def with_manners(effect: fx.Effect, manners: Manners) -> fx.Effect:
    """The effect with the manners' fields set."""
    fields = {manner.field: manner.value for manner in manners if manner.field}
    require(fields.keys() <= type(effect).model_fields.keys())
    require(all(isinstance(effect, manner.value) for manner in manners if manner.value and not manner.field))
    return changed(effect, **fields)


def _takes_from_hand(verb: fx.Effect, cards: fx.Cards) -> bool:
    each = description_of(cards)
    if each is None or each.among or any(isinstance(f, drafts.Located | drafts.OutOf) for f in each.where):
        return False
    if isinstance(cards, fx.Ranked) or _is_in_play(each.where):
        return False
    if isinstance(verb, fx.Discard | fx.Play | fx.Reveal):
        return True
    types = {one.type for one in each.walk() if isinstance(one, fx.OfType)}
    return isinstance(verb, fx.Archive) and types <= {"action"}


def _is_in_play(where: tuple[fx.Filter, ...]) -> bool:
    in_play = fx.ControlledBy | fx.Beside | fx.InState | fx.AttachedTo
    return any(isinstance(one, in_play) or _bears(one) for one in where)


def _bears(test: fx.Filter) -> bool:
    """Whether it asks for counters or a past, which no card in a hand has."""
    counters = isinstance(test, fx.Having) and test.quantity in ("amber", "damage", "counters")
    return counters or contains(test, fx.Occurrences, fx.AttachedTo)


def _from_hand(verb: fx.Effect, cards: fx.Cards, at: Phrase) -> fx.Cards:
    def placed(phrase: fx.Cards) -> fx.Cards:
        if not _takes_from_hand(verb, phrase):
            return phrase
        hand = at.mark(drafts.ImpliedHand(pile="hand", player=drafts.DOER))
        return narrowed(phrase, drafts.Located(zones=(hand,)))

    spared = [one.but for one in nodes_in(cards, fx.Except)]
    in_play = any(isinstance(one, fx.Ranked) or _is_in_play(said_of(one)) for one in spared)
    return cards if in_play else with_each_phrase(cards, placed)


def _said_too(one: fx.Filter, cards: fx.Cards) -> fx.Cards:
    """The cards, with one more thing said of each description in them."""

    def said(phrase: fx.Cards) -> fx.Cards:
        if isinstance(phrase, fx.Ranked):
            return changed(phrase, among=narrowed(phrase.among, one))
        open_ended = isinstance(phrase, fx.Pick) or (isinstance(phrase, drafts.Rest) and phrase.remainder)
        return narrowed(phrase, one) if description_of(phrase) or open_ended else phrase

    return with_each_phrase(cards, said)


def _object_of(
    verbs: tuple[fx.Effect | Verb, ...], cards: fx.Cards, at: Phrase
) -> tuple[list[fx.Effect], fx.Cards]:
    effects = [at.mark(verb.effect) if isinstance(verb, Verb) else verb for verb in verbs]
    for verb in verbs:
        if isinstance(verb, Verb):
            cards = _said_too(verb.of_object, cards)
    require(not (isinstance(effects[0], fx.Flip) and isinstance(cards, fx.Top)), 'Write "reveal" for a deck.')
    hosted = any(isinstance(one, fx.AttachedTo) for one in said_of(cards)) and "attached" not in at.words
    require(not (hosted and isinstance(effects[0], fx.Play)))  # "on a creature" is where it is played
    chosen_first = len(effects) > 1 and isinstance(effects[0], fx.Choose)
    cards = _from_hand(effects[chosen_first], cards, at)
    # "Choose and discard a card" is "discard a card"; but a player who "chooses" decides (TEXT-3).
    return effects[1:] if chosen_first and at.words[0] == "choose" else effects, cards


@builds
def apply_verbs(
    verbs: tuple[fx.Effect | Verb, ...], cards: fx.Cards, manners: Manners | None, *, at: Phrase
) -> fx.Effect:
    bare = (
        isinstance(cards, fx.Each)
        and all(isinstance(one, fx.OfType) for one in cards.where)
        and not cards.among
    )
    require(
        not bare or not ALL.isdisjoint(at.words) or "any" in at.words
    )  # "destroy creatures" has lost a word
    effects, cards = _object_of(verbs, cards, at)
    placed = any(manner.field == "place" for manner in manners or ())
    if placed and isinstance(effects[-1], fx.TakeControl) and isinstance(cards, drafts.Definite):
        require("the" not in at.words[:4])  # "the creature on their left flank" says which one
    if manners == at_place(fx.Place()) and isinstance(effects[-1], fx.TakeControl):
        require(
            not isinstance(cards, fx.Pick) or "to" in at.words
        )  # "on a flank" says which, and not where to
    if manners == in_turn() and _is_several(cards) and [type(one) for one in effects] == [fx.TakeControl]:
        return take_control_in_turn(cards, at)
    repeats = None
    for manner in manners or ():
        if manner.field == "rounding":
            cards = with_rounding(cards, manner.value)
        elif manner.field == "times" and not isinstance(effects[-1], fx.Exalt):
            repeats = manner.value
        elif manner.field == "times":
            effects[-1] = changed(effects[-1], amount=manner.value)
        elif not (manner.field == "as_if_yours" and isinstance(effects[-1], fx.Play)):
            effects[-1] = with_manners(effects[-1], (manner,))
    once_is_all = isinstance(cards, fx.Pick | fx.Top) and all(
        isinstance(verb, _DONE_ONCE) for verb in effects
    )
    if repeats and (once_is_all or any(VERBS[type(verb)].removes for verb in effects)):  # take another
        return fx.Times(count=repeats, effect=drafts.Shared(cards=cards, effects=tuple(effects)))
    if repeats:  # the same cards each time
        effects = [
            fx.Choose(what=SUBJECT),
            fx.Times(count=repeats, effect=fx.Sequence(effects=tuple(effects))),
        ]
    return drafts.Shared(cards=cards, effects=tuple(effects))


def _is_several(cards: fx.Cards) -> bool:
    """Whether it is a choice of just so many cards, and more than one."""
    return isinstance(cards, fx.Pick) and cards.count not in (None, fx.ONE) and not cards.up_to


def take_control_in_turn(cards: fx.Cards, at: Phrase) -> fx.Effect:
    """For "one at a time": each card is chosen only when the one before has changed sides."""
    require(_is_several(cards))
    assert isinstance(cards, fx.Pick) and cards.count is not None
    taking = at.mark(fx.TakeControl(cards=changed(cards, count=fx.ONE)))
    return at.mark(fx.Times(count=cards.count, effect=taking))


@builds
def apply_either_verb(verbs: tuple[fx.Effect | Verb, ...], cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    effects, cards = _object_of(verbs, cards, at)
    require(len(effects) == len(verbs) == len({unlabelled(effect) for effect in effects}))
    # These would say something of the object, whichever verb was taken.
    require(not any(isinstance(verb, Verb | fx.Choose) for verb in verbs))
    return drafts.Shared(cards=cards, effects=(fx.Choose(what=SUBJECT), fx.ChooseOne(options=tuple(effects))))


@builds
def one_by_one_until(verb: fx.Effect | Verb, noun: Noun, condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    require(
        noun.plural
        and isinstance(verb, fx.Destroy | fx.Exhaust | fx.Purge | fx.Archive)
        and not noun.lacks_anchor
    )
    require(not noun.modified)  # "cards from the top of your deck" is a phrase of its own
    return fx.Until(
        effect=apply_verbs((verb,), at.mark(fx.Pick(among=noun.each())), None, at=at), condition=condition
    )


def _is_one_foe(foe: fx.Cards) -> bool:
    return is_single(foe) or (isinstance(foe, drafts.Referring) and not getattr(foe, "plural", False))


@builds
def have_fight(cards: fx.Cards, foe: fx.Cards, ignoring: tuple[KeywordName, ...] | None) -> fx.Effect:
    require(_is_one_foe(foe), _ONE_FOE)
    return fx.Use(cards=cards, to="fight", against=foe, ignoring=ignoring or ())


@builds
def exhaust_in_vain(cards: fx.Cards) -> fx.Effect:
    return fx.Sequence(effects=(fx.Exhaust(cards=cards), fx.Cancel()))


@builds
def subject_fights(foe: fx.Cards) -> fx.Effect:
    return have_fight(SUBJECT, foe, None)


@builds
def subject_is_used(way: Literal["reap", "fight"]) -> fx.Effect:
    return fx.Use(cards=SUBJECT, to=way)


@builds
def subject_flips(face: Literal["faceup", "facedown"] | None) -> fx.Effect:
    return with_manners(fx.Flip(cards=SUBJECT), to_face(face) if face else ())


@builds
def trade_places(other: fx.Cards | None) -> fx.Effect:
    return fx.Swap(cards=SUBJECT, other=other)


@builds
def trade_sides(other: fx.Cards | None) -> fx.Effect:
    return fx.Swap(cards=SUBJECT, other=other, control=True)


@builds
def borrow(cards: fx.Cards, duration: fx.Duration) -> fx.Effect:
    require(duration.span != "while in play")  # that is a manner of the plain verb
    return give_for(cards, (fx.SetController(player=drafts.DOER),), duration)


@builds
def borrow_while(cards: fx.Cards, condition: fx.Condition) -> fx.Effect:
    require(not contains(condition, drafts.Earlier))
    return borrow(cards, fx.Duration(span="while", condition=condition))


@builds
def give_for(
    cards: fx.Cards, grants: tuple[fx.Change | tuple[fx.Change, ...], ...], duration: fx.Duration
) -> fx.Effect:
    statement = drafts.Has(subject=cards, abilities=(fx.Modify(cards=SUBJECT, changes=flattened(grants)),))
    return fx.Lasting(abilities=(statement,), duration=duration)


@builds
def unward() -> fx.Effect:
    return fx.RemoveCounters(cards=SUBJECT, counter="ward")


@builds
def sacrifice() -> Verb:
    return Verb(fx.Destroy(cards=SUBJECT), fx.ControlledBy(player=drafts.DOER))


@builds
def randomly_discard() -> Verb:
    return Verb(fx.Discard(cards=SUBJECT), drafts.Picking(how="random"))


@builds
def fully_heal(cards: fx.Cards = SUBJECT) -> fx.Effect:
    return fx.Heal(cards=cards, amount=fx.All())


@builds
def choose_cards(*, at: Phrase) -> fx.Effect:
    return at.mark(fx.Choose(what=SUBJECT))


# Manners


@builds
def if_possible(*, at: Phrase) -> Manners:
    before = [word.text for word in at.sentence[: at.start]]
    counts = (
        word.role("NUMBER") for word, noun in zip(at.sentence, before[1:], strict=False) if noun[-1] == "s"
    )
    require(
        all(count in (None, 1) for count in counts),
        "This may be all or nothing, or as many as there are. Test for them first, or leave these words out.",
    )
    return (Manner(None),)


@builds
def in_turn() -> Manners:
    return (Manner(None, (fx.Use, fx.Play, fx.Ready, fx.Exhaust, fx.Discard, fx.Reveal, fx.TakeControl)),)


@builds
def as_if_at_hand() -> Manners:
    return (Manner(None, (fx.Use, fx.Play)),)


@builds
def shown_to(player: fx.Player) -> Manners:
    require(isinstance(player, fx.Opponent | fx.EachPlayer))
    return (Manner(None, (fx.Reveal,)),)


@builds
def as_if_yours() -> Manners:
    return (Manner("as_if_yours", True),)


@builds
def so_often(times: fx.Amount) -> Manners:
    return (Manner("times", times),)


@builds
def rounded_so(rounding: str) -> Manners:
    return (Manner("rounding", rounding),)


@builds
def each_against_another(times: fx.Amount, noun: Noun) -> Manners:
    return (*so_often(times), *used_against(fx.Pick(among=noun.each(), fresh=True)))


@builds
def used_for(way: str) -> Manners:
    return (Manner("to", way),)


@builds
def used_against(foe: fx.Cards) -> Manners:
    require(_is_one_foe(foe), _ONE_FOE)
    return (Manner("against", foe),)


@builds
def while_ignoring(keywords: tuple[KeywordName, ...]) -> Manners:
    return (Manner("ignoring", keywords),)


@builds
def at_place(place: fx.Place) -> Manners:
    return (Manner("place", place),)


@builds
def played_on(host: fx.Cards) -> Manners:
    require(not is_out_of_play(said_of(host)), 'Say where the upgrade is first, and then "on …".')
    return (Manner("on", host),)


@builds
def in_states(states: tuple[EntryState, ...]) -> Manners:
    return (Manner("states", states),)


@builds
def to_face(face: Literal["faceup", "facedown"]) -> Manners:
    return (Manner("face", face.removeprefix("face")),)


@builds
def to_token() -> Manners:
    return to_face("facedown")


@builds
def until_gone(cards: fx.Cards) -> Manners:
    return (Manner("until_gone", cards),)


@builds
def under_control(player: fx.Player) -> Manners:
    owners = isinstance(player, fx.OwnerOf) and contains(player, drafts.Pronoun)
    return () if owners else (Manner("controller", player),)


@builds
def arriving_as_token() -> Manners:
    return (Manner("as_token", True),)


@builds
def arriving_from(zones: tuple[fx.Zone, ...]) -> Manners:
    return (Manner("zones", zones),)


@builds
def flip_two_ways(
    one: fx.Cards,
    face: Literal["faceup", "facedown"],
    other: fx.Cards,
    other_face: Literal["faceup", "facedown"],
    *,
    at: Phrase,
) -> fx.Effect:
    require(isinstance(other, fx.Pick))  # all such cards would take in those that were just flipped
    flips = ((one, face), (other, other_face))
    return fx.Sequence(
        effects=tuple(
            drafts.Shared(cards=cards, effects=(at.mark(subject_flips(side)),)) for cards, side in flips
        )
    )


@builds
def subject_becomes_token() -> fx.Effect:
    return with_manners(fx.Flip(cards=SUBJECT), to_token())


@builds
def flip_to_face(face: Literal["faceup", "facedown"], cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    require(at.words[2] not in ("creature", "creatures"))  # those are "faceup creatures"
    return apply_verbs((at.mark(fx.Flip(cards=SUBJECT)),), cards, to_face(face), at=at)


@builds
def in_any_order() -> Manners:
    return (Manner(None, (fx.Rearrange,)),)


@builds
def making_so(cards: fx.Cards, effects: tuple[fx.Effect, ...]) -> fx.Effect:
    """For "make an enemy creature enraged". A token creature is made in that state."""
    require(
        fx.InState(state="token") not in said_of(cards) and not contains(cards, fx.Named, drafts.SameKind)
    )
    return drafts.Shared(cards=cards, effects=effects)


@builds
def take_keywords(keywords: tuple[str, ...], cards: fx.Cards, duration: fx.Duration) -> fx.Effect:
    return give_for(cards, (fx.LoseKeywords(keywords=keywords),), duration)
