"""`keyforge-rules schema`."""

import json
from pathlib import Path

import jsonschema
import pytest

from keyforge_rules import Card, effects
from keyforge_rules.cli.app import main
from keyforge_rules.documents import read_document

TESTS = Path(__file__).parent
SAMPLES = {
    "cards": lambda: read_document(TESTS / "catalog/stored/cards-v1.yaml").data,
    "deck": lambda: read_document(TESTS / "catalog/stored/deck-v1.yaml").data,
    "scenarios": lambda: read_document(TESTS / "scenarios/stored/v1.keyforge.yaml").data,
    "abilities": lambda: json.loads(effects.to_json(Card(name="Eel", power=1, text="Taunt.").abilities)),
}


@pytest.mark.parametrize("format", SAMPLES)
def test_each_schema_accepts_its_own_format_and_no_other(format, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["schema", format])
    assert not stopped.value.code
    validator = jsonschema.Draft202012Validator(json.loads(capsys.readouterr().out))
    assert [name for name, sample in SAMPLES.items() if validator.is_valid(sample())] == [format]
