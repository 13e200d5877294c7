"""Check and replay the whole corpus: python tools/coverage_page.py CORPUS [--jobs N]

It rewrites docs/coverage.md and tests/replay/known_failures.tsv. tests/replay/disputes.yaml says which
failures go against a rule.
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
from keyforge_rules.scenarios.replay.runner import Verdict, replay_all

ROOT = Path(__file__).resolve().parents[1]
DECK_FILES = ("keyteki-standalone-decks.json", "dok-decks-2019.csv")
INTRODUCTION = """# Coverage

Written by `python tools/coverage_page.py CORPUS`. A card is `ok` if its whole text is read and compiles; that
it plays rightly shows only in the recordings. A *case* is a few moves around one card, and a *game* is random
play from the first turn to the third key. Either passes only if every position agrees. *Targets* are the
choices at which we offered the same cards as keyteki.
"""
DISPUTES = """
## Disputed recordings

Here keyteki goes against the card's text or a rule of [rules.md](rules.md), as model-labelled from the first
difference in each recording. They count as failed above.
"""


class Dispute(NamedTuple):
    cards: list[str]
    rule: str
    recorded: str
    recordings: list[str]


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


def page(corpus: Path, verdicts: list[Verdict], blame: dict[str, Dispute | None]) -> Iterator[str]:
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
        reworded = sum(report.reworded for report in cards)
        return name, readable(cards), reworded, passing(cases), passing(games), agreeing(cases + games)

    yield INTRODUCTION
    rows = [row(code, code, [reports[card.id] for card in library.cards_of(code)]) for code in codes(library)]
    rows += [row("General rules", "rules", []), row("**All**", "", list(reports.values()))]
    yield from table("Set | `ok` | Reworded | Cases | Games | Targets", rows)
    yield f"\n- All wordings, old ones included, that are `ok`: {readable(wordings)}"
    yield f"- Targets in the cases alone: {agreeing(recorded('cases'))}"
    yield f"- Sample decks with no unsupported card: {share(sum(whole), len(whole))}\n"

    yield "## Unsupported cards\n"
    failing = [one for one in reports.values() if one.status != "ok"]
    rows = [(f"`{one.card.id}`", f"`{one.diagnostics[0].code}`") for one in failing]
    yield from table("Card | Diagnostic", rows) if rows else ["None."]

    yield "\n## Reworded cards\n"
    yield "These are read from our restatement in `cards/rewordings.yaml`.\n"
    restated = [(one.card.id, rewording_of(one.card)) for one in reports.values() if one.reworded]
    yield from table("Card | Reason", [(f"`{card}`", why.reason) for card, why in restated if why])

    yield DISPUTES
    counts = Counter(map(id, blame.values()))
    found = sorted({id(one): one for one in blame.values() if one}.values(), key=lambda one: -counts[id(one)])
    rows = [
        (", ".join(f"`{card}`" for card in one.cards), one.rule, one.recorded, counts[id(one)])
        for one in found
    ]
    yield from table("Cards | Rule | In the recordings | Failures", rows)
    yield f"\nThe other {counts[id(None)]} failures may each be a fault of ours or of keyteki's."
    yield "`tests/replay/known_failures.tsv` lists every failure with its cause."


def codes(library: Library) -> list[str]:
    return list(library.sets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    lines = list(read_lines([arguments.corpus / "recordings"]))
    verdicts = list(replay_all(lines, [arguments.corpus / "packs"], arguments.jobs))
    listed = yaml.safe_load((ROOT / "tests/replay/disputes.yaml").read_text(encoding="utf-8"))
    disputes = {recording: one for one in (Dispute(**row) for row in listed) for recording in one.recordings}
    failures = [verdict for verdict in verdicts if not verdict.passed]
    blame = {one.id: disputes.get(one.id) for one in failures}

    rows = [
        f"{one.id}\t{one.cause}\t{dispute.rule if (dispute := blame[one.id]) else '-'}" for one in failures
    ]
    known = "\n".join(["recording\tcause\tdisputed under", *rows, ""])
    (ROOT / "tests/replay/known_failures.tsv").write_text(known, encoding="utf-8")
    text = "\n".join([*page(arguments.corpus, verdicts, blame), ""])
    (ROOT / "docs/coverage.md").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
