"""A slice of the measures on the official cards."""

import pytest

from tools import measure_text


@pytest.fixture(scope="module")
def corpus(shared):
    return measure_text.Corpus(shared / "packs", sample=200, seed=1, hold_out=["PV"])


@pytest.mark.parametrize(
    ("measure", "floors"),
    [("round-trip", [1]), ("changed-word", [0.97]), ("typos", [0.99, 0.93]), ("warnings", [0.97])],
)
def test_the_slice_meets_its_floor(corpus, measure, floors):
    for figure, floor in zip(measure_text.MEASURES[measure](corpus), floors, strict=True):
        assert figure.total > 100
        assert figure.share >= floor, figure.failures


def test_coverage_counts_every_card_and_names_no_held_out_one(corpus):
    figures = measure_text.coverage(corpus)
    assert figures[-1].total == 200
    assert not corpus.held_out & {line.partition(":")[0] for figure in figures for line in figure.failures}


def test_the_rules_behind_a_reading_are_traced(card):
    short, longer = (
        measure_text._rules_used(card(f"Play: Stun a {words}.")) for words in ("creature", "flank creature")
    )
    assert short
    assert longer - short
