"""A description of cards without its determiner: adjectives, a noun, then modifiers."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text.narrowing import CREATURE, STABLE
from keyforge_rules.text.printing import players, properties, references, selectors
from keyforge_rules.text.printing.discourse import Discourse, Rank
from keyforge_rules.text.printing.shapes import controller_in
from keyforge_rules.text.printing.words import house_name, listed, plural_of, spaced, titled

Filters = tuple[fx.Filter, ...]
_KINDS = (fx.OfHouse, fx.OfTrait, fx.InState)
_SIDES = {fx.YOU: "friendly", fx.OPPONENT: "enemy"}
_PLACED = ("center", "left flank", "right flank")
_PILE_ADJECTIVES: dict[tuple[fx.Zone, ...], str] = {
    (fx.Zone(pile="purged"),): "purged",
    (fx.Zone(pile="archives"),): "archived",
}
_TYPE_ORDER = ("creature", "artifact", "upgrade", "action")


def adjective(one: fx.Filter) -> str | None:
    """The filter as a word before the noun, if it can be one."""
    match one:
        case fx.OfHouse():
            return house_name(one.house)
        case fx.OfTrait():
            return titled(one.trait)
        case fx.InState() if one.state not in _PLACED:
            return one.state
        case fx.ControlledBy():
            return _SIDES.get(one.player)
        case fx.Non(filters=(fx.InState(state="damaged"),)):
            return "undamaged"
        case fx.Non(filters=(fx.OfType() as kind,)):
            return f"non-{kind.type}"
        case fx.Non(filters=(kind,)) if isinstance(kind, _KINDS) and (word := adjective(kind)):
            return None if word == "flank" else f"non-{word}"
        case fx.Either() if all(isinstance(kind, _KINDS) for kind in one.filters):
            return listed((adjective(kind) or getattr(kind, "state", "") for kind in one.filters), "or")
    return None


def _adjective_order(one: fx.Filter) -> int:
    plain = one.filters[0] if isinstance(one, fx.Non | fx.Either) else one
    if isinstance(plain, fx.InState):
        return 5 if plain.state in ("token", "flank", "gigantic") else 0
    return {fx.ControlledBy: 1, fx.OfHouse: 2, fx.OfTrait: 3}.get(type(plain), 6)


def is_other(one: fx.Filter, cx: Discourse) -> bool:
    """Whether the filter is the word "other"."""
    match one:
        case fx.Non(filters=(fx.Among(cards=fx.Foe() as foe),)):
            return cx.last_mention(foe) is not None
        case fx.Non(filters=(fx.Among(cards=cards),)) if isinstance(cards, STABLE):
            made = isinstance(cards, fx.Those) and isinstance(
                cx.labelled.get(cards.of), fx.MakeToken | fx.Draw
            )
            return made or not references.participle_for(cards, cx)
    return False


def short_noun(filters: Filters, plural: bool) -> str:
    """As in "friendly creature": for filters that are all adjectives or a type."""
    kind = next((one.type for one in filters if isinstance(one, fx.OfType)), "card")
    return spaced(*map(adjective, sorted(filters, key=_adjective_order)), _type_noun(kind, plural))


def _type_noun(kind: str, plural: bool) -> str:
    return ("action card" if kind == "action" else kind) + "s" * plural


def neighbor_in(each: fx.Each) -> fx.Beside | None:
    """The filter that makes the cards "neighbors" of a card that has a possessive."""
    if CREATURE in each.where and not each.zones and each.among is None:
        for one in each.where:
            if (
                isinstance(one, fx.Beside)
                and one.adjacent
                and (isinstance(one.of, (*STABLE, fx.Pick, fx.Ranked)) or one.side != "either")
            ):
                return one
    return None


def nominal(
    each: fx.Each,
    cx: Discourse,
    *,
    plural: bool = False,
    source: str = "in",
    conjunction: str = "or",
    before: str = "",
    after: str = "",
    anchored: bool = False,
    here: bool = False,
) -> str:
    """The description. `source` is the word before its zones; `conjunction` joins its nouns.

    `before` and `after` are one more adjective and modifier. With `anchored`, it has been said whose
    neighbors the cards are. With `here`, "in play" comes before the modifiers.
    """
    if references.fell_when_flipped(each, cx):
        each, after = each.replace(zones=(), among=None), spaced(after, "discarded this way")
    cx.described.append(each.label)
    neighbor = neighbor_in(each)
    rest = [one for one in each.where if one is not neighbor and not is_other(one, cx)]
    other = len(rest) + bool(neighbor) < len(each.where)
    placed = properties.placing(tuple(rest))
    rest = [one for one in rest if one not in placed]
    chosen = references.was_chosen(each.among, cx) and not each.zones
    pile = _PILE_ADJECTIVES.get(each.zones)
    with cx.within(Rank.HIDDEN):
        noun, rest = _head(rest, neighbor, plural, conjunction, cx)
        traits = [one for one in rest if isinstance(one, fx.OfTrait)]
        if noun == "card" and len(traits) == 1 and controller_in(rest) and not each.zones:
            noun, rest = titled(traits[0].trait), [one for one in rest if one not in traits]
        if rival := next((one for one in rest if _outweighs(one, cx)), None):
            before = spaced(before, "more" if getattr(rival, "comparison", "") == ">" else "less", "powerful")
            rest.remove(rival)
        adjectives = sorted(filter(adjective, rest), key=_adjective_order)
        words: list[object] = [
            other and "other",
            before,
            chosen and "chosen",
            pile,
            *map(adjective, adjectives),
            noun,
        ]
        if neighbor and not anchored:
            words.append(f"of {selectors.cards(neighbor.of, cx, 'any')}")
        words.append(here and not neighbor and "in play")
        modifiers = [one for one in rest if one not in adjectives]
        words += [properties.modifier(one, cx, plural) for one in modifiers if not _ends_open(one)]
        words += [placed and properties.placed(placed, cx), after]
        if each.among is not None and not chosen:
            still_purged = pile == "purged" == references.participle_for(each.among, cx)
            if still_purged:
                words.remove(pile)
            words.append(
                f"purged by {references.own_name(fx.THIS, cx)}" if still_purged else _among(each.among, cx)
            )
    words.append(each.zones and not pile and players.located(each.zones, cx, source))
    with cx.within(Rank.HIDDEN):
        words += [properties.modifier(one, cx, plural) for one in modifiers if _ends_open(one)]
    cx.described.pop()
    return spaced(*words)


def _outweighs(one: fx.Filter, cx: Discourse) -> bool:
    """Whether it is "more powerful" or "less powerful" than the card being described."""
    match one:
        case fx.Having(
            quantity="power", comparison="<" | ">", amount=fx.Total(quantity="power", cards=cards)
        ):
            return len(cx.described) > 1 and cx.is_counterpart(cards)
    return False


def _ends_open(one: fx.Filter) -> bool:
    """Whether a later modifier would be taken to belong to a noun inside this one."""
    return any(isinstance(node, fx.Each) for node in one.walk())


def _among(cards: fx.Cards, cx: Discourse) -> str:
    if participle := references.participle_for(cards, cx):
        return f"{participle} this way"
    picked = isinstance(cards, fx.Those) and isinstance(cx.labelled.get(cards.of), fx.Pick)
    if references.was_chosen(cards, cx) or (picked and any(isinstance(node, fx.Times) for node in cx.nodes)):
        return "chosen this way"
    return f"from among {selectors.cards(cards, cx, 'plural')}"


def _head(
    filters: list[fx.Filter], neighbor: fx.Beside | None, plural: bool, conjunction: str, cx: Discourse
) -> tuple[str, list[fx.Filter]]:
    """The noun, and the filters that it leaves unsaid."""
    kind = next((one for one in filters if isinstance(one, fx.OfType)), None)
    named = next((one for one in filters if isinstance(one, fx.Named)), None)
    either = next((one for one in filters if isinstance(one, fx.Either) and _needs_nouns(one)), None)
    if neighbor:
        side = "" if neighbor.side == "either" else neighbor.side
        return spaced(side, "neighbor" + "s" * plural), [one for one in filters if one != CREATURE]
    if either:
        options = [(*filter(None, [kind]), *_parts(one)) for one in either.filters]
        options.sort(key=_option_order)
        nouns = [nominal(fx.Each(where=option), cx, plural=plural) for option in options]
        return listed(nouns, conjunction), [one for one in filters if one not in (kind, either)]
    if named and not kind:
        name = named.name or cx.voice.name or "this card"
        noun = (
            f"copies of {name}" if plural and not name[-1].isalpha() else plural_of(name) if plural else name
        )
        return noun, [one for one in filters if one is not named]
    return _type_noun(kind.type if kind else "card", plural), [one for one in filters if one is not kind]


def _parts(one: fx.Filter) -> Filters:
    return one.filters if isinstance(one, fx.Both) else (one,)


def _needs_nouns(either: fx.Either) -> bool:
    said_after = all(isinstance(one, fx.WithKeyword | fx.Having | fx.WithAbility) for one in either.filters)
    return not (adjective(either) or said_after or properties.chosen_values(either))


def _option_order(option: Filters) -> tuple[bool, bool, int, int]:
    """An adjective on the first noun may spread to the others, and only the last can take a modifier."""
    modified = any(not (adjective(one) or isinstance(one, fx.OfType | fx.Named)) for one in option)
    kinds = [_TYPE_ORDER.index(one.type) for one in option if isinstance(one, fx.OfType)]
    return modified, bool(controller_in(option)), len(option), min(kinds, default=0)
