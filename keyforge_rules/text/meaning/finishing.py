"""The passes in order, from a draft to finished abilities."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.diagnostics import MeaningError
from keyforge_rules.text.labels import POINTERS, defined_in, unlabelled, used_in
from keyforge_rules.text.meaning.binding import Binder
from keyforge_rules.text.meaning.branches import with_branches_followed
from keyforge_rules.text.meaning.canonical import canonical
from keyforge_rules.text.meaning.choosing import with_choice_kept
from keyforge_rules.text.meaning.conservation import check_nothing_is_lost
from keyforge_rules.text.meaning.context import Scope
from keyforge_rules.text.meaning.counting import with_counts_used
from keyforge_rules.text.meaning.degeneracy import check_none_is_degenerate
from keyforge_rules.text.meaning.departures import with_departed_cards_followed
from keyforge_rules.text.meaning.described_players import with_tested_cards_noted
from keyforge_rules.text.meaning.ellipsis import filled_in, lacks_words
from keyforge_rules.text.meaning.event_amber import with_event_amber_placed
from keyforge_rules.text.meaning.events import (
    check_fight_is_meant,
    with_answers_settled,
    with_fights_awaited,
)
from keyforge_rules.text.meaning.exceptions import with_exceptions_placed
from keyforge_rules.text.meaning.fitness import check_cards_are_placed, check_piles
from keyforge_rules.text.meaning.flow import Flow
from keyforge_rules.text.meaning.hidden_faces import (
    check_nothing_is_sought_under_a_token,
    with_hidden_faces_tested,
    with_shown_sides_tested,
    with_undiscarded_settled,
)
from keyforge_rules.text.meaning.occasions import check_occasions, with_attacks_settled
from keyforge_rules.text.meaning.omitted_counters import with_one_counter_meant
from keyforge_rules.text.meaning.omitted_nouns import with_shown_cards_drawn
from keyforge_rules.text.meaning.omitted_tests import check_again_has_a_first
from keyforge_rules.text.meaning.open_players import with_open_players_named
from keyforge_rules.text.meaning.operands import check_operands
from keyforge_rules.text.meaning.ordinals import with_times_counted
from keyforge_rules.text.meaning.patterns import Patterns
from keyforge_rules.text.meaning.precedence import check_references_come_later
from keyforge_rules.text.meaning.reaching import with_goals_directed
from keyforge_rules.text.meaning.rewriting import Labeller, refusal
from keyforge_rules.text.meaning.scopes import check_scopes_are_clear
from keyforge_rules.text.meaning.sides import check_sides_fit, with_entries_checked, with_places_settled
from keyforge_rules.text.meaning.subjects import Subjects, with_own_descriptions
from keyforge_rules.text.meaning.substitutes import with_same_cards_counted, with_unsaid_links
from keyforge_rules.text.meaning.tenses import check_that_turn_is_this_one, with_past_settled
from keyforge_rules.text.meaning.viewpoint import check_sides_are_clear
from keyforge_rules.text.meaning.whereabouts import check_whereabouts
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import CREATURE, STABLE, said_of
from keyforge_rules.text.trees import contains, filled, mapped, nodes_in

Quoter = Callable[[int, Scope], list[fx.Ability]]
"""Gives the abilities of the quotation with that index, read in that scope."""

_LEFT_OVER: dict[type, tuple[str, str]] = {
    drafts.Variable: ("unbound-reference", 'Nothing says what X is. Add a sentence such as "X is …".'),
    drafts.DidIt: ("unbound-reference", '"If you do" needs an effect before it.'),
    drafts.Otherwise: ("unbound-reference", '"Otherwise" needs an "if" or a "may" before it.'),
    drafts.Else: ("unbound-reference", '"Otherwise" needs an "if" or a "while" before it.'),
    drafts.Rather: ("unbound-reference", '"Instead" needs one bonus or keyword before it to replace.'),
    drafts.Instead: ("unbound-reference", '"Instead" needs an earlier effect and a condition, or an event.'),
    drafts.Likewise: ("unbound-reference", '"The same" needs an earlier effect.'),
    drafts.InAll: ("unbound-reference", '"Do this" needs an earlier effect, and a sentence of its own.'),
    drafts.Tied: ("unbound-reference", '"A tie" needs a comparison in the sentence before it.'),
    drafts.Already: ("unbound-reference", '"Already" and "was" need an earlier effect.'),
    drafts.Amendment: ("unbound-reference", "No earlier sentence does what this one is about."),
    drafts.Supposed: (
        "ambiguous",
        'Write "after …" for a trigger, on a line of its own, or say when it happened.',
    ),
    drafts.Nothing: (
        "unsupported-phrase",
        'Leave this out, or say with "if" or "unless" when the rest happens.',
    ),
    drafts.InsteadOfAmber: ("unsupported-phrase", 'Begin "if you would gain æmber", and end with "instead".'),
    drafts.Undiscarded: ("unsupported-phrase", 'Begin "if … would be discarded", and end with "instead".'),
    drafts.Elided: ("unbound-reference", "Nothing says what the damage is dealt to."),
    drafts.Options: (
        "missing-effect",
        '"Choose one:" needs two or more options after it, and "choose two:" 3 to 5 that each stand alone.',
    ),
    drafts.Unstated: (
        "missing-duration",
        'Say how long this lasts, as with "for the remainder of the turn".',
    ),
    drafts.Played: ("unsupported-phrase", 'Say when, as in "each creature you played this turn".'),
    drafts.EachCounter: ("unsupported-phrase", 'Write "one or more counters" here.'),
    drafts.Uncounted: (
        "unsupported-phrase",
        'These cards cannot be counted once they have left play. Add "in play", or write "each time".',
    ),
    drafts.Ration: ("unsupported-phrase", '"Once per turn" needs a trigger or a label to be about.'),
    drafts.OfDamage: (
        "unbound-reference",
        'No damage is about to be dealt here. Begin "if … would be dealt damage,".',
    ),
    drafts.Picking: ("unsupported-phrase", "Say how many of these cards are chosen."),
    drafts.Counting: ("unsupported-phrase", 'Use the count at once, as in "and gain that much æmber".'),
}
_CHECKED: tuple[type, ...] = (drafts.Draft, fx.Effect, fx.Triggered, fx.Modify, *POINTERS)
_SELF_CONTAINED = (
    drafts.Has, drafts.Several, drafts.Does, drafts.Shared, drafts.About, drafts.OwnName, drafts.Located,
    drafts.Per, drafts.Rate, drafts.Quotation, drafts.Doer, drafts.Subject, drafts.Someone, drafts.Attacking,
)  # fmt: skip
_MEANINGLESS = ("unsupported-phrase", "These phrases have no meaning together.")


class UnboundError(MeaningError):
    """References with nothing to refer to."""

    def __init__(self, labels: list[int | None]) -> None:
        super().__init__("unbound-reference", "", labels[0])
        self.labels = labels


@dataclass(slots=True)
class Finished:
    """A draft's abilities, and the labels of each reference and its antecedent."""

    abilities: list[fx.Ability]
    links: list[tuple[int, int]] = field(default_factory=list)
    assumes: bool = False
    """Whether a "they" with no antecedent was taken for your opponent. Any other reading is better."""


def finish(draft: fx.Ability, scope: Scope, wording: Wording, labels: Labeller, quoted: Quoter) -> Finished:
    """The abilities that the draft stands for. Raises `MeaningError`."""
    if type(draft) is fx.Keyword and not (draft.abilities or contains(draft, drafts.Draft)):
        return Finished([unlabelled(draft)])
    if isinstance(draft, drafts.ForEither):  # "it" means another card in each
        each = [finish(one, scope, wording, labels, quoted) for one in draft.abilities]
        return Finished([ability for one in each for ability in one.abilities], each[-1].links)
    draft = with_undiscarded_settled(with_choice_kept(draft, scope))
    draft = with_attacks_settled(
        with_counts_used(with_same_cards_counted(with_unsaid_links(draft, wording), wording))
    )
    check_again_has_a_first(draft, wording)
    draft = with_one_counter_meant(draft, wording)
    draft = filled_in(with_shown_cards_drawn(with_fights_awaited(draft)), wording)
    draft = with_event_amber_placed(draft)
    binder = Binder(draft, scope, wording)
    if binder.unbound:
        raise UnboundError(binder.unbound)
    check_scopes_are_clear(draft, wording)
    check_piles(draft, binder)
    bound, lowered = (
        with_answers_settled(with_past_settled(with_entries_checked(binder.bound(draft))), labels),
        [],
    )
    bound = with_times_counted(bound, wording)
    check_sides_are_clear(bound)
    check_cards_are_placed(bound)
    granted = Scope(scope.name, "granted", giver=_giver_type(scope, bound))
    subjects = Subjects(bound, labels, lambda index: quoted(index, granted))
    for with_subjects in with_own_descriptions(subjects.abilities(bound)):
        for shaped in Flow(
            with_places_settled(filled(with_subjects, drafts.Doer, fx.YOU)), labels, wording
        ).abilities():
            plain = Patterns(used_in(shaped)).lower(with_branches_followed(shaped))
            plain = with_departed_cards_followed(with_exceptions_placed(plain))
            plain = with_shown_sides_tested(plain)
            plain = with_tested_cards_noted(with_open_players_named(plain, labels), labels)
            _check(plain)
            check_references_come_later(plain)
            check_whereabouts(plain, scope)
            check_sides_fit(plain)
            check_operands(plain)
            check_nothing_is_sought_under_a_token(plain)
            check_occasions(plain)
            lowered.append(with_goals_directed(with_hidden_faces_tested(plain)))
    check_nothing_is_lost(bound, lowered)
    check_none_is_degenerate(lowered)
    check_that_turn_is_this_one(lowered, wording)
    return Finished(
        [
            canonical(_with_quotations(one, granted, quoted) if contains(one, drafts.Quotation) else one)
            for one in lowered
        ],
        binder.links,
        binder.assumes,
    )


def may_lean_on_others(draft: fx.Ability) -> bool:
    """Whether it has any words that an earlier sentence might have to explain."""
    leaning = nodes_in(draft, drafts.Draft, fx.Repeat, fx.Choose)
    return lacks_words(draft) or not all(isinstance(node, _SELF_CONTAINED) for node in leaning)


def _giver_type(scope: Scope, draft: fx.Ability) -> str | None:
    """The type of an upgrade or artifact, unless it grants text to cards that may be of that type too."""
    own = "upgrade" if scope.kind == "attached" else scope.type
    if own not in ("upgrade", "artifact") or not contains(draft, drafts.Quotation):
        return None
    grants = (one for one in nodes_in(draft) if type(one) is drafts.Has and contains(one, drafts.Quotation))
    named = {one.label: one for one in nodes_in(draft, fx.Cards)}
    bearers = [named.get(one.subject.of) if type(one.subject) is fx.Those else one.subject for one in grants]
    to_creatures = all(isinstance(one, fx.Host) or CREATURE in said_of(one) for one in bearers)
    return own if bearers and to_creatures else None


def _with_quotations(node: Any, granted: Scope, quoted: Quoter) -> Any:
    inner = granted if isinstance(node, fx.Grant) else Scope(granted.name, "attached")
    return mapped(
        node,
        lambda child: (
            quoted(child.index, inner)
            if type(child) is drafts.Quotation
            else _with_quotations(child, granted, quoted)
        ),
    )


def _check(ability: fx.Ability) -> None:
    """What is left over from a draft, or points at nothing or at its own verb, has no meaning."""
    if contains(ability, fx.Repeat) and not contains(ability, fx.PlayerVerb, fx.Lasting):
        raise refusal("There is no effect to repeat.", ability, "unbound-reference")
    check_fight_is_meant(ability)
    defined, used = defined_in(ability), used_in(ability)
    for node in nodes_in(ability, *_CHECKED):
        if isinstance(node, fx.Choose) and used.isdisjoint(defined_in(node)):
            raise refusal("Nothing is done with what is chosen here.", node.what, "unbound-reference")
        if drafts.Draft in type(node).__mro__ and type(node) is not drafts.Quotation:
            code, message = _LEFT_OVER.get(type(node), _MEANINGLESS)
            raise refusal(message, node, code)
        if type(node) in POINTERS and node.of not in defined:
            raise MeaningError("unsupported-phrase", "Later words cannot refer back to this.", node.of)
        if isinstance(node, fx.Effect) and node.label is not None and node.label in used_in(node):
            raise refusal("An effect cannot depend on its own result.", node, "unbound-reference")
        if isinstance(node, fx.Triggered) and used_in(node.event) & defined_in(node.effect):
            raise refusal("An event cannot be about cards that its effect has yet to choose.", node.event)
        if _moves_nowhere(node):
            raise refusal("This would move it from a card to the same card. Name the two.", node, "ambiguous")
        if isinstance(node, fx.Modify) and _feeds_on_itself(node):
            raise refusal("A card's power cannot keep growing by its own power.", node)
        if isinstance(node, fx.Gain | fx.Draw) and contains(node.amount, fx.All):
            raise refusal("Say how much.", node)


def _moves_nowhere(node: fx.Node) -> bool:
    """Whether counters or upgrades would go to the very card that they are on."""
    if isinstance(node, fx.Attach):
        return isinstance(node.host, STABLE) and fx.AttachedTo(host=node.host) in said_of(node.cards)
    return isinstance(node, fx.MoveCounters) and node.source == node.to and isinstance(node.to, STABLE)


def _feeds_on_itself(modify: fx.Modify) -> bool:
    """An amount stays live for as long as its change does."""
    itself = (modify.cards, fx.Those(of=modify.cards.label or 0))
    bonuses = (change for change in modify.changes if isinstance(change, fx.AddPower))
    totals = (node for bonus in bonuses for node in nodes_in(bonus, fx.Total))
    return any(total.quantity == "power" and total.cards in itself for total in totals)
