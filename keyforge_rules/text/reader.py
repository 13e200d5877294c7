"""Reading card text: words, sentences, parses, abilities, bindings. Every faulty sentence is reported."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from keyforge_rules import effects as fx
from keyforge_rules.errors import CardTextError
from keyforge_rules.text import drafts, misreadings
from keyforge_rules.text.assembling import (
    Group,
    Line,
    assemble,
    with_x_defined,
)
from keyforge_rules.text.definitions import DefinitionError, Meanings, meanings_in, trigger_of, with_meanings
from keyforge_rules.text.diagnostics import CODES, MOST_CHARACTERS, Fault, MeaningError, Span
from keyforge_rules.text.glosses.checking import Glosses
from keyforge_rules.text.labels import renumbered
from keyforge_rules.text.meaning.context import Scope
from keyforge_rules.text.meaning.finishing import Finished, UnboundError, finish, may_lean_on_others
from keyforge_rules.text.meaning.holders import faults_of_holders
from keyforge_rules.text.meaning.rewriting import AmbiguityError, Labeller
from keyforge_rules.text.meaning.unspoken import assumed
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.open_links import links_left_open
from keyforge_rules.text.parsing.parser import Parse
from keyforge_rules.text.reading import Reading, Reference
from keyforge_rules.text.reminders import fault_in_reminder, topics_of
from keyforge_rules.text.sentence_reader import SentenceReader
from keyforge_rules.text.trees import filled
from keyforge_rules.text.vocabulary import Vocabulary
from keyforge_rules.text.words.lexicon import Lexicon
from keyforge_rules.text.words.sentences import Passage, Sentence, passage_of
from keyforge_rules.text.words.tokens import tokens_of

_NO_VOCABULARY = Vocabulary()
_MOST_TIES = 24
_WORTH_A_SECOND_TRY = {
    "unbound-reference",
    "unsupported-phrase",
    "missing-duration",
    "missing-label",
    "missing-effect",
}
Placed = tuple[fx.Ability, Span]


def read(
    text: str,
    *,
    name: str = "",
    type: str = "creature",
    vocabulary: Vocabulary = _NO_VOCABULARY,
    x_power: bool = False,
) -> Reading:
    """What the text of a card of this name and type means. `x_power` says that its power is printed as X."""
    if len(text) > MOST_CHARACTERS:
        message = f"The text has {len(text):,} characters; the limit is {MOST_CHARACTERS:,}."
        return Reading(
            text, diagnostics=(Fault("too-long", message, Span(MOST_CHARACTERS, len(text))).in_text(text),)
        )
    try:
        meanings = meanings_in(vocabulary.narrowed(text)) if vocabulary.definitions else {}
    except DefinitionError as error:
        return Reading(
            text, diagnostics=(Fault("bad-definition", str(error), Span(0, len(text))).in_text(text),)
        )
    reader = partial(_Reader, text, name, type, vocabulary, x_power, meanings=meanings)
    return _read_by(reader)[1]


def _read_by(reader: Callable[..., _Reader]) -> tuple[_Reader, Reading]:
    """The reading, and who made it. A text that parses but has no meaning gets a second try, with idioms."""
    first = reader()
    reading = first.reading()
    errors = {one.code for one in reading.diagnostics if CODES[one.code][0] == "error"}
    if errors and errors <= _WORTH_A_SECOND_TRY and not first.parser.unparsed:
        second = reader(second_try=True)
        if (other := second.reading()).ok:
            return second, other
    return first, reading


def read_definition(text: str, vocabulary: Vocabulary, x: fx.Amount | None) -> Reading:
    """What the text of a set's own keyword means, with `x` for X. Others in it are only named."""
    if len(text) > MOST_CHARACTERS:
        return read(text)
    kind = next((one for one in ("artifact", "upgrade") if f"this {one}" in text.lower()), "creature")
    return _Reader(text, "", kind, vocabulary, x_power=False, x=x).reading()


def sentences_as_read(text: str, *, name: str, type: str, vocabulary: Vocabulary) -> list[Sentence]:
    """The text's sentences, those in quotations too, with the words that the parser got for them."""
    reader, _ = _read_by(partial(_Reader, text[:MOST_CHARACTERS], name, type, vocabulary, x_power=False))
    return reader.parser.sentences


def read_effect(
    text: str, *, name: str = "", type: str = "creature", vocabulary: Vocabulary = _NO_VOCABULARY
) -> fx.Effect:
    """The effect of text that could follow a label, such as "Deal 2 damage to a creature."."""
    label = "Omni:\n"
    reading = read(label + text, name=name, type=type, vocabulary=vocabulary)
    if not reading.ok:
        first = reading.diagnostics[0]
        raise CardTextError(first.message, max(first.line - 1, 1), first.column)
    match reading.abilities:
        case (fx.Timed() as ability,):
            return ability.effect
    line, column = reading.spans[-1].place_in(reading.text) if reading.spans else (2, 1)
    raise CardTextError("This is an ability of its own, not part of one effect.", max(line - 1, 1), column)


def _is_only_keywords(found: Parse) -> bool:
    said = [part for one in found.abilities[:1] for part in getattr(one, "abilities", None) or (one,)]
    return bool(said) and all(isinstance(one, fx.Keyword | fx.Enhance) for one in said)


class _Reader:
    """One reading of one text."""

    def __init__(
        self,
        text: str,
        name: str,
        kind: str,
        vocabulary: Vocabulary,
        x_power: bool,
        *,
        meanings: Meanings | None = None,
        x: fx.Amount | None = None,
        second_try: bool = False,
    ) -> None:
        self.meanings = meanings or {}
        self.text, self.kind, self.x_power = text, kind, x_power
        self.scope = Scope(name, "upgrade" if kind == "upgrade" else "card", kind)
        self.vocabulary = vocabulary.narrowed(text)
        self.lexicon = Lexicon(name, self.vocabulary)
        self.typed = self.lexicon.words(tokens_of(text))
        self.labels = Labeller()
        self.faults: list[Fault] = []
        self.links: list[tuple[int, int]] = []
        self.quoted: dict[int, list[fx.Ability]] = {}
        self.parser = SentenceReader(text, kind, x, self.faults, second_try=second_try)
        self.glosses = Glosses(self.parser.glosses, self.parser.span_of, kind)

    def reading(self) -> Reading:
        passage = passage_of(self.typed, self.faults)
        placed = self._passage(passage, self.scope, outermost=True)
        # The quotations of faulty sentences may have faults of their own.
        for index in range(len(self.parser.quotations)):
            self._quotation(index, Scope(self.scope.name, "granted"))
        self._check_reminders(passage)
        self.faults += self.glosses.faults(
            self.text, sound=all(CODES[one.code][0] != "error" for one in self.faults)
        )
        self.faults += faults_of_holders(placed)
        if self.parser.unparsed and (foreign := misreadings.in_another_language(self.typed, self.text)):
            self.faults[:] = [foreign]
        faults = sorted(
            dict.fromkeys(self.faults), key=lambda fault: (CODES[fault.code][0] != "error", fault.span.start)
        )
        links = (
            (self.parser.span_of(one), self.parser.span_of(other)) for one, other in dict.fromkeys(self.links)
        )
        return Reading(
            self.text,
            tuple(
                renumbered(with_meanings(one, self.meanings) if self.meanings else one) for one, _ in placed
            ),
            tuple(fault.in_text(self.text) for fault in faults),
            tuple(span for _, span in placed),
            tuple(Reference(one, other) for one, other in links if one and other),
        )

    def _passage(self, passage: Passage, scope: Scope, *, outermost: bool = False) -> list[Placed]:
        sentences = map(self._with_trigger, passage.sentences)
        parsed = [(one, found) for one in sentences if (found := self.parser.parse(one)) is not None]
        if outermost and self.kind == "action":
            parsed = self._with_play_label(parsed)
        groups = assemble(parsed, lambda draft: self._stands_alone(draft, scope))
        groups = with_x_defined(groups, x_power=self.x_power and outermost)
        self.faults += links_left_open(groups)
        placed: list[Placed] = []
        for group in groups:
            placed += self._group(group, scope, [ability for ability, _ in placed])
            first, *rest = (line.sentence for line in group.lines)
            if first.own_labels and not group.is_faulty:  # "Play/Encore:" is an ability for each label
                typed = [word for word in first.words if word.span.start >= first.label[-1].span.end]
                placed += self._passage(Passage([replace(first, words=typed, timings=()), *rest]), scope)
        return placed

    def _with_play_label(self, parsed: list[tuple[Sentence, Parse]]) -> list[tuple[Sentence, Parse]]:
        """If an action card has no label at all, its instructions can only be for when it is played."""
        at = next((at for at, (_, found) in enumerate(parsed) if not _is_only_keywords(found)), None)
        if at is None or not parsed[at][1].effects or any(sentence.label for sentence, _ in parsed):
            return parsed
        sentence, found = parsed[at]
        if any(not isinstance(one, fx.Standing | drafts.Supposed) for one in found.abilities):
            return parsed
        message = 'An action card\'s instructions are read as if they began with "Play:".'
        labelled = f"Play: {self.text[sentence.span.start : sentence.span.end]}"
        self.faults.append(Fault("loose-wording", message, sentence.span, labelled))
        return [*parsed[:at], (replace(sentence, timings=("play",)), found), *parsed[at + 1 :]]

    def _with_trigger(self, sentence: Sentence) -> Sentence:
        """The sentence with its first own label spelled out as a trigger, unless it has an official one."""
        if sentence.timings or not (sentence.own_labels and sentence.words):
            return sentence
        label, *others = sentence.own_labels
        trigger = self.lexicon.words(tokens_of(trigger_of(str(label.role("LABEL"))) + ","))
        spelled_out = [replace(word, span=label.span) for word in trigger]
        return replace(sentence, words=spelled_out + sentence.words, own_labels=tuple(others))

    def _quotation(self, index: int, scope: Scope) -> list[fx.Ability]:
        if index not in self.quoted:
            self.quoted[index] = [
                ability for ability, _ in self._passage(self.parser.quotations[index], scope)
            ]
        return list(self.quoted[index])

    # Abilities

    def _finish(self, draft: fx.Ability, scope: Scope) -> Finished:
        try:
            wording = Wording(self.parser.words, self.parser.sentence_starts, self.text)
            return finish(draft, scope, wording, self.labels, self._quotation)
        except RecursionError:
            raise MeaningError("too-complex", "These sentences are nested too deeply.") from None

    def _finish_assuming(self, draft: fx.Ability, scope: Scope, above: list[fx.Ability]) -> Finished:
        """The draft finished, with a warning for each pronoun that had to be given its obvious meaning."""
        try:
            return self._finish(draft, scope)
        except UnboundError as error:
            if (assumption := assumed(draft, error.label, scope, above)) is None:
                raise
        finished = self._finish_assuming(assumption.draft, scope, above)
        if span := self.parser.span_of(assumption.label):
            message = f'"{self.text[span.start : span.end]}" is taken to mean {assumption.words}.'
            self.faults.append(Fault("loose-wording", message, span))
        return finished

    def _stands_alone(self, draft: fx.Ability, scope: Scope) -> bool:
        if not may_lean_on_others(draft):
            return True
        try:
            return not self._finish(filled(draft, drafts.Variable, fx.ONE), scope).assumes
        except MeaningError as error:
            return error.code != "unbound-reference"

    def _group(self, group: Group, scope: Scope, above: list[fx.Ability]) -> list[Placed]:
        opening = group.lines[0]
        if group.is_faulty or isinstance(opening.readings[0], drafts.Inert):
            return []
        if not group.is_labelled and isinstance(opening.readings[0], fx.Effect):
            span = opening.sentence.span
            message = 'Nothing says when this happens. Begin with a label such as "Play:" or "Action:".'
            labelled = f"Play: {self.text[span.start : span.end]}" if self.kind == "action" else None
            self.faults.append(Fault("missing-label", message, span, labelled))
            return []
        outcomes = self._outcomes(group, scope, self._finish)
        if all(isinstance(outcome, UnboundError) for _, outcome in outcomes):
            assuming = self._outcomes(group, scope, partial(self._finish_assuming, above=above))
            outcomes = assuming if any(isinstance(one, Finished) for _, one in assuming) else outcomes
        sound = [(line, outcome) for line, outcome in outcomes if isinstance(outcome, Finished)]
        errors = [outcome for _, outcome in outcomes if isinstance(outcome, MeaningError)]
        unclear: list[MeaningError] = [one for one in errors if isinstance(one, AmbiguityError)]
        if sound:  # a parse that can be taken in two ways is still a rival to the others
            unclear += [one for one in errors if one.code == "ambiguous"]
        if unclear:
            self._report(unclear[0], group)
            return []
        if not sound:
            self._report(errors[0], group)
            return []
        sound = [pair for pair in sound if not pair[1].assumes] or sound
        line, best = sound[0]
        if warnings := self.parser.warnings_of.get(id(line.readings[0])):  # a later wording holds
            self.faults[:] = [warnings[1] if one == warnings[0] else one for one in self.faults]
        for line, rival in sound[1:]:
            if list(map(renumbered, rival.abilities)) != list(map(renumbered, best.abilities)):
                self.faults.append(
                    misreadings.two_readings(line.sentence.span, best.abilities, rival.abilities, scope.name)
                )
                return []
        self.links += best.links
        self.glosses.note(group, best.abilities)
        return [(ability, group.span) for ability in best.abilities]

    def _outcomes(
        self, group: Group, scope: Scope, finish: Callable[[fx.Ability, Scope], Finished]
    ) -> list[tuple[Line, Finished | MeaningError]]:
        """What comes of the first reading of every sentence, and then of each that tied with one."""
        firsts = [line.readings[0] for line in group.lines]
        trials = [(group.lines[0], firsts)]
        for place, line in enumerate(group.lines):
            for rival in line.readings[1:]:
                trials.append(
                    (replace(line, readings=(rival,)), [*firsts[:place], rival, *firsts[place + 1 :]])
                )
        if len(trials) > _MOST_TIES:
            message = "These sentences have too many possible readings. Word them as official cards do."
            return [(group.lines[0], MeaningError("too-complex", message))]
        outcomes: list[tuple[Line, Finished | MeaningError]] = []
        for line, chosen in trials:
            try:
                outcomes.append((line, finish(group.draft(chosen), scope)))
            except MeaningError as error:
                outcomes.append((line, error))
        return outcomes

    def _report(self, error: MeaningError, group: Group) -> None:
        if not isinstance(error, UnboundError):
            message = (
                error.explained(self.parser.words_of) if isinstance(error, AmbiguityError) else error.message
            )
            self.faults.append(Fault(error.code, message, self.parser.span_of(error.label) or group.span))
            return
        for label in error.labels:
            span = self.parser.span_of(label) or group.span
            message = f'Nothing before "{self.text[span.start : span.end]}" says what it refers to.'
            self.faults.append(Fault("unbound-reference", message, span))

    # Reminders

    def _check_reminders(self, whole: Passage) -> None:
        passages = [whole, *self.parser.quotations]
        said = [word for one in passages for each in one.sentences for word in each.label + each.words]
        own = topics_of(self.vocabulary.definitions, self.meanings)
        for words in (reminder for one in passages for reminder in one.reminders):
            fault = fault_in_reminder(words, said, partial(self.parser.is_card_text, words), own)
            if fault and not self.glosses.account_for(words):
                self.faults.append(fault)
