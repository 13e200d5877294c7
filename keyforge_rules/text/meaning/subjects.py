"""The first lowering pass: subjects and shared objects fill the gaps that were left for them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, repointed, unlabelled, used_in, without_unused
from keyforge_rules.text.meaning.fitness import check_fighters
from keyforge_rules.text.meaning.rewriting import Labeller, after_choosing, in_order, refusal, taken_out
from keyforge_rules.text.meaning.timing import once_played
from keyforge_rules.text.meaning.viewpoint import against, as_paid
from keyforge_rules.text.narrowing import (
    CHOOSERS,
    again,
    all_of,
    description_of,
    is_single,
    is_stable,
    narrowed,
)
from keyforge_rules.text.trees import changed, contains, filled, mapped, nodes_in, rewritten, with_replaced

_SEVERAL_PLAYERS = (fx.EachPlayer, fx.PickPlayer)
_ONE_PLACE = ("center", "left flank", "right flank")
_KEYWORDS_OF_ARRIVAL = ("alpha", "omega", "deploy", "treachery")
_WHILE_IN_PLAY = fx.Duration(span="while in play", cards=fx.THIS)
_SIDES = (fx.YOU, fx.OPPONENT)
_WITH_SUBJECTS = (
    drafts.Several,
    drafts.Has,
    drafts.Does,
    drafts.Shared,
    drafts.About,
    fx.Lasting,
    fx.If,
    fx.While,
)
_DONE_BY_A_PLAYER = (fx.PlayerVerb, fx.May, fx.Choose, fx.ChooseOne, fx.Repeat)


class Subjects:
    """The pass, for the ability `whole`, which may become several. `quoted` reads one of its quotations."""

    def __init__(
        self, whole: fx.Ability, labels: Labeller, quoted: Callable[[int], list[fx.Ability]]
    ) -> None:
        self.whole, self.labels, self.quoted = whole, labels, quoted
        self.duration = _WHILE_IN_PLAY

    def abilities(self, ability: fx.Ability) -> list[fx.Ability]:
        """The abilities that a draft stands for."""
        return [one for each in _for_either_player(ability) for one in _listed(self._lower(each))]

    def _lower(self, node: Any) -> Any:
        if not contains(node, *_WITH_SUBJECTS):
            return node
        if isinstance(node, fx.Lasting):
            return self._lasting(node)
        if isinstance(node, drafts.Has) and _is_of_cards_played(node.subject):
            node = self._of_cards_played(node)
        if isinstance(node, fx.If):
            node = _for_whoever_passes(node)
        node = mapped(_said_of_each(node) if isinstance(node, fx.While) else node, self._lower)
        match node:
            case drafts.Several():
                return list(node.abilities)
            case drafts.Has(subject=fx.Cards() as cards):
                return self._cards_have(cards, node.abilities)
            case drafts.Has(subject=fx.Player() as player):
                return [_said_of_player(player, ability) for ability in node.abilities]
            case drafts.Does():
                return self._does(self.labels.labelled(node.player), node.effect)
            case drafts.Shared():
                return self._shared(node.cards, node.effects)
            case drafts.About():
                return self._about(node.subject, node.said)
        return node

    def _lasting(self, lasting: fx.Lasting) -> fx.Effect:
        """A choice of subject is made once, as the effect begins."""
        statements = [node for node in _statements(lasting.abilities) if isinstance(node, drafts.Has)]
        chosen = [has for has in statements if contains(has.subject, *CHOOSERS) and _chooses(has.subject)]
        simple = (
            len(chosen) == 1
            and lasting.abilities == (chosen[0],)
            and all(isinstance(one, fx.Modify) for one in chosen[0].abilities)
        )
        selectors: list[fx.Node] = []
        if simple:
            lasting = changed(
                lasting,
                abilities=(fx.Modify(cards=chosen[0].subject, changes=_changes(chosen[0].abilities)),),
            )
        elif chosen:
            lasting, selectors = taken_out(lasting, lambda node: any(node is has.subject for has in chosen))
        outer, self.duration = self.duration, lasting.duration
        abilities = tuple(one for ability in lasting.abilities for one in self.abilities(ability))
        self.duration = outer
        lowered = changed(lasting, abilities=abilities, duration=self._lower(lasting.duration))
        return after_choosing(selectors, lowered, one_by_one=False)

    def _of_cards_played(self, has: drafts.Has) -> fx.Ability:
        """What matters only as a card is played is said of those played this turn; all else, from then on."""
        parts = (node for ability in has.abilities for node in nodes_in(ability, fx.Ability, fx.Change))
        if not all(map(self._matters_only_on_arrival, parts)):
            return once_played(has, self.duration, self.labels)

        def as_history(node: Any) -> Any:
            if not isinstance(node, drafts.Played):
                return node
            if node.act == "make token":  # as it arrives, a token is its maker's (PLAY-5)
                return fx.ControlledBy(player=node.player)
            event = fx.Event(acts=("play",), player=node.player, cards=fx.Those(of=has.subject.label))
            return fx.Where(
                condition=fx.Compare(left=fx.Occurrences(event=event), comparison=">=", right=fx.ONE)
            )

        return changed(has, subject=rewritten(has.subject, as_history))

    def _matters_only_on_arrival(self, part: fx.Node) -> bool:
        if isinstance(part, drafts.Quotation):
            return all(getattr(one, "timings", None) == ("play",) for one in self.quoted(part.index))
        if isinstance(part, fx.Keyword):
            return part.name in _KEYWORDS_OF_ARRIVAL
        return isinstance(part, fx.Entering | fx.Modify | fx.Grant)

    def _cards_have(self, cards: fx.Cards, abilities: tuple[fx.Ability, ...]) -> list[fx.Ability]:
        cards = _settled(cards)
        check_fighters(cards, abilities)
        if isinstance(cards, fx.Pick | drafts.Counted) and not all(
            isinstance(one, fx.Cannot) for one in abilities
        ):
            raise refusal(
                'Cards that are chosen need a label such as "Play:", and a duration.',
                cards,
                "missing-duration",
            )
        cards = cards if is_stable(cards) else self.labels.labelled(cards)
        if len(abilities) == 1 and isinstance(abilities[0], fx.Entering) and isinstance(cards, fx.Each):
            cards, abilities = _as_played(cards, abilities[0])

        def fill(node: Any) -> Any:
            if isinstance(node, fx.Condition):
                return filled(node, drafts.Subject, again(cards))
            return cards if isinstance(node, drafts.Subject) else mapped(node, fill)

        return [fill(ability) for ability in _with_changes_joined(abilities)]

    def _shared(self, cards: fx.Cards, effects: tuple[fx.Effect, ...]) -> fx.Effect:
        effect = in_order(effects)
        if is_stable(cards):
            chosen_already = len(effects) > 1 and isinstance(effects[0], fx.Choose)
            return filled(in_order(effects[1:]) if chosen_already else effect, drafts.Subject, cards)
        cards = self.labels.labelled(cards)
        as_source = any(
            isinstance(n, fx.DealDamage) and isinstance(n.source, drafts.Subject) for n in nodes_in(effect)
        )
        in_turn = (
            len(effects) > 1 and not is_single(cards) and contains(effect, fx.Use, fx.Play, fx.ChooseOne)
        )
        tallied = not is_single(cards) and used_in(effect) & {one.label for one in effects}
        if as_source or in_turn or tallied:
            rest = in_order(one for one in effects if not isinstance(one, fx.Choose))
            return after_choosing([cards], filled(rest, drafts.Subject, again(cards)), one_by_one=True)
        fillers = iter([cards])
        result: fx.Effect = rewritten(effect, lambda _: next(fillers, again(cards)), drafts.Subject)
        return result

    def _does(self, player: fx.Player, effect: fx.Effect) -> fx.Effect:
        """The player's label marks the verbs as having their subject, so an outer one leaves them alone."""
        if one_each := self._for_each_card(player, effect):
            return one_each
        mutual = isinstance(effect, fx.Swap) and not contains(effect, fx.Pick, fx.ThatPlayer, drafts.Doer)
        if mutual and isinstance(player, fx.EachPlayer):  # "you and your opponent swap them" is one swap
            return effect
        several = isinstance(player, _SEVERAL_PLAYERS)
        doer = fx.ThatPlayer(of=player.label) if several else player

        def assign(node: Any) -> Any:
            if isinstance(node, drafts.Against):
                return against(doer, node, self.whole)
            if isinstance(node, _DONE_BY_A_PLAYER) and node.player == fx.YOU:
                if isinstance(node, fx.Capture) and node.cards == fx.THIS and not isinstance(doer, fx.You):
                    raise refusal("Æmber is captured by a creature. Say which.", player)
                return changed(node, player=doer)
            return doer if isinstance(node, drafts.Doer) else node

        said, effect = effect, rewritten(effect, assign, drafts.Against, drafts.Doer, *_DONE_BY_A_PLAYER)
        if effect is said and not (isinstance(player, fx.You) or _takes_part(doer, effect)):
            raise refusal("This player has no part in what follows.", player)
        if isinstance(player, fx.PickPlayer) and isinstance(effect, fx.PlayerVerb) and effect.player == doer:
            return changed(effect, player=player)
        return after_choosing([player], effect, one_by_one=True) if several else effect

    def _for_each_card(self, player: fx.Player, effect: fx.Effect) -> fx.Effect | None:
        """The effect once for each card, as with "each creature's controller" or "its owner" of each."""
        holder = player.of if isinstance(player, fx.Opponent) else player
        if not isinstance(holder, fx.ControllerOf | fx.OwnerOf):
            return None
        cards = holder.cards
        if isinstance(cards, fx.Those):
            effect, selectors = taken_out(effect, lambda node: node.label == cards.of and not is_single(node))
        elif isinstance(cards, fx.Each) and cards.label is not None and not is_single(cards):
            player, selectors = taken_out(player, lambda node: node is cards)
        else:
            return None
        return after_choosing(selectors, self._does(player, effect), one_by_one=True) if selectors else None

    def _about(self, subject: fx.Node, said: fx.Condition) -> fx.Condition:
        if isinstance(said, drafts.Already):
            return drafts.Already(condition=self._about(subject, said.condition))
        if isinstance(subject, _SEVERAL_PLAYERS):
            return _of_either_player(subject, said)
        if isinstance(subject, fx.Player):
            return filled(said, drafts.Someone, subject)
        assert isinstance(subject, fx.Cards)
        if isinstance(subject, fx.Together) and contains(subject, *CHOOSERS):  # it is asked of each part
            return fx.And(conditions=tuple(self._about(part, said) for part in subject.parts))
        indefinite = isinstance(subject, fx.Pick | drafts.Counted | drafts.Alternatives)
        just_any = isinstance(subject, fx.Pick) and subject.count == fx.ONE
        if isinstance(said, fx.And | fx.Or) and (indefinite or isinstance(subject, fx.Each)):
            apart = just_any if isinstance(said, fx.Or) else not indefinite  # each may be asked by itself
            if not (apart or (is_single(subject) and not indefinite)) and contains(said, fx.Occurrences):
                raise refusal("Say this in the description of the cards, or ask two questions.", subject)
            if isinstance(said, fx.Or) and not indefinite and not is_single(subject):
                return fx.Is(cards=subject, where=(_test_of_each(subject, said),))
        if not indefinite or contains(said, fx.Occurrences):
            return filled(said, drafts.Subject, subject)
        if contains(subject, fx.Those) and contains(said, drafts.Located, drafts.OutOf):  # "any of them"
            return fx.Exists(cards=narrowed(subject, _test_of_each(subject, said)))
        if isinstance(said, fx.Is) and isinstance(said.where[0], fx.Non) and contains(said, drafts.OutOf):
            said = fx.Not(condition=changed(said, where=said.where[0].filters))
        if isinstance(said, fx.Not) and contains(said, drafts.Located, drafts.OutOf):
            return fx.Not(condition=self._about(subject, said.condition))
        if isinstance(said, fx.Or) and just_any:
            return fx.Or(conditions=tuple(self._about(subject, one) for one in said.conditions))
        return fx.Exists(cards=narrowed(subject, _test_of_each(subject, said)))


def with_own_descriptions(abilities: list[fx.Ability]) -> list[fx.Ability]:
    """Where one statement's "they" is another's "creatures", it gets those words for itself."""
    if len(abilities) < 2:
        return abilities
    statements = [one for one in _statements(abilities) if not hasattr(one, "effect")]
    subjects = (getattr(getattr(one, "event", one), "cards", None) for one in statements)
    described = {
        fx.Those(of=each.label): each for each in subjects if isinstance(each, fx.Each) and each.label
    }

    def restated(ability: fx.Ability) -> Any:
        if isinstance(ability, fx.While):
            return changed(ability, abilities=tuple(map(restated, ability.abilities)))
        waiting = {
            pointer: each for pointer, each in described.items() if each.label not in defined_in(ability)
        }
        whole = ability.event if isinstance(ability, fx.Cannot | fx.Must | fx.Entering) else ability
        cards = getattr(whole, "cards", None)
        return with_replaced(ability, cards, waiting[cards]) if cards in waiting else ability

    return [restated(ability) for ability in abilities]


def _for_whoever_passes(branch: fx.If) -> fx.Effect:
    """In "if a player has 7 æmber, they lose 2", it is each player who has."""
    test = branch.condition
    who = test.subject if isinstance(test, drafts.About) else None
    if not isinstance(who, _SEVERAL_PLAYERS) or who.label not in used_in(branch.then) or who.where:
        return branch
    assert isinstance(test, drafts.About)
    if isinstance(who, fx.EachPlayer):
        everyone = changed(test, subject=changed(who, label=None))
        return changed(branch, condition=everyone, then=fx.ForEach(over=who, effect=branch.then))
    if branch.otherwise:
        return branch
    passes = filled(test.said, drafts.Someone, fx.ThatPlayer(of=who.label))
    return fx.ForEach(over=fx.EachPlayer(where=passes, label=who.label), effect=branch.then)


def _is_of_cards_played(subject: fx.Node) -> bool:
    return isinstance(subject, fx.Each) and any(isinstance(one, drafts.Played) for one in subject.where)


def _said_of_each(ability: fx.While) -> fx.Ability:
    """In "while a creature is damaged, it cannot reap", it is each damaged creature."""
    match ability.condition, ability.abilities:
        case drafts.About(
            subject=fx.Pick(among=fx.Each() as each, count=fx.ONE) as some, said=fx.Is() as said
        ), (drafts.Has(subject=fx.Pick(among=fx.Those(of=meant)) as it) as statement,) if meant == some.label:
            everyone = changed(repointed(each, each.label, it.label), label=it.label)
            provided = changed(ability, condition=said, abilities=statement.abilities)
            return changed(statement, subject=everyone, abilities=(repointed(provided, meant, it.label),))
    return ability


def _as_played(each: fx.Each, entering: fx.Entering) -> tuple[fx.Cards, tuple[fx.Ability, ...]]:
    """In "creatures you play enter play ready", the playing is the event, and is not yet history."""
    for one in each.where:
        match one:
            case fx.Where(
                condition=fx.Compare(left=fx.Occurrences(event=fx.Event(acts=("play",)) as played))
            ):
                rest = changed(each, where=tuple(other for other in each.where if other is not one))
                return rest, (changed(entering, event=changed(played, cards=drafts.SUBJECT)),)
    return each, (entering,)


def _settled(cards: fx.Cards) -> fx.Cards:
    """There is nothing to choose in "the creature in the center of your battleline"."""
    each = cards.among if isinstance(cards, fx.Pick) and cards.count == fx.ONE else None
    if not isinstance(each, fx.Each):
        return cards
    placed = any(isinstance(one, fx.InState) and one.state in _ONE_PLACE for one in each.where)
    sided = any(
        isinstance(one, fx.ControlledBy) and one.player in _SIDES for one in map(without_unused, each.where)
    )
    beside = any(isinstance(one, fx.Beside) and one.adjacent and one.side != "either" for one in each.where)
    if not ((placed and sided) or beside):
        return cards
    return changed(repointed(each, each.label, cards.label), label=cards.label)


def _listed(lowered: Any) -> list[fx.Ability]:
    return lowered if isinstance(lowered, list) else [lowered]


def _statements(abilities: Iterable[fx.Ability]) -> Iterable[fx.Ability]:
    for ability in abilities:
        yield from (
            _statements(ability.abilities) if isinstance(ability, drafts.Several | fx.While) else [ability]
        )


def _chooses(cards: fx.Node) -> bool:
    return isinstance(cards, CHOOSERS) or (isinstance(cards, fx.Together) and any(map(_chooses, cards.parts)))


def _changes(abilities: Iterable[fx.Ability]) -> tuple[fx.Change, ...]:
    return tuple(change for one in abilities if isinstance(one, fx.Modify) for change in one.changes)


def _with_changes_joined(abilities: tuple[fx.Ability, ...]) -> list[fx.Ability]:
    joined: list[fx.Ability] = []
    for ability in abilities:
        if isinstance(ability, fx.While):
            ability = changed(ability, abilities=tuple(_with_changes_joined(ability.abilities)))
        if joined and isinstance(ability, fx.Modify) and isinstance(joined[-1], fx.Modify):
            ability = changed(ability, changes=_changes((joined.pop(), ability)))
        joined.append(ability)
    return joined


def _test_of_each(subject: fx.Cards, said: fx.Condition) -> fx.Filter:
    test = _as_filter(said)
    if not contains(test, drafts.Subject):
        return test
    each = description_of(subject)
    if each is None or each.label is None:
        raise refusal("This cannot be asked of such a group of cards.", subject)
    return filled(test, drafts.Subject, again(each))


def _as_filter(said: fx.Condition) -> fx.Filter:
    match said:
        case fx.Is(cards=drafts.Subject()):
            return all_of(said.where)
        case fx.Not():
            return fx.Non(filters=(_as_filter(said.condition),))
        case fx.And():
            return all_of(map(_as_filter, said.conditions))
        case fx.Or():
            return fx.Either(filters=tuple(map(_as_filter, said.conditions)))
    return fx.Where(condition=said)


# Players


def _said_of_player(player: fx.Player, ability: fx.Ability) -> fx.Ability:
    paid: fx.Ability = rewritten(
        ability, lambda node: as_paid(node, player) if type(node) is fx.Cost else node
    )
    return filled(paid, drafts.Someone, player)


def _takes_part(player: fx.Player, effect: fx.Effect) -> bool:
    """For an effect whose verbs all name their own player, as "shuffles their deck" does."""
    return contains(effect, fx.Cancel) or unlabelled(player) in nodes_in(unlabelled(effect))


def _as_one_player(node: Any, several: fx.Node, player: fx.Player) -> Any:
    def replace(each: Any) -> Any:
        meant = (isinstance(each, fx.ThatPlayer) and each.of == several.label) or each is several
        return player if meant else mapped(each, replace)

    return replace(node)


def _of_either_player(subject: fx.EachPlayer | fx.PickPlayer, said: fx.Condition) -> fx.Condition:
    every = isinstance(subject, fx.EachPlayer)
    if subject.where:
        parts = (fx.Not(condition=subject.where), said) if every else (subject.where, said)
        said = (fx.Or if every else fx.And)(conditions=parts)
    said = filled(said, drafts.Someone, subject)
    cases = tuple(_as_one_player(said, subject, player) for player in (fx.YOU, fx.OPPONENT))
    return fx.And(conditions=cases) if every else fx.Or(conditions=cases)


def _for_either_player(ability: fx.Ability) -> list[fx.Ability]:
    """A statement that relates each player to their own affairs is made once for each of them."""
    if isinstance(ability, drafts.Several):
        return [one for each in ability.abilities for one in _for_either_player(each)]
    if not isinstance(ability, drafts.Has | fx.While):
        return [ability]
    heads = [ability.condition] if isinstance(ability, fx.While) else []
    for head in (*heads, *_statements([ability])):
        subject = head.subject if isinstance(head, drafts.Has | drafts.About) else None
        if isinstance(subject, _SEVERAL_PLAYERS) and _is_spoken_of_again(subject, head, ability):
            if isinstance(head, drafts.About) and isinstance(subject, fx.EachPlayer):  # "while both players"
                ability = with_replaced(ability, head, _of_either_player(subject, head.said))
            whole = fx.While(condition=subject.where, abilities=(ability,)) if subject.where else ability
            return [_as_one_player(whole, subject, player) for player in (fx.YOU, fx.OPPONENT)]
    return [ability]


def _is_spoken_of_again(subject: fx.Node, head: fx.Node, ability: fx.Ability) -> bool:
    pointer = fx.ThatPlayer(of=subject.label or 0)
    elsewhere = nodes_in(ability).count(pointer) > nodes_in(subject).count(pointer)
    in_a_test = any(
        test and contains(test, drafts.Someone)
        for event in nodes_in(head)
        if isinstance(event, fx.Event)
        for test in (event.where, event.values)
    )
    return elsewhere or in_a_test
