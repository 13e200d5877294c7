"""What the bots know of a card before any game: all of it read from the AST, once."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean, median

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.tags import Tag, tags_of
from keyforge_rules.effects.declared_verbs import verbs_where
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.constants import share_of, sides_of, worth_in_a_round, worth_of_answer
from keyforge_rules.simulation.bots.forecast import ICONS, Forecast
from keyforge_rules.simulation.bots.guessing import UNTYPICAL
from keyforge_rules.simulation.bots.impacts import destination_of
from keyforge_rules.simulation.bots.phases import WORTH_MOVING, Phase, phase_of, phase_of_playing
from keyforge_rules.simulation.bots.samples import sample_scenes
from keyforge_rules.simulation.bots.scene import Answers, Habits, Scene

_MOST_WORTH = 8.0  # of one ability: the forecast of an extreme one is not to be trusted
_MOST_IN_A_ROUND = 2.5
_BODY = 1.2  # about what a creature or an artifact is worth in play
_SAMPLES_REPLAYED = 3
_USES = frozenset({"reap", "fight", "before fight", "action", "omni"})
_HARMS = verbs_where(lambda verb: verb.intent == "harm")
_ENEMY = fx.ControlledBy(player=fx.OPPONENT)
_UNSTEADY = UNTYPICAL | {"if", "forge", "allow"}  # kinds of node that the samples say too little of
_ANSWERED = frozenset({"play", "reap", "fight", "destroy"})


@dataclass(frozen=True, eq=False, slots=True)
class Profile:
    """A card's `effects` by timing, with the `phases` in which to set them off and their `typical` worths.
    Of those, `afterwards` is the part that lasts beyond the turn, which no position shows.

    Its `sure` timings are good whatever the board. The `steady` ones give about the same æmber and other
    worth on any, and `swing` is how much more than is typical the others give at a good moment. The `promise`
    of an artifact that is spent is what it gives if it is kept for later. An action is a `saver` if it takes
    æmber only now and then, and so may be kept against the last key.

    `features` describe what it does while it stays in play, where it may be a `burden`; `answers` are as in
    `Prices`; and `tags` are all that it can do. It is `plain` if no use of it sets off an ability, and
    `movable` if the board decides whether it is better played before the creatures in hand, or after them.
    """

    abilities: tuple[fx.Ability, ...]
    keywords: frozenset[str]
    effects: Mapping[str, tuple[fx.Effect, ...]]
    phases: Mapping[str, Phase]
    typical: Mapping[str, float]
    afterwards: Mapping[str, float]
    promise: Mapping[str, float]
    steady: Mapping[str, tuple[float, float]]
    swing: float
    sure: frozenset[str]
    features: Mapping[str, float]
    habits: Habits
    answers: Mapping[str, Answers]
    tags: tuple[Tag, ...]
    plain: bool
    movable: bool
    burden: bool
    controls_amber: bool
    saver: bool
    forges: bool
    minds_tide: bool
    minds_neighbors: bool
    harms_host: bool


_MOST_PROFILES = 8192
_by_identity: dict[int, tuple[Profile, Card]] = {}  # each card is kept, so that no other gets its id


def profile_of(card: Card) -> Profile:
    """The card's profile. One that is played as blank has no abilities."""
    try:  # hashing cards would take a tenth of a bot's time
        return _by_identity[id(card)][0]
    except KeyError:
        if len(_by_identity) >= _MOST_PROFILES:
            _by_identity.clear()
        return _by_identity.setdefault(id(card), (_profile(card), card))[0]


@lru_cache(maxsize=_MOST_PROFILES)
def _profile(card: Card) -> Profile:
    blank = why_unplayable(card) is not None
    abilities, tags = ((), ()) if blank else (card.abilities, tags_of(card))
    nodes = [node for ability in abilities for node in ability.walk()]
    keywords = frozenset(ability.name for ability in abilities if isinstance(ability, fx.Keyword))
    effects = _effects_by_timing(abilities)
    forecasts = {timing: _in_samples(card, timing, parts) for timing, parts in effects.items()}
    worths = {
        timing: [_bounded(one.total, _MOST_WORTH) for one in each] for timing, each in forecasts.items()
    }
    typical = {timing: _typical(card, timing, each) for timing, each in worths.items()}
    phases = {timing: min(map(phase_of, parts)) for timing, parts in effects.items()}
    phases["play"] = phase_of_playing(card, keywords, phases.get("play", Phase.EFFECT))
    rounds = _worths_in_a_round(card, abilities)
    in_play = sum(rounds.values()) + sum(worth for timing, worth in typical.items() if timing in _USES) / 3
    harms_host = card.type == "upgrade" and (in_play < 0 or any(map(_harms_host, nodes)))
    burden = card.type != "upgrade" and in_play < -0.1
    controls_amber = any(tag.kind in ("amber control", "stop forging") for tag in tags)
    promise = _promises(card, effects, worths)
    saver = card.type == "action" and controls_amber and median(worths.get("play", (0,))) < 0.5
    sure = {
        timing
        for timing, each in worths.items()
        if timing in _USES and timing not in promise and not any(map(_may_backfire, effects[timing]))
        if min(each) > 0 or (min(each) == 0 and timing in ("reap", "fight"))
    }
    steady = {
        timing: (fmean(one.gained for one in each), fmean(one.worth for one in each))
        for timing, each in forecasts.items()
        if _is_steady(each, effects[timing])
    }
    if not (burden or saver) and _is_sure_to_play(card, worths, phases["play"]):
        sure.add("play")
    return Profile(
        abilities,
        keywords,
        effects,
        phases,
        typical,
        {timing: fmean(one.later for one in each) for timing, each in forecasts.items()},
        promise,
        steady,
        max([_best_of_three(each) - max(typical[timing], 0) for timing, each in worths.items()], default=0),
        frozenset(sure),
        _features(card, abilities, tags, typical | rounds, -1 if harms_host else 1),
        _habits(card, abilities, typical),
        {"stay": _answers(card, abilities), "turn": _answers(card, _for_the_turn(nodes), shields=True)},
        tags,
        plain=_USES.isdisjoint(effects),
        movable=phases["play"] not in (Phase.ALPHA, Phase.OMEGA)
        and "play" not in steady
        and _minds_new_creatures(card, effects.get("play", ()), forecasts.get("play", ())),
        burden=burden,
        controls_amber=controls_amber,
        saver=saver,
        forges=any(tag.kind == "forge" for tag in tags),
        minds_tide=any(isinstance(node, fx.TideIs) for node in nodes),
        minds_neighbors=any(isinstance(node, fx.Beside) for node in nodes),
        harms_host=harms_host,
    )


def habits_of(card: CardView) -> Habits:
    """The habits of a card in play, with what its upgrades add."""
    habits = profile_of(card.card).habits
    for upgrade in card.upgrades:
        more = profile_of(upgrade.card).habits
        habits = habits._replace(
            used=habits.used + more.used - 1,
            destroyed=habits.destroyed + more.destroyed,
            fought=habits.fought + more.fought,
            killed=habits.killed + more.killed,
        )
    return habits


def kinds_resolved(profile: Profile, timing: str) -> dict[str, float]:
    """As features: the kinds of node in a card's abilities of this timing, and their phase."""
    nodes = [node for effect in profile.effects.get(timing, ()) for node in effect.walk()]
    kinds = [
        node.kind for node in nodes if isinstance(node, fx.Effect | fx.Ability | fx.Amount | fx.Condition)
    ]
    kinds += [f"phase {profile.phases[timing].name.lower()}"] if nodes else []
    return {f"resolving {kind}": 1 for kind in kinds}


def _effects_by_timing(abilities: tuple[fx.Ability, ...]) -> dict[str, tuple[fx.Effect, ...]]:
    """The cost of playing the card counts among its Play: effects."""
    effects: dict[str, tuple[fx.Effect, ...]] = {}
    for ability in _with_granted(abilities):
        if isinstance(ability, fx.Timed):
            for timing in ability.timings:
                effects[timing] = (*effects.get(timing, ()), ability.effect)
        elif isinstance(ability, fx.Cost) and ability.event.cards == fx.THIS and "play" in ability.event.acts:
            effects["play"] = (ability.effect, *effects.get("play", ()))
    return effects


def _with_granted(abilities: tuple[fx.Ability, ...]) -> Iterator[fx.Ability]:
    """The abilities, those that hold under a condition, and those that an upgrade gives its host."""
    for ability in abilities:
        yield ability
        if isinstance(ability, fx.While):
            yield from _with_granted(ability.abilities)
        elif isinstance(ability, fx.Modify) and isinstance(ability.cards, fx.Host | fx.This):
            for change in ability.changes:
                yield from _with_granted(change.abilities) if isinstance(change, fx.Grant) else ()


def _borne_by(card: Card, scene: Scene) -> Forecast:
    """A forecast in a sample, where a card of the sample stands in for this one, or for its host."""
    own = scene.own
    forecast = Forecast(scene, (own.artifacts if card.type == "artifact" else own.battleline)[0])
    forecast.doomed = card.type == "action"
    return forecast


def _in_samples(card: Card, timing: str, effects: Sequence[fx.Effect]) -> list[Forecast]:
    forecasts = [_borne_by(card, scene) for scene in sample_scenes()]
    for forecast in forecasts:
        forecast.doomed |= timing == "destroyed"
        if card.type != "action" and forecast.this:
            forecast.spent = (forecast.this.id,)
        for effect in effects:
            forecast.resolve(effect)
    return forecasts


def _minds_new_creatures(card: Card, effects: Sequence[fx.Effect], forecasts: Sequence[Forecast]) -> bool:
    """Whether these forecasts, in the first few samples, change once the creatures in hand are played."""
    for before in forecasts[:_SAMPLES_REPLAYED]:
        after = _borne_by(card, before.scene)
        after.spent = before.spent
        after.suppose_played([held for held in before.scene.hand if held.type == "creature"])
        for effect in effects:
            after.resolve(effect)
        if abs(after.total - before.total) > WORTH_MOVING:
            return True
    return False


def _bounded(worth: float, most: float) -> float:
    return min(max(worth, -most), most)


def _typical(card: Card, timing: str, worths: Sequence[float]) -> float:
    """The mean, where a player who would lose by it does something else."""
    least = {"play": -card.amber - _BODY * (card.type != "action"), "action": 0, "omni": 0, "reap": -1}
    return fmean(max(worth, least.get(timing, -_MOST_WORTH)) for worth in worths)


def _is_steady(forecasts: Sequence[Forecast], effects: Sequence[fx.Effect]) -> bool:
    kinds = {node.kind for effect in effects for node in effect.walk()}
    totals = [forecast.total for forecast in forecasts]
    denies = any(forecast.taken or forecast.tax for forecast in forecasts)
    return 0 <= min(totals) >= max(totals) - 1 and not denies and kinds.isdisjoint(_UNSTEADY)


def _promises(
    card: Card, effects: Mapping[str, tuple[fx.Effect, ...]], worths: Mapping[str, Sequence[float]]
) -> dict[str, float]:
    spent = [timing for timing in effects if any(map(_spends_its_card, effects[timing]))]
    return {
        timing: _best_of_three(worths[timing])
        for timing in _USES.intersection(spent)
        if card.type == "artifact"
    }


def _best_of_three(worths: Sequence[float]) -> float:
    """The mean of the best of three moments taken by chance."""
    count = len(worths)
    ranked = enumerate(sorted(worths))
    return sum(max(worth, 0) * ((rank + 1) ** 3 - rank**3) for rank, worth in ranked) / count**3


def _spends_its_card(effect: fx.Effect) -> bool:
    parts = effect.effects if isinstance(effect, fx.Sequence) else (effect,)
    return any(
        isinstance(part, fx.CardVerb) and part.cards == fx.THIS and destination_of(part) for part in parts
    )


def _may_backfire(effect: fx.Effect) -> bool:
    """Whether it may have to be done to the player's own cards in play, to their harm."""
    if isinstance(effect, fx.May):
        return False
    if isinstance(effect, fx.CardVerb):
        harms = type(effect) in (*_HARMS, fx.Put, fx.Archive)
        spared = [part for part in effect.cards.walk() if isinstance(part, fx.Zone) or part == _ENEMY]
        return harms and not spared
    return any(_may_backfire(part) for part in effect.children() if isinstance(part, fx.Effect))


def _is_sure_to_play(card: Card, worths: Mapping[str, Sequence[float]], phase: Phase) -> bool:
    if card.type == "upgrade" or "scrap" in worths or phase in (Phase.WIPE, Phase.FORGE):
        return False
    return min(worths.get("play", (0,))) + card.amber + _BODY * (card.type != "action") >= 0


def _harms_host(node: fx.Node) -> bool:
    amount = node.amount if isinstance(node, fx.AddPower | fx.AddArmor) else None
    weakens = isinstance(amount, fx.Number) and amount.value < 0
    return weakens or isinstance(node, fx.SetController | fx.LoseAbilities)


def _worths_in_a_round(card: Card, abilities: tuple[fx.Ability, ...]) -> dict[str, float]:
    """What its "triggered" and its "constant" abilities give. Its own power and keywords show in play."""
    rounds: dict[str, float] = {}
    for ability in abilities:
        if isinstance(ability, fx.Modify) and isinstance(ability.cards, fx.Host | fx.This):
            granted = [change.abilities for change in ability.changes if isinstance(change, fx.Grant)]
            found = _worths_in_a_round(card, sum(granted, ()))
        elif isinstance(ability, fx.While):
            found = {name: worth / 2 for name, worth in _worths_in_a_round(card, ability.abilities).items()}
        elif isinstance(ability, fx.Keyword):
            found = _worths_in_a_round(card, ability.abilities)
        elif isinstance(ability, fx.Timed | fx.Enhance) or card.type == "action":
            continue
        else:
            worth = fmean(worth_in_a_round(_borne_by(card, scene), ability) for scene in sample_scenes())
            name = "triggered" if isinstance(ability, fx.Triggered) else "constant"
            found = {name: _bounded(worth, _MOST_IN_A_ROUND)}
        rounds |= {name: rounds.get(name, 0) + worth for name, worth in found.items()}
    return rounds


def _features(
    card: Card,
    abilities: tuple[fx.Ability, ...],
    tags: tuple[Tag, ...],
    worths: Mapping[str, float],
    sign: int,
) -> dict[str, float]:
    kind = card.type if card.type in ("artifact", "upgrade") else "creature"
    features: dict[str, float] = {kind: 1}
    spent = any(_spends_its_card(ability.effect) for ability in abilities if isinstance(ability, fx.Timed))
    for name, worth in worths.items():
        if name not in ("play", "scrap", "fate"):
            once = spent and kind == "artifact" and name in _USES
            if name in ("triggered", "constant") and sign * worth < 0:
                features["drawback"] = features.get("drawback", 0) - sign * worth
            else:
                features[f"{kind} {'once' if once else name}"] = sign * worth
    for ability in _with_granted(abilities):
        if not isinstance(ability, fx.Keyword | fx.Enhance | fx.Timed):
            features[f"ability {ability.kind}"] = 1
    for tag in tags:
        if not {"play", "scrap", "fate"}.issuperset(tag.triggers) and not tag.kind.startswith("rewards"):
            passive = tag.triggers[0] == "constant" or tag.triggers[0].startswith("on ")
            features[f"{'passive' if passive else 'timed'} {tag.kind} {tag.side}"] = 1
    return features


def _habits(card: Card, abilities: tuple[fx.Ability, ...], typical: Mapping[str, float]) -> Habits:
    reap = 0 if card.type == "artifact" else 1 + typical.get("reap", 0)
    strike, ignores, killed = None, tuple[str, ...](), 0.0
    for ability in abilities:
        for change in ability.changes if isinstance(ability, fx.Modify) and ability.cards == fx.THIS else ():
            if isinstance(change, fx.SetFightDamage) and isinstance(change.amount, fx.Number):
                strike = strike if change.bonus else change.amount.value
            elif isinstance(change, fx.Ignore):
                ignores += change.keywords
    for ability in _with_granted(abilities):
        if isinstance(ability, fx.Triggered) and "destroy" in ability.event.acts and ability.event.other:
            killed += max(worth_of_answer(_borne_by(card, sample_scenes()[0]), ability, 1), 0)
    return Habits(
        used=max(reap, typical.get("action", 0), typical.get("omni", 0)),
        played=card.amber * ICONS["amber"] + typical.get("play", 0),
        destroyed=typical.get("destroyed", 0),
        fought=typical.get("fight", 0),
        killed=min(killed, 2),
        strike=strike,
        ignores=ignores,
    )


def _for_the_turn(nodes: Sequence[fx.Node]) -> list[fx.Ability]:
    lasting = [node for node in nodes if isinstance(node, fx.Lasting) and node.duration.span == "this turn"]
    return [ability for node in lasting for ability in node.abilities]


def _answers(card: Card, abilities: Sequence[fx.Ability], *, shields: bool = False) -> Answers:
    """With `shields`, a ban on damage to all friendly creatures is among the answers."""
    answers: dict[tuple[str, bool], float] = {}
    for ability in abilities:
        if not isinstance(ability, fx.Triggered | fx.Cannot) or ability.event.other is not None:
            continue
        event, forecast = ability.event, _borne_by(card, sample_scenes()[0])
        if event.cards is not None and not isinstance(event.cards, fx.Each):
            continue
        if isinstance(ability, fx.Cannot):
            if shields and "damage" in event.acts and share_of(event, types=False) == 1:
                answers["damage", True] = 1
            continue
        types = (
            [test.type for test in event.cards.where if isinstance(test, fx.OfType)] if event.cards else []
        )
        for side in sides_of(event, forecast):
            worth = _bounded(worth_of_answer(forecast, ability, side), 2) * share_of(event, types=False)
            for act in _ANSWERED.intersection(event.acts):
                kinds = types or ("creature", "action", "artifact", "upgrade")
                for name in [f"play {kind}" for kind in kinds] if act == "play" else [act]:
                    answers[name, side == 0] = answers.get((name, side == 0), 0) + worth
    return answers
