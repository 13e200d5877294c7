"""Reading card files."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path

from keyforge_rules.catalog import names
from keyforge_rules.catalog.printing import CardFile, Place, Printing


class _Start:
    def __init__(self, path: Path) -> None:
        self.path = path

    def place(self, fact: str, offset: int | None = None) -> Place:
        return Place(str(self.path))


def read_card_files(paths: Iterable[str | os.PathLike[str]], *, allow_empty: bool = False) -> list[CardFile]:
    """The keyteki packs in these files and folders."""
    found = [f for p in map(Path, paths) for f in (sorted(p.glob("*.json")) if p.is_dir() else [p])]
    return [_read_pack(path) for path in found]


def _read_pack(path: Path) -> CardFile:
    pack = json.loads(path.read_bytes())
    code = pack["code"].replace("MG2024", "MG24")
    printings = [
        Printing(
            c["id"], names.tidy(c["name"]), c["house"], c["type"], c["power"], c["armor"], c["amber"],
            tuple(c["traits"]), c["text"], _Start(path), None, c["rarity"].lower(), c["number"],
            c["expansion"], code,
        )
        for c in pack["cards"]
    ]  # fmt: skip
    by_id = {printing.id: printing for printing in printings}
    for bottom in printings:
        if (top := by_id.get(bottom.id + "2")) and top.name == bottom.name:
            bottom.half, top.half = "bottom", "top"
    return CardFile(path, "keyteki", code, pack["name"], printings, (), code in names.OFFICIAL_SETS)
