"""Words that may govern more, or less, than the grammar gives them.

The grammar has a rule for each such case, as that "for each" at the end governs the last clause alone. Where
the other reading makes as much sense, no player would know of that rule, and so the text is refused.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import end_of, start_of
from keyforge_rules.text.meaning import clause_scopes, groups, sentence_scopes, standing_scopes
from keyforge_rules.text.meaning.mentions import NAMED_OUTRIGHT
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import CREATURE, is_single, said_of, side_in
from keyforge_rules.text.trees import contains, nodes_in

_MAXIMUM = re.compile(
    r"(?:max|maximum|limit|capped)(?: of| at)? (?:\+|\w+ (?P<noun>amber|damage|card|power|token))"
)
_A_FULL_HAND = 6


def check_scopes_are_clear(draft: fx.Ability, wording: Wording) -> None:
    """Raises `MeaningError` if a player could as well take some words to govern other parts."""
    of_each = [one.condition for one in nodes_in(draft, fx.While) if _tests_each_subject(one)]
    for node in nodes_in(draft, *_CHECKS):
        for check in () if node in of_each else _CHECKS.get(type(node), ()):
            if cause := check(node, wording):
                raise refusal(cause, node, "ambiguous")


def _tests_each_subject(proviso: fx.While) -> bool:
    """In "enemy creatures cannot reap if they have 2 or less power", the test is made of each."""
    test, said = proviso.condition, proviso.abilities[0]
    of_them = type(test) is drafts.About and type(test.subject) is drafts.Pronoun
    return of_them and type(said) is drafts.Has and type(said.subject) is fx.Each


# Descriptions


def _mixed_description(each: fx.Each, wording: Wording) -> str | None:
    """For "with no armor and taunt", and "with armor and taunt or elusive"."""
    if len(nodes_in(each, fx.Having, fx.WithKeyword)) < 2:
        return None
    if re.search(r"with (no \w+ and (?!no |a |an |\d)|\w+ and \w+ or )", " ".join(wording.sentence_of(each))):
        return 'It is open how far "no" or "or" reaches here. Write "that has … and that has …".'
    return None


def _three_traits(each: fx.Each, wording: Wording) -> str | None:
    """In "a Beast or Alien Soldier", the Beast may have to be a Soldier, or not."""
    shared = {one.trait for one in each.where if isinstance(one, fx.OfTrait)}
    either = (one.filters for one in each.where if shared and isinstance(one, fx.Either))
    options = {one.trait for filters in either for one in filters if isinstance(one, fx.OfTrait)}
    for pair in pairwise(wording.sentence_of(each) if options else ()):
        nouns = {form for word in pair for form in (word, word.removesuffix("s"))}
        if nouns & shared and nouns & options:
            return 'It is open which traits "or" joins. Give each kind of card its own "a" or "each".'
    return None


def _attached_to_which(each: fx.Each, _: Wording) -> str | None:
    """For "each creature and upgrade attached to it": no creature is attached to anything."""
    attached = contains(each, fx.AttachedTo) and fx.AttachedTo in map(type, each.where)
    if attached and any(type(one) is fx.Either and CREATURE in one.filters for one in each.where):
        return '"Attached" is said of the creatures too. Name the upgrades in a sentence of their own.'
    return None


def _same_as_which(ability: fx.Ability, wording: Wording) -> str | None:
    """In "discard a card. Destroy two creatures of the same house", it may be the house of that card."""
    if not contains(ability, drafts.Picking):
        return None
    for group in nodes_in(ability, fx.Pick):
        if "same" in wording.of(group) and any(one.how == "alike" for one in nodes_in(group, drafts.Picking)):
            singles = filter(is_single, nodes_in(ability, fx.Pick, fx.Top, fx.Ranked))
            if any(0 < end_of(one.label or 0) <= start_of(group.label or 0) for one in singles):
                return (
                    'The same as each other, or as the earlier card? Write "that share a …", or add "as it".'
                )
    return None


def _other_than_which(ability: fx.Ability, wording: Wording) -> str | None:
    """A card "of another house" is not of the active house, unless a card's house may be meant."""
    for houses in nodes_in(ability, fx.ValuesExcept):
        if wording.of(houses) != ["another", "house"]:
            continue
        singles = filter(is_single, nodes_in(ability, fx.Pick, fx.Top, fx.Ranked))
        cards = (*singles, *nodes_in(ability, fx.Draw, *NAMED_OUTRIGHT))
        earlier = any(0 < end_of(one.label or 0) < start_of(houses.label or 0) - 1 for one in cards)
        constant = type(ability) is drafts.Several and contains(ability, fx.Modify)
        if earlier or constant or (contains(ability, fx.Beside) and not contains(ability, fx.Use)):
            return 'Other than which? Write "a different house than …", or "a non-active house".'
    return None


def _any_one_or_each(clause: drafts.Shared, wording: Wording) -> str | None:
    """For "destroy any artifact with 2 or more counters"."""
    if type(clause.cards) is not fx.Pick or not is_single(clause.cards):
        return None
    said = wording.of(clause.cards)
    if said[:1] != ["any"] or said[1:2] in (["1"], ["of"]) or {"with", "that"}.isdisjoint(said):
        return None
    chosen = contains(clause, fx.Choose, fx.Play, fx.Use) or not clause_scopes.OFFERING.isdisjoint(
        wording.sentence_of(clause)
    )
    return None if chosen else '"Any" may be one such card, or all. Write "a", or "each".'


def _piles_of_nobody(zone: fx.Zone, wording: Wording) -> str | None:
    """A player has one of each pile, so "from discard piles" is not from their own."""
    said = wording.of(zone)
    if said[:1] == ["own"] and said[-1] in ("piles", "hands", "decks"):
        return 'Say whose these are, as in "from each discard pile" or "from a discard pile".'
    return None


# Numbers


def _bare_maximum(node: fx.Bounded | drafts.Per, wording: Wording) -> str | None:
    """In "2 æmber for each creature (max 3)", 3 is no multiple of 2, and so may be the creatures."""
    if isinstance(node, fx.Bounded):
        each, most = getattr(node.amount, "each", None), node.most
    else:
        each, most = getattr(node.effect, "amount", None), node.rate.most
    if most is None or not isinstance(each, fx.Number) or abs(each.value) < 2:
        return None
    said = " ".join(wording.sentence_of(node))
    if unit := _MAXIMUM.search(said):
        unclear = bool(unit["noun"]) and unit["noun"] in said[: unit.start()].rpartition("for each")[2]
    else:
        unclear = bool(most % each.value) or most == each.value
    return (
        'The maximum may be of the amount, or of what is counted. Write "where X is …".' if unclear else None
    )


def _draw_or_refill(draw: fx.Draw, _: Wording) -> str | None:
    """To "draw up to 6" is what a player does at the end of a turn."""
    most = draw.amount.most if isinstance(draw.amount, fx.UpTo) else None
    if isinstance(most, fx.Number) and most.value >= _A_FULL_HAND:
        return 'This may be so many more cards, or so many in all. Write "until you have …", or "draw …".'
    return None


# Whose side


def _resolved_for_whom(resolving: fx.ResolveAbility, wording: Wording) -> str | None:
    """An enemy creature's ability, "as if it had just reaped", may work for its own controller."""
    pretence = re.search(r"as if (it|that \w+) had", " ".join(wording.sentence_of(resolving)))
    if pretence and side_in(said_of(resolving.cards)) == fx.OPPONENT:
        return 'This may resolve for you, or for its controller. Write "as if you controlled it".'
    return None


def _swap_of_each(swap: fx.Swap, wording: Wording) -> str | None:
    """For "swap control of each token creature with an enemy creature"."""
    if type(swap.cards) is fx.Each and is_single(swap.other) and "each" in wording.determiners_of(swap.cards):
        return 'This may be one card for them all, or one for each. Begin "for each", or write "all".'
    return None


_CHECKS: dict[type, tuple[Callable[[Any, Wording], str | None], ...]] = {
    fx.Sequence: (
        clause_scopes.last_clause,
        clause_scopes.last_hit,
        clause_scopes.last_duration,
        clause_scopes.after_an_offer,
        clause_scopes.after_a_price,
        clause_scopes.draws_as_many,
        clause_scopes.and_with_or,
        clause_scopes.end_or_deed,
        sentence_scopes.now_or_when_it_ends,
    ),
    fx.May: (clause_scopes.price_or_sequel,),
    fx.Timed: (
        sentence_scopes.instead_of_dying,
        clause_scopes.still_to_come,
        standing_scopes.neighbors_before_splash,
        standing_scopes.extra_blow,
        _same_as_which,
        _other_than_which,
    ),
    fx.DealDamage: (clause_scopes.splash_of_what,),
    fx.ChooseOne: (
        clause_scopes.last_clause,
        clause_scopes.and_with_or,
        clause_scopes.end_or_deed,
        clause_scopes.price_or_choice,
        clause_scopes.option_or_exception,
    ),
    fx.While: (
        standing_scopes.only_those_or_only_then,
        clause_scopes.bonus_set_apart,
        clause_scopes.second_proviso,
        clause_scopes.ban_or_all,
        clause_scopes.already_so,
        clause_scopes.proviso_apart,
    ),
    fx.Lasting: (clause_scopes.which_turn, clause_scopes.closing_words, clause_scopes.each_time_or_now),
    drafts.Has: (
        clause_scopes.last_bonus,
        standing_scopes.last_time,
        standing_scopes.only_those_or_only_then,
    ),
    drafts.Several: (clause_scopes.last_statement, standing_scopes.last_rate, _other_than_which),
    fx.KeyCost: (standing_scopes.most_for_a_key,),
    fx.Triggered: (
        standing_scopes.extra_blow,
        sentence_scopes.instead_of_dying,
        standing_scopes.cards_or_amount,
        standing_scopes.lost_amber_gained,
        standing_scopes.part_prevented,
        standing_scopes.replaced_by_whom,
        standing_scopes.neighbors_before_splash,
        _same_as_which,
        _other_than_which,
    ),
    drafts.Paragraph: (
        sentence_scopes.repeated_twice,
        sentence_scopes.again_in_a_clause,
        sentence_scopes.price_or_test,
        sentence_scopes.guess_at_which,
        sentence_scopes.deed_or_price,
        sentence_scopes.none_there_or_anywhere,
        sentence_scopes.open_sequel,
        sentence_scopes.another_of_none,
        sentence_scopes.now_or_then,
        sentence_scopes.now_or_when_it_ends,
        sentence_scopes.tested_each_time,
        sentence_scopes.in_all_or_more,
        sentence_scopes.one_key_or_more,
        groups.card_of_either_player,
        groups.own_or_both_shares,
        groups.excepted_or_each,
        groups.flipped_or_all,
    ),
    fx.If: (
        clause_scopes.late_proviso,
        clause_scopes.second_proviso,
        clause_scopes.choice_or_exception,
        clause_scopes.proviso_apart,
        groups.test_of_several,
    ),
    drafts.Shared: (
        standing_scopes.any_player_or_each,
        groups.one_test_for_all,
        groups.upgrade_had_or_chosen,
        _any_one_or_each,
    ),
    fx.Put: (groups.upgrade_had_or_chosen,),
    drafts.About: (groups.amount_of_several,),
    fx.Compare: (groups.amount_of_several, groups.piles_together),
    drafts.Does: (
        standing_scopes.any_player_or_each,
        groups.share_of_each_player,
        groups.rest_of_each_player,
    ),
    fx.Each: (_mixed_description, _three_traits, _attached_to_which),
    fx.Beside: (groups.related_to_both,),
    fx.Sharing: (groups.related_to_both,),
    fx.Zone: (_piles_of_nobody,),
    fx.Pick: (groups.place_by_each,),
    fx.Is: (groups.place_by_each,),
    fx.Together: (groups.last_noun, groups.first_adjective, groups.inner_addition),
    drafts.Alternatives: (groups.last_noun, groups.first_adjective, groups.inner_alternative),
    fx.Draw: (_draw_or_refill,),
    fx.ResolveAbility: (_resolved_for_whom,),
    fx.Swap: (_swap_of_each,),
    fx.Bounded: (_bare_maximum,),
    drafts.Per: (_bare_maximum, clause_scopes.closing_words, clause_scopes.one_or_all_of_it),
}
