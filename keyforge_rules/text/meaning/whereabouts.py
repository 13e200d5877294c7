"""Following cards through an ability, so that nothing is said of them where it could have no effect.

"Draw a card and give it to your opponent" would take control of a card in a hand, and do nothing. Its writer
meant something else, so it is refused. Where a plain description is at fault, as in "stun an artifact",
`checks.possibility` warns instead.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import REMOVALS
from keyforge_rules.effects.declared_verbs import VERBS, verbs_where
from keyforge_rules.text.labels import unlabelled, used_in
from keyforge_rules.text.meaning.context import Scope
from keyforge_rules.text.meaning.hidden_faces import asks_only_type
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import TOKEN, descriptions_in
from keyforge_rules.text.trees import contains, nodes_in

_GONE = (
    "By now this card is not in play, where alone this can be done. Name another card, or say where it goes."
)
_UNPLACED = 'This speaks of a card in play. Say where the card is, as with "from your discard pile".'
_WIPED = 'These cards have just left play. To speak of them, write "destroyed this way" or the like.'
_BARE = "By now the card has left play, and nothing is on it. Do this first, and then remove the card."
_HIDDEN = 'This may be about the token, or its hidden card. For that card, write "its facedown side".'


class _Known(NamedTuple):
    """What is certain of some cards. A `fallen` one is in a pile unless a ward or the like has saved it."""

    place: Literal["play", "pile", "fallen"] | None = None
    type: str | None = None
    token: bool = False
    peeked: bool = False
    """It is a token whose hidden face has been looked at."""
    wiped: frozenset[fx.Filter] | None = None
    """Every card of this description has been taken out of play."""


_UNKNOWN = _Known()
_Facts = dict[int, _Known]
_MAY_REMOVE: tuple[type, ...] = (
    *verbs_where(lambda verb: verb.removes and verb.takes != "nothing"),
    fx.DealDamage,
    fx.Use,
)
_THIS = 0  # in place of a label, for the card itself


def check_whereabouts(ability: fx.Ability, scope: Scope) -> None:
    """Raises `MeaningError` if a verb or a test is certain to miss the cards that it is about."""
    if isinstance(ability, fx.Timed) and scope.kind != "granted" and contains(ability, fx.Zone):
        _check_is_no_copy(ability)
    if contains(ability, fx.Cards):
        retyped, turned = contains(ability, fx.SetType, fx.Attach), contains(ability, fx.Flip, fx.Event)
        _Tracker(scope, retyped=retyped, turned=turned).visit(ability, {})


def _check_is_no_copy(ability: fx.Timed) -> None:
    """A card that is being played or used is in no pile, so its name there must mean a copy."""
    if not {"destroyed", "scrap", "fate"}.isdisjoint(ability.timings) or contains(ability, fx.Lasting):
        return
    for node in nodes_in(ability, fx.Each, *_MAY_REMOVE):
        if not isinstance(node, fx.Each):
            if not contains(node.cards, fx.Zone):
                return
        elif node.among == fx.THIS and node.zones and all(zone.pile != "play" for zone in node.zones):
            raise refusal('This card cannot be in that pile now. For a copy, put "a" before its name.', node)


class _Tracker:
    """Goes through an ability in the order in which it resolves. `facts` are about its labels."""

    def __init__(self, scope: Scope, *, retyped: bool, turned: bool) -> None:
        self.scope, self.retyped, self.turned = scope, retyped, turned

    def visit(self, node: fx.Node, facts: _Facts) -> None:
        match node:
            case fx.Timed():
                in_hand = {"scrap", "fate"}.issuperset(node.timings)
                used = {"reap", "before fight", "action", "omni"}.issuperset(
                    node.timings
                ) and self.scope.kind == "card"
                self.visit(node.effect, {_THIS: _Known("pile" if in_hand else "play" if used else None)})
            case fx.Triggered():
                self._answer(node, facts)
            case fx.Lasting():
                self._lasting(node, facts)
            case fx.If():
                self._branches(node, facts)
            case fx.May() | fx.ChooseOne() | fx.Times() | fx.Until() | fx.ForEach():
                self._perhaps([*node.children()], facts)
            case fx.Is():
                self._test(node, self._known(node.cards, facts))
            case fx.Cards():
                self._known(node, facts)
            case fx.Event() | fx.Grant():
                pass
            case _:
                for child in node.children():
                    self.visit(child, facts)
                if isinstance(node, fx.PlayerVerb | fx.Choose | fx.Exists | fx.Count):
                    self._verb(node, facts)

    def _answer(self, trigger: fx.Triggered, facts: _Facts) -> None:
        event = trigger.event
        inner = {label: known._replace(place=None, wiped=None) for label, known in facts.items()}
        if event.label is not None and not trigger.before:
            gone = (REMOVALS | {"draw"}).issuperset(event.acts)
            inner[event.label] = _Known("pile") if gone else _UNKNOWN
        if event.cards == fx.THIS and not trigger.before and REMOVALS.issuperset(event.acts):
            inner[_THIS] = _Known("pile")
        self.visit(trigger.effect, inner)

    def _lasting(self, lasting: fx.Lasting, facts: _Facts) -> None:
        for one in lasting.abilities:
            self.visit(one, facts)
            altered = isinstance(one, fx.Modify) and isinstance(one.cards, fx.Those | fx.This) and one.cards
            if altered and self._known(altered, facts).place in ("pile", "fallen") and not self.retyped:
                raise refusal(_GONE, lasting)

    def _branches(self, branch: fx.If, facts: _Facts) -> None:
        self.visit(branch.condition, facts)
        _check_the_destroyed_are_left(branch)
        for part in (branch.condition, branch.then):
            for node in nodes_in(part, fx.MoveCounters, fx.AttachedTo):
                bearer = node.source if isinstance(node, fx.MoveCounters) else node.host
                if isinstance(bearer, fx.Those) and bearer.of in _gone_if(branch.condition, facts):
                    raise refusal(_BARE, part)
        if used_in(branch.condition) or contains(
            branch.condition, fx.Occurrences, fx.This
        ):  # "if it survives"
            facts.update({n: one._replace(place=None) for n, one in facts.items() if one.place == "fallen"})
        self._perhaps([branch.then, *filter(None, [branch.otherwise])], facts)

    def _perhaps(self, parts: list[fx.Node], facts: _Facts) -> None:
        """Parts that may not happen, so that what they move may be in either place afterwards."""
        for part in parts:
            if not isinstance(part, fx.Effect):
                self.visit(part, facts if isinstance(part, fx.Cards) else {})
        start = dict(facts)
        for part in (one for one in parts if isinstance(one, fx.Effect)):
            inner = dict(start)
            self.visit(part, inner)
            facts.update({n: one if facts.get(n, one) == one else _UNKNOWN for n, one in inner.items()})

    def _known(self, cards: fx.Cards, facts: _Facts) -> _Known:
        """What is certain of the cards. If they have a label, it is noted."""
        known = _UNKNOWN
        match cards:
            case fx.This():
                known = facts.get(_THIS, _UNKNOWN)
            case fx.Giver():
                known = _Known(type=self.scope.giver)
            case fx.Those(role="destroyed"):
                known = _Known("pile")
            case fx.Those(role="main" | "last"):
                known = facts.get(cards.of, _UNKNOWN)
            case fx.Top():
                known = _Known("pile")
            case fx.Pick() | fx.Ranked():
                known = self._known(cards.among, facts)
            case fx.Each():
                in_play = not (cards.among or cards.zones)
                self._check_hosts(cards, facts)
                if in_play and any(
                    one.wiped and one.wiped == set(unlabelled(cards).where) for one in facts.values()
                ):
                    raise refusal(_WIPED, cards, "ambiguous")
                known = self._known(cards.among, facts) if cards.among else _Known("play")
                piles = {zone.pile == "play" for zone in cards.zones}
                if piles or (cards.among and known.place == "fallen" and cards.where):
                    known = _Known({(True,): "play", (False,): "pile"}.get(tuple(piles)))  # type: ignore[arg-type]
                kinds = (one.type for one in cards.where if isinstance(one, fx.OfType))
                known = known._replace(
                    type=next(kinds, known.type), token=known.token or TOKEN in cards.where
                )
            case fx.Together():
                alike = {self._known(part, facts) for part in cards.parts}
                known = alike.pop() if len(alike) == 1 else _UNKNOWN
        if cards.label is not None:
            facts[cards.label] = known
        return known

    def _check_hosts(self, each: fx.Each, facts: _Facts) -> None:
        """A card that has left play has no upgrades, and no cards under it. An upgrade has no neighbors."""
        if self.scope.giver and any(type(one) is fx.Beside and one.of == fx.Giver() for one in each.where):
            raise refusal(
                'Only a creature has neighbors. Write "this creature" for the one with this text.', each
            )
        upgraded = (one.host for one in each.where if isinstance(one, fx.AttachedTo))
        for host in (*upgraded, *(zone.host for zone in each.zones)):
            if isinstance(host, fx.Those | fx.This) and self._known(host, facts).place in ("pile", "fallen"):
                raise refusal(_BARE, each)

    def _test(self, test: fx.Is, known: _Known) -> None:
        kinds = {part.type for one in test.where for part in nodes_in(one, fx.OfType)}
        in_play = known.place == "play" and not self.retyped and not contains(test, fx.Facedown)
        of_itself = test.cards == fx.THIS and not (self.turned or self.retyped)
        if of_itself and kinds == {"action"} and self.scope.type != "action" and asks_only_type(test.where):
            raise refusal(_HIDDEN, test)
        if in_play and (known.peeked or (known.token and kinds and asks_only_type(test.where))):
            raise refusal(_HIDDEN, test)

    def _verb(self, verb: fx.Node, facts: _Facts) -> None:
        cards = verb.what if isinstance(verb, fx.Choose) else verb.__dict__.get("cards")
        if isinstance(verb, fx.MakeToken | fx.Draw) and verb.label is not None:
            made = isinstance(verb, fx.MakeToken)
            facts[verb.label] = _Known("play", "creature", token=True) if made else _Known("pile")
        if isinstance(verb, fx.MakeToken):
            _forget_wipes(facts)
        if place := verb.__dict__.get("place"):
            self._check_place(place, facts)
        source = verb.source if isinstance(verb, fx.MoveCounters) else None
        if isinstance(source, fx.Those) and self._known(source, facts).place in ("pile", "fallen"):
            raise refusal(_BARE, verb)
        if not isinstance(cards, fx.Cards):
            return
        known = self._known(cards, facts)
        listed = descriptions_in(cards) if isinstance(verb, fx.Play | fx.PutIntoPlay) else []
        for some in (cards, *listed):
            if (cause := self._why_not(verb, some, self._known(some, facts), facts)) is not None:
                raise refusal(cause, verb)
        after = _after(verb, known)
        if isinstance(verb, fx.Play | fx.PutIntoPlay | fx.Flip | fx.TakeControl):
            _forget_wipes(facts)
        if after != known:  # other labels may stand for the same cards
            moved = (n for n, one in facts.items() if one.place == "play" and after.place != "play")
            stale = [n for n, one in facts.items() if one.place != "play"] if after.place is None else []
            facts.update({n: facts[n]._replace(place=None) for n in [*moved, *stale]})
        own = [cards.of] if isinstance(cards, fx.Those) else [_THIS if cards == fx.THIS else cards.label]
        if after.place == "fallen" and type(cards) is fx.Each and not (cards.among or cards.zones):
            facts[-len(facts) - 1] = _Known(wiped=frozenset(unlabelled(cards).where))
        facts.update({label: after for label in (*own, verb.label) if label is not None})

    def _check_place(self, place: fx.Place, facts: _Facts) -> None:
        if place.of is None or self.retyped:
            return
        own = isinstance(place.of, fx.This) and self.scope.kind != "granted"
        kind = self.scope.type if own else self._known(place.of, facts).type
        if kind not in (None, "creature", "token creature"):
            raise refusal(
                "Only a creature has a place in a battleline. Name the one that this is beside.", place
            )

    def _why_not(self, verb: fx.Node, cards: fx.Cards, known: _Known, facts: _Facts) -> str | None:
        declared = VERBS.get(type(verb))  # type: ignore[arg-type]
        referred = isinstance(_source_of(cards), fx.Those | fx.This | fx.Giver)
        if known.place == "play" and known.type == "action" and not (declared and declared.in_play_only):
            return 'An action is never in play. Say where it is, as with "from your discard pile".'
        if isinstance(verb, fx.Play | fx.PutIntoPlay):
            return _why_it_cannot_enter(verb, known)
        if isinstance(verb, fx.Attach) and not verb.text:
            itself = cards == fx.THIS and self.scope.kind == "card"
            other = known.type not in (None, "upgrade") or (itself and self.scope.type != "upgrade")
            return (
                'Only an upgrade can be attached, unless it is "as an upgrade with the text …".'
                if other
                else None
            )
        if isinstance(verb, fx.Fulfill) and known.type is not None:
            return "Only a prophecy can be fulfilled."
        if isinstance(verb, fx.Reveal | fx.LookAt) and known.place == "play" and not known.token:
            return _UNPLACED
        if isinstance(verb, fx.Swap):
            places = {known.place, self._known(verb.other, facts).place if verb.other else known.place}
            return (
                "A card in play cannot be swapped with one in a pile." if places >= {"play", "pile"} else None
            )
        if declared is None or not declared.in_play_only or self.retyped:
            return None
        # "Destroy a creature. Stun it." is for when a ward saves it (TEXT-15).
        if_it_is_saved = declared.intent == "harm" and not isinstance(verb, fx.TakeControl)
        if referred and (known.place == "pile" or (known.place == "fallen" and not if_it_is_saved)):
            return _GONE
        if cards == fx.Giver() and isinstance(verb, fx.Exalt):  # æmber can lie on any card
            return None
        harms = isinstance(verb, fx.AddCounters) and verb.counter in ("damage", "ward")
        if known.type not in (None, "creature") and (harms or (referred and declared.takes == "creatures")):
            return "This can be done only to a creature."
        if cards == fx.Giver() and known.type == "upgrade" and declared.takes == "usable":
            return 'This cannot be done to an upgrade. Write "this creature" for the one with this text.'
        if isinstance(verb, fx.Flip) and verb.face != "up" and known.type in ("artifact", "upgrade"):
            return None if referred else "Only a creature can be flipped, to or from being a token creature."
        return None


def _check_the_destroyed_are_left(branch: fx.If) -> None:
    """In "if it is destroyed, ready it", the writer must mean another card."""
    if (fate := _fate_asked(branch.condition)) is None:
        return
    cards, destroyed = fate
    part = branch.then if destroyed else branch.otherwise
    if part is None or contains(part, fx.Play, fx.PutIntoPlay):
        return
    for verb in nodes_in(part, fx.CardVerb):
        if verb.cards == cards and VERBS[type(verb)].in_play_only:
            raise refusal(_GONE, verb)


def _fate_asked(test: fx.Condition) -> tuple[fx.Cards, bool] | None:
    """The cards of "if it is destroyed" or "if it survives", and whether they are destroyed if it holds."""
    match test:
        case fx.Not(condition=inner) if fate := _fate_asked(inner):
            return fate[0], not fate[1]
        case fx.Is(where=(fx.Non(filters=(fx.Among(cards=fx.Those(role="destroyed")),)),)):
            return test.cards, False
        case fx.Compare(left=counted, comparison=">=", right=fx.ONE):
            match counted:
                case fx.Count(cards=fx.Each(where=(fx.Among() as one,), among=fx.Those(role="destroyed"))):
                    return one.cards, True
                case fx.Occurrences(event=fx.Event(acts=("destroy",), cards=fx.Foe() as foe)):
                    return unlabelled(foe), True
    return None


def _gone_if(test: fx.Condition, facts: _Facts) -> set[int]:
    """The labels of the cards that have left play if the test holds: "if you do", "if this destroys it"."""
    if isinstance(test, fx.And):
        return {label for one in test.conditions for label in _gone_if(one, facts)}
    if isinstance(test, fx.Did) and facts.get(test.of, _UNKNOWN).place == "fallen":
        return {label for label, known in facts.items() if known.place == "fallen"}
    destroyed = any(one.role == "destroyed" for one in nodes_in(test, fx.Those))
    return used_in(test) if destroyed and not contains(test, fx.Not, fx.Non, fx.Or, fx.AttachedTo) else set()


def _forget_wipes(facts: _Facts) -> None:
    """Other such cards may have come into play."""
    facts.update({label: _UNKNOWN for label, one in facts.items() if one.wiped})


def _source_of(cards: fx.Cards) -> fx.Cards:
    """What the cards are picked or sorted out from, unless their description names a pile."""
    among = None if isinstance(cards, fx.Each) and cards.zones else cards.__dict__.get("among")
    return _source_of(among) if among else cards


def _why_it_cannot_enter(verb: fx.Play | fx.PutIntoPlay, known: _Known) -> str | None:
    as_token = isinstance(verb, fx.PutIntoPlay) and verb.as_token
    if known.place == "play" and known.type != "upgrade":
        return 'This card is in play already. Write "flip … facedown".' if as_token else _UNPLACED
    if isinstance(verb, fx.PutIntoPlay) and not as_token and known.place == "pile":
        barred = {"action": 'Write "play": an action', "upgrade": 'Write "attach" or "play": an upgrade'}
        return f"{barred[known.type]} cannot be put into play so." if known.type in barred else None
    return None


def _after(verb: fx.Node, known: _Known) -> _Known:
    """What is certain of the verb's cards once it is done."""
    if isinstance(verb, fx.Play | fx.PutIntoPlay | fx.Attach | fx.Flip | fx.Swap):
        return _UNKNOWN
    if isinstance(verb, fx.Reveal | fx.LookAt):
        return known._replace(peeked=known.token)
    if isinstance(verb, fx.DealDamage | fx.Use):
        return known._replace(place=None)
    if isinstance(verb, fx.PlayerVerb) and VERBS[type(verb)].removes and known.place != "pile":
        return _Known("fallen")
    return known
