"""Binding what asks how much an earlier verb did: "that many", "for each æmber lost this way"."""

from __future__ import annotations

from collections.abc import Callable

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS, verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import mentions, rivals, routes, term_references
from keyforge_rules.text.meaning.context import Context, Found, the_latest
from keyforge_rules.text.meaning.mentions import NAMED_OUTRIGHT, Site, clause_of
from keyforge_rules.text.meaning.outcomes import affected, object_of, player_named, share_of, verbs_for
from keyforge_rules.text.meaning.participles import is_measured_by
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal, verbs_in
from keyforge_rules.text.narrowing import is_single, is_stable, opponent_of
from keyforge_rules.text.trees import changed, contains, filled, nodes_in

_THROWN = ("heads", "tails", "rolled")
_UNITS = {kind: verb.unit for kind, verb in VERBS.items() if verb.unit}
_ALWAYS_IN_FULL = verbs_where(lambda verb: verb.in_full)


def amount(cx: Context, site: Site) -> Found | None:
    """For "that many", and "for each æmber lost this way"."""
    word: drafts.AmountDone = site.node
    if word.verb is None and (tested := _amount_tested(cx, site)):
        return tested
    if word.verb is None:
        verbs = _counting_verb(cx, site)
        numbers = cx.before(site, _is_a_chosen_number)
        if numbers and not verbs and not word.unit:
            return Found(fx.ThatAmount(of=numbers[-1].node.label), numbers[-1:])
        if verbs and not word.unit and cx.wording.of(word)[:1] == ["for"]:
            _check_what_each_is(cx, site, verbs[-1])
        if verbs:
            _check_verb_has_one_amount(cx, site, verbs[-1])
        if word.unit and not all(_deals_in(verb, word.unit) for verb in verbs):
            return None
    else:
        verbs = [verb for verb in verbs_for(cx, site, word.verb, every=True) if _deals_in(verb, word.unit)]
        if cards := routes.one_for_each_card(cx, site, verbs):
            return Found(cards, verbs)
        if _counts_cards_healed(cx, site, verbs):
            return Found(fx.Count(cards=affected(cx, verbs, "healed")), verbs)
        verbs = routes.at_holder(cx, site, verbs)
    if verbs:
        _check_whole_is_meant(cx, site, verbs[-1])
    if word.verb is None and verbs and (share := _own_share(site, verbs[-1])):
        return Found(share, verbs[-1:])
    who = player_named(cx, site) if verbs else None
    own = [one for one in verbs if who is None or term_references.doer_of(cx, one) in (who, None)]
    if verbs and not own:
        if not (_is_by_each_player(verbs[-1]) and hasattr(verbs[-1].node, "amount")):
            raise refusal("It was not that player who did this.", word, "unbound-reference")
        part: fx.Node = fx.ThatAmount(of=verbs[-1].node.label, shortfall=word.shortfall)
        part = _thrown(site, verbs[-1:]).meaning if word.verb in _THROWN else part
        return Found(changed(part, player=who), verbs[-1:])
    verbs = own
    if not verbs:
        return None if word.holder else _carried(cx, site, word.verb)
    verbs = [verb for verb in verbs if getattr(verb.node, "counter", "") == word.unit] or verbs
    for verb in verbs:
        if word.unit and getattr(verb.node, "counter", "") is None:
            _count_apart(cx, verb, word.unit)
    if word.verb in _THROWN:
        branch, clause = site.enclosing(fx.If), verbs[-1].enclosing(drafts.Does)
        of_both = _is_by_each_player(verbs[-1]) and clause and not site.is_within(clause)
        test = branch if site.enclosing(fx.Condition) else None
        one_result = word.verb == "rolled" and not word.in_all and not test and who is None
        sentence = mentions.sentence_around(site)
        asking = test or (sentence if one_result else None)
        if of_both and asking and not contains(asking.node, drafts.PlayerPronoun):
            raise refusal('Say whose this is, as in "each player who rolled a 6".', word, "ambiguous")
        if "both" in cx.wording.of(word):
            _check_are_two(site, verbs[-1])
        return _thrown(site, verbs)
    parts = tuple(_how_much(cx, verb) for verb in verbs)
    if word.shortfall:
        parts = tuple(changed(part, shortfall=True) for part in parts)
    return Found(parts[0] if len(parts) == 1 else fx.Sum(parts=parts), verbs)


def _check_what_each_is(cx: Context, site: Site, verb: Site) -> None:
    """A bare "for each" after "deal 2 damage to each creature" may count the damage, or the creatures."""
    cards = getattr(clause_of(verb).node, "cards", None)
    of_several = (
        hasattr(verb.node, "amount") and isinstance(cards, fx.Each | fx.Pick) and not is_single(cards)
    )
    last = verbs_for(cx, site, None, every=True)[-1]
    if of_several or (last is not verb and _states_a_number(last)):
        raise refusal(
            'Say what is counted, as in "for each creature healed this way".', site.node, "ambiguous"
        )


def _check_verb_has_one_amount(cx: Context, site: Site, verb: Site) -> None:
    """After "remove all æmber and damage", "that much" may be either, or both."""
    mates = (one for one in verbs_for(cx, site, None, every=True) if one.start == verb.start)
    units = {getattr(one.node, "counter", _UNITS.get(type(one.node))) for one in mates}
    if len(units - {None}) > 1 and not site.node.unit:
        message = 'More than one amount comes before this. Say which, as with "for each … this way".'
        raise refusal(message, site.node, "ambiguous")


def _check_whole_is_meant(cx: Context, site: Site, verb: Site) -> None:
    """After "deal 2 damage to each creature", "deal the same damage" may be 2, or all that was dealt."""
    done, said = verb.node, cx.wording.of(site.node)
    if not hasattr(done, "amount") or getattr(done, "divided", None) or said[:1] == ["for"]:
        return
    cards = getattr(clause_of(verb).node, "cards", None)
    to_several = isinstance(cards, fx.Each | fx.Pick | fx.Together) and not is_single(cards)
    to_several |= bool(getattr(cards, "plural", False) or getattr(done, "splash", None))
    by_both = _is_by_each_player(verb) and not _is_by_each_player(site)
    one_for_one = isinstance(done, fx.RollDice) or (
        isinstance(done, fx.DealDamage) and site.enclosing(fx.DealDamage)
    )
    if (to_several or by_both) and ("same" in said or (site.node.verb is None and one_for_one)):
        message = 'This may be the amount for one, or for all together. Give a number, or say "for each".'
        raise refusal(message, site.node, "ambiguous")


def _counts_cards_healed(cx: Context, site: Site, verbs: list[Site]) -> bool:
    """After several cards are healed, "for each one healed" counts them, and not the damage."""
    if site.node.verb != "healed" or site.node.unit or not verbs:
        return False
    said = cx.wording.of(site.node)
    if said[:1] != ["for"] or any(word.isdigit() and word != "1" for word in said):
        return False
    cards = [clause_of(verb).node.cards for verb in verbs]
    return not all(
        is_single(one) or isinstance(one, NAMED_OUTRIGHT) or not getattr(one, "plural", True) for one in cards
    )


def _own_share(site: Site, verb: Site) -> fx.Amount | None:
    """In "each player discards their hand. Each player draws that many cards", each counts their own."""
    clause = site.enclosing(drafts.Does)
    if not (clause and _is_by_each_player(site) and _is_by_each_player(verb)) or verb.is_within(clause):
        return None
    who = fx.ThatPlayer(of=clause.node.player.label)
    if hasattr(verb.node, "amount"):
        return fx.ThatAmount(of=verb.node.label, player=who)
    return fx.Count(cards=fx.Each(among=fx.Those(of=verb.node.label), where=share_of([verb], who, site)))


def _is_a_chosen_number(node: fx.Node) -> bool:
    return isinstance(node, fx.PickValue) and getattr(node.among, "attribute", None) == "power"


def _thrown(site: Site, verbs: list[Site]) -> Found:
    """What the coins or dice show."""
    word, last = site.node, verbs[-1]
    looped = mentions.is_repeated(last, site) and not _is_by_each_player(last)
    singular = word.of_one or (word.verb == "rolled" and not word.in_all)
    if (word.of_one and last.node.amount != fx.ONE) or (looped and singular):
        message = (
            'This may be about any one of them, or all together. Write "the total", or "for each heads".'
        )
        raise refusal(message, word, "ambiguous")
    if not mentions.are_exclusive(verbs):
        raise AmbiguityError(word.label, [[verb.node.label] for verb in verbs[-2:]], relation="be about")
    return Found(fx.ThatAmount(of=last.node.label, shortfall=word.verb == "tails"), [last])


def _check_are_two(site: Site, flip: Site) -> None:
    """ "Both coins" are two that one player has flipped."""
    if flip.node.amount != fx.Number(value=2) and not flip.enclosing(fx.Times):
        raise refusal('"Both" needs two coins that one player flips. Say which are meant.', site.node)


def _is_by_each_player(verb: Site) -> bool:
    clause = verb.enclosing(drafts.Does)
    return clause is not None and isinstance(clause.node.player, fx.EachPlayer)


def _amount_tested(cx: Context, site: Site) -> Found | None:
    """In "if it has æmber on it, gain that much", the amount that the condition measures."""
    branch = site.enclosing(fx.If)
    test = cx.child(branch, "condition")
    if test is None or site.is_within(test) or not branch:
        return None
    if any(verb.is_within(branch) for verb in verbs_for(cx, site, None, every=True)):
        return None
    measures: list[fx.Amount] = []
    for one in cx.before(site, lambda node: isinstance(node, fx.Having | fx.Compare)):
        about, node = one.enclosing(drafts.About), one.node
        subject = cx.bound(about.node.subject) if about else None
        if not one.is_within(test) or one.enclosing(fx.Each):
            continue
        if isinstance(node, fx.Having) and isinstance(subject, fx.Cards) and is_stable(subject):
            measures.append(fx.Total(quantity=node.quantity, name=node.name, cards=subject))
        elif isinstance(node, fx.Compare) and isinstance(node.right, fx.Number):
            left = filled(node.left, drafts.Someone, subject) if isinstance(subject, fx.Player) else node.left
            measures.append(unlabelled(cx.bound(left)))
        else:
            raise refusal('Say which amount is meant, as with "the difference".', site.node, "ambiguous")
    carried = _carried(cx, site, None)
    measures = [one for one in measures if not (carried and isinstance(one, fx.Count))]
    if len({*measures, *([carried.meaning] if carried and measures else [])}) > 1:
        raise refusal("More than one amount comes before this. Say which is meant.", site.node, "ambiguous")
    return Found(measures[0]) if measures else None


def _counting_verb(cx: Context, site: Site) -> list[Site]:
    """The verb that "that many" is about. One whose amount is a foregone conclusion is the last resort."""
    verbs = [verb for verb in verbs_for(cx, site, None, every=True) if not _is_of_another_case(verb, site)]
    telling = [verb for verb in verbs if not _is_foregone(verb)]
    if not telling:
        numbered = [verb for verb in verbs if _states_a_number(verb)]
        with_amounts = [verb for verb in verbs if hasattr(verb.node, "amount") or not _is_measured(verb)]
        return [] if _carried(cx, site, None) else (numbered or with_amounts)[-1:]
    meant = the_latest(site, [(verb, clause_of(verb)) for verb in telling])
    if meant and meant is not verbs[-1] and _states_a_number(meant) and _states_a_number(verbs[-1]):
        raise AmbiguityError(site.node.label, [[meant.node.label], [verbs[-1].node.label]])
    if meant and _has_another_branch(site, meant, verbs[-1]):
        raise refusal(
            "This may be about one branch, or whichever is taken. Say it in each.", site.node, "ambiguous"
        )
    if meant:
        rivals.check_amount_is_whole(site, meant, verbs)
        _check_no_other_amount(cx, site, meant, verbs[-1])
    return [meant] if meant else []


def _is_of_another_case(verb: Site, site: Site) -> bool:
    """In "if it is 4 or more, gain that much. Otherwise, lose that much", nothing was gained."""
    if site.is_under(fx.If, "otherwise"):
        branch = verb.enclosing(fx.If)
        return branch is not None and site.is_within(branch) and not verb.is_under(fx.If, "otherwise")
    return (
        site.enclosing(drafts.Otherwise) is not None
        and verb.sentence == site.sentence - 1
        and verb.is_under(fx.If, "then")
    )


def _has_another_branch(site: Site, meant: Site, last: Site) -> bool:
    """In "steal 1 æmber. If …, gain 2 instead. Draw that many cards", either may have been done."""
    branch = last.enclosing(drafts.Instead, drafts.Otherwise, fx.ChooseOne)
    if branch and isinstance(branch.node, fx.ChooseOne):
        return not site.is_within(branch) and len(verbs_in(branch.node)) > 1
    return bool(branch and not site.is_within(branch)) and type(meant.node) is not type(last.node)


def _is_measured(verb: Site) -> bool:
    """After "destroy a creature with power 3 or more", "that much" is hardly the one card."""
    return contains(clause_of(verb).node.cards, fx.Having)


def _check_no_other_amount(cx: Context, site: Site, meant: Site, last: Site) -> None:
    """Raises where "that much" may as well be an earlier amount as what the verb really did."""
    own = getattr(meant.node, "amount", None) or getattr(clause_of(meant).node, "cards", meant.node)
    unnamed = any(one.verb is None for one in nodes_in(own, drafts.AmountDone))
    handed_on = unnamed and not isinstance(meant.node, fx.Gain | fx.Draw | fx.MakeToken)
    of_the_event = isinstance(own, fx.Number) and _carried(cx, site, None) is not None
    beside = last is not meant and last.sentence == meant.sentence < site.sentence
    if (
        handed_on
        or of_the_event
        or (beside and not any(hasattr(one.node, "amount") for one in (last, meant)))
    ):
        message = 'More than one amount comes before this. Say which, as with "for each … this way".'
        raise refusal(message, site.node, "ambiguous")


def _states_a_number(verb: Site) -> bool:
    amount = getattr(verb.node, "amount", None) or getattr(
        getattr(clause_of(verb).node, "cards", None), "count", None
    )
    return isinstance(amount, fx.Number) and amount != fx.ONE


def _is_foregone(verb: Site) -> bool:
    node = verb.node
    if verb.enclosing(drafts.Per, fx.Until, fx.Times):
        return False
    if isinstance(node, fx.GainChains) and getattr(node.amount, "value", 0) < 0:  # there may be too few
        return False
    if not hasattr(node, "amount"):
        cards = clause_of(verb).node.cards
        return is_single(cards) or isinstance(cards, NAMED_OUTRIGHT) or not getattr(cards, "plural", True)
    return isinstance(node, _ALWAYS_IN_FULL) and isinstance(node.__dict__["amount"], fx.Number)


def _deals_in(verb: Site, unit: str | None) -> bool:
    if isinstance(verb.node, fx.Unstun) and unit == "stun":
        return True
    own = getattr(verb.node, "counter", _UNITS.get(type(verb.node), "cards"))
    return unit is None or own == unit or (own is None and unit not in ("amber", "damage", "armor"))


def _count_apart(cx: Context, verb: Site, counter: str) -> None:
    """To count one kind of "all counters", that kind is taken first."""
    if verb.node.amount != fx.All() or not isinstance(verb.node, fx.RemoveCounters):
        raise refusal("Counters of one kind cannot be counted here. Name the kind in both places.", verb.node)

    def in_two_steps(removal: fx.RemoveCounters) -> fx.Effect:
        each = changed(removal, cards=drafts.SUBJECT)
        steps = (changed(each, counter=counter), changed(each, label=None))
        return drafts.Shared(cards=removal.cards, effects=steps)

    cx.rewrite(verb, in_two_steps)


def _how_much(cx: Context, verb: Site) -> fx.Amount:
    node = verb.node
    if hasattr(node, "amount") or isinstance(node, fx.LoseArmor):
        return fx.ThatAmount(of=node.label)
    return fx.Count(cards=object_of(cx, verb) if isinstance(node, fx.Choose) else fx.Those(of=node.label))


def _carried(cx: Context, site: Site, participle: str | None) -> Found | None:
    """How much the trigger's event was about."""
    event = cx.event_around(site)
    if event and event.node.label is not None and is_measured_by(participle, event.node):
        return Found(fx.ThatAmount(of=event.node.label), (event,))
    return None


def amber(cx: Context, site: Site) -> Found | None:
    """For "it", of æmber: the pool that was last tested, or else the event's æmber."""
    if site.parent and isinstance(site.parent.node, fx.AddCounters | fx.MoveCounters):
        return _amber_diverted(cx, site)
    pools = _tests(cx, site, lambda test: isinstance(test.left, fx.Held) and test.left.quantity == "amber")
    if pools:
        return Found(drafts.Pool(player=pools[-1].left.__dict__["player"]))
    named = cx.before(
        site,
        lambda node: (
            isinstance(node, drafts.Pool | fx.Held) and getattr(node, "quantity", "amber") == "amber"
        ),
    )
    if named and not _carried(cx, site, None):
        return Found(drafts.Pool(player=cx.bound(named[-1].node.player)))
    return _carried(cx, site, None)


def _amber_diverted(cx: Context, site: Site) -> Found | None:
    """In "if you would lose æmber, put that æmber on it instead", it comes from where it would have."""
    event, verb = cx.event_around(site), site.parent
    if not (event and verb and site.enclosing(drafts.Instead) and event.node.player):
        return None
    doer = unlabelled(event.node.player)
    doer = doer if doer in (fx.YOU, fx.OPPONENT) else fx.ThatPlayer(of=event.node.label)
    sources = {("gain",): None, ("lose",): doer, ("steal",): opponent_of(doer)}
    if event.node.acts not in sources:
        return None
    source = sources[event.node.acts]
    if source and isinstance(verb.node, fx.AddCounters):
        cx.rewrite(
            verb,
            lambda put: fx.MoveCounters(
                counter="amber", source=source, to=put.cards, amount=put.amount, label=put.label
            ),
        )
    return _carried(cx, site, None)


def difference(cx: Context, site: Site) -> Found | None:
    """The gap between the two amounts that were last compared."""
    tests = _tests(cx, site, lambda test: test.comparison in "<>" and not isinstance(test.right, fx.Number))
    if not tests:
        return None
    more, less = (tests[-1].left, tests[-1].right)[:: 1 if tests[-1].comparison == ">" else -1]
    if site.enclosing(drafts.Otherwise) or site.is_under(fx.If, "otherwise"):
        more, less = less, more
    elif site.enclosing(fx.Condition) or not (
        site.enclosing(fx.If, fx.While, fx.Standing) or cx.before(site, _opens_options)
    ):
        return Found(fx.Sum(parts=(fx.Excess(amount=more, over=less), fx.Excess(amount=less, over=more))))
    return Found(fx.Excess(amount=more, over=less))


def _opens_options(node: fx.Node) -> bool:
    return isinstance(node, drafts.Options)


def _tests(cx: Context, site: Site, fits: Callable[[fx.Compare], bool]) -> list[fx.Compare]:
    tests = []
    for test in cx.before(site, lambda node: isinstance(node, fx.Compare) and fits(node)):
        about = test.enclosing(drafts.About)
        tests.append(cx.bound(filled(test.node, drafts.Someone, about.node.subject) if about else test.node))
    return tests
