"""The one declaration of each verb: its words, what it can be done to, and which acts it brings about.

The reader, the printer, the checks and the engine all look here. The grammar, the tags and the bots' weights
are written by hand, and each has a test that it covers every verb declared.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Literal

from keyforge_rules.effects import verbs as v
from keyforge_rules.effects.base import Effect
from keyforge_rules.effects.declared_acts import ACTS, REMOVALS
from keyforge_rules.effects.flow import Choose
from keyforge_rules.effects.terms import Act


@dataclass(frozen=True, slots=True)
class VerbDeclaration:
    """All that is known of one verb."""

    word: str = ""
    """The command, if it takes cards and nothing else, and so can share them with other verbs."""
    participles: tuple[str, ...] = ()
    """What later text calls its results, as in "destroyed this way". The first is the one printed."""
    takes: Literal["creatures", "usable", "in play", "anywhere", "nothing"] = "nothing"
    """Which cards it can be done to. The "usable" ones are creatures and artifacts."""
    raises: tuple[Act, ...] = ()
    """The acts that it brings about, when nothing is in its way."""
    also: tuple[str, ...] = ()
    """Other words for what became of its cards. "Lost cards" is the "lost" that is said of cards."""
    singly: bool = False
    """It goes card by card, with the triggers of each before the next (TEXT-11)."""
    intent: Literal["help", "harm"] | None = None
    unit: Literal["amber", "damage", "armor", "chains"] | None = None
    """What its amount counts, where that is not cards or the counter that it names."""
    in_full: bool = False
    """It does as much as it says, since it takes from a supply."""
    repeatable: bool = False
    """It does something however often it has been done to a card before."""

    @property
    def in_play_only(self) -> bool:
        """Whether it can be done only to cards in play."""
        return self.takes in ("creatures", "usable", "in play")

    @property
    def removes(self) -> bool:
        """Whether it takes its cards from where they were to a pile."""
        return not REMOVALS.isdisjoint(self.raises)

    @property
    def alters(self) -> bool:
        """Whether its cards stay in play, but changed."""
        return self.takes != "anywhere" and any(ACTS[act].alters for act in self.raises if act != "use")


_Verb: Final = VerbDeclaration
_ENTERS: Final[tuple[Act, ...]] = ("enter play",)
SHEDDING: Final = ("lost", "removed", "shed")
"""What is done to a player's chains or counters by gaining a negative amount of them."""

VERBS: Final[dict[type[Effect], VerbDeclaration]] = {
    # Æmber, counters and keys
    v.Gain: _Verb(
        "", ("gained",), raises=("gain", "add to pool"), unit="amber", in_full=True, repeatable=True
    ),
    v.Lose: _Verb("", ("lost",), raises=("lose",), unit="amber", repeatable=True, also=("spent",)),
    v.Steal: _Verb("", ("stolen",), raises=("steal", "add to pool"), unit="amber", repeatable=True),
    v.Pay: _Verb("", ("paid",), raises=("pay",), unit="amber", repeatable=True, also=("handed",)),
    v.Capture: _Verb("", ("captured",), "creatures", ("capture",), unit="amber", repeatable=True),
    v.Exalt: _Verb(
        "exalt",
        ("exalted",),
        "creatures",
        ("exalt",),
        ("placed",),
        unit="amber",
        in_full=True,
        repeatable=True,
    ),
    v.AddCounters: _Verb(
        "", (), "in play", ("place counters",), ("placed", "handed"), in_full=True, repeatable=True
    ),
    v.RemoveCounters: _Verb("", ("moved", "removed"), "in play", ("remove counters",)),
    v.MoveCounters: _Verb("", ("moved",), raises=("remove counters", "place counters")),
    v.Redistribute: _Verb(takes="in play"),
    v.Forge: _Verb("", ("forged",), raises=("forge",)),
    v.Unforge: _Verb("", ("unforged",), raises=("unforge",)),
    v.GainChains: _Verb(
        raises=("gain chains", "shed chains"), unit="chains", in_full=True, also=("gained", *SHEDDING)
    ),
    v.GainCounters: _Verb(also=("gained", "spent", *SHEDDING)),
    v.FlipCoins: _Verb("", ("heads", "tails"), raises=("flip coin",)),
    v.RollDice: _Verb("", ("rolled",), raises=("roll",)),
    # Damage and state
    v.DealDamage: _Verb(
        participles=("dealt damage", "damaged", "dealt", "destroyed", "destroyed by damage"),
        takes="creatures",
        raises=("damage",),
        intent="harm",
        unit="damage",
        in_full=True,
        repeatable=True,
        also=("lost cards",),
    ),
    v.Heal: _Verb("", ("healed",), "creatures", ("heal",), intent="help", unit="damage"),
    v.LoseArmor: _Verb("", ("lost",), "creatures", unit="armor"),
    v.Destroy: _Verb(
        "destroy",
        ("destroyed",),
        "in play",
        ("destroy", "leave play"),
        intent="harm",
        also=("sacrificed", "lost cards"),
    ),
    v.Ready: _Verb("ready", ("readied",), "usable", ("ready",), singly=True, intent="help"),
    v.Exhaust: _Verb("exhaust", ("exhausted",), "usable", ("exhaust",), singly=True, intent="harm"),
    v.Stun: _Verb("stun", ("stunned",), "creatures", ("stun",), intent="harm"),
    v.Unstun: _Verb("unstun", ("unstunned",), "creatures", ("unstun",), intent="help", also=("removed",)),
    v.Enrage: _Verb("enrage", ("enraged",), "creatures", ("enrage",), intent="harm"),
    v.Ward: _Verb("ward", ("warded",), "creatures", ("ward",), intent="help"),
    # Piles
    v.Draw: _Verb("", ("drawn",), raises=("draw",), singly=True, in_full=True, repeatable=True),
    v.Refill: _Verb(raises=("draw",)),
    v.Discard: _Verb(
        "discard",
        ("discarded",),
        "anywhere",
        ("discard",),
        singly=True,
        repeatable=True,
        also=("lost cards", "found"),
    ),
    v.Archive: _Verb(
        "archive", ("archived",), "anywhere", ("archive",), repeatable=True, also=("lost cards",)
    ),
    v.Purge: _Verb("purge", ("purged",), "anywhere", ("purge",), intent="harm", also=("lost cards",)),
    v.Reveal: _Verb("reveal", ("revealed",), "anywhere", ("reveal",), ("found",), repeatable=True),
    v.LookAt: _Verb("look at", ("looked at",), "anywhere", ("look",)),
    v.Search: _Verb("", ("found",), raises=("search",)),
    v.Put: _Verb("", ("returned", "shuffled", "grafted"), "anywhere", ("enter pile",), also=("lost cards",)),
    v.Shuffle: _Verb(raises=("shuffle",), repeatable=True),
    v.SwapPiles: _Verb(),
    # The battleline
    v.MakeToken: _Verb(
        "", ("made",), raises=("make token", *_ENTERS), singly=True, in_full=True, repeatable=True
    ),
    v.PutIntoPlay: _Verb("", ("put into play",), "anywhere", _ENTERS, singly=True),
    v.Flip: _Verb("flip", ("flipped",), "in play", ("flip",), repeatable=True),
    v.Move: _Verb("", ("moved",), "creatures", ("move",), singly=True, repeatable=True),
    v.Rearrange: _Verb("rearrange", (), "creatures"),
    v.Swap: _Verb(
        "",
        ("swapped",),
        raises=("swap",),
        repeatable=True,
        also=("taken", "received", "given", "changed control"),
    ),
    v.TakeControl: _Verb(
        "take control of",
        ("taken",),
        "in play",
        ("take control",),
        singly=True,
        intent="harm",
        also=("received", "given", "changed control"),
    ),
    v.Attach: _Verb(raises=("attach",)),
    # Playing and using
    v.Play: _Verb("play", ("played",), "anywhere", ("play", *_ENTERS), singly=True),
    v.Use: _Verb("use", ("used",), "usable", ("use",), singly=True, intent="help"),
    v.ResolveAbility: _Verb(raises=("resolve ability",)),
    v.ResolveIcons: _Verb(raises=("resolve icon",)),
    v.ResolveAsIcon: _Verb(raises=("resolve icon",)),
    # The turn, and the event in progress
    v.RaiseTide: _Verb(raises=("raise tide",)),
    v.ResetTide: _Verb(),
    v.ActivateHouse: _Verb(),
    v.EndTurn: _Verb(),
    v.ExtraTurn: _Verb(),
    v.Win: _Verb(),
    v.Fulfill: _Verb("fulfill"),
    v.AimFightDamage: _Verb(),
    Choose: _Verb("", ("chosen",)),
}


def verbs_where(test: Callable[[VerbDeclaration], object]) -> tuple[type[Effect], ...]:
    """The verbs whose declarations pass the test, in the form that `isinstance` takes."""
    return tuple(kind for kind, declared in VERBS.items() if test(declared))
