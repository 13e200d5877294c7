"""Sentences in order, where a later one may lean on an earlier one, amend it or replace it."""

from __future__ import annotations

from functools import partial
from itertools import groupby
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import defined_in, used_in
from keyforge_rules.text.meaning.amending import (
    as_other_entry,
    as_tested_once,
    check_while_is_bounded,
    lasting_as_long,
    with_amendment,
    with_control_limited,
    with_lasting,
)
from keyforge_rules.text.meaning.answers import (
    asks_if_none_moved,
    asks_if_unable,
    asks_what_failed,
    with_did,
    with_inability,
)
from keyforge_rules.text.meaning.branches import branch_leant_on
from keyforge_rules.text.meaning.cases import (
    OTHERWISE_OF_WHICH,
    adds_to_the_test,
    are_cases,
    are_cases_for_each,
    asks_if_tied,
    check_it_is_the_new_card,
    check_no_case_is_passed_over,
    with_next_case,
    with_next_case_for_each,
    with_tie,
)
from keyforge_rules.text.meaning.described_players import is_for_the_others, with_the_others
from keyforge_rules.text.meaning.hidden_faces import with_old_faces
from keyforge_rules.text.meaning.hindsight import (
    check_one_time_is_asked,
    in_its_time,
    since_it_changed,
    with_earlier_test,
)
from keyforge_rules.text.meaning.likewise import check_repeat_has_one_reach, said_again
from keyforge_rules.text.meaning.rewriting import (
    Labeller,
    after_choosing,
    asks_of_all,
    in_order,
    refusal,
    steps_of,
    taken_out,
    with_targets_first,
    without,
)
from keyforge_rules.text.meaning.substitutes import (
    as_case_of_each,
    check_first_test_is_needed,
    check_is_not_its_own_share,
    check_only_the_deed_is_replaced,
    check_whole_is_meant,
    in_the_same_manner,
    place_replaced,
    with_each_part_matched,
)
from keyforge_rules.text.meaning.viewpoint import check_doers_agree
from keyforge_rules.text.meaning.wording import Wording, first_word
from keyforge_rules.text.narrowing import again, is_stable
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten

_MOST_REPEATED = 100
_TEST_OR_OFFER = (
    'This may answer the "if", or the choice under it. Repeat the test, or write "if you do not".'
)


class Sequencer:
    """Adds sentences one by one to those before them."""

    def __init__(self, labels: Labeller, wording: Wording) -> None:
        self.labels, self.wording = labels, wording
        self._called_it: set[int] = set()  # several cards that a sentence takes one by one

    def joined(self, sentences: tuple[fx.Effect, ...], *, clauses: bool = False) -> fx.Effect:
        """The sentences, or the `clauses` of one, as one effect."""
        done = [sentences[0]]
        for sentence in sentences[1:]:
            if contains(sentence, drafts.Likewise):
                done, sentence = said_again(done, sentence, self.labels, clauses=clauses)
            done = self._followed(done, sentence) if done else [sentence]
        return in_order(done)

    def _followed(self, done: list[fx.Effect], sentence: fx.Effect) -> list[fx.Effect]:
        *earlier, last = done
        if isinstance(sentence, drafts.InTurn):
            if cases := with_next_case_for_each(last, sentence, self.wording):
                return [*earlier, cases]
            return self._followed(done, self._in_turn(last, sentence))
        if isinstance(sentence, drafts.Amendment):
            return with_amendment(done, sentence)
        if is_for_the_others(sentence):
            return [*earlier, with_the_others(last, sentence)]
        sentence = as_case_of_each(last, sentence)
        if isinstance(sentence, drafts.Otherwise):
            return self._with_last_branch(done, sentence)
        if isinstance(sentence, fx.If) and asks_if_tied(sentence, last):
            return [*earlier, with_tie(last, sentence)]
        if isinstance(sentence, fx.If) and (cases := with_next_case(last, sentence, self.wording)):
            return [*earlier, cases]
        if isinstance(sentence, fx.If) and earlier:
            check_no_case_is_passed_over(done, sentence, self.wording)
        sentence = with_old_faces(as_other_entry(last, sentence), done)
        if contains(sentence, drafts.Formerly):
            done, sentence = with_earlier_test(done, sentence, self.labels)
            *earlier, last = done
        if isinstance(sentence, fx.If) and contains(sentence.condition, drafts.Earlier, drafts.Already):
            done = since_it_changed(done, sentence.condition)
            *earlier, last = done
            check_one_time_is_asked(sentence, last, self.wording)
            sentence = changed(sentence, condition=in_its_time(sentence.condition, last))
        if contains(sentence, fx.SetController) and (limited := with_control_limited(done, sentence)):
            return limited
        if isinstance(sentence, fx.If) and contains(last, fx.EachPlayer):
            _check_whose_test(last, sentence)
        inside = self._continued_inside(last, sentence)
        if contains(sentence, fx.Repeat):
            check_repeat_has_one_reach(sentence, is_inside=bool(inside and earlier))
        if inside:
            return [*earlier, inside]
        if early := used_in(last) & defined_in(sentence):  # "Destroy a creature unless its controller pays."
            sentence, selectors = taken_out(sentence, lambda node: node.label in early)
            if selectors:
                return [*earlier, after_choosing(selectors, self._after(last, sentence), one_by_one=True)]
        if contains(sentence, drafts.DidIt) and asks_if_unable(done, sentence):
            return with_inability(done, sentence)
        while contains(sentence, drafts.DidIt):
            done, sentence = with_did(done, sentence, self.labels, self.wording)
            *earlier, last = done
        if isinstance(sentence, fx.If) and (
            asks_what_failed(sentence.condition) or asks_if_none_moved(sentence.condition, last)
        ):
            check_only_the_deed_is_replaced(done, sentence)
            sentence = without(sentence, drafts.Instead)  # there is nothing left to replace
        replaces = contains(sentence, drafts.Instead, drafts.Already)
        if replaces and earlier and contains(sentence, drafts.Nothing) and isinstance(sentence, fx.If):
            raise refusal("This may be about the last sentence, or all of them.", sentence, "ambiguous")
        if replaces and isinstance(sentence, fx.If) and not isinstance(sentence.condition, fx.Did):
            done, sentence = with_each_part_matched(done, sentence)
            at = place_replaced(done, sentence)
            return [*done[:at], self._replaced(done[at], sentence), *done[at + 1 :]]
        if contains(sentence, drafts.Elided):
            last, sentence = self._with_same_target(last, sentence)
        check_while_is_bounded(last, sentence)
        sentence = as_tested_once(last, sentence)
        if isinstance(sentence, fx.Lasting):
            return [*earlier, *with_lasting(last, sentence)]
        return [*earlier, last, sentence]

    def _in_turn(self, last: fx.Effect, sentence: drafts.InTurn) -> fx.Effect:
        """The sentence as a loop, unless it is going to be worked into the one before."""
        effect, cards = sentence.effect, sentence.cards
        self._called_it |= used_in(cards)
        tested_first = isinstance(effect, fx.If) and contains(
            in_its_time(effect.condition, last), drafts.Already
        )
        over = last.over if isinstance(last, fx.ForEach) else None
        of_each_player = isinstance(over, fx.Player) and over.label in used_in(effect)
        if tested_first or of_each_player or contains(effect, drafts.Instead, drafts.Otherwise):
            return effect
        each = self.labels.labelled(fx.Each(among=cards))
        body = rewritten(effect, lambda node: again(each) if node == cards else node)
        return fx.ForEach(over=each, effect=body)

    def _continued_inside(self, last: fx.Effect, sentence: fx.Effect) -> fx.Effect | None:
        """A sentence about what may not have happened, or has not yet, belongs with that."""
        ends_search = isinstance(sentence, fx.Shuffle) and contains(last, fx.Search)
        arrives = isinstance(sentence, fx.Lasting) and isinstance(sentence.duration, drafts.Unstated)
        choices = {node.what.label for node in nodes_in(last, fx.Choose)}
        chosen = choices & used_in(sentence) and not contains(sentence, drafts.DidIt, drafts.Instead)
        thrown = {node.label for node in nodes_in(last, fx.RollDice, fx.FlipCoins)} & used_in(sentence)
        chosen = chosen or thrown
        if isinstance(last, fx.Sequence) and chosen:
            inside = self._continued_inside(last.effects[-1], sentence)
            return inside and changed(last, effects=(*last.effects[:-1], inside))
        if isinstance(last, fx.May) and (
            ends_search or chosen or (arrives and contains(sentence, fx.Entering))
        ):
            return changed(last, effect=self._after(last.effect, sentence))
        if isinstance(last, fx.If) and last.otherwise and (field := branch_leant_on(last, sentence)):
            return changed(last, **{field: self._after(last.__dict__[field], sentence)})
        if isinstance(last, fx.If) and last.otherwise is None:
            tested = isinstance(sentence, fx.If) and used_in(sentence.condition) & defined_in(last.then)
            if tested and isinstance(sentence, fx.If):
                check_it_is_the_new_card(last, sentence, self.wording)
            amends = isinstance(sentence, fx.Lasting) and isinstance(sentence.duration, drafts.Unstated)
            adds = isinstance(sentence, fx.If) and adds_to_the_test(sentence, self.wording)
            if tested or adds or amends or ends_search or chosen:
                return changed(last, then=self._after(last.then, sentence))
        if (
            isinstance(last, fx.ForEach)
            and isinstance(last.over, fx.Player)
            and last.over.label in used_in(sentence)
        ):
            _check_all_is_for_each(last, sentence)
            return changed(last, effect=self._after(last.effect, sentence))
        trigger = last.abilities[-1] if isinstance(last, fx.Lasting) else None
        if isinstance(last, fx.Lasting) and isinstance(trigger, fx.Triggered):
            leans = contains(sentence, drafts.DidIt) or used_in(sentence) & defined_in(trigger)
            if leans:
                longer = changed(trigger, effect=self._after(trigger.effect, sentence))
                return changed(last, abilities=(*last.abilities[:-1], longer))
        return None

    def _after(self, effect: fx.Effect, sentence: fx.Effect) -> fx.Effect:
        return in_order(self._followed(self._sentences_in(effect), sentence))

    def _sentences_in(self, effect: fx.Effect) -> list[fx.Effect]:
        """The effect, or the sentences that have already been gathered into it."""
        parts = effect.effects if isinstance(effect, fx.Sequence) and effect.label is None else (effect,)
        return [in_order(clauses) for _, clauses in groupby(parts, self.wording.sentence_of)]

    def _with_last_branch(self, done: list[fx.Effect], sentence: drafts.Otherwise) -> list[fx.Effect]:
        """An "otherwise" answers the last condition, and any before it that ask the same question."""
        *earlier, last = done
        if sentence.after_denial and not (isinstance(last, fx.If) and _is_a_denial(last.condition)):
            raise refusal("Say what it is, or is not.", sentence, "unbound-reference")
        if contains(sentence, drafts.Instead) and not contains(last, drafts.Instead):
            sentence = _with_own_instead_gone(sentence)
        if contains(sentence, drafts.Elided) and isinstance(last, fx.If):
            raise refusal("Say what the damage is dealt to.", sentence, "unbound-reference")
        branch = self._with_otherwise(last, sentence)
        if earlier and are_cases_for_each(earlier[-1], branch):
            raise refusal(OTHERWISE_OF_WHICH, sentence, "ambiguous")
        while earlier and isinstance(branch, fx.If):
            if _ends_in_a_test(earlier[-1]):
                earlier[-1:] = steps_of(earlier[-1])
            before = earlier[-1]
            if isinstance(before, fx.May) and _tests_cards_of(branch.condition, before):
                return [*earlier[:-1], changed(before, effect=in_order([before.effect, branch]))]
            if not (isinstance(before, fx.If) and before.otherwise is None and are_cases(before, branch)):
                break
            branch = changed(earlier.pop(), otherwise=branch)
        return [*earlier, branch]

    def _with_otherwise(self, last: fx.Effect, sentence: drafts.Otherwise) -> fx.Effect:
        if isinstance(last, fx.Sequence):
            steps = self._with_last_branch(list(last.effects), sentence)
            return in_order(steps) if last.label is None else changed(last, effects=tuple(steps))
        if isinstance(last, fx.May) and _ends_in_a_test(last.effect):
            return changed(last, effect=self._with_otherwise(last.effect, sentence))
        if isinstance(last, fx.May):
            declined = fx.If(condition=fx.Not(condition=drafts.DidIt()), then=sentence.effect)
            return self._after(last, declined)
        if isinstance(last, fx.ForEach) and isinstance(last.effect, fx.If | fx.May):
            return changed(last, effect=self._with_otherwise(last.effect, _of_member(last.over, sentence)))
        if not isinstance(last, fx.If):
            raise refusal('"Otherwise" needs an "if" or a "may" before it.', sentence, "unbound-reference")
        if self._may_answer_a_deed(last, sentence):
            raise refusal(_TEST_OR_OFFER, sentence, "ambiguous")
        if last.otherwise:
            return changed(last, otherwise=self._with_second_otherwise(last.then, last.otherwise, sentence))
        if isinstance(last.then, fx.If) and last.then.otherwise is None:
            raise refusal(OTHERWISE_OF_WHICH, sentence, "ambiguous")
        if _ends_in_a_test(last.then):
            return changed(last, then=self._with_otherwise(last.then, sentence))
        check_it_is_the_new_card(last, sentence, self.wording)
        return with_targets_first(changed(last, otherwise=sentence.effect))

    def _with_second_otherwise(
        self, then: fx.Effect, usual: fx.Effect, sentence: drafts.Otherwise
    ) -> fx.Effect:
        """The other branch may be a further case, or what came before an "instead" or an "already"."""
        if isinstance(then, fx.Sequence) and then.effects[0] is usual:
            return fx.Sequence(effects=(usual, sentence.effect))
        if (first_word(usual) or 0) <= (first_word(then) or 0):
            raise refusal('The sentence before "instead" already says what happens otherwise.', sentence)
        return self._with_otherwise(usual, sentence)

    def _may_answer_a_deed(self, last: fx.If, sentence: drafts.Otherwise) -> bool:
        """As "if not" may after "if …, you may …", and "otherwise" after "if …, … unless they pay"."""
        if last.otherwise:
            return False
        inner = steps_of(last.then)[-1]
        if isinstance(inner, fx.If) and contains(inner.condition, fx.Did):
            said = self.wording.sentence_of(inner.then)
            return said == self.wording.sentence_of(last) and said.count("if") == 1
        return isinstance(inner, fx.May) and self.wording.around_the_if_of(sentence.effect) == (
            [],
            ["if", "not"],
        )

    def _with_same_target(self, last: fx.Effect, sentence: fx.Effect) -> tuple[fx.Effect, fx.Effect]:
        if not isinstance(last, fx.DealDamage):
            return last, sentence
        target = last.cards if is_stable(last.cards) else self.labels.labelled(last.cards)

        def alike(node: Any) -> Any:
            if not (isinstance(node, fx.DealDamage) and isinstance(node.cards, drafts.Elided)):
                return node
            splash = node.splash or (last.splash if contains(sentence, drafts.Instead) else None)
            return changed(node, cards=again(target), splash=splash, ignore_armor=last.ignore_armor)

        return changed(last, cards=target), rewritten(sentence, alike)

    def _replaced(self, last: fx.Effect, sentence: fx.If) -> fx.Effect:
        """In "A. If C, B instead" C is tested first, so a shared target is chosen before either."""
        instead = next(iter(nodes_in(sentence, drafts.Instead)), None)
        if isinstance(last, fx.If) and last.otherwise is None:
            check_first_test_is_needed(last, sentence, self.wording)
            return changed(last, then=self._replaced(last.then, sentence))
        if instead:
            check_doers_agree(last, instead)
        if isinstance(last, fx.Sequence) and instead:
            alike = [one for one in last.effects if contains(one, type(instead.effect))]
            if len(alike) == 1 and not isinstance(instead.effect, fx.Sequence):
                parts = (self._replaced(one, sentence) if one is alike[0] else one for one in last.effects)
                return changed(last, effects=tuple(parts))
        of_all = isinstance(last, fx.CardVerb) and type(last.cards) is fx.Each
        if instead and of_all and used_in(sentence.then) & defined_in(sentence.condition):
            raise refusal(
                'This may replace it for that card, or for all. Write "if it is …".', sentence, "ambiguous"
            )
        usual, whole = self._with_same_target(last, sentence)
        if instead:
            check_whole_is_meant(last, instead.effect)
            check_is_not_its_own_share(last, instead.effect, sentence.condition)
            whole = rewritten(
                whole, partial(in_the_same_manner, usual, wording=self.wording), fx.CardVerb, fx.MakeToken
            )
        whole = lasting_as_long(whole, usual) if instead else whole
        branch = without(without(whole, drafts.Instead), drafts.Already)
        if instead and isinstance(asked := getattr(usual, "amount", None), fx.Number):  # "that much"
            that_much = fx.ThatAmount(of=usual.label or 0)
            branch = changed(branch, then=rewritten(branch.then, lambda n: asked if n == that_much else n))
        tested, shared = used_in(branch.condition), used_in(branch)
        usual, selectors = taken_out(usual, lambda node: node.label in shared)
        if shared & defined_in(usual):
            raise refusal(
                'With "instead" or "already", the condition cannot ask what the first effect did.', sentence
            )
        if not instead and len(nodes_in(usual)) > _MOST_REPEATED:
            raise refusal("Too many sentences ask how things were before.", sentence, "too-complex")
        then = branch.then if instead else fx.Sequence(effects=(usual, branch.then))
        if (
            instead and isinstance(then, fx.May) and not isinstance(usual, fx.May)
        ):  # declining leaves the usual
            then = fx.ChooseOne(options=(then.effect, usual), player=then.player)
        elif instead and isinstance(usual, fx.May) and not isinstance(then, fx.May):
            then = changed(usual, effect=then)
        either = fx.If(condition=branch.condition, then=then, otherwise=usual)
        singly = tested & (used_in(branch.then) | self._called_it)
        of_each = any(one.label in singly for one in selectors) and not asks_of_all(
            either.condition, selectors
        )
        return after_choosing(selectors, either, one_by_one=of_each)


def _check_whose_test(last: fx.Effect, sentence: fx.If) -> None:
    """In "each player gains 1 æmber. Draw a card if they have more", "they" may be just your opponent."""
    players = {one.label for one in nodes_in(last, fx.EachPlayer)}
    if players & used_in(sentence.condition) and not used_in(sentence.then) & defined_in(last):
        message = '"They" may be each player, or your opponent. Say which, and who does this.'
        raise refusal(message, sentence, "ambiguous")


def _check_all_is_for_each(loop: fx.ForEach, sentence: fx.Effect) -> None:
    """In "each player discards a card. They draw a card and you gain 1 æmber", you may gain it twice."""
    theirs = defined_in(loop) | defined_in(sentence)
    for step in steps_of(sentence) if isinstance(loop.over, fx.EachPlayer) else ():
        if isinstance(step, fx.PlayerVerb) and theirs.isdisjoint(used_in(step)):
            message = "This may be done once, or once for each player. Give it a sentence of its own."
            raise refusal(message, step, "ambiguous")


def _is_a_denial(condition: fx.Condition) -> bool:
    test = without(condition, drafts.Earlier)
    return isinstance(test, fx.Not) or (
        isinstance(test, fx.Is) and [type(one) for one in test.where] == [fx.Non]
    )


def _with_own_instead_gone(sentence: drafts.Otherwise) -> drafts.Otherwise:
    """In "otherwise, B instead", the word only repeats "otherwise"."""
    effect = sentence.effect
    inner = effect.effect if isinstance(effect, fx.May) else effect
    parts = inner.effects if isinstance(inner, fx.Sequence) else (inner,)
    plain = any(isinstance(part, drafts.Instead) for part in parts) or isinstance(effect, fx.If)
    return without(sentence, drafts.Instead) if plain else sentence


def _tests_cards_of(condition: fx.Condition, offer: fx.May) -> bool:
    """After "you may reveal a card", "if it is a creature … otherwise …" needs there to be a card."""
    return isinstance(condition, fx.Is) and bool(used_in(condition.cards) & defined_in(offer))


def _of_member(over: fx.Node, sentence: drafts.Otherwise) -> Any:
    """The sentence as part of a loop over cards, where "it" is the one in hand."""
    whole = over.among if isinstance(over, fx.Each) else None
    return rewritten(sentence, lambda node: fx.Those(of=over.label) if node == whole else node)


def _ends_in_a_test(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Sequence) and isinstance(effect.effects[-1], fx.If)
