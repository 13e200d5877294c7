"""Effects within one sentence: subjects, shared objects, and clauses in a row."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from keyforge_rules import effects as fx
from keyforge_rules.text.labels import defined_in, used_in
from keyforge_rules.text.meaning.timing import fixes_its_cards
from keyforge_rules.text.narrowing import STABLE, again, is_single, same_player
from keyforge_rules.text.printing import (
    amounts,
    changes,
    conditions,
    lasting,
    measures,
    players,
    selectors,
    values,
    verbs,
)
from keyforge_rules.text.printing.discourse import Discourse
from keyforge_rules.text.printing.shapes import parts_of
from keyforge_rules.text.printing.words import Phrase, icon_name, indefinite, listed, spaced
from keyforge_rules.text.trees import contains

_DUG_WITH = (fx.Discard, fx.Reveal, fx.Archive, fx.Purge)


@dataclass(frozen=True, slots=True)
class Step:
    """Effects that are said as one clause. With a `doer`, `say` gives a command, and else a whole clause."""

    effects: tuple[fx.Effect, ...]
    doer: fx.Player | None
    say: Callable[[], str]


def steps_of(effects: Sequence[fx.Effect], cx: Discourse) -> list[Step]:
    """The effects, with each run that has one phrase made one step."""
    steps: list[Step] = []
    at = 0
    while at < len(effects):
        rest = effects[at:]
        if rest[1:] and isinstance(rest[0], fx.Choose) and cx.former_test(rest[0].what.label):
            at += 1
            continue
        found = (
            (_either_verb, _for_those_that_fit_now, _becoming_a_creature, _in_vain, _shared_object)
            if len(rest) > 1
            else ()
        )
        step = next((step for find in found if (step := find(rest, cx))), None)
        if step is None or any(cx.points_at(fx.Did, effect.label) for effect in step.effects):
            step = step_for(rest[0], cx)
        steps.append(step)
        at += len(step.effects)
    return steps


def _shared_object(effects: Sequence[fx.Effect], cx: Discourse, *, in_turn: bool = False) -> Step | None:
    first = effects[0]
    if not (isinstance(first, fx.CardVerb) and verbs.plain_verb(first)):
        return None
    run, same = [first], again(first.cards)
    for verb in effects[1:]:
        fits = isinstance(verb, fx.CardVerb) and (verb.cards, verb.player) == (
            same,
            same_player(first.player),
        )
        if not (isinstance(verb, fx.CardVerb) and fits and verbs.plain_verb(verb) and verbs.is_bare(run[-1])):
            break
        if verbs.plain_verb(verb) == verbs.plain_verb(run[-1]):
            break
        run.append(verb)
    if len(run) < 2 or (isinstance(first, fx.Reveal | fx.TakeControl | fx.Heal) and not in_turn):
        return None
    one_by_one = any(isinstance(verb, fx.Use | fx.Play) for verb in run) or any(verb.label for verb in run)
    mention = cx.labelled.get(first.cards.of) if isinstance(first.cards, fx.Those) else first.cards
    if one_by_one and not in_turn and not (is_single(mention) or isinstance(mention, fx.Event)):
        return None
    return Step(tuple(run), first.player, lambda: verbs.shared(run, first.cards, cx))


def _either_verb(effects: Sequence[fx.Effect], cx: Discourse) -> Step | None:
    """As in "ready or exhaust a creature"."""
    match effects[:2]:
        case fx.Choose(what=fx.Cards() as cards) as choice, fx.ChooseOne() as either if is_single(cards):
            if run := _verbs_on(again(cards), either):
                return Step((choice, either), choice.player, lambda: verbs.shared(run, cards, cx, "or"))
    return None


def _verbs_on(cards: fx.Cards | None, either: fx.ChooseOne) -> list[fx.CardVerb]:
    run = [one for one in either.options if isinstance(one, fx.CardVerb) and one.cards == cards]
    plain = all(verbs.plain_verb(verb) and verbs.is_bare(verb) for verb in run)
    return run if plain and len(run) == len(either.options) else []


def _becoming_a_creature(effects: Sequence[fx.Effect], cx: Discourse) -> Step | None:
    match effects[:2]:
        case fx.Lasting(
            abilities=(fx.Modify(changes=(fx.SetType(type="creature"), *features)) as modify,)
        ) as first, fx.Move() as move:
            if (
                first.duration.span == "indefinitely"
                and move.cards == again(modify.cards)
                and all(map(changes.is_feature, features))
            ):
                ready = effects[2:3] == (fx.Ready(cards=move.cards),)

                def say() -> str:
                    words = f"{verbs.action(move.replace(cards=modify.cards), cx)} as a creature"
                    return spaced(words, changes.features(features, cx)) + ", ready" * ready

                return Step(tuple(effects[: 2 + ready]), move.player, say)
    return None


def _for_those_that_fit_now(effects: Sequence[fx.Effect], cx: Discourse) -> Step | None:
    """As in "take control of each enemy creature this turn", whose cards are fixed without its being said."""
    match effects[:2]:
        case fx.Choose(what=fx.Cards() as cards, player=fx.YOU), fx.Lasting(
            abilities=(fx.Modify() as first, *rest)
        ) as held:
            said = first.replace(cards=cards)
            if first.cards == again(cards) and fixes_its_cards(said):
                step = step_for(held.replace(abilities=(said, *rest)), cx)
                return Step(tuple(effects[:2]), step.doer, step.say)
    return None


def _in_vain(effects: Sequence[fx.Effect], cx: Discourse) -> Step | None:
    match effects[:2]:
        case fx.Exhaust() as exhaust, fx.Cancel() if isinstance(exhaust.cards, STABLE):
            return Step(
                tuple(effects[:2]), exhaust.player, lambda: f"{verbs.action(exhaust, cx)} with no effect"
            )
    return None


def step_for(effect: fx.Effect, cx: Discourse) -> Step:
    """The step that says one effect."""

    def by(doer: fx.Player | None, say: Callable[[], str]) -> Step:
        return Step((effect,), doer, say)

    match effect:
        case fx.May():
            return by(effect.player, lambda: f"may {offered(effect.effect, effect.player, cx)}")
        case fx.ChooseOne():
            return _alternatives(effect, cx)
        case fx.Until():
            return by(step_for(effect.effect, cx).doer or fx.YOU, lambda: _until(effect, cx))
        case fx.Times():
            return _times(effect, cx)
        case fx.ForEach():
            return _for_each(effect, cx)
        case fx.Sequence():
            inner = steps_of(effect.effects, cx)
            return (
                by(inner[0].doer, inner[0].say) if len(inner) == 1 else by(None, lambda: in_a_row(inner, cx))
            )
        case fx.If(condition=fx.Is(cards=cards)) if effect == _crossing(cards):
            return by(fx.YOU, lambda: f"move {selectors.cards(cards, cx)} to the other flank")
        case fx.If():
            return by(None, lambda: _conditional(effect, cx))
        case fx.Lasting(abilities=(fx.Modify(changes=(fx.SwitchPowerAndArmor(),), cards=cards),)):
            return by(
                fx.YOU,
                lambda: (
                    f"switch {selectors.whose(cards, cx)} power and armor "
                    + lasting.duration(effect.duration, cx)
                ),
            )
        case fx.Lasting(abilities=(fx.Modify(changes=(fx.SetController(player=taker),), cards=cards),)):
            return by(
                taker,
                lambda: (
                    f"take control of {selectors.cards(cards, cx)} "
                    + re.sub("^while", "for as long as", lasting.duration(effect.duration, cx))
                ),
            )
        case fx.Lasting():
            return by(None, lambda: lasting.lasting(effect, cx))
        case fx.Capture() if effect.divided or (
            effect.cards == cx.own_creature and (not effect.source or effect.source == fx.EachPlayer())
        ):
            return by(effect.player, lambda: verbs.action(effect, cx))
        case fx.Capture() if effect.player != fx.YOU:
            return by(
                effect.player,
                lambda: f"choose {selectors.cards(effect.cards, cx)} to {verbs.action(effect, cx)}",
            )
        case fx.Capture():
            return by(None, lambda: _cards_do(effect.cards, [effect], cx))
        case fx.DealDamage(source=fx.Cards() as source):
            return by(None, lambda: _cards_do(source, [effect], cx))
        case fx.LoseArmor():
            return by(None, lambda: _cards_do(effect.cards, [effect], cx))
        case fx.AimFightDamage():
            return by(None, lambda: _cards_do(fx.THIS, [effect], cx))
        case fx.ActivateHouse():
            return by(None, lambda: f"{values.values(effect.houses, cx)} becomes your active house")
        case fx.TakeControl(player=fx.Opponent(of=giver), place=None, until_gone=None) if (
            cx.doer == fx.YOU and not _is_of_either_side(effect.cards)
        ):
            return by(giver, lambda: _give_control(effect, cx))
        case fx.Shuffle(player=fx.PickPlayer(label=None) as owner):
            return by(cx.doer, lambda: f"shuffle {players.whose(owner, cx)} deck")
        case fx.Unforge() | fx.Repeat():
            return by(cx.doer, lambda: verbs.action(effect, cx))
    doer = effect.player if isinstance(effect, fx.PlayerVerb | fx.Choose) else fx.YOU
    return by(doer, lambda: verbs.action(effect, cx))


def _is_of_either_side(cards: fx.Cards) -> bool:
    """After "give", such a choice would be read as among the giver's own."""
    return isinstance(cards, fx.Pick) and not contains(cards, fx.ControlledBy, fx.Beside, fx.Those)


def _give_control(taking: fx.TakeControl, cx: Discourse) -> str:
    cards, taker = selectors.cards(taking.cards, cx), players.subject(taking.player, cx)
    return f"give control of {cards} to {'them' if taker.plural else taker}"


def _cards_do(cards: fx.Cards, effects: Sequence[fx.Effect], cx: Discourse) -> str:
    first = len(cx.mentions)
    subject = selectors.cards(cards, cx, "member" if cards.label else "each")
    subject = Phrase("they", True) if subject.text == "them" else subject
    cx.subject = cx.mentions[first] if len(cx.mentions) > first else None
    return f"{subject} {listed(_card_predicate(effect, subject, cx) for effect in effects)}"


def _card_predicate(effect: fx.Effect, subject: Phrase, cx: Discourse) -> str:
    match effect:
        case fx.LoseArmor():
            return subject.verb("lose all of its armor until the end of the turn")
        case fx.AimFightDamage():
            return (
                f"deals its damage to {selectors.cards(effect.cards, cx)} rather than the one it is fighting"
            )
        case fx.DealDamage(source=None):
            return f"{subject.be} dealt {measures.measured(effect.amount, 'damage', effect, cx).whole()}"
        case fx.Capture() if subject.plural:
            return f"each {verbs.action(effect, cx)}"
    return subject.verb(verbs.action(effect, cx))


def offered(effect: fx.Effect, doer: fx.Player, cx: Discourse) -> str:
    """What follows "may"."""
    before, cx.doer, cx.inflects = cx.doer, same_player(doer), None
    steps = steps_of(parts_of(effect), cx)
    words = listed(_command(step, cx) for step in steps)
    cx.doer = before
    return words


def _command(step: Step, cx: Discourse) -> str:
    """The step as something that the player in hand does, or has another do."""
    cx.next_clause()
    if step.doer is None:
        match step.effects:
            case (fx.Capture() as capture,) if capture.cards == cx.own_creature:
                return verbs.action(capture, cx)
            case (fx.Capture() as capture,):
                return f"choose {selectors.cards(capture.cards, cx)} to {verbs.action(capture, cx)}"
        return step.say()
    if step.doer == cx.doer:
        return step.say()
    return f"have {players.player(step.doer, cx)} {step.say()}"


def _alternatives(either: fx.ChooseOne, cx: Discourse) -> Step:
    def say() -> str:
        if all(isinstance(one, fx.ResolveAsIcon) for one in either.options):
            icons = listed((icon_name(getattr(one, "icon", None)).split()[0] for one in either.options), "or")
            return f"resolve it as {indefinite(icons)} bonus icon"
        inflects = cx.inflects
        options = [offered(option, either.player, cx) for option in either.options]
        return " or ".join([*options[:1], *map(inflects or str, options[1:])])  # a comma would mean "then"

    if isinstance(merged := _one_verb(either), fx.PlayerVerb | fx.Choose):
        return Step((either,), merged.player, lambda: verbs.action(merged, cx).replace(" and ", " or "))
    doers = {step.doer for option in either.options for step in steps_of(parts_of(option), cx)}
    if doers <= {same_player(either.player)}:
        return Step((either,), either.player, say)
    return Step(
        (either,), None, lambda: ", or ".join(inline(option, cx, last=False) for option in either.options)
    )


def _one_verb(either: fx.ChooseOne) -> fx.Effect | None:
    """For "choose a random card or the top card of your deck", where later words mean whichever it was."""
    verb = either.options[0] if either.options else None
    if not isinstance(verb, fx.Choose | fx.CardVerb):
        return None
    field = "what" if isinstance(verb, fx.Choose) else "cards"
    parts = tuple(getattr(one, field, None) for one in either.options)
    if not all(isinstance(part, fx.Cards) for part in parts):
        return None
    same_verb = all(
        verb.replace(**{field: part}) == one for part, one in zip(parts, either.options, strict=True)
    )
    labels = {getattr(part, "label", None) for part in parts}
    shares_a_label = verb.label is not None or (len(labels) == 1 and None not in labels)
    return verb.replace(**{field: fx.Together(parts=parts)}) if same_verb and shares_a_label else None


def _until(loop: fx.Until, cx: Discourse) -> str:
    verb, test = loop.effect, loop.condition
    match verb:
        case fx.Draw(amount=fx.ONE):
            words = "draw cards"
        case fx.FlipCoins(amount=fx.ONE):
            words = "flip a coin"
        case fx.MakeToken(amount=fx.ONE, name=None, place=None):
            words = "make token creatures"
        case fx.CardVerb(cards=fx.Top(count=fx.ONE, where=()) as top) if isinstance(verb, _DUG_WITH):
            words = f"{verbs.plain_verb(verb)} cards from the {top.end} of {players.zone(top.zone, cx)}"
        case fx.CardVerb(cards=fx.Pick(among=fx.Each(where=(), zones=(pile,)), random=True)) if isinstance(
            verb, _DUG_WITH
        ):
            words = f"{verbs.plain_verb(verb)} random cards from {players.zone(pile, cx)}"
        case fx.Discard(cards=fx.Pick(among=fx.Each(where=(), zones=(fx.Zone(pile="hand"),)), count=fx.ONE)):
            words = "discard cards"
        case fx.CardVerb(cards=fx.Pick(among=fx.Each(zones=()) as each, count=fx.ONE, random=False)) if (
            isinstance(verb, fx.Destroy | fx.Exhaust | fx.Purge | fx.Archive)
        ):
            words = f"{verbs.plain_verb(verb)} {selectors.cards(each, cx, 'plural')}"
        case _:
            words = offered(verb, step_for(verb, cx).doer or fx.YOU, cx)
            if test is not None and not loop.may_stop:
                return f"{words}, then repeat this until {conditions.condition(test, cx)}"
            words += " again and again"
    if test is None:
        return spaced(words, loop.may_stop and "until you choose to stop")
    words += f" until {conditions.condition(test, cx)}"
    if loop.may_stop:
        return f"{words.removesuffix(' this way')} or choose to stop"
    if not words.endswith(" this way"):
        return words
    return spaced(words.removesuffix(" this way"), not isinstance(verb, fx.Draw) and "or run out of cards")


def _fresh(effect: fx.Effect) -> fx.Effect | None:
    """The fights with their choice of a different foe left out, if they have one."""
    *others, last = parts_of(effect)
    if isinstance(last, fx.Use) and isinstance(last.against, fx.Pick) and last.against.fresh:
        return fx.Sequence(effects=(*others, last.replace(against=None)))
    return None


def _times(loop: fx.Times, cx: Discourse) -> Step:
    rate = (
        amounts.Rate(fx.ONE, loop.count)
        if amounts.is_countable(loop.count, cx)
        else amounts.rate_in(loop.count, cx)
    )
    inner = steps_of(parts_of(_fresh(loop.effect) or loop.effect), cx)
    step = inner[0]
    alone = len(inner) == 1 and step.doer is not None and not isinstance(loop.effect, fx.May | fx.ChooseOne)
    if rate is None or rate.each != fx.ONE or _fresh(loop.effect):
        if isinstance(getattr(loop.effect, "cards", None), fx.Pick) and not contains(loop.effect, fx.Use):
            return Step((loop,), None, lambda: f"{verbs.times(loop.count, cx)}, {in_a_row(inner, cx)}")

        def repeated() -> str:
            words = f"{step.say() if alone else in_a_row(inner, cx)} {verbs.times(loop.count, cx)}"
            last = parts_of(loop.effect)[-1]
            if _fresh(loop.effect) and isinstance(last, fx.Use) and last.against:
                return f"{words}, each time against {selectors.cards(last.against, cx)}"
            return words

        return Step((loop,), step.doer if alone else None, repeated)

    def say() -> str:
        if not cx.ends_sentence and len(inner) == 1:
            return f"{in_a_row(inner, cx)} {amounts.for_each(rate, cx)}"
        return f"{amounts.for_each(rate, cx)}, {in_a_row(inner, cx)}"

    if (
        alone
        and isinstance(loop.effect, fx.DealDamage)
        and isinstance(rate.per, fx.Count | fx.CountValues)
        and not used_in(rate.per)
    ):
        return Step((loop,), step.doer, lambda: f"{step.say()} {amounts.for_each(rate, cx)}")
    return Step((loop,), None, say)


def _crossing(cards: fx.Cards) -> fx.Effect:
    left, right = (fx.Move(cards=cards, place=fx.Place(where=end)) for end in ("left flank", "right flank"))
    is_left = fx.Is(cards=cards, where=(fx.InState(state="left flank"),))
    is_right = fx.Is(cards=cards, where=(fx.InState(state="right flank"),))
    return fx.If(condition=is_left, then=right, otherwise=fx.If(condition=is_right, then=left))


def _for_each(loop: fx.ForEach, cx: Discourse) -> Step:
    over, body = loop.over, parts_of(loop.effect)

    def once_named(say: Callable[[], str]) -> Callable[[], str]:
        def said() -> str:
            cx.unsaid[over.label] = over
            return say()

        return said

    if isinstance(over, fx.Player):
        return Step((loop,), None, once_named(lambda: _for_each_player(loop.effect, cx)))
    if isinstance(over, fx.Values):
        noun = amounts.tally(fx.CountValues(values=over), cx, plural=False)
        return Step((loop,), None, lambda: f"for each {noun}, {inline(loop.effect, cx)}")
    if not isinstance(over, fx.Cards):
        return Step((loop,), None, lambda: f"for each of them, {inline(loop.effect, cx)}")
    member = again(over)
    if all(_is_done_by(effect, member) for effect in body) and (
        len(body) > 1 or (isinstance(body[0], fx.DealDamage) and body[0].source)
    ):
        return Step((loop,), None, lambda: _cards_do(over, body, cx))
    run = _shared_object(body, cx, in_turn=True)
    if (
        run
        and len(run.effects) == len(body)
        and getattr(body[0], "cards", None) == member
        and contains(loop.effect, fx.Use, fx.Play)
    ):
        return Step((loop,), run.doer, once_named(lambda: f"{run.say()}, one at a time"))
    if isinstance(loop.effect, fx.ChooseOne) and (either := _verbs_on(member, loop.effect)):
        return Step((loop,), either[0].player, lambda: verbs.shared(either, over, cx, "or"))
    if not isinstance(over, fx.Each):
        return Step((loop,), None, once_named(lambda: _tested_last(loop.effect, cx)))
    return Step(
        (loop,), None, lambda: f"for {selectors.cards(over, cx, 'member')}, {inline(loop.effect, cx)}"
    )


def _for_each_player(effect: fx.Effect, cx: Discourse) -> str:
    """Afterwards, what was one card for each player is several."""
    first = len(cx.mentions)
    tests_them = (
        isinstance(effect, fx.If) and not effect.otherwise and used_in(effect.condition) & cx.unsaid.keys()
    )
    words = _tested_last(effect, cx) if tests_them else inline(effect, cx, last=cx.ends_sentence)
    labels = defined_in(effect)
    for mention in cx.mentions[first:]:
        if isinstance(mention.cards, fx.Those) and mention.cards.of in labels:
            mention.single = False
    return words


def _is_done_by(effect: fx.Effect, cards: fx.Cards | None) -> bool:
    if isinstance(effect, fx.DealDamage) and effect.source:
        return effect.source == cards
    return isinstance(effect, fx.LoseArmor | fx.Capture | fx.DealDamage) and effect.cards == cards


def _tested_last(effect: fx.Effect, cx: Discourse) -> str:
    if isinstance(effect, fx.If) and effect.otherwise is None:
        return f"{inline(effect.then, cx, last=False)} if {conditions.condition(effect.condition, cx)}"
    return inline(effect, cx, last=False)


def _conditional(branch: fx.If, cx: Discourse) -> str:
    if say := lasting.in_one_phrase(branch, cx):
        return say()
    if not cx.ends_sentence and branch.otherwise is None:
        return _tested_last(branch, cx)
    test = conditions.condition(branch.condition, cx)
    words = f"if {test}, {inline(branch.then, cx, last=branch.otherwise is None)}"
    return f"{words}; otherwise, {inline(branch.otherwise, cx)}" if branch.otherwise else words


def inline(effect: fx.Effect, cx: Discourse, *, last: bool = True) -> str:
    """The effect as part of a sentence. If it comes `last`, words at its front may govern all the rest."""
    before, cx.ends_sentence = cx.ends_sentence, last
    words = in_a_row(steps_of(parts_of(effect) if effect.label is None else (effect,), cx), cx)
    cx.ends_sentence = before
    return words


def in_a_row(steps: Sequence[Step], cx: Discourse) -> str:
    """The steps as clauses. A subject is said once for a run of them, and "you" only where it must be."""
    clauses: list[str] = []
    ends, subject = cx.ends_sentence, Phrase("", True)
    doer: fx.Player | None = fx.YOU
    for place, step in enumerate(steps):
        cx.next_clause()
        cx.ends_sentence = ends and place == len(steps) - 1
        offer = isinstance(step.effects[0], fx.May)
        opening = ""
        if step.doer is None:
            subject = Phrase("", True)
        elif step.doer != doer or (offer and not subject.text):
            subject = players.subject(step.doer, cx)
            opening = subject.text
        cx.inflects = None if subject.plural else subject.verb
        before, cx.doer = cx.doer, same_player(step.doer or fx.YOU)
        clauses.append(spaced(opening, subject.verb(step.say())))
        # An offer, or a clause whose last subject is unknown, would take in a bare verb after it.
        open_ended = offer or (step.doer is None and contains(step.effects[0], fx.May, fx.ForEach))
        cx.doer, doer = before, None if open_ended else same_player(step.doer or fx.YOU)
    cx.ends_sentence = ends
    tested = any(isinstance(step.effects[0], fx.If) for step in steps)
    return ", then ".join(clauses) if tested else listed(clauses)


def is_one_phrase(either: fx.ChooseOne) -> bool:
    """Whether the options share their verb."""
    return _one_verb(either) is not None or all(isinstance(one, fx.ResolveAsIcon) for one in either.options)
