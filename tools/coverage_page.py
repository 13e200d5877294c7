"""Check and replay the whole corpus: python tools/coverage_page.py CORPUS [--jobs N]

It rewrites docs/coverage.md and tests/replay/known_failures.tsv. tests/replay/disputes.yaml says why each
recording fails.
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import yaml

from keyforge_rules import CardReport, Library, check, read_decks
from keyforge_rules.catalog.rewordings import rewording_of
from keyforge_rules.scenarios.replay.recordings import read_lines
from keyforge_rules.scenarios.replay.runner import OtherTargets, Verdict, replay_all

ROOT = Path(__file__).resolve().parents[1]
DECK_FILES = ("keyteki-standalone-decks.json", "dok-decks-2019.csv")
INTRODUCTION = """# Coverage

Written by `python tools/coverage_page.py CORPUS`. A card is `ok` if its whole text is read and compiles; that
it plays rightly shows only in the recordings. A *case* is a few moves around one card, and a *game* is random
play from the first turn to the third key. Either passes only if every position agrees. *Targets* are the
choices at which we offered the same cards as keyteki.
"""
SETTLED = """
## Settled disputes

Here keyteki goes against the card's text or a rule of [rules.md](rules.md), as model-labelled from the first
difference in each recording. They count as failed above.
"""
OPEN = """
## Open disputes

No rule or ruling that we know of decides these. They count as failed too.
"""
TARGETS = """
## Targets that differ

The move reached the recorded position each time, so these are differences in how a choice is put.
"""
TARGET_KINDS = {
    "Not asked, and keyteki offered one card": "We do not ask where there is nothing to choose",
    "Not asked, and keyteki offered several": (
        "We ask something else: the whole line for its swaps, a number for its purses, a player for a tie, "
        "and nothing for an order or a pick that cannot matter"
    ),
    "We offered more": (
        "A target may be one on which the effect does nothing (TEXT-2), and keyteki leaves those out"
    ),
    "We offered fewer": (
        "We first ask for the option, the player or the pile, and then for a card in it; keyteki asks once"
    ),
    "Each offered some that the other did not": "Both of the last two at once, or picks in another order",
}


class Dispute(NamedTuple):
    """An entry of disputes.yaml: settled by a `rule`, or else open, with `ours` for the other reading."""

    cards: list[str]
    recorded: str
    rule: str = "open"
    ours: str = ""
    recordings: Sequence[str] = ()
    later: Sequence[str] = ()


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / whole:.1%})" if whole else "–"


def passing(verdicts: Sequence[Verdict]) -> str:
    return share(sum(verdict.passed for verdict in verdicts), len(verdicts))


def agreeing(verdicts: Sequence[Verdict]) -> str:
    return share(sum(one.targets_agreed for one in verdicts), sum(one.targets for one in verdicts))


def readable(reports: Iterable[CardReport]) -> str:
    statuses = [report.status for report in reports]
    return share(statuses.count("ok"), len(statuses))


def table(header: str, rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield f"| {header} |"
    yield "|---" * (header.count("|") + 1) + "|"
    yield from ("| " + " | ".join(map(str, row)) + " |" for row in rows)


def page(corpus: Path, verdicts: list[Verdict], disputes: list[Dispute]) -> Iterator[str]:
    library = Library.load(corpus / "packs")
    reports = {report.card.id: report for report in check(corpus / "packs").cards}
    wordings = check(corpus / "packs", all_wordings=True).cards
    decks = [deck for name in DECK_FILES for deck in read_decks(corpus / "decks" / name, library)]
    whole = [all(reports[copy.card.id].status == "ok" for copy in deck.cards) for deck in decks]

    def recorded(kind: str, code: str = "") -> list[Verdict]:
        files = [(verdict, Path(verdict.file)) for verdict in verdicts]
        return [
            one for one, path in files if path.parent.name == kind and code in ("", path.name.split(".")[0])
        ]

    def row(name: str, code: str, cards: list[CardReport]) -> Sequence[object]:
        cases, games = recorded("cases", code), recorded("games", code)
        errata = sum(report.erratum is not None for report in cards)
        reworded = sum(report.reworded and not report.erratum for report in cards)
        results = passing(cases), passing(games), agreeing(cases + games)
        return name, readable(cards), errata, reworded, *results

    yield INTRODUCTION
    rows = [row(code, code, [reports[card.id] for card in library.cards_of(code)]) for code in library.sets]
    rows += [row("General rules", "rules", []), row("**All**", "", list(reports.values()))]
    yield from table("Set | `ok` | Errata | Reworded | Cases | Games | Targets", rows)
    yield f"\n- All wordings, old ones included, that are `ok`: {readable(wordings)}"
    yield f"- Targets in the cases alone: {agreeing(recorded('cases'))}"
    later = [one for verdict in verdicts for one in verdict.disagreements[1:]]
    doubtful = sum(one.doubtful for one in later)
    yield f"- Disagreements after a recording's first: {len(later)}, of which {doubtful} are doubtful"
    yield f"- Sample decks with no unsupported card: {share(sum(whole), len(whole))}\n"

    yield "## Unsupported cards\n"
    failing = [one for one in reports.values() if one.status != "ok"]
    rows = [(f"`{one.card.id}`", f"`{one.diagnostics[0].code}`") for one in failing]
    yield from table("Card | Diagnostic", rows) if rows else ["None."]

    yield "\n## Errata\n"
    yield "The latest printing of these lacks an erratum, which `cards/errata.yaml` supplies.\n"
    rows = [(f"`{one.card.id}`", one.erratum) for one in reports.values() if one.erratum]
    yield from table("Card | Erratum", rows)

    yield "\n## Reworded cards\n"
    yield "These are read from our restatement in `cards/rewordings.yaml`.\n"
    restated = [(one.card.id, rewording_of(one.card)) for one in reports.values() if not one.erratum]
    yield from table("Card | Reason", [(f"`{card}`", why.reason) for card, why in restated if why])

    yield from dispute_sections(disputes, {one.id for one in verdicts if not one.passed})
    yield from target_section([one for verdict in verdicts for one in verdict.other_targets])


def dispute_sections(disputes: list[Dispute], failed: set[str]) -> Iterator[str]:
    def count(dispute: Dispute) -> int:
        return len(failed.intersection(dispute.recordings))

    def row(dispute: Dispute, *cells: str) -> Sequence[object]:
        cards = ", ".join(f"`{card}`" for card in dispute.cards)
        return cards, *cells, count(dispute) or f"later in {', '.join(dispute.later)}"

    live = sorted((one for one in disputes if count(one) or one.later), key=count, reverse=True)
    yield SETTLED
    settled = [row(one, one.rule, one.recorded) for one in live if not one.ours]
    yield from table("Cards | Rule | In the recordings | Failures", settled)
    yield OPEN
    unsettled = [row(one, one.recorded, one.ours) for one in live if one.ours]
    yield from table("Cards | keyteki's reading | Ours | Failures", unsettled)
    yield f"\nFailures that are in neither table: {len(failed) - sum(map(count, live))}."
    yield "`tests/replay/known_failures.tsv` lists every failure with its cause."


def kind_of(targets: OtherTargets) -> str:
    lone, several, more, fewer, mixed = TARGET_KINDS
    if not targets.offered:
        return lone if len(targets.recorded) == 1 else several
    if targets.offered > targets.recorded:
        return more
    return fewer if targets.offered < targets.recorded else mixed


def target_section(differing: list[OtherTargets]) -> Iterator[str]:
    rows = []
    for kind, why in TARGET_KINDS.items():
        sources = Counter(one.source for one in differing if kind_of(one) == kind)
        commonest = [f"`{card}`" if card else "the rules" for card, _ in sources.most_common(4)]
        rows.append((kind, sources.total(), ", ".join(commonest), why))
    yield TARGETS
    yield from table("Kind | Choices | Most often for | Why, in the samples read", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    lines = list(read_lines([arguments.corpus / "recordings"]))
    verdicts = list(replay_all(lines, [arguments.corpus / "packs"], arguments.jobs))
    listed = yaml.safe_load((ROOT / "tests/replay/disputes.yaml").read_text(encoding="utf-8"))
    disputes = [Dispute(**row) for row in listed]
    rules = {recording: one.rule for one in disputes for recording in one.recordings}
    rows = [f"{one.id}\t{one.cause}\t{rules.get(one.id, '-')}" for one in verdicts if not one.passed]
    known = "\n".join(["recording\tcause\tdisputed under", *rows, ""])
    (ROOT / "tests/replay/known_failures.tsv").write_text(known, encoding="utf-8")
    text = "\n".join([*page(arguments.corpus, verdicts, disputes), ""])
    (ROOT / "docs/coverage.md").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
