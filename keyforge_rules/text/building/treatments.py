"""What an earlier verb did to a card: "destroyed this way", "that you put into your hand"."""

from __future__ import annotations

from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import negated, undamaged
from keyforge_rules.text.building.piles import Destination
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.narrowing import all_of

_PUTTING = ("put", "returned", "moved")


class Route(NamedTuple):
    """Where a verb's cards went or came from, or how they then lay.

    It can follow any of the `verbs`. With a `meaning`, the two together say that.
    """

    verbs: tuple[str, ...]
    meaning: str | None = None
    to: fx.Zone | None = None
    position: str | None = None
    source: fx.Zone | None = None
    where: tuple[fx.Filter, ...] = ()


@builds
def route_to(where: Destination) -> Route:
    require(not where.depth and not where.faceup)
    if where.to.pile == "archives":
        return Route(_PUTTING, "archived", where.to)
    return Route(_PUTTING, "returned", where.to, where.position if where.to.pile == "deck" else None)


@builds
def route_to_deck(deck: fx.Zone) -> Route:
    require(deck.pile == "deck")
    return Route(("shuffled", *_PUTTING), to=deck)


@builds
def route_onto(host: fx.Cards) -> Route:
    return Route(("grafted",), to=fx.Zone(pile="grafted", host=host))


@builds
def route_into_play() -> Route:
    return Route(("put", "returned"), "put into play")


@builds
def route_to_player(player: fx.Player) -> Route:
    return Route(("given",), where=(fx.ControlledBy(player=player),))


@builds
def route_to_face(face: str) -> Route:
    token = fx.InState(state="token")
    return Route(("flipped", "turned"), "flipped", where=(token if face == "facedown" else negated(token),))


@builds
def route_from(pile: fx.Zone) -> Route:
    require(pile.pile != "play")
    verbs = ("discarded", "revealed", "purged", "archived", "returned", "played", "shuffled", "chosen")
    return Route(verbs, source=pile)


@builds
def so_treated(
    verb: str, route: Route | None = None, player: fx.Player | None = None, *, at: Phrase
) -> fx.Filter:
    """The test that an earlier verb did this to the card: one of the `player`'s, if they are named."""
    require(verb in route.verbs if route else verb not in ("put", "turned"))
    following = [word.text for word in at.sentence[at.end : at.end + 2]]
    unsaid = not route and at.words[-1] == verb and following[:1] == ["from"] and "among" not in following
    require(not unsaid)  # "discarded from your hand" is not in that hand
    route = route or Route((verb,))
    if verb == "fully healed":
        route = Route((verb,), "healed", where=(undamaged(),))
    verb = route.meaning or ("returned" if verb in _PUTTING and route.to else verb)
    result = drafts.Result(
        verb=verb, player=player, to=route.to, position=route.position, source=route.source
    )
    outcome = drafts.OutOf(cards=at.mark(result))
    return all_of((outcome, *route.where)) if route.where else outcome


@builds
def treated_by(player: fx.Player, verb: str, route: Route | None, *, at: Phrase) -> fx.Filter:
    following = [word.text for word in at.sentence[at.end : at.end + 2]]
    require(following not in (["this", "turn"], ["last", "turn"]))  # that is history
    return so_treated(verb, route, player, at=at)


@builds
def taken_off(verb: str, *, at: Phrase) -> fx.Filter:
    """For "that had æmber moved from it this way"."""
    at.take("tense")
    return so_treated(verb, at=at)


@builds
def used_so(way: str, *, at: Phrase) -> fx.Filter:
    """For "that reaped this way". A stunned creature is used, but does not reap."""
    times = fx.Occurrences(event=fx.Event(acts=(way,), cards=drafts.SUBJECT))
    did = fx.Where(condition=fx.Compare(left=times, comparison=">=", right=fx.ONE))
    return all_of((so_treated("used", at=at), did))


@builds
def having_left_play(*, at: Phrase) -> fx.Filter:
    return so_treated("lost", at=at)


@builds
def having_become_token(*, at: Phrase) -> fx.Filter:
    return so_treated("flipped", route_to_face("facedown"), at=at)


@builds
def having_changed_control(*, at: Phrase) -> fx.Filter:
    return so_treated("changed control", at=at)
