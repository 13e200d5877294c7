"""Which cards a verb can be done to, as far as their description tells."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning.context import Context
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import CREATURE, description_of, is_out_of_play
from keyforge_rules.text.trees import contains, nodes_in

_TO_CREATURES = verbs_where(lambda verb: verb.takes == "creatures")
_NOT_TO_UPGRADES = verbs_where(lambda verb: verb.takes in ("creatures", "usable"))
_IN_PLAY = verbs_where(lambda verb: verb.in_play_only)
_TO_PILES: tuple[type, ...] = (
    *verbs_where(lambda verb: verb.takes == "anywhere"),
    fx.Revealed,
    fx.Amount,
    fx.Values,
)
_OF_CREATURES = (fx.Beside, fx.Between, fx.AddPower, fx.AddArmor, fx.SetPower, fx.SetArmor, fx.SetFightDamage)
_OF_ANY_CARD = (fx.OfHouse, fx.Sharing, drafts.Picking)


def verbs_on(site: Site) -> list[fx.Node]:
    """The verbs, or whatever else it is, that the noun phrase is part of."""
    clause = next(one for one in site.ancestors() if not isinstance(one.node, fx.Cards | fx.Filter)).node
    if not isinstance(clause, drafts.Shared):
        return [clause]
    nodes = (node for effect in clause.effects for node in effect.walk())
    return [node for node in nodes if isinstance(node, fx.PlayerVerb | fx.Lasting)]


def can_take(verbs: Iterable[fx.Node], where: tuple[fx.Filter, ...]) -> bool:
    """Whether all the verbs could be done to a card so described."""
    types = {one.type for one in where if isinstance(one, fx.OfType)}
    barred: tuple[type, ...] = ()
    if is_out_of_play(where):
        barred = _IN_PLAY
    elif types - {"creature"}:
        barred = _TO_CREATURES if "artifact" in types else _NOT_TO_UPGRADES
    return not any(isinstance(verb, barred) for verb in verbs)


def spare_an_upgrade(verbs: Sequence[fx.Node]) -> bool:
    """Whether one of the verbs could be done to an upgrade's creature, but not to the upgrade."""
    return not can_take(verbs, (fx.OfType(type="upgrade"),)) or any(type(verb) is fx.Flip for verb in verbs)


def needs_play(verbs: Iterable[fx.Node]) -> bool:
    """Whether one of the verbs can be done only to a card in play."""
    return any(isinstance(verb, _IN_PLAY) for verb in verbs)


def is_of_creatures(node: fx.Node) -> bool:
    """Whether the test, change, measure, event or verb can be about a creature only."""
    match node:
        case fx.InState():
            return node.state not in ("ready", "exhausted", "token")
        case fx.Having() | fx.Total():
            return node.quantity in ("power", "armor", "damage")
        case fx.Use():
            return node.to is not None
        case fx.Event():
            return node.cause in ("fight", "splash-attack", "splash", "assault", "hazardous")
    return isinstance(node, _OF_CREATURES + _TO_CREATURES)


def check_piles(draft: fx.Ability, context: Context) -> None:
    """A pile's name stands for its cards only where they are shown, moved or counted."""
    if not any(located.whole for located in nodes_in(draft, drafts.Located)):
        return
    for site in context.sites:
        whole = type(site.node) is drafts.Located and site.node.whole
        if whole and not all(isinstance(verb, _TO_PILES) for verb in verbs_on(site)):
            raise refusal('This is said of cards, not of a pile. Write "each card in …".', site.node)


def check_fighters(cards: fx.Cards, abilities: Iterable[fx.Ability]) -> None:
    """Said of other cards than creatures, "deal +1 damage" would be about their abilities."""
    each = description_of(cards)
    if each is None or each.among or not any(contains(one, fx.SetFightDamage) for one in abilities):
        return
    if not any(one == CREATURE or isinstance(one, fx.OfTrait | fx.Named) for one in each.where):
        raise refusal("Only the damage that a creature deals in a fight can be changed so.", cards)


def check_cards_are_placed(draft: fx.Ability) -> None:
    """A card with no more said of it is one in play (TEXT-5), though its writer may well mean one in hand."""
    for node in nodes_in(draft, drafts.Shared, fx.Put):
        verbs = node.effects[:1] if type(node) is drafts.Shared else (node,)
        buried = isinstance(node, fx.Put) and node.to.pile == "under" and type(node.cards) is fx.Each
        each = description_of(node.cards) if type(node.cards) is fx.Pick or buried else None
        if buried and each and each.where:
            continue
        if each is None or each.among or not all(isinstance(one, _OF_ANY_CARD) for one in each.where):
            continue
        homeward = isinstance(verbs[0], fx.Put) and verbs[0].to.pile == "hand"
        moved = isinstance(verbs[0], fx.Choose) and contains(draft, fx.Discard, fx.Archive, fx.Purge)
        if moved or (isinstance(verbs[0], fx.Purge | fx.Put) and not homeward):
            raise refusal('Say where this card is, as with "from your hand" or "in play".', each, "ambiguous")
