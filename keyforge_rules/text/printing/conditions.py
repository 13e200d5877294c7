"""Whether."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text.meaning.hidden_faces import asks_of_hidden_face, departed_creatures
from keyforge_rules.text.narrowing import CREATURE, STABLE, again, opponent_of
from keyforge_rules.text.printing import (
    amounts,
    contests,
    history,
    nouns,
    players,
    properties,
    references,
    selectors,
    values,
)
from keyforge_rules.text.printing.discourse import Discourse, Mention, Rank
from keyforge_rules.text.printing.shapes import ZERO, controller_in, without
from keyforge_rules.text.printing.words import (
    AMBER,
    Phrase,
    house_name,
    indefinite,
    no_printing,
    past,
    simple_past,
    spaced,
)

_ATTACKING = fx.InState(state="attacking")
_SIDES = ("heads", "tails")
_RELATIONS = {"==": "equal to", ">=": "equal to or greater than", "<=": "equal to or less than"}
_OTHER_PARITY = {"odd": "even", "even": "odd"}
_SAID_OF_THE_DOER = {
    "discarded": "discard",
    "revealed": "reveal",
    "purged": "purge",
    "archived": "archive",
    "drawn": "draw",
}


def condition(test: fx.Condition, cx: Discourse, *, negated: bool = False) -> str:
    """The clause that follows "if"."""
    with cx.within(Rank.PROMINENT, test=True):
        cx.next_clause()
        words = _condition(test, cx, negated)
    cx.next_clause()
    return words


def _condition(test: fx.Condition, cx: Discourse, negated: bool) -> str:
    no = negated and "not"
    match test:
        case fx.Exists(
            cards=fx.Each(among=fx.Those() as token, zones=(fx.Zone(player=None),), where=tests)
        ) if (gone := departed_creatures(cx.roots[0]).get(token.of)) and asks_of_hidden_face(
            tests, token=gone[1]
        ):
            return _condition(fx.Is(cards=token, where=tests), cx, negated)
        case fx.Not():
            return _condition(test.condition, cx, not negated)
        case fx.And(
            conditions=(fx.Is(where=(state,)) as first, fx.Is(cards=fx.Foe(of=fighter)) as second)
        ) if state == _ATTACKING and fighter == first.cards and not negated:
            return f"{condition(first, cx)} {foe(second.where, cx)}"
        case fx.And(
            conditions=(fx.Not(condition=fx.PlayerIs(player=fx.YOU) as yours), fx.Not() as theirs)
        ) if (
            not negated and yours.state != "active" and theirs.condition == yours.replace(player=fx.OPPONENT)
        ):
            return f"neither player is {yours.state}"
        case fx.And(
            conditions=(
                fx.Is() as kind,
                fx.Compare(left=fx.Count(cards=fx.Each() as each), comparison="==", right=fx.ONE),
            )
        ) if not negated and (each == fx.Each(where=kind.where) or kind.where == (fx.Among(cards=each),)):
            subject = _subject(kind.cards, cx)
            return f"{subject} {subject.be} the only {nouns.nominal(each, cx)}"
        case fx.And() | fx.Or():
            word = " and " if isinstance(test, fx.And) != negated else " or "
            return word.join(condition(part, cx, negated=negated) for part in test.conditions)
        case fx.Did():
            return _did(test, cx, negated)
        case fx.TideIs():
            return spaced(
                "the tide is",
                no,
                test.level,
                test.player != fx.YOU and f"for {players.player(test.player, cx)}",
            )
        case fx.PlayerIs(state="active") if test.player != cx.silent:
            return spaced("it is", no, players.whose(test.player, cx), "turn")
        case fx.PlayerIs():
            who = players.subject(test.player, cx)
            return spaced(who, who.be, no, "the active player" if test.state == "active" else test.state)
        case fx.Is():
            return _is(test, cx, negated)
        case fx.Exists():
            return _exists(amounts.described(test.cards), cx, negated)
        case fx.Overlap():
            return _overlap(test, cx, negated)
        case fx.Parity():
            return _parity(test.replace(parity=_OTHER_PARITY[test.parity]) if negated else test, cx)
        case fx.Compare():
            return _compare(test, cx, negated)
    raise no_printing(test)


def as_comparison(test: fx.Condition) -> fx.Condition:
    """The condition, with "there is one" and "there is none" as tests of a count."""
    match test:
        case fx.Exists(cards=cards):
            return fx.Compare(left=fx.Count(cards=cards), comparison=">=", right=fx.ONE)
        case fx.Not(condition=fx.Exists(cards=cards)):
            return fx.Compare(left=fx.Count(cards=cards), comparison="==", right=ZERO)
    return test


def foe(filters: tuple[fx.Filter, ...], cx: Discourse) -> str:
    """What follows "is attacking"."""
    match filters:
        case (fx.Among(cards=cards),):
            return selectors.single(cards, cx).text
    with cx.within(Rank.MINOR):
        return selectors.single(fx.Each(where=filters), cx).text


def in_play(each: fx.Each, cx: Discourse, *, plural: bool = True) -> str:
    """The description, ending in "in play" if nothing else follows its noun."""
    bare = selectors.has_possessive(without(each, *(one for one in each.where if nouns.is_other(one, cx))))
    return spaced(nouns.nominal(each, cx, plural=plural), bare and "in play")


def _doer(effect: fx.Node | None) -> fx.Player:
    if isinstance(effect, fx.Sequence) and effect.effects:
        return _doer(effect.effects[0])
    who = effect.player if isinstance(effect, fx.PlayerVerb | fx.May | fx.Choose) else fx.YOU
    return fx.YOU if isinstance(effect, fx.Unforge | fx.TakeControl) else who


def _did(test: fx.Did, cx: Discourse, negated: bool) -> str:
    deed = cx.labelled.get(test.of)
    if (
        isinstance(deed, fx.Forge)
        and not negated
        and any(isinstance(n, fx.May) and n.effect is deed for n in cx.nodes)
    ):
        return f"{players.subject(deed.player, cx).does('forge')} a key this way"
    doer = _doer(deed)
    who = "you" if doer == fx.YOU else "they"
    if isinstance(deed, fx.Search) and _is_overtaken(deed, test, cx):
        return spaced(who, negated and "do not", "find one")
    return spaced(who, "do", negated and "not")


def _is_overtaken(deed: fx.Effect, test: fx.Did, cx: Discourse) -> bool:
    """Whether another verb comes between the two, which "if you do" would be about."""
    between = cx.nodes[cx.nodes.index(deed) + 1 : cx.nodes.index(test)]
    return any(isinstance(node, fx.PlayerVerb) for node in between)


def _subject(cards: fx.Cards, cx: Discourse) -> Phrase:
    first = len(cx.mentions)
    phrase = selectors.cards(cards, cx)
    if cx.rank is Rank.PROMINENT and len(cx.mentions) > first:
        cx.subject = cx.mentions[first]
    return Phrase("they", True) if phrase.text == "them" else phrase


def _is(test: fx.Is, cx: Discourse, negated: bool) -> str:
    match test.where:
        case (fx.Facedown(filters=tests),) if not negated:
            owner = selectors.whose(test.cards, cx)
            return f"{owner} facedown side {properties.predicate(tests, cx, Phrase(''))}"
        case (fx.OwnedBy(player=owner),):
            who = players.subject(owner, cx)
            return f"{who.does('do not own' if negated else 'own')} {selectors.cards(test.cards, cx)}"
    for earlier in cx.mentions if any(isinstance(one, fx.OfType) for one in test.where) else ():
        if earlier.in_test and earlier.cards == test.cards:  # an earlier test of its type may have failed
            earlier.known = tuple(one for one in earlier.known if not isinstance(one, fx.OfType))
    subject = _subject(test.cards, cx)
    mention = cx.subject
    with cx.within(Rank.MINOR):
        words = properties.predicate(test.where, cx, subject, negated=negated)
    if mention:
        mention.known += test.where
    return spaced(subject, words)


def _exists(each: fx.Each, cx: Discourse, negated: bool) -> str:
    among, side = each.among, controller_in(each.where)
    participle = references.participle_for(among, cx)
    match each:
        case fx.Each(where=(fx.Among(cards=fx.Together(parts=(_, _))),), zones=()) if (
            participle and not negated
        ):
            return f"either is {participle} this way"
        case fx.Each(where=(fx.Among(cards=target),), among=fx.Each() as fallen) if (
            references.fell_when_flipped(fallen, cx)
        ):
            subject = _subject(target, cx)
            return spaced(subject, subject.be, negated and "not", "discarded this way")
        case fx.Each(where=(fx.Among(cards=target),), zones=()) if participle:
            if (mention := cx.last_mention(target)) and not mention.single:
                some = "none" if negated else "any"
                return f"{some} of {selectors.cards(target, cx)} is {participle} this way"
            hit = isinstance(among, fx.Those) and isinstance(cx.labelled.get(among.of), fx.DealDamage)
            if hit and participle == "destroyed" and not negated:
                cx.in_test = False
                return f"this damage destroys {selectors.cards(target, cx)}"
            subject = _subject(target, cx)
            return spaced(subject, subject.be, negated and "not", participle, "this way")
        case fx.Each(where=(fx.Among(cards=fx.Foe() as target),), among=fx.Each(among=fx.Foe())):
            return spaced(selectors.cards(target, cx), "was", negated and "not", "destroyed")
        case fx.Each(among=fx.Cards() as those) if not participle and not isinstance(those, fx.Each):
            if each.zones:
                subject = _subject(those, cx)
                place = players.located(each.zones, cx, "in")
                such = each.where and indefinite(nouns.nominal(fx.Each(where=each.where), cx))
                return spaced(subject, subject.be, negated and "not", such, place)
            if side and each.where == (side,):
                who = players.subject(side.player, cx)
                return f"{who.does('do not control' if negated else 'control')} {selectors.single(those, cx)}"
    if (
        (beside := nouns.neighbor_in(each))
        and beside.side != "either"
        and not negated
        and len(each.where) == 3
    ):
        owner = references.reference(beside.of, cx, owning=True)
        with cx.within(Rank.MINOR):
            said = properties.predicate(without(each, beside, CREATURE).where, cx, Phrase(""))
        cx.note(Mention(again(each), each.where))
        cx.sentence += 1  # "it" would be unclear from here on
        return f"{owner} {beside.side} neighbor {said}"
    return _how_many(each, "==" if negated else ">=", ZERO if negated else fx.ONE, cx)


def _how_many(each: fx.Each, comparison: str, amount: fx.Amount, cx: Discourse, after: str = "") -> str:
    """A test of how many cards fit the description."""
    one = (comparison, amount) == (">=", fx.ONE)
    count = "a" if one else amounts.quantity(comparison, amount, cx)
    plural = amount != fx.ONE or (not one and comparison != "==")
    side, participle = controller_in(each.where), references.participle_for(each.among, cx)
    mention = Mention(again(each), each.where, single=one)

    def noun(part: fx.Each, *, placed: bool = False) -> str:
        with cx.within(Rank.HIDDEN):
            words = (
                in_play(part, cx, plural=plural)
                if placed and not after
                else nouns.nominal(part, cx, plural=plural, after=after)
            )
        with cx.within(Rank.HIDDEN if count == "no" else Rank.PROMINENT if one else Rank.MINOR):
            cx.note(mention)
        if plural and count != "no" and len(part.zones) > 1:  # the piles are counted together
            words = words.replace(players.zones(part.zones, cx, "or"), players.zones(part.zones, cx, "and"))
        return indefinite(words) if one else f"{count} {words}"

    if participle and isinstance(each.among, fx.Those):
        rest = each.replace(among=None)
        match rest:
            case fx.Each(where=(fx.Among(cards=group),), zones=()) if plural and not (one or after):
                return f"{count} of {selectors.cards(group, cx)} are {participle} this way"
        if participle in _SAID_OF_THE_DOER:
            origin = cx.labelled.get(each.among.of)
            verb = _SAID_OF_THE_DOER[participle]
            if (theirs := contests.own_part(each, cx)) is not None:
                return spaced(players.subject(theirs[0], cx), past(verb), noun(theirs[1]), "this way")
            if isinstance(origin, fx.PlayerVerb) and not isinstance(
                origin.player, fx.EachPlayer | fx.PickPlayer
            ):
                return f"{players.subject(origin.player, cx).does(verb)} {noun(rest)} this way"
        if not after:
            return f"{noun(rest)} {'are' if plural else 'is'} {participle} this way"
    if side and each.among is None and not each.zones and (count != "no" or not nouns.adjective(side)):
        return f"{players.subject(side.player, cx).does('control')} {noun(without(each, side))}"
    if len(each.zones) == 1 and (owner := each.zones[0].player) and owner == cx.silent:
        return f"{players.subject(owner, cx).does('have')} {noun(each)}"
    return f"there {'are' if plural else 'is'} {noun(each, placed=True)}"


def _overlap(test: fx.Overlap, cx: Discourse, negated: bool) -> str:
    no = negated and "not"
    match test.left, test.right:
        case fx.KeyColors(), fx.KeyColors():
            return spaced(negated and "no", "two keys of the same color are forged")
        case fx.Stated(attribute="house", values=(house,)), fx.ActiveHouse():
            return spaced(house_name(house), "is", no, "your active house")
        case fx.ValuesOf(attribute="name", cards=cards), fx.ThatValue() if test.exactly:
            return spaced(_subject(cards, cx), "are", no, "the named cards")
    left, right = values.values(test.left, cx), values.values(test.right, cx)
    return spaced(left, "is", no, "exactly" if test.exactly else "among", right)


def _parity(test: fx.Parity, cx: Discourse) -> str:
    amount = test.amount
    if isinstance(amount, fx.Total) and amount.quantity == "power" and isinstance(amount.cards, STABLE):
        return f"{_subject(amount.cards, cx).does('have')} {test.parity} power"
    if (held := amounts.holding(amount, cx)) and isinstance(amount, fx.Held):
        who, noun = players.subject(held[0], cx), held[1]()
        return f"{who.does('have')} an {test.parity} {'amount' if noun == AMBER else 'number'} of {noun}"
    with cx.within(Rank.HIDDEN):
        if not amounts.is_tally(amount, cx):
            return f"{amounts.value(amount, cx)} is {test.parity}"
        return f"there is an {test.parity} number of {amounts.tally(amount, cx, plural=True)}"


def _compare(test: fx.Compare, cx: Discourse, negated: bool) -> str:
    left, comparison, right = test.left, test.comparison, test.right
    held = amounts.holding(left, cx)
    if not negated and (words := contests.compared(test, cx)):
        return words
    if negated and held:
        lacks = players.subject(held[0], cx).does("do not have")
        return f"{lacks} {amounts.quantity(comparison, right, cx)} {held[1]()}"
    if negated:
        return f"it is not true that {_compare(test, cx, False)}"
    if not isinstance(right, fx.Number) and (words := _against(test, cx)):
        return words
    if isinstance(left, fx.Total) and isinstance(right, fx.Total) and comparison in _RELATIONS:
        with cx.within(Rank.HIDDEN):
            return f"{amounts.value(left, cx)} is {_RELATIONS[comparison]} {amounts.value(right, cx)}"
    match left:
        case fx.ThatAmount() if (comparison, right) == (">=", fx.ONE) and amounts.thrown(left, cx) in _SIDES:
            return f"it is {amounts.thrown(left, cx)}"
        case fx.Occurrences():
            return history.how_often(left, comparison, right, cx)
        case fx.Held(quantity="forged keys", color=str(color)) if right in (ZERO, fx.ONE):
            owner = "a" if isinstance(left.player, fx.EachPlayer) else players.whose(left.player, cx)
            return spaced(owner, color, "key is", right == ZERO and "not", "forged")
        case fx.Held(quantity="forged keys", player=fx.EachPlayer(where=None), color=None):
            return f"{amounts.quantity(comparison, right, cx)} keys are forged"
        case fx.Held(quantity="amber", player=fx.EachPlayer(where=None)):
            count = amounts.quantity(comparison, right, cx)
            return f"there is a combined total of {count} {AMBER} between each player's pools"
        case fx.Held() if held:
            who = players.subject(held[0], cx).does("have")
            if left.quantity == "amber" and comparison in (">=", "<="):
                return (
                    f"{who} {amounts.figure(right, cx)} {AMBER} or {'more' if comparison == '>=' else 'less'}"
                )
            return f"{who} {amounts.quantity(comparison, right, cx)} {held[1]()}"
        case fx.Count():
            return _how_many(amounts.described(left.cards), comparison, right, cx)
        case fx.LargestGroup():
            return _how_many(
                amounts.described(left.cards), comparison, right, cx, f"of the same {left.attribute}"
            )
        case fx.Total(quantity="power", cards=fx.Each() as each) if controller_in(each.where):
            return _some(each, f"with total power of {amounts.quantity(comparison, right, cx)}", cx)
        case fx.CountValues(values=fx.ValuesOf(attribute="house", cards=fx.Each() as each)) if controller_in(
            each.where
        ):
            return _some(each, f"from {amounts.quantity(comparison, right, cx)} different houses", cx)
        case fx.Total(quantity="amber") if comparison == ">=" and left.cards != fx.Each():
            with cx.within(Rank.HIDDEN):
                so_much = f"{amounts.figure(right, cx)} {AMBER} or more"
                be = "is" if right == fx.ONE else "are"
                return f"there {be} {so_much} on {amounts.holders(left.cards, cx)}"
    count = amounts.quantity(comparison, right, cx)
    if (what := amounts.done(left, cx)) and what[0] in (AMBER, "damage"):
        origin = cx.labelled.get(getattr(left, "of", 0))
        doer = origin.player if isinstance(origin, fx.AmountVerb) else fx.YOU
        if isinstance(doer, fx.EachPlayer | fx.PickPlayer):
            return f"{count} {what[0]} is {what[1]} this way"
        subject = players.subject(getattr(left, "player", None) or doer, cx)
        return spaced(subject, simple_past(what[1]), count, what[0], "this way")
    with cx.within(Rank.HIDDEN):
        if not amounts.is_tally(left, cx):
            return f"{amounts.value(left, cx)} is {count}"
        noun = amounts.tally(left, cx, plural=True)
    return f"there {'is' if noun.startswith((AMBER, 'damage')) else 'are'} {count} {noun}"


def _some(each: fx.Each, after: str, cx: Discourse) -> str:
    """As in "you control creatures from 3 or more different houses"."""
    side = controller_in(each.where)
    assert side is not None
    opening = players.subject(side.player, cx).does("control")
    with cx.within(Rank.HIDDEN):
        return f"{opening} {nouns.nominal(without(each, side), cx, plural=True, after=after)}"


def _against(test: fx.Compare, cx: Discourse) -> str | None:
    """A comparison of two things that are both worked out."""
    left, comparison, right = test.left, test.comparison, test.right
    mine, theirs = amounts.holding(left, cx), amounts.holding(right, cx)
    if isinstance(left, fx.LargestGroup) and right == fx.Bounded(amount=fx.Count(cards=left.cards), least=2):
        if isinstance(left.cards, fx.Each):
            with cx.within(Rank.MINOR):
                return f"each {nouns.nominal(left.cards, cx)} has the same {left.attribute}"
        they = _subject(left.cards, cx)
        return f"{they if they.plural else 'those cards'} share a {left.attribute}"
    match left, right:
        case fx.Bounded(amount=fx.LargestGroup() as group, least=1), fx.Bounded(most=1) if comparison == "<=":
            with cx.within(Rank.MINOR):
                several = selectors.cards(group.cards, cx, "plural").text
            return f"{'they' if several == 'them' else several} have different {group.attribute}s"
    rivals = amounts.rivals(left, right)
    alike = mine and theirs and (rivals or _with_player(left, mine[0], theirs[0]) == right)
    more = (
        "more"
        if comparison == ">"
        else "less"
        if isinstance(left, fx.Held) and left.quantity == "amber"
        else "fewer"
    )
    if comparison in ("<", ">"):
        if rivals and (len(rivals[1].where) < 2 or rivals[0] not in (fx.YOU, fx.OPPONENT)):
            who = players.subject(rivals[0], cx).does("control")
            noun = nouns.nominal(rivals[1], cx, plural=True)
            return f"{who} {more} {noun} than {players.player(opponent_of(rivals[0]), cx)}"
        if alike and mine and theirs and not rivals:
            who = players.subject(mine[0], cx).does("have")
            return f"{who} {more} {mine[1]()} than {players.player(theirs[0], cx)}"
        with cx.within(Rank.HIDDEN):
            if not (amounts.is_tally(left, cx) and amounts.is_tally(right, cx)):
                way = "greater" if comparison == ">" else "less"
                return f"{amounts.value(left, cx)} is {way} than {amounts.value(right, cx)}"
            one, other = (amounts.tally(side, cx, plural=True) for side in (left, right))
            return f"there are {more} {one} than {other}"
    if comparison == "==" and mine and right == fx.Held(quantity="key cost", player=mine[0]):
        return players.subject(mine[0], cx).does(f"have exactly enough {AMBER} to forge a key")
    if comparison == "==" and alike and mine and mine[0] == fx.YOU:
        noun = mine[1]()
        return f"you and your opponent have the same {'amount' if noun == AMBER else 'number'} of {noun}"
    if comparison != "==" and mine and isinstance(left, fx.Held):
        who, way = players.subject(mine[0], cx).does("have"), "greater" if comparison == ">=" else "less"
        return f"{who} {mine[1]()} equal to or {way} than {amounts.value(right, cx)}"
    return None


def _with_player(node: fx.Node, old: fx.Player, new: fx.Player) -> fx.Node:
    return new if node == old else node.map(lambda child: _with_player(child, old, new))
