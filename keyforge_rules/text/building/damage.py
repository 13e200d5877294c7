"""Verbs that deal and heal damage."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building import amounts
from keyforge_rules.text.building.actions import all_such, in_order
from keyforge_rules.text.building.card_lists import all_groups
from keyforge_rules.text.building.changes import modifying, stat_bonus, stat_fixed
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import narrowed, said_of, side_in
from keyforge_rules.text.trees import changed, contains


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
def dealt_by_subject(hits: tuple[fx.DealDamage, ...]) -> fx.Effect:
    return in_order(tuple(changed(hit, source=SUBJECT) for hit in hits))


@builds
def hit_at_rate(amount: fx.Amount, rate: drafts.Rate, cards: fx.Cards) -> fx.Effect:
    return hit_for(amounts.at_rate(amount, rate), cards, None)


@builds
def heal_outright(cards: fx.Cards) -> fx.Effect:
    require(not contains(cards, drafts.SameKind))
    return fx.Heal(cards=cards, amount=fx.All())


@builds
def heal_among(amount: fx.Amount, cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    hurt = at.mark(fx.Pick(among=narrowed(all_such(cards), fx.InState(state="damaged"))))
    return fx.Times(count=amount, effect=at.mark(fx.Heal(cards=hurt, amount=fx.ONE)))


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


@builds
def deal_as_much(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return fx.DealDamage(cards=cards, amount=at.mark(drafts.AmountDone(verb="dealt")))


@builds
def set_stat(cards: fx.Cards, stat: str, amount: fx.Amount, duration: fx.Duration) -> fx.Effect:
    fixed = drafts.Has(subject=cards, abilities=modifying(stat_fixed(amount, stat)))
    return fx.Lasting(abilities=(fixed,), duration=duration)


@builds
def hit_on_both(amount: fx.Amount, one: fx.Cards, other: fx.Cards, *, at: Phrase) -> fx.Effect:
    return hit_for(amount, at.mark(all_groups((one, other), at=at)), None)


@builds
def one_hit_or_another(hits: tuple[fx.Effect, ...], *, at: Phrase) -> fx.Effect:
    rest = [word.text for word in at.sentence[at.end :]]
    require({"if", "unless", "instead", "for"}.isdisjoint(rest))  # "or 4 to it if …" is no choice
    require(not any(contains(one, drafts.Pronoun, drafts.Other) for one in hits[1:]))
    targets = (one.cards for one in hits if isinstance(one, fx.DealDamage))
    sides = [side_in(one.where) for one in targets if type(one) is fx.Each]
    require(  # "to each enemy creature, or 3 to tokens" may be the amount for some of them
        len(sides) < 2 or all(sides) or "," not in at.words,
        'This may be a choice, or another amount for some of them. Write "choose one:", or use "instead".',
    )
    return fx.ChooseOne(options=hits)


@builds
def hit_unequally(
    cards: fx.Cards, usual: fx.Amount, others: fx.Cards, amount: fx.Amount, *, at: Phrase
) -> fx.Effect:
    """For "each creature takes 3 damage, except for Beasts, which take 1"."""
    require(
        isinstance(cards, fx.Each)
        and isinstance(others, fx.Each)
        and not contains(others, drafts.Draft, fx.Those)
    )
    tests = tuple(one for one in said_of(others) if one not in said_of(cards))
    require(tests and not contains(cards, drafts.Other, fx.Those))
    shares = ((narrowed(cards, fx.Non(filters=tests)), usual), (at.mark(narrowed(cards, *tests)), amount))
    return fx.Sequence(
        effects=tuple(at.mark(fx.DealDamage(cards=some, amount=much)) for some, much in shares)
    )
