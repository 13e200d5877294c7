"""What a player does, as a command: "gain 1 æmber". A subject makes its first word agree."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text.narrowing import CREATURE, STABLE, again, description_of, is_single, same_player
from keyforge_rules.text.printing import (
    abilities,
    amber_verbs,
    amounts,
    lasting,
    nouns,
    players,
    references,
    selectors,
    values,
)
from keyforge_rules.text.printing.discourse import Discourse, Mention, Rank
from keyforge_rules.text.printing.measures import measured
from keyforge_rules.text.printing.shapes import has_only, without
from keyforge_rules.text.printing.words import (
    AMBER,
    PILES,
    icon_name,
    indefinite,
    listed,
    no_printing,
    ordinal,
    spaced,
    timing_name,
)

_PLAIN = {kind: verb.word for kind, verb in VERBS.items() if verb.word}
_FROM_A_PILE = (fx.Archive, fx.Discard, fx.Play, fx.Purge, fx.Reveal)
_IN_PLAY_ONLY = (fx.ControlledBy, fx.Beside, fx.InState, fx.AttachedTo)
_FIXED: dict[type[fx.Effect], str] = {
    fx.RaiseTide: "raise the tide",
    fx.ResetTide: "reset the tide",
    fx.EndTurn: "end {} turn",
    fx.ExtraTurn: "take another turn after this one",
    fx.Win: "win the game",
    fx.Shuffle: "shuffle {} deck",
    fx.Refill: 'refill {0} hand as if it were {0} "draw cards" step',
}


def plain_verb(effect: fx.Effect) -> str | None:
    """The verb, if it is one that can share its object with others."""
    if isinstance(effect, fx.Use) and effect.to:
        return f"{effect.to} with"
    if isinstance(effect, fx.Heal) and isinstance(effect.amount, fx.All):
        return "fully heal"
    return _PLAIN.get(type(effect))


def is_bare(effect: fx.Effect) -> bool:
    """Whether nothing follows the object of this plain verb."""
    return has_only(effect, "player", "cards", "to", *(["amount"] if isinstance(effect, fx.Heal) else []))


def shared(run: Sequence[fx.CardVerb], cards: fx.Cards, cx: Discourse, conjunction: str = "and") -> str:
    """Plain verbs with one object, as in "ready and fight with a friendly creature"."""
    words = [plain_verb(verb) or "" for verb in run]
    if (
        isinstance(cards, fx.Pick)
        and cards.random
        and isinstance(cards.count, fx.Fraction)
        and words == ["discard"]
    ):
        words, cards = ["randomly discard"], cards.replace(random=False)
    if run[0].player != fx.YOU and cx.inflects:
        words[1:] = map(cx.inflects, words[1:])
    return spaced(listed(words, conjunction), _object(run[0], cards, cx), _manners(run[-1], cx))


def _object(verb: fx.CardVerb, cards: fx.Cards, cx: Discourse) -> str:
    each = description_of(cards)
    if (
        (
            cards is each
            and isinstance(each.among, fx.Those)
            and isinstance(cx.labelled.get(each.among.of), fx.Top)
        )
        and isinstance(verb, fx.Archive | fx.Discard | fx.Play)
        and any(isinstance(one, fx.Sharing | fx.OfHouse) for one in each.where)
    ):
        return selectors.cards(each.replace(among=None), cx).text  # the cards just turned up are understood
    if each is None or each.among or not isinstance(verb, _FROM_A_PILE):
        return selectors.cards(cards, cx, source="from" if isinstance(verb, _FROM_A_PILE) else "in").text
    types = {one.type for one in each.walk() if isinstance(one, fx.OfType)}
    implied = not any(isinstance(one, _IN_PLAY_ONLY) for one in each.where) and (
        not isinstance(verb, fx.Archive | fx.Purge) or (isinstance(verb, fx.Archive) and types <= {"action"})
    )
    own_hand = each.zones == (fx.Zone(pile="hand", player=same_player(verb.player)),)
    brief = isinstance(verb, fx.Archive) and verb.player == fx.YOU and not each.where
    if (
        implied
        and own_hand
        and brief
        and isinstance(cards, fx.Pick)
        and isinstance(cards.count, fx.Number)
        and not cards.random
    ):
        cards = cards.replace(among=each.replace(zones=()))
    phrase = selectors.cards(cards, cx, source="from").text
    return f"{phrase} from play" if implied and not each.zones else phrase


def _manners(verb: fx.CardVerb, cx: Discourse) -> str:
    with cx.within(Rank.MINOR):
        match verb:
            case fx.Exalt() if verb.amount != fx.ONE:
                return times(verb.amount, cx)
            case fx.Flip():
                return f"face{verb.face}" if verb.face else ""
            case fx.Play():
                source = references.object_of(verb.cards, cx) or verb.cards
                theirs = any(isinstance(one, fx.Zone) and one.player == fx.OPPONENT for one in source.walk())
                if theirs and has_only(verb, "cards") and is_single(source):
                    return "as if it were yours"
                on = verb.on and f"on {selectors.cards(verb.on, cx)}"
                return spaced(
                    on, verb.place and players.place(verb.place, cx, "on", "your"), listed(verb.states)
                )
            case fx.TakeControl():
                place = verb.place and players.place(verb.place, cx, "on", players.own(verb.player))
                return spaced(
                    place, verb.until_gone and f"until {selectors.cards(verb.until_gone, cx)} leaves play"
                )
            case fx.Use():
                against = verb.against and f"against {selectors.cards(verb.against, cx)}"
                ignoring = verb.ignoring and f"ignoring {listed(verb.ignoring)}"
                return spaced(against, ignoring, verb.as_if_yours and "as if it were yours")
    return ""


def times(count: fx.Amount, cx: Discourse) -> str:
    """As in "twice" and "up to 3 times"."""
    return "twice" if count == fx.Number(value=2) else f"{amounts.figure(count, cx)} times"


def _kept_in_hand(discard: fx.Discard) -> int | None:
    hand = fx.Each(zones=(fx.Zone(pile="hand", player=same_player(discard.player)),))
    match discard.cards:
        case fx.Pick(count=fx.Excess(over=fx.Number(value=kept)) as excess) as pick:
            return (
                kept
                if pick == fx.Pick(among=hand, count=excess.replace(amount=fx.Count(cards=hand)))
                else None
            )
    return None


def action(effect: fx.Effect, cx: Discourse) -> str:
    """The command for one verb."""
    if isinstance(effect, fx.Discard) and (kept := _kept_in_hand(effect)) is not None:
        return f"discard down to {kept} card{'s' * (kept != 1)}"
    if isinstance(effect, fx.CardVerb) and plain_verb(effect):
        return shared([effect], effect.cards, cx)
    if type(effect) in _FIXED and isinstance(effect, fx.PlayerVerb):
        return _FIXED[type(effect)].format(players.own(effect.player))
    if type(effect) not in _WORDERS:
        raise no_printing(effect)
    return _WORDERS[type(effect)](effect, cx)


# Damage


def _replaces_damage(cx: Discourse) -> bool:
    return cx.event is not None and cx.event.acts == ("damage",)


def _deal_damage(verb: fx.DealDamage, cx: Discourse) -> str:
    some = measured(verb.amount, "damage", verb, cx, postponed=not verb.divided)
    if verb.divided:
        evenly = "evenly among" if verb.divided == "evenly" else "among any number of"
        return spaced(
            f"deal {some.head} divided {evenly} {selectors.cards(verb.cards, cx, 'plural')}",
            verb.most_each and f"with no more than {verb.most_each} to each",
            some.tail(),
        )
    words = spaced("deal", some.head, "to", selectors.cards(verb.cards, cx), some.tail())
    return f"{words}, with {amounts.figure(verb.splash, cx)} damage splash" if verb.splash else words


def _heal(verb: fx.Heal, cx: Discourse) -> str:
    some = measured(verb.amount, "damage", verb, cx)
    return spaced("heal", some.head, "from", selectors.cards(verb.cards, cx), some.tail())


# Piles


def _draw(verb: fx.Draw, cx: Discourse) -> str:
    cx.note(Mention(fx.Those(of=verb.label or 0), single=verb.amount == fx.ONE))
    return f"draw {measured(verb.amount, 'card', verb, cx).whole()}"


def _search(verb: fx.Search, cx: Discourse) -> str:
    cards, each = verb.cards, description_of(verb.cards)
    if each is None or not each.zones:
        return f"search for {selectors.cards(cards, cx)}"
    bare = each.replace(zones=())
    wanted = bare if cards is each else cards.replace(among=bare)
    return f"search {players.zones(each.zones, cx, 'and')} for {selectors.cards(wanted, cx)}"


def _put(verb: fx.Put, cx: Discourse) -> str:
    pile, each = verb.to, description_of(verb.cards)
    cards = selectors.cards(verb.cards, cx, source="from")
    if verb.drawn:
        return f"draw {cards}"
    if pile.pile in ("under", "grafted"):
        if pile.pile == "grafted":
            return f"graft {cards} {players.beneath(pile, cx).removeprefix('grafted ')}"
        return f"put {cards} {'faceup' if verb.faceup else 'facedown'} {players.beneath(pile, cx)}"
    source = references.object_of(each.among if each and each.among else verb.cards, cx)
    if (
        cards.plural
        and verb.position == "top"
        and pile == fx.Zone(pile="deck")
        and isinstance(source, fx.Top)
    ):
        return f"put {cards} back in {'a random' if verb.random_order else 'any'} order"
    noun = PILES.get(pile.pile, pile.pile)
    if pile.player:
        target = players.zone(pile, cx)
    else:
        target = f"their owners' {noun.removesuffix('s')}s" if cards.plural else f"its owner's {noun}"
    order = verb.random_order and "in a random order"
    if verb.position == "shuffled":
        return f"shuffle {cards} into {target}"
    if verb.depth:
        return f"put {cards} into {target}, {ordinal(verb.depth + 1)} from the top"
    if pile.pile == "deck" or verb.position == "bottom":
        return spaced(
            "put", cards, "on top of" if verb.position == "top" else "on the bottom of", target, order
        )
    from_archives = cx.event is not None and cx.event.acts == ("leave archives",)
    described = (each and (not each.among or each.zones)) or isinstance(verb.cards, fx.This | fx.Top)
    if pile.pile == "hand" and (pile.player is None or described) and not from_archives:
        return spaced("return", cards, "to", target, order)
    return spaced("put", cards, "into", target, order)


def _take_from_cards(verb: fx.TakeFromCards, cx: Discourse) -> str:
    return f"take any of the {AMBER} from {selectors.cards(verb.cards, cx, 'plural')}"


def _swap_piles(verb: fx.SwapPiles, cx: Discourse) -> str:
    return f"swap {players.zone(verb.first, cx)} with {players.zone(verb.second, cx)}"


# The battleline


def _make_token(verb: fx.MakeToken, cx: Discourse) -> str:
    token = (CREATURE, fx.InState(state="token"))
    cx.note(Mention(fx.Those(of=verb.label or 0), token, single=verb.amount == fx.ONE))
    some = measured(verb.amount, verb.name or "token creature", verb, cx)
    place = verb.place and players.place(verb.place, cx, "on", players.own(verb.player))
    words = spaced("make", some.head, place, some.tail())
    entering = "It enters" if verb.amount == fx.ONE else "They enter"
    return f"{words}. {entering} play {listed(verb.states)}" if verb.states else words


def _put_into_play(verb: fx.PutIntoPlay, cx: Discourse) -> str:
    cards = selectors.cards(verb.cards, cx, source="from")
    return spaced(
        f"put {cards} into play",
        listed(verb.states),
        verb.as_token and ("as token creatures" if cards.plural else "as a token creature"),
        verb.controller and f"under {players.whose(verb.controller, cx)} control",
        verb.place and players.place(verb.place, cx, "on", players.own(verb.controller or verb.player)),
    )


def _move(verb: fx.Move, cx: Discourse) -> str:
    side, inner = verb.place.where, verb.cards
    if (
        isinstance(inner, fx.Each)
        and inner.among
        and isinstance(verb.place.of, fx.Pick)
        and side in ("left", "right")
    ):
        past = fx.Each(where=(CREATURE, fx.Beside(of=inner.among, side=side)))
        if verb.place.of == fx.Pick(among=past):
            return f"move {selectors.cards(inner.among, cx)} one position to the {side}"
    each = description_of(verb.cards)
    yours = isinstance(verb.cards, fx.This | fx.Giver) or (
        each and fx.ControlledBy(player=fx.YOU) in each.where
    )
    cards = selectors.cards(verb.cards, cx)
    line = "your" if yours else "its controller's"
    return f"move {cards} {players.place(verb.place, cx, 'to', line)}"


def _swap(verb: fx.Swap, cx: Discourse) -> str:
    words = spaced("swap", verb.control and "control of", selectors.cards(verb.cards, cx, source="from"))
    other = verb.other and f"{'and' if verb.control else 'with'} {selectors.cards(verb.other, cx)}"
    return spaced(words, other, verb.duration and lasting.duration(verb.duration, cx))


def _attach(verb: fx.Attach, cx: Discourse) -> str:
    host = description_of(verb.host)
    if host and host.label and isinstance(verb.host, fx.Pick) and not verb.text:
        elsewhere = fx.Not(
            condition=fx.Is(
                cards=again(verb.cards) if verb.cards.label else verb.cards,
                where=(fx.AttachedTo(host=fx.Those(of=host.label)),),
            )
        )
        if (test := fx.Where(condition=elsewhere)) in host.where:
            upgrade = selectors.cards(verb.cards, cx)
            return f"move {upgrade} in play to another {nouns.nominal(without(host, test), cx)}"
    words = f"attach {selectors.cards(verb.cards, cx, source='from')} to {selectors.cards(verb.host, cx)}"
    if not verb.text:
        return words
    return f"{words} as an upgrade with the text, {abilities.quotation(verb.text, cx, 'attached', 'card')}"


# Other cards' text, and choices


def _resolve_ability(verb: fx.ResolveAbility, cx: Discourse) -> str:
    if isinstance(verb.cards, STABLE):
        return f"resolve {selectors.whose(verb.cards, cx)} {timing_name(verb.timing)} effect"
    return f"resolve the {timing_name(verb.timing)} effect of {selectors.cards(verb.cards, cx)}" + (
        " as if you had just played it" if verb.timing == "play" else ""
    )


def _resolve_icons(verb: fx.ResolveIcons, cx: Discourse) -> str:
    if isinstance(verb.cards, STABLE):
        return f"resolve {selectors.whose(verb.cards, cx)} bonus icons as if you had played it"
    return f"resolve the bonus icons on {selectors.cards(verb.cards, cx)}"


def _choose(choice: fx.Choose, cx: Discourse) -> str:
    match choice.what:
        case fx.Cards() as cards:
            return f"choose {selectors.cards(cards, cx)}"
        case fx.Player() as who:
            return f"choose {players.chosen(who, cx)}"
        case fx.PickValue() as pick:
            return (
                f"{'name' if values.attribute_of(pick, cx) == 'name' else 'choose'} {values.choice(pick, cx)}"
            )
        case fx.Values() as which:
            return f"choose {values.values(which, cx)}"
    return "make a choice"


def _repeat(repeat: fx.Repeat, cx: Discourse) -> str:
    return spaced(
        "repeat this effect" if repeat.scope == "this" else "repeat the preceding effect",
        repeat.player != fx.YOU and f"on {players.player(repeat.player, cx)}",
        repeat.on and f"on {selectors.cards(repeat.on, cx)}",
        repeat.only_in_full
        and "as many times as you like, as long as it is possible to repeat the entire effect",
    )


_WORDERS: dict[type[fx.Effect], Callable[[Any, Discourse], str]] = {
    **amber_verbs.WORDERS,
    fx.Attach: _attach,
    fx.Cancel: lambda _, cx: "prevent that damage" if _replaces_damage(cx) else "do not forge that key",
    fx.Choose: _choose,
    fx.DealDamage: _deal_damage,
    fx.Draw: _draw,
    fx.Heal: _heal,
    fx.LoseArmor: lambda verb, cx: f"remove all armor from {selectors.cards(verb.cards, cx)} this turn",
    fx.MakeToken: _make_token,
    fx.Move: _move,
    fx.Put: _put,
    fx.PutIntoPlay: _put_into_play,
    fx.Repeat: _repeat,
    fx.ResolveAbility: _resolve_ability,
    fx.ResolveAsIcon: lambda verb, _: f"resolve it as {indefinite(icon_name(verb.icon))}",
    fx.ResolveIcons: _resolve_icons,
    fx.Search: _search,
    fx.Swap: _swap,
    fx.SwapPiles: _swap_piles,
    fx.TakeFromCards: _take_from_cards,
    fx.TakeFromSupply: lambda *_: f"take the {AMBER} from the common supply",
}
