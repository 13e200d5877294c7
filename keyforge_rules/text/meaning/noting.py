"""Keeping track of the cards that a draft mentions, for later references to choose from."""

from __future__ import annotations

from dataclasses import replace

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.antecedents import Rank
from keyforge_rules.text.meaning.context import Context, Noted
from keyforge_rules.text.meaning.mentions import PREDICATIONS, Site
from keyforge_rules.text.narrowing import CREATURE, is_one_for_each_player, is_single, said_of


def note(cx: Context, mention: Noted) -> None:
    """Record cards as spoken of at the mention's site, with what that place says of them."""
    site = mention.site
    if site.node.label is None or not (
        mention.is_self or site.field == "among" or mentions.speaks_of_cards(site)
    ):
        return
    role = site.parent if site.parent and isinstance(site.parent.node, fx.Each) else site
    above = role.parent.node if role.parent else None
    if isinstance(above, fx.Event):
        mention.is_party = above.cards is not None and above.other is not None
        if above.label is not None and not mention.is_self:
            mention.cards = fx.Those(of=above.label, role="other" if role.field == "other" else "main")
    elif isinstance(above, drafts.About) and isinstance(above.said, fx.Is):
        mention.known += above.said.where
    elif isinstance(
        mentions.first_verb(site), fx.Play | fx.PutIntoPlay | fx.Attach
    ):  # it is no longer in its pile
        mention.known = tuple(one for one in mention.known if not isinstance(one, drafts.Located))
    clause = site.enclosing(*PREDICATIONS, fx.PlayerVerb, fx.Event) or site
    mention.sentence, mention.clause = site.sentence, id(clause)
    mention.rank = Rank.PROMINENT if mentions.is_prominent(site) else Rank.MINOR
    mention.in_test = site.enclosing(fx.Condition, fx.Event) is not None
    mention.only_chosen = mentions.is_only_chosen(site)
    mention.group = next((one for one in cx.mentions if one.is_group and one.site is site.parent), None)
    for earlier in cx.mentions:
        earlier.group = mention if mention.is_group and earlier.site.parent is site else earlier.group
    cx.mentions.append(mention)


def note_self(cx: Context, site: Site) -> None:
    """Record the card itself as spoken of."""
    note(cx, Noted(site=site, cards=cx.bound(site.node), is_self=True))


def note_first(cx: Context, site: Site) -> None:
    """Record a noun phrase, or a verb such as "draw", that brings cards up."""
    node = site.node
    if isinstance(node, fx.MakeToken | fx.Draw):
        token = (CREATURE, fx.InState(state="token")) if isinstance(node, fx.MakeToken) else ()
        note(cx, Noted(site=site, cards=fx.Those(of=node.label), known=token, single=node.amount == fx.ONE))
        return
    narrowed = next(
        (one for one in cx.mentions if one.site.field == "among" and one.site.is_within(site)), None
    )
    single = (is_single(node) and not is_one_for_each_player(node)) or mentions.is_counted_out(site)
    mention = Noted(
        site=site,
        cards=fx.Host() if site.enclosing(fx.AttachesTo) else fx.Those(of=node.label),
        known=said_of(node) + (narrowed.known if narrowed else ()),
        single=single,
        size=_size_of(node),
        one_by_one=not single and not _is_counted(site),
        is_group=isinstance(node, fx.Together),
        is_sample=mentions.is_taken_from_a_group(site),
    )
    note(cx, mention)


def _size_of(cards: fx.Cards) -> int | None:
    if isinstance(cards, fx.Together):
        return len(cards.parts) if all(map(is_single, cards.parts)) else None
    if isinstance(cards, drafts.Counted) and cards.comparison == "==":
        return getattr(cards.amount, "value", None)
    count = getattr(cards, "count", None)
    return count.value if isinstance(count, fx.Number) and count != fx.ONE else None


def _is_counted(site: Site) -> bool:
    """Whether it is several cards by number, as "2 creatures" and "the top 3 cards" are."""
    node = site.node
    if isinstance(node, fx.Top):
        return node.count != fx.ONE
    if isinstance(node, fx.Ranked):
        return node.count not in (None, fx.ONE)
    return isinstance(node, fx.Pick) and node.count != fx.ONE and not node.one_of_each


def as_seen(cx: Context, site: Site, *, plural: bool) -> list[Noted]:
    """The mentions in view. Once a loop is over, the one card of each of its rounds has become several."""
    seen = cx.seen_from(site)
    return [
        replace(one, single=False, one_by_one=True)
        if one.single
        and not one.is_self
        and (not one.points_back or _is_of_its_loop(cx, one))
        and (mentions.is_repeated(one.site, site) or (plural and mentions.may_be_several(one.site)))
        else one
        for one in seen
    ]


def _is_of_its_loop(cx: Context, reference: Noted) -> bool:
    """Whether it stands for a card that its own loop has brought up, as in "for each token, flip it"."""
    loop = reference.site.enclosing(drafts.Per, fx.Times, fx.Until)
    return loop is not None and all(one.site.is_within(loop) for one in cx.mentions if one.is_same(reference))
