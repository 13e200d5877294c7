"""Binding "they", "that house" and "that pile"."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.antecedents import Pointer, readings
from keyforge_rules.text.meaning.context import Context, Found, Noted, the_latest
from keyforge_rules.text.meaning.mentions import PREDICATIONS, Site
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import CREATURE, again, opponent_of, side_in
from keyforge_rules.text.trees import changed, contains, nodes_in

# Players


def player(cx: Context, site: Site) -> Found | None:
    """The subject of the pronoun's own clause; or else the latest player other than you, a subject first."""
    named = [one for one in cx.sites if _names_a_player(cx, one) and not site.is_within(one)]
    earlier = [one for one in named if one.start < site.start and not mentions.is_other_option(one, site)]
    subjects = [one for one in earlier if _is_subject(one)]
    clause = site.enclosing(drafts.Does, *PREDICATIONS[1:], fx.Event)
    origin = next((one for one in reversed(subjects) if one.parent is clause), None)
    if cx.wording.of(site.node) == ["that", "player"]:
        origin = _same_as_before(cx, site, earlier) or origin
    origin = origin or the_latest(site, [(one, player_at(cx, one)) for one in earlier], subjects)
    if origin and origin.parent is not clause and _may_be_either_of_two(cx, site, origin):
        message = '"They" may be either of these two players. Write "that player", or "their opponent".'
        raise refusal(message, site.node, "ambiguous")
    if origin not in subjects and _may_be_creatures(cx, site):
        message = '"They" may be a player, or these cards. Write "your opponent", or "æmber on them".'
        raise refusal(message, site.node, "ambiguous")
    later = (one for one in named if one.sentence == site.sentence and one.enclosing(drafts.Does))
    origin = origin or next(later, None)
    if origin and _is_the_other_player(site) and player_at(cx, origin) == fx.OPPONENT:
        # Nobody writes that for "you". Said twice, it is the same player.
        again_so = isinstance(getattr(origin.node, "of", None), drafts.PlayerPronoun)
        return Found(fx.YOU) if again_so else None
    if origin and _is_the_other_player(site) and _may_be_both(origin, site):
        message = 'Both players may fit, or neither. Write "their opponent", or "each player who does not".'
        raise refusal(message, site.node, "ambiguous")
    if origin:
        return Found(player_at(cx, origin), (origin,))
    if owner := _owner_in_the_event(cx, site):
        return owner
    others = [one for one in cx.seen_from(site) if not one.is_self and side_in(one.known) != fx.OPPONENT]
    both = any(type(one.node) is fx.EachPlayer and one.node.label is None for one in cx.sites)  # "keys cost"
    if site.node.usual == fx.OPPONENT and (others or both):  # it may be a slip for their controller
        return None
    if site.node.usual == fx.OPPONENT and site.parent and isinstance(site.parent.node, fx.Opponent):
        return None  # nobody writes "their opponent" for "you" out of the blue
    if cx.wording.of(site.node) == ["that", "player"] and _is_of_either_side(cx.event_around(site)):
        raise refusal("No player is named here, and it may be either. Say which.", site.node, "ambiguous")
    if cx.wording.rest_of_sentence(site.node)[:2] == ["their", "battlelines"]:
        raise refusal('Your opponent has only one battleline. Write "on each side", or say whose.', site.node)
    cx.assumes = site.node.usual == fx.OPPONENT
    return Found(site.node.usual)


def _owner_in_the_event(cx: Context, site: Site) -> Found | None:
    """After "a creature is returned to its owner's hand", that owner is the player who was named."""
    event = cx.event_around(site)
    if event is None or event.node.to is None or event.node.label is None or event.node.cards is None:
        return None
    if "owner" not in cx.wording.of(event.node):
        return None
    return Found(fx.OwnerOf(cards=fx.Those(of=event.node.label)), (event,))


def _same_as_before(cx: Context, site: Site, earlier: list[Site]) -> Site | None:
    """After "that player" and then "their opponent", "that player" is the first once more."""
    latest = [one for one in earlier if one.sentence == site.sentence][-1:]
    if not (
        latest and isinstance(latest[0].node, fx.Opponent) and contains(latest[0].node, drafts.PlayerPronoun)
    ):
        return None
    return cx.child(latest[0], "of")


def _may_be_either_of_two(cx: Context, site: Site, origin: Site) -> bool:
    """After "a player" and "their opponent", a new subject "they" could go back to either."""
    if not (isinstance(origin.node, fx.Opponent) and contains(origin.node, drafts.PlayerPronoun)):
        return False
    subject = _is_subject(site) and site.parent is not None and isinstance(site.parent.node, drafts.Does)
    named = player_at(cx, origin) in (fx.YOU, fx.OPPONENT)
    return subject and not named and cx.wording.of(site.node) == ["they"]


def _may_be_creatures(cx: Context, site: Site) -> bool:
    """In "enemy creatures cannot reap unless they have æmber", it may be on them, or in a pool."""
    about = site.parent.node if site.parent and site.field == "subject" else None
    if not isinstance(about, drafts.About) or cx.wording.of(site.node) != ["they"]:
        return False
    pools = [one for one in nodes_in(about.said, fx.Held) if one.quantity == "amber"]
    if len(pools) != 1 or {"pool", "than"} & {*cx.wording.sentence_of(site.node)}:
        return False
    recent = (one for one in cx.seen_from(site) if site.sentence - 1 <= one.site.sentence)
    return any(CREATURE in one.known and cx.wording.of(one.site.node)[-1:] == ["creatures"] for one in recent)


def _is_of_either_side(event: Site | None) -> bool:
    return event is not None and not contains(event.node, fx.Player, fx.Cards)


def _is_the_other_player(site: Site) -> bool:
    return site.node.usual == fx.YOU and site.parent is not None and isinstance(site.parent.node, fx.Opponent)


def _may_be_both(origin: Site, site: Site) -> bool:
    """Whether it is an "each player who …" whose own clause is over."""
    described = isinstance(origin.node, fx.EachPlayer) and origin.node.where is not None
    return described and not (origin.parent and site.is_within(origin.parent))


def _names_a_player(cx: Context, site: Site) -> bool:
    node = site.node
    if type(node) is fx.Zone:  # "its owner's hand"
        return node.player is None and site.field == "to" and node.pile in ("hand", "deck", "archives")
    return (
        isinstance(node, fx.Player)
        and node.label is not None
        and not isinstance(node, fx.You)
        and not (site.parent and isinstance(site.parent.node, fx.Player))
        and (not isinstance(node, drafts.Referring) or (type(node), site.node.label) in cx.meanings)
    )


def _is_subject(site: Site) -> bool:
    above = site.parent.node if site.parent else None
    if isinstance(above, fx.Event):
        return site.field == "player" or above.player is None
    return site.field == "subject" or isinstance(above, drafts.Does | fx.Choose)


def player_at(cx: Context, site: Site) -> fx.Player:
    """The player who is named at the site, as later words speak of them."""
    node = site.node
    if isinstance(node, fx.Zone):
        assert site.parent is not None
        cards: fx.Cards = mentions.clause_of(site.parent).node.cards
        return fx.OwnerOf(cards=cx.bound(cards) if isinstance(cards, drafts.Referring) else again(cards))
    if not isinstance(node, fx.EachPlayer | fx.PickPlayer):
        bound: fx.Player = cx.bound(node)
        return unlabelled(_without_choices(bound))
    event = site.parent.node if site.parent and site.field == "player" else None
    return fx.ThatPlayer(of=event.label if isinstance(event, fx.Event) and event.label else node.label)


def _without_choices(player: fx.Player) -> fx.Player:
    """In "an enemy creature's owner", the creature is not chosen anew when they are spoken of again."""
    if isinstance(player, fx.ControllerOf | fx.OwnerOf) and player.cards.label is not None:
        return changed(player, cards=again(player.cards))
    return changed(player, of=_without_choices(player.of)) if isinstance(player, fx.Opponent) else player


def doer_of(cx: Context, site: Site) -> fx.Player | None:
    """The player who carries out the clause that the site is in."""
    doer = cx.child(site.enclosing(drafts.Does), "player")
    return player_at(cx, doer) if doer else None


# Houses, traits, names and numbers


def values(cx: Context, site: Site) -> Found | None:
    """The latest that were chosen; or else the latest that were spoken of; or else the last card's."""
    word: drafts.ThoseValues = site.node
    chosen = chosen_values(cx, site, word.attribute)
    if word.plural and len(chosen) > 1:
        return _any_of(cx, site, chosen)
    named = [one for one in chosen if isinstance(one.node, fx.PickValue)]
    if origin := the_latest(site, [(one, one) for one in chosen], named):
        _check_who_guessed(cx, site, origin)
        return Found(fx.ThatValue(of=origin.node.label), (origin,))
    spoken = [(one, unlabelled(cx.bound(one.node))) for one in _earlier_values(cx, site, word.attribute)]
    if origin := the_latest(site, spoken):
        return Found(dict(spoken)[origin], (origin,))
    cards = [one for one in cx.seen_from(site) if not one.is_self and not one.rank]
    found = [] if word.chosen else readings(Pointer[Noted](site.sentence, word.plural), cards)
    if len(found) != 1 or len(found[0]) != 1 or word.attribute == "power":
        return None
    (card,) = found[0]
    houses = [one.house for one in card.known if isinstance(one, fx.OfHouse)]
    if houses and word.attribute == "house":
        return Found(fx.Stated(attribute="house", values=(houses[0],)), (card.site,))
    return Found(fx.ValuesOf(attribute=word.attribute, cards=card.cards), (card.site,))


def _check_who_guessed(cx: Context, site: Site, choice: Site) -> None:
    """ "If you guessed right" is about a choice of yours alone."""
    said, guess = cx.wording.of(site.node), site.enclosing(drafts.About)
    if not (guess and said[:1] in (["you"], ["they"], ["your"]) and choice.enclosing(fx.Choose)):
        return
    chooser = doer_of(cx, choice) or fx.YOU
    clause = choice.enclosing(drafts.Does)
    by_each = clause and isinstance(clause.node.player, fx.EachPlayer) and not site.is_within(clause)
    if by_each or (chooser in (fx.YOU, fx.OPPONENT) and (chooser == fx.YOU) != (said[0] == "you")):
        raise refusal("The choice before this is not that player's alone.", site.node, "unbound-reference")


def _any_of(cx: Context, site: Site, chosen: list[Site]) -> Found:
    """After two choices of a house, a card "of those houses" is of either."""
    if site.parent is None or not isinstance(site.parent.node, fx.Sharing):
        raise refusal("This stands for several choices. Say which, or make them in one.", site.node)
    tests = tuple(fx.Sharing(values=fx.ThatValue(of=one.node.label)) for one in chosen)
    cx.rewrite(site.parent, lambda _: fx.Either(filters=tests))
    return Found(tests[-1].values, chosen)


def chosen_values(cx: Context, site: Site, attribute: Attribute) -> list[Site]:
    """The earlier choices of such values, and loops over them."""
    return [
        one
        for one in _earlier_values(cx, site, attribute)
        if isinstance(one.node, fx.PickValue | fx.Event) or one.is_under(drafts.Rate, "count")
    ]


def _earlier_values(cx: Context, site: Site, attribute: Attribute) -> list[Site]:
    found = cx.before(site, lambda node: node.label is not None and _attribute_of(node) == attribute)
    return [one for one in found if not (one.parent and isinstance(one.parent.node, fx.PickValue))]


def _attribute_of(node: fx.Node) -> str | None:
    if isinstance(node, fx.PickValue):
        return "house" if isinstance(node.among, fx.IdentityHouses) else _attribute_of(node.among)
    if isinstance(node, fx.Event):
        return "house" if node.acts == ("choose house",) else None
    return node.attribute if isinstance(node, fx.EveryValue | fx.ValuesOf | fx.Stated) else None


# Piles


def zone(cx: Context, site: Site) -> Found | None:
    """The latest pile of that kind."""
    wanted = site.node.pile
    piles = cx.before(site, lambda node: type(node) is fx.Zone and node.label is not None)
    piles = [one for one in piles if one.node.pile != "play" and wanted in ("play", one.node.pile)]
    meanings = [(one, _same_zone(cx, one)) for one in piles]
    origin = the_latest(site, meanings)
    top = origin.parent.node if origin and origin.parent and wanted == "play" else None
    if isinstance(top, fx.Top) and top.count != fx.ONE:
        raise refusal(
            'This may be those cards, or the pile. Write "them", or name it.', site.node, "ambiguous"
        )
    return Found(dict(meanings)[origin], (origin,)) if origin else None


def _same_zone(cx: Context, site: Site) -> fx.Zone:
    pile: fx.Zone = changed(cx.bound(site.node), label=None)
    owner = cx.child(site, "player")
    return changed(pile, player=player_at(cx, owner)) if owner else pile


def former_controller(cx: Context, site: Site) -> Found | None:
    """The opponent of the player who took control."""
    takings = cx.before(site, lambda node: isinstance(node, fx.TakeControl | fx.Swap))
    takings = [one for one in takings if one.parent is not site.parent]
    taker = doer_of(cx, takings[-1]) if takings and type(takings[-1].node) is fx.TakeControl else None
    return Found(opponent_of(taker)) if taker and taker in (fx.YOU, fx.OPPONENT) else None
