"""The one kind of pattern that triggers, replacements, bans, limits, costs and history all use."""

from typing import Literal

from keyforge_rules.effects.base import Amount, Cards, Condition, Node, Player, Values
from keyforge_rules.effects.selectors import Zone
from keyforge_rules.effects.terms import Act, Cause, Icon, Pile, Step, Timing


class Event(Node):
    """Matches a happening of any of the `acts` for which every field that is given fits.

    | Act | `player` | `cards` | `other` |
    |---|---|---|---|
    | start/end turn, start/end step, mulligan | whose | | |
    | set up (before hands are drawn), draw opening hand | whose | | |
    | choose house, forge (`values`; amount: æmber spent), take archives, raise tide | who | | |
    | play (from `zone`), enter play, make token | who | the card | |
    | finish action (it would go to the discard pile) | who played it | the card | |
    | use (`timing`: for its Action: or Omni: ability), reap, fight | who | the card used | the defender |
    | attach, place under | who | the card attached or placed | the host |
    | ready, exhaust, stun, unstun, enrage, ward, heal, exalt, move | who | the card | |
    | flip (to a `face`), take control (`victim` loses it), reveal (from `zone`) | who | the card | |
    | swap (of `control`), once for each card | who | the card | the other card |
    | place counters, remove counters (`counter`; amount: how many) | who | the card | |
    | lose ward | its controller | the card | |
    | enter pile (`to` that one, by any means but drawing) | whose pile | the card | |
    | pay, unforge, gain chains, shed chains, become haunted, become overwhelmed | who | | |
    | damage, prevent damage (with armor), destroy | its controller | the card hit | the source, or its foe |
    | leave play, enter discard (from play), leave archives (`zone`) | its controller | the card | |
    | draw, discard, archive, purge (from `zone`) | whose pile it left | the card | |
    | shuffle (`zone`: the pile shuffled in, if any) | whose deck | | |
    | search (`zone`), look (at a card in `zone`) | who | the card seen | |
    | target (an ability's choice of a card in play) | "you" to the ability | the card | the ability's card |
    | place amber (by any means), move amber (off the card) | the active player | the card | |
    | flip coin (amount: 1 for heads), roll (amount: the result) | who | | |
    | gain, lose; add to pool (by any means) | whose pool | the creature that reaped | |
    | steal, capture (`victim` loses it) | who takes | the creature that captures | |
    | resolve icon (`icon`), resolve ability (`timing`) | who | the card that has it | |

    `cause` "fight" takes in splash-attack; "rules" is a player's own move or a step, not an "ability".
    "splash" is splash-attack, or an ability's damage "with splash".
    A player's discard with no `zone` is from their hand.
    `step` is the step in which it happens, or with `outside_step` any other. `nth` is its place among
    this turn's happenings that fit the other fields. `where` sees the happening through this node's label.
    `least` is the smallest amount that it must carry. With `as_it_was`, `cards` describes the card as it
    was just before. With `together` it is "one or more": all that one instruction does is one happening.
    `by` is the player whose card's ability causes it. With `reaching`, it is the one that brings the amount
    that such happenings have carried this turn to that much or more. With `apart`, each player has their
    own `nth`.
    """

    acts: tuple[Act, ...]
    player: Player | None = None
    cards: Cards | None = None
    other: Cards | None = None
    victim: Player | None = None
    zone: Zone | None = None
    values: Values | None = None
    cause: Cause | None = None
    icon: Icon | None = None
    timing: Timing | None = None
    counter: str | None = None
    step: Step | None = None
    outside_step: bool = False
    flank: Literal["left", "right"] | None = None
    nth: int | None = None
    where: Condition | None = None
    face: Literal["up", "down"] | None = None
    control: bool = False
    to: Pile | None = None
    least: int | None = None
    as_it_was: bool = False
    together: bool = False
    by: Player | None = None
    reaching: int | None = None
    apart: bool = False


class Occurrences(Amount):
    """How often it has happened this turn, or in the previous turn of `previous_turn_of`.

    It counts "times", different "cards", or the "amount" of æmber or damage carried. With `in_fight`,
    only what has happened since the latest fight began.
    """

    event: Event
    previous_turn_of: Player | None = None
    counting: Literal["times", "cards", "amount"] = "times"
    in_fight: bool = False
