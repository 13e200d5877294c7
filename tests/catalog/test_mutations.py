"""Damaged files raise only our own exceptions. KEYFORGE_RULES_MUTATIONS sets how many of each are tried."""

import copy
import io
import json
import os
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyforge_rules.catalog.card_files import read_card_file
from keyforge_rules.catalog.card_files.rewrite import rewrite_texts
from keyforge_rules.catalog.deck_files import read_decks, write_deck
from keyforge_rules.catalog.documents import read_document
from keyforge_rules.catalog.library import library_of
from keyforge_rules.errors import KeyForgeError

seeded = settings(
    max_examples=int(os.environ.get("KEYFORGE_RULES_MUTATIONS", "60")),
    derandomize=True,
    deadline=None,
    database=None,
)
SCRAPS = [
    *"\"'[]{}:,;|#&*!>-\\\n\r\t\0x2²",
    "\ufeff",
    "\u2028",
    "\\u",
    "<<: ",
    "&a ",
    "*a",
    "? ",
    "9" * 5000,
    "1e999",
]
edits = st.lists(
    st.tuples(
        st.integers(0, 9999),
        st.integers(0, 12),
        st.sampled_from(SCRAPS).map(str.encode) | st.binary(max_size=2),
    ),
    min_size=1,
    max_size=3,
)
odd_values = st.sampled_from(
    [None, True, -1, 2.5, 10**30, "", "x", "²", "y" * 999, [], [[]], [None], ["x"], {}, {"id": {}}]
)


@pytest.fixture(scope="module")
def samples(stored, pack, vault_reply):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Power", "Text", "Cards"])
    book.active.append(["Eel", 2, "Taunt.", "Echo"])
    book.save(workbook := io.BytesIO())
    pods = [
        {
            "house": "Dis",
            "cards": [{"cardTitle": "Echo", "bonusDraw": 1, "bonusHouses": [], "bonusDis": True}],
        }
    ]
    return {
        "cards.yaml": (stored / "cards-v1.yaml").read_bytes(),
        "deck.yaml": (stored / "deck-v1.yaml").read_bytes(),
        "cards.csv": b'Name,Type,Power,Text\nEel,creature,2,"Taunt.\n""Go."""\nEbb,action,,Go.\n',
        "decks.csv": b'Name,Houses,Cards\nA,"Dis,Mars",Echo|Old Hull|Old Hull\n',
        "deck.txt": b"Mine\nToken: Minnow\nBrobnar (12)\n2x Old Hull\nEcho (draw) x2\n",
        "both.xlsx": workbook.getvalue(),
        "cards.json": read_document(stored / "cards-v1.yaml").data,
        "deck.json": read_document(stored / "deck-v1.yaml").data,
        "pack.json": pack("WC", {"name": "Eel", "id": "eel", "text": "Go.", "number": "1", "expansion": 1}),
        "builder.json": {
            "cards": [{"title": "A", "cardType": "Creature", "overrides": {"customTypeName": ""}}]
        },
        "vault.json": vault_reply(),
        "dok.json": {"deck": {"name": "A", "housesAndCards": pods, "tokenInfo": {"name": "Minnow"}}},
        "keyteki.json": [
            {"name": "A", "houses": ["dis"], "cards": [{"id": "echo", "count": 2, "maverick": "dis"}]}
        ],
    }


JSON_SAMPLES = [f"{name}.json" for name in ("cards", "deck", "pack", "builder", "vault", "dok", "keyteki")]
SAMPLES = ["cards.yaml", "deck.yaml", "cards.csv", "decks.csv", "deck.txt", "both.xlsx", *JSON_SAMPLES]


def use(path, library):
    """Everything that a program might do with the file. Says whether it gave any cards or decks."""
    found = []
    with suppress(KeyForgeError):
        file = read_card_file(path)
        found += [(printing.card, printing.place_in_text(2, 2)) for printing in file.printings]
        found += library_of([file])
        rewrite_texts(file, {printing: "New\ntext." for printing in file.printings if printing.text})
    with suppress(KeyForgeError):
        found += (decks := read_decks(path, library, allow_illegal=True))
        write_deck(decks[0], path.with_name("written.yaml"))
    return bool(found)


def slots(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from slots(data[key])


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_bytes(samples, harbor, tmp_path, name):
    sample = samples[name] if isinstance(samples[name], bytes) else json.dumps(samples[name]).encode()
    path = tmp_path / name
    path.write_bytes(sample)
    assert use(path, harbor)

    @seeded
    @given(edits)
    def damage(changes):
        content = sample
        for at, cut, scrap in changes:
            at %= len(content) + 1
            content = content[:at] + scrap + content[at + cut :]
        path.write_bytes(content)
        use(path, harbor)

    damage()


@pytest.mark.parametrize("name", JSON_SAMPLES)
def test_values_of_the_wrong_kind(samples, harbor, tmp_path, name):
    @seeded
    @given(st.lists(st.tuples(st.integers(0, 9999), odd_values | st.just(...)), min_size=1, max_size=2))
    def damage(changes):
        data = copy.deepcopy(samples[name])
        for at, value in changes:
            places = list(slots(data)) or [({0: 0}, 0)]
            parent, key = places[at % len(places)]
            if value is ...:
                del parent[key]
            else:
                parent[key] = copy.deepcopy(value)
        (tmp_path / name).write_text(json.dumps(data))
        use(tmp_path / name, harbor)

    damage()
