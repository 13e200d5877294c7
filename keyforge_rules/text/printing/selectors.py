"""Noun phrases: which cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.text.narrowing import CREATURE, STABLE, again, is_single, parts_of, said_of
from keyforge_rules.text.printing import amounts, conditions, nouns, players, references
from keyforge_rules.text.printing.discourse import Discourse, Mention, Rank
from keyforge_rules.text.printing.shapes import has_only, without
from keyforge_rules.text.printing.words import (
    Phrase,
    indefinite,
    listed,
    no_printing,
    ordinal,
    past,
    possessive,
    spaced,
)

Form = Literal["each", "any", "plural", "member"]
"""How a description is said: "each creature", "a creature", "creatures", or "each" as one at a time."""

_GIGANTIC = fx.InState(state="gigantic")


def cards(
    which: fx.Cards,
    cx: Discourse,
    form: Form = "each",
    *,
    source: str = "in",
    known_as: fx.Cards | None = None,
) -> Phrase:
    """The cards, noted as spoken of. Later words mean them by `known_as`, or else by their label."""
    if isinstance(which, STABLE):
        first = len(cx.mentions)
        phrase = references.reference(which, cx)
        for mention in cx.mentions[first:]:
            mention.is_party = cx.is_party(which)
        if known_as and isinstance(which, fx.Those) and cx.mentions:
            cx.mentions[-1].cards = known_as
        return phrase
    if isinstance(which, fx.Together) and form != "any" and (them := references.all_of_them(which, cx)):
        return them
    first = len(cx.mentions)
    mention = cx.note(
        Mention(
            known_as or again(which),
            said_of(which),
            single=is_single(which) or (form in ("any", "member") and not isinstance(which, fx.Pick)),
            one_by_one=isinstance(which, fx.Each) and form == "each" and which.among is None,
            is_group=isinstance(which, fx.Together) and form != "any",
            is_party=cx.is_party(which),
            only_chosen=references.was_chosen(again(which), cx),
            is_sample=isinstance(which, fx.Pick) and _is_of_a_group(which.among),
        )
    )
    rank, mention.rank = mention.rank, Rank.HIDDEN  # nothing inside a phrase can point at the whole
    before = cx.anyones
    if form == "any" or isinstance(which, fx.Pick):
        cx.anyones = "a" if mention.single and not getattr(which, "random", False) else "the"
    phrase = _phrase(which, cx, form, source)
    cx.anyones = before
    mention.rank = rank
    for part in cx.mentions[first + 1 :] if mention.is_group else ():
        part.group = part.group or (mention if part.rank is rank else None)
    return phrase


def _is_of_a_group(among: fx.Cards) -> bool:
    return isinstance(among.among if isinstance(among, fx.Each) else among, fx.Those | fx.Together)


def single(which: fx.Cards, cx: Discourse) -> Phrase:
    """Cards within a test, where a description stands for any such card."""
    return cards(which, cx, "any")


def whose(which: fx.Cards, cx: Discourse, form: Form = "each") -> Phrase:
    """The possessive."""
    if isinstance(which, STABLE):
        return references.reference(which, cx, owning=True)
    phrase = cards(which, cx, form)
    return Phrase(possessive(phrase.text), phrase.plural)


def has_possessive(which: fx.Cards) -> bool:
    """Whether the phrase ends in its own noun."""
    if isinstance(which, fx.Pick | fx.Ranked):
        return has_possessive(which.among) and not (isinstance(which, fx.Ranked) and which.count is None)
    if isinstance(which, fx.Each):
        plain = all(nouns.adjective(one) or isinstance(one, fx.OfType | fx.Named) for one in which.where)
        return plain and not which.zones and which.among is None
    return isinstance(which, STABLE) and not (
        isinstance(which, fx.Foe) and not isinstance(which.of, fx.Those)
    )


def counted(count: str, each: fx.Each, cx: Discourse, *, plural: bool = True, **how: str) -> str:
    """As in "2 enemy creatures" and "2 of its neighbors"."""
    options = {name: how.get(name, "") for name in ("before", "after")}
    source = how.get("source", "in")
    neighbor = nouns.neighbor_in(each)
    own = fx.Beside(of=cx.own_creature)
    if count == "a" and own in each.where and not any(nouns.is_other(one, cx) for one in each.where):
        return indefinite(
            nouns.nominal(
                without(each, own),
                cx,
                before=spaced(options["before"], "neighboring"),
                after=options["after"],
            )
        )
    if neighbor and has_possessive(neighbor.of):
        with cx.within(Rank.MINOR):
            owner = whose(neighbor.of, cx, "any")
        alone = neighbor.side != "either" and count in ("a", "any")
        noun = nouns.nominal(
            each, cx, plural=not alone, anchored=True, before=options["before"], after=options["after"]
        )
        return spaced(count and not alone and f"{'one' if count in ('a', 'any') else count} of", owner, noun)
    others = [one for one in each.where if nouns.is_other(one, cx)]
    if count == "a" and len(others) > 1:
        noun = nouns.nominal(without(each, *others), cx, source=source, **options)  # type: ignore[arg-type]
        return f"a {ordinal(len(others) + 1)} {noun}"
    conjunction = "and" if count == "each" and not cx.in_test else "or"
    noun = nouns.nominal(
        each,
        cx,
        plural=plural,
        source=source,
        conjunction=conjunction,
        before=options["before"],
        after=options["after"],
    )
    return indefinite(noun) if count in ("a", "any") else spaced(count, noun)


def _phrase(which: fx.Cards, cx: Discourse, form: Form, source: str) -> Phrase:
    match which:
        case fx.Each():
            return _each(which, cx, form, source)
        case fx.Pick():
            return _pick(which, cx, source)
        case fx.Ranked():
            return _ranked(which, cx, form, source)
        case fx.Top():
            many = which.count != fx.ONE
            count = many and amounts.figure(which.count, cx)
            noun = nouns.nominal(fx.Each(where=which.where), cx, plural=many)
            end = f"{which.end}most" if which.where and not many else which.end
            return Phrase(spaced("the", end, count, noun, "of", players.zone(which.zone, cx)), many)
        case fx.Together() if references.participle_for(which, cx):
            return _each(fx.Each(among=which), cx, form, source)
        case fx.Together():
            words = listed(
                (cards(part, cx, form, source=source) for part in which.parts),
                "or" if form == "any" else "and",
            )
            for note in (" (rounding up", " (rounding down"):
                if words.count(note) > 1:
                    words = f"{words.replace(note + ')', '')}{note} each time)"
            return Phrase(words, form != "any")
        case fx.Except():
            whole = _inner(which.cards, cx, form, source)
            with cx.within(Rank.HIDDEN):
                return Phrase(f"{whole} except {cards(which.but, cx)}", whole.plural)
        case fx.Counterpart():
            return Phrase("the other")
        case fx.HalfOfLine():
            return Phrase(f"each creature in one half of {players.whose(which.player, cx)} battleline")
    raise no_printing(which)


def _inner(which: fx.Cards, cx: Discourse, form: Form, source: str) -> Phrase:
    return cards(which, cx) if isinstance(which, STABLE) else _phrase(which, cx, form, source)


def _is_rest(each: fx.Each, cx: Discourse) -> bool:
    """Whether it is what is left of cards that were spoken of together."""
    left_out = each.where and all(nouns.is_other(one, cx) for one in each.where)
    return bool(
        left_out
        and isinstance(each.among, fx.Those)
        and not each.zones
        and not references.participle_for(each.among, cx)
    )


def _left_over(each: fx.Each, cx: Discourse) -> Phrase | None:
    """As in "the rest", after a choice of creatures in several parts, and "the other" of two cards."""
    others = [one for one in each.where if nouns.is_other(one, cx)]
    if isinstance(each.among, fx.Together) and len(each.among.parts) == 2 and [*each.where] == others[:1]:
        return Phrase("the other") if others else None
    parts = {part.label for node in cx.nodes if isinstance(node, fx.Choose) for part in node.what.children()}
    apart = {node.of for one in others for node in one.walk() if isinstance(node, fx.Those)}
    is_rest = len(apart) > 1 and apart == parts and without(each, *others) == fx.Each(where=(CREATURE,))
    return Phrase("the rest", True) if is_rest else None


def _by_bond(each: fx.Each, cx: Discourse) -> Phrase | None:
    """As in "the creature that destroyed it"."""
    with cx.within(Rank.MINOR):
        match each.where:
            case (fx.OfType(type=noun), fx.Hosting(upgrade=upgrade)):
                return Phrase(f"the {noun} {cards(upgrade, cx)} is attached to")
            case (fx.OfType(), fx.Culprit(act=act, victim=victim)):
                return Phrase(f"the creature that {past(act)} {cards(victim, cx)}")
    return None


def _each(each: fx.Each, cx: Discourse, form: Form, source: str) -> Phrase:
    among = each.among
    participle = references.participle_for(among, cx)
    if _is_rest(each, cx):
        return Phrase("the others", True)
    if words := _left_over(each, cx):
        return words
    if words := _at_end(each, cx) or _by_bond(each, cx):
        return words
    if among is not None and isinstance(among, STABLE) and not each.where and not participle:
        if form == "member" and (group := cx.last_mention(among)):
            group.single = False
        inner = references.reference(among, cx)
        if each.zones == (fx.Zone(pile="play"),) and inner.plural:
            return Phrase(f"each of {inner} that is in play")
        if each.zones:
            cx.anyones = "the"
            return Phrase(f"{inner} {players.located(each.zones, cx, 'from')}", inner.plural)
        return Phrase(f"each of {inner}") if form == "member" else inner
    if each.zones and not each.where and among is None and form == "each" and is_pile(each):
        return Phrase(players.zones(each.zones, cx, "and"))
    match each:
        case fx.Each(where=(fx.Named(name=str(name)),), zones=(), among=None) if form == "any":
            return Phrase(name)
    if form == "plural":
        return Phrase(counted("", each, cx, source=source), True)
    return Phrase(counted("a" if form == "any" else "each", each, cx, plural=False, source=source))


def _at_end(each: fx.Each, cx: Discourse) -> Phrase | None:
    """As in "the leftmost damaged creature", if the test is of how many such stand further that way."""
    for one in each.where:
        match conditions.as_comparison(one.condition) if isinstance(one, fx.Where) else None:
            case fx.Compare(left=fx.Count(cards=fx.Each() as ahead), right=fx.Number(value=most)) as test:
                for side in ("left", "right"):
                    if fx.Beside(of=fx.Those(of=each.label or 0), side=side, adjacent=False) in ahead.where:
                        if most and test.comparison == "==":
                            noun = nouns.nominal(without(each, one), cx)
                            return Phrase(f"the {ordinal(most + 1)} {noun} from the {side}")
                        noun = nouns.nominal(without(each, one), cx, plural=most > 0)
                        return Phrase(spaced("the", most and most + 1, f"{side}most", noun), most > 0)
    return None


def _kinds_of(cards: fx.Each | fx.Together) -> Sequence[fx.Cards]:
    """The descriptions that were joined by "or"."""
    if isinstance(cards, fx.Together):
        return cards.parts
    either = next(one for one in cards.where if isinstance(one, fx.Either))
    return [cards.replace(where=(*without(cards, either).where, *parts_of(one))) for one in either.filters]


def is_pile(each: fx.Each) -> bool:
    """Whether its zones can stand for all their cards, as in "discard your hand"."""
    owners = {zone.player for zone in each.zones}
    piles = ("hand", "deck", "discard", "archives")
    return len(owners) == 1 and None not in owners and all(zone.pile in piles for zone in each.zones)


def _how_many(pick: fx.Pick, cx: Discourse) -> str:
    if pick.count is None:
        return f"{pick.least} or more" if pick.least else "any number of"
    if pick.count == fx.ONE and not pick.up_to:
        return "a"
    if isinstance(pick.count, fx.ThatAmount) and not (pick.up_to or amounts.done(pick.count, cx)):
        return "that many"
    if (pick.least, pick.count, pick.up_to) == (1, fx.Number(value=2), True) and isinstance(
        pick.among, STABLE
    ):
        return "one or both"
    least = f"at least {pick.least} and " if pick.least else ""
    return f"{least}up to {amounts.figure(pick.count, cx)}" if pick.up_to else amounts.figure(pick.count, cx)


def _pick(pick: fx.Pick, cx: Discourse, source: str) -> Phrase:
    among, many = pick.among, pick.count != fx.ONE
    match among:
        case fx.Together() if has_only(pick, "among") and not references.participle_for(among, cx):
            with cx.within(Rank.HIDDEN):
                return Phrase(listed((cards(part, cx, "any", source=source) for part in among.parts), "or"))
        case fx.Each() | fx.Together() if (pick.distinct, pick.least) == ("type", 1):
            with cx.within(Rank.HIDDEN):
                parts = (cards(part, cx, "any", source=source) for part in _kinds_of(among))
                return Phrase(listed(parts, "and/or"), True)
        case fx.Each() if has_only(pick, "among") and (words := _at_end(among, cx)):
            return words
        case fx.Except():
            whole = _pick(pick.replace(among=among.cards), cx, source)
            with cx.within(Rank.HIDDEN):
                return Phrase(f"{whole} other than {cards(among.but, cx)}", many)
        case fx.Each() if _is_rest(among, cx):
            return Phrase(_of_them(pick, cx, "them"), many)
        case fx.Each(where=(fx.Named(name=str(name)),), among=None) if has_only(pick, "among"):
            return Phrase(spaced(name, among.zones and players.located(among.zones, cx, "from")))
        case fx.Each() if among.where == (_GIGANTIC,) and pick.count == fx.Number(value=2):
            place = among.zones and players.located(among.zones, cx, source)
            return Phrase(
                spaced(f"{'both' if pick.alike else 'two'} halves of a gigantic creature", place), True
            )
        case fx.Each():
            return Phrase(_described(pick, among, cx, source), many)
    if references.participle_for(among, cx):
        return Phrase(_described(pick, fx.Each(among=among), cx, source), many)
    mention = cx.last_mention(among)
    if mention and mention.in_test and mention.single:
        return references.reference(among, cx)
    with cx.within(Rank.MINOR):
        return Phrase(_of_them(pick, cx, _inner(among, cx, "plural", source).text), many)


def _of_them(pick: fx.Pick, cx: Discourse, them: str) -> str:
    count = _how_many(pick, cx).removesuffix(" of")
    shared_out = any(isinstance(node, fx.Top) for node in cx.nodes) and has_only(pick, "among", "count")
    if them == "them" and isinstance(pick.count, fx.Number) and shared_out:
        return str(pick.count.value)
    return spaced("one" if count == "a" else count, "of", them, pick.random and "at random")


def _described(pick: fx.Pick, each: fx.Each, cx: Discourse, source: str) -> str:
    if pick.one_of_each and pick.distinct:
        noun = nouns.nominal(each.replace(zones=()), cx)
        return spaced(
            "one", noun, f"of each {pick.distinct}", each.zones and players.located(each.zones, cx, "from")
        )
    before = spaced(
        pick.random and "random",
        pick.fresh and ("unrevealed" if each.zones else not cx.captors and "different"),
    )
    after = spaced(
        pick.distinct and f"{'with' if pick.distinct == 'name' else 'of'} different {pick.distinct}s",
        pick.alike and f"of the same {pick.alike}",
        pick.provided and _proviso(pick.provided, cx),
    )
    match pick.count:
        case fx.Fraction(amount=fx.Count(cards=fx.Each() as whole)) as part if whole.where == each.where:
            noun = nouns.nominal(each, cx, plural=True, source=source, before=before, after=after)
            return f"{amounts.part_name(part.divisor)} of all {noun} (rounding {part.rounding})"
    plural = pick.count != fx.ONE
    return counted(_how_many(pick, cx), each, cx, plural=plural, source=source, before=before, after=after)


def _proviso(test: fx.Condition, cx: Discourse) -> str:
    match test:
        case fx.Compare(left=fx.Total(quantity="power")):
            return f"with total power of {amounts.quantity(test.comparison, test.right, cx)}"
    return f"such that {conditions.condition(test, cx)}"


def _ranked(ranked: fx.Ranked, cx: Discourse, form: Form, source: str) -> Phrase:
    each = ranked.among if isinstance(ranked.among, fx.Each) else fx.Each(among=ranked.among)
    if ranked.count is None and form != "any":
        after = f"with the {'highest' if ranked.end == 'most' else 'lowest'} power"
        return Phrase(counted("each", each, cx, plural=False, source=source, after=after))
    count = None if ranked.count in (None, fx.ONE) else ranked.count
    rank = spaced(count and amounts.figure(count, cx), ranked.end, "powerful")
    return Phrase(f"the {rank} {nouns.nominal(each, cx, plural=bool(count), source=source)}", bool(count))
