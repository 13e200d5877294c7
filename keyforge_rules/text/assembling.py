"""Gathering sentences into abilities, before any reference is bound.

A label or a trigger opens an ability, and later instructions continue it. A sentence that holds by itself
begins a new one, unless it refers back. Where a sentence reads either way, as "If …, destroy …" does, it
continues the ability on the same line, and a labelled one on any line.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, combinations, takewhile
from typing import Any, TypeGuard

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.diagnostics import MeaningError, Span
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.parsing.parser import Parse
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, with_replaced
from keyforge_rules.text.words.sentences import Sentence

_MOST_COMBINED = 5
_ONLY_IN_PLAY = frozenset(("leave play", "destroy", "reap", "fight", "use", "damage"))
_AT_ONCE = ("now", "immediately", "away")
_AFTER_THE_OPTIONS = ("then", "also", "after that", "afterwards", "afterward", "finally", "lastly", "next ,")
_IN_EVERY_CASE = ("either way", "in any case", "in either case")


@dataclass(slots=True)
class Line:
    """A sentence, and the readings of it that tie. With none, it is faulty and has been reported."""

    sentence: Sentence
    readings: tuple[Any, ...]
    goes_on: bool = False
    """Whether it is an instruction that continues a trigger, in a group that begins with a constant."""


@dataclass(slots=True)
class Group:
    """The sentences of one ability, or of a few that share their references."""

    lines: list[Line] = field(default_factory=list)

    @property
    def span(self) -> Span:
        """Where they stand."""
        return Span(self.lines[0].sentence.span.start, self.lines[-1].sentence.span.end)

    @property
    def is_faulty(self) -> bool:
        """Whether a sentence of it could not be parsed."""
        return not all(line.readings for line in self.lines)

    @property
    def is_labelled(self) -> bool:
        """Whether it begins with a label such as "Play:"."""
        return bool(self.lines[0].sentence.timings)

    @property
    def is_inert(self) -> bool:
        """Whether its words only mark the card."""
        return any(isinstance(one, drafts.Inert) for one in self.lines[0].readings)

    @property
    def takes_effects(self) -> bool:
        """Whether an instruction could continue it."""
        opening = self.lines[0].readings
        return self.is_labelled or not opening or isinstance(opening[0], fx.Effect) or _has_effect(opening[0])

    @property
    def tail(self) -> Group:
        """Its last ability, with the instructions that continue it."""
        return Group(self.lines[max(at for at, line in enumerate(self.lines) if not line.goes_on) :])

    def draft(self, chosen: list[Any]) -> fx.Ability:
        """The ability, given one reading for each sentence."""
        first = chosen[0]
        if isinstance(first, drafts.InsteadOfAmber) and self.lines[0].sentence.timings == ("reap",):
            return _in_place_of_amber(first, chosen[1:])
        if self.is_labelled:
            return fx.Timed(timings=self.lines[0].sentence.timings, effect=_paragraph(self.lines, chosen))
        if self.takes_effects:
            extended: fx.Ability = _with_effect(first, lambda one: _paragraph(self.lines, [one, *chosen[1:]]))
            return extended
        statements = [first]
        for at, (line, statement) in enumerate(zip(self.lines[1:], chosen[1:], strict=True), 1):
            if line.goes_on:
                tail = Group(self.lines[: at + 1]).tail
                statements[-1] = tail.draft(chosen[at + 1 - len(tail.lines) : at + 1])
                continue
            before = statements[-1]
            if (
                isinstance(before, fx.While)
                and isinstance(statement, drafts.Has)
                and not line.sentence.starts_line
            ):
                message = (
                    "This can be read in two ways: under the condition before it, or always. Join the two."
                )
                raise MeaningError("ambiguous", message, statement.subject.label)
            if isinstance(statement, drafts.Else) and isinstance(before, fx.While):
                statement = fx.While(
                    condition=fx.Not(condition=before.condition), abilities=statement.abilities
                )
            if isinstance(statement, drafts.Rather):
                before = _as_gained(before, statement)
            if isinstance(statement, drafts.Rather) and _grants_one_thing(before):
                _check_all_are_meant(before, statement)
                statements[-1] = fx.While(
                    condition=fx.Not(condition=statement.condition), abilities=(before,)
                )
                statement = fx.While(condition=statement.condition, abilities=statement.abilities)
            statements.append(statement)
        return drafts.Several(abilities=tuple(statements))


def assemble(
    parsed: Iterable[tuple[Sentence, Parse]], stands_alone: Callable[[fx.Ability], bool]
) -> list[Group]:
    """The sentences in groups. `stands_alone` says whether a draft needs nothing from earlier sentences."""
    groups: list[Group] = []
    for sentence, parse in parsed:
        last = groups[-1] if groups and not (sentence.label or groups[-1].is_inert) else None
        parse = _with_triggers_settled(parse, sentence, last)
        as_effects = parse.effects or tuple(_undated(one, sentence) for one in parse.abilities)
        if sentence.timings:
            groups.append(Group([Line(sentence, as_effects)]))
        elif last and last.takes_effects and _continues(last, sentence, parse, stands_alone):
            tests = () if parse.effects else _tests_going_on(last, sentence, parse)
            last.lines.append(Line(sentence, tests or as_effects))
        elif last and (tests := _tests_going_on(last, sentence, parse)):
            last.lines.append(Line(sentence, tests))
        elif last and _continues_tail(last, sentence, parse, stands_alone):
            last.lines.append(Line(sentence, parse.effects, goes_on=True))
        elif last and not last.takes_effects and parse.abilities and not stands_alone(parse.abilities[0]):
            last.lines.append(Line(sentence, parse.abilities))
        else:
            groups.append(Group([Line(sentence, parse.abilities or parse.effects)]))
    return groups


def _in_place_of_amber(said: drafts.InsteadOfAmber, later: list[fx.Effect]) -> fx.Ability:
    """For "Reap: Draw a card instead of gaining æmber", which replaces the gain, and is over by then."""
    if later:
        message = (
            "This may be part of what replaces the æmber, or come after the reap. Give it its own label."
        )
        raise MeaningError("ambiguous", message)
    gain = fx.Event(acts=("gain",), cause="reap", cards=drafts.ThisCard(noun="creature"))
    return fx.Triggered(event=gain, effect=drafts.Instead(effect=said.effect), before=True)


def _with_triggers_settled(parse: Parse, sentence: Sentence, last: Group | None) -> Parse:
    """A sentence such as "If it dies, …" is a trigger only where it cannot be part of an earlier effect."""
    if not (parse.abilities and isinstance(parse.abilities[0], drafts.Supposed)):
        return parse
    if sentence.timings or (last and last.takes_effects and (parse.effects or not sentence.starts_line)):
        return replace(parse, abilities=()) if parse.effects else parse
    return replace(parse, abilities=tuple(getattr(one, "ability", one) for one in parse.abilities))


def with_x_defined(groups: list[Group], *, x_power: bool) -> list[Group]:
    """A sentence "X is …" by itself defines the X of every other, or else of a power printed as X."""
    defining = [
        group for group in groups if any(isinstance(one, drafts.Defining) for one in group.lines[0].readings)
    ]
    if len(defining) != 1:
        return groups
    definition = defining[0].lines[0]
    amounts = [one.amount for one in definition.readings]
    lines = (line for group in groups for line in group.lines)
    using = [line for line in lines if any(contains(one, drafts.Variable) for one in line.readings)]
    for line in using:
        line.readings = tuple(
            filled(one, drafts.Variable, amount) for one in line.readings for amount in amounts
        )
    if using and not x_power and len(defining[0].lines) == 1:
        return [group for group in groups if group is not defining[0]]
    powers = (fx.SetPower(amount=amount, printed=True) for amount in amounts)
    definition.readings = tuple(fx.Modify(cards=drafts.ThisCard(), changes=(power,)) for power in powers)
    return groups


def _continues(
    last: Group, sentence: Sentence, parse: Parse, stands_alone: Callable[[fx.Ability], bool]
) -> bool:
    in_options = any(line.sentence.opens_options for line in last.lines)
    if not parse.abilities:
        return bool(parse.effects) or in_options or not sentence.starts_line
    ability = parse.abilities[0]
    if isinstance(ability, drafts.Defining):
        return not sentence.starts_line
    is_effect = bool(parse.effects) and not (
        isinstance(ability, fx.Triggered) or isinstance(parse.effects[0], fx.Lasting)
    )
    is_near = (
        not sentence.starts_line or in_options or (last.is_labelled and isinstance(ability, fx.Standing))
    )
    if (is_effect and is_near) or sentence.bulleted or _may_be_about_a_choice(last, sentence, ability):
        return True
    return not (stands_alone(ability) or _is_only_about_itself(last, sentence, ability, stands_alone))


def _continues_tail(
    last: Group, sentence: Sentence, parse: Parse, stands_alone: Callable[[fx.Ability], bool]
) -> bool:
    """As the last sentence does in "it cannot reap. At the end of your turn, heal it. If …, gain 1 æmber"."""
    tail = last.tail
    is_instruction = bool(parse.effects) and not isinstance(parse.effects[0], fx.Lasting)
    after_a_constant = not last.takes_effects and not tail.is_faulty and tail.takes_effects
    return is_instruction and after_a_constant and _continues(tail, sentence, parse, stands_alone)


def _is_only_about_itself(
    last: Group, sentence: Sentence, ability: fx.Ability, stands_alone: Callable[[fx.Ability], bool]
) -> bool:
    """Whether it is a trigger, or a constant set apart, whose "it" is the card itself: no other is named."""
    said = [node for line in last.lines for one in line.readings for node in nodes_in(one)]
    cards = {type(node) for node in said if isinstance(node, fx.Cards)} - {drafts.Subject, drafts.Pronoun}
    apart = sentence.starts_line or not last.is_labelled
    constant = apart and contains(ability, fx.While) and not contains(ability, fx.Effect)
    in_play = constant or (isinstance(ability, fx.Triggered) and _ONLY_IN_PLAY.issuperset(ability.event.acts))
    others = any(
        isinstance(node, fx.MakeToken | fx.Lasting | fx.If | fx.May)
        or (type(node) is fx.Draw and not in_play)
        for node in said
    )
    stands = constant or isinstance(ability, fx.Triggered)
    if others or not (stands and cards and cards <= {drafts.OwnName, drafts.ThisCard}):
        return False
    if any(node.plural for node in nodes_in(ability, drafts.Pronoun)):
        return False
    return stands_alone(filled(ability, drafts.Pronoun, drafts.ThisCard()))


def _may_be_about_a_choice(last: Group, sentence: Sentence, ability: fx.Ability) -> bool:
    """In "purge a creature. When this leaves play, return it to play", "it" is not the card itself."""
    on_leaving = isinstance(ability, fx.Triggered) and ability.event.acts == ("leave play",)
    if isinstance(ability, fx.While) and isinstance(test := ability.condition, drafts.About):
        on_leaving = isinstance(test.subject, drafts.OwnName | drafts.ThisCard) and contains(
            test, drafts.Located
        )
    brought_in = any(contains(one, fx.MakeToken, fx.PutIntoPlay) for one in last.lines[-1].readings)
    if brought_in and contains(ability, fx.Entering) and contains(ability, drafts.Pronoun):
        return not sentence.starts_line
    chose = any(contains(one, fx.Pick, fx.Top) for one in last.lines[-1].readings)
    leads = sentence.words[0].text in ("it", "its")
    return (on_leaving or leads) and chose and not sentence.starts_line and contains(ability, drafts.Pronoun)


def _as_gained(said: fx.Ability, rather: drafts.Rather) -> fx.Ability:
    """A printed keyword as one that the card gains, if the next sentence gives it another value instead."""
    printed = said.abilities if isinstance(said, drafts.Several) else (said,)
    match printed, nodes_in(rather.abilities[0], fx.Keyword), nodes_in(rather.abilities[0], fx.Change):
        case (fx.Keyword(value=fx.Number()) as keyword,), [other], [_] if other.name == keyword.name:
            gaining = fx.Modify(cards=drafts.SUBJECT, changes=(fx.Grant(abilities=(keyword,)),))
            return drafts.Has(subject=drafts.OwnName(), abilities=(gaining,))
    return said


def _check_all_are_meant(usual: fx.Ability, rather: drafts.Rather) -> None:
    old, new = (getattr(one, "subject", None) for one in (usual, rather.abilities[0]))
    if isinstance(old, fx.Each) and isinstance(new, drafts.OwnName | drafts.ThisCard):
        message = 'This may replace the bonus of all those cards, or of this one alone. Write "other".'
        raise MeaningError("ambiguous", message, new.label)


def _grants_one_thing(ability: fx.Ability) -> bool:
    return (
        isinstance(ability, drafts.Has) and sum(isinstance(node, fx.Change) for node in ability.walk()) == 1
    )


def _tests_going_on(last: Group, sentence: Sentence, parse: Parse) -> tuple[fx.Effect, ...]:
    """A "When …," on the line of a labelled or triggered ability is a test within that ability (CONST-5)."""
    resolves = last.is_labelled or any(isinstance(one, fx.Triggered) for one in last.lines[0].readings)
    standing = [one for one in parse.abilities if isinstance(one, fx.Standing)]
    if sentence.starts_line or not resolves or len(standing) < len(parse.abilities):
        return ()
    return tuple(fx.If(condition=one.condition, then=one.effect) for one in standing)


def _undated(ability: fx.Ability, sentence: Sentence) -> fx.Effect:
    also = any(word.text in ("also", "too", "well", "either") for word in sentence.words)
    tested = next((word.text for word in sentence.words if also and word.text in ("if", "unless")), None)
    return fx.Lasting(abilities=(ability,), duration=drafts.Unstated(also=also, tested=tested))


def _has_effect(ability: fx.Ability) -> bool:
    if isinstance(ability, fx.While | drafts.Several):
        return _has_effect(ability.abilities[-1])
    return isinstance(ability, fx.Triggered | fx.Standing | fx.Replacement | fx.AtWill)


def _with_effect(ability: Any, extend: Callable[[fx.Effect], fx.Effect]) -> Any:
    if isinstance(ability, drafts.ForEither):
        each = tuple(_with_effect(one, extend) for one in ability.abilities)
        if contains(each[0], drafts.Ration):  # each event has its own ability, and would have its own count
            raise MeaningError("unsupported-phrase", '"Once per turn" cannot be shared by these events.')
        return changed(ability, abilities=each)
    if isinstance(ability, fx.While | drafts.Several):
        *others, last = ability.abilities
        return changed(ability, abilities=(*others, _with_effect(last, extend)))
    return changed(ability, effect=extend(ability.effect))


def _paragraph(lines: list[Line], effects: list[fx.Effect]) -> fx.Effect:
    """The sentences in order, with X defined and the options of "choose one:" gathered."""
    definitions = [effect.amount for effect in effects if isinstance(effect, drafts.Define)]
    pairs = [
        (line, effect)
        for line, effect in zip(lines, effects, strict=True)
        if not isinstance(effect, drafts.Define)
    ]
    if not pairs or len(definitions) > 1:
        return drafts.Paragraph(sentences=tuple(effects))
    pairs = _with_sequels_inside(pairs)
    sentences = [one for sentence in _with_options(pairs) for one in _remark_apart(sentence)]
    whole = sentences[0] if len(sentences) == 1 else drafts.Paragraph(sentences=tuple(sentences))
    defined = filled(whole, drafts.Variable, definitions[0]) if definitions else whole
    return drafts.Paragraph(sentences=tuple(effects)) if definitions and defined is whole else defined


def _with_sequels_inside(pairs: list[tuple[Line, fx.Effect]]) -> list[tuple[Line, fx.Effect]]:
    """After "at the end of the turn, …", "then" waits too. After "for each …,", "if you do" is each time."""
    kept = pairs[:1]
    for line, effect in pairs[1:]:
        opening, last = kept[-1]
        trigger = last.abilities[-1] if isinstance(last, fx.Lasting) else None
        goes_on = line.sentence.words[0].text == "then" and not _puts_itself_away(effect)
        if goes_on and isinstance(trigger, fx.Triggered) and _ends_with_whenever(opening.sentence):
            goes_on = False
        if isinstance(trigger, fx.Triggered) and (
            goes_on or _is_another_case(trigger, effect, line.sentence)
        ):
            longer = drafts.Paragraph(sentences=(trigger.effect, effect))
            kept[-1] = opening, with_replaced(last, trigger, changed(trigger, effect=longer))
        elif _opens_with_its_count(last, opening.sentence) and _asks_of_a_round(last, effect):
            kept[-1] = opening, changed(last, effect=drafts.Paragraph(sentences=(last.effect, effect)))
        elif isinstance(last, fx.Times) and opening.sentence.words[0].text == "do":
            message = "This may be done each time, or once, afterwards. Join it to the sentence before."
            raise refusal(message, effect, "ambiguous")
        else:
            kept.append((line, effect))
    return kept


def _opens_with_its_count(loop: fx.Effect, sentence: Sentence) -> TypeGuard[drafts.Per | fx.Times]:
    """Whether it begins with "for each …,", or with "twice," before an offer."""
    words = [word.text for word in sentence.words]
    if isinstance(loop, fx.Times):
        return contains(loop, fx.May) and (words[0] in ("do", "twice") or "times" in words[:2])
    return isinstance(loop, drafts.Per) and words[0] == "for"


def _ends_with_whenever(sentence: Sentence) -> bool:
    """In "this turn, gain 1 æmber whenever …. Then …", the trigger has closed what it governs."""
    last_clause = list(takewhile(lambda word: word.text != ",", reversed(sentence.words)))
    return any(word.text in ("whenever", "time", "after", "when") for word in last_clause)


def _is_another_case(trigger: fx.Triggered, effect: fx.Effect, sentence: Sentence) -> bool:
    """Whether it is an "instead" or an "otherwise" for what waits, with no time of its own."""
    if contains(effect, fx.Lasting) or any(word.text in _AT_ONCE for word in sentence.words):
        return False
    if isinstance(effect, drafts.Otherwise):
        return isinstance(trigger.effect, fx.If)
    return isinstance(effect, fx.If) and contains(effect, drafts.Instead) and not trigger.before


def _asks_of_a_round(loop: fx.Effect, effect: fx.Effect) -> bool:
    if contains(loop, fx.Choose) and not contains(loop, fx.PlayerVerb) and contains(effect, drafts.Pronoun):
        return True
    if not isinstance(effect, fx.If):
        return False
    shows_a_card = contains(loop, fx.Top) and contains(loop, fx.Reveal, fx.LookAt)
    return contains(effect.condition, drafts.DidIt) or (
        shows_a_card and contains(effect.condition, drafts.Pronoun)
    )


def _puts_itself_away(effect: fx.Effect) -> bool:
    return contains(effect, drafts.OwnName, drafts.ThisCard) and contains(
        effect, fx.Purge, fx.Archive, fx.Put
    )


def _remark_apart(sentence: fx.Effect) -> tuple[fx.Effect, ...]:
    """A remark that opens a sentence is about the one before."""
    parts = sentence.sentences if isinstance(sentence, drafts.Paragraph) else (sentence,)
    return parts if isinstance(parts[0], drafts.Amendment) else (sentence,)


def _with_options(pairs: list[tuple[Line, fx.Effect]]) -> list[fx.Effect]:
    at = next((n for n, (line, _) in enumerate(pairs) if line.sentence.opens_options), None)
    if at is None:
        return [effect for _, effect in pairs]
    listed = pairs[at + 1 :]
    bulleted = any(line.sentence.bulleted for line, _ in listed)
    by_lines = any(line.sentence.starts_line for line, _ in listed[1:])
    options: list[list[fx.Effect]] = []
    after: list[fx.Effect] = []
    for line, effect in listed:
        sentence = line.sentence
        opens = (
            sentence.bulleted if bulleted else sentence.starts_line if by_lines else not _leans_back(effect)
        )
        goes_on = not sentence.bulleted and _comes_after_the_options(sentence)
        if after and sentence.bulleted:
            raise refusal(
                "This option comes after other text. Keep the options together.", effect, "ambiguous"
            )
        in_one_sentence = not bulleted and len(options) == 1 and isinstance(options[0][0], fx.ChooseOne)
        ended = options and (sentence.starts_line and not opens if bulleted else goes_on or in_one_sentence)
        if after or ended:
            after.append(effect)
        elif opens or not options:
            options.append([effect])
        else:
            options[-1].append(effect)
    if len(options) > 1:
        _check_options_are_marked(pairs[:at], listed, options)
    opening = pairs[at][1]
    if isinstance(opening, drafts.Does) and any(_is_a_command(line) for line, _ in listed):
        message = 'Another player chooses, so begin each option with who does it, as in "You draw a card".'
        raise MeaningError("ambiguous", message, opening.player.label)
    counts = next((node.counts for node in opening.walk() if isinstance(node, drafts.Options)), (1,))
    if counts != (1,):
        options = _combined(options, counts)
    if len(options) == 1 and isinstance(options[0][0], fx.ChooseOne):  # "Choose one: A, or B."
        opening, after = filled(opening, drafts.Options, options[0][0]), options[0][1:] + after
    if len(options) > 1:
        choice = fx.ChooseOne(options=tuple(drafts.Paragraph(sentences=tuple(option)) for option in options))
        opening = filled(opening, drafts.Options, choice)
    return [*(effect for _, effect in pairs[:at]), opening, *after]


def _opens_with(sentence: Sentence, openings: tuple[str, ...]) -> bool:
    words = [word.text for word in sentence.words[:3]]
    return any(" ".join(words[:count]) in openings for count in (1, 2, 3))


def _comes_after_the_options(sentence: Sentence) -> bool:
    return _opens_with(sentence, _AFTER_THE_OPTIONS + _IN_EVERY_CASE)


def _check_options_are_marked(
    before: list[tuple[Line, fx.Effect]], listed: list[tuple[Line, fx.Effect]], options: list[list[fx.Effect]]
) -> None:
    """Raises `MeaningError` if the options could as well begin, or end, at other places."""
    sentences = [line.sentence for line, _ in listed]
    has_lines = any(one.starts_line for one in sentences[1:])
    if any(one.bulleted for one in sentences):
        extra = [(line, effect) for line, effect in listed if any(effect is one for one in options[-1][1:])]
        is_open = any(
            _opens_with(line.sentence, _IN_EVERY_CASE) or not (has_lines or _leans_back(effect))
            for line, effect in extra
        )
    else:
        chosen = any(contains(effect, fx.Pick) for _, effect in before)
        leans = chosen and any(contains(one, drafts.Pronoun) for option in options for one in option[1:])
        is_open = not has_lines and (leans or _may_list_options(listed[0]))
    if is_open:
        raise refusal(
            "It is open where the options begin and end. Give each a line.", listed[-1][1], "ambiguous"
        )


def _may_list_options(said: tuple[Line, fx.Effect]) -> bool:
    """Whether the sentence has clauses with only a comma or a semicolon between them."""
    line, effect = said
    words = {word.text for word in line.sentence.words}
    return (
        contains(effect, fx.Sequence) and bool(words & {",", ";"}) and words.isdisjoint(("and", "then", "if"))
    )


def _is_a_command(line: Line) -> bool:
    """Whether it begins with its verb, and so leaves unsaid who does it."""
    doers = (node.player for node in line.readings[0].walk() if isinstance(node, drafts.Does))
    return isinstance(next(doers, None), fx.You) and line.sentence.words[0].text != "you"


def _combined(options: list[list[fx.Effect]], counts: tuple[int, ...]) -> list[list[fx.Effect]]:
    """Each way of taking so many options, in their printed order. None, if the list does not suit that."""
    suits = len(options) == 2 if 1 in counts else 2 < len(options) <= _MOST_COMBINED
    if not suits or any(
        _leans_back(one[0]) or any(contains(e, drafts.Other) for e in one) for one in options
    ):
        return []
    return [list(chain(*taken)) for count in counts for taken in combinations(options, count)]


def _leans_back(effect: fx.Effect) -> bool:
    leaning = (drafts.DidIt, drafts.Otherwise, drafts.Instead, drafts.Amendment, drafts.Result)
    pointing = (drafts.Pronoun, drafts.Definite)
    first_cards = next((node for node in effect.walk() if isinstance(node, fx.Cards)), None)
    return any(isinstance(node, leaning) for node in effect.walk()) or isinstance(first_cards, pointing)
