"""The guard on meanings that nobody would write: a card compared with itself, a test that cannot fail.

Such an ability comes of a pronoun that found the wrong words, or of a slip in the text. A description that
contradicts itself in so many words has been read as it was written, and is left to `checks.possibility`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from keyforge_rules import effects as fx
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import CREATURE, STABLE, description_of, opponent_of, said_of, side_in
from keyforge_rules.text.trees import contains, nodes_in

_OF_TWO = (
    fx.Compare, fx.Excess, fx.Overlap, fx.Is, fx.Between, fx.Swap, fx.SwapPiles, fx.Use, fx.Move, fx.Put,
    fx.Attach, fx.MoveCounters, fx.CopyOf, fx.Among,
)  # fmt: skip
_CHOICES = (fx.Pick, fx.Ranked, fx.PickPlayer, fx.PickValue, fx.EachPlayer, fx.UpTo)
_ALTERING = (
    fx.TakeControl,
    fx.SetController,
    fx.Swap,
    fx.Flip,
    fx.SetType,
    fx.Attach,
    fx.PutIntoPlay,
    fx.Play,
)
_IN_YOUR_TURN = frozenset(("play", "reap", "fight", "before fight", "action", "omni"))


def check_none_is_degenerate(abilities: Sequence[fx.Ability]) -> None:
    """Raises `MeaningError` where a part of one text's abilities comes out the same in every game."""
    for ability in abilities:
        if contains(ability, *_OF_TWO):
            _check_two_are_named(ability, abilities)
        if contains(ability, fx.Those) and not contains(ability, *_ALTERING, fx.ChooseOne):
            _check_tests_can_be_passed(ability)
        if contains(ability, fx.PreviousHouse):
            _check_house_is_chosen(ability)


def _check_two_are_named(ability: fx.Ability, siblings: Sequence[fx.Ability]) -> None:
    for node in nodes_in(ability, *_OF_TWO, fx.Modify, fx.Each):
        if any(_are_one(*pair) for pair in _pairs_in(node)) and not _is_one_case(node, siblings):
            raise refusal("As it stands, this is about one thing twice over. Name each of the two.", node)


def _is_one_case(node: fx.Node, abilities: Sequence[fx.Ability]) -> bool:
    """ "If a player has more than you" is spelt out for both players, and is idle for one of them."""
    if not isinstance(node, fx.Compare):
        return False
    tests = (test for ability in abilities for test in nodes_in(ability, fx.Compare))
    return any(
        test.comparison == node.comparison
        and _are_one(test.left, node.left) != _are_one(test.right, node.right)
        and type(test.left) is type(test.right)
        for test in tests
    )


def _pairs_in(node: fx.Node) -> Iterator[tuple[fx.Node | None, fx.Node | None]]:
    """The parts of the node that it sets against each other."""
    match node:
        case fx.Compare() | fx.Overlap():
            yield node.left, node.right
        case fx.Excess():
            yield node.amount, node.over
        case fx.Between() | fx.SwapPiles():
            yield node.first, node.second
        case fx.MoveCounters() if isinstance(node.source, fx.Player):
            yield node.source, node.to
        case fx.Swap():
            yield _again(node.cards), node.other
        case fx.Use():
            yield _again(node.cards), node.against
        case fx.Move():
            yield _again(node.cards), node.place.of
        case fx.Put():
            yield _again(node.cards), node.to.host
        case fx.Attach():
            yield _again(node.cards), node.host
        case fx.Modify():
            yield from ((_again(node.cards), one.of) for one in node.changes if isinstance(one, fx.CopyOf))
        case fx.Is():
            yield from ((_again(node.cards), _yardstick(test)) for test in node.where)
        case fx.Each(among=fx.Those()):
            for test in node.where:
                match test:
                    case fx.Non(filters=(fx.Among(cards=barred),)):
                        yield node.among, barred


def _again(cards: fx.Cards) -> fx.Cards | None:
    """How the rest of its own clause would speak of the cards."""
    if isinstance(cards, STABLE):
        return cards
    return None if cards.label is None else fx.Those(of=cards.label)


def _yardstick(test: fx.Filter) -> fx.Cards | None:
    """The card that the test holds another up to, in the very same respect."""
    match test:
        case fx.Having(amount=fx.Total() as total):
            return total.cards if (total.quantity, total.name) == (test.quantity, test.name) else None
        case fx.Sharing(values=fx.ValuesOf() as values):
            return values.cards
        case fx.Non(filters=(denied,)):
            return _yardstick(denied)
    return None


def _are_one(one: fx.Node | None, other: fx.Node | None) -> bool:
    if one is None or type(one) is not type(other) or isinstance(one, fx.Number) or contains(one, *_CHOICES):
        return False
    return other is not None and unlabelled(one) == unlabelled(other)


def _check_tests_can_be_passed(ability: fx.Ability) -> None:
    """After "destroy an artifact", nothing is "a creature destroyed this way"."""
    for node in nodes_in(ability, fx.Each, fx.Is):
        cards = node.among if isinstance(node, fx.Each) else node.cards
        if type(cards) is not fx.Those or cards.role != "main" or not node.where:
            continue
        origins = [one for one in nodes_in(ability, fx.Cards, fx.CardVerb, fx.Draw) if one.label == cards.of]
        if len(origins) != 1 or any(branch.otherwise for branch in nodes_in(ability, fx.If)):
            continue  # later words are spelt out in each branch, and may fit just one
        if any(_excludes(fact, test) for fact in _known_of(origins[0]) for test in node.where):
            message = "The cards that this points back to are never of this sort. Say which cards are meant."
            raise refusal(message, node, "unbound-reference")


def _known_of(origin: fx.Node) -> Iterator[fx.Filter]:
    """What holds of all the cards that a selector gives, or a verb is done to."""
    if isinstance(origin, fx.Draw):
        yield fx.OwnedBy(player=origin.player)
        return
    if getattr(origin, "splash", None):
        return
    cards = origin.cards if isinstance(origin, fx.CardVerb) else origin
    each = description_of(cards)
    zones = (cards.zone,) if isinstance(cards, fx.Top) else each.zones if each else ()
    if len(zones) == 1 and zones[0].player and zones[0].pile in ("hand", "deck", "discard"):
        yield fx.OwnedBy(player=zones[0].player)
    if not isinstance(cards, fx.Together):
        yield from said_of(cards)


def _excludes(fact: fx.Filter, test: fx.Filter) -> bool:
    if type(fact) is not type(test):
        return False
    if isinstance(fact, fx.OwnedBy | fx.ControlledBy):
        side = side_in((fx.ControlledBy(player=fact.player),))
        return side is not None and unlabelled(test.__dict__["player"]) == opponent_of(side)
    # A creature may be a token, which leaves play as a card of any type.
    return isinstance(fact, fx.OfType) and fact not in (test, CREATURE)


def _check_house_is_chosen(ability: fx.Ability) -> None:
    """In your turn, "if your opponent chose the same house as last turn" is about two turns gone by."""
    if not isinstance(ability, fx.Timed) or contains(ability.effect, fx.Ability):
        return
    theirs = fx.PlayerIs(player=fx.OPPONENT, state="active")
    if _IN_YOUR_TURN.issuperset(ability.timings) and theirs in map(
        unlabelled, nodes_in(ability, fx.PlayerIs)
    ):
        raise refusal("Your opponent chooses no house in your turn. Only their last is known.", ability)
