"""Scenario files as people save them, the command that runs them, and their schema."""

import json
import random
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from keyforge_rules import Library, run_scenarios
from keyforge_rules.cli.app import main
from keyforge_rules.documents import read_document
from keyforge_rules.scenarios import schema

ROOT = Path(__file__).resolve().parents[2]
STORED = Path(__file__).parent / "stored" / "v1.keyforge.yaml"
GOOD = """\
format: keyforge-rules/scenarios
version: 1
cards:
  - {name: Æmber Cub, power: 2, text: "After Reap: You may draw a card."}
scenarios:
  - name: It reaps
    rules: [USE-4]
    A: {battleline: [{card: Æmber Cub, as: on}]}
    moves: [{reap: on, choose: no}]
    expect: {A: {amber: 1, hand: 0}}
"""


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            Path(f"{name}.keyforge.yaml").write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit) as ending:
            main(["test", *arguments])
        return ending.value.code, *capsys.readouterr()

    return run


def test_exit_codes_and_json(command):
    assert command(good=GOOD) == (0, "1 passed, 0 failed\n", "")
    code, out, _ = command("--json", wrong=GOOD.replace("amber: 1", "amber: 2"))
    good, wrong = json.loads(out)["scenarios"]
    assert (code, good["name"], good["passed"], good["reason"]) == (1, "It reaps", True, None)
    assert not wrong["passed"]
    assert wrong["reason"].startswith("wrong.keyforge.yaml:10: A's amber: expected 2, got 1")


def test_one_bad_file_does_not_stop_the_others(command):
    code, out, err = command(".", "missing.yaml", bad="scenarios: [", good=GOOD)
    assert (code, out) == (2, "1 passed, 0 failed, 2 unusable\n")
    assert "bad.keyforge.yaml:" in err
    assert "missing.yaml: there is no such file" in err


def test_finding_nothing_is_not_success(command):
    assert command()[0] == 2
    assert command("-k", "zebra", good=GOOD)[0] == 2


@pytest.mark.parametrize("wanted", ["REAPS", "use-4"])
def test_picking_by_name_or_rule(command, wanted):
    other = GOOD.replace("It reaps", "Other").replace("USE-4", "USE-5").replace("amber: 1", "amber: 2")
    assert command("-k", wanted, a=GOOD, b=other)[:2] == (0, "1 passed, 0 failed\n")


def test_junit_keeps_any_name_as_text(command):
    wrong = GOOD.replace("It reaps", '"<b>&\\e[31m"').replace("amber: 1", "amber: 2")
    _, out, _ = command("--junit-xml", "out/junit.xml", a=GOOD, b=wrong, c="?")
    root = ElementTree.parse("out/junit.xml").getroot()
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert root.find(".//testcase[failure]").get("name") == "<b>&\N{REPLACEMENT CHARACTER}[31m"
    assert "\x1b" not in out


def test_cards_come_from_the_flag_or_from_the_file(command):
    Path("set").mkdir()
    Path("set/mine.csv").write_text("name,house,type,power,text\nMoss Cub,Untamed,creature,7,\n")
    text = "format: keyforge-rules/scenarios\nversion: 1\nscenarios:\n"
    text += "- {name: x, A: {battleline: [moss-cub]}, expect: {MOSS CUB: {power: 7}}}\n"
    assert command(a=text)[0] == 1
    assert command("--cards", "set")[0] == 0
    assert command(a=text + "library: set/mine.csv")[0] == 0
    assert ":5:10: there is no card file" in command(a=text + "library: gone.csv")[2]


@pytest.mark.parametrize(
    "content",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.encode("cp1252"),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.replace("card: Æmber Cub", "card: AEMBER cub").encode(),
        GOOD.replace("amber: 1", 'AEmber: "1"')
        .replace("A: {b", "a: {B")
        .replace("reap: on", "Reap: ON")
        .encode(),
        GOOD.replace("choose: no", "choose: false").encode(),
    ],
)
def test_saved_another_way_it_means_the_same(tmp_path, content):
    (tmp_path / "a.keyforge.yaml").write_bytes(content)
    assert [(one.name, one.reason) for one in run_scenarios(tmp_path)] == [("It reaps", None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GOOD.replace("version: 1", "version: 3"), "upgrade keyforge-rules"),
        (GOOD.replace("format: keyforge-rules/scenarios\n", ""), "is missing"),
        (GOOD + "    expect: {turn: 2}\n", ':11:5: the key "expect" is given twice'),
        (GOOD + GOOD[GOOD.index("  - name: It") :], "already used at line 6"),
        (GOOD.replace("scenarios:", "scenario:"), 'did you mean "scenarios"?'),
        (GOOD.replace("- name: It reaps\n    ", "- "), "has no `name`"),
        (GOOD.replace("power: 2", "power: many"), ":4:30: power must be a whole number"),
        (GOOD[: GOOD.index("  - name: It")].replace("scenarios:\n", "scenarios: []"), "has no `scenarios`"),
        (GOOD + "notes: !!python/object/apply:os.getcwd []", "is not allowed"),
        (GOOD + "notes: " + "[" * 200 + "]" * 200, "limit"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, cause):
    (tmp_path / "a.keyforge.yaml").write_text(text, encoding="utf-8")
    reason = run_scenarios(tmp_path)[-1].reason
    assert "a.keyforge.yaml:" in reason
    assert cause in reason


def _slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])


def test_no_wrong_value_gives_a_traceback(tmp_path):
    data, chance = read_document(STORED).data, random.Random(3)
    data["library"] = [str(STORED.parent / name) for name in data["library"]]
    junk = [None, [], {}, -1, 10**20, 1.5, True, "", "?", "Cub#9", [[]], [None], {"card": {}}, "A's", "7"]
    path, library = tmp_path / "a.keyforge.yaml", Library()
    for _ in range(250):
        changed = json.loads(json.dumps({**data, "scenarios": [chance.choice(data["scenarios"])]}))
        holder, key = chance.choice(list(_slots(changed)))
        holder[key] = chance.choice(junk)
        path.write_text(json.dumps(changed))
        for result in run_scenarios(path, library=library):
            assert "Traceback" not in (result.reason or ""), result.reason


def test_the_schema_accepts_our_files_and_refuses_a_wrong_key(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    document = schema.scenario_file_schema()
    jsonschema.Draft202012Validator.check_schema(document)
    validator = jsonschema.Draft202012Validator(document)
    paths = [*ROOT.glob("cards/**/*.keyforge.yaml"), *ROOT.glob("tests/**/*.keyforge.yaml")]
    assert STORED in paths
    for path in paths:
        validator.validate(read_document(path).data)
    Path("wrong.yaml").write_text(GOOD.replace("amber: 1", "ambre: 1"), encoding="utf-8")
    assert not validator.is_valid(read_document("wrong.yaml").data)
