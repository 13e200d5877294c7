"""The default bot: it scores each option by rules of thumb, in æmber, and looks no further ahead."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from random import Random

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.view import CardView, SideView
from keyforge_rules.simulation.appraisal import (
    Board,
    card_worth,
    favour,
    keywords_of,
    terms_of,
    timed_terms,
    worth,
)
from keyforge_rules.simulation.live_view import LiveView

_MOST_MOVES = 120  # in a turn: some cards can go round for ever
_NEVER = -100.0
# Moves that are worth making are made in this order; ending the turn scores 0.
_FIRST, _PLAY_TO_BOARD, _PLAY_ACTION, _USE, _LATE, _DISCARD, _LAST = 60, 50, 40, 20, 8, 2, 1
_GIVING_UP = frozenset({"discard", "discard icon", "purge", "place under", "archive", "reveal"})


class HeuristicBot:
    """Races for æmber, fights when that pays better than reaping, and aims harm at the enemy.

    The seed only breaks ties.
    """

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed).random
        self._turn = self._moves = 0

    def choose(self, decision: Decision, view: LiveView) -> Option:
        """The option that looks best now."""
        options = decision.options
        if len(options) == 1:
            return options[0]
        if decision.kind == "move":
            self._moves = self._moves + 1 if view.turn == self._turn else 1
            self._turn = view.turn
            if self._moves > _MOST_MOVES:
                return Option("end turn")
            if obvious := _obvious_play(options):
                return obvious
        score = _SCORES.get(decision.kind)
        if score is None:
            return options[int(self._random() * len(options))]
        judge = _Judge(decision, view)
        return max(options, key=lambda option: score(judge, option) + self._random() / 1000)


def _obvious_play(options: tuple[Option, ...]) -> Option | None:
    """A card that goes on the board and needs no thought, which spares a look at the view."""
    cards = [(option, option.card.card) for option in options if option.action == "play" and option.card]
    if any("alpha" in keywords_of(card) for _, card in cards):
        return None
    plain = [
        (card_worth(card), -index)
        for index, (_, card) in enumerate(cards)
        if card.type != "action" and "omega" not in keywords_of(card) and not timed_terms(card, "play")
    ]
    return cards[-max(plain)[1]][0] if plain else None


class _Judge:
    """Scores the options of one decision."""

    def __init__(self, decision: Decision, view: LiveView) -> None:
        self.decision, self.view, self.player = decision, view, decision.player
        self.source = None if decision.source is None else decision.source.card

    @cached_property
    def own(self) -> SideView:
        return self.view.sides[self.player]

    @cached_property
    def enemy(self) -> SideView:
        return self.view.sides[1 - self.player]

    @cached_property
    def board(self) -> Board:
        return Board(len(self.own.battleline), len(self.enemy.battleline), self.enemy.amber)

    @cached_property
    def in_play(self) -> dict[int, CardView]:
        cards = [card for side in self.view.sides for card in side.battleline + side.artifacts]
        return {one.id: one for card in cards for one in (card, *card.upgrades)}

    def house(self, option: Option) -> float:
        house, score = option.value, 0.0
        for held in self.own.hand + self.own.archives:
            if held is not None and house in held.houses:
                played = worth(timed_terms(held.card, "play"), self.board)
                score += 0.8 + 0.6 * held.icons.count("amber") + 0.3 * max(played, 0)
                score += 0.4 * (held.type == "creature") + self._denial(held, "play")
        for card in self.own.battleline + self.own.artifacts:
            if house in card.houses and not card.exhausted:
                score += 0.3 if card.stunned else max(self._reap(card), self._timed(card, "action"), 0)
                score += self._denial(card, "reap") + self._denial(card, "action")
        return score

    def _denial(self, card: CardView, timing: str) -> float:
        """Taking æmber is worth most when it may keep the opponent from forging."""
        if not 0 <= self.enemy.amber - self.enemy.key_cost <= 2:
            return 0
        return 1.5 * any(term.per == "enemy amber" for term in timed_terms(card.card, timing))

    def move(self, option: Option) -> float:
        action = option.action
        if option.card is None:
            return 0 if action == "end turn" else _NEVER
        if action in ("play", "attach"):
            return self._play(option)
        if action == "discard":
            return _LAST / 2 if "omega" in keywords_of(option.card.card) else _DISCARD
        if action == "return":
            return _LATE
        if action == "activate":
            return _LAST + 0.5 if len(self.own.hand) > 2 else _NEVER
        gained = self._use(option)
        return _USE + min(gained, _USE / 2) if gained > 0 else _NEVER

    def _play(self, option: Option) -> float:
        assert option.card is not None
        card = option.card.card
        played = worth(timed_terms(card, "play"), self.board)
        gained = played + card.amber + (card_worth(card) if card.type != "action" else 0)
        if option.action == "attach":
            hosts = self.own if favour(card, "attach") > 0 else self.enemy
            return _PLAY_ACTION if hosts.battleline else _DISCARD + (1 if card.amber else -1)
        if gained < 0:
            return _NEVER
        if "alpha" in keywords_of(card):
            return _FIRST + gained
        if "omega" in keywords_of(card):
            return _LAST
        if any(term.per == "each friend" and term.worth < 0 for term in timed_terms(card, "play")):
            return _LATE  # use the creatures before harming them
        return (_PLAY_ACTION if card.type == "action" else _PLAY_TO_BOARD) + min(gained, 9)

    def _use(self, option: Option) -> float:
        card = self.in_play.get(option.card.id) if option.card else None
        if card is None or option.action == "unstun":
            return 0.5
        if option.action == "reap":
            return self._reap(card)
        if option.action == "fight":
            best = max((self._fight(card, foe) for foe in self._attackable()), default=0)
            return best + self._timed(card, "fight") + self._timed(card, "before fight") + 0.5 * card.enraged
        return 0.2 + self._timed(card, option.action)

    def _timed(self, card: CardView, timing: str) -> float:
        terms = timed_terms(card.card, timing)
        return worth(terms, self.board) if terms else 0

    def _reap(self, card: CardView) -> float:
        return 1 + self._timed(card, "reap") if card.type == "creature" else 0

    def _attackable(self) -> list[CardView]:
        line = self.enemy.battleline
        return [
            foe
            for slot, foe in enumerate(line)
            if "taunt" in foe.keywords
            or not any("taunt" in other.keywords for other in line[max(slot - 1, 0) : slot + 2])
        ]

    def _fight(self, attacker: CardView, defender: CardView) -> float:
        if "elusive" in defender.keywords:
            return 0
        dealt = attacker.power + attacker.keywords.get("assault", 0)
        taken = defender.keywords.get("hazardous", 0) + defender.power * ("skirmish" not in attacker.keywords)
        return _loss(defender, dealt, attacker) - _loss(attacker, taken, defender)

    def card(self, option: Option) -> float:
        if option.card is None:
            return 0.01 if option.action == "done" else 0.5 if "enemy" in str(option.value) else 0.005
        purpose, target = self.decision.purpose, self.in_play.get(option.card.id)
        if target is None:
            return self._out_of_play(option)
        if purpose == "fight":
            attacker = self.in_play.get(self.decision.source.id) if self.decision.source else None
            return 0 if attacker is None else self._fight(attacker, target)
        side = 1 if target.controller == self.player else -1
        if purpose in ("deal damage", "damage icon"):
            return -side * (0.1 + _loss(target, 1 if purpose == "damage icon" else 2))
        if purpose in ("capture", "capture icon"):
            return 1 + (side * (target.power + target.armor - target.damage) + 20) / 20
        needed = {"heal": target.damage, "ready": target.exhausted, "unstun": target.stunned}
        spent = {"stun": target.stunned, "ward": target.warded, "use": target.exhausted}
        idle = not needed.get(purpose, True) or spent.get(purpose, False)
        return side * favour(self.source, purpose) * _standing(target) * (0.1 if idle else 1)

    def _out_of_play(self, option: Option) -> float:
        assert option.card is not None
        card, own = option.card.card, option.card.owner == self.player
        if self.decision.purpose not in _GIVING_UP or not own:
            return card_worth(card)
        # A card of the active house can still be played this turn.
        return (0.1 if card.house == self.view.house else 1) / card_worth(card)

    def confirm(self, option: Option) -> float:
        if option.action != "yes":
            return 0
        if self.decision.purpose == "mulligan":
            houses = [card.houses[:1] for card in self.own.hand if card is not None]
            creatures = sum(card is not None and card.type == "creature" for card in self.own.hand)
            return 1 if creatures < 2 and max(map(houses.count, houses), default=0) < 3 else -1
        return 1 if option.effect is None else 0.01 + worth(terms_of(option.effect), self.board)

    def option(self, option: Option) -> float:
        if option.effect is not None:
            return worth(terms_of(option.effect), self.board)
        return self._use(option) if self.decision.purpose == "use" and option.card else 0

    def number(self, option: Option) -> float:
        return option.value if isinstance(option.value, int) else 0

    def a_player(self, option: Option) -> float:
        helps = self.decision.purpose in ("gain", "draw", "make token", "heal", "refill")
        return helps == (option.value == self.player)


def _standing(card: CardView) -> float:
    """What a card in play is worth to its controller, whose opponent gets the æmber on it if it leaves."""
    return card_worth(card.card) + 0.4 * len(card.upgrades) + 0.8 * card.amber


def _loss(card: CardView, damage: int, dealer: CardView | None = None) -> float:
    """What so much damage costs the creature's controller."""
    damage -= card.armor
    if damage <= 0 or "invulnerable" in card.keywords:
        return 0
    if card.warded:
        return 0.3
    lethal = card.damage + damage >= card.power or (dealer is not None and "poison" in dealer.keywords)
    return _standing(card) * (1 if lethal else 0.3 * damage / card.power)


_SCORES: dict[str, Callable[[_Judge, Option], float]] = {
    "move": _Judge.move,
    "house": _Judge.house,
    "card": _Judge.card,
    "confirm": _Judge.confirm,
    "option": _Judge.option,
    "number": _Judge.number,
    "player": _Judge.a_player,
}
