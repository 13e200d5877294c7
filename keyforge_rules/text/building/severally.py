"""Conditions on "each" or "a" pool, pile or card: each is tested by itself, unless the words add them up."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.registry import Phrase, require
from keyforge_rules.text.labels import end_of, start_of
from keyforge_rules.text.trees import nodes_in, rewritten, with_replaced

_ADDING_UP = frozenset(("total", "combined", "between", "among"))
_ONE_BY_ONE = frozenset(("each", "every", "a", "an", "any", "either"))
_PRESENT = frozenset(("is", "are", "do", "does"))
_PAST = frozenset(
    (
        "has",
        "have",
        "had",
        "was",
        "were",
        "did",
        "drew",
        "stole",
        "fought",
        "lost",
        "made",
        "took",
        "left",
        "dealt",
        "chose",
    )
)


def severally(fact: fx.Condition, at: Phrase) -> fx.Condition:
    """The fact as one about each of its holders, if it measures what several of them hold."""
    for compared in nodes_in(fact, fx.Compare):
        require_no_sum_for_each(compared.right, at)
    test = fact.condition if isinstance(fact, fx.Not) else fact
    measured = _measured_by(test)
    if measured is None or _adds_up(at):
        return fact
    holder = _holder_in(measured)
    if holder is None or holder.label is None:
        return fact
    word = _opening_of(holder, at)
    none = isinstance(fact, fx.Compare) and (fact.comparison, fact.right) == ("==", fx.Number(value=0))
    if none and isinstance(holder, fx.Pick) and word in ("any", "either"):  # "no damage on any creature"
        return with_replaced(fact, holder, holder.among)
    if _is_as_for_the_sum(fact, holder) and not (none and word == "a"):
        return fact
    if word not in _ONE_BY_ONE:
        require(isinstance(holder, fx.Cards), 'Say whether this is "in each" of them, or "a combined total".')
        return fact
    if isinstance(holder, fx.Player):
        return drafts.About(
            subject=holder, said=rewritten(fact, lambda n: drafts.SOMEONE if n is holder else n)
        )
    require(not isinstance(test, fx.Parity | fx.And | fx.Or), 'Write "each … has", or "the total".')
    assert isinstance(test, fx.Compare) and isinstance(measured, fx.Total)
    having = fx.Having(
        quantity=measured.quantity, name=measured.name, comparison=test.comparison, amount=test.right
    )
    where = (having,) if test is fact else (fx.Non(filters=(having,)),)
    return drafts.About(subject=holder, said=fx.Is(cards=drafts.SUBJECT, where=where))


def require_no_sum_for_each(amount: fx.Amount, at: Phrase) -> None:
    """ "More than the damage on each creature" is not more than all of it together."""
    holder = None if isinstance(amount, fx.Product) or _adds_up(at) else _holder_in(amount)
    if holder and holder.label and at.start <= start_of(holder.label) < at.end:
        require(
            _opening_of(holder, at) not in ("each", "every"),
            'Say "the total", or compare with one of them, as in "the most powerful creature".',
        )


def _opening_of(holder: fx.Node, at: Phrase) -> str:
    """The word that the holder's phrase begins with."""
    start = start_of(holder.label or 0)
    if isinstance(holder, fx.Each):  # its label leaves out "each"
        openings = (
            place for place in range(at.start, start + 1) if at.sentence[place].text in ("each", "every")
        )
        start = max(
            (place + 1 for place in range(start) if at.sentence[place].text == "on"),
            default=min(openings, default=start),
        )
    return at.sentence[start].text


def _measured_by(test: fx.Condition) -> fx.Node | None:
    match test:
        case fx.Compare():
            return test.left
        case fx.Exists():
            return test.cards
        case fx.Parity():
            return test.amount
        case (
            fx.And(conditions=(fx.Compare() as low, fx.Compare() as high))
            | fx.Or(conditions=(fx.Compare() as low, fx.Compare() as high))
        ) if low.left is high.left:  # the two ends of a range
            return low.left
    return None


def _adds_up(at: Phrase) -> bool:
    """The "between" of "between 2 and 4" does not."""
    pairs = zip(at.words, (*at.words[1:], ""), strict=True)
    return any(word in _ADDING_UP and not (word == "between" and then.isdigit()) for word, then in pairs)


def _holder_in(measured: fx.Node) -> fx.Node | None:
    if isinstance(measured, fx.Total):
        return measured.cards if isinstance(measured.cards, fx.Each | fx.Pick) else None
    owners = (node.player for node in nodes_in(measured, fx.Held, fx.Zone, fx.ControlledBy))
    return next((one for one in owners if isinstance(one, fx.EachPlayer | fx.PickPlayer)), None)


def _is_as_for_the_sum(fact: fx.Condition, holder: fx.Node) -> bool:
    """Whether it comes out the same either way, as "there is a card in a pile" does."""
    if isinstance(holder, fx.Pick):
        return False
    if isinstance(fact, fx.Compare) and fact.right == fx.Number(value=0):
        return fact.comparison == "=="
    some = isinstance(fact, fx.Exists) or (
        isinstance(fact, fx.Compare) and (fact.comparison, fact.right) == (">=", fx.ONE)
    )
    return isinstance(holder, fx.PickPlayer) == some and (some or isinstance(fact, fx.Not))


def is_still_to_come(fact: fx.Condition, at: Phrase) -> bool:
    """Whether it is "if it dies this turn": an event of this turn, in the present tense."""
    said = fact.said if isinstance(fact, drafts.About) else None
    said = said.condition if isinstance(said, fx.Not) else said
    times = said.left if isinstance(said, fx.Compare) else None
    if not (isinstance(fact, drafts.About) and fact.subject.label and isinstance(times, fx.Occurrences)):
        return False
    if end_of(fact.subject.label) >= at.end:  # it is the object, as in "this turn it damaged a creature"
        return False
    verb = at.sentence[end_of(fact.subject.label)].text
    present = verb in _PRESENT or not is_past(verb)
    return present and times.previous_turn_of is None and "turn" in at.words


def is_past(verb: str) -> bool:
    """Whether the word is, or begins, a past tense."""
    return verb in _PAST or verb.endswith("ed")
