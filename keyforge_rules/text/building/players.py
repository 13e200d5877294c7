"""Players, piles and values."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute, Pile
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.drafts import SOMEONE
from keyforge_rules.text.narrowing import narrowed
from keyforge_rules.text.trees import changed, filled, rewritten

_MOST_NUMBERS = 20
_HOUSES = fx.EveryValue(attribute="house")


@builds
def their_opponent(*, at: Phrase) -> fx.Player:
    return fx.Opponent(of=at.mark(drafts.PlayerPronoun()))


@builds
def opponent_of_card(card: drafts.Pronoun) -> fx.Player:
    require(not card.plural)
    return foe_of_controller(card)


@builds
def foe_of_controller(cards: fx.Cards) -> fx.Player:
    return fx.Opponent(of=fx.ControllerOf(cards=cards))


@builds
def each_player_who(test: fx.Condition | str | None, *, at: Phrase) -> fx.Player:
    require_own(fx.EachPlayer(), at)
    label = at.new_label()
    return fx.EachPlayer(where=_said_of(test, label), label=label)


@builds
def a_player_who(test: fx.Condition | str | None, *, at: Phrase) -> fx.Player:
    require_own(fx.PickPlayer(), at)
    require(at.words[2:] != ["who", "does", "not", "own", "it"])  # that is said of the card
    label = at.new_label()
    return fx.PickPlayer(where=_said_of(test, label), label=label)


def _said_of(test: fx.Condition | str | None, label: int) -> fx.Condition | None:
    if isinstance(test, str):
        test = fx.PlayerIs(player=SOMEONE, state=test)
    if test is None:
        return None
    own = rewritten(test, lambda node: SOMEONE if type(node) is drafts.PlayerPronoun else node)
    result: fx.Condition = filled(own, drafts.Someone, fx.ThatPlayer(of=label))
    return result


@builds
def possessor(player: fx.Player, *, at: Phrase) -> fx.Player:
    require(at.words[0] not in ("you", "they", "them"))
    return player


@builds
def pile_of(player: fx.Player, pile: Pile) -> fx.Zone:
    return fx.Zone(pile=pile, player=player)


@builds
def piles_of(player: fx.Player, piles: tuple[Pile, ...], *, at: Phrase) -> tuple[fx.Zone, ...]:
    chosen = isinstance(player, fx.PickPlayer | fx.EachPlayer) and player.label is not None
    same = fx.ThatPlayer(of=player.label) if chosen else player
    return tuple(at.mark(fx.Zone(pile=pile, player=same if n else player)) for n, pile in enumerate(piles))


@builds
def that_pile(pile: Pile, *, at: Phrase) -> fx.Zone:
    if pile == "play":
        return fx.Zone(pile="play", player=at.mark(drafts.PlayerPronoun()))
    return drafts.ThatZone(pile=pile)


@builds
def the_pile(pile: Pile) -> fx.Zone:
    require(pile in ("play", "discard", "purged"))
    return fx.Zone(pile=pile)


@builds
def in_play() -> tuple[fx.Zone, ...]:
    return (fx.Zone(pile="play"),)


@builds
def those_values(attribute: Attribute, *, at: Phrase) -> fx.Values:
    chosen = not {"chosen", "named"}.isdisjoint(at.words)
    return drafts.ThoseValues(attribute=attribute, plural=at.words[-1].endswith("s"), chosen=chosen)


@builds
def that_number() -> fx.Values:
    return drafts.ThoseValues(attribute="power")


@builds
def same_house() -> fx.Values:
    return drafts.ThoseValues(attribute="house")


@builds
def values_of_card(cards: fx.Cards, attribute: Attribute) -> fx.Values:
    require(attribute != "power")  # that is an amount
    return fx.ValuesOf(attribute=attribute, cards=cards)


@builds
def all_houses() -> fx.Values:
    return _HOUSES


@builds
def other_houses(*, at: Phrase) -> fx.Values:
    return fx.ValuesExcept(values=_HOUSES, but=at.mark(same_house()))


@builds
def houses_but(houses: fx.Values) -> fx.Values:
    return fx.ValuesExcept(values=_HOUSES, but=houses)


@builds
def inactive_houses(*, at: Phrase) -> fx.Values:
    return at.mark(fx.ValuesExcept(values=_HOUSES, but=fx.ActiveHouse()))


@builds
def house_chosen_last(player: fx.Player, *, at: Phrase) -> fx.Values:
    require_own(player, at)
    return fx.PreviousHouse(player=player)


@builds
def pick_house() -> fx.Values:
    return fx.PickValue(among=_HOUSES)


@builds
def commonest_house(noun: Noun) -> fx.Values:
    return fx.Commonest(attribute="house", cards=noun.each())


@builds
def house_having(test: fx.Compare, *, at: Phrase) -> fx.Values:
    return _houses_where(test, at)


@builds
def house_where_has(player: fx.Player, test: fx.Compare, *, at: Phrase) -> fx.Values:
    return _houses_where(test, at, fx.ControlledBy(player=player))


def _houses_where(test: fx.Compare, at: Phrase, *filters: fx.Filter) -> fx.Values:
    assert isinstance(test.left, fx.Count)
    label = at.new_label()
    of_it = fx.Count(cards=narrowed(test.left.cards, fx.Sharing(values=fx.ThatValue(of=label)), *filters))
    return fx.EveryValue(attribute="house", where=changed(test, left=of_it), label=label)


@builds
def stated_house(house: str) -> fx.Values:
    return fx.Stated(attribute="house", values=(house,))


@builds
def every_number() -> fx.Values:
    return fx.EveryValue(attribute="power")


@builds
def pick_one_value(among: fx.Values) -> fx.Values:
    return fx.PickValue(among=among)


@builds
def pick_values(count: int, among: fx.Values) -> fx.Values:
    return fx.PickValue(among=among, count=count)


def require_own(subject: fx.Player, at: Phrase) -> None:
    """A hand that is refilled, a step that is skipped and the like are always the subject's own."""
    if not isinstance(subject, drafts.Someone):
        for word in at.take("owner"):
            require(
                word.startswith("you") == isinstance(subject, fx.You),
                f'"{word.capitalize()}" must be the player who does this: it can only be their own.',
            )


@builds
def the_player_who(test: fx.Condition, *, at: Phrase) -> fx.Player:
    return a_player_who(test, at=at)


@builds
def bare_owner(*, at: Phrase) -> fx.Player:
    require(at.sentence[at.start - 1].text in ("to", "into", "in", "of"))
    return fx.OwnerOf(cards=at.mark(drafts.Pronoun(possessive=True)))


@builds
def numbers_from(least: int, most: int) -> fx.Values:
    require(least < most <= least + _MOST_NUMBERS)
    return fx.Stated(attribute="power", values=tuple(map(str, range(least, most + 1))))


@builds
def pick_parity(*parities: str) -> fx.Values:
    require(len(set(parities)) == 2)
    return fx.PickValue(among=fx.Stated(attribute="parity", values=("odd", "even")))


@builds
def defending_player() -> fx.Player:
    return fx.Opponent(of=fx.ActivePlayer())


@builds
def the_other_of_each(*, at: Phrase) -> fx.Player:
    """In "each player chooses one of the other's creatures"."""
    require([word.text for word in at.sentence[:2]] == ["each", "player"])
    require(
        at.sentence[at.end : at.end + 1] and at.sentence[at.end].text in ("'s", "controls", "has", "owns")
    )
    return their_opponent(at=at)


@builds
def values_named(attribute: Attribute, player: fx.Player) -> fx.Values:
    require(isinstance(player, fx.You))
    return drafts.ThoseValues(attribute=attribute, chosen=True)
