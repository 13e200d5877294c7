"""Verbs about the turn, choices, and other cards' text."""

from __future__ import annotations

from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Icon, Pile
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.determiners import Determiner
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.trees import changed, contains


@builds
def name_cards(determiner: Determiner, noun: Noun, *, at: Phrase) -> fx.Effect:
    require(determiner.how == "pick" and isinstance(determiner.count, fx.Number))
    assert isinstance(determiner.count, fx.Number)
    names: fx.Values = fx.EveryValue(attribute="name")
    require(all(isinstance(one, fx.OfType | fx.OfHouse | fx.OfTrait | fx.Non) for one in noun.filters))
    require(not contains(noun.each(), fx.Among, fx.InState))  # a name is that of a printed card
    if noun.filters:
        piles: tuple[Pile, ...] = ("play", "hand", "deck", "discard", "archives", "purged")
        anywhere = drafts.Located(zones=tuple(fx.Zone(pile=pile) for pile in piles))
        names = fx.ValuesOf(attribute="name", cards=noun.plus(anywhere).each())
    return fx.Choose(what=at.mark(fx.PickValue(among=names, count=determiner.count.value)))


@builds
def choose_player(player: fx.Player) -> fx.Effect:
    require(isinstance(player, fx.PickPlayer))
    return fx.Choose(what=player)


@builds
def choose_battleline(*, at: Phrase) -> fx.Effect:
    return choose_player(at.mark(fx.PickPlayer()))


@builds
def resolve_text(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    several = isinstance(effect, fx.ResolveAbility) and {"abilities", "effects"}.intersection(at.words)
    require(
        not several or at.words[2] == "of",
        'Only one ability of a card can be resolved. Write "the play effect of …".',
    )
    return effect


@builds
def resolve_as(icons: tuple[Icon, ...]) -> fx.Effect:
    options = tuple(fx.ResolveAsIcon(icon=icon) for icon in icons)
    return options[0] if len(options) == 1 else fx.ChooseOne(options=options)


@builds
def repeat_effect(scope: Literal["this", "preceding"], how: fx.Player | fx.Cards | str | None) -> fx.Effect:
    repeat = fx.Repeat(scope=scope, only_in_full=how == "in full")
    if isinstance(how, fx.Cards):
        return changed(repeat, on=how)
    if isinstance(how, fx.Player):
        # "Repeat it on your opponent" turns "you" into them; "they repeat it on you" has done so already.
        require(not contains(how, drafts.PlayerPronoun))
        return repeat if isinstance(how, fx.You) else changed(repeat, player=how)
    return repeat
