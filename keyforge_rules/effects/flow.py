"""Effects made of other effects. After a loop, a label inside it stands for all its rounds together."""

from typing import Literal

from keyforge_rules.effects.base import Ability, Amount, Cards, Condition, Effect, Node, Player
from keyforge_rules.effects.events import Event
from keyforge_rules.effects.players import YOU


class Sequence(Effect):
    """Two or more effects in order. One holds another only where that one has a label."""

    effects: tuple[Effect, ...]


class If(Effect):
    """One effect or the other. "A. If so, B instead" is `If(so, B, otherwise=A)`."""

    condition: Condition
    then: Effect
    otherwise: Effect | None = None


class May(Effect):
    """An effect that can be declined. `player` is who the text offers it to (TEXT-3 says who decides)."""

    effect: Effect
    player: Player = YOU


class ChooseOne(Effect):
    """One of the options: "Choose one:", or effects joined by "or"."""

    options: tuple[Effect, ...]
    player: Player = YOU


class Choose(Effect):
    """A choice of cards, a player or values, made for later text to use.

    `player` makes it: the text's subject. Only one whom the text names so decides in the active
    player's place.
    """

    what: Node
    player: Player = YOU


class Times(Effect):
    """The effect, `count` times over, with fresh choices each time."""

    count: Amount
    effect: Effect


class ForEach(Effect):
    """The effect once for each of the cards, players or values, with the label of `over` bound to it."""

    over: Node
    effect: Effect


class Until(Effect):
    """The effect again and again, until the condition holds, it cannot be done, or (`may_stop`) by choice.

    A condition that refers to the effect is tested after each round, and any other before each.
    """

    effect: Effect
    condition: Condition | None = None
    may_stop: bool = False


class Repeat(Effect):
    """Runs "this" whole effect again, or the "preceding" sentences once more (TEXT-14).

    `player` is "you" in the repetition. `on` takes the place of the first choice of cards.
    `only_in_full` allows it only if there are enough cards for every choice.
    """

    scope: Literal["this", "preceding"] = "this"
    player: Player = YOU
    on: Cards | None = None
    only_in_full: bool = False


class Duration(Node):
    """How long a lasting effect holds.

    The three spans that name a next turn are about `player`'s. "while in play" lasts until `cards` leave
    play, and "while" until `condition` first fails. "indefinitely" ends with the cards that it is about.
    It ends early once the event `until` next happens.
    """

    span: Literal[
        "this turn",
        "during next turn",
        "until next turn",
        "through next turn",
        "while in play",
        "while",
        "indefinitely",
    ] = "this turn"
    player: Player | None = None
    cards: Cards | None = None
    condition: Condition | None = None
    until: Event | None = None


class Lasting(Effect):
    """Constant or triggered abilities that hold for a while, or with `once` for the next time only.

    Choices in their subjects are made now; descriptions and amounts stay live (LAST-1).
    """

    abilities: tuple[Ability, ...]
    duration: Duration = Duration()
    once: bool = False
