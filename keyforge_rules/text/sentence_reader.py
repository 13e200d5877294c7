"""From the sentences of one text to their drafts, within one budget of work for them all."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects import Standing
from keyforge_rules.text import drafts, misreadings
from keyforge_rules.text.diagnostics import MOST_WORDS, Fault, Span
from keyforge_rules.text.glosses.finding import Gloss, plainer_wordings
from keyforge_rules.text.labels import end_of, shifted, start_of
from keyforge_rules.text.parsing.earley import TooComplexError
from keyforge_rules.text.parsing.forest import MOST_WORK
from keyforge_rules.text.parsing.loosely import parse_loosely, warning_for
from keyforge_rules.text.parsing.parser import Parse, parse
from keyforge_rules.text.trees import changed, filled, rewritten
from keyforge_rules.text.wording import warnings_for
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.rewording import Rewording, Words
from keyforge_rules.text.words.sentences import Passage, Sentence, passage_of

_MOST_CORRECTED = 4
_MOST_WORK_IN_ALL = 2 * MOST_WORK
_MOST_WORK_CORRECTED = MOST_WORK // 10
_WORK_OF_A_FAULT = 4
_WORK_OF_A_GUESS = 30
_OPENS_AN_ABILITY = ("after", "whenever", "while")


def _printed_label(sentence: Sentence) -> list[Word]:
    """Its label in the game's own words, so that guards see "Deathrattle -" as "Destroyed:"."""
    if not sentence.timings:
        return list(sentence.label)
    printed = " / ".join(sentence.timings).split()
    return [replace(sentence.label[0], text=word, roles=()) for word in (*printed, ":")]


class SentenceReader:
    """Parses a text's sentences in order, loosely where it must, and adds what is wrong to `faults`.

    Labels count the `words` of all the sentences so far. `kind` is the card's type, and `x` stands for X.
    On a `second_try`, some idioms are applied even to sentences that parse without them.
    """

    def __init__(
        self, text: str, kind: str, x: fx.Amount | None, faults: list[Fault], *, second_try: bool = False
    ) -> None:
        self.text, self.kind, self.x, self.faults = text, kind, x, faults
        self.second_try = second_try
        self.words: list[Word] = []
        self.sentences: list[Sentence] = []
        self.sentence_starts: list[int] = []
        self.quotations: list[Passage] = []
        self.glosses: list[Gloss] = []
        self.warnings_of: dict[int, tuple[Fault, Fault]] = {}
        """By a rival wording's draft: the warning that was given, and the one that fits if it wins."""
        self.unparsed = self._work = 0

    def parse(self, sentence: Sentence) -> Parse | None:
        """Its readings, or None if it is only a gloss on the sentence before."""
        words, first_quotation = sentence.words, len(self.quotations)
        self.quotations += sentence.quotations
        if not words:
            self.faults.append(Fault("missing-effect", "Nothing follows this label.", sentence.span))
            return Parse()
        if len(words) > MOST_WORDS and (count := sum(word.text[0].isalnum() for word in words)) > MOST_WORDS:
            message = f"This sentence has {count} words; the limit is {MOST_WORDS}."
            self.faults.append(Fault("too-long", message, sentence.span))
            return Parse()
        try:
            (words, found), *rivals = self._wordings(sentence)
            if not found and (plainer := self._without_glosses(sentence)):
                (words, found), *rivals = plainer
                if not words:
                    return None
            self.sentences.append(sentence if words is sentence.words else replace(sentence, words=words))
            if (refusal := found.refusal) and (not found or _is_meant_as_an_effect(sentence, found)):
                span = Span(words[refusal.start].span.start, words[refusal.end - 1].span.end)
                self.faults.append(Fault(refusal.code, refusal.cause, span))
                return replace(found, abilities=())
            if not found:
                self.unparsed += 1
                self._work += len(words) ** 2 * _WORK_OF_A_FAULT
                thorough = self.unparsed <= _MOST_CORRECTED and found.work < _MOST_WORK_CORRECTED
                self.faults += misreadings.faults_of(words, self.text, thorough=thorough)
                return found
        except TooComplexError:
            message = "This sentence has too many possible readings. Split it into shorter ones."
            self.faults.append(Fault("too-complex", message, sentence.span))
            return Parse()
        self.faults += warnings_for(sentence)
        self.sentence_starts.append(len(self.words))
        first_quotation = first_quotation if sentence.quotations else 0
        found = self._placed(found, words, first_quotation)
        for other_words, other in rivals:  # they tie, and the meaning passes will tell if they differ
            rival = self._placed(other, other_words, first_quotation)
            warnings = warning_for(sentence.words, words), warning_for(sentence.words, other_words)
            self.warnings_of |= {id(draft): warnings for draft in rival.effects + rival.abilities}
            found = Parse(found.effects + rival.effects, found.abilities + rival.abilities)
        return found

    def _wordings(self, sentence: Sentence) -> list[tuple[list[Word], Parse]]:
        if self.second_try and (wording := self._rewording(sentence).for_second_try()).uses:
            ways = parse_loosely(wording, self._guess)
            if ways[0][1]:
                self.faults.append(warning_for(sentence.words, ways[0][0]))
                return [(list(one), its) for one, its in ways]
        found = self._within_budget(sentence.words)
        return [(sentence.words, found)] if found else self._loosely(sentence, found)

    def _without_glosses(self, sentence: Sentence) -> list[tuple[list[Word], Parse]]:
        """The wordings of what is left, if that can be read. Glosses are checked once it has a meaning."""
        for words, glosses in plainer_wordings(sentence.words):
            ways = self._wordings(replace(sentence, words=words)) if words else [(words, Parse())]
            if ways[0][1] if words else not sentence.label:
                self.glosses += glosses
                return ways
        return []

    def _loosely(self, sentence: Sentence, failed: Parse) -> list[tuple[list[Word], Parse]]:
        """Each way to put the sentence into the game's own words, or else the nearest that can be got."""
        typed = sentence.words
        ways = parse_loosely(self._rewording(sentence), self._guess)
        meant, found = ways[0]
        if found:
            self.faults.append(warning_for(typed, meant))
        return [(typed, failed)] if failed.refusal and not found else [(list(one), its) for one, its in ways]

    def _rewording(self, sentence: Sentence) -> Rewording:
        quoted = any(one.span == sentence.span for each in self.quotations for one in each.sentences)
        return Rewording.of(sentence.words, self._leading_up_to(sentence), self.kind, quoted=quoted)

    def _guess(self, words: Words) -> Parse:
        self._work += len(words) * _WORK_OF_A_GUESS
        return self._within_budget(list(words))

    def _leading_up_to(self, sentence: Sentence) -> list[Word]:
        """The words before the sentence, from the latest label on, with full stops and line breaks."""
        earlier = _printed_label(sentence)
        for one in reversed(self.sentences):
            marks = ".¶" if sentence.starts_line else "."
            if sentence.label or (sentence.starts_line and sentence.words[0].text in _OPENS_AN_ABILITY):
                break
            closing = (replace(one.words[-1], text=it, roles=()) for it in marks)
            earlier[:0] = *_printed_label(one), *one.words, *closing
            sentence = one
        return earlier

    def _within_budget(self, words: list[Word]) -> Parse:
        """The work is counted and not timed, so that a text reads alike on every machine."""
        if self._work > _MOST_WORK_IN_ALL:
            raise TooComplexError
        self._work += MOST_WORK
        found = parse(tuple(words))
        self._work += found.work - MOST_WORK
        return found

    def _placed(self, found: Parse, words: list[Word], first_quotation: int) -> Parse:
        """The drafts with their words and quotations counted from the start of the text."""
        offset = len(self.words)
        self.words += words

        def recounted(quotation: drafts.Quotation) -> Any:
            return changed(quotation, index=quotation.index + first_quotation)

        def place(draft: Any) -> Any:
            draft = filled(draft, drafts.Variable, self.x) if self.x else draft
            draft = rewritten(draft, recounted, drafts.Quotation) if first_quotation else draft
            return shifted(draft, offset) if offset else draft

        return Parse(tuple(map(place, found.effects)), tuple(map(place, found.abilities)))

    def span_of(self, label: int | None) -> Span | None:
        """Where the words stand that a node with this label came from."""
        if label is None or not end_of(label):
            return None
        return Span(self.words[start_of(label)].span.start, self.words[end_of(label) - 1].span.end)

    def words_of(self, label: int | None) -> str | None:
        """Those words, as they were typed."""
        span = self.span_of(label)
        return " ".join(self.text[span.start : span.end].split()) if span else None

    def is_card_text(self, words: list[Word]) -> bool:
        """Whether any sentence of these words, which stand in brackets, could be a rule."""
        sentences = (one.words for one in passage_of(words, []).sentences if 0 < len(one.words) <= MOST_WORDS)
        try:
            return any(map(self._within_budget, sentences))
        except TooComplexError:
            return False


def _is_meant_as_an_effect(sentence: Sentence, found: Parse) -> bool:
    """Under a label, "If …, draw a card" is no ability that stands by itself."""
    return bool(sentence.timings) and isinstance(found.abilities[0], Standing)
