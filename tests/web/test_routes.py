"""The JSON API, called in this process."""

import base64
import json
import socket
import time

import openpyxl
import pytest
from fastapi.testclient import TestClient

from keyforge_rules import KeyForgeError, Library, run_scenarios
from keyforge_rules._files import bundled
from keyforge_rules.web import guard, jobs
from keyforge_rules.web.server import application, listening_socket
from keyforge_rules.web.workspace import Workspace

HERE = "http://127.0.0.1:8736"
GULL = {"name": "Gull", "house": "Shadows", "power": 2}
POSITION = {
    "kind": "position",
    "house": "Brobnar",
    "A": {"battleline": ["Gate Leaner"], "hand": ["Rolling Boulder"]},
    "B": {"battleline": ["Lab Mop"], "hand": ["Buyout"]},
}


def serving(*paths):
    return TestClient(application(Workspace.of(paths)), base_url=HERE)


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client


def post(client, route, **body):
    reply = client.post(f"/api/{route}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_the_routes_are_as_released(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {path.removeprefix("/api/"): " ".join(methods) for path, methods in paths.items()} == {
        "workspace": "get",
        "files/cards/{number}": "get put",
        "files/scenarios/{number}": "get",
        "jobs/{key}": "get delete",
        **dict.fromkeys(["set/read", "set/write", "check", "search", "proxies", "decks", "jobs"], "post"),
        **dict.fromkeys(["game", "scenario/read", "scenario/write"], "post"),
    }


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": HERE, "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "localhost:8736", "Origin": "http://localhost:8736"}, 200),
        ({"Host": "other.example:8736", "Origin": "http://other.example:8736"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_its_own_page_may_call_it(client, headers, status):
    assert client.post("/api/search", json={"name": "hog"}, headers=headers).status_code == status


def test_it_listens_on_loopback_and_says_when_its_port_is_taken():
    with listening_socket(0) as listener:
        host, port = listener.getsockname()
        assert (host, listener.family) == ("127.0.0.1", socket.AF_INET)
        with pytest.raises(KeyForgeError, match=f"port {port}.*--port"):
            listening_socket(port)


def test_requests_have_limits(client):
    assert client.post("/api/check", content=b" " * (guard.MOST_BYTES + 1)).status_code == 413
    assert client.post("/api/check", content=iter([b"{}"])).status_code == 411
    reply = client.post("/api/game", json={"start": POSITION, "choices": ["end turn"] * 5001})
    assert reply.status_code == 422 and "at most 5000" in reply.json()["error"]


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("check", {"cards": [0]}, "no card of that number"),
        ("check", {"set": {"cards": 3}, "cards": []}, "In the set: `cards` must be a list"),
        ("check", {"set": {"version": 99}, "cards": []}, "99"),
        ("check", {"card": [0]}, "Field required"),
        ("search", {"file": 0}, "not started with that file"),
        ("set/read", {"content": "abc"}, "content"),
        ("decks", {"content": base64.b64encode(b"starter#1").decode()}, "not a deck"),
        ("game", {"start": POSITION, "choices": ["reap Lab Mop"]}, "not on offer"),
        ("game", {"start": POSITION, "choices": [{"resolve": "Blorp."}]}, "Blorp"),
        ("game", {"start": POSITION | {"A": {"hand": ["Bur Hog"]}}}, "Burr Hog"),
        ("game", {"start": POSITION, "bot": "module:Class"}, "'heuristic'"),
        ("scenario/read", {"text": "scenarios: ["}, "the scenario file:1"),
    ],
)
def test_bad_input_gets_a_message(client, route, body, words):
    reply = client.post(f"/api/{route}", json=body)
    assert reply.status_code in (404, 422) and words in reply.json()["error"]


@pytest.mark.parametrize(
    "lead", ["", "  \n", "Elusive.\n\n", 'Play: Gain 1 Æmber.\tThis creature gains "Taunt." ']
)
def test_a_fault_is_placed_in_the_text_as_typed(client, lead):
    text = f"{lead}Reap: Stun a frendly creature."
    (card,) = post(
        client, "check", set={"cards": [GULL, {"name": "Tern", "power": 1, "text": text}]}, cards=[1]
    )
    fault = card["diagnostics"][0]
    assert (fault["fact"], text[fault["start"] : fault["end"]]) == ("text", "frendly")


def test_each_it_is_traced_to_its_card(client):
    card = GULL | {"text": "Play: Choose a creature. If it is damaged, ready it."}
    assert post(client, "check", set={"cards": [card]}, cards=[0])[0]["references"] == [["it", "a creature"]]


def test_a_set_stands_in_for_its_served_file(write):
    echo = {"keywords": [{"name": "Echo", "text": "After Reap: Draw X cards."}]}
    cards = {"format": "keyforge-rules/cards", "version": 2, "cards": [GULL | {"text": "Echo 2."}]}
    client = serving(write("set.json", cards | echo))
    assert post(client, "check", set=cards, cards=[0])[0]["status"] == "ok"
    assert post(client, "check", set=cards, file=0, cards=[0])[0]["status"] == "invalid"


def save(path, edit):
    """Open the served file, edit its set and the list of origins, and save."""
    client = serving(path)
    opened = client.get("/api/files/cards/0").json()
    origins = list(range(len(opened["set"]["cards"])))
    edit(opened["set"], opened["set"]["cards"], origins)
    return client.put(
        "/api/files/cards/0", json={"set": opened["set"], "opened": opened["content"], "origins": origins}
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_saving_yaml_changes_only_what_was_edited(harbor, newline):
    before = harbor.read_text()
    harbor.write_text(before, newline=newline)

    def edit(data, cards, origins):
        data["code"] = "HL"
        cards[0]["traits"] = ["Giant"]
        cards.append(GULL | {"text": "Elusive.\nPlay: Steal 1A."})
        origins.append(None)

    assert save(harbor, edit).status_code == 200
    after = before.replace(", Docker", "").replace("cards:\n", "code: HL\ncards:\n")
    after += "  - name: Gull\n    house: Shadows\n    power: 2\n"
    after += "    text: |-\n      Elusive.\n      Play: Steal 1A.\n"
    assert harbor.read_bytes().decode() == after.replace("\n", newline)


def test_the_starter_file_is_saved_as_it_was(write):
    text = (bundled("cards") / "starter.yaml").read_text(encoding="utf-8")
    path = write("mine.yaml", text)
    assert save(path, lambda *_: None).status_code == 200
    assert path.read_text(encoding="utf-8") == text


def test_saving_a_sheet_keeps_its_other_rows_and_columns(write):
    path = write(
        "set.csv",
        "My set\r\nName;House;Power;Text;Artist\r\n"
        'Gull;Shadows;2;"Elusive.";Ann\r\nTern;Dis;1;;Bo\r\nSkua;Dis;3;Taunt.;Cy\r\n',
    )

    def edit(_, cards, origins):
        del cards[1], origins[1]
        cards[1] |= {"name": "Great Skua", "power": 4}
        cards.append({"name": "Auk", "house": "Mars", "power": 5, "text": "+1 power; maybe"})
        origins.append(None)

    assert save(path, edit).status_code == 200
    assert path.read_bytes().decode().split("\r\n")[2:] == [
        'Gull;Shadows;2;"Elusive.";Ann',
        "Great Skua;Dis;4;Taunt.;Cy",
        'Auk;Mars;5;"\'+1 power; maybe";',
        "",
    ]


def test_saving_a_workbook_and_a_pack(write, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Name", "House", "Power", "Text"])
    book.active.append(["Gull", "Shadows", 2, "Elusive."])
    book.save(tmp_path / "set.xlsx")
    assert (
        save(tmp_path / "set.xlsx", lambda _, cards, __: cards[0].update(power=3, text="Taunt.")).status_code
        == 200
    )
    assert [(card.power, card.text) for card in Library.load(tmp_path / "set.xlsx")] == [(3, "Taunt.")]
    card = {"id": "gull", "type": "creature", "text": "Elusive.", "keywords": [], "image": "gull.png", **GULL}
    pack = write("pack.json", {"code": "HL", "name": "Harbor", "cards": [card]})
    assert save(pack, lambda _, cards, __: cards[0].update(text="Taunt.")).status_code == 200
    assert json.loads(pack.read_text())["cards"] == [card | {"text": "Taunt."}]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda _, cards, __: cards[0].update(armor=1, power=3), 'the armor of "Gull"'),
        (lambda _, cards, __: cards[0].update(power="big"), "a card with a fault"),
        (lambda data, *_: data.update(keywords=[{"name": "Echo", "text": "Elusive."}]), "keywords"),
        (lambda _, __, origins: origins.append(7), "`origins`"),
    ],
)
def test_an_edit_that_a_sheet_cannot_hold_leaves_it_alone(write, edit, words):
    text = "Name,House,Power,Text\nGull,Shadows,2,Elusive.\n"
    path = write("set.csv", text)
    assert words in save(path, edit).json()["error"]
    assert path.read_text() == text


def test_a_players_view_gives_nothing_of_the_other_hand_away(client):
    reply = post(client, "game", start=POSITION, viewer=1, hint=True)
    assert (reply["decision"]["options"], reply["hint"]) == ([], None)
    assert "buyout" in reply["cards"] and "boulder" not in json.dumps(reply).lower()


def test_typed_text_is_resolved_and_written_out(client, write):
    game = {"start": POSITION, "choices": [{"resolve": "Stun an enemy creature."}, "end turn"]}
    assert post(client, "game", **game)["view"]["sides"][1]["battleline"][0]["stunned"]
    text = post(client, "scenario/write", **game)["text"]
    assert run_scenarios(write("stun.keyforge.yaml", text))[0].passed
    assert post(client, "scenario/read", text=text)["choices"] == [
        {"resolve": "Stun an enemy creature.", "source": None},
        "end turn",
    ]


@pytest.mark.parametrize("file", range(4))
def test_each_example_scenario_can_be_stepped_through(client, file):
    text = client.get(f"/api/files/scenarios/{file}").json()["text"]
    for number, _ in enumerate(post(client, "scenario/read", text=text)["names"]):
        walk = post(client, "scenario/read", text=text, number=number)
        game = post(
            client,
            "game",
            start={"kind": "scenario", "text": text, "number": number},
            choices=walk["choices"],
        )
        assert walk["failure"] is None and game["decision"]["kind"] in ("move", "house")


def test_a_scenario_opens_no_file(client, harbor):
    scenario = {"name": "One", "A": {"hand": ["Ebb"]}, "expect": {"A": {"amber": 0}}}
    file = {
        "format": "keyforge-rules/scenarios",
        "version": 2,
        "Library": [str(harbor)],
        "scenarios": [scenario],
    }
    walk = post(client, "scenario/read", text=json.dumps(file))
    assert walk["choices"] is None and 'no card "Ebb"' in walk["failure"]


def test_jobs_are_limited_can_be_cancelled_and_tell_their_errors(client, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_RUNNING", 1)
    work = {"kind": "rate", "deck": client.get("/api/workspace").json()["starter_decks"][0], "games": 20_000}
    job = post(client, "jobs", **work)
    assert client.post("/api/jobs", json=work).status_code == 429
    client.delete(f"/api/jobs/{job['id']}")
    assert client.get(f"/api/jobs/{job['id']}").status_code == 404
    job = post(client, "jobs", kind="similar", card="Bur Hog")
    while not (job["error"] or job["result"]):
        time.sleep(0.1)
        job = client.get(f"/api/jobs/{job['id']}").json()
    assert "Burr Hog" in job["error"]
