"""Houses, traits, names, card types, key colors and numbers."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text.printing import amounts, conditions, nouns, players, selectors
from keyforge_rules.text.printing.discourse import Discourse, Rank
from keyforge_rules.text.printing.shapes import controller_in, without
from keyforge_rules.text.printing.words import house_name, indefinite, listed, no_printing, titled
from keyforge_rules.text.trees import contains

_NOUNS = {"power": "number", "type": "card type"}


def attribute_of(which: fx.Node | None, cx: Discourse) -> str:
    """What kind of values they are."""
    match which:
        case fx.Stated() | fx.ValuesOf() | fx.EveryValue() | fx.Commonest():
            return which.attribute
        case fx.PickValue():
            return attribute_of(which.among, cx)
        case fx.ValuesExcept():
            return attribute_of(which.values, cx)
        case fx.ThatValue() if (origin := cx.labelled.get(which.of)) and not contains(origin, fx.ThatValue):
            return attribute_of(origin, cx)
        case fx.KeyColors() | fx.Event(acts=("forge",)):
            return "color"
    return "house"


def values(which: fx.Values, cx: Discourse) -> str:
    """As in "house Mars" and "the chosen house"."""
    with cx.within(Rank.MINOR):
        return _values(which, cx)


def _values(which: fx.Values, cx: Discourse) -> str:
    attribute = attribute_of(which, cx)
    noun = _NOUNS.get(attribute, attribute)
    match which:
        case fx.Stated(attribute="house"):
            return f"house {listed(map(house_name, which.values), 'or')}"
        case fx.Stated(attribute="trait"):
            return f"the {listed(map(titled, which.values))} trait"
        case fx.Stated():
            return listed(which.values, "or")
        case fx.ValuesOf() if selectors.has_possessive(which.cards) and not isinstance(which.cards, fx.Each):
            return f"{selectors.whose(which.cards, cx)} {attribute}"
        case fx.ValuesOf():
            return f"the {attribute} of {selectors.single(which.cards, cx)}"
        case fx.EveryValue(where=fx.Condition() as test):
            return _with_cards(noun, which.label, test, cx)
        case fx.EveryValue():
            return f"all {noun}s"
        case fx.PickValue(among=fx.EveryValue(where=None), count=1):
            return f"the {noun} of your choice"
        case fx.PickValue():
            return f"{choice(which, cx)} of your choice"
        case fx.ValuesExcept(values=fx.EveryValue(where=None), but=fx.ThatValue()):
            return f"other {noun}s"
        case fx.ValuesExcept(values=fx.EveryValue(where=None), but=fx.ActiveHouse()):
            return "a non-active house"
        case fx.ValuesExcept():
            return f"{_values(which.values, cx)} except {_values(which.but, cx)}"
        case fx.Commonest():
            return f"the {noun} with the most {selectors.cards(which.cards, cx, 'plural')} in play"
        case fx.ActiveHouse():
            return "the active house"
        case fx.PreviousHouse():
            who = players.subject(which.player, cx, minor=True)
            return f"the same house {who} chose on {players.own(which.player)} previous turn"
        case fx.IdentityHouses():
            return f"one of {players.whose(which.player, cx)} three houses"
        case fx.KeyColors():
            return f"the colors of {players.whose(which.player, cx)} forged keys"
        case fx.ThatValue():
            origin = cx.labelled.get(which.of)
            if isinstance(origin, fx.PickValue) and attribute == "house":
                return "the chosen house" if origin.count == 1 else "any of the chosen houses"
            return (
                f"those {noun}s" if isinstance(origin, fx.PickValue) and origin.count > 1 else f"that {noun}"
            )
    raise no_printing(which)


def _with_cards(noun: str, label: int | None, test: fx.Condition, cx: Discourse) -> str:
    """As in "a house that has 3 or more creatures in play"."""
    of_it = fx.Sharing(values=fx.ThatValue(of=label or 0))
    compared = conditions.as_comparison(test)
    match compared:
        case fx.Compare(left=fx.Count(cards=fx.Each() as each)) if of_it in each.where:
            side = controller_in(each.where)
            opening = (
                f"for which {players.subject(side.player, cx, minor=True).does('have')}"
                if side
                else "that has"
            )
            count = amounts.quantity(compared.comparison, compared.right, cx)
            return f"a {noun} {opening} {count} {conditions.in_play(without(each, of_it, side), cx)}"
    return f"a {noun} for which {conditions.condition(test, cx)}"


def choice(pick: fx.PickValue, cx: Discourse) -> str:
    """What follows "choose" or "name"."""
    if attribute_of(pick, cx) == "parity":
        return "odd or even"
    attribute, many = attribute_of(pick, cx), pick.count != 1
    match pick.among:
        case fx.EveryValue(where=None):
            noun = "card" if attribute == "name" else _NOUNS.get(attribute, attribute)
            noun += "s" * many
        case fx.Stated(attribute="power", values=(least, *_, most)):
            noun = f"number from {least} to {most}"
        case fx.IdentityHouses(player=owner):
            noun = f"house{'s' * many} on {players.whose(owner, cx)} identity card"
        case fx.ValuesOf(attribute="name", cards=fx.Each() as each):
            noun = nouns.nominal(each.replace(zones=()), cx, plural=many)
        case _:
            noun = f"{attribute}{'s' * many} from among {values(pick.among, cx)}"
    return f"{pick.count} {noun}" if many else indefinite(noun)
