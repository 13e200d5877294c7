"""What a reminder can truly say of each term. Order counts: "cannot attack" is not "cannot be attacked".

A pattern is matched against one whole sentence, without its articles and commas. The card that is spoken of
is "it", and any number is "N".
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache

from keyforge_rules.text.words.lexicon import Word

_PLAINER = (
    (r"\b(this|that) (creature|card)\b|\b(he|she|him|they|them)\b", "it"),
    (r"\b(it 's|his|her|their)\b", "its"),
    (r"\b\d+\b", "N"),
    (r"\b(a|an|the|also|too|just)\b|[,:;()]", ""),
    (r"\bwhenever\b", "when"),
    (r"\b(are|gets?)\b", "is"),
    (r"\bmay\b", "can"),
    (r"\bdo(es)? not\b", "not"),
)


def _both(one: str, other: str) -> str:
    return f"(({one}) ({other})|({other}) ({one}))"


def _with(core: str, aside: str) -> str:
    """The core, with or without an aside at either end."""
    return f"((({aside}) )?({core})|({core}) ({aside}))"


def _hit(victim: str) -> str:
    blow = "(N|N damage|damage|that much damage)"
    dealing = f"(it )?(deals? {blow} to|hits?|damages?) ({victim})( for {blow})?"
    return f"({dealing}|({victim}) (takes?|is dealt) {blow})"


_ONE = r"(it|(\w+ed )?(creatures?|cards?)( with \w+)?)"
_IT = f"({_ONE} )?"
_ATTACKS = (
    f"({_ONE} (attacks?|fights?|is used to (fight|attack))|you (use {_ONE} to fight|(fight|attack) with it)"
    "|attacking|fighting)"
)
_ATTACKED = f"(({_ONE} is|being) attacked|attacked|it defends|defending|(enemy|creature) attacks it)"
_ATTACKER = "(its )?attackers?|attacking (enemy|creature)|(whatever|whoever|anything that) attacks it"
_DEFENDER = (
    "((its )?(defender|target|foe)|(attacked|defending) (enemy|creature)"
    "|(enemy|creature|whatever|whoever) it (attacks|fights))"
)
_NEIGHBORS = "(neighbors?|(neighboring|adjacent) creatures?)"
_GUARDED = f"((its )?{_NEIGHBORS}|creatures? (next to|adjacent to|beside) it)"
_SPLASHED = (
    f"((each|both)( of)? )?({_DEFENDER} 's {_NEIGHBORS}|{_NEIGHBORS}( of {_DEFENDER})?"
    f"|creatures? (next to|adjacent to|beside) {_DEFENDER})"
)
_NO_DAMAGE = "((takes?|is dealt) no|not take( any)?|is not dealt( any)?|no) damage"
_FIRST_ATTACK = _with(f"(on )?first (time {_ATTACKED}|attack( on it)?)", "(in )?each turn")
_NO_BLOWS = (
    f"no damage( is dealt)?|(it )?{_NO_DAMAGE}|(it )?deals no damage|neither (creature )?(deals|takes) damage"
)
_IN_A_FIGHT = "( (during|in) fights?| when (it fights|fighting))?"
_POISONED = (
    f"(any creature|creatures?|anything|whatever)( that)? it (damages|deals damage to|hits){_IN_A_FIGHT}"
)
_HARMED = "(damaged|destroyed|dealt damage|take damage|leave play)"
_POOL = "(your |its )?opponent 's pool"
_AMBER = "(N|(N |that |captured )?amber|it)"
_MOVE = "(move|take|put|place)"

# By the words of a card's text that call for the reminder, as in `reminders.py`.
_SAYINGS = {
    "": "play (it )?only with other half( of it)?",
    "alpha": "(you can only play it|(it )?can only be played|(you must )?play it( only)?"
    "|(it )?must be( played)?)"
    " (before (doing |you do )?anything( else)?|(as )?(your )?first( thing you do| card( you play)?)?)"
    "( (this|in your|on your) (step|turn))?",
    "assault": _both(f"before ({_ATTACKS}|fight)", _hit(f"{_DEFENDER}|enemy"))
    + "|"
    + _with(f"{_hit(_DEFENDER)} first", f"when {_ATTACKS}"),
    "deploy": f"{_IT}(you )?(can )?(enters? play|be (played|placed|put)|(play|put|place)( it)?) anywhere"
    "( (in|on) (your )?battleline)?( not (only )?(on )?flanks?)?",
    "elusive": _both(_FIRST_ATTACK, _NO_BLOWS) + f"|{_IT}{_NO_DAMAGE} (from|in) {_FIRST_ATTACK}",
    "enhance": "(these|this|its) (bonus )?icons? (have|has|is|was|were) (already )?(been )?added to"
    " ((other )?cards in )?your deck",
    "entrench": _with(
        f"(you can (choose (not to|to not) ready|(choose to )?(keep|leave)) it|{_IT}can stay)( exhausted)?",
        "during (your )?ready( cards)? step",
    ),
    "hazardous": _both(f"before ({_ATTACKED}|fight)", _hit(_ATTACKER))
    + "|"
    + _with(f"{_hit(_ATTACKER)}( first)?", f"when {_ATTACKED}"),
    "invulnerable": f"{_IT}cannot (be )?{_HARMED}( or (be )?{_HARMED})?",
    "omega": _both(
        "after (you|it) plays? it|after playing it", "end (this|current|your) step|(this|your) step ends"
    )
    + "|(it )?must be last card you play( this (step|turn))?|(it )?ends (this|current|your) step",
    "poison": _with(
        f"(any |its )?damage(( dealt)? (by|from) (it|its power)| it deals)?{_IN_A_FIGHT} (destroys|kills)"
        "( (damaged |enemy )?creature| it| defender)?"
        f"|{_POISONED} (is destroyed|dies?)|(it )?(destroys?|kills?) {_POISONED}",
        "on your turn",
    ),
    "skirmish": _with(
        f"{_IT}{_NO_DAMAGE}( is dealt)? (in return|back)|{_IT}((takes|is dealt) )?no return damage",
        f"when {_ATTACKS}",
    ),
    "splash": _with(_hit(_SPLASHED), f"when {_ATTACKS}"),
    "taunt": f"{_GUARDED}( without taunt)? cannot be (attacked|fought)( unless it (have|has) taunt)?"
    f"|(enemies|enemy creatures) cannot (attack|fight) {_GUARDED}"
    "( unless it (have|has) taunt| without taunt)?"
    f"|(it )?(guards|protects) {_GUARDED}( from attacks?)?",
    "treachery": f"{_IT}enters? play under (your )?opponent 's control",
    "versatile": f"({_IT}can be used|(you can )?use it) (as if it (belonged|belongs) to active house"
    "|(on|in) any (turn|house)|with any( active)? house)",
    "ward": f"(next|first) time {_ONE} would (be )?{_HARMED}(( or)? (be )?{_HARMED})* "
    + _with("(remove|discard) (its )?ward", "instead"),
    "stun": f"next time {_ONE} is used "
    + _with("(exhaust it and )?remove (its )?stun( counter)?( and exhaust it)?", "instead"),
    "enrage": _with(f"{_IT}must (be used to )?fight( if able)?", "when (it is )?used")
    + f"|after {_ATTACKS} remove (its )?enrage( counter)?",
    "exalt": _both("(put|place|add) (N )?amber", "from (common )?supply") + " (on|onto|to) it"
    "|(put|place|add) (N )?amber (on|onto|to) it from (common )?supply",
    "capture": f"{_MOVE} {_AMBER} from {_POOL}( (and (put|place) it )?(to|on|onto) it)?|"
    + _both(f"when {_ONE} leaves play", f"({_AMBER} (returns|goes)|(return|move) {_AMBER}) to {_POOL}"),
    "steal": f"{_MOVE} {_AMBER} from {_POOL}( (to|into) (your pool|yours))?",
    "archive": "(put|place|set) it( aside)? facedown( in(to)? your archives)?",
    "purge": "(remove it|it is removed) from game",
    "graft": "(place|put) it (faceup )?under it( faceup)?",
    "token": "put top card of your deck into play (facedown|face down)( as token( creature)?)?",
    "facedown down": "it (becomes?|is( now)?) tokens?( creatures?)?( now)?",
    "haunted": _both(
        "you is haunted", "if (there is|you have) (at least N|N or more) cards in your discard pile"
    ),
    "overwhelmed": _with(
        "(if )?(there is more enemy creatures than friendly( creatures)?"
        "|your opponent (controls|has) more creatures than you)",
        "you is overwhelmed",
    ),
    "scrap": "scrap (effects?|abilit(y|ies)) resolves? (after|when) (card|it) is discarded from your hand"
    "( during your turn)?",
    "tide": _with("tide (is|starts) (neither high n?or low|neutral)", "by default"),
    "high tide": "tide is (high for you|low for your opponent)",
    "low tide": "tide is (low for you|high for your opponent)",
    "spend": "discard it ignoring wards?",
    "belong": "instead of its (original|other) houses?",
    "each": "you can choose (different|same) creature each time",
    "redistribute": "you can cause more damage to creature than it has power",
    "effect": "it not exhaust",
    "use": "cards can still be (played|discarded)( (and|or) (played|discarded))?",
    "fight damage damaged": "(it|both( creatures)?) must survive( (this )?(fight|damage))?"
    "|it is (power )?bonus only if it survives( damage)?",
    "creature": "it leaves battleline when (its|it is) no longer creature",
}
_THEY = r"(opponent|they) (may |must )?"
# The words that leave the tide high or low for you, or say that it is.
_TIDES = re.compile(
    rf"(?P<low>{_THEY}raises? the tide|low tide|tide is (high for your|low(?! for your)))"
    r"|raises? the tide|high tide|tide is (high|low)"
)
# The terms whose sayings tell what you do, with their verbs.
_YOUR_DEEDS = {"steal": "steal", "archive": "archive", "token": "make"}


def as_they_stand(terms: Iterable[str], before: Sequence[Word]) -> list[str]:
    """The terms that hold of you after these words: the tide's level, and no deed of your opponent's."""
    said = " ".join(word.text for word in before)
    tides = ["low tide" if one["low"] else "high tide" for one in _TIDES.finditer(said)]
    doers = {term: re.findall(rf"\b({_THEY})?{verb}s?\b", said) for term, verb in _YOUR_DEEDS.items()}
    theirs = {term for term, found in doers.items() if found and found[-1][0]}
    return [term for term in terms if term not in theirs] + tides[-1:]


@cache
def _pattern(terms: str) -> re.Pattern[str]:
    return re.compile(_SAYINGS[terms])


def is_true_of(terms: Iterable[str], reminder: Sequence[Word]) -> bool:
    """Whether each sentence of the reminder is a true saying about one of the terms."""
    said = " ".join("it" if word.role("SELF") else word.text for word in reminder)
    for words, plainer in _PLAINER:
        said = re.sub(words, plainer, said)
    patterns = [_pattern(one) for one in terms]
    sentences = (" ".join(sentence.split()) for sentence in re.sub(r"\bit( it)+\b", "it", said).split("."))
    return all(any(true.fullmatch(one) for true in patterns) for one in sentences if one)
