"""What each verb does to a card in play, in æmber, for the card's controller: below 0 it harms."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.guessing import Guess

Impact = Callable[[CardView], float]

TOKEN = 1.6
HELD_AMBER = 0.45  # what æmber on a creature is worth to the opponent, who gets it when that leaves play
_DESTINATIONS = {
    "destroy": "discard",
    "discard": "discard",
    "purge": "purged",
    "archive": "archives",
    "play": "play",
    "put_into_play": "play",
}
_FIXED: dict[type[fx.Node], float] = {
    fx.LoseArmor: -0.1,
    fx.ResolveIcons: 0.7,
    fx.Move: 0.05,
    fx.Rearrange: 0.02,
    fx.Attach: 0.5,
    fx.Fulfill: 1.0,
    fx.AimFightDamage: -0.6,
}
# What a change is worth for one round, and for each point of those that have an amount.
_CHANGES: dict[type[fx.Change], float] = {
    fx.AddPower: 0.06,
    fx.AddArmor: 0.06,
    fx.Grant: 0.2,
    fx.SetType: 0.8,
    fx.CopyOf: 0.4,
    fx.GainTextBox: 0.4,
    fx.LoseKeywords: -0.05,
    fx.LoseAbilities: -0.2,
    fx.LoseTraits: -0.02,
    fx.SetPower: -0.1,
}
Affecting = fx.CardVerb | fx.Modify | fx.Allow
"""The nodes that do something to their `cards`."""


def destination_of(verb: Affecting) -> str | None:
    """The pile that the verb sends its cards to, if it is such a verb."""
    return verb.to.pile if isinstance(verb, fx.Put) else _DESTINATIONS.get(verb.kind)


def impact_of(verb: Affecting, guess: Guess) -> Impact:
    """The verb's impact on any card. A verb that is unknown here has none."""
    if known := _IMPACTS.get(type(verb)):
        return known(verb, guess)
    fixed = _FIXED.get(type(verb), 0.0)
    return lambda card: fixed


def _damage(verb: fx.DealDamage, guess: Guess) -> Impact:
    scene, damage, splash = guess.scene, guess.amount(verb.amount), guess.amount(verb.splash)

    def impact(card: CardView) -> float:
        loss = scene.loss(card, damage + card.armor if verb.ignore_armor else damage)
        if splash:
            loss += sum([scene.loss(other, splash) for other in scene.neighbors(card)])
        return -loss

    return impact


def _removal(verb: fx.CardVerb, guess: Guess) -> Impact:
    scene, to = guess.scene, destination_of(verb)
    cost = scene.death if isinstance(verb, fx.Destroy) else scene.leaving
    abducts = isinstance(verb, fx.Put) and to == "archives" and verb.to.player == fx.YOU

    def impact(card: CardView) -> float:
        if card.type == "action":
            return 0
        if card.warded:
            return -scene.WARD
        kept = 0.0
        if to == "hand" and _can_be_replayed(card, guess):
            habits = scene.habits(card)
            kept = scene.standing(card) + habits.played - guess.is_ready(card) * habits.used
        elif to in ("hand", "archives") and not card.token and not (abducts and card.controller != guess.you):
            kept = 0.3 * scene.horizon + 0.4 * (to == "archives") + 0.7 * scene.habits(card).played
        if card is guess.this and (
            guess.doomed or (card.type == "artifact" and isinstance(verb.cards, fx.This))
        ):
            return kept - min(scene.standing(card), 0)  # it is there to be spent
        return kept - cost(card)

    return impact


def _can_be_replayed(card: CardView, guess: Guess) -> bool:
    """Whether a card other than the source could be played again in this turn, once back in hand."""
    if guess.scene.typical or card.token or card is guess.this:
        return False
    return card.owner == guess.scene.player and guess.house in card.houses


def _gain_by_using(card: CardView, way: str | None, guess: Guess) -> float:
    """What the scene's player gains by a use of the card, in any way or in the one given."""
    scene = guess.scene
    if card.stunned:
        return 0.5 * scene.sign(card.controller)
    used = scene.habits(card).used
    if card.type != "creature" or way == "reap":
        return used
    if way == "fight":
        return scene.best_fight(card) if card.controller == scene.player else 0.3
    return used


def _use(verb: fx.Use, guess: Guess) -> Impact:
    scene = guess.scene

    def impact(card: CardView) -> float:
        ready = guess.is_ready(card)
        if not ready and not guess.readied:
            return 0
        gain = _gain_by_using(card, verb.to, guess)
        if card.controller != scene.player:
            return -gain
        # One that could be used anyway gives up that use.
        return gain - 0.95 * scene.habits(card).used if ready and guess.house in card.houses else gain

    return impact


def _allow(ability: fx.Allow, guess: Guess) -> Impact:
    way = ability.acts[0] if ability.acts == ("fight",) else None

    def impact(card: CardView) -> float:
        if card.controller != guess.you or guess.house in card.houses or not guess.is_ready(card):
            return 0
        return max(_gain_by_using(card, way, guess), 0)

    return impact


def _modify(ability: fx.Modify, guess: Guess) -> Impact:
    scene, fixed, lent, seized = guess.scene, 0.0, False, False
    power = sum(
        [guess.amount(change.amount) for change in ability.changes if isinstance(change, fx.AddPower)]
    )
    for change in ability.changes:
        worth = _CHANGES.get(type(change), 0.05)
        fixed += (
            worth * guess.amount(change.amount) if isinstance(change, fx.AddPower | fx.AddArmor) else worth
        )
        lent = lent or isinstance(change, fx.SetHouse | fx.UsableAs)
        seized = seized or isinstance(change, fx.SetController)

    def impact(card: CardView) -> float:
        if power < 0 and card.power + power <= card.damage and card.type == "creature":
            return -scene.death(card)
        if card.controller != guess.you:
            return -scene.standing(card) if seized else fixed / 2
        if not guess.is_ready(card):
            return fixed / 2
        return fixed + (scene.habits(card).used if lent and guess.house not in card.houses else 0)

    return impact


def _resolve_ability(verb: fx.ResolveAbility, guess: Guess) -> Impact:
    scene = guess.scene

    def impact(card: CardView) -> float:
        habits = scene.habits(card)
        known = {"play": habits.played, "destroyed": habits.destroyed, "fight": habits.fought}
        worth = known.get(verb.timing, habits.used - (verb.timing == "reap"))
        return scene.sign(card.controller) * (0.7 if scene.typical else worth)

    return impact


def _redistribute(verb: fx.Redistribute, guess: Guess) -> Impact:
    """Whoever shares the counters out does so to their own good."""
    sign = guess.scene.sign
    if verb.counter == "amber":
        return lambda card: sign(card.controller) * 0.3 * card.amber
    return lambda card: sign(card.controller) * 0.2 * card.damage * (verb.counter == "damage")


def _take_control(verb: fx.TakeControl, guess: Guess) -> Impact:
    taker, standing = guess.player(verb.player), guess.scene.standing
    return lambda card: 0 if taker == card.controller else 2 * (HELD_AMBER * card.amber - standing(card))


def _swap(verb: fx.Swap, guess: Guess) -> Impact:
    return lambda card: verb.control * 2 * (HELD_AMBER * card.amber - guess.scene.standing(card))


def _flip(verb: fx.Flip, guess: Guess) -> Impact:
    scene = guess.scene

    def impact(card: CardView) -> float:
        if card.token:  # FLIP-5: only a creature survives being turned face up
            if card.hidden is None or verb.face == "down":
                return -0.3 * scene.standing(card) * (verb.face != "down")
            survives = card.hidden.type == "creature" and (card.hidden.power or 0) > card.damage
            return 0.3 + 0.15 * (card.hidden.power or 0) if survives else -scene.standing(card)
        if verb.face == "up" or card.type != "creature":
            return 0
        return TOKEN * scene.horizon * (scene.sides[card.owner].token is not None) - scene.standing(card)

    return impact


def _heal(verb: fx.Heal, guess: Guess) -> Impact:
    return lambda card: 0.15 * min(guess.amount(verb.amount, card.damage), card.damage)


def _exalt(verb: fx.Exalt, guess: Guess) -> Impact:
    return lambda card: -HELD_AMBER * guess.amount(verb.amount) + 0.01 * staying_power(card)


def _add_counters(verb: fx.AddCounters, guess: Guess) -> Impact:
    standing, count = guess.scene.standing, min(guess.amount(verb.amount), 4)

    def impact(card: CardView) -> float:
        if verb.counter == "amber":
            return -HELD_AMBER * count if card.type == "creature" else 0.5 * count
        if verb.counter == "damage":
            return -guess.scene.loss(card, count + card.armor)
        if verb.counter in ("power", "ward"):
            return count * (0.14 + 0.01 * standing(card))
        return count * (0.2 if card is guess.this else -0.2 * standing(card))

    return impact


def _remove_counters(verb: fx.RemoveCounters, guess: Guess) -> Impact:
    if verb.counter == "amber":
        return lambda card: HELD_AMBER * min(guess.amount(verb.amount, card.amber), card.amber)
    return lambda card: -guess.scene.WARD * card.warded


def _exhaust(verb: fx.Exhaust, guess: Guess) -> Impact:
    def impact(card: CardView) -> float:
        if not guess.is_ready(card):
            return 0
        odds = 0.4 if card.controller != guess.scene.player else guess.house in card.houses
        return -odds * guess.scene.habits(card).used

    return impact


def _ready(verb: fx.Ready, guess: Guess) -> Impact:
    scene = guess.scene

    def impact(card: CardView) -> float:
        usable = card.controller == scene.player and guess.house in card.houses and not guess.is_ready(card)
        return _gain_by_using(card, None, guess) if usable else 0

    return impact


def _stun(verb: fx.Stun, guess: Guess) -> Impact:
    scene = guess.scene
    return lambda card: (
        0 if card.stunned else -0.3 * scene.habits(card).used - 0.15 * max(scene.standing(card), 0)
    )


def staying_power(card: CardView) -> float:
    """How hard the creature is to destroy, in points of damage."""
    return card.power + 2 * card.armor - card.damage + 3 * (card.warded + ("elusive" in card.keywords))


_IMPACTS: dict[type[fx.Node], Callable[[Any, Guess], Impact]] = {
    **dict.fromkeys((fx.Destroy, fx.Discard, fx.Purge, fx.Archive, fx.Put), _removal),
    fx.DealDamage: _damage,
    fx.Use: _use,
    fx.TakeControl: _take_control,
    fx.Swap: _swap,
    fx.Flip: _flip,
    fx.Heal: _heal,
    fx.Exalt: _exalt,
    fx.AddCounters: _add_counters,
    fx.RemoveCounters: _remove_counters,
    fx.Exhaust: _exhaust,
    fx.Ready: _ready,
    fx.Capture: lambda _, guess: lambda card: 0.3 + 0.03 * (staying_power(card) - card.amber),
    fx.Stun: _stun,
    fx.Allow: _allow,
    fx.Modify: _modify,
    fx.ResolveAbility: _resolve_ability,
    fx.Redistribute: _redistribute,
    fx.Unstun: lambda _, guess: lambda card: 0.5 * card.stunned,
    fx.Ward: lambda _, guess: lambda card: 0 if card.warded else 0.3 + 0.1 * guess.scene.standing(card),
    fx.Enrage: lambda _, guess: lambda card: 0 if card.enraged else 0.01 * card.power - 0.35,
}
