"""Verbs with more to them than an object: æmber, damage, counters, piles and the battleline."""

from __future__ import annotations

from typing import Literal, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import EntryState, Icon, Pile
from keyforge_rules.text import drafts
from keyforge_rules.text.building import amounts
from keyforge_rules.text.building.changes import modifying, stat_bonus
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.selectors import Determiner
from keyforge_rules.text.building.verbs import Manners, with_manners
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import again, description_of, is_single, narrowed
from keyforge_rules.text.trees import changed, contains, filled

Side = Literal["left", "right"]


class Destination(NamedTuple):
    """Where `Put` sends cards."""

    to: fx.Zone
    position: str = "top"
    faceup: bool = False


def all_such(cards: fx.Cards) -> fx.Cards:
    """Something divided "among any number of creatures" is divided among them all."""
    require(not (isinstance(cards, fx.Pick) and cards.alike))
    require(not is_single(cards) and not contains(cards, drafts.Alternatives))
    require(not isinstance(cards, drafts.OwnName | drafts.ThisCard))
    return cards.among if isinstance(cards, fx.Pick) and cards.count is None else cards


@builds
def in_order(effects: tuple[fx.Effect, ...]) -> fx.Effect:
    return effects[0] if len(effects) == 1 else fx.Sequence(effects=effects)


# Æmber and keys


@builds
def steal_from(amount: fx.Amount, victim: fx.Player | None, *, at: Phrase) -> fx.Effect:
    steal = at.mark(fx.Steal(amount=amount))
    return drafts.Against(effect=steal, player=victim) if victim else steal


@builds
def lose_down_to(kept: int) -> fx.Effect:
    return fx.Lose(amount=amounts.all_but(kept))


@builds
def pay_to(*parts: object, at: Phrase) -> fx.Effect:
    return drafts.Against(
        effect=at.mark(fx.Pay(amount=first(fx.Amount, parts))), player=first(fx.Player, parts)
    )


@builds
def capture_from(amount: fx.Amount, source: fx.Player | str | None, among: fx.Cards | None) -> fx.Effect:
    capture = fx.Capture(
        cards=all_such(among) if among else SUBJECT, amount=amount, divided=among is not None
    )
    if isinstance(source, str):
        return changed(capture, source=fx.EachPlayer(), any_mix=True)
    usual = isinstance(source, fx.Opponent) and not isinstance(source.of, fx.You)
    return capture if usual else changed(capture, source=source)


@builds
def own_side() -> fx.Player:
    return fx.ControllerOf(cards=SUBJECT)


@builds
def captured_by_this(capture: fx.Capture) -> fx.Effect:
    return filled(capture, drafts.Subject, drafts.ThisCard(noun="creature"))


@builds
def card_does(*parts: object) -> fx.Effect:
    return drafts.Shared(cards=first(fx.Cards, parts), effects=(first(fx.Effect, parts),))


@builds
def shed_chains(count: fx.Amount) -> fx.Effect:
    return fx.GainChains(amount=amounts.negative(count))


@builds
def shed_all_chains() -> fx.Effect:
    return shed_chains(fx.Held(quantity="chains", player=drafts.DOER))


@builds
def forge_at(color: str, price: fx.Forge | str | None) -> fx.Effect:
    forge = fx.Forge(free=True) if isinstance(price, str) else price or fx.Forge()
    return changed(forge, color=None if color == "any" else color, label=None)


@builds
def priced(*parts: fx.Amount | fx.Forge | None) -> fx.Forge:
    extra, discounted = parts
    forge = discounted if isinstance(discounted, fx.Forge) else fx.Forge()
    if isinstance(extra, fx.Number) and extra.value < 0 and forge.reduction is None:
        return changed(forge, reduction=amounts.negative(extra))
    return changed(forge, extra=extra)


@builds
def priced_by(amount: fx.Amount, direction: str) -> fx.Forge:
    return fx.Forge(extra=amount) if direction == "more" else fx.Forge(reduction=amount)


@builds
def discount_per(amount: fx.Amount, rate: drafts.Rate, least: int | None) -> fx.Forge:
    return discount_of(amounts.at_rate(amount, rate), least)


@builds
def discount_of(amount: fx.Amount, least: int | None) -> fx.Forge:
    return fx.Forge(reduction=amount, least=least or 0)


@builds
def unforge_key_of(player: fx.Player, *, at: Phrase) -> fx.Effect:
    return drafts.Does(player=player, effect=at.mark(fx.Unforge()))


@builds
def unforge_last(*, at: Phrase) -> fx.Effect:
    return drafts.Does(player=at.mark(drafts.PlayerPronoun()), effect=at.mark(fx.Unforge(just_forged=True)))


# Damage


@builds
def deal_to_elided(amount: fx.Amount, splash: fx.Amount | None) -> fx.Effect:
    return hit_for(amount, drafts.Elided(), splash)


@builds
def hit_for(amount: fx.Amount, cards: fx.Cards, splash: fx.Amount | None) -> fx.Effect:
    return fx.DealDamage(cards=cards, amount=amount, splash=splash)


@builds
def hit_equal_to(cards: fx.Cards, amount: fx.Amount, splash: fx.Amount | None) -> fx.Effect:
    return hit_for(amount, cards, splash)


@builds
def divided_hit(amount: fx.Amount, evenly: str | None, cards: fx.Cards) -> fx.Effect:
    return fx.DealDamage(cards=all_such(cards), amount=amount, divided="evenly" if evenly else "freely")


@builds
def piercing(hit: fx.DealDamage) -> fx.Effect:
    return changed(hit, ignore_armor=True)


@builds
def dealt_by_subject(hit: fx.DealDamage) -> fx.Effect:
    return changed(hit, source=SUBJECT)


@builds
def aim_damage(cards: fx.Cards) -> fx.Effect:
    return fx.AimFightDamage(cards=cards)


@builds
def resize_stat(way: str, cards: fx.Cards, stat: str, by: fx.Amount, duration: fx.Duration) -> fx.Effect:
    bonus = stat_bonus(by if way == "increased" else amounts.negative(by), stat)
    return fx.Lasting(abilities=(drafts.Has(subject=cards, abilities=modifying(bonus)),), duration=duration)


@builds
def switch_stats(cards: fx.Cards, duration: fx.Duration) -> fx.Effect:
    return fx.Lasting(
        abilities=(fx.Modify(cards=cards, changes=(fx.SwitchPowerAndArmor(),)),), duration=duration
    )


# Piles


def _home(zone: fx.Zone) -> fx.Zone:
    """A card goes to its owner's pile unless the text names another."""
    require(zone.pile not in ("play", "purged"))
    owners = isinstance(zone.player, fx.OwnerOf) and isinstance(zone.player.cards, drafts.Pronoun)
    return fx.Zone(pile=zone.pile) if owners else zone


@builds
def to_pile(zone: fx.Zone) -> Destination:
    require(zone.pile != "deck")
    return Destination(_home(zone))


@builds
def to_end_of(end: str, zone: fx.Zone) -> Destination:
    require(zone.pile in ("deck", "discard"))
    return Destination(_home(zone), end)


@builds
def to_under(face: str | None, host: fx.Cards) -> Destination:
    return Destination(fx.Zone(pile="under", host=host), faceup=face == "faceup")


@builds
def put_there(
    cards: fx.Cards, where: Destination, order: str | None, zones: tuple[fx.Zone, ...] | None
) -> fx.Effect:
    cards = narrowed(cards, drafts.Located(zones=zones)) if zones else cards
    return fx.Put(cards=cards, **where._asdict(), random_order=order == "random")


@builds
def put_subject(where: Destination) -> fx.Effect:
    return put_there(SUBJECT, where, None, None)


@builds
def put_back(cards: fx.Cards, order: str) -> fx.Effect:
    return put_there(cards, Destination(fx.Zone(pile="deck")), order, None)


@builds
def draw_that(cards: fx.Cards) -> fx.Effect:
    return fx.Put(cards=cards, to=fx.Zone(pile="hand", player=drafts.DOER))


@builds
def shuffle_into(cards: fx.Cards, zone: fx.Zone) -> fx.Effect:
    require(zone.pile == "deck")
    return put_there(cards, Destination(_home(zone), "shuffled"), None, None)


@builds
def shuffle_deck(zone: fx.Zone, *, at: Phrase) -> fx.Effect:
    require(zone.pile == "deck" and zone.player)
    return drafts.Does(player=zone.player, effect=at.mark(fx.Shuffle()))


@builds
def swap_owned_piles(one: fx.Zone, other: fx.Zone) -> fx.Effect:
    require(all(zone.player or isinstance(zone, drafts.ThatZone) for zone in (one, other)))
    return fx.SwapPiles(first=one, second=other)


@builds
def graft(cards: fx.Cards, host: fx.Cards) -> fx.Effect:
    return fx.Put(cards=cards, to=fx.Zone(pile="grafted", host=host))


@builds
def search_for(zones: tuple[fx.Zone, ...], cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    require(all(zone.pile != "play" for zone in zones))
    if isinstance(cards, drafts.OwnName):
        cards = at.mark(fx.Pick(among=fx.Each(where=(fx.Named(),))))
    return fx.Search(cards=narrowed(cards, drafts.Located(zones=zones)))


@builds
def search_and_put(zones: tuple[fx.Zone, ...], noun: Noun, where: Destination, *, at: Phrase) -> fx.Effect:
    """A search may always fail to find, so "each" is any number."""
    found = at.mark(fx.Pick(among=noun.each(), count=None))
    search, put = search_for(zones, found, at=at), put_there(again(found), where, None, None)
    return fx.Sequence(effects=(at.mark(search), at.mark(put)))


@builds
def dig_pile(verb: fx.CardVerb, end: Literal["top", "bottom"], zone: fx.Zone) -> fx.Effect:
    require(zone.pile in ("deck", "discard"))
    return changed(verb, cards=fx.Top(zone=zone, end=end))


@builds
def dig_at_random(verb: fx.CardVerb, zone: fx.Zone) -> fx.Effect:
    return changed(verb, cards=fx.Pick(among=fx.Each(zones=(zone,)), random=True))


@builds
def dig_until(effect: fx.Effect, condition: fx.Condition, stop: str | None) -> fx.Effect:
    require(not contains(condition, drafts.DidIt))
    if isinstance(effect, fx.Discard):
        condition = _reached_from_above(condition)
    return fx.Until(effect=effect, condition=condition, may_stop=stop == "by choice")


@builds
def draw_until(condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    return dig_until(at.mark(fx.Draw()), condition, None)


def _reached_from_above(condition: fx.Condition) -> fx.Condition:
    """Discarding "until you have 4 cards in hand" stops at 4 or fewer."""
    said = condition.said if isinstance(condition, drafts.About) else None
    shrinking = said and any(
        isinstance(node, fx.Zone) and node.pile in ("hand", "deck") for node in said.walk()
    )
    if shrinking and isinstance(said, fx.Compare) and said.comparison == ">=":
        return changed(condition, said=changed(said, comparison="<="))
    return condition


def _own_hand() -> fx.Cards:
    return fx.Each(zones=(fx.Zone(pile="hand", player=drafts.DOER),))


@builds
def discard_until(condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    return dig_until(at.mark(fx.Discard(cards=fx.Pick(among=_own_hand()))), condition, None)


@builds
def discard_down_to(kept: int) -> fx.Effect:
    return fx.Discard(
        cards=fx.Pick(among=_own_hand(), count=amounts.minus(fx.Count(cards=_own_hand()), kept))
    )


# The battleline


@builds
def make_tokens(count: fx.Amount, name: str, place: fx.Place | None) -> fx.Effect:
    return fx.MakeToken(amount=count, name=None if name == "any" else name, place=place)


@builds
def make_so_many_tokens(name: str, count: fx.Amount) -> fx.Effect:
    return make_tokens(count, name, None)


@builds
def make_into_token(cards: fx.Cards) -> fx.Effect:
    return fx.PutIntoPlay(cards=cards, as_token=True)


@builds
def put_in_play(cards: fx.Cards, manners: Manners | None) -> fx.Effect:
    for manner in manners or ():
        if manner.field == "zones":
            cards = narrowed(cards, drafts.Located(zones=manner.value))
    return with_manners(fx.PutIntoPlay(cards=cards), tuple(m for m in manners or () if m.field != "zones"))


class Creature(NamedTuple):
    """What a card becomes as it joins a battleline."""

    changes: tuple[fx.Change, ...]
    state: EntryState | None


@builds
def creature_with(features: tuple[fx.Change, ...] | None, state: EntryState | None) -> Creature:
    require(state in (None, "ready"))
    return Creature((fx.SetType(type="creature"), *(features or ())), state)


@builds
def move_to(cards: fx.Cards, place: fx.Place, creature: Creature | None, *, at: Phrase) -> fx.Effect:
    if creature is None:
        return fx.Move(cards=cards, place=place)
    becoming = fx.Modify(cards=SUBJECT, changes=creature.changes)
    effects = (
        fx.Lasting(abilities=(becoming,), duration=fx.Duration(span="indefinitely")),
        at.mark(fx.Move(cards=SUBJECT, place=place)),
        *([fx.Ready(cards=SUBJECT)] if creature.state else []),
    )
    return drafts.Shared(cards=cards, effects=effects)


@builds
def swap_cards(control: str | None, cards: fx.Cards, other: fx.Cards | None) -> fx.Effect:
    if other is None and isinstance(cards, fx.Together) and len(cards.parts) == 2:
        cards, other = cards.parts
    whole_pile = isinstance(cards, fx.Each) and cards.among is None
    require(
        not whole_pile
        and (other or getattr(cards, "plural", False) or getattr(cards, "count", None) == amounts.just_two())
    )
    return fx.Swap(cards=cards, other=other, control=control is not None)


@builds
def swap_places(cards: fx.Cards) -> fx.Effect:
    return swap_cards(None, cards, None)


@builds
def give_control(*parts: object, at: Phrase) -> fx.Effect:
    taking = at.mark(fx.TakeControl(cards=first(fx.Cards, parts)))
    return drafts.Does(player=first(fx.Player, parts), effect=taking)


@builds
def attach_to(cards: fx.Cards, host: fx.Cards, text: fx.Ability | None) -> fx.Effect:
    each = description_of(host)
    if (
        isinstance(cards, fx.Pick) and each and contains(each, drafts.Other)
    ):  # other than the one that it is on
        there = fx.Is(cards=again(cards), where=(fx.AttachedTo(host=again(each)),))
        rest = tuple(one for one in each.where if not contains(one, drafts.Other))
        host = changed(host, among=changed(each, where=(*rest, fx.Where(condition=fx.Not(condition=there)))))
    return fx.Attach(cards=cards, host=host, text=(text,) if text else ())


@builds
def place_on_flank(side: Side | None = None) -> fx.Place:
    return fx.Place(where=f"{side} flank" if side else "flank")


@builds
def place_anywhere() -> fx.Place:
    return fx.Place(where="anywhere")


@builds
def place_beside(*parts: object) -> fx.Place:
    return fx.Place(where=first(str, parts), of=first(fx.Cards, parts))


@builds
def place_of(cards: fx.Cards) -> fx.Place:
    return fx.Place(where="slot", of=cards)


# Choices, and other cards' text


@builds
def name_cards(determiner: Determiner, noun: Noun, *, at: Phrase) -> fx.Effect:
    require(determiner.how == "pick" and isinstance(determiner.count, fx.Number))
    assert isinstance(determiner.count, fx.Number)
    names: fx.Values = fx.EveryValue(attribute="name")
    require(all(isinstance(one, fx.OfType | fx.OfHouse | fx.OfTrait | fx.Non) for one in noun.filters))
    require(not contains(noun.each(), fx.Among, fx.InState))  # a name is that of a printed card
    if noun.filters:
        piles: tuple[Pile, ...] = ("play", "hand", "deck", "discard", "archives", "purged")
        anywhere = drafts.Located(zones=tuple(fx.Zone(pile=pile) for pile in piles))
        names = fx.ValuesOf(attribute="name", cards=noun.plus(anywhere).each())
    return fx.Choose(what=at.mark(fx.PickValue(among=names, count=determiner.count.value)))


@builds
def choose_player(player: fx.Player) -> fx.Effect:
    require(isinstance(player, fx.PickPlayer))
    return fx.Choose(what=player)


@builds
def choose_battleline(*, at: Phrase) -> fx.Effect:
    return choose_player(at.mark(fx.PickPlayer()))


@builds
def resolve_text(effect: fx.Effect, _pretence: object, _again: str | None) -> fx.Effect:
    return effect


@builds
def resolve_as(icons: tuple[Icon, ...]) -> fx.Effect:
    options = tuple(fx.ResolveAsIcon(icon=icon) for icon in icons)
    return options[0] if len(options) == 1 else fx.ChooseOne(options=options)


@builds
def repeat_effect(scope: Literal["this", "preceding"], how: fx.Player | fx.Cards | str | None) -> fx.Effect:
    repeat = fx.Repeat(scope=scope, only_in_full=how == "in full")
    if isinstance(how, fx.Cards):
        return changed(repeat, on=how)
    if isinstance(how, fx.Player):
        # "Repeat it on your opponent" turns "you" into them; "they repeat it on you" has done so already.
        require(not contains(how, drafts.PlayerPronoun))
        return repeat if isinstance(how, fx.You) else changed(repeat, player=how)
    return repeat
