"""Words for cards that the text has already brought up. Binding works out which they are."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.trees import changed, contains

ONLY_ONE = ("leftmost", "rightmost", "center")
_LINKS = frozenset(("of", "with", "that", "on", "in", "from", "to", "under"))


@builds
def own_name(is_own: bool) -> fx.Cards:
    require(is_own)
    return drafts.OwnName()


@builds
def this_card(noun: str) -> fx.Cards:
    return drafts.ThisCard(noun=noun)


@builds
def attached_card(noun: str, *, at: Phrase) -> fx.Cards:
    """But "upgraded creatures", and "each upgraded creature", are any that have an upgrade."""
    require(not at.words[-1].endswith("s"))
    return this_card(noun)


@builds
def own_host(noun: str, upgrade: fx.Cards) -> fx.Cards:
    require(isinstance(upgrade, drafts.OwnName) or getattr(upgrade, "noun", None) in ("upgrade", "card"))
    require(noun in ("creature", "artifact"))
    return this_card("host")


@builds
def plural_pronoun() -> fx.Cards:
    return drafts.Pronoun(plural=True)


@builds
def attacker() -> fx.Cards:
    return drafts.Fought(attacker=True)


@builds
def its() -> fx.Cards:
    return drafts.Pronoun(possessive=True)


@builds
def their() -> fx.Cards:
    return drafts.Pronoun(plural=True, possessive=True)


@builds
def card_possessor(cards: fx.Cards, *, at: Phrase) -> fx.Cards:
    require(_LINKS.isdisjoint(at.words[1:]) and not isinstance(cards, drafts.Pronoun))
    return cards


@builds
def definite(noun: Noun) -> drafts.Definite:
    require(not any(contains(one, drafts.Other, drafts.OutOf, drafts.Located) for one in noun.where))
    return drafts.Definite(where=noun.filters, plural=noun.plural)


@builds
def both_such(noun: Noun) -> fx.Cards:
    require(not comes_in_pairs(noun.each()))
    return so_many_such(2, noun)


def comes_in_pairs(cards: fx.Cards) -> bool:
    """Whether "both" can count them with no earlier words, as it can neighbors and flank creatures."""
    tests = cards.where if isinstance(cards, fx.Each) else ()
    return any(isinstance(one, fx.Beside) or one == fx.InState(state="flank") for one in tests)


@builds
def so_many_such(count: int, noun: Noun) -> fx.Cards:
    require(noun.plural and count > 1)
    return changed(definite(noun), count=count)


@builds
def both_of_them() -> fx.Cards:
    return drafts.Pronoun(plural=True, count=2)


@builds
def both_of(cards: fx.Cards) -> fx.Cards:
    return all_so_many_of(2, cards)


@builds
def all_so_many_of(count: int, cards: fx.Cards, *, at: Phrase | None = None) -> fx.Cards:
    between = at and any(word.text == "between" for word in at.sentence[: at.start])
    require(not between, 'Name them, as in "this creature and its neighbors".')
    require(isinstance(cards, drafts.Pronoun | drafts.Definite) and cards.plural and not cards.count)
    return changed(cards, count=count)


@builds
def all_so_many(count: int) -> fx.Cards:
    require(count > 1)
    return drafts.Pronoun(plural=True, count=count)


@builds
def that_one() -> fx.Cards:
    return drafts.Definite()


@builds
def definite_treated_by(noun: Noun, outcome: fx.Filter) -> fx.Cards:
    result = getattr(outcome, "cards", None)
    require(isinstance(result, drafts.Result) and not (result.to or result.source))
    assert isinstance(result, drafts.Result)
    return changed(definite(noun), verb=result.verb, player=result.player)


@builds
def now_controlled_by(noun: Noun, player: fx.Player) -> fx.Cards:
    require(not noun.plural)
    return changed(definite(noun), verb="received", player=player)


@builds
def one_treated_by(outcome: fx.Filter, *, at: Phrase) -> fx.Cards:
    return definite_treated_by(Noun(at.new_label(), at.words[1] == "ones"), outcome)


@builds
def other_player(*, at: Phrase) -> fx.Player:
    return fx.Opponent(of=at.mark(drafts.PlayerPronoun(usual=fx.YOU)))


@builds
def the_definite(noun: Noun, *, at: Phrase) -> fx.Cards:
    require(at.words[1] not in ONLY_ONE)
    return definite(noun)


@builds
def that_other(noun: Noun) -> fx.Cards:
    return definite(noun)


@builds
def either_definite(noun: Noun) -> fx.Cards:
    require(not noun.filters)
    return changed(definite(noun), plural=True)


@builds
def definite_so_treated(verb: str, noun: Noun) -> fx.Cards:
    return changed(definite(noun), verb=verb)


@builds
def definite_by_order(ordinal: int, noun: Noun) -> fx.Cards:
    return changed(definite(noun), ordinal=ordinal)


@builds
def last_so_treated(verb: str, noun: Noun) -> fx.Cards:
    return changed(definite(noun), verb=verb, ordinal=-1)


@builds
def remainder(*, at: Phrase) -> fx.Cards:
    just_one = at.words[-1] in ("other", "one") and at.words[0] == "the"
    return drafts.Rest(remainder=True, just_one=just_one, size=1 if just_one else None)


@builds
def so_many_left(count: int) -> fx.Cards:
    require(count > 1)
    return drafts.Rest(remainder=True, size=count)


@builds
def among_such(noun: Noun, *, at: Phrase) -> fx.Filter:
    require(noun.plural and noun.where)
    return drafts.OutOf(cards=at.mark(definite(noun)))


@builds
def other_fighter() -> fx.Cards:
    return drafts.Fought(other=True)


@builds
def one_by_order(ordinal: int) -> fx.Cards:
    return drafts.Definite(ordinal=ordinal)


@builds
def reflexive() -> fx.Cards:
    return drafts.Pronoun(reflexive=True)


@builds
def foe(fighter: fx.Cards, *, at: Phrase) -> fx.Cards:
    at.take("tense")  # a foe is the one that it last fought
    attacks = at.words[-1] in ("attacks", "attacked", "attacking")
    return fx.Foe(of=drafts.Attacking(cards=fighter) if attacks else fighter)


@builds
def attacker_of(defender: fx.Cards) -> fx.Cards:
    require(isinstance(defender, drafts.OwnName | drafts.ThisCard | drafts.Pronoun))
    return attacker()


@builds
def fought_by(fighter: fx.Cards, negation: str | None, *, at: Phrase) -> fx.Filter:
    """For "that this creature is not fighting"."""
    require(negation)  # "the creature it is fighting" is a reference
    return fx.Non(filters=(fx.Among(cards=foe(fighter, at=at)),))
