"""Filling in what a sentence leaves out because it has just been said. This comes before binding.

"Another one" gets the latest noun, "if they have 7 or more" the latest thing that a player was said to have,
and "remove them" the latest kind of counter.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.drafts import SAME_COUNTER, SOMEONE
from keyforge_rules.text.labels import end_of, label_for, relabelled, repointed, start_of, unlabelled
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.context import the_latest
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.things import with_kind_of_thing
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import (
    CREATURE,
    TOKEN,
    again,
    all_of,
    description_of,
    is_out_of_play,
    is_single,
    said_of,
)
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, rewritten, with_replaced

_FROM_HAND = (fx.Discard, fx.Archive, fx.Play, fx.Reveal)
_OF_AMBER = (fx.Gain, fx.Lose, fx.Steal, fx.Pay, fx.Capture)
_OF_COUNTERS = (fx.AddCounters, fx.RemoveCounters, fx.MoveCounters)
_PRINTED_TESTS = (fx.OfType, fx.OfTrait, fx.OfHouse)
_LASTING_TESTS = (*_PRINTED_TESTS, fx.ControlledBy)
_NONE = fx.Number(value=0)
_MAY_LACK_WORDS = {
    fx.MakeToken,
    fx.Each,
    fx.Pick,
    fx.Having,
    fx.Total,
    drafts.SameStock,
    drafts.SameQuality,
    drafts.SameState,
    drafts.NoneSuch,
    *_OF_COUNTERS,
}


def filled_in(draft: fx.Ability, sentence_starts: Sequence[int]) -> fx.Ability:
    """The draft with nothing left out. Raises `MeaningError` if no earlier words supply it."""
    while lacks_words(draft):
        sites = mentions.sites_in(draft, sentence_starts)
        site, filler = next((one, filler) for one in sites if (filler := _filler_for(one.node)))
        earlier = [one for one in sites if one.start < site.start and not site.is_within(one)]
        if filler is _with_counter:  # "put a counter on each creature that does not have one"
            earlier += [one for one in sites if site.is_within(one) and type(one.node) is fx.AddCounters]
        earlier = [one for one in earlier if not mentions.is_other_option(one, site)]
        whole: fx.Node | None
        if filler is _with_noun and site.parent and (top := _more_from_the_top(site.parent, earlier)):
            site, whole = site.parent, top
        else:
            whole = filler(site, earlier)
        pick = site.parent
        if whole and filler is _with_noun and pick and _is_random_again(pick, earlier):
            site, whole = pick, changed(pick.node, among=whole, random=True)
        if whole and filler is _with_stock and (test := _lacking_before(site, earlier)):
            site, whole = test, drafts.Already(condition=with_replaced(test.node, site.node, whole))
        if whole is None:
            raise refusal("Nothing before this says what it is about.", site.node, "unbound-reference")
        draft = with_replaced(draft, site.node, whole)
    return draft


def with_shown_cards_drawn(draft: fx.Ability) -> fx.Ability:
    """In "reveal the top 3 cards of your deck. Draw one", it is one of those."""
    shown = False
    for node in nodes_in(draft) if contains(draft, fx.Draw) else ():
        if isinstance(node, drafts.Shared | fx.LookAt | fx.Reveal) and isinstance(node.cards, fx.Top):
            top = node.cards
            shown = contains(node, fx.LookAt, fx.Reveal) and top.count != fx.ONE and top.zone.pile == "deck"
            shown = shown and not contains(top.zone, fx.Opponent)
        elif isinstance(node, fx.Shuffle) or (isinstance(node, fx.Put) and node.to.pile == "deck"):
            shown = False
        elif shown and isinstance(node, fx.Draw) and isinstance(node.amount, fx.Number) and node.label:
            start, end = start_of(node.label), end_of(node.label)
            if end - start == 2:  # the verb and the number, with no noun
                rest = drafts.Rest(bare=True, label=label_for(start + 1, end, 1))
                some = fx.Pick(among=rest, count=node.amount, label=label_for(start + 1, end))
                hand = fx.Zone(pile="hand", player=drafts.DOER)
                draft = with_replaced(draft, node, fx.Put(cards=some, to=hand, drawn=True, label=node.label))
    return draft


def _is_random_again(pick: Site, earlier: list[Site]) -> bool:
    """In "they discard a random card. They discard another", that is random too."""
    picks = [one for one in earlier if isinstance(one.node, fx.Pick)]
    if not (picks and isinstance(pick.node, fx.Pick)):
        return False
    last = picks[-1].node
    random = last.random or any(getattr(node, "how", None) == "random" for node in nodes_in(last))
    return random and type(mentions.first_verb(pick)) is type(mentions.first_verb(picks[-1]))


def lacks_words(draft: fx.Ability) -> bool:
    """Whether anything in it is left out."""
    return any(_filler_for(node) for node in nodes_in(draft) if type(node) in _MAY_LACK_WORDS)


def _filler_for(node: Any) -> Callable[[Site, list[Site]], fx.Node | None] | None:
    kind = type(node)
    if kind is fx.Each:
        if any(type(one) is drafts.Thing for one in node.where):
            return with_kind_of_thing
        return _with_noun if any(type(one) is drafts.SameKind for one in node.where) else None
    if kind is fx.Pick:
        return _with_noun_for_number if type(node.among) is drafts.Rest and node.among.bare else None
    if kind is fx.MakeToken:
        return _with_token if node.name == drafts.SAME_TOKEN else None
    if kind in _FILLERS:
        return _FILLERS[kind]
    if kind is fx.Having or kind is fx.Total:
        return _with_counter if node.name == SAME_COUNTER else None
    return _with_counter if kind in _OF_COUNTERS and node.counter == SAME_COUNTER else None


# A noun


def _phrases(earlier: list[Site]) -> list[Site]:
    """The noun phrases with a noun of their own. One inside another's description counts only by default."""
    phrases = [
        one
        for one in earlier
        if not isinstance(one.node, drafts.Referring | drafts.OwnName | drafts.ThisCard | fx.Foe)
        and (
            mentions.speaks_of_cards(one)
            or (one.field == "cards" and one.parent and isinstance(one.parent.node, fx.Except))
        )
    ]
    return [one for one in phrases if not one.enclosing(fx.Filter)] or phrases


def _noun_of(phrase: Site) -> tuple[fx.Filter, ...]:
    if isinstance(phrase.node, fx.MakeToken):
        return (CREATURE, fx.InState(state="token"))
    return tuple(one for one in said_of(phrase.node) if not contains(one, drafts.Other, drafts.Picking))


def _is_a_selection(phrase: Site) -> bool:
    """Whether it is several cards, or one of several, from which a later "one" would be taken."""
    node = phrase.node
    if isinstance(node, fx.MakeToken | fx.Draw):
        return node.amount != fx.ONE
    if phrase.enclosing(fx.Condition, fx.Event, fx.Amount) or (
        phrase.parent and isinstance(phrase.parent.node, fx.Except)
    ):
        return False
    in_a_list = phrase.parent is not None and isinstance(phrase.parent.node, fx.Together)
    return in_a_list or not is_single(node) or contains(node, drafts.Rest)


def _with_noun(site: Site, earlier: list[Site]) -> fx.Node | None:
    each: fx.Each = site.node
    gap = next(one for one in each.where if isinstance(one, drafts.SameKind))
    own = tuple(one for one in each.where if one is not gap)
    if any(isinstance(one, drafts.OutOf) for one in own):  # "each one destroyed this way"
        return changed(each, where=own)
    phrases = _phrases(earlier)
    if (
        not phrases
        and contains(each, drafts.ImpliedHand)
        and not (gap.of_a_pile or contains(each, drafts.Other))
    ):
        return changed(each, where=own)  # "discard 1 at random" is a card of any kind
    if not phrases or gap.of_a_pile:
        return None
    if gap.definite and not is_out_of_play(own):
        phrases = _without_what_is_counted_out(site, phrases)
    latest, slots = phrases[-1], set(map(_slot, own))
    if gap.anew and mentions.is_counted_out(latest) and any(type(one.node) is fx.Draw for one in phrases):
        # "Draw a card for each token creature, then discard that many" is not of tokens.
        return changed(each, where=own) if contains(each, drafts.ImpliedHand) else None
    contrasted = slots.intersection(map(_slot, _noun_of(latest))) - {fx.OfType, "token", drafts.Located}
    contrasts = bool(contrasted) and not isinstance(latest.node, fx.Top)
    placed = any(type(one) is drafts.Located and not contains(one, drafts.ImpliedHand) for one in own)
    if placed and type(latest.node) is fx.Draw and not gap.definite:
        return changed(each, where=own)  # "draw 2 cards, then archive one from your hand" is any card there
    contrasts = contrasts or (placed and drafts.Located in map(_slot, _noun_of(latest)))
    listed_with_it = (
        latest.parent is not None
        and isinstance(latest.parent.node, fx.Together)
        and site.is_within(latest.parent)
    )
    several = _is_a_selection(latest) and not (listed_with_it or gap.anew)
    names_one_of_them = gap.definite and len(phrases) > 1 and is_single(latest.node) and not listed_with_it
    adds_to_them = contains(each, drafts.Other) and not (
        isinstance(latest.node, fx.Top) or contains(latest.node, drafts.Rest)
    )
    if names_one_of_them or (several and not adds_to_them and (not contrasts or is_single(latest.node))):
        rest = tuple(one for one in own if not contains(one, drafts.Other, drafts.ImpliedHand))
        return changed(each, where=(*rest, drafts.OutOf(cards=drafts.Rest(label=gap.label))))
    kinds = [(one, [f for f in _noun_of(one) if isinstance(f, fx.OfType)]) for one in phrases]
    model = the_latest(site, [pair for pair in kinds if not isinstance(pair[0].node, fx.Together)]) or latest
    copy = _copied(model, each.label, slots)
    if any(map(_tells_its_state, own)):  # "a damaged creature and an exhausted one"
        copy = tuple(one for one in copy if not _tells_its_state(one))
    copy = _as_for(site, model, copy)
    _check_contrast(site, model, own, copy)
    return changed(each, where=(*copy, *own))


def _check_contrast(site: Site, model: Site, own: tuple[fx.Filter, ...], copy: tuple[fx.Filter, ...]) -> None:
    """In "archive a creature from your hand and stun an enemy one", no more than the noun may be meant."""
    if not any(isinstance(one, fx.ControlledBy) or _tells_its_state(one) for one in own):
        return
    same_verb = type(mentions.first_verb(site)) is type(mentions.first_verb(model))
    for one in copy:
        placed = contains(one, drafts.Located, fx.Beside, fx.OwnedBy)
        if placed or (isinstance(one, fx.InState) and _tells_its_state(one) and not same_verb):
            message = "This may repeat the whole of the earlier description, or just its noun. Name the card."
            raise refusal(message, site.node, "ambiguous")


def _without_what_is_counted_out(site: Site, phrases: list[Site]) -> list[Site]:
    """In "flip each token. Draw a card for each one that stays in play", that is one of the tokens."""
    per = site.enclosing(drafts.Per)
    before = [one for one in phrases if not (per and one.is_within(per))]
    if not (per and before and _is_a_selection(before[-1])) or site.is_under(drafts.Per, "effect"):
        return phrases
    may_be_its_own = contains(site.node, fx.ControlledBy) and type(phrases[-1].node) is not fx.Draw
    return phrases if may_be_its_own else before


def _as_for(site: Site, model: Site, copy: tuple[fx.Filter, ...]) -> tuple[fx.Filter, ...]:
    """In "destroy a friendly creature. Your opponent destroys one", whose that is cannot be told."""
    verb = mentions.first_verb(site)
    if isinstance(verb, fx.CardVerb) and not isinstance(verb, (*_FROM_HAND, fx.Play, fx.PutIntoPlay, fx.Put)):
        copy = tuple(one for one in copy if not contains(one, drafts.ImpliedHand))  # only its verb meant that
    clauses = [one.enclosing(drafts.Does) for one in (model, site)]
    yours = {isinstance(clause.node.player, fx.You) for clause in clauses if clause}
    if len(yours) > 1 and any(contains(one, fx.You, fx.Opponent, drafts.PlayerPronoun) for one in copy):
        raise refusal(
            "This can be read in two ways: as a card of either player. Say whose.", site.node, "ambiguous"
        )
    return copy


def _more_from_the_top(site: Site, earlier: list[Site]) -> fx.Node | None:
    """In "discard the top card of your deck. If it is a creature, discard another", the next from there."""
    tops = [one for one in _phrases(earlier) if not one.enclosing(fx.Condition)][-1:]
    if not (tops and isinstance(tops[0].node, fx.Top) and isinstance(site.node, fx.Pick)):
        return None
    where = [one for one in said_of(site.node) if not contains(one, drafts.ImpliedHand, drafts.SameKind)]
    verb = type(mentions.first_verb(site))
    if (
        len(where) != 1
        or not contains(where[0], drafts.Other)
        or verb is not type(mentions.first_verb(tops[0]))
    ):
        return None
    if verb in (fx.Reveal, fx.LookAt):  # the first card is still on top
        raise refusal("Say how many cards from the top.", site.node)
    return changed(tops[0].node, count=site.node.count, label=site.node.label)


def _copied(phrase: Site, label: int | None, overridden: set[Hashable]) -> tuple[fx.Filter, ...]:
    described = description_of(phrase.node)
    kept = (one for one in _noun_of(phrase) if _slot(one) not in overridden)
    copy = tuple(repointed(one, described.label, label) if described else one for one in kept)
    about = phrase.enclosing(drafts.About)  # "if your opponent has any artifacts"
    holder = about and about.node.subject
    return tuple(filled(one, drafts.Someone, unlabelled(holder)) for one in copy) if holder else copy


def _tells_its_state(one: fx.Filter) -> bool:
    if isinstance(one, fx.Non):
        return all(map(_tells_its_state, one.filters))
    return isinstance(one, fx.Having | fx.InState | fx.WithKeyword) and _slot(one) != "token"


def _slot(one: fx.Filter) -> Hashable:
    """The question that a filter answers. "An enemy one" overrides "friendly", and keeps all else."""
    if isinstance(one, fx.Non) and len(one.filters) == 1:
        return _slot(one.filters[0])
    if isinstance(one, fx.InState):
        return {"ready": "exhausted"}.get(one.state, one.state.split()[-1])
    if isinstance(one, fx.Having):
        return one.quantity
    return fx.OfHouse if isinstance(one, fx.Sharing) else type(one)


def _with_token(site: Site, earlier: list[Site]) -> fx.Node | None:
    """In "make a ready token creature. If …, make 2 instead", those are ready too."""
    made = [one.node for one in earlier if isinstance(one.node, fx.MakeToken)]
    if made:
        return changed(
            made[-1], amount=site.node.amount, place=site.node.place or made[-1].place, label=site.node.label
        )
    spoken_of = any(
        one.node == fx.InState(state="token") or "make token" in getattr(one.node, "acts", ())
        for one in earlier
    )
    return changed(site.node, name=None) if spoken_of else None


def _with_noun_for_number(site: Site, earlier: list[Site]) -> fx.Node | None:
    """In "archive the top 2 cards. If …, archive 1 instead", only the number is new."""
    phrases, verb = _phrases(earlier), type(mentions.first_verb(site))
    alike = [one for one in phrases if type(mentions.first_verb(one)) is verb] or phrases
    model = alike[-1].node if alike and site.enclosing(drafts.Instead) else None
    if isinstance(model, fx.Top | fx.Pick | fx.Ranked):
        return changed(relabelled(model, _labels_moved(model, site)), count=site.node.count)
    among = _counted_from(site, phrases)
    return among and changed(site.node, among=among)


def _labels_moved(model: fx.Cards, site: Site) -> dict[int, int]:
    """The labels of a phrase and of its description, as those of the number that stands for a copy."""
    described = description_of(model)
    pairs = ((described and described.label, site.node.among.label), (model.label, site.node.label))
    return {old: new for old, new in pairs if old and new}


def _counted_from(site: Site, phrases: list[Site]) -> fx.Cards | None:
    """In "discard 1", it is one of the cards just shown; or else, as after drawing, any card in hand."""
    verb, label = mentions.first_verb(site), site.node.among.label
    latest = phrases[-1] if phrases else None
    shown = latest is not None and mentions.is_from_a_pile(latest, _noun_of(latest))
    from_hand = isinstance(verb, _FROM_HAND) and not (
        latest and isinstance(verb, fx.Archive) and not shown and mentions.is_only_chosen(latest)
    )
    if latest and not (from_hand and isinstance(latest.node, fx.Draw)):
        chosen = [one for one in phrases if mentions.is_only_chosen(one)]
        taken_before = contains(latest.node, drafts.Rest)
        if (_is_a_selection(latest) or len(chosen) > 1) and (
            shown or taken_before or not from_hand or mentions.has_left_play(latest)
        ):
            return drafts.Rest(label=label)
        moved = mentions.first_verb(latest)
        fetched = isinstance(moved, fx.Put) and moved.to.pile == "hand" and is_single(latest.node)
        if (
            from_hand
            and fetched
            and is_out_of_play(_noun_of(latest))
            and not contains(latest.node, drafts.Rest)
        ):
            return None  # "return a card to your hand, then archive 1" may be from either pile
        if not from_hand or is_out_of_play(_noun_of(latest)):
            return fx.Each(where=_as_for(site, latest, _copied(latest, label, set())), label=label)
    hand = drafts.Located(zones=(fx.Zone(pile="hand", player=drafts.DOER),))
    kind = tuple(one for one in _noun_of(latest) if isinstance(one, _PRINTED_TESTS)) if latest else ()
    if (
        from_hand and latest and kind and site.node.among.just_one
    ):  # "one" stands for a noun, and "1" need not
        says_which = isinstance(verb, fx.Play) and TOKEN not in _noun_of(latest)
        return fx.Each(where=(*kind, hand), label=label) if says_which else None
    return fx.Each(where=(hand,), label=label) if from_hand else None


# What a player has


def _with_stock(site: Site, earlier: list[Site]) -> fx.Node | None:
    if site.node.of_cards:
        kind = next((_noun_of(one) for one in reversed(_phrases(earlier))), ())
        plain = kind and all(isinstance(one, _LASTING_TESTS) or one == TOKEN for one in kind)
        own = (
            *(one for one in kind if type(one) is not fx.ControlledBy),
            fx.ControlledBy(player=site.node.player),
        )
        return fx.Count(cards=fx.Each(where=own)) if plain else None
    tests = [one for one in earlier if isinstance(one.node, fx.Compare | fx.Exists)]
    tested = [one for one in earlier if tests and one.is_within(tests[-1]) and one.field != "right"]
    if site.node.unsaid and (number := _number_just_tested(site, earlier)):
        return number
    if site.node.player is None:
        counted = tests[-1].node.left if tests and type(tests[-1].node) is fx.Compare else None
        plain = counted is not None and not contains(counted, drafts.Referring, drafts.Someone)
        return unlabelled(counted) if counted and plain else None
    branch = site.enclosing(fx.If)  # in "lose 2 chains, or gain 1 æmber if you have none", it is chains
    usual = [one for one in earlier if branch and one.sentence == site.sentence and not one.is_within(branch)]
    stocks = ((one, stock) for one in tested or reversed([*earlier, *usual]) if (stock := _stock_at(one)))
    origin, stock = next(stocks, (site, None))
    if stock and not tested:
        stock = _unrivalled(site, origin, stock, earlier)
    return stock and filled(stock, drafts.Someone, site.node.player)


def _unrivalled(site: Site, origin: Site, stock: fx.Amount, earlier: list[Site]) -> fx.Amount:
    """After "shed 3 chains", "gain 1 æmber if you have none left" is of chains. Other pairs are refused."""
    loop, branch = origin.enclosing(drafts.Per), site.enclosing(fx.If)
    if loop and not site.is_within(loop):  # "they lose 1 æmber for each key. If they have none, …"
        near = [one for one in earlier if one.is_within(loop) and not isinstance(one.node, fx.Capture)]
    elif branch and origin.is_within(branch):
        near = [one for one in earlier if type(one.node) is fx.GainChains and not one.is_within(branch)]
        if near and site.node.still and isinstance(origin.node, fx.Gain):
            return fx.Held(quantity="chains", player=SOMEONE)
    else:
        return stock
    if any(other and unlabelled(other) != unlabelled(stock) for other in map(_stock_at, near)):
        raise refusal("This may be either of two things just named. Say which.", site.node, "ambiguous")
    return stock


def _number_just_tested(site: Site, earlier: list[Site]) -> fx.Amount | None:
    """In "if you have exactly 8 æmber, …. If you have less, …", it is less than 8."""
    tests = [one for one in earlier if isinstance(one.node, fx.Compare)]
    if not tests or not isinstance(number := tests[-1].node.right, fx.Number) or number.value < 2:
        return None
    first, second = (one.enclosing(drafts.About) for one in (tests[-1], site))
    if not (first and second) or not (
        isinstance(second.node.subject, drafts.PlayerPronoun)
        or unlabelled(first.node.subject) == unlabelled(second.node.subject)
    ):
        raise refusal(
            'This may be about the number, or the other player. Add "than …".', site.node, "ambiguous"
        )
    return unlabelled(number)


def _lacking_before(site: Site, earlier: list[Site]) -> Site | None:
    """In "destroy an enemy artifact. If they do not have one", the test: it is of how things were before."""
    about, phrases = site.enclosing(drafts.About), _phrases(earlier)
    none = site.enclosing(fx.Not) or getattr(site.parent and site.parent.node, "right", None) == _NONE
    taken = phrases and isinstance(phrases[-1].node, fx.Pick) and not phrases[-1].enclosing(fx.Condition)
    return about if none and taken and not site.node.still and not site.enclosing(drafts.Already) else None


def _stock_at(site: Site) -> fx.Amount | None:
    """What a player was said to have here, or had taken from them, with a gap for the player."""
    node = site.node
    if (
        isinstance(node, fx.Capture)
        and site.parent
        and type(site.parent.node.__dict__.get("cards")) is fx.Each
    ):
        message = "This may be the æmber, or the creatures. Say which."
        raise refusal(message, site.parent.node, "ambiguous")
    if isinstance(node, _OF_AMBER):
        return fx.Held(quantity="amber", player=SOMEONE)
    if isinstance(node, fx.GainChains):
        return fx.Held(quantity="chains", player=SOMEONE)
    if isinstance(node, fx.MakeToken):
        return fx.Count(cards=fx.Each(where=(*_noun_of(site), fx.ControlledBy(player=SOMEONE))))
    if isinstance(node, fx.Held):
        return changed(node, player=SOMEONE)
    counted = site.parent is not None and isinstance(site.parent.node, fx.Count | fx.Exists | fx.Pick)
    each = description_of(node) if counted else None
    if each is None:
        return None

    def anyones(part: Any) -> Any:
        return (
            changed(part, player=SOMEONE)
            if isinstance(part, fx.Zone | fx.ControlledBy) and part.player
            else part
        )

    stock = fx.Count(cards=rewritten(each, anyones))
    return (
        unlabelled(stock)
        if contains(stock, drafts.Someone) and not contains(stock, drafts.Referring)
        else None
    )


# A test


def _with_quality(site: Site, earlier: list[Site]) -> fx.Node | None:
    tests = [one.node for one in earlier if type(one.node) is fx.Is]
    plain = tests and not any(contains(one, drafts.Referring, fx.Non) for one in tests[-1].where)
    return unlabelled(all_of(tests[-1].where)) if plain else None


def _with_state(_site: Site, earlier: list[Site]) -> fx.Node | None:
    tests = [
        one.node for one in earlier if isinstance(one.node, fx.PlayerIs | fx.Compare | fx.Is | fx.Exists)
    ]
    return (
        fx.PlayerIs(player=SOMEONE, state=tests[-1].state)
        if tests and type(tests[-1]) is fx.PlayerIs
        else None
    )


def _with_cards_lacking(site: Site, earlier: list[Site]) -> fx.Node | None:
    asked: drafts.NoneSuch = site.node
    phrases = [one for one in _phrases(earlier) if one.sentence == site.sentence - 1]
    if asked.verb:
        phrases = [one for one in phrases if getattr(mentions.first_verb(one), "kind", None) == asked.verb]
    emptied = [one for one in earlier if one.sentence == site.sentence - 1 and _takes_all_there_is(one.node)]
    if emptied and not asked.verb:  # "Remove all damage from a creature. If there was none, …"
        verb = emptied[-1].node
        of_several = any(type(one.node) is fx.Each for one in phrases)
        if of_several or isinstance(verb, fx.Capture) or len(emptied) > 1 or verb.label is None:
            raise refusal("This may be the cards, or what is taken. Say which.", asked, "ambiguous")
        return fx.Compare(left=fx.ThatAmount(of=verb.label), comparison="==", right=_NONE)
    if len(phrases) != 1 or not description_of(phrases[0].node) or phrases[0].enclosing(fx.Condition):
        return None
    where, said = _copied(phrases[0], asked.label, set()), said_of(phrases[0].node)
    clause = phrases[0].enclosing(drafts.Does)
    doer = unlabelled(clause.node.player) if clause else None
    if asked.verb and doer in (fx.YOU, fx.OPPONENT):
        shown = any(isinstance(one.node, fx.Reveal | fx.LookAt | fx.Search) for one in earlier)
        if not shown:  # or else "a card" may be one of those
            hand = fx.Zone(pile="hand", player=drafts.DOER)
            where, said = (tuple(filled(one, drafts.ImpliedHand, hand) for one in it) for it in (where, said))
        where, said = (tuple(filled(one, drafts.Doer, doer) for one in it) for it in (where, said))
    leaning = (part for one in said for part in nodes_in(one, drafts.Referring, drafts.Doer))
    if not all(isinstance(part, drafts.OwnName | drafts.ThisCard) for part in leaning):
        return None
    theirs = doer == fx.OPPONENT or any(contains(one, fx.Opponent) for one in said)
    if {"yours": doer != fx.YOU, "theirs": not theirs}.get(asked.whose or ""):
        return None
    if not set(asked.called) <= set(map(unlabelled, said)):
        return None
    return drafts.Already(
        condition=fx.Not(condition=fx.Exists(cards=fx.Each(where=where, label=site.node.label)))
    )


def _takes_all_there_is(node: fx.Node) -> bool:
    return isinstance(node, fx.MoveCounters | fx.RemoveCounters | fx.Capture) and node.amount == fx.All()


_FILLERS: dict[type, Callable[[Site, list[Site]], fx.Node | None]] = {
    drafts.SameStock: _with_stock,
    drafts.SameState: _with_state,
    drafts.SameQuality: _with_quality,
    drafts.NoneSuch: _with_cards_lacking,
}

# Counters

_HAS_JUST_ONE = re.compile(r"\b(has|is|there's) (an?|one) (?!or )[^,]*,? (then |you may )?$")
_TAKES_IT = re.compile(r"\w+ (it|that \w+)\b(?! all)")


def with_one_counter_meant(draft: fx.Ability, wording: Wording) -> fx.Ability:
    """In "if it has a doom counter, remove it", one is removed, however many it has."""
    if not contains(draft, drafts.ThoseCounters):
        return draft

    def counted(verb: fx.RemoveCounters | fx.MoveCounters) -> fx.Effect:
        single = _HAS_JUST_ONE.search(wording.typed_before(verb)) and _TAKES_IT.match(
            wording.typed_from(verb)
        )
        return filled(verb, drafts.ThoseCounters, fx.ONE) if single else verb

    result: fx.Ability = rewritten(draft, counted, fx.RemoveCounters, fx.MoveCounters)
    return result


def _with_counter(site: Site, earlier: list[Site]) -> Any:
    node = site.node
    origin, found = next(
        ((one, found) for one in reversed(earlier) if (found := _counters_at(one))), (site, None)
    )
    if found is None or any(
        contains(one.node, fx.Beside) for one in _phrases(earlier)[-1:] if type(node) is fx.Having
    ):
        return None  # what "it has none" of could be neighbors
    counter, holder = found
    placed = isinstance(origin.node, fx.AddCounters | fx.Capture | fx.Exalt) and origin.node.label
    node = filled(node, drafts.ThoseCounters, fx.ThatAmount(of=placed) if placed else fx.All())
    if isinstance(node, fx.Having | fx.Total):
        plain = counter in ("amber", "damage", "power value")
        return changed(node, quantity=counter.split()[0], name=None) if plain else changed(node, name=counter)
    if counter == "power value" or (isinstance(getattr(node, "to", None), fx.Player) and counter != "amber"):
        return None
    if contains(node, drafts.Elided) and holder is None:
        return None
    return changed(filled(node, drafts.Elided, holder) if holder else node, counter=counter)


def _counters_at(site: Site) -> tuple[str, fx.Cards | None] | None:
    """The kind of counter that is spoken of here, and how to speak again of the cards that it is on."""
    node = site.node
    if isinstance(node, fx.Having | fx.Total):
        counter = {"counters": node.name, "power": "power value", "amber": "amber", "damage": "damage"}.get(
            node.quantity
        )
    else:
        counter = "amber" if isinstance(node, fx.Capture | fx.Exalt) else getattr(node, "counter", None)
    if not counter or counter == SAME_COUNTER or not isinstance(node, fx.Effect | fx.Having | fx.Total):
        return None
    cards = getattr(node, "to", None) or getattr(node, "cards", drafts.SUBJECT)
    if isinstance(cards, drafts.Subject):
        clause = site.enclosing(*mentions.PREDICATIONS, fx.Each)
        cards = (clause and getattr(clause.node, "subject", None)) or (
            clause and getattr(clause.node, "cards", None)
        )
    if not isinstance(cards, fx.Cards):
        return counter, None
    said_again = isinstance(cards, drafts.Referring) or cards.label is None
    return counter, cards if said_again else again(cards)
