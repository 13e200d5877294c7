"""Which option a person means by what they type."""

from __future__ import annotations

from keyforge_rules.catalog.names import search_key
from keyforge_rules.engine.decisions import Decision, Option


def numbered(decision: Decision) -> dict[str, Option]:
    """The options by their numbers in a menu. Discarding as a move has none: it must be spelled out."""
    options = [option for option in decision.options if option.action != "discard"]
    return {str(number): option for number, option in enumerate(options, 1)}


def options_meant(line: str, decision: Decision, *, whole: bool) -> list[Option]:
    """The options that the line may mean: by number, by name, or by an action and a name.

    Unless the name must be `whole`, a part of it will do. Copies of one card in hand count as one option.
    """
    if line.isdecimal():
        return [option for number, option in numbered(decision).items() if number == line]
    typed = search_key(line)
    found: dict[object, Option] = {}
    for option in decision.options if typed else ():
        action = search_key(option.action)
        name = search_key(str(option.card or ("" if option.value is None else option.value))) or action
        wanted = [typed.removeprefix(action)] if typed.startswith(action) else []
        wanted += [] if option.action == "discard" else [typed]
        if any(part == name or (not whole and part in name) for part in wanted):
            from_hand = option.card is not None and option.action in ("play", "attach", "discard")
            found.setdefault((option.action, name) if from_hand else option, option)
    return list(found.values())
