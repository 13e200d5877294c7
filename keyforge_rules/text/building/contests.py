"""What each player got or did, when both have rolled, flipped or discarded."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.chance import CoinSide, roll_of
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.player_facts import has_some
from keyforge_rules.text.building.players import a_player_who
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.drafts import DOER, SOMEONE

_RIVAL = fx.Opponent(of=SOMEONE)
_COMPARISONS = {"most": ">=", "least": "<=", "more": ">", "less": "<"}


@builds
def coins_of(side: CoinSide, player: fx.Player, *, at: Phrase) -> fx.Amount:
    return at.mark(drafts.AmountDone(verb=side, player=player))


@builds
def own_coin_shows(side: CoinSide, *, at: Phrase) -> fx.Condition:
    return has_some(coins_of(side, SOMEONE, at=at))


@builds
def rolls_better(way: str, rival: fx.Player | None, *, at: Phrase) -> fx.Condition:
    own, theirs = (roll_of(player, at=at) for player in (SOMEONE, rival or _RIVAL))
    return fx.Compare(left=own, comparison=_COMPARISONS[way], right=theirs)


@builds
def rolls_best(end: str, *, at: Phrase) -> fx.Condition:
    return rolls_better(end, None, at=at)


@builds
def best_roller(end: str, *, at: Phrase) -> fx.Player:
    return a_player_who(rolls_best(end, at=at), at=at)


@builds
def better_roller(way: str, *, at: Phrase) -> fx.Player:
    return best_roller(way, at=at)


@builds
def rolls_tie(*, at: Phrase) -> fx.Condition:
    return fx.Compare(left=roll_of(fx.YOU, at=at), comparison="==", right=roll_of(fx.OPPONENT, at=at))


@builds
def does_more(verb: str, way: str, what: Noun | str, rival: fx.Player | None, *, at: Phrase) -> fx.Condition:
    own, theirs = (_done_by(player, verb, what, at) for player in (SOMEONE, rival or _RIVAL))
    return fx.Compare(left=own, comparison=_COMPARISONS[way], right=theirs)


@builds
def does_most(verb: str, end: str, what: Noun | str, *, at: Phrase) -> fx.Condition:
    return does_more(verb, end, what, None, at=at)


def _done_by(player: fx.Player, verb: str, what: Noun | str, at: Phrase) -> fx.Amount:
    """How much of it the player's part of an earlier verb came to."""
    if what in ("heads", "tails"):
        require(verb == "got")
        return coins_of("heads" if what == "heads" else "tails", player, at=at)
    require(verb != "got")
    if isinstance(what, str):
        return at.mark(drafts.AmountDone(verb=verb, unit=what, player=player))
    require(what.plural)
    outcome = drafts.OutOf(cards=at.mark(drafts.Result(verb=verb, player=player)))
    return fx.Count(cards=at.mark(fx.Each(where=(*what.filters, outcome))))


@builds
def forfeit() -> fx.Effect:
    return fx.Win(player=fx.Opponent(of=DOER))


@builds
def does_more_than_did(
    verb: str, way: str, what: Noun | str, rival: fx.Player, *, at: Phrase
) -> fx.Condition:
    at.take("tense")
    return does_more(verb, way, what, rival, at=at)


@builds
def does_more_amber(verb: str, way: str, rival: fx.Player, *, at: Phrase) -> fx.Condition:
    return does_more_than_did(verb, way, "amber", rival, at=at)
