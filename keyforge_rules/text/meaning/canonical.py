"""The last pass: of the trees that mean the same, the one that stands for them all."""

from __future__ import annotations

from typing import Any, get_args

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.effects.terms import Act, EntryState, Timing
from keyforge_rules.text.labels import defined_in, relabelled, used_in
from keyforge_rules.text.narrowing import CREATURE, all_of, description_of, opponent_of, parts_of
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten

_FILTER_ORDER = (
    fx.OfType, fx.ControlledBy, fx.OwnedBy, fx.OfHouse, fx.OfTrait, fx.Named, fx.InState, fx.WithKeyword,
    fx.WithAbility, fx.Having, fx.Sharing, fx.Beside, fx.Between, fx.AttachedTo, fx.Among, fx.Either, fx.Both,
    fx.Non, fx.Where, fx.Hosting, fx.Culprit,
)  # fmt: skip
_NONE = fx.Number(value=0)
_OF_ANY_HOUSE = fx.Sharing(values=fx.EveryValue(attribute="house"))
_ANY = (fx.EachPlayer(), fx.Each())
_OPPOSITES = {"<": ">=", "<=": ">", ">=": "<", ">": "<="}
_FAR = 1 << 80  # beyond every label that words have
_SAID_AS_KEYWORDS = ("entrench", "treachery", "versatile")


def canonical(ability: fx.Ability) -> fx.Ability:
    """The ability in its canonical form, with only the labels that it needs."""
    rules = _KEEPING_SOURCES if _replaces_amber(ability) else _RULES
    simplifier = _Simplifier(used_in(ability), rules)
    while True:
        named = _with_foes_named(ability) if contains(ability, fx.Foe) else ability
        if (used := used_in(named)) != simplifier.used:
            simplifier = _Simplifier(used, rules)
        changes, ability = simplifier.changes, simplifier.simplified(named)
        if simplifier.changes == changes:
            return _as_keyword(_with_options_apart(ability))


class _Simplifier:
    """Applies each node's rule once, innermost first, and drops every label but those `used`."""

    def __init__(self, used: set[int], rules: dict[type, Any]) -> None:
        self.used, self.rules = used, rules
        self.changes = 0
        self.simplest: dict[int, fx.Node] = {}
        """By identity, the trees in which no rule found anything to do."""

    def simplified(self, node: Any) -> Any:
        if id(node) in self.simplest:
            return node
        changes = self.changes
        node = node.map(self.simplified)
        if node.label is not None and node.label not in self.used:
            node = changed(node, label=None)
        if (rule := self.rules.get(type(node))) and (simpler := rule(node)) is not node and simpler != node:
            self.changes += 1
            return simpler
        if self.changes == changes:
            self.simplest[id(node)] = node
        return node


def _with_foes_named(ability: fx.Ability) -> fx.Ability:
    """The creature that this one fights stays the same, unless the ability starts a fight of its own."""
    nodes = nodes_in(ability)
    foes = {fx.Those(of=n.label): n for n in nodes if type(n) is fx.Foe and n.label and n.of == fx.THIS}
    if not foes or any(type(node) is fx.Use for node in nodes):
        return ability
    result: fx.Ability = rewritten(
        ability, lambda node: changed(foes[node], label=None) if node in foes else node
    )
    return result


def _with_options_apart(ability: fx.Ability) -> fx.Ability:
    """Words that stand in several options, as after "choose two", get labels of their own in each."""

    def apart(choice: fx.ChooseOne) -> Any:
        elsewhere = used_in(rewritten(ability, lambda node: fx.Cancel() if node == choice else node))
        options, seen = [], set[int]()
        for place, option in enumerate(choice.options):
            repeated = (defined_in(option) & seen) - elsewhere
            seen |= defined_in(option)
            options.append(relabelled(option, {label: label + place * _FAR for label in repeated}))
        return changed(choice, options=tuple(options))

    result: fx.Ability = rewritten(ability, apart, fx.ChooseOne)
    return result


def _as_keyword(ability: fx.Ability) -> fx.Ability:
    match ability:
        case fx.Modify(cards=fx.This(), changes=(fx.Grant(abilities=(fx.Keyword() as keyword,)),)):
            return keyword if keyword.name in _SAID_AS_KEYWORDS else ability
    return ability


def _ordered(words: tuple[str, ...], order: Any) -> tuple[str, ...]:
    return tuple(filter(words.__contains__, get_args(order)))


# Filters and selectors


def _sorted(filters: tuple[fx.Filter, ...]) -> tuple[fx.Filter, ...]:
    parts = [part for one in filters for part in parts_of(one)]
    if len(parts) < 2:
        return tuple(parts)
    if len(set(map(type, parts))) == len(parts) and all(type(part) in _FILTER_ORDER for part in parts):
        return tuple(sorted(parts, key=lambda part: _FILTER_ORDER.index(type(part))))
    return tuple(sorted(dict.fromkeys(parts), key=_rank))


def _rank(one: fx.Filter) -> tuple[int, list[str]]:
    words = [
        f"{node.kind} {[v for v in node.__dict__.values() if isinstance(v, str)]}" for node in one.walk()
    ]
    return _FILTER_ORDER.index(type(one)) if type(one) in _FILTER_ORDER else 0, words


def _each(each: fx.Each) -> fx.Cards:
    where: list[fx.Filter] = []
    for one in each.where:
        test = one.condition if isinstance(one, fx.Where) else None
        denied = isinstance(test, fx.Not)
        test = test.condition if isinstance(test, fx.Not) else test
        if isinstance(test, fx.Is) and each.label is not None and test.cards == fx.Those(of=each.label):
            where += [fx.Non(filters=test.where)] if denied else test.where
        elif isinstance(test, fx.And) and not denied:
            where += [fx.Where(condition=part) for part in test.conditions]
        elif one != _OF_ANY_HOUSE:
            where.append(one)
    if each.among and not (where or each.zones or each.label):
        return each.among
    return changed(each, where=_sorted(tuple(where)))


def _either(either: fx.Either) -> fx.Filter:
    """What all the alternatives need stands outside them."""
    flat = [part for one in either.filters for part in (one.filters if isinstance(one, fx.Either) else [one])]
    options = [parts_of(one) for one in flat]
    common = [one for one in options[0] if all(one in option for option in options)]
    rest = [tuple(one for one in option if one not in common) for option in options]
    if not all(rest):
        return all_of(common)
    return all_of([*common, fx.Either(filters=tuple(sorted(dict.fromkeys(map(all_of, rest)), key=_rank)))])


def _non(non: fx.Non) -> fx.Filter:
    filters = _sorted(non.filters)
    match filters:
        case (fx.Non() as inner,):
            return all_of(inner.filters)
        case (fx.Where() as inner_test,):
            return fx.Where(condition=fx.Not(condition=inner_test.condition))
    return changed(non, filters=filters)


def _having(having: fx.Having) -> fx.Filter:
    comparison, amount = _inclusive(having.comparison, having.amount)
    if amount == _NONE and comparison in ("==", "<=") and having.quantity != "power":
        return fx.Non(filters=(fx.Having(quantity=having.quantity, name=having.name),))
    return changed(having, comparison=comparison, amount=amount)


def _together(group: fx.Together) -> fx.Cards:
    """Descriptions of cards in the same zones are one description."""
    parts = [part for part in group.parts if isinstance(part, fx.Each) and part.where]
    if len(parts) < len(group.parts) or any(p.label or p.among or p.zones != parts[0].zones for p in parts):
        return group
    either = fx.Either(filters=tuple(all_of(part.where) for part in parts))
    return fx.Each(where=(either,), zones=parts[0].zones, label=group.label)


def _opponent(player: fx.Opponent) -> fx.Player:
    return player.of.of if isinstance(player.of, fx.Opponent) else player


# Amounts and conditions


def _product(product: fx.Product) -> fx.Amount:
    return product.per if product.each == fx.ONE else product


def _inclusive(comparison: str, amount: fx.Amount) -> tuple[str, fx.Amount]:
    if comparison in ("<", ">") and isinstance(amount, fx.Number) and (comparison, amount) != ("<", _NONE):
        return comparison + "=", fx.Number(value=amount.value + (1 if comparison == ">" else -1))
    return ("==" if (comparison, amount) == ("<=", _NONE) else comparison), amount


def _compare(test: fx.Compare) -> fx.Condition:
    comparison, amount = _inclusive(test.comparison, test.right)
    if isinstance(test.left, fx.Count) and (comparison, amount) == (">=", fx.ONE):
        return fx.Exists(cards=test.left.cards)
    if isinstance(test.left, fx.Count) and (comparison, amount) == ("==", _NONE):
        return fx.Not(condition=fx.Exists(cards=test.left.cards))
    return changed(test, comparison=comparison, right=amount)


def _not(test: fx.Not) -> fx.Condition:
    inner = test.condition
    if isinstance(inner, fx.Compare) and inner.comparison in _OPPOSITES:
        return changed(inner, comparison=_OPPOSITES[inner.comparison])
    if isinstance(inner, fx.Compare) and inner.right == _NONE:
        return changed(inner, comparison=">=", right=fx.ONE)
    if isinstance(inner, fx.Is) and isinstance(inner.cards, fx.This | fx.Host):
        return changed(inner, where=(fx.Non(filters=inner.where),))
    if isinstance(inner, fx.Parity):
        return changed(inner, parity="odd" if inner.parity == "even" else "even")
    if isinstance(inner, fx.And | fx.Or):
        denials = tuple(fx.Not(condition=part) for part in inner.conditions)
        return fx.Or(conditions=denials) if isinstance(inner, fx.And) else fx.And(conditions=denials)
    return inner.condition if isinstance(inner, fx.Not) else test


def _is(test: fx.Is) -> fx.Condition:
    return changed(test, where=_sorted(test.where))


def _connected(test: fx.And | fx.Or) -> fx.Condition:
    parts = (
        part for one in test.conditions for part in (one.conditions if type(one) is type(test) else [one])
    )
    return changed(test, conditions=tuple(parts))


def _event(event: fx.Event) -> fx.Event:
    fields: dict[str, Any] = {"acts": _ordered(event.acts, Act)}
    for name in ("player", "victim", "cards", "other"):
        if getattr(event, name) in _ANY:
            fields[name] = None
    if event.acts == ("choose house",) and isinstance(event.values, fx.ActiveHouse):
        fields["values"] = None
    if event.acts == ("make token",) and event.cards == fx.Each(where=(CREATURE, fx.InState(state="token"))):
        fields["cards"] = None
    owner = event.zone.player if event.zone else None
    if event.zone and owner:
        itself = owner in (event.player, fx.EachPlayer()) or (
            event.label and owner == fx.ThatPlayer(of=event.label)
        )
        if itself or (event.player is None and {"play", "reveal", "enter pile"}.isdisjoint(event.acts)):
            fields["zone"] = changed(event.zone, player=None)
            fields.update({} if itself else {"player": owner})
    if fields.get("player", event.player) or event.acts == ("play",):  # only the active player plays
        fields["apart"] = False
    return changed(event, **fields)


# Effects and abilities


def _sequence(sequence: fx.Sequence) -> fx.Effect:
    nested = (
        one.effects if isinstance(one, fx.Sequence) and one.label is None else [one]
        for one in sequence.effects
    )
    effects = _with_groups_in_place([part for parts in nested for part in parts])
    return effects[0] if len(effects) == 1 and sequence.label is None else changed(sequence, effects=effects)


def _choose_one(choice: fx.ChooseOne) -> fx.Effect:
    """A choice among one player's choices is one choice."""
    nested = (
        one.options
        if isinstance(one, fx.ChooseOne) and (one.player, one.label) == (choice.player, None)
        else [one]
        for one in choice.options
    )
    return changed(choice, options=tuple(part for parts in nested for part in parts))


def _with_groups_in_place(effects: list[fx.Effect]) -> tuple[fx.Effect, ...]:
    """A group that is chosen only to be destroyed or put somewhere at once is chosen by that verb."""
    kept = effects[:1]
    for verb in effects[1:]:
        choice = kept[-1]
        if isinstance(choice, fx.Choose) and _picks_the_doer(choice, verb):
            kept[-1] = changed(verb, player=choice.what)
            continue
        if isinstance(verb, fx.Destroy | fx.Put) and isinstance(choice, fx.Choose) and choice.label is None:
            what, group = choice.what, verb.cards
            chosen = fx.Those(of=what.label or 0) if choice.player == verb.player == fx.YOU else None
            if isinstance(what, fx.Together) and chosen and _is_all_of(group, chosen, what):
                kept[-1] = changed(verb, cards=what)
                continue
            if isinstance(what, fx.Pick) and isinstance(group, fx.Together) and group.parts[0] == chosen:
                kept[-1] = changed(verb, cards=changed(group, parts=(what, *group.parts[1:])))
                continue
        kept.append(verb)
    return tuple(kept)


def _picks_the_doer(choice: fx.Choose, verb: fx.Effect) -> bool:
    """Whether a player is chosen only to shuffle at once."""
    who = choice.what
    chosen = isinstance(who, fx.PickPlayer) and choice.label is None and choice.player == fx.YOU
    return chosen and isinstance(verb, fx.Shuffle) and verb.player == fx.ThatPlayer(of=who.label or 0)


def _is_all_of(cards: fx.Cards, chosen: fx.Cards, group: fx.Together) -> bool:
    """Whether they are the chosen group, perhaps called by what all its parts are."""
    if not (isinstance(cards, fx.Each) and cards.among == chosen and not (cards.zones or cards.label)):
        return cards == chosen
    parts = map(description_of, group.parts)
    return all(part and set(cards.where) <= set(part.where) for part in parts)


def _while(outer: fx.While) -> fx.Ability:
    """Whose turn it is, is asked last."""
    inner = outer.abilities[0]
    if len(outer.abilities) == 1 and isinstance(inner, fx.While):
        your_turn = fx.PlayerIs(player=fx.YOU, state="active")
        if outer.condition == your_turn != inner.condition:
            return changed(inner, abilities=(changed(outer, abilities=inner.abilities),))
    return outer


def _purge(purge: fx.Purge) -> fx.Effect:
    """Nobody chooses a random card, so it is purged by the player whose hand it leaves."""
    match purge.cards:
        case fx.Pick(random=True, among=fx.Each(zones=(fx.Zone(pile="hand", player=fx.OPPONENT),))):
            return changed(purge, player=fx.OPPONENT)
    return purge


def _destroy(destroy: fx.Destroy) -> fx.Effect:
    """Who destroys a card that is already settled makes no difference."""
    own = isinstance(destroy.cards, fx.Those) and destroy.player == fx.ControllerOf(cards=destroy.cards)
    return changed(destroy, player=fx.YOU) if own else destroy


def _triggered(trigger: fx.Triggered) -> fx.Ability:
    """The card that enters play is called by its name, if it is the card itself."""
    event = trigger.event
    if event.acts != ("enter play",) or event.cards != fx.THIS or event.label is None:
        return trigger
    entered = fx.Those(of=event.label)
    return changed(trigger, effect=rewritten(trigger.effect, lambda n: fx.THIS if n == entered else n))


def _times(loop: fx.Times) -> fx.Effect:
    return loop.effect if loop.count == fx.ONE and loop.label is None else loop


def _for_each(loop: fx.ForEach) -> fx.Effect:
    """One verb for each player is that verb with "each player" as its subject."""
    verb, over = loop.effect, loop.over
    if isinstance(over, fx.ThatPlayer) and loop.label is None:
        return verb
    by_them = (
        isinstance(verb, fx.PlayerVerb)
        and over.label is not None
        and verb.player == fx.ThatPlayer(of=over.label)
    )
    return changed(verb, player=over) if by_them and loop.label is None else loop


def _from_pool(verb: Any, owner: fx.Player) -> Any:
    """The whole of the pool that the verb takes from anyway is `All`."""
    pool = fx.Held(quantity="amber", player=owner)

    def whole(amount: fx.Amount) -> fx.Amount:
        if isinstance(amount, fx.UpTo):
            return changed(amount, most=whole(amount.most))
        inner = amount.amount if isinstance(amount, fx.Fraction | fx.Excess) else None
        if isinstance(amount, fx.Excess) and not isinstance(amount.over, fx.Number):
            return amount
        return fx.All() if amount == pool else changed(amount, amount=whole(inner)) if inner else amount

    return changed(verb, amount=whole(verb.amount))


def _own_pool(verb: fx.Lose | fx.Pay) -> Any:
    several = isinstance(verb.player, fx.EachPlayer | fx.PickPlayer) and verb.player.label is not None
    return _from_pool(verb, fx.ThatPlayer(of=verb.player.label) if several else verb.player)


def _steal(steal: fx.Steal) -> Any:
    return _from_pool(steal, _opponent(fx.Opponent(of=steal.player)))


def _capture(capture: fx.Capture, keeps_source: bool = False) -> Any:
    """The source goes unsaid where it is the opponent of you, or of "that player", and the card is theirs."""
    each = description_of(capture.cards)
    yours = isinstance(capture.cards, fx.This) or (each and fx.ControlledBy(player=fx.YOU) in each.where)
    if source := capture.source or (fx.OPPONENT if yours else None):
        capture = _from_pool(capture, source)
    sides = [one.player for one in each.where if isinstance(one, fx.ControlledBy)] if each else []
    theirs = [opponent_of(side) for side in sides if contains(side, fx.ThatPlayer)]
    usual = capture.source in ([fx.OPPONENT] if yours else theirs) and not keeps_source
    return changed(capture, source=None) if usual else capture


def _replaces_amber(ability: fx.Ability) -> bool:
    """There a capture with no source takes the event's æmber, so the opponent's pool must be named."""
    acts = (act for one in nodes_in(ability, fx.Replacement) for act in one.event.acts)
    return any(ACTS[act].unit == "amber" for act in acts)


def _modify(modify: fx.Modify) -> fx.Ability:
    changes: list[fx.Change] = []
    for change in modify.changes:
        last = changes[-1] if changes else None
        if isinstance(change, fx.Grant) and isinstance(last, fx.Grant):
            changes[-1] = fx.Grant(abilities=last.abilities + change.abilities)
        elif isinstance(change, fx.LoseKeywords) and isinstance(last, fx.LoseKeywords):
            changes[-1] = fx.LoseKeywords(keywords=last.keywords + change.keywords)
        else:
            changes.append(change)
    return changed(modify, changes=tuple(changes))


def _with_states_ordered(node: Any) -> Any:
    return changed(node, states=_ordered(node.states, EntryState))


_RULES: dict[type, Any] = {
    fx.Each: _each,
    fx.Either: _either,
    fx.Both: lambda both: all_of(_sorted(both.filters)),
    fx.Non: _non,
    fx.Having: _having,
    fx.Together: _together,
    fx.Top: lambda top: changed(top, where=_sorted(top.where)),
    fx.Opponent: _opponent,
    fx.Product: _product,
    fx.Compare: _compare,
    fx.Not: _not,
    fx.Is: _is,
    fx.And: _connected,
    fx.Or: _connected,
    fx.Event: _event,
    fx.Sequence: _sequence,
    fx.ChooseOne: _choose_one,
    fx.While: _while,
    fx.Purge: _purge,
    fx.Destroy: _destroy,
    fx.Triggered: _triggered,
    fx.Times: _times,
    fx.ForEach: _for_each,
    fx.Lose: _own_pool,
    fx.Pay: _own_pool,
    fx.Steal: _steal,
    fx.Capture: _capture,
    fx.Modify: _modify,
    fx.Entering: _with_states_ordered,
    fx.Play: _with_states_ordered,
    fx.PutIntoPlay: _with_states_ordered,
    fx.Timed: lambda timed: changed(timed, timings=_ordered(timed.timings, Timing)),
}
_KEEPING_SOURCES = _RULES | {fx.Capture: lambda capture: _capture(capture, keeps_source=True)}
