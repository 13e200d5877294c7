"""Whether the cards that the resolver found are the only ones that a player could take a reference for.

A contender is another card of the last words that agrees with the reference, and fits its clause. Each must
be passed over for one of the reasons here, or else the reference is refused as ambiguous.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import end_of
from keyforge_rules.text.meaning import fitness, mentions
from keyforge_rules.text.meaning.antecedents import Pointer
from keyforge_rules.text.meaning.context import Context, Noted
from keyforge_rules.text.meaning.mentions import PREDICATIONS, Site
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import side_in
from keyforge_rules.text.trees import contains

_OF_TWO_CARDS = (fx.Swap, fx.Attach, fx.Use)
_FINDING = (fx.Choose, fx.Search, fx.Reveal, fx.LookAt)
_ENDED_BY = {"exhausted": fx.Ready, "ready": fx.Exhaust, "stunned": fx.Unstun, "damaged": fx.Heal}


def check_none_contends(
    cx: Context, site: Site, pointer: Pointer[Noted], covered: Sequence[Noted], seen: list[Noted]
) -> None:
    """Raises `AmbiguityError` if other cards have a fair claim to the reference."""
    if len(seen) < 2:
        return
    if len(covered) > 1:
        _check_each_is_one_card(site, covered)
        _check_is_not_one_card(cx, site, covered)
        return
    _check_is_all(cx, site, covered[0], seen)
    contest = _Contest(cx, site, pointer, covered[0], seen)
    for rival in contest.contenders():
        if not contest.passes_over(rival):
            both = sorted(map(cx.first_mention, (rival, contest.meant)), key=lambda one: one.site.start)
            raise AmbiguityError(site.node.label, [[one.site.node.label] for one in both])


def _check_each_is_one_card(site: Site, covered: Sequence[Noted]) -> None:
    """After "if a creature is damaged and an artifact is ready", "them" may be two cards, or all such."""
    found = (one for one in covered if one.single and isinstance(one.site.node, fx.Pick))
    if any(one.site.enclosing(fx.Condition) and not one.is_sample for one in found):
        raise refusal(
            'This may be one card of each kind, or all. Choose them, or write "each".', site.node, "ambiguous"
        )


def _check_is_not_one_card(cx: Context, site: Site, covered: Sequence[Noted]) -> None:
    """In "after a creature attacks this creature, stun them", "them" may well be said of that one."""
    if (
        type(site.node) is not drafts.Pronoun
        or site.node.count
        or site.node.each
        or not all(one.single for one in covered)
    ):
        return
    acted_on = [one for one in covered if not one.in_test]
    uneven = len(acted_on) < len(covered) == 2 and (acted_on or any(one.is_self for one in covered))
    compared = site.enclosing(fx.Condition, fx.Swap) is not None
    of_one = site.node.possessive and cx.wording.between(site.start + 1, site.start + 2) in (
        ["controller"],
        ["owner"],
    )
    if (uneven and not compared) or (of_one and not site.enclosing(fx.Put)):
        raise refusal('This may be one card, or two. Write "it", or "both".', site.node, "ambiguous")


def _check_is_all(cx: Context, site: Site, meant: Noted, seen: list[Noted]) -> None:
    """With "all", a plural may well go further back than the latest several cards."""
    if meant.single or meant.is_sample or meant.points_back:
        return
    if "all" not in cx.wording.between(site.start - 2, end_of(site.node.label or 0) + 1):
        return
    for one in seen:
        apart = not (one.rank or one.in_test or one.is_self or one.group or one.is_same(meant))
        if apart and one.sentence >= meant.sentence - 1 and not mentions.has_left_play(one.site):
            labels = [one.site.node.label, meant.site.node.label]
            raise AmbiguityError(site.node.label, [labels[1:], labels])


@dataclass(frozen=True, slots=True)
class _Contest:
    """A reference, and the mention that it is taken to have `meant`."""

    cx: Context
    site: Site
    pointer: Pointer[Noted]
    meant: Noted
    seen: list[Noted]

    def contenders(self) -> list[Noted]:
        """The last mention of each other thing that the reference could stand for, and its last minor one."""
        latest = {(one.cards, one.rank): one for one in self.seen if self._is_in_mind(one)}
        return [one for one in reversed(latest.values()) if self._agrees(one) and not self._overlaps(one)]

    def passes_over(self, rival: Noted) -> bool:
        """Whether there is a reason why no player would take the reference for the rival."""
        if self._is_named_apart(rival):
            return True
        if self._measures_own_clause():
            return self._is_own_measure(rival)
        if rival.is_self and ((rival.rank and self._is_tested_with(rival)) or self._undoes_its_harm(rival)):
            return False
        if self.meant in self.pointer.settled or (self.meant.is_party and rival.is_party):
            return True
        if self._is_still_spoken_of(rival):
            return False
        if rival.site.is_within(self.meant.site):
            return self._outranks_its_anchor(rival)
        if rival.site.start > self.meant.site.start:
            return self._outlasts(rival)
        return self._displaces(rival)

    # Who contends

    def _is_in_mind(self, one: Noted) -> bool:
        """Whether it is a subject or object of late, is just tested for, or describes the cards meant."""
        if one.rank and one.is_self and (self._is_tested_with(one) or self._undoes_its_harm(one)):
            return True
        if one.rank:
            measured = (
                type(one.site.node) in (fx.Pick, fx.Ranked) and one.site.enclosing(fx.Amount) is not None
            )
            since = measured and one.site.start > self.meant.site.start
            return (
                since
                or self._is_still_spoken_of(one)
                or one.site.is_within(self.meant.site)
                or self._is_tested_for(one)
            )
        awaited = one.site.enclosing(fx.Event) is not None
        return awaited or one.sentence >= min(self.site.sentence - 1, self.meant.sentence - 1)

    def _is_tested_for(self, one: Noted) -> bool:
        """As in "if you control an artifact", for a reference that the condition governs."""
        branch = one.site.enclosing(fx.If)
        if branch is None or not self.site.is_within(branch) or self.site.enclosing(fx.Condition):
            return False
        return one.in_test and not (one.is_self or one.points_back or one.site.enclosing(fx.Filter))

    def _is_tested_with(self, own: Noted) -> bool:
        """In "while this creature's neighbor is ready, it gets +2 power", either may get the power."""
        test = own.site.enclosing(drafts.About)
        both = test is not None and self.meant.site.is_within(test) and not self.site.is_within(test)
        return (
            both and own.sentence == self.site.sentence and self._is_subject() and self.pointer.noun is None
        )

    def _undoes_its_harm(self, own: Noted) -> bool:
        """In "for each æmber on this creature, damage an enemy creature and heal it", it may be this one."""
        heals = any(isinstance(verb, fx.Heal) for verb in fitness.verbs_on(self.site))
        damaged = isinstance(mentions.first_verb(self.meant.site), fx.DealDamage)
        return heals and damaged and own.sentence == self.site.sentence and self._fits_better(own)

    def _agrees(self, one: Noted) -> bool:
        noun, suits = self.pointer.noun, self.pointer.suits
        single = one.single or mentions.is_found(one.site)
        called = noun is None or (one.is_a(noun) and not one.is_self)
        return single != self.pointer.plural and called and not one.is_group and (not suits or suits(one))

    def _overlaps(self, one: Noted) -> bool:
        return one.is_same(self.meant) or one.group is self.meant or (self.meant.is_sample and not one.single)

    # Reasons

    def _is_named_apart(self, rival: Noted) -> bool:
        """In "it deals 1 damage to that creature", the other card has words of its own."""
        clause = self.site.enclosing(*PREDICATIONS, fx.PlayerVerb)
        kinds = mentions.NAMED_OUTRIGHT if rival.is_self else (drafts.Definite,)
        later = (one for one in self.cx.sites if one.start > self.site.start and isinstance(one.node, kinds))
        return clause is not None and any(one.is_within(clause) for one in later)

    def _measures_own_clause(self) -> bool:
        """As "its" does in "deal damage to a creature equal to its power", if it is that creature's."""
        site, meant, amount = self.site, self.meant, self.site.enclosing(fx.Amount)
        if self.pointer.plural or amount is None or amount.enclosing(fx.Condition, fx.Filter):
            return False
        clause = site.enclosing(drafts.Per, drafts.Shared, drafts.Has) or site.enclosing(fx.PlayerVerb)
        own = clause is not None and meant.site.is_within(clause)
        said_again = meant.points_back and not isinstance(meant.site.node, drafts.Fought)
        return own and not (meant.rank or said_again or mentions.is_counted_out(meant.site))

    def _is_own_measure(self, rival: Noted) -> bool:
        """A card deals damage equal to its own power, and "each creature … for each" goes card by card."""
        verb = self.site.enclosing(fx.PlayerVerb)
        if getattr(verb and verb.node, "source", None) and self.meant in self.pointer.settled:
            return True
        if self.meant.one_by_one and self.site.enclosing(drafts.Rate, drafts.Has):
            sides = {_side_of(rival), _side_of(self.meant)}
            return rival.in_test or not (rival.only_chosen or sides == {fx.YOU, fx.OPPONENT})
        return rival.is_self and rival.in_test

    def _is_still_spoken_of(self, rival: Noted) -> bool:
        """As the card is in "reveal a card. Stun a creature of its house. Then discard it"."""
        meant, first = self.meant, self.cx.first_mention(rival)
        if not rival.points_back or rival.is_self or meant.points_back or meant.only_chosen or meant.in_test:
            return False
        clause = meant.site.enclosing(drafts.Shared, fx.PlayerVerb)
        if clause is None or not rival.site.is_within(clause) or self.site.is_within(clause):
            return False
        if (
            isinstance(mentions.first_verb(meant.site), _FINDING)
            or isinstance(meant.site.node, fx.Top)
            or meant.is_sample
        ):
            return False
        if self.pointer.noun is not None:
            return self.pointer.noun == () and first.could_be_a(()) and not meant.could_be_a(())
        apart = meant.sentence < self.site.sentence or "then" in self.cx.wording.between(
            meant.site.start, self.site.start
        )
        return apart and first.single and not self.pointer.plural

    def _outranks_its_anchor(self, anchor: Noted) -> bool:
        """One card comes before the card that describes it, unless the reference describes a second so."""
        if not (self.meant.single or self.pointer.plural):
            clause = self.meant.site.enclosing(drafts.Per, *PREDICATIONS, fx.PlayerVerb)
            return anchor.is_self or (clause is not None and self.site.is_within(clause))
        described = self.site.enclosing(fx.Each)
        if described is None or self.site.enclosing(fx.Condition):
            return True
        if self.site.enclosing(fx.Sharing, fx.Having):
            return anchor.is_self or not (anchor.points_back or anchor.site.enclosing(fx.Sharing, fx.Having))
        second = anchor.site.enclosing(fx.Beside) and contains(described.node, drafts.Other)
        return self.pointer.noun is not None or not second  # "its other neighbor"

    def _outlasts(self, rival: Noted) -> bool:
        """Whether the cards are still meant though the rival was brought up since."""
        tested_too = self.meant.sentence == self.site.sentence and self.meant.site.enclosing(fx.Condition)
        return bool(not rival.rank or self.meant.only_chosen or tested_too or self._is_on_wrong_side(rival))

    def _displaces(self, rival: Noted) -> bool:
        """Whether the cards have taken the place of the rival, which was brought up before them."""
        meant, verb = self.meant, mentions.first_verb(self.meant.site)
        if self._is_on_wrong_side(rival):
            return True
        if meant.group and meant.group is rival.group and self.pointer.noun is None:
            return False
        clause = meant.site.enclosing(drafts.Shared, drafts.Has, *_OF_TWO_CARDS)
        if clause and rival.site.is_within(clause) and not self.site.is_within(clause):
            on_a_par = isinstance(clause.node, _OF_TWO_CARDS) or self._is_subject()
            favoured = self._is_on_right_side(meant) and not self._is_on_right_side(rival)
            return favoured or not (on_a_par or self._fits_better(rival))
        if self._is_being_saved(rival):
            return isinstance(verb, _FINDING) or meant.points_back or bool(meant.rank)
        if rival.is_self:
            tested_alike = rival.in_test and meant.site.enclosing(fx.Condition) and self._fits_better(rival)
            return not (tested_alike or self._may_be_missing(rival))
        if side_in(self.pointer.noun or ()) and isinstance(verb, fx.TakeControl):
            return False  # it has changed sides, and the rival has not
        apart = meant.sentence < self.site.sentence
        if self._fits_better(rival) and (apart or (self._is_on_right_side(rival) and not rival.in_test)):
            return False
        if (
            apart and meant.is_self and not (meant.points_back or rival.in_test)
        ) or self._is_only_a_consequence(rival):
            return False
        since = (one for one in self.seen if one.is_same(meant) and one.site.start > rival.site.start)
        return any(map(self._is_the_topic, since)) and not self._may_be_missing(rival)

    def _is_the_topic(self, one: Noted) -> bool:
        """A card is, unless it is only the price of what the reference does, or is only tested or counted."""
        if one.points_back or one.is_sample:
            return True
        if one.site.enclosing(fx.Condition) and not self.site.enclosing(fx.Condition):
            goes_on = one.site.field == "subject" and (self._is_subject() or self.pointer.noun is not None)
            return goes_on or self._ends_its_state(one)
        if mentions.is_counted_out(one.site):
            return self._is_on_right_side(one) or contains(
                one.site.node, drafts.Definite, drafts.OutOf, drafts.Rest
            )
        if one.site.enclosing(fx.Event):
            return not self._is_on_wrong_side(one)
        return not self._is_the_price(one)

    def _is_being_saved(self, rival: Noted) -> bool:
        """The card of "if … would be destroyed" stays the topic, whatever is done in its place."""
        event = rival.site.parent
        trigger = event.parent if event and isinstance(event.node, fx.Event) else None
        replaced = trigger is not None and contains(trigger.node, drafts.Instead, fx.Replacement)
        return replaced and self.pointer.noun is None and not self.meant.in_test

    def _may_be_missing(self, rival: Noted) -> bool:
        """As the token is after "if …, make a token creature". Words about the outcome go on from it."""
        first = self.cx.first_mention(self.meant).site
        branch = first.enclosing(fx.If, fx.May, fx.ChooseOne)
        if branch is None or first.enclosing(fx.Condition) or branch.sentence == self.site.sentence:
            return False
        if rival.in_test or rival.site.is_within(branch):
            return False
        paid_for = type(getattr(branch.node, "condition", None)) is drafts.DidIt
        if paid_for or self.meant.points_back or first.enclosing(drafts.Instead, drafts.Otherwise):
            return False
        sentence = mentions.sentence_around(self.site)
        goes_on = sentence and contains(sentence.node, drafts.DidIt, drafts.Result, drafts.AmountDone)
        return not (goes_on or self.site.is_within(branch))

    def _is_only_a_consequence(self, rival: Noted) -> bool:
        """As the drawn card is in "destroy a creature. Its controller draws a card. If it was a Beast, …"."""
        meant, site = self.meant, self.site
        if meant.points_back or meant.sentence == site.sentence:
            return False
        clause = meant.site.enclosing(drafts.Does)
        if clause and any(
            one.is_same(rival) and one.site.is_within(clause) and one.site.is_under(drafts.Does, "player")
            for one in self.seen
        ):
            asked_now = (
                site.field == "subject"
                and site.enclosing(fx.Condition)
                and not site.enclosing(drafts.Earlier)
            )
            return self.pointer.noun is None and not asked_now
        if not isinstance(meant.site.node, fx.Draw | fx.MakeToken):
            return False
        called_a_card = self.pointer.noun == () and isinstance(meant.site.node, fx.MakeToken)
        return called_a_card or site.enclosing(drafts.Earlier) is not None

    def _is_the_price(self, one: Noted) -> bool:
        """As the card is in "you may discard a card. If you do, purge it"."""
        for branch in self.site.ancestors():
            if isinstance(branch.node, fx.If) and type(branch.node.condition) is drafts.DidIt:
                return not one.site.is_within(branch) and one.sentence >= branch.sentence - 1
        return False

    def _is_subject(self) -> bool:
        """As "it" is in "it captures 1 æmber" and "it gains taunt"."""
        clause = self.site.parent
        if clause is None or not isinstance(clause.node, drafts.Shared | drafts.Has):
            return False
        return clause.start == self.site.start or isinstance(clause.node, drafts.Has)

    def _ends_its_state(self, one: Noted) -> bool:
        """As in "if this creature is exhausted, ready it"."""
        states = {test.state for test in one.known if isinstance(test, fx.InState)}
        ends = tuple(verb for state, verb in _ENDED_BY.items() if state in states)
        return any(isinstance(verb, ends) for verb in fitness.verbs_on(self.site))

    def _is_on_right_side(self, cards: Noted) -> bool:
        return self.pointer.side is not None and _side_of(cards) == self.pointer.side

    def _fits_better(self, rival: Noted) -> bool:
        """Whether the cards meant are on the wrong side for the verb, and the rival may not be."""
        side, taken = _side_of(self.meant), isinstance(mentions.first_verb(self.meant.site), fx.TakeControl)
        at_odds = None not in (side, self.pointer.side) and side not in (self.pointer.side, _side_of(rival))
        return at_odds and not (
            taken or self.meant.points_back or self.meant.only_chosen or self.pointer.noun
        )

    def _is_on_wrong_side(self, rival: Noted) -> bool:
        """Whether the verb would help an enemy card, or harm a friendly one, if it were done to the rival."""
        side, meant = None if rival.is_self else _side_of(rival), _side_of(self.meant)
        return None not in (side, self.pointer.side) and side not in (self.pointer.side, meant)


def _side_of(cards: Noted) -> fx.Player | None:
    test = cards.site.enclosing(drafts.About)
    if test and fx.ControlledBy(player=drafts.Someone()) in cards.known:  # "if you control an artifact"
        return side_in((fx.ControlledBy(player=test.node.subject),))
    return fx.YOU if cards.is_self else side_in(cards.known)
