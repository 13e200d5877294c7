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
_FIXED = {"lose_armor": -0.1, "resolve_ability": 1.0, "resolve_icons": 0.7, "move": 0.05}


def destination_of(verb: fx.CardVerb) -> str | None:
    """The pile that the verb sends its cards to, if it is such a verb."""
    return verb.to.pile if isinstance(verb, fx.Put) else _DESTINATIONS.get(verb.kind)


def impact_of(verb: fx.CardVerb, guess: Guess) -> Impact:
    """The verb's impact on any card. A verb that is unknown here has none."""
    if known := _IMPACTS.get(type(verb)):
        return known(verb, guess)
    fixed = _FIXED.get(verb.kind, 0.0)
    return lambda card: fixed


def _damage(verb: fx.DealDamage, guess: Guess) -> Impact:
    scene, damage, splash = guess.scene, guess.amount(verb.amount), guess.amount(verb.splash)

    def impact(card: CardView) -> float:
        loss = scene.loss(card, damage + card.armor * verb.ignore_armor)
        return (
            -loss - sum([scene.loss(other, splash) for other in scene.neighbors(card)]) if splash else -loss
        )

    return impact


def _removal(verb: fx.CardVerb, guess: Guess) -> Impact:
    scene, comes_back = guess.scene, destination_of(verb) in ("hand", "archives")
    cost = scene.death if isinstance(verb, fx.Destroy) else scene.leaving

    def impact(card: CardView) -> float:
        if card.type == "action":
            return 0
        if card.warded:
            return -scene.WARD
        kept = comes_back * (0.6 + 0.8 * card.icons.count("amber"))
        if card is guess.this and (guess.doomed or card.type == "artifact"):  # it is there to be spent
            return kept - 0.5 * (not guess.doomed)
        return kept - cost(card)

    return impact


def _use(verb: fx.Use, guess: Guess) -> Impact:
    scene = guess.scene

    def impact(card: CardView) -> float:
        if card.exhausted and not guess.readied:
            return 0
        if card.stunned or card.type != "creature":
            return 0.6 if card.controller == guess.you else -0.7
        reap = 0.9 + 0.1 * scene.standing(card)
        gain = reap if verb.to == "reap" else scene.best_fight(card)
        gain = max(gain, reap) if verb.to is None else gain
        # One that could be used anyway, and is not readied first, gains nothing by this.
        anyway = not (card.exhausted or guess.readied) and scene.view.house in card.houses
        return (gain - 0.9 * anyway) * scene.sign(card.controller)

    return impact


def _take_control(verb: fx.TakeControl, guess: Guess) -> Impact:
    taker, standing = guess.players(verb.player)[0], guess.scene.standing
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
        if verb.counter in ("power", "ward"):
            return count * (0.14 + 0.01 * standing(card))
        return count * (0.2 if card is guess.this else -0.2 * standing(card))

    return impact


def _remove_counters(verb: fx.RemoveCounters, guess: Guess) -> Impact:
    if verb.counter == "amber":
        return lambda card: HELD_AMBER * min(guess.amount(verb.amount, card.amber), card.amber)
    return lambda card: -guess.scene.WARD * card.warded


def _exhaust(verb: fx.Exhaust, guess: Guess) -> Impact:
    scene = guess.scene
    return lambda card: (
        0 if card.exhausted else -0.4 if card.controller != guess.you else -(scene.view.house in card.houses)
    )


def _ready(verb: fx.Ready, guess: Guess) -> Impact:
    scene = guess.scene

    def impact(card: CardView) -> float:
        usable = card.controller == guess.you and card.exhausted and scene.view.house in card.houses
        return 0.4 if scene.typical else usable * (0.9 + 0.1 * scene.standing(card))

    return impact


def staying_power(card: CardView) -> float:
    """How hard the creature is to destroy, in points of damage."""
    return card.power + 2 * card.armor - card.damage + 3 * (card.warded + ("elusive" in card.keywords))


_IMPACTS: dict[type[fx.CardVerb], Callable[[Any, Guess], Impact]] = {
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
    fx.Stun: lambda _, guess: lambda card: 0 if card.stunned else -0.3 - 0.1 * guess.scene.standing(card),
    fx.Unstun: lambda _, guess: lambda card: 0.5 * card.stunned,
    fx.Ward: lambda _, guess: lambda card: 0 if card.warded else 0.3 + 0.1 * guess.scene.standing(card),
    fx.Enrage: lambda _, guess: lambda card: 0 if card.enraged else 0.01 * card.power - 0.35,
}
