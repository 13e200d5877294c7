"""Decisions and their options in English."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules.catalog.names import house_name
from keyforge_rules.display.plain import NAMES, one_line
from keyforge_rules.display.words import card_name, player_name
from keyforge_rules.effects import Effect
from keyforge_rules.engine.decisions import CardRef, Decision, Option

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


def describe_decision(decision: Decision, names: Sequence[str] = NAMES) -> str:
    """Who must decide what, and for which card."""
    asker = "" if decision.source is None else f" ({card_name(decision.source)})"
    who = player_name(decision.player, names) + asker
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
        case "order" if decision.options[0].action == "first":
            return f"choose which goes first, to {purpose}" if purpose else "choose which goes first"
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
        return _ACTIONS[action].format(card=card_name(card), value=value)
    if action == "house":
        return house_name(str(value))
    if action == "first" and card is not None:
        return card_name(card)
    if action == "option" and effect is None:
        return "An allowance with no card" if card is None else f"The allowance of {card_name(card)}"
    if action in ("player", "first") and isinstance(value, int):
        return player_name(value, names)
    if action in ("left", "right"):
        return f"{action.capitalize()} flank"
    if action in ("option", "next"):
        parts = [*([card_name(card)] if card else []), *([_effect(effect, card)] if effect else [])]
        return ": ".join(parts) or "An effect with no card"
    return _capitalised(str(option if value is None else value))


def _effect(effect: Effect, card: CardRef | None) -> str:
    from keyforge_rules.text.printing import print_effect

    return print_effect(effect, name="" if card is None else card.card.name)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
