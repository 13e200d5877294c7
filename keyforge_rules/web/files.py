"""Routes for files: those that are served, and those that the user brings."""

from __future__ import annotations

import base64
import os
import threading
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import Base64Bytes, BaseModel, Field

from keyforge_rules._files import bundled, write_atomically
from keyforge_rules.catalog import names
from keyforge_rules.catalog.card_files import parse_card_file
from keyforge_rules.display.colors import house_color
from keyforge_rules.documents import read_bytes, read_source
from keyforge_rules.web.saving import edited_content
from keyforge_rules.web.sets import set_of, set_text
from keyforge_rules.web.workspace import Body, Draft, Served, SetData

router = APIRouter(tags=["files"])
_ONE_SAVE_AT_A_TIME = threading.Lock()


class Upload(Body):
    """A file that the user brings."""

    name: Annotated[str, Field(max_length=255, description="For messages, and as a hint of the format.")] = (
        "pasted"
    )
    content: Base64Bytes


class House(BaseModel):
    """A house, with the color that its cards are drawn in."""

    id: str
    name: str
    color: str


class Overview(BaseModel):
    """What the workbench was started with. A file's number is its place in its list, from 0."""

    card_files: list[str]
    scenario_files: list[str]
    houses: list[House]
    types: list[str]
    starter_set: SetData
    starter_decks: list[str]


class OpenedSet(BaseModel):
    """A card file as a set to edit."""

    set: SetData
    content: str = Field(description="The file as it was read, in base64.")
    notes: list[str] = Field(description="What of the file was left out or assumed.")


class Save(Body):
    """An edited set, for the file that it came from."""

    set: SetData
    opened: Base64Bytes = Field(description="The file's `content` when it was opened.")
    origins: list[int | None] = Field(description="For each card, its number in that content; null if new.")
    overwrite: bool = Field(default=False, description="Save even if the file has changed since.")


class Text(BaseModel):
    """The text of a file."""

    text: str


@router.get("/workspace")
def overview(workspace: Served) -> Overview:
    """The served files, the houses and types, and the starter cards and decks."""
    starter, houses = bundled("cards") / "starter.yaml", workspace.library_beneath(Draft()).houses
    return Overview(
        card_files=[os.path.abspath(path) for path in workspace.card_files],
        scenario_files=[path.name for path in workspace.scenario_files],
        houses=[House(id=one, name=names.house_name(one), color=house_color(one)) for one in sorted(houses)],
        types=list(names.CARD_TYPES),
        starter_set=_opened(read_bytes(starter), starter).set,
        starter_decks=[
            read_source(path).text for path in sorted((bundled("cards") / "decks").glob("*.yaml"))
        ],
    )


@router.get("/files/cards/{number}")
def open_served_set(number: int, workspace: Served) -> OpenedSet:
    """A served card file, as it now is on disk."""
    path = workspace.card_file(number)
    return _opened(read_bytes(path), path)


@router.put("/files/cards/{number}")
def save_served_set(number: int, save: Save, workspace: Served) -> OpenedSet:
    """Save a set in the format of its file. The status is 409 if the file has changed since it was opened."""
    path = workspace.card_file(number)
    content = edited_content(parse_card_file(save.opened, path), save.set, save.origins)
    with _ONE_SAVE_AT_A_TIME:
        if not save.overwrite and not (path.exists() and read_bytes(path) == save.opened):
            raise HTTPException(409, f"{path.name} has changed on disk since it was opened.")
        write_atomically(path, content)
    return _opened(content, path)


@router.get("/files/scenarios/{number}")
def open_served_scenarios(number: int, workspace: Served) -> Text:
    """The text of a served scenario file."""
    return Text(text=read_source(workspace.scenario_file(number)).text)


@router.post("/set/read")
def read_set(upload: Upload) -> OpenedSet:
    """A card file of any format, as a set."""
    return _opened(upload.content, Path(upload.name))


@router.post("/set/write")
def write_set(draft: Draft) -> Text:
    """A set as our card file, in YAML."""
    return Text(text=set_text(draft.set))


def _opened(content: bytes, path: Path) -> OpenedSet:
    file = parse_card_file(content, path)
    # A fault in one of our own files stays in the set, where checking finds it.
    notes = [
        str(note).removeprefix(f"{path.parent}{os.sep}")
        for printing in file.printings
        for note in printing.remarks + (() if file.format == "cards" else printing.faults)
    ]
    return OpenedSet(set=set_of(file), content=base64.b64encode(content).decode(), notes=notes)
