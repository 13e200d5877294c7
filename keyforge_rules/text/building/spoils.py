"""Where the æmber of a destroyed creature goes, in place of its controller's opponent."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.counters import counters_go, counters_return
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.narrowing import said_of, side_in
from keyforge_rules.text.trees import filled, nodes_in


@builds
def spoils_go(cards: fx.Cards, player: fx.Player, *, at: Phrase) -> fx.Effect:
    return counters_go("amber", cards, player, at=at)


@builds
def spoils_of_its_own(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    """Under "Destroyed:", æmber that is moved off the card is no longer there to go anywhere else."""
    at.take("owner")
    verbs = nodes_in(effect, fx.PlayerVerb)
    require([type(verb) for verb in verbs] in ([fx.MoveCounters], [fx.RemoveCounters]))
    require((verbs[0].counter, verbs[0].amount) == ("amber", fx.All()))
    source = verbs[0].source if isinstance(verbs[0], fx.MoveCounters) else verbs[0].cards
    require(isinstance(source, drafts.Referring))
    return effect


@builds
def spoils_of(event: fx.Event, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    """It goes once nothing has saved the creature, and while that is still in play."""
    require(event.acts in (("destroy",), ("leave play",)))
    own = isinstance(event.cards, drafts.OwnName | drafts.ThisCard) or side_in(said_of(event.cards)) == fx.YOU
    require(own or not {"its", "player"}.isdisjoint(at.words[-4:]))
    moving = spoils_of_its_own(effect, at=at)
    if (
        isinstance(event.cards, drafts.OwnName)
        and event.acts == ("destroy",)
        and not (event.cause or event.other or event.where)
    ):
        return fx.Timed(timings=("destroyed",), effect=filled(moving, drafts.Pronoun, event.cards))
    return fx.Replacement(event=event, effect=moving, also=True)


@builds
def spoils_lost(*, at: Phrase) -> fx.Effect:
    return counters_return("amber", _its(at), at=at)


@builds
def spoils_taken(player: fx.Player, *, at: Phrase) -> fx.Effect:
    return spoils_go(_its(at), player, at=at)


def _its(at: Phrase) -> fx.Cards:
    """The card that the æmber is on. "That æmber" must have been spoken of."""
    require(at.words[0] == "its" or any(word.text == "amber" for word in at.sentence[: at.start]))
    return at.mark(drafts.Pronoun(possessive=True))
