"""What happens: one phrase for triggers, replacements, bans and history, in whichever tense."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS, MOMENTS, acts_where
from keyforge_rules.effects.terms import Act
from keyforge_rules.text.narrowing import CREATURE, STABLE
from keyforge_rules.text.printing import amounts, conditions, players, references, selectors, values
from keyforge_rules.text.printing.discourse import Discourse, Mention, Rank
from keyforge_rules.text.printing.event_tests import is_said, is_survival, tests_of, turn_in
from keyforge_rules.text.printing.words import (
    AMBER,
    PILES,
    Phrase,
    counter_name,
    house_name,
    icon_name,
    indefinite,
    listed,
    ordinal,
    past,
    spaced,
    step_name,
)

Tense = Literal["present", "would", "cannot", "must", "plain", "perfect", "not perfect", "past", "not past"]
WAYS = ("reap", "fight")
ON_CARDS = acts_where(lambda act: act.verb)
"""The acts that a player does to a card."""
HAPPENINGS = acts_where(lambda act: act.verb or act.by_card or act.to_card)
"""The acts of which a card can be the subject."""
_NEVER_A_DEED = HAPPENINGS - ON_CARDS - {"capture", "attach"}
_COUNTERS = (("place counters",), ("remove counters",))
_AMBER_ON_CARDS: dict[tuple[Act, ...], str] = {("place amber",): "placed on", ("move amber",): "moved from"}
_TOKENS = fx.Each(where=(CREATURE, fx.InState(state="token")))


def is_moment(event: fx.Event) -> bool:
    """Whether it is the start or the end of a turn or a step."""
    return bool(event.acts) and MOMENTS.issuperset(event.acts)


def moment(event: fx.Event, cx: Discourse) -> str:
    """As in "the start of your turn"."""
    edges = listed(dict.fromkeys(act.split()[0] for act in event.acts), "and")
    owner = players.whose(event.player, cx) if event.player else "each player's"
    if event.player is None:
        cx.note_player(fx.ThatPlayer(of=event.label or 0), is_subject=True)
    return f"the {edges} of {owner} {step_name(event.step) if event.step else 'turn'}"


def _by_the_attacker(event: fx.Event) -> bool:
    return event.cause == "fight" and any(isinstance(t, fx.Is) and is_said(t, event) for t in tests_of(event))


def _is_survived(event: fx.Event) -> bool:
    return any(is_survival(test, event) for test in tests_of(event))


def card_subject(event: fx.Event, cx: Discourse, tense: Tense) -> fx.Cards | None:
    """The cards that are the subject of the event's clause, if a player or æmber is not."""
    acts = set(event.acts)
    if not acts <= HAPPENINGS or (acts == {"capture"} and (event.cards is None or event.player)):
        return None
    if event.cards is None and event.other is not None and event.acts in (("damage",), ("fight",)):
        return event.other
    if event.acts == ("make token",) and not event.player and tense not in ("present", "would", "cannot"):
        return described(event)
    if event.victim or event.control or event.timing or (event.acts == ("swap",) and event.together):
        return None
    if _by_the_attacker(event) or (event.acts == ("destroy",) and _is_survived(event)):
        return event.other
    if acts & _NEVER_A_DEED or event.cause or event.by or (event.other and not event.player):
        return event.cards or fx.Each()
    if event.player or event.flank or cx.points_at(fx.ThatPlayer, event.label):
        return None
    by_a_player = (
        acts <= {"play", "exalt", "draw", "ready", "make token"}
        and tense == "present"
        and not isinstance(event.cards, STABLE)
    )
    if event.zone and tense == "cannot":  # "players cannot … from their hand" is said of each apart
        return event.cards or fx.Each()
    return None if by_a_player and not event.other else event.cards


def clause(event: fx.Event, cx: Discourse, tense: Tense = "present", count: str = "") -> str:
    """The event with its subject. `count` stands for "a" before its cards."""
    with cx.within(Rank.PROMINENT, test=True):
        cx.next_clause()
        if is_moment(event):
            return f"{moment(event, cx)} {'cannot come' if tense == 'cannot' else 'comes'}"
        if event.acts in _COUNTERS:
            return spaced(_counters_placed(event, cx, tense), _time(event, cx, "the"), _nth_time(event))
        if event.acts in _AMBER_ON_CARDS:
            moved = f"{_be(Phrase(AMBER), tense)} {_AMBER_ON_CARDS[event.acts]}"
            cards_said = _cards(event, event.cards or fx.Each(), cx, tense)
            return spaced(AMBER, moved, cards_said, _time(event, cx, "the"), _nth_time(event))
        if event.acts == ("prevent damage",) and tense == "cannot":
            return f"{some_damage(event, cx)} cannot be prevented by armor"
        match event.acts, event.cards:
            case ("enter discard",), fx.Each(where=(fx.OwnedBy(player=owner),), among=fx.Cards() as card):
                subject = _cards(event, card, cx, tense)
                pile = f"{players.whose(owner, cx)} discard pile"
                return f"{subject} {_be(subject, tense)} put into {pile} from play"
        if event.control and not event.player:
            swapped = _cards(event, described(event), cx, tense)
            other = event.other and f"with {_cards(event, event.other, cx, tense)}"
            return spaced(
                f"control of {swapped}", _be(Phrase("it"), tense), "swapped", other, _time(event, cx, "the")
            )
        dealt_at_once = event.other is not None and event.cards is None
        count = count or ("one or more" if event.together and not dealt_at_once else "")
        if (cards := card_subject(event, cx, tense)) is not None:
            subject = _as_subject(event, cards, cx, tense, count)
            return spaced(subject, happening(event, cx, subject, tense))
        if is_about_amber(event) and (event.player or not cx.points_at(fx.ThatPlayer, event.label)):
            return spaced(_amber(event, cx, tense), _time(event, cx, "the"), _nth_time(event))
        who = _doer(event, cx, tense)
        return spaced(who, deed(event, cx, who, tense, count))


def _counters_placed(event: fx.Event, cx: Discourse, tense: Tense) -> str:
    several = not cx.each_counter
    noun = counter_name(event.counter, several)
    any_number = noun if tense == "cannot" and not event.player else f"one or more {noun}"
    counters = Phrase(any_number if several else indefinite(noun), several)
    verb, link = ("place", "on") if event.acts == ("place counters",) else ("remove", "from")
    if event.player is None and not cx.points_at(fx.ThatPlayer, event.label):
        opening = f"{counters} {_be(counters, tense)} {past(verb)}"
    else:
        who = _doer(event, cx, tense)
        opening = f"{who} {conjugated([verb], who, tense)} {counters}"
    return f"{opening} {link} {_cards(event, event.cards or fx.Each(), cx, tense)}"


def described(event: fx.Event) -> fx.Cards:
    """The event's cards, in words that fit its act even if it is about any."""
    return event.cards or (_TOKENS if "make token" in event.acts else fx.Each())


def some_damage(event: fx.Event, cx: Discourse) -> str:
    """As in "damage dealt to friendly creatures by splash-attack damage"."""
    cards = _cards(event, event.cards or fx.Each(where=(CREATURE,)), cx, "cannot")
    return spaced("damage dealt to", cards, _circumstances(event.replace(acts=("damage",)), cx, "cannot"))


def _nth_time(event: fx.Event) -> str:
    return f"for the {ordinal(event.nth)} time each turn" if event.nth else ""


def is_about_amber(event: fx.Event) -> bool:
    """Whether æmber is the subject of its clause."""
    return event.acts == ("add to pool",) or (
        event.player is None
        and not event.reaching
        and set(event.acts) <= {"steal", "capture", "lose"}
        and (event.acts != ("lose",) or bool(event.victim))
        and not event.cards
    )


def _doer(event: fx.Event, cx: Discourse, tense: Tense) -> Phrase:
    if event.acts == ("take control",) and event.victim:
        return _doer(fx.Event(acts=event.acts, player=event.victim), cx, tense)
    if event.player and (event.label is None or not isinstance(event.player, fx.EachPlayer)):
        who = players.subject(event.player, cx)
        return who if tense == "cannot" else _any_one(who)
    who = players.subject(event.player, cx) if event.player else Phrase("each player")
    cx.note_player(fx.ThatPlayer(of=event.label or 0), is_subject=True)
    if tense in ("cannot", "must"):
        return Phrase("players", True) if event.player is None else who
    return _any_one(who)


def _any_one(who: Phrase) -> Phrase:
    """In an event, "each player" is "a player"."""
    return Phrase(indefinite(who.text[5:]), who.plural) if who.text.startswith("each ") else who


def _cards(event: fx.Event, cards: fx.Cards, cx: Discourse, tense: Tense, count: str = "") -> Phrase:
    if count and isinstance(cards, fx.Each):
        many = count not in ("1", "exactly 1")
        if event.together and event.label:
            cx.note(Mention(fx.Those(of=event.label), cards.where, single=False))
        return Phrase(selectors.counted(count, cards, cx, plural=many), many)
    role: Literal["main", "other"] = "other" if cards is event.other else "main"
    known_as = fx.Those(of=event.label, role=role) if event.label else None
    with cx.within(Rank.MINOR if role == "other" else Rank.PROMINENT):
        return selectors.cards(cards, cx, "plural" if tense == "cannot" else "any", known_as=known_as)


def _as_subject(event: fx.Event, cards: fx.Cards, cx: Discourse, tense: Tense, count: str) -> Phrase:
    for test in tests_of(event):
        if isinstance(test, fx.Compare) and is_said(test, event):
            count = amounts.quantity(test.comparison, test.right, cx)
    if event.acts == ("leave archives",) and isinstance(cards, fx.Each) and tense == "cannot":
        match cards.where:
            case (fx.OwnedBy(player=owner),):
                return Phrase(f"{players.whose(owner, cx)} cards", True)
    if tense == "would":
        return _cards(event, cards, cx, tense, count)
    if event.nth == 1 and isinstance(cards, fx.Each):
        article, _, noun = _cards(event, cards, cx, tense).text.partition(" ")
        return Phrase(spaced("the first", article == "another" and "other", noun or article))
    phrase = _cards(event, cards, cx, tense, str(event.nth or count or ""))
    return Phrase("they", True) if phrase.text == "them" else phrase


def conjugated(verbs: list[str], subject: Phrase, tense: Tense) -> str:
    """The verbs as alternatives, in the tense."""
    forms: dict[Tense, tuple[str, Callable[[str], str]]] = {
        "present": ("", subject.verb),
        "plain": ("", str),
        "past": ("", past),
        "not past": ("did not", str),
        "perfect": (subject.verb("have"), lambda verb: past(verb, participle=True)),
        "not perfect": (subject.verb("have not"), lambda verb: past(verb, participle=True)),
    }
    auxiliary, form = forms.get(tense, (tense, str))
    return spaced(auxiliary, listed(map(form, verbs), "or"))


def _be(subject: Phrase, tense: Tense) -> str:
    was = "were" if subject.plural else "was"
    forms = {"present": subject.be, "plain": "be", "past": was, "perfect": subject.verb("have been")}
    return forms.get(tense) or (f"{was} not" if tense.startswith("not") else f"{tense} be")


def happening(event: fx.Event, cx: Discourse, subject: Phrase, tense: Tense) -> str:
    """What is said of the event's `card_subject`."""
    acts, other = event.acts, event.other
    survives = _is_survived(event)
    if other is not None and event.cards is None and acts == ("damage",):
        words = conjugated([spaced("deal", event.cause, "damage")], subject, tense)
    elif other is not None and event.cards is None and acts == ("fight",):
        words = f"{_be(subject, tense)} attacked"
    elif event.cards and other is not None and card_subject(event, cx, tense) is other:
        verbs, how = ("attacks and destroys", None) if _by_the_attacker(event) else ("destroys", event.cause)
        words = spaced(verbs, _cards(event, event.cards, cx, tense), how and "in a fight")
    elif acts == ("leave archives",):
        owner = players.whose(event.player, cx) if event.player else "a player's"
        words = f"{conjugated(['leave'], subject, tense)} {owner} archives"
    elif acts == ("enter pile",):
        owner = players.whose(event.player, cx) if event.player else "a"
        pile = f"{owner} {PILES.get(event.to or '', event.to or 'pile')}".replace(
            "a archives", "a player's archives"
        )
        origin = event.zone and ("play" if event.zone.pile == "play" else players.zone(event.zone, cx))
        words = spaced(_be(subject, tense), "put into", pile, origin and f"from {origin}")
    elif acts == ("ready",) and (event.cause or event.by or tense.endswith(("past", "perfect"))):
        words = spaced(_be(subject, tense), "readied", _circumstances(event, cx, tense))
    elif "capture" in acts and len(acts) > 1 and not all(ACTS[act].by_card for act in acts):
        rest = [act for act in acts if act != "capture"]
        done = happening(
            event.replace(acts=tuple(rest)), cx, subject, "plain" if tense == "cannot" else tense
        )
        return f"{conjugated([ACTS['capture'].by_card], subject, tense)} or {done}"
    elif all(ACTS[act].by_card for act in acts) and not (
        set(acts) <= set(WAYS) and tense in ("present", "would") and not (other or survives)
    ):
        words = conjugated([ACTS[act].by_card for act in acts], subject, tense)
        words = spaced(words, other and _cards(event, other, cx, tense))
    else:
        words = spaced(_be(subject, tense), _passive(event), _circumstances(event, cx, tense))
    counted = event.nth or any(isinstance(t, fx.Compare) and is_said(t, event) for t in tests_of(event))
    return spaced(
        words,
        survives and f"and {subject.verb('survive')}",
        _nth_time(event)
        if tense == "would" or (event.nth and not isinstance(event.cards, fx.Each | None))
        else counted and ("each turn" if event.nth == 1 else "in a turn"),
        _time(event, cx, "its controller's"),
    )


def _passive(event: fx.Event) -> str:
    ways = [act for act in event.acts if act in WAYS]
    done = [_done(act, event) for act in event.acts if act not in WAYS]
    return listed([*done, *([f"used to {listed(ways, 'or')}"] if ways else [])], "or")


def _done(act: Act, event: fx.Event) -> str:
    if act == "damage" and event.least:
        return f"dealt {event.least} or more damage"
    words = ACTS[act].to_card or past(ACTS[act].verb or act, participle=True)
    if act == "place under" and event.other is None:
        return f"{words} a card"
    return spaced(words, _face(event), act == "swap" and event.other and "with")


def _face(event: fx.Event) -> str:
    return f"face{event.face}" if event.face else ""


def _circumstances(event: fx.Event, cx: Discourse, tense: Tense) -> str:
    """What follows a passive verb: from where, by what, and how."""
    other, cause = event.other, event.cause
    source = event.zone and f"from {_pile(event, event.zone, cx)}"
    if cause in ("assault", "hazardous", "splash-attack", "splash"):
        with cx.within(Rank.MINOR):
            return spaced("by", other and selectors.whose(other, cx, "any"), cause, "damage")
    foe = other and _cards(event, other, cx, tense)
    if foe and foe.text == "it" and isinstance(other, fx.This | fx.Host) and isinstance(event.cards, fx.Each):
        foe = Phrase(references.own_name(other, cx))  # "it" would be the card that is hit
    if cause == "fight":
        return f"fighting {foe}" if foe else "in a fight"
    how = {
        "icon": "by a damage bonus icon",
        "ability": "by card abilities",
        "reap": "by reaping",
        "rules": "except through card abilities",
    }
    if event.by:
        return spaced(source, foe, f"by {players.whose(event.by, cx)} card abilities")
    harmed = not {"damage", "destroy", "target"}.isdisjoint(event.acts)
    cause = "ability" if event.acts == ("target",) and not foe else cause
    return spaced(source, foe and harmed and "by", foe, cause and how[cause])


def _pile(event: fx.Event, pile: fx.Zone, cx: Discourse, *, own: bool = False) -> str:
    """The event's zone, which is its player's unless it names another."""
    if pile.player or pile.host:
        return players.zone(pile, cx)
    owner = (
        players.own(event.player)
        if own
        else players.whose(event.player, cx)
        if event.player
        else "a player's"
    )
    if own and event.player and event.player != fx.YOU:
        cx.note_player(event.player, is_subject=False)
    return f"{owner} {players.zone(pile, cx).split(maxsplit=1)[1]}"


def _time(event: fx.Event, cx: Discourse, own: str) -> str:
    if event.step:
        return f"{'outside of' if event.outside_step else 'during'} {own} {step_name(event.step)}"
    turns = [who for test in tests_of(event) if (who := turn_in(test, event))]
    return spaced(*(f"during {players.whose(who, cx)} turn" for who in turns))


def deed(event: fx.Event, cx: Discourse, who: Phrase, tense: Tense, count: str = "") -> str:
    """What the event's player does."""
    own = players.own(event.player)
    if all(act in ON_CARDS for act in event.acts):
        return spaced(_done_to_cards(event, cx, who, tense, count), _time(event, cx, own))
    phrases = [_other_deed(act, event, cx, tense) for act in event.acts]
    return spaced(conjugated(phrases, who, tense), _time(event, cx, own), _nth_time(event))


def _done_to_cards(event: fx.Event, cx: Discourse, who: Phrase, tense: Tense, count: str) -> str:
    own, cards = players.own(event.player), described(event)
    if event.timing:
        ability = f"{event.timing.capitalize()} abilit{'ies' if tense == 'cannot' else 'y'}"
        return spaced(
            conjugated(["use"], who, tense),
            ability if tense == "cannot" else indefinite(ability),
            event.cards and f"of {_cards(event, event.cards, cx, tense)}",
            _nth_time(event),
        )
    only_ways = set(event.acts) <= set(WAYS) and not event.nth
    said = [ACTS[act].verb for act in event.acts]
    if event.victim or event.control:
        said = ["swap control of" if event.control else "lose control of"]
    verbs = conjugated(["use"] if only_ways else said, who, tense)
    own_order = event.player or event.apart or event.acts == ("play",)
    by_order = own_order and not (event.victim or event.together or "swap" in event.acts)
    if event.nth and by_order and isinstance(cards, fx.Each):
        noun = selectors.cards(cards, cx, "member", known_as=fx.Those(of=event.label or 0)).text.removeprefix(
            "each "
        )
        return spaced(verbs, own, ordinal(event.nth), noun, _face(event), "in a turn")
    return spaced(
        verbs,
        _cards(event, cards, cx, tense, "" if event.acts == ("swap",) and event.together else count),
        _face(event),
        event.zone and f"from {_pile(event, event.zone, cx, own=True)}",
        event.flank and f"on {own} {event.flank} flank",
        only_ways and f"to {listed(event.acts, 'or')}",
        event.other
        and f"{'with' if event.acts == ('swap',) else 'against'} {_cards(event, event.other, cx, tense)}",
        _nth_time(event),
    )


def _other_deed(act: Act, event: fx.Event, cx: Discourse, tense: Tense) -> str:
    own = players.own(event.player)

    def cards(preposition: str = "", which: fx.Cards | None = event.cards) -> str:
        return spaced(preposition, _cards(event, which, cx, tense)) if which else ""

    if event.reaching:
        return f"{act} {event.reaching} or more {AMBER} in a turn"
    if event.least:
        return f"{act.split()[0]} {event.least} or more {'chains' if act.endswith('chains') else AMBER}"
    match act:
        case "gain chains" | "shed chains" if cx.each_counter:
            return f"{act.split()[0]} a chain"
        case "unforge":
            return "unforge a key"
        case "forge":
            return f"forge {_key(event, own, tense)}"
        case "choose house":
            return f"choose {_house(event.values, own, cx)}"
        case "steal" | "capture":
            return spaced(act, AMBER, event.victim and f"from {players.player(event.victim, cx)}")
        case "gain" | "add to pool":
            return spaced("gain", AMBER, gaining(event, "by"), cards("with"))
        case "attach" | "place under":
            verb, link = ("attach", "to") if act == "attach" else ("place", "under")
            return spaced(verb, cards() or "a card", cards(link, event.other or fx.Each()))
        case "shuffle":
            return spaced(
                "shuffle", event.zone and f"{_pile(event, event.zone, cx, own=True)} into", own, "deck"
            )
        case "search":
            return f"search {_pile(event, event.zone or fx.Zone(pile='deck'), cx, own=True)}"
        case "take archives":
            return f"take {own} archives into {own} hand"
        case "draw opening hand":
            return f"draw {own} opening hand"
        case "resolve icon":
            icon = (
                "bonus icons" if tense == "cannot" and not event.icon else indefinite(icon_name(event.icon))
            )
            return spaced("resolve", icon, cards("on"))
        case "resolve ability":
            effect = spaced(event.timing, "effect")
            return spaced("resolve", f"{effect}s" if tense == "cannot" else indefinite(effect), cards("of"))
        case "finish action":
            return f"resolve {cards() or 'an action card'}"
    return ACTS[act].by_player or spaced(act, cards())


def gaining(event: fx.Event, link: str) -> str:
    """How æmber is gained, if the event says. `link` is the word before "reaping"."""
    ways = {"reap": f"{link} reaping", "icon": "from bonus icons", "ability": "from card abilities"}
    return ways.get(event.cause or "", "")


def _key(event: fx.Event, own: str, tense: Tense) -> str:
    for test in tests_of(event):
        if isinstance(test, fx.Compare) and isinstance(test.right, fx.Number) and is_said(test, event):
            return f"{own} {ordinal(test.right.value + 1)} key"
    if isinstance(event.values, fx.Stated):
        return f"{own} {listed(event.values.values, 'or')} key"
    return "keys" if tense == "cannot" else "a key"


def _house(which: fx.Values | None, own: str, cx: Discourse) -> str:
    match which:
        case None:
            return "an active house"
        case fx.Stated(attribute="house", values=(house,)):
            return f"{house_name(house)} as {own} active house"
        case fx.ValuesExcept(values=fx.EveryValue(where=None), but=fx.ValuesOf(cards=fx.Each() as each)):
            return f"an active house that matches no {conditions.in_play(each, cx)}"
        case fx.ValuesExcept(values=fx.EveryValue(where=None), but=fx.Stated(values=(house,))):
            return f"an active house other than {house_name(house)}"
        case fx.ValuesExcept(values=fx.EveryValue(where=None), but=fx.PreviousHouse(player=chooser)):
            who = players.subject(chooser, cx, minor=True)
            return f"a house that {who} did not choose on {players.own(chooser)} previous turn"
        case fx.ThatValue():
            return f"that house as {own} active house"
    return f"{values.values(which, cx)} as {own} active house"


def _amber(event: fx.Event, cx: Discourse, tense: Tense) -> str:
    be = _be(Phrase(AMBER), tense)
    if event.acts == ("add to pool",):
        owner = players.whose(event.player, cx) if event.player else "a player's"
        return f"{AMBER} {be} added to {owner} pool"
    taken = listed((past(act, participle=True) for act in event.acts), "or")
    if tense == "cannot" and not getattr(event.victim, "where", None):
        owner = players.whose(event.victim, cx) if event.victim else "each player's"
        return f"{owner} {AMBER} {be} {taken}"
    return spaced(AMBER, be, taken, event.victim and f"from {players.player(event.victim, cx)}")
