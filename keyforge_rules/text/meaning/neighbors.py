"""Which creature "the other neighbor" is, once the first has gone and the battleline has closed up."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.antecedents import Filters
from keyforge_rules.text.meaning.context import Context, Noted
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import refusal

_DISPLACING: tuple[type, ...] = (
    *verbs_where(lambda verb: verb.removes),
    *(fx.DealDamage, fx.Move, fx.Swap, fx.TakeControl),
)
_REARRANGING = (*_DISPLACING, fx.Use, fx.MakeToken, fx.PutIntoPlay, fx.Play)
_CLOSED_UP = "The battleline has closed up by then, so the other neighbor cannot be told. Say left or right."


def as_they_stood(cx: Context, site: Site, where: Filters, set_aside: list[Noted]) -> Filters:
    """The description of "the other" cards, with the neighbors that there were before one was displaced.

    Raises `MeaningError` if there is no moment at which those can be noted.
    """
    places = [one for one in where if isinstance(one, fx.Beside) and one.adjacent and one.side == "either"]
    anchors = {unlabelled(one.of) for one in places}
    for card in set_aside if places else ():
        if anchors.isdisjoint(unlabelled(cx.bound(one.of)) for one in card.known if type(one) is fx.Beside):
            continue
        if card.site.enclosing(fx.Event) and mentions.has_left_play(card.site):
            raise refusal(_CLOSED_UP, site.node, "ambiguous")
        verb = mentions.first_verb(card.site)
        if isinstance(verb, _DISPLACING):
            earlier = cx.before(card.site, lambda node: isinstance(node, _REARRANGING))
            if any(one.node is not verb for one in earlier):
                raise refusal(_CLOSED_UP, site.node, "ambiguous")
            return (*(one for one in where if one not in places), drafts.Formerly(filters=tuple(places)))
    return where
