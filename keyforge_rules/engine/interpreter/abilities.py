"""Compiling abilities into rules. One that no procedure would ever consult is refused, not ignored."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, Literal, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS, Use
from keyforge_rules.effects.terms import OFFICIAL_KEYWORDS, Act, Pile, Timing
from keyforge_rules.engine.core.characteristics import LOSE, Alteration
from keyforge_rules.engine.core.records import TAKING, Scope
from keyforge_rules.engine.core.rules import (
    COUNTING,
    DISCARD_ORDER,
    AllowanceRule,
    AtWillRule,
    BanRule,
    CostRule,
    EntryRule,
    EventRule,
    Home,
    HostRule,
    KeyCostRule,
    KeywordRule,
    LimitRule,
    ModifierRule,
    MustRule,
    OpenPoolRule,
    PlayerRule,
    Query,
    ReplacementRule,
    RevealRule,
    Rule,
    SkipRule,
    SpendableRule,
    StandingRule,
    SupplyRule,
    TimedRule,
    TopicRule,
    TriggerRule,
    UpgradeFormRule,
)
from keyforge_rules.engine.core.terms import PlayerTopic
from keyforge_rules.engine.interpreter.bindings import finding_of
from keyforge_rules.engine.interpreter.costs import affordable, price_in
from keyforge_rules.engine.interpreter.heeding import heeded_by, is_parting, recalled_by
from keyforge_rules.engine.interpreter.interning import Interned
from keyforge_rules.engine.interpreter.performing import effect_of
from keyforge_rules.engine.interpreter.preparing import rationed_part, swapped, upholding
from keyforge_rules.engine.procedures.abilities import has_ration_left
from keyforge_rules.engine.queries.compilers import (
    Compiler,
    UnsupportedError,
    alteration_of,
    amount_of,
    cards_of,
    players_of,
    refers_to,
)
from keyforge_rules.engine.queries.dependencies import is_constant, reads, reads_power_or_text
from keyforge_rules.engine.queries.patterns import as_it_then_was, history_of, match_of
from keyforge_rules.engine.queries.selectors import includes, member_label

_USE_WORDS: Final[dict[Use, str]] = {
    "watch": "after",
    "forbid": "cannot",
    "replace": "instead of",
    "precede": "before",
    "limit": "limit",
    "charge": "cost of",
    "require": "must",
    "enter": "entering by",
}

_TAKEN_BY: Final = {"gain": fx.Capture, "forge": fx.Gain}  # what reaches the æmber where the act left it
_ARRIVALS: Final = frozenset({"play", "enter play", "attach"})
_SENDING: Final = (fx.Discard, fx.Archive, fx.Purge, fx.Put, fx.PutIntoPlay, fx.Attach)
_Watching = TypeVar("_Watching", bound=EventRule)
_ForPlayers = TypeVar("_ForPlayers", bound=PlayerRule)

_kind_of: Final[Compiler[Rule]] = Compiler()


def rules_of(abilities: Iterable[fx.Ability]) -> tuple[Rule, ...]:
    """The rules for prepared abilities."""
    return tuple(
        [rule_of(single) for ability in abilities for single in _singles(ability, conditional=False)]
    )


def _singles(ability: fx.Ability, conditional: bool) -> Iterator[fx.Ability]:
    """The ability, split so that a `While` holds just one. What a card has at times, it grants itself."""
    if isinstance(ability, fx.While):
        for inner in ability.abilities:
            for single in _singles(inner, conditional=True):
                yield ability.replace(abilities=(single,))
    elif isinstance(ability, fx.Keyword) or (conditional and isinstance(ability, fx.Timed)):
        yield fx.Modify(cards=fx.THIS, changes=(fx.Grant(abilities=(ability,)),))
    elif isinstance(ability, fx.Ceiling):
        yield from upholding(ability)
    elif not isinstance(ability, fx.Enhance):
        yield ability


def _compile(node: fx.Ability) -> Rule:
    core, conditions = node, []
    while isinstance(core, fx.While):
        conditions.append(core.condition)
        core = core.abilities[0]
    rule = _kind_of(core)
    rule.node, rule.home = node, _home_of(core, node)
    rule.gains_text = any(isinstance(part, fx.GainTextBox) for part in core.walk())
    rule.from_pile = rule.home not in ("play", "timed", "own")
    rule.conditions = tuple([finding_of(condition) for condition in conditions])
    rule.watches, rule.heeds = _set_of(*_watched_by(node)), _set_of(*heeded_by(node))
    rule.recalls = _set_of(*recalled_by(node), *["leave play"] * rule.from_pile)  # see `_of_this_stay`
    if isinstance(core, fx.Timed | fx.Triggered | fx.Replacement | fx.AtWill):
        _ration(rule, core)
    if isinstance(core, fx.Replacement) and core.optional and (price := price_in(core.effect)):
        rule.conditions += (_provided(affordable(price)),)
    subjects = [child for child in core.children() if isinstance(child, fx.Cards | fx.Event)][:1]
    rule.names_cards = any(
        isinstance(part, fx.Those | fx.This) for subject in subjects for part in subject.walk()
    )
    # These depend on the conditions too.
    if isinstance(rule, ModifierRule):
        stays = core is node and rule.constant and subjects[0] in (fx.THIS, fx.Host())
        rule.reads, rule.circular = 0 if stays else reads(node), reads_power_or_text(node)
    elif isinstance(rule, StandingRule):
        rule.reads = reads(node)
    return rule


rule_of: Final[Interned[fx.Ability, Rule]] = Interned(_compile)
"""The rule for a single prepared ability."""


@lru_cache(maxsize=256)
def _set_of(*words: str) -> frozenset[str]:
    """Most rules have the same few sets, and so can share them."""
    return frozenset(words)


def _provided(holds: Query[bool]) -> Query[Scope | None]:
    return lambda state, scope: scope if holds(state, scope) else None


def _ration(rule: Rule, core: fx.Timed | fx.Triggered | fx.Replacement | fx.AtWill) -> None:
    if core.per_turn:
        rule.per_turn, rule.rationed_by = core.per_turn, rationed_part(core.effect).label
    elif isinstance(core, fx.Replacement) and core.event.nth:
        rule.per_turn = 1  # what is replaced never happens, so the next would seem to be the same in order
    if rule.per_turn:
        rule.conditions += (lambda state, scope: scope if has_ration_left(state, rule, scope) else None,)


def _watched_by(ability: fx.Ability) -> Iterator[str]:
    nodes = list(ability.walk())
    for node in nodes:
        if isinstance(node, fx.Triggered):
            yield from node.event.acts
        elif isinstance(node, fx.Event) and node.nth is not None:
            yield COUNTING
        elif isinstance(node, fx.Top) and node.zone.pile == "discard":
            yield DISCARD_ORDER
        elif isinstance(node, fx.SwapPiles) and {node.first.pile, node.second.pile} == {"deck", "discard"}:
            yield from () if any(isinstance(other, fx.Shuffle) for other in nodes) else (DISCARD_ORDER,)


def _home_of(core: fx.Ability, node: fx.Ability) -> Home:
    if isinstance(core, fx.Timed | fx.Keyword):
        return "timed"
    if isinstance(core, fx.PlayAsUpgrade | fx.AttachesTo):
        return "own"
    if isinstance(core, fx.Allow) and core.acts == ("play",) and core.cards == fx.THIS:
        return _pile_named(node) or "hand"
    for event in core.children():
        if isinstance(event, fx.Event) and event.cards == fx.THIS:
            after = isinstance(core, fx.Triggered)
            out_of_play = (
                {"leave play", "destroy", "purge", "reveal", "enter pile"}
                if after
                else {"play", "enter play"}
            )
            if out_of_play.union({"discard", "archive", "draw"}).issuperset(event.acts):
                return "own"
    return _pile_named(node) or "play"


def _pile_named(node: fx.Node) -> Pile | None:
    """The pile in which the ability itself, not one that it grants or starts, finds its card (TEXT-5)."""
    if isinstance(node, fx.Each) and node.among == fx.THIS and node.zones and node.zones[0].pile != "play":
        return node.zones[0].pile
    if isinstance(node, fx.Grant | fx.Lasting):
        return None
    return next(filter(None, map(_pile_named, node.children())), None)


def _watching(rule: _Watching, event: fx.Event, use: Use = "watch") -> _Watching:
    """Give a rule its event, whose acts must all be declared fit for that use."""
    for act in event.acts:
        if use not in ACTS[act].uses:
            raise UnsupportedError(f"the engine has no rule for '{_USE_WORDS[use]} {act}'")
    if event.label is not None and event.other == fx.Those(of=event.label):
        raise UnsupportedError("both cards of the event would be the same one: name the second in full")
    rule.event, rule.acts, rule.pattern = event, event.acts, match_of(event)
    rule.about_itself = event.cards == fx.THIS
    return rule


def _supplying(rule: SupplyRule, event: fx.Event, acts: tuple[Act, ...]) -> SupplyRule:
    if not set(acts).issuperset(event.acts):
        raise UnsupportedError(f"that æmber can come from elsewhere only for '{' or '.join(acts)}'")
    return _watching(rule, event, "replace")


def _applying_to(rule: _ForPlayers, player: fx.Player) -> _ForPlayers:
    rule.players, rule.player_label = players_of(player), player.label
    return rule


@_kind_of.register(fx.Timed)
def _timed(node: fx.Timed) -> Rule:
    return TimedRule(timings=node.timings, effect=effect_of(node.effect))


def keyword_rules(keywords: Iterable[fx.Keyword]) -> tuple[Rule, ...]:
    """The rules for what prepared keywords stand for. The official ones need none."""
    own = [keyword for keyword in keywords if keyword.name not in OFFICIAL_KEYWORDS]
    return tuple([rule_of(keyword.replace(value=None)) for keyword in own])


@_kind_of.register(fx.Keyword)
def _own_keyword(node: fx.Keyword) -> Rule:
    if not node.abilities:
        raise UnsupportedError(f"nothing says what the keyword {node.name} stands for")
    rules_of(node.meaning(1))  # what cannot be run is refused now, and not in the middle of a game
    return KeywordRule(name=node.name, rules_for=lambda value: rules_of(node.meaning(value)))


def keywords_of_arrival(keyword: fx.Keyword) -> list[str]:
    """Those within a set's own keyword that matter before the card is in play, and so before it is on."""
    inner = [ability for ability in keyword.abilities if isinstance(ability, fx.Keyword)]
    found = [part.name for part in inner if part.name in ("alpha", "omega", "deploy", "treachery")]
    return found + [name for part in inner for name in keywords_of_arrival(part)]


@_kind_of.register(fx.PlayAsUpgrade)
def _upgrade_form(node: fx.PlayAsUpgrade) -> Rule:
    return UpgradeFormRule(text=rules_of(node.abilities))


@_kind_of.register(fx.AttachesTo)
def _host(node: fx.AttachesTo) -> Rule:
    return HostRule(hosts=cards_of(node.cards))


@_kind_of.register(fx.Triggered)
def _trigger(node: fx.Triggered) -> Rule:
    takes = None
    if (taking := _taking_part(node)) is not None:
        takes = taking.label or TAKING
        node = swapped(node, taking, taking.replace(label=takes))
    rule = TriggerRule(
        effect=effect_of(node.effect),
        before=node.before,
        takes=takes,
        repeats=_repeated_by(node),
        parting=is_parting(node),
    )
    return _watching(rule, node.event, "precede" if node.before else "watch")


def _repeated_by(node: fx.Triggered) -> Timing | Literal["icons", ""]:
    """What the effect resolves again, if the event itself has just set that off on the same card."""
    event, effect = node.event, node.effect
    cards = effect.cards if isinstance(effect, fx.ResolveIcons | fx.ResolveAbility) else None
    if node.before or not isinstance(cards, fx.Those) or cards.of != event.label:
        return ""
    if isinstance(effect, fx.ResolveAbility):
        return effect.timing if event.acts == (effect.timing,) else ""
    return "icons" if event.acts == ("play",) else ""


def _taking_part(trigger: fx.Triggered) -> fx.Effect | None:
    """The effect, if any, that takes the very æmber which the trigger's event moved (AMBER-6)."""
    that_amber = fx.ThatAmount(of=trigger.event.label or 0)
    verbs = [_TAKEN_BY.get(act) for act in trigger.event.acts if not trigger.before]
    for part in trigger.effect.walk():
        if isinstance(part, fx.Capture | fx.Gain) and type(part) in verbs and part.amount == that_amber:
            return part
    return None


@_kind_of.register(fx.Replacement)
def _replacement(node: fx.Replacement) -> Rule:
    if isinstance(node.effect, fx.TakeFromSupply):
        return _supplying(SupplyRule(), node.event, ("steal", "capture"))
    if isinstance(node.effect, fx.TakeFromCards):
        return _supplying(SupplyRule(cards=cards_of(node.effect.cards)), node.event, ("gain",))
    _check_arrival(node.event)
    sends_it = any(isinstance(part, _SENDING) for part in node.effect.walk())
    if not (sends_it or node.also or _ARRIVALS.isdisjoint(node.event.acts)):
        raise UnsupportedError("what keeps a card from arriving must say where it goes instead")
    rule = ReplacementRule(
        effect=effect_of(node.effect),
        optional=node.optional,
        also=node.also,
        enlarges=_adds_to_damage(node),
        is_destroyed_ability=node.event.acts == ("destroy",) and node.event.cards == fx.THIS,
    )
    return _watching(rule, node.event, "replace")


def _adds_to_damage(node: fx.Replacement) -> bool:
    effect = node.effect
    if node.event.acts != ("damage",) or not isinstance(effect, fx.DealDamage):
        return False
    return isinstance(effect.amount, fx.Sum) and effect.cards == fx.Those(of=node.event.label or 0)


@_kind_of.register(fx.Cannot)
def _ban(node: fx.Cannot) -> Rule:
    if node.event.to == "discard":
        raise UnsupportedError("nothing can keep a card from a discard pile without saying where it goes")
    _check_arrival(node.event)
    return _watching(BanRule(), node.event, "forbid")


def _check_arrival(event: fx.Event) -> None:
    """A card's entry is forbidden or replaced before the card has a place or a state."""
    for part in event.cards.walk() if event.cards is not None and "enter play" in event.acts else ():
        if isinstance(part, fx.Beside | fx.Between) or (
            isinstance(part, fx.InState) and part.state not in ("token", "gigantic")
        ):
            raise UnsupportedError("a card is kept from entering play before it has a place or a state")


@_kind_of.register(fx.Must)
def _must(node: fx.Must) -> Rule:
    return _watching(MustRule(), node.event, "require")


@_kind_of.register(fx.Limit)
def _limit(node: fx.Limit) -> Rule:
    by_amount = node.counting == "amount"
    if by_amount and not {"gain", "steal", "capture"}.issuperset(node.event.acts):
        raise UnsupportedError("only æmber that is gained, stolen or captured can be limited in amount")
    past = history_of(as_it_then_was(node.event))
    rule = LimitRule(most=node.most, per=node.per, past=past, by_amount=by_amount)
    return _watching(rule, node.event, "limit")


@_kind_of.register(fx.Cost)
def _cost(node: fx.Cost) -> Rule:
    price = node.effect.amount if isinstance(node.effect, fx.Lose | fx.Pay) else None
    rule = CostRule(
        effect=effect_of(node.effect),
        affordable=affordable(node.effect),
        amber=price.value if isinstance(price, fx.Number) else 0,
    )
    return _watching(rule, node.event, "charge")


@_kind_of.register(fx.Entering)
def _entry(node: fx.Entering) -> Rule:
    rule = EntryRule(
        states=node.states,
        place=node.place or ("anywhere" if node.anywhere else ""),
        optional=node.optional,
        alterations=tuple([alteration_of(change) for change in node.changes]),
        counters=tuple([(some.counter, amount_of(some.amount)) for some in node.counters]),
        choose_model=None if node.copy_of is None else effect_of(fx.Choose(what=node.copy_of)),
        model=cards_of(node.copy_of or fx.THIS),
    )
    return _watching(rule, node.event, "enter")


@_kind_of.register(fx.Modify)
def _modifier(node: fx.Modify) -> Rule:
    cards, changes = node.cards, node.changes
    if isinstance(cards, fx.Each) and any(zone.pile != "play" for zone in cards.zones):
        raise UnsupportedError("the engine changes only cards that are in play")
    member = member_label(cards)
    granted = [ability for change in changes if isinstance(change, fx.Grant) for ability in change.abilities]
    models = tuple([change.of for change in changes if isinstance(change, fx.GainTextBox)])
    sets_printed = any(isinstance(change, fx.SetPower | fx.SetArmor) and change.printed for change in changes)
    return ModifierRule(
        cards=cards_of(cards),
        includes=includes(cards),
        alterations=tuple(_alterations(changes)),
        text_boxes=cards_of(fx.Together(parts=models)) if models else None,
        member=member if any(refers_to(change, member) for change in changes) else None,
        keywords_given=tuple([ability.name for ability in granted if isinstance(ability, fx.Keyword)]),
        retypes=any(isinstance(change, fx.SetType) for change in changes),
        constant=all(map(is_constant, changes)),
        defining=sets_printed and cards == fx.THIS,
    )


def _alterations(changes: tuple[fx.Change, ...]) -> Iterator[Alteration]:
    """Losses come last (CONST-2), but in "loses all traits and gains Beast" the loss spares the gain."""
    wiped: tuple[type[fx.Change], ...] = ()
    for change in changes:
        if not isinstance(change, fx.GainTextBox):
            made = alteration_of(change)
            yield Alteration(LOSE, made.read, made.apply) if isinstance(change, wiped) else made
        if isinstance(change, fx.LoseTraits | fx.LoseAbilities) or (
            isinstance(change, fx.LoseKeywords) and set(change.keywords).issuperset(OFFICIAL_KEYWORDS)
        ):
            wiped = (fx.Grant, fx.GrantValues)


@_kind_of.register(fx.Standing)
def _standing(node: fx.Standing) -> Rule:
    return StandingRule(holds=finding_of(node.condition), effect=effect_of(node.effect))


@_kind_of.register(fx.AtWill)
def _at_will(node: fx.AtWill) -> Rule:
    return AtWillRule(effect=effect_of(node.effect))


@_kind_of.register(fx.Revealed)
def _reveal(node: fx.Revealed) -> Rule:
    return RevealRule(cards=cards_of(node.cards))


@_kind_of.register(fx.HandSize)
def _hand_size(node: fx.HandSize) -> Rule:
    return _applying_to(TopicRule(topic="hand size", amount=amount_of(node.amount)), node.player)


@_kind_of.register(fx.ExtraKeys)
def _extra_keys(node: fx.ExtraKeys) -> Rule:
    topic: PlayerTopic = "keys a step" if node.what == "step" else "keys to win"
    return _applying_to(TopicRule(topic=topic, amount=amount_of(node.amount)), node.player)


@_kind_of.register(fx.CountsAs, fx.TakeSomeArchives)
def _quality(node: fx.CountsAs | fx.TakeSomeArchives) -> Rule:
    topic: PlayerTopic = node.state if isinstance(node, fx.CountsAs) else "take some archives"
    return _applying_to(TopicRule(topic=topic, amount=amount_of(fx.ONE)), node.player)


@_kind_of.register(fx.KeyCost)
def _key_cost(node: fx.KeyCost) -> Rule:
    return _applying_to(KeyCostRule(amount=amount_of(node.amount), color=node.color, end=None), node.player)


@_kind_of.register(fx.KeyCostBound)
def _key_cost_bound(node: fx.KeyCostBound) -> Rule:
    bound = amount_of(fx.Number(value=node.bound))
    return _applying_to(KeyCostRule(amount=bound, color=None, end=node.end), node.player)


@_kind_of.register(fx.SkipStep)
def _skip(node: fx.SkipStep) -> Rule:
    return _applying_to(SkipRule(step=node.step), node.player)


@_kind_of.register(fx.Spendable)
def _spendable(node: fx.Spendable) -> Rule:
    return _applying_to(SpendableRule(cards=cards_of(node.cards), itself=node.itself), node.player)


@_kind_of.register(fx.SpendableFromPool)
def _open_pool(node: fx.SpendableFromPool) -> Rule:
    most = None if node.most is None else amount_of(node.most)
    return _applying_to(OpenPoolRule(pools=players_of(node.pool), most=most), node.player)


@_kind_of.register(fx.Allow)
def _allowance(node: fx.Allow) -> Rule:
    rule = AllowanceRule(
        acts=node.acts,
        includes=includes(node.cards),
        count=None if node.count is None else amount_of(node.count),
        only=node.only,
        from_piles=cards_of(node.cards) if isinstance(node.cards, fx.Each) and node.cards.zones else None,
    )
    return _applying_to(rule, node.player)
