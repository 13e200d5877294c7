"""Checking cards: is each legal, runnable and well worded?"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from keyforge_rules._processes import map_in_batches
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.library import Library
from keyforge_rules.checks.codes import SEVERITIES, WARNINGS, wanted_warnings, why_not_a_warning
from keyforge_rules.checks.context import Context
from keyforge_rules.checks.findings import Finding
from keyforge_rules.checks.placing import Entry
from keyforge_rules.checks.report import CardReport, CheckReport, Status
from keyforge_rules.checks.selection import Selection, Source
from keyforge_rules.checks.store import Verdict, store_verdict, stored_verdict
from keyforge_rules.documents import Input

_Job = tuple[Card, Verdict | None, int | None]
_Result = tuple[Verdict, list[Finding]]


def check(
    *sources: Source,
    library: Library | None = None,
    all_wordings: bool = False,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    strict: bool = False,
    playtest: bool = False,
    seed: int = 0,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> CheckReport:
    """Check cards, card files and folders. A faulty card is reported; an unusable file raises `FileError`.

    A file may be given by its path, or as bytes, a stream or JSON data.
    `library` has the other cards that their text may mention; by default it is `Library.default()`. Each card
    has an entry; an official one that is reprinted has one, or with `all_wordings` one for each of its texts.
    `select` keeps only those
    warnings, and `ignore` drops those. `playtest` also plays each card in random positions from `seed`.
    `progress` is told how many cards are done, of how many.
    """
    wanted = wanted_warnings(select, ignore)
    selection = Selection(sources, library)
    entries = selection.entries(all_wordings=all_wordings)
    context = Context(selection.library_files, selection.files, entries)
    reports: list[CardReport] = []
    for entry, (verdict, played) in _judged(entries, seed if playtest else None, jobs):
        reports.append(_report(entry, verdict, [*played, *context.findings(entry, verdict.mentions)], wanted))
        if progress is not None:
            progress(len(reports), len(entries))
    return CheckReport(tuple(reports), strict)


def check_some(source: Input, numbers: Iterable[int], library: Library) -> list[CardReport]:
    """The reports of those cards of one file, counted from 0. Its other cards are only their company."""
    selection = Selection([source], library)
    (file,) = selection.files
    entries = [Entry(printing.card, printing, file) for printing in map(file.printings.__getitem__, numbers)]
    context = Context(selection.library_files, selection.files, entries)
    return [
        _report(entry, verdict, list(context.findings(entry, verdict.mentions)), wanted_warnings((), ()))
        for entry, (verdict, _) in _judged(entries, None, 1)
    ]


def _judged(entries: Sequence[Entry], seed: int | None, jobs: int) -> Iterator[tuple[Entry, _Result]]:
    known = [stored_verdict(entry.card) for entry in entries]
    work = [
        (entry.card, old, seed)
        for entry, old in zip(entries, known, strict=True)
        if not old or seed is not None
    ]
    results = map_in_batches(_judge, work, jobs)
    for entry, old in zip(entries, known, strict=True):
        yield entry, (old, []) if old and seed is None else next(results)


def _judge(job: _Job) -> _Result:
    # The parser and the engine are imported only if the cache cannot answer.
    from keyforge_rules.checks.verdicts import verdict_on

    card, verdict, seed = job
    if verdict is None:
        store_verdict(card, verdict := verdict_on(card))
    if seed is None or verdict.status != "ok":
        return verdict, []
    from keyforge_rules.checks.playing.playtest import playtest

    return verdict, playtest(card, seed)


def _report(entry: Entry, verdict: Verdict, more: list[Finding], wanted: frozenset[str]) -> CardReport:
    ignored = entry.printing.ignore if entry.printing else frozenset()
    unknown = [
        Finding("unknown-code", why_not_a_warning(code), fact="ignore") for code in sorted(ignored - WARNINGS)
    ]
    faults = entry.faults()
    diagnostics = faults + [
        entry.diagnostic(finding)
        for finding in (*verdict.findings, *more, *unknown)
        if SEVERITIES[finding.code] == "error" or (finding.code in wanted and finding.code not in ignored)
        if not (faults and finding.code == "no-power")  # the power may be a stand-in for a faulty one
    ]
    diagnostics += (one for one in entry.remarks() if one.code in wanted and one.code not in ignored)
    diagnostics.sort(key=lambda one: (one.severity != "error", one.severity == "note", one.line, one.column))
    failed = any(finding.code == "playtest-failure" for finding in more)
    status: Status = "invalid" if faults else "unsupported" if failed else verdict.status
    return CardReport(
        card=entry.card,
        status=status,
        diagnostics=tuple(diagnostics),
        canonical=verdict.canonical,
        reworded=verdict.reworded,
        path=entry.path,
        _abilities=verdict.abilities,
    )
