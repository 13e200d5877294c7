"""Holding each gloss of a text against the sentence that it is about."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from keyforge_rules import effects as fx
from keyforge_rules.text.assembling import Group, Line
from keyforge_rules.text.diagnostics import Fault, Span
from keyforge_rules.text.glosses.claims import CLAIMS, is_true
from keyforge_rules.text.glosses.finding import Gloss, glosses_that_are
from keyforge_rules.text.words.lexicon import Word


class Glosses:
    """The glosses that are `found` in one text, and the sentences of it that have a meaning."""

    def __init__(self, found: list[Gloss], span_of: Callable[[int | None], Span | None], kind: str) -> None:
        self._is_a_creature = kind not in ("action", "artifact")
        self.found = found
        self._span_of = span_of
        self._sentences: list[tuple[Line, Sequence[fx.Ability]]] = []

    def note(self, group: Group, abilities: Sequence[fx.Ability]) -> None:
        """Remember what the group's sentences came to."""
        self._sentences += ((line, abilities) for line in group.lines)

    def account_for(self, reminder: Sequence[Word]) -> bool:
        """Whether a sentence in brackets is made of glosses that are true."""
        glosses = glosses_that_are([word for word in reminder if word.text != "."])
        return bool(glosses) and all(map(self._is_true, glosses))

    def faults(self, text: str, *, sound: bool) -> Iterator[Fault]:
        """A warning for each gloss that is true, and an error for any other, if the rest is `sound`."""
        for gloss in self.found if sound else ():
            said = f'"{text[gloss.span.start : gloss.span.end]}"'
            if gloss.is_a_term:
                yield Fault("loose-wording", f"{said} is read as the words that explain it.", gloss.span)
            elif self._is_true(gloss):
                yield Fault("loose-wording", f"{said} is so anyway, and adds nothing.", gloss.span)
            else:
                message = (
                    f"{said} reads as a remark on the words before it, but is not what they do. "
                    "If it is a rule, write it as an instruction in a sentence of its own."
                )
                yield Fault("dropped-instruction", message, gloss.span)

    def _is_true(self, gloss: Gloss) -> bool:
        def distance(node: fx.Node) -> int | None:
            span = self._span_of(node.label)
            return gloss.span.start - span.start if span else None

        earlier = (one for one in self._sentences if one[0].sentence.span.start < gloss.span.start)
        last = max(earlier, key=lambda one: one[0].sentence.span.start, default=None)
        if last is None or not gloss.claims:
            return not gloss.claims
        line, abilities = last
        claims = (CLAIMS[name] for name in gloss.claims)
        fitting = (claim for claim in claims if self._is_a_creature or not claim.of_a_creature)
        return any(is_true(claim, line.readings[0], abilities, distance) for claim in fitting)
