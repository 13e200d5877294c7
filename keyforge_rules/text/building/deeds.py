"""Events of tokens, faces, places and control, and the other deeds that need more than a name."""

from __future__ import annotations

from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Act, EntryState
from keyforge_rules.text import drafts
from keyforge_rules.text.building.changes import modifying, treacherous
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.events import Fields, done_to, happening_of, nth_done, provided_that
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import again, is_single, narrowed, said_of
from keyforge_rules.text.trees import changed, contains, filled

_FACES: dict[str | None, Literal["up", "down"]] = {"faceup": "up", "facedown": "down"}
_IN_OWN_TURN = fx.PlayerIs(player=SOMEONE, state="active")
"""The active player does all that cards call for (TEXT-3), so this is what "you destroy" comes to."""


# Faces


@builds
def being_flipped(face: str | None) -> fx.Event:
    return happening_of("flip", {"face": _FACES.get(face)})


@builds
def either_face(*faces: str) -> str:
    require(len(set(faces)) != 1)
    return "either"


@builds
def flipping(cards: fx.Cards, face: str) -> fx.Event:
    return changed(being_flipped(face), cards=cards)


@builds
def flipping_nth(ordinal: int, noun: Noun, face: str, *, at: Phrase) -> fx.Event:
    return nth_done(being_flipped(face), ordinal, noun, at=at)


@builds
def becoming_token() -> fx.Event:
    return being_flipped("facedown")


# Control and place


@builds
def former_controller(cards: fx.Cards) -> fx.Player:
    return drafts.PastController(cards=cards, previous=True)


@builds
def control_fixed(cards: fx.Cards) -> fx.Ability:
    return drafts.Has(subject=cards, abilities=(fx.Cannot(event=being_taken(None)),))


@builds
def control_unswappable(cards: fx.Cards) -> fx.Ability:
    return drafts.Has(subject=cards, abilities=(fx.Cannot(event=happening_of("swap", {"control": True})),))


@builds
def losing_control(cards: fx.Cards) -> fx.Event:
    return fx.Event(acts=("take control",), cards=cards, victim=SOMEONE)


@builds
def giving_control(*parts: object) -> fx.Event:
    """There is only one other player to give it to."""
    receiver = unlabelled(first(fx.Player, parts))
    require(receiver == fx.OPPONENT, 'Say "after you take control of …", which covers a gift too.')
    return changed(losing_control(first(fx.Cards, parts)), where=_IN_OWN_TURN)


@builds
def giving_away(cards: fx.Cards) -> fx.Event:
    return giving_control(fx.OPPONENT, cards)


@builds
def control_changes(cards: fx.Cards) -> fx.Event:
    return fx.Event(acts=("take control",), cards=cards)


@builds
def being_taken(player: fx.Player | None) -> fx.Event:
    return happening_of("take control", {"player": player})


@builds
def being_lost(player: fx.Player) -> fx.Event:
    return happening_of("take control", {"victim": player})


@builds
def being_swapped(other: fx.Cards | None) -> fx.Event:
    return happening_of("swap", {"other": other})


@builds
def swapping(control: str | None, cards: fx.Cards, other: fx.Cards | None) -> fx.Event:
    """One swap is one deed, though it is of two cards."""
    if isinstance(cards, fx.Together) and other is None and len(cards.parts) == 2:
        cards, other = cards.parts
    elif isinstance(cards, fx.Pick) and cards.count == fx.Number(value=2):
        cards = changed(cards, count=fx.ONE)
    return fx.Event(acts=("swap",), cards=cards, other=other, control=bool(control), together=True)


@builds
def control_swapped(cards: fx.Cards, other: fx.Cards | None) -> fx.Event:
    return swapping("control", cards, other)


@builds
def sides_swapped(cards: fx.Cards, *, at: Phrase) -> fx.Event:
    require(not at.words[-2].endswith("s"))  # one card that "swaps sides" merely changes control
    return control_swapped(cards, None)


@builds
def being_swapped_anyhow() -> fx.Event:
    return being_swapped(None)


@builds
def changing_sides(card: fx.Cards) -> fx.Effect:
    require(not getattr(card, "plural", False))
    if not isinstance(card, drafts.Referring | drafts.OwnName | drafts.ThisCard | fx.Foe):
        require(is_single(card))
        return drafts.Paragraph(sentences=(fx.Choose(what=card), _to_the_other_side(again(card))))
    return _to_the_other_side(card)


def _to_the_other_side(card: fx.Cards) -> fx.Effect:
    return drafts.Does(player=fx.Opponent(of=fx.ControllerOf(cards=card)), effect=fx.TakeControl(cards=card))


@builds
def entering_under(player: fx.Player) -> fx.Event:
    return happening_of("enter play", {"cards": narrowed(SUBJECT, fx.ControlledBy(player=player))})


@builds
def pair_swapped(count: int, noun: Noun) -> fx.Event:
    require(count == 2)
    return swapping(None, noun.each(), None)


# What the active player does, though it happens to a card


@builds
def causing_destruction(cards: fx.Cards, means: Fields | None = None) -> fx.Event:
    return _causing("destroy", cards, means)


def _causing(act: Act, cards: fx.Cards | None, means: Fields | None) -> fx.Event:
    """In "you destroy a creature with splash-attack", the keyword is the means."""
    require(not cards or fx.WithKeyword(keyword="splash-attack") not in said_of(cards))
    return fx.Event(acts=(act,), cards=cards, where=_IN_OWN_TURN, **(means or {}))


@builds
def sacrificing(cards: fx.Cards) -> fx.Event:
    own = narrowed(cards, fx.ControlledBy(player=SOMEONE))
    return changed(causing_destruction(own), cause="ability")


@builds
def causing_damage(kind: Fields | None, cards: fx.Cards | None, means: Fields | None) -> fx.Event:
    require(not (kind and means))
    return _causing("damage", cards, kind or means)


@builds
def damaging_them(cards: fx.Cards) -> fx.Event:
    return causing_damage(None, cards, None)


@builds
def returning_to_hand(cards: fx.Cards) -> fx.Event:
    require(not contains(cards, drafts.Located))
    return changed(_causing("enter pile", cards, None), to="hand", zone=fx.Zone(pile="play"))


@builds
def by_any_ability(event: fx.Event) -> fx.Event:
    """Nothing else does such things."""
    return event


@builds
def by_ability_of(event: fx.Event, player: fx.Player) -> fx.Event:
    return changed(event, by=player)


@builds
def set_aside_by(player: fx.Player, *, at: Phrase) -> fx.Event:
    return happening_of("archive" if at.words[0] == "archived" else "purge", {"by": player})


# Tokens


@builds
def making_more(player: fx.Player, times: int, name: str, *, at: Phrase) -> fx.Ability:
    """For "you make twice as many token creatures"."""
    require(name == "any" and unlabelled(player) in (fx.YOU, fx.OPPONENT))
    making = fx.MakeToken(player=player, amount=fx.Number(value=times))
    return fx.Replacement(event=at.mark(fx.Event(acts=("make token",), player=player)), effect=making)


@builds
def made_for(noun: Noun, maker: fx.Player, receiver: fx.Player) -> fx.Ability:
    """Tokens that enter play under the other player's control have treachery."""
    require((unlabelled(maker), unlabelled(receiver)) == (fx.OPPONENT, fx.YOU))
    require(fx.InState(state="token") in noun.where)
    tokens = narrowed(noun.each(), drafts.Played(player=maker, act="make token"))
    return drafts.Has(subject=tokens, abilities=modifying(treacherous()))


@builds
def having_entered(cards: fx.Cards, states: tuple[EntryState, ...]) -> fx.Effect:
    require(isinstance(cards, drafts.Pronoun | drafts.Definite))
    return drafts.Amendment(what="enter so", states=states, among=cards)


# Piles


@builds
def entering_pile(to: fx.Zone, source: fx.Zone | str | None = None) -> fx.Event:
    """Only a player's own cards go to their piles, so "its owner's" says nothing more."""
    require(to.pile not in ("play", "under", "grafted"))
    anyones = to.player is None or isinstance(to.player, fx.PickPlayer | fx.OwnerOf | drafts.Doer)
    if source is not None and to.pile == "discard":
        own = SUBJECT if anyones else narrowed(SUBJECT, fx.OwnedBy(player=to.player))
        if isinstance(source, str):
            return happening_of("enter discard", {"cards": own})
        if source.pile in ("hand", "deck", "archives"):
            return happening_of("discard", {"cards": own, "zone": source})
    zone = fx.Zone(pile="play") if isinstance(source, str) else source
    return happening_of("enter pile", {"to": to.pile, "player": None if anyones else to.player, "zone": zone})


@builds
def recovering(cards: fx.Cards) -> fx.Event:
    return fx.Event(acts=("enter pile",), cards=cards, zone=fx.Zone(pile="discard"), to="hand")


# Amounts


@builds
def one_chain(act: Act) -> fx.Event:
    return drafts.EachCounter(acts=(act,))


@builds
def some_chains(act: Act) -> fx.Event:
    return fx.Event(acts=(act,))


@builds
def at_least_so_much(act: Act, least: int) -> fx.Event:
    require(least > 1)
    return fx.Event(acts=(act,), least=least)


@builds
def paying(*payee: fx.Player) -> fx.Event:
    require(all(unlabelled(one) in (fx.YOU, fx.OPPONENT) for one in payee))
    return drafts.Paying(acts=("pay",), victim=payee[0]) if payee else fx.Event(acts=("pay",))


@builds
def entering_state(state: str) -> fx.Event:
    return fx.Event(acts=(f"become {state}",))


@builds
def counters_removed(*parts: object) -> fx.Event:
    player = parts[0] if isinstance(parts[0], fx.Player) else None
    removing = changed(first(fx.Event, parts), acts=("remove counters",), label=None)
    return changed(removing, player=player, cards=first(fx.Cards, parts))


@builds
def counters_barred(counter: str, cards: fx.Cards, act: Act = "place counters") -> fx.Ability:
    event = happening_of(act, {"counter": None if counter == "any" else counter})
    return drafts.Has(subject=cards, abilities=(fx.Cannot(event=event),))


@builds
def counters_fixed(counter: str, cards: fx.Cards) -> fx.Ability:
    return counters_barred(counter, cards, "remove counters")


@builds
def tide_fixed() -> fx.Ability:
    return fx.Cannot(event=fx.Event(acts=("raise tide",)))


@builds
def keys_fixed() -> fx.Ability:
    return fx.Cannot(event=fx.Event(acts=("unforge",)))


@builds
def keys_barred() -> fx.Ability:
    return fx.Cannot(event=fx.Event(acts=("forge",)))


@builds
def gains_barred(what: str) -> fx.Ability:
    return fx.Cannot(event=fx.Event(acts=("gain" if what == "amber" else "gain chains",)))


@builds
def leaves_only_destroyed() -> tuple[fx.Ability, ...]:
    """Every other way out of play is forbidden."""
    from_play = {"zone": fx.Zone(pile="play")}
    piles = (happening_of("enter pile", {"to": pile, **from_play}) for pile in ("hand", "deck"))
    acts: tuple[Act, ...] = ("archive", "purge", "place under")
    return tuple(fx.Cannot(event=event) for event in (*piles, *map(happening_of, acts)))


# Surviving


def _survived(event: fx.Event, at: Phrase) -> fx.Event:
    event = at.mark(event)
    card = fx.Those(of=event.label, role="main" if event.cards == SUBJECT else "other")
    return provided_that(event, fx.Exists(cards=fx.Each(among=card, zones=(fx.Zone(pile="play"),))))


@builds
def surviving(event: fx.Event, *, at: Phrase) -> fx.Event:
    kills = event.acts == ("destroy",) and event.other == SUBJECT and event.cause in (None, "fight")
    require(kills or event.acts in (("fight",), ("damage",), ("flip",)))
    return _survived(event, at)


@builds
def surviving_attack(*, at: Phrase) -> fx.Event:
    return _survived(fx.Event(acts=("fight",), other=SUBJECT), at)


@builds
def surviving_own_attack(*, at: Phrase) -> fx.Event:
    return _survived(happening_of("fight"), at)


@builds
def surviving_damage(*, at: Phrase) -> fx.Event:
    return _survived(happening_of("damage"), at)


@builds
def surviving_fights(cards: fx.Cards, *, at: Phrase) -> tuple[fx.Event, ...]:
    """As the attacker, or as the defender."""
    roles = (_survived(happening_of("fight"), at), surviving_attack(at=at))
    return tuple(filled(event, drafts.Subject, cards) for event in roles)


@builds
def having_become(event: fx.Event) -> fx.Event:
    """To become damaged is not just to be dealt damage: one that is damaged already does not."""
    require(event.acts != ("damage",))
    return event


@builds
def gaining_with(reaper: fx.Cards) -> fx.Event:
    return fx.Event(acts=("gain",), cause="reap", cards=reaper)


@builds
def reaper_gaining(reaper: fx.Cards) -> fx.Event:
    """What a creature "gains" by reaping, the player who reaps with it does."""
    return gaining_with(reaper)


@builds
def made_under(tokens: fx.Cards, player: fx.Player) -> fx.Event:
    """Whoever makes a token has it (TOKEN-2)."""
    return done_to(fx.Event(acts=("make token",), player=player), tokens)
