"""Events, decisions and options in English. Events are in the past tense, which fits any name, "You" too."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import house_name
from keyforge_rules.display.plain import NAMES, counted, one_line, possessive
from keyforge_rules.effects import Effect
from keyforge_rules.engine.decisions import CardRef, Decision, Option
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
    "counters": "{card} {gained} {counters}",
    "chains": "{who} {gained} {chains}",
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
_GLYPHS = str.maketrans(
    {
        "\uf360": "A",
        "\uf361": "D",
        "\uf36e": "R",
        "\uf36f": "P",
        "\uf560": "T",
        "\uf565": "PT",
        "\uf566": None,
        "\ufeff": None,
    }
)
_TIMINGS = {"fight": "After Fight", "reap": "After Reap"}

_QUESTIONS = {
    "move": "make a move",
    "house": "choose a house",
    "player": "choose a player",
    "order": "choose which ability resolves next",
}
_PURPOSES = {
    "mulligan": "take a mulligan",
    "take archives": "take the archives into hand",
    "enter play": "put into play",
    "attach": "attach it to",
    "deal damage": "deal damage to",
    "add counters": "put counters on",
    "remove counters": "remove counters from",
    "move counters": "move counters from or to",
    "take control": "take control of",
    "capture": "capture with",
    "capture icon": "capture with, for a bonus icon",
    "damage icon": "deal damage to, for a bonus icon",
    "discard icon": "discard, for a bonus icon",
    "power icon": "give a power counter, for a bonus icon",
    "lasting": "be affected",
    "put": "send to another pile",
    "search": "find",
    "place under": "place under it",
}
_UNTELLING = frozenset({"", "choose", "sequence", "may", "if", "for each", "times", "until"})
_ACTIONS = {
    "play": "Play {card}",
    "attach": "Attach {card}",
    "discard": "Discard {card}",
    "reap": "Reap with {card}",
    "fight": "Fight with {card}",
    "action": "Use {card}'s Action ability",
    "omni": "Use {card}'s Omni ability",
    "unstun": "Remove {card}'s stun",
    "return": "Return {card} to hand",
    "activate": "Activate {card}",
    "raise tide": "Raise the tide",
    "end turn": "End the turn",
    "card": "{card}",
    "unseen": "An unseen card ({value})",
    "done": "No more",
    "between": "To the right of {card}",
    "yes": "Yes",
    "no": "No",
}


def describe_event(event: GameEvent, names: Sequence[str] = NAMES) -> str:
    """One sentence that says what happened. `names` are the two players'."""
    if event.kind == "ability" and event.card is None:
        return "An ability resolved."
    pattern = _pattern(event)
    unseen = "A card" if pattern.startswith("{card}") else "a card"
    return _filled(pattern, event, unseen if event.card is None else _name(event.card), names)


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
    who, size, detail = _player(event.player, names), abs(event.amount), _spelt(event.detail)
    sentence = pattern.format(
        kind=event.kind,
        who=who,
        whose=possessive(who),
        opponent=_player(1 - event.player, names),
        card=card,
        other=_name(event.other),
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


def describe_decision(decision: Decision, names: Sequence[str] = NAMES) -> str:
    """Who must decide what, and for which card."""
    asker = "" if decision.source is None else f" ({_name(decision.source)})"
    who = _player(decision.player, names) + asker
    if decision.kind != "confirm":
        return one_line(f"{who}: {_question(decision)}.")
    if effect := next((option.effect for option in decision.options if option.effect), None):
        return one_line(f"{who}: do this? {_effect(effect, decision.source)}")
    return one_line(f"{who}: {_question(decision)}?")


def _question(decision: Decision) -> str:
    purpose = _PURPOSES.get(decision.purpose, decision.purpose)
    if decision.purpose in _UNTELLING:
        purpose = ""
    match decision.kind:
        case "confirm":
            return purpose or "go ahead"
        case "card" if decision.purpose == "take archives":
            return "choose a card to take from the archives"
        case "card":
            return f"choose a card to {purpose}" if purpose else "choose a card"
        case "place":
            return "choose a place in the battleline"
        case _ if decision.kind in _QUESTIONS:
            return _QUESTIONS[decision.kind]
        case _ if purpose.startswith("choose "):
            return purpose
        case "option" if purpose.startswith("replace "):
            return "choose what happens instead, if anything"
        case "value" if purpose in ("forge", "unforge"):
            return f"choose a key to {purpose}"
        case "number":
            return f"choose how much to {decision.purpose}" if purpose else "choose a number"
    return f"choose how to {purpose}" if purpose else "choose one"


def describe_option(option: Option, names: Sequence[str] = NAMES) -> str:
    """An option as a line of a menu."""
    return one_line(_option(option, names))


def _option(option: Option, names: Sequence[str]) -> str:
    action, card, value, effect = option
    if action in _ACTIONS:
        return _ACTIONS[action].format(card=_name(card), value=value)
    if action == "house":
        return house_name(str(value))
    if action == "player" and isinstance(value, int):
        return _player(value, names)
    if action in ("left", "right"):
        return f"{action.capitalize()} flank"
    if action in ("option", "next"):
        parts = [*([_name(card)] if card else []), *([_effect(effect, card)] if effect else [])]
        return ": ".join(parts) or f"Option {value + 1 if isinstance(value, int) else value}"
    return _capitalised(str(option if value is None else value))


def _effect(effect: Effect, card: CardRef | None) -> str:
    from keyforge_rules.text.printing import print_effect

    return print_effect(effect, name="" if card is None else card.card.name)


def describe_card(card: Card) -> str:
    """A card as printed, on one line."""
    numbers = ((card.power, "power"), (card.armor, "armor"), (card.amber, "bonus æmber"))
    facts = [
        f"{house_name(card.house)} {card.type}".strip(),
        *(f"{n} {noun}" for n, noun in numbers if n),
        *card.traits,
    ]
    return one_line(f"{card.name} ({', '.join(facts)}). {plain_text(card)}".rstrip())


def plain_text(card: Card) -> str:
    """A card's text on one line, with letters for the icons that only the publisher's font has."""
    return one_line(" ".join(card.text.translate(_GLYPHS).split()))


def _player(player: int, names: Sequence[str]) -> str:
    return names[player] if player in (0, 1) else "Nobody"


def _name(card: CardRef | None) -> str:
    return "a card" if card is None else card.card.name


def _spelt(word: str) -> str:
    return "æmber" if word == "amber" else word


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
