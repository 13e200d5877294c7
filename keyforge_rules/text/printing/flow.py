"""An effect as sentences: where they break, "Otherwise", "instead" and "Choose one:"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from keyforge_rules import effects as fx
from keyforge_rules.text.labels import defined_in, used_in
from keyforge_rules.text.meaning.cases import is_next_case
from keyforge_rules.text.narrowing import again
from keyforge_rules.text.printing import amounts, clauses, conditions, lasting, players
from keyforge_rules.text.printing.discourse import Discourse
from keyforge_rules.text.printing.shapes import parts_of
from keyforge_rules.text.printing.words import AMBER, ended
from keyforge_rules.text.trees import contains

_LEADS_ON: dict[type[fx.Effect], tuple[type[fx.Effect], ...]] = {
    fx.Search: (fx.CardVerb,),
    fx.Heal: (fx.CardVerb,),
    fx.LookAt: (fx.Put,),
    fx.Move: (fx.CardVerb,),
    fx.RemoveCounters: (fx.DealDamage,),
    fx.Reveal: (fx.Archive,),
    fx.TakeControl: (fx.Move,),
}
"""The verbs that go in one sentence with an earlier one that has the same object."""
_MOST_LED_ON = 3  # verbs in such a sentence, which would otherwise outgrow the reader's limit


def paragraph(effect: fx.Effect, cx: Discourse, opening: str = "") -> str:
    """The effect's sentences. The first begins with `opening`, as that of a trigger does."""
    text = ""
    for sentence in _sentences(parts_of(effect) if effect.label is None else (effect,), cx, opening):
        listed = sentence.startswith("•")
        text += ("" if not text or text.endswith("\n") else "\n" if listed else " ") + sentence
    return text.rstrip("\n")


def sentence(words: str, cx: Discourse) -> str:
    """The words as a whole sentence, with X defined."""
    if definition := amounts.definition(cx):
        words = words + definition
    cx.sentence += 1
    cx.next_clause()
    return ended(words)


def _sentences(effects: Sequence[fx.Effect], cx: Discourse, opening: str = "") -> Iterator[str]:
    last: fx.Effect | None = None
    for run in _runs(clauses.steps_of(effects, cx), cx):
        effect = run[0].effects[0]
        if isinstance(last, fx.If) and isinstance(effect, fx.If) and is_next_case(last, effect):
            opening = "then, "  # or it would be read as "otherwise"
        last = run[-1].effects[-1]
        if len(run) == 2 and isinstance(effect, fx.Choose) and isinstance(branch := run[1].effects[0], fx.If):
            cx.unsaid[effect.what.label] = effect.what
            yield from _instead(branch, cx, opening)
        elif len(run) > 1 or len(run[0].effects) > 1:
            yield sentence(opening + clauses.in_a_row(run, cx), cx)
        else:
            yield from _one(effect, run[0], cx, opening)
        yield from _remarks([one for step in run for one in step.effects], cx)
        opening = ""


def _runs(steps: list[clauses.Step], cx: Discourse) -> list[list[clauses.Step]]:
    """The steps of each sentence."""
    runs: list[list[clauses.Step]] = []
    for step in steps:
        if runs and _goes_on(runs[-1], step, cx):
            runs[-1].append(step)
        else:
            runs.append([step])
    return runs


def _goes_on(run: list[clauses.Step], step: clauses.Step, cx: Discourse) -> bool:
    first, effect = run[0].effects[0], step.effects[0]
    if _is_half_told(run, cx):
        return True
    if cx.points_at(fx.Did, effect.label) or cx.points_at(fx.Did, run[-1].effects[-1].label):
        return False
    if isinstance(first, fx.Choose) and len(run) == len(run[0].effects) == 1 and isinstance(effect, fx.If):
        what, usual = first.what, effect.otherwise
        aimed = isinstance(usual, fx.CardVerb) and isinstance(what, fx.Cards) and usual.cards == again(what)
        return aimed and _is_instead(effect) and first.player == fx.YOU
    if isinstance(effect, fx.CardVerb) and isinstance(first, fx.CardVerb) and step.doer == run[0].doer:
        kinds = _LEADS_ON.get(type(first), ())
        if isinstance(effect, kinds) and effect.cards == again(first.cards) and len(run) < _MOST_LED_ON:
            return True
        if isinstance(step.doer, fx.ThatPlayer) or (_shares_out(first, cx) and _shares_out(effect, cx)):
            return True
    return isinstance(effect, fx.Cancel)


def _is_half_told(run: list[clauses.Step], cx: Discourse) -> bool:
    """Whether a later "this way" covers a verb of the run and one to come. It looks back to one sentence."""
    told = {label for step in run for effect in step.effects for label in defined_in(effect)}
    groups = (used_in(node) for node in cx.nodes if isinstance(node, fx.Together | fx.Sum))
    verbs = (group for group in groups if all(isinstance(cx.labelled.get(one), fx.Effect) for one in group))
    return any(group & told and max(group) > max(told) for group in verbs)


def _shares_out(verb: fx.CardVerb, cx: Discourse) -> bool:
    """Whether it takes some of the cards that were turned up together."""
    each = verb.cards.among if isinstance(verb.cards, fx.Pick) else verb.cards
    group = each.among if isinstance(each, fx.Each) else each if each is not verb.cards else None
    return isinstance(group, fx.Those) and isinstance(cx.labelled.get(group.of), fx.Top)


def _is_instead(branch: fx.If) -> bool:
    """Whether the two ways differ only in how much."""
    usual = branch.otherwise
    alike = isinstance(usual, fx.PlayerVerb) and type(usual) is type(branch.then) and usual.label is None
    return (
        alike
        and not isinstance(branch.condition, fx.Did)
        and not defined_in(usual or branch) & used_in(branch)
    )


def _one(effect: fx.Effect, step: clauses.Step, cx: Discourse, opening: str) -> Iterator[str]:
    match effect:
        case fx.ForEach(over=fx.Cards(), effect=fx.If(otherwise=fx.PlayerVerb()) as branch) if _is_instead(
            branch
        ):
            cx.unsaid[effect.over.label] = effect.over
            yield from _instead(branch, cx, opening)
        case fx.If(otherwise=fx.Effect(label=int(usual))) if _named_first(usual, cx):
            yield from _instead(effect, cx, opening)
        case fx.If() if not lasting.in_one_phrase(effect, cx):
            yield from _branches(effect, cx, opening)
        case fx.May(effect=fx.Sequence(effects=(*offer, fx.If(otherwise=fx.Effect()) as branch))) if (
            _tests_earlier((*offer, branch), len(offer))
        ):
            first = offer[0] if len(offer) == 1 else fx.Sequence(effects=tuple(offer))
            yield from _sentences([effect.replace(effect=first), branch], cx, opening)
        case fx.ChooseOne() if _is_listed(effect, cx) and not opening:
            yield from _options(effect, cx, "")
        case _:
            yield sentence(opening + clauses.in_a_row([step], cx), cx)


def _named_first(label: int, cx: Discourse) -> bool:
    """Whether later words list what this effect did before what its alternative did."""
    return any(isinstance(node, fx.Together) and node.parts[:1] == (fx.Those(of=label),) for node in cx.nodes)


def _instead(branch: fx.If, cx: Discourse, opening: str) -> Iterator[str]:
    yield sentence(opening + clauses.inline(branch.otherwise or branch.then, cx), cx)
    for mention in cx.mentions:  # the test is made of each card in turn
        mention.single = mention.single or (
            isinstance(mention.cards, fx.Those) and mention.cards.of in used_in(branch.condition)
        )
    test = conditions.condition(branch.condition, cx)
    yield sentence(f"if {test}, {clauses.inline(branch.then, cx, last=False)} instead", cx)


def _branches(branch: fx.If, cx: Discourse, opening: str) -> Iterator[str]:
    before = {mention.cards: mention.known for mention in cx.mentions}
    opening += f"if {conditions.condition(branch.condition, cx)}, "
    body = parts_of(branch.then) if branch.then.label is None else (branch.then,)
    if isinstance(branch.then, fx.ChooseOne) and _is_listed(branch.then, cx) and branch.otherwise is None:
        yield from _options(branch.then, cx, opening)
        return
    # A later test of what the first effects did is understood to be under the same condition.
    cut = next((at for at in range(1, len(body)) if _tests_earlier(body, at)), len(body))
    if branch.otherwise is not None:
        cut = len(body)
    first = clauses.inline(body[0] if cut == 1 else fx.Sequence(effects=body[:cut]), cx)
    yield sentence(opening + first, cx)
    yield from _sentences(body[cut:], cx)
    for mention in cx.mentions if branch.otherwise else ():  # what the test said of them no longer holds
        mention.known = before.get(mention.cards, mention.known)
    if isinstance(branch.otherwise, fx.If):
        yield from _branches(branch.otherwise, cx, "otherwise, ")
    elif branch.otherwise is not None:
        yield sentence(f"otherwise, {clauses.inline(branch.otherwise, cx)}", cx)


def _tests_earlier(body: Sequence[fx.Effect], at: int) -> bool:
    earlier = {label for effect in body[:at] for label in defined_in(effect)}
    return all(
        isinstance(effect, fx.If)
        and not contains(effect.condition, fx.Did)
        and used_in(effect.condition) & earlier
        for effect in body[at:]
    )


def _is_listed(either: fx.ChooseOne, cx: Discourse) -> bool:
    """Whether the options are set out under "Choose one:"."""
    if either.label is not None or clauses.is_one_phrase(either):
        return False
    if either.player != fx.YOU:  # "your opponent A or B" says it, unless another player has a part
        return clauses.step_for(either, cx).doer is None
    return not any(isinstance(option, fx.Repeat) for option in either.options)


def _options(either: fx.ChooseOne, cx: Discourse, opening: str) -> Iterator[str]:
    is_yours = either.player == fx.YOU
    chooses = "choose" if is_yours else players.subject(either.player, cx).does("choose")
    yield sentence(f"{opening}{chooses} one:", cx)
    for option in either.options:
        says_who = not is_yours and clauses.steps_of(parts_of(option), cx)[0].doer == fx.YOU
        yield f"• {paragraph(option, cx, 'you ' * says_who)}\n"


def _remarks(effects: Sequence[fx.Effect], cx: Discourse) -> Iterator[str]:
    """The sentences that say what a verb's own clause cannot."""
    remarks = dict.fromkeys(
        filter(None, (_remark(node) for effect in effects for node in _own_nodes(effect)))
    )
    return (sentence(remark, cx) for remark in remarks)


def _own_nodes(effect: fx.Node) -> Iterator[fx.Node]:
    yield effect
    for child in effect.children():
        if isinstance(child, fx.Effect | fx.Triggered | fx.Replacement):
            yield from _own_nodes(child)


def _remark(node: fx.Node) -> str | None:
    match node:
        case fx.DealDamage(ignore_armor=True):
            return "this damage cannot be prevented by armor"
        case fx.Swap(leave_counters=True):
            return f"also swap all {AMBER}, damage, counters, and upgrades on these creatures"
        case fx.Capture(cards=fx.Pick(fresh=True)):
            return f"each creature cannot capture more than 1 {AMBER} this way"
    return None
