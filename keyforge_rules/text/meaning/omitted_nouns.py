"""A noun that is left out: "an enemy one", "discard another", "archive 1"."""

from __future__ import annotations

from collections.abc import Hashable

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import end_of, label_for, relabelled, repointed, start_of, unlabelled
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.context import the_latest
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import (
    CREATURE,
    TOKEN,
    description_of,
    is_out_of_play,
    is_single,
    said_of,
)
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, with_replaced

_FROM_HAND = (fx.Discard, fx.Archive, fx.Play, fx.Reveal)
_PRINTED_TESTS = (fx.OfType, fx.OfTrait, fx.OfHouse)


def noun_phrases(earlier: list[Site]) -> list[Site]:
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


def noun_of(phrase: Site) -> tuple[fx.Filter, ...]:
    """The noun and adjectives of a phrase, which a later "one" may stand for."""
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


def with_noun(site: Site, earlier: list[Site]) -> fx.Node | None:
    """The description with its noun: as one of the cards just named, or as another of their kind."""
    each: fx.Each = site.node
    gap = next(one for one in each.where if isinstance(one, drafts.SameKind))
    own = tuple(one for one in each.where if one is not gap)
    if any(isinstance(one, drafts.OutOf) for one in own):  # "each one destroyed this way"
        return changed(each, where=own)
    phrases = noun_phrases(earlier)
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
    contrasted = slots.intersection(map(_slot, noun_of(latest))) - {fx.OfType, "token", drafts.Located}
    contrasts = bool(contrasted) and not isinstance(latest.node, fx.Top)
    placed = any(type(one) is drafts.Located and not contains(one, drafts.ImpliedHand) for one in own)
    if placed and type(latest.node) is fx.Draw and not gap.definite:
        return changed(each, where=own)  # "draw 2 cards, then archive one from your hand" is any card there
    contrasts = contrasts or (placed and drafts.Located in map(_slot, noun_of(latest)))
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
    kinds = [(one, [f for f in noun_of(one) if isinstance(f, fx.OfType)]) for one in phrases]
    model = the_latest(site, [pair for pair in kinds if not isinstance(pair[0].node, fx.Together)]) or latest
    copy = copy_of(model, each.label, slots)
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


def more_from_the_top(site: Site, earlier: list[Site]) -> fx.Node | None:
    """In "discard the top card of your deck. If it is a creature, discard another", the next from there."""
    tops = [one for one in noun_phrases(earlier) if not one.enclosing(fx.Condition)][-1:]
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


def copy_of(phrase: Site, label: int | None, overridden: set[Hashable]) -> tuple[fx.Filter, ...]:
    """What the phrase says of its cards, for a description with this label that overrides some of it."""
    described = description_of(phrase.node)
    kept = (one for one in noun_of(phrase) if _slot(one) not in overridden)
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


def with_token(site: Site, earlier: list[Site]) -> fx.Node | None:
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


def with_noun_for_number(site: Site, earlier: list[Site]) -> fx.Node | None:
    """In "archive the top 2 cards. If …, archive 1 instead", only the number is new."""
    phrases, verb = noun_phrases(earlier), type(mentions.first_verb(site))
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
    shown = latest is not None and mentions.is_from_a_pile(latest, noun_of(latest))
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
            and is_out_of_play(noun_of(latest))
            and not contains(latest.node, drafts.Rest)
        ):
            return None  # "return a card to your hand, then archive 1" may be from either pile
        if not from_hand or is_out_of_play(noun_of(latest)):
            return fx.Each(where=_as_for(site, latest, copy_of(latest, label, set())), label=label)
    hand = drafts.Located(zones=(fx.Zone(pile="hand", player=drafts.DOER),))
    kind = tuple(one for one in noun_of(latest) if isinstance(one, _PRINTED_TESTS)) if latest else ()
    if (
        from_hand and latest and kind and site.node.among.just_one
    ):  # "one" stands for a noun, and "1" need not
        says_which = isinstance(verb, fx.Play) and TOKEN not in noun_of(latest)
        return fx.Each(where=(*kind, hand), label=label) if says_which else None
    return fx.Each(where=(hand,), label=label) if from_hand else None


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


def is_random_again(pick: Site, earlier: list[Site]) -> bool:
    """In "they discard a random card. They discard another", that is random too."""
    picks = [one for one in earlier if isinstance(one.node, fx.Pick)]
    if not (picks and isinstance(pick.node, fx.Pick)):
        return False
    last = picks[-1].node
    random = last.random or any(getattr(node, "how", None) == "random" for node in nodes_in(last))
    return random and type(mentions.first_verb(pick)) is type(mentions.first_verb(picks[-1]))
