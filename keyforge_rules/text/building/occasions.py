"""Triggers whose time comes with a test, in another tense, or after their effect."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.building.events import event_of, turn_moment
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.remarks import rather_than_discarded, rather_than_discarded_if
from keyforge_rules.text.building.triggers import (
    at_turn_edge,
    nth_triggered,
    triggered,
    triggered_last,
    triggered_on,
)
from keyforge_rules.text.building.words import ALL
from keyforge_rules.text.narrowing import parts_of
from keyforge_rules.text.trees import changed, contains, filled, nodes_in


@builds
def triggered_if(event: fx.Event, condition: fx.Condition, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    """For "when you play a creature and you are haunted". A test of cards could be a second event."""
    require(isinstance(getattr(condition, "subject", None), fx.Player) and not contains(condition, fx.Event))
    require(not contains(condition, drafts.Result, drafts.AmountDone, drafts.DidIt, drafts.DidVerb))
    return triggered_on(event, fx.If(condition=condition, then=effect), at=at)


@builds
def at_turn_edge_if(
    player: fx.Player, edge: str, condition: fx.Condition, effect: fx.Effect, *, at: Phrase
) -> fx.Ability:
    return at_turn_edge(player, edge, fx.If(condition=condition, then=effect), at=at)


@builds
def triggered_once_done(player: fx.Player, deed: fx.Event, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    """For "after you have forged a key". With a number, it could be about all that has been done."""
    opening = at.words[: at.words.index(",")]
    require(opening.count("a") + opening.count("an") == 1 and "turn" not in opening)
    return triggered_on(at.mark(event_of(player, deed, None, at=at)), effect, at=at)


@builds
def triggered_at_last(effect: fx.Effect, moment: fx.Event) -> fx.Ability:
    """In "each player draws a card at the start of their turn", it is the player whose turn that is."""
    if not (isinstance(effect, drafts.Does) and isinstance(moment.player, drafts.PlayerPronoun)):
        return triggered(moment, effect)
    each = effect.player
    if not isinstance(each, fx.EachPlayer) or each.where:
        return triggered(moment, effect)
    that_player = fx.ThatPlayer(of=moment.label)
    done = filled(changed(effect, player=that_player), drafts.PlayerPronoun, that_player)
    return triggered(changed(moment, player=fx.EachPlayer()), done)


@builds
def triggered_at_last_if(effect: fx.Effect, moment: fx.Event, condition: fx.Condition) -> fx.Ability:
    """The test is made at that moment."""
    require(not contains(effect, fx.EachPlayer, fx.Sequence))  # it might be of one player, or one clause
    return triggered(moment, fx.If(condition=condition, then=effect))


@builds
def triggered_at_last_unless(effect: fx.Effect, moment: fx.Event, condition: fx.Condition) -> fx.Ability:
    return triggered_at_last_if(effect, moment, fx.Not(condition=condition))


@builds
def triggered_between(effect: fx.Effect, moment: fx.Event, more: fx.Effect) -> fx.Ability:
    """For "look at a card at the start of your turn, and archive it": the rest needs what came first."""
    require(contains(effect, fx.Pick, fx.Top) and contains(more, drafts.Pronoun, drafts.Definite))
    require(not contains(more, fx.Lasting))
    return triggered(moment, drafts.Paragraph(sentences=(effect, more)))


@builds
def triggered_at_the_end(effect: fx.Effect, event: fx.Event, *, at: Phrase) -> fx.Ability:
    verbs = (VERBS[type(node)] for node in effect.walk() if isinstance(node, fx.PlayerVerb))
    again = not event.cause and any(verb.raises[:1] == event.acts for verb in verbs)
    require(
        not (again and {"additional", "extra", "more"}.intersection(at.words)),
        'This would set itself off again. Write "if … would … that much plus 1 instead".',
    )
    own = [one for one in nodes_in(effect, fx.Beside) if contains(one, drafts.OwnName, drafts.ThisCard)]
    if own and type(event.cards) is drafts.Pronoun and not event.cards.plural and "neighbors" in at.words:
        require(
            ALL.isdisjoint(at.words), '"It" may be each neighbor, or this card. Name the one that is meant.'
        )
        named = nodes_in(own[0], drafts.OwnName, drafts.ThisCard)[0]  # "its neighbors … whenever it reaps"
        return triggered(changed(event, cards=changed(named, label=event.cards.label)), effect)
    return triggered_last(effect, event)


@builds
def leaving_at_turn_end(effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    """The words "at end of turn" do not say whose. For a card that then goes, only the first one matters."""
    said = getattr(effect, "effect", effect)
    require(
        isinstance(said, drafts.Shared) and [type(one) for one in said.effects] in ([fx.Destroy], [fx.Purge])
    )
    require(isinstance(getattr(said, "cards", None), drafts.OwnName | drafts.ThisCard | drafts.Pronoun))
    return drafts.Supposed(ability=triggered(at.mark(turn_moment("end", fx.EachPlayer())), effect))


@builds
def nth_after_fight(ordinal: int, event: fx.Event, effect: fx.Effect) -> fx.Ability:
    require(event.acts == ("fight",))
    return nth_triggered(ordinal, event, effect)


@builds
def triggered_if_it(event: fx.Event, quality: fx.Filter, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    """For "whenever a token is flipped faceup and is a creature", which asks what the event has shown."""
    require(event.acts == ("flip",) and not contains(quality, fx.InState, drafts.Draft, fx.Where))
    it = drafts.About(
        subject=fx.Those(of=event.label or 0), said=fx.Is(cards=drafts.SUBJECT, where=parts_of(quality))
    )
    return triggered_on(event, fx.If(condition=it, then=effect), at=at)


@builds
def triggered_if_it_rather(
    event: fx.Event, quality: fx.Filter, effect: fx.Effect, supplanted: fx.Event, *, at: Phrase
) -> fx.Ability:
    return triggered_if_it(event, quality, rather_than_discarded(effect, supplanted), at=at)


@builds
def triggered_if_rather(
    event: fx.Event, test: fx.Condition, effect: fx.Effect, supplanted: fx.Event, *, at: Phrase
) -> fx.Ability:
    require(event.acts == ("flip",))
    return triggered_on(event, rather_than_discarded_if(test, effect, supplanted), at=at)
