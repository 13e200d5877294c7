"""Tests of the card on a token creature's hidden side.

They are meant once that side has been shown, or the token has left play: in its pile it is the printed card
again (TOKEN-7).
"""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import REMOVALS
from keyforge_rules.effects.terms import Pile
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import CREATURE, TOKEN, all_of, said_of
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten

_NO_TOKEN = fx.Non(filters=(TOKEN,))
PILES_AFTER: dict[object, Pile] = {
    **dict.fromkeys((fx.Destroy, fx.Discard, "destroy", "discard", "enter discard"), "discard"),
    **dict.fromkeys((fx.Archive, "archive"), "archives"),
    **dict.fromkeys((fx.Purge, "purge"), "purged"),
}
"""Where each verb or act that has one pile leaves its cards."""
_PRINTED = (
    fx.OfType,
    fx.OfHouse,
    fx.OfTrait,
    fx.Named,
    fx.Sharing,
    fx.WithKeyword,
    fx.Non,
    fx.Either,
    fx.Both,
)
_ALTERABLE = (fx.InState, fx.Having, fx.Total, fx.ControlledBy, fx.Beside, fx.Ranked)
_OF_A_FACE = (fx.OfHouse, fx.OfTrait, fx.Named, fx.Sharing, fx.WithKeyword, fx.WithAbility)
_WHICH_FACE = (
    "This may be about the token, or the card that it was made from. Ask it before the token leaves play, "
    'or name the pile, as in "that card from your discard pile".'
)


def _hides_a_face(node: fx.Node) -> bool:
    return isinstance(node, fx.Flip) and node.face != "up" and TOKEN not in said_of(node.cards)


def may_differ(test: fx.Node, effects: list[fx.Effect]) -> bool:
    """Whether the effects can change the answer. Once a face is shown, the test is about that face."""
    recast = any(_hides_a_face(n) or isinstance(n, fx.Modify) for effect in effects for n in nodes_in(effect))
    return contains(test, *_ALTERABLE) or (recast and contains(test, *_OF_A_FACE))


def with_old_faces(sentence: fx.Effect, done: list[fx.Effect]) -> fx.Effect:
    """In "each Mars creature flipped this way", the description is of a face that the flip has hidden."""
    flips = {n.label: n for one in done for n in nodes_in(one, fx.Flip) if n.label}

    def described(each: Any) -> Any:
        outcomes = (one.cards for one in each.where if isinstance(one, drafts.OutOf))
        flip = next(
            (flips[one.of] for one in outcomes if isinstance(one, fx.Those) and one.of in flips), None
        )
        if flip is None:
            return each
        if _hides_a_face(flip):
            old = [one for one in each.where if contains(one, *_OF_A_FACE, fx.Having) or one == _NO_TOKEN]
        else:
            old = [one for one in each.where if one == TOKEN]
        old = [one for one in old if not contains(one, drafts.OutOf, drafts.Formerly)]
        kept = (one for one in each.where if one not in old)
        return changed(each, where=(*kept, drafts.Formerly(filters=tuple(old)))) if old else each

    result: fx.Effect = rewritten(sentence, described, fx.Each) if flips else sentence
    return result


def departed_creatures(ability: fx.Node) -> dict[int | None, tuple[Pile | None, bool]]:
    """For each label of creatures that the ability takes out of play: their pile, and if they are tokens."""
    nodes = [] if isinstance(ability, fx.Replacement) else nodes_in(ability)
    described = {node.label: node for node in nodes if isinstance(node, fx.Cards | fx.MakeToken)}
    found: dict[int | None, tuple[Pile | None, bool]] = {}
    for node in nodes:
        if isinstance(node, fx.Event) and REMOVALS.issuperset(node.acts):
            pile = node.to or PILES_AFTER.get(node.acts[0])
        elif isinstance(node, fx.Put) or type(node) in PILES_AFTER:
            pile = node.to.pile if isinstance(node, fx.Put) else PILES_AFTER[type(node)]
        else:
            continue
        label = node.cards.of if isinstance(node.cards, fx.Those) else node.cards and node.cards.label
        cards = described.get(label) if label is not None else node.cards
        said = (CREATURE, TOKEN) if isinstance(cards, fx.MakeToken) else said_of(cards)
        if CREATURE in said and cards and not contains(cards, fx.Zone):
            found.update(dict.fromkeys({node.label, label} - {None}, (pile, TOKEN in said)))
    return found


def asks_only_type(tests: tuple[fx.Filter, ...]) -> bool:
    """Whether the tests are about nothing but a card's type."""
    return all(isinstance(part, fx.OfType | fx.Non | fx.Either) for one in tests for part in nodes_in(one))


def asks_of_hidden_face(tests: tuple[fx.Filter, ...], *, token: bool) -> bool:
    """Whether only the printed card could give the tests an answer that the ability does not know already."""
    parts = [part for one in tests for part in nodes_in(one)]
    if token and any(isinstance(part, fx.Having) and part.quantity == "icons" for part in parts):
        return True
    only_type = bool(tests) and asks_only_type(tests)
    return (token and only_type) or any(isinstance(one, fx.OfType) and one != CREATURE for one in tests)


def with_hidden_faces_tested(ability: fx.Ability) -> fx.Ability:
    """The ability, with such a card's type and bonus icons looked up in the pile that it went to."""
    departed = departed_creatures(ability) if contains(ability, fx.Those) else {}

    def tested(node: Any) -> Any:
        if not (isinstance(node.cards, fx.Those) and node.cards.of in departed):
            return node
        if _comes_first(node, node.cards.of, ability):
            return node
        pile, token = departed[node.cards.of]
        if isinstance(node, fx.Is) and not asks_of_hidden_face(node.where, token=token):
            if (
                token
                and CREATURE not in node.where
                and any(contains(one, fx.OfHouse, fx.OfTrait, fx.Sharing) for one in node.where)
            ):
                raise refusal(_WHICH_FACE, node, "ambiguous")
            return node
        if token and (isinstance(node, fx.ValuesOf) or getattr(node, "quantity", "").startswith("printed")):
            raise refusal(_WHICH_FACE, node, "ambiguous")
        if isinstance(node, fx.ValuesOf) or not (
            isinstance(node, fx.Is) or (token and getattr(node, "quantity", "icons") == "icons")
        ):
            return node
        if pile is None or pile in ("under", "grafted"):
            raise refusal("Where this card has gone is not known, and so neither is its hidden face.", node)
        found = fx.Each(among=node.cards, zones=(fx.Zone(pile=pile),))
        if isinstance(node, fx.Is):
            return fx.Exists(cards=changed(found, where=node.where))
        return changed(node, cards=found)

    result: fx.Ability = (
        rewritten(ability, tested, fx.Is, fx.Total, fx.ValuesOf, fx.ResolveIcons) if departed else ability
    )
    return result


def _comes_first(test: fx.Node, label: int, ability: fx.Ability) -> bool:
    """Whether it is asked before the verb that takes those cards out of play."""
    for node in nodes_in(ability):
        if node is test:
            return True
        gone = isinstance(node, fx.Event) and REMOVALS.issuperset(node.acts)
        if (gone or isinstance(node, fx.Put) or type(node) in PILES_AFTER) and label in _labels_of(node):
            return False
    return False


def _labels_of(node: Any) -> tuple[int | None, ...]:
    return node.label, getattr(node.cards, "label", None), getattr(node.cards, "of", None)


def with_shown_sides_tested(ability: fx.Ability) -> fx.Ability:
    """To ask what is printed on a token that has been shown, and not flipped, is to ask of that side."""
    if not contains(ability, fx.LookAt, fx.Reveal):
        return ability
    shown: set[int | None] = set()
    asking: list[fx.Node] = []
    branches = nodes_in(ability, fx.May, fx.If, fx.ChooseOne)
    unsure = [flip for one in branches for flip in nodes_in(one, fx.Flip)]
    maybe_flipped: list[fx.Node] = []
    turned = False
    for node in nodes_in(ability):
        if isinstance(node, fx.LookAt | fx.Reveal) and TOKEN in said_of(node.cards):
            shown |= {node.label, node.cards.label}
        elif node in unsure:
            turned = True
        elif isinstance(node, fx.Flip):
            shown.clear()
        elif isinstance(node, fx.Is) and getattr(node.cards, "of", 0) in shown and _is_printed(node.where):
            (maybe_flipped if turned else asking).append(node)

    def tested(test: fx.Is) -> fx.Is:
        hidden = fx.Facedown(filters=test.where)
        if any(test is one for one in maybe_flipped):
            return changed(test, where=(fx.Either(filters=(hidden, all_of((_NO_TOKEN, *test.where)))),))
        return changed(test, where=(hidden,)) if test in asking else test

    result: fx.Ability = rewritten(ability, tested, fx.Is)
    return result


def check_nothing_is_sought_under_a_token(ability: fx.Ability) -> None:
    """A player takes "the card under" a token for its hidden side, which is not a card under it."""
    piles = nodes_in(ability, fx.Zone)
    hosts = [one.host for one in piles if one.pile == "under" and one.host]
    if not hosts or any(one.to.pile == "under" for one in nodes_in(ability, fx.Put)):
        return
    named = {one.label: one for one in nodes_in(ability) if one.label}
    for host in hosts:
        origin = named.get(host.of, host) if type(host) is fx.Those else host
        made = type(origin) is fx.MakeToken or "make token" in getattr(origin, "acts", ())
        cards = origin.cards if type(origin) is fx.Event else origin
        if made or (isinstance(cards, fx.Cards) and TOKEN in said_of(cards)):
            message = 'A token is itself the facedown card. Write "that token creature".'
            raise refusal(message, host, "ambiguous")


def _is_printed(tests: tuple[fx.Filter, ...]) -> bool:
    parts = (part for one in tests for part in nodes_in(one, fx.Filter))
    return all(
        isinstance(one, _PRINTED) or getattr(one, "quantity", "") in ("icons", "power") for one in parts
    )


def with_undiscarded_settled(draft: fx.Ability) -> fx.Ability:
    """A card that a flip discards is taken from the pile at once, which stands for "instead of" that."""
    if not contains(draft, drafts.Undiscarded) or contains(draft, fx.Discard, fx.Destroy, fx.DealDamage):
        return draft
    flips = contains(draft, fx.Flip) or any(one.acts == ("flip",) for one in nodes_in(draft, fx.Event))
    asks_its_type = any(contains(one.condition, fx.OfType) for one in nodes_in(draft, fx.If))
    result: fx.Ability = rewritten(draft, lambda said: said.effect, drafts.Undiscarded)
    return result if flips and asks_its_type else draft
