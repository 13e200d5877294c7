"""Labels. In a draft a label encodes the words that a node came from; in the AST, labels count from 1."""

from __future__ import annotations

from typing import Any, TypeVar

from keyforge_rules.effects import Did, Node, ThatAmount, ThatPlayer, ThatValue, Those
from keyforge_rules.text.trees import changed, nodes_in, rewritten

N = TypeVar("N", bound=Node)

_POINTER_KINDS = (Those, ThatPlayer, ThatAmount, ThatValue, Did)
POINTERS = frozenset(_POINTER_KINDS)
_BITS = 13
_MASK = (1 << _BITS) - 1


def label_for(start: int, end: int, layer: int = 0) -> int:
    """The label of the words `start` to `end`. Layers tell apart the nodes that one phrase gives."""
    return (layer << _BITS | start) << _BITS | end


def start_of(label: int) -> int:
    """The index of the label's first word."""
    return label >> _BITS & _MASK


def end_of(label: int) -> int:
    """The index after the label's last word."""
    return label & _MASK


def shifted(draft: N, words: int) -> N:
    """The draft as it would be, had that many words come before it."""
    step = label_for(words, words)

    def shift(node: Any) -> Node:
        if type(node) in POINTERS:
            node = changed(node, of=node.of + step)
        return node if node.label is None else changed(node, label=node.label + step)  # type: ignore[no-any-return]

    result: N = rewritten(draft, shift)
    return result


def defined_in(node: Node) -> set[int]:
    """The labels that the tree's nodes bear."""
    return {each.label for each in nodes_in(node) if each.label is not None}


def used_in(node: Node) -> set[int]:
    """The labels that the tree points at."""
    return {each.of for each in nodes_in(node, *_POINTER_KINDS)}


def repointed(node: N, old: int | None, new: int | None) -> N:
    """The tree with what pointed at one label pointing at another."""
    result: N = rewritten(node, lambda n: changed(n, of=new) if n.of == old else n, *_POINTER_KINDS)
    return result


def relabelled(node: N, new: dict[int, int]) -> N:
    """The tree with these labels exchanged for others, both where they are borne and where they are named."""

    def relabel(each: Any) -> Any:
        if type(each) in POINTERS and each.of in new:
            each = changed(each, of=new[each.of])
        return changed(each, label=new[each.label]) if each.label in new else each

    result: N = rewritten(node, relabel) if new else node
    return result


def unlabelled(node: N) -> N:
    """The tree with no labels."""
    result: N = rewritten(node, lambda each: each if each.label is None else changed(each, label=None))
    return result


def without_unused(node: N) -> N:
    """The tree with only the labels that something points at."""
    used = used_in(node)
    result: N = rewritten(node, lambda n: n if n.label is None or n.label in used else changed(n, label=None))
    return result


def renumbered(node: N) -> N:
    """The tree with its labels counted from 1, in order of first appearance."""
    borne = dict.fromkeys(each.label for each in nodes_in(node) if each.label is not None)
    return relabelled(node, {label: number for number, label in enumerate(borne, 1)})
