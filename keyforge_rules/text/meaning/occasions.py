"""Words that have a meaning only on some occasion: during a fight, or while an event is being replaced."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled, used_in
from keyforge_rules.text.meaning.replacing import check_whole_is_replaced
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import said_of
from keyforge_rules.text.trees import contains, nodes_in, rewritten

_IN_A_FIGHT = tuple(fx.InState(state=role) for role in ("attacking", "defending"))
_OPPONENTS = fx.ControlledBy(player=fx.OPPONENT)
_OF_AN_EVENT = (fx.Cancel, fx.AimFightDamage, fx.ResolveAsIcon)


def with_attacks_settled(draft: fx.Ability) -> fx.Ability:
    """The creature that a card "attacks" is simply its foe, so the ability must work only in an attack."""
    if not contains(draft, drafts.Attacking):
        return draft
    if _IN_A_FIGHT[0] not in map(unlabelled, nodes_in(draft)):
        _check_is_in_an_attack(draft, once=False)
    settled: fx.Ability = rewritten(draft, lambda word: word.cards, drafts.Attacking)
    return settled


def _check_is_in_an_attack(node: fx.Node, *, once: bool) -> None:
    """`once` is for words that are carried out under a label, and do not stay in force."""
    match node:
        case drafts.Attacking() if not once:
            message = (
                'This would also hold when it is attacked. Add "while it is attacking", or say "fights".'
            )
            raise refusal(message, node.cards)
        case fx.Timed() if not {"fight", "before fight"}.isdisjoint(node.timings):
            return
        case fx.Triggered() | fx.Replacement() if node.event.acts == ("fight",):
            return
        case fx.Ability():
            once = isinstance(node, fx.Timed)
    for child in node.children():
        _check_is_in_an_attack(child, once=once)


def _bans_a_place(ban: fx.Cannot) -> bool:
    """As "cannot be played on a flank" would, if the card had a place while it is in a hand."""
    tests = said_of(ban.event.cards) if ban.event.acts == ("play",) else ()
    tests = tuple(part for one in tests for part in (one.filters if isinstance(one, fx.Non) else (one,)))
    in_line = (one.state.endswith(("flank", "center")) for one in tests if isinstance(one, fx.InState))
    return any(in_line) or any(isinstance(one, fx.Beside | fx.Between) for one in tests)


def check_occasions(ability: fx.Ability) -> None:
    """Raises `MeaningError` for a verb or a test that could never do anything where it stands."""
    if contains(ability, *_OF_AN_EVENT) and not any(map(_comes_before_an_event, nodes_in(ability))):
        raise refusal('This needs something that is about to happen, as after "when … would".', ability)
    if (
        contains(ability, fx.InState)
        and _is_after_the_fight(ability)
        and not contains(ability, fx.Use)
        and _asks_who_is_fighting(ability.__dict__["effect"])
    ):
        raise refusal('By now the fight is over. Write "Before Fight:", or "the attacked creature".', ability)
    if any(map(_bans_a_place, nodes_in(ability, fx.Cannot))):
        message = (
            'A card has no place until it is played. Write "must be played on the left flank", or the like.'
        )
        raise refusal(message, ability)
    if contains(ability, fx.Search) and contains(ability, fx.Shuffle):
        _check_searched_deck_is_shuffled(ability)
    if contains(ability, fx.Allow) and any(map(_allows_out_of_turn, nodes_in(ability))):
        raise refusal("This would allow only the house: cards are used in one's own turn.", ability)
    for node in nodes_in(ability, fx.Search, fx.SwapPiles, fx.Replacement, fx.Is, fx.Each, fx.Modify):
        if isinstance(node, fx.Search) and used_in(ability).isdisjoint((node.label, node.cards.label)):
            raise refusal('Say what is done with the card, as in "and put it into your hand".', node)
        if isinstance(node, fx.SwapPiles) and {
            unlabelled(one.player or fx.YOU) for one in (node.first, node.second)
        } == {fx.YOU, fx.OPPONENT}:
            raise refusal("A player's cards go only to their own piles (LEAVE-1).", node)
        if isinstance(node, fx.Replacement):
            check_whole_is_replaced(node)
        if _has_itself_on_the_other_side(node) and not _changes_control(ability, node):
            message = '"You" is whoever controls this card, so your opponent never does. Speak of its owner.'
            raise refusal(message, node)


def _check_searched_deck_is_shuffled(ability: fx.Ability) -> None:
    searched = (zone for search in nodes_in(ability, fx.Search) for zone in nodes_in(search, fx.Zone))
    owners = {unlabelled(zone.player) for zone in searched if zone.pile == "deck" and zone.player}
    shuffles = nodes_in(ability, fx.Shuffle)
    if owners == {fx.OPPONENT} and all(isinstance(one.player, fx.You) for one in shuffles):
        raise refusal('Say whose deck is shuffled, as in "your opponent shuffles their deck".', shuffles[0])


def _allows_out_of_turn(node: fx.Node) -> bool:
    match node:
        case (
            fx.While(condition=fx.PlayerIs(state="active", player=fx.Opponent(of=fx.You())))
            | fx.Lasting(duration=fx.Duration(span="during next turn", player=fx.Opponent(of=fx.You())))
        ):
            allowed = (one for one in node.abilities if isinstance(one, fx.Allow) and not one.only)
            return any(isinstance(one.player, fx.You) for one in allowed)
    return False


def _comes_before_an_event(node: fx.Node) -> bool:
    if isinstance(node, fx.Timed):
        return "before fight" in node.timings
    return isinstance(node, fx.Replacement) or (isinstance(node, fx.Triggered) and node.before)


def _is_after_the_fight(ability: fx.Ability) -> bool:
    if isinstance(ability, fx.Timed):
        return {"fight", "reap"}.issuperset(ability.timings)
    return isinstance(ability, fx.Triggered) and ability.event.acts == ("fight",) and not ability.before


def _asks_who_is_fighting(node: fx.Node) -> bool:
    """What lasts may ask it in a later fight."""
    return node in _IN_A_FIGHT or (
        not isinstance(node, fx.Ability) and any(map(_asks_who_is_fighting, node.children()))
    )


def _has_itself_on_the_other_side(node: fx.Node) -> bool:
    match node:
        case fx.Is(cards=fx.This()) | fx.Each(among=fx.This()):
            return _OPPONENTS in map(unlabelled, node.where)
        case fx.Modify(cards=fx.This()):
            return fx.SetController(player=fx.OPPONENT) in map(unlabelled, node.changes)
    return False


def _changes_control(ability: fx.Ability, asking: fx.Node) -> bool:
    """Whether the ability can go on with the same "you" after its card has changed sides."""
    if isinstance(asking, fx.Modify):
        return contains(ability, fx.Lasting)
    watched = any({"take control", "swap"} & {*event.acts} for event in nodes_in(ability, fx.Event))
    return watched or contains(ability, fx.TakeControl, fx.Swap, fx.Lasting)
