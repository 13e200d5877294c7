"""Whole sentences in brackets are reminders, and do nothing, so a rule written there would be lost.

A reminder passes in silence only if it says what is true of a term that the text uses (`sayings.py`).
Any other gets a warning, or an error if it reads like a rule.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import OFFICIAL_KEYWORDS
from keyforge_rules.text.diagnostics import Fault, Span
from keyforge_rules.text.sayings import as_they_stand, is_true_of
from keyforge_rules.text.vocabulary import Definition, keyword_id
from keyforge_rules.text.words.lexicon import Word, known_words
from keyforge_rules.text.words.spelling import stem
from keyforge_rules.text.words.tokens import tokens_of


class Topic(NamedTuple):
    """What reminders explain. One that explains it has a word of `signs`, and may use those of `words`."""

    signs: frozenset[str]
    words: frozenset[str]
    needs: frozenset[str] = frozenset()
    """Words without which it would tell of something else."""
    wordings: frozenset[tuple[str, ...]] = frozenset()
    """For a set's own keyword, the gist of each way in which its definition is worded."""


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


def _topic(signs: str, words: str = "", *, needs: str = "") -> Topic:
    return Topic(_stems(signs), _stems(f"{signs} {words} {needs}"), _stems(needs))


_BLOWS = "attack attacker defend defender fight damage deal dealt take hit target foe enemy"
# By the words of a card's text that call for the reminder. The first is called for by any text.
_TOPICS = {
    "": _topic("half", "play only other"),
    "alpha": _topic("before first", "only must play do anything else thing step turn"),
    "assault": _topic("before", f"{_BLOWS} first"),
    "deploy": _topic("anywhere", "enter play put place battleline position not just only flank"),
    "elusive": _topic("first", f"{_BLOWS} time each turn no not neither"),
    "enhance": _topic("icon", "already add deck bonus other"),
    "entrench": _topic("ready exhausted", "choose not during step keep stay leave"),
    "hazardous": _topic("before", f"{_BLOWS} first"),
    "invulnerable": _topic("destroy damage", "cannot deal dealt take"),
    "omega": _topic("end last", "after play current step turn must"),
    "poison": _topic("destroy kill die", f"{_BLOWS} any power during"),
    "skirmish": _topic("return back", f"{_BLOWS} use no not"),
    "splash": _topic("neighbor neighboring adjacent next beside", f"{_BLOWS} also too each both side"),
    "taunt": _topic(
        "neighbor neighboring adjacent", f"{_BLOWS} cannot unless without also too guard protect"
    ),
    "treachery": _topic("opponent", "enter play under control"),
    "versatile": _topic("house", "use if belong active any turn"),
    "ward": _topic("next first", "time would damage deal dealt destroy leave play remove discard instead"),
    "stun": _topic("next", "time use exhaust remove counter instead"),
    "enrage": _topic("fight", "must use if able remove counter after"),
    "exalt": _topic("supply", "put place add 1 amber common"),
    "capture": _topic("pool", "move take put place amber leave play return go", needs="opponent"),
    "steal": _topic("pool", "move take amber", needs="opponent"),
    "archive": _topic("facedown", "put place set aside"),
    "purge": _topic("game", "remove set aside"),
    "graft": _topic("under", "place put faceup"),
    "token": _topic("top", "put deck play facedown face down"),
    "facedown down": _topic("token", "become now"),
    "haunted": _topic("pile", "if there 10 more least discard"),
    "overwhelmed": _topic("more", "if there than opponent control enemy friendly"),
    "scrap": _topic("discard", "effect ability resolve after hand during turn"),
    "tide": _topic("high low", "default neither nor start neutral"),
    "spend": _topic("discard", "ignore ward"),
    "belong": _topic("instead", "original other house"),
    "each": _topic("different same", "choose each time"),
    "redistribute": _topic("more", "cause than power"),
    "effect": _topic("exhaust", "do not"),
    "use": _topic("still", "play discard"),
    "fight damage damaged": _topic("survive", "both must only if he she get bonus"),
    "creature": _topic("longer", "no leave battleline"),
}
_NO_CREATURE = "(an artifact|an upgrade|an action( card)?|not a creature( card)?|a non creature( card)?)"
_IS_DISCARDED = "((is|are|gets?) (just )?discarded|go(es)? to (the|its owner 's) discard( pile)?)"
# Reminders whose truth hangs on the order of their words, by the words of a card's text that call for them.
_SAYINGS = {
    "power": re.compile(
        "(a creature|creatures|any creature) (with|at|reduced to|that drops? to) "
        "((no|0|zero)( or less)? power( left| or less)?) ((is|are) destroyed|dies?)"
    ),
    "powerful": re.compile(
        "(if (they are|there is a|it is a)|in (the )?(case|event) of a|on a) tied? , "
        "(you )?choose( one| which( one)?)?"
    ),
    "faceup": re.compile(
        f"if (it|the card|that card) (is|turns out to be) {_NO_CREATURE} (, )?(it {_IS_DISCARDED}|discard it)"
        f"|(non creatures|non creature cards|(anything|a card) that is {_NO_CREATURE}) {_IS_DISCARDED}"
        "|discard (each|any) non creature( card)?( flipped( faceup)? this way)?"
    ),
}
_KEYWORDS = tuple(name.removesuffix("-attack") for name in OFFICIAL_KEYWORDS)
_SAMPLE_VALUES = (1, 2, 3)
_NEUTRAL = _stems(
    "a an the this that these those it its they their them you your 's creature card is are was were be been "
    "has have can may when whenever as of to in on onto into from by for with at and or ( ) . , ; :"
)
_LONGEST_KEYWORD = 5  # in words and marks: "splash attack (2)"
_LONGEST_FRAGMENT = 2
_OPENS_A_QUALIFIER = re.compile(r"((but|not|only) )*(if|when|unless|against|on|at|during|for|from|up to) ")
_IN_PASSING = _stems("he she him his her get got do does whatever whoever anything thing so gets")
_LIMITING = _stems("except while once twice limit max maximum most")
_COMMANDS = _stems(
    "gain lose steal capture draw discard destroy purge archive deal heal stun ready exhaust ward enrage "
    "exalt forge make flip return shuffle play use reap fight"
)
_OF_A_RULE = (
    _LIMITING
    | _COMMANDS
    | _stems(
        "not no never cannot only unless but instead if otherwise until "
        "minimum least must also too friendly enemy other another opponent rounding include"
    )
)


def topics_of(
    definitions: Iterable[Definition], meanings: Mapping[str, tuple[fx.Ability, ...]]
) -> list[Topic]:
    """What explains a set's own keywords and labels: the words of each definition, typed or printed."""
    topics = []
    for definition in definitions:
        from keyforge_rules.text.printing import print_abilities  # seldom needed, and slow to import

        keyword = fx.Keyword.model_construct(
            name=keyword_id(definition.name), abilities=meanings.get(keyword_id(definition.name), ())
        )
        texts = [definition.text, *(print_abilities(keyword.meaning(x)) for x in _SAMPLE_VALUES)]
        typed, *printed = ([token.word for token in tokens_of(text)] for text in texts)
        always = set(printed[0]).intersection(*printed)  # so a number is there only if it is not the value
        words = _stems(" ".join([*typed, *always, *(w for each in printed for w in each if w.isalpha())]))
        topics.append(Topic(words - _NEUTRAL, words, wordings=frozenset(map(_gist, (typed, *printed)))))
    return topics


def _gist(words: Iterable[str]) -> tuple[str, ...]:
    """The words that carry the meaning, in their order."""
    said = re.sub(r"\bafter (?=(reap|fight) [:/])", "", " ".join(words)).split()
    stems = (stem(word) for word in said if word.isalpha() and word != "x")
    return tuple(one for one in stems if one not in _NEUTRAL)


def fault_in_reminder(
    reminder: Sequence[Word], said: Sequence[Word], instructs: Callable[[], bool], own: Sequence[Topic]
) -> Fault | None:
    """What is wrong with a reminder, given the words `said` outside brackets.

    `instructs` says whether it parses as card text. It is called only if the words leave that open.
    `own` are the topics of the set's own keywords and labels that the text uses.
    """
    given = {stem(word.text) for word in said}
    saying = " ".join(word.text for word in reminder).removesuffix(" .")
    if any(given & _stems(terms) and true.fullmatch(saying) for terms, true in _SAYINGS.items()):
        return None
    used = {stem(word.text) for word in reminder if not word.role("SELF")}
    called_for = [terms for terms in _TOPICS if not terms or given & _stems(terms)]
    topics = [_TOPICS[terms] for terms in called_for]
    explained = [topic for topic in (*topics, *own) if topic.signs & used and topic.needs <= used]
    extra = used.difference(_NEUTRAL, given, *(topic.words for topic in explained))
    is_flavor = extra and not any(
        word.text in known_words() or word.roles for word in reminder if stem(word.text) in extra
    )
    qualifies = bool(said) and _is_a_qualifier(saying, is_flavor=bool(is_flavor))
    in_its_words = bool(explained) and not extra
    gist = _gist(word.text for word in reminder if not word.role("SELF"))
    is_defined_so = any(gist in topic.wordings for topic in own)
    earlier = [word for word in said if reminder and word.span.end <= reminder[0].span.start]
    terms = as_they_stand(called_for, earlier)
    is_true = not any(word.isdigit() for word in extra) and is_true_of(terms, reminder)
    if not reminder or is_true or (in_its_words and is_defined_so):
        return None
    if is_flavor and not (qualifies or extra & _OF_A_RULE) and (not said or explained or len(reminder) > 2):
        return None
    span = Span(reminder[0].span.start, reminder[-1].span.end)
    before = [stem(word.text) for word in earlier[-_LONGEST_KEYWORD:]]
    if in_its_words:  # but not in an order that is known to be true
        is_official, qualifies = not any(topic.wordings for topic in explained), False
        is_rule = is_official and (stem(reminder[0].text) in _COMMANDS or instructs())
    elif own or not _stems(" ".join(_KEYWORDS)).isdisjoint(before):
        # Designers explain keywords in words of their own, and now and then explain the wrong one.
        foreign = extra.difference(*(_TOPICS[name].words for name in _KEYWORDS))
        is_rule = bool(foreign & _LIMITING) or bool(foreign and not explained and instructs())
    else:
        is_rule = bool(extra & _OF_A_RULE) or (not explained and instructs())
    if is_rule or qualifies:
        message = (
            "This reads like a rule, but brackets make it a reminder, which does nothing. "
            "Take the brackets off, or say it in the sentence that it is about. "
            "If it only explains, remove it."
        )
        return Fault("dropped-instruction", message, span)
    message = "Brackets make this a reminder, which does nothing. If it is a rule, take the brackets off."
    return Fault("unread-reminder", message, span)


def _is_a_qualifier(saying: str, *, is_flavor: bool) -> bool:
    """Whether it is no sentence, and so can only alter the one before: "At random", "Only when damaged"."""
    words = saying.split()
    if is_flavor:
        return len(words) == 1 and saying.endswith(("ly", "al", "ed"))
    return len(words) <= _LONGEST_FRAGMENT or ("," not in words and bool(_OPENS_A_QUALIFIER.match(saying)))


def explains_a_keyword(reminder: Sequence[Word], before: Sequence[Word]) -> bool:
    """Whether words in brackets explain the keyword just before them, in words that belong to it alone."""
    named = [word for word in before if not word.text.isdigit() and word.text not in ("(", ")", "attack")]
    if not named or named[-1].text not in _KEYWORDS:
        return False
    topic, value = _TOPICS[named[-1].text], {word.text for word in before[-2:] if word.text.isdigit()}
    used = {stem(word.text) for word in reminder if not word.role("SELF")}
    in_its_words = used <= topic.words | _NEUTRAL | _IN_PASSING | value | {named[-1].text}
    return bool(topic.signs & used) and in_its_words and is_true_of([named[-1].text], reminder)
