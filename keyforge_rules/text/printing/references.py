"""Cards that are spoken of again: the most natural phrase that a reader would take rightly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text.narrowing import CREATURE, again, is_single, said_of, side_in
from keyforge_rules.text.printing import nouns, selectors
from keyforge_rules.text.printing.discourse import Discourse, Mention
from keyforge_rules.text.printing.words import PILES, Phrase, ordinal, possessive

_PARTICIPLES: dict[type[fx.Node], str] = {
    kind: verb.participles[0] for kind, verb in VERBS.items() if verb.participles
}
_BEFORE_A_NOUN = ("archived", "chosen", "destroyed", "discarded", "purged", "revealed")


def participle_for(cards: fx.Cards | None, cx: Discourse) -> str | None:
    """What was done to the cards, if they are those that an effect affected or a "choose" chose."""
    if isinstance(cards, fx.Together):
        words = {participle_for(part, cx) for part in cards.parts}
        return words.pop() if len(words) == 1 else None
    if not isinstance(cards, fx.Those):
        return None
    origin = cx.labelled.get(cards.of)
    if cards.role == "destroyed":
        return "destroyed"
    if isinstance(origin, fx.Destroy) and _is_the_only_sacrifice(origin, cx):
        return "sacrificed"
    if isinstance(origin, fx.Put):
        return _how_put(origin, cx)
    if isinstance(origin, fx.Effect):
        return _PARTICIPLES.get(type(origin), "affected")
    return None


def _how_put(put: fx.Put, cx: Discourse) -> str:
    """Where other cards are put elsewhere, "returned" would take in those too."""
    pile = put.to.pile
    if put.position == "shuffled" or pile in ("archives", "grafted"):
        return {"archives": "archived", "grafted": "grafted"}.get(pile, "shuffled")
    ends = {(node.to.pile, node.position) for node in cx.nodes if isinstance(node, fx.Put)}
    if len(ends) == 1 or pile == "under":
        return "returned"
    if pile == "deck":
        return f"put on {'top' if put.position == 'top' else 'the bottom'} of a deck"
    return f"put into a {PILES.get(pile, pile)}"


def _is_the_only_sacrifice(verb: fx.Destroy, cx: Discourse) -> bool:
    """Whether "destroyed this way" would take in an enemy's cards too, which no later words ask after."""
    others = [node for node in cx.nodes if isinstance(node, fx.Destroy | fx.DealDamage) and node is not verb]
    apart = others and all(one.label is None and side_in(said_of(one.cards)) != fx.YOU for one in others)
    return bool(apart) and side_in(said_of(verb.cards)) == fx.YOU


def fell_when_flipped(each: fx.Each, cx: Discourse) -> bool:
    """Whether they are the tokens whose other side could not stay in play, and so were discarded."""
    others = any(isinstance(node, fx.Discard) for node in cx.nodes)
    return (
        participle_for(each.among, cx) == "flipped"
        and each.zones == (fx.Zone(pile="discard"),)
        and not others
    )


def was_chosen(cards: fx.Cards | None, cx: Discourse) -> bool:
    """Whether they are the object of a "choose"."""
    return isinstance(cards, fx.Those) and any(
        isinstance(node, fx.Choose) and node.what.label == cards.of for node in cx.nodes
    )


def object_of(cards: fx.Cards | None, cx: Discourse) -> fx.Cards | None:
    """The words' own selector for the cards that an effect affected."""
    seen = set()
    while isinstance(cards, fx.Those) and cards.of not in seen:
        seen.add(cards.of)
        origin = cx.labelled.get(cards.of)
        if isinstance(origin, fx.Cards):
            return origin
        cards = origin.cards if isinstance(origin, fx.CardVerb | fx.Event) else None
    return cards


def reference(cards: fx.Cards, cx: Discourse, *, owning: bool = False) -> Phrase:
    """The card's name, "it", "that creature" or the like. With `owning`, its possessive."""
    if cards == cx.silent:
        cx.silent = None
        return Phrase("")
    if isinstance(cards, fx.Those) and isinstance(unsaid := cx.unsaid.pop(cards.of, None), fx.Cards):
        return selectors.whose(unsaid, cx) if owning else selectors.cards(unsaid, cx)
    if isinstance(cards, fx.Those) and cards.of in cx.described:
        return Phrase("its" if owning else "it")
    mention = cx.last_mention(cards)
    if mention and mention.one_by_one and mention.clause == cx.clause and cx.rank and not mention.points_back:
        return Phrase("its" if owning else "it")  # each card in turn, within its own clause
    if mention and _takes_pronoun(mention, cx, owning):
        cx.note(
            replace(mention, points_back=True, is_group=False, is_party=False, group=None, only_chosen=False)
        )
        return Phrase(("it", "its", "them", "their")[2 * (not mention.single) + owning], not mention.single)
    phrase = _in_full(cards, mention, cx)
    if not owning:
        return phrase
    return Phrase({"it": "its", "them": "their"}.get(phrase.text) or possessive(phrase.text), phrase.plural)


def all_of_them(group: fx.Together, cx: Discourse) -> Phrase | None:
    """As in "those creatures", for cards that were brought up one by one, if that would cover just them."""
    for noun in ((CREATURE,), ()):
        covered = cx.definite_means(noun, plural=True)
        meant = [one.cards for one in covered]
        if Counter(meant) == Counter(group.parts) or meant == [group.replace(label=None)]:
            places = [[one.cards for one in cx.mentions].index(part) for part in group.parts]
            if places == sorted(places):
                cards = again(group) if group.label else group
                cx.note(Mention(cards, noun, single=False, points_back=True))
                return Phrase(f"those {nouns.short_noun(noun, True)}", True)
    return None


def _takes_pronoun(mention: Mention, cx: Discourse, owning: bool) -> bool:
    covered = cx.pronoun_means(plural=not mention.single, possessive=owning)
    if [one.cards for one in covered] != [mention.cards]:
        return False
    (meant,) = covered
    if meant.clause == cx.clause and not (owning or cx.in_test):
        return False
    if owning and meant.clause != cx.clause and any(isinstance(one, fx.Beside) for one in meant.known):
        return False  # after "one of its neighbors", "its" may well be the same card's again
    if mention.is_self:
        others = (one for one in cx.mentions if one.single and not (one.is_self or one.rank))
        rivals = (one for one in others if not one.in_test or isinstance(one.cards, fx.Foe))
        contested = any(one.sentence >= cx.sentence - 1 for one in rivals)
        return meant.sentence == cx.sentence and not meant.rank and not contested
    return meant.sentence == cx.sentence or cx.in_test or not mention.known or owning


def _in_full(cards: fx.Cards, mention: Mention | None, cx: Discourse) -> Phrase:
    if isinstance(cards, fx.Foe):
        cx.note(Mention(fx.Those(of=cards.label) if cards.label else cards, (CREATURE,), points_back=True))
        if isinstance(cards.of, fx.Those):
            return Phrase("the attacked creature")
        return Phrase(f"the creature {own_name(cards.of, cx)} fights")
    if not isinstance(cards, fx.Those):
        cx.note(Mention(cards, is_self=True))
        return Phrase(own_name(cards, cx))
    participle = participle_for(cards, cx)
    if mention and not (participle and mention.points_back and participle in _BEFORE_A_NOUN):
        phrase = _definite(mention, cx)
        if phrase or not participle:
            cx.note(
                replace(
                    mention, points_back=True, is_group=False, is_party=False, group=None, only_chosen=False
                )
            )
            return phrase or Phrase("it" if mention.single else "them", not mention.single)
    if participle:
        return so_treated(cards, participle, cx)
    origin = cx.labelled.get(cards.of)
    if cards.role == "other":
        is_source = isinstance(origin, fx.Event) and origin.cause in ("splash-attack", "splash", "assault")
        return Phrase("the attacker" if is_source else "the attacked creature")
    return Phrase(
        "the attacker" if isinstance(origin, fx.Event) and origin.acts == ("fight",) else "that card"
    )


def own_name(cards: fx.Cards, cx: Discourse) -> str:
    """What the text calls the card that bears it, its host, or its giver."""
    name, kind, noun, _ = cx.voice
    if isinstance(cards, fx.Host):
        return f"this {'creature' if noun == 'card' and kind != 'attached' else noun}"
    if isinstance(cards, fx.Giver):
        return name or "the card that gave this ability"
    if kind == "granted":
        return f"this {noun}"
    return name or f"this {noun if kind == 'card' else 'upgrade'}"


def _definite(mention: Mention, cx: Discourse) -> Phrase | None:
    plural = not mention.single
    for filters in _ways_to_call(mention):
        if [one.cards for one in cx.definite_means(filters, plural=plural)] == [mention.cards]:
            article = "the" if len(filters) > 1 else "those" if plural else "that"
            return Phrase(f"{article} {nouns.short_noun(filters, plural)}", plural)
    kind = _kind_in(mention.known)
    choices = sum(isinstance(node, fx.Choose) and isinstance(node.what, fx.Cards) for node in cx.nodes)
    if was_chosen(mention.cards, cx) and (choices == 1 or plural):
        return Phrase(f"the chosen {nouns.short_noun(kind, plural)}", plural)
    place = None if plural else cx.place_among(mention, kind)
    return Phrase(f"the {ordinal(place)} {nouns.short_noun(kind, False)}") if place else None


def _kind_in(known: tuple[fx.Filter, ...]) -> tuple[fx.Filter, ...]:
    return tuple(one for one in known if isinstance(one, fx.OfType))[:1]


def _ways_to_call(mention: Mention) -> Iterator[tuple[fx.Filter, ...]]:
    kind = _kind_in(mention.known)
    yield kind
    yield from ((*kind, one) for one in mention.known if nouns.adjective(one) and one not in kind)


def so_treated(cards: fx.Those, participle: str, cx: Discourse) -> Phrase:
    """As in "the discarded card"."""
    source = object_of(cards, cx)
    kind = _kind_in(said_of(source))
    looped = any(isinstance(node, fx.Until | fx.Times | fx.EachPlayer) for node in cx.nodes)
    single = cards.role == "last" or (is_single(source) and not looped)
    cx.note(Mention(cards, kind, single, points_back=True))
    if " " in participle and cards.role != "last":
        return Phrase(f"the {nouns.short_noun(kind, not single)} {participle} this way", not single)
    last = "last " if cards.role == "last" else ""
    return Phrase(f"the {last}{participle} {nouns.short_noun(kind, not single)}", not single)
