"""Damage as a thing that text speaks of: its kinds, what deals it, and what becomes of it."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Act, Cause
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import at_rate
from keyforge_rules.text.building.descriptions import Noun, Quantity
from keyforge_rules.text.building.events import Fields, with_subject
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.triggers import replacing
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import CREATURE, as_filters, said_of
from keyforge_rules.text.trees import changed, contains

Abilities = tuple[fx.Ability, ...]

_ANY_CREATURE = fx.Each(where=(CREATURE,))
_MEANS_OR_VICTIMS = (["with", "assault"], ["with", "hazardous"])
_WHOSE_KEYWORD = (
    'This keyword may be the means, or the victim\'s. Write "with its … damage", or "that has …".'
)


def _all_of(*phrases: Fields | None) -> Fields:
    """What several phrases say of one harm. No two may speak of the same thing."""
    said = [(name, value) for phrase in phrases for name, value in (phrase or {}).items() if value]
    require(len(dict(said)) == len(said))
    return dict(said)


def _harm(act: str, cards: fx.Cards | None, *phrases: Fields | None) -> fx.Event:
    return fx.Event(acts=(act,), cards=cards, **_all_of(*phrases))


# Its kinds and its sources


@builds
def harm_in_fight(foe: fx.Cards | None = None) -> Fields:
    return {"cause": "fight", "other": foe}


@builds
def harm_by(source: fx.Cards, *, at: Phrase) -> Fields:
    """Harm "by anything" is by any means, unless later words speak of that card."""
    require(not (contains(source, fx.Except) and contains(source, drafts.Thing)))  # that need be no creature
    each = source.among if isinstance(source, fx.Pick) else source
    anything = isinstance(each, fx.Each) and [type(one) for one in each.where] == [drafts.Thing]
    spoken_of = any(word.text in ("it", "its", "that") for word in at.sentence[at.end :])
    return {} if anything and not spoken_of else {"other": source}


@builds
def harm_of_kind(cause: Cause) -> Fields:
    return {"cause": cause}


@builds
def harm_by_means(cause: Cause, *, at: Phrase) -> Fields:
    require(at.words not in _MEANS_OR_VICTIMS, _WHOSE_KEYWORD)
    return harm_of_kind(cause)


@builds
def harm_by_keyword(source: fx.Cards | None, keyword: Cause) -> Fields:
    if isinstance(source, drafts.Pronoun) and not source.plural and keyword != "hazardous":
        source = drafts.Wielder(label=source.label)
    return {"cause": keyword, "other": source}


@builds
def harm_of_its_own(cause: Cause, *, at: Phrase) -> Fields:
    return harm_by_keyword(at.mark(drafts.Wielder()), cause)


@builds
def friendly_side() -> fx.Player:
    return fx.YOU


@builds
def harm_of_side(side: fx.Player, cause: Cause) -> Fields:
    return harm_by_keyword(fx.Each(where=(CREATURE, fx.ControlledBy(player=side))), cause)


@builds
def harm_by_ability_of(player: fx.Player) -> Fields:
    return {"by": player}


@builds
def harm_by_enemy_ability() -> Fields:
    return {"by": fx.OPPONENT}


@builds
def harm_by_icon() -> Fields:
    return {"cause": "icon"}


@builds
def harm_by_ability() -> Fields:
    return {"cause": "ability"}


# Events


@builds
def being_destroyed(harm: Fields | None) -> fx.Event:
    return _harm("destroy", SUBJECT, harm)


@builds
def being_damaged(*phrases: Fields | None) -> fx.Event:
    return _harm("damage", SUBJECT, *phrases)


@builds
def damaged_by(harm: Fields) -> fx.Event:
    require(harm != harm_by_ability() and "by" not in harm)  # a card can become so "by abilities"
    return being_damaged(harm)


@builds
def damaged_so_much(least: int, *phrases: Fields | None) -> fx.Event:
    return changed(being_damaged(*phrases), least=least)


@builds
def dealing_damage(kind: Fields | None, victim: fx.Cards | None, means: Fields | None) -> fx.Event:
    return agent_damages(_all_of({"other": SUBJECT}, kind, means), victim)


@builds
def damaging(victim: fx.Cards, means: Fields | None) -> fx.Event:
    return dealing_damage(None, victim, means)


@builds
def destroying(victim: fx.Cards, means: Fields | None = None) -> fx.Event:
    return _harm("destroy", victim, {"other": SUBJECT}, means)


@builds
def destroying_anyhow(victim: fx.Cards, *, at: Phrase) -> fx.Event:
    require(at.words[-2:] not in _MEANS_OR_VICTIMS, _WHOSE_KEYWORD)
    return destroying(victim)


@builds
def destroying_as_attacker(victim: fx.Cards) -> fx.Event:
    attacking = fx.Is(cards=SUBJECT, where=(fx.InState(state="attacking"),))
    return changed(destroying(victim, harm_in_fight()), where=attacking)


@builds
def armor_preventing(cards: fx.Cards) -> fx.Event:
    return _harm("prevent damage", cards)


@builds
def agent_destroys(agent: Fields, victim: fx.Cards) -> fx.Event:
    return _harm("destroy", victim, agent)


@builds
def agent_damages(agent: Fields, victim: fx.Cards | None) -> fx.Event:
    """With no victim named, a splash that hits two creatures is dealt once."""
    splash = agent.get("cause") in ("splash-attack", "splash")
    return _harm(
        "damage", victim, agent, {"together": splash and victim is None and bool(agent.get("other"))}
    )


@builds
def damage_to(kind: Fields | None, cards: fx.Cards, harm: Fields | None) -> fx.Event:
    return _harm("damage", cards, kind, harm)


@builds
def damage_by(kind: Fields | None, source: fx.Cards, victim: fx.Cards | None) -> fx.Event:
    return _harm("damage", victim or _ANY_CREATURE, kind, {"other": source})


@builds
def damage_of(agent: Fields, victim: fx.Cards | None) -> fx.Event:
    return _harm("damage", victim or _ANY_CREATURE, agent)


# What becomes of it


def resized_amount(amount: fx.Amount, way: str, by: int, rate: drafts.Rate | None = None) -> fx.Amount:
    """The amount, "increased" or "more" by so much, or else less."""
    step = at_rate(fx.Number(value=by), rate)
    return (
        fx.Sum(parts=(amount, step)) if way in ("increased", "more") else fx.Excess(amount=amount, over=step)
    )


def _doubled(amount: fx.Amount) -> fx.Amount:
    return fx.Product(each=fx.Number(value=2), per=amount)


@builds
def damage_moved(damage: fx.Event, to: fx.Cards, *, at: Phrase) -> fx.Ability:
    return replacing(damage, fx.DealDamage(cards=to, amount=drafts.Variable()), at)


@builds
def damage_copied(damage: fx.Event, to: fx.Cards, *, at: Phrase) -> fx.Ability:
    return changed(damage_moved(damage, to, at=at), also=True)


@builds
def damage_resized(damage: fx.Event, way: str, by: int, *, at: Phrase) -> fx.Ability:
    return replacing(
        damage, fx.DealDamage(cards=drafts.Elided(), amount=resized_amount(drafts.Variable(), way, by)), at
    )


@builds
def resize_damage(way: str, damage: fx.Event, by: int, *, at: Phrase) -> fx.Ability:
    return damage_resized(damage, way, by, at=at)


@builds
def damage_doubled(damage: fx.Event, *, at: Phrase) -> fx.Ability:
    require("damage" in at.words or not damage.other)  # a card's "splash-attack" is its value
    return replacing(damage, fx.DealDamage(cards=drafts.Elided(), amount=_doubled(drafts.Variable())), at)


@builds
def damage_prevented(damage: fx.Event) -> fx.Ability:
    return drafts.Has(subject=damage.cards, abilities=(fx.Cannot(event=changed(damage, cards=SUBJECT)),))


@builds
def cannot_harm(agent: Fields, cards: fx.Cards) -> fx.Ability:
    return damage_prevented(damage_of(agent, cards))


@builds
def past_armor(damage: fx.Event) -> fx.Ability:
    return fx.Cannot(event=changed(damage, acts=("prevent damage",)))


@builds
def cannot_hurt(source: fx.Cards, cards: fx.Cards) -> fx.Ability:
    return cannot_harm({"other": source}, cards)


@builds
def harms_only(agent: Fields, cards: fx.Cards, *, at: Phrase) -> fx.Ability:
    counted = isinstance(cards, fx.Pick) and {"a", "an"}.isdisjoint(at.words[at.words.index("only") :][:3])
    require(not counted, "It can be kept from a kind of creature, but not to a number of them.")
    spared = tuple(one for one in as_filters(cards) if one != CREATURE)
    require(spared)
    return cannot_harm(agent, fx.Each(where=(CREATURE, fx.Non(filters=spared))))


@builds
def harmless(agent: Fields) -> fx.Ability:
    return cannot_harm(agent, _ANY_CREATURE)


@builds
def without_effect(agent: Fields, victim: fx.Cards | None) -> fx.Ability:
    return damage_prevented(damage_of(agent, victim))


@builds
def agent_doubled(agent: Fields, victim: fx.Cards | None, *, at: Phrase) -> fx.Ability:
    return damage_doubled(damage_of(agent, victim), at=at)


@builds
def agent_resized(agent: Fields, by: int, way: str, victim: fx.Cards | None, *, at: Phrase) -> fx.Ability:
    return damage_resized(damage_of(agent, victim), way, by, at=at)


@builds
def agent_raised(agent: Fields, by: int, victim: fx.Cards | None, *, at: Phrase) -> fx.Ability:
    return agent_resized(agent, by, "more", victim, at=at)


def answered(noun: Noun, event: fx.Event, answer: fx.Effect, at: Phrase) -> fx.Triggered:
    """A trigger that does something to each such card that the event happens to."""
    event = at.mark(with_subject(event, noun.each()))
    it = fx.Those(of=event.label)
    return fx.Triggered(event=event, effect=drafts.Shared(cards=it, effects=(answer,)))


@builds
def each_so_harmed(noun: Noun, harm: fx.Event, answer: fx.Effect, *, at: Phrase) -> fx.Ability:
    """For "creatures damaged by its splash-attack are stunned"."""
    require(harm.acts in (("damage",), ("destroy",)) and (harm.cause or harm.other))
    return answered(noun, harm, answer, at)


@builds
def each_that_does(noun: Noun, event: fx.Event, answer: fx.Effect, *, at: Phrase) -> fx.Ability:
    """For "any creature that attacks it is stunned". What a card "is" or "did" only describes it."""
    relatives = ("that", "which", "who", "whatever", "whoever")
    verb = at.words[next((n for n, word in enumerate(at.words) if word in relatives), -1) + 1]
    require(
        verb.removesuffix("s")
        in ("attack", "fight", "reap", "enter", "take", "change", "flip", "move", "die")
    )
    require(event.cards and contains(event.cards, drafts.Subject))
    return changed(answered(noun, event, answer, at), before=verb.startswith("attack"))


@builds
def each_that_has_done(noun: Noun, event: fx.Event, answer: fx.Effect, *, at: Phrase) -> fx.Ability:
    require(event.acts == ("fight",))
    return changed(each_that_does(noun, event, answer, at=at), before=False)


@builds
def each_that_will(noun: Noun, event: fx.Event, answer: fx.Effect, *, at: Phrase) -> fx.Ability:
    return changed(each_that_has_done(noun, event, answer, at=at), before=True)


@builds
def each_done_to(noun: Noun, source: fx.Cards, act: Act, answer: fx.Effect, *, at: Phrase) -> fx.Ability:
    """For "each creature that it damages is stunned"."""
    require(not contains(answer, drafts.Pronoun))
    if act != "fight":
        return answered(noun, _harm(act, SUBJECT, {"other": source}), answer, at)
    fight = at.mark(fx.Event(acts=("fight",), cards=source, other=noun.each()))
    defender = fx.Those(of=fight.label, role="other")
    return fx.Triggered(event=fight, effect=drafts.Shared(cards=defender, effects=(answer,)))


# What is said of a card


@builds
def harming_them_more(by: int, way: str, victim: fx.Cards, *, at: Phrase) -> Abilities:
    return (damage_resized(damage_by(None, SUBJECT, victim), way, by, at=at),)


@builds
def harming_them_extra(by: int, victim: fx.Cards, *, at: Phrase) -> Abilities:
    return harming_them_more(by, "more", victim, at=at)


@builds
def unharmed(*phrases: Fields | None) -> Abilities:
    return (fx.Cannot(event=being_damaged(*phrases)),)


@builds
def unaffected(harm: Fields, *, at: Phrase) -> Abilities:
    """Only of what does nothing but damage. A card or an ability can do more."""
    advice = 'Say what cannot be done to it, as in "cannot be dealt damage by" or "cannot be chosen by".'
    require(not {"splash", "assault", "hazardous", "damage"}.isdisjoint(at.words), advice)
    return unharmed(harm)


@builds
def unharmed_by(cause: Cause, *, at: Phrase) -> Abilities:
    require(cause.startswith("splash") or "damage" in at.words)  # to ignore the others is to attack past them
    return unharmed(harm_of_kind(cause))


@builds
def doubly_harmed(*phrases: Fields | None, at: Phrase) -> Abilities:
    return (damage_doubled(being_damaged(*phrases), at=at),)


@builds
def harmed_more(by: int, way: str, *phrases: Fields | None, at: Phrase) -> Abilities:
    return (damage_resized(being_damaged(*phrases), way, by, at=at),)


@builds
def harmed_additionally(by: int, *phrases: Fields | None, at: Phrase) -> Abilities:
    return harmed_more(by, "more", *phrases, at=at)


@builds
def doubly_harming(kind: Fields | None, victim: fx.Cards | None, *, at: Phrase) -> Abilities:
    return (damage_doubled(damage_by(kind, SUBJECT, victim), at=at),)


@builds
def harming_more(by: int, way: str, cause: Cause, *, at: Phrase) -> Abilities:
    return (damage_resized(damage_by(harm_of_kind(cause), SUBJECT, None), way, by, at=at),)


# Answers to "if it would be dealt damage"


@builds
def prevent_all() -> fx.Effect:
    return drafts.Instead(effect=drafts.OfDamage(effect=fx.Cancel()))


def dealt_instead(amount: fx.Amount, cards: fx.Cards | None = None) -> fx.Effect:
    """So much damage in place of what would be dealt, whose amount is X."""
    dealing = fx.DealDamage(cards=cards or drafts.Elided(), amount=amount)
    return drafts.Instead(effect=drafts.OfDamage(effect=dealing))


@builds
def prevent_some(amount: int) -> fx.Effect:
    return resize_that_damage("reduced", amount)


@builds
def resize_that_damage(way: str, by: int) -> fx.Effect:
    return dealt_instead(resized_amount(drafts.Variable(), way, by))


@builds
def double_that_damage() -> fx.Effect:
    return dealt_instead(_doubled(drafts.Variable()))


@builds
def deal_that_damage(cards: fx.Cards) -> fx.Effect:
    return drafts.OfDamage(effect=fx.DealDamage(cards=cards, amount=drafts.Variable()))


@builds
def redirect_that_damage(cards: fx.Cards) -> fx.Effect:
    return dealt_instead(drafts.Variable(), cards)


@builds
def just_over(amount: int) -> int:
    return amount + 1


@builds
def damage_resized_per(damage: fx.Event, way: str, by: int, rate: drafts.Rate, *, at: Phrase) -> fx.Ability:
    amount = resized_amount(drafts.Variable(), way, by, rate)
    return replacing(damage, fx.DealDamage(cards=drafts.Elided(), amount=amount), at)


@builds
def resize_damage_per(way: str, damage: fx.Event, by: int, rate: drafts.Rate, *, at: Phrase) -> fx.Ability:
    return damage_resized_per(damage, way, by, rate, at=at)


@builds
def harmed_more_per(
    by: int, way: str, kind: Fields | None, harm: Fields | None, rate: drafts.Rate, *, at: Phrase
) -> Abilities:
    return (damage_resized_per(being_damaged(kind, harm), way, by, rate, at=at),)


@builds
def actions_deal_more(cards: fx.Cards, by: int, way: str, *, at: Phrase) -> fx.Ability:
    """An action never fights, so this is the damage of its abilities."""
    require(fx.OfType(type="action") in said_of(cards))
    return damage_resized(damage_by(None, cards, None), way, by, at=at)


@builds
def destroying_so_many(fighter: fx.Cards, many: Quantity, noun: Noun, *, at: Phrase) -> fx.Event:
    """Only an attacker, with its splash-attack, destroys several creatures in one fight."""
    require(many.comparison == ">=" and isinstance(many.amount, fx.Number) and many.amount.value > 1)
    require(isinstance(fighter, drafts.OwnName | drafts.ThisCard) and noun.plural)
    deaths = fx.Event(acts=("destroy",), cards=noun.each(), other=at.mark(fighter), cause="fight")
    count = fx.Occurrences(event=deaths, in_fight=True)
    return fx.Event(
        acts=("fight",), cards=fighter, where=fx.Compare(left=count, comparison=">=", right=many.amount)
    )


@builds
def such_of_theirs(player: fx.Player, noun: Noun) -> Noun:
    require(noun.plural and not noun.is_out_of_play and isinstance(player, fx.You | fx.Opponent))
    return noun.plus(fx.ControlledBy(player=player))


@builds
def harmed_only_in_fights() -> Abilities:
    """Assault and hazardous come with a fight, and so are not barred."""
    return unharmed(harm_by_ability()) + unharmed(harm_by_icon())


@builds
def harmed_only_by(sources: fx.Cards, *, at: Phrase) -> Abilities:
    label = at.new_label()
    require(isinstance(sources, fx.Each | fx.Pick | drafts.Referring))
    fits = fx.Is(cards=fx.Those(of=label, role="other"), where=as_filters(sources))
    return (fx.Cannot(event=changed(being_damaged(), where=fx.Not(condition=fits), label=label)),)


@builds
def armor_is_no_help_against(cards: fx.Cards, cause: Cause) -> fx.Ability:
    return drafts.Has(
        subject=cards, abilities=(fx.Cannot(event=_harm("prevent damage", SUBJECT, harm_of_kind(cause))),)
    )


@builds
def harm_of_any_kind() -> Fields:
    return {}


@builds
def all_such_damage(kind: Fields | None, *, at: Phrase) -> fx.Event:
    following = [word.text for word in at.sentence[at.end : at.end + 1]]
    require(following not in (["to"], ["by"]))
    return damage_to(kind, _ANY_CREATURE, None)
