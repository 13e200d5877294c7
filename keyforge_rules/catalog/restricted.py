"""The restricted list of the Alliance format."""

from __future__ import annotations

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from keyforge_rules._files import bundled
from keyforge_rules.documents import Input, content_of, decode, parse_document

FORMAT = "keyforge-rules/restricted"
VERSION = 1

_Limit = Annotated[
    Annotated[int, Field(ge=0)] | None, BeforeValidator(lambda limit: None if limit == "any" else limit)
]


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format: str
    version: int
    date: datetime.date
    limits: dict[str, _Limit]
    notes: str = ""


@dataclass(frozen=True)
class RestrictedList:
    """The cards of which an Alliance deck may have only one name, as of a date.

    `limits` gives the most copies of each, by id or title; None allows any number.
    """

    date: datetime.date
    limits: Mapping[str, int | None]

    @staticmethod
    def load(source: Input) -> RestrictedList:
        """The list in a YAML or JSON file."""
        document = parse_document(decode(*content_of(source)))
        document.check_format(FORMAT, VERSION)
        file = document.validate(_File)
        return RestrictedList(file.date, file.limits)

    @staticmethod
    def default() -> RestrictedList:
        """The list that comes with this release."""
        return _bundled_list()


@cache
def _bundled_list() -> RestrictedList:
    return RestrictedList.load(bundled("cards") / "alliance-restricted.yaml")
