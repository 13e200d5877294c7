"""What "if you find one" asks about: the search, whatever has been done since."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning.context import Context
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import is_single


def search_asked_about(cx: Context, site: Site) -> Site | None:
    """The latest search. With none, the words can only be about a lone sentence before them."""
    searches = cx.before(site, lambda node: isinstance(node, fx.Search))
    if not searches:
        if len({one.sentence for one in cx.before(site, _is_a_verb)}) > 1:
            raise refusal('"Find" needs a search before it.', site.node, "unbound-reference")
        return None
    search = searches[-1]
    clause = search.enclosing(drafts.Does)
    searcher = cx.bound(clause.node.player) if clause else fx.YOU
    if unlabelled(searcher) != unlabelled(cx.bound(site.node.player)):
        raise refusal('"Find" needs a search by that player alone.', site.node, "unbound-reference")
    if not is_single(search.node.cards):
        raise refusal("The search is for several cards, so this may mean any or all.", site.node, "ambiguous")
    return search


def _is_a_verb(node: fx.Node) -> bool:
    return isinstance(node, fx.PlayerVerb)
