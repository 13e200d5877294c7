"""Any AST as card text in current official wording, which reads back to an equal AST.

Each module words one family of nodes. Phrases are made in the order in which they are read, so that a
`Discourse` knows at each point what "it" or "that player" would be taken to mean. A tree that no text gives
is still put into words, though the reader may refuse them.
"""

from __future__ import annotations

from collections.abc import Iterable

from keyforge_rules import effects as fx
from keyforge_rules.text.printing import abilities as _abilities
from keyforge_rules.text.printing import flow as _flow
from keyforge_rules.text.printing.discourse import Discourse, Voice


def print_abilities(
    abilities: Iterable[fx.Ability], *, name: str = "", type: str = "creature", reminders: bool = True
) -> str:
    """The text of a card of this name and type: an ability to a line, but for a run of keywords.

    With `reminders`, a set's own keyword is followed by its meaning in brackets.
    """
    noun = "creature" if type in ("creature", "token creature", "upgrade") else "card"
    voice = Voice(name, "upgrade" if type == "upgrade" else "card", noun)
    return "\n".join(_abilities.lines(tuple(abilities), voice, reminders=reminders))


def print_effect(effect: fx.Effect, *, name: str = "") -> str:
    """The sentences that would follow a label. The effect may point at labels outside itself."""
    return _flow.paragraph(effect, Discourse(Voice(name, "card", "card"), effect))
