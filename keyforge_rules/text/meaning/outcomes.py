"""Binding what asks after the cards of an earlier verb: "destroyed this way", "if it survives"."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import mentions, routes, term_references
from keyforge_rules.text.meaning.context import Context, Found
from keyforge_rules.text.meaning.mentions import Site, clause_of
from keyforge_rules.text.meaning.participles import was_done_by
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import CREATURE, opponent_of, said_of
from keyforge_rules.text.trees import changed, contains, nodes_in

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
    participle, who = site.node.verb, player_named(cx, site)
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
        return own or verbs, () if own else share_of(verbs, who, site)
    return by_each, share_of(by_each, who, site)


def share_of(verbs: list[Site], who: fx.Player, site: Site) -> tuple[fx.Filter, ...]:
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


def player_named(cx: Context, site: Site) -> fx.Player | None:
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
        verbs, owners = routes.on_route(cx, site, _with_those_on_subject(cx, site, verbs))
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


def _with_those_on_subject(cx: Context, site: Site, verbs: list[Site]) -> list[Site]:
    """In "if both are destroyed", an earlier verb counts too if one of the cards was its object alone."""
    about = site.enclosing(drafts.About)
    if about is None or site.is_under(drafts.About, "subject"):
        return verbs
    clauses = [clause_of(verb) for verb in verbs]
    parts = set(nodes_in(cx.bound(about.node.subject), fx.Those, fx.This, fx.Host))
    parts -= {one.cards for one in cx.mentions if any(map(one.site.is_within, clauses))}
    holders = [one.site.parent for one in cx.mentions if one.cards in parts]
    earlier = cx.before(verbs[0], lambda node: node.label and _may_do(of_cards(site.node.verb), node))
    return [verb for verb in earlier if verb not in verbs and clause_of(verb) in holders] + verbs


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
