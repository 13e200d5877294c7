"""Words in the past tense must have a moment to look back to, and the game must remember it.

It does remember how things stood before an earlier sentence of the ability (see `sequencing`), a card before
the event that a trigger waits for (see `events`), and a card as it last was in play (LEAVE-5).
"""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import REMOVALS
from keyforge_rules.effects.declared_verbs import verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.sides import crosses
from keyforge_rules.text.meaning.takings import takings_of
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import STABLE
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten

_REMOVING: tuple[type, ...] = (*verbs_where(lambda verb: verb.removes), fx.DealDamage, fx.Use)
_PASSING = (fx.InState, fx.Having, fx.ControlledBy, fx.Beside, drafts.Located)
_NOT_REMEMBERED = (
    "The game does not remember how this stood earlier. "
    'Ask how it is now, or what has happened "this turn" or "this way".'
)


def with_past_settled(ability: fx.Ability) -> fx.Ability:
    """The ability, with "its previous controller", "back", "that was on it" and the like spelt out."""

    def settled(node: Any) -> Any:
        if isinstance(node, drafts.PastController):
            return _past_controller(node, ability)
        if isinstance(node, drafts.Back):
            if not any(
                isinstance(one, fx.Draw) or (isinstance(one, fx.Top) and one.zone.pile != "discard")
                for one in nodes_in(ability)
            ):
                raise refusal('Say where they go, as with "on top of your deck".', ability)
            return fx.Zone(pile="deck")
        if isinstance(node, drafts.Bygone):
            if not _removes_cards(ability):
                raise refusal(_NOT_REMEMBERED, node)
            return node.amount
        if contains(ability, fx.DealDamage, fx.Destroy) and _harms_before(ability, node):
            message = (
                'This may be about the fight alone, or this ability too. Add "in this fight" or "this turn".'
            )
            raise refusal(message, node, "ambiguous")
        return fx.Occurrences(**node.__dict__)

    result: fx.Ability = rewritten(
        ability, settled, drafts.PastController, drafts.Back, drafts.Bygone, drafts.Lately
    )
    return result


def _past_controller(who: drafts.PastController, ability: fx.Ability) -> fx.Player:
    present = fx.ControllerOf(cards=who.cards)
    crossings = {crosses(one, ability) for one in takings_of(who.cards, ability)}
    if None in crossings:
        message = 'This card may have been on that side already. Say "friendly" or "enemy" where it is named.'
        raise refusal(message, who, "ambiguous")
    if True in crossings and not who.previous and _removes_cards(ability):
        message = 'This may be before it changed sides, or after. Write "previous controller", or "you".'
        raise refusal(message, who, "ambiguous")
    if True in crossings:
        return fx.Opponent(of=present, label=who.label)
    if who.previous and isinstance(who.cards, fx.This | fx.Host):
        return fx.Opponent(of=present, label=who.label)
    if who.previous and not _removes_cards(ability):
        raise refusal("Nothing here has changed who controls this card.", who, "unbound-reference")
    return changed(present, label=who.label)


def _removes_cards(ability: fx.Ability) -> bool:
    return any(
        isinstance(node, _REMOVING)
        or (isinstance(node, fx.Event) and not REMOVALS.isdisjoint(node.acts))
        or (isinstance(node, fx.Timed) and not {"destroyed", "fight"}.isdisjoint(node.timings))
        for node in nodes_in(ability)
    )


def _harms_before(ability: fx.Ability, asking: fx.Node) -> bool:
    """Whether a sentence before the one that asks deals damage or destroys."""
    for paragraph in nodes_in(ability, drafts.Paragraph):
        at = next((n for n, one in enumerate(paragraph.sentences) if asking in nodes_in(one)), 0)
        if any(contains(one, fx.DealDamage, fx.Destroy) for one in paragraph.sentences[:at]):
            return True
    return False


def check_that_turn_is_this_one(abilities: list[fx.Ability], wording: Wording) -> None:
    """Once an earlier turn has been spoken of, "that turn" is hardly the one in progress."""
    counts = [times for ability in abilities for times in nodes_in(ability, fx.Occurrences)]
    present = [times for times in counts if times.previous_turn_of is None]
    if 0 < len(present) < len(counts) and ("that", "turn") in pairwise(word.text for word in wording.words):
        raise refusal('Write "this turn", or say again whose previous turn.', present[0], "ambiguous")


def check_past_is_remembered(ability: fx.Ability) -> None:
    """Raises `MeaningError` for a past tense that no pass has taken up, unless the present says the same."""
    if not contains(ability, drafts.Earlier, drafts.Formerly):
        return
    nodes = nodes_in(ability)
    in_events = [part for node in nodes if isinstance(node, fx.Event) for part in nodes_in(node)]
    for node in nodes:
        if isinstance(node, drafts.Earlier) and not node.or_now and not _is_remembered(node, ability):
            raise refusal(_NOT_REMEMBERED, node)
        if type(node) is fx.Each and not node.among and not contains(node, drafts.OutOf, fx.Occurrences):
            past = (one for one in node.where if isinstance(one, drafts.Formerly) and not one.or_now)
            if any(_may_have_changed(one, ability) for one in past) and node not in in_events:
                raise refusal(_NOT_REMEMBERED, node)


def _is_remembered(test: drafts.Earlier, ability: fx.Ability) -> bool:
    """Whether it is about given cards, which nothing has changed since or which have left play."""
    parts = nodes_in(test)
    of_players = contains(test, fx.Held, fx.PlayerIs, fx.TideIs)
    if of_players or not any(isinstance(part, STABLE) for part in parts):
        return False
    after_a_fight = any(
        (isinstance(node, fx.Timed) and "fight" in node.timings)
        or (isinstance(node, fx.Triggered) and node.event.acts == ("fight",) and not node.before)
        for node in nodes_in(ability)
    )
    hurt = any(part.__dict__.get("state") in ("damaged", "warded") for part in parts)
    return not (after_a_fight and hurt)


def _may_have_changed(test: drafts.Formerly, ability: fx.Ability) -> bool:
    """A card that has left play keeps the neighbors that it had (LEAVE-5)."""
    if contains(test, fx.Hosting):
        return contains(ability, fx.Attach)
    return contains(test, *_PASSING) and not (contains(test, fx.Beside) and _removes_cards(ability))
