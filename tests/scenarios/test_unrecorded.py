"""Official cards that no recorded game shows: the archon powers, house Keyraken and the tide."""

from pathlib import Path

import pytest

from keyforge_rules import Library
from keyforge_rules.scenarios.files import read_cases

FILES = [Path(__file__).with_name(f"{name}.keyforge.yaml") for name in ("archon-powers", "keyraken")]
NAMES = [case.name for path in FILES for case in read_cases(path, Library)]


@pytest.fixture(scope="module")
def cases(official):
    return {case.name: case for path in FILES for case in read_cases(path, lambda: official)}


@pytest.mark.parametrize("name", NAMES)
def test_card(cases, name):
    result = cases[name].run()
    assert result.passed, result.reason
