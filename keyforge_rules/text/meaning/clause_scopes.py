"""Checks on how far a word reaches over the clauses of a sentence. Each gives the cause of doubt, or None."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import MOMENTS
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning.wording import Wording, first_word
from keyforge_rules.text.narrowing import reaches_next_turn
from keyforge_rules.text.trees import contains, nodes_in

_ASKING = (fx.Count, fx.Total, fx.Held, fx.Condition, fx.Each, drafts.Rate)
_THIS_TURN = re.compile(r"\bthis turn\b")
_IN_THE_PRESENT = re.compile(r"for (each|every) [\w -]+ that (?!has |was )(\w+s|are) [\w ]*this turn")
_DRAW_AND = re.compile(r"\bdraws? and (?!(discard|archive)s? (a|1|one) card)\w+ (a|an|\w+) cards?\b")
_PROVISO_APART = re.compile(
    r"(\((?!if|unless|while|only|but only|or )|, (permanently|including|except(?! while| if| when)))"
    r"[^(),]*\b(if|unless|while)\b"
)
_NOW = re.compile(r"(?<!from )\b(now|currently|at the moment)\b(?!.*\b(and|then)\b)")
_NOW_JUST_BEFORE = re.compile(r"\b(currently ((on|in) )?|now (on|in) )$")
POINTING_BACK = (drafts.Pronoun, drafts.Definite, drafts.Result, drafts.AmountDone, drafts.Fought)
_COUNTED_VERBS = (fx.AmountVerb, fx.Capture, fx.DealDamage, fx.AddCounters, fx.Heal)
OFFERING = frozenset(("may", "unless", "order", "choose", "chooses", "choice"))
_LAST_OR_ALL = 'This can be read in two ways: "{}" may be about the last part alone, or about all. {}'
_CHOICE_OR_EXCEPTION = 'This may be a choice or an exception. Write "either", or "If …, … Otherwise, …".'
_FIRST_OR_APART = "Put it first, or give the parts a sentence each."


def last_clause(clauses: fx.Sequence | fx.ChooseOne, wording: Wording) -> str | None:
    """For "gain 1 æmber and draw a card for each …", or "… twice", or "… at the end of the turn"."""
    if not _bare_joint_of(clauses, wording):
        return None
    before, last = map(deed_of, _parts_of(clauses)[-2:])
    waits = isinstance(last, fx.Lasting) and last.once
    closings: dict[type, str] = {drafts.Per: "for each", fx.Times: "twice"}
    closing = closings.get(type(last), "at the …" if waits else None)
    if (
        not closing
        or contains(last, *POINTING_BACK)
        or {"now", "immediately"} & {*wording.sentence_of(clauses)}
    ):
        return None
    start = first_word(_parts_of(clauses)[-1]) or 0
    if wording.between(start, start + 1) in (["for"], ["at"], ["twice"], ["the"], ["when"], ["if"]):
        return None
    counted = isinstance(before, _COUNTED_VERBS) and type(before.amount) is fx.Number
    chosen = isinstance(before, drafts.Shared) and isinstance(before.cards, fx.Pick)
    alike = waits or contains(last, fx.Pick) or contains(before, fx.Discard)
    return _LAST_OR_ALL.format(closing, _FIRST_OR_APART) if counted or (chosen and alike) else None


def last_duration(clauses: fx.Sequence, wording: Wording) -> str | None:
    """For "take control of a creature and give it +2 power until the end of the turn"."""
    if _bare_joint_of(clauses, wording) != "and":
        return None
    before, last = clauses.effects[-2:]
    if contains(last, fx.Flip) and contains(last, fx.Lasting):
        can_last = contains(before, fx.Flip)
    else:
        can_last = _is_dated(last) and contains(before, fx.TakeControl, fx.Swap)
    closes = wording.sentence_of(clauses)[-1] in ("turn", "play")
    return (
        _LAST_OR_ALL.format("for how long", "Give the parts a sentence each.")
        if can_last and closes and not _is_dated(before)
        else None
    )


def _is_dated(effect: fx.Effect) -> bool:
    return any(
        not node.once
        if isinstance(node, fx.Lasting)
        else node.__dict__.get("until_gone") or node.__dict__.get("duration")
        for node in nodes_in(effect, fx.Lasting, fx.TakeControl, fx.Swap)
    )


def after_an_offer(clauses: fx.Sequence, wording: Wording) -> str | None:
    """For "you may lose 1 æmber and this creature captures 2"."""
    start = first_word(clauses.effects[-1]) or 0
    if _bare_joint_of(clauses, wording) != "and" and wording.between(start - 1, start) not in (
        ["then"],
        [";"],
    ):
        return None
    offer, last = clauses.effects[-2:]
    leans = contains(offer, fx.Pick, fx.Top) and contains(last, *POINTING_BACK)
    offers = isinstance(offer, drafts.Does) and contains(offer, fx.May) and not contains(last, fx.May, fx.If)
    return (
        'This may depend on the "may", or not. Write "if you do", or split it.'
        if offers and not leans
        else None
    )


def still_to_come(timed: fx.Timed, wording: Wording) -> str | None:
    """For "gain 1 æmber for each creature that reaps this turn", which is not about those that have."""
    for rate in nodes_in(timed, drafts.Rate):
        said = wording.sentence_of(rate) if contains(rate, fx.Occurrences) else []
        if "end" not in said and _IN_THE_PRESENT.search(" ".join(said)):
            return 'This may be so far, or from now on. Write the past tense, or "this turn, after …".'
    return None


def one_or_all_of_it(loop: drafts.Per, _: Wording) -> str | None:
    """For "for each damage on this creature, heal it", where "it" may be that one damage."""
    measured = isinstance(loop.rate.count, fx.Total | fx.Held | drafts.Pool)
    if measured and contains(loop.effect, fx.All):
        return "This may be 1 each time, or all. Say how much."
    return None


def draws_as_many(clauses: fx.Sequence, wording: Wording) -> str | None:
    """For "draw and discard 2 cards", or "draw and reveal a card"."""
    if contains(clauses.effects[0], fx.Draw) and _DRAW_AND.search(wording.typed_from(clauses)):
        return 'Say how many are drawn, as in "draw 2 cards, then discard 2 cards".'
    return None


def proviso_apart(branch: fx.If | fx.While, wording: Wording) -> str | None:
    """For "capture 1 æmber (twice if …)", where it is captured once anyway."""
    governed = branch.then if isinstance(branch, fx.If) else branch.abilities[0]
    aside = _PROVISO_APART.search(wording.typed_from(governed))
    if aside and (first_word(branch.condition) or 0) >= (first_word(governed) or 0):
        return 'The condition may be about the last words, or all. Write "If …, … Otherwise, …".'
    return None


def splash_of_what(damage: fx.DealDamage, wording: Wording) -> str | None:
    """For "deal 2 damage to a creature with splash"."""
    if wording.typed_from(damage).rstrip(". ").lower().endswith("with splash"):
        return 'Say how much splash, as in "with 1D splash", or write "with splash-attack".'
    return None


def and_with_or(clauses: fx.Sequence | fx.ChooseOne, wording: Wording) -> str | None:
    """For "A and B or C", with no comma to tell which two belong together."""
    last = deed_of(_parts_of(clauses)[-1])
    if not isinstance(last, fx.Sequence | fx.ChooseOne) or "either" in wording.sentence_of(clauses):
        return None
    if {_bare_joint_of(clauses, wording), _bare_joint_of(last, wording)} != {"and", "or"}:
        return None
    return 'This can be read in two ways, by which two parts belong together. Add a comma, or "either".'


def closing_words(whole: drafts.Per | fx.Lasting, wording: Wording) -> str | None:
    """For "deal 2 damage to a creature, and 1 to its neighbors for each …": one verb, after a comma."""
    governing = whole.abilities[0] if isinstance(whole, fx.Lasting) and whole.once else whole
    if not isinstance(governing, drafts.Per | fx.Triggered):
        return None
    deeds = deed_of(governing.effect)
    start = first_word(deeds.effects[1]) if type(deeds) is fx.Sequence and len(deeds.effects) == 2 else None
    trails = wording.sentence_of(whole).count(",") == 1
    if start and trails and wording.between(start - 2, start) == [",", "and"]:
        return _LAST_OR_ALL.format(
            "for each" if isinstance(whole, drafts.Per) else "at the …", _FIRST_OR_APART
        )
    return None


def each_time_or_now(lasting: fx.Lasting, wording: Wording) -> str | None:
    """For "this turn, whenever a creature is destroyed, gain 1 æmber. Then deal 2 damage to a creature"."""
    trigger = lasting.abilities[-1]
    if lasting.once or not isinstance(trigger, fx.Triggered) or MOMENTS.issuperset(trigger.event.acts):
        return None
    for sequel in trigger.effect.sentences[1:] if isinstance(trigger.effect, drafts.Paragraph) else ():
        if wording.sentence_of(sequel)[:1] == ["then"] and not contains(sequel, drafts.Referring):
            return (
                "This may be done each time, or once, now. Join it to the sentence before, or put it first."
            )
    return None


def last_hit(clauses: fx.Sequence, wording: Wording) -> str | None:
    """For "deal 1 damage to a creature and 2 to another, ignoring armor"."""
    piercing = [one.ignore_armor for one in clauses.effects if isinstance(one, fx.DealDamage)]
    if piercing[-2:] == [False, True] and _bare_joint_of(clauses, wording):
        return _LAST_OR_ALL.format("ignoring armor", "Give the parts a sentence each.")
    return None


def end_or_deed(clauses: fx.Sequence | fx.ChooseOne, wording: Wording) -> str | None:
    """In "until it is destroyed or you forge a key", the last words may be another end."""
    for one, following in pairwise(_parts_of(clauses)):
        begins, start = first_word(one), first_word(following)
        said = wording.between(begins, start + 1) if begins is not None and start else []
        if "until" not in said[1:] or said[-2] not in ("and", "or") or said[-3:-1] == [",", "and"]:
            continue
        subjects = (first_word(part) for part in nodes_in(following, fx.Cards, fx.Player))
        has_subject = start in subjects or said[-1] in ("you", "your", "they")
        dated = all(span.until is None for span in nodes_in(one, fx.Duration)) and contains(one, fx.Lasting)
        if has_subject and not (dated and said[-2] == "and"):
            return 'The last words may be part of "until", or something to do. Give one end, or split it.'
    return None


def which_turn(lasting: fx.Lasting, wording: Wording) -> str | None:
    """For "at the start of your next turn, gain 1 æmber for each creature destroyed this turn", or "now"."""
    histories = (one for ability in lasting.abilities for one in nodes_in(ability, fx.Occurrences))
    if reaches_next_turn(lasting) and any(
        _THIS_TURN.search(wording.typed_from(one)) for one in histories if one.previous_turn_of is None
    ):
        return (
            'The count is made in the later turn, and not in this one. If that is meant, write "that turn".'
        )
    asking = (one for ability in lasting.abilities for one in nodes_in(ability, *_ASKING))
    if any(
        _NOW.search(wording.typed_from(one)) or _NOW_JUST_BEFORE.search(wording.typed_before(one))
        for one in asking
    ):
        return 'This is looked at later, and not now. If that is meant, leave out "now" or "currently".'
    return None


def _parts_of(clauses: fx.Sequence | fx.ChooseOne) -> tuple[fx.Effect, ...]:
    return clauses.effects if isinstance(clauses, fx.Sequence) else clauses.options


def deed_of(clause: fx.Effect) -> Any:
    """The clause without its subject."""
    return clause.effect if isinstance(clause, drafts.Does) else clause


def _bare_joint_of(clauses: fx.Sequence | fx.ChooseOne, wording: Wording) -> str | None:
    """The "and" or "or" before the last part, unless a comma comes with it."""
    parts = _parts_of(clauses)
    start = first_word(parts[-1]) if len(parts) > 1 else None
    joint = wording.between(start - 2, start) if start else []
    return joint[1] if joint[1:] in (["and"], ["or"]) and joint[0] != "," else None


def last_bonus(statement: drafts.Has, wording: Wording) -> str | None:
    """For "it gets +1 power and gains assault 1 for each …"."""
    if len(statement.abilities) != 2 or not contains(statement, fx.Product):
        return None
    first, last = statement.abilities
    flat = isinstance(first, fx.Modify) and contains(first, fx.Number) and not contains(first, fx.Product)
    said = " ".join(wording.sentence_of(statement))
    if (
        flat
        and isinstance(last, fx.Modify)
        and re.search(r"[^,] and (gets?|gains?|has|have) .* for each", said)
    ):
        return _LAST_OR_ALL.format("for each", _FIRST_OR_APART)
    return None


def bonus_set_apart(statement: fx.While, wording: Wording) -> str | None:
    """For "gets +2 power, and +1 armor if you are haunted"."""
    start, end = first_word(statement.abilities[0]), first_word(statement.condition)
    said = wording.between(start, end) if start is not None and end else []
    joints = ("and", "with", "or") if contains(statement, fx.Cannot) else ("and", "with")
    if said[:-2].count(",") == 1 and any((",", joint) in pairwise(said) for joint in joints):
        return "This condition may be about the last part, or them all. Put it first, or split it."
    return None


def already_so(statement: fx.While, wording: Wording) -> str | None:
    """For "it gains taunt. If it already had taunt, it gets +2 power": the test would find what was given."""
    said = [test for fact in nodes_in(statement.condition, fx.Is) for test in fact.where]
    given = any(isinstance(test, fx.WithKeyword | fx.OfTrait | fx.OfHouse | fx.WithAbility) for test in said)
    if given and "already" in wording.sentence_of(statement.condition):
        return 'A constant ability cannot tell how a card was without it. Leave "already" out.'
    return None


def last_statement(statements: drafts.Several, wording: Wording) -> str | None:
    """For "it gains taunt and its neighbors get +1 power while …"."""
    first, last = statements.abilities[0], statements.abilities[-1]
    if not (isinstance(first, drafts.Has) and isinstance(last, fx.While)) or contains(first, fx.While):
        return None
    start, test = first_word(last.abilities[0]), first_word(last.condition)
    if start is None or (test is not None and test < start) or _tests_its_subject(last, wording):
        return None
    if wording.sentence_of(first) != wording.sentence_of(last):
        return None
    said = wording.between(first_word(first) or 0, start + 1)
    fronted = test is None and not {"while", "if", "long", "during"}.isdisjoint(said)
    bare = "and" in said and (",", "and") not in pairwise(said)
    return _LAST_OR_ALL.format("while", _FIRST_OR_APART) if bare and not fronted else None


def _tests_its_subject(proviso: fx.While, wording: Wording) -> bool:
    """In "… and its neighbors gain taunt while they are ready", the test can be about those alone."""
    subject = getattr(proviso.abilities[0], "subject", None)
    pronouns = nodes_in(proviso.condition, drafts.Pronoun)
    if not (pronouns and isinstance(subject, fx.Cards)) or isinstance(subject, drafts.Pronoun):
        return False
    several = type(subject) is fx.Each and wording.determiners_of(subject).isdisjoint(("each", "every"))
    return any(one.plural or not several for one in pronouns)


def late_proviso(branch: fx.If, wording: Wording) -> str | None:
    """For "gain 1 æmber, then steal 1, but only if …"."""
    said = " ".join(wording.sentence_of(branch))
    if re.search(r"\w.* then .* but only if ", said) and not contains(branch.condition, *POINTING_BACK):
        return _LAST_OR_ALL.format("but only if", _FIRST_OR_APART)
    return None


def price_or_sequel(offer: fx.May, wording: Wording) -> str | None:
    """In "destroy it unless you lose 1 æmber, then draw a card", the draw may be no part of the price."""
    said = wording.sentence_of(offer) if isinstance(offer.effect, fx.Sequence) else []
    if "unless" in said[1:] and "then" in said[said.index("unless") :]:
        return 'The last part may belong to the price, or come afterwards. Write "and", or split it.'
    return None


def price_or_choice(choice: fx.ChooseOne, wording: Wording) -> str | None:
    """In "pay your opponent 1 æmber or destroy this creature", a player with none could choose to pay."""
    price, *others = map(deed_of, choice.options)
    is_upkeep = contains(price, fx.Lose, fx.Discard, fx.Destroy) and any(map(_gives_itself_up, others))
    said = wording.sentence_of(price) if is_upkeep or contains(price, fx.Pay) else []
    if "or" in said and OFFERING.isdisjoint(said):
        return 'This may be a price to be met in full, or a free choice. Write "unless", or "Choose one:".'
    return None


def _gives_itself_up(deed: fx.Effect) -> bool:
    itself = isinstance(deed, drafts.Shared) and isinstance(deed.cards, drafts.OwnName | drafts.ThisCard)
    return itself and contains(deed, fx.Destroy, fx.Purge, fx.TakeControl)


def option_or_exception(choice: fx.ChooseOne, wording: Wording) -> str | None:
    """In "lose 1 æmber, or if you are haunted, lose 2", the second is hardly an option."""
    last = deed_of(choice.options[-1])
    free = not (OFFERING | {"either"}).isdisjoint(wording.sentence_of(choice))
    if isinstance(last, fx.If) and not (free or last.otherwise):
        return _CHOICE_OR_EXCEPTION
    return None


def choice_or_exception(branch: fx.If, wording: Wording) -> str | None:
    """In "gain 1 æmber or draw a card if you are haunted", there may be no choice."""
    choice = deed_of(branch.then)
    if not (isinstance(choice, fx.ChooseOne) and wording.has_closing_test(choice)):
        return None
    free = not (OFFERING | {"either"}).isdisjoint(wording.sentence_of(choice))
    return None if free else _CHOICE_OR_EXCEPTION


def second_proviso(branch: fx.If | fx.While, wording: Wording) -> str | None:
    """For "if you are haunted, gain 1 æmber and draw a card if you control an artifact"."""
    inner = branch.then if isinstance(branch, fx.If) else branch.abilities[0]
    if not isinstance(inner, fx.If | fx.While) or wording.sentence_of(inner)[:1] not in (["if"], ["while"]):
        return None
    governed = deed_of(inner.then) if isinstance(inner, fx.If) else inner.abilities[0]
    several = isinstance(governed, fx.Sequence) or len(getattr(governed, "abilities", ())) > 1
    closes = not {"if", "unless", "while"}.isdisjoint(wording.rest_of_sentence(governed))
    return _LAST_OR_ALL.format("if", "Give the parts a sentence each.") if several and closes else None


def ban_or_all(statement: fx.While, wording: Wording) -> str | None:
    """For "it gets +2 power and cannot reap unless you are haunted"."""
    said: tuple[fx.Ability, ...] = getattr(statement.abilities[0], "abilities", ())
    mixed = len(said) > 1 and isinstance(said[-1], fx.Cannot) and isinstance(said[0], fx.Modify)
    closes = mixed and "unless" in wording.rest_of_sentence(statement.abilities[0])
    return _LAST_OR_ALL.format("unless", _FIRST_OR_APART) if closes else None


def after_a_price(clauses: fx.Sequence, wording: Wording) -> str | None:
    """In "lose 1 æmber to draw a card, then discard a card", the last may be bought too."""
    for bought, following in pairwise(map(deed_of, clauses.effects)):
        if not (isinstance(bought, drafts.Paragraph) and contains(bought, drafts.DidIt)):
            continue
        if {"if", "unless"}.isdisjoint(wording.sentence_of(bought)) and not contains(following, drafts.DidIt):
            return 'The last part may depend on the price, or not. Write "if you do", or split it.'
    return None
