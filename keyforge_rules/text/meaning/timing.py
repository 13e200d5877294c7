"""Lowering what lasts or waits: whose turn is meant, which cards are covered, and when a test is made."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import MOMENTS, MOVES, REMOVALS, SUFFERED
from keyforge_rules.effects.terms import Timing
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, used_in
from keyforge_rules.text.meaning.rewriting import Labeller, after_choosing, refusal, side_of, taken_out
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import CHOOSERS, STABLE, opponent_of
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten

_STEPS_AFTER_MAIN = ("ready cards", "draw cards")
_IN_OWN_TURN: frozenset[Timing] = frozenset(
    ("play", "before fight", "fight", "reap", "action", "omni", "scrap", "fate")
)
_OF_ITS_OWN_SIDE = frozenset(("enter play", "make token", "capture", "heal", "ward"))
_OPENING_TO_ATTACK = (fx.LoseKeywords, fx.AddArmor, fx.SetArmor)  # these matter in the other player's turn
_FOR_KEEPS = frozenset(("permanently", "forever"))  # such a gift is to the cards that are there now
_INDEFINITELY = fx.Duration(span="indefinitely")
_CHANGING_STATS = (
    fx.AddPower,
    fx.AddArmor,
    fx.SetPower,
    fx.SetArmor,
    fx.SwitchPowerAndArmor,
    fx.Scale,
    fx.CopyOf,
)
_UNDONE_BY: dict[type, tuple[type, ...]] = {
    fx.Having: _CHANGING_STATS,
    fx.Total: _CHANGING_STATS,
    fx.InState: (fx.CountAsFlank,),
    fx.Ranked: (fx.AddPower, fx.SetPower, fx.SwitchPowerAndArmor, fx.Scale, fx.CopyOf),
    fx.OfHouse: (fx.SetHouse, fx.CopyOf),
    fx.Sharing: (fx.SetHouse, fx.GrantValues, fx.CopyOf),
    fx.OfType: (fx.SetType,),
    fx.OfTrait: (fx.LoseTraits, fx.CopyOf),
    fx.WithKeyword: (fx.LoseKeywords, fx.LoseAbilities, fx.CopyOf),
    fx.WithAbility: (fx.LoseAbilities, fx.CopyOf),
}
"""For each kind of test, the changes after which a card may no longer pass it."""


class Timings:
    """The part of lowering that is about time. `whole` is the ability in hand."""

    def __init__(self, whole: fx.Ability, labels: Labeller, wording: Wording) -> None:
        self.whole, self.labels, self.wording = whole, labels, wording

    def lasting(self, lasting: fx.Lasting) -> fx.Effect:
        """The effect with its duration in full, after a choice of the cards if they are fixed from now on."""
        lasting, fixed = self._with_cards_fixed(self._for_one_player(lasting))
        return after_choosing(fixed, self._dated(lasting), one_by_one=False)

    def _for_one_player(self, lasting: fx.Lasting) -> fx.Lasting:
        """In "each creature … during its controller's next turn", all the cards must be of one side."""
        whose = lasting.duration.player
        if not (isinstance(whose, fx.ControllerOf | fx.OwnerOf) and isinstance(whose.cards, fx.Those)):
            return lasting
        held = (getattr(one, "event", one).__dict__.get("cards") for one in nodes_in(lasting, fx.Ability))
        each = next((one for one in held if one and one.label == whose.cards.of), None)
        if each is None or contains(each, *CHOOSERS):
            return lasting
        side = side_of(each, self.whole) if isinstance(whose, fx.ControllerOf) else None
        if side is None:
            raise refusal("These cards may be of both players. Give each side a sentence.", each)
        return changed(lasting, duration=changed(lasting.duration, player=side))

    def _with_cards_fixed(self, lasting: fx.Lasting) -> tuple[fx.Lasting, list[fx.Node]]:
        for_keeps = lasting.duration == _INDEFINITELY and _FOR_KEEPS & {*self.wording.sentence_of(lasting)}

        def fixes(one: fx.Ability) -> bool:
            return fixes_its_cards(one) or bool(for_keeps and type(getattr(one, "cards", None)) is fx.Each)

        changes = [self._labelled(one) if fixes(one) else one for one in lasting.abilities]
        covered = [one.cards for one in changes if isinstance(one, fx.Modify) and fixes(one)]
        if not covered:
            return lasting, []
        lasting, fixed = taken_out(changed(lasting, abilities=tuple(changes)), covered.__contains__)
        return lasting, list(dict.fromkeys(fixed))

    def _labelled(self, modify: Any) -> Any:
        return changed(modify, cards=self.labels.labelled(modify.cards))

    def _dated(self, lasting: fx.Lasting) -> fx.Effect:
        duration, first = lasting.duration, lasting.abilities[0]
        match duration:
            case drafts.NextStep():
                return _during_next_step(lasting, duration)
            case drafts.TurnOf(player=fx.Player() as player):
                return self._through_turn_of(player, lasting)
            case drafts.NextTurn():
                players = {self._whose_next_turn(one) for one in lasting.abilities}
                if len(players) > 1 or None in players:
                    raise refusal(_UNCLEAR_TURN, lasting, "ambiguous")
                span = fx.Duration(span="during next turn", player=players.pop(), until=duration.until)
                return changed(lasting, duration=span)
            case drafts.NextTime():
                event = duration.until or getattr(first, "event", None)
                waits = event is not None and comes_in_a_later_turn(event, self.whole)
                if event is not None and not waits and self._would_hardly_come(event):
                    raise refusal(
                        'Say how long this waits: "this turn", or "during their next turn".',
                        event,
                        "ambiguous",
                    )
                span = _INDEFINITELY if waits else fx.Duration()
                return changed(lasting, duration=changed(span, until=duration.until))
            case drafts.Unstated() if len(lasting.abilities) == 1 and _watches_given_cards(first):
                once = happens_only_once(first.event)  # type: ignore[attr-defined]
                return changed(lasting, duration=_INDEFINITELY, once=once)
        return lasting

    def _would_hardly_come(self, event: fx.Event) -> bool:
        """Whether it seldom happens in the rest of this turn, which is all that "the next time" covers."""
        if SUFFERED.isdisjoint(event.acts) and fx.OPPONENT in (
            event.player and changed(event.player, label=None),
            self._likely_cause(event),
        ):
            return True
        match self.whole:
            case fx.Timed(timings=timings):
                over = "destroyed" in timings
            case fx.Triggered(event=cause):
                over = cause.acts == ("end turn",) or whose_turn(cause, self.whole) == fx.OPPONENT
            case _:
                over = False
        return over and whose_turn(event, self.whole) == fx.YOU

    def _through_turn_of(self, player: fx.Player, lasting: fx.Lasting) -> fx.Effect:
        """For "until the end of your turn": this turn if it is yours, and otherwise your next."""
        now = changed(lasting, duration=fx.Duration(until=lasting.duration.until))
        later = changed(lasting, duration=fx.Duration(span="through next turn", player=player))
        whole = self.whole
        active: fx.Player | None = None
        if isinstance(whole, fx.Timed) and _IN_OWN_TURN.issuperset(whole.timings):
            active = fx.YOU
        elif isinstance(whole, fx.Triggered):
            active = whose_turn(whole.event, whole)
        if active and changed(player, label=None) in (fx.YOU, fx.OPPONENT):
            return now if changed(player, label=None) == active else later
        return fx.If(condition=fx.PlayerIs(player=player, state="active"), then=now, otherwise=later)

    def _whose_next_turn(self, ability: fx.Ability) -> fx.Player | None:
        """A bare "next turn" is that of the player whose moves it is about. Harm comes in the other's."""
        if isinstance(ability, fx.While):
            return self._whose_next_turn(ability.abilities[0])
        event: fx.Event | None = getattr(ability, "event", None)
        if event and (mover := whose_turn(event, self.whole)):
            return mover
        if event and isinstance(event.cards, fx.Those) and (MOVES | {"ready"}).issuperset(event.acts):
            return side_of(event.cards, self.whole) or fx.ControllerOf(cards=event.cards)
        if event and event.cards and (event.acts == ("ready",) or isinstance(ability, fx.Entering)):
            return side_of(event.cards, self.whole) or fx.OPPONENT
        if event and not _is_deed_of(fx.YOU, event) and self._likely_cause(event) == fx.YOU:
            return None
        if contains(ability, fx.SetController, *_OPENING_TO_ATTACK) or _is_discount_for_both(ability):
            return None
        if isinstance(ability, fx.Modify):
            return fx.OPPONENT if side_of(ability.cards, self.whole) == fx.OPPONENT else None
        yours = _is_deed_of(fx.YOU, event) if event else isinstance(getattr(ability, "player", None), fx.You)
        return fx.YOU if yours else fx.OPPONENT

    def _likely_cause(self, event: fx.Event) -> fx.Player | None:
        """The player in whose turn such a thing mostly happens: who takes, who harms, or whose card acts."""
        if event.victim:
            return _across(event.victim)
        if event.other and SUFFERED.issuperset(event.acts) and (source := side_of(event.other, self.whole)):
            return source
        side = side_of(event.cards, self.whole) if event.cards else None
        if SUFFERED.issuperset(event.acts):
            return _across(side or event.player)
        return side if _OF_ITS_OWN_SIDE.issuperset(event.acts) else None

    def last_turn(self, times: fx.Occurrences) -> fx.Occurrences:
        """A bare "last turn" is yours for what you did, and otherwise your opponent's."""
        event = times.event
        mover = whose_turn(event, self.whole)
        yours = _is_deed_of(fx.YOU, event) or mover == fx.YOU
        of_either = event.player is not None and not isinstance(event.player, fx.You | fx.Opponent)
        if not (yours or mover in (fx.YOU, fx.OPPONENT)) and of_either:
            raise refusal('Say whose last turn, as in "on their previous turn".', event, "ambiguous")
        if not (yours or mover) and self._likely_cause(event) == fx.YOU:
            raise refusal('Say whose last turn, as in "on your previous turn".', event, "ambiguous")
        return changed(times, previous_turn_of=fx.YOU if yours else fx.OPPONENT)

    def awaited(self, branch: fx.If) -> fx.Effect:
        """For "if it is destroyed this turn", which is not settled now: it waits for the event."""
        test = branch.condition.condition if isinstance(branch.condition, drafts.Awaited) else None
        if test is None or branch.otherwise:
            raise refusal("Something that is still to happen must be the only condition.", branch)
        times = test.left if isinstance(test, fx.Compare) and test.right == fx.ONE else None
        if not isinstance(times, fx.Occurrences):  # that it has not happened is known only at the end
            ending = fx.Triggered(event=fx.Event(acts=("end turn",)), effect=changed(branch, condition=test))
            return fx.Lasting(abilities=(ending,), once=True)
        event = times.event
        waiting = fx.Lasting(abilities=(fx.Triggered(event=event, effect=branch.then),), once=True)
        if not (happens_only_once(event) and event.player is None) and event.acts != ("forge",):
            return waiting
        if used_in(branch.then) & defined_in(event):
            return waiting
        return fx.If(condition=test, then=branch.then, otherwise=waiting)


_UNCLEAR_TURN = (
    'This can be read in two ways: as "during your next turn", or as "during your opponent\'s next turn".'
)


def fixes_its_cards(ability: fx.Ability) -> bool:
    """Whether a lasting change holds for the cards that fit now, and not for all that come to fit (LAST-1).

    That is so of taking control, and of any change that would undo the very description that it depends on.
    """
    if not isinstance(ability, fx.Modify) or not isinstance(
        ability.cards, fx.Each | fx.Except | fx.Together | fx.Ranked
    ):
        return False
    cards, changes = ability.cards, ability.changes
    if contains(cards, fx.Pick) or getattr(cards, "count", None):
        return False
    if isinstance(cards, fx.Together) and all(isinstance(part, STABLE) for part in cards.parts):
        return False
    tests = [
        node
        for node in nodes_in(cards)
        if not isinstance(node, fx.Having | fx.Total) or node.quantity in ("power", "armor")
    ]
    undoing = tuple(kind for test in tests for kind in _UNDONE_BY.get(type(test), ()))
    lacking = [part for test in tests if isinstance(test, fx.Non) for part in test.filters]
    if any(isinstance(part, fx.WithKeyword | fx.WithAbility | fx.OfTrait | fx.OfHouse) for part in lacking):
        undoing += tuple(_gains_what_lacks(lacking, changes))
    return any(isinstance(change, (fx.SetController, *undoing)) for change in changes)


def _gains_what_lacks(lacking: list[fx.Filter], changes: tuple[fx.Change, ...]) -> list[type]:
    given = {node.__dict__.get("attribute") for change in changes for node in nodes_in(change, fx.Values)}
    unchanged = {"trait": fx.OfHouse, "house": fx.OfTrait}.get(given.pop() or "") if len(given) == 1 else None
    return [
        fx.Grant if isinstance(one, fx.WithKeyword | fx.WithAbility) else fx.GrantValues
        for one in lacking
        if type(one) is not unchanged
    ]


def whose_turn(event: fx.Event, whole: fx.Node) -> fx.Player | None:
    """You or your opponent, if the event is a move that only they make, and so belongs to their turn."""
    named = changed(event.player, label=None) if event.player else None
    if MOMENTS.issuperset(event.acts):
        return named if named in (fx.YOU, fx.OPPONENT) else None
    if not MOVES.issuperset(event.acts):
        return None
    if named in (fx.YOU, fx.OPPONENT):
        return named
    if event.cards and (side := side_of(event.cards, whole)):
        return side
    attacked = side_of(event.other, whole) if event.other else None
    return attacked and (fx.OPPONENT if attacked == fx.YOU else fx.YOU)


def comes_in_a_later_turn(event: fx.Event, whole: fx.Node) -> bool:
    """Whether "the next time" cannot mean this turn, as it otherwise does (LAST-2)."""
    return event.acts in (("choose house",), ("forge",)) or whose_turn(event, whole) == fx.OPPONENT


def _is_deed_of(player: fx.Player, event: fx.Event) -> bool:
    return type(event.player) is type(player) and not SUFFERED.issuperset(event.acts)


def _across(player: fx.Player | None) -> fx.Player | None:
    """Your opponent for you, and you for them."""
    named = player and changed(player, label=None)
    return opponent_of(named) if named and named in (fx.YOU, fx.OPPONENT) else None


def _is_discount_for_both(ability: fx.Ability) -> bool:
    for_both = isinstance(ability, fx.KeyCost) and isinstance(ability.player, fx.EachPlayer)
    return for_both and any(number.value < 0 for number in nodes_in(ability, fx.Number))


def happens_only_once(event: fx.Event) -> bool:
    """Whether it takes a card away, and so cannot happen to it again."""
    return REMOVALS.issuperset(event.acts)


def _watches_given_cards(ability: fx.Ability) -> bool:
    """Whether it is "when that creature is destroyed, …", which lasts as long as the creature does."""
    if not isinstance(ability, fx.Triggered | fx.Replacement):
        return False
    return any(isinstance(cards, fx.Those | fx.Foe) for cards in (ability.event.cards, ability.event.other))


def _during_next_step(lasting: fx.Lasting, duration: drafts.NextStep) -> fx.Effect:
    assert duration.player is not None

    def in_the_step(node: Any) -> Any:
        lacks_step = isinstance(node, fx.Event) and node.step is None and duration.step != "choose a house"
        return changed(node, step=duration.step) if lacks_step else node

    in_step = rewritten(lasting, in_the_step)
    next_turn: fx.Effect = changed(
        in_step, duration=fx.Duration(span="during next turn", player=duration.player)
    )
    if duration.step not in _STEPS_AFTER_MAIN:
        return next_turn
    their_turn = fx.PlayerIs(player=duration.player, state="active")
    return fx.If(condition=their_turn, then=changed(in_step, duration=fx.Duration()), otherwise=next_turn)


def once_played(has: drafts.Has, duration: fx.Duration, labels: Labeller) -> fx.Ability:
    """The trigger for "each creature you play gains …": it holds of each from when it is played."""
    each = has.subject
    assert isinstance(each, fx.Each)
    habit = next(one for one in each.where if isinstance(one, drafts.Played))
    played = changed(each, where=tuple(one for one in each.where if one is not habit))
    event = labels.labelled(fx.Event(acts=(habit.act,), player=habit.player, cards=played))
    lasting = fx.Lasting(abilities=(changed(has, subject=fx.Those(of=event.label)),), duration=duration)
    return fx.Triggered(event=event, effect=lasting, before=habit.act == "play")
