"""An "instead" that replaces an earlier sentence: which part it replaces, and what it keeps of that."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, unlabelled, used_in
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import again, description_of
from keyforge_rules.text.trees import changed, contains, nodes_in

_NO_MANNERS = ("kind", "label", "player", "cards", "amount")
_PART_OR_ALL = 'This may replace a part of the sentence before, or all of it. Write "If …, … Otherwise, …".'


def place_replaced(done: list[fx.Effect], sentence: fx.If) -> int:
    """Which sentence "instead" is about: the last, unless only an earlier one has the same verb or object."""
    instead = next(iter(nodes_in(sentence, drafts.Instead)), None)
    objects = used_in(instead) if instead else set()

    def fits(effect: fx.Effect) -> bool:
        same_verb = instead is not None and contains(effect, type(instead.effect))
        return same_verb or bool(objects & (defined_in(effect) | used_in(effect)))

    last = len(done) - 1
    akin = [
        at
        for at, one in enumerate(done)
        if instead and {type(one), type(instead.effect)} == {fx.Gain, fx.Steal}
    ]
    at = next((at for at in range(last, -1, -1) if fits(done[at])), akin[-1] if akin else last)
    branch = done[at]
    provisional = at > 0 and isinstance(branch, fx.If) and branch.otherwise is None
    if provisional and instead and all(contains(one, type(instead.effect)) for one in done[at - 1 : at + 1]):
        raise refusal("This may replace the last sentence, or the one before it too.", sentence, "ambiguous")
    if at == last or (
        isinstance(done[at], fx.Choose)
        or not ((instead and contains(done[at], type(instead.effect))) or isinstance(done[at], fx.PlayerVerb))
    ):
        return last
    if any(used_in(sentence) & defined_in(later) for later in done[at + 1 :]):
        raise refusal('"Instead" must come straight after the effect that it replaces.', sentence)
    return at


def check_whole_is_meant(usual: fx.Effect, rather: fx.Effect) -> None:
    """Raises `MeaningError` if the substitute answers to just one part of what it would replace."""
    if _answers_to_a_part(usual, rather):
        raise refusal(_PART_OR_ALL, rather, "ambiguous")
    amounts = [one.__dict__.get("amount") for one in (usual, rather)]
    if type(usual) is type(rather) and [type(one) for one in amounts] == [fx.Product, fx.Number]:
        raise refusal(
            'This may be so much for each, or in all. Repeat "for each", or test first.', rather, "ambiguous"
        )
    loans = (node for node in nodes_in(usual) if _is_a_loan(node))
    for_good = isinstance(rather, fx.TakeControl | fx.Swap) and not isinstance(rather.cards, fx.Those)
    if for_good and not _is_a_loan(rather) and any(loans):
        raise refusal(
            "This may last as long as what it replaces, or for good. Say how long.", rather, "ambiguous"
        )


def _is_a_loan(node: fx.Node) -> bool:
    lent = isinstance(node, fx.TakeControl | fx.Swap) and any(
        map(node.__dict__.get, ("until_gone", "duration"))
    )
    return lent or isinstance(node, fx.SetController)


def _answers_to_a_part(usual: fx.Effect, rather: fx.Effect) -> bool:
    objects = used_in(rather)
    match usual:
        case fx.Sequence(effects=parts) | fx.ChooseOne(options=parts):
            pass
        case fx.If(otherwise=fx.Effect() as otherwise):
            parts = (usual.then, otherwise)
        case fx.CardVerb(cards=fx.Together(parts=several)):
            return 0 < sum(one.label in objects for one in several) < len(several)
        case fx.Lasting():
            old, new = ({type(n) for n in nodes_in(one, fx.Change)} for one in (usual, rather))
            return bool(new) and new < old
        case _:
            return False
    if isinstance(rather, fx.Sequence | fx.ChooseOne):
        return False
    kinds = (fx.Gain, fx.Steal) if isinstance(rather, fx.Gain | fx.Steal) else (type(rather),)
    deeds = [one for one in parts if not isinstance(one, fx.Choose)]
    akin = [one for one in deeds if contains(one, *kinds) or objects & (defined_in(one) | used_in(one))]
    return 0 < len(akin) < len(deeds)


def in_the_same_manner(usual: fx.Effect, rather: Any) -> Any:
    """In "flip a creature facedown. If …, flip 2 instead", only the number is new."""
    if not (isinstance(usual, fx.CardVerb) and type(rather) is type(usual)):
        return rather
    same_cards = rather.cards in (usual.cards, again(usual.cards))
    described = description_of(usual.cards), description_of(rather.cards)
    alike = described[0] and described[1] and unlabelled(described[0]) == unlabelled(described[1])
    more_cards = alike and rather.cards.__dict__.get("count") != usual.cards.__dict__.get("count")
    other_amount = rather.__dict__.get("amount") != usual.__dict__.get("amount")
    if not (more_cards or (other_amount and (same_cards or alike))):
        return rather
    unsaid = {
        name: usual.__dict__[name]
        for name, field in type(usual).model_fields.items()
        if name not in _NO_MANNERS and rather.__dict__[name] == field.default
    }
    return changed(rather, **{name: _once_more(value) for name, value in unsaid.items()})


def _once_more(manner: object) -> object:
    return unlabelled(manner) if isinstance(manner, fx.Node) else manner
