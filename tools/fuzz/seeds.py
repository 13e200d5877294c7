"""Sound inputs to start from: our own files, our cards in other programs' formats, and any corpus."""

from __future__ import annotations

import csv
import gzip
import io
import json
import re
import zipfile
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import openpyxl
import yaml

from keyforge_rules import Card, Game, Library, LiveView, RandomBot, random_deck
from keyforge_rules import effects as fx
from keyforge_rules.catalog.reading import reading_of

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = Path(__file__).parent / "samples"
HARBOR = ROOT / "tests/catalog/stored/cards-v1.yaml"


def files(*patterns: str) -> list[bytes]:
    """The project's files that match."""
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def sample(name: str) -> list[bytes]:
    return [(SAMPLES / name).read_bytes()]


def as_json(documents: Iterable[object]) -> list[bytes]:
    return [json.dumps(document).encode() for document in documents]


def as_workbooks(tables: Iterable[bytes]) -> list[bytes]:
    books = []
    for table in tables:
        book = openpyxl.Workbook()
        for row in csv.reader(io.StringIO(table.decode())):
            book.worksheets[0].append([int(cell) if cell.isdigit() else cell for cell in row])
        book.save(content := io.BytesIO())
        books.append(_undated(content))
    return books


def _undated(book: io.BytesIO) -> bytes:
    """The workbook without the time at which it was saved, so that one seed always gives the same inputs."""
    with zipfile.ZipFile(book) as old, zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for name in old.namelist():
            part = re.sub(rb"\d{4}-\d\d-\d\dT[\d:]{8}", b"2020-01-01T00:00:00", old.read(name))
            new.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return result.getvalue()


def scenarios() -> list[bytes]:
    """Each scenario of ours, in a file by itself."""
    found = []
    for path in sorted([*ROOT.glob("cards/**/*.keyforge.yaml"), *ROOT.glob("tests/rules/*.keyforge.yaml")]):
        data = yaml.safe_load(path.read_bytes())
        for one in data["scenarios"]:
            alone = yaml.safe_dump(data | {"scenarios": [one]}, sort_keys=False, default_flow_style=None)
            found.append(alone.encode())
    return found


class Seeds:
    """The seeds that depend on the corpus: a folder with `packs`, and perhaps `decks` and `recordings`."""

    def __init__(self, corpus: Path | None = None, without: Sequence[str] = ()) -> None:
        self._corpus, self._without = corpus, without

    def _paths(self, pattern: str) -> list[Path]:
        paths = sorted(self._corpus.glob(pattern)) if self._corpus else []
        return [path for path in paths if path.name.partition(".")[0] not in self._without]

    @cached_property
    def library(self) -> Library:
        ours = HARBOR, ROOT / "cards/starter.yaml", ROOT / "tests/checks/designer_cards.yaml"
        return Library.load(*self._paths("packs/*.json"), *ours)

    @cached_property
    def cards(self) -> list[Card]:
        return [card for card in self.library if card.text.strip()]

    def texts(self) -> list[bytes]:
        """Each is a card's type, a line break and its text, in which it is called Probe."""
        return [f"{card.type}\n{card.text.replace(card.name, 'Probe')}".encode() for card in self.cards]

    def abilities(self) -> list[bytes]:
        readings = map(reading_of, self.cards[:: len(self.cards) // 300 + 1])
        return [fx.to_json(reading.abilities).encode() for reading in readings if reading.ok]

    def packs(self) -> list[bytes]:
        packs = [json.loads(path.read_bytes()) for path in self._paths("packs/*.json")]
        return sample("pack.json") + as_json(pack | {"cards": pack["cards"][:4]} for pack in packs)

    def decks(self, name: str, pattern: str) -> list[bytes]:
        """Ours is repeated, as the real ones are large and slow."""
        documents: list[Any] = [json.loads(path.read_bytes()) for path in self._paths(f"decks/{pattern}")]
        real = as_json(one[:1] if isinstance(one, list) else one for one in documents)
        return sample(name) * (3 * len(real) + 1) + real

    def games(self) -> list[bytes]:
        """The stored ones; and with a corpus, games that are each stopped at a task that no other has."""
        stored = files(*(f"tests/engine/stored/games-v*/{name}.json" for name in ("token", "lasting", "d*")))
        return stored * (len(self._stopped_games) // 8 + 1) + self._stopped_games

    @cached_property
    def _stopped_games(self) -> list[bytes]:
        found, seen = [], set()
        for seed, code in enumerate(path.stem for path in self._paths("packs/*.json")):
            decks = [random_deck(self.library, code, seed=side) for side in (0, 1)]
            game, bot = Game.start(*decks, seed=seed, log=False, blank_unsupported=True), RandomBot(seed)
            while game.decision and game.turn < 30:
                pending = {function for function, _ in game._state.tasks} | {game._state.resume.function}
                if not pending <= seen:
                    seen |= pending
                    found.append(game.to_json().encode())
                game.choose(bot.choose(game.decision, LiveView(game, game.decision.player)))
        return found

    def recordings(self) -> list[bytes]:
        paths = self._paths("recordings/cases/*.jsonl.gz")
        real = [line for path in paths for line in gzip.decompress(path.read_bytes()).splitlines()[::25]]
        return sample("recording.jsonl") + real
