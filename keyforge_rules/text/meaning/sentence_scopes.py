"""Checks on how a sentence bears on the one before it. Each gives the cause of doubt, or None."""

from __future__ import annotations

import re
from itertools import pairwise

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning.clause_scopes import POINTING_BACK, deed_of
from keyforge_rules.text.meaning.rewriting import verbs_in
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.trees import contains, nodes_in

_BARE_NUMBER = re.compile(r"\w+ (\d+|two|three|four|five|six)\s*")
_WHEREABOUTS = (fx.ControlledBy, drafts.Located, drafts.OutOf)
_ADDING = frozenset(("another", "more", "additional", "second"))
_UNDER_IT_OR_ANYWAY = (
    "This may be under the condition before it, or done anyway. Join the two, or put it first."
)
_LATER = r"after which|after that,|afterwards?"
_AFTER_A_TURN = re.compile(rf"\bturn[,;]? (and )?(then|(?P<later>{_LATER}))")
_HAS_ONE = re.compile(r"\b(have|has) (forged )?(1|one)( forged)?( key)?( forged)? ,")


def deed_or_price(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "destroy a creature unless they pay. If they do, …", two things might have been done."""
    for first, later in pairwise(paragraph.sentences):
        asks = isinstance(later, fx.If) and contains(later.condition, drafts.DidIt)
        if asks and contains(first, drafts.DidIt) and "unless" in wording.sentence_of(first):
            return 'This may ask about the price, or the effect. Write "may …. If they do not, …".'
    return None


def in_all_or_more(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "make a token creature. If …, make two", there may be two in all, or three."""
    for usual, later in pairwise(paragraph.sentences):
        if type(later) is not fx.If or later.otherwise or contains(later, drafts.Instead, drafts.DidIt):
            continue
        first, again = deed_of(usual), deed_of(later.then)
        if type(first) is type(again) and isinstance(first, fx.AmountVerb | fx.MakeToken | fx.DealDamage):
            old, new = (getattr(one.amount, "value", 0) for one in (first, again))
            if 0 < old < new and _BARE_NUMBER.fullmatch(wording.typed_from(again)):
                return 'This may be so many in all, or so many more. Add "instead", or "more".'
    return None


def one_key_or_more(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "if you have no forged keys, …. If you have one, …", a player with two may be left out."""
    for first, later in pairwise(paragraph.sentences):
        if type(first) is fx.If and type(later) is fx.If:
            of_keys = any(one.quantity == "forged keys" for one in nodes_in(later.condition, fx.Held))
            if of_keys and _HAS_ONE.search(" ".join(wording.sentence_of(later))):
                return 'This may be one key, or at least one. Write "exactly 1", or "1 or more".'
    return None


def none_there_or_anywhere(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "destroy an enemy artifact. If there are no artifacts, …", friendly ones may count, or not."""
    for first, later in pairwise(paragraph.sentences):
        if type(later) is not fx.If or "there" not in (said := wording.sentence_of(later)):
            continue
        if "no" not in said or ("in", "play") in pairwise(said):
            continue
        for lacking in nodes_in(later.condition, fx.Each):
            asked = set(map(unlabelled, lacking.where))
            for sought in nodes_in(first, fx.Each):
                given = set(map(unlabelled, sought.where))
                if asked < given and all(type(one) in _WHEREABOUTS for one in given - asked):
                    return 'This may be none of those, or none at all. Say whose or where, or add "in play".'
    return None


def open_sequel(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "if …, draw 2 cards. Then discard 2 cards", the second may be under the condition too."""
    for first, later in pairwise(paragraph.sentences):
        if type(first) is not fx.If or first.otherwise or contains(first, drafts.Instead, fx.ChooseOne):
            continue
        opening, said = wording.sentence_of(first), wording.sentence_of(later)
        goes_on = wording.leads_on(later) or (opening[:1] == ["if"] and ":" in opening)
        if goes_on and said != opening and not contains(later, fx.If, drafts.Otherwise, *POINTING_BACK):
            return _UNDER_IT_OR_ANYWAY
    return None


def another_of_none(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "if …, stun a creature. Stun another creature", there may have been no first."""
    done: set[type] = set()
    for first, later in pairwise(paragraph.sentences):
        if type(first) is not fx.If or first.otherwise or contains(first, drafts.Instead):
            done |= verbs_in(first)
        elif (
            (verbs_in(first) - done) & verbs_in(later)
            and not contains(later, fx.If, drafts.Otherwise, drafts.Per, *POINTING_BACK)
            and not _ADDING.isdisjoint(wording.typed_from(later).split()[:3])
            and wording.sentence_of(first) != wording.sentence_of(later)
        ):
            return _UNDER_IT_OR_ANYWAY
    return None


def tested_each_time(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "this turn, after you play a creature, draw a card. If …, gain 1 æmber", the test may wait too."""
    for first, later in pairwise(paragraph.sentences):
        last = _last_part_of(first)
        waits = isinstance(last, fx.Lasting) and isinstance(last.abilities[-1], fx.Triggered)
        if not (waits and type(later) is fx.If) or {"now", "immediately"} & {*wording.sentence_of(later)}:
            continue
        if not contains(later, fx.Lasting, drafts.DidIt, drafts.Instead, drafts.Amendment, *POINTING_BACK):
            return "This may wait for the event before it, or be tested now. Join the two, or put it first."
    return None


def now_or_then(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "at the end of the turn, draw a card. Discard a card", the second may wait too."""
    for first, later in pairwise(paragraph.sentences):
        said = wording.sentence_of(later)
        last = _last_part_of(first)
        waits = isinstance(last, fx.Lasting) and last.once and contains(last, fx.Triggered)
        fronted = waits and (wording.sentence_of(first)[0] == "at" or said[:1] == ["then"])
        leans = contains(
            last, fx.Pick, fx.Top, fx.Draw, fx.MakeToken, fx.RollDice, fx.FlipCoins
        ) and contains(later, *POINTING_BACK)
        if (
            fronted
            and not leans
            and not (
                contains(later, fx.Lasting, drafts.DidIt, drafts.Instead, drafts.Otherwise, drafts.Amendment)
                or {"now", "immediately"} & {*said}
            )
        ):
            return (
                "This may wait as the sentence before it does, or be done now. Join the two, or put it first."
            )
    return None


def repeated_twice(paragraph: drafts.Paragraph, _: Wording) -> str | None:
    """A second "repeat the preceding effect" may take in the first repetition, or not."""
    if sum(one.scope == "preceding" for one in nodes_in(paragraph, fx.Repeat)) > 1:
        return "It is open how much the second repetition takes in. Say what is done."
    return None


def again_in_a_clause(paragraph: drafts.Paragraph, _: Wording) -> str | None:
    """In "discard a card. If it is a creature, gain 1 æmber and do it again", "it" may be either verb."""
    lists = (one for later in paragraph.sentences[1:] for one in nodes_in(later, fx.Sequence))
    again = (one for clauses in lists for one in nodes_in(clauses, drafts.Likewise))
    if any(not (one.cards or one.player or one.both) for one in again):
        return "This may repeat the last clause, or the sentence before too. Say what is done."
    return None


def guess_at_which(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "reveal a card. Destroy a creature. If you guessed right", the guess was not about the creature."""
    cards = 0
    for sentence in paragraph.sentences:
        if cards > 1 and isinstance(sentence, fx.If) and "guessed" in wording.sentence_of(sentence):
            return "The guess may be about any of the cards before this. Ask straight after the one."
        cards += len(nodes_in(sentence, fx.Pick, fx.Top, fx.Ranked, fx.Draw, fx.MakeToken))
    return None


def price_or_test(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """In "reveal a card. Lose 1 æmber unless you reveal a creature", that may be the card just revealed."""
    for first, later in pairwise(paragraph.sentences):
        offers = nodes_in(later, fx.May) if isinstance(later, drafts.Paragraph) else ()
        if not offers or "unless" not in wording.sentence_of(later):
            continue
        done, price = verbs_in(first), verbs_in(offers[0])
        kills = fx.DealDamage in done and fx.Destroy in price and contains(offers[0], *POINTING_BACK)
        if kills or any(issubclass(verb, fx.CardVerb) for verb in done & price):
            return (
                'This may be something more to do, or ask about the last sentence. Add "this way", or "may".'
            )
    return None


def instead_of_dying(ability: fx.Timed | fx.Triggered, _: Wording) -> str | None:
    """In "Destroyed: Draw a card. If …, fully heal it instead", either may be what does not happen."""
    sentences = ability.effect.sentences if isinstance(ability.effect, drafts.Paragraph) else ()
    would = isinstance(ability, fx.Triggered) and ability.before
    for at, sentence in enumerate(
        sentences if would or getattr(ability, "timings", ()) == ("destroyed",) else ()
    ):
        if not (at and isinstance(sentence, fx.If)) or contains(sentence.condition, drafts.DidIt):
            continue
        rather = nodes_in(sentence, drafts.Instead)
        if not rather or any(contains(one, drafts.Instead) for one in sentences[:at]):
            continue
        if would or _may_save_itself(rather[0], sentences[:at]):
            replaced = "event" if would else "destruction"
            return f'This may replace the {replaced}, or the sentence before. Write "otherwise".'
    return None


def _may_save_itself(rather: drafts.Instead, earlier: tuple[fx.Effect, ...]) -> bool:
    """Whether it is done to the card itself, which the earlier sentences were not about."""
    objects = {type(one.cards) for one in nodes_in(rather, fx.CardVerb, drafts.Shared)}
    before = {
        type(one.cards) for sentence in earlier for one in nodes_in(sentence, fx.CardVerb, drafts.Shared)
    }
    named = {drafts.OwnName, drafts.ThisCard}
    if objects & named:
        return before.isdisjoint({*named, drafts.Pronoun})
    return drafts.Pronoun in objects and not (before or any(contains(one, fx.MakeToken) for one in earlier))


def _last_part_of(effect: fx.Effect) -> fx.Effect:
    match effect:
        case fx.If(otherwise=None):
            return _last_part_of(effect.then)
        case fx.Sequence():
            return _last_part_of(effect.effects[-1])
    return effect


def now_or_when_it_ends(steps: drafts.Paragraph | fx.Sequence, wording: Wording) -> str | None:
    """In "take control of it until the end of the turn, then destroy it", the last may wait for that end."""
    for first, later in pairwise(steps.effects if isinstance(steps, fx.Sequence) else steps.sentences):
        lasts = contains(first, fx.Duration) and not contains(first, fx.Triggered)
        is_away = contains(first, fx.Purge) and {"until", "turn"} <= {*wording.sentence_of(first)}
        if not (lasts or is_away) or contains(later, fx.Lasting):
            continue
        if isinstance(steps, fx.Sequence):
            joint = _AFTER_A_TURN.search(wording.typed_before(first) + wording.typed_from(first))
            leads_on, waits = bool(joint), bool(joint and joint["later"])
        else:
            opening = (wording.typed_before(later) + wording.typed_from(later)).lstrip()
            leads_on = wording.leads_on(later)
            waits = wording.typed_from(first).endswith("turn") and bool(re.match(_LATER, opening))
        verbs = verbs_in(later)
        ends_it = bool(verbs) and all(VERBS[verb].removes or verb is fx.PutIntoPlay for verb in verbs)
        undoes = ends_it and contains(later, *POINTING_BACK) and not contains(later, fx.If)
        if waits or (leads_on and undoes):
            return 'This may be done now, or when that ends. Say when, as in "at the end of the turn".'
    return None
