"""Checking files: places, options, output and the cache."""

import json

import openpyxl
import pytest

from keyforge_rules.catalog import reading
from keyforge_rules.catalog.library import Library
from keyforge_rules.checks import verdicts
from keyforge_rules.checks.checker import check

SET = """\
format: keyforge-rules/cards
version: 1
cards:
  - name: Gull
    power: 2
    text: |
      Elusive.
      Play: Stun a frendly creature.
  - {name: Tern, power: 1, text: "Reap: Draw 1 cards."}
"""
OLD = '{"cards": [{"name": "Tern", "power": 1, "text": "Reap: Draw 1 cards."%s}]}'


def codes(result):
    return [one["code"] for card in json.loads(result.out)["cards"] for one in card["diagnostics"]]


def test_json_has_the_contracts_fields(run, write):
    result = run("check", write("set.yaml", SET), "--json")
    gull, tern = json.loads(result.out)["cards"]
    assert result.code == 1
    assert (gull["id"], gull["name"], gull["status"], gull["reworded"]) == ("gull", "Gull", "invalid", False)
    expected = {
        "severity": "error",
        "code": "unknown-word",
        "line": 8,
        "column": 20,
        "suggestion": "friendly",
    }
    assert expected.items() <= gull["diagnostics"][0].items()
    assert (tern["status"], tern["canonical"]) == ("ok", "After Reap: Draw a card.")
    assert tern["abilities"] == [{"kind": "timed", "timings": ["reap"], "effect": {"kind": "draw"}}]


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("set.yaml", SET, "set.yaml:8:20 (Gull)"),
        ("set.yaml", SET.replace("\n", "\r\n"), "set.yaml:8:20 (Gull)"),
        ("set.csv", "Name;Power;Text\nGull;2;Play: Stun a frendly creature.", "set.csv:2:21 (cell C2, Gull)"),
        (
            "set.json",
            json.dumps(
                {
                    "notes": "x" * 500,
                    "cards": [
                        {"name": "Gull", "power": 1, "text": "Play:\nGain 1 æmber. Stun a frendly creature."}
                    ],
                }
            ),
            "set.json:1:",
        ),
    ],
    ids=["yaml", "crlf", "csv", "json"],
)
def test_the_carets_stand_under_what_was_typed(run, write, name, content, place):
    _, arrow, _, line, carets, *_ = run("check", write(name, content)).out.splitlines()
    assert place in arrow
    assert line[carets.index("^") : len(carets)] == "frendly"
    assert len(line) < 200


def test_a_workbook_names_the_cell_and_shows_its_text(run, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Power", "Text"])
    book.active.append(["Gull", 2, "Elusive.\nPlay: Stun a frendly creature."])
    book.save(tmp_path / "set.xlsx")
    _, arrow, _, line, carets, *_ = run("check", tmp_path / "set.xlsx").out.splitlines()
    assert "C2" in arrow
    assert line[carets.index("^") : len(carets)] == "frendly"


@pytest.mark.parametrize(
    ("options", "ignored", "expected", "status"),
    [
        ([], "", ["outdated-wording", "agreement"], 0),
        (["--strict"], "", ["outdated-wording", "agreement"], 1),
        (["--select", "agreement"], "", ["agreement"], 0),
        (["--strict", "--ignore", "agreement,outdated-wording"], "", [], 0),
        ([], ', "ignore": ["agreement"]', ["outdated-wording"], 0),
    ],
)
def test_choosing_warnings(run, write, options, ignored, expected, status):
    result = run("check", write("set.json", OLD % ignored), "--json", *options)
    assert (codes(result), result.code) == (expected, status)


def test_selecting_a_warning_hides_no_error(run, write):
    assert codes(run("check", write("set.yaml", SET), "--json", "--select", "agreement")) == [
        "unknown-word",
        "agreement",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give either"),
        (["missing.yaml"], "no such file"),
        (["--text", "Taunt.", "--type", "spell"], "not a card type"),
        (["--text", "Taunt.", "--ignore", "agrement"], 'Did you mean "agreement"?'),
        (["--text", "Taunt.", "--ignore", "unknown-word"], "only warnings can be ignored"),
    ],
)
def test_unusable_arguments(run, arguments, cause):
    result = run("check", *arguments)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_a_later_file_overrides_and_the_earlier_card_is_still_checked(write):
    paths = [
        write(f"{n}.csv", f"Name,Power,Text\nGull,2,{text}")
        for n, text in enumerate(["Taunt.", "Poison.", "Poison."])
    ]
    assert [(one.card.text, one.path) for one in check(*paths).cards][-1] == ("Poison.", "2.csv")
    assert [one.code for one in check(*paths).diagnostics] == ["overridden", "overridden"]
    assert [one.card.text for one in check(*paths, all_wordings=True).cards] == [
        "Taunt.",
        "Poison.",
        "Poison.",
    ]


def test_github_annotations_escape_what_the_user_wrote(run, write):
    path = write("a,b.yaml", SET.replace("Gull", "100% Gull"))
    first = run("check", path, "--output-format", "github").out.splitlines()[0]
    assert first.startswith(
        "::error file=a%2Cb.yaml,line=8,col=20,endLine=8,endColumn=27,title=unknown-word::100%25 Gull: "
    )
    assert first.endswith("%0AWrite: friendly")


@pytest.mark.parametrize(
    "text", ["", "\n", "Play: \x1b[2J Gain 1A.", "Play:\r\n", "\udcff", "(", "Play: 漢字 frendly"]
)
def test_odd_text_is_shown_safely(run, text):
    result = run("check", "--text", text)
    assert result.code == (1 if text.strip() else 0)
    assert "\x1b" not in result.out
    assert "Checked 1 card" in result.out


def test_only_changed_cards_are_judged_again_and_a_damaged_cache_does_no_harm(write, tmp_path, monkeypatch):
    monkeypatch.setenv("KEYFORGE_RULES_CACHE", str(tmp_path / "cache"))
    judged, judge = [], verdicts.verdict_on
    monkeypatch.setattr(verdicts, "verdict_on", lambda card: judged.append(card.id) or judge(card))
    first = check(write("set.yaml", SET))
    assert check("set.yaml") == first
    assert judged == ["gull", "tern"]
    assert check(write("set.yaml", SET.replace("frendly", "friendly"))).passed
    assert judged[2:] == ["gull"]
    for path in (tmp_path / "cache" / "verdicts").iterdir():
        path.write_bytes(path.read_bytes().replace(b"invalid", b"ok"))
    assert check(write("set.yaml", SET)) == first


def test_several_processes_give_the_same_report(write, tmp_path, monkeypatch):
    rows = "".join(f"Gull {n},2,Play: Draw {n} cards.\n" for n in range(40))
    path, reports, told = write("set.csv", "Name,Power,Text\n" + rows), [], []
    for jobs in (1, 2):
        monkeypatch.setenv("KEYFORGE_RULES_CACHE", str(tmp_path / str(jobs)))
        reports.append(check(path, jobs=jobs, progress=lambda *count: told.append(count)))
    assert reports[0] == reports[1]
    assert told == [(n, 40) for n in range(1, 41)] * 2


def test_the_library_is_left_as_it_was(write):
    library = Library.load(write("old.csv", "Name,Power,Text\nGull,2,Play: Stun each zorblax creature."))
    before = library["gull"]
    check(write("new.csv", "Name,Power,Traits,Text\nTern,2,Zorblax,"), library=library)
    assert library["gull"] == before


def test_after_fetch_no_command_reads_the_packs_again(run, write, tmp_path, monkeypatch):
    monkeypatch.setenv("KEYFORGE_RULES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("KEYFORGE_RULES_DATA", str(tmp_path / "data"))
    gull = {"id": "gull", "name": "Gull", "house": "logos", "type": "action", "text": "Play: Steal 17A."}
    pack = write("CotA.json", json.dumps({"code": "CotA", "name": "First", "cards": [gull]}))
    assert run("fetch", "--from", tmp_path).code == 0
    reading.reading_of.cache_clear()
    monkeypatch.setattr(reading, "_read", None)
    monkeypatch.setattr(verdicts, "verdict_on", None)
    assert "Gull" in run("search", "--set", "CotA", "--tag", "steal").out
    assert run("check", pack).code == 0
