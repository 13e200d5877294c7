"""Commands about æmber, counters, chains, keys, coins and dice."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import STAT_COUNTERS
from keyforge_rules.text.labels import used_in
from keyforge_rules.text.narrowing import STABLE, description_of, same_player
from keyforge_rules.text.printing import (
    amounts,
    players,
    selectors,
)
from keyforge_rules.text.printing.discourse import Discourse
from keyforge_rules.text.printing.measures import Measure, from_pool, measured
from keyforge_rules.text.printing.words import (
    AMBER,
    counter_name,
    spaced,
)
from keyforge_rules.text.trees import contains


def _gain(verb: fx.Gain, cx: Discourse) -> str:
    return f"gain {measured(verb.amount, AMBER, verb, cx).whole()}"


def _lose(verb: fx.Lose, cx: Discourse) -> str:
    word = "spend" if verb.spending else "lose"
    return f"{word} {from_pool(verb, lambda: players.own(verb.player), cx).whole()}"


def _steal(verb: fx.Steal, cx: Discourse) -> str:
    victim = (
        "your opponent's"
        if verb.player == fx.YOU
        else "your"
        if verb.player == fx.OPPONENT
        else "their opponent's"
    )
    return f"steal {from_pool(verb, lambda: victim, cx).whole()}"


def _pay(verb: fx.Pay, cx: Discourse) -> str:
    payee = (
        "your opponent"
        if verb.player == fx.YOU
        else "you"
        if verb.player == fx.OPPONENT
        else "their opponent"
    )
    return f"pay {payee} {from_pool(verb, lambda: players.own(verb.player), cx).whole()}"


def capture(verb: fx.Capture, cx: Discourse) -> str:
    """What the captors do."""
    source = verb.source
    yours = source == fx.YOU and contains(verb.amount, fx.All)
    yours = yours and not isinstance(verb.amount, fx.Excess | fx.UpTo)
    each = description_of(verb.cards)
    friendly = verb.cards == fx.THIS or (each and fx.ControlledBy(player=fx.YOU) in each.where)
    owner = "your" if yours else "your opponent's" if friendly and not source else ""
    measure = from_pool(verb, lambda: owner, cx)
    own_side = isinstance(source, fx.ControllerOf) and (
        source.cards == verb.cards or source.cards == fx.Those(of=verb.cards.label or 0)
    )
    words = f"capture {measure.head}"
    if verb.any_mix or own_side:
        words += " from any combination of players" if verb.any_mix else " from its own side"
    elif source and not yours:
        words += f" from {players.player(source, cx)}"
    if verb.divided:
        words += f", distributed among any number of {selectors.cards(verb.cards, cx, 'plural')}"
    return spaced(words, measure.tail())


def _add_counters(verb: fx.AddCounters, cx: Discourse) -> str:
    def measure() -> Measure:
        return measured(verb.amount, counter_name(verb.counter, False), verb, cx)

    if verb.divided:
        some = measure()
        return spaced(
            f"give {some.head} to {selectors.cards(verb.cards, cx, 'plural')}, distributed as you choose",
            some.tail(),
        )
    brief = selectors.has_possessive(verb.cards) or isinstance(verb.cards, STABLE)
    if (verb.counter in STAT_COUNTERS and brief) or _needs_object_first(verb, cx):
        return f"give {selectors.cards(verb.cards, cx)} {measure().whole()}"
    some = measure()
    verb_word, link = ("give", "to") if verb.counter == "power" else ("put", "on")
    supply = verb.counter == "amber" and "from the common supply"
    return spaced(verb_word, some.head, link, _one_by_one(verb.cards, verb.amount, cx), supply, some.tail())


def _one_by_one(cards: fx.Cards, amount: fx.Amount, cx: Discourse) -> str:
    """With "each of", where the amount could be taken for a total."""
    phrase = selectors.cards(cards, cx)
    open_to_both = phrase.plural and amount not in (fx.ONE, fx.All()) and not phrase.text.startswith("each")
    return f"each of {phrase}" if open_to_both and not isinstance(cards, fx.Together) else phrase.text


def _needs_object_first(verb: fx.AddCounters, cx: Discourse) -> bool:
    """Whether it is "counters equal to its power", of the card that gets them."""
    return verb.cards.label in used_in(verb.amount) and amounts.rate_in(verb.amount, cx) is None


def _remove_counters(verb: fx.RemoveCounters, cx: Discourse) -> str:
    some = measured(verb.amount, counter_name(verb.counter, False), verb, cx)
    cards = _one_by_one(verb.cards, verb.amount, cx)
    if verb.counter == "amber":
        return spaced(f"move {some.head} from {cards} to the common supply", some.tail())
    return spaced(f"remove {some.head} from {cards}", some.tail())


def _holder(holder: fx.Holder, cx: Discourse) -> str:
    if isinstance(holder, fx.Player):
        owner = players.whose(holder, cx)
        return f"{owner} pool{'s' * (not owner.endswith(('r', 's')))}"
    return selectors.cards(holder, cx).text if isinstance(holder, fx.Cards) else ""


def _move_counters(verb: fx.MoveCounters, cx: Discourse) -> str:
    some = measured(verb.amount, counter_name(verb.counter, False), verb, cx)
    if isinstance(verb.source, fx.Cards):
        source = (
            "in play" if verb.source == fx.Each() else f"from {_one_by_one(verb.source, verb.amount, cx)}"
        )
    else:
        source = f"from {_holder(verb.source, cx)}"
    return spaced("move", some.head, source, "to", _holder(verb.to, cx), some.tail())


def _redistribute(verb: fx.Redistribute, cx: Discourse) -> str:
    return (
        f"redistribute the {counter_name(verb.counter, True)} on {selectors.cards(verb.cards, cx, 'plural')}"
    )


def _forge(verb: fx.Forge, cx: Discourse) -> str:
    key = f"{players.own(verb.player)} {verb.color} key" if verb.color else "a key"
    if verb.free:
        return f"forge {key} at no cost"
    extra, reduction = verb.extra, verb.reduction
    if extra is None and isinstance(reduction, fx.Number):
        return f"forge {key} at -{reduction.value} {AMBER} current cost"
    words = spaced("forge", key, "at", extra and f"+{amounts.figure(extra, cx)} {AMBER}", "current cost")
    if reduction and (rate := amounts.rate_in(reduction, cx)):
        words += f", reduced by {amounts.figure(rate.each, cx)} {AMBER} {amounts.for_each(rate, cx)}"
    elif reduction:
        words += f", reduced by {amounts.value(reduction, cx)}"
    return spaced(words, verb.least and f"(to a minimum of {verb.least})")


def _unforge(verb: fx.Unforge, cx: Discourse) -> str:
    if verb.just_forged:
        return "unforge that key"
    if verb.player == fx.OPPONENT:
        cx.note_player(verb.player, is_subject=True)
        return "unforge an opponent's key"
    return f"unforge one of {players.whose(verb.player, cx)} keys"


def _chains(verb: fx.GainChains | fx.GainCounters, cx: Discourse) -> str:
    counter = getattr(verb, "counter", None)
    unit, quantity = (counter_name(counter, False), "counters") if counter else ("chain", "chains")
    match verb.amount:
        case fx.Number(value=value) if value < 0:
            return f"lose {-value} {unit}{'s' * (value != -1)}"
        case fx.Product(each=fx.Number(value=-1), per=shed):
            if shed == fx.Held(quantity=quantity, player=same_player(verb.player), name=counter):
                return f"lose all of {players.own(verb.player)} {unit}s"
            return f"lose {amounts.figure(shed, cx)} {unit}s"
        case fx.Product(each=fx.Number(value=value)) if value < 0:
            shed = verb.amount.replace(each=fx.Number(value=-value))
            return f"lose {measured(shed, unit, verb, cx).whole()}"
    return f"gain {measured(verb.amount, unit, verb, cx).whole()}"


def _roll(verb: fx.RollDice, cx: Discourse) -> str:
    size = verb.sides != 6 and f"{verb.sides}-sided"
    if verb.amount == fx.ONE:
        return spaced("roll a", size, "die")
    return spaced("roll", amounts.figure(verb.amount, cx), size, "dice")


WORDERS: dict[type[fx.Effect], Callable[[Any, Discourse], str]] = {
    fx.AddCounters: _add_counters,
    fx.Capture: capture,
    fx.Forge: _forge,
    fx.Gain: _gain,
    fx.GainChains: _chains,
    fx.GainCounters: _chains,
    fx.FlipCoins: lambda verb, cx: f"flip {measured(verb.amount, 'coin', verb, cx).whole()}",
    fx.RollDice: _roll,
    fx.Lose: _lose,
    fx.MoveCounters: _move_counters,
    fx.Pay: _pay,
    fx.Redistribute: _redistribute,
    fx.RemoveCounters: _remove_counters,
    fx.Steal: _steal,
    fx.Unforge: _unforge,
}
