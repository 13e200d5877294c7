"""Binding "if you do" and its like to the deed, or the test, that they ask about."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import term_references
from keyforge_rules.text.meaning.context import Context, Found
from keyforge_rules.text.meaning.described_players import WHO_DOES_NOT
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.outcomes import verbs_for
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.searches import search_asked_about
from keyforge_rules.text.trees import changed, contains, nodes_in

_DONE_BY_CARDS = (fx.Capture, fx.Use, fx.DealDamage)
_RELATIVES = frozenset(("who", "that"))
_DENIALS = frozenset(("not", "no"))
_TEST_OR_DEED = "This may repeat the last test, or ask whether something was done. Write the condition out."


def did_verb(cx: Context, site: Site) -> Found | None:
    """For "if you forge a key this way"."""
    verbs = verbs_for(cx, site, site.node.verb)
    return Found(fx.Did(of=verbs[-1].node.label), verbs[-1:]) if verbs else None


def did_it(cx: Context, site: Site) -> Found:
    """For "if you do" and "if they do": it is about the last thing that this player was to do."""
    word: drafts.DidIt = site.node
    if word.finding and (search := search_asked_about(cx, site)):
        return Found(fx.Did(of=search.node.label), [search])
    plain = changed(word, player=None, of_test=False)
    subjects = [
        one
        for one in cx.before(site, lambda node: isinstance(node, fx.Player))
        if one.parent and isinstance(one.parent.node, drafts.Does) and not site.is_within(one.parent)
    ]
    if not word.unable and _answers_a_test(cx, site):
        return Found(plain)
    if not word.unable and _denies_a_description(cx, site, subjects):
        return Found(changed(plain, of_test=True))
    test = _test_just_made(cx, site)
    branch = site.enclosing(fx.If)
    if test and branch and branch.parent is test.parent and _may_deny_the_test(cx, site, test.node):
        raise refusal(_TEST_OR_DEED, word, "ambiguous")
    if word.player is None and test and contains(test.node.condition, drafts.Result, drafts.AmountDone):
        raise refusal(_TEST_OR_DEED, word, "ambiguous")
    if word.player is None or not subjects:
        return Found(plain)
    who = unlabelled(cx.bound(word.player))
    own = [one for one in subjects if term_references.player_at(cx, one) == who]
    latest = subjects[-1]
    if own and own[-1].parent and latest.is_within(own[-1].parent):
        return Found(plain)
    by_cards = who == fx.YOU and latest.sentence < site.sentence - 1  # "A creature captures 1. If you do"
    if own and not by_cards and test and own[-1].sentence < test.sentence and not word.unable:
        asked = test.node.condition
        offered = own[-1].parent and contains(own[-1].parent.node, fx.May)
        if isinstance(asked, drafts.About) and isinstance(asked.subject, fx.Player) and not offered:
            raise refusal(_TEST_OR_DEED, word, "ambiguous")
    if own and not by_cards:
        return Found(changed(plain, by=own[-1].node.label), own[-1:])
    if by_cards or (who == fx.YOU and not _is_anothers(cx, latest, site)):
        return Found(plain)
    raise refusal("Nothing before this was for that player to do.", word, "unbound-reference")


def _denies_a_description(cx: Context, site: Site, subjects: list[Site]) -> bool:
    """After "each player who has a key …", "each player who does not" has none. Raises if that is open."""
    word = site.node
    who = unlabelled(cx.bound(word.player)) if word.player else None
    own = [one for one in subjects if one.start < site.start and term_references.player_at(cx, one) == who]
    if not own:
        return False
    player, clause, words = own[0].node, own[0].parent, cx.wording.of(own[0].node)
    if isinstance(player, fx.EachPlayer | fx.PickPlayer) and player.where is None:
        return False
    offered = len(own) > 1 or (clause is not None and contains(clause.node.effect, fx.May, fx.If))
    by_a_verb = isinstance(player, fx.EachPlayer) and not _RELATIVES.isdisjoint(words) and "is" not in words
    negative = not _DENIALS.isdisjoint(words)
    goes_on = any(type(one.node) is drafts.PlayerPronoun and one.sentence > site.sentence for one in cx.sites)
    if word.of_test and by_a_verb and not (offered or negative or goes_on):
        return True
    denied = site.parent is not None and isinstance(site.parent.node, fx.Not)
    if word.of_test or (by_a_verb and not offered and denied != negative):
        raise refusal(WHO_DOES_NOT, word, "ambiguous")
    return False


def _test_just_made(cx: Context, site: Site) -> Site | None:
    """The sentence before, if it is under a condition that "does" could repeat, and offers nothing."""
    tests = (one for one in cx.sites if type(one.node) is fx.If and one.field == "sentences")
    last = next((one for one in tests if one.sentence == site.sentence - 1), None)
    return last if last and not contains(last.node, fx.May, drafts.DidIt) else None


def _answers_a_test(cx: Context, site: Site) -> bool:
    """In "if you have a key, steal 1 æmber. If you do not, …", it is the having that is denied."""
    branch, test = site.enclosing(fx.If), _test_just_made(cx, site)
    if not (branch and branch.field == "sentences" and test and test.node.otherwise is None):
        return False
    about, word = test.node.condition, site.node
    if not isinstance(about, drafts.About):
        return False
    said = about.said.condition if isinstance(about.said, fx.Not) else about.said
    denied = branch.node.condition == fx.Not(condition=word)
    if not (denied or branch.node.condition == word) or denied != (said is about.said):
        return False
    if word.player is None:  # "if it does not", after "if this creature has …"
        words = set(cx.wording.sentence_of(about))
        has = "has" in words and contains(said, fx.Having, fx.WithKeyword, fx.Exists)
        relates = not words.isdisjoint(("belongs", "shares", "matches"))
        same = (has or relates) and isinstance(said, fx.Is) and not contains(said, fx.Non)
        fate = not words.isdisjoint(("survives", "lives", "dies"))
        same = same or (fate and denied and not contains(test.node.then, *_DONE_BY_CARDS))
    else:
        same = _is_about(cx, about, word.player) and isinstance(said, fx.Compare | fx.Exists)
        same = same and not _is_theirs_to_fail(cx, test, word.player)
    if same:
        cx.rewrite(branch, lambda one: drafts.Otherwise(effect=one.then))
    return same


def _is_theirs_to_fail(cx: Context, test: Site, player: fx.Player) -> bool:
    """In "if your opponent has 4 æmber, they discard a card", they may have no card to discard."""
    deed, who = cx.bound(test.node.then), unlabelled(cx.bound(player))
    theirs = isinstance(deed, drafts.Does) and who != fx.YOU and unlabelled(deed.player) == who
    return theirs and contains(deed, fx.Pick) and not contains(test.node.condition, fx.Each)


def _is_about(cx: Context, about: drafts.About, player: fx.Player) -> bool:
    return unlabelled(cx.bound(about.subject)) == unlabelled(cx.bound(player))


def _may_deny_the_test(cx: Context, site: Site, test: fx.If) -> bool:
    """Whether the words could be the other side of the last sentence's condition, and not about its verb."""
    word = site.node
    if word.unable:
        return not {"can", "could"}.isdisjoint(cx.wording.sentence_of(test))
    denied = site.parent is not None and isinstance(site.parent.node, fx.Not)
    if word.player is None:
        return not contains(test.then, *_DONE_BY_CARDS) and (
            denied or contains(test.condition, fx.Not, fx.Non)
        )
    own = [one for one in nodes_in(test.condition, drafts.About) if _is_about(cx, one, word.player)]
    in_a_state = all(contains(one.said, fx.PlayerIs) for one in own)  # that is denied with "are not"
    return not in_a_state and (denied or any(isinstance(one.said, fx.Not) for one in own))


def _is_anothers(cx: Context, subject: Site, site: Site) -> bool:
    """Whether the last deed before the site is that subject's option, or your opponent's own."""
    clause = subject.parent
    if clause is None or isinstance(clause.node.effect, fx.May):
        return True
    by_cards = cx.before(site, lambda node: isinstance(node, drafts.Shared))
    since = any(one.start > subject.start and not one.is_within(clause) for one in by_cards)
    return not since and (
        term_references.player_at(cx, subject) == fx.OPPONENT or type(subject.node) is fx.EachPlayer
    )
