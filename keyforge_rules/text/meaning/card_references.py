"""Which cards "it", "that creature", "another" and "the others" mean: by kind and role, not nearness."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import fitness, mentions
from keyforge_rules.text.meaning.mentions import NAMED_OUTRIGHT, POINTING_BACK, Site
from keyforge_rules.text.narrowing import CREATURE, description_of, is_out_of_play, is_single
from keyforge_rules.text.trees import contains

_PREDICATIONS = (drafts.Shared, drafts.Has, drafts.About)
_SIDES = (fx.YOU, fx.OPPONENT)
_UPGRADE = fx.OfType.model_construct(type="upgrade")


@dataclass(frozen=True, slots=True)
class Mention:
    """Cards that the text has spoken of: what is known of them, and how to speak of them again."""

    site: Site
    cards: fx.Cards
    known: tuple[fx.Filter, ...] = ()
    single: bool = True
    is_self: bool = False

    def at(self, site: Site) -> Mention:
        """The same cards, spoken of anew."""
        return replace(self, site=site)

    @property
    def is_group(self) -> bool:
        """Whether it is several things named one by one, which "it" cannot mean."""
        return isinstance(self.site.node, fx.Together)

    def is_a(self, filters: Iterable[fx.Filter]) -> bool:
        """Whether the text has said all this of them."""
        return all(_is_known(one, self.known) for one in filters)

    def could_be_a(self, filters: Iterable[fx.Filter]) -> bool:
        """Whether the filters name only a type, and the text has not said which type they are."""
        typed = any(isinstance(one, fx.OfType) for one in self.known)
        return not typed and all(isinstance(one, fx.OfType) or _is_known(one, self.known) for one in filters)


def _is_known(one: fx.Filter, known: tuple[fx.Filter, ...]) -> bool:
    if isinstance(one, fx.Beside):
        return any(isinstance(other, fx.Beside) for other in known)
    return one in known


def first_mention(site: Site, inner: Mention | None) -> Mention:
    """A noun phrase or verb that brings cards up. `inner` is the reference that it narrows, if any."""
    node = site.node
    if isinstance(node, fx.MakeToken | fx.Draw):
        token = (CREATURE, fx.InState(state="token")) if isinstance(node, fx.MakeToken) else ()
        return Mention(site, fx.Those(of=node.label), token, single=node.amount == fx.ONE)
    cards = fx.Host() if site.enclosing(fx.AttachesTo) else fx.Those(of=node.label)
    known = _said_of(node) + (inner.known if inner else ())
    return Mention(site, cards, known, single=is_single(node) or mentions.is_counted_out(site))


def _said_of(cards: fx.Cards) -> tuple[fx.Filter, ...]:
    if isinstance(cards, fx.Together | drafts.Alternatives):
        first, *others = map(_said_of, cards.parts)
        return tuple(one for one in first if all(one in other for other in others))
    if isinstance(cards, fx.Except):
        return _said_of(cards.cards)
    if isinstance(cards, fx.Foe | drafts.Fought):
        return (CREATURE,)
    if isinstance(cards, fx.Each | fx.Pick) and isinstance(cards.among, drafts.Definite):
        return cards.among.where
    described = cards if isinstance(cards, fx.Top) else description_of(cards)
    return described.where if described else ()


def in_its_role(mention: Mention) -> Mention:
    """The mention as later words see it: through its event, or with what a condition has said of it."""
    site = mention.site
    role = site.parent if site.parent and isinstance(site.parent.node, fx.Each) else site
    above = role.parent.node if role.parent else None
    if isinstance(above, fx.Event) and above.label is not None and not mention.is_self:
        return replace(
            mention, cards=fx.Those(of=above.label, role="other" if role.field == "other" else "main")
        )
    if isinstance(above, drafts.About) and isinstance(above.said, fx.Is):
        return replace(mention, known=mention.known + above.said.where)
    return mention


def _latest(candidates: Iterable[Mention]) -> Mention | None:
    return max(reversed(list(candidates)), key=lambda mention: mention.site.start, default=None)


def _first_found(*tiers: Iterable[Mention]) -> Mention | None:
    return next(filter(None, map(_latest, tiers)), None)


def for_pronoun(site: Site, seen: list[Mention]) -> Mention | None:
    """The subject of its own clause; or else the latest subject or object; or else the latest of any."""
    pronoun: drafts.Pronoun = site.node
    fitting = [one for one in seen if not (one.is_self if pronoun.plural else one.is_group)]
    clause = site.enclosing(*_PREDICATIONS)
    subjects = [one for one in fitting if clause and one.site.parent is clause]
    if not pronoun.possessive:
        # A card that acts on itself, or is compared with itself, would be "itself".
        compared = site.enclosing(fx.Sharing) is not None and site.is_under(drafts.About, "said")
        verb = site.parent if site.parent and isinstance(site.parent.node, fx.PlayerVerb) else None
        fitting = [
            one
            for one in fitting
            if not (verb and one.site.parent is verb) and not (compared and one in subjects)
        ]
    if not pronoun.possessive:
        verbs = fitness.verbs_on(site)
        fitting = [
            one for one in fitting if _UPGRADE not in one.known or fitness.can_take(verbs, (_UPGRADE,))
        ]
    if site.field == "subject" and clause and isinstance(clause.node, drafts.Has):
        fitting = [one for one in fitting if not _is_taken_out_of_play(one.site)]
    if pronoun.plural and clause and site.parent is clause and not _is_object(site):
        fitting = list(filter(_may_be_several, fitting))  # or else "they" is a player
    prominent = [one for one in fitting if mentions.is_prominent(one.site)]
    tested = [
        one
        for one in fitting
        if one.is_self and one.site.enclosing(fx.Total) and one.site.enclosing(fx.Condition)
    ]
    group = site.enclosing(fx.Together, drafts.Alternatives)
    several = [one for one in fitting if pronoun.plural and _may_be_several(one)]
    return _first_found(
        (one for one in fitting if group and one.site.parent is group),
        (one for one in subjects if one in fitting),
        (
            one
            for one in several
            if one.site.sentence == site.sentence and one.site.enclosing(fx.Condition, fx.Event)
        ),
        (one for one in several if one in prominent),
        (one for one in prominent if one.site.sentence == site.sentence),
        (one for one in fitting if one.site.sentence == site.sentence and _is_found_for(one, site)),
        (one for one in tested if one.site.sentence == site.sentence),
        prominent,
        fitting,
    )


def _is_found_for(mention: Mention, site: Site) -> bool:
    """In "if there is a card under this creature, play it", the card; but it could not be stunned."""
    if not mentions.is_found(mention.site) or site.enclosing(drafts.Has):
        return False
    if site.node.possessive:
        return CREATURE in mention.known
    return fitness.can_take(fitness.verbs_on(site), mention.known)


def _is_object(site: Site) -> bool:
    """Whether it is what an order is about, and not what a clause begins with."""
    clause = site.parent
    return bool(clause and clause.parent and isinstance(clause.parent.node, drafts.Does))


def _may_be_several(mention: Mention) -> bool:
    site = mention.site
    any_of_them = isinstance(site.node, fx.Pick) and isinstance(site.node.among, drafts.Referring)
    return not mention.single or mentions.is_an_outcome(site) or any_of_them


def _is_taken_out_of_play(site: Site) -> bool:
    verbs = site.parent.node.effects if site.parent and isinstance(site.parent.node, drafts.Shared) else ()
    return any(isinstance(verb, fx.Destroy | fx.Purge | fx.Archive) for verb in verbs)


def for_definite(site: Site, seen: list[Mention]) -> Mention | None:
    """The latest cards that were called so; or else the latest that could be. Never the card itself."""
    phrase: drafts.Definite = site.node
    fitting = [one for one in seen if not one.is_self and (phrase.plural or not one.is_group)]
    if phrase.ordinal:
        fresh = [
            one for one in fitting if one.is_a(phrase.where) and not isinstance(one.site.node, POINTING_BACK)
        ]
        return fresh[phrase.ordinal - 1] if 0 < phrase.ordinal <= len(fresh) else None
    called = [one for one in fitting if one.is_a(phrase.where)]
    copies = site.enclosing(fx.CopyOf, fx.GainTextBox)  # a card is not a copy of itself
    verb = site.enclosing(drafts.Has if copies else fx.PlayerVerb)
    apart = [one for one in called if not (verb and one.site.is_within(verb))]
    alike = [one for one in apart if one.single != phrase.plural]
    near = [one for one in (alike if phrase.plural else apart) if one.site.sentence == site.sentence]
    return _first_found(
        (one for one in near if mentions.is_prominent(one.site) and one in alike),
        (one for one in near if not isinstance(one.site.node, POINTING_BACK)),
        (one for one in alike if mentions.is_prominent(one.site)),
        alike,
        called,
        (one for one in fitting if one.could_be_a(phrase.where)),
    )


def described_card(site: Site) -> fx.Each | None:
    """For "a creature that shares a house with one of *its* neighbors": the creature being described."""
    descriptions = [above for above in site.ancestors() if isinstance(above.node, fx.Each)]
    measured = site.parent.node if site.parent else None
    if descriptions and isinstance(measured, fx.Total) and measured.quantity.startswith("printed"):
        each: fx.Each = descriptions[0].node  # "with power higher than its printed power"
    elif len(descriptions) > 1 and descriptions[0].enclosing(fx.Filter):
        each = descriptions[-1].node
    else:
        return None
    return None if each.label is None else each


def for_other(site: Site, seen: list[Mention]) -> Mention | None:
    """The latest subject or object that the described cards could otherwise include."""
    own = site.enclosing(fx.Each)
    where = own.node.where if own else ()
    anchors = [one.cards for one in seen if own and one.site.is_within(own)]
    rivals = [one for one in seen if mentions.is_prominent(one.site) and one.cards not in anchors]
    rival = _latest(one for one in rivals if _could_overlap(one, where))
    for _ in range(site.node.back):
        rivals = [one for one in rivals if rival and one.cards != rival.cards]
        rival = _latest(one for one in rivals if _could_overlap(one, where))
    return next((one for one in seen if rival and one.is_group and rival.site.parent is one.site), rival)


def _could_overlap(mention: Mention, where: tuple[fx.Filter, ...]) -> bool:
    if mention.is_self:
        return True
    sides = {
        one.player
        for one in (*where, *mention.known)
        if isinstance(one, fx.ControlledBy) and one.player in _SIDES
    }
    elsewhere = _out_of_play(mention.known) and not _out_of_play(where)
    return (
        len(sides) < 2 and not elsewhere and mention.is_a(one for one in where if isinstance(one, fx.OfType))
    )


def _out_of_play(where: tuple[fx.Filter, ...]) -> bool:
    return is_out_of_play(where) or any(isinstance(one, drafts.OutOf) for one in where)


def for_counterpart(seen: list[Mention]) -> Mention | None:
    """The latest subject or object."""
    return _latest(one for one in seen if mentions.is_prominent(one.site))


def shown_group(seen: list[Mention]) -> Mention | None:
    """The latest several cards, not counting those taken from among earlier ones."""
    groups = [one for one in seen if not one.single and mentions.is_prominent(one.site)]
    whole = (one for one in groups if not is_taken_from_a_group(one))
    return _first_found(
        whole, (one for one in groups if not contains(one.site.node, drafts.Rest, drafts.OutOf))
    )


def is_taken_from_a_group(mention: Mention) -> bool:
    """Whether it is "1 of them", "a card revealed this way" or the like."""
    node = mention.site.node
    if isinstance(node, fx.Pick) and isinstance(node.among, drafts.Definite):
        return True
    return not isinstance(node, NAMED_OUTRIGHT) and contains(
        node, drafts.Rest, drafts.OutOf, drafts.ImpliedHand
    )
