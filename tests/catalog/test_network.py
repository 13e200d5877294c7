"""Downloads, from a server on loopback."""

import json

import pytest

from keyforge_rules.catalog.deck_files import read_deck
from keyforge_rules.catalog.fetching import fetch
from keyforge_rules.catalog.library import Library
from keyforge_rules.cli.app import main
from keyforge_rules.errors import FetchError

DECK_ID = "0a1b2c3d-0000-4000-8000-0123456789ab"
DECK_PATH = f"/api/decks/{DECK_ID}/?links=cards"


def test_fetched_packs_are_found_by_default(site, pack):
    site.replies["/MG24.json"] = [
        (503, ""),
        (200, "{", ("Content-Length", 99)),
        (200, pack("MG2024", {"name": "Zz"})),
    ]
    assert "zz" not in Library.default()
    seen = []
    results = fetch(progress=seen.append)
    assert [(result.code, result.cards) for result in results if not result.error] == [("MG24", 1)]
    assert (seen, len(results), site.pauses) == (results, 15, [0.5, 1])
    assert "404" in results[0].error
    assert "zz" in Library.default()


@pytest.mark.parametrize("body", ["<html>Sign in</html>", '{"code": "WC", "cards": []}', "another set"])
def test_an_unsound_reply_leaves_the_old_pack(site, pack, body):
    body = pack("DT", {"name": "Yy"}) if body == "another set" else body
    site.replies["/WC.json"] = [(200, pack("WC", {"name": "Zz"})), (200, body)]
    assert [bool(fetch(sets=["wc"])[0].error) for _ in range(2)] == [False, True]
    assert "zz" in Library.default()


def test_fetch_goes_on_past_a_pack_that_fails(site, pack):
    site.replies["/CotA.json"] = [(500, "")]
    site.replies["/AoA.json"] = [(200, "{", ("Content-Length", 99))]
    site.replies["/WC.json"] = [(200, pack("WC", {"name": "Zz"}))]
    first, second, third, *_ = fetch()
    assert "500 Internal Server Error (tried 4 times)" in first.error
    assert ("the connection failed" in second.error, third.error, third.cards) == (True, None, 1)


def test_a_server_that_is_gone_is_given_up_on(site):
    site.shutdown()
    site.server_close()
    with pytest.raises(FetchError, match=r"AoA\.json: the connection failed"):
        fetch()


@pytest.mark.parametrize("proxy", ["ftp://me:secret@127.0.0.1:{}", "http://me:secret@127.0.0.1:{}x"])
def test_a_proxy_setting_that_cannot_be_used_is_named(site, monkeypatch, proxy):
    monkeypatch.setenv("all_proxy", proxy.format(site.server_port))
    with pytest.raises(FetchError, match=r"the proxy setting \(.*all_proxy.*\) cannot be used") as caught:
        fetch()
    assert "secret" not in str(caught.value)


def test_the_command_imports_a_folder(site, write, pack, capsys):
    folder = write("packs/AoA.json", pack("AoA", {"name": "Zz"})).parent
    for more, status in (([], 0), (["--set", "AoA", "--set", "WC"], 1)):
        with pytest.raises(SystemExit) as exit_:
            main(["fetch", "--from", str(folder), "--json", *more])
        assert exit_.value.code == status
        assert json.loads(capsys.readouterr().out)["packs"][0]["cards"] == 1
    assert "zz" in Library.default()
    assert not site.asked


def test_a_deck_link_waits_as_asked_and_is_cached(site, harbor, vault_reply, tmp_path):
    throttled = (429, {"detail": "Too many requests. Try again in 7 seconds."})
    site.replies[DECK_PATH] = [throttled, (429, "", ("Retry-After", 3)), (200, vault_reply())]
    deck = read_deck(f"http://127.0.0.1:{site.server_port}/deck-details/{DECK_ID}", harbor)
    assert (deck.name, site.pauses) == ("Vaulted", [7, 3])
    assert read_deck(DECK_ID.upper(), harbor) == deck
    assert len(site.asked) == 3
    (tmp_path / "cache" / "decks" / f"{DECK_ID}.json").write_text('{"data": {')
    assert read_deck(DECK_ID, harbor) == deck


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((404, ""), "404"),
        ((200, "<html>"), "not a deck"),
        ((429, {"detail": "Wait 900 s."}), "again in 900 seconds"),
    ],
)
def test_a_refused_deck_is_not_cached(site, harbor, tmp_path, reply, message):
    site.replies[DECK_PATH] = [reply]
    with pytest.raises(FetchError, match=message):
        read_deck(DECK_ID, harbor)
    assert not (tmp_path / "cache" / "decks").exists()
