"""A noun that is left out: "an enemy one", "discard another", "archive 1"."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import end_of, label_for, relabelled, start_of, unlabelled
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.context import the_latest
from keyforge_rules.text.meaning.inheriting import (
    FROM_HAND,
    Filters,
    are_counterparts,
    completed,
    has_same_verb,
    is_by_another,
    is_given,
    is_own_hand,
    names_a_pile,
    noun_of,
    slot,
    up_to_the_model,
    verb_of,
)
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.wording import Wording, first_word
from keyforge_rules.text.narrowing import (
    TOKEN,
    description_of,
    is_out_of_play,
    is_single,
    said_of,
)
from keyforge_rules.text.trees import changed, contains, nodes_in, with_replaced

_LASTING_VERBS = (fx.Destroy, fx.Purge, fx.Stun, fx.Exhaust, fx.Ready, fx.Ward, fx.Enrage)
_ONLY_IN_PLAY = verbs_where(lambda verb: verb.in_play_only)
_SHOWING = (fx.LookAt, fx.Reveal, fx.Search, fx.Choose)
_FROM_A_PLACE = (*FROM_HAND, fx.Purge, fx.Put, fx.Shuffle)
_ADDING = frozenset(("more", "additional", "extra"))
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


def _is_shown(phrase: Site) -> bool:
    """Whether its cards were laid out to be picked from, or are some of such."""
    laid_out = isinstance(verb_of(phrase), _SHOWING) or isinstance(phrase.node, fx.Top)
    return laid_out or contains(phrase.node, drafts.Rest)


def _is_done_again(site: Site, latest: Site) -> bool:
    """After "discard 2 cards", "your opponent discards one" is not one of those."""
    is_final = isinstance(verb_of(site), (*FROM_HAND, *_LASTING_VERBS)) and has_same_verb(site, latest)
    return is_final and not contains(latest.node, drafts.Rest, drafts.OutOf)


def with_noun(site: Site, earlier: list[Site]) -> fx.Node | None:
    """The description with its noun: as one of the cards just named, or as another of their kind."""
    each: fx.Each = site.node
    gap = next(one for one in each.where if isinstance(one, drafts.SameKind))
    own = tuple(one for one in each.where if one is not gap)
    phrases = noun_phrases(earlier)
    if _needs_no_noun(gap, own, phrases):
        return changed(each, where=own)
    if not phrases or gap.of_a_pile:
        return None
    if not gap.definite:
        phrases = up_to_the_model(site, phrases)
    elif not is_out_of_play(own):
        phrases = _without_what_is_counted_out(site, phrases)
    latest = phrases[-1]
    if gap.anew and mentions.is_counted_out(latest) and any(type(one.node) is fx.Draw for one in phrases):
        # "Draw a card for each token creature, then discard that many" is not of tokens.
        return changed(each, where=own) if contains(each, drafts.ImpliedHand) else None
    if names_a_pile(own) and type(latest.node) is fx.Draw and not gap.definite:
        return changed(each, where=own)  # "draw 2 cards, then archive one from your hand" is any card there
    if names_a_pile(own) and type(latest.node) is fx.Draw and len(phrases) > 1:
        return None  # in "for each creature, draw a card for each one in your discard pile", it may be either
    if _is_among_the_latest(site, gap, own, phrases):
        return _among_the_latest(site, gap, own, latest)
    phrases = up_to_the_model(site, phrases) if gap.definite else phrases
    kinds = [(one, [f for f in noun_of(one) if isinstance(f, fx.OfType)]) for one in phrases]
    model = the_latest(site, [pair for pair in kinds if not isinstance(pair[0].node, fx.Together)]) or latest
    if gap.anew and not has_same_verb(site, model) and contains(model.node, fx.OfHouse, fx.OfTrait):
        return None  # "discard up to 3 Mars cards. Archive that many"
    is_random = any(isinstance(one, drafts.Picking) for one in own) and contains(each, drafts.ImpliedHand)
    if is_random and noun_of(model) and _is_placed_by_its_event(model):
        return None  # "after a creature is destroyed, its owner discards one at random"
    return changed(each, where=completed(site, model, own, each.label))


def _needs_no_noun(gap: drafts.SameKind, own: Filters, phrases: list[Site]) -> bool:
    """As "each one destroyed this way" does not, nor "discard 1 at random" unless cards were just shown."""
    if any(isinstance(one, drafts.OutOf) for one in own):
        return True
    if not any(contains(one, drafts.ImpliedHand) for one in own):
        return False
    if not phrases:
        return not (gap.of_a_pile or any(contains(one, drafts.Other) for one in own))
    is_bare = gap.figure and all(contains(one, drafts.ImpliedHand, drafts.Picking) for one in own)
    return is_bare and not _is_shown(phrases[-1])


def _is_among_the_latest(site: Site, gap: drafts.SameKind, own: Filters, phrases: list[Site]) -> bool:
    """Whether it singles out some of the cards just named, and brings up no others."""
    latest, is_another = phrases[-1], contains(site.node, drafts.Other)
    if latest.parent and isinstance(latest.parent.node, fx.Together) and site.is_within(latest.parent):
        if is_another and _has_a_rate_after(site):
            message = '"For each" may be about both of these, or the last. Give it a sentence.'
            raise refusal(message, site.node, "ambiguous")
        return False
    if gap.definite and len(phrases) > 1 and is_single(latest.node):
        return True
    if gap.anew or not _is_a_selection(latest) or _is_done_again(site, latest):
        return False
    adds_to_them = is_another and not (isinstance(latest.node, fx.Top) or contains(latest.node, drafts.Rest))
    if adds_to_them or (is_given(site) and are_counterparts(site, latest)):
        return False
    return is_single(latest.node) or not _contrasts(site, own, latest)


def _contrasts(site: Site, own: Filters, latest: Site) -> bool:
    """Whether its own words set it apart from the latest cards, as "an enemy one" does from friendly ones."""
    said = noun_of(latest)
    slots = set(map(slot, own)).intersection(map(slot, said)) - {fx.OfType, "token", drafts.Located}
    are_new = isinstance(latest.node, fx.MakeToken) and not mentions.is_repeated(latest, site)
    return (
        (bool(slots) and not isinstance(latest.node, fx.Top))
        or (TOKEN in said and fx.Non(filters=(TOKEN,)) in map(unlabelled, own))
        or (are_new and contains(site.node, fx.Opponent))
        or (names_a_pile(own) and drafts.Located in map(slot, said))
    )


def _among_the_latest(site: Site, gap: drafts.SameKind, own: Filters, latest: Site) -> fx.Each | None:
    if mentions.has_left_play(latest) and isinstance(verb_of(site), _ONLY_IN_PLAY):
        return None  # "destroy each Mars creature and stun those with taunt" is not of the same cards
    rest = tuple(one for one in own if not contains(one, drafts.Other, drafts.ImpliedHand))
    each: fx.Each = site.node
    return changed(each, where=(*rest, drafts.OutOf(cards=drafts.Rest(label=gap.label))))


def check_damage_is_added(site: Site, whole: fx.Node, earlier: list[Site], wording: Wording) -> None:
    """For "deal 1 damage to each creature and 2 to those on a flank", which has no word such as "more"."""
    if not isinstance(verb_of(site), fx.DealDamage) or not mentions.is_whole_phrase(site):
        return
    if contains(site.node, drafts.OutOf) or not contains(whole, drafts.OutOf):
        return
    hit = [one for one in noun_phrases(earlier) if one.sentence == site.sentence and has_same_verb(site, one)]
    if hit and _ADDING.isdisjoint(wording.between(hit[-1].start, site.start)):
        raise refusal("This may be on top of the first damage, or in its place.", site.node, "ambiguous")


def _has_a_rate_after(site: Site) -> bool:
    loop = site.enclosing(drafts.Per)
    return loop is not None and (first_word(loop.node.rate) or 0) > site.start


def _without_what_is_counted_out(site: Site, phrases: list[Site]) -> list[Site]:
    """In "flip each token. Draw a card for each one that stays in play", that is one of the tokens."""
    per = site.enclosing(drafts.Per)
    before = [one for one in phrases if not (per and one.is_within(per))]
    if not (per and before and _is_a_selection(before[-1])) or site.is_under(drafts.Per, "effect"):
        return phrases
    may_be_its_own = contains(site.node, fx.ControlledBy) and type(phrases[-1].node) is not fx.Draw
    return phrases if may_be_its_own else before


def more_from_the_top(site: Site, earlier: list[Site]) -> fx.Node | None:
    """In "discard the top card of your deck. If it is a creature, discard another", the next from there."""
    tops = [one for one in noun_phrases(earlier) if not is_given(one)][-1:]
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
    if is_by_another(site, tops[0]):
        raise refusal("This may be from the top of either deck. Say whose.", site.node, "ambiguous")
    if verb in (fx.Reveal, fx.LookAt):  # the first card is still on top
        raise refusal("Say how many cards from the top.", site.node)
    return changed(tops[0].node, count=site.node.count, label=site.node.label)


def with_token(site: Site, earlier: list[Site]) -> fx.Node | None:
    """In "make a ready token creature. If …, make 2 instead", those are ready too."""
    made = [one for one in earlier if isinstance(one.node, fx.MakeToken)]
    if made:
        _check_made_alike(site, made[-1], earlier)
        first: fx.MakeToken = made[-1].node
        return changed(
            first, amount=site.node.amount, place=site.node.place or first.place, label=site.node.label
        )
    spoken_of = any(
        one.node == fx.InState(state="token") or "make token" in getattr(one.node, "acts", ())
        for one in earlier
    )
    return changed(site.node, name=None) if spoken_of else None


def _check_made_alike(site: Site, model: Site, earlier: list[Site]) -> None:
    """Whether a further token goes where the first did, or another player's enters as it did, is unsaid."""
    first: fx.MakeToken = model.node
    in_its_place = site.enclosing(drafts.Instead) and not model.enclosing(fx.ChooseOne)
    equipped = any(type(one.node) is fx.AddCounters and one.sentence == model.sentence for one in earlier)
    if (
        equipped
        or (first.place and not (site.node.place or in_its_place))
        or (first.states and is_by_another(site, model))
    ):
        message = 'This may be made as the first was, or as usual. Write "a token creature", and say how.'
        raise refusal(message, site.node, "ambiguous")


def with_size_checked(site: Site, earlier: list[Site]) -> fx.Node | None:
    """The rest, for "the other two", if that is how many of the top cards are left."""
    tops = [one for one in earlier if isinstance(one.node, fx.Top)]
    picks = [one for one in earlier if isinstance(one.node, fx.Pick) and tops and one.start > tops[-1].start]
    counts = [one.node.count for one in (*tops[-1:], *picks)]
    is_sure = not any(one.enclosing(fx.If, fx.May, fx.ChooseOne) != site.enclosing(fx.If) for one in picks)
    numbers = [count.value for count in counts if isinstance(count, fx.Number)]
    left = numbers[0] - sum(numbers[1:]) if picks and is_sure and len(numbers) == len(counts) else None
    if left != site.node.size and not (left is None and site.node.just_one):
        raise refusal('Not so many are left, or not always. Write "the rest".', site.node)
    rest: fx.Node = changed(site.node, size=None)
    return rest


def with_noun_for_number(site: Site, earlier: list[Site]) -> fx.Node | None:
    """In "archive the top 2 cards. If …, archive 1 instead", only the number is new."""
    phrases, verb = noun_phrases(earlier), type(mentions.first_verb(site))
    alike = [one for one in phrases if type(mentions.first_verb(one)) is verb] or phrases
    model = alike[-1].node if alike and site.enclosing(drafts.Instead) else None
    if model and _is_placed_by_its_event(alike[-1]) and issubclass(verb, _FROM_A_PLACE):
        is_plain = issubclass(verb, FROM_HAND) and not noun_of(alike[-1])
        return changed(site.node, among=_counted_from(site, [])) if is_plain else None
    if isinstance(model, fx.Top | fx.Pick | fx.Ranked):
        return changed(relabelled(model, _labels_moved(model, site)), count=site.node.count)
    among = _counted_from(site, phrases)
    return among and changed(site.node, among=among)


def _is_placed_by_its_event(phrase: Site) -> bool:
    """As in "if you would draw a card": a copy of the words alone would be a card in play."""
    return bool(phrase.enclosing(fx.Event)) and all(
        isinstance(one, _PRINTED_TESTS) for one in noun_of(phrase)
    )


def _labels_moved(model: fx.Cards, site: Site) -> dict[int, int]:
    """The labels of a phrase and of its description, as those of the number that stands for a copy."""
    described = description_of(model)
    pairs = ((described and described.label, site.node.among.label), (model.label, site.node.label))
    return {old: new for old, new in pairs if old and new}


def _counted_from(site: Site, phrases: list[Site]) -> fx.Cards | None:
    """In "discard 1", it is one of the cards just shown; or else, as after drawing, any card in hand."""
    verb, label = mentions.first_verb(site), site.node.among.label
    if isinstance(verb, FROM_HAND) and not site.node.among.just_one:
        phrases = _without_tests(site, phrases)
    latest = up_to_the_model(site, phrases)[-1] if phrases else None
    if latest and mentions.is_repeated(latest, site) and not isinstance(verb, FROM_HAND):
        return drafts.Rest(label=label)  # "each player discards a card. Return one to your hand"
    shown = latest is not None and mentions.is_from_a_pile(latest, noun_of(latest))
    from_hand = isinstance(verb, FROM_HAND) and not (
        latest and isinstance(verb, fx.Archive) and not shown and mentions.is_only_chosen(latest)
    )
    if latest and not (from_hand and isinstance(latest.node, fx.Draw)):
        chosen = [one for one in phrases if mentions.is_only_chosen(one)]
        taken_before = contains(latest.node, drafts.Rest)
        if from_hand and not taken_before:
            _check_hand_or_not(site, latest)
        if ((_is_a_selection(latest) and not _is_done_again(site, latest)) or len(chosen) > 1) and (
            shown or taken_before or not from_hand or mentions.has_left_play(latest)
        ):
            return drafts.Rest(label=label)
        said = noun_of(latest)
        in_hand = is_own_hand(said) or any(contains(one, drafts.ImpliedHand) for one in said)
        is_any_card = from_hand and in_hand and not site.node.among.just_one
        if (not from_hand or is_out_of_play(said)) and not is_any_card:
            return fx.Each(where=completed(site, latest, (), label), label=label)
    hand = drafts.Located(zones=(fx.Zone(pile="hand", player=drafts.DOER),))
    kind = tuple(one for one in noun_of(latest) if isinstance(one, _PRINTED_TESTS)) if latest else ()
    if (
        from_hand and latest and kind and site.node.among.just_one
    ):  # "one" stands for a noun, and "1" need not
        says_which = isinstance(verb, fx.Play) and TOKEN not in noun_of(latest)
        return fx.Each(where=(*kind, hand), label=label) if says_which else None
    return fx.Each(where=(hand,), label=label) if from_hand else None


def _without_tests(site: Site, phrases: list[Site]) -> list[Site]:
    """A figure takes no noun from a test, but a pile that was just tested is a rival to your hand."""
    said = noun_of(phrases[-1]) if phrases and is_given(phrases[-1]) else ()
    clause = site.enclosing(drafts.Does)
    is_yours = not clause or isinstance(clause.node.player, fx.You)
    if names_a_pile(said) and not is_own_hand(said) and (is_yours or not _is_a_hand(said)):
        raise refusal(
            "This may be from the pile just named, or from hand. Say which.", site.node, "ambiguous"
        )
    return [one for one in phrases if not is_given(one) or contains(one.node, drafts.Rest, drafts.OutOf)]


def _is_a_hand(said: tuple[fx.Filter, ...]) -> bool:
    return all(zone.pile == "hand" for one in said for zone in nodes_in(one, fx.Zone))


def _check_hand_or_not(site: Site, latest: Site) -> None:
    """A bare number after cards that were moved, and not shown, may be of those, or from hand."""
    moved, is_a_figure = mentions.first_verb(latest), not site.node.among.just_one
    if not isinstance(moved, fx.CardVerb) or isinstance(moved, _SHOWING):
        return
    if isinstance(latest.node, fx.Top):  # "discard the top card of your deck. If …, discard 2"
        unclear = has_same_verb(site, latest) and not is_by_another(site, latest)
        unclear = unclear or (is_a_figure and _is_a_selection(latest) and not isinstance(moved, fx.Discard))
    elif isinstance(moved, fx.Put) and moved.to.pile == "hand":
        unclear = is_a_figure if _is_a_selection(latest) else is_out_of_play(noun_of(latest))
    else:  # "archive 2 cards. Discard 1"
        is_gone = mentions.is_from_a_pile(latest, noun_of(latest)) or mentions.has_left_play(latest)
        unclear = is_a_figure and _is_a_selection(latest) and is_gone
        unclear = unclear and not (is_by_another(site, latest) and has_same_verb(site, latest))
    was_random = getattr(latest.node, "random", False) and has_same_verb(site, latest)
    if unclear or was_random:
        raise refusal(
            'Say which cards these are, as in "of them" or "a card from your hand".', site.node, "ambiguous"
        )


def with_shown_cards_drawn(draft: fx.Ability) -> fx.Ability:
    """In "reveal the top 3 cards of your deck. Draw one", it is one of those."""
    if not (contains(draft, fx.Draw) and contains(draft, fx.LookAt, fx.Reveal)):
        return draft
    shown: Site | None = None
    for site in mentions.sites_in(draft, ()):
        node = site.node
        if isinstance(node, fx.Top):
            shown = site if _is_only_shown(site) else None
        elif isinstance(node, fx.Shuffle) or (isinstance(node, fx.Put) and node.to.pile == "deck"):
            shown = None
        elif shown and isinstance(node, fx.Draw) and isinstance(node.amount, fx.Number) and node.label:
            start, end = start_of(node.label), end_of(node.label)
            if end - start == 2:  # the verb and the number, with no noun
                _check_drawn_among(site, shown, draft)
                rest = drafts.Rest(bare=True, label=label_for(start + 1, end, 1))
                some = fx.Pick(among=rest, count=node.amount, label=label_for(start + 1, end))
                hand = fx.Zone(pile="hand", player=drafts.DOER)
                draft = with_replaced(draft, node, fx.Put(cards=some, to=hand, drawn=True, label=node.label))
    return draft


def _is_only_shown(site: Site) -> bool:
    """Whether these are several top cards of your deck, which are looked at or revealed and stay there."""
    top, clause = site.node, site.parent and site.parent.node
    verbs = clause.effects if isinstance(clause, drafts.Shared) else (clause,)
    several = top.count != fx.ONE and top.zone.pile == "deck" and not contains(top.zone, fx.Opponent)
    return several and all(isinstance(verb, fx.LookAt | fx.Reveal) for verb in verbs)


def _check_drawn_among(draw: Site, shown: Site, draft: fx.Ability) -> None:
    """As a reward, for more cards than were shown, or once those are dealt with, it may be a plain draw."""
    count, test = shown.node.count, draw.enclosing(fx.If, drafts.Per)
    between = [one.node for one in mentions.sites_in(draft, ()) if shown.start < one.start < draw.start]
    picks = [one for one in between if isinstance(one, fx.Pick)]
    wanted = draw.node.amount.value + sum(getattr(one.count, "value", 0) for one in picks)
    spoken_of = sum(isinstance(one, drafts.Pronoun | drafts.Definite | drafts.Rest) for one in between)
    too_many = isinstance(count, fx.Number) and wanted > count.value
    if (test and not shown.is_within(test)) or too_many or spoken_of > len(picks):
        message = 'This may be of the cards shown, or from the top. Write "of them", or "cards".'
        raise refusal(message, draw.node, "ambiguous")


def is_random_again(pick: Site, earlier: list[Site]) -> bool:
    """In "they discard a random card. They discard another", that is random too."""
    picks = [one for one in earlier if isinstance(one.node, fx.Pick) and has_same_verb(pick, one)]
    if not (picks and isinstance(pick.node, fx.Pick)):
        return False
    last = picks[-1].node
    return last.random or any(getattr(node, "how", None) == "random" for node in nodes_in(last))
