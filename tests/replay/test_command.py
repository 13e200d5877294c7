"""`replay`, on recordings of our own cards."""

import copy
import gzip
import json

import pytest

from keyforge_rules.cli.app import main
from keyforge_rules.scenarios.replay import search

CARDS = """
format: keyforge-rules/cards
version: 1
cards:
  - {name: Pebble Toss, house: Brobnar, type: action, amber: 1, text: "Play: Deal 2D to an enemy creature."}
  - {name: Plain Ox, house: Brobnar, power: 4}
  - {name: Riddle, house: Brobnar, type: action, text: "Play: Ponder the imponderable."}
"""
RECORDING = {
    "id": "toss",
    "about": "pebble-toss",
    "players": {"a": {"houses": ["brobnar"]}, "b": {"houses": ["brobnar"]}},
    "cards": {
        "a1": {"id": "pebble-toss", "house": "brobnar"},
        "b1": {"id": "plain-ox", "house": "brobnar"},
        "b2": {"id": "plain-ox", "house": "brobnar"},
        "b3": {"id": "riddle", "house": "brobnar"},
    },
    "start": {
        "active": "a",
        "phase": "main",
        "house": "brobnar",
        "a.hand": ["a1"],
        "a.key_cost": 6,
        "b.key_cost": 6,
        "b.deck": ["b3"],
        "b.battleline": ["b1", "b2"],
        "b1.power": 4,
        "b2.power": 4,
        "a1.can": ["discard", "play"],
    },
    "steps": [
        {
            "edit": {"b.amber": 2, "b1.damage": 1},
            "move": {"do": "play", "card": "a1"},
            "choices": [{"card": "b2", "of": ["b1", "b2"], "source": "a1"}],
            "after": {"a.hand": None, "a1.can": None, "a.discard": ["a1"], "a.amber": 1, "b2.damage": 2},
        }
    ],
}


def changed(change):
    recording = copy.deepcopy(RECORDING)
    change(recording)
    return recording


@pytest.fixture
def replay(tmp_path, capsys):
    (tmp_path / "cards.yaml").write_text(CARDS)

    def run(*recordings, options=("--json",), content=None):
        path = tmp_path / "recordings.jsonl.gz"
        path.write_bytes(content or gzip.compress("\n".join(map(json.dumps, recordings)).encode()))
        with pytest.raises(SystemExit) as stop:
            main(["replay", str(path), "--cards", str(tmp_path / "cards.yaml"), *options])
        out, err = capsys.readouterr()
        return stop.value.code, json.loads(out)["recordings"] if '"recordings":' in out else out + err

    return run


def test_an_agreeing_recording_passes_with_unread_filler_in_it(replay):
    code, (verdict,) = replay(RECORDING)
    assert code == 0
    expected = {
        "id": "toss",
        "passed": True,
        "steps": 1,
        "steps_agreed": 1,
        "targets": 1,
        "targets_agreed": 1,
    }
    assert expected.items() <= verdict.items()


@pytest.mark.parametrize("choices", [[], [{"card": "b1"}]])
def test_hints_are_not_a_script(replay, choices):
    assert replay(changed(lambda r: r["steps"][0].update(choices=choices)))[0] == 0


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (
            lambda r: r["steps"][0]["after"].update({"b2.damage": 3}),
            "b2(plain-ox).damage should be 3, but is 2",
        ),
        (lambda r: r["steps"][0]["after"].update({"b2.power": 5}), "power should be 5"),
        (lambda r: r["start"].update({"a.key_cost": 7}), "at the start"),
        (lambda r: r["start"].update({"a1.can": ["play"]}), "can should be"),
        (lambda r: r["steps"][0]["move"].update(do="reap"), "not legal"),
        (lambda r: r.update(about="riddle"), "riddle is not ok"),
        (lambda r: r["start"].update({"a.amber": -1}), "amber must be a whole number"),
        (lambda r: r["start"].update({"a.amber": 10**9}), "amber must be a whole number"),
        (lambda r: r["start"].update({"b.hand": ["b1"]}), "b1 is in two places"),
        (lambda r: r["start"].update({"b1.upgrades": ["b1"]}), "b1 is in two places"),
        (lambda r: r["start"].update({"b1.token": True}), "no token reference card"),
        (lambda r: r["start"].update({"a.hand": ["a9"]}), "'a9' is not one of the recording's cards"),
        (lambda r: r["cards"]["a1"].update(id="no-such-card"), "no-such-card"),
        (lambda r: r["steps"][0]["edit"].update({"b1.damage": "lots"}), "b1.damage cannot be"),
        (lambda r: r["start"].update({"a.key_cost": "6"}), "a.key_cost cannot be the text '6'"),
        (lambda r: r.update(steps=7), "steps"),
    ],
)
def test_a_fault_fails_its_own_recording_and_no_other(replay, change, reason):
    code, (bad, good) = replay(changed(change), RECORDING)
    assert (code, bad["passed"], good["passed"]) == (1, False, True)
    assert reason in bad["reason"]


def test_other_targets_on_offer_are_counted_apart(replay):
    _, (verdict,) = replay(changed(lambda r: r["steps"][0]["choices"][0].update(of=["b2", "a1"])))
    assert (verdict["passed"], verdict["targets"], verdict["targets_agreed"]) == (True, 1, 0)


def test_failures_are_grouped_by_cause_largest_first(replay):
    wrong = changed(lambda r: r["steps"][0]["after"].update({"a.amber": 5}))
    _, text = replay(changed(lambda r: r.update(about="riddle")), wrong, wrong, options=())
    assert text.index("2 × play pebble-toss: amber") < text.index("1 × riddle is not ok")


def test_show_gives_the_difference_and_the_events(replay):
    wrong = changed(lambda r: r["steps"][0]["after"].update({"a.amber": 5}))
    _, text = replay(wrong, options=("--show", "toss"))
    assert "a.amber should be 5, but is 1" in text and "Pebble Toss" in text


def test_two_processes_give_the_same_verdicts(replay):
    recordings = RECORDING, changed(lambda r: r.update(id="other", about="riddle"))
    assert replay(*recordings, options=("--json", "--jobs", "2")) == replay(*recordings)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"id": "x"}\n{oops', "recordings.jsonl.gz:2:2: is not JSON"),
        (gzip.compress(b'{"id": "x"}' * 50)[:-9], "cut-short gzip"),
        (b"[1]", "is not a recording"),
        (b"\n", "holds no recordings"),
        (b"\xff\x00\xfe", "is not a text file"),
    ],
)
def test_an_unusable_file_is_named_with_the_cause(replay, content, cause):
    code, text = replay(content=content)
    assert code == 2 and cause in text


def test_plain_files_as_windows_saves_them(replay):
    assert replay(content=b"\xef\xbb\xbf" + json.dumps(RECORDING).encode() + b"\r\n\r\n")[0] == 0


def test_the_search_tries_fewer_decisions_where_each_is_more_work(replay, monkeypatch):
    def tried(creatures):
        def crowd(recording):
            line = [f"b{number}" for number in range(10, 10 + creatures)]
            recording["cards"] |= dict.fromkeys(line, recording["cards"]["b1"])
            recording["start"] |= {f"{label}.power": 4 for label in line}
            recording["start"]["b.battleline"] += line
            recording["steps"][0]["after"]["a.amber"] = 5

        answers.clear()
        assert replay(changed(crowd))[0] == 1
        return len(answers)

    answers, answer = [], search.run
    monkeypatch.setattr(search, "run", lambda *given: answers.append(answer(*given)))
    monkeypatch.setattr(search, "MOST_DECISIONS", 40)
    assert tried(45) == 40 and tried(300) <= 10


def three_tosses(recording):
    recording["cards"] |= dict.fromkeys(("a2", "a3"), recording["cards"]["a1"])
    recording["start"] |= {
        "a.hand": ["a1", "a2", "a3"],
        "a2.can": ["discard", "play"],
        "a3.can": ["discard", "play"],
    }
    recording["steps"][0]["after"]["a.hand"] = ["a2", "a3"]
    second = {"a.hand": ["a3"], "a2.can": None, "a.discard": ["a2", "a1"], "a.amber": 2, "b1.damage": 3}
    third = {"a.hand": None, "a3.can": None, "a.discard": ["a3", "a2", "a1"]}
    recording["steps"] += [
        {"move": {"do": "play", "card": "a2"}, "after": second},
        {"move": {"do": "discard", "card": "a3"}, "after": third},
    ]


@pytest.mark.parametrize(
    ("oddity", "doubtful"),
    [({"b.amber": 5}, False), ({"b2.power": 7}, False), ({"b.battleline": ["b2", "b1"]}, True)],
)
def test_the_moves_after_a_disagreement_are_compared_too(replay, oddity, doubtful):
    recording = changed(three_tosses)
    recording["steps"][0]["after"] |= oddity
    recording["steps"][2]["after"]["a.chains"] = 1
    code, [entry] = replay(recording)
    assert (code, entry["passed"], entry["steps_agreed"]) == (1, False, 0)
    assert [(each["step"], each["doubtful"]) for each in entry["disagreements"]] == [
        (1, False),
        (3, doubtful),
    ]
