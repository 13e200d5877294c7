"""What the lowering passes share: fresh labels, and moving a choice to the front of an effect."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.diagnostics import MeaningError
from keyforge_rules.text.labels import defined_in, label_for, used_in
from keyforge_rules.text.narrowing import all_of, is_single, said_of, side_in
from keyforge_rules.text.trees import changed, contains, mapped, nodes_in, rewritten

N = TypeVar("N", bound=fx.Node)
_FIRST_FREE_LAYER = 1 << 20


class Labeller:
    """Hands out labels that no words have, for one card."""

    def __init__(self) -> None:
        self._layers = count(_FIRST_FREE_LAYER)

    def labelled(self, node: N) -> N:
        """The node, with a label if it had none."""
        return node if node.label is not None else changed(node, label=self.fresh())

    def fresh(self) -> int:
        """A label that nothing has yet."""
        return label_for(0, 0, next(self._layers))


class AmbiguityError(MeaningError):
    """A reference that could be taken in several ways.

    Each of the `readings` lists the labels of the words that it would then go back to. None stands for what
    has no words: `unsaid`.
    """

    def __init__(
        self,
        label: int | None,
        readings: list[list[int | None]],
        *,
        relation: str = "mean",
        unsaid: str = "this card",
    ) -> None:
        super().__init__("ambiguous", "", label)
        self.readings, self.relation, self.unsaid = readings, relation, unsaid

    def explained(self, words: Callable[[int | None], str | None]) -> str:
        """The message, given the words that each label came from."""

        def quoted(label: int | None) -> str:
            return f'"{said}"' if (said := words(label)) else self.unsaid

        ways = ", or ".join(" and ".join(map(quoted, reading)) for reading in self.readings)
        return f"This can be read in two ways: {quoted(self.label)} could {self.relation} {ways}. Say which."


def refusal(message: str, node: fx.Node, code: str = "unsupported-phrase") -> MeaningError:
    """The error that gives up on the ability, pointing at the node's words if it has any."""
    labels = [label for label in defined_in(node) if label < label_for(0, 0, _FIRST_FREE_LAYER)]
    return MeaningError(code, message, node.label if node.label in labels else min(labels, default=None))


def in_order(effects: Iterable[fx.Effect]) -> fx.Effect:
    """The effects as one."""
    parts = tuple(effects)
    return parts[0] if len(parts) == 1 else fx.Sequence(effects=parts)


def steps_of(effect: fx.Effect) -> list[fx.Effect]:
    """The reverse of `in_order`. Steps that later words ask about together stay one."""
    if not isinstance(effect, fx.Sequence) or effect.label is not None:
        return [effect]
    return [step for part in effect.effects for step in steps_of(part)]


def verbs_in(effect: fx.Node) -> set[type]:
    """The kinds of verb that it has."""
    return {type(node) for node in nodes_in(effect, fx.PlayerVerb)}


def without(tree: Any, *wrappers: type) -> Any:
    """The tree with each wrapper of these kinds, such as `Instead`, replaced by what it wraps."""
    return rewritten(tree, _unwrapped, *wrappers)


def _unwrapped(wrapper: fx.Node) -> fx.Node:
    return all_of(wrapper.filters) if isinstance(wrapper, drafts.Formerly) else next(wrapper.children())


def side_of(cards: fx.Cards, whole: fx.Node) -> fx.Player | None:
    """You or your opponent, if the ability says whose the cards are."""
    if isinstance(cards, fx.This):
        return fx.YOU
    if isinstance(cards, fx.Foe):
        return fx.OPPONENT if isinstance(cards.of, fx.This) else None
    if not isinstance(cards, fx.Those):
        return side_in(said_of(cards))
    if contains(whole, fx.TakeControl, fx.SetController):
        return None
    origin = next((node for node in nodes_in(whole) if node.label == cards.of), None)
    if isinstance(origin, fx.MakeToken):
        maker = changed(origin.player, label=None)
        return maker if maker in (fx.YOU, fx.OPPONENT) else None
    if isinstance(origin, fx.Event | fx.CardVerb):
        origin = getattr(origin, "other" if cards.role == "other" else "cards", None)
    return side_of(origin, whole) if isinstance(origin, fx.Cards) and origin != cards else None


def pointer_to(node: fx.Node) -> fx.Node:
    """The node that speaks again of labelled cards, players or values."""
    kind = (
        fx.Those
        if isinstance(node, fx.Cards)
        else fx.ThatPlayer
        if isinstance(node, fx.Player)
        else fx.ThatValue
    )
    return kind(of=node.label)


def taken_out(tree: N, fits: Callable[[Any], bool]) -> tuple[N, list[fx.Node]]:
    """The tree with a pointer in place of each labelled selector that fits, and those selectors."""
    selectors: list[fx.Node] = []

    def take(node: Any) -> Any:
        if node.label is not None and isinstance(node, fx.Cards | fx.Player | fx.Values) and fits(node):
            selectors.append(node)
            return pointer_to(node)
        return mapped(node, take)

    return take(tree), selectors


def with_targets_first(branch: fx.If) -> fx.Effect:
    """In "destroy a creature if it is damaged", the creature is chosen before it is tested."""
    tested = used_in(branch.condition)
    needed = tested | (used_in(branch.otherwise) if branch.otherwise else set())
    if not needed & defined_in(branch.then):
        return branch
    then, selectors = taken_out(branch.then, lambda node: node.label in needed)
    of_each = bool(tested & defined_in(branch.then)) and not asks_of_all(branch.condition, selectors)
    return after_choosing(selectors, changed(branch, then=then), one_by_one=of_each)


def asks_of_all(test: fx.Condition, selectors: list[fx.Node]) -> bool:
    """Whether it is one question about the cards together, as with "both", "any", "none" and "2 of them"."""
    groups = [pointer_to(one) for one in selectors if not is_single(one)]
    for asking in nodes_in(test, fx.Count, fx.Exists):
        cards = asking.cards
        while isinstance(cards, fx.Pick | fx.Each) and cards.among and not getattr(cards, "zones", ()):
            cards = cards.among
        if cards in groups:
            return True
    return False


def after_choosing(selectors: list[fx.Node], effect: fx.Effect, *, one_by_one: bool) -> fx.Effect:
    """The effect once the selectors are settled. With `one_by_one`, it is done for each that they give."""
    for selector in reversed(selectors):
        single = is_single(selector) or isinstance(selector, fx.PickPlayer | fx.PickValue)
        if one_by_one and not single:
            effect = fx.ForEach(over=selector, effect=effect)
        else:
            effect = fx.Sequence(effects=(fx.Choose(what=selector), effect))
    return effect
