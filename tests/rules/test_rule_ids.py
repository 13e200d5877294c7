"""Every rule id that is cited is defined in docs/rules.md, and every rule of play has a scenario."""

import re
from pathlib import Path

from keyforge_rules import Library
from keyforge_rules.scenarios.files import find_cases

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
DEFINED = re.findall(r"^\| ([A-Z]+-[A-Z0-9]+)†? \|", PAGE, re.MULTILINE)
FAMILIES = "|".join({rule.partition("-")[0] for rule in DEFINED})
CITATION = re.compile(rf"\b(?:(?:{FAMILIES})-[0-9]+|KW-[A-Z]+)\b")


def pinned_in(*folders):
    return {rule for case in find_cases([ROOT / one for one in folders], Library) for rule in case.rules}


def test_each_id_is_defined_once():
    assert len(DEFINED) == len(set(DEFINED))


def test_every_cited_id_is_defined():
    folders = ("keyforge_rules", "grammar", "cards", "tests", "docs")
    paths = [*ROOT.glob("*.md"), *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    cited = {
        rule: str(path.relative_to(ROOT))
        for path in paths
        if path.suffix in (".py", ".lark", ".md", ".yaml", ".txt")
        for rule in CITATION.findall(path.read_text(encoding="utf-8", errors="replace"))
    }
    assert "DMG-1" in cited
    assert {rule: path for rule, path in cited.items() if rule not in DEFINED} == {}
    assert pinned_in("cards", "tests") <= set(DEFINED)


def test_the_examples_cover_the_four_rules():
    four = {rule for rule in DEFINED if rule.startswith(("TOKEN", "FLIP", "SPLASH", "SWAP"))}
    assert len(four) == 27
    assert four <= pinned_in("cards")


def test_every_rule_of_play_has_a_scenario_that_needs_no_corpus():
    of_play = {rule for rule in DEFINED if not rule.startswith(("WORD", "DATA"))}
    assert of_play - pinned_in("cards", "tests/rules") == set()
