"""Small files of our own for the catalog's tests."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from keyforge_rules.catalog.library import Library

STORED = Path(__file__).parent / "stored"


@pytest.fixture(scope="session")
def stored():
    return STORED


@pytest.fixture(scope="session")
def harbor():
    return Library.load(STORED / "cards-v1.yaml")


@pytest.fixture(scope="session")
def pack():
    """Makes a keyteki pack from the facts in which its cards differ from a plain creature."""

    def make(code, *cards):
        plain = {"house": "dis", "type": "creature", "power": 3, "armor": None, "text": "", "keywords": []}
        return {"code": code, "name": f"Set {code}", "cards": [plain | card for card in cards]}

    return make


@pytest.fixture(scope="session")
def vault_reply():
    """Makes a Master Vault reply for a deck of the stored cards."""

    def make():
        def card(key, title, house, kind="Creature", **facts):
            names = {"id": key, "card_title": title, "house": house, "card_type": kind, "card_number": key}
            return {**names, "card_text": "", "power": None, "rarity": "Common", "expansion": 1, **facts}

        cards = [
            card("1", "Quay Bully", "Brobnar", power="4", card_text="Old words."),
            card("2", "Old Hull", "Brobnar", "Gigantic Creature Base", power="12"),
            card("3", "Old Hull", "Brobnar", "Gigantic Creature Art"),
            card("4", "Quay Bully", "Dis", power="4", is_maverick=True, is_enhanced=True),
            card("5", "Quay Bully", "Star Alliance", power="X", rarity="Evil Twin", traits="Giant • Spy"),
            card("6", "Minnow", "Dis", "Token Creature", power="1", is_non_deck=True),
        ]
        links = {"houses": ["Brobnar", "Dis", "Star Alliance"], "cards": [*"1" * 10, *"236", *"45" * 12]}
        bonuses = [{"card_id": "4", "bonus_icons": icons} for icons in (["amber", "mars"], ["draw"])]
        return {
            "data": {"name": "Vaulted", "_links": links, "bonus_icons": bonuses},
            "_linked": {"cards": cards},
        }

    return make


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        replies = self.server.replies.get(self.path, [(404, "")])
        status, body, *headers = replies.pop(0) if len(replies) > 1 else replies[0]
        body = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | dict(headers)).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch, tmp_path):
    """A server on loopback that stands in for both sites. `replies` lists each path's answers in turn."""
    server = HTTPServer(("127.0.0.1", 0), _Handler)
    server.replies, server.asked, server.pauses = {}, [], []
    for name in ("KEYFORGE_RULES_PACKS_URL", "KEYFORGE_RULES_VAULT_URL"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("KEYFORGE_RULES_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("KEYFORGE_RULES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("keyforge_rules.catalog.download.sleep", server.pauses.append)
    monkeypatch.setattr("keyforge_rules.catalog.download.SILENCE_LIMIT", 300)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
