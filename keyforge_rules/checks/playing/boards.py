"""The board on which a scenario starts."""

from __future__ import annotations

import os
from collections.abc import Iterable

from keyforge_rules.catalog.library import Library
from keyforge_rules.engine.position import Position
from keyforge_rules.errors import FileError, KeyForgeError
from keyforge_rules.scenarios.files import read_cases
from keyforge_rules.scenarios.script import read_script


def scenario_board(reference: str, card_paths: Iterable[str | os.PathLike[str]] = ()) -> Position:
    """The position of `FILE#N` or `FILE#NAME`, or of the file's first scenario."""
    path, _, wanted = (reference, "", "") if os.path.exists(reference) else reference.partition("#")
    cases = read_cases(path, lambda: Library.default(*card_paths))
    named = [
        case for number, case in enumerate(cases, 1) if wanted in (str(number), case.name) or not case.source
    ]
    named = named or [case for case in cases if wanted.casefold() in case.name.casefold()]
    if not named:
        raise FileError(path, f'has no scenario "{wanted}"; it has: {"; ".join(case.name for case in cases)}')
    case = named[0]
    if case.fault is not None or case.source is None:
        raise case.fault or FileError(path, "has no scenarios")
    file, node = case.source
    if isinstance(file.cast, KeyForgeError):
        raise file.cast
    position = read_script(node, file.cast).position
    if position is None:
        raise FileError(
            path, f'"{case.name}" starts with the set-up of a game, so it has no board', case.line
        )
    return position
