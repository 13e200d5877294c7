"""How much of an earlier description "one" or "another" repeats.

The noun always carries over. Any other word does only where English leaves no doubt of it; where the phrase
may as well mean the bare noun, it is refused.
"""

from __future__ import annotations

from collections.abc import Hashable

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import repointed, unlabelled
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import CREATURE, TOKEN, description_of, is_out_of_play, said_of
from keyforge_rules.text.trees import contains, filled, nodes_in

Filters = tuple[fx.Filter, ...]

FROM_HAND = (fx.Discard, fx.Archive, fx.Play, fx.Reveal)
"""The verbs whose cards come from hand, unless the words say otherwise."""
_FROM_A_PILE = (*FROM_HAND, fx.Put, fx.PutIntoPlay, fx.Purge, fx.Shuffle)
_FILLED_BY = {fx.Discard: "discard", fx.Archive: "archives"}
_HARMING = (fx.Destroy, fx.Purge, fx.Stun, fx.DealDamage)
_FRIENDLY = fx.ControlledBy(player=fx.YOU)
_PRINTED = (fx.OfHouse, fx.OfTrait, fx.Named)


def noun_of(phrase: Site) -> Filters:
    """The noun and adjectives of a phrase, which a later "one" may stand for."""
    if isinstance(phrase.node, fx.MakeToken):
        return (CREATURE, TOKEN)
    return tuple(one for one in said_of(phrase.node) if not contains(one, drafts.Other, drafts.Picking))


def copy_of(phrase: Site, label: int | None) -> Filters:
    """What the phrase says of its cards, for a description with this label."""
    described = description_of(phrase.node)
    copy = tuple(repointed(one, described.label, label) if described else one for one in noun_of(phrase))
    about = phrase.enclosing(drafts.About)  # "if your opponent has any artifacts"
    holder = about and about.node.subject
    return tuple(filled(one, drafts.Someone, unlabelled(holder)) for one in copy) if holder else copy


def up_to_the_model(site: Site, phrases: list[Site]) -> list[Site]:
    """The earlier phrases, less those of a test or a count that came between a verb and its repeating.

    In "stun an enemy creature. If you control a Mars creature, stun another", that is an enemy one.
    """
    objects = [one for one in phrases if isinstance(verb_of(one), fx.CardVerb) and not is_given(one)]
    if not objects or not isinstance(verb_of(site), fx.CardVerb):
        return phrases
    latest, alike = phrases[-1], [one for one in objects if has_same_verb(site, one)]
    adds_to_them = contains(site.node, drafts.Other) and bool(alike)
    if adds_to_them and alike[-1] is objects[-1]:
        return phrases[: phrases.index(alike[-1]) + 1]
    rival = alike[-1] if adds_to_them else objects[-1]
    said, rivals = ({unlabelled(one) for one in noun_of(phrase)} for phrase in (latest, rival))
    is_taken_from = contains(latest.node, drafts.Rest, drafts.OutOf)
    if said != rivals and (adds_to_them or (is_given(latest) and not is_taken_from)):
        raise AmbiguityError(site.node.label, [[rival.node.label], [latest.node.label]])
    return phrases


def completed(site: Site, model: Site, own: Filters, label: int | None) -> Filters:
    """A phrase's `own` words, after those that it takes from the `model`. Raises `MeaningError`."""
    if has_same_verb(site, model) and names_a_pile(noun_of(model)) and not names_a_pile(own):
        own = tuple(one for one in own if not contains(one, drafts.ImpliedHand))
    copy = tuple(one for one in copy_of(model, label) if not _is_overridden(one, own, site))
    if is_by_another(site, model) and any(
        contains(one, fx.You, fx.Opponent, drafts.PlayerPronoun) for one in copy
    ):
        message = "This can be read in two ways: as a card of either player. Say whose."
        raise refusal(message, site.node, "ambiguous")
    loses_its_pile = names_a_pile(noun_of(model)) and not names_a_pile((*own, *copy))
    if (loses_its_pile and not _is_doers_hand(site, model)) or not all(
        _carries_over(one, site, model, own) for one in copy
    ):
        message = "This may repeat the whole of the earlier description, or just its noun. Name the card."
        raise refusal(message, site.node, "ambiguous")
    return (*copy, *own)


def _is_overridden(one: fx.Filter, own: Filters, site: Site) -> bool:
    if slot(one) in map(slot, own):
        return True
    if contains(one, drafts.ImpliedHand):  # only its verb meant that
        verb = verb_of(site)
        return isinstance(verb, fx.CardVerb) and not isinstance(verb, (*FROM_HAND, fx.PutIntoPlay, fx.Put))
    if _tells_its_state(one) and any(map(_tells_its_state, own)):  # "a damaged creature and an exhausted one"
        return True
    return is_out_of_play(own) and isinstance(one, fx.ControlledBy | fx.InState) and one != TOKEN


def _carries_over(one: fx.Filter, site: Site, model: Site, own: Filters) -> bool:
    """Whether this word of the model is plainly meant again."""
    added = {slot(its) for its in own if not contains(its, drafts.Other, drafts.ImpliedHand, drafts.Picking)}
    if contains(one, fx.OfType) and not contains(one, fx.Cards):
        return True
    if contains(one, fx.EachPlayer):  # "purge a card from each discard pile, and one more"
        return False
    if are_counterparts(site, model):  # "move 1 æmber from a damaged creature to another"
        return isinstance(one, fx.ControlledBy | drafts.Located) and not (added or is_given(site))
    if one == TOKEN:
        return added.isdisjoint(_PRINTED)
    if contains(one, drafts.Located, fx.Beside, fx.OwnedBy) and any(map(_sets_apart, own)):
        return False  # "a creature from your hand and an enemy one"
    given = is_given(model)
    is_printed = slot(one) in _PRINTED
    if added and added.isdisjoint(map(slot, noun_of(model))) and not given:
        # "Mars", in "a Beast creature and a Mars one", may take the place of "Beast", or add to it.
        return contains(one, drafts.ImpliedHand) or (is_printed and added == {drafts.Located})
    if is_printed or contains(one, drafts.ImpliedHand):
        return True
    if _is_lacking(model):  # "if there are no stunned creatures, stun one"
        return False
    if isinstance(one, drafts.Located):
        return has_same_verb(site, model) or _can_be_taken_from(one, site, model)
    if unlabelled(one) == _FRIENDLY and isinstance(verb_of(site), _HARMING) and not given:
        return has_same_verb(site, model)  # "ward a friendly creature and destroy another"
    if isinstance(one, fx.ControlledBy) or (isinstance(one, fx.Beside) and one.side == "either"):
        return True
    if contains(site.node, drafts.Other) and mentions.is_whole_phrase(site):
        return False  # after "each damaged creature", "each other one" is not damaged
    if given:
        is_apart = mentions.is_counted_out(model) and contains(site.node, drafts.Other)
        return not (is_apart or (added and model.enclosing(fx.Event)))
    return has_same_verb(site, model) or not isinstance(verb_of(site), fx.CardVerb)


def is_given(phrase: Site) -> bool:
    """Whether it is only tested, counted or watched for."""
    return phrase.enclosing(fx.Condition, fx.Amount, fx.Event) is not None


def are_counterparts(site: Site, model: Site) -> bool:
    """Whether they have two roles in one clause: the source and the goal, the attacker and the attacked."""
    if event := site.enclosing(fx.Event):
        statement = event.enclosing(drafts.Has)
        return model.is_within(event) or (statement is not None and model.parent is statement)
    clause, listed = site.enclosing(fx.PlayerVerb, drafts.Shared), site.enclosing(fx.Together)
    in_one_clause = clause is not None and (
        model.is_within(clause) or clause.is_within(model.parent or model)
    )
    return in_one_clause and not is_given(site) and not (listed and model.is_within(listed))


def _can_be_taken_from(pile: drafts.Located, site: Site, model: Site) -> bool:
    """As the pile of a test can, in "if there is a creature in your discard pile, play one"."""
    verb = verb_of(site)
    if not isinstance(verb, fx.CardVerb):
        return True
    is_its_end = any(zone.pile == _FILLED_BY.get(type(verb)) for zone in pile.zones)
    return bool(model.enclosing(fx.Condition)) and isinstance(verb, _FROM_A_PILE) and not is_its_end


def _is_lacking(model: Site) -> bool:
    """Whether it stands in a test that there are none of its cards, or few."""
    for test in (one.node for one in (model, *model.ancestors())):
        if isinstance(test, fx.Not):
            return True
        if isinstance(test, fx.Compare | drafts.Counted):
            amount = test.right if isinstance(test, fx.Compare) else test.amount
            if test.comparison in ("<", "<=") or (test.comparison == "==" and amount == fx.Number(value=0)):
                return True
    return False


def names_a_pile(said: Filters) -> bool:
    """Whether the words themselves say in which pile the cards are."""
    return any(type(one) is drafts.Located and not contains(one, drafts.ImpliedHand) for one in said)


def is_own_hand(said: Filters) -> bool:
    """Whether the pile that they name is the one that goes without saying."""
    zones = [zone for one in said for zone in nodes_in(one, fx.Zone)]
    return bool(zones) and all(
        zone.pile == "hand" and isinstance(zone.player, fx.You | drafts.Doer) for zone in zones
    )


def _is_doers_hand(site: Site, model: Site) -> bool:
    """As the model's pile is in "if your opponent has 5 cards in hand, they discard one at random"."""
    clause = site.enclosing(drafts.Does)
    if clause and not isinstance(clause.node.player, fx.You):
        return all(zone.pile == "hand" for one in noun_of(model) for zone in nodes_in(one, fx.Zone))
    return is_own_hand(noun_of(model))


def is_by_another(site: Site, model: Site) -> bool:
    """Whether you carry out one of their two clauses, and another player the other."""
    clauses = (one.enclosing(drafts.Does) for one in (model, site))
    return len({isinstance(clause.node.player, fx.You) for clause in clauses if clause}) > 1


def has_same_verb(site: Site, model: Site) -> bool:
    """Whether the two phrases are objects of one kind of verb."""
    return type(verb_of(site)) is type(verb_of(model))


def verb_of(site: Site) -> fx.Node | None:
    """The verb whose object is this phrase, or a choice among its cards."""
    while site.parent and isinstance(site.parent.node, fx.Pick | fx.Ranked):
        site = site.parent
    return mentions.first_verb(site)


def _sets_apart(one: fx.Filter) -> bool:
    return isinstance(one, fx.ControlledBy) or _tells_its_state(one)


def _tells_its_state(one: fx.Filter) -> bool:
    if isinstance(one, fx.Non):
        return all(map(_tells_its_state, one.filters))
    return isinstance(one, fx.Having | fx.InState | fx.WithKeyword) and slot(one) != "token"


def slot(one: fx.Filter) -> Hashable:
    """The question that a filter answers. "An enemy one" overrides "friendly", and keeps all else."""
    if isinstance(one, fx.Non) and len(one.filters) == 1:
        return slot(one.filters[0])
    if isinstance(one, fx.InState):
        return {"ready": "exhausted"}.get(one.state, one.state.split()[-1])
    if isinstance(one, fx.Having):
        return one.quantity
    return fx.OfHouse if isinstance(one, fx.Sharing) else type(one)
