"""Verbs that place, move and remove counters, æmber on cards among them."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building import amounts, tallies
from keyforge_rules.text.building.actions import all_such, require_each
from keyforge_rules.text.building.amber import card_does
from keyforge_rules.text.building.amounts import Rounding, with_rounding
from keyforge_rules.text.building.battleline import make_tokens, put_in_play
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.verbs import Manners
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import again, is_single, narrowed
from keyforge_rules.text.trees import changed, contains


def _kind(counter: str) -> str | None:
    return None if counter == "any" else counter


@builds
def give_counters(*parts: object, at: Phrase | None = None) -> fx.Effect:
    divided = parts[-1] == "divided"
    counter = first(str, parts)
    require(counter != "any")
    cards = first(fx.Cards, parts)
    if not (divided or isinstance(cards, fx.Each) or parts[0] is cards):  # "give them …" is to each
        require_each(cards, first(fx.Amount, parts), at)
    return fx.AddCounters(
        cards=all_such(cards) if divided else cards,
        counter=counter,
        amount=first(fx.Amount, parts),
        divided=divided,
    )


@builds
def give_lots(*parts: object, at: Phrase) -> fx.Effect:
    gifts = tuple(at.mark(give_counters(SUBJECT, *lot)) for lot in first(tuple, parts))
    return drafts.Shared(cards=first(fx.Cards, parts), effects=gifts)


@builds
def distribute_counters(*parts: object, at: Phrase) -> fx.Effect:
    require("damage" not in parts or "counters" in at.words)  # damage is dealt, and so armor counts
    return give_counters(*parts, "divided")


@builds
def remove_some(
    one: object,
    another: object,
    rounding: Rounding | None,
    cards: fx.Cards,
    late: Rounding | None,
    *,
    at: Phrase | None = None,
) -> fx.Effect:
    counter, amount = first(str, (one, another)), first(fx.Amount, (one, another))
    require_each(cards, amount, at)
    return fx.RemoveCounters(
        cards=cards, counter=_kind(counter), amount=with_rounding(amount, rounding or late)
    )


@builds
def remove_two_kinds(*parts: object, at: Phrase) -> fx.Effect:
    removals = (at.mark(remove_some(parts[n], parts[n + 1], None, SUBJECT, None)) for n in (0, 2))
    return drafts.Shared(cards=first(fx.Cards, parts), effects=tuple(removals))


@builds
def move_some(
    one: object,
    another: object,
    rounding: Rounding | None,
    source: fx.Holder,
    to: fx.Holder,
    late: Rounding | None,
    *,
    at: Phrase | None = None,
) -> fx.Effect:
    counter, amount = first(str, (one, another)), first(fx.Amount, (one, another))
    require_each(source, amount, at)
    require(counter == "amber" or not any(isinstance(end, fx.Player) for end in (source, to)))
    require(not isinstance(to, fx.Each | fx.Together) and not getattr(to, "plural", False))  # one place
    require(isinstance(to, drafts.Referring) or getattr(to, "count", fx.ONE) == fx.ONE)
    return fx.MoveCounters(
        counter=_kind(counter), source=source, to=to, amount=with_rounding(amount, rounding or late)
    )


@builds
def move_own(share: fx.Amount | None, cards: fx.Cards, counter: str, to: fx.Holder) -> fx.Effect:
    return move_some(share or fx.All(), counter, None, cards, to, None)


@builds
def remove_own(share: fx.Amount | None, cards: fx.Cards, counter: str) -> fx.Effect:
    return remove_some(share or fx.All(), counter, None, cards, None)


@builds
def remove_everywhere(amount: fx.Amount, counter: str) -> fx.Effect:
    require(counter != "amber")  # that could take in the pools
    return remove_own(amount, every_card(), counter)


@builds
def every_card() -> fx.Cards:
    return fx.Each()


@builds
def return_to_supply(*parts: object, at: Phrase) -> fx.Effect:
    require(first(str, parts) == "amber")
    return drafts.Does(
        player=first(fx.Player, parts), effect=at.mark(fx.Lose(amount=first(fx.Amount, parts)))
    )


@builds
def multiply_counters(factor: int, counter: str, cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    require(counter != "any")
    held = tallies.own_counters(counter)
    added = amounts.multiplied(factor - 1, held)
    return card_does(cards, at.mark(fx.AddCounters(cards=SUBJECT, counter=counter, amount=added)))


@builds
def redistribute_among(counter: str, cards: fx.Cards, among: fx.Cards | None, *, at: Phrase) -> fx.Effect:
    require(counter != "any")
    if among is None or isinstance(among, drafts.Pronoun | drafts.Definite) or _are_alike(among, cards):
        return fx.Redistribute(cards=cards, counter=counter)
    gathering = at.mark(fx.RemoveCounters(cards=cards, counter=counter, amount=fx.All()))
    sharing = give_counters(all_such(among), counter, fx.ThatAmount(of=gathering.label), "divided")
    return fx.Sequence(effects=(gathering, at.mark(sharing)))


def _are_alike(one: fx.Cards, other: fx.Cards) -> bool:
    descriptions = [unlabelled(cards) for cards in (one, other) if isinstance(cards, fx.Each)]
    return len(descriptions) == 2 and set(descriptions[0].where) == set(descriptions[1].where)


@builds
def put_in_play_with(cards: fx.Cards, manners: Manners | None, *counters: object, at: Phrase) -> fx.Effect:
    put = put_in_play(cards, manners)
    assert isinstance(put, fx.PutIntoPlay)
    effects = (changed(put, cards=SUBJECT), give_counters(SUBJECT, *counters))
    return drafts.Shared(cards=put.cards, effects=tuple(map(at.mark, effects)))


@builds
def weakening(stat: str) -> str:
    return f"-1 {stat}"


@builds
def armoring() -> str:
    return "+1 armor"


# Counters on players


@builds
def own_named_counters(counter: str) -> fx.Amount:
    return counters_on_player(counter, drafts.SOMEONE)


@builds
def counters_on_player(counter: str, player: fx.Player) -> fx.Amount:
    return fx.Held(quantity="counters", player=player, name=counter)


@builds
def lose_counters(*parts: object) -> fx.Effect:
    return fx.GainCounters(counter=first(str, parts), amount=amounts.negative(first(fx.Amount, parts)))


@builds
def lose_all_counters(counter: str) -> fx.Effect:
    return lose_counters(counter, counters_on_player(counter, drafts.DOER))


@builds
def give_player_counters(*parts: object, at: Phrase) -> fx.Effect:
    gaining = fx.GainCounters(counter=first(str, parts), amount=first(fx.Amount, parts))
    return drafts.Does(player=first(fx.Player, parts), effect=at.mark(gaining))


@builds
def take_player_counters(*parts: object, at: Phrase) -> fx.Effect:
    return drafts.Does(player=first(fx.Player, parts), effect=at.mark(lose_counters(*parts)))


@builds
def counters_go(counter: str, cards: fx.Cards, to: fx.Holder, *, at: Phrase) -> fx.Effect:
    return at.mark(move_own(None, cards, counter, to))


@builds
def make_with_counters(count: fx.Amount, name: str, *counters: object, at: Phrase) -> fx.Effect:
    making = at.mark(make_tokens(count, name, None))
    return fx.Sequence(effects=(making, at.mark(give_counters(fx.Those(of=making.label), *counters))))


@builds
def take_off(one: object, another: object, cards: fx.Cards) -> fx.Effect:
    require(first(str, (one, another)) != "amber", "Say where the æmber goes.")
    return remove_some(one, another, None, cards, None)


@builds
def take_and_put(one: object, another: object, source: fx.Cards, to: fx.Holder) -> fx.Effect:
    return move_some(one, another, None, source, to, None)


@builds
def remove_both_kinds(amount: fx.Amount, one: str, other: str, cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return remove_two_kinds(amount, one, amount, other, cards, at=at)


@builds
def counters_return(counter: str, cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return at.mark(remove_own(None, cards, counter))


@builds
def take_to_supply(one: object, another: object, cards: fx.Cards) -> fx.Effect:
    return remove_some(one, another, None, cards, None)


@builds
def put_that_amber(amber: fx.Amount, cards: fx.Cards) -> fx.Effect:
    require(is_single(cards) or isinstance(cards, drafts.OwnName | drafts.ThisCard))
    return give_counters(amber, "amber", cards)


@builds
def move_that_amber(amber: fx.Amount, pool: fx.Player, cards: fx.Cards) -> fx.Effect:
    return move_some(amber, "amber", None, pool, cards, None)


@builds
def hand_some(
    amount: fx.Amount, counter: str, source: fx.Holder, player: fx.Player, *, at: Phrase
) -> fx.Effect:
    """For "give 1 æmber from this creature back to your opponent": to their pool."""
    require(counter == "amber" and isinstance(source, fx.Cards))
    return move_some(amount, counter, None, source, player, None, at=at)


@builds
def hand_some_to(
    player: fx.Player, amount: fx.Amount, counter: str, source: fx.Holder, *, at: Phrase
) -> fx.Effect:
    return hand_some(amount, counter, source, player, at=at)


@builds
def move_from_pool(amount: fx.Amount, pool: fx.Player, cards: fx.Cards) -> fx.Effect:
    return move_that_amber(amount, pool, cards)


@builds
def last_counter_removed(counter: str, cards: fx.Cards, *, at: Phrase) -> fx.Event:
    label = at.new_label()
    named = isinstance(cards, drafts.OwnName | drafts.ThisCard)
    left = tallies.counters_on_cards(counter, at.mark(cards) if named else fx.Those(of=label))
    none = fx.Compare(left=left, comparison="==", right=amounts.zero())
    return fx.Event(acts=("remove counters",), counter=counter, cards=cards, where=none, label=label)


@builds
def swap_counters(counter: str, pair: fx.Cards, *, at: Phrase) -> fx.Effect:
    if isinstance(pair, fx.Together) and len(pair.parts) == 2:
        return swap_counters_of(counter, pair.parts[0], counter, pair.parts[1], at=at)
    require(
        isinstance(pair, fx.Pick)
        and pair == fx.Pick(among=pair.among, count=amounts.just_two(), label=pair.label)
    )
    assert isinstance(pair, fx.Pick)
    require(isinstance(pair.among, fx.Each) and not contains(pair, drafts.Draft, fx.Those))
    one = at.mark(fx.Pick(among=pair.among))
    others = narrowed(unlabelled(pair.among), fx.Non(filters=(fx.Among(cards=again(one)),)))
    return swap_counters_of(counter, one, counter, at.mark(fx.Pick(among=others)), at=at)


@builds
def swap_counters_of(counter: str, one: fx.Cards, same: str, other: fx.Cards, *, at: Phrase) -> fx.Effect:
    """The card with more passes the difference to the other."""
    require(counter == same != "any")
    require(
        all(is_single(card) or isinstance(card, drafts.OwnName | drafts.ThisCard) for card in (one, other))
    )
    choices = [fx.Choose(what=card) for card in (one, other) if not isinstance(card, drafts.Referring)]
    cards = [card if isinstance(card, drafts.Referring) else again(card) for card in (one, other)]
    held = [tallies.counters_on_cards(counter, card) for card in cards]
    there, back = (
        at.mark(
            fx.MoveCounters(
                counter=counter,
                source=cards[n],
                to=cards[1 - n],
                amount=fx.Excess(amount=held[n], over=held[1 - n]),
            )
        )
        for n in (0, 1)
    )
    ahead = fx.Compare(left=held[0], comparison=">", right=held[1])
    return (
        fx.Sequence(effects=(*choices, fx.If(condition=ahead, then=there, otherwise=back)))
        if choices
        else fx.If(condition=ahead, then=there, otherwise=back)
    )
