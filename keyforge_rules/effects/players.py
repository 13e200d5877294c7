"""Players. A verb whose player stands for several runs once for each, the label bound to that one."""

from keyforge_rules.effects.base import Cards, Condition, Player


class You(Player):
    """The controller of the ability, settled as it runs."""


class Opponent(Player):
    """The opponent of `of`."""

    of: Player = You()


class ActivePlayer(Player):
    """The player whose turn it is."""


class EachPlayer(Player):
    """Every player for whom `where` holds, which sees each as `ThatPlayer`. In a pattern: any of them."""

    where: Condition | None = None


class PickPlayer(Player):
    """One player, chosen as the effect resolves, from those for whom `where` holds."""

    where: Condition | None = None


class ControllerOf(Player):
    """Who controls the cards, or did when they were last in play."""

    cards: Cards


class OwnerOf(Player):
    """Whose deck the cards began in."""

    cards: Cards


class ThatPlayer(Player):
    """The labelled player; for a labelled event or effect, the player who did it."""

    of: int


YOU = You()
OPPONENT = Opponent()
