"""Words of a standing ability that a player could as well take another way. Each gives the cause, if so."""

from __future__ import annotations

import re
from itertools import combinations, pairwise

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import CREATURE, said_of, side_in
from keyforge_rules.text.trees import contains, nodes_in

_LAST_OR_ALL = (
    "{} may be about the last part alone, or about all. Put it first, or give the parts a sentence each."
)
_BY_SO_MUCH = (fx.AddPower, fx.AddArmor, fx.KeyCost, fx.HandSize)
_KEY_COST = 6
_GAINS = (fx.Gain, fx.Draw, fx.MakeToken)
_LOSSES = (fx.Lose, fx.GainChains, drafts.ImpliedHand)
_USES = frozenset(("use", "reap", "fight"))
_MORE_DAMAGE = re.compile(r"\b(\d+ (extra|additional|more|bonus)|(extra|additional)( \d+)?) damage\b")
_PROVIDING = frozenset(("if", "while", "when", "as"))

_RESIZING = (fx.Excess, fx.Bounded, fx.Product, fx.Sum, fx.Fraction)


def last_rate(statements: drafts.Several, wording: Wording) -> str | None:
    """For "your keys cost -1 and your opponent's keys cost +1 for each …"."""
    *earlier, last = statements.abilities
    amounts = [one.amount for part in earlier for one in nodes_in(part, *_BY_SO_MUCH)]
    rated = any(contains(one.amount, fx.Product) for one in nodes_in(last, *_BY_SO_MUCH))
    if rated and amounts and type(amounts[-1]) is fx.Number and _is_joined_barely(statements, wording):
        return _LAST_OR_ALL.format('"For each"')
    return None


def last_time(statement: drafts.Has, wording: Wording) -> str | None:
    """For "it cannot be stunned and cannot be dealt damage during your turn"."""
    timed = [isinstance(one, fx.Cannot) and _is_in_a_turn(one.event) for one in statement.abilities]
    if timed[-1] and not all(timed) and _is_joined_barely(statement, wording):
        return _LAST_OR_ALL.format('"During"')
    return None


def _is_in_a_turn(event: fx.Event) -> bool:
    return isinstance(event.where, fx.PlayerIs) and event.step is None


def _is_joined_barely(node: fx.Node, wording: Wording) -> bool:
    said = wording.sentence_of(node)
    return "and" in said and (",", "and") not in pairwise(said)


def most_for_a_key(cost: fx.KeyCost, wording: Wording) -> str | None:
    """For "keys cost +1 for each …, to a maximum of 9"."""
    most = cost.amount.most if isinstance(cost.amount, fx.Bounded) else None
    if most and most > _KEY_COST and wording.sentence_of(cost).count("+") < 2:
        return (
            f'This may be the most that is added, or the whole cost. Write "+{most}", or "cannot cost more".'
        )
    return None


def cards_or_amount(trigger: fx.Triggered, wording: Wording) -> str | None:
    """After "one or more creatures are healed", "that many" may count them, or the damage."""
    if not (
        isinstance(trigger.event.cards, drafts.Counted) and all(ACTS[act].unit for act in trigger.event.acts)
    ):
        return None
    unnamed = (
        one for one in nodes_in(trigger.effect, drafts.AmountDone) if one.verb is None and not one.unit
    )
    if any("many" in wording.sentence_of(one) for one in unnamed):
        return '"That many" may be the cards, or the amount. Write "for each of them", or "that much".'
    return None


def lost_amber_gained(trigger: fx.Triggered, _: Wording) -> str | None:
    """In "if your opponent would lose æmber, you gain it instead", they may lose it still, or keep it."""
    gained = any(contains(gain, drafts.ThatAmber) for gain in nodes_in(trigger.effect, fx.Gain))
    if (
        trigger.before
        and trigger.event.acts == ("lose",)
        and gained
        and not isinstance(trigger.event.player, fx.You)
    ):
        return 'This may come from their pool, or from the supply. Write "steal it", or "gain that much".'
    return None


def replaced_by_whom(trigger: fx.Triggered, wording: Wording) -> str | None:
    """In "if a player would draw a card, discard a card instead", it may be that player who discards.

    In place of what your opponent would do, a gain is plainly yours, but a loss may be theirs.
    """
    event = trigger.event
    uses_theirs = (
        _USES.issuperset(event.acts) and event.cards and side_in(said_of(event.cards)) == fx.OPPONENT
    )
    anyones = isinstance(event.player, fx.PickPlayer | fx.EachPlayer)
    if not (trigger.before and (anyones or uses_theirs or isinstance(event.player, fx.Opponent))):
        return None
    open_deeds = _LOSSES + _GAINS if anyones else _LOSSES
    if event.cause == "reap" and isinstance(event.cards, drafts.OwnName | drafts.ThisCard):
        return None  # only its controller reaps with it
    for rather in nodes_in(trigger.effect, drafts.Instead):
        for deed in nodes_in(rather, drafts.Does):
            unsaid = isinstance(deed.player, fx.You) and wording.of(deed.player) != ["you"]
            if unsaid and contains(deed, *open_deeds) and not contains(deed, fx.Steal):
                return 'This may be for you to do, or for that player. Begin it with "you", or "they".'
    return None


def neighbors_before_splash(ability: fx.Timed | fx.Triggered, wording: Wording) -> str | None:
    """After a fight with splash-attack, "if the defender had no neighbors" asks what is no longer known."""
    over = "fight" in (ability.timings if isinstance(ability, fx.Timed) else ability.event.acts)
    for test in nodes_in(ability, drafts.Earlier) if over else ():
        placed = contains(test, fx.Beside) or any("flank" in one.state for one in nodes_in(test, fx.InState))
        splashes = any(word.text.startswith("splash") for word in wording.words)
        if placed and splashes and contains(test, drafts.Fought, fx.Foe):
            return 'Splash-attack may have changed this by then. Ask under "Before Fight:", or how it is now.'
    return None


def part_prevented(trigger: fx.Triggered, _: Wording) -> str | None:
    """After "prevent 1 of that damage", the game knows how much would have been dealt, and no more."""
    partly = any(contains(one, fx.Excess, fx.Bounded) for one in nodes_in(trigger.effect, drafts.OfDamage))
    if partly and contains(trigger.effect, drafts.AmountDone):
        return "This may be all the damage, or the part that is prevented. Give a number."
    for run in nodes_in(trigger.effect, fx.Sequence, drafts.Paragraph):
        for step, later in combinations(run.children(), 2):
            resizes = any(contains(one, *_RESIZING) for one in nodes_in(step, drafts.OfDamage))
            cases = contains(step, fx.If, fx.May) or contains(later, fx.If)
            if resizes and not cases and contains(later, drafts.Variable, drafts.AmountDone):
                return "This may be the damage as it was, or as it has been changed. Give a number."
    return None


def any_player_or_each(clause: drafts.Does | drafts.Shared, wording: Wording) -> str | None:
    """For "any player with 6 æmber loses 2", and "purge each Beast in any discard pile"."""
    if isinstance(clause, drafts.Does):
        players = [clause.player] if getattr(clause.player, "where", None) else []
    else:
        players = nodes_in(clause.cards, fx.PickPlayer) if type(clause.cards) is fx.Each else []
    openings = (wording.of(one)[:2] for one in players if isinstance(one, fx.PickPlayer))
    if any(said[:1] in (["any"], ["either"]) and said[1:] != ["1"] for said in openings):
        return 'This may be one player, or each. Write "a", or "each".'
    return None


def only_those_or_only_then(proviso: fx.While | drafts.Has, wording: Wording) -> str | None:
    """For "it can only be attacked by tokens while …": "only" may go with the tokens, or with "while"."""
    bans = nodes_in(proviso, fx.Cannot) if contains(proviso, fx.While) else []
    said = wording.sentence_of(proviso) if bans else []
    if "only" not in said:
        return None
    following = said[said.index("only") + 1 :]
    if said[0] in _PROVIDING or _PROVIDING.isdisjoint(following) or following[0] in _PROVIDING:
        return None
    for event in (one.event for one in bans):
        of_a_card = drafts.SUBJECT in (event.cards, event.other)
        objects = (one for one in (event.cards, event.other) if isinstance(one, fx.Each))
        narrowed = event.cause or any(
            set(said_of(one)) - ({CREATURE} if of_a_card else set()) for one in objects
        )
        if narrowed and (of_a_card or "if" not in following):
            return '"Only" may go with the cards, or the condition. Put that first, or write "only while".'
    return None


def extra_blow(ability: fx.Timed | fx.Triggered, wording: Wording) -> str | None:
    """As a fight begins, "2 extra damage" may add to the creature's own blow, or be dealt by itself."""
    blows = nodes_in(ability.effect, fx.DealDamage)
    if not blows:
        return None
    if isinstance(ability, fx.Timed):
        in_a_fight = "before fight" in ability.timings
    else:
        in_a_fight = ability.event.acts == ("fight",) and "after" not in wording.sentence_of(ability.event)
    if in_a_fight and _MORE_DAMAGE.search(" ".join(wording.sentence_of(blows[0]))) and len(blows) == 1:
        return (
            "This may add to the damage of the fight, or be dealt by itself. "
            'Write "deals +2 damage while attacking", or leave out "extra".'
        )
    return None
