"""What has happened this turn or last: as a test, a tally or a modifier."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.text.narrowing import can_recur, reaches_next_turn
from keyforge_rules.text.printing import amounts, nouns, players, selectors
from keyforge_rules.text.printing.discourse import Discourse, Rank
from keyforge_rules.text.printing.events import (
    HAPPENINGS,
    ON_CARDS,
    WAYS,
    Tense,
    card_subject,
    clause,
    conjugated,
    described,
    happening,
    is_about_amber,
)
from keyforge_rules.text.printing.shapes import ZERO, has_only
from keyforge_rules.text.printing.words import (
    AMBER,
    Phrase,
    ordinal,
    past,
    spaced,
)

_CAUSED = (("destroy",), ("damage",), ("purge",))
_RETURNED = fx.Event(acts=("enter pile",), zone=fx.Zone(pile="play"), to="hand")


def _period(times: fx.Occurrences, cx: Discourse) -> str:
    who = times.previous_turn_of
    if times.in_fight:
        return "in this fight"
    if who is None and any(times in one.walk() for one in cx.nodes if reaches_next_turn(one)):
        return "that turn"
    return "this turn" if who is None else f"on {players.whose(who, cx)} previous turn"


def _as_said(times: fx.Occurrences) -> fx.Event:
    """What is destroyed "in this fight" is destroyed by it, which goes without saying."""
    event = times.event
    implied = times.in_fight and (event.acts, event.cause, event.other) == (("destroy",), "fight", None)
    return event.replace(cause=None) if implied else event


def _causer(event: fx.Event) -> fx.Player | None:
    """Who "destroyed" the card: the player in whose turn that was."""
    plain = has_only(event, "acts", "cards", "where", "as_it_was") and event.acts in _CAUSED
    returned = event.replace(cards=None, where=None) == _RETURNED
    plain, test = plain or returned, event.where
    return test.player if plain and isinstance(test, fx.PlayerIs) and test.state == "active" else None


def how_often(times: fx.Occurrences, comparison: str, amount: fx.Amount, cx: Discourse) -> str:
    """A test of how often something has happened."""
    event = _as_said(times)
    tense: Tense = "past" if times.previous_turn_of or times.in_fight or is_about_amber(event) else "perfect"
    count = amounts.quantity(comparison, amount, cx)
    with cx.within(Rank.HIDDEN):
        if times.counting == "amount" and event.player and len(event.acts) == 1 and " " not in event.acts[0]:
            who = players.subject(event.player, cx)
            count = f"at least {amounts.figure(amount, cx)}" if comparison == ">=" else count
            return f"{who} {conjugated([event.acts[0]], who, tense)} {count} {AMBER} {_period(times, cx)}"
        if (
            times.counting == "amount"
            and event.acts == ("damage",)
            and has_only(event, "acts", "cards")
            and amount != ZERO
        ):
            victims = event.cards and f"to {selectors.cards(event.cards, cx, 'plural')}"
            return spaced(count, "damage was dealt", victims, _period(times, cx))
        if times.counting == "amount":
            return f"there is {count} {tally(times, cx, True)}"
        by_anyone = has_only(event, "acts") and event.acts[0] in ON_CARDS and not can_recur(event)
        if by_anyone and amount != fx.ONE and tense == "perfect" and (verb := ACTS[event.acts[0]].verb):
            return f"{count} cards have been {past(verb, participle=True)} {_period(times, cx)}"
        if (causer := _causer(event)) and isinstance(event.cards, fx.Each):
            who = players.subject(causer, cx)
            verb, to = ("return", "to its owner's hand") if event.to else (event.acts[0], "")
            some = "a" if (comparison, amount) == (">=", fx.ONE) else count
            cards = selectors.counted(some, event.cards, cx, plural=some != "a")
            return spaced(who, conjugated([verb], who, tense), cards, to, _period(times, cx))
        if (comparison, amount) == (">=", fx.ONE):
            return f"{clause(event, cx, tense)} {_period(times, cx)}"
        if (comparison, amount) == ("==", ZERO):
            if isinstance(subject := card_subject(event, cx, tense), fx.Each) and subject is not event.other:
                return f"{clause(event, cx, tense, 'no')} {_period(times, cx)}"
            return (
                f"{clause(event, cx, 'not past' if tense == 'past' else 'not perfect')} {_period(times, cx)}"
            )
        uses = can_recur(event)
        countable = isinstance(event.cards, fx.Each) or (
            event.cards is None and set(event.acts) <= set(ON_CARDS)
        )
        if countable and uses == (times.counting == "cards"):
            return f"{clause(event, cx, tense, count)} {_period(times, cx)}"
        if comparison == "==" and isinstance(amount, fx.Number):
            return f"this is the {ordinal(amount.value)} time {clause(event, cx, tense)} {_period(times, cx)}"
        return f"there are {count} {tally(times, cx, True)}"


def tally(times: fx.Occurrences, cx: Discourse, plural: bool) -> str:
    """As in "card you have played this turn"."""
    event = times.event
    cards = described(event)
    if times.counting == "amount" and event.player and len(event.acts) == 1:
        verb, _, chains = event.acts[0].replace("shed", "lose").partition(" ")
        who = players.subject(event.player, cx, minor=True)
        done = conjugated([verb], who, "past" if times.previous_turn_of else "perfect")
        return f"{'chain' + 's' * plural if chains else AMBER} {who} {done} {_period(times, cx)}"
    if times.counting == "amount" and event.acts == ("damage",) and not (event.cards and event.other):
        if event.other:
            return f"damage {selectors.single(event.other, cx)} dealt {_period(times, cx)}"
        victims = event.cards and f"to {selectors.cards(cards, cx, 'plural')}"
        return spaced("damage dealt", victims, _period(times, cx))
    if times.counting == "amount" and has_only(event, "acts") and (declared := ACTS[event.acts[0]]).carries:
        unit = "chain" + "s" * plural if declared.unit == "chains" else AMBER
        return f"{unit} {declared.carries[0]} {_period(times, cx)}"
    if event.acts == ("forge",) and times.counting == "times" and has_only(event, "acts", "player"):
        forger = event.player and players.subject(event.player, cx, minor=True)
        return spaced("key" + "s" * plural, forger, "forged", _period(times, cx))
    if times.counting == "amount":
        return f"{AMBER} involved when {clause(event, cx, 'past')} {_period(times, cx)}"
    if isinstance(cards, fx.Each) and _is_modifier(event) and can_recur(event) == (times.counting == "cards"):
        return f"{nouns.nominal(cards, cx, plural=plural)} {past_modifier(times, cx, plural)}"
    tense: Tense = "past" if times.previous_turn_of else "perfect"
    return f"time{'s' * plural} {clause(event, cx, tense)} {_period(times, cx)}"


def _is_modifier(event: fx.Event) -> bool:
    if event.player and event.acts != ("enter pile",):
        said = len(event.acts) == 1 and event.acts[0] in ON_CARDS - {"swap", *WAYS}
        return said and has_only(event, "acts", "player", "cards", "face", "as_it_was")
    return (
        set(event.acts) <= HAPPENINGS
        and (event.cards is not None or event.other is None)
        and event.acts != ("capture",)
        and not (event.victim or event.control or event.together)
    )


def past_modifier(times: fx.Occurrences, cx: Discourse, plural: bool) -> str:
    """As in "you have played this turn" and "that was destroyed this turn"."""
    event = _as_said(times)
    if (causer := _causer(event)) and not event.to:
        who = players.subject(causer, cx, minor=True)
        return f"{who} {conjugated([*event.acts], who, 'perfect')} {_period(times, cx)}"
    if event.player and event.acts != ("enter pile",):
        who = players.subject(event.player, cx, minor=True)
        said = [spaced(ACTS[act].verb, event.face and f"face{event.face}") for act in event.acts]
        verbs = conjugated(said, who, "past" if times.previous_turn_of else "perfect")
        return f"{who} {verbs} {_period(times, cx)}"
    words = happening(event.replace(cards=event.cards or fx.Each()), cx, Phrase("that", plural), "past")
    passive = words.startswith(("was ", "were "))
    return f"{words.split(maxsplit=1)[1] if passive else f'that {words}'} {_period(times, cx)}"


def denied_modifier(times: fx.Occurrences, cx: Discourse, plural: bool) -> str:
    """As in "that did not fight this turn"."""
    return f"that {happening(times.event, cx, Phrase('that', plural), 'not past')} {_period(times, cx)}"


def damage_modifier(times: fx.Occurrences, much: str, cx: Discourse, plural: bool) -> str:
    """As in "that was dealt 3 or more damage this turn"."""
    return f"that {'were' if plural else 'was'} dealt {much} damage {_period(times, cx)}"
