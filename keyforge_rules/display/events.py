"""Events in English. They are in the past tense, which fits any name, "You" too."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules.catalog.names import house_name
from keyforge_rules.display.plain import NAMES, counted, one_line, possessive
from keyforge_rules.display.words import card_name, player_name
from keyforge_rules.engine.events import GameEvent

_SENTENCES = {
    "start turn": "{whose} turn began",
    "end turn": "{whose} turn ended",
    "start step": '{who} began the "{detail}" step',
    "end step": '{who} finished the "{detail}" step',
    "set up": "{who} set up",
    "mulligan": "{who} took a mulligan",
    "draw opening hand": "{who} drew an opening hand",
    "choose house": "{who} chose {house}",
    "take archives": "{who} took {cards} from the archives",
    "forge": "{who} forged the {detail} key for {amount} æmber",
    "unforge": "{whose} {detail} key was unforged",
    "raise tide": "{who} raised the tide",
    "play": "{who} played {card}",
    "enter play": "{card} entered play",
    "leave play": "{card} left play",
    "enter discard": "{card} went to the discard pile",
    "leave archives": "{card} left {whose} archives",
    "finish action": "{card} finished resolving",
    "make token": "{who} made a token creature, {card}",
    "use": "{who} used {card}",
    "reap": "{card} reaped",
    "fight": "{card} attacked {other}",
    "attach": "{card} was attached to {other}",
    "ready": "{card} was readied",
    "exhaust": "{card} was exhausted",
    "stun": "{card} was stunned",
    "unstun": "{card} lost its stun",
    "enrage": "{card} was enraged",
    "ward": "{card} was warded",
    "lose ward": "{card} lost its ward",
    "damage": "{card} took {amount} damage",
    "prevent damage": "{card}'s armor stopped {amount} damage",
    "heal": "{card} was healed of {amount} damage",
    "destroy": "{card} was destroyed",
    "draw": "{who} drew {card}",
    "discard": "{who} discarded {card}",
    "archive": "{card} was archived",
    "purge": "{card} was purged",
    "place under": "{card} was placed under {other}",
    "put": "{card} was put {into}",
    "shuffle": "{whose} deck was shuffled",
    "gain": "{who} gained {amount} æmber",
    "add to pool": "{amount} æmber went to {whose} pool",
    "lose": "{who} lost {amount} æmber",
    "steal": "{who} stole {amount} æmber",
    "pay": "{who} paid {amount} æmber to {opponent}",
    "capture": "{card} captured {amount} æmber",
    "exalt": "{card} was exalted",
    "resolve icon": "{card}'s {detail} icon resolved",
    "resolve ability": "{card}'s {ability} was triggered",
    "ability": "{card}'s {ability} resolved",
    "flip": "{other} was flipped face {detail}, becoming {card}",
    "take control": "{who} took control of {card}",
    "move": "{card} moved in the battleline",
    "swap": "{card} and {other} swapped places",
    "reveal": "{card} was revealed",
    "look": "{who} looked at {card}",
    "activate": "{who} activated {card}",
    "fulfill": "{card} was fulfilled",
    "place counters": "{card} {gained} {counters}",
    "counters": "{card} {gained} {counters}",
    "chains": "{who} {gained} {chains}",
    "player counters": "{who} {gained} {counters}",
    "coin": "{who} flipped a coin: {detail}",
    "roll": "{who} rolled a {amount}",
    "enter pile": "{card} was put {into}",
    "remove counters": "{card} {gained} {counters}",
    "gain chains": "{who} gained {chains}",
    "shed chains": "{who} shed {chains}",
    "become haunted": "{who} became haunted",
    "become overwhelmed": "{who} became overwhelmed",
    "search": "{who} searched a pile",
    "target": "{card} was chosen",
    "place amber": "{amount} æmber was placed on {card}",
    "move amber": "{amount} æmber was moved from {card}",
    "flip coin": "{who} flipped a coin",
    "win": "{who} won the game",
}
_PILES = {
    "hand": "into a hand",
    "deck": "into a deck",
    "discard": "into a discard pile",
    "archives": "into the archives",
    "purged": "among the purged cards",
    "under": "under {other}",
    "grafted": "under {other} as a graft",
}
_TIMINGS = {"fight": "After Fight", "reap": "After Reap"}


def describe_event(event: GameEvent, names: Sequence[str] = NAMES) -> str:
    """One sentence that says what happened. `names` are the two players'."""
    if event.kind == "ability" and event.card is None:
        return "An ability resolved."
    pattern = _pattern(event)
    unseen = "A card" if pattern.startswith("{card}") else "a card"
    return _filled(pattern, event, unseen if event.card is None else card_name(event.card), names)


def describe_for_several(event: GameEvent, cards: str, names: Sequence[str] = NAMES) -> str:
    """The sentence for an event that befell all these cards alike."""
    pattern = (
        _pattern(event).replace("{card} was ", "{card} were ").replace("{card} took", "{card} each took")
    )
    return _filled(pattern, event, cards, names)


def _pattern(event: GameEvent) -> str:
    pattern = _SENTENCES.get(event.kind, "{who}: {kind}") + _circumstance(event) + "."
    return pattern.replace("{into}", _PILES.get(event.detail, "away"))


def _filled(pattern: str, event: GameEvent, card: str, names: Sequence[str]) -> str:
    who, size, detail = player_name(event.player, names), abs(event.amount), _spelt(event.detail)
    sentence = pattern.format(
        kind=event.kind,
        who=who,
        whose=possessive(who),
        opponent=player_name(1 - event.player, names),
        card=card,
        other=card_name(event.other),
        amount=event.amount,
        detail=detail,
        house=house_name(event.detail),
        ability=f"{_TIMINGS.get(detail, detail.title())} ability".lstrip(),
        cards=counted(size, "card"),
        chains=counted(size, "chain"),
        counters=f"{size} {detail}" if detail in ("æmber", "damage") else counted(size, f"{detail} counter"),
        gained="gained" if event.amount > 0 else "lost",
    )
    return one_line(sentence)


def _circumstance(event: GameEvent) -> str:
    match event.kind:
        case "make token" if event.other is not None:
            return ", from {other}"
        case "damage" if event.cause in ("assault", "hazardous", "splash-attack"):
            return f" from {event.cause}"
        case "destroy" if event.cause in ("fight", "splash-attack") and event.other is not None:
            return " in the fight with {other}"
        case "gain" if event.cause == "icon":
            return " from a bonus icon"
        case "discard" if event.detail == "deck":
            return " from the deck"
    return ""


def _spelt(word: str) -> str:
    return "æmber" if word == "amber" else word
