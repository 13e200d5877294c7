"""Cards that release 0.1.0 misread or refused: none may play wrongly, and nearly all must play."""

from collections import Counter

import pytest

from keyforge_rules import Library
from keyforge_rules.scenarios.files import read_cases

LEAST_PASSING = {"misread": 0.95, "custom": 1}


@pytest.mark.parametrize("folder", LEAST_PASSING)
def test_each_card_plays_as_written_or_is_refused(shared, folder):
    files = sorted((shared / "findings" / folder).glob("*.keyforge.yaml"))
    results = [case.run() for file in files for case in read_cases(file, Library)]
    assert {one.name: one.reason for one in results if one.outcome not in ("passed", "refused")} == {}
    assert Counter(one.outcome for one in results)["passed"] >= LEAST_PASSING[folder] * len(results)
