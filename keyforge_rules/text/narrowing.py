"""Operations on selectors that building and lowering share."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.text import drafts
from keyforge_rules.text.trees import changed

CREATURE = fx.OfType(type="creature")
TOKEN = fx.InState(state="token")
CHOOSERS = (fx.Pick, fx.Ranked, drafts.Counted, drafts.Alternatives)
STABLE = (fx.This, fx.Host, fx.Giver, fx.Those, fx.Foe)
_UNDESCRIBED = (fx.This, fx.Host, fx.Giver, fx.Those, drafts.OwnName, drafts.ThisCard, drafts.Pronoun)


def narrowed(cards: fx.Cards, *filters: fx.Filter) -> fx.Cards:
    """Those of the cards that pass the filters too. A choice is made among them."""
    match cards:
        case fx.Each():
            return changed(cards, where=(*cards.where, *filters))
        case fx.Pick():
            return changed(cards, among=narrowed(cards.among, *filters))
        case drafts.Counted() | fx.Except():
            return changed(cards, cards=narrowed(cards.cards, *filters))
        case fx.Together() | drafts.Alternatives():
            return changed(cards, parts=tuple(narrowed(part, *filters) for part in cards.parts))
    return fx.Each(among=cards, where=filters)


def description_of(cards: fx.Node | None) -> fx.Each | None:
    """The description that the cards are chosen or counted by, if there is just one."""
    match cards:
        case fx.Each():
            return cards
        case fx.Pick() | fx.Ranked():
            return description_of(cards.among)
        case drafts.Counted():
            return description_of(cards.cards)
    return None


def descriptions_in(cards: fx.Node | None) -> list[fx.Each]:
    """Each description that the cards are drawn from: several in a list, and none of what is excepted."""
    match cards:
        case fx.Together() | drafts.Alternatives():
            return [each for part in cards.parts for each in descriptions_in(part)]
        case fx.Pick() | fx.Ranked():
            return descriptions_in(cards.among)
        case drafts.Counted() | fx.Except():
            return descriptions_in(cards.cards)
    return [cards] if isinstance(cards, fx.Each) else []


def with_each_phrase(cards: fx.Cards, change: Callable[[fx.Cards], fx.Cards]) -> fx.Cards:
    """The cards with a change to each simple noun phrase: to each of a list, and to none that is excepted."""
    match cards:
        case fx.Together() | drafts.Alternatives():
            return changed(cards, parts=tuple(with_each_phrase(part, change) for part in cards.parts))
        case fx.Except():
            return changed(cards, cards=with_each_phrase(cards.cards, change))
        case fx.Pick(among=fx.Together() | fx.Except()):
            return changed(cards, among=with_each_phrase(cards.among, change))
    return change(cards)


def said_of(cards: fx.Node | None) -> tuple[fx.Filter, ...]:
    """What the words for the cards say of them all."""
    match cards:
        case fx.Together() | drafts.Alternatives():
            described = [said_of(part) for part in cards.parts if not isinstance(part, _UNDESCRIBED)]
            first, *others = described or [()]
            return tuple(one for one in first if all(one in other for other in others))
        case fx.Each(among=drafts.Definite() as earlier) | fx.Pick(among=drafts.Definite() as earlier):
            return earlier.where + getattr(cards, "where", ())
        case fx.Pick() | fx.Ranked():
            return said_of(cards.among)
        case fx.Except() | drafts.Counted():
            return said_of(cards.cards)
        case fx.Each() | fx.Top() | drafts.Definite():
            return cards.where
    return (CREATURE,) if isinstance(cards, fx.Foe | fx.HalfOfLine | drafts.Fought) else ()


def side_in(where: Iterable[fx.Filter]) -> fx.Player | None:
    """You or your opponent, if the description says that the cards are friendly or enemy."""
    sides = (changed(one.player, label=None) for one in where if isinstance(one, fx.ControlledBy))
    return next((side for side in sides if side in (fx.YOU, fx.OPPONENT)), None)


def is_out_of_play(where: Iterable[fx.Filter]) -> bool:
    """Whether the description names a pile."""
    return any(zone.pile != "play" for one in where if isinstance(one, drafts.Located) for zone in one.zones)


def as_filters(cards: fx.Cards) -> tuple[fx.Filter, ...]:
    """The test of being one of the cards."""
    each = cards.among if isinstance(cards, fx.Pick) else cards
    if isinstance(each, fx.Each) and each.among is None:
        points_at_itself = any(isinstance(n, fx.Those) and n.of == each.label for n in each.walk())
        if not points_at_itself:
            return each.where
    return (fx.Among(cards=cards),)


def again(cards: fx.Cards) -> fx.Cards:
    """The same cards once more, with no new choice. Without a label, that points at nothing."""
    return cards if isinstance(cards, STABLE) else fx.Those(of=cards.label or 0)


def is_stable(cards: fx.Cards) -> bool:
    """Whether saying it twice means the same cards twice."""
    return isinstance(cards, STABLE)


def is_single(cards: fx.Node | None) -> bool:
    """Whether it is at most one card."""
    match cards:
        case fx.Top(zone=fx.Zone(player=fx.EachPlayer())):
            return False
        case fx.Pick() | fx.Ranked() | fx.Top():
            return isinstance(cards.count, fx.Number) and cards.count.value == 1 and not _one_of_each(cards)
        case drafts.Alternatives():
            return all(map(is_single, cards.parts))
        case fx.Each(among=fx.This() | fx.Host() | fx.Giver()):
            return True
    return isinstance(cards, fx.This | fx.Host | fx.Giver | fx.Foe)


def is_one_card(cards: fx.Cards) -> bool:
    """Whether the words are for one card, before any reference among them is bound."""
    return is_single(cards) or (isinstance(cards, drafts.Referring) and not getattr(cards, "plural", False))


def is_one_for_each_player(cards: fx.Cards) -> bool:
    """Whether it is picked from each player's cards in turn, as "a card from each player's hand" is."""
    each = description_of(cards)
    parts = [part for one in (*each.where, *each.zones) for part in (one, *one.children())] if each else []
    return any(
        isinstance(part, fx.Zone | fx.ControlledBy) and isinstance(part.player, fx.EachPlayer)
        for part in parts
    )


def _one_of_each(cards: fx.Cards) -> bool:
    return isinstance(cards, fx.Pick) and cards.one_of_each


def all_of(filters: Iterable[fx.Filter]) -> fx.Filter:
    """One filter that needs them all."""
    parts = tuple(filters)
    return parts[0] if len(parts) == 1 else fx.Both(filters=parts)


def parts_of(one: fx.Filter) -> tuple[fx.Filter, ...]:
    """The reverse of `all_of`."""
    return one.filters if isinstance(one, fx.Both) else (one,)


def same_player(player: fx.Player) -> fx.Player:
    """The node that speaks of the same player once more."""
    return player if player.label is None else fx.ThatPlayer(of=player.label)


def opponent_of(player: fx.Player) -> fx.Player:
    """The other player."""
    return player.of if isinstance(player, fx.Opponent) else fx.Opponent(of=player)


def reaches_next_turn(node: fx.Node) -> bool:
    """Whether it is an effect that waits for, or lasts into, somebody's next turn."""
    return isinstance(node, fx.Lasting) and getattr(node.duration, "span", "").endswith("next turn")


def can_recur(event: fx.Event) -> bool:
    """Whether it can happen to one card again and again, so that its cards and its times differ in number."""
    return any(ACTS[act].alters for act in event.acts)
