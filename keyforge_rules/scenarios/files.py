"""Finding and running scenario files. A fault stops only the file or scenario that has it."""

from __future__ import annotations

import os
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.catalog.printing import read_among
from keyforge_rules.documents import Document, read_document
from keyforge_rules.documents.document import shown
from keyforge_rules.errors import FileError, KeyForgeError
from keyforge_rules.scenarios import schema
from keyforge_rules.scenarios.cast import Cast, RefusedCardError
from keyforge_rules.scenarios.nodes import Node
from keyforge_rules.scenarios.runner import run_script
from keyforge_rules.scenarios.script import Script, read_script
from keyforge_rules.text.vocabulary import Vocabulary

SUFFIXES = (".keyforge.yaml", ".keyforge.yml")
Outcome = Literal["passed", "failed", "refused", "mistake", "unusable"]


@dataclass(frozen=True)
class ScenarioResult:
    """How one scenario did. A file that cannot be read gives one result, which is `unusable`."""

    name: str
    path: str
    line: int
    rules: tuple[str, ...]
    reason: str | None
    unusable: bool
    seconds: float
    _outcome: Outcome = "failed"

    @property
    def outcome(self) -> Outcome:
        """How it ended: "passed", or "failed" if the game went otherwise than is expected.

        It is "refused" if a card or a text cannot be played, a "mistake" if it is miswritten, or "unusable".
        """
        return "passed" if self.passed else self._outcome

    @property
    def passed(self) -> bool:
        """Whether all that it expects held."""
        return self.reason is None


@dataclass(frozen=True)
class Case:
    """A scenario in a file, as yet unread; or the `fault` that stands in its place."""

    name: str
    path: str
    line: int = 1
    rules: tuple[str, ...] = ()
    source: tuple[_File, Node] | None = None
    fault: KeyForgeError | None = None

    def run(self) -> ScenarioResult:
        started = time.perf_counter()
        reason, outcome = self._outcome()
        seconds = time.perf_counter() - started
        return ScenarioResult(
            self.name, self.path, self.line, self.rules, reason, outcome == "unusable", seconds, outcome
        )

    def script(self) -> Script:
        """The scenario, read. Any mistake in it or in its file is raised."""
        if self.fault:
            raise self.fault
        assert self.source is not None
        file, node = self.source
        if isinstance(file.cast, KeyForgeError):
            raise file.cast
        return read_script(node, file.cast)

    def _outcome(self) -> tuple[str | None, Outcome]:
        if self.source is None or self.fault:
            return str(self.fault), "unusable" if self.source is None else "mistake"
        file, node = self.source
        if isinstance(file.cast, KeyForgeError):
            return str(file.cast), "unusable"
        try:
            script = self.script()
            if not script.expects_something:
                raise node.error("this scenario expects nothing; add `expect`, or mark a move `illegal`")
            failure = run_script(script)
            if failure is None:
                return None, "passed"
            return str(failure), "refused" if failure.refused else "failed"
        except KeyForgeError as error:
            return str(error), "refused" if isinstance(error, RefusedCardError) else "mistake"
        except Exception:  # a scenario that finds a fault in the engine is doing its job
            cause = "keyforge-rules itself failed; please report it with this file"
            return f"{node.where}{cause}\n{traceback.format_exc(limit=-6)}", "failed"


@dataclass
class _File:
    document: Document
    fields: dict[str, Node]
    library: Callable[[], Library]

    @cached_property
    def cast(self) -> Cast | KeyForgeError:
        try:
            self.library()
            cast = Cast(self.library, self._named(), words=self._words())
            cast = cast.with_definitions(Node(self.document.data, self.document))
            if cast.named is not None and cast.words.definitions:  # a sheet has nowhere to define its own
                index = index_of(cast.named)
                for file in index.files:
                    read_among(file, index.vocabulary | Vocabulary(definitions=cast.words.definitions))
            return cast.defining(self.fields.get("cards"))
        except KeyForgeError as error:
            return error

    def _named(self) -> Library | None:
        if "library" not in self.fields:
            return None
        paths = []
        for entry in self.fields["library"].items():
            paths.append(Path(self.document.source.path).parent / entry.text().replace("\\", "/"))
            if not (os.path.isfile(paths[-1]) or os.path.isdir(paths[-1])):
                raise entry.error(f"there is no card file or folder {paths[-1]}")
        return Library.load(*paths)

    def _words(self) -> Vocabulary:
        given = (
            self.fields["vocabulary"].fields(schema.VOCABULARY_KEYS) if "vocabulary" in self.fields else {}
        )
        names, traits, houses = (
            frozenset(word.text() for word in given[kind].items()) if kind in given else frozenset[str]()
            for kind in ("names", "traits", "houses")
        )
        return Vocabulary(names, frozenset(map(str.lower, traits)), frozenset(map(str.lower, houses)))


def read_cases(path: str | os.PathLike[str], library: Callable[[], Library]) -> list[Case]:
    """The scenarios of a file, each with a name of its own."""
    try:
        return cases_in(read_document(path, "yaml"), library)
    except KeyForgeError as error:
        return [_unusable(path, error)]


def cases_in(document: Document, library: Callable[[], Library], *, opens_files: bool = True) -> list[Case]:
    """The scenarios of a document. Unless it `opens_files`, the card files that it names are passed over."""
    document.check_format(schema.FORMAT, schema.VERSION)
    fields = Node(document.data, document).fields(schema.FILE_KEYS)
    if "scenarios" not in fields or not fields["scenarios"].items():
        raise document.error("this file has no `scenarios`", "scenarios")
    if not opens_files:
        fields.pop("library", None)
    file = _File(document, fields, library)
    cases: dict[str, Case] = {}
    for node in fields["scenarios"].items():
        rules: tuple[str, ...] = ()
        name, fault = f"line {node.line}", None
        try:
            name, rules = _heading(node)
            if name in cases:
                raise node.error(f"the name {shown(name)} is already used at line {cases[name].line}")
        except KeyForgeError as error:
            fault = error
        name = f"{name} ({len(cases) + 1})" if name in cases else name
        cases[name] = Case(name, document.source.path, node.line, rules, (file, node), fault)
    return list(cases.values())


def _heading(node: Node) -> tuple[str, tuple[str, ...]]:
    fields, _ = node.split(["name", "rules"])
    if "name" not in fields:
        node.fields(schema.SCENARIO_KEYS)
        raise node.error("this scenario has no `name`")
    rules = [rule.text() for rule in fields["rules"].items()] if "rules" in fields else []
    return " ".join(fields["name"].text().split()), tuple(" ".join(rules).replace(",", " ").split())


def _unusable(path: str | os.PathLike[str], error: KeyForgeError) -> Case:
    line = error.line if isinstance(error, FileError) else None
    return Case(Path(path).name, os.fspath(path), line or 1, fault=error)


def scenario_files_in(folder: Path) -> Iterator[Path]:
    """The scenario files in a folder, to any depth."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__"))
            and name != "node_modules"
            and not os.path.exists(Path(parent, name, "pyvenv.cfg"))
        )
        yield from (
            Path(parent, name) for name in sorted(files) if name.lower().endswith(SUFFIXES) and name[0] != "."
        )


def find_cases(
    paths: Iterable[str | os.PathLike[str]], library: Callable[[], Library], matching: str = ""
) -> list[Case]:
    """The scenarios at these paths whose name or file has `matching` in it, or that cite it as a rule."""
    cases, seen = [], set()
    for path in map(Path, paths):
        files = list(scenario_files_in(path)) if os.path.isdir(path) else [path]
        if not files:
            cases.append(
                _unusable(path, FileError(path, f"there are no *{SUFFIXES[0]} files in this folder"))
            )
        for file in files:
            if os.path.realpath(file) not in seen:
                seen.add(os.path.realpath(file))
                cases += read_cases(file, library)
    wanted = matching.casefold()
    return [
        case
        for case in cases
        if case.source is None
        or wanted in f"{Path(case.path).name} {case.name}".casefold()
        or wanted in map(str.casefold, case.rules)
    ]


def run_scenarios(*paths: str | os.PathLike[str], library: Library | None = None) -> list[ScenarioResult]:
    """Run the scenarios in these files and folders. The `library` is by default `Library.default()`."""
    load = cache(lambda: Library.default() if library is None else library)
    return [case.run() for case in find_cases(paths, load)]
