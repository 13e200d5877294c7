"""The roles that a word can have: one of the grammar's own, a number, a name, a trait, a house, a counter,
or a set's own keyword or label.

Open classes must not swallow mistakes. An unknown word is a trait, house or name only if it is capitalised
in the middle of a sentence of mixed-case text, and is no near miss of a known word.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise, takewhile

from keyforge_rules._files import bundled
from keyforge_rules.text.diagnostics import Span
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.vocabulary import Definition, Vocabulary, keyword_id, plurals_of, singulars_of
from keyforge_rules.text.words.spelling import is_near_miss
from keyforge_rules.text.words.tokens import OFFICIAL_HOUSES, Token, tokens_of

_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_ORDINAL_WORDS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
)  # fmt: skip
_BEFORE_ANY_COUNTER = (
    "a", "an", "each", "every", "all", "any", "and", "or", "of", "more", "fewer", "no", "the", "that",
    "those", "these", "its", "many", "another", "additional", "remove", "move", "put", "place", "give",
    "has", "have", "with", "stun", "enrage", "power", "damage", "amber", "ward", "armor", "single",
    "random", "other", "different", "same", "new", "extra", "generic", "named", "chosen", "remaining", "both",
    "some", "friendly", "enemy", "your", "their", "stunned", "enraged", "warded", "exhaust", "exalt",
)  # fmt: skip
_BEFORE_A_CLASS = (
    "a",
    "an",
    "each",
    "every",
    "all",
    "any",
    "another",
    "other",
    "friendly",
    "enemy",
    "non",
    "no",
)
_EVERYDAY_TRAITS = (("ally",), ("monster",))  # in lower case, these are other games' words for a creature
# Other games' words, which are often capitalised, but are no new traits.
_OTHER_GAMES_WORDS = ("character", "minion", "unit", "spell", "allied", "nontoken", "noncreature")
_ROLES = (
    "host", "bearer", "wearer", "wielder", "holder", "carrier", "killer", "victim", "winner", "loser",
    "survivor", "newcomer",
)  # fmt: skip
_SENTENCE_OPENERS = frozenset('.:"•(')
_OPENS_AN_OBJECT = frozenset(("a", "an", "another", "your", "target", "the", "all", "up"))
_LARGEST_NUMBER = 9999
# A bare "A" is the article or æmber; a digit and its name are one word; "'s" may be short for "is".
_ALSO = {"a": "amber", "one": "1", "1": "one", "two": "2", "2": "two", "'s": "is"}

Role = tuple[str, object]


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one takes thrice as long to make
class Word:
    """One or more tokens as the parser sees them: a spelling, and a value for each open class it is in.

    Words are equal when they parse alike, wherever they stand.
    """

    text: str
    roles: tuple[Role, ...]
    token: Token = field(compare=False)
    span: Span = field(compare=False)

    @property
    def spellings(self) -> tuple[str, ...]:
        """The words of the grammar that it may be."""
        return (self.text, _ALSO[self.text]) if self.text in _ALSO else (self.text,)

    def role(self, name: str) -> object:
        """Its value in that class, or None."""
        return dict(self.roles).get(name) if self.roles else None


@cache
def official_traits() -> frozenset[str]:
    """The traits of the published sets."""
    lines = (bundled("grammar") / "traits.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(trait for line in lines if not line.startswith("#") for trait in line.split())


class Lexicon:
    """The open classes as one card's text knows them."""

    def __init__(self, own_name: str, vocabulary: Vocabulary) -> None:
        self._own_name = _key(own_name)
        self._entries: dict[tuple[str, ...], dict[str, str]] = {}
        self._enter("TRAIT", vocabulary.traits)
        self._enter("HOUSE", vocabulary.houses)
        self._enter("NAME", {*vocabulary.names})
        self._enter("NAME", [own_name])
        for one in vocabulary.definitions:
            role = "LABEL" if one.kind == "label" else "VALUED_KEYWORD" if takes_value(one) else "KEYWORD"
            self._entries.setdefault(_key(one.name), {})[role] = (
                one.text if role == "LABEL" else keyword_id(one.name)
            )
        phrases = [key for key in self._entries if len(key) > 1] + _official_phrases()
        self._longest = max(map(len, phrases), default=1)
        self._openers = {key[0] for key in phrases}
        self._first_words = _first_words(self._entries)

    def _enter(self, role: str, entries: Iterable[str]) -> None:
        for entry in sorted(entries):
            if key := _key(entry):
                self._entries.setdefault(key, {})[role] = "".join(key) if role == "HOUSE" else entry

    def words(self, tokens: Sequence[Token]) -> list[Word]:
        """The tokens with their roles. The longest name comes first, and becomes one word."""
        has_lower_case = any(
            len(one.typed) > 2 and one.typed.isalpha() and one.typed.islower() for one in tokens
        )
        cased = has_lower_case and any(token.typed.istitle() for token in tokens if token.typed[1:])
        own_entries, official_entries = self._first_words, _official_first_words()
        words: list[Word] = []
        at = 0
        while at < len(tokens):
            first = tokens[at]
            may_be_known = first.word in own_entries or first.word in official_entries
            length, roles = self._known_at(tokens, at, cased) if may_be_known else (1, {})
            if not roles and first.word == "the" and self._is_own_noun_at(tokens, at, cased):
                length, roles = 2, {"SELF": True}
            elif not roles and first.typed.istitle():
                if short_name := self._short_name_at(tokens, at):
                    length, roles = short_name, {"SELF": True}
                elif has_lower_case and at > 0 and tokens[at - 1].word not in _SENTENCE_OPENERS:
                    length, roles = _new_at(tokens, at)
            if "SELF" in roles and _is_a_command(tokens, at, length):
                length, roles = 1, {}
            if length == 1:
                text, span = first.word, first.span
                roles |= _closed_roles(tokens, at)
            else:
                run = tokens[at : at + length]
                text, span = " ".join(token.word for token in run), Span(first.span.start, run[-1].span.end)
            words.append(Word(text, tuple(roles.items()), first, span))
            at += length
        return words

    def _is_own_noun_at(self, tokens: Sequence[Token], at: int, cased: bool) -> bool:
        """Whether this "the" comes before the noun of the card's name: "the mule", of "Mule of the Pass"."""
        if at + 1 == len(tokens):
            return False
        head = list(takewhile(lambda word: word not in ("of", "the", ","), self._own_name))
        after = tokens[at + 2].word.removesuffix("s") if at + 2 < len(tokens) else ""
        return (
            head[-1:] == [tokens[at + 1].word]
            and after not in ("creature", "card", "counter", "token", "trait")
            and not _all_in_grammar(tokens[at + 1 : at + 2])
            and not _may_be_another(tokens, at + 1)
            and not self._known_at(tokens, at + 1, cased)[1]
        )

    def _short_name_at(self, tokens: Sequence[Token], at: int) -> int:
        """How many words there are of the card's own name, cut short as "Ysolde" is of "Rearguard Ysolde"."""
        end = at
        while end < len(tokens) and tokens[end].word in self._own_name and tokens[end].typed.istitle():
            end += 1
        run = tokens[at:end]
        before, after = tokens[at - 1].word if at else "", tokens[end].word if end < len(tokens) else ""
        is_a_class = before in _BEFORE_A_CLASS or after.removesuffix("s") in ("creature", "card", "counter")
        is_another = before == "the" and len(run) == 1 and _may_be_another(tokens, at)
        return 0 if is_a_class or is_another or _all_in_grammar(run) else len(run)

    def _known_at(self, tokens: Sequence[Token], at: int, cased: bool) -> tuple[int, dict[str, object]]:
        longest = min(self._longest, len(tokens) - at) if tokens[at].word in self._openers else 1
        for length in range(longest, 0, -1):
            run = tokens[at : at + length]
            *head, last = (token.word for token in run)
            roles: dict[str, object] = {}
            for form in (*singulars_of(last), last):
                key = (*head, form)
                if key not in self._entries and key not in _official_entries():
                    continue
                found: dict[str, object] = {**_official_entries().get(key, {}), **self._entries.get(key, {})}
                plain_words = not cased and length > 1 and key != self._own_name and _all_in_grammar(run)
                if "NAME" in found and (plain_words or not _typed_as_name(run, str(found["NAME"]), cased)):
                    del found["NAME"]
                if key in _EVERYDAY_TRAITS and run[0].typed.islower():
                    found.pop("TRAIT", None)
                if "NAME" in found and key == self._own_name:
                    found["NAME"] = ""
                if form == last:
                    roles |= found | ({"SELF": True} if found.get("NAME") == "" else {})
                else:
                    roles |= {f"{role}S": value for role, value in found.items() if role != "HOUSE"}
            if roles:
                return length, roles
        return 1, {}


def takes_value(keyword: Definition) -> bool:
    """Whether a set's own keyword takes a number: its text has an X that it does not itself define."""
    words = _key(keyword.text)
    return "x" in words and ("x", "is") not in pairwise(words)


@cache
def _official_entries() -> dict[tuple[str, ...], dict[str, str]]:
    entries = {_key(trait): {"TRAIT": trait} for trait in official_traits()}
    return entries | {(house,): {"HOUSE": house} for house in OFFICIAL_HOUSES}


@cache
def _official_phrases() -> list[tuple[str, ...]]:
    return [key for key in _official_entries() if len(key) > 1]


@lru_cache(maxsize=1024)
def _key(entry: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens_of(entry))


def _first_words(keys: Iterable[tuple[str, ...]]) -> set[str]:
    """The words that the entries can begin with, in the plural too. Most words begin none."""
    words = {key[0] for key in keys if key}
    return words.union(*map(plurals_of, words))


@cache
def _official_first_words() -> set[str]:
    return _first_words(_official_entries())


def _is_a_command(tokens: Sequence[Token], at: int, length: int) -> bool:
    """Whether words of the card's name are a verb, as in "Tutor your deck" on a card called Bone Tutor."""
    opens = at == 0 or tokens[at - 1].word in _SENTENCE_OPENERS
    return opens and at + length < len(tokens) and tokens[at + length].word in _OPENS_AN_OBJECT


def _may_be_another(tokens: Sequence[Token], at: int) -> bool:
    """Whether "the" and this noun of the name may be another card: by its role, or as one named before."""
    noun = tokens[at].word
    said = pairwise(token.word for token in tokens[:at])
    return noun in _ROLES or any(word == noun and before in _BEFORE_A_CLASS for before, word in said)


def _all_in_grammar(run: Sequence[Token]) -> bool:
    return all(token.word in grammar().words for token in run if token.word.isalpha())


def _typed_as_name(run: Sequence[Token], name: str, cased: bool) -> bool:
    """A name made of the game's own words needs its capitals, where the text has any to give."""
    if not cased or not _all_in_grammar([one for one in run if (one.word,) not in _official_entries()]):
        return True
    pairs = zip(run, tokens_of(name), strict=True)
    return all(token.capitalised for token, printed in pairs if printed.capitalised)


def _new_at(tokens: Sequence[Token], at: int) -> tuple[int, dict[str, object]]:
    """A run of capitalised words that nothing has listed, unless the first looks like a slip."""
    if not _is_new(tokens[at]) or is_near_miss(tokens[at].word, known_words()):
        return 1, {}
    end = at + 1
    while end < len(tokens) and _is_new(tokens[end]) and not tokens[end].starts_line:
        end += 1
    name = " ".join(token.typed for token in tokens[at:end])
    roles: dict[str, object] = {"NAME": name, "TRAIT": name.lower()}
    if tokens[at - 1].word == "house":
        roles = {"HOUSE": name.lower().replace(" ", "")}
    elif name.endswith("s") and not name.endswith(("ss", "us")):
        roles |= {"TRAITS": name.lower()[:-1]}
    return end - at, roles


def _is_new(token: Token) -> bool:
    word = token.word
    is_known = (
        word in grammar().words or word in _NUMBER_WORDS or word.removesuffix("s") in _OTHER_GAMES_WORDS
    )
    return token.typed.istitle() and len(word) > 2 and not is_known


@cache
def known_words() -> frozenset[str]:
    """Every word that reads without a card to vouch for it."""
    listed = (key[0] for key in _official_entries() if len(key) == 1)
    words = (*grammar().words, *_NUMBER_WORDS, *_ORDINAL_WORDS, *listed)
    return frozenset(word for word in words if word.isalpha())


@lru_cache(maxsize=2048)
def _may_be_counter(word: str) -> bool:
    return is_near_miss(word, ("counter", "counters"))


def _closed_roles(tokens: Sequence[Token], at: int) -> dict[str, object]:
    word = tokens[at].word
    if word[0].isdigit() and (digits := word.rstrip("stndrh")).isascii() and digits.isdigit():
        small = len(digits) <= len(str(_LARGEST_NUMBER))
        return {"NUMBER" if digits == word else "ORDINAL": int(digits)} if small else {}
    if word in _NUMBER_WORDS:
        return {"NUMBER": _NUMBER_WORDS.index(word)}
    if word in _ORDINAL_WORDS:
        return {"ORDINAL": _ORDINAL_WORDS.index(word) + 1}
    following = tokens[at + 1].word if at + 1 < len(tokens) else ""
    before_counter = len(following) > 5 and _may_be_counter(following)
    if before_counter and word.isalpha() and word not in _BEFORE_ANY_COUNTER:
        after_bonus = at > 1 and tokens[at - 2].word == "+"
        mistyped = word not in known_words() and is_near_miss(word, ("each", "power", "damage"))
        return {} if after_bonus or mistyped else {"COUNTER": word}
    return {}
