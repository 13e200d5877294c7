"""The pytest plugin: each scenario in a `*.keyforge.yaml` file is a test.

Every pytest run loads this module, so the library is imported only once a scenario file is found.
It must load under any pytest, though it collects scenarios only from pytest 7 on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from keyforge_rules.catalog.library import Library
    from keyforge_rules.scenarios.files import Case

_HELP = "card files or folders that scenarios can name cards from"
_HAS_PYTEST_7 = hasattr(pytest, "StashKey")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("keyforge-rules")
    group.addoption("--keyforge-cards", action="append", default=[], metavar="PATH", help=_HELP)
    if _HAS_PYTEST_7:
        parser.addini("keyforge_cards", _HELP, type="paths")
    else:
        parser.addini("keyforge_cards", _HELP, type="args")


if _HAS_PYTEST_7:
    _LIBRARY: pytest.StashKey[Callable[[], Library]] = pytest.StashKey()

    def pytest_configure(config: pytest.Config) -> None:
        config.addinivalue_line("markers", "keyforge: a scenario from a *.keyforge.yaml file")

        def library() -> Library:
            from keyforge_rules.catalog.library import Library

            given = [config.invocation_params.dir / path for path in config.getoption("keyforge_cards")]
            return Library.default(*config.getini("keyforge_cards"), *given)

        once: Callable[[], Library] = cache(library)
        config.stash[_LIBRARY] = once

    def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        name = file_path.name.lower()
        if not name.endswith((".keyforge.yaml", ".keyforge.yml")) or name.startswith("."):
            return None
        return ScenarioFile.from_parent(parent, path=file_path)

else:

    def pytest_report_header() -> str:
        return "keyforge-rules: *.keyforge.yaml files are not collected, since that needs pytest 7 or later"


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[ScenarioItem]:
        from keyforge_rules.scenarios.files import read_cases

        # A bad file is one failing test: an error in collection would stop all the others.
        for case in read_cases(self.path, self.config.stash[_LIBRARY]):
            yield ScenarioItem.from_parent(self, name=_printable(case.name).replace("::", ":"), case=case)


class ScenarioItem(pytest.Item):
    def __init__(self, *, case: Case, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case = case
        self.add_marker("keyforge")
        self.extra_keyword_matches.update(case.rules)

    def runtest(self) -> None:
        reason = self.case.run().reason
        if reason is not None:
            pytest.fail(_printable(reason), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.case.line - 1, self.name


def _printable(text: str) -> str:
    return "".join(one if one.isprintable() or one == "\n" else "\N{REPLACEMENT CHARACTER}" for one in text)
