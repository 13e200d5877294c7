"""The command line in careless hands: a message and the right exit code, and never a traceback."""

import gzip
import json
import os
import signal
import zipfile
from pathlib import Path

import pytest

from keyforge_rules.cli.app import COMMANDS

posix = pytest.mark.skipif(os.name != "posix", reason="uses signals and pipes")

USES = [
    *(
        f"{command} PATH"
        for command in ("check", "try", "explain", "format", "test", "deck", "play", "replay")
    ),
    "check --text Taunt. --cards PATH",
    "try --text Taunt. --scenario PATH",
    "snapshot PATH --save kept.json",
    "snapshot . --against PATH",
    "fetch --from PATH",
    "search --cards PATH",
    "simulate PATH starter#1",
    "play --resume PATH",
]


@pytest.fixture(scope="module")
def unusable(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unusable")
    for suffix in ("yaml", "json", "csv"):
        (folder / f"empty.{suffix}").touch()
        (folder / f"noise.{suffix}").write_bytes(bytes(range(256)))
    with (folder / "huge.json").open("wb") as file:
        file.truncate(50_000_001)
    with zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/workbook.xml", bytes(50_000_001))
    (folder / "bomb.gz").write_bytes(gzip.compress(bytes(50_000_001), 1))
    (folder / "bare").mkdir()
    return {
        path.name: path for path in (*folder.iterdir(), folder / "missing.yaml", folder / "empty.csv/x.csv")
    }


@pytest.mark.parametrize("use", USES)
def test_an_unusable_path_is_named(use, unusable, run):
    for path in unusable.values():
        code, _, err = run(*(path if word == "PATH" else word for word in use.split()))
        assert code == 2 and err.startswith("error: ") and str(path) in err
    assert not os.listdir()


@pytest.mark.parametrize(
    ("command", "name"),
    [("check", "huge.json"), ("check", "bomb.xlsx"), ("deck", "bomb.xlsx"), ("replay", "bomb.gz")],
)
def test_a_file_over_the_limit_is_refused(command, name, unusable, run):
    assert "over the limit of 50 MB" in run(command, unusable[name]).err


@pytest.mark.parametrize(
    ("text", "limit"), [("Taunt. " * 286, "2,000"), ("Play: Gain 1A" + " and stun it" * 27, "80")]
)
def test_text_over_a_limit_is_an_invalid_card(text, limit, run):
    code, out, _ = run("check", "--text", text, "--json")
    (card,) = json.loads(out)["cards"]
    assert (code, card["status"]) == (1, "invalid") and f"limit is {limit}" in card["diagnostics"][0][
        "message"
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(
            (f"{use} --json".replace("PATH", "gone.yaml"), "gone.yaml")
            for use in USES
            if "play" not in use.split()
        ),
        ("check gone.yaml --output-format json", "gone.yaml"),
        ("check gone.yaml --format=json", "gone.yaml"),
        ("check --json", "Give either"),
        ("check --json --frobnicate", "--frobnicate"),
        ("simulate starter#1 starter#2 --games=0 --json", "--games"),
        ("search --json --csv", "--csv"),
    ],
)
def test_json_is_one_document_even_when_the_input_is_unusable(arguments, cause, run):
    code, out, err = run(*arguments.split())
    (error,) = json.loads(out)["errors"]
    assert code == 2 and cause in error and err


def test_an_error_after_the_json_adds_no_second_document(run, root):
    code, out, err = run("test", root / "cards/scenarios", "--json", "--junit-xml", ".")
    assert code == 2 and json.loads(out)["scenarios"] and "cannot be written" in err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_refuses_an_unknown_flag(command, run):
    assert run(command, "-h").code == 0
    code, out, err = run(command, "--frobnicate")
    assert (code, out) == (2, "") and "frobnicate" in err


def test_an_empty_path_does_not_stand_for_this_folder(run):
    Path("cards.csv").write_text(before := "Name,Power,Text\nEel,2,reap: gain three aember\n")
    code, _, err = run("format", "")
    assert (code, Path("cards.csv").read_text()) == (2, before) and "is empty" in err
    assert run("check", "--text", "").code == 0


def test_the_version(run):
    code, out, _ = run("--version")
    assert code == 0 and out.split()[1][0].isdigit()


def test_a_fault_of_ours_is_owned_up_to(run, monkeypatch):
    monkeypatch.setattr("keyforge_rules.catalog.fetching.fetch", lambda *_, **__: 1 / 0)
    code, _, err = run("fetch")
    assert code == 70 and "itself failed: ZeroDivisionError" in err and "Traceback" not in err
    assert "itself failed" in json.loads(run("fetch", "--json").out)["errors"][0]
    monkeypatch.setenv("KEYFORGE_RULES_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        run("fetch")


@posix
@pytest.mark.parametrize("arguments", ["demo", "deck starter#1", "search --json"])
def test_a_closed_pipe_ends_it_quietly(arguments, start):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(*arguments.split(), stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == (b"", 141)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_an_error(start):
    with open("/dev/full", "wb") as full:
        process = start("deck", "starter#1", stdout=full)
    assert process.communicate()[1].endswith(b"No space left on device\n") and process.returncode == 2


@posix
def test_recordings_can_come_from_a_pipe(start, root):
    reader, writer = os.pipe()
    with open(writer, "wb") as pipe:
        pipe.write(gzip.compress((root / "tools/fuzz/samples/recording.jsonl").read_bytes()))
    process = start("replay", "/dev/stdin", "--json", stdin=reader)
    os.close(reader)
    assert json.loads(process.communicate()[0])["recordings"][0]["id"] == "pup"


@posix
@pytest.mark.parametrize("command", ["check", "replay"])
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_ctrl_c_or_a_kill_stops_the_workers_too(command, stop, start):
    Path("cards.csv").write_text("Name,Power,Text\n" + "".join(f"Eel {n},2,\n" for n in range(200)))
    Path("games.jsonl").write_text('{"id": "a"}\n' * 200)
    gate, opener = os.pipe()
    # Nothing can finish before the signal: each worker stops at the gate, and the parent waits for ever.
    held_up = f"""
import concurrent.futures, multiprocessing, os, time
from keyforge_rules.checks import checker
from keyforge_rules.scenarios.replay import runner
multiprocessing.set_start_method("fork")
def at_the_gate(*_):
    os.write(1, b".")
    os.read({gate}, 1)
def waiting(pool, work, items, **_):
    for item in items:
        pool.submit(work, item)
    os.write(1, b".")
    while True:
        time.sleep(0.01)
checker._judge = runner._replay_in_worker = at_the_gate
concurrent.futures.ProcessPoolExecutor.map = waiting
"""
    path = "cards.csv" if command == "check" else "games.jsonl"
    with open(gate, "rb"), open(opener, "wb") as shut:
        process = start(command, path, "--jobs=2", first=held_up, pass_fds=[gate])
        assert process.stdout.read(3) == b"..."
        if stop == "SIGINT":
            os.killpg(process.pid, signal.SIGINT)
            shut.close()  # it lets the jobs in hand finish
        else:
            process.kill()
        _, err = process.communicate(timeout=300)  # the pipes close only when every worker has ended
    assert (err.strip(), process.returncode) == (b"", 130 if stop == "SIGINT" else -9)
