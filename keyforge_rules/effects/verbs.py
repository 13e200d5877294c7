"""Effects that change the game. `player` is always the verb's subject."""

from typing import Annotated, Literal

from pydantic import Field

from keyforge_rules.effects.amounts import ONE
from keyforge_rules.effects.base import Ability, Amount, Cards, Effect, Holder, Player, Values
from keyforge_rules.effects.flow import Duration
from keyforge_rules.effects.players import YOU
from keyforge_rules.effects.selectors import THIS, Place, Zone
from keyforge_rules.effects.terms import Color, EntryState, Icon, KeywordName, Timing


class PlayerVerb(Effect, family=True):
    """Something that a player does."""

    player: Player = YOU


class AmountVerb(PlayerVerb, family=True):
    """Something that a player does so many of."""

    amount: Amount = ONE


class CardVerb(PlayerVerb, family=True):
    """Something done to cards."""

    cards: Cards


# Æmber, counters and keys


class Gain(AmountVerb):
    """Æmber from the supply to the player's pool."""


class Lose(AmountVerb):
    """Æmber from the player's pool to the supply. In `spending`, æmber that they may spend counts too."""

    spending: bool = False


class Steal(AmountVerb):
    """Æmber from their opponent's pool to the player's."""


class Pay(AmountVerb):
    """Æmber from the player's pool to their opponent's."""


class Capture(CardVerb):
    """Each of the cards captures `amount` from `source`: by default, its controller's opponent.

    Where an æmber event is being replaced, the default is that event's æmber. With `divided`, the amount
    is shared out among the cards. With `any_mix` it is taken from the sources in any combination, not from
    each.
    """

    cards: Cards = THIS
    amount: Amount = ONE
    source: Player | None = None
    divided: bool = False
    any_mix: bool = False


class Exalt(CardVerb):
    """Each card is exalted `amount` times."""

    amount: Amount = ONE


class AddCounters(CardVerb):
    """Counters from the supply onto each card, or `divided` among them.

    `counter` is "amber", "power", "damage", "ward", a key of `STAT_COUNTERS`, or a name of the text's own
    in lower case.
    """

    counter: str
    amount: Amount = ONE
    divided: bool = False


class RemoveCounters(CardVerb):
    """Counters from each card to the supply. With no `counter`: every kind but æmber and damage."""

    counter: str | None
    amount: Amount = ONE


class MoveCounters(PlayerVerb):
    """Counters from each card or pool of `source` to `to`, which is worked out for each in turn."""

    counter: str | None
    source: Holder
    to: Holder
    amount: Amount = ONE


class Redistribute(CardVerb):
    """All of the counter on the cards is shared out among them anew (TEXT-23)."""

    counter: str


class Forge(PlayerVerb):
    """A key at the current cost plus `extra` less `reduction`, but no less than `least`; or `free`."""

    extra: Amount | None = None
    reduction: Amount | None = None
    least: int = 0
    free: bool = False
    color: Color | None = None


class Unforge(PlayerVerb):
    """One of the player's keys is unforged; with `just_forged`, their latest of this turn or their last."""

    just_forged: bool = False


class GainChains(AmountVerb):
    """The player gains chains, or with a negative amount sheds them."""


class GainCounters(AmountVerb):
    """The player gains counters of a kind that the text names, or with a negative amount loses them."""

    counter: str


# Chance


class FlipCoins(AmountVerb):
    """The player flips coins. Its `ThatAmount` is the number of heads, and its shortfall that of tails."""


class RollDice(AmountVerb):
    """The player rolls dice. Its `ThatAmount` is their total."""

    sides: Annotated[int, Field(ge=1)] = 6


# Damage and state


class DealDamage(CardVerb):
    """Damage to each card, or `divided` among them. `source` deals it, each card of it in turn.

    Of damage that is freely divided, no card gets more than `most_each`.
    """

    amount: Amount
    splash: Amount | None = None
    source: Cards | None = None
    divided: Literal["freely", "evenly"] | None = None
    ignore_armor: bool = False
    most_each: int | None = None


class Heal(CardVerb):
    """Damage is removed from each card. "Fully" is `All`."""

    amount: Amount


class LoseArmor(CardVerb):
    """Each card loses all its armor for the rest of the turn."""


class Destroy(CardVerb):
    """The cards are destroyed together."""


class Ready(CardVerb):
    """The cards ready."""


class Exhaust(CardVerb):
    """The cards exhaust."""


class Stun(CardVerb):
    """The cards are stunned."""


class Unstun(CardVerb):
    """The cards lose their stun."""


class Enrage(CardVerb):
    """The cards are enraged."""


class Ward(CardVerb):
    """The cards are warded."""


# Piles


class Draw(AmountVerb):
    """The player draws cards."""


class Refill(PlayerVerb):
    """The player refills their hand as in the "draw cards" step."""


class Discard(CardVerb):
    """The cards are discarded."""


class Archive(CardVerb):
    """The cards are archived: each by its owner."""


class Purge(CardVerb):
    """The cards are purged."""


class Reveal(CardVerb):
    """Both players see the cards."""


class LookAt(CardVerb):
    """The player sees the cards."""


class Search(CardVerb):
    """The player looks through piles for the cards, and may fail to find them (TEXT-18)."""


class Put(CardVerb):
    """The cards go to a pile out of play: "put", "return", "add", "shuffle into" or "graft".

    A card goes to its owner's hand, deck or discard pile whatever `to` says (LEAVE-1). One that goes on
    top of a pile goes beneath `depth` cards of it. One that is `drawn` from the player's own deck is a draw.
    """

    to: Zone
    position: Literal["top", "bottom", "shuffled"] = "top"
    random_order: bool = False
    faceup: bool = False
    depth: int = 0
    drawn: bool = False


class Shuffle(PlayerVerb):
    """The player's deck is shuffled."""


class SwapPiles(PlayerVerb):
    """Two of a player's piles trade contents."""

    first: Zone
    second: Zone


# The battleline


class MakeToken(AmountVerb):
    """The player makes token creatures, which must be the one `name`d if that is given (TOKEN-11)."""

    name: str | None = None
    place: Place | None = None
    states: tuple[EntryState, ...] = ()


class PutIntoPlay(CardVerb):
    """The cards enter play unplayed, under `controller`: by default, each one's owner."""

    controller: Player | None = None
    place: Place | None = None
    states: tuple[EntryState, ...] = ()
    as_token: bool = False


class Flip(CardVerb):
    """The cards turn over, or to the given `face`."""

    face: Literal["up", "down"] | None = None


class Move(CardVerb):
    """The cards move within their controller's battleline, or join it on having become creatures."""

    place: Place


class Rearrange(CardVerb):
    """The creatures take each other's places in any order."""


class Swap(CardVerb):
    """Two cards trade places: `cards` and `other`, or the two of `cards`.

    `control` says that it is a swap of control (SWAP-1), which needs different controllers. With
    `leave_counters`, their æmber, damage, counters and upgrades trade cards too. With a `duration`,
    each goes back to its former controller when that is over. In a swap of control, `cards` and `other` may
    each be several of one player's: they trade places pair by pair, and any left over go to a flank.
    """

    other: Cards | None = None
    control: bool = False
    leave_counters: bool = False
    duration: Duration | None = None


class TakeControl(CardVerb):
    """The player takes control of the cards: for good, or until the cards of `until_gone` leave play."""

    place: Place | None = None
    until_gone: Cards | None = None


class Attach(CardVerb):
    """The cards become upgrades on `host`. One that is not an upgrade has `text` for its abilities."""

    host: Cards
    text: tuple[Ability, ...] = ()


# Playing and using


class Play(CardVerb):
    """The player plays the cards one at a time, from wherever they are: an upgrade `on` that card."""

    place: Place | None = None
    on: Cards | None = None
    states: tuple[EntryState, ...] = ()


class Use(CardVerb):
    """The cards are used one at a time: in any way, or only `to` reap or fight (one of `against`)."""

    to: Literal["reap", "fight"] | None = None
    against: Cards | None = None
    ignoring: tuple[KeywordName, ...] = ()
    as_if_yours: bool = False


class ResolveAbility(CardVerb):
    """One ability of each card with that timing resolves, with the player as "you"."""

    timing: Timing


class ResolveIcons(CardVerb):
    """The cards' bonus icons resolve for the player."""


class ResolveAsIcon(PlayerVerb):
    """A bonus icon of this kind resolves: what an icon can be replaced with."""

    icon: Icon


# The turn, and the event in progress


class RaiseTide(PlayerVerb):
    """The tide becomes high for the player."""


class ResetTide(PlayerVerb):
    """The tide becomes neutral."""


class ActivateHouse(PlayerVerb):
    """One of the houses becomes the active house (HOUSE-4)."""

    houses: Values


class EndTurn(PlayerVerb):
    """The turn jumps to its end (TURN-3)."""


class ExtraTurn(PlayerVerb):
    """The player takes another turn after this one."""


class Win(PlayerVerb):
    """The player wins the game, whatever their keys."""


class Fulfill(CardVerb):
    """The prophecy is fulfilled (FATE-3)."""


class Cancel(Effect):
    """The fight or the forging that this ability came before does not happen, nor the damage it replaces."""


class AimFightDamage(CardVerb):
    """The attacker's power damage goes to these cards, not to the defender."""


class TakeFromSupply(Effect):
    """The steal or capture being replaced goes ahead with æmber from the supply."""


class TakeFromCards(Effect):
    """The gain being replaced goes ahead, with as much æmber from the cards as its player likes."""

    cards: Cards
