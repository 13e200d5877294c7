"""What a player has, where a test leaves it out: "if they have 7 or more", "if you have none left"."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.drafts import SOMEONE
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning.inheriting import noun_of
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.omitted_nouns import noun_phrases
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import (
    TOKEN,
    description_of,
)
from keyforge_rules.text.trees import changed, contains, filled, rewritten

_OF_AMBER = (fx.Gain, fx.Lose, fx.Steal, fx.Pay, fx.Capture)
_LASTING_TESTS = (fx.OfType, fx.OfTrait, fx.OfHouse, fx.ControlledBy)
_CHANGING_A_STOCK = (*_OF_AMBER, fx.GainChains, fx.MakeToken, fx.Draw, fx.Discard, fx.Archive, fx.Forge)
_EITHER_STOCK = "This may be either of two things just named. Say which."
_NONE = fx.Number(value=0)


def with_stock(site: Site, earlier: list[Site]) -> fx.Node | None:
    """What was last tested, or else last gained or lost, as an amount of the player in question."""
    if site.node.of_cards:
        kind = next((noun_of(one) for one in reversed(noun_phrases(earlier))), ())
        plain = kind and all(isinstance(one, _LASTING_TESTS) or one == TOKEN for one in kind)
        own = (
            *(one for one in kind if type(one) is not fx.ControlledBy),
            fx.ControlledBy(player=site.node.player),
        )
        return fx.Count(cards=fx.Each(where=own)) if plain else None
    tests = [one for one in earlier if isinstance(one.node, fx.Compare | fx.Exists)]
    tested = [one for one in earlier if tests and one.is_within(tests[-1]) and one.field != "right"]
    counts_down = site.node.still or (
        tests and getattr(tests[-1].node, "comparison", ">=") not in (">=", ">")
    )
    if site.node.plain and counts_down and not site.enclosing(fx.Until):
        raise refusal('Say how many, as in "exactly 1" or "1 or more".', site.node, "ambiguous")
    if site.node.unsaid and (number := _number_just_tested(site, earlier)):
        return number
    if site.node.player is None:
        counted = tests[-1].node.left if tests and type(tests[-1].node) is fx.Compare else None
        plain = counted is not None and not contains(counted, drafts.Referring, drafts.Someone)
        return unlabelled(counted) if counted and plain else None
    branch = site.enclosing(fx.If)  # in "lose 2 chains, or gain 1 æmber if you have none", it is chains
    usual = [one for one in earlier if branch and one.sentence == site.sentence and not one.is_within(branch)]
    stocks = ((one, stock) for one in tested or reversed([*earlier, *usual]) if (stock := _stock_at(one)))
    origin, stock = next(stocks, (site, None))
    if stock and not tested:
        stock = _unrivalled(site, origin, stock, earlier)
    if stock and not (tested and contains(tests[-1].node, fx.Compare, drafts.Counted)):
        _check_no_rival_verb(site, origin, stock, earlier)
    return stock and filled(stock, drafts.Someone, site.node.player)


def _unrivalled(site: Site, origin: Site, stock: fx.Amount, earlier: list[Site]) -> fx.Amount:
    """After "shed 3 chains", "gain 1 æmber if you have none left" is of chains. Other pairs are refused."""
    loop, branch = origin.enclosing(drafts.Per), site.enclosing(fx.If)
    if loop and not site.is_within(loop):  # "they lose 1 æmber for each key. If they have none, …"
        near = [one for one in earlier if one.is_within(loop) and not isinstance(one.node, fx.Capture)]
    elif branch and origin.is_within(branch):
        near = [one for one in earlier if type(one.node) is fx.GainChains and not one.is_within(branch)]
        if near and site.node.still and isinstance(origin.node, fx.Gain):
            return fx.Held(quantity="chains", player=SOMEONE)
    else:
        return stock
    if any(other and unlabelled(other) != unlabelled(stock) for other in map(_stock_at, near)):
        raise refusal(_EITHER_STOCK, site.node, "ambiguous")
    return stock


def _check_no_rival_verb(site: Site, origin: Site, stock: fx.Amount, earlier: list[Site]) -> None:
    """After "gain 1 æmber and draw 2 cards", "if you have 7 or more" may be of either."""
    branch = site.enclosing(fx.If)
    if origin.enclosing(fx.Condition) and getattr(site.parent and site.parent.node, "right", _NONE) == _NONE:
        return  # "if you control an artifact, …. If you have none, …"
    loop = origin.enclosing(drafts.Per)
    for one in (one for one in earlier if not (loop and one.is_within(loop))):
        is_apart = not (one is origin or origin.is_within(one) or (branch and one.is_within(branch)))
        if is_apart and one.sentence >= origin.sentence and isinstance(one.node, _CHANGING_A_STOCK):
            its = _stock_at(one)
            if its is None or unlabelled(its) != unlabelled(stock):
                raise refusal(_EITHER_STOCK, site.node, "ambiguous")


def _number_just_tested(site: Site, earlier: list[Site]) -> fx.Amount | None:
    """In "if you have exactly 8 æmber, …. If you have less, …", it is less than 8."""
    tests = [one for one in earlier if isinstance(one.node, fx.Compare)]
    if not tests or not isinstance(number := tests[-1].node.right, fx.Number) or number.value < 2:
        return None
    first, second = (one.enclosing(drafts.About) for one in (tests[-1], site))
    if not (first and second) or not (
        isinstance(second.node.subject, drafts.PlayerPronoun)
        or unlabelled(first.node.subject) == unlabelled(second.node.subject)
    ):
        raise refusal(
            'This may be about the number, or the other player. Add "than …".', site.node, "ambiguous"
        )
    return unlabelled(number)


def lacking_before(site: Site, earlier: list[Site]) -> Site | None:
    """In "destroy an enemy artifact. If they do not have one", the test: it is of how things were before."""
    about, phrases = site.enclosing(drafts.About), noun_phrases(earlier)
    none = site.enclosing(fx.Not) or getattr(site.parent and site.parent.node, "right", None) == _NONE
    taken = phrases and isinstance(phrases[-1].node, fx.Pick) and not phrases[-1].enclosing(fx.Condition)
    return about if none and taken and not site.node.still and not site.enclosing(drafts.Already) else None


def _stock_at(site: Site) -> fx.Amount | None:
    """What a player was said to have here, or had taken from them, with a gap for the player."""
    node = site.node
    if (
        isinstance(node, fx.Capture)
        and site.parent
        and type(site.parent.node.__dict__.get("cards")) is fx.Each
    ):
        message = "This may be the æmber, or the creatures. Say which."
        raise refusal(message, site.parent.node, "ambiguous")
    if isinstance(node, _OF_AMBER):
        return fx.Held(quantity="amber", player=SOMEONE)
    if isinstance(node, fx.GainChains):
        return fx.Held(quantity="chains", player=SOMEONE)
    if isinstance(node, fx.MakeToken):
        return fx.Count(cards=fx.Each(where=(*noun_of(site), fx.ControlledBy(player=SOMEONE))))
    if isinstance(node, fx.Held):
        return changed(node, player=SOMEONE)
    counted = site.parent is not None and isinstance(site.parent.node, fx.Count | fx.Exists | fx.Pick)
    each = description_of(node) if counted else None
    if each is None:
        return None

    def anyones(part: Any) -> Any:
        return (
            changed(part, player=SOMEONE)
            if isinstance(part, fx.Zone | fx.ControlledBy) and part.player
            else part
        )

    stock = fx.Count(cards=rewritten(each, anyones))
    return (
        unlabelled(stock)
        if contains(stock, drafts.Someone) and not contains(stock, drafts.Referring)
        else None
    )
