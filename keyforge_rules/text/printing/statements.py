"""Abilities that hold by themselves, or for as long as an effect says, as parts of a sentence."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.text.meaning.viewpoint import from_across
from keyforge_rules.text.narrowing import CREATURE, STABLE, again, is_single
from keyforge_rules.text.printing import (
    abilities,
    amounts,
    changes,
    clauses,
    conditions,
    event_tests,
    events,
    nouns,
    players,
    selectors,
    triggers,
)
from keyforge_rules.text.printing.discourse import Discourse
from keyforge_rules.text.printing.measures import measured
from keyforge_rules.text.printing.shapes import has_only, opposite
from keyforge_rules.text.printing.words import (
    AMBER,
    Phrase,
    counter_name,
    listed,
    no_printing,
    ordinal,
    past,
    spaced,
    step_name,
)
from keyforge_rules.text.trees import filled


def unclosed(words: str) -> str:
    """The words with no full stop in a quotation at their end, for a sentence that goes on."""
    return f"{words[:-2]}{words[-1]}" if words.endswith(('."', ".'")) else words


def joined(parts: Sequence[fx.Ability], cx: Discourse, *, lasting: bool = False, subject: str = "") -> str:
    """The abilities, with a subject that several share said once. `subject` stands for it, if given."""
    said: list[str] = []
    rest = list(parts)
    while rest:
        cx.next_clause()
        count = sharing(rest, cx)
        cards = subject_of(rest[0], cx)
        said.append(
            _of_cards(cards, rest[:count], cx, subject) if cards else _statement(rest[0], cx, lasting)
        )
        del rest[:count]
    return " and ".join([*map(unclosed, said[:-1]), *said[-1:]])


def sharing(parts: Sequence[fx.Ability], cx: Discourse) -> int:
    """How many of the first abilities are said of one subject."""
    cards = subject_of(parts[0], cx)
    for at in range(1, len(parts)):
        twice = isinstance(parts[at], fx.Modify | fx.Cannot) and type(parts[at]) is type(parts[at - 1])
        if cards is None or twice or subject_of(parts[at], cx) not in (cards, again(cards)):
            return at
    return len(parts)


def subject_of(ability: fx.Ability, cx: Discourse) -> fx.Cards | None:
    """The cards of which the ability is said, if its sentence begins with them."""
    match ability:
        case fx.Modify(changes=(fx.SetController(),)) | fx.Modify(cards=fx.This(), changes=(fx.Ignore(),)):
            return None
        case fx.Modify():
            return None if changes.possessed(ability.changes) else ability.cards
        case fx.Cannot() if _only_attackers(ability.event):
            return ability.event.other
        case fx.Cannot() if ability.event.acts not in (("leave archives",), ("prevent damage",)):
            return events.card_subject(ability.event, cx, "cannot")
        case fx.Must(event=fx.Event(acts=("fight",), cards=cards)):
            return cards
        case fx.Entering(event=fx.Event(acts=("enter play",), nth=None, cards=cards)):
            return cards or fx.Each()
        case fx.Entering(event=fx.Event(acts=("play",), nth=None, player=None, cards=cards), place=str()):
            return cards
        case fx.PlayAsUpgrade():
            return fx.THIS
        case fx.Allow(only=True):
            return ability.cards
    return None


def _only_attackers(event: fx.Event) -> fx.Each | None:
    """The creatures that alone may attack, if the event is an attack by any other."""
    match event:
        case fx.Event(
            acts=("fight",), cards=fx.Each(where=(fx.Non() as rest,), label=None), other=fx.Cards()
        ):
            if has_only(event, "acts", "cards", "other") and CREATURE in rest.filters:
                return fx.Each(where=rest.filters)
    return None


def _of_cards(cards: fx.Cards, parts: Sequence[fx.Ability], cx: Discourse, given: str) -> str:
    first = len(cx.mentions)
    generic = isinstance(parts[0], fx.Cannot | fx.Entering | fx.Must) and cards.label is None
    event = getattr(parts[0], "event", None)
    known_as = fx.Those(of=event.label) if isinstance(event, fx.Event) and event.label else None
    subject = (
        Phrase(given)
        if given
        else selectors.cards(
            cards, cx, "plural" if generic else "member" if cards.label else "each", known_as=known_as
        )
    )
    subject = Phrase("they", True) if subject.text == "them" else subject
    cx.subject = cx.mentions[first] if len(cx.mentions) > first else None
    known = cx.subject.known if cx.subject else ()
    own = cx.voice.noun if isinstance(cards, fx.This | fx.Host) else "card"
    noun = next((one.type for one in known if isinstance(one, fx.OfType)), own)
    said = [words for part in parts for words in _predicates(part, subject, cx, noun)]
    return spaced(subject, listed([*map(unclosed, said[:-1]), *said[-1:]]))


def _predicates(ability: fx.Ability, subject: Phrase, cx: Discourse, noun: str) -> list[str]:
    match ability:
        case fx.Modify():
            return changes.predicates(ability.changes, subject, cx, noun)
        case fx.Cannot(event=fx.Event(acts=("ready",), step="ready cards", outside_step=False, where=None)):
            owner = (
                "your"
                if isinstance(ability.event.cards, fx.This)
                else "their controller's"
                if subject.plural
                else "its controller's"
            )
            return [subject.verb(f"do not ready during {owner} {step_name('ready cards')}")]
        case fx.Cannot(
            event=fx.Event(acts=("fight",), other=fx.Each(where=(fx.Non() as foes,), label=None))
        ) if has_only(ability.event, "acts", "cards", "other") and CREATURE in foes.filters:
            return [f"can only fight {selectors.cards(fx.Each(where=foes.filters), cx, 'plural')}"]
        case fx.Cannot(
            event=fx.Event(acts=("exhaust",), cause="fight" | "reap" | "rules" as way, where=None)
        ):
            return [subject.verb(f"do not exhaust when {'used' if way == 'rules' else f'{way}ing'}")]
        case fx.Cannot() if attackers := _only_attackers(ability.event):
            return [f"can only be attacked by {selectors.cards(attackers, cx, 'plural')}"]
        case fx.Cannot(
            event=fx.Event(
                acts=("damage",), where=fx.Not(condition=fx.Is(cards=fx.Those(role="other")) as fit)
            )
        ) if has_only(ability.event, "acts", "cards", "where", "label"):
            return [f"can only be damaged by {selectors.cards(fx.Each(where=fit.where), cx, 'plural')}"]
        case fx.Cannot():
            return [events.happening(ability.event, cx, subject, "cannot") + _unless(ability.event, cx)]
        case fx.Must(event=fx.Event(other=fx.Cards() as defender)):
            return [f"must attack {selectors.cards(defender, cx, 'any')} if able"]
        case fx.Must():
            return ["must fight when used, if able"]
        case fx.Entering(event=fx.Event(acts=("play",))):
            return [f"must be played {how_entering(ability, cx)}"]
        case fx.Entering():
            return [_enters(ability, subject, cx)]
        case fx.PlayAsUpgrade():
            text = abilities.quotation(ability.abilities, cx, "attached", "creature")
            return [f"may be played as an upgrade instead of a creature, with the text: {text}"]
        case fx.Allow():
            return [f"can only {listed(ability.acts, 'or')}"]
    raise no_printing(ability)


def _unless(event: fx.Event, cx: Discourse) -> str:
    return "".join(f" while {conditions.condition(test, cx)}" for test in event_tests.provisos(event))


def how_entering(ability: fx.Entering, cx: Discourse) -> str:
    """As in "ready and with a +1 power counter"."""
    place = "in the center" if ability.place == "center" else ability.place and f"on the {ability.place}"
    words = spaced(listed(ability.states), ability.anywhere and "anywhere in the battleline", place)
    for some in ability.counters:
        adding = fx.AddCounters(cards=fx.THIS, counter=some.counter, amount=some.amount)
        words = spaced(
            words, "with", measured(some.amount, counter_name(some.counter, False), adding, cx).whole()
        )
    return words


def _enters(ability: fx.Entering, subject: Phrase, cx: Discourse) -> str:
    words = spaced(
        "may enter play" if ability.optional else subject.verb("enter play"),
        how_entering(ability, cx),
        ability.copy_of and f"as a copy of {selectors.cards(ability.copy_of, cx)}",
    )
    if ability.changes:
        words += f", except it {listed(changes.predicates(ability.changes, Phrase('it'), cx, 'creature'))}"
    return words + _unless(ability.event, cx)


def _statement(ability: fx.Ability, cx: Discourse, lasting: bool) -> str:
    match ability:
        case fx.Triggered() if words := of_cards_played(ability, cx):
            return words
        case fx.Triggered() | fx.Replacement():
            return triggers.trigger(ability, cx)
        case fx.While():
            return _provided(ability, cx, lasting)
        case fx.Standing():
            return f"if {conditions.condition(ability.condition, cx)}, {clauses.inline(ability.effect, cx)}"
        case fx.AtWill():
            return clauses.inline(fx.May(effect=ability.effect), cx)
        case fx.Modify(changes=(fx.SetController(player=who),)):
            return f"{players.subject(who, cx).does('control')} {selectors.cards(ability.cards, cx)}"
        case fx.Modify(changes=(fx.Ignore() as ignore,)):
            return (
                f"while {selectors.cards(ability.cards, cx)} is attacking, ignore {changes.ignored(ignore)}"
            )
        case fx.Modify():
            return changes.of_theirs(ability, cx)
        case fx.Entering():
            return _played_so(ability, cx)
        case fx.AttachesTo():
            cx.voice = cx.voice._replace(noun=abilities.host_noun(ability))
            return f"attach only to {selectors.single(ability.cards, cx)}"
        case fx.Revealed():
            return f"play with {selectors.cards(ability.cards, cx)} revealed"
        case fx.Cannot(
            event=fx.Event(acts=("resolve ability",), timing=str(timing), player=None, cards=None)
        ):
            return f"{timing} effects cannot resolve"
        case fx.Cannot(event=fx.Event(acts=("move", "swap"))):  # the one ban says the other (SWAP-4)
            moving = ability.event.replace(acts=("move",))
            return events.clause(moving, cx, "cannot") + _unless(moving, cx)
        case fx.Cannot():
            return events.clause(ability.event, cx, "cannot") + _unless(ability.event, cx)
        case fx.Must():
            return events.clause(ability.event, cx, "must")
        case fx.KeyCost():
            owner = "" if ability.player == fx.EachPlayer() else players.whose(ability.player, cx)
            rate = amounts.rate_in(ability.amount, cx)
            change = changes.signed(rate.each if rate else ability.amount, cx)
            return spaced(
                owner, ability.color, "keys cost", change, AMBER, rate and amounts.for_each(rate, cx)
            )
        case fx.KeyCostBound():
            owner = "" if ability.player == fx.EachPlayer() else players.whose(ability.player, cx)
            beyond = "more" if ability.end == "most" else "less"
            return spaced(owner, f"keys cannot cost {beyond} than {ability.bound}", AMBER)
        case fx.Keyword() | fx.Enhance() | fx.Timed():
            text = abilities.quotation((ability,), cx, "granted", "card")
            return f"{selectors.cards(fx.THIS, cx)} gains {text}"
    return _of_players(ability, cx, lasting)


def of_cards_played(trigger: fx.Triggered, cx: Discourse) -> str | None:
    """As in "each creature you play gains taunt", if that is what the trigger says."""
    event, effect = trigger.event, trigger.effect
    outer = next((n.duration for n in cx.nodes if isinstance(n, fx.Lasting) and trigger in n.abilities), None)
    duration = outer or fx.Duration(span="while in play", cards=fx.THIS)
    if not (
        trigger.before == (event.acts == ("play",))
        and not trigger.per_turn
        and isinstance(effect, fx.Lasting)
        and (effect.duration, effect.once) == (duration, False)
    ):
        return None
    played = fx.Those(of=event.label or 0)
    if (
        event.acts not in (("play",), ("make token",))
        or not event.player
        or not has_only(event, "acts", "player", "cards")
    ):
        return None
    if any(subject_of(one, cx) != played for one in effect.abilities):
        return None
    each = selectors.cards(events.described(event), cx, "member", known_as=played)
    subject = f"{each} {players.subject(event.player, cx, minor=True).does(ACTS[event.acts[0]].verb)}"
    return joined(effect.abilities, cx, subject=subject)


def brought_in(event: fx.Event, cx: Discourse) -> str:
    """As in "you make" and "played"."""
    verb = ACTS[event.acts[0]].verb
    return players.subject(event.player, cx).does(verb) if event.player else past(verb, participle=True)


def _played_so(ability: fx.Entering, cx: Discourse) -> str:
    event = ability.event
    if event.nth and isinstance(event.cards, fx.Each | None):
        noun = nouns.nominal(amounts.described(events.described(event)), cx)
        played = brought_in(event, cx)
        return f"the {ordinal(event.nth)} {noun} {played} each turn {_enters(ability, Phrase('it'), cx)}"
    if ability.copy_of and isinstance(event.cards, STABLE):
        played = selectors.cards(event.cards, cx).text
        return f"when you play {played}, treat it as a copy of {selectors.cards(ability.copy_of, cx)}"
    return f"when {events.clause(event, cx)}, it {_enters(ability, Phrase('it'), cx)}"


def _provided(ability: fx.While, cx: Discourse, lasting: bool) -> str:
    plain = opposite(ability.condition)
    match ability.abilities:
        case (
            fx.Cannot(event=fx.Event(acts=("play" | "use" | "reap" | "fight",), cards=fx.This() | fx.Host())),
        ) if plain:
            return f"{joined(ability.abilities, cx)} unless {conditions.condition(plain, cx)}"
    test = conditions.condition(ability.condition, cx)
    return f"while {test}, {joined(ability.abilities, cx, lasting=lasting)}"


def _of_players(ability: fx.Ability, cx: Discourse, lasting: bool) -> str:
    if isinstance(ability, fx.Limit | fx.Cost):
        return _restriction(ability, cx)
    if not isinstance(
        ability,
        fx.Allow
        | fx.HandSize
        | fx.Spendable
        | fx.SpendableFromPool
        | fx.SkipStep
        | fx.ExtraKeys
        | fx.CountsAs
        | fx.TakeSomeArchives
        | fx.Ceiling,
    ):
        raise no_printing(ability)
    own = players.own(ability.player)
    who = players.subject(ability.player, cx)
    match ability:
        case fx.Allow():
            words = _allowed(ability, cx, lasting)
        case fx.HandSize():
            words = _refills(ability.amount, own, cx)
        case fx.Spendable(itself=True):
            cards = selectors.cards(ability.cards, cx, "plural")
            words = f"may spend {cards} as if it were {AMBER} in {own} pool"
        case fx.Spendable():
            cards = selectors.cards(ability.cards, cx, "plural")
            words = f"may spend {AMBER} on {cards} as if it were in {own} pool"
        case fx.SpendableFromPool():
            share = f"up to {amounts.figure(ability.most, cx)} {AMBER}" if ability.most else AMBER
            words = f"may spend {share} from {players.whose(ability.pool, cx)} pool when forging keys"
        case fx.SkipStep():
            words = f"skip {'the' if lasting else own} {step_name(ability.step)}"
        case fx.ExtraKeys():
            keys = f"{amounts.figure(ability.amount, cx)} additional key{'s' * (ability.amount != fx.ONE)}"
            in_step = f"may forge {keys} during {own} {step_name('forge a key')}"
            words = in_step if ability.what == "step" else f"must forge {keys} to win the game"
        case fx.CountsAs():
            return f"{who} {who.be} {ability.state}"
        case fx.Ceiling(cards=None):
            words = f"cannot have more than {ability.most} {AMBER} in {own} pool"
        case fx.Ceiling(cards=fx.Cards() as held):
            noun = nouns.nominal(amounts.described(held), cx, plural=ability.most != 1)
            words = f"cannot control more than {ability.most} {noun}"
        case fx.TakeSomeArchives():
            words = f"may take any number of cards from {own} archives instead of all of them"
    if ability.player == fx.YOU and not lasting and isinstance(ability, fx.HandSize | fx.SkipStep):
        return words
    return who.does(words)


def _allowed(ability: fx.Allow, cx: Discourse, lasting: bool) -> str:
    acts = listed((f"{act} with" if act in ("reap", "fight") else act for act in ability.acts), "or")
    cards, count = ability.cards, ability.count
    if count is None and ability.acts == ("play",) and isinstance(cards, fx.Each) and cards.zones:
        rest = tuple(one for one in cards.where if one != fx.Sharing(values=fx.ActiveHouse()))
        if rest != cards.where and all(zone.pile != "hand" for zone in cards.zones):
            return f"may play {selectors.cards(cards.replace(where=rest), cx, 'plural', source='from')}"
    match cards:
        case fx.Each(where=(fx.Sharing(values=fx.ActiveHouse()),), among=fx.Top() as top) if count is None:
            return f"may {acts} {selectors.cards(top, cx)}"
    if count is None:
        words = selectors.cards(cards, cx, "plural").text
        they = "it" if is_single(cards) else "they"
        from_a_pile = any(isinstance(node, fx.Zone) and node.pile != "hand" for node in cards.walk())
        return (
            f"may {acts} {words}"
            if lasting and not from_a_pile
            else f"may {acts} {words} as if {they} belonged to the active house"
        )
    if isinstance(cards, fx.Each) or (isinstance(cards, fx.Those) and not _is_one(cards, cx)):
        words = selectors.cards(
            fx.Pick(among=cards, count=count, up_to=count != fx.ONE), cx, source="from"
        ).text
    else:
        words = selectors.cards(cards, cx, "any").text
    return spaced("may", acts, words, not lasting and "each turn")


def _is_one(cards: fx.Cards, cx: Discourse) -> bool:
    mention = cx.last_mention(cards)
    return mention is None or mention.single


def _refills(amount: fx.Amount, own: str, cx: Discourse) -> str:
    rate = amounts.Rate(fx.ONE, amount) if amounts.is_countable(amount, cx) else amounts.rate_in(amount, cx)
    size = changes.signed(rate.each if rate else amount, cx)
    cards = f"{size[1:]} {'additional' if size[0] == '+' else 'less'} card{'s' * (size[1:] != '1')}"
    return spaced(
        f"refill {own} hand to {cards}",
        rate and amounts.for_each(rate, cx),
        f"during {own} {step_name('draw cards')}",
    )


def _restriction(ability: fx.Limit | fx.Cost, cx: Discourse) -> str:
    event = ability.event
    who = players.subject(event.player, cx) if event.player else Phrase("each player")
    if isinstance(ability, fx.Cost):
        payer = event.player if event.player in (fx.YOU, fx.OPPONENT) else fx.ThatPlayer(of=0)
        assert payer is not None
        cx.note_player(None if payer == fx.YOU else payer, is_subject=True)
        price = clauses.offered(_as_on_the_card(ability.effect, payer), payer, cx)
        cx.next_clause()
        return f"{who} must {price} in order to {events.deed(event, cx, who, 'plain')}"
    if {"gain", "steal", "capture"}.issuperset(event.acts):
        times = {1: "once", 2: "twice"}.get(ability.most, f"{ability.most} times")
        much = (
            f"more than {ability.most} {AMBER}"
            if ability.counting == "amount"
            else f"{AMBER} more than {times}"
        )
        return f"{who} cannot {listed(event.acts, 'or')} {much} each turn"
    verbs = listed((ACTS[act].verb or act for act in event.acts), "or")
    noun = nouns.nominal(amounts.described(events.described(event)), cx, plural=ability.most != 1)
    noun = f"key{'s' * (ability.most != 1)}" if event.acts == ("forge",) else noun
    period = f"during {players.own(event.player)} {step_name(event.step)}" if event.step else "each turn"
    source = (
        event.zone and f"from {players.own(event.player)} {players.zone(event.zone, cx).split(maxsplit=1)[1]}"
    )
    return spaced(
        who,
        "cannot",
        verbs,
        f"more than {ability.most}",
        noun,
        source,
        ability.per and f"of each {ability.per}",
        period,
    )


def _as_on_the_card(price: fx.Effect, payer: fx.Player) -> fx.Effect:
    """Within a `Cost`, "you" is whoever pays it."""
    if payer == fx.OPPONENT:
        return from_across(price)
    return price if payer == fx.YOU else filled(price, fx.You, payer)
