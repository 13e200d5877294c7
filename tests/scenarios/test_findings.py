"""The corpus's scenarios of official rulings, errata and bug reports."""

import pytest

from keyforge_rules import run_scenarios
from tests.conftest import SHARED

FILES = sorted((SHARED / "findings" / "rulings").glob("*.keyforge.yaml"))


def test_the_corpus_has_rulings(shared):
    assert FILES


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name.partition(".")[0])
def test_ruling(official, path):
    assert [result.reason for result in run_scenarios(path, library=official) if not result.passed] == []
