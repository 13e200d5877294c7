"""A card's abilities as a tree, with what each "it" refers to and who chooses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.reading import reading_of
from keyforge_rules.checks.wording import official_wording
from keyforge_rules.display.plain import one_line
from keyforge_rules.display.tree import tree
from keyforge_rules.text.diagnostics import Span

_ACTIVE = "the active player"
_DECIDERS: dict[type[fx.Node], str] = {
    fx.Opponent: "the opponent",
    fx.EachPlayer: "each player",
    fx.ControllerOf: "its controller",
    fx.OwnerOf: "its owner",
    fx.ThatPlayer: "that player",
}
_ZONES = {"hand": "a hand", "deck": "a deck", "discard": "a discard pile", "archives": "archives"}


@dataclass(frozen=True)
class ExplainedAbility:
    """One ability. `references` pair words such as "it" with those that they stand for, and `choices` pair
    what is to be chosen with who chooses it."""

    text: str
    canonical: str
    ability: fx.Ability
    references: tuple[tuple[str, str], ...]
    choices: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        notes = [f'"{words}" refers to "{antecedent}"' for words, antecedent in self.references]
        notes += [f"{what}: chosen by {who}" for what, who in self.choices]
        if self.canonical.rstrip(".") != self.text.rstrip("."):
            notes.insert(0, f"official wording: {self.canonical}")
        lines = [*tree([self.ability]).splitlines(), *(f"= {one_line(note)}" for note in notes)]
        return "\n  ".join([one_line(self.text), *lines])


def explain(card: Card) -> tuple[ExplainedAbility, ...]:
    """The card's abilities, explained. Raises `CardTextError` if its text cannot be read."""
    reading = reading_of(card)
    abilities = reading.require(card.name)

    def words(span: Span) -> str:
        return " ".join(reading.text[span.start : span.end].split())

    antecedents = {one.span: one.antecedent for one in reading.references}

    def first_mention(span: Span) -> Span:
        """An "it" that follows another "it" stands for what that one does."""
        earlier = antecedents.get(span)
        return span if earlier is None or earlier.start >= span.start else first_mention(earlier)

    return tuple(
        ExplainedAbility(
            words(span),
            official_wording(card, [ability]),
            ability,
            tuple(
                (words(reference.span), words(first_mention(reference.antecedent)))
                for reference in dict.fromkeys(reading.references)
                if span.start <= reference.span.start < span.end
            ),
            tuple(_choices(ability, _ACTIVE)),
        )
        for ability, span in zip(abilities, reading.spans, strict=True)
    )


def _choices(node: fx.Node, who: str) -> Iterator[tuple[str, str]]:
    """TEXT-3: the active player decides, unless the text says that another player chooses."""
    if isinstance(node, fx.Choose):
        who = _DECIDERS.get(type(node.player), _ACTIVE)
    if what := _what_is_chosen(node):
        yield what, "chance" if isinstance(node, fx.Pick) and node.random else who
    for child in node.children():
        yield from _choices(child, who)


def _what_is_chosen(node: fx.Node) -> str | None:
    match node:
        case fx.Pick():
            return f"which {_noun(node.among)}" + ("" if node.label is None else f" (#{node.label})")
        case fx.Ranked() if node.count is not None:
            return f"which of those tied for {node.end} powerful"
        case fx.PickPlayer():
            return "which player"
        case fx.PickValue():
            return (
                f"which {next((one.attribute for one in node.walk() if hasattr(one, 'attribute')), 'house')}"
            )
        case fx.HalfOfLine():
            return "which half of the battleline"
        case fx.UpTo():
            return "how many"
        case fx.May():
            return f"whether to {_verb(node.effect)}"
        case fx.ChooseOne():
            return f"whether to {' or '.join(map(_verb, node.options))}"
        case fx.Replacement(optional=True) | fx.Entering(optional=True):
            return "whether it applies"
        case fx.Until(may_stop=True):
            return "when to stop"
        case (
            fx.DealDamage(divided="freely")
            | fx.AddCounters(divided=True)
            | fx.Capture(divided=True)
            | fx.Redistribute()
        ):
            return "how it is shared out"
    return None


def _noun(cards: fx.Cards) -> str:
    if not isinstance(cards, fx.Each):
        return "card"
    sides = {fx.You: "friendly", fx.Opponent: "enemy"}
    words = [sides.get(type(one.player)) for one in cards.where if isinstance(one, fx.ControlledBy)]
    words.append(next((one.type for one in cards.where if isinstance(one, fx.OfType)), "card"))
    piles = " or ".join(dict.fromkeys(_ZONES[zone.pile] for zone in cards.zones if zone.pile in _ZONES))
    return " ".join(filter(None, words)) + (f" from {piles}" if piles else "")


def _verb(effect: fx.Effect) -> str:
    verbs = (node for node in effect.walk() if isinstance(node, fx.PlayerVerb | fx.Repeat))
    return next(verbs, effect).kind.replace("_", " ")
