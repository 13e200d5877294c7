"""What is said of cards: how they are changed, and what they may and may not do."""

from __future__ import annotations

from typing import Any, Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import OFFICIAL_KEYWORDS, CardKind, CardState, Timing
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import provided, sets_last_apart
from keyforge_rules.text.building.amounts import at_rate, negative
from keyforge_rules.text.building.event_lists import merged, with_cause_shared
from keyforge_rules.text.building.events import (
    Fields,
    at_that_time,
    during_step,
    happening_of,
    in_steps_of,
)
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.words import flattened
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import as_filters, description_of, narrowed, said_of
from keyforge_rules.text.trees import changed, contains, filled

Changes = tuple[fx.Change, ...]
Abilities = tuple[fx.Ability, ...]
Way = Literal["reap", "fight"]
_IGNORABLE = frozenset(("armor", "assault", "elusive", "hazardous", "invulnerable", "poison", "taunt"))


@builds
def cards_have(cards: fx.Cards, abilities: Abilities) -> fx.Ability:
    if any(contains(one, drafts.HandedOver) for one in abilities):
        cards, abilities = _as_treachery(cards, abilities)
    anywhere = any(isinstance(one, fx.Entering) and one.anywhere for one in abilities)
    require(not (anywhere and contains(cards, fx.Opponent)), "The active player decides where creatures go.")
    in_fights = any(contains(one, fx.SetFightDamage) for one in abilities)
    require(
        not (in_fights and fx.OfType(type="action") in said_of(cards)),
        "Only creatures deal damage in fights.",
    )
    if isinstance(cards, fx.Each) and not contains(cards, fx.Player, fx.Beside, drafts.Referring):
        abilities = tuple(map(_for_whoever_has_them, abilities))
    return in_steps_of(cards, drafts.Has(subject=cards, abilities=abilities))


def _for_whoever_has_them(ability: fx.Ability) -> fx.Ability:
    """With no word on whose they are, "Beasts may be used to fight" is so for both players."""
    allowed = isinstance(ability, fx.Allow) and not ability.only
    return changed(ability, player=fx.EachPlayer()) if allowed else ability


def _as_treachery(cards: fx.Cards, abilities: Abilities) -> tuple[fx.Cards, Abilities]:
    """Treachery hands a card to the opponent of whoever plays it, who is "your opponent" only for yours."""
    if description_of(cards) and not contains(cards, fx.You):
        alone = len(abilities) == 1 and not contains(cards, fx.Player)
        require(alone, 'Only your own cards can be handed over so. Write "friendly", or "you play".')
        cards = narrowed(cards, fx.ControlledBy(player=fx.YOU))
    require(not contains(cards, fx.Opponent), "Your opponent's cards enter play under their control anyway.")
    return cards, tuple(filled(one, drafts.HandedOver, treacherous()) for one in abilities)


@builds
def other_grant_while(usual: drafts.Has, grant: fx.Change, condition: fx.Condition) -> fx.Ability:
    """For "it gets +1 power, or +2 power while …"."""
    require([type(node) for node in usual.walk() if isinstance(node, fx.Change)] == [type(grant)])
    references = (node for node in condition.walk() if isinstance(node, drafts.Referring))
    named_outright = all(isinstance(one, drafts.OwnName | drafts.ThisCard) for one in references)
    if type(usual.subject) is fx.Each and named_outright:
        cases = ((fx.Not(condition=condition), usual.abilities), (condition, modifying(grant)))
        return cards_have(usual.subject, tuple(provided(test, *said) for test, said in cases))
    require(isinstance(usual.subject, drafts.OwnName | drafts.ThisCard))
    rather = fx.While(condition=condition, abilities=(changed(usual, abilities=modifying(grant)),))
    return drafts.Several(
        abilities=(fx.While(condition=fx.Not(condition=condition), abilities=(usual,)), rather)
    )


@builds
def modifying(changes: Changes | fx.Change) -> Abilities:
    return (fx.Modify(cards=SUBJECT, changes=flattened((changes,))),)


# Bans and permissions


@builds
def forbidden(events: tuple[fx.Event, ...], time: Fields | None) -> Abilities:
    require(not any(event.least for event in events))  # "cannot take more than 2 damage" is a ceiling
    return tuple(fx.Cannot(event=at_that_time(event, time)) for event in merged(with_cause_shared(events)))


@builds
def stays_exhausted(time: Fields | None) -> Abilities:
    return forbidden((fx.Event(acts=("ready",), cards=SUBJECT),), time or during_step(None, "ready cards"))


@builds
def must_fight() -> Abilities:
    return (fx.Must(event=fx.Event(acts=("fight",), cards=SUBJECT)),)


@builds
def must_attack(defender: fx.Cards, *, at: Phrase) -> Abilities:
    require("you" not in at.words[-3:])
    at.take("owner")  # "if they are able"
    return (fx.Must(event=fx.Event(acts=("fight",), cards=SUBJECT, other=defender)),)


@builds
def only_fights(foes: fx.Cards) -> Abilities:
    return (fx.Cannot(event=fx.Event(acts=("fight",), cards=SUBJECT, other=_all_but(foes))),)


@builds
def only_attacked_by(foes: fx.Cards) -> Abilities:
    return (fx.Cannot(event=fx.Event(acts=("fight",), cards=_all_but(foes), other=SUBJECT)),)


def _all_but(cards: fx.Cards) -> fx.Cards:
    return fx.Each(where=(fx.Non(filters=as_filters(cards)),))


@builds
def own_abilities_barred(*parts: object) -> fx.Ability:
    resolving = fx.Event(acts=("resolve ability",), timing=first(str, parts), cards=SUBJECT)
    return drafts.Has(subject=first(fx.Cards, parts), abilities=(fx.Cannot(event=resolving),))


@builds
def may_be_used_to(ways: tuple[Way, ...]) -> Abilities:
    return (fx.Allow(acts=ways, cards=SUBJECT),)


@builds
def may_only(way: Way) -> Abilities:
    return (fx.Allow(acts=(way,), cards=SUBJECT, only=True),)


@builds
def only_provided(events: tuple[fx.Event, ...], condition: fx.Condition) -> Abilities:
    return (fx.While(condition=fx.Not(condition=condition), abilities=forbidden(events, None)),)


@builds
def may_be_used() -> Abilities:
    return (fx.Allow(acts=("use",), cards=SUBJECT),)


# Power, armor and fighting


@builds
def stat_bonus(amount: fx.Amount, stat: str) -> fx.Change:
    return fx.AddPower(amount=amount) if stat == "power" else fx.AddArmor(amount=amount)


@builds
def keyword_bonus(amount: fx.Amount, keyword: str) -> fx.Change:
    return grant_one(keyword_of(keyword, amount))  # the values of one keyword add up


@builds
def keyword_equal_to(keyword: str, amount: fx.Amount) -> fx.Change:
    return keyword_bonus(amount, keyword)


@builds
def bonuses(changes: tuple[Any, ...], rate: drafts.Rate | None) -> Changes:
    return tuple(_scaled(change, rate) for change in changes)


@builds
def keyword_at_rate(keyword: fx.Keyword, rate: drafts.Rate) -> Changes:
    require(keyword.value)
    return bonuses((grant_one(keyword),), rate)


@builds
def stat_raised(stat: str, amount: fx.Amount) -> fx.Change:
    return stat_bonus(amount, stat)


@builds
def stat_lowered(amount: fx.Amount, stat: str, rate: drafts.Rate | None) -> Changes:
    return bonuses((stat_bonus(negative(amount), stat),), rate)


def _scaled(bonus: Any, rate: drafts.Rate | None) -> Any:
    if hasattr(bonus, "amount"):
        return changed(bonus, amount=at_rate(bonus.amount, rate))
    (keyword,) = bonus.abilities
    return keyword_bonus(at_rate(keyword.value, rate), keyword.name)


@builds
def stat_fixed(amount: fx.Amount, stat: str) -> fx.Change:
    return fx.SetPower(amount=amount) if stat == "power" else fx.SetArmor(amount=amount)


@builds
def stat_printed(amount: fx.Amount, stat: str) -> fx.Change:
    return changed(stat_fixed(amount, stat), printed=True)


@builds
def stat_equal_to(stat: str, amount: fx.Amount) -> fx.Change:
    return stat_fixed(amount, stat)


@builds
def stat_is(stat: str, amount: fx.Amount) -> Abilities:
    return modifying(stat_fixed(amount, stat))


@builds
def stats_switched() -> Abilities:
    return modifying(fx.SwitchPowerAndArmor())


@builds
def fighting_for(amount: fx.Amount) -> fx.Change:
    return fx.SetFightDamage(amount=amount)


@builds
def fighting_for_at_most(amount: fx.Amount) -> fx.Change:
    return fx.SetFightDamage(amount=amount, at_most=True)


@builds
def defending_for(amount: fx.Amount, role: CardState = "defending") -> Abilities:
    in_role = fx.Is(cards=SUBJECT, where=(fx.InState(state=role),))
    return (fx.While(condition=in_role, abilities=modifying(fighting_for(amount))),)


@builds
def attacking_for(amount: fx.Amount) -> Abilities:
    return defending_for(amount, "attacking")


@builds
def fight_bonus(amount: fx.Amount) -> fx.Change:
    return fx.SetFightDamage(amount=amount, bonus=True)


@builds
def ignores(ignored: tuple[str, ...]) -> fx.Change:
    require("splash-attack" not in ignored)  # a defender's does nothing, so it is the damage that is meant
    require(_IGNORABLE.issuperset(ignored), "Only what hinders an attacker can be ignored.")
    return fx.Ignore(keywords=tuple(word for word in ignored if word != "armor"), armor="armor" in ignored)


@builds
def attacks_ignoring(cards: fx.Cards, ignored: tuple[str, ...]) -> fx.Ability:
    return drafts.Has(subject=cards, abilities=modifying(ignores(ignored)))


@builds
def taunt_extended() -> Abilities:
    return modifying(fx.ExtendTaunt())


# Gains and losses


@builds
def keyword_of(name: str, value: fx.Amount | None = None) -> fx.Ability:
    return fx.Keyword.model_construct(name=name, value=value)  # a set's own gets its abilities later


@builds
def quoted(index: int) -> fx.Ability:
    return drafts.Quotation(index=index)


@builds
def granted(grants: tuple[fx.Change | Changes, ...]) -> Changes:
    return flattened(grants)


@builds
def grant_one(ability: fx.Ability) -> fx.Change:
    return fx.Grant(abilities=(ability,))


@builds
def grant_trait(trait: str) -> fx.Change:
    return fx.GrantValues(values=fx.Stated(attribute="trait", values=(trait,)))


@builds
def inherited(*phrases: object) -> Changes:
    cards, parts = first(fx.Cards, phrases), first(tuple, phrases)
    return tuple(
        fx.AddArmor(amount=fx.Total(quantity="armor", cards=cards))
        if part == "armor"
        else fx.GrantValues(values=fx.ValuesOf(attribute=part, cards=cards))
        for part in parts
    )


@builds
def keyword_lost(keyword: str) -> fx.Change:
    return fx.LoseKeywords(keywords=(keyword,))


@builds
def keywords_lost() -> fx.Change:
    return fx.LoseKeywords(keywords=OFFICIAL_KEYWORDS)


@builds
def armor_lost() -> fx.Change:
    return fx.SetArmor(amount=fx.Number(value=0))


@builds
def blanked(traits_spared: str | None = None) -> Abilities:
    return modifying(fx.LoseAbilities() if traits_spared else (fx.LoseAbilities(), fx.LoseTraits()))


@builds
def retimed(timings: tuple[Timing, ...], too: str | None, targets: tuple[Timing, ...]) -> Abilities:
    require((too or set(timings) <= set(targets)) and len({*timings, *targets}) > 1)
    return modifying(
        tuple(fx.ShareTiming(timing=one, also=also) for one in timings for also in targets if also != one)
    )


# House and type


@builds
def in_house(houses: fx.Values) -> fx.Change:
    return fx.SetHouse(houses=houses)


@builds
def in_named_house(house: str) -> fx.Change:
    return in_house(fx.Stated(attribute="house", values=(house,)))


@builds
def also_in_house(houses: fx.Values) -> fx.Change:
    return fx.GrantValues(values=houses)


@builds
def usable_as(houses: fx.Values) -> fx.Change:
    if isinstance(houses, fx.EveryValue) and houses.where is None:
        houses = fx.ActiveHouse()
    return (
        grant_one(keyword_of("versatile"))
        if isinstance(houses, fx.ActiveHouse)
        else fx.UsableAs(houses=houses)
    )


def treacherous() -> fx.Change:
    """The card enters play on the other side."""
    return grant_one(keyword_of("treachery"))


@builds
def retyped(kind: CardKind, features: Changes | None, more: Changes | fx.Change | None) -> Changes:
    return (fx.SetType(type=kind), *(features or ()), *(flattened((more,)) if more else ()))


@builds
def on_a_flank_too() -> fx.Change:
    return fx.CountAsFlank()


@builds
def copying(cards: fx.Cards) -> fx.Change:
    return fx.CopyOf(of=cards)


@builds
def each_in_its_case(
    cards: fx.Cards, changes: Changes, condition: fx.Condition, others: Changes, other_condition: fx.Condition
) -> fx.Ability:
    """For "it gets +3 power while …, and -1 power while …"."""
    cases = ((changes, condition), (others, other_condition))
    return cards_have(cards, tuple(provided(test, *modifying(said)) for said, test in cases))


@builds
def both_stats_are(amount: fx.Amount) -> Abilities:
    return modifying((stat_fixed(amount, "power"), stat_fixed(amount, "armor")))


@builds
def stat_is_fixed(stat: str, amount: fx.Amount) -> fx.Change:
    return stat_fixed(amount, stat)


@builds
def forbidden_both(*events: fx.Event) -> Abilities:
    return forbidden(events, None)


@builds
def also_in_named_house(house: str) -> fx.Change:
    return also_in_house(fx.Stated(attribute="house", values=(house,)))


@builds
def one_more_point(stat: str) -> fx.Change:
    return stat_bonus(fx.ONE, stat)


@builds
def stat_malus(amount: fx.Amount, stat: str) -> fx.Change:
    return stat_bonus(negative(amount), stat)


@builds
def stat_moved(stat: str, way: str, amount: fx.Amount, rate: drafts.Rate | None = None) -> Abilities:
    return modifying(bonuses(((stat_bonus if way == "more" else stat_malus)(amount, stat),), rate))


@builds
def stat_as_that_of(stat: str, cards: fx.Cards) -> fx.Change:
    require(not isinstance(cards, fx.Each) and not getattr(cards, "plural", False))
    return stat_fixed(fx.Total(quantity=stat, cards=cards), stat)


@builds
def bonuses_at_rates(one: fx.Change, rate: drafts.Rate, other: fx.Change, other_rate: drafts.Rate) -> Changes:
    return bonuses((one,), rate) + bonuses((other,), other_rate)


@builds
def grant_keyword_named(keyword: str) -> fx.Change:
    return grant_one(keyword_of(keyword))


@builds
def unanswered() -> fx.Change:
    """To take no damage back when attacking is to have skirmish."""
    return grant_keyword_named("skirmish")


@builds
def last_provided(
    cards: fx.Cards, always: Abilities, said: Abilities, condition: fx.Condition, *, at: Phrase
) -> fx.Ability:
    require(sets_last_apart(at))
    return cards_have(cards, (*always, *(provided(condition, one) for one in said)))


@builds
def keyword_is(keyword: str, amount: fx.Amount) -> Abilities:
    return modifying(keyword_equal_to(keyword, amount))


@builds
def both_stats_raised(amount: fx.Amount, rate: drafts.Rate | None) -> Changes:
    return bonuses((stat_bonus(amount, "power"), stat_bonus(amount, "armor")), rate)


@builds
def as_powerful_as(cards: fx.Cards) -> fx.Change:
    return stat_as_that_of("power", cards)


@builds
def keyword_increased(card: fx.Cards, keyword: str, amount: fx.Amount, rate: drafts.Rate) -> fx.Ability:
    return cards_have(card, modifying(keyword_bonus(at_rate(amount, rate), keyword)))


@builds
def keyword_of_another(*parts: object) -> fx.Change:
    keyword = first(str, parts)
    return keyword_bonus(fx.Total(quantity="keyword", name=keyword, cards=first(fx.Cards, parts)), keyword)


@builds
def armor_is_no_help(cards: fx.Cards, kind: Fields | None, harm: Fields | None) -> fx.Ability:
    require(not (kind and harm))
    return cards_have(cards, forbidden((happening_of("prevent damage", kind or harm),), None))


@builds
def icons_barred(cards: fx.Cards) -> fx.Ability:
    return cards_have(cards, forbidden((happening_of("resolve icon"),), None))


@builds
def gains_no_counters(counter: str) -> Abilities:
    return forbidden((happening_of("place counters", {"counter": counter}),), None)


@builds
def holds_no_amber() -> Abilities:
    return forbidden((happening_of("place amber"),), None)


@builds
def attacks_past(barriers: tuple[str, ...], *, at: Phrase) -> fx.Change:
    at.take("owner")
    at.take("tense")
    return ignores(barriers)


@builds
def treated_as_blank(cards: fx.Cards, traits_spared: str | None = None, *, at: Phrase) -> fx.Ability:
    at.take("tense")
    at.take("owner")
    return cards_have(cards, blanked(traits_spared))


@builds
def grant_that_trait(*, at: Phrase) -> fx.Change:
    return fx.GrantValues(values=at.mark(drafts.ThoseValues(attribute="trait", chosen=at.words[0] == "the")))


@builds
def unready_at_turn_end(*, at: Phrase) -> Abilities:
    """After a label, "the turn" could be just this one."""
    require(at.words[-2] != "the" or at.sentence[0].role("SELF") or at.sentence[0].text == "this")
    at.take("owner")
    return stays_exhausted(None)


@builds
def keywords_of_others(cards: fx.Cards) -> Changes:
    return inherited(cards, ("keyword",))


@builds
def base_stat(stat: str, amount: fx.Amount) -> fx.Change:
    return stat_printed(amount, stat)


@builds
def more_at_rate(cards: fx.Cards, usual: Any, more: fx.Keyword | fx.Amount, rate: drafts.Rate) -> fx.Ability:
    """For "it gets +2 power, plus 1 for each …"."""
    if isinstance(usual, fx.AddPower | fx.AddArmor) and isinstance(more, fx.Amount):
        require(getattr(usual.amount, "value", 0) > 0)
        return cards_have(
            cards, modifying(changed(usual, amount=fx.Sum(parts=(at_rate(more, rate), usual.amount))))
        )
    keyword = usual.abilities[0] if isinstance(usual, fx.Grant) else None
    require(
        isinstance(keyword, fx.Keyword)
        and keyword.value
        and getattr(more, "name", keyword.name) == keyword.name
    )
    assert isinstance(keyword, fx.Keyword)
    extra = at_rate(getattr(more, "value", None) if isinstance(more, fx.Keyword) else more, rate)  # type: ignore[arg-type]
    return cards_have(cards, modifying(keyword_bonus(fx.Sum(parts=(extra, keyword.value)), keyword.name)))
