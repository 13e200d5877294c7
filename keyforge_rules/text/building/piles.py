"""Verbs that move cards into and out of hands, decks and other piles."""

from __future__ import annotations

from typing import Literal, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building import amounts
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import again, is_out_of_play, narrowed, said_of
from keyforge_rules.text.trees import changed, contains


class Destination(NamedTuple):
    """Where `Put` sends cards."""

    to: fx.Zone
    position: str = "top"
    faceup: bool = False
    depth: int = 0


def _home(zone: fx.Zone) -> fx.Zone:
    """A card goes to its owner's pile unless the text names another."""
    require(zone.pile not in ("play", "purged"))
    owners = isinstance(zone.player, fx.OwnerOf) and isinstance(zone.player.cards, drafts.Pronoun)
    return (
        fx.Zone(pile=zone.pile)
        if owners or (isinstance(zone.player, drafts.Doer) and zone.pile != "archives")
        else zone
    )


@builds
def to_pile(zone: fx.Zone) -> Destination:
    require(zone.pile != "deck")
    return Destination(_home(zone))


@builds
def to_end_of(end: str, zone: fx.Zone) -> Destination:
    require(zone.pile in ("deck", "discard"))
    return Destination(_home(zone), end)


@builds
def to_under(face: str | None, host: fx.Cards) -> Destination:
    return Destination(fx.Zone(pile="under", host=host), faceup=face == "faceup")


@builds
def put_there(
    cards: fx.Cards, where: Destination, order: str | None, zones: tuple[fx.Zone, ...] | None
) -> fx.Effect:
    cards = narrowed(cards, drafts.Located(zones=zones)) if zones else cards
    return fx.Put(cards=cards, **where._asdict(), random_order=order == "random")


@builds
def return_there(where: Destination, cards: fx.Cards) -> fx.Effect:
    return put_there(cards, where, None, None)


@builds
def put_subject(where: Destination) -> fx.Effect:
    return put_there(SUBJECT, where, None, None)


@builds
def put_back(cards: fx.Cards, order: str) -> fx.Effect:
    return put_there(cards, Destination(drafts.Back(pile="deck")), order, None)


@builds
def draw_that(cards: fx.Cards) -> fx.Effect:
    return fx.Put(cards=cards, to=fx.Zone(pile="hand", player=drafts.DOER), drawn=True)


@builds
def shuffle_into(cards: fx.Cards, zone: fx.Zone) -> fx.Effect:
    require(zone.pile == "deck")
    return put_there(cards, Destination(_home(zone), "shuffled"), None, None)


@builds
def shuffle_subject(zone: fx.Zone) -> fx.Effect:
    return shuffle_into(SUBJECT, zone)


@builds
def shuffle_back(cards: fx.Cards) -> fx.Effect:
    require(isinstance(cards, drafts.Referring))
    return shuffle_into(cards, fx.Zone(pile="deck"))


@builds
def shuffle_deck(zone: fx.Zone, *, at: Phrase) -> fx.Effect:
    require(zone.pile == "deck" and zone.player)
    return drafts.Does(player=zone.player, effect=at.mark(fx.Shuffle()))


@builds
def shuffle_own(*, at: Phrase) -> fx.Effect:
    """A bare command to shuffle may be about another's deck, if the sentence has just named that."""
    before = [word.text for word in at.sentence[: at.start]]
    decks = (before[max(place - 2, 0)] for place, word in enumerate(before) if word == "deck")
    require(
        at.words[0] != "shuffle" or {"opponent", "owner"}.isdisjoint(decks),
        'Say whose deck is shuffled, as in "your opponent shuffles their deck".',
    )
    return at.mark(fx.Shuffle())


@builds
def swap_owned_piles(one: fx.Zone, other: fx.Zone) -> fx.Effect:
    require(all(zone.player or isinstance(zone, drafts.ThatZone) for zone in (one, other)))
    return fx.SwapPiles(first=one, second=other)


@builds
def graft(cards: fx.Cards, host: fx.Cards) -> fx.Effect:
    return fx.Put(cards=cards, to=fx.Zone(pile="grafted", host=host))


@builds
def search_for(zones: tuple[fx.Zone, ...], cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    require(all(zone.pile != "play" for zone in zones))
    if isinstance(cards, drafts.OwnName):
        cards = at.mark(fx.Pick(among=fx.Each(where=(fx.Named(),))))
    return fx.Search(cards=narrowed(cards, drafts.Located(zones=zones)))


@builds
def search_and_put(zones: tuple[fx.Zone, ...], noun: Noun, where: Destination, *, at: Phrase) -> fx.Effect:
    """A search may always fail to find, so "each" is any number."""
    found = at.mark(fx.Pick(among=noun.each(), count=None))
    search, put = search_for(zones, found, at=at), put_there(again(found), where, None, None)
    return fx.Sequence(effects=(at.mark(search), at.mark(put)))


@builds
def dig_pile(verb: fx.CardVerb, end: Literal["top", "bottom"], zone: fx.Zone) -> fx.Effect:
    require(zone.pile in ("deck", "discard"))
    return changed(verb, cards=fx.Top(zone=zone, end=end))


@builds
def dig_at_random(verb: fx.CardVerb, zone: fx.Zone) -> fx.Effect:
    return changed(verb, cards=fx.Pick(among=fx.Each(zones=(zone,)), random=True))


@builds
def dig_until(effect: fx.Effect, condition: fx.Condition, stop: str | None) -> fx.Effect:
    require(not contains(condition, drafts.DidIt))
    return fx.Until(effect=effect, condition=condition, may_stop=stop == "by choice")


@builds
def draw_until(condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    return dig_until(at.mark(fx.Draw()), condition, None)


def _own_hand() -> fx.Cards:
    return fx.Each(zones=(fx.Zone(pile="hand", player=drafts.DOER),))


@builds
def discard_until(condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    return dig_until(at.mark(fx.Discard(cards=fx.Pick(among=_own_hand()))), condition, None)


@builds
def draw_up_to(size: int) -> fx.Effect:
    return fx.Draw(amount=amounts.taken_from_number(size, fx.Count(cards=_own_hand())))


@builds
def discard_down_to(kept: int) -> fx.Effect:
    return fx.Discard(
        cards=fx.Pick(among=_own_hand(), count=amounts.minus(fx.Count(cards=_own_hand()), kept))
    )


@builds
def take_into_hand(cards: fx.Cards, zone: fx.Zone) -> fx.Effect:
    require(zone.pile == "hand")
    return put_there(cards, to_pile(zone), None, None)


@builds
def discard_at_random_until(condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    return dig_until(at.mark(fx.Discard(cards=fx.Pick(among=_own_hand(), random=True))), condition, None)


@builds
def dig_deck(verb: fx.CardVerb, zone: fx.Zone) -> fx.Effect:
    require(zone.pile == "deck")
    return dig_pile(verb, "top", zone)


@builds
def dig_into(end: Literal["top", "bottom"], zone: fx.Zone, to: fx.Zone, *, at: Phrase) -> fx.Effect:
    require(zone.pile == "deck" and to.pile == "discard")
    require(to.player is None or type(to.player) is type(zone.player))
    return dig_pile(at.mark(fx.Discard(cards=SUBJECT)), end, zone)


@builds
def both_ends(zone: fx.Zone, *, at: Phrase) -> fx.Cards:
    """For "the top and bottom cards of your deck"."""
    owner = zone.player and unlabelled(zone.player)
    require(zone.pile in ("deck", "discard") and owner in (fx.YOU, fx.OPPONENT))
    ends = (fx.Top(zone=zone), fx.Top(zone=changed(zone, player=owner), end="bottom"))
    return fx.Together(parts=tuple(map(at.mark, ends)))


@builds
def discard_so_many(count: fx.Amount, *, at: Phrase) -> fx.Effect:
    hand = drafts.Located(zones=(at.mark(drafts.ImpliedHand(pile="hand", player=drafts.DOER)),))
    return fx.Discard(cards=at.mark(fx.Pick(among=at.mark(fx.Each(where=(hand,))), count=count)))


@builds
def put_other_back(cards: fx.Cards) -> fx.Effect:
    """Several could go back as they were, or in any order."""
    require(getattr(cards, "just_one", False))
    return put_back(cards, "any")


@builds
def to_end_of_own(end: str) -> Destination:
    """A card goes only to its owner's deck (LEAVE-1)."""
    return Destination(fx.Zone(pile="deck"), end)


@builds
def take_and_send(cards: fx.Cards, where: Destination) -> fx.Effect:
    """For "take the top card of your deck and put it in your archives"."""
    require(
        isinstance(cards, fx.Top) or is_out_of_play(said_of(cards))
    )  # to take one in play is to control it
    return put_there(cards, where, None, None)
