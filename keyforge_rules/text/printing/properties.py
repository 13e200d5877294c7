"""What is true of one card: after a noun ("with æmber on it") or as a predicate ("has æmber on it")."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text.printing import (
    amounts,
    conditions,
    history,
    nouns,
    players,
    references,
    selectors,
    values,
)
from keyforge_rules.text.printing.discourse import Discourse
from keyforge_rules.text.printing.shapes import ZERO, controller_in, without
from keyforge_rules.text.printing.words import (
    Phrase,
    indefinite,
    listed,
    no_printing,
    past,
    spaced,
    timing_name,
)

Filters = tuple[fx.Filter, ...]
_PLACES = ("center", "left flank", "right flank")
_PAST = {"is": "was", "are": "were", "has": "had", "have": "had", "does": "did", "do": "did"}
_STATES = ("ready", "exhausted", "stunned", "enraged", "warded", "damaged", "attacking", "defending")
_FIGHTING = fx.Either(filters=tuple(fx.InState(state=state) for state in ("attacking", "defending")))


def placing(filters: Filters) -> Filters:
    """The filters that "on your left flank" or "in the center of your battleline" would say."""
    place = next((one for one in filters if isinstance(one, fx.InState) and one.state in _PLACES), None)
    return tuple(filter(None, (place, controller_in(filters)))) if place else ()


def placed(filters: Filters, cx: Discourse) -> str:
    """The words for what `placing` gave."""
    state = next(one.state for one in filters if isinstance(one, fx.InState))
    side = controller_in(filters)
    owner = players.whose(side.player, cx) if side else ""
    if state == "center":
        return f"in the center of {owner or 'a'} battleline"
    return f"on {owner or ('a' if state == 'flank' else 'the')} {state}"


def modifier(one: fx.Filter, cx: Discourse, plural: bool) -> str:
    """The filter as words after the noun."""
    that = Phrase("that", plural)
    match one:
        case fx.Non(filters=(fx.Among(cards=fx.Foe(of=fighter)),)):
            return f"that {selectors.single(fighter, cx)} is not fighting"
        case fx.ControlledBy(player=fx.Opponent(of=fx.ThatPlayer() as other)):
            return players.subject(other, cx, minor=True).does("do not control")
        case fx.ControlledBy() if cx.they() == (one.player, True) or one.player in (fx.YOU, fx.OPPONENT):
            return players.subject(one.player, cx, minor=True).does("control")
        case fx.ControlledBy():
            return f"controlled by {players.player(one.player, cx)}"
        case fx.OwnedBy():
            return players.subject(one.player, cx, minor=True).does("own")
        case fx.Sharing(values=fx.ValuesOf() as same) if (
            not plural
            and cx.is_counterpart(same.cards)
            and (len(cx.described) > 1 or same.attribute == "type")
        ):
            return f"of the same {same.attribute}"
        case fx.Non(filters=(fx.Sharing(values=fx.ValuesOf() as same),)) if len(
            cx.described
        ) > 1 and cx.is_counterpart(same.cards):
            return f"of a different {same.attribute}"
        case fx.Sharing(values=fx.ValuesOf(attribute="house") as same) if card := amounts.so_treated(
            same.cards, cx
        ):
            return that.does(f"belong to {card}'s house")
        case fx.Sharing(values=fx.ValuesOf(attribute="name" | "type" | "power") as same):
            link = "of" if same.attribute == "type" else "with"
            return f"{link} the same {same.attribute} as {selectors.single(same.cards, cx)}"
        case fx.Sharing(values=fx.ThatValue()) if values.attribute_of(one.values, cx) == "power":
            return f"with power equal to {values.values(one.values, cx)}"
        case fx.Sharing(values=fx.ValuesExcept(values=fx.EveryValue(where=None), but=fx.Stated() as but)):
            return f"of a house other than {values.values(but, cx)}"
        case fx.Sharing() if not isinstance(one.values, fx.ValuesOf):
            link = "of" if values.attribute_of(one.values, cx) == "house" else "with"
            return f"{link} {values.values(one.values, cx)}"
        case fx.Among(cards=fx.Those(of=noted)) if former := cx.former_test(noted):
            present, _, rest = predicate(former, cx, that).partition(" ")
            return f"that {_PAST.get(present, present)} {rest}"
        case fx.Either() if choices := chosen_values(one):
            attribute = values.attribute_of(choices[0], cx)
            return f"{'of' if attribute == 'house' else 'with'} those {attribute}s"
        case fx.Facedown():
            return f"whose facedown side {predicate(one.filters, cx, Phrase(''))}"
        case fx.Hosting():
            return f"that {selectors.cards(one.upgrade, cx)} is attached to"
        case fx.Culprit():
            return f"that {past(one.act)} {selectors.cards(one.victim, cx)}"
        case fx.Where():
            return _tested(one.condition, cx, plural)
        case fx.Non(filters=(fx.Where(), *_)):
            return spaced("that", predicate(one.filters, cx, that, negated=True))
        case fx.Non(filters=(inner,)) if _is_possession(inner):
            return f"without {_possession(inner, cx, plural)}"
        case fx.Non(filters=(fx.InState() | fx.Beside() | fx.Between() | fx.Among() as inner,)):
            return f"not {_property(inner, cx, plural)}"
        case fx.Beside() | fx.Between() | fx.AttachedTo():
            return _property(one, cx, plural)
        case fx.Among() if references.participle_for(one.cards, cx):
            return _property(one, cx, plural)
    if _is_possession(one):
        return f"with {_possession(one, cx, plural)}"
    return spaced("that", predicate((one,), cx, that))


def chosen_values(either: fx.Either) -> list[fx.Values]:
    """The earlier choices that the filter names, if it is "of those houses" for several of them."""
    choices = [one.values for one in either.filters if isinstance(one, fx.Sharing)]
    whole = len(choices) == len(either.filters) and all(isinstance(one, fx.ThatValue) for one in choices)
    return choices if whole else []


def predicate(filters: Filters, cx: Discourse, subject: Phrase, *, negated: bool = False) -> str:
    """The filters as what is said of the subject."""
    match filters:
        case (fx.Non() as denied,):
            return predicate(denied.filters, cx, subject, negated=not negated)
        case (fx.Sharing(values=fx.ValuesOf() as same),):
            words = f"share a {same.attribute} with {selectors.single(same.cards, cx)}"
        case (fx.Sharing() as sharing,):
            house = values.attribute_of(sharing.values, cx) == "house"
            words = f"{'belong to' if house else 'have'} {values.values(sharing.values, cx)}"
        case (one,) if _is_possession(one):
            words = f"have {_possession(one, cx, subject.plural)}"
        case _:
            return spaced(subject.be, negated and "not", _complement(filters, cx, subject.plural))
    return subject.verb(f"do not {words}" if negated else words)


def _complement(filters: Filters, cx: Discourse, plural: bool) -> str:
    place = placing(filters)
    if place and len(place) == len(filters):
        return placed(place, cx)
    if len(filters) == 1:
        return _property(filters[0], cx, plural)
    return _such(filters, cx, plural)


def _such(filters: Filters, cx: Discourse, plural: bool) -> str:
    """As in "a Mars creature", or "Mars creatures"."""
    each = fx.Each(where=filters)
    several = plural and selectors.has_possessive(each)
    return nouns.nominal(each, cx, plural=True) if several else indefinite(nouns.nominal(each, cx))


def _property(one: fx.Filter, cx: Discourse, plural: bool) -> str:
    match one:
        case fx.InState() if one.state in _STATES:
            return one.state
        case fx.InState() if one.state not in ("token", "gigantic"):
            return placed((one,), cx)
        case fx.Either() if one == _FIGHTING:
            return "fighting"
        case fx.Either() if all(
            isinstance(part, fx.InState) and part.state in _STATES for part in one.filters
        ):
            return listed((_property(part, cx, plural) for part in one.filters), "or")
        case fx.ControlledBy():
            return f"under {players.whose(one.player, cx)} control"
        case fx.Named():
            return one.name or cx.voice.name or "a copy of this card"
        case fx.Beside(side="either", adjacent=True):
            return f"adjacent to {selectors.single(one.of, cx)}"
        case fx.Beside():
            side = "either side" if one.side == "either" else f"the {one.side}"
            return spaced(one.adjacent and "immediately", f"to {side} of", selectors.single(one.of, cx))
        case fx.Between():
            return f"between {selectors.single(one.first, cx)} and {selectors.single(one.second, cx)}"
        case fx.AttachedTo():
            link = "on" if isinstance(one.host, fx.Pick) else "attached to"
            return f"{link} {selectors.single(one.host, cx)}"
        case fx.Among(cards=fx.Each(zones=(_, *_) as zones, where=(), among=None)):
            return players.located(zones, cx, "in")
        case fx.Among(cards=fx.Each(zones=(), where=(), among=None)):
            return "in play"
        case fx.Among():
            participle = references.participle_for(one.cards, cx)
            if isinstance(one.cards, fx.Those) and one.cards.role == "destroyed" and cx.in_test:
                return "destroyed"
            return f"{participle} this way" if participle else selectors.single(one.cards, cx).text
        case fx.Both():
            return _complement(one.filters, cx, plural)
        case (
            fx.OfType() | fx.OfHouse() | fx.OfTrait() | fx.InState() | fx.OwnedBy() | fx.Either() | fx.Where()
        ):
            return _such((one,), cx, plural)
        case fx.Non() | fx.Sharing() | fx.Facedown() | fx.Having() | fx.WithKeyword() | fx.WithAbility():
            return f"one {modifier(one, cx, plural=False)}"
        case fx.Hosting() | fx.Culprit():
            return f"the one {modifier(one, cx, plural=False)}"
    raise no_printing(one)


def _is_possession(one: fx.Filter) -> bool:
    if isinstance(one, fx.Either):
        kinds = {type(part) for part in one.filters}
        return kinds <= {fx.WithKeyword, fx.Having} or kinds == {fx.WithAbility}
    return isinstance(one, fx.Having | fx.WithKeyword | fx.WithAbility)


def _possession(one: fx.Filter, cx: Discourse, plural: bool) -> str:
    match one:
        case fx.WithKeyword():
            return one.keyword
        case fx.WithAbility():
            return indefinite(f"{timing_name(one.timing)} effect")
        case fx.Either(filters=(fx.WithAbility(), *_)):
            timings = (timing_name(part.timing) for part in one.filters if isinstance(part, fx.WithAbility))
            return indefinite(f"{listed(timings, 'or')} effect")
        case fx.Either():
            return listed((_possession(part, cx, plural) for part in one.filters), "or")
        case fx.Having(comparison="<" | ">", amount=fx.Total(cards=fx.Those()) as rival) if (
            rival.quantity != one.quantity and (theirs := amounts.value(rival, cx)).startswith("its ")
        ):
            noun = amounts.stock(one.quantity, one.name, plural=True)
            return f"{'more' if one.comparison == '>' else 'less'} {noun} than {theirs}"
        case fx.Having(quantity="keyword"):
            return f"{one.name or one.quantity} {amounts.quantity(one.comparison, one.amount, cx)}"
        case fx.Having(quantity="power"):
            return _power(one, cx)
        case fx.Having():
            some = (one.comparison, one.amount) == (">=", fx.ONE)
            noun = amounts.stock(one.quantity, one.name, plural=not some)
            if some:
                words = indefinite(noun) if one.quantity in ("counters", "icons") else noun
            else:
                words = f"{amounts.quantity(one.comparison, one.amount, cx)} {noun}"
            return (
                words
                if one.quantity in ("armor", "unspent armor", "icons")
                else f"{words} on {'them' if plural else 'it'}"
            )
    raise no_printing(one)


def _power(one: fx.Having, cx: Discourse) -> str:
    match one.comparison, one.amount:
        case (("<" | ">"), fx.Total(quantity="power") as theirs) if not isinstance(theirs.cards, fx.Each):
            way = "higher" if one.comparison == ">" else "lower"
            return f"{way} power than {selectors.single(theirs.cards, cx)}"
        case "==", fx.Number(value=value):
            return f"{value} power"
        case "==", _:
            return f"power equal to {amounts.value(one.amount, cx)}"
        case _, fx.Total(quantity="power" | "printed power"):
            way = spaced(
                "=" in one.comparison and "equal to or", "greater" if ">" in one.comparison else "less"
            )
            return f"power {way} than {amounts.value(one.amount, cx)}"
        case (("<=" | ">="), _):
            return (
                f"power {amounts.figure(one.amount, cx)} or {'higher' if one.comparison == '>=' else 'lower'}"
            )
    return f"power {amounts.quantity(one.comparison, one.amount, cx)}"


def _tested(test: fx.Condition, cx: Discourse, plural: bool) -> str:
    """A condition on the card that is being described."""
    label = cx.described[-1] if cx.described else None
    it = fx.Those(of=label or 0)
    denied = isinstance(test, fx.Not)
    plain = test.condition if isinstance(test, fx.Not) else test
    if like := _likeness(plain, it, cx):
        return Phrase("that", plural).does(f"do not {like}" if denied else like)
    if denied and (extreme := _extreme(plain, it, cx, plural)):
        return extreme
    match plain:
        case fx.Compare(left=fx.CountValues(values=fx.ValuesOf(cards=fx.Each() as each) as kinds)) if (
            held := _held(each, it, cx, plural=True)
        ):
            count = amounts.quantity(plain.comparison, plain.right, cx)
            return f"with {count} {held} of different {kinds.attribute}s"
        case fx.Compare(left=fx.CountValues(values=fx.ValuesOf() as own)) if own.cards == it:
            count = amounts.quantity(plain.comparison, plain.right, cx)
            return f"{'without' if denied else 'with'} {count} {own.attribute}s"
        case fx.Parity(amount=fx.Total(quantity="power", cards=cards)) if cards == it:
            return f"{'without' if denied else 'with'} {plain.parity} power"
        case fx.Is(cards=fx.Foe(of=cards)) if cards == it and not denied:
            return f"that {Phrase('', plural).be} attacking {conditions.foe(plain.where, cx)}"
        case fx.Exists(cards=fx.Each() as each) if denied and (words := _beside_each(each, it, cx, plural)):
            return words
        case fx.Exists(cards=fx.Each() as each) if held := _held(each, it, cx, plural=False):
            return f"{'without' if denied else 'with'} {indefinite(held)}"
        case fx.Compare(left=fx.Count(cards=fx.Each() as each)) if held := _held(
            each, it, cx, plural=(plain.comparison, plain.right) != ("==", fx.ONE)
        ):
            count = amounts.quantity(plain.comparison, plain.right, cx)
            return f"{'without' if denied else 'with'} {count} {held}"
        case fx.Compare(left=fx.Occurrences(counting="amount") as times) if (
            times.event == fx.Event(acts=("damage",), cards=it) and not denied
        ):
            return history.damage_modifier(
                times, amounts.quantity(plain.comparison, plain.right, cx), cx, plural
            )
        case fx.Compare(left=fx.Occurrences() as times) if times.event.cards == it and not denied:
            if (plain.comparison, plain.right) == (">=", fx.ONE):
                return history.past_modifier(times, cx, plural)
            if (plain.comparison, plain.right, times.event.player) == ("==", ZERO, None):
                return history.denied_modifier(times, cx, plural)
    return f"for which {conditions.condition(test, cx)}"


def _extreme(test: fx.Condition, it: fx.Those, cx: Discourse, plural: bool) -> str | None:
    """As in "with the most æmber on it", if the test is whether one of its own class surpasses it."""
    own = cx.labelled.get(it.of)
    if not (isinstance(test, fx.Exists) and isinstance(test.cards, fx.Each) and isinstance(own, fx.Each)):
        return None
    rivals, kin = test.cards, without(own, fx.Where(condition=fx.Not(condition=test)))
    for one in rivals.where:
        if not isinstance(one, fx.Having) or one.quantity == "power" or one.comparison not in ("<", ">"):
            continue
        its_own = one.amount == fx.Total(quantity=one.quantity, name=one.name, cards=it)
        if its_own and without(rivals, one).replace(label=None) == kin.replace(label=None):
            countable = one.quantity in ("counters", "icons")
            end = "most" if one.comparison == ">" else "fewest" if countable else "least"
            on_it = one.quantity not in ("armor", "icons") and f"on {'them' if plural else 'it'}"
            return spaced("with the", end, amounts.stock(one.quantity, one.name, plural=True), on_it)
    return None


def _beside_each(rivals: fx.Each, it: fx.Cards, cx: Discourse, plural: bool) -> str | None:
    """As in "with higher power than each friendly creature", if the test is whether one of them differs."""
    for one in rivals.where:
        match one:
            case fx.Non(filters=(fx.Sharing(values=fx.ValuesOf() as same),)) if same.cards == it:
                others = selectors.cards(without(rivals, one), cx)
                return Phrase("that", plural).does(f"share a {same.attribute} with {others}")
        if isinstance(one, fx.Having) and one.amount == fx.Total(quantity="power", cards=it):
            way = {">=": "higher", "<=": "lower"}.get(one.comparison)
            if way and one.quantity == "power":
                return f"with {way} power than {selectors.cards(without(rivals, one), cx)}"
    return None


def _held(each: fx.Each, it: fx.Cards, cx: Discourse, *, plural: bool) -> str | None:
    """The upgrades on the card, or its neighbors."""
    if (attached := fx.AttachedTo(host=it)) in each.where:
        return f"{nouns.nominal(without(each, attached), cx, plural=plural)} attached"
    if each.zones == (fx.Zone(pile="under", host=it),) and not each.where:
        return f"card{'s' * plural} under it"
    neighbor = nouns.neighbor_in(each)
    return nouns.nominal(each, cx, plural=plural, anchored=True) if neighbor and neighbor.of == it else None


def _likeness(test: fx.Condition, it: fx.Cards, cx: Discourse) -> str | None:
    """As in "share a house with 2 or more of its neighbors"."""
    match test:
        case fx.Compare(left=fx.Count(cards=fx.Each() as each)):
            for one in each.where:
                if (
                    isinstance(one, fx.Sharing)
                    and isinstance(one.values, fx.ValuesOf)
                    and one.values.cards == it
                ):
                    count = amounts.quantity(test.comparison, test.right, cx)
                    others = selectors.counted(count, without(each, one), cx)
                    return f"share a {one.values.attribute} with {others}"
    return None
