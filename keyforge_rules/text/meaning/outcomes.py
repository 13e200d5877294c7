"""Binding what asks after an earlier verb: "destroyed this way", "that many"."""

from __future__ import annotations

from collections.abc import Callable

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.effects.declared_verbs import VERBS, verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import mentions, rivals, routes, term_references
from keyforge_rules.text.meaning.context import Context, Found, the_latest
from keyforge_rules.text.meaning.mentions import NAMED_OUTRIGHT, Site, clause_of
from keyforge_rules.text.meaning.participles import is_measured_by, was_done_by
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import CREATURE, is_single, is_stable, opponent_of, said_of
from keyforge_rules.text.trees import changed, contains, filled, nodes_in

_THROWN = ("heads", "tails", "rolled")
_UNITS = {kind: verb.unit for kind, verb in VERBS.items() if verb.unit}
_ALWAYS_IN_FULL = verbs_where(lambda verb: verb.in_full)
_IN_A_DISCARD_PILE = drafts.Located(zones=(fx.Zone(pile="discard"),))
_UNDONE: dict[type, fx.Filter] = {
    fx.Flip: fx.InState(state="token"),
    fx.Heal: fx.InState(state="damaged"),
    fx.Ready: fx.InState(state="exhausted"),
    fx.Exhaust: fx.InState(state="ready"),
    fx.Unstun: fx.InState(state="stunned"),
    fx.TakeControl: fx.ControlledBy(player=fx.OPPONENT),
}


def verbs_for(cx: Context, site: Site, participle: str | None, *, every: bool = False) -> list[Site]:
    """The earlier verbs that did it: those of the latest sentence that has any, with any that they replace.

    With `every`, those of earlier sentences too, as far back as a "this way" that has already counted them.
    """
    own = site.enclosing(drafts.Per, drafts.Shared) or (site.parent if site.field == "count" else None)
    verbs = cx.before(site, lambda node: node.label is not None and _may_do(participle, node))
    if participle == "chosen" and not verbs:  # any verb chooses its own "a creature"
        verbs = cx.before(site, lambda node: node.label is not None and isinstance(node, fx.CardVerb))
        verbs = [verb for verb in verbs if isinstance(clause_of(verb).node.cards, fx.Pick)]
    if participle == "healed" and not verbs:  # to remove damage is to heal it, in everyday words
        verbs = cx.before(site, lambda node: node.label is not None and _removes_damage(node))
    if participle == "moved" and not verbs and isinstance(site.node, drafts.Result):  # from pile to pile
        verbs = cx.before(site, lambda node: node.label is not None and isinstance(node, fx.Put))
    if (
        participle in ("discarded", "lost cards") and not verbs
    ):  # a token's hidden face may not stay in play (FLIP-5)
        verbs = cx.before(site, lambda node: node.label is not None and isinstance(node, fx.Flip))
    verbs = [verb for verb in verbs if not (own and verb.is_within(own)) and _did_just_that(verb, participle)]
    if participle == "removed":  # a stun counter was, if the words said so
        verbs = [
            verb
            for verb in verbs
            if not isinstance(verb.node, fx.Unstun) or "stun" in cx.wording.of(verb.node)
        ]
    if cx.wording.of(site.node)[-2:] == ["this", "damage"]:  # and not by the verbs beside it
        verbs = [verb for verb in verbs if not isinstance(verb.node, fx.Destroy)] or verbs
    if not verbs:
        return []
    last = verbs[-1]
    branches = last.enclosing(drafts.Instead, drafts.Otherwise) and site.sentence != last.sentence
    first = last.sentence - bool(branches)
    if every:
        asked = (one for one in cx.sites if getattr(one.node, "verb", "") == participle)
        first = min(first, max((one.sentence + 1 for one in asked if one.start < last.start), default=0))
    return [verb for verb in verbs if verb.sentence >= first and not mentions.is_other_option(verb, site)]


def _removes_damage(node: fx.Node) -> bool:
    return isinstance(node, fx.RemoveCounters) and node.counter == "damage"


def _may_do(participle: str | None, node: fx.Node) -> bool:
    if participle is None and isinstance(node, fx.Choose):
        return isinstance(node.what, drafts.Subject)
    return was_done_by(participle, node) or (
        isinstance(node, fx.PlayerVerb) and participle in VERBS[type(node)].also
    )


def _did_just_that(verb: Site, participle: str | None) -> bool:
    """Tells apart what one kind of node does in several ways."""
    node = verb.node
    if participle == "chosen":
        return not isinstance(node, fx.Choose) or isinstance(node.what, drafts.Subject)
    if participle == "shuffled" and isinstance(node, fx.Put):
        return node.position == "shuffled"
    if participle == "found":  # by a search, or by going through a pile until it turns up
        return isinstance(node, fx.Search) or verb.enclosing(fx.Until) is not None
    if participle == "changed control" and isinstance(node, fx.Swap):
        return node.control
    if participle == "grafted" and isinstance(node, fx.Put):
        return node.to.pile == "grafted"
    if participle and isinstance(node, fx.GainChains | fx.GainCounters):
        gains = all(getattr(part, "value", 0) >= 0 for part in node.amount.walk())
        return gains == (participle == "gained")
    if participle == "sacrificed":
        cards = clause_of(verb).node.cards
        own = (fx.ControlledBy(player=fx.YOU), fx.ControlledBy(player=drafts.DOER))
        yours = isinstance(cards, drafts.Referring | fx.Together) or any(one in own for one in said_of(cards))
        return isinstance(node, fx.Destroy) and yours
    return True


def affected(cx: Context, verbs: list[Site], participle: str) -> fx.Cards:
    """The cards to which the verbs really did that."""
    parts: list[fx.Cards] = []
    for verb in verbs:
        if participle == "chosen":
            parts.append(object_of(cx, verb))
        else:
            indirect = participle.startswith(("destroyed", "lost")) and isinstance(
                verb.node, fx.DealDamage | fx.Use
            )
            cards = fx.Those(of=verb.node.label, role="destroyed" if indirect else "main")
            fell = participle in ("discarded", "lost") and isinstance(verb.node, fx.Flip)
            parts.append(fx.Each(among=cards, where=(_IN_A_DISCARD_PILE,)) if fell else cards)
    return parts[0] if len(parts) == 1 else fx.Together(parts=tuple(parts))


def object_of(cx: Context, verb: Site) -> fx.Cards:
    """The cards that the verb was aimed at."""
    cards: fx.Cards = clause_of(verb).node.cards
    return cx.bound(cards) if isinstance(cards, drafts.Referring) else fx.Those(of=cards.label)


def of_cards(participle: str) -> str:
    """Cards are "lost" in other ways than æmber is."""
    return "lost cards" if participle == "lost" else participle


def of_player(cx: Context, site: Site, verbs: list[Site]) -> tuple[list[Site], tuple[fx.Filter, ...]]:
    """For "that you destroyed": the verbs that were that player's, and the test of which cards were."""
    participle, who = site.node.verb, _player_named(cx, site)
    if who is None:
        swapped_in = participle == "taken" and any(isinstance(verb.node, fx.Swap) for verb in verbs)
        return verbs, (fx.ControlledBy(player=fx.YOU),) if swapped_in else ()
    if participle in ("received", "given"):
        return verbs, (fx.ControlledBy(player=who if participle == "received" else opponent_of(who)),)
    if participle == "lost":
        return verbs, (fx.ControlledBy(player=who),)
    doers = {verb: term_references.doer_of(cx, verb) for verb in verbs}
    own = [verb for verb, doer in doers.items() if doer in (who, None)]
    by_each = [verb for verb, doer in doers.items() if isinstance(doer, fx.ThatPlayer) and verb not in own]
    if own or not by_each:
        # A command is yours, but "if they discard a creature" may be said of their deck all the same.
        return own or verbs, () if own else _whose(verbs, who, site)
    return by_each, _whose(by_each, who, site)


def _whose(verbs: list[Site], who: fx.Player, site: Site) -> tuple[fx.Filter, ...]:
    """Where each player did it to their own cards, those of one of them."""
    cards = [getattr(clause_of(verb).node, "cards", None) for verb in verbs]
    if all(
        isinstance(verb.node, fx.Draw) or (one and contains(one, fx.Zone))
        for verb, one in zip(verbs, cards, strict=True)
    ):
        return (fx.OwnedBy(player=who),)
    if all(one is None or contains(one, fx.ControlledBy) for one in cards):
        return (fx.ControlledBy(player=who),)
    raise refusal("Which of the cards this player dealt with cannot be told.", site.node)


def _player_named(cx: Context, site: Site) -> fx.Player | None:
    """Who is said to have done it: a player in the phrase itself, or the subject of its condition."""
    named: fx.Player | None = site.node.player
    if not isinstance(named, drafts.Someone):
        own = cx.child(site, "player")  # it may come later in the words, and so not be bound yet
        found = term_references.player(cx, own) if own and isinstance(named, drafts.PlayerPronoun) else None
        return named and unlabelled(found.meaning if found else cx.bound(named))  # type: ignore[return-value]
    subject = cx.child(site.enclosing(drafts.About), "subject")
    anyone = (
        subject is None
        or not isinstance(subject.node, fx.Player)
        or (isinstance(subject.node, fx.EachPlayer | fx.PickPlayer) and not _is_spoken_of_again(site))
    )
    return None if anyone or subject is None else term_references.player_at(cx, subject)


def _is_spoken_of_again(site: Site) -> bool:
    """In "if a player discards a creature this way, they lose 1 æmber", each is asked about their own."""
    branch = site.enclosing(fx.If)
    return branch is not None and contains(branch.node.then, drafts.PlayerPronoun)


def result(cx: Context, site: Site) -> Found | None:
    """For "destroyed this way"."""
    participle, about = site.node.verb, site.enclosing(drafts.About)
    if participle == "survived":
        return _survivors(cx, site)
    of_one_card = site.enclosing(fx.Condition) is not None and not site.enclosing(fx.Count)
    routed = site.node.to or site.node.source
    if verbs := verbs_for(cx, site, of_cards(participle), every=bool(routed) or not of_one_card):
        verbs, owners = routes.on_route(cx, site, verbs)
        if not verbs:
            return None
        verbs, whose = of_player(cx, site, verbs)
        whose += owners
        cards = affected(cx, verbs, participle)
        _describe_as_they_were(cx, site, verbs)
        return Found(fx.Each(among=cards, where=whose) if whose else cards, verbs)
    event = cx.event_around(site)
    if about and event and {ACTS[act].ends for act in event.node.acts} == {participle}:  # "if it survived"
        return Found(drafts.Departed())
    foe = cx.bound(about.node.subject) if about and participle == "destroyed" else None
    foe = foe and _as_fighters(cx, site, foe)
    fought = mentions.is_in_a_fight(site) and not _is_before_the_fight(site)
    if about and isinstance(foe, fx.Together) and contains(foe, fx.Foe) and fought:
        return _of_both_fighters(cx, site, about, unlabelled(foe))
    by_counters = isinstance(foe, fx.Those | fx.This | fx.Host | fx.Foe) and cx.before(site, _may_kill)
    if not (by_counters or (isinstance(foe, fx.Foe | fx.This) and fought)):
        return None
    # "After Fight: If the attacked creature was destroyed": the fight itself did it, or else the counters.
    assert foe is not None
    deaths = fx.Occurrences(event=fx.Event(acts=("destroy",), cards=unlabelled(foe)))
    died = fx.Where(condition=fx.Compare(left=deaths, comparison=">=", right=fx.ONE))
    alone = about is not None and len(getattr(about.node.said, "where", ())) == 1  # nothing else is asked
    if about and alone and (site.enclosing(fx.Non) or not isinstance(about.node.subject, fx.Foe)):
        named = changed(
            deaths, event=changed(deaths.event, cards=changed(foe, label=about.node.subject.label))
        )
        death = changed(died.condition, left=named)  # a later "it" is this creature
        test = fx.Not(condition=death) if site.enclosing(fx.Non) else death
        cx.rewrite(about, lambda _: test)
    return Found(fx.Each(among=unlabelled(foe), where=(died,)))


def _is_before_the_fight(site: Site) -> bool:
    """Under "Before Fight:", nothing tells yet who survives, unless the test waits for an event."""
    label = site.enclosing(fx.Timed)
    return label is not None and "before fight" in label.node.timings and not site.enclosing(fx.Triggered)


def _as_fighters(cx: Context, site: Site, cards: fx.Node) -> fx.Node:
    """The attacked creature, or both fighters, if the cards point back to them; or else the cards.

    For "If the attacked creature is destroyed, …. If it survived, …", and "…, if both survived".
    """
    if isinstance(cards, fx.Together):
        pair = changed(cards, parts=tuple(_as_fighters(cx, site, part) for part in cards.parts))
        return pair if _are_both_fighters(pair) else cards
    if not isinstance(cards, fx.Those):
        return cards
    named = (cx.bound(one.node) for one in cx.before(site, lambda node: node.label == cards.of))
    return next((one for one in named if isinstance(one, fx.Foe) or _are_both_fighters(one)), cards)


def _are_both_fighters(cards: fx.Node) -> bool:
    return isinstance(cards, fx.Together) and set(map(unlabelled, cards.parts)) == {
        fx.THIS,
        fx.Foe(of=fx.THIS),
    }


def _of_both_fighters(cx: Context, site: Site, about: Site, pair: fx.Together) -> Found | None:
    """For "After Fight: If both creatures survive", where nothing else is asked of them."""
    asked = nodes_in(about.node.said, fx.Is)
    if (
        not getattr(about.node.subject, "count", None)
        or [len(one.where) for one in asked] != [1]
        or contains(about.node, fx.Not, fx.Or)
    ):
        return None
    deaths = (fx.Occurrences(event=fx.Event(acts=("destroy",), cards=card)) for card in pair.parts)
    died = [fx.Compare(left=times, comparison=">=", right=fx.ONE) for times in deaths]
    tests = tuple(fx.Not(condition=one) if site.enclosing(fx.Non) else one for one in died)
    cx.rewrite(about, lambda _: fx.And(conditions=tests))
    return Found(pair)


def _may_kill(node: fx.Node) -> bool:
    return isinstance(node, fx.AddCounters | fx.MoveCounters) and node.counter in ("damage", "-1 power")


def _describe_as_they_were(cx: Context, site: Site, verbs: list[Site]) -> None:
    """In "each damaged creature healed this way", the adjective is one that the verb has undone."""
    described = site.enclosing(fx.Each)
    undone = _UNDONE.get(type(verbs[-1].node))
    if described is None or undone not in described.node.where:
        return
    if isinstance(verbs[-1].node, fx.TakeControl) and term_references.doer_of(cx, verbs[-1]) != fx.YOU:
        return
    gone = {undone}
    if isinstance(verbs[-1].node, fx.Flip):
        if verbs[-1].node.face == "down":
            return
        if not all(undone in said_of(clause_of(verb).node.cards) or verb.node.face for verb in verbs):
            raise refusal(
                "This can be read in two ways: tokens before the flip, or after it.", site.node, "ambiguous"
            )
        gone.add(CREATURE)
    cx.rewrite(described, lambda each: changed(each, where=tuple(f for f in each.where if f not in gone)))


def _survivors(cx: Context, site: Site) -> Found | None:
    """The cards that damage or destruction was aimed at, and that it did not destroy."""
    verbs = verbs_for(cx, site, "destroyed")
    if len(verbs) != 1 or getattr(verbs[0].node, "splash", None):
        return None
    spared = fx.Non(filters=(fx.Among(cards=affected(cx, verbs, "destroyed")),))
    return Found(fx.Each(among=object_of(cx, verbs[0]), where=(spared,)), verbs)


# Amounts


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
        if word.unit and not all(_deals_in(verb, word.unit) for verb in verbs):
            return None
    else:
        verbs = [verb for verb in verbs_for(cx, site, word.verb, every=True) if _deals_in(verb, word.unit)]
        if cards := routes.one_for_each_card(cx, site, verbs):
            return Found(cards, verbs)
        if _counts_cards_healed(cx, site, verbs):
            return Found(fx.Count(cards=affected(cx, verbs, "healed")), verbs)
        verbs = routes.at_holder(cx, site, verbs)
    if word.verb is None and verbs and (share := _own_share(site, verbs[-1])):
        return Found(share, verbs[-1:])
    who = _player_named(cx, site) if verbs else None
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
        if (
            of_both
            and branch
            and site.enclosing(fx.Condition)
            and not contains(branch.node, drafts.PlayerPronoun)
        ):
            raise refusal('Say whose this is, as in "each player who rolled a 6".', word, "ambiguous")
        return _thrown(site, verbs)
    parts = tuple(_how_much(cx, verb) for verb in verbs)
    if word.shortfall:
        parts = tuple(changed(part, shortfall=True) for part in parts)
    return Found(parts[0] if len(parts) == 1 else fx.Sum(parts=parts), verbs)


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
    return fx.Count(cards=fx.Each(among=fx.Those(of=verb.node.label), where=_whose([verb], who, site)))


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
    verbs = verbs_for(cx, site, None, every=True)
    telling = [verb for verb in verbs if not _is_foregone(verb)]
    if not telling:
        return [] if _carried(cx, site, None) else (list(filter(_states_a_number, verbs)) or verbs)[-1:]
    meant = the_latest(site, [(verb, clause_of(verb)) for verb in telling])
    if meant and meant is not verbs[-1] and _states_a_number(meant) and _states_a_number(verbs[-1]):
        raise AmbiguityError(site.node.label, [[meant.node.label], [verbs[-1].node.label]])
    if meant:
        rivals.check_amount_is_whole(site, meant, verbs)
    return [meant] if meant else []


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
