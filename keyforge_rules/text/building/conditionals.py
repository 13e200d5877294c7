"""Clauses under a condition: "if", "unless", "otherwise", and an amount that an "if" changes."""

from __future__ import annotations

import re
from itertools import pairwise, takewhile
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import MOMENTS
from keyforge_rules.text import drafts
from keyforge_rules.text.building.actions import in_order
from keyforge_rules.text.building.amounts import at_rate
from keyforge_rules.text.building.effects import UNITS, Predicate, command, inflected, must_do
from keyforge_rules.text.building.players import require_own
from keyforge_rules.text.building.registry import MisfitError, Phrase, builds, require
from keyforge_rules.text.labels import shifted, start_of, unlabelled
from keyforge_rules.text.narrowing import again, reaches_next_turn
from keyforge_rules.text.trees import changed, contains, nodes_in, with_replaced

_MODIFIER_OR_ALL = 'The condition may be about the last words, or all. Write "If …, … Otherwise, …".'
_LATER = re.compile(r"\bat (the )?(start|beginning|end) of\b|\bnext turn\b")
_FURTHER = frozenset(("more", "additional", "extra", "also"))
AMOUNT_VERBS: dict[str, type[fx.AmountVerb]] = {
    "gain": fx.Gain,
    "steal": fx.Steal,
    "draw": fx.Draw,
    "lose": fx.Lose,
    "make": fx.MakeToken,
}
_LAST_OR_ALL = "This condition may be about the last clause, or them all. Put it first, or split it."
_WHICH_DEED = "This may be about the first thing to do, or the second. Give each its own sentence."
_ABOUT_THE_PAST = (
    drafts.DidIt,
    drafts.DidVerb,
    drafts.Result,
    drafts.AmountDone,
    drafts.Earlier,
    drafts.Already,
)
_PRICES = (
    fx.Lose,
    fx.Pay,
    fx.GainChains,
    fx.Discard,
    fx.Destroy,
    fx.Purge,
    fx.Exhaust,
    fx.Exalt,
    fx.RemoveCounters,
)
_ENDS_OF_A_DEED = ("do", "does", "did", "not", "cannot", "1", "one", "any", "it")


@builds
def may_in_order_to(price: fx.Effect, reward: Predicate) -> Predicate:
    require(not _is_a_way_of_use(price, reward))
    sentences = (fx.May(effect=price), conditional(drafts.DidIt(), must_do(reward).effect))
    return Predicate(drafts.Paragraph(sentences=sentences), None)


@builds
def in_order_to(price: fx.Effect, reward: Predicate, *, at: Phrase) -> fx.Effect:
    require(not _is_a_way_of_use(price, reward))
    sentences = (price, conditional(drafts.DidIt(), must_do(reward).effect))
    return command(inflected(drafts.Paragraph(sentences=sentences), at=at), at=at)


def _is_a_way_of_use(price: fx.Effect, reward: Predicate) -> bool:
    """In "use a creature to fight with …", the fight is that use, and nothing that it buys."""
    return contains(price, fx.Use) and any(use.to for use in nodes_in(reward.effect, fx.Use))


@builds
def both_prices(prices: tuple[fx.Effect, ...]) -> fx.Effect:
    return fx.Sequence(effects=prices)


@builds
def either_price(prices: tuple[fx.Effect, ...]) -> fx.Effect:
    return fx.ChooseOne(options=prices)


@builds
def jointly_in_order_to(prices: fx.Effect, reward: Predicate, *, at: Phrase) -> fx.Effect:
    """In "gain 1 æmber and discard a card to …", the first is no part of the price."""
    require(all(contains(price, *_PRICES) for price in prices.children() if isinstance(price, fx.Effect)))
    return in_order_to(prices, reward, at=at)


def conditional(condition: fx.Condition, effect: fx.Effect) -> fx.Effect:
    """The effect, if the condition holds."""
    return fx.If(condition=condition, then=effect)


def _as_cases(condition: fx.Condition, effect: fx.Effect) -> fx.Effect | None:
    """In "if it is a creature, A, and if it is an artifact, B", the second test is not under the first."""
    parts = _clauses_in(effect)
    at, second = next(((at, one) for at, one in enumerate(parts) if isinstance(one, fx.If)), (0, None))
    if not (at and second) or any(
        contains(one, fx.Pick, fx.Top, fx.Draw, fx.MakeToken, fx.TakeControl) for one in parts[:at]
    ):
        return None
    tests = [nodes_in(one, drafts.About) for one in (condition, second.condition)]
    if not all(len(one) == 1 and isinstance(one[0].said, fx.Is) for one in tests):
        return None
    (one,), (other,) = tests
    same = isinstance(other.subject, drafts.Pronoun) or unlabelled(other.subject) == unlabelled(one.subject)
    answers = [
        [{unlabelled(test) for test in about.said.where if type(test) is kind} for about in (one, other)]
        for kind in (fx.OfType, fx.OfHouse, fx.ControlledBy)
    ]
    if not (same and any(all(pair) and pair[0] != pair[1] for pair in answers)):
        return None
    return drafts.Paragraph(sentences=(conditional(condition, in_order(tuple(parts[:at]))), *parts[at:]))


@builds
def conditional_first(condition: fx.Condition, effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    only_did = contains(condition, drafts.DidIt) and not contains(condition, fx.And, fx.Or)
    require(not (only_did and _repeats_the_deed(at.words)))
    if cases := _as_cases(condition, effect):
        return cases
    *earlier, last = _clauses_in(effect)
    joints = {one for one, word in pairwise(at.words[1:]) if word == "if"} & {"and", "but", ","}
    second = last.condition if joints and earlier and isinstance(last, fx.If) else None
    if isinstance(last, fx.If) and second and _are_opposite_answers(condition, second):
        able = not any(one.unable for test in (condition, second) for one in nodes_in(test, drafts.DidIt))
        require(able and not last.otherwise and ("but" in joints or isinstance(second, fx.Not)), _WHICH_DEED)
        require(not any(contains(one, fx.May) for one in earlier), _WHICH_DEED)
        return fx.If(condition=condition, then=in_order(tuple(earlier)), otherwise=last.then)
    if second and not contains(condition, drafts.DidIt) and not contains(last, drafts.Instead):
        cause = 'This does not say whether the second "if" depends on the first. Give each its own sentence.'
        require(contains(second, drafts.Referring) and not contains(condition, drafts.AmountDone), cause)
    if _ends_with_a_time(effect, at) and not contains(condition, drafts.DidIt):
        return _tested_then(effect, condition)
    return conditional(condition, effect)


def _clauses_in(effect: fx.Effect) -> tuple[fx.Effect, ...]:
    if isinstance(effect, drafts.Paragraph):
        return effect.sentences
    return effect.effects if isinstance(effect, fx.Sequence) else (effect,)


def _are_opposite_answers(one: fx.Condition, other: fx.Condition) -> bool:
    """Whether they are "if you do" and "if you do not", or "if you cannot", in either order."""
    asked = [test.condition if isinstance(test, fx.Not) else test for test in (one, other)]
    deeds = [test for test in asked if isinstance(test, drafts.DidIt)]
    if len(deeds) < 2 or len({deed.player and unlabelled(deed.player) for deed in deeds}) > 1:
        return False
    return (isinstance(one, fx.Not) or deeds[0].unable) != (isinstance(other, fx.Not) or deeds[1].unable)


def _ends_with_a_time(effect: fx.Effect, at: Phrase) -> bool:
    """In "if it is damaged at the end of the turn, destroy it", the time is a part of the condition."""
    said = " ".join(takewhile(lambda word: word not in (",", ":"), at.words))
    time = _LATER.search(said)
    opening = effect.effects[0] if isinstance(effect, fx.Sequence) else effect
    if not (time and isinstance(opening, fx.Lasting)):
        return False
    deeds = [node.label for node in nodes_in(effect, fx.PlayerVerb, fx.Cards) if node.label]
    return all(start_of(label) >= at.start + said[: time.start()].count(" ") for label in deeds)


def _tested_then(effect: fx.Effect, condition: fx.Condition) -> fx.Effect:
    if trigger := _waiting_in(effect):
        return with_replaced(effect, trigger.effect, conditional(condition, trigger.effect))
    if not isinstance(effect, fx.Lasting) or contains(effect, fx.Triggered):
        raise MisfitError('This may be tested now, or then. Put the time first, and then the "if".')
    return changed(effect, abilities=(fx.While(condition=condition, abilities=effect.abilities),))


def _repeats_the_deed(words: list[str]) -> bool:
    """In "if you did forge a key, draw a card", the words up to the comma are all part of the test."""
    opening = list(takewhile(lambda word: word != ",", words))
    goes_on = words[len(opening) + 1 : len(opening) + 2] in ([], ["then"], ["and"])
    return not goes_on and opening[-1] not in _ENDS_OF_A_DEED


@builds
def conditional_last(effect: fx.Effect, condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    """It governs the last clause alone if a comma sets that apart, or if it asks about the earlier ones."""
    if _is_last_set_apart(at, by="or") and "either" not in at.words and contains(effect, fx.ChooseOne):
        return _with_exception(effect, condition)
    limits_its_use = (
        at.words[0] == "use"
        and "only" in at.words
        and contains(effect, drafts.OwnName, drafts.ThisCard, fx.Named)
    )
    require(not limits_its_use)  # "Use this card only if …" is no order to use it
    if later := _tested_later(effect, condition, at):
        return later
    said = list(takewhile(lambda word: word not in ("if", "unless"), at.words))
    require(not _ends_in_a_modifier(effect, said, at), _MODIFIER_OR_ALL)
    clauses = effect.effect if isinstance(effect, drafts.Does) else None
    clauses = clauses.effect if isinstance(clauses, fx.May) else clauses
    if isinstance(clauses, fx.Sequence):
        inner = conditional_last(clauses, condition, at=at)
        if isinstance(inner, fx.Sequence):
            return with_replaced(effect, clauses, inner)
    if not isinstance(effect, fx.Sequence):
        require(not _ends_in_an_afterthought(effect, at))
        apart = _is_last_set_apart(at) or (_is_last_set_apart(at, by="or") and "either" not in at.words)
        require(not (apart and said[:-1].count(",") == 1), _LAST_OR_ALL)
        return conditional(condition, effect)
    *earlier, last = effect.effects
    brings_up = any(
        contains(one, fx.Pick, fx.Ranked, fx.Top, fx.Draw, fx.MakeToken, fx.Reveal) for one in earlier
    )
    require(brings_up or at.words[-1] not in ("one", "any") or not contains(last, fx.Pick), _LAST_OR_ALL)
    asks = contains(condition, drafts.Result, drafts.AmountDone, drafts.DidIt) or (
        brings_up and contains(condition, drafts.Pronoun, drafts.Definite)
    )
    last_words = takewhile(lambda word: word != "and", reversed(said))
    compares = "than" in said or ("or", "more") in pairwise(said)
    adds = "then" in said or not (compares or _FURTHER.isdisjoint(last_words))
    is_spliced = "," in said[:-1] and "and" not in said[said.index(",") :]  # "draw a card, gain 1A if …"
    is_apart = (is_spliced or _is_last_set_apart(at)) and len(earlier) == 1  # a list's commas set none apart
    if not (asks or adds or is_apart):
        require(not is_spliced, _LAST_OR_ALL)
        require(not _tested_later(last, condition, at), _LAST_OR_ALL)
        return conditional(condition, effect)
    return fx.Sequence(effects=(*earlier, _tested_later(last, condition, at) or conditional(condition, last)))


def _ends_in_a_modifier(effect: fx.Effect, said: list[str], at: Phrase) -> bool:
    """In "steal 1 æmber, twice if …", the condition is about the words after the comma alone."""
    marks = [place for place, word in enumerate(said) if word in (",", "(", ")")]
    tail = said[marks[-1] + 1 :] if marks and said[marks[-1]] != ")" else []
    if not tail or said == at.words or tail[0] in ("and", "then", "non", "only") or tail == ["but", "only"]:
        return False
    if tail[0] == "or" and (len(marks) > 1 or not isinstance(effect, fx.Sequence)):
        return False
    deeds = [node.label for node in nodes_in(effect, fx.Effect) if node.label]
    stated = not contains(effect, fx.Lasting) and "either" not in said
    return stated and bool(deeds) and all(start_of(label) < at.start + marks[-1] for label in deeds)


def _tested_later(effect: fx.Effect, condition: fx.Condition, at: Phrase) -> fx.Effect | None:
    """After "at the end of the turn", a condition is tested then. One on a ban is tested while that lasts."""
    if not isinstance(effect, fx.Lasting) or contains(condition, *_ABOUT_THE_PAST):
        return None
    if trigger := _waiting_in(effect):
        return with_replaced(effect, trigger.effect, conditional(condition, trigger.effect))
    if len(effect.abilities) > 1 or not contains(effect, fx.Cannot):
        return None
    of_each = (
        contains(condition, drafts.Pronoun) and contains(effect, fx.Each) and not contains(effect, fx.Pick)
    )
    of_that_turn = reaches_next_turn(effect) and contains(condition, drafts.PlayerPronoun)
    if "unless" in at.words or of_each or of_that_turn:
        return changed(effect, abilities=(fx.While(condition=condition, abilities=effect.abilities),))
    return None


def _waiting_in(effect: fx.Effect) -> fx.Triggered | None:
    """Its trigger, if it waits for the start or the end of a turn."""
    trigger = effect.abilities[0] if isinstance(effect, fx.Lasting) and effect.once else None
    return trigger if isinstance(trigger, fx.Triggered) and MOMENTS.issuperset(trigger.event.acts) else None


def _ends_in_an_afterthought(effect: fx.Effect, at: Phrase) -> bool:
    """In "stun a creature, and another if …", the condition is about the second alone."""
    pairs = [node.parts for node in effect.walk() if isinstance(node, fx.Together) and len(node.parts) == 2]
    adds = any(contains(last, drafts.SameKind) and contains(last, drafts.Other) for _, last in pairs)
    return bool(pairs) and (adds or _is_last_set_apart(at))


def _with_exception(either: fx.Effect, condition: fx.Condition) -> fx.Effect:
    """In "A, or B if …", B is no choice: it takes the place of A, or follows if A could not be done."""
    options = either.options if isinstance(either, fx.ChooseOne) else ()
    require(len(options) == 2, 'This may be a choice or an exception. Write "If …, … Otherwise, …".')
    usual, rather = options
    if not (contains(rather, drafts.Instead) or contains(condition, drafts.DidIt)):
        rather = drafts.Instead(effect=rather)
    return drafts.Paragraph(sentences=(usual, conditional(condition, rather)))


def _is_last_set_apart(at: Phrase, by: str = "and") -> bool:
    return (",", by) in pairwise(takewhile(lambda word: word not in ("if", "unless"), at.words))


@builds
def once_destroyed(condition: fx.Condition, effect: fx.Effect) -> fx.Effect:
    """A card is known to be destroyed only once it has left play, so there is nothing to wait for."""
    results = [node.verb for node in condition.walk() if isinstance(node, drafts.Result)]
    require(
        results
        and all(verb.startswith("destroyed") for verb in results)
        and not contains(condition, fx.Non, fx.Not)
    )
    return conditional(condition, effect)


@builds
def other_amount_if(
    usual: fx.Effect, amount: fx.Amount, unit: str | None, condition: fx.Condition, *, at: Phrase
) -> fx.Effect:
    """For "steal 1 æmber, or 2 æmber if …"."""
    if rather := _with_other_number(usual, amount, unit, at):
        return drafts.Paragraph(sentences=(usual, conditional(condition, drafts.Instead(effect=rather))))
    verb = _counted_verb(usual, unit)
    require(amount != verb.amount, "That is the same amount. Say what there is more of, or less.")
    other = changed(verb, amount=amount)
    if isinstance(verb, fx.DealDamage):
        require(not (verb.splash or verb.divided))
        targets = getattr(verb.cards, "count", None)
        require(
            unit or targets in (None, fx.ONE), "Say whether this is the damage or the number of creatures."
        )
        other = changed(other, cards=drafts.Elided())
    return drafts.Paragraph(sentences=(usual, conditional(condition, drafts.Instead(effect=at.mark(other)))))


def _with_other_number(usual: fx.Effect, amount: fx.Amount, unit: str | None, at: Phrase) -> fx.Effect | None:
    """The clause with so many cards or counters, or so much for the other player to do."""
    verb, doer = getattr(usual, "effect", None), getattr(usual, "player", None)
    other: fx.Effect
    match verb:
        case drafts.Shared(cards=fx.Pick() | fx.Top(), effects=(fx.CardVerb() as done,)) if unit in (
            None,
            "card",
        ):
            some = at.mark(fx.Pick(among=at.mark(drafts.Rest(bare=True)), count=amount))
            other = drafts.Shared(cards=some, effects=(at.mark(done),))
            if contains(verb.cards, drafts.Rest) and "or" in at.words:  # the first is not one of the second
                other = shifted(other, at.words.index("or"))
        case fx.AddCounters(divided=False) | fx.Heal() if unit is None:
            require(
                getattr(verb.cards, "count", fx.ONE) == fx.ONE or not isinstance(verb.cards, fx.Pick),
                "Say whether this is the amount or the number of creatures.",
            )
            other = at.mark(changed(verb, cards=again(verb.cards), amount=amount))
            require(
                not isinstance(verb.cards, drafts.Referring)
                or contains(verb.cards, drafts.OwnName, drafts.ThisCard)
            )
            other = (
                changed(other, cards=at.mark(verb.cards))
                if isinstance(verb.cards, drafts.Referring)
                else other
            )
        case fx.AmountVerb() if isinstance(doer, fx.Opponent) and unit in (None, UNITS.get(type(verb))):
            other = at.mark(changed(verb, amount=amount))
        case _:
            return None
    require(isinstance(doer, fx.You | fx.Opponent))
    require(isinstance(getattr(doer, "of", fx.YOU), fx.You))  # whose opponent is not known yet
    return drafts.Does(player=at.mark(fx.YOU if isinstance(doer, fx.You) else fx.OPPONENT), effect=other)


@builds
def two_ways(condition: fx.Condition, effect: fx.Effect, otherwise: fx.Effect) -> fx.Effect:
    return fx.If(condition=condition, then=effect, otherwise=otherwise)


@builds
def unless_first(condition: fx.Condition, effect: fx.Effect) -> fx.Effect:
    return conditional(fx.Not(condition=condition), effect)


@builds
def unless_last(effect: fx.Effect, condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    later = isinstance(effect, fx.Lasting) and effect.duration.span.endswith("next turn")
    of_the_player = isinstance(getattr(condition, "subject", None), drafts.PlayerPronoun)
    if later and of_the_player and not contains(condition, fx.Occurrences, drafts.Earlier, drafts.DidIt):
        assert isinstance(effect, fx.Lasting)  # "they cannot forge next turn unless they have …" asks then
        return changed(
            effect, abilities=(fx.While(condition=fx.Not(condition=condition), abilities=effect.abilities),)
        )
    return conditional_last(effect, fx.Not(condition=condition), at=at)


@builds
def unless_paid(effect: fx.Effect, player: fx.Player, price: Predicate, *, at: Phrase) -> fx.Effect:
    require_own(player, at)
    require(price.inflected is not None)  # "unless they may" offers nothing more
    if at.words[0] != "unless" and (trigger := _waiting_in(effect)):
        return with_replaced(effect, trigger.effect, unless_paid(trigger.effect, player, price, at=at))
    parts = effect.effects if isinstance(effect, fx.Sequence) else ()
    if len(parts) == 2 and at.words[0] != "unless" and _is_last_set_apart(at):
        return fx.Sequence(effects=(parts[0], unless_paid(parts[1], player, price, at=at)))
    require(
        not contains(effect, fx.Cannot),
        'This may be paid once, now, or each time. Write "may pay …. If they do not, …", or "in order to".',
    )
    offer = drafts.Does(player=player, effect=fx.May(effect=price.effect))
    return drafts.Paragraph(sentences=(offer, unless_first(drafts.DidIt(), effect)))


@builds
def unless_paid_first(player: fx.Player, price: Predicate, effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    return unless_paid(effect, player, price, at=at)


@builds
def after_all(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    """For "if it is, …", after "if it is not …"."""
    return changed(otherwise_then(effect, at=at), after_denial=True)


@builds
def otherwise_then(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    at.take("tense")  # that of the test which it answers
    return drafts.Otherwise(effect=effect)


@builds
def more_if(
    usual: fx.Effect, more: int, unit: str | None, condition: fx.Condition, *, at: Phrase
) -> fx.Effect:
    """For "deal 2 damage to a creature, plus 1 if …"."""
    amount = _counted_verb(usual, unit).amount
    require(isinstance(amount, fx.Number) and amount.value + more >= 0)
    return other_amount_if(usual, fx.Number(value=amount.value + more), unit, condition, at=at)


@builds
def more_for_each(usual: fx.Effect, more: int, unit: str | None, rate: drafts.Rate) -> fx.Effect:
    """For "draw 2 cards, plus 1 for each …"."""
    verb = _counted_verb(usual, unit)
    require(isinstance(verb.amount, fx.Number))
    require(
        rate.most is None, "The maximum may be of the extra part, or of all. Give that part its own sentence."
    )
    total = fx.Sum(parts=(at_rate(fx.Number(value=more), rate), verb.amount))
    return changed(usual, effect=changed(verb, amount=total))


@builds
def less_if(
    usual: fx.Effect, less: int, unit: str | None, condition: fx.Condition, *, at: Phrase
) -> fx.Effect:
    return more_if(usual, -less, unit, condition, at=at)


@builds
def less_for_each(usual: fx.Effect, less: int, unit: str | None, rate: drafts.Rate) -> fx.Effect:
    verb = _counted_verb(usual, unit)
    require(isinstance(verb.amount, fx.Number))
    rest = fx.Excess(amount=verb.amount, over=at_rate(fx.Number(value=less), rate))
    return changed(usual, effect=changed(verb, amount=rest))


def _counted_verb(command: fx.Effect, unit: str | None) -> Any:
    """The command's one verb, if that has an amount in this unit."""
    require(isinstance(command, drafts.Does) and isinstance(command.player, fx.You))
    verb = command.__dict__["effect"]
    require(type(verb) in UNITS and unit in (None, UNITS[type(verb)]))
    return verb


@builds
def when_you_do(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    at.take("owner")
    return conditional(drafts.DidIt(player=at.mark(fx.YOU)), effect)


@builds
def doubled_if(usual: fx.Effect, condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    """For "deal 2 damage to a creature, doubled if …"."""
    amount = _counted_verb(usual, None).amount
    require(isinstance(amount, fx.Number))
    return more_if(usual, amount.value, None, condition, at=at)


@builds
def only_so_much(verb: str, amount: fx.Amount, unit: str | None, *, at: Phrase) -> fx.Effect:
    """For "if …, steal only 1", which is in place of more, unless it is a branch of its own already."""
    kind = AMOUNT_VERBS[verb]
    before = [word.text for word in at.sentence[: at.start]]
    require(
        unit in (None, UNITS[kind]) and before[:1] == ["if"] and before[-1] == "," and before.count("if") == 1
    )
    require(before[-2] not in ("not", "else") and "otherwise" not in before)
    return drafts.Instead(effect=drafts.Does(player=at.mark(fx.YOU), effect=at.mark(kind(amount=amount))))
