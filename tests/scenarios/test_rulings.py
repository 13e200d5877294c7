"""Rulings on official cards."""

from pathlib import Path

import pytest

from keyforge_rules import Library
from keyforge_rules.scenarios.files import read_cases

RULINGS = Path(__file__).with_name("rulings.keyforge.yaml")
NAMES = [case.name for case in read_cases(RULINGS, Library)]


def test_all_sixteen_are_there():
    assert {name.split()[0] for name in NAMES} == {f"R{number}" for number in range(1, 17)}


@pytest.fixture(scope="module")
def cases(official):
    return {case.name: case for case in read_cases(RULINGS, lambda: official)}


@pytest.mark.parametrize("name", NAMES)
def test_ruling(cases, name):
    result = cases[name].run()
    assert result.passed, result.reason
