"""Every line of `grammar/idioms/` keeps the rules that the README there sets for it."""

import re
from functools import cache
from itertools import chain, islice, product

import pytest

from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.reader import read
from keyforge_rules.text.words.idioms import Idiom, definitions, idioms, kind_named
from keyforge_rules.text.words.word_patterns import Choice, Gap, OneOf, Pattern, is_hole

FILES = sorted({idiom.place.partition(":")[0] for idiom in idioms()})
WEIGHTS = {name: set(re.split(r",\s+", phrases)) for name, phrases in definitions("_weights.txt")}
LIGHT = WEIGHTS.pop("light")
OPPOSITES = [
    ("your", "your opponent's"),
    ("you", "your opponent"),
    ("enemy", "friendly"),
    ("all", "one"),
    ("more", "less"),
    ("top", "bottom"),
    ("left", "right"),
    ("hand", "deck"),
    ("creature", "artifact"),
    ("start", "end"),
    ("1", "5"),
    ("2", "5"),
    ("3", "5"),
]
EXAMPLE = re.compile(r"(?:\((?P<type>\w+)\) )?(?P<refused>refused: )?(?P<text>.*)")
WORDINGS = re.compile(r"\{(.*?)\|(.*?)\}")


def idioms_of(file):
    return [idiom for idiom in idioms() if idiom.place.startswith(file)]


def examples_of(file):
    return [(idiom, EXAMPLE.fullmatch(one)) for idiom in idioms_of(file) for one in idiom.examples]


def reading(text, example):
    return read(text, name="Mossy Oaf", type=example["type"] or "creature")


def is_reworded(found):
    return any(one.message.startswith("In the game's own words") for one in found.diagnostics)


def wordings_of(parts, kept=()):
    """Each run of words that the parts can be. Holes, and the classes that are `kept`, go by their names."""

    def of(part):
        if isinstance(part, OneOf):
            return [(word,) for word in sorted(part.words) if not part.endings.get(word)]
        if isinstance(part, Choice) and part.name not in (*kept, "<n>"):
            return [wording for run in part.runs for wording in islice(wordings_of(run, kept), 300)]
        return [(part.name,)] if isinstance(part, Choice | Gap) else [()]

    return (tuple(chain(*each)) for each in product(*map(of, parts)))


@cache
def weights_of(words):
    for length in range(min(len(words), 5), 0, -1):
        phrase = " ".join(words[:length])
        if told := {name for name, phrases in WEIGHTS.items() if phrase in phrases} or {
            name for name, phrases in WEIGHTS.items() if phrase.removesuffix("s") in phrases
        }:
            return frozenset(told - {"nothing"}) | weights_of(words[length:])
    return weights_of(words[1:]) if words else frozenset()


def faults_of(idiom):
    parts, meaning = idiom.pattern.parts, tuple(word.removesuffix("(s)") for word in idiom.meaning)
    opening, closing = parts.index("{"), parts.index("}")
    around = ([*map(weights_of, wordings_of([part]))] for part in parts[:opening] + parts[closing:])
    context = frozenset().union(*(frozenset.intersection(*each) for each in around))
    is_guarded = idiom.guards or any(one.family == idiom.family and one is not idiom for one in idioms())
    for wording in wordings_of(parts[opening:closing], kept=meaning):
        typed, meant = weights_of(wording), weights_of(meaning)
        if lost := [word for word in wording if word in ("…", "……", "<n>") or is_hole(word)]:
            yield from (f"loses {word}" for word in lost if word not in meaning)
        if idiom.place.startswith("empty_"):
            continue
        if set(meaning) <= set(wording) and (dropped := set(wording) - set(meaning) - LIGHT - {","}):
            yield f"drops {sorted(dropped)} of {wording}"
        if lost := typed - meant - context:
            yield f"loses {sorted(lost)} of {wording}"
        if (added := meant - typed - context) and not is_guarded:
            yield f"adds {sorted(added)} to {wording}, with no guard"


def test_an_idiom_loses_no_weighty_word_and_supplies_none_unguarded():
    assert {idiom.place: fault for idiom in idioms() if (fault := next(faults_of(idiom), None))} == {}


def test_the_kinds_are_rules_of_the_grammar():
    rules = {production.name for production in grammar().productions}
    for idiom in idioms():
        kinds = [idiom.kind, *(kind_named(part) for part in idiom.meaning if is_hole(part))]
        assert all(kind.rules <= rules for kind in kinds if kind), idiom.place


def test_every_idiom_has_an_example():
    assert [idiom.place for idiom in idioms() if not idiom.examples] == []


def fault_of_example(example):
    found = reading(WORDINGS.sub(r"\1", example["text"]), example)
    if example["refused"]:
        return None if [one.code for one in found.diagnostics][:1] == ["ambiguous"] else "is not ambiguous"
    official = reading(WORDINGS.sub(r"\2", example["text"]), example)
    if not official.ok or is_reworded(official):
        return "has an official wording that is not the game's own"
    if not (found.ok and found.abilities == official.abilities):
        return "does not read as its official wording does"
    return None if is_reworded(found) else "reads without the idiom, which can go"


@pytest.mark.parametrize("file", FILES)
def test_an_example_needs_its_idiom_and_means_what_its_official_wording_does(file):
    faults = {idiom.place: fault_of_example(example) for idiom, example in examples_of(file)}
    assert {place: fault for place, fault in faults.items() if fault} == {}


def changes_of(text):
    """The loose wording, with one word of its idiom's stretch turned into its opposite."""
    stretch = WORDINGS.search(text)
    for pair in OPPOSITES:
        for old, new in (pair, pair[::-1]):
            if (changed := re.sub(rf"(?i)\b{old}\b", new, stretch[1], count=1)) != stretch[1]:
                yield text[: stretch.start()] + changed + text[stretch.end() :]


@pytest.mark.parametrize("file", FILES)
def test_changing_a_weighty_word_of_an_example_changes_its_meaning(file):
    same = []
    for _, example in examples_of(file):
        if not example["refused"] and not file.startswith("empty_"):
            meaning = reading(WORDINGS.sub(r"\2", example["text"]), example).abilities
            same += [
                text for text in changes_of(example["text"]) if reading(text, example).abilities == meaning
            ]
    assert same == []


@pytest.mark.parametrize(
    ("pattern", "meaning", "fault"),
    [
        ("daze an enemy creature", "stun a creature", "loses ['opponent']"),
        ("daze", "stun each creature", "adds ['creature', 'every']"),
        ("stun successfully", "stun", "drops ['successfully']"),
        ("daze CARDS", "stun it", "loses CARDS"),
    ],
)
def test_a_line_that_guesses_is_caught(pattern, meaning, fault):
    idiom = Idiom("new.txt:1", None, Pattern(pattern, {}), tuple(meaning.split()), family="new.txt:1")
    assert next(faults_of(idiom)).startswith(fault)
