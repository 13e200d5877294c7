"""Gives an ability the labels that the interpreter keeps its own notes under."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, Final, TypeVar, cast

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Act
from keyforge_rules.engine.core.records import EARLIER, RATIONED
from keyforge_rules.engine.interpreter.both_players import changing_sides_at_once, measured_at_once
from keyforge_rules.engine.queries.compilers import UnsupportedError, references, refers_to

N = TypeVar("N", bound=fx.Node)

FIRST_SPARE_LABEL: Final = 1000
_DONE_TOGETHER: Final = (
    fx.Destroy,
    fx.Put,
    fx.Archive,
    fx.Purge,
    fx.Flip,
    fx.TakeControl,
    fx.Ready,
    fx.Exhaust,
    fx.Stun,
    fx.Unstun,
    fx.Enrage,
    fx.Ward,
    fx.Heal,
    fx.Exalt,
    fx.AddCounters,
)
_MANY: Final = 3
_NO_PAIR: Final = "'the other' must be said of a verb that is done to exactly two cards"


def is_choice(node: fx.Node) -> bool:
    """Whether somebody, or chance, must settle what the node stands for."""
    if isinstance(node, fx.Ranked):
        return node.count is not None
    return isinstance(node, fx.Pick | fx.PickPlayer | fx.PickValue | fx.UpTo | fx.HalfOfLine)


def prepare(root: N) -> N:
    """The ability or effect with a label on each choice, and on each part of a labelled effect."""
    spare = count(FIRST_SPARE_LABEL)
    for _ in [node for node in root.walk() if isinstance(node, fx.Counterpart)]:
        verbs = [node for node in root.walk() if isinstance(node, fx.CardVerb)]
        verb = next((verb for verb in verbs if fx.Counterpart() in verb.walk()), None)
        if verb is None:
            raise UnsupportedError(_NO_PAIR)
        paired = _paired(verb, root, spare)
        root = cast(N, paired) if verb is root else swapped(root, verb, paired)
    at_once = measured_at_once(changing_sides_at_once(_with_something_done(root), spare), spare)
    prepared: N = _prepare(at_once, spare, choosing=False, reporting=False)
    return prepared


def _with_something_done(root: N) -> N:
    """After "up to 2" or "any number", choosing none is not doing it, for a later "if you do"."""
    for test in [node for node in root.walk() if isinstance(node, fx.Did)]:
        deed = next((node for node in root.walk() if node.label == test.of), test)
        verb = deed.effect if isinstance(deed, fx.May) else deed
        if isinstance(verb, fx.PlayerVerb) and any(map(_allows_none, verb.children())):
            some = fx.Compare(left=fx.ThatAmount(of=test.of), comparison=">=", right=fx.ONE)
            root = swapped(root, test, fx.And(conditions=(test, some)))
    return root


def _allows_none(node: fx.Node) -> bool:
    is_open = isinstance(node, fx.Pick) and (node.up_to or node.count is None) and not node.one_of_each
    return is_open or isinstance(node, fx.UpTo)


def _paired(verb: fx.CardVerb, root: fx.Node, spare: Iterator[int]) -> fx.CardVerb:
    """The verb with its `Counterpart` spelled out, as both of its cards but the one in hand."""
    named = {node.label: node for node in root.walk() if node.label is not None}

    def size(cards: fx.Node | None) -> int:
        match cards:
            case fx.This() | fx.Host() | fx.Foe():
                return 1
            case fx.Pick(count=fx.Number(value=value)) | fx.Ranked(count=fx.Number(value=value)):
                return value
            case fx.Together():
                return sum([size(part) for part in cards.parts])
            case fx.Those(role="main"):
                return size(named.get(cards.of))
            case fx.CardVerb() if cards is not verb:
                return size(cards.cards)
            case fx.Each(where=(), zones=()):
                return size(cards.among)
        return _MANY

    parts = verb.cards.parts if isinstance(verb.cards, fx.Together) else (verb.cards,)
    if size(verb.cards) != 2:
        raise UnsupportedError(_NO_PAIR)
    parts = tuple(
        [part.replace(label=part.label or next(spare)) if is_choice(part) else part for part in parts]
    )
    both = tuple([fx.Those(of=part.label or 0) if is_choice(part) else part for part in parts])
    member = next(spare)
    other = fx.Except(cards=fx.Together(parts=both), but=fx.Those(of=member))
    counterpart = next(node for node in verb.walk() if isinstance(node, fx.Counterpart))
    return swapped(verb.replace(cards=fx.Together(parts=parts, label=member)), counterpart, other)


def _prepare(node: Any, spare: Iterator[int], choosing: bool, reporting: bool) -> Any:
    node = _simplified(node, spare)
    if isinstance(node, fx.Timed | fx.Triggered | fx.Replacement | fx.AtWill) and node.per_turn:
        part = rationed_part(node.effect)
        node = swapped(node, part, part.replace(label=part.label or RATIONED))
    if isinstance(node, fx.Cost):
        return node.replace(effect=_prepare(node.effect, spare, True, True))
    wanted = (choosing and is_choice(node)) or (reporting and isinstance(node, fx.Effect))
    if node.label is None and (wanted or (choosing and isinstance(node, fx.EachPlayer))):
        node = node.replace(label=next(spare))
    if isinstance(node, fx.Effect):
        reporting = node.label is not None or isinstance(node, fx.Until)
        return _one_at_a_time(node.map(lambda child: _prepare(child, spare, True, reporting)), spare)
    if isinstance(node, fx.Entering):
        return node.map(lambda child: _prepare(child, spare, child is node.copy_of, False))
    choosing = choosing and not isinstance(node, fx.Condition | fx.Grant | fx.Triggered | fx.Replacement)
    return node.map(lambda child: _prepare(child, spare, choosing, False))


def upholding(ceiling: fx.Ceiling) -> Iterator[fx.Ability]:
    """The abilities that keep each of its players at or below it."""
    both = isinstance(ceiling.player, fx.EachPlayer) and ceiling.player.where is None
    most = fx.Number(value=ceiling.most)
    for player in (fx.YOU, fx.OPPONENT) if both else (ceiling.player,):
        if isinstance(player, fx.EachPlayer):
            raise UnsupportedError("a ceiling is for one player, or for both")
        if ceiling.cards is None:
            over = fx.Compare(left=fx.Held(quantity="amber", player=player), comparison=">", right=most)
            yield fx.Standing(
                condition=over, effect=fx.Lose(player=player, amount=fx.Excess(amount=fx.All(), over=most))
            )
        else:
            held = fx.Count(cards=fx.Each(among=ceiling.cards, where=(fx.ControlledBy(player=player),)))
            full = fx.Compare(left=held, comparison=">=", right=most)
            acts: tuple[Act, ...] = ("enter play", "take control")
            yield fx.Cannot(event=fx.Event(acts=acts, player=player, cards=ceiling.cards, where=full))


def rationed_part(effect: fx.Effect) -> fx.Effect:
    """What a "once per turn" ability does once its opening "if" has held and its "may" been accepted."""
    if isinstance(effect, fx.If) and effect.otherwise is None:
        return rationed_part(effect.then)
    if isinstance(effect, fx.May):
        return rationed_part(effect.effect)
    if isinstance(effect, fx.Sequence):
        first, *rest = effect.effects
        if all(isinstance(later, fx.If) and isinstance(later.condition, fx.Did) for later in rest):
            return rationed_part(first)
    return effect


def _simplified(node: fx.Node, spare: Iterator[int]) -> fx.Node:
    """The same meaning, in fewer questions or in terms of other nodes."""
    match node:
        case fx.Pick(among=fx.Each(zones=(zone,)) as among) if _from_any_open_pile(node, zone):
            return node.replace(among=among.replace(zones=(zone.replace(player=None),)))
        case fx.AtWill(per_turn=int()) if offer := next((n for n in node.walk() if type(n) is fx.May), None):
            # Making the move has accepted the offer.
            return swapped(node, offer, fx.Sequence(effects=(offer.effect,), label=offer.label))
        case fx.CardVerb(cards=fx.Pick(count=None, label=None) as pick) if _is_divided(node):
            return node.replace(cards=pick.among)
        case fx.Use() | fx.Play() if _is_open_pick(node.cards) or (
            isinstance(node, fx.Use) and neighbors_of(node.cards)
        ):
            label = node.cards.label or next(spare)
            body = node.replace(cards=fx.Those(of=label), label=None)
            loop = fx.ForEach(over=node.cards.replace(label=label), effect=body, label=node.label)
            return _simplified(loop, spare)
        case fx.CardVerb() | fx.MoveCounters() if several := _each_with_its_own_amount(node):
            label = several.label or next(spare)
            one = swapped(node.replace(label=None), several, fx.Those(of=label))
            return fx.ForEach(over=several.replace(label=label), effect=one, label=node.label)
        case fx.ForEach(over=fx.Cards() as cards, effect=fx.If(otherwise=None, label=None) as branch) if (
            _sorts_out(cards, branch)
        ):
            # TEXT-11: all are tested first, and those that pass are dealt with together.
            member, label = fx.Those(of=cards.label or 0), next(spare)
            test = fx.Where(condition=_renamed(branch.condition, member, fx.Those(of=label)))
            verb = branch.then.replace(cards=fx.Each(among=member, where=(test,), label=label))
            return fx.Sequence(effects=(fx.Choose(what=cards), verb), label=node.label)
        case fx.ForEach(over=fx.Cards() as cards, effect=fx.If(label=None) as branch) if _sorts_in_two(
            cards, branch
        ):
            return _sorted_in_two(cards, branch, spare).replace(label=node.label)
        case fx.ForEach(over=over) if _is_open_pick(over) and takes_turns(node.effect):
            return node.replace(over=over.replace(fresh=True, label=over.label or next(spare)))  # TEXT-10
        case fx.ForEach(over=fx.EachPlayer(where=None), effect=fx.Sequence(effects=effects)) if (
            _draws_afterwards(effects[:-1], effects[-1])
        ):
            # TEXT-2: both players discard before either draws.
            before = effects[0] if len(effects) == 2 else node.effect.replace(effects=effects[:-1])
            loops = [node.replace(effect=effect, label=None) for effect in (before, effects[-1])]
            return fx.Sequence(effects=tuple(loops), label=node.label)
        case fx.ForEach(over=over) if over.label is None and not isinstance(over, fx.Those):
            return node.replace(over=over.replace(label=next(spare)))
        case fx.Lasting() if (passing := _passing_in(node)) is not None:
            # Whom a creature fought is forgotten with the turn, and an upgrade can move, so note them now.
            label = passing.label or next(spare)
            lasting = swapped(node.replace(label=None), passing, fx.Those(of=label))
            return fx.Sequence(
                effects=(fx.Choose(what=passing.replace(label=label)), lasting), label=node.label
            )
        case fx.Lasting(duration=fx.Duration(span="while", condition=fx.Is() as test)) if _can_resume(
            node, test
        ):
            # LAST-3: it sleeps while the card fails the test, and ends only as the card leaves play.
            cards = fx.Each(among=test.cards, where=test.where)
            abilities = tuple([ability.replace(cards=cards) for ability in node.abilities])
            return node.replace(
                abilities=abilities, duration=fx.Duration(span="while in play", cards=test.cards)
            )
        case fx.Until(effect=fx.Reveal(cards=fx.Top() as top) | fx.LookAt(cards=fx.Top() as top)):
            # Cards that are only shown stay where they are, so each round goes one deeper.
            unseen = fx.Non(filters=(fx.Among(cards=fx.Those(of=EARLIER)),))
            return node.replace(effect=node.effect.replace(cards=top.replace(where=(*top.where, unseen))))
        case fx.TakeControl(until_gone=fx.Cards() as keeper):
            label = node.cards.label or next(spare)
            taken = fx.Those(of=label)
            held = fx.Modify(cards=taken, changes=(fx.SetController(player=node.player),))
            effects = (
                fx.Choose(what=node.cards.replace(label=label)),
                fx.Lasting(abilities=(held,), duration=fx.Duration(span="while in play", cards=keeper)),
                *([fx.Move(cards=taken, place=node.place)] if node.place else []),
            )
            return fx.Sequence(effects=effects, label=node.label)
    return node


def _each_with_its_own_amount(verb: fx.CardVerb | fx.MoveCounters) -> fx.Cards | None:
    """The cards of "heal up to 2 damage from each creature": a number is chosen for each."""
    cards = verb.source if isinstance(verb, fx.MoveCounters) else verb.cards
    if not isinstance(verb.__dict__.get("amount"), fx.UpTo) or _is_divided(verb):
        return None
    if isinstance(cards, fx.Each | fx.Together) or (isinstance(cards, fx.Pick) and cards.count != fx.ONE):
        return cards
    return None


def _sorts_out(cards: fx.Cards, branch: fx.If, verbs: tuple[type, ...] = _DONE_TOGETHER) -> bool:
    """Whether it is "destroy each creature if it is on a flank": one plain verb, for each that passes."""
    verb, member = branch.then, fx.Those(of=cards.label or 0)
    if not (isinstance(verb, verbs) and isinstance(verb, fx.CardVerb) and verb.cards == member):
        return False
    others = [part for child in verb.children() if child is not verb.cards for part in child.walk()]
    found = [part.label for part in branch.condition.walk()]
    return member not in others and not any(map(is_choice, others)) and references(verb).isdisjoint(found)


def _sorts_in_two(cards: fx.Cards, branch: fx.If) -> bool:
    """Whether it is "destroy each creature. If it is a token, purge it instead"."""
    verbs = (branch.then, branch.otherwise)
    destroys = any(isinstance(verb, fx.Destroy) for verb in verbs)
    return destroys and all(
        verb and _sorts_out(cards, branch.replace(then=verb), (fx.CardVerb,)) for verb in verbs
    )


def _sorted_in_two(cards: fx.Cards, branch: fx.If, spare: Iterator[int]) -> fx.Effect:
    """All are tested first (TEXT-11). Those that are spared are dealt with, and then the rest go together."""
    member, passing = fx.Those(of=cards.label or 0), fx.Those(of=next(spare))
    test = fx.Where(condition=_renamed(branch.condition, member, passing))
    sorting = fx.Choose(what=fx.Each(among=member, where=(test,), label=passing.of))
    verbs = [branch.then.replace(cards=passing)]
    verbs += (
        [branch.otherwise.replace(cards=fx.Except(cards=member, but=passing))] if branch.otherwise else []
    )
    verbs.sort(key=lambda verb: isinstance(verb, fx.Destroy))
    return fx.Sequence(effects=(fx.Choose(what=cards), sorting, *verbs))


def _renamed(node: N, old: fx.Those, new: fx.Those) -> N:
    return node.map(lambda child: new if child == old else _renamed(child, old, new))


def takes_turns(effect: fx.Effect) -> bool:
    """Whether the effect uses or plays cards, so that much can happen between one card and the next."""
    return any(
        isinstance(part, fx.Use | fx.Play | fx.PutIntoPlay | fx.ResolveAbility) for part in effect.walk()
    )


def picks_in_turn(cards: fx.Node) -> bool:
    """Whether a prepared loop over these picks each card only once the one before is dealt with (TEXT-10)."""
    return isinstance(cards, fx.Pick) and cards.fresh and (cards.up_to or cards.count is None)


def neighbors_of(cards: fx.Node) -> fx.Beside | None:
    """The filter by which these are all the neighbors of some card, if they are."""
    for test in cards.where if isinstance(cards, fx.Each) else ():
        if isinstance(test, fx.Beside) and test.adjacent and test.side == "either":
            return test
    return None


def _is_open_pick(cards: fx.Node) -> bool:
    """Whether it is "up to" or "any number of" cards in play or in your hand, with no other condition."""
    if not isinstance(cards, fx.Pick) or not isinstance(cards.among, fx.Each) or cards.count == fx.ONE:
        return False
    plain = fx.Pick(among=cards.among, count=cards.count, up_to=cards.count is not None, label=cards.label)
    return cards == plain and cards.among.zones in ((), (fx.Zone(pile="hand", player=fx.YOU),))


def _draws_afterwards(first: Sequence[fx.Effect], last: fx.Effect) -> bool:
    labels = {part.label for effect in first for part in effect.walk()}
    discards = any(isinstance(effect, fx.Discard) for effect in first)
    return discards and isinstance(last, fx.Draw | fx.Refill) and labels.isdisjoint(references(last))


def _can_resume(lasting: fx.Lasting, test: fx.Is) -> bool:
    """Whether an effect on some cards holds while they are controlled by a player, or have a counter."""
    on_them = all(
        isinstance(ability, fx.Modify) and ability.cards == test.cards for ability in lasting.abilities
    )
    return on_them and all(isinstance(part, fx.ControlledBy | fx.Having | fx.OfType) for part in test.where)


def _is_divided(node: fx.Node) -> bool:
    return isinstance(node, fx.Capture | fx.AddCounters | fx.DealDamage) and bool(node.divided)


def _passing_in(node: fx.Node) -> fx.Node | None:
    inner = (child for child in node.children() if not isinstance(child, fx.Effect | fx.Grant | fx.Triggered))
    return node if isinstance(node, fx.Foe | fx.Host) else next(filter(None, map(_passing_in, inner)), None)


def swapped(node: N, old: fx.Node, new: fx.Node) -> N:
    """The node with one that is inside it replaced."""
    return node.map(lambda child: new if child is old else swapped(child, old, new))


def _from_any_open_pile(pick: fx.Pick, zone: fx.Zone) -> bool:
    """Whether choosing the one card also chooses the pile, so that there is no need to ask for both."""
    is_open = zone.pile in ("discard", "purged", "play")
    return is_open and zone.player == fx.PickPlayer() and pick.count == fx.ONE and not pick.random


def _one_at_a_time(effect: fx.Effect, spare: Iterator[int]) -> fx.Effect:
    """A verb whose choices depend on each of its subjects in turn, as a loop over those."""
    for name in ("player", "source", "cards"):
        subject = effect.__dict__.get(name)
        if not isinstance(subject, fx.Holder) or subject.label is None:
            continue
        rest = [child for child in effect.children() if child is not subject]
        choices = [inner for child in rest for inner in child.walk() if is_choice(inner)]
        each_player = name == "player" and isinstance(subject, fx.EachPlayer)
        if each_player or (
            isinstance(subject, fx.Each) and any(refers_to(part, subject.label) for part in choices)
        ):
            part = fx.ThatPlayer(of=subject.label) if each_player else fx.Those(of=subject.label)
            body = effect.replace(label=None if effect.label is None else next(spare), **{name: part})
            return fx.ForEach(over=subject, effect=body, label=effect.label)
    return effect
