"""Abilities that can never trigger, and descriptions that no card can fit."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import CREATURE_TYPES
from keyforge_rules.checks.findings import Finding
from keyforge_rules.checks.phrases import LABELS, a_or_an
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.effects.declared_verbs import VERBS, verbs_where
from keyforge_rules.effects.terms import Act, CardState, Step
from keyforge_rules.text import narrowing
from keyforge_rules.text.reading import Reading

_KEYS_TO_WIN = 3
_BARRED_BY = {
    "play": {"play"},
    "reap": {"reap", "use"},
    "fight": {"fight", "use"},
    "before fight": {"fight", "use"},
    "action": {"use"},
    "omni": {"use"},
    "destroyed": {"destroy"},
}
_ALREADY_THERE = ((("discard",), "discard"), (("archive",), "archives"), (("purge",), "purged"))
_OPPOSITES = (("ready", "exhausted"), ("attacking", "defending"))
_RULED_OUT: tuple[tuple[Act, CardState], ...] = (
    ("reap", "stunned"), ("reap", "exhausted"), ("fight", "stunned"), ("fight", "exhausted"),
    ("use", "exhausted"), ("damage", "warded"),
)  # fmt: skip
_OF_A_FIGHT = ("fight", "splash-attack", "assault", "hazardous")
_OWN_STEPS: dict[tuple[Act, ...], Step] = {
    ("choose house",): "choose a house",
    ("take archives",): "choose a house",
}
_TOKEN = fx.InState(state="token")
_FACES = {"down": _TOKEN, "up": fx.Non(filters=(_TOKEN,))}
_OF_ANY_TYPE = ("ready", "exhausted")
_ONLY_TO_CREATURES: dict[type[fx.Node], str] = {
    kind: f"be {verb.participles[0]}" if verb.word or verb.unit == "damage" else "do this"
    for kind, verb in VERBS.items()
    if verb.takes == "creatures" and verb.participles and kind is not fx.Move  # that can make it a creature
}
_ONLY_IN_PLAY = verbs_where(lambda verb: verb.in_play_only)


def possibility_findings(card: Card, reading: Reading) -> Iterator[Finding]:
    """What is certain to do nothing, whatever the position."""
    barred = _barred_acts(reading.abilities)
    changes_type = any(
        isinstance(node, fx.SetType | fx.Attach) for one in reading.abilities for node in one.walk()
    )
    for ability, span in zip(reading.abilities, reading.spans, strict=True):
        found = [("never-triggers", why) for why in _never_triggers(card, ability, barred)]
        in_events = {
            id(node) for event in ability.walk() if isinstance(event, fx.Event) for node in event.walk()
        }
        for node in ability.walk():
            if why := _no_such_card(node):
                trigger = isinstance(ability, fx.Triggered) and id(node) in in_events
                found.append(("never-triggers" if trigger else "impossible-target", why))
            elif isinstance(node, fx.If | fx.While | fx.Standing) and (why := _never_holds(node.condition)):
                found.append(("never-triggers", why))
        if not changes_type:
            found += [("impossible-target", why) for why in _not_for_itself(card, ability)]
        found += [("never-triggers", why) for node in ability.walk() for why in _useless_grants(node)]
        for code, why in dict.fromkeys(found):
            lead = "This can never happen" if code == "never-triggers" else "No card can ever fit this"
            yield Finding(code, f"{lead}: {why}.", span.start, span.end)


def _barred_acts(abilities: Sequence[fx.Ability]) -> set[str]:
    """What the card's own text says, without any condition, that it cannot do or undergo."""
    barred: set[str] = set()
    for ability in abilities:
        if isinstance(ability, fx.Keyword) and ability.name == "invulnerable":
            barred |= {"destroy", "damage"}
        elif isinstance(ability, fx.Cannot):
            event = ability.event
            if event == fx.Event(acts=event.acts, cards=fx.This()):
                barred.update(event.acts)
    return barred


def _never_triggers(card: Card, ability: fx.Ability, barred: set[str]) -> Iterator[str]:
    if isinstance(ability, fx.Timed):
        nodes = list(ability.walk())
        in_no_fight = {"fight", "before fight", "destroyed"}.isdisjoint(ability.timings)
        if (
            in_no_fight
            and fx.Foe(of=fx.THIS) in nodes
            and not any(isinstance(n, fx.Use | fx.Ability) for n in nodes[1:])
        ):
            yield "the card is in no fight then"
        for timing in ability.timings:
            if card.type == "token creature" and timing in ("play", "scrap", "fate"):
                yield f'a token creature is never a card in hand, so "{LABELS[timing]}:" is not used'
            elif barred & _BARRED_BY.get(timing, set()):
                yield f'the card\'s own text forbids what sets off "{LABELS[timing]}:"'
    elif isinstance(ability, fx.Triggered):
        event = ability.event
        if isinstance(event.cards, fx.This) and barred.issuperset(event.acts):
            yield "the card's own text forbids what it waits for"
        elif {"reap", "fight"}.issuperset(event.acts) and (kind := _other_than_creature(event.cards)):
            yield f"{a_or_an(kind)} does not reap or fight"
        elif why := _never_happens(event):
            yield why


def _never_happens(event: fx.Event) -> str | None:
    each = narrowing.description_of(event.cards)
    with_another = (
        event.acts in (("fight",), ("swap",), ("attach",), ("place under",)) or event.cause == "fight"
    )
    if with_another and event.cards == event.other == fx.THIS:
        return "that takes two different cards"
    if event.zone and (event.acts, event.zone.pile) in _ALREADY_THERE:
        return "a card that is in that pile cannot be put there"
    in_play = all(ACTS[act].alters or act in ("enter play", "destroy") for act in event.acts)
    if in_play and each and _is_out_of_play(each):
        return "that happens only to cards in play"
    if why := _wrong_for_its_act(event, each.where if each else ()):
        return why
    kind = _other_than_creature(event.cards)
    if kind == "action" and {"enter play", "leave play", "destroy", "use"}.issuperset(event.acts):
        return "an action is never in play"
    if kind == "upgrade" and event.acts == ("use",):
        return "an upgrade is never used"
    if each and event.acts == ("make token",) and fx.Non(filters=(_TOKEN,)) in each.where:
        return "only token creatures are made"
    from_a_pile = (
        ("play", "draw", "discard") if event.zone and event.zone.pile != "play" else ("play", "draw")
    )
    if each and _TOKEN in each.where and set(event.acts) <= set(from_a_pile):
        return "a token creature is made, not played, and is a token only while it is in play"
    return None


def _wrong_for_its_act(event: fx.Event, tests: tuple[fx.Filter, ...]) -> str | None:
    """A state, side, pile or step that the act itself rules out."""
    for act, state in _RULED_OUT:
        if event.acts == (act,) and fx.InState(state=state) in tests:
            return f"that does not happen to a creature while it is {state}"
    sides = [
        fx.YOU if cards == fx.THIS else narrowing.side_in(description_of(cards) or ())
        for cards in (event.cards, event.other)
    ]
    if sides[0] and sides[0] == sides[1] and (event.acts == ("fight",) or event.cause in _OF_A_FIGHT):
        return "a creature fights only an enemy of its own"
    beside_it = event.other is not None and fx.Beside(of=event.other) in tests
    if beside_it and event.cause in _OF_A_FIGHT:
        return "splash-attack hits the neighbors of the creature that is attacked, and not its own"
    if event.acts == ("look",) and event.cards == fx.THIS:
        return "a card is looked at only while it is hidden, and its text does nothing then"
    if event.acts == ("draw",) and event.zone and event.zone.pile != "deck":
        return "cards are drawn only from a deck"
    if (
        event.player
        and sides[0] == narrowing.opponent_of(event.player)
        and event.acts in (("draw",), ("make token",))
    ):
        return "a player does that only with their own cards"
    if (
        event.player
        and event.player == event.victim
        and "lose" not in event.acts
        and "capture" not in event.acts
    ):
        return "a player takes nothing from themselves"
    if (
        event.step
        and event.acts in _OWN_STEPS
        and (event.step == _OWN_STEPS[event.acts]) == event.outside_step
    ):
        return f'that is done only in the "{_OWN_STEPS[event.acts]}" step'
    return _never_holds(event.where) if event.where else None


def _not_for_itself(card: Card, node: fx.Node) -> Iterator[str]:
    """What the text does to the card itself, but that is not done to one of its type."""
    if isinstance(node, fx.CardVerb) and isinstance(node.cards, fx.This):
        if card.type == "action" and type(node) in _ONLY_IN_PLAY:
            yield "an action is never in play, so this must be done to another card"
        elif card.type in ("artifact", "upgrade") and type(node) in _ONLY_TO_CREATURES:
            yield f"only a creature can {_ONLY_TO_CREATURES[type(node)]}"
    if card.type not in CREATURE_TYPES and _is_creatures_own(node):
        yield f"{a_or_an(card.type)} has no power, damage, neighbors or place in a battleline"
    if card.type == "creature" and _takes_itself_for_a_token(node):
        yield "a card that is flipped facedown loses its text, so this card is never a token creature"
    if not isinstance(node, fx.Grant | fx.PlayAsUpgrade):  # there, "this" is the card that gains the text
        for child in node.children():
            yield from _not_for_itself(card, child)


def _is_creatures_own(node: fx.Node) -> bool:
    """Whether it asks of the card itself what only a creature has."""
    match node:
        case fx.Beside(of=fx.This()) | fx.Total(cards=fx.This(), quantity="power" | "armor" | "damage"):
            return True
        case fx.Is(cards=fx.This()):
            return contradiction((fx.OfType(type="artifact"), *node.where)) is not None and not any(
                isinstance(one, fx.OfType) for one in node.where
            )
    return (
        isinstance(node, fx.Event)
        and node.cards == fx.THIS
        and {"damage", "heal", "reap", "fight", "stun"}.issuperset(node.acts)
    )


def _takes_itself_for_a_token(node: fx.Node) -> bool:
    if isinstance(node, fx.Event):
        return node.cards == fx.THIS and node.acts == ("make token",)
    return isinstance(node, fx.Is) and node.cards == fx.THIS and _TOKEN in node.where


def _useless_grants(node: fx.Node) -> Iterator[str]:
    if not isinstance(node, fx.Modify) or any(isinstance(one, fx.SetType) for one in node.changes):
        return
    granted = (one for change in node.changes if isinstance(change, fx.Grant) for one in change.abilities)
    for timings in (set(one.timings) for one in granted if isinstance(one, fx.Timed)):
        if isinstance(node.cards, fx.Host) and timings == {"play"}:
            yield "the creature has already been played by the time that it gains this"
        elif timings <= {"play", "scrap", "fate"} and _TOKEN in (description_of(node.cards) or ()):
            yield "a token creature is made, not played, and is never a card in hand"
        elif timings <= {"reap", "fight", "before fight"} and (kind := _other_than_creature(node.cards)):
            yield f"{a_or_an(kind)} does not reap or fight"


def _no_such_card(node: fx.Node) -> str | None:
    if isinstance(node, fx.Each):
        return contradiction(node.where) or (_needs_play(node.where) if _is_out_of_play(node) else None)
    if type(node) in _ONLY_IN_PLAY and isinstance(node, fx.CardVerb):
        kind, each = _other_than_creature(node.cards), narrowing.description_of(node.cards)
        if isinstance(node.cards, fx.Top) or (each and _is_out_of_play(each)):
            return "this is done only to cards in play"
        if kind == "action":
            return "an action is never in play"
        if isinstance(node, fx.Flip) and node.face and each and _FACES[node.face] in each.where:
            return f"such a creature is face{node.face} already"
        if kind and type(node) in _ONLY_TO_CREATURES:
            return f"only a creature can {_ONLY_TO_CREATURES[type(node)]}"
    return None


def description_of(cards: fx.Cards | None) -> tuple[fx.Filter, ...] | None:
    """The filters that all of these cards pass, if the selector describes them."""
    each = narrowing.description_of(cards)
    return each.where if each else None


def _is_out_of_play(each: fx.Each) -> bool:
    return bool(each.zones) and all(zone.pile != "play" for zone in each.zones)


def _other_than_creature(cards: fx.Cards | None) -> str | None:
    kinds = (one.type for one in description_of(cards) or () if isinstance(one, fx.OfType))
    return next((kind for kind in kinds if kind != "creature"), None)


def _needs_play(filters: Sequence[fx.Filter]) -> str | None:
    for one in filters:
        if isinstance(one, fx.InState) and one.state != "gigantic":
            return f'only a card in play can be "{one.state}"'
    return None


def contradiction(filters: Sequence[fx.Filter]) -> str | None:
    """Why no card passes all the filters, if that is certain."""
    kinds = sorted({one.type for one in filters if isinstance(one, fx.OfType)})
    states = [one.state for one in filters if isinstance(one, fx.InState)]
    if len(kinds) > 1:
        return f"no card is both {a_or_an(kinds[0])} and {a_or_an(kinds[1])}"
    if fx.ControlledBy(player=fx.You()) in filters and fx.ControlledBy(player=fx.Opponent()) in filters:
        return "no card is both friendly and enemy"
    beside_it = any(isinstance(one, fx.Beside) and one.of == fx.THIS for one in filters)
    if beside_it and fx.ControlledBy(player=fx.Opponent()) in filters:
        return "a card's neighbors are in its own battleline, and so are not enemies"
    for first, second in _OPPOSITES:
        if first in states and second in states:
            return f"no card is both {first} and {second}"
    if any(isinstance(one, fx.Non) and set(one.filters) <= set(filters) for one in filters):
        return "it asks for a quality and for its opposite"
    measured = [one for one in filters if isinstance(one, fx.Having)]
    if kinds and kinds != ["creature"]:
        needs: list[str] = [state for state in states if state not in _OF_ANY_TYPE]
        needs += [one.quantity for one in measured if one.quantity in ("power", "armor", "damage")]
        if needs:
            return f'"{needs[0]}" is said only of creatures, not of {a_or_an(kinds[0])}'
    for quantity, name in dict.fromkeys((one.quantity, one.name) for one in measured):
        ranges = [
            _range(one.comparison, one.amount)
            for one in measured
            if (one.quantity, one.name) == (quantity, name)
        ]
        if max(0, *(low for low, _ in ranges)) > min(high for _, high in ranges):
            return f"no amount of {quantity.replace('amber', 'æmber')} fits"
    return None


def _range(comparison: str, amount: fx.Amount) -> tuple[float, float]:
    if not isinstance(amount, fx.Number):
        return -math.inf, math.inf
    low = {">": amount.value + 1, ">=": amount.value, "==": amount.value}.get(comparison, -math.inf)
    high = {"<": amount.value - 1, "<=": amount.value, "==": amount.value}.get(comparison, math.inf)
    return low, high


def _never_holds(condition: fx.Condition) -> str | None:
    parts = condition.conditions if isinstance(condition, fx.And) else (condition,)
    ranges: dict[fx.Amount, tuple[float, float]] = {}
    for part in parts:
        if fx.Not(condition=part) in parts:
            return "the condition asks for a thing and for its opposite"
        if isinstance(part, fx.TideIs) and part.level == "high" and part.replace(level="low") in parts:
            return "the tide is never both high and low"
        if isinstance(part, fx.Compare):
            old, new = ranges.get(part.left, (0, math.inf)), _range(part.comparison, part.right)
            low, high = ranges[part.left] = max(old[0], new[0]), min(old[1], new[1])
            if low > high:
                return "no number meets the condition"
            if low >= _KEYS_TO_WIN and _is_one_players_keys(part.left):
                return f"the game ends when a player has {_KEYS_TO_WIN} keys"
    return None


def _is_one_players_keys(amount: fx.Amount) -> bool:
    keys = isinstance(amount, fx.Held) and amount.quantity == "forged keys"
    return keys and isinstance(amount, fx.Held) and not isinstance(amount.player, fx.EachPlayer)
