"""Verbs of æmber, chains and keys."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building import amounts, rates, tallies
from keyforge_rules.text.building.actions import all_such, require_each
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.trees import changed, filled


@builds
def steal_from(amount: fx.Amount, victim: fx.Player | None, *, at: Phrase) -> fx.Effect:
    steal = at.mark(fx.Steal(amount=amount))
    return drafts.Against(effect=steal, player=victim) if victim else steal


@builds
def spend(amount: fx.Amount) -> fx.Effect:
    return fx.Lose(amount=amount, spending=True)


@builds
def lose_down_to(kept: int) -> fx.Effect:
    return fx.Lose(amount=amounts.all_but(kept))


@builds
def lose_until(condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    """Only an even pool is sure to be reached: "until you have 3" is `lose_down_to`."""
    tests = [node for node in condition.walk() if isinstance(node, fx.Compare)]
    require([(test.comparison, type(test.right)) for test in tests] == [("==", fx.Held)])
    theirs = tallies.amber_of(fx.Opponent(of=drafts.DOER))
    require(all(getattr(side, "quantity", None) == "amber" for side in tests[0].children()))
    return at.mark(fx.Lose(amount=fx.Excess(amount=tallies.amber_of(drafts.DOER), over=theirs)))


@builds
def set_pool(owner: fx.Player, size: int, *, at: Phrase) -> fx.Effect:
    topping_up = fx.Gain(amount=amounts.taken_from_number(size, tallies.amber_of(drafts.DOER)))
    return drafts.Does(player=owner, effect=fx.Sequence(effects=(lose_down_to(size), at.mark(topping_up))))


@builds
def multiply_pool(factor: int, owner: fx.Player, *, at: Phrase) -> fx.Effect:
    gained = amounts.multiplied(factor - 1, tallies.amber_of(drafts.DOER))
    return drafts.Does(player=owner, effect=at.mark(fx.Gain(amount=gained)))


@builds
def pay_to(*parts: object, at: Phrase) -> fx.Effect:
    return drafts.Against(
        effect=at.mark(fx.Pay(amount=first(fx.Amount, parts))), player=first(fx.Player, parts)
    )


@builds
def capture_from(
    amount: fx.Amount, source: fx.Player | str | None, among: fx.Cards | None, *, at: Phrase
) -> fx.Effect:
    capture = fx.Capture(
        cards=all_such(among) if among else SUBJECT, amount=amount, divided=among is not None
    )
    if isinstance(source, str):
        return changed(capture, source=fx.EachPlayer(), any_mix=True)
    return capture if _is_captors_opponent(source, at) else changed(capture, source=source)


def _is_captors_opponent(source: fx.Player | None, at: Phrase) -> bool:
    """Whether it is "its opponent", or "their opponent" where no player has been named."""
    if not isinstance(source, fx.Opponent):
        return False
    if isinstance(source.of, fx.ControllerOf):
        return isinstance(source.of.cards, drafts.Pronoun)
    named = any(word.text in ("player", "players") for word in at.sentence[: at.start])
    return isinstance(source.of, drafts.PlayerPronoun) and not named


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
def captured_onto(capture: fx.Capture, cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    require_each(cards, capture.amount, at)
    return card_does(capture, cards)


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
def priced_by(amount: fx.Amount, direction: str, rate: drafts.Rate | None) -> fx.Forge:
    amount = amounts.at_rate(amount, rate)
    return fx.Forge(extra=amount) if direction == "more" else fx.Forge(reduction=amount)


@builds
def priced_at(amount: fx.Amount) -> fx.Forge:
    return fx.Forge(extra=amount, reduction=tallies.current_key_cost())


@builds
def discount_per(amount: fx.Amount, rate: drafts.Rate, least: int | None) -> fx.Forge:
    return discount_of(amounts.at_rate(amount, rate), least)


@builds
def discount_for(amount: fx.Amount, total: fx.Amount, least: int | None, *, at: Phrase) -> fx.Forge:
    require("number" in at.words)
    return discount_per(amount, rates.rated(total, None), least)


@builds
def discount_of(amount: fx.Amount, least: int | None) -> fx.Forge:
    return fx.Forge(reduction=amount, least=least or 0)


@builds
def unforge_key_of(player: fx.Player, *, at: Phrase) -> fx.Effect:
    return drafts.Does(player=player, effect=at.mark(fx.Unforge()))


@builds
def unforge_own(*, at: Phrase) -> fx.Effect:
    """A key of whoever is told to unforge it, unless the sentence has spoken of the opponent's keys."""
    before = " ".join(word.text for word in at.sentence[: at.start])
    lead, _, clause = before.rpartition(",")
    of_theirs = "opponent" in lead and ("key" in lead or "forge" in lead)
    require(
        not of_theirs or not {"they", "opponent", "player"}.isdisjoint(clause.split()),
        'Say whose key, as in "unforge an opponent\'s key" or "unforge one of your keys".',
    )
    return at.mark(fx.Unforge())


@builds
def unforge_last(*, at: Phrase) -> fx.Effect:
    return drafts.Does(
        player=at.mark(drafts.PlayerPronoun(usual=fx.YOU)), effect=at.mark(fx.Unforge(just_forged=True))
    )


@builds
def swap_pools(*, at: Phrase) -> fx.Effect:
    """Whoever has more pays the difference."""

    def paying(richer: fx.Player, poorer: fx.Player) -> fx.Effect:
        lead = fx.Excess(amount=tallies.amber_of(richer), over=tallies.amber_of(poorer))
        return drafts.Does(player=richer, effect=at.mark(fx.Pay(amount=lead)))

    yours, theirs = tallies.amber_of(fx.YOU), tallies.amber_of(fx.OPPONENT)
    return fx.If(
        condition=fx.Compare(left=yours, comparison=">", right=theirs),
        then=paying(fx.YOU, fx.OPPONENT),
        otherwise=paying(fx.OPPONENT, fx.YOU),
    )


@builds
def priced_per(change: fx.Amount, rate: drafts.Rate) -> fx.Forge:
    if isinstance(change, fx.Number) and change.value < 0:
        return priced_by(amounts.negative(change), "less", rate)
    return priced_by(change, "more", rate)


@builds
def priced_beyond(change: fx.Amount) -> fx.Forge:
    return priced(change, None)


@builds
def priced_as_usual(discounted: fx.Forge | None = None) -> fx.Forge:
    return priced(None, discounted)


@builds
def priced_at_less(amount: fx.Amount, discounted: fx.Forge) -> fx.Forge:
    assert discounted.reduction is not None
    return changed(
        discounted, extra=amount, reduction=amounts.added(tallies.current_key_cost(), discounted.reduction)
    )


@builds
def gain_up_to(size: int) -> fx.Effect:
    return fx.Gain(amount=amounts.taken_from_number(size, tallies.amber_of(drafts.DOER)))


@builds
def gain_with_chains(amber: fx.Amount, chains: fx.Amount, *, at: Phrase) -> fx.Effect:
    return fx.Sequence(effects=(at.mark(fx.Gain(amount=amber)), at.mark(fx.GainChains(amount=chains))))


@builds
def gain_chains_first(chains: fx.Amount, amber: fx.Amount, *, at: Phrase) -> fx.Effect:
    return fx.Sequence(effects=(at.mark(fx.GainChains(amount=chains)), at.mark(fx.Gain(amount=amber))))


@builds
def unforge_one_of_them(*, at: Phrase) -> fx.Effect:
    """They are the keys that the sentence's condition counts."""
    words = [word.text for word in at.sentence[: at.start]]
    yours, theirs = words[:3] == ["if", "you", "have"], words[:4] == ["if", "your", "opponent", "has"]
    require("keys" in words and (yours or theirs) and "than" not in words, "Say whose keys these are.")
    return unforge_key_of(at.mark(fx.YOU if yours else fx.OPPONENT), at=at)


@builds
def gain_until_level(*, at: Phrase) -> fx.Effect:
    require(at.words[0] in ("gain", "steal"))
    at.take("owner")
    return fx.Gain(amount=tallies.excess_of(tallies.own_amber(), fx.OPPONENT, fx.YOU))


@builds
def steal_until_level(*, at: Phrase) -> fx.Effect:
    """Each æmber narrows the gap by two."""
    return fx.Steal(amount=amounts.a_half().of(gain_until_level(at=at).__dict__["amount"], "up"))


@builds
def pay_from_own(*parts: object, at: Phrase) -> fx.Effect:
    require(at.words[0] in ("pay", "give") and isinstance(first(fx.Player, parts), fx.Opponent))
    return pay_to(*parts, at=at)
