"""An "instead" that replaces an earlier sentence: which part it replaces, and what it keeps of that."""

from __future__ import annotations

import re
from itertools import pairwise, takewhile
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, unlabelled, used_in
from keyforge_rules.text.meaning.exclusion import implies
from keyforge_rules.text.meaning.rewriting import in_order, refusal, verbs_in, without
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import again, description_of, is_out_of_play, said_of, side_in
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten, with_replaced

_NO_MANNERS = ("kind", "label", "player", "cards", "amount")
_ONLY = re.compile(r"\w+ (only|just) ")
_OF_NUMBER = frozenset(
    ("a", "an", "two", "three", "four", "five", "only", "up", "to", "it", "them", "that", "their", "damage")
)
"""The words that may come with another number, and say nothing else."""
_ADDING = frozenset(("also", "too", "well", "both"))
_OF_POOLS = (fx.Gain, fx.Steal, fx.Lose, fx.Capture)
_ON_CARDS = tuple(
    kind for kind in VERBS if issubclass(kind, fx.CardVerb) and kind not in (fx.Capture, fx.Reveal, fx.LookAt)
)
_WHICH_SENTENCE = 'This may replace the last sentence, or an earlier one. Write "If …, … Otherwise, …".'
_PART_OR_ALL = 'This may replace a part of the sentence before, or all of it. Write "If …, … Otherwise, …".'


def with_same_cards_counted(draft: fx.Ability, wording: Wording) -> fx.Ability:
    """In "discard the top card of your deck. If …, discard 2 cards instead", they are not from a hand."""
    if not (contains(draft, drafts.Instead) and contains(draft, drafts.ImpliedHand)):
        return draft
    clauses = nodes_in(draft, drafts.Shared)
    in_place = [
        one for instead in nodes_in(draft, drafts.Instead) for one in nodes_in(instead, drafts.Shared)
    ]
    for usual, rather in pairwise(clauses):
        pick, each = rather.cards, description_of(rather.cards)
        unchosen = isinstance(usual.cards, fx.Top) or contains(usual.cards, drafts.Picking)
        unchosen = unchosen or (
            is_out_of_play(said_of(usual.cards)) and not contains(usual, drafts.ImpliedHand)
        )
        bare = each and len(each.where) == 1 and contains(each, drafts.ImpliedHand)
        recounted = isinstance(pick, fx.Pick) and pick.count not in (None, fx.ONE) and not pick.up_to
        same_verb = type(usual.effects[0]) is type(rather.effects[0])
        unchosen = unchosen and "choice" not in wording.typed_from(rather)
        if each and bare and unchosen and recounted and same_verb and any(one is rather for one in in_place):
            draft = with_replaced(draft, each, drafts.Rest(bare=True, label=each.label))
    return draft


def with_unsaid_links(draft: fx.Ability, wording: Wording) -> fx.Ability:
    """Links between sentences that only their idle words and marks tell of."""

    def linked(paragraph: drafts.Paragraph) -> fx.Effect:
        first, *later = paragraph.sentences
        pairs = pairwise(paragraph.sentences)
        later = [_in_place_if_less(usual, sentence, wording) for usual, sentence in pairs]
        paid = first.effects[-1] if isinstance(first, fx.Sequence) else None
        if later and isinstance(paid, fx.If) and _follows_a_price(paid, first, wording):
            whole = changed(paid, then=drafts.Paragraph(sentences=(paid.then, *later)))
            return with_replaced(first, paid, whole)
        return changed(paragraph, sentences=(first, *later))

    hinted = contains(draft, drafts.Paragraph) and contains(draft, fx.If)
    return rewritten(draft, linked, drafts.Paragraph) if hinted else draft


def _follows_a_price(branch: fx.If, sentence: fx.Effect, wording: Wording) -> bool:
    """In "discard a card: draw a card. Gain 1 æmber", all that comes after the colon is what is bought."""
    typed = wording.typed_from(sentence)
    return isinstance(branch.condition, drafts.DidIt) and ":" in typed and "you do" not in typed


def _in_place_if_less(usual: fx.Effect, sentence: fx.Effect, wording: Wording) -> fx.Effect:
    """In "draw 3 cards. If …, draw only 1", that is instead."""
    if not isinstance(sentence, fx.If) or sentence.otherwise or contains(sentence, drafts.Instead):
        return sentence
    verbs = nodes_in(sentence.then, fx.PlayerVerb)
    if len(verbs) == 1 and contains(usual, type(verbs[0])) and _ONLY.match(wording.typed_from(verbs[0])):
        doers = [{type(one.player) for one in nodes_in(part, drafts.Does)} for part in (usual, sentence)]
        if fx.Opponent in doers[1] and doers[0] <= {fx.You}:
            raise refusal(
                'This may be instead, or as well. Write "instead", or drop "only".', sentence, "ambiguous"
            )
        return changed(sentence, then=drafts.Instead(effect=sentence.then))
    return sentence


def as_case_of_each(usual: fx.Effect, sentence: fx.Effect) -> fx.Effect:
    """After "deal 1 damage to each …", "tokens take 3 instead" is "if it is a token, it takes 3 instead"."""
    rather = sentence.effect if isinstance(sentence, drafts.Instead) else None
    if not (isinstance(usual, fx.CardVerb) and isinstance(rather, fx.CardVerb)):
        return sentence
    whole, some = usual.cards, rather.cards
    if not (type(whole) is fx.Each and type(some) is fx.Each and whole.label) or some.among:
        return sentence
    each = again(whole)
    tests = tuple(one for one in some.where if one != drafts.OutOf(cards=fx.Each(among=each)))
    new = [one for one in tests if unlabelled(one) not in map(unlabelled, whole.where)]
    if not new or any(contains(one, fx.Player, fx.Cards, fx.OfType, drafts.Draft) for one in new):
        return sentence
    if is_out_of_play(whole.where) or some.label in used_in(rather):
        return sentence
    return fx.If(
        condition=fx.Is(cards=each, where=tests), then=drafts.Instead(effect=changed(rather, cards=each))
    )


def with_each_part_matched(done: list[fx.Effect], sentence: fx.If) -> tuple[list[fx.Effect], fx.If]:
    """In "gain 2 æmber and draw 2 cards instead", each verb takes the place of its like."""
    whole = without(sentence.then, drafts.Instead)
    if not isinstance(whole, fx.Sequence) or whole is sentence.then:
        return done, sentence
    kinds = [type(part) for part in whole.effects if isinstance(part, fx.PlayerVerb)]
    places = {
        kind: at for kind in kinds for at, one in enumerate(done) if {kind, type(one)} <= set(_OF_POOLS)
    } | {kind: at for kind in kinds for at, one in enumerate(done) if contains(one, kind)}
    if not places:
        return done, sentence
    start, end = min(places.values()), max(places.values()) + 1
    usual = in_order(done[start:end])
    if start + 1 == end and isinstance(usual, fx.Sequence):  # one list of things to do, in place of another
        return done, changed(sentence, then=drafts.Instead(effect=whole))
    if len(places) == 1:
        marked = next(part for part in reversed(whole.effects) if type(part) in places)
        parts = (drafts.Instead(effect=part) if part is marked else part for part in whole.effects)
        return done, changed(sentence, then=changed(whole, effects=tuple(parts)))
    steps = usual.effects if isinstance(usual, fx.Sequence) else (usual,)
    if not all(isinstance(one, fx.Choose) or contains(one, *places) for one in steps):
        raise refusal(_PART_OR_ALL, sentence, "ambiguous")
    return [*done[:start], usual, *done[end:]], changed(sentence, then=drafts.Instead(effect=whole))


def place_replaced(done: list[fx.Effect], sentence: fx.If) -> int:
    """Which sentence "instead" is about: the last, unless only an earlier one has the same verb or object."""
    instead = next(iter(nodes_in(sentence, drafts.Instead)), None)
    objects = {one.of for one in nodes_in(instead, fx.Those, fx.ThatAmount)} if instead else set()

    def fits(effect: fx.Effect) -> bool:
        same_verb = instead is not None and contains(effect, type(instead.effect))
        return same_verb or bool(objects & (defined_in(effect) | used_in(effect)))

    last = len(done) - 1
    akin = [
        at
        for at, one in enumerate(done)
        if instead and isinstance(one, _OF_POOLS) and isinstance(instead.effect, _OF_POOLS)
    ]
    at = next((at for at in range(last, -1, -1) if fits(done[at])), akin[-1] if akin else last)
    if instead and not (akin or fits(done[at])) and _has_a_rival(done, sentence, instead.effect):
        raise refusal(_WHICH_SENTENCE, sentence, "ambiguous")
    if instead and isinstance(rather := instead.effect, fx.PlayerVerb) and contains(done[at], type(rather)):
        at = max(range(at + 1), key=lambda place: (_likeness(done[place], rather), place))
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


def _has_a_rival(done: list[fx.Effect], sentence: fx.If, rather: fx.Effect) -> bool:
    """With no verb or object in common, whether an earlier sentence is more like it than the last is."""
    family = _family_of(rather)
    deeds = [one for one in done[:-1] if used_in(sentence.condition).isdisjoint(defined_in(one))]
    return not contains(done[-1], *family) and any(contains(one, *family) for one in deeds)


def _family_of(verb: fx.Effect) -> tuple[type, ...]:
    """The verbs that it could plainly stand in for: those on æmber, or those on cards."""
    if isinstance(verb, _OF_POOLS):
        return _OF_POOLS
    return _ON_CARDS if isinstance(verb, _ON_CARDS) else (type(verb),)


def _likeness(sentence: fx.Effect, rather: fx.PlayerVerb) -> tuple[bool, ...]:
    """Whether the sentence has that verb with the same player, the same object, and the same side."""

    def shared(usual: fx.PlayerVerb) -> tuple[bool, ...]:
        same_player = unlabelled(usual.player) == unlabelled(rather.player)
        if not (isinstance(usual, fx.CardVerb) and isinstance(rather, fx.CardVerb)):
            return (same_player,)
        old, new = (_kind_of(one.cards) for one in (usual, rather))
        same_cards = rather.cards in (usual.cards, again(usual.cards)) or (bool(new) and old == new)
        return same_player, same_cards, side_in(new) is not None and side_in(new) == side_in(old)

    return max(map(shared, nodes_in(sentence, type(rather))), default=())


def _kind_of(cards: fx.Cards) -> tuple[fx.Filter, ...]:
    """What is said of the cards, but for "other"."""
    return tuple(unlabelled(one) for one in said_of(cards) if not contains(one, fx.Among))


def check_first_test_is_needed(usual: fx.If, rather: fx.If, wording: Wording) -> None:
    """In "if A, gain 1. If B, gain 2 instead", B alone may be enough, unless it cannot hold without A."""
    first, second = usual.condition, rather.condition
    narrower = implies(second, first)
    leans = contains(first, fx.Did) or used_in(second) & (defined_in(first) | defined_in(usual.then))
    adds = not _ADDING.isdisjoint(wording.sentence_of(rather))
    adds = adds or (not contains(rather, drafts.Instead) and "already" in wording.sentence_of(rather))
    if not (narrower or leans or adds or wording.sentence_of(usual) == wording.sentence_of(rather)):
        message = 'This "if" may be enough alone, or need the first too. Write "also" or "otherwise".'
        raise refusal(message, rather, "ambiguous")


def check_only_the_deed_is_replaced(done: list[fx.Effect], sentence: fx.If) -> None:
    """In "draw a card. They may pay. If they do not, draw 3 instead", the first draw is over by then."""
    rather = {verb for instead in nodes_in(sentence, drafts.Instead) for verb in verbs_in(instead)}
    others = (one for one in done if used_in(sentence.condition).isdisjoint(defined_in(one) | used_in(one)))
    if any(rather & verbs_in(one) for one in others):
        raise refusal('What "instead" would replace is done by then. Put the choice first.', sentence)
    deeds = (
        one
        for part in done
        for one in nodes_in(part, fx.PlayerVerb)
        if one.label in used_in(sentence.condition)
    )
    if rather and contains(sentence.condition, fx.Did) and any(map(_can_be_half_done, deeds)):
        message = 'As much as can be is done first, and "instead" cannot undo that. Test the amount first.'
        raise refusal(message, sentence, "ambiguous")


def _can_be_half_done(verb: fx.PlayerVerb) -> bool:
    amount = verb.__dict__.get("amount") or getattr(verb.__dict__.get("cards"), "count", None)
    return isinstance(amount, fx.Number) and amount.value > 1 and not VERBS[type(verb)].in_full


def check_whole_is_meant(usual: fx.Effect, rather: fx.Effect) -> None:
    """Raises `MeaningError` if the substitute answers to just one part of what it would replace."""
    if _answers_to_a_part(usual, rather):
        raise refusal(_PART_OR_ALL, rather, "ambiguous")
    if _is_from_elsewhere(usual, rather):
        raise refusal(
            "These may be from the same pile as before, or not. Say where they are.", rather, "ambiguous"
        )
    if _is_for_each(usual) and type(rather) in _family_of(_verb_of(usual)) and _is_done_once(rather):
        raise refusal(
            'This may be so much for each, or in all. Repeat "for each", or test first.', rather, "ambiguous"
        )
    if (
        isinstance(usual, fx.Capture)
        and isinstance(rather, fx.Capture)
        and rather.cards == fx.THIS != usual.cards
    ):
        raise refusal("This may be the same creature, or this one. Say which captures.", rather, "ambiguous")
    loans = (node for node in nodes_in(usual) if _is_a_loan(node))
    for_good = isinstance(rather, fx.TakeControl | fx.Swap) and not isinstance(rather.cards, fx.Those)
    if for_good and not _is_a_loan(rather) and any(loans):
        raise refusal(
            "This may last as long as what it replaces, or for good. Say how long.", rather, "ambiguous"
        )


def _is_from_elsewhere(usual: fx.Effect, rather: fx.Effect) -> bool:
    """As in "play a creature from your discard pile. If …, play 2 creatures instead"."""
    old, new = (description_of(one.__dict__.get("cards")) for one in (usual, rather))
    if not (old and new and type(usual) is type(rather)):
        return False
    return _names_a_pile(old) and not (_names_a_pile(new) or new.among or side_in(new.where))


def _names_a_pile(each: fx.Each) -> bool:
    piles = [zone for one in each.where if isinstance(one, drafts.Located) for zone in one.zones]
    return any(zone.label for zone in piles)


def _verb_of(effect: fx.Effect) -> fx.Effect:
    return effect.effect if isinstance(effect, fx.Times | fx.ForEach) else effect


def _is_for_each(usual: fx.Effect) -> bool:
    return isinstance(usual, fx.Times) or isinstance(usual.__dict__.get("amount"), fx.Product)


def _is_done_once(rather: fx.Effect) -> bool:
    """Whether it states a plain number or a single card, which might be meant for each round."""
    amount, cards = (rather.__dict__.get(field) for field in ("amount", "cards"))
    return isinstance(amount, fx.Number) if amount else isinstance(cards, fx.Pick)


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
    akin = akin or [one for one in deeds if contains(one, *_family_of(rather))]
    return len(akin) < len(deeds) and (bool(akin) or isinstance(usual, fx.If))


def check_is_not_its_own_share(usual: fx.Effect, rather: fx.Effect, test: fx.Condition) -> None:
    """In "deal 2 damage to each creature. If …, this one takes 1 instead", the others may still take 2."""
    each = usual.cards if isinstance(usual, fx.CardVerb) else None
    if not (type(each) is fx.Each and isinstance(rather, fx.CardVerb)) or each.among == fx.THIS:
        return
    others = any(contains(one, fx.Among, fx.Beside) for one in each.where)
    if others or side_in(each.where) == fx.OPPONENT or is_out_of_play(each.where):
        return
    denied = contains(test, fx.Not) or fx.Number(value=0) in nodes_in(test, fx.Number)
    for_want_of_cards = denied and contains(test, fx.Did, fx.Exists, fx.Count)
    if rather.cards in (fx.THIS, fx.Host()) and not for_want_of_cards:
        raise refusal(_PART_OR_ALL, rather, "ambiguous")


def in_the_same_manner(usual: fx.Effect, rather: Any, wording: Wording) -> Any:
    """In "flip a creature facedown. If …, flip 2 instead", only the number is new."""
    if isinstance(usual, fx.MakeToken) and isinstance(rather, fx.MakeToken) and usual.amount != rather.amount:
        return changed(
            rather, states=rather.states or usual.states, place=rather.place or _once_more(usual.place)
        )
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
    if any(value != rather.__dict__[name] for name, value in unsaid.items()) and _says_more(
        usual, rather, wording
    ):
        raise refusal("This may be done in the same way as before, or not. Say how.", rather, "ambiguous")
    return changed(rather, **{name: _once_more(value) for name, value in unsaid.items()})


def _says_more(usual: fx.Effect, rather: fx.Effect, wording: Wording) -> bool:
    """Whether the substitute has words of its own besides a number, which may be about the manner."""
    said = takewhile(lambda word: word not in ("instead", "if"), wording.rest_of_sentence(rather))
    new = {word.removesuffix("s") for word in said if word.isalpha() and word not in _OF_NUMBER}
    return not new <= {word.removesuffix("s") for word in wording.sentence_of(usual)}


def _once_more(manner: object) -> object:
    return unlabelled(manner) if isinstance(manner, fx.Node) else manner
