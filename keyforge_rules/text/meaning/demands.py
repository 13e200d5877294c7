"""What the clause of a reference asks of its cards: "stun it" needs a creature in play."""

from __future__ import annotations

from collections.abc import Callable

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import fitness, mentions, outcomes
from keyforge_rules.text.meaning.context import Context, Noted
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import CREATURE
from keyforge_rules.text.trees import nodes_in

_HELPING = verbs_where(lambda verb: verb.intent == "help")
_HARMING = verbs_where(lambda verb: verb.intent == "harm")


def object_of(cx: Context, verb: Site) -> Noted | None:
    """The mention of the cards that the verb is done to."""
    return next((one for one in cx.mentions if one.site.parent is mentions.clause_of(verb)), None)


_UPGRADE = fx.OfType(type="upgrade")
_NOT_IN_PLAY = frozenset(("discard", "draw", "reveal"))


def suits(cx: Context, site: Site) -> Callable[[Noted], bool]:
    """The test of whether some cards fit the reference's clause."""
    fits = _by_its_verb(cx, site)
    return lambda one: (fits is None or fits(one)) and _unmet(cx, site, one) is None


def check_are_met(cx: Context, site: Site, cards: Noted) -> None:
    """Raises `MeaningError` if what is said of the reference could never be true of these cards."""
    if cause := _unmet(cx, site, cards):
        raise refusal(f"{cause} Name the card that is meant.", site.node)


def _unmet(cx: Context, site: Site, cards: Noted) -> str | None:
    types = tuple(one for one in cards.known if isinstance(one, fx.OfType))
    no_creature, in_a_pile = bool(types) and CREATURE not in types, never_entered_play(cx, cards)
    if cards.is_self or not (no_creature or in_a_pile):
        return None
    said = _said_of(site)
    if _UPGRADE in types and not _retypes(cx) and _is_said_of_a_host(site, said, cards):
        return "This applies to the card that an upgrade is on, and the card last spoken of is the upgrade."
    if (
        no_creature
        and not _retypes(cx)
        and (any(map(fitness.is_of_creatures, said)) or not fitness.can_take(said, types))
    ):
        return "This applies only to a creature, and the card last spoken of is none."
    sided = isinstance(cx.first_mention(cards).site.node, fx.Draw) and any(
        type(one) is fx.ControlledBy for one in said
    )
    if in_a_pile and (sided or any(map(_needs_play, said))):
        return "The card last spoken of is not in play, where alone this applies."
    return None


def _said_of(site: Site) -> list[fx.Node]:
    """The tests, changes, measures, events and verbs that are about the reference's cards."""
    above = site.parent.node if site.parent else None
    if isinstance(above, drafts.About) and site.field == "subject":
        return [*above.said.where] if isinstance(above.said, fx.Is) else []
    if isinstance(above, drafts.Has):
        return [change for one in above.abilities if isinstance(one, fx.Modify) for change in one.changes]
    if isinstance(above, drafts.Shared):
        return [verb for verb in above.effects if getattr(verb, "cards", None) == drafts.SUBJECT]
    is_about_it = isinstance(above, fx.Beside | fx.Total) or site.field == "cards"
    return [above] if above and is_about_it else []


def _is_said_of_a_host(site: Site, said: list[fx.Node], upgrade: Noted) -> bool:
    """An upgrade has no upgrades and is never exhausted, and one that was just played has nothing on it."""
    parts = [part for one in said for part in nodes_in(one)]
    hosts = any(isinstance(one, fx.AttachedTo) and one.host == drafts.SUBJECT for one in parts)
    if hosts or (site.parent and isinstance(site.parent.node, fx.AttachedTo)):
        return True
    verb = mentions.first_verb(upgrade.site)
    is_new = isinstance(verb, fx.Event) and verb.acts in (("play",), ("attach",))
    return any(
        (isinstance(one, fx.InState) and one.state in ("ready", "exhausted"))
        or (is_new and isinstance(one, fx.Having | fx.Total) and one.quantity in ("amber", "counters"))
        for one in said
    )


def _retypes(cx: Context) -> bool:
    nodes = (one.node for one in cx.sites)
    return any(isinstance(node, fx.SetType | fx.Flip) or getattr(node, "as_token", False) for node in nodes)


def _needs_play(node: fx.Node) -> bool:
    if isinstance(node, fx.Event):
        return node.acts in (("leave play",), ("reap",), ("fight",))
    if isinstance(node, fx.InState):
        return node.state not in ("token", "gigantic")
    return isinstance(node, fx.Beside) or fitness.needs_play([node])


def never_entered_play(cx: Context, cards: Noted) -> bool:
    """Whether the ability found them in a pile, and has done nothing that could bring them into play."""
    first = cx.first_mention(cards)
    event = first.site.parent.node if first.site.parent and first.site.field == "cards" else None
    turned_up = isinstance(event, fx.Event) and _NOT_IN_PLAY.issuperset(event.acts)
    if not (turned_up or mentions.is_from_a_pile(first.site, first.known)):
        return False
    return not any(isinstance(one.node, fx.Play | fx.PutIntoPlay | fx.Attach | fx.Swap) for one in cx.sites)


def _by_its_verb(cx: Context, site: Site) -> Callable[[Noted], bool] | None:
    """A card that has left play cannot be stunned, and only one that was hit can be "destroyed this way"."""
    above = site.parent
    if above and isinstance(above.node, drafts.About):
        asked = [node.verb for node in above.node.said.walk() if isinstance(node, drafts.Result)]
        verbs = outcomes.verbs_for(cx, site, asked[0]) if asked else []
        objects = [one for verb in verbs if (one := object_of(cx, verb))]
        objects += [one for one in cx.mentions if one.site.field == "against" and one.site.parent in verbs]
        if objects:
            return lambda one: any(map(one.is_same, objects))
        if any(test.of == drafts.SUBJECT for test in nodes_in(above.node.said, fx.Beside)):
            return lambda one: _has_been_in_play(one) and _UPGRADE not in one.known
        return _has_been_in_play if any(map(_is_true_only_in_play, nodes_in(above.node.said))) else None
    if above and _is_true_only_in_play(above.node):
        return _has_been_in_play
    if above and isinstance(above.node, fx.Total) and above.node.quantity in ("power", "armor"):
        return lambda one: not isinstance(one.site.node, fx.Draw)  # nobody else has seen that card
    if getattr(site.node, "possessive", False):
        return None
    if above and isinstance(above.node, drafts.Has):
        return lambda one: not mentions.has_left_play(one.site)
    verbs_here = fitness.verbs_on(site)
    in_play_only = any(map(_needs_play, verbs_here))

    def is_gone(one: Noted) -> bool:
        return mentions.has_left_play(one.site) or (one.is_self and mentions.is_removed(one.site))

    return lambda one: fitness.can_take(verbs_here, one.known) and not (in_play_only and is_gone(one))


def _has_been_in_play(mention: Noted) -> bool:
    return not mentions.is_from_a_pile(mention.site, mention.known)


def _is_true_only_in_play(node: fx.Node) -> bool:
    """A card in a pile has no state, no neighbors, no controller and nothing on it."""
    if isinstance(node, fx.Having | fx.Total):
        return node.quantity in ("amber", "damage", "counters")
    return isinstance(
        node, fx.InState | fx.Beside | fx.AttachedTo | fx.ControllerOf | fx.MoveCounters | fx.Place
    )


def side_favoured(cx: Context, site: Site) -> fx.Player | None:
    """Whose card the reference's verb is likely done to: your own if it helps, and an enemy's if it harms."""
    verbs = fitness.verbs_on(site)
    if any(cx.wording.of(verb)[:1] == ["sacrifice"] for verb in verbs):
        return fx.YOU
    helps = [isinstance(verb, _HELPING) or getattr(verb, "counter", "") == "power" for verb in verbs]
    if verbs and all(helps):
        return fx.YOU
    return fx.OPPONENT if verbs and all(isinstance(verb, _HARMING) for verb in verbs) else None
