"""The files that the workbench was started with, and the cards that a request can name."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field

from keyforge_rules._files import bundled
from keyforge_rules.catalog.card_files import own, read_card_files
from keyforge_rules.catalog.library import Library
from keyforge_rules.documents import read_bytes
from keyforge_rules.scenarios.files import SUFFIXES, scenario_files_in

DRAFT_NAME = "the set.json"
"""What messages call a set that came with a request."""

SetData = dict[str, Any]


class Body(BaseModel):
    """A request's body. An unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid")


class Draft(Body):
    """A request that may bring cards of its own, which override the library's."""

    set: SetData = Field(default={}, description="A card file, as JSON data.")
    file: int | None = Field(default=None, description="The served card file that `set` stands in for.")


@dataclass(frozen=True)
class Workspace:
    """A request names a served file only by its number in `card_files` or `scenario_files`."""

    card_files: tuple[Path, ...] = ()
    scenario_files: tuple[Path, ...] = ()
    other_cards: tuple[Path, ...] = ()

    @classmethod
    def of(cls, paths: Iterable[Path], other_cards: Iterable[Path] = ()) -> Workspace:
        """That of these files and folders. With no scenarios among them, it has our examples."""
        cards: list[Path] = []
        scenarios: list[Path] = []
        for path in paths:
            if path.name.lower().endswith(SUFFIXES):
                read_bytes(path)
                scenarios.append(path)
                continue
            inside = list(scenario_files_in(path))
            scenarios += inside
            cards += [file.path for file in read_card_files([path], allow_empty=bool(inside))]
        examples = scenario_files_in(bundled("cards"))
        workspace = cls(*(tuple(dict.fromkeys(each)) for each in (cards, scenarios or examples, other_cards)))
        workspace.library_beneath(Draft())  # so that a bad file is reported at once
        return workspace

    def card_file(self, number: int) -> Path:
        """The served card file of that number."""
        return _numbered(self.card_files, number)

    def scenario_file(self, number: int) -> Path:
        """The served scenario file of that number."""
        return _numbered(self.scenario_files, number)

    def library_beneath(self, draft: Draft) -> Library:
        """All the cards but the draft's own."""
        return _library(self._sources(draft), None)

    def library(self, draft: Draft) -> Library:
        """All the cards, with the draft's on top."""
        return _library(self._sources(draft), draft_text(draft.set) if draft.set else None)

    def _sources(self, draft: Draft) -> tuple[tuple[Path, int], ...]:
        replaced = None if draft.file is None else self.card_file(draft.file)
        paths = [*self.other_cards, *(path for path in self.card_files if path != replaced)]
        return tuple((path, path.stat().st_mtime_ns) for path in paths if os.path.exists(path))


def _workspace_of(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


Served = Annotated[Workspace, Depends(_workspace_of)]


def draft_text(data: SetData) -> str:
    """The set as a card file in which each fact of a card starts a line."""
    return json.dumps({"format": own.FORMAT, "version": own.VERSION, "cards": []} | data, indent=1)


def named_stream(content: bytes, name: str) -> io.BytesIO:
    """Content for one of the library's readers, which calls it by this name."""
    stream = io.BytesIO(content)
    stream.name = name
    return stream


def draft_stream(data: SetData) -> io.BytesIO:
    """The set, for one of the library's readers."""
    return named_stream(draft_text(data).encode(), DRAFT_NAME)


def _numbered(paths: tuple[Path, ...], number: int) -> Path:
    if not 0 <= number < len(paths):
        raise HTTPException(404, "The workbench was not started with that file.")
    return paths[number]


@lru_cache(maxsize=6)
def _library(stamped_paths: tuple[tuple[Path, int], ...], draft: str | None) -> Library:
    drafts = [] if draft is None else [named_stream(draft.encode(), DRAFT_NAME)]
    return Library.default(*(path for path, _ in stamped_paths), *drafts)
