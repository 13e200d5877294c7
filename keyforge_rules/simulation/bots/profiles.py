"""What the bots know of a card before any game: all of it read from the AST, once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.tags import Tag, tags_of
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.position import Placed, Position, Side
from keyforge_rules.simulation.bots.forecast import Forecast
from keyforge_rules.simulation.bots.scene import Prices, Scene

_MOST_WORTH = 6.0  # of one ability: the forecast of an extreme one is not to be trusted
# How often a triggered ability resolves in a round, by what it waits for.
_FREQUENCIES = dict.fromkeys(("start turn", "end turn", "start step", "end step"), 1.0)
_FREQUENCIES |= {"play": 0.8, "reap": 0.8}
_SELDOM = 0.4


class Phase(IntEnum):
    """The order in which a turn's moves are best made."""

    ALPHA = 0
    OPENING = 1  # draws, effects that last the turn, and what works best with a small pool
    WIPE = 2
    BOARD = 3
    EFFECT = 4
    USE = 5
    FOLLOW_UP = 6  # what readies, counts or gives up friendly cards
    FORGE = 7
    DISCARD = 8
    OMEGA = 9


@dataclass(frozen=True)
class Profile:
    """A card's `effects` by timing, with the `phases` in which to set them off and their `typical` worths.
    Of those, `afterwards` is the part that lasts beyond the turn, which no position shows.

    `features` describe what it does while it stays in play, `answers` what its triggers give by act, and
    `tags` all that it can do. It is `harmless` if playing it is good whatever the board.
    """

    abilities: tuple[fx.Ability, ...]
    keywords: frozenset[str]
    effects: Mapping[str, tuple[fx.Effect, ...]]
    phases: Mapping[str, Phase]
    typical: Mapping[str, float]
    afterwards: Mapping[str, float]
    features: Mapping[str, float]
    answers: Mapping[str, float]
    tags: tuple[Tag, ...]
    harmless: bool
    controls_amber: bool
    forges: bool
    minds_tide: bool
    minds_neighbors: bool
    harms_host: bool


@lru_cache(maxsize=8192)
def profile_of(card: Card) -> Profile:
    """The card's profile. One that is played as blank has no abilities."""
    blank = why_unplayable(card) is not None
    abilities, tags = ((), ()) if blank else (card.abilities, tags_of(card))
    nodes = [node for ability in abilities for node in ability.walk()]
    effects: dict[str, tuple[fx.Effect, ...]] = {}
    for ability in _with_granted(abilities):
        for timing in ability.timings if isinstance(ability, fx.Timed) else ():
            effects[timing] = (*effects.get(timing, ()), *_effects_in(ability))
    typical = {
        timing: sum(_typical_worth(part, card.type, timing) for part in parts)
        for timing, parts in effects.items()
    }
    phases = {timing: min(map(phase_of, parts)) for timing, parts in effects.items()}
    answers: dict[str, float] = {}
    for ability in _with_granted(abilities):
        if isinstance(ability, fx.Triggered):
            act = ability.event.acts[0]
            answers[act] = answers.get(act, 0) + _typical_worth(ability.effect, card.type)
    keywords = frozenset(ability.name for ability in abilities if isinstance(ability, fx.Keyword))
    phases["play"] = _phase_of_playing(card, keywords, phases.get("play", Phase.EFFECT))
    return Profile(
        abilities,
        keywords,
        effects,
        phases,
        typical,
        {timing: sum(map(_worth_afterwards, parts)) for timing, parts in effects.items()},
        _features(card, abilities, tags, typical, answers),
        answers,
        tags,
        harmless=_is_harmless(card, effects, phases["play"]),
        controls_amber=any(tag.kind == "amber control" for tag in tags),
        forges=any(tag.kind == "forge" for tag in tags),
        minds_tide=any(isinstance(node, fx.TideIs) for node in nodes),
        minds_neighbors=any(isinstance(node, fx.Beside) for node in nodes),
        harms_host=card.type == "upgrade" and _harms_host(nodes, typical),
    )


def kinds_resolved(card: Card, timing: str) -> dict[str, float]:
    """As features: the kinds of node in the card's abilities of this timing, and their phase."""
    profile = profile_of(card)
    nodes = [node for effect in profile.effects.get(timing, ()) for node in effect.walk()]
    kinds = [
        node.kind for node in nodes if isinstance(node, fx.Effect | fx.Ability | fx.Amount | fx.Condition)
    ]
    kinds += [f"phase {profile.phases[timing].name.lower()}"] if nodes else []
    return {f"resolving {kind}": 1 for kind in kinds}


def phase_of(effect: fx.Effect) -> Phase:
    """When in a turn this effect does most good."""
    phases = {phase for node in effect.walk() if (phase := _phase_of_part(node)) is not None}
    ranked = Phase.FORGE, Phase.WIPE, Phase.OPENING, Phase.FOLLOW_UP
    return next((phase for phase in ranked if phase in phases), Phase.EFFECT)


def _phase_of_part(node: fx.Node) -> Phase | None:
    if isinstance(node, fx.Forge | fx.EndTurn):
        return Phase.FORGE
    if isinstance(node, fx.Destroy | fx.DealDamage | fx.Put | fx.Stun | fx.Exhaust | fx.Purge):
        sweeps = isinstance(node.cards, fx.Ranked) or (
            isinstance(node.cards, fx.Each) and not node.cards.zones
        )
        sides = {part.player for part in node.cards.walk() if isinstance(part, fx.ControlledBy)}
        if sweeps and sides != {fx.OPPONENT}:
            return Phase.WIPE
        return Phase.FOLLOW_UP if fx.YOU in sides else None
    if isinstance(node, fx.Lasting):
        return Phase.OPENING if node.duration.span == "this turn" else None
    if isinstance(node, fx.Lose):
        return Phase.OPENING if node.player != fx.OPPONENT else None
    if isinstance(node, fx.Compare):
        return Phase.OPENING if node.right == fx.Held(quantity="amber", player=fx.YOU) else None
    if isinstance(node, fx.Draw | fx.Search | fx.Reveal):
        return Phase.OPENING
    return Phase.FOLLOW_UP if isinstance(node, fx.Ready | fx.Occurrences | fx.Archive | fx.Discard) else None


def _phase_of_playing(card: Card, keywords: frozenset[str], of_effect: Phase) -> Phase:
    if "alpha" in keywords or "omega" in keywords:
        return Phase.ALPHA if "alpha" in keywords else Phase.OMEGA
    if card.type == "action" or of_effect != Phase.EFFECT:
        return of_effect
    if card.type == "upgrade":
        return Phase.EFFECT
    return Phase.BOARD


def _is_harmless(card: Card, effects: Mapping[str, tuple[fx.Effect, ...]], phase: Phase) -> bool:
    if card.type == "upgrade" or "scrap" in effects or phase in (Phase.WIPE, Phase.FOLLOW_UP, Phase.FORGE):
        return False
    margin = card.amber + (card.type != "action")
    scenes = _typical_scene(), _typical_scene(0)
    return all(
        sum(_worth_in(scene, part, card.type) for part in effects.get("play", ())) >= -margin
        for scene in scenes
    )


def _effects_in(ability: fx.Ability) -> list[fx.Effect]:
    return [child for child in ability.children() if isinstance(child, fx.Effect)]


def _with_granted(abilities: tuple[fx.Ability, ...]) -> Iterator[fx.Ability]:
    """The abilities, those that hold under a condition, and those that an upgrade gives its host."""
    for ability in abilities:
        yield ability
        if isinstance(ability, fx.While):
            yield from _with_granted(ability.abilities)
        elif isinstance(ability, fx.Modify) and isinstance(ability.cards, fx.Host | fx.This):
            for change in ability.changes:
                yield from change.abilities if isinstance(change, fx.Grant) else ()


def _harms_host(nodes: list[fx.Node], typical: Mapping[str, float]) -> bool:
    for node in nodes:
        amount = node.amount if isinstance(node, fx.AddPower | fx.AddArmor) else None
        if isinstance(node, fx.SetController | fx.LoseAbilities):
            return True
        if isinstance(amount, fx.Number) and amount.value < 0:
            return True
        if isinstance(node, fx.Cannot) and node.event.cards == fx.Host() and "damage" not in node.event.acts:
            return "fight" not in node.event.acts or node.event.other is None
    return sum([worth for timing, worth in typical.items() if timing != "play"]) < 0


def _features(
    card: Card,
    abilities: tuple[fx.Ability, ...],
    tags: tuple[Tag, ...],
    typical: Mapping[str, float],
    answers: Mapping[str, float],
) -> dict[str, float]:
    kind = card.type if card.type in ("artifact", "upgrade") else "creature"
    found: Counter[str] = Counter()
    features: dict[str, float] = {kind: 1}
    for timing, worth in typical.items():
        if timing not in ("play", "scrap", "fate"):
            features[f"{kind} {timing}"] = worth
    if answers:
        features["triggered"] = sum(_FREQUENCIES.get(act, _SELDOM) * worth for act, worth in answers.items())
    for ability in _with_granted(abilities):
        if not isinstance(ability, fx.Keyword | fx.Enhance | fx.Timed):
            found[f"ability {ability.kind}"] = 1
    for tag in tags:
        if not {"play", "scrap", "fate"}.issuperset(tag.triggers) and not tag.kind.startswith("rewards"):
            passive = tag.triggers[0] == "constant" or tag.triggers[0].startswith("on ")
            found[f"{'passive' if passive else 'timed'} {tag.kind} {tag.side}"] = 1
    return features | dict(found)


def _typical_worth(effect: fx.Effect, bearer: str, timing: str = "") -> float:
    """About one turn in four, the opponent is in check."""
    usual, in_check = (_worth_in(_typical_scene(amber), effect, bearer, timing) for amber in (3, 8))
    return 0.75 * usual + 0.25 * in_check


def _worth_afterwards(effect: fx.Effect) -> float:
    scene = _typical_scene()
    lasting = [
        node for node in effect.walk() if isinstance(node, fx.Lasting) and node.duration.span != "this turn"
    ]
    return sum([Forecast(scene, None).add(node).worth for node in lasting])


def _worth_in(scene: Scene, effect: fx.Effect, bearer: str, timing: str = "") -> float:
    """The effect's worth on a card of the `bearer`'s type."""
    forecast = Forecast(scene, (scene.own.artifacts if bearer == "artifact" else scene.own.battleline)[0])
    forecast.doomed = bearer == "action" or timing == "destroyed"
    total = forecast.add(effect).total
    return min(max(total, -_MOST_WORTH), _MOST_WORTH)


@cache
def _typical_scene(enemy_amber: int = 3) -> Scene:
    """A middling position, of cards with no text; an opponent with no æmber has no cards either."""

    def side(powers: tuple[int, ...], amber: int) -> Side:
        line = [Card(name="Creature", house="logos", power=power) for power in powers]
        return Side(
            battleline=[*line[:-1], Placed(line[-1], damage=1, amber=1)],
            artifacts=[Card(name="Artifact", house="logos", type="artifact")],
            hand=line[:1] * 4,
            deck=line[:1] * 12,
            discard=line[:1] * 8,
            archives=line[:1],
            amber=amber,
        )

    enemy = side((3, 2, 5), enemy_amber) if enemy_amber else Side(houses=["logos"])
    view = Game.from_position(Position(side((4, 2, 5), 3), enemy), log=False).view(0)
    return Scene(view, 0, Prices(lambda card: 0.8 + 0.15 * card.power, lambda card: 0, 0.6), typical=True)
