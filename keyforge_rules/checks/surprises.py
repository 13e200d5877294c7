"""Text that plays exactly as the rules say, but not as its designer is likely to expect."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.checks.findings import Finding
from keyforge_rules.checks.possibility import description_of
from keyforge_rules.text.reading import Reading

_Side = Literal["you", "opponent"]
_OTHER: dict[_Side, _Side] = {"you": "opponent", "opponent": "you"}
_TURN_OF: dict[_Side, str] = {"you": "your turn", "opponent": "your opponent's turn"}

# What a player does on their own turn, and short of a rare card on no other.
_ON_OWN_TURN = frozenset(
    {"start turn", "end turn", "start step", "end step", "choose house", "take archives", "forge"}
    | {"play", "use", "reap", "fight"}
)
_TIMINGS_ON_OWN_TURN = frozenset({"play", "reap", "fight", "before fight", "action", "omni", "scrap"})
_FOR_ATTACKING = frozenset({"skirmish", "assault", "splash-attack"})
_FOR_DEFENDING = frozenset({"taunt", "elusive", "hazardous"})
_ADDING = (fx.Gain, fx.Steal, fx.Draw, fx.MakeToken, fx.Capture, fx.AddCounters, fx.DealDamage)
_AGAIN_AND_AGAIN = (
    "This happens again and again for as long as its condition holds. "
    'For once, give it a label such as "Play:", or a time such as "at the end of your turn".'
)
_READIED_BY_THEN = (
    "Your cards are readied before the end of your turn, so this is seldom exhausted then. "
    'Ask "if it was used this turn".'
)
_EXHAUSTED_BY_USE = "Using a card exhausts it, so it cannot be exhausted again as a price. Leave that out."
_NOT_DESTROYED = (
    "When its creature is destroyed, an upgrade is only discarded (LEAVE-3), and this does not happen. "
    'For that, write: This creature gains, "Destroyed: …"'
)


def surprise_findings(card: Card, reading: Reading) -> Iterator[Finding]:
    """Each choice that the other player makes, each effect that is over too soon, and the like."""
    for ability, span in zip(reading.abilities, reading.spans, strict=True):
        for code, message in dict.fromkeys(_surprises(ability, None)):
            yield Finding(code, message, span.start, span.end)
        words = reading.text[span.start : span.end].lower()
        if name := _stated_as_a_whole(ability, words, reading.abilities):
            message = f'This adds to any other {name} that the card has. Write "gains", or use "instead".'
            yield Finding("surprising-rule", message, span.start, span.end)
        if card.type == "upgrade" and isinstance(ability, fx.Timed) and ability.timings == ("destroyed",):
            yield Finding("surprising-rule", _NOT_DESTROYED, span.start, span.end)
        if _exhausts_itself_again(ability):
            yield Finding("surprising-rule", _EXHAUSTED_BY_USE, span.start, span.end)
        if isinstance(ability, fx.Standing) and _is_meant_once(ability):
            yield Finding("surprising-rule", _AGAIN_AND_AGAIN, span.start, span.end)
        if _asks_if_still_exhausted(ability) and not any(map(_can_stay_exhausted, reading.abilities)):
            yield Finding("surprising-rule", _READIED_BY_THEN, span.start, span.end)


def _exhausts_itself_again(ability: fx.Ability) -> bool:
    """As "Action: Exhaust this creature to gain 1 æmber" does, which therefore gains nothing."""
    if not (
        isinstance(ability, fx.Timed) and {"action", "omni", "reap", "fight"}.issuperset(ability.timings)
    ):
        return False
    nodes = list(ability.walk())
    first = next((node for node in nodes if isinstance(node, fx.PlayerVerb)), None)
    is_a_price = any(isinstance(node, fx.Did) for node in nodes)
    return is_a_price and isinstance(first, fx.Exhaust) and first.cards == fx.THIS


def _asks_if_still_exhausted(ability: fx.Ability) -> bool:
    if not isinstance(ability, fx.Triggered) or ability.event != fx.Event(acts=("end turn",), player=fx.YOU):
        return False
    return fx.Is(cards=fx.THIS, where=(fx.InState(state="exhausted"),)) in ability.effect.walk()


def _can_stay_exhausted(ability: fx.Ability) -> bool:
    return any(
        (isinstance(node, fx.Keyword) and node.name == "entrench")
        or (isinstance(node, fx.Event) and "ready" in node.acts)
        for node in ability.walk()
    )


def _is_meant_once(ability: fx.Standing) -> bool:
    """In "when you have 6 æmber, steal 1 æmber", the effect does nothing to end the condition."""
    verbs = [node for node in ability.effect.walk() if isinstance(node, fx.PlayerVerb)]
    tests = list(ability.condition.walk())
    lacks = any(isinstance(one, fx.Not) or getattr(one, "comparison", ">")[0] != ">" for one in tests)
    adds = all(isinstance(verb, _ADDING) for verb in verbs) and not all(type(one) is fx.Gain for one in verbs)
    return adds and not lacks and fx.OPPONENT not in tests


def _stated_as_a_whole(ability: fx.Ability, words: str, abilities: Sequence[fx.Ability]) -> str | None:
    """The keyword in "its splash-attack is 3", which is one more instance of it (SPLASH-4)."""
    printed = {one.name for one in abilities if isinstance(one, fx.Keyword)}
    for modify in (node for node in ability.walk() if isinstance(node, fx.Modify)):
        for name in (one.name for one in modify.walk() if isinstance(one, fx.Keyword) and one.value):
            keyword, own = name.replace("-", "[- ]"), modify.cards == fx.THIS
            stated = re.search(rf"{keyword} is ", words) and (name in printed or not own)
            if stated or (own and name in printed and re.search(rf"(?<!also )has {keyword} [\w(]", words)):
                return name
    return None


def _surprises(node: fx.Node, turn: _Side | None) -> Iterator[tuple[str, str]]:
    """`turn` is whose turn it is when the node resolves, if that is certain."""
    if isinstance(node, fx.Timed | fx.Triggered | fx.Replacement | fx.Standing):
        turn = _turn_of_ability(node)
    if message := _decided_by_another(node, turn):
        yield "active-player-decides", f"{message} (TEXT-3)."
    if isinstance(node, fx.Lasting) and (message := _expires(node, turn)):
        yield "expires-unused", message
    if (
        isinstance(node, fx.Timed)
        and node.timings == ("destroyed",)
        and any(map(_would_save_it, node.walk()))
    ):
        yield "expires-unused", 'The card is destroyed all the same (DEST-4). To save it, add "instead".'
    if not isinstance(node, fx.Cost):  # there, "you" is whoever pays
        for child in node.children():
            yield from _surprises(child, turn)


def _would_save_it(node: fx.Node) -> bool:
    return isinstance(node, fx.Heal | fx.Ward | fx.Flip | fx.Ready) and node.cards == fx.THIS


def _decided_by_another(node: fx.Node, turn: _Side | None) -> str | None:
    if turn is None:
        return None
    if isinstance(node, fx.May | fx.ChooseOne):
        what = "whether to do this" if isinstance(node, fx.May) else "which option is taken"
    elif isinstance(node, fx.CardVerb) and _is_a_free_choice(node):
        what = "which card it is"
    else:
        return None
    if turn == "opponent":
        is_yours = _side_of(node.player) == "you"
        return f"This happens on your opponent's turn, so they decide {what}, not you" if is_yours else None
    if _side_of(node.player) != "opponent" and not isinstance(node.player, fx.EachPlayer):
        return None
    surprise = f"You decide {what}, not your opponent: the active player makes every decision"
    if isinstance(node, fx.CardVerb):
        return f'{surprise}, except after words such as "Your opponent chooses a creature"'
    return surprise


def _is_a_free_choice(verb: fx.CardVerb) -> bool:
    """The subject of `TakeControl` is often not the text's: "give control of a creature to your opponent"."""
    return isinstance(verb.cards, fx.Pick) and not verb.cards.random and not isinstance(verb, fx.TakeControl)


def _expires(lasting: fx.Lasting, turn: _Side | None) -> str | None:
    duration = lasting.duration
    if duration.span == "during next turn":
        turn = _side_of(duration.player)
    elif duration.span != "this turn":
        return None
    if turn is None or not any(_matters_on(one) == _OTHER[turn] for one in _parts_of(lasting)):
        return None
    whose = "your opponent's" if turn == "you" else "your"
    return (
        f"This lasts only for {_TURN_OF[turn]}, but it can matter only on {_TURN_OF[_OTHER[turn]]}. "
        f'To make it last, write "during {whose} next turn" or "until the end of {whose} next turn".'
    )


def _parts_of(lasting: fx.Lasting) -> Iterator[fx.Ability]:
    """Its abilities, with each thing that one grants on its own."""
    for ability in lasting.abilities:
        if isinstance(ability, fx.Modify):
            granted = (
                one for each in ability.changes if isinstance(each, fx.Grant) for one in each.abilities
            )
            yield from (ability.replace(changes=(fx.Grant(abilities=(one,)),)) for one in granted)
        else:
            yield ability


def _matters_on(ability: fx.Ability) -> _Side | None:
    """The only player on whose turn the ability can make a difference, if there is one."""
    match ability:
        case (
            fx.Cannot()
            | fx.Must()
            | fx.Limit()
            | fx.Cost()
            | fx.Triggered()
            | fx.Replacement()
            | fx.Entering()
        ):
            return _turn_of_event(ability.event)
        case fx.KeyCost() | fx.HandSize() | fx.SkipStep():
            return _side_of(ability.player)
        case fx.Modify(changes=(fx.Grant(abilities=(granted,)),)) if side := _controller_of(ability.cards):
            name = granted.name if isinstance(granted, fx.Keyword) else None
            if name in _FOR_DEFENDING:
                return _OTHER[side]
            return side if name in _FOR_ATTACKING or _turn_of_ability(granted) == "you" else None
    return None


def _turn_of_ability(ability: fx.Ability) -> _Side | None:
    if isinstance(ability, fx.Timed):
        return "you" if _TIMINGS_ON_OWN_TURN.issuperset(ability.timings) else None
    return _turn_of_event(ability.event) if isinstance(ability, fx.Triggered | fx.Replacement) else None


def _turn_of_event(event: fx.Event) -> _Side | None:
    if not _ON_OWN_TURN.issuperset(event.acts):
        return None
    if event.player is not None:
        return _side_of(event.player)
    if attacked := _controller_of(event.other) if event.acts == ("fight",) else None:
        return _OTHER[attacked]
    return _controller_of(event.cards)


def _controller_of(cards: fx.Cards | None) -> _Side | None:
    if isinstance(cards, fx.This):
        return "you"
    players = (one.player for one in description_of(cards) or () if isinstance(one, fx.ControlledBy))
    return _side_of(next(players, None))


def _side_of(player: fx.Player | None) -> _Side | None:
    if isinstance(player, fx.Opponent):
        return "opponent" if isinstance(player.of, fx.You) else None
    return "you" if isinstance(player, fx.You) else None
