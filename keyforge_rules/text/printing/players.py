"""Players, their piles, and places in their battlelines."""

from __future__ import annotations

from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.text.narrowing import STABLE, same_player
from keyforge_rules.text.printing import amounts, conditions, contests, references, selectors
from keyforge_rules.text.printing.discourse import Discourse, Rank
from keyforge_rules.text.printing.words import (
    PILES,
    Phrase,
    indefinite,
    listed,
    no_printing,
    possessive,
    spaced,
)

Case = Literal["subject", "object", "possessive"]
_PRONOUNS = {"subject": "they", "object": "that player", "possessive": "their"}


def subject(who: fx.Player, cx: Discourse, *, minor: bool = False) -> Phrase:
    """The player as the subject of a clause, or with `minor` of one inside a description."""
    if who == cx.silent:
        cx.silent = None
        return Phrase("")
    return _noted(who, cx, "subject", is_subject=not minor)


def player(who: fx.Player, cx: Discourse) -> str:
    """The player as an object."""
    return _noted(who, cx, "object").text


def chosen(who: fx.Player, cx: Discourse) -> str:
    """The player as the object of "choose", whom "that player" then means."""
    return _noted(who, cx, "object", is_subject=True).text


def whose(who: fx.Player, cx: Discourse) -> str:
    """The possessive."""
    return _noted(who, cx, "possessive").text


def own(who: fx.Player | None) -> str:
    """The possessive where it can only be the subject's, as in "refills their hand"."""
    return "your" if who == fx.YOU else "their"


def _noted(who: fx.Player, cx: Discourse, case: Case, *, is_subject: bool = False) -> Phrase:
    if isinstance(who, fx.You):
        return Phrase("your" if case == "possessive" else "you", True)
    if isinstance(who, fx.ThatPlayer) and isinstance(unsaid := cx.unsaid.pop(who.of, None), fx.Player):
        who = unsaid
    meant, nearby = cx.they()
    if meant == who and nearby and (case != "object" or isinstance(who, fx.ThatPlayer)):
        phrase = Phrase(_PRONOUNS[case], case == "subject")
    else:
        with cx.within(Rank.MINOR):
            words = _in_full(who, cx)
        several = words.endswith((" owners", " controllers"))
        phrase = Phrase(possessive(words) if case == "possessive" else words, several)
    chosen = isinstance(who, fx.EachPlayer | fx.PickPlayer)
    cx.note_player(None if chosen and who.label is None else same_player(who), is_subject=is_subject)
    return phrase


def _in_full(who: fx.Player, cx: Discourse) -> str:
    match who:
        case fx.Opponent(of=fx.You()):
            return "your opponent"
        case fx.Opponent(of=fx.ControllerOf(cards=cards)) if cx.they()[0] != who.of:
            owner = selectors.whose(cards, cx)
            return "its opponent" if owner.text == "its" else f"{owner} controller's opponent"
        case fx.Opponent():
            return "their opponent" if cx.they()[0] == who.of else f"{whose(who.of, cx)} opponent"
        case fx.ActivePlayer():
            return "the active player"
        case fx.ThatPlayer():
            return "that player"
        case fx.ControllerOf() | fx.OwnerOf():
            noun = "controller" if isinstance(who, fx.ControllerOf) else "owner"
            if not selectors.has_possessive(who.cards):
                return f"the {noun} of {selectors.cards(who.cards, cx)}"
            owner = selectors.whose(who.cards, cx)
            return f"{owner} {noun}{'s' * owner.plural}"
        case fx.EachPlayer() | fx.PickPlayer():
            return _qualified(who, cx)
    raise no_printing(who)


def _qualified(who: fx.EachPlayer | fx.PickPlayer, cx: Discourse) -> str:
    every = isinstance(who, fx.EachPlayer)
    match who.where:
        case None:
            return "each player" if every else "a player"
        case fx.PlayerIs(state="haunted" | "overwhelmed" as state):
            return f"each {state} player" if every else indefinite(f"{state} player")
        case fx.Compare(comparison="<" | ">" | "<=" | ">=" as way, left=left, right=right) if (
            not every or cx.in_test
        ):
            if fx.Opponent(of=same_player(who)) in right.walk() and (
                stock := amounts.holding(left, cx, of_totals=True)
            ):
                cx.note_player(same_player(who), is_subject=True)
                rank = {">=": "the most", "<=": "the fewest", ">": "more", "<": "fewer"}[way]
                return f"the player with {rank} {stock[1]()}"
    if isinstance(who.where, fx.TideIs) and who.where.player == same_player(who):
        cx.note_player(same_player(who), is_subject=True)
        return f"{'each' if every else 'a'} player with {who.where.level} tide"
    leads = _is_said_of(who.where, same_player(who), cx)
    cx.silent = same_player(who) if leads else None
    cx.note_player(same_player(who), is_subject=True)
    fact = conditions.condition(who.where, cx).strip()
    link, cx.silent = "who" if leads and cx.silent is None else "for whom", None
    return f"{'each' if every else 'the'} player {link} {fact}"


def _is_said_of(test: fx.Condition, who: fx.Player, cx: Discourse) -> bool:
    """Whether the condition's words begin with that player, and so can follow "who"."""
    match conditions.as_comparison(test):
        case fx.Not(condition=inner) | fx.And(conditions=(inner, *_)) | fx.Or(conditions=(inner, *_)):
            return _is_said_of(inner, who, cx)
        case fx.Compare(left=fx.Total(quantity="power"), right=right):
            return isinstance(right, fx.Number)
        case fx.Compare(left=fx.Count(cards=fx.Each(among=fx.Cards() as among)) as left):
            return contests.doer_of(left, cx) == who or not references.participle_for(among, cx)
    return True


def zone(pile: fx.Zone, cx: Discourse) -> str:
    """As in "your discard pile"."""
    noun = PILES.get(pile.pile, pile.pile)
    if pile.pile in ("under", "grafted"):
        return f"the cards {beneath(pile, cx)}"
    anyones = pile.player is None or (pile.player == fx.PickPlayer() and pile.pile in ("discard", "play"))
    return indefinite(noun) if anyones or pile.player is None else f"{whose(pile.player, cx)} {noun}"


def beneath(pile: fx.Zone, cx: Discourse) -> str:
    """As in "under this creature"."""
    with cx.within(Rank.MINOR):
        host = (
            selectors.cards(
                pile.host, cx, "any" if not isinstance(pile.host, STABLE) and cx.in_test else "each"
            )
            if pile.host
            else "a card"
        )
    return f"{'under' if pile.pile == 'under' else 'grafted onto'} {host}"


def zones(piles: tuple[fx.Zone, ...], cx: Discourse, conjunction: str) -> str:
    """As in "your deck and discard pile"."""
    owner = piles[0].player
    if owner and all(pile.player == same_player(owner) and pile.host is None for pile in piles[1:]):
        return (
            f"{whose(owner, cx)} {listed((PILES.get(pile.pile, pile.pile) for pile in piles), conjunction)}"
        )
    return listed((_any_zone(pile, cx) for pile in piles), conjunction)


def _anyones(pile: fx.Zone, cx: Discourse) -> str:
    """A pile of no one player. Only one that both can see may take an article."""
    article = cx.anyones if pile.pile in ("discard", "purged") else "each"
    return f"{article} {PILES.get(pile.pile, pile.pile)}"


def _any_zone(pile: fx.Zone, cx: Discourse) -> str:
    if pile.player is None and pile.host is None:
        return "play" if pile.pile == "play" else _anyones(pile, cx)
    return zone(pile, cx)


def located(piles: tuple[fx.Zone, ...], cx: Discourse, preposition: str) -> str:
    """As in "from your hand" and "under this creature"."""
    first = piles[0]
    if len(piles) == 1 and first.pile in ("under", "grafted"):
        return beneath(first, cx)
    return spaced(preposition, zones(piles, cx, "or"))


def place(spot: fx.Place, cx: Discourse, preposition: str, line: str = "") -> str:
    """As in "to a flank of your battleline". `line` is the possessive of the battleline, if it is said."""
    match spot.where:
        case "center":
            return spaced(
                "to" if preposition == "to" else "in", "the center", line and f"of {line} battleline"
            )
        case "anywhere":
            return f"anywhere in {line or 'your'} battleline"
        case "flank":
            return spaced(preposition, "a flank", line and f"of {line} battleline")
        case "left flank" | "right flank":
            return f"{preposition} {'your' if line == 'your' else 'the'} {spot.where}"
    with cx.within(Rank.MINOR):
        owner = selectors.whose(spot.of or fx.THIS, cx)
    return (
        f"in {owner} position in the battleline"
        if spot.where == "slot"
        else f"immediately to {owner} {spot.where}"
    )
