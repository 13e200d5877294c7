"""Abilities and values that a card of this type cannot have."""

from __future__ import annotations

from collections.abc import Iterator

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import CREATURE_TYPES
from keyforge_rules.checks.findings import Finding, narrowed
from keyforge_rules.checks.phrases import LABELS, a_or_an
from keyforge_rules.text.diagnostics import Span
from keyforge_rules.text.reading import Reading

_OF_ANY_CARD = frozenset({"play", "scrap", "fate", "alpha", "omega"})
_ALLOWED = {
    "action": _OF_ANY_CARD,
    "upgrade": _OF_ANY_CARD | {"destroyed"},
    "artifact": _OF_ANY_CARD
    | {"destroyed", "action", "omni", "treachery", "versatile", "invulnerable", "entrench"},
    "prophecy": frozenset(),
}
_FROM_OUT_OF_PLAY = frozenset(
    {"play", "reveal", "enter pile", "finish action", "discard", "archive", "purge", "draw", "leave archives"}
)


def type_findings(card: Card, reading: Reading) -> Iterator[Finding]:
    """Each ability that could never work on this type of card, and a creature's missing power."""
    nodes = [node for ability in reading.abilities for node in ability.walk()]
    changes_type = card.type == "artifact" and any(isinstance(node, fx.SetType) for node in nodes)
    if card.type in _ALLOWED and not changes_type:
        for ability, span in zip(reading.abilities, reading.spans, strict=True):
            yield from _misfits(card, ability, reading.text, span)
    if card.type in CREATURE_TYPES and not card.power and card.half != "top" and reading.ok:
        yield from _powerless(card, nodes)


def _misfits(card: Card, ability: fx.Ability, text: str, span: Span) -> Iterator[Finding]:
    allowed, kind = _ALLOWED[card.type], a_or_an(card.type).capitalize()
    if isinstance(ability, fx.Keyword) and ability.abilities:
        fits = not any(any(_misfits(card, inner, text, span)) for inner in ability.abilities)
        wrong, pattern = [] if fits else [ability.name], ability.name.replace("-", ".")
    elif isinstance(ability, fx.Timed):
        wrong = [f'"{LABELS[timing]}:"' for timing in ability.timings if timing not in allowed]
        pattern = r"[^\W_][^:.]*:"
    elif isinstance(ability, fx.Keyword):
        wrong = [] if ability.name in allowed else [ability.name]
        pattern = ability.name.replace("-", ".")
    else:
        if _alters_own_stats(ability):
            yield Finding("wrong-type", f"{kind} has no power or armor.", span.start, span.end)
        elif card.type == "action" and not _works_out_of_play(ability):
            message = (
                "An action is never in play, so this ability would never be on. "
                'Put it after "Play:", and say how long it lasts.'
            )
            yield Finding("wrong-type", message, span.start, span.end)
        elif isinstance(ability, fx.PlayAsUpgrade):
            yield Finding("wrong-type", f"{kind} cannot be played as an upgrade.", span.start, span.end)
        return
    if not wrong:
        return
    message = f"{kind} cannot have {' or '.join(wrong)}"
    if card.type == "upgrade":
        end = span.end + text.startswith(".", span.end)
        typed = text[span.start : end].rstrip(".")
        gains = f" {typed.lower()}." if isinstance(ability, fx.Keyword) else f', "{typed}."'
        message += " itself, but it can give that to its creature."
        yield Finding("wrong-type", message, span.start, end, f"This creature gains{gains}")
    elif isinstance(ability, fx.Timed) and card.type != "prophecy":
        fitting = [LABELS[timing] for timing in ability.timings if timing in allowed]
        label = "/".join(fitting) or ("Play" if card.type == "action" else "Action")
        why = "it is never in play" if card.type == "action" else "only creatures reap and fight"
        yield Finding(
            "wrong-type", f'{message} because {why}. It can have "{label}:".', *narrowed(text, span, pattern)
        )
    else:
        yield Finding("wrong-type", f"{message}.", *narrowed(text, span, pattern))


def _alters_own_stats(ability: fx.Ability) -> bool:
    if isinstance(ability, fx.While):
        return any(map(_alters_own_stats, ability.abilities))
    if not (isinstance(ability, fx.Modify) and isinstance(ability.cards, fx.This)):
        return False
    return any(
        isinstance(one, fx.AddPower | fx.AddArmor | fx.SetPower | fx.SetArmor) for one in ability.changes
    )


def _works_out_of_play(ability: fx.Ability) -> bool:
    for node in ability.walk():
        if isinstance(node, fx.Each) and node.zones and isinstance(node.among, fx.This):
            return True
        if (
            isinstance(node, fx.Event)
            and isinstance(node.cards, fx.This)
            and (_FROM_OUT_OF_PLAY & {*node.acts} or (node.acts == ("flip",) and node.face != "down"))
        ):
            return True
    if isinstance(ability, fx.While):
        return all(map(_works_out_of_play, ability.abilities))
    about_itself = isinstance(ability, fx.Allow | fx.Modify) and isinstance(ability.cards, fx.This)
    return about_itself or isinstance(ability, fx.Enhance)


def _powerless(card: Card, nodes: list[fx.Node]) -> Iterator[Finding]:
    for node in nodes:
        if isinstance(node, fx.SetPower | fx.AddPower | fx.CopyOf | fx.PlayAsUpgrade):
            return
        if isinstance(node, fx.Entering) and node.copy_of is not None:
            return
    if card.power is None:
        cause = 'The creature\'s power is X or is left out, and its text has no "X is ..."'
    else:
        cause = "The creature's power is 0"
    yield Finding("no-power", f"{cause}, so it is destroyed as soon as it enters play.", fact="power")
