"""Files and caches that are cut short, read-only, on a full disk, written twice at once, or killed midway."""

import errno
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from keyforge_rules import Card, FileError, Game, Library, check, starter_decks
from keyforge_rules._files import write_atomically
from keyforge_rules.catalog.reading import reading_of
from keyforge_rules.engine.saving import document as saving
from keyforge_rules.text import cache as disk

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals, pipes and file modes")

CARDS = "Name,House,Power,Text\nEel,Dis,2,reap: gain three aember\n"
# The kernel ends the process at the limit, so that the file really is cut off in the middle of a write.
KILLED_AT_30_BYTES = """
import resource, signal, sys
from keyforge_rules.text import cache
sys.dont_write_bytecode, cache.store = True, lambda *_: None  # so that the first write is of the user's file
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (30, 30))
"""


def pack(text):
    card = {"id": "eel", "name": "Eel", "house": "dis", "type": "creature", "power": 2, "text": text}
    return json.dumps({"code": "WC", "name": "Sample", "cards": [card]})


@pytest.fixture
def fetched(run, tmp_path):
    """A pack that was fetched, of which the folder `source` now has a newer one."""
    Path("source").mkdir()
    Path("source/WC.json").write_text(pack("Taunt."))
    assert run("fetch", "--from", "source").code == 0
    Path("source/WC.json").write_text(pack("Elusive."))
    return tmp_path / "data/packs/WC.json"


@pytest.fixture(params=["format", "fetch", "snapshot", "deck"])
def writer(request, run):
    """A command's arguments, and the file of the user's that it would replace."""
    Path("cards.csv").write_text(CARDS)
    match request.param:
        case "format":
            return ["format", "cards.csv"], Path("cards.csv")
        case "fetch":
            return ["fetch", "--from", "source"], request.getfixturevalue("fetched")
        case "snapshot":
            run("snapshot", "cards.csv", "--save", "kept.json")
            Path("cards.csv").write_text(CARDS.replace("three", "four"))
            return ["snapshot", "cards.csv", "--save", "kept.json"], Path("kept.json")
    run("deck", "starter#1", "--save", "kept.yaml")
    return ["deck", "starter#2", "--save", "kept.yaml"], Path("kept.yaml")


@pytest.fixture
def game():
    return Game.start(*starter_decks(), seed=1)


def no_space(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_leaves_the_old_file_and_no_draft(writer, run, monkeypatch):
    arguments, path = writer
    before, neighbors = path.read_bytes(), sorted(path.parent.iterdir())
    monkeypatch.setattr(os, "fsync", no_space)
    code, _, err = run(*arguments)
    assert code == 2 and f"{path}: cannot be written: No space left" in err
    assert (path.read_bytes(), sorted(path.parent.iterdir())) == (before, neighbors)


def test_a_read_only_file_is_left_alone(writer, run):
    arguments, path = writer
    before = path.read_bytes()
    path.chmod(0o444)
    code, _, err = run(*arguments)
    assert (code, path.read_bytes()) == (2, before) and "read-only" in err


def test_a_kill_in_the_middle_of_a_write_leaves_the_old_file(writer, run, start):
    arguments, path = writer
    before = path.read_bytes()
    assert start(*arguments, first=KILLED_AT_30_BYTES).wait() == -signal.SIGXFSZ
    assert [draft.stat().st_size for draft in path.parent.glob(".*.tmp")] == [30]
    assert path.read_bytes() == before
    assert run(*arguments).code == 0 and path.read_bytes() != before
    assert run("search", "--cards", ".").code == 0


def test_a_kill_in_the_middle_of_a_download_leaves_the_old_pack(fetched, start):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(300)
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        process = start("fetch", "--from", address, "--set", "WC", env={"no_proxy": "127.0.0.1"})
        with server.accept()[0] as connection:
            connection.recv(9999)
            connection.sendall(
                b"HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n" + pack("Poison.").encode()[:50]
            )
            process.kill()
            process.wait()
    assert Library.default()["Eel"].text == "Taunt."


def test_a_pack_that_is_cut_short_is_named_and_fetching_mends_it(fetched, run):
    fetched.write_bytes(fetched.read_bytes()[:70])
    code, _, err = run("search", "eel")
    assert code == 2 and str(fetched) in err and "run `keyforge-rules fetch`" in err
    assert run("fetch", "--from", "source").code == run("search", "eel").code == 0


def test_a_kill_in_the_middle_of_saving_a_game_leaves_the_old_one(game):
    game.save("game.json")
    code = KILLED_AT_30_BYTES + "from keyforge_rules import Game; Game.load('game.json').save('game.json')"
    assert subprocess.run([sys.executable, "-c", code]).returncode == -signal.SIGXFSZ
    assert Game.load("game.json").view() == game.view()


def test_a_game_that_is_cut_short_is_refused(game):
    whole = game.to_json()
    for length in [*range(0, len(whole), len(whole) // 40), len(whole) - 1]:
        Path("game.json").write_text(whole[:length])
        with pytest.raises(FileError, match=r"game\.json"):
            Game.load("game.json")


def test_a_game_that_cannot_be_copied_is_refused_whatever_its_digest(game):
    document = json.loads(game.to_json())
    document["game"]["turn"]["history"] = None
    with pytest.raises(FileError, match="does not describe a game"):
        Game.from_json(json.dumps(document | {"digest": saving._digest(document["game"])}))


def test_two_processes_that_write_one_file_never_mix(start, tmp_path):
    code = """
import sys
from keyforge_rules._files import write_atomically
from keyforge_rules.text import cache
for _ in range(60):
    write_atomically("shared.txt", sys.argv[1] * 99999)
    cache.store("shared", sys.argv[1] * 99999)
    for found in open("shared.txt").read(), cache.load("shared"):
        assert found in ("a" * 99999, "b" * 99999)
sys.exit(0)
"""
    writers = [start(letter, first=code, env={"KEYFORGE_RULES_CACHE": "."}) for letter in "ab"]
    assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [(b"", 0)] * 2
    assert sorted(os.listdir()) == ["shared.json", "shared.txt"]


def test_writing_keeps_links_and_modes_and_takes_long_names():
    real = Path("x" * 250)
    real.write_text("old")
    real.chmod(0o600)
    Path("link").symlink_to(real)
    write_atomically("link", "new")
    assert (Path("link").is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically("pipe", "report")
        assert (reader.read(), Path("pipe").is_fifo()) == (b"report", True)


@pytest.mark.parametrize("path", ["", ".", "a\0b", "file/inside"])
def test_a_path_that_can_hold_no_file_is_refused(path):
    Path("file").touch()
    with pytest.raises(FileError, match="cannot be written"):
        write_atomically(path, "text")


def cut_short(cache, _):
    for path in cache.rglob("*.json"):
        path.write_bytes(path.read_bytes()[:-20])


def altered(cache, _):
    for path in cache.rglob("*.json"):
        path.write_bytes(path.read_bytes().replace(b'"value":3', b'"value":4'))


def unwritable(cache, _):
    shutil.rmtree(cache)
    cache.touch()


def full(cache, monkeypatch):
    shutil.rmtree(cache)
    monkeypatch.setattr(disk, "_create", no_space)


@pytest.mark.parametrize("harm", [cut_short, altered, unwritable, full])
def test_a_harmed_cache_changes_no_result(harm, monkeypatch, tmp_path):
    def results():
        reading_of.cache_clear()
        return [card.to_data() for card in check("cards.csv", library=Library()).cards]

    assert Card(name="Warm", power=1, text="Taunt.").abilities
    Path("cards.csv").write_text(CARDS)
    monkeypatch.setenv("KEYFORGE_RULES_CACHE", str(cache := tmp_path / "cache"))
    right = results()
    assert sum(b'"value":3' in path.read_bytes() for path in cache.rglob("*.json")) == 2
    harm(cache, monkeypatch)
    assert results() == results() == right
