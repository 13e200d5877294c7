"""The condition of an event: the parts that its own words say, and those that need a clause."""

from __future__ import annotations

from keyforge_rules import effects as fx


def provisos(event: fx.Event) -> list[fx.Condition]:
    """The parts of its condition that the event's own words do not say."""
    return [test for test in tests_of(event) if not (is_said(test, event) or turn_in(test, event))]


def tests_of(event: fx.Event) -> tuple[fx.Condition, ...]:
    """The parts of its condition."""
    return (
        event.where.conditions if isinstance(event.where, fx.And) else (event.where,) if event.where else ()
    )


def turn_in(test: fx.Condition, event: fx.Event) -> fx.Player | None:
    """Whose turn it must be, if that is what the test says."""
    return (
        test.player if isinstance(test, fx.PlayerIs) and test.state == "active" and not event.step else None
    )


def is_said(test: fx.Condition, event: fx.Event) -> bool:
    """Whether the event's own words say this, as "your second key" says how many there are."""
    match test:
        case fx.Compare(
            left=fx.Held(quantity="forged keys", color=None) as keys, comparison="==", right=fx.Number()
        ):
            return event.acts == ("forge",) and keys.player == event.player
        case fx.Compare(left=fx.Occurrences(event=counted)):
            return (counted.acts, counted.cards) == (event.acts, event.cards) and isinstance(
                event.cards, fx.Each
            )
        case fx.Is(where=(fx.InState(state="attacking"),)):
            return event.acts == ("destroy",) and test.cards == event.other
    return is_survival(test, event)


def is_survival(test: fx.Condition, event: fx.Event) -> bool:
    """Whether the test is that the card is still in play afterwards."""
    match test:
        case fx.Exists(
            cards=fx.Each(where=(), zones=(fx.Zone(pile="play", player=None),), among=fx.Those() as it)
        ):
            kills = event.acts == ("destroy",) and event.other and event.cause in (None, "fight")
            subject = "main" if event.cards and not kills else "other"
            is_risky = bool(kills) or event.acts in (("fight",), ("damage",), ("flip",))
            return is_risky and (it.of, it.role) == (event.label, subject)
    return False


def as_begun(event: fx.Event) -> fx.Event:
    """The event of an "after" trigger as its words put it: once there are two keys, the second was forged."""
    if event.acts != ("forge",):
        return event

    def begun(test: fx.Condition) -> fx.Condition:
        if isinstance(test, fx.Compare) and isinstance(test.right, fx.Number) and is_said(test, event):
            return test.replace(right=fx.Number(value=test.right.value - 1))
        return test.map(begun) if isinstance(test, fx.And) else test

    return event.replace(where=begun(event.where)) if event.where else event
