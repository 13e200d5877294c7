"""How many: as a figure, a value ("the number of …"), a tally ("for each …") or a test of quantity."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text.narrowing import CREATURE, STABLE, is_single, opponent_of
from keyforge_rules.text.printing import history, nouns, players, references, selectors, values
from keyforge_rules.text.printing.discourse import Discourse, Rank
from keyforge_rules.text.printing.shapes import ZERO, controller_in, without
from keyforge_rules.text.printing.words import (
    AMBER,
    counter_name,
    house_name,
    icon_name,
    listed,
    no_printing,
    ordinal,
    simple_past,
    spaced,
)

PARTS = {2: "half", 3: "one third", 4: "one quarter"}
STATS = ("power", "armor", "printed power", "printed armor", "keyword", "unspent armor", "excess damage")
_UNITS = {"amber": AMBER, "damage": "damage", "chains": "chain"}
_BOUNDS = {
    ">=": "{} or more",
    "<=": "{} or fewer",
    "==": "exactly {}",
    ">": "more than {}",
    "<": "fewer than {}",
}


class Rate(NamedTuple):
    """So much for each of a tally, up to a maximum."""

    each: fx.Amount
    per: fx.Amount
    most: int | None = None


def part_name(divisor: int) -> str:
    """As in "half" and "one third"."""
    return PARTS.get(divisor) or f"one {ordinal(divisor)}"


def figure(amount: fx.Amount, cx: Discourse) -> str:
    """A number, or "X", which the end of the sentence defines."""
    if isinstance(amount, fx.Number):
        return str(amount.value)
    if isinstance(amount, fx.UpTo):
        return "any amount of" if isinstance(amount.most, fx.All) else f"up to {figure(amount.most, cx)}"
    if isinstance(amount, fx.All):
        return "all"
    if isinstance(amount, fx.KeywordValue):  # the keyword's number defines it
        return "X"
    if cx.variable not in (None, amount):
        return f"({value(amount, cx)})"
    cx.variable = amount
    return "X"


def definition(cx: Discourse) -> str:
    """The words that say what X is, if it has been used."""
    if cx.variable is None:
        return ""
    words, cx.variable = value(cx.variable, cx), None
    return f", where X is {words}"


def quantity(comparison: str, amount: fx.Amount, cx: Discourse) -> str:
    """As in "3 or more"."""
    return "no" if (comparison, amount) == ("==", ZERO) else _BOUNDS[comparison].format(figure(amount, cx))


def stock(kind: str, name: str | None, *, plural: bool) -> str:
    """What a card has so many of."""
    if kind == "keyword":
        return f"{name or kind} value"
    if kind == "icons":
        return icon_name(name) + "s" * plural
    return kind if kind in STATS else counter_name(name if kind == "counters" else kind, plural)


def done(amount: fx.Amount, cx: Discourse) -> tuple[str, str] | None:
    """The unit and the participle of "æmber lost this way", if it is such an amount."""
    if isinstance(amount, fx.Sum):
        kinds = {done(part, cx) for part in amount.parts}
        return kinds.pop() if len(kinds) == 1 else None
    origin = cx.labelled.get(amount.of) if isinstance(amount, fx.ThatAmount) else None
    if isinstance(origin, fx.GainChains) and any(getattr(n, "value", 0) < 0 for n in origin.amount.walk()):
        return "chain", "lost"
    if isinstance(origin, fx.GainCounters):
        lost = any(getattr(n, "value", 0) < 0 for n in origin.amount.walk())
        return counter_name(origin.counter, False), "lost" if lost else "gained"
    if isinstance(origin, fx.AddCounters):
        return counter_name(origin.counter, False), "placed"
    if isinstance(origin, fx.MoveCounters | fx.RemoveCounters):
        moved = isinstance(origin, fx.MoveCounters) or origin.counter == "amber"
        return counter_name(origin.counter, False), "moved" if moved else "removed"
    if isinstance(origin, fx.Event) and origin.acts in (("place counters",), ("remove counters",)):
        return counter_name(origin.counter, False), ACTS[origin.acts[0]].carries[0]
    if isinstance(origin, fx.LoseArmor):
        return "point of armor", "lost"
    acts = (
        origin.acts
        if isinstance(origin, fx.Event)
        else VERBS[type(origin)].raises
        if isinstance(origin, fx.PlayerVerb)
        else ()
    )
    act = ACTS[acts[0]] if acts else None
    return (_UNITS[act.unit], act.carries[0]) if act and act.unit else None


def thrown(amount: fx.Amount, cx: Discourse) -> str | None:
    """The words "heads", "tails" or "the result", if the amount is what coins or dice showed."""
    origin = cx.labelled.get(amount.of) if isinstance(amount, fx.ThatAmount) else None
    acts = getattr(origin, "acts", ())
    if isinstance(origin, fx.FlipCoins) or acts == ("flip coin",):
        return "tails" if getattr(amount, "shortfall", False) else "heads"
    return "the result" if isinstance(origin, fx.RollDice) or acts == ("roll",) else None


def is_tally(amount: fx.Amount, cx: Discourse) -> bool:
    """Whether it can follow "for each"."""
    match amount:
        case fx.Count() | fx.CountValues() | fx.Occurrences():
            return True
        case fx.Held():
            return amount.quantity != "key cost"
        case fx.Total():
            return amount.quantity not in STATS
        case fx.Excess(over=fx.Number()):
            return is_tally(amount.amount, cx)
        case fx.Excess():
            return _lead(amount) is not None
    return done(amount, cx) is not None or thrown(amount, cx) in ("heads", "tails")


def rate_in(amount: fx.Amount, cx: Discourse) -> Rate | None:
    """The amount as so much for each of something, if it is that."""
    match amount:
        case fx.Bounded(least=None) if (inner := rate_in(amount.amount, cx)) and inner.most is None:
            return inner._replace(most=amount.most)
        case fx.Product(each=fx.Number(value=-1), per=fx.Bounded()) if inner := rate_in(amount.per, cx):
            if isinstance(inner.each, fx.Number):
                return inner._replace(each=fx.Number(value=-inner.each.value))
        case fx.Product(per=per) if is_countable(per, cx):
            return Rate(amount.each, per)
        case fx.Fraction() if amount.divisor not in PARTS:
            return Rate(fx.ONE, amount)
    return Rate(fx.ONE, amount) if is_tally(amount, cx) else None


def is_countable(amount: fx.Amount, cx: Discourse) -> bool:
    """Whether it can follow "for each" or "for every"."""
    if isinstance(amount, fx.Fraction):
        return (
            amount.rounding == "down"
            and not isinstance(amount.amount, fx.Fraction)
            and is_countable(amount.amount, cx)
        )
    return (isinstance(amount, fx.Total) and not amount.quantity.startswith("printed")) or is_tally(
        amount, cx
    )


def for_each(rate: Rate, cx: Discourse) -> str:
    """As in "for each card in your hand (to a maximum of 3)"."""
    per = rate.per
    with cx.within(Rank.HIDDEN):
        if isinstance(per, fx.Fraction):
            words = f"for every {per.divisor} {tally(per.amount, cx, plural=True)}"
        elif isinstance(per, fx.Count) and (of := partitive(per.cards, cx)):
            words = f"for {of}"
        else:
            words = f"for each {tally(per, cx, plural=False)}"
    return words if rate.most is None else f"{words} (to a maximum of {rate.most})"


def partitive(cards: fx.Cards, cx: Discourse) -> str | None:
    """As in "each of its neighbors" and "each of those cards", for cards that are said so."""
    if isinstance(cards, fx.Each) and nouns.neighbor_in(cards):
        return selectors.counted("each", cards, cx)
    if isinstance(cards, STABLE) and not references.participle_for(cards, cx):
        return f"each of {references.reference(cards, cx)}"
    return None


def described(cards: fx.Cards) -> fx.Each:
    """The cards as a description."""
    return cards if isinstance(cards, fx.Each) else fx.Each(among=cards)


def _has_a_past(each: fx.Each) -> bool:
    """Without "in play", "each creature that fought this turn" would count those that have left."""
    tests = (one.condition for one in each.where if isinstance(one, fx.Where))
    return any(
        isinstance(test, fx.Compare)
        and isinstance(test.left, fx.Occurrences)
        and test.comparison == ">="
        and test.left.counting != "amount"
        for test in tests
    )


def _could_be_those_handled(each: fx.Each, cx: Discourse) -> bool:
    """After a verb on several cards, a bare "each creature" would be taken for those among them."""
    sided = any(isinstance(one, fx.ControlledBy) for one in each.where)
    several = any(not one.single and not one.rank for one in cx.mentions)
    return several and not sided and selectors.has_possessive(each)


def tally(amount: fx.Amount, cx: Discourse, *, plural: bool) -> str:
    """What is counted, as a noun."""
    match amount:
        case fx.Count(cards=fx.Each(among=fx.Those(of=label)) as each) if (
            counter := getattr(verb := cx.labelled.get(label), "counter", None)
        ) in ("ward", "stun", "enrage") and isinstance(verb, fx.RemoveCounters):
            holder = nouns.nominal(each.replace(among=None), cx, plural=True)
            return f"{counter_name(counter, plural)} removed from {holder} this way"
        case fx.Count(cards=fx.Each(zones=(), among=None) as each) if _has_a_past(each):
            return nouns.nominal(each, cx, plural=plural, conjunction="and", here=True)
        case fx.Count(cards=fx.Each() as each) if _could_be_those_handled(each, cx):
            return f"{nouns.nominal(each, cx, plural=plural, conjunction='and')} in play"
        case fx.Count():
            return nouns.nominal(described(amount.cards), cx, plural=plural, conjunction="and")
        case fx.CountValues():
            return _different(amount.values, cx, plural)
        case fx.Total() if amount.quantity in STATS:
            points = f"point{'s' * plural} of {amount.name or amount.quantity}"
            if amount.quantity == "excess damage":
                return points
            if isinstance(amount.cards, fx.Each) and amount.cards.among is None:
                return f"{points} among {holders(amount.cards, cx)}"
            return f"{points} {selectors.cards(amount.cards, cx).does('have')}"
        case fx.Total():
            noun = stock(amount.quantity, amount.name, plural=plural)
            return (
                f"{noun} in play" if amount.cards == fx.Each() else f"{noun} on {holders(amount.cards, cx)}"
            )
        case fx.Held(quantity="amber"):
            return f"{AMBER} in {players.whose(amount.player, cx)} pool"
        case fx.Held(quantity="forged keys", player=fx.EachPlayer(where=None, label=None), color=None):
            return "forged key" + "s" * plural
        case fx.ThatAmount() if side := thrown(amount, cx):
            return spaced(side, amount.player and f"{players.subject(amount.player, cx, minor=True)} got")
        case fx.Held():
            noun = spaced(amount.color or amount.name, amount.quantity.removesuffix("s")) + "s" * plural
            return f"{noun} {players.subject(amount.player, cx, minor=True).does('have')}"
        case fx.Occurrences():
            return history.tally(amount, cx, plural)
        case fx.Excess(over=fx.Number(value=over)):
            return f"{tally(amount.amount, cx, plural=plural)} in excess of {over}"
        case fx.Excess() if lead := _lead(amount):
            who, each = lead
            apart = next((one for one in each.where if nouns.is_other(one, cx)), None)
            noun = nouns.nominal(without(each, apart), cx, plural=plural)
            more = players.subject(who, cx, minor=True).does("control")
            words = f"{noun} {more} in excess of {players.player(opponent_of(who), cx)}"
            match apart:
                case fx.Non(filters=(fx.Among(cards=uncounted),)):
                    return f"{words} (not counting {selectors.cards(uncounted, cx)})"
            return words
    if what := done(amount, cx):
        unit, participle = what
        countable = plural and unit not in (AMBER, "damage")
        unit = ("points of armor" if unit.startswith("point") else unit + "s") if countable else unit
        if isinstance(amount, fx.ThatAmount) and amount.shortfall:
            verb = cx.labelled[amount.of]
            return f"{unit} {players.player(getattr(verb, 'player', fx.YOU), cx)} could not {verb.kind}"
        if isinstance(amount, fx.ThatAmount) and amount.player:
            doer = players.subject(amount.player, cx, minor=True)
            return f"{unit} {doer} {simple_past(participle)} this way"
        return f"{unit} spent" if participle == "spent" else f"{unit} {participle} this way"
    return f"point{'s' * plural} of {value(amount, cx)}"


def holders(cards: fx.Cards, cx: Discourse) -> str:
    """The cards on which something is counted."""
    return so_treated(cards, cx) or selectors.cards(cards, cx, "plural").text


def so_treated(cards: fx.Cards, cx: Discourse) -> str | None:
    """As in "the discarded creature" and "their revealed card"."""
    if not (isinstance(cards, fx.Each) and cards.label is None and not cards.zones):
        return None
    participle = references.participle_for(cards.among, cx)
    match cards.where:
        case (fx.OwnedBy(player=owner),) if participle in ("revealed", "discarded", "purged", "archived"):
            return f"{players.whose(owner, cx)} {participle} card"
        case (fx.OfType() as kind,) if participle == "discarded":
            source = references.object_of(cards.among, cx)
            if isinstance(source, fx.Top) and is_single(source) and not source.where:
                return f"the {participle} {kind.type}"
    return None


def _lead(excess: fx.Excess) -> tuple[fx.Player, fx.Each] | None:
    return rivals(excess.amount, excess.over)


def rivals(one: fx.Amount, other: fx.Amount) -> tuple[fx.Player, fx.Each] | None:
    """For counts of the same cards on the two sides: the player of the first, and the cards."""
    match one, other:
        case fx.Count(cards=fx.Each() as mine), fx.Count(cards=fx.Each() as theirs):
            side, far = controller_in(mine.where), controller_in(theirs.where)
            if (
                side
                and far
                and far.player == opponent_of(side.player)
                and without(mine, side) == without(theirs, far)
            ):
                return side.player, without(mine, side)
    return None


def holding(
    amount: fx.Amount, cx: Discourse, *, of_totals: bool = False
) -> tuple[fx.Player, Callable[[], str]] | None:
    """For something that a player has: the player, and the words that follow "has 3"."""
    match amount:
        case fx.Held(color=None) if amount.quantity != "key cost":
            return (
                amount.player,
                lambda: AMBER if amount.quantity == "amber" else spaced(amount.name, amount.quantity),
            )
        case fx.Total(quantity="power" | "armor", cards=fx.Each(zones=(), among=None) as each) if of_totals:
            if (side := controller_in(each.where)) and without(each, side).where == (CREATURE,):
                return side.player, lambda: f"total {amount.quantity}"
        case fx.Count(cards=fx.Each(zones=(), among=None) as each) if side := controller_in(each.where):
            return side.player, lambda: f"{nouns.nominal(without(each, side), cx, plural=True)} in play"
        case fx.Count(
            cards=fx.Each(zones=(fx.Zone(player=fx.Player() as owner) as pile,), among=None) as each
        ):
            if pile.pile == "hand":
                return owner, lambda: f"{nouns.nominal(each.replace(zones=()), cx, plural=True)} in hand"
            return owner, lambda: nouns.nominal(each, cx, plural=True)
    return None


def _different(which: fx.Values, cx: Discourse, plural: bool) -> str:
    noun = values.attribute_of(which, cx)
    match which:
        case fx.ValuesOf(attribute="trait" | "keyword") if isinstance(which.cards, STABLE):
            return f"{noun}{'s' * plural} {selectors.cards(which.cards, cx).does('have')}"
        case fx.ValuesOf():
            noun = {"power": "different power value", "type": "card type"}.get(noun, noun) + "s" * plural
            among = selectors.cards(which.cards, cx, "plural")
            return spaced(noun, "represented among", among, which.cards == fx.Each() and "in play")
        case fx.ValuesExcept(but=fx.Stated(attribute="house", values=houses)):
            return f"{_different(which.values, cx, plural)}, except for {listed(map(house_name, houses))}"
        case fx.EveryValue(where=None):
            return noun + "s" * plural
        case fx.KeyColors():
            whose = which.player != fx.EachPlayer() and players.whose(which.player, cx)
            return spaced(f"color{'s' * plural} represented among", whose, "forged keys")
    return f"{noun}{'s' * plural} among {values.values(which, cx)}"


def value(amount: fx.Amount, cx: Discourse) -> str:
    """What follows "equal to" or "X is"."""
    with cx.within(Rank.HIDDEN):
        return _value(amount, cx)


def _value(amount: fx.Amount, cx: Discourse) -> str:
    match amount:
        case fx.Number() | fx.UpTo() | fx.KeywordValue():
            return figure(amount, cx)
        case fx.All():
            return "all there is"
        case fx.Total() if amount.quantity in STATS:
            return _stat(amount, cx)
        case fx.Extreme(total=total):
            noun = stock(total.quantity, total.name, plural=True)
            end = "highest" if amount.end == "most" else "lowest"
            return f"the {end} {noun} among {selectors.cards(total.cards, cx, 'plural')}"
        case fx.Held(quantity="key cost"):
            mine = amount.player == fx.YOU or cx.they() == (amount.player, True)
            return f"{'the' if mine else players.whose(amount.player, cx)} current key cost"
        case fx.Product():
            times = {"2": "twice"}.get(factor := _value(amount.each, cx), f"{factor} times")
            return f"{times} {_value(amount.per, cx)}"
        case fx.Fraction():
            part = "half" if amount.divisor == 2 else f"{part_name(amount.divisor)} of"
            return f"{part} {_value(amount.amount, cx)} (rounding {amount.rounding})"
        case fx.Bounded():
            bounds = ((amount.most, "maximum"), (amount.least, "minimum"))
            return spaced(
                _value(amount.amount, cx), *(f"(to a {word} of {n})" for n, word in bounds if n is not None)
            )
        case fx.Sum(parts=(fx.Excess() as ahead, fx.Excess() as behind)) if (ahead.amount, ahead.over) == (
            behind.over,
            behind.amount,
        ):
            return f"the difference between {_value(ahead.amount, cx)} and {_value(ahead.over, cx)}"
        case fx.Sum(parts=(low, fx.Excess() as lead)) if lead.over == low:
            return f"the greater of {_value(lead.amount, cx)} and {_value(low, cx)}"
        case fx.Excess(over=fx.Excess() as lead) if lead.amount == amount.amount:
            return f"the lesser of {_value(lead.amount, cx)} and {_value(lead.over, cx)}"
        case fx.Sum() if not done(amount, cx):
            return " plus ".join(_value(part, cx) for part in amount.parts)
        case fx.Excess() if isinstance(amount.over, fx.Number) or not _lead(amount):
            if any(
                isinstance(n, fx.Compare) and {n.left, n.right} == {amount.amount, amount.over}
                for n in cx.nodes
            ) and not isinstance(amount.over, fx.Number):
                return "the difference"
            return f"{_value(amount.amount, cx)} minus {_value(amount.over, cx)}"
        case fx.LargestGroup():
            cards = selectors.cards(amount.cards, cx, "plural")
            return f"the greatest number of {cards} of the same {amount.attribute}"
        case fx.ThatAmount(player=fx.Player() as roller) if thrown(amount, cx) == "the result":
            return f"{players.whose(roller, cx)} result"
        case fx.ThatAmount() if not is_tally(amount, cx):
            return thrown(amount, cx) or "that amount"
    if not is_tally(amount, cx):
        raise no_printing(amount)
    noun = tally(amount, cx, plural=True)
    mass = noun.startswith((AMBER, "damage")) and " bonus " not in noun
    return f"the {'amount' if mass else 'number'} of {noun}"


def _stat(total: fx.Total, cx: Discourse) -> str:
    cards, noun = total.cards, stock(total.quantity, total.name, plural=False)
    if total.quantity == "excess damage":
        return "the excess damage"
    if phrase := so_treated(cards, cx):
        return f"{phrase}'s {noun}"
    if isinstance(cards, (*STABLE, fx.Counterpart)):
        return f"{selectors.whose(cards, cx)} {noun}"
    stat = noun if is_single(cards) else f"combined {noun}"
    return f"the {stat} of {selectors.cards(cards, cx, 'plural')}"
