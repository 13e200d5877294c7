"""Text that asks about something only after its own earlier words have changed it.

Instructions are followed in written order (TEXT-2), so that is how it plays. Its designer most likely meant
how things stood before.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise, starmap

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.checks.findings import Finding
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import TOKEN, said_of
from keyforge_rules.text.reading import Reading

_Changed = dict[fx.Node, tuple[str, frozenset[str]]]
"""For some cards, a pile or a pool: what has been done to it, in words, and what that has settled."""

_OF_A_FACE = frozenset(("power", "armor", "house", "trait", "name", "keyword", "token"))
_READINESS = frozenset(("ready", "exhausted"))
_SETTLED_BY: dict[type, tuple[str, frozenset[str]]] = {
    fx.Ready: ("readied", _READINESS),
    fx.Exhaust: ("exhausted", _READINESS),
    fx.Stun: ("stunned", frozenset(("stunned",))),
    fx.Unstun: ("unstunned", frozenset(("stunned",))),
    fx.Enrage: ("enraged", frozenset(("enraged",))),
    fx.Ward: ("warded", frozenset(("warded",))),
}
_ASKED_BY_FILTER: dict[type, str] = {
    fx.OfHouse: "house",
    fx.OfTrait: "trait",
    fx.Named: "name",
    fx.WithKeyword: "keyword",
    fx.ControlledBy: "controller",
}
_READY, _EXHAUSTED, _STUNNED = (fx.InState(state=state) for state in ("ready", "exhausted", "stunned"))
_DAMAGED = fx.InState(state="damaged")
_YOURS = fx.ControlledBy(player=fx.YOU)
_OPPOSITES: tuple[tuple[type, type, fx.Filter, fx.Filter], ...] = (
    (fx.Ready, fx.Exhaust, _EXHAUSTED, _READY),
    (fx.Stun, fx.Unstun, fx.Non(filters=(_STUNNED,)), _STUNNED),
    (fx.Heal, fx.DealDamage, _DAMAGED, fx.Non(filters=(_DAMAGED,))),
    (fx.Flip, fx.Flip, TOKEN, fx.Non(filters=(TOKEN,))),
    (fx.TakeControl, fx.TakeControl, fx.ControlledBy(player=fx.OPPONENT), _YOURS),
)
_REVERSALS = [
    reversal
    for verb, opposite, one, other in _OPPOSITES
    for reversal in ((verb, opposite, one, other), (opposite, verb, other, one))
]
"""A verb, the verb that undoes it, and what the first finds and leaves."""
_ACTS_OF_A_TIMING = {"play": {"play"}, "reap": {"reap", "use"}, "fight": {"fight", "use"}, "action": {"use"}}
_ITSELF = 'This card itself counts by now, so the answer is always the same. Write "other" or "another".'
_IN_AN_ATTACK = ("skirmish", "assault", "splash-attack", "poison")


def order_findings(card: Card, reading: Reading) -> Iterator[Finding]:
    """Each thing that is asked, or given, too late."""
    for ability, span in zip(reading.abilities, reading.spans, strict=True):
        knowingly = re.search(r"\b(new|now|still|again)\b", reading.text[span.start : span.end].lower())
        found = [] if knowingly else [*_asked_late(ability, {}), *_counts_itself(card, ability)]
        for message in dict.fromkeys(found):
            yield Finding("written-order", message, span.start, span.end)


def _asked_late(node: fx.Node, changed: _Changed) -> Iterator[str]:
    """Goes through the node in the order in which it resolves, and adds to `changed`."""
    match node:
        case fx.Opponent(of=fx.ControllerOf()) | fx.Grant():  # "its previous controller"
            return
        case fx.Lasting():
            yield from _given_late(node, changed)
            for ability in node.abilities:
                yield from _asked_late(ability, {})
        case fx.Triggered():
            flipped = node.event.face == "down" and not node.before
            cards = _names_of(node.event) if flipped else ()
            yield from _asked_late(node.effect, dict.fromkeys(cards, ("flipped facedown", _OF_A_FACE)))
        case fx.If() | fx.ChooseOne():
            before = dict(changed)
            for child in node.children():
                yield from _asked_late(child, dict(before))
            changed.clear()
        case _:
            for subject, aspect in _questions_of(node):
                if aspect in (found := changed.get(subject, ("", frozenset())))[1]:
                    yield f"This is asked after that has been {found[0]} (TEXT-2). To mean before, ask first."
            if isinstance(node, fx.Sequence) and any(starmap(_feeds, pairwise(node.effects))):
                yield "The second part is also done to the cards that the first has just changed (TEXT-2)."
            if isinstance(node, fx.Sequence) and any(starmap(_upsets_the_lead, pairwise(node.effects))):
                yield "The second player is picked after the first part has changed who leads (TEXT-2)."
            if isinstance(node, fx.Use) and "use" in changed.get(node.cards, ("", frozenset()))[1]:
                yield 'It has entered play exhausted, and so cannot be used (USE-1). Write "ready and …".'
            for child in node.children():
                yield from _asked_late(child, changed)
            if isinstance(node, fx.PlayerVerb):
                _note(node, changed)


def _feeds(first: fx.Effect, second: fx.Effect) -> bool:
    """As in "ready each exhausted creature and exhaust each ready creature", which leaves none ready."""
    if not (isinstance(first, fx.CardVerb) and isinstance(second, fx.CardVerb)):
        return False
    if not (isinstance(first.cards, fx.Each) and isinstance(second.cards, fx.Each)) or second.cards.among:
        return False
    before, after = set(first.cards.where), set(second.cards.where)
    return any(
        (type(first), type(second)) == (verb, opposite) and was in before and after - before == {becomes}
        for verb, opposite, was, becomes in _REVERSALS
    )


def _upsets_the_lead(first: fx.Effect, second: fx.Effect) -> bool:
    """As in "the player with more æmber loses 2 and the player with less gains 2", who may be one player."""
    if not (isinstance(first, fx.PlayerVerb) and isinstance(second, fx.PlayerVerb)):
        return False
    if not (isinstance(first.player, fx.PickPlayer) and isinstance(second.player, fx.PickPlayer)):
        return False
    verb, measures = VERBS[type(first)], list(second.player.walk())
    if verb.unit == "amber":
        return any(isinstance(one, fx.Held) and one.quantity == "amber" for one in measures)
    of_piles = isinstance(first, fx.Draw | fx.Discard | fx.Archive)
    moves = verb.removes or isinstance(first, fx.Draw | fx.MakeToken)
    return moves and any(isinstance(one, fx.Each) and bool(one.zones) == of_piles for one in measures)


def _names_of(node: fx.Event | fx.CardVerb) -> list[fx.Node]:
    """The ways in which later words can speak of its cards."""
    labels = filter(None, (node.label, node.cards and node.cards.label))
    own = [node.cards] if isinstance(node.cards, fx.This | fx.Those | fx.Host) else []
    return [*own, *(fx.Those(of=label) for label in labels)]


def _note(verb: fx.PlayerVerb, changed: _Changed) -> None:
    match verb:
        case fx.Lose(amount=fx.All()) | fx.Pay(amount=fx.All()):
            changed[unlabelled(verb.player)] = "emptied", frozenset(("amber",))
        case fx.CardVerb(cards=fx.Each(where=(), among=None, zones=(pile,))) if isinstance(
            verb, fx.Discard | fx.Archive | fx.Purge | fx.Put
        ):
            changed.clear()
            changed[unlabelled(pile)] = "emptied", frozenset(("cards",))
        case fx.MoveCounters(amount=fx.All(), source=fx.Cards(label=int(label)), counter=str(counter)):
            changed[fx.Those(of=label)] = "emptied", frozenset((counter,))
        case fx.MakeToken(label=int(label)) if "ready" not in verb.states:
            changed[fx.Those(of=label)] = "made", frozenset(("use",))
        case fx.CardVerb() if settled := _settled_by(verb):
            changed.update(dict.fromkeys(_names_of(verb), settled))
        case _:  # anything else may change them once more
            changed.clear()


def _settled_by(verb: fx.CardVerb) -> tuple[str, frozenset[str]] | None:
    match verb:
        case fx.Flip(face="down"):
            return "flipped facedown", _OF_A_FACE
        case fx.Flip(face=None) if fx.Non(filters=(TOKEN,)) in said_of(verb.cards):
            return "flipped facedown", _OF_A_FACE
        case fx.TakeControl(player=fx.You()):
            return "taken", frozenset(("controller", *(() if verb.place else ("neighbors",))))
        case fx.Heal(amount=fx.All()):
            return "healed", frozenset(("damage", "damaged"))
        case fx.RemoveCounters(amount=fx.All(), counter=str(counter)):
            return "emptied", frozenset((counter,))
        case fx.Use(to="fight"):
            return "used to fight", frozenset(("attack",))
    return _SETTLED_BY.get(type(verb))


def _questions_of(node: fx.Node) -> Iterator[tuple[fx.Node, str]]:
    """What the node itself asks, and of what."""
    match node:
        case fx.Total():
            yield node.cards, node.name or node.quantity
        case fx.ValuesOf():
            yield node.cards, node.attribute
        case fx.ControllerOf():
            yield node.cards, "controller"
        case fx.Beside():
            yield node.of, "neighbors"
        case fx.Held():
            yield unlabelled(node.player), node.quantity
        case fx.Count(cards=fx.Each(among=None, zones=(pile,))):
            yield unlabelled(pile), "cards"
        case fx.Is():
            tests = (part for test in node.where for part in (test, *getattr(test, "filters", ())))
            for test in tests:
                fields = test.__dict__
                asked = fields.get("state") or fields.get("quantity") or _ASKED_BY_FILTER.get(type(test), "")
                yield node.cards, asked


def _given_late(lasting: fx.Lasting, changed: _Changed) -> Iterator[str]:
    for modify in (one for one in lasting.abilities if isinstance(one, fx.Modify)):
        has_fought = "attack" in changed.get(modify.cards, ("", frozenset()))[1]
        helps = any(
            isinstance(part, fx.AddPower | fx.SetFightDamage | fx.Ignore)
            or (isinstance(part, fx.Keyword) and part.name in _IN_AN_ATTACK)
            for part in modify.walk()
        )
        if has_fought and helps and lasting.duration == fx.Duration():
            yield 'It gets this only once it has fought (TEXT-2). Give it first, or write "for that fight".'


def _counts_itself(card: Card, ability: fx.Ability) -> Iterator[str]:
    """By the time that its own ability resolves, a card is in play, and has been played or used (PLAY-1)."""
    if not isinstance(ability, fx.Timed) or len(ability.timings) > 1:
        return
    first = ability.effect.effects[0] if isinstance(ability.effect, fx.Sequence) else ability.effect
    tests = [node.condition for node in ability.walk() if isinstance(node, fx.If)]
    acts = _ACTS_OF_A_TIMING.get(ability.timings[0], ())
    in_play = card.type != "action" and ability.timings[0] not in ("scrap", "fate")
    for test in tests:
        match test:
            case fx.Compare(
                left=fx.Occurrences(event=event, previous_turn_of=None), right=fx.Number(value=n)
            ):
                plain = fx.Event(acts=event.acts, player=event.player, cards=event.cards)
                own = event.player in (None, fx.YOU) and any(act in acts for act in event.acts)
                at_all = (test.comparison, n) in (("==", 0), (">=", 1))
                if (
                    own
                    and at_all
                    and event.replace(as_it_was=False) == plain
                    and _is_sure_to_fit(card, event.cards)
                ):
                    yield _ITSELF
            case fx.Not(condition=fx.Exists(cards=cards)) if in_play and _is_sure_to_fit(card, cards):
                if isinstance(first, fx.If) and first.condition is test:
                    yield _ITSELF


def _is_sure_to_fit(card: Card, cards: fx.Cards | None) -> bool:
    """Whether they are any cards of its type and side."""
    if not isinstance(cards, fx.Each):
        return cards is None
    fits = (one == _YOURS or getattr(one, "type", None) == card.type.split()[-1] for one in cards.where)
    return not (cards.zones or cards.among) and all(fits)
