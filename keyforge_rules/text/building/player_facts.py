"""Conditions that are facts about a player: what they have, and what they have done."""

from __future__ import annotations

from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building import amounts, quantities, tallies
from keyforge_rules.text.building.conditions import about, either_holds, more_than, turn_of, unless, value_is
from keyforge_rules.text.building.descriptions import Noun, Quantity
from keyforge_rules.text.building.modifiers import borrowed_by
from keyforge_rules.text.building.players import a_player_who
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.words import ALL
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.labels import used_in
from keyforge_rules.text.narrowing import CREATURE, TOKEN, narrowed, parts_of, side_in
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, rewritten

_THEIR_OWN = 'Each player\'s own cards are compared. Leave out "your", "friendly" or "enemy".'


@builds
def in_player_state(
    negation: str | None, states: tuple[Literal["haunted", "overwhelmed"], ...]
) -> fx.Condition:
    require(len(set(states)) == len(states))
    tests = [fx.PlayerIs(player=SOMEONE, state=state) for state in states]
    return unless(negation, either_holds(*tests) if tests[1:] else tests[0])


@builds
def being_active(negation: str | None) -> fx.Condition:
    return turn_of(negation, SOMEONE)


@builds
def owning(negation: str | None, cards: fx.Cards) -> fx.Condition:
    return unless(negation, owns(cards))


@builds
def owns(cards: fx.Cards) -> fx.Condition:
    return fx.Is(cards=cards, where=(fx.OwnedBy(player=SOMEONE),))


@builds
def ahead_in(direction: str, stock: fx.Amount, player: fx.Player) -> fx.Condition:
    return more_than(direction, *_stocks(stock, player))


@builds
def ahead_of_opponent(direction: str, what: fx.Amount | Noun) -> fx.Condition:
    return more_than(direction, *_stocks(what, fx.Opponent(of=SOMEONE)))


@builds
def has_some(stock: fx.Amount) -> fx.Condition:
    return fx.Compare(left=stock, comparison=">=", right=fx.ONE)


@builds
def has_such(noun: Noun) -> fx.Condition:
    require(noun.plural)
    return has_some(tallies.own_holdings(noun))


@builds
def one_stock_exceeds(direction: str, stock: fx.Amount, other: fx.Amount) -> fx.Condition:
    return more_than(direction, *(rewritten(one, _by_its_own_side, fx.Each) for one in (stock, other)))


def _by_its_own_side(each: fx.Each) -> fx.Each:
    """In "you have more creatures than enemy artifacts", those artifacts are not yours."""
    rest = tuple(one for one in each.where if one != fx.ControlledBy(player=SOMEONE))
    return changed(each, where=rest) if side_in(rest) else each


@builds
def beyond_value(direction: str, stock: fx.Amount, amount: fx.Amount) -> fx.Condition:
    return more_than(direction, stock, filled(amount, drafts.Doer, SOMEONE))


@builds
def one_kind_exceeds(direction: str, noun: Noun, other: Noun) -> fx.Condition:
    require(noun.plural and other.plural)
    return one_stock_exceeds(direction, tallies.own_holdings(noun), tallies.own_holdings(other))


@builds
def level_with(what: fx.Amount | Noun, player: fx.Player) -> fx.Condition:
    own, theirs = _stocks(what, player)
    return fx.Compare(left=own, comparison="==", right=theirs)


@builds
def level_with_value(stock: fx.Amount, amount: fx.Amount) -> fx.Condition:
    return changed(beyond_value("more", stock, amount), comparison="==")


@builds
def level_or_ahead(stock: fx.Amount, player: fx.Player) -> fx.Condition:
    return changed(ahead_in("more", stock, player), comparison=">=")


@builds
def ahead_by(margin: int, direction: str, what: fx.Amount | Noun, player: fx.Player) -> fx.Condition:
    own, theirs = _stocks(what, player)
    more, less = (own, theirs) if direction == "more" else (theirs, own)
    return fx.Compare(left=more, comparison=">=", right=amounts.plus(less, margin))


@builds
def leading_in(end: str, what: fx.Amount | Noun, *, at: Phrase) -> fx.Condition:
    several = not isinstance(what, fx.Count) or at.words[-1] != "creature" or "creatures" in at.words
    require(several, 'This may be one creature, or how many. Write "creatures", or "controls the …".')
    own, theirs = _stocks(what, fx.Opponent(of=SOMEONE))
    return fx.Compare(left=own, comparison=">=" if end == "most" else "<=", right=theirs)


@builds
def leading_player(end: str, stock: fx.Amount, *, at: Phrase) -> fx.Player:
    require(not _is_of_your_pile(stock), _THEIR_OWN)
    return a_player_who(leading_in(end, stock, at=at), at=at)


@builds
def player_ahead(direction: str, stock: fx.Amount, *, at: Phrase) -> fx.Player:
    require(not _is_of_your_pile(stock), _THEIR_OWN)
    return a_player_who(ahead_of_opponent(direction, stock), at=at)


def _is_of_your_pile(stock: fx.Amount) -> bool:
    return any(isinstance(zone.player, fx.You) for zone in nodes_in(stock, fx.Zone))


@builds
def ahead_times(factor: int, what: fx.Amount | Noun, player: fx.Player) -> fx.Condition:
    own, theirs = _stocks(what, player)
    return fx.Compare(left=own, comparison=">=", right=amounts.multiplied(factor, theirs))


def _stocks(what: fx.Amount | Noun, player: fx.Player) -> tuple[fx.Amount, fx.Amount]:
    """How much of it the subject has, and how much the player has."""
    require(not isinstance(player, fx.EachPlayer | fx.PickPlayer), "Name one player to compare with.")
    stock = tallies.own_holdings(what) if isinstance(what, Noun) else what
    sided = any(side_in(each.where) for each in nodes_in(stock, fx.Each))
    require(not sided, _THEIR_OWN)
    theirs = rewritten(stock, _in_anyones_line if contains(stock, drafts.Someone) else _as_anyones)
    theirs = filled(theirs, drafts.PlayerPronoun, SOMEONE)  # "creatures on their flanks"
    require(contains(theirs, drafts.Someone))
    yours = any(isinstance(one.player, fx.You) for one in nodes_in(theirs, fx.OwnedBy, fx.ControlledBy))
    require(not yours, 'For the other player, "you" may stay or change. Compare 2 numbers.')
    if isinstance(theirs, fx.Count) and theirs.cards.label not in used_in(theirs):
        theirs = changed(theirs, cards=changed(theirs.cards, label=None))  # a later "them" is the subject's
    return stock, tallies.tally_of_player(theirs, player)


def _in_anyones_line(node: fx.Node) -> fx.Node:
    """In "more creatures in your battleline than your opponent", the others are in theirs."""
    return _as_anyones(node) if isinstance(node, fx.Zone) and node.pile == "play" else node


def _as_anyones(node: fx.Node) -> fx.Node:
    """In "more cards in your hand than your opponent", their hand is the other one that is counted."""
    own = isinstance(node, fx.Zone) and isinstance(node.player, fx.You | drafts.PlayerPronoun)
    return changed(node, player=SOMEONE) if own else node


@builds
def controls_as_many(noun: Noun, player: fx.Player) -> fx.Condition:
    return level_or_ahead(tallies.own_holdings(noun), player)


@builds
def reaches(stock: fx.Amount, direction: str, amount: fx.Amount) -> fx.Condition:
    theirs = filled(amount, drafts.Doer, SOMEONE)
    return fx.Compare(left=stock, comparison=">=" if direction == "more" else "<=", right=theirs)


@builds
def can_pay_for_key() -> fx.Condition:
    return reaches(tallies.own_amber(), "more", tallies.key_cost_of(SOMEONE))


@builds
def can_just_pay_for_key() -> fx.Condition:
    return changed(can_pay_for_key(), comparison="==")


@builds
def ahead_by_amber(margin: int, amber: fx.Amount, direction: str, player: fx.Player) -> fx.Condition:
    return ahead_by(margin, direction, amber, player)


@builds
def controls_only(noun: Noun) -> fx.Condition:
    """They have creatures, and all of those fit. Their artifacts do not count against it."""
    tests = tuple(one for one in noun.filters if one != CREATURE)
    require(noun.plural and CREATURE in noun.where and tests and not noun.lacks_anchor)
    return fx.Is(cards=fx.Each(where=(CREATURE, fx.ControlledBy(player=SOMEONE))), where=tests)


@builds
def controls_anothers(cards: fx.Cards) -> fx.Condition:
    return fx.Is(cards=cards, where=parts_of(borrowed_by(SOMEONE)))


@builds
def ahead_by_just(margin: int, direction: str, stock: fx.Amount, player: fx.Player) -> fx.Condition:
    return changed(ahead_by(margin, direction, stock, player), comparison="==")


@builds
def once_controlled(cards: fx.Cards) -> fx.Condition:
    return drafts.Earlier(condition=fx.Is(cards=cards, where=(fx.ControlledBy(player=SOMEONE),)))


@builds
def controls(cards: fx.Cards, *, at: Phrase) -> fx.Condition:
    require(not any(type(node) is drafts.Rest and node.bare for node in cards.walk()))  # that is a count
    require(at.words[1] != "1" or not isinstance(cards, fx.Pick) or at.words[2] == "of", quantities.JUST_ONE)
    if at.words[1] in ALL:
        return about(cards, fx.Is(cards=SUBJECT, where=(fx.ControlledBy(player=SOMEONE),)), at=at, word=1)
    return fx.Exists(cards=narrowed(cards, fx.ControlledBy(player=SOMEONE)))


@builds
def controls_more(direction: str, noun: Noun, player: fx.Player) -> fx.Condition:
    return ahead_in(direction, tallies.own_holdings(noun), player)


@builds
def did_so_much(verb: str, test: fx.Compare) -> fx.Condition:
    return changed(test, left=changed(test.left, verb=verb, player=SOMEONE))


@builds
def did_so_many(verb: str, count: int | Quantity, *, at: Phrase) -> fx.Condition:
    quantity = count if isinstance(count, Quantity) else Quantity(">=", fx.Number(value=count))
    return did_so_much(verb, quantities.measure(quantity, at.mark(drafts.AmountDone()), at=at))


@builds
def so_much_was_done(test: fx.Compare, verb: str) -> fx.Condition:
    return changed(test, left=changed(test.left, verb=verb))


@builds
def forged_this_way() -> fx.Condition:
    return drafts.DidVerb(verb="forged")


@builds
def unforged_this_way() -> fx.Condition:
    return drafts.DidVerb(verb="unforged")


@builds
def no_keys_forged() -> fx.Condition:
    return value_is(tallies.own_keys(), quantities.none())


@builds
def holding_with_this(quantity: Quantity, noun: Noun, *, at: Phrase) -> fx.Condition:
    """The card is among those that you have anyway, if it is of that kind at all."""
    require(at.start and at.sentence[at.start - 1].text == "you" and not contains(noun.each(), drafts.Other))
    require(
        not noun.is_out_of_play
        and all(one in (CREATURE, TOKEN) or type(one) is drafts.Located for one in noun.filters)
    )
    count = tallies.own_holdings(noun)
    return quantities.measure(
        quantity, tallies.with_this_card(count) if TOKEN in noun.where else count, at=at
    )


@builds
def holding_without(quantity: Quantity, noun: Noun, apart: fx.Cards, *, at: Phrase) -> fx.Condition:
    counted = noun.plus(fx.Non(filters=(fx.Among(cards=apart),)))
    return quantities.measure(quantity, tallies.own_holdings(counted), at=at)


@builds
def that_did_so_much(verb: str, test: fx.Compare) -> fx.Condition:
    return so_much_was_done(test, verb)
