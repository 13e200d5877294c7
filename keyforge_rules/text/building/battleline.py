"""Verbs that bring cards into a battleline, or move them in and between battlelines."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import EntryState
from keyforge_rules.text import drafts
from keyforge_rules.text.building import amounts
from keyforge_rules.text.building.changes import stat_printed
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.descriptions import other as some_other
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.selectors import ranked_possession
from keyforge_rules.text.building.verbs import Manners, borrow, take_control_in_turn, with_manners
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import (
    CREATURE,
    again,
    description_of,
    is_one_card,
    is_one_for_each_player,
    is_out_of_play,
    is_single,
    narrowed,
    said_of,
    side_in,
)
from keyforge_rules.text.trees import changed, contains, filled, nodes_in

Side = Literal["left", "right"]
_SIDES: tuple[Side, ...] = ("left", "right")


@builds
def make_tokens(count: fx.Amount, name: str, place: fx.Place | None) -> fx.Effect:
    return fx.MakeToken(amount=count, name=None if name == "any" else name, place=place)


@builds
def make_so_many_tokens(name: str, count: fx.Amount) -> fx.Effect:
    return make_tokens(count, name, None)


@builds
def make_in_state(count: fx.Amount, *words: str) -> fx.Effect:
    state, name = words if words[0] in get_args(EntryState) else words[::-1]
    return changed(make_tokens(count, name, None), states=(state,))


@builds
def make_on_each_flank(count: fx.Amount, name: str, owner: fx.Player | None, *, at: Phrase) -> fx.Effect:
    places = (place_on_flank(side, owner) for side in _SIDES)
    return fx.Sequence(effects=tuple(at.mark(make_tokens(count, name, place)) for place in places))


@builds
def make_beside(count: fx.Amount, name: str, cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    require(count == fx.ONE, "Say on which side each one goes, as in two sentences.")
    require("either" not in at.words, 'This may be one token or two. Write "next to", or "on each side of".')
    places = (fx.Place(where=side, of=cards) for side in _SIDES)
    return fx.ChooseOne(options=tuple(at.mark(make_tokens(count, name, place)) for place in places))


@builds
def make_until(name: str, condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    return fx.Until(effect=at.mark(make_tokens(fx.ONE, name, None)), condition=condition)


@builds
def make_into_token(cards: fx.Cards) -> fx.Effect:
    require(
        not any(getattr(one, "whole", False) for one in said_of(cards))
    )  # "from your hand" is not all of it
    others = contains(cards, fx.Opponent, fx.PickPlayer) or any(
        zone.player is None for zone in nodes_in(cards, fx.Zone)
    )
    maker = drafts.DOER if others else None  # whoever makes a token has it (TOKEN-2)
    return fx.PutIntoPlay(cards=cards, as_token=True, controller=maker)


@builds
def put_in_play(cards: fx.Cards, manners: Manners | None) -> fx.Effect:
    for manner in manners or ():
        if manner.field == "zones":
            cards = narrowed(cards, drafts.Located(zones=manner.value))
    return with_manners(fx.PutIntoPlay(cards=cards), tuple(m for m in manners or () if m.field != "zones"))


class Creature(NamedTuple):
    """What a card becomes as it joins a battleline."""

    changes: tuple[fx.Change, ...]
    state: EntryState | None


@builds
def creature_with(features: tuple[fx.Change, ...] | None, state: EntryState | None) -> Creature:
    require(state in (None, "ready"))
    return Creature((fx.SetType(type="creature"), *(features or ())), state)


@builds
def move_to(cards: fx.Cards, place: fx.Place, creature: Creature | None, *, at: Phrase) -> fx.Effect:
    if creature is None and is_out_of_play(said_of(cards)):
        return fx.PutIntoPlay(cards=cards, place=place)
    if creature is None:
        return fx.Move(cards=cards, place=place)
    becoming = fx.Modify(cards=SUBJECT, changes=creature.changes)
    effects = (
        fx.Lasting(abilities=(becoming,), duration=fx.Duration(span="indefinitely")),
        at.mark(fx.Move(cards=SUBJECT, place=place)),
        *([fx.Ready(cards=SUBJECT)] if creature.state else []),
    )
    return drafts.Shared(cards=cards, effects=effects)


@builds
def move_beside(cards: fx.Cards, neighbor: fx.Cards, *, at: Phrase) -> fx.Effect:
    moves = (at.mark(fx.Move(cards=SUBJECT, place=fx.Place(where=side, of=neighbor))) for side in _SIDES)
    return drafts.Shared(cards=cards, effects=(fx.Choose(what=SUBJECT), fx.ChooseOne(options=tuple(moves))))


def _one_from_each_side(cards: fx.Cards) -> tuple[fx.Cards, fx.Cards] | None:
    """For "each player's most powerful creature": yours, and your opponent's."""
    ends = (fx.InState(state="left flank"), fx.InState(state="right flank"), fx.InState(state="center"))
    if isinstance(cards, fx.Each) and any(one in ends for one in cards.where):
        cards = fx.Pick(among=cards)
    if not (is_single(cards) and is_one_for_each_player(cards)) or contains(
        cards, fx.Those, drafts.Referring
    ):
        return None
    yours, theirs = (filled(unlabelled(cards), fx.EachPlayer, side) for side in (fx.YOU, fx.OPPONENT))
    return yours, theirs


@builds
def swap_cards(control: str | None, cards: fx.Cards, other: fx.Cards | None) -> fx.Effect:
    if other is None and isinstance(cards, fx.Together) and len(cards.parts) == 2:
        cards, other = cards.parts
    if (
        control
        and other is None
        and type(cards) is fx.Each
        and not contains(cards, fx.Player, drafts.Draft, fx.Those)
    ):
        cards, other = (
            narrowed(unlabelled(cards), fx.ControlledBy(player=side)) for side in (fx.YOU, fx.OPPONENT)
        )
    if other is None and (pair := _one_from_each_side(cards)):
        cards, other = pair
    done_to = other is None and any(isinstance(one, drafts.OutOf) for one in said_of(cards))
    ends = {fx.InState(state="flank"), CREATURE} < set(said_of(cards)) and side_in(said_of(cards))
    done_to = done_to or bool(ends and other is None and not control and type(cards) is fx.Each)
    whole_pile = (
        isinstance(cards, fx.Each) and cards.among is None and not (control and other) and not done_to
    )
    counts = {getattr(one, "count", fx.ONE) for one in (cards, other)} if other and not control else set()
    require(
        counts <= {fx.ONE, None}, "Cards trade places one for one. Only control can be swapped in groups."
    )
    require(
        not whole_pile
        and (
            other
            or done_to
            or getattr(cards, "plural", False)
            or getattr(cards, "count", None) == amounts.just_two()
        )
    )
    return fx.Swap(cards=cards, other=other, control=control is not None)


@builds
def swap_for(cards: fx.Cards, other: fx.Cards | None, duration: fx.Duration) -> fx.Effect:
    require(type(duration) is fx.Duration)
    return changed(swap_cards("control", cards, other), duration=duration)


@builds
def lend(one: fx.Node, other: fx.Node, duration: fx.Duration) -> fx.Effect:
    taker = first(fx.Player, (one, other))
    return drafts.Does(player=taker, effect=borrow(_given(first(fx.Cards, (one, other)), taker), duration))


@builds
def swap_places(cards: fx.Cards) -> fx.Effect:
    return swap_cards(None, cards, None)


@builds
def give_control(*parts: object, at: Phrase) -> fx.Effect:
    cards, taker = first(fx.Cards, parts), first(fx.Player, parts)
    return drafts.Does(player=taker, effect=at.mark(fx.TakeControl(cards=_given(cards, taker))))


def _given(cards: fx.Cards, taker: fx.Player) -> fx.Cards:
    """A player chooses what to give from among their own."""
    return _held_by(cards, taker.of) if isinstance(taker, fx.Opponent) else cards


def _held_by(cards: fx.Cards, player: fx.Player) -> fx.Cards:
    if isinstance(cards, fx.Together | drafts.Alternatives):
        return changed(cards, parts=tuple(_held_by(part, player) for part in cards.parts))
    open_to_both = isinstance(cards, fx.Pick) and not any(
        isinstance(one, fx.ControlledBy | fx.Beside | drafts.Located | drafts.OutOf) for one in said_of(cards)
    )
    references = nodes_in(cards, drafts.Referring)
    plain = open_to_both and all(isinstance(one, drafts.Other | drafts.OwnName) for one in references)
    return narrowed(cards, fx.ControlledBy(player=player)) if plain else cards


@builds
def give_control_in_turn(cards: fx.Cards, player: fx.Player, *, at: Phrase) -> fx.Effect:
    return drafts.Does(player=player, effect=take_control_in_turn(_given(cards, player), at))


@builds
def attach_to(cards: fx.Cards, host: fx.Cards, text: fx.Ability | None) -> fx.Effect:
    each = description_of(host)
    if (
        isinstance(cards, fx.Pick) and each and contains(each, drafts.Other)
    ):  # other than the one that it is on
        there = fx.Is(cards=again(cards), where=(fx.AttachedTo(host=again(each)),))
        rest = tuple(one for one in each.where if not contains(one, drafts.Other))
        host = changed(host, among=changed(each, where=(*rest, fx.Where(condition=fx.Not(condition=there)))))
    return fx.Attach(cards=cards, host=host, text=(text,) if text else ())


@builds
def move_upgrade(cards: fx.Cards, host: fx.Cards) -> fx.Effect:
    described = description_of(cards)
    require(not contains(host, drafts.SameKind))  # "to another" would be another upgrade
    require(described is None or fx.OfType(type="upgrade") in described.where)
    return attach_to(cards, host, None)


def in_line_of(owner: fx.Player | None, place: fx.Place) -> fx.Place:
    """A card is in its controller's battleline anyway. Any other is checked once references are bound."""
    if owner is None or (isinstance(owner, fx.ControllerOf) and isinstance(owner.cards, drafts.Pronoun)):
        return place
    return drafts.OwnedPlace(where=place.where, owner=owner)


@builds
def place_on_flank(side: Side | None, owner: fx.Player | None) -> fx.Place:
    return in_line_of(owner, fx.Place(where=f"{side} flank" if side else "flank"))


@builds
def place_on_flank_of(owner: fx.Player, side: Side | None) -> fx.Place:
    return place_on_flank(side, owner)


@builds
def place_anywhere(owner: fx.Player | None) -> fx.Place:
    return in_line_of(owner, fx.Place(where="anywhere"))


@builds
def place_beside(*parts: object) -> fx.Place:
    return fx.Place(where=first(str, parts), of=first(fx.Cards, parts))


@builds
def place_of(cards: fx.Cards) -> fx.Place:
    return fx.Place(where="slot", of=cards)


@builds
def give_back(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return give_control(cards, at.mark(drafts.FormerController()), at=at)


@builds
def move_across(cards: fx.Cards, owner: fx.Player | None, *, at: Phrase) -> fx.Effect:
    left, right = (at.mark(fx.Move(cards=SUBJECT, place=place_on_flank(side, owner))) for side in _SIDES)
    cards = narrowed(cards, fx.InState(state="flank")) if isinstance(cards, fx.Pick) else cards
    is_left = fx.Is(cards=SUBJECT, where=(fx.InState(state="left flank"),))
    is_right = fx.Is(cards=SUBJECT, where=(fx.InState(state="right flank"),))
    crossing = fx.If(condition=is_left, then=right, otherwise=fx.If(condition=is_right, then=left))
    return drafts.Shared(cards=cards, effects=(fx.Choose(what=SUBJECT), crossing))


@builds
def make_on_each_side(count: fx.Amount, name: str, neighbor: fx.Cards, *, at: Phrase) -> fx.Effect:
    places = (fx.Place(where=side, of=neighbor) for side in _SIDES)
    return fx.Sequence(effects=tuple(at.mark(make_tokens(count, name, place)) for place in places))


@builds
def going_back(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return give_control(cards, at.mark(fx.OPPONENT), at=at)


@builds
def make_entering(count: fx.Amount, name: str, states: tuple[EntryState, ...]) -> fx.Effect:
    return changed(make_tokens(count, name, None), states=states)


@builds
def becoming_yours(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return give_control(cards, at.mark(fx.YOU), at=at)


@builds
def yours_for(cards: fx.Cards, duration: fx.Duration, *, at: Phrase) -> fx.Effect:
    return lend(cards, at.mark(fx.YOU), duration)


@builds
def move_between_creatures(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    others = at.mark(fx.Each(where=(some_other(at=at), CREATURE)))
    require(isinstance(cards, fx.Pick) and is_single(cards))
    return move_upgrade(cards, at.mark(fx.Pick(among=others)))


@builds
def take_back(cards: fx.Cards) -> fx.Effect:
    require(contains(cards, fx.OwnedBy) and not contains(cards, drafts.Located))
    return fx.TakeControl(cards=cards)


@builds
def make_pair_on_flanks(name: str, owner: fx.Player | None, *, at: Phrase) -> fx.Effect:
    return make_on_each_flank(fx.ONE, name, owner, at=at)


@builds
def going_to(cards: fx.Cards, place: fx.Place, *, at: Phrase) -> fx.Effect:
    return at.mark(move_to(cards, place, None, at=at))


@builds
def getting_back(player: fx.Player, cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    require(isinstance(player, fx.Opponent | drafts.PlayerPronoun | fx.OwnerOf))
    return give_control(cards, player, at=at) if isinstance(player, fx.OwnerOf) else give_back(cards, at=at)


@builds
def any_flank() -> fx.Place:
    return place_on_flank(None, None)


@builds
def own_trade_places(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    require(side_in(said_of(cards)) == fx.YOU)
    return at.mark(swap_places(cards))


@builds
def place_on_a_flank_of(owner: fx.Player) -> fx.Place:
    return place_on_flank_of(owner, None)


@builds
def control_is_swapped(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return at.mark(swap_cards("control", cards, None))


@builds
def trade_away(own: fx.Cards, other: fx.Cards) -> fx.Effect:
    require(not contains(own, drafts.Located) and not contains(other, drafts.Located))
    require(side_in(said_of(own)) != fx.OPPONENT and side_in(said_of(other)) != fx.YOU)
    return swap_cards("control", _held_by(own, fx.YOU), _held_by(other, fx.OPPONENT))


@builds
def bring_over(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    require(side_in(said_of(cards)) == fx.OPPONENT and not contains(cards, drafts.Located))
    return becoming_yours(cards, at=at)


@builds
def controls_for(player: fx.Player, cards: fx.Cards, duration: fx.Duration) -> fx.Effect:
    return lend(cards, player, duration)


@builds
def ranked_for_each(end: Literal["most", "least"], noun: Noun, *, at: Phrase) -> fx.Cards:
    return ranked_possession(fx.EachPlayer(), end, replace(noun, plural=False), at=at)


@builds
def end_for_each(side: Side, noun: Noun) -> fx.Cards:
    require(noun.where == (CREATURE,))
    return noun.plus(fx.InState(state=f"{side} flank"), fx.ControlledBy(player=fx.EachPlayer())).each()


@builds
def swap_counterparts(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    """For "the players exchange their most powerful creatures"."""
    at.take("owner")
    return control_is_swapped(cards, at=at)


@builds
def move_one_place(cards: fx.Cards, *sides: Side, at: Phrase) -> fx.Effect:
    """It passes its neighbor on that side, if it has one."""
    require(len(set(sides)) == len(sides) and is_one_card(cards))
    moves = []
    for side in sides or _SIDES:
        inner = fx.Each(among=SUBJECT, where=(fx.Non(filters=(fx.InState(state=f"{side} flank"),)),))
        neighbor = fx.Each(where=(CREATURE, fx.Beside(of=SUBJECT, side=side)))
        move = at.mark(fx.Move(cards=inner, place=fx.Place(where=side, of=at.mark(fx.Pick(among=neighbor)))))
        moves.append(move)
    return drafts.Shared(
        cards=cards,
        effects=(fx.Choose(what=SUBJECT), fx.ChooseOne(options=tuple(moves)) if moves[1:] else moves[0]),
    )


@builds
def return_to_side(cards: fx.Cards, player: fx.Player, *, at: Phrase) -> fx.Effect:
    require(contains(cards, fx.OwnedBy) and not contains(cards, drafts.Located))
    return give_control(cards, player, at=at)


@builds
def make_pair_beside(name: str, neighbor: fx.Cards, *, at: Phrase) -> fx.Effect:
    return make_on_each_side(fx.ONE, name, neighbor, at=at)


@builds
def put_under_control(cards: fx.Cards, player: fx.Player, *, at: Phrase) -> fx.Effect:
    """A card that is only referred to may be in a pile, where "into play" would have to be said."""
    require(not contains(cards, drafts.Located, fx.Top))
    return give_control(cards, player, at=at)


@builds
def rearrange_line(player: fx.Player, *, at: Phrase) -> fx.Effect:
    at.take("owner")
    return fx.Rearrange(cards=at.mark(fx.Each(where=(CREATURE, fx.ControlledBy(player=player)))))


@builds
def of_such_features(features: tuple[fx.Change, ...], place: fx.Place | None) -> tuple[Creature, fx.Place]:
    return creature_with(features, None), place or fx.Place()


@builds
def of_such_power(
    power: fx.Amount, features: tuple[fx.Change, ...] | None, place: fx.Place | None
) -> tuple[Creature, fx.Place]:
    return of_such_features((stat_printed(power, "power"), *(features or ())), place)


@builds
def animated(
    card: fx.Cards, how: tuple[Creature, fx.Place], duration: fx.Duration | None, *, at: Phrase
) -> fx.Effect:
    """For "it becomes a 5-power creature", of an artifact, which joins the battleline."""
    require(CREATURE not in said_of(card) and not isinstance(card, fx.Each))
    require(duration or not any(word.text in ("until", "turn") for word in at.sentence[1:]))
    becoming = fx.Modify(cards=SUBJECT, changes=how[0].changes)
    lasting = fx.Lasting(abilities=(becoming,), duration=duration or fx.Duration(span="indefinitely"))
    joining = (lasting, at.mark(fx.Move(cards=SUBJECT, place=how[1])))
    artifact = fx.OfType(type="artifact")
    if artifact in said_of(card) or getattr(card, "noun", "") == "artifact" or "flank" in " ".join(at.words):
        return drafts.Shared(cards=card, effects=joining)
    require(isinstance(card, drafts.Referring))  # one that is a creature already stays where it is
    outside = fx.Is(cards=SUBJECT, where=(artifact,))
    either = fx.If(condition=outside, then=fx.Sequence(effects=joining), otherwise=lasting)
    return drafts.Shared(cards=card, effects=(either,))


@builds
def animated_for(
    duration: fx.Duration, card: fx.Cards, how: tuple[Creature, fx.Place], *, at: Phrase
) -> fx.Effect:
    return animated(card, how, duration, at=at)


@builds
def return_to_opponent(card: fx.Cards, *, at: Phrase) -> fx.Effect:
    """Of a card that has been taken. Of any other, it may be to their hand."""
    return give_back(card, at=at)


@builds
def swap_on_flanks(noun: Noun, side: Side, *, at: Phrase) -> fx.Effect:
    return swap_counterparts(end_for_each(side, noun), at=at)
