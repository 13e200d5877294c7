"""From the grammar files to plain rules over words, by way of lark.

That takes seconds, so its result ships as `grammar/compiled.json`, which `tools/compile_grammar.py` writes.
While the grammar is being edited and that file is out of date, the result is kept in the cache.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lark.load_grammar import load_grammar

from keyforge_rules._files import bundled
from keyforge_rules.text import cache as disk
from keyforge_rules.text.parsing.marking import with_marks
from keyforge_rules.text.parsing.productions import Production, Row
from keyforge_rules.text.words import synonyms

STARTS = ("effect_sentence", "ability_sentence")
SHIPPED = bundled("grammar") / "compiled.json"


def compiled_rows() -> list[Row]:
    """Each production, as `Production.to_row` gives it."""
    version = _version()
    rows: list[Row] | None = json.loads(SHIPPED.read_bytes()).get(version) or disk.load(f"grammar-{version}")
    if rows is None:
        disk.store(f"grammar-{version}", rows := _rows())
    return rows


def text_to_ship() -> str:
    """What `grammar/compiled.json` should hold: the rows, one to a line, under their version."""
    lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in _rows())
    return f'{{"{_version()}":[\n{lines}\n]}}\n'


def _version() -> str:
    """Changes with all that the rows depend on, but for the files' line ends."""
    folder, here = bundled("grammar"), Path(__file__)
    code = [here, here.with_name("marking.py"), here.with_name("productions.py"), Path(synonyms.__file__)]
    files = [*sorted(folder.glob("*.lark")), folder / synonyms.FILE, *code]
    return disk.digest(*(file.read_text(encoding="utf-8") for file in files))


def _rows() -> list[Row]:
    texts = [file.read_text(encoding="utf-8") for file in sorted(bundled("grammar").glob("*.lark"))]
    source = "\n".join(sorted(texts, key=lambda text: "%extend" in text))  # after what they extend
    return [one.to_row() for one in with_marks(list(_compile(source)))]


def _compile(source: str) -> Iterator[Production]:
    load: Any = load_grammar
    loaded = load(source, "grammar", [], False)[0]
    terminals, rules, _ = loaded.compile(list(STARTS), set())
    phrases = {terminal.name: terminal.pattern.value for terminal in terminals}
    for rule in rules:
        symbols: list[str] = []
        gaps: list[bool] = []
        parts = iter(rule.expansion)
        for absent in rule.options.empty_indices or [False] * len(rule.expansion):
            part = None if absent else next(parts)
            if part and part.is_term and part.filter_out:
                symbols += [f'"{choice}"' for choice in phrases[part.name].split()]
            else:
                symbols += [str(part.name)] if part else []
                gaps.append(absent)
        origin = str(rule.origin.name)
        yield Production(origin, tuple(symbols), str(rule.alias or origin.partition("{")[0]), tuple(gaps))
