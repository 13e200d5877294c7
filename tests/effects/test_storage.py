"""The AST as JSON."""

import json

import jsonschema
import pytest

from keyforge_rules import effects as fx
from keyforge_rules.catalog.reading import reading_of
from keyforge_rules.errors import FileError
from keyforge_rules.text.reader import read

TEXT = 'Assault 4. Play: You may stun any number of creatures. They gain "Omni: Lose 5A" this turn.'


def test_json_reads_back_and_fits_the_schema():
    abilities = read(TEXT).require()
    assert fx.from_json(fx.to_json(abilities)) == abilities
    jsonschema.validate(json.loads(fx.to_json(abilities)), fx.json_schema())


def test_every_official_ability_is_valid_and_reads_back(official):
    for card in official:
        abilities = reading_of(card).abilities
        assert fx.from_json(fx.to_json(abilities)) == abilities, card.id


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99}, "newer"),
        ({"format": "other"}, "not a document"),
        ({"abilities": [{"kind": "gain"}]}, "not a kind of Ability"),
        ({"abilities": [{"kind": "keyword", "name": "flying"}]}, "name"),
        (
            {
                "abilities": [
                    {
                        "kind": "revealed",
                        "cards": {"kind": "each", "where": [{"kind": "of_house", "house": ""}]},
                    }
                ]
            },
            "house",
        ),
    ],
)
def test_a_bad_document_is_refused_with_its_cause(change, cause):
    with pytest.raises(FileError, match=cause):
        fx.from_json(json.dumps(json.loads(fx.to_json([])) | change), source="ast.json")


def test_nodes_are_values():
    one, other = (fx.Gain(amount=fx.Number(value=2)) for _ in range(2))
    assert (one, hash(one)) == (other, hash(other))
    assert one != fx.Lose(amount=fx.Number(value=2))
    assert [node.kind for node in one.walk()] == ["gain", "you", "number"]


def test_a_file_of_version_1_opens_unchanged():
    taunt = {"kind": "keyword", "name": "taunt"}
    document = {"format": "keyforge-rules/abilities", "version": 1, "abilities": [taunt]}
    assert fx.from_json(json.dumps(document)) == (fx.Keyword(name="taunt"),)
    jsonschema.validate(document, fx.json_schema())
