"""What "they" stands for, where "a player" or "each player" only describes a card, a pile or a turn.

Such words match either player, and single out neither. A player who acts, or is looped over, is singled out.
"""

from __future__ import annotations

from collections.abc import Iterator

from keyforge_rules import effects as fx
from keyforge_rules.text.labels import used_in
from keyforge_rules.text.meaning.rewriting import Labeller, refusal
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten, with_replaced

_SINGLING_OUT = (fx.Effect, fx.Ability, fx.Duration)
_UNTOLD = 'This player is not singled out here. Begin "each player who …", or write "its controller".'


def with_open_players_named(ability: fx.Ability, labels: Labeller) -> fx.Ability:
    """The ability with "the active player" or "its controller" for each such "they". Raises for any other."""
    if not (contains(ability, fx.ThatPlayer) and contains(ability, fx.EachPlayer)):
        return ability
    for path in _paths(ability):
        *above, holder, anyone = path
        assert isinstance(anyone, fx.EachPlayer)
        pointer = fx.ThatPlayer(of=anyone.label or 0)
        if _pointers(ability, anyone) == _pointers(anyone, anyone) or _is_singled_out(path, ability):
            continue
        meant: fx.Player
        if anyone.where is None and isinstance(holder, fx.PlayerIs) and holder.state == "active":
            meant = fx.ActivePlayer()
        elif isinstance(holder, fx.ControlledBy | fx.OwnedBy) and _is_taken_card_by_card(path, ability):
            each = labels.labelled(above[-1])
            ability = with_replaced(ability, above[-1], each)
            side = fx.ControllerOf if isinstance(holder, fx.ControlledBy) else fx.OwnerOf
            meant = side(cards=fx.Those(of=each.label))
        else:
            raise refusal(_UNTOLD, anyone, "ambiguous")
        return with_open_players_named(_with_named(ability, pointer, meant), labels)
    return ability


def _paths(node: fx.Node, *above: fx.Node) -> Iterator[tuple[fx.Node, ...]]:
    """For each labelled "each player", the nodes from the root down to it."""
    if isinstance(node, fx.EachPlayer) and node.label is not None:
        yield (*above, node)
    for child in node.children() if contains(node, fx.EachPlayer) else ():
        yield from _paths(child, *above, node)


def _pointers(tree: fx.Node, anyone: fx.Node) -> int:
    return sum(one.of == anyone.label for one in nodes_in(tree, fx.ThatPlayer))


def _is_singled_out(path: tuple[fx.Node, ...], ability: fx.Ability) -> bool:
    *above, holder, anyone = path
    if isinstance(holder, fx.Event):
        return anyone is not holder.by
    if isinstance(holder, fx.Zone) and isinstance(event := above[-1], fx.Event):  # it is the event's player
        return event.player is None and {"play", "reveal", "enter pile"}.isdisjoint(event.acts)
    if isinstance(holder, fx.Zone) and not any(isinstance(one, fx.Amount | fx.Condition) for one in above):
        # "Discard each player's hand. They draw 3 cards": both do, and nothing differs between them.
        deeds = [one for one in nodes_in(ability, fx.PlayerVerb) if _pointers(one.player, anyone)]
        alike = all(used_in(one) == {anyone.label} for one in deeds)
        return alike and len(deeds) == _pointers(ability, anyone)
    twice = sum(one.label == anyone.label for one in nodes_in(ability, fx.EachPlayer)) > 1
    return twice or isinstance(holder, _SINGLING_OUT)


def _is_taken_card_by_card(path: tuple[fx.Node, ...], ability: fx.Ability) -> bool:
    """Whether the cards that the player describes are in hand one at a time wherever "they" is said."""
    *above, user, each, _, anyone = path
    if not isinstance(each, fx.Each) or getattr(user, "cards", None) is not each:
        return False
    if isinstance(user, fx.Event):
        return not (user.together or isinstance(above[-1], fx.Occurrences))
    inside = _pointers(user, anyone) == _pointers(ability, anyone)
    return inside and isinstance(user, fx.Modify | fx.CardVerb)


def _with_named(ability: fx.Ability, pointer: fx.Player, meant: fx.Player) -> fx.Ability:
    def named(node: fx.Node) -> fx.Node:
        return meant if changed(node, label=None) == pointer else node

    renamed: fx.Ability = rewritten(ability, named, fx.ThatPlayer)
    return renamed
