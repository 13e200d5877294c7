"""Lists and small words."""

from __future__ import annotations

from typing import TypeVar

from keyforge_rules.text.building.registry import builds

T = TypeVar("T")
ALL = frozenset(("each", "every", "all", "both"))


@builds
def items(*parts: T) -> tuple[T, ...]:
    return parts


@builds
def joined(left: tuple[T, ...], right: tuple[T, ...]) -> tuple[T, ...]:
    return left + right


@builds
def flattened(parts: tuple[T | tuple[T, ...], ...]) -> tuple[T, ...]:
    return tuple(item for part in parts for item in (part if isinstance(part, tuple) else (part,)))


@builds
def nothing() -> None:
    return None


@builds
def splash_attack() -> str:
    return "splash-attack"
