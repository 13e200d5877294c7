"""Cutting words into sentences, with their labels, quotations and reminders set apart.

Line breaks are only hints: card data has them inside sentences, and lacks them between abilities.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from keyforge_rules.effects.terms import OFFICIAL_KEYWORDS, Timing
from keyforge_rules.text.diagnostics import Fault, Span
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.timing_labels import LABEL_OPENERS, label_at, names_a_timing

_ABILITY = ("ability", "abilities", "effect", "effects")
_OPTIONS_FOLLOW = re.compile(
    r"\b(choose|pick)s? (one|1|two|2)( of the following| of these| or both)? :$|"
    r"\bdo (one|1) of (the following|these) :$|(choose|pick)s :$"
)
_STEP_NAMES = ("forge a key", "choose a house", "ready cards", "draw cards", "play , discard , and use cards")
_CANNOT_END = (
    ",", ":", "a", "an", "the", "of", "to", "from", "on", "in", "with", "and", "or", "each", "your",
    "their", "friendly", "enemy", "another", "other", "non", "'s", "is", "are", "gain", "gains", "house",
    "if", "for", "by", "than", "destroy",
)  # fmt: skip
_NEW_CASE = ("if", "on", "heads", "tails")  # after a semicolon, these are not under an earlier "if"
_COIN_SIDE = re.compile(r"((if|on) (it (is|lands|comes up) )?)?(?P<side>heads|tails)\b")
_DIE_FACE = re.compile(r"on (a )?\d")
_KEYWORD_WORDS = frozenset(word for name in OFFICIAL_KEYWORDS for word in name.split("-"))
_LIMIT = re.compile(r"((this|only|limit|max|use) [\w ]*)?(once|twice) (per|a|each) turn( only)?( \.)?$")
_AFTERTHOUGHT = re.compile(
    r"(yes|yours|including|except|max|maximum|min|minimum|round|rounded|rounding|even (if|yours|your|when)) "
    r"|(it|they) (keep|stay|remain)s? |(the|its|any|their) (amber|damage|counters|upgrades) (stay|remain)"
    r"|it costs \w+ (amber )?(less|more) for"
    r"|(this|that|it) (does not count as|is not) (a fight|fighting)"
)
"""Words that finish the last sentence, though a full stop came first: "Max 3.", "Yes, yours too."."""
_ABOUT_WHAT = {
    ("except",): ("each", "every", "all"),
    ("max", "maximum", "min", "minimum"): ("for", "per"),
    ("round", "rounded", "rounding"): ("half",),
}
"""By the first word of an afterthought, the words that mark what it could be about."""
_LONGEST_AFTERTHOUGHT = 7
_JOINS_A_QUOTATION = frozenset(("and", "or", ",", "."))
_DEEPEST_QUOTATION = 4


@dataclass(slots=True)
class Sentence:
    """The words between two full stops. A quotation is one word of it, and has sentences of its own."""

    words: list[Word] = field(default_factory=list)
    label: list[Word] = field(default_factory=list)
    timings: tuple[Timing, ...] = ()
    own_labels: tuple[Word, ...] = ()
    """Those words of its label that a set has defined, each of which stands for a trigger."""
    quotations: list[Passage] = field(default_factory=list)
    bulleted: bool = False

    @property
    def span(self) -> Span:
        """Where it stands, with its label."""
        words = self.label + self.words
        return Span(words[0].span.start, words[-1].span.end)

    @property
    def starts_line(self) -> bool:
        """Whether a line break or a bullet comes before it."""
        return self.bulleted or (self.label + self.words)[0].token.starts_line

    @property
    def opens_options(self) -> bool:
        """Whether it ends in "choose one:"."""
        if not self.words or self.words[-1].text != ":":
            return False
        return bool(_OPTIONS_FOLLOW.search(" ".join(word.text for word in self.words[-6:])))


@dataclass(slots=True)
class Passage:
    """A card's text, or a quotation in it."""

    sentences: list[Sentence] = field(default_factory=list)
    reminders: list[list[Word]] = field(default_factory=list)


def passage_of(words: Sequence[Word], faults: list[Fault], depth: int = 0) -> Passage:
    """The words as sentences. Slips of punctuation are added to `faults`."""
    return _Cutter(words, faults, depth).cut()


class _Cutter:
    def __init__(self, words: Sequence[Word], faults: list[Fault], depth: int) -> None:
        self.words, self.faults, self.depth = words, faults, depth
        self.passage = Passage()
        self.sentence = Sentence()
        self.at = 0

    def cut(self) -> Passage:
        while self.at < len(self.words):
            word = self.words[self.at]
            if self._line_ends_sentence(word):
                self._end_sentence()
            if self._take_label() or self._take_reminder() or self._take_quotation():
                continue
            self.at += 1
            if word.text == "•" or (word.text == "/" and word.token.follows_space and self._lists_options()):
                self._end_sentence()
                self.sentence.bulleted = True
            elif self._parts_cases(word.text):
                self._end_sentence()
            elif word.text == "." and self._afterthought_follows():
                self._check_afterthought()
                self.sentence.words.append(replace(word, text=","))
            elif word.text == ".":
                if self.at > 1 and self.words[self.at - 2].text == ".":
                    self.faults.append(Fault("stray-punctuation", "A full stop too many.", word.span, ""))
                self._end_sentence()
            elif word.text == "-" and _OPTIONS_FOLLOW.search(f"{self._last_words()} :"):
                self.sentence.words.append(replace(word, text=":"))
                self._end_sentence()
            else:
                self.sentence.words.append(word)
                if self.sentence.opens_options:
                    self._end_sentence()
        self._end_sentence(last=True)
        return self.passage

    def _end_sentence(self, *, last: bool = False) -> None:
        if self.sentence.words or (last and self.sentence.label):
            self.passage.sentences.append(self.sentence)
            self.sentence = Sentence()

    def _lists_options(self) -> bool:
        last = self.passage.sentences[-1] if self.passage.sentences else None
        return last is not None and (last.opens_options or self.sentence.bulleted) and not self.sentence.label

    def _has_only_keywords(self) -> bool:
        words = (word for word in self.sentence.words if word.text.isalpha())
        return not self.sentence.label and all(word.text in _KEYWORD_WORDS for word in words)

    def _last_words(self) -> str:
        return " ".join(word.text for word in self.sentence.words[-5:])

    def _text_at(self, at: int) -> str:
        return self.words[at].text if at < len(self.words) else ""

    def _afterthought_follows(self) -> bool:
        following = self.words[self.at : self.at + _LONGEST_AFTERTHOUGHT]
        if not (self.sentence.words and following) or following[0].roles:
            return False
        return bool(_AFTERTHOUGHT.match(" ".join(word.text for word in following)))

    def _check_afterthought(self) -> None:
        """After "stun each creature and exhaust each artifact.", "Except …" may be about either, or both."""
        opening = self.words[self.at]
        about = next((each for words, each in _ABOUT_WHAT.items() if opening.text in words), ())
        same_ability = takewhile(
            lambda one: not one.label, (self.sentence, *reversed(self.passage.sentences))
        )
        sentences = [self.sentence, *reversed(self.passage.sentences)][: len(list(same_ability)) + 1]
        said = [word.text for one in sentences[: None if "half" in about else 1] for word in one.words]
        if sum(word in about for word in said) - sum(word.startswith("round") for word in said) > 1:
            message = "This may be about the last of these, or all. Say it where it applies."
            self.faults.append(Fault("ambiguous", message, opening.span))

    def _parts_cases(self, mark: str) -> bool:
        """Whether the mark stands for a full stop, as does the comma of "heads gain 2, tails lose 1"."""
        if mark == ";":
            return self._text_at(self.at) in _NEW_CASE or self._has_only_keywords()
        if mark != "," or self._text_at(self.at) not in _NEW_CASE:
            return False
        following = " ".join(word.text for word in self.words[self.at : self.at + _LONGEST_AFTERTHOUGHT])
        side = _COIN_SIDE.match(following)
        said = [word.text for word in self.sentence.words]
        if _DIE_FACE.match(following):
            return bool(_DIE_FACE.match(" ".join(said)))
        return side is not None and ("tails" if side["side"] == "heads" else "heads") in said[:-1]

    def _line_ends_sentence(self, word: Word) -> bool:
        so_far = self.sentence.words
        if not (word.token.starts_line and so_far) or so_far[-1].text in _CANNOT_END:
            return False
        all_alike = not any(other.token.capitalised for other in self.words)
        return word.token.capitalised or (all_alike and len(so_far) <= 3)

    def _take_label(self) -> bool:
        first = self.words[self.at]
        if first.text not in LABEL_OPENERS and first.role("LABEL") is None:
            return False
        opens = not self.sentence.words or self._last_words().endswith(" ;")
        is_first = not (self.sentence.label or any(one.label for one in self.passage.sentences))
        label = label_at(self.words, self.at, opens_sentence=opens, opens_text=is_first)
        in_leaves_play = [word.text for word in self.sentence.words] == ["leaves"]
        ends_a_trigger = self._last_words().endswith((" is", " are", " be", " gets", " you"))
        if label is None or in_leaves_play or ends_a_trigger:  # "when it is destroyed:"
            return False
        end = label.end
        if self._text_at(end - 1) != ":" and (self.sentence.words or self.sentence.label):
            return False
        if self._text_at(end) in _ABILITY and not self.words[end].token.capitalised:  # "Destroyed: abilities"
            self.sentence.words += self.words[self.at : end - 1]
            self.at = end
            return True
        if self._last_words().endswith(" ;"):
            self.sentence.words.pop()
        self._end_sentence(last=True)
        self.sentence.label, self.sentence.timings = list(self.words[self.at : end]), label.timings
        self.sentence.own_labels = label.own
        self.at = end
        self._unbracket_a_cost()
        return True

    def _unbracket_a_cost(self) -> None:
        """The brackets of "Action (discard a card): …" hold no reminder."""
        rest = [word.text for word in self.words[self.at :]]
        if rest[:1] == ["("] and ")" in rest and self._text_at((end := self.at + rest.index(")")) + 1) == ":":
            self.words = [word for at, word in enumerate(self.words) if at not in (self.at, end)]

    def _take_reminder(self) -> bool:
        if self._text_at(self.at) != "(":
            return False
        end, depth = self.at + 1, 1
        while end < len(self.words) and (depth := depth + {"(": 1, ")": -1}.get(self._text_at(end), 0)):
            end += 1
        inside = list(self.words[self.at + 1 : end])
        whole_sentences = any(word.text == "." for word in inside[-2:])
        goes_on = end + 1 < len(self.words) and self.words[end + 1].text[0].isalpha()
        if not whole_sentences and (self.sentence.words or (self.sentence.label and goes_on)):
            return False
        if not depth and _LIMIT.match(" ".join(word.text for word in inside)):  # a rule, brackets or not
            self.words = [*self.words[: self.at], *inside, *self.words[end + 1 :]]
            return True
        if depth:
            span = self.words[self.at].span
            self.faults.append(Fault("unknown-phrase", "This bracket is never closed.", span))
        self.passage.reminders.append(inside)
        self.at = end + 1
        if self.at < len(self.words) and self.words[self.at].token.capitalised:
            self._end_sentence()
        return True

    def _take_quotation(self) -> bool:
        if not self._opens(self.at) or self.depth >= _DEEPEST_QUOTATION:
            return False
        opening, end = self.words[self.at], self._closing(self.at)
        inside = self.words[self.at + 1 : end]
        if end == len(self.words):
            self.faults.append(Fault("stray-punctuation", "This quotation is never closed.", opening.span))
        ends_sentence = bool(inside) and inside[-1].text in (".", "'", '"', ")")
        self.at = end + 1
        said = " ".join(word.text for word in inside).removesuffix(" .")
        if self._text_at(self.at) == "step" or said.removesuffix(" step") in _STEP_NAMES:
            self.sentence.words += [word for word in inside if word.text != "."]
        elif self._text_at(self.at) in _ABILITY and names_a_timing(tuple(said.removesuffix(" :").split())):
            self.sentence.words += [word for word in inside if word.text != ":"]
        else:
            span = Span(opening.span.start, self.words[min(end, len(self.words) - 1)].span.end)
            role = ("QUOTATION", len(self.sentence.quotations))
            self.sentence.words.append(replace(opening, text="“…”", roles=(role,), span=span))
            inside = inside[:-1] if inside and inside[-1].text == "," else inside
            self.sentence.quotations.append(passage_of(inside, self.faults, self.depth + 1))
        if ends_sentence and not self._sentence_goes_on():
            self._end_sentence()
        return True

    def _sentence_goes_on(self) -> bool:
        if self.at >= len(self.words):
            return False
        following = self.words[self.at]
        duration = following.token.typed in ("for", "until", "while", "during")
        comma_follows = any(word.text == "," for word in self.words[self.at : self.at + 9])
        return following.text in _JOINS_A_QUOTATION or (duration and not comma_follows)

    def _opens(self, at: int) -> bool:
        """Quotation marks are told apart by their neighbors, since data often has the wrong one."""
        if self._text_at(at) not in ('"', "'") or at + 1 >= len(self.words):
            return False
        after_gap = at == 0 or self.words[at].token.follows_space or self._text_at(at - 1) in (",", ":")
        following = self.words[at + 1]
        return after_gap and not following.token.follows_space and following.text[0].isalnum()

    def _closing(self, opening: int) -> int:
        mark, depth = self._text_at(opening), 1
        for at in range(opening + 1, len(self.words)):
            if self._text_at(at) == mark:
                depth += 1 if self._opens(at) else -1
                if not depth:
                    return at
        return len(self.words)
