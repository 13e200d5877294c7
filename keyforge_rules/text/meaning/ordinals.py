"""What "the first time" and "once per turn" count: the game numbers happenings, one card each, in all."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import MOMENTS, MOVES
from keyforge_rules.text import drafts
from keyforge_rules.text.building.events import number_said
from keyforge_rules.text.labels import used_in
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.trees import changed, contains, rewritten

_OF_ONE_PLAYER = MOMENTS | MOVES  # in any one turn


def with_times_counted(ability: fx.Ability, wording: Wording) -> fx.Ability:
    """The ability, with each player's times counted apart if it says so. Raises where that cannot be done."""

    def counted(answer: Any) -> Any:
        event: fx.Event = answer.event
        if not (event.nth or answer.per_turn):
            return answer
        number = number_said(event.cards, wording.words)
        if number == "each":
            raise refusal('Times are not counted card by card. Write "a", or give each the text.', event)
        if event.nth and number == "several" and (event.nth > 1 or _asks_how_many(answer)):
            raise refusal('Cards are counted one by one. Write "the second card", or the like.', event)
        if not (event.apart or isinstance(event.player, fx.EachPlayer)) or _OF_ONE_PLAYER.issuperset(
            event.acts
        ):
            return answer
        if isinstance(event.player, fx.You | fx.Opponent):
            return answer
        if answer.per_turn or isinstance(answer, fx.Replacement) or contains(answer.effect, drafts.Instead):
            raise refusal("This is counted for both players together. Give each a sentence.", event)
        return changed(answer, event=changed(event, apart=True))

    result: fx.Ability = rewritten(ability, counted, fx.Triggered, fx.Replacement)
    return result


def _asks_how_many(answer: fx.Triggered | fx.Replacement) -> bool:
    return contains(answer.effect, fx.ThatAmount, fx.Count) and answer.event.label in used_in(answer.effect)
