import csv
import io
import json
import zipfile

import jsonschema
import openpyxl
import pytest

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files import read_card_file
from keyforge_rules.catalog.card_files.own import card_file_schema
from keyforge_rules.catalog.card_files.rewrite import rewrite_texts
from keyforge_rules.documents import read_document
from keyforge_rules.errors import FileError

ROWS = [
    ["Name", "House", "Type", "Power", "Æmber", "Traits", "Text"],
    ["Élan", "Star Alliance", "Creature", 3, 0, "Elf, Spy", 'Elusive.\nReap: Say "go", then stop; rest.'],
    ["Ebb", "Deep Choir", "Action", None, 1, None, "Play: Draw 4 cards."],
]
CARDS = [
    Card(name="Élan", house="staralliance", power=3, traits=("elf", "spy"), text=ROWS[1][-1]),
    Card(name="Ebb", house="deepchoir", type="action", amber=1, text=ROWS[2][-1]),
]
HEAD = "format: keyforge-rules/cards\nversion: 1\ncards:\n"


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(rows):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Cards")
    for row in rows:
        sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def cards_in(path):
    printings = read_card_file(path).printings
    assert not [fault for printing in printings for fault in printing.faults]
    return [printing.card for printing in printings]


def test_version_1_opens_whole(stored):
    file = read_card_file(stored / "cards-v1.yaml")
    assert (file.code, file.name, file.houses) == (
        "HL",
        "Harbor Lights",
        ("deep choir", "brobnar", "star alliance"),
    )
    facts = [(c.id, c.house, c.type, c.power, c.armor, c.amber, c.half) for c in cards_in(file.path)]
    assert facts == [
        ("quay-bully", "brobnar", "creature", 4, 1, 0, None),
        ("ebb", "deepchoir", "action", None, None, 1, None),
        ("lamp-of-æmber", "staralliance", "artifact", None, None, 0, None),
        ("echo", "deepchoir", "creature", None, 0, 0, None),
        ("minnow", "deepchoir", "token creature", 1, 0, 0, None),
        ("old-hull", "brobnar", "creature", 12, 0, 0, "bottom"),
        ("old-hull2", "brobnar", "creature", None, 0, 1, "top"),
    ]
    bully, ebb = file.printings[:2]
    assert (bully.text, bully.traits) == ("Taunt.\nAfter Fight: Gain 2A.", ("giant", "docker"))
    assert (bully.rarity, bully.number, ebb.ignore) == ("common", "007", {"unused-trait", "outdated-wording"})


def test_schema(stored):
    data = read_document(stored / "cards-v1.yaml").data
    jsonschema.validate(data, card_file_schema())
    data["cards"][0]["txet"] = ""
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, card_file_schema())


MESSY = [
    ["My set"],
    [],
    [None, *(f" {header.upper()} " for header in ROWS[0]), "Artist"],
    [None, "Creatures"],
    [None, *ROWS[1][:3], "3.0", "-", *ROWS[1][5:], "me"],
    [None] * 9,
    [None, *ROWS[2]],
    [None, "Total", None, None, 3, 1],
]


@pytest.mark.parametrize("rows", [ROWS, MESSY], ids=["clean", "messy"])
@pytest.mark.parametrize(
    ("name", "encode"),
    [
        ("a.csv", as_csv),
        ("a.csv", lambda rows: as_csv(rows, delimiter=";").encode("cp1252")),
        (
            "a.csv",
            lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL).replace(".\n", ".\r\n").encode("utf-8-sig"),
        ),
        ("a.txt", lambda rows: as_csv(rows, delimiter="\t").encode("utf-16")),
        ("a.xlsx", as_xlsx),
    ],
)
def test_sheets_equal_the_clean_file(write, rows, name, encode):
    assert cards_in(write(name, encode(rows))) == CARDS


def test_cardbuilder_save(write):
    blank = {"power": "", "armor": "", "aemberCount": "", "traits": "", "text": ""}
    cards = [
        blank
        | {"title": "Ebb", "cardType": "Action", "power": "2", "aemberCount": "1", "text": "**Play:** x"},
        blank | {"title": "Minnow", "cardType": "Creature", "power": "1", "traits": "TOKEN • Fish"},
    ]
    assert cards_in(write("a.json", {"global": {}, "cards": cards, "images": {}})) == [
        Card(name="Ebb", type="action", amber=1, text="**Play:** x"),
        Card(name="Minnow", type="token creature", power=1, traits=("fish",)),
    ]


def test_master_vault_list(write, vault_reply):
    cards = cards_in(write("a.json", vault_reply()["_linked"]["cards"]))
    ids = ["quay-bully", "old-hull", "old-hull2", "quay-bully", "quay-bully-evil-twin", "minnow"]
    assert [card.id for card in cards] == ids
    assert (cards[4].power, cards[4].traits, cards[2].half) == (None, ("giant", "spy"), "top")


def test_decks_of_keyforge_list(write):
    entry = {
        "cardTitle": "Eel",
        "houses": ["StarAlliance"],
        "cardType": "TokenCreature",
        "cardText": "",
        "power": 1,
    }
    assert cards_in(write("a.json", [entry])) == [
        Card(name="Eel", house="staralliance", type="token", power=1)
    ]


@pytest.mark.parametrize(
    ("card", "code", "column", "message"),
    [
        ("{name: A, power: -1}", "impossible-value", 20, "power must be a whole number"),
        ("{name: A, power: 2.5}", "impossible-value", 20, "power must be a whole number"),
        ("{name: A, type: action, power: 2}", "impossible-value", 34, "only a creature has power"),
        ("{name: A, type: acton}", "impossible-value", 19, 'did you mean "action"'),
        ("{name: A, power: 1, house: Brobner}", "impossible-value", 30, 'did you mean "brobnar"'),
        ("{name: A, power: 1, text: {Play: x}}", "impossible-value", 29, "inside quotes"),
        ("{name: A}", "impossible-value", 3, "no type"),
        ("{power: 1}", "impossible-value", 3, "no name"),
        ("{name: A, power: 1, txet: x}", "unknown-key", 23, 'did you mean "text"'),
        ("{name: GOOD, power: 1}", "repeated-id", 10, "already used at line 4"),
    ],
)
def test_a_fault_stays_with_its_card(write, card, code, column, message):
    good, bad = read_card_file(write("a.yaml", f"{HEAD}- {{name: Good, power: 1}}\n- {card}")).printings
    assert not good.faults
    (fault,) = bad.faults
    assert (fault.code, fault.place.line, fault.place.column) == (code, 5, column)
    assert message in fault.message
    assert bad.card.id == bad.id


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yaml", HEAD.replace("1", "3"), "version 3.*upgrade"),
        ("a.yaml", HEAD + "hoses: []", '4:1: unknown key "hoses"; did you mean "houses"'),
        ("a.csv", 'name,text\nA,"open\nB,x', "2:3: this quoted cell does not end"),
        ("a.csv", "name,text,Text\nA,x,y", 'cell C1: two columns are headed "Text"'),
        ("a.csv", "a,b\n1,2", "under the headers"),
        ("a.xlsx", b"PK\x03\x04 cut short", "not a readable .xlsx"),
        ("a.xlsx", as_xlsx([["Name", "Text"], ["A", "=B9"]]), "Cards!B2: this formula has no result"),
        ("a.csv", "name,text\nA,Gioco: pesca una carta per ogni creatura nemica.", "in Italian"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_refusals(write, name, content, message):
    with pytest.raises(FileError, match=message):
        read_card_file(write(name, content))


def test_an_unquoted_comma_does_not_silently_cut_the_text(write):
    (printing,) = read_card_file(write("a.csv", "name,type,text\nA,action,Play: Go, then stop.")).printings
    assert "more cells than the header" in printing.faults[0].message


def test_a_workbook_is_measured_unpacked(write):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("sheet", bytes(50_000_001))
    with pytest.raises(FileError, match="limit of 50 MB when unpacked"):
        read_card_file(write("a.xlsx", content.getvalue()))


def test_a_foreign_keyword_is_not_a_foreign_file(write):
    assert len(cards_in(write("a.csv", "name,power,text\nA,3,Attacco Propagato (3)."))) == 1


def test_the_french_list_gets_one_message(shared):
    with pytest.raises(FileError, match="in French"):
        read_card_file(shared / "decks" / "mv-cards-cota-fr.json")


TEXT = 'Æ\t"it\'s" 😀\nand here.'
STYLES = {
    "a.json": json.dumps({"cards": [{"name": "A", "power": 1, "text": TEXT}]}, indent=1),
    "a.csv": as_csv([["name", "text", "power"], ["A", TEXT, 1]], lineterminator="\n"),
    "double.yaml": HEAD + '- name: A\n  text: "Æ\\t\\"it\'s\\" \\\n    \\x41\\nand here." # why\n  power: 1',
    "single.yaml": HEAD + "- name: A\n  text: 'it''s 😀\n\n    and here.' # why\n  power: 1",
    "block.yaml": HEAD + "- name: A\n  text: | # why\n\n    it's\n      and here.\n\n  # more\n  power: 1",
    "folded.yaml": HEAD + "- name: A\n  power: 1\n  text: >- # why\n    it's\n    and here.",
    "plain.yaml": HEAD + "- name: A\n  text: &t it's\n    and here. # why\n  power: 1",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", STYLES)
def test_a_place_in_the_text_maps_to_the_file(write, name, newline):
    (printing,) = read_card_file(write(name, STYLES[name].replace("\n", newline))).printings
    lines = printing.text.split("\n")
    place = printing.place_in_text(len(lines), lines[-1].index("here") + 1)
    assert STYLES[name].split("\n")[place.line - 1][place.column - 1 :].startswith("here.")
    assert printing.place_in_text(len(lines), len(lines[-1]) + 1).column == place.column + len("here.")


def test_a_formula_guard_is_not_text(write):
    (printing,) = read_card_file(write("a.csv", "name,power,text\nA,1,'+1 power")).printings
    assert (printing.text, printing.place_in_text(1, 4).column) == ("+1 power", 9)


def test_a_place_in_a_workbook_is_its_cell(write):
    place = read_card_file(write("a.xlsx", as_xlsx(ROWS))).printings[1].place_in_text(1, 5)
    assert (place.cell, place.line, place.column) == ("Cards!G3", 3, 7)


@pytest.mark.parametrize("new", ['Taunt.\nPlay: Say "it\'s" #1\uf360.', "Play: it's.", "=1\v\u2028x", ""])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", STYLES)
def test_rewriting_changes_only_the_text(write, name, newline, new):
    path = write(name, STYLES[name].replace("\n", newline).encode("utf-8-sig"))
    file = read_card_file(path)
    rewrite_texts(file, {file.printings[0]: new}).save()
    assert cards_in(path) == [Card(name="A", power=1, text=new)]
    after = path.read_bytes().decode()
    assert after.startswith("\ufeff" + STYLES[name].replace("\n", newline)[:14])
    assert [after.count(comment) for comment in ("# why", "# more")] == [
        STYLES[name].count(comment) for comment in ("# why", "# more")
    ]


def test_rewriting_a_workbook_touches_one_sheet(write):
    path = write("a.xlsx", before := as_xlsx(ROWS))
    file = read_card_file(path)
    rewrite_texts(file, {file.printings[1]: "=<b> &"}).save()
    assert [card.text for card in cards_in(path)] == [CARDS[0].text, "=<b> &"]
    old, new = zipfile.ZipFile(io.BytesIO(before)), zipfile.ZipFile(io.BytesIO(path.read_bytes()))
    assert [name for name in old.namelist() if old.read(name) != new.read(name)] == [
        "xl/worksheets/sheet2.xml"
    ]


def test_rewriting_outgrows_a_narrow_encoding(write):
    file = read_card_file(write("a.csv", as_csv(ROWS).encode("cp1252")))
    rewrite_texts(file, {file.printings[1]: "Gain 1\uf360."}).save()
    assert [(card.name, card.text) for card in cards_in(file.path)] == [
        ("Élan", ROWS[1][-1]),
        ("Ebb", "Gain 1\uf360."),
    ]


def test_rewriting_refuses_to_change_anything_else(write):
    text = HEAD + "- {name: A, power: 1, text: &t one}\n- {name: B, power: 1, text: *t}"
    file = read_card_file(write("a.yaml", text))
    with pytest.raises(FileError, match="shared with another card"):
        rewrite_texts(file, {file.printings[0]: "two"})
    rewrite = rewrite_texts(file, dict.fromkeys(file.printings, "two"))
    write("a.yaml", text + " # edited")
    with pytest.raises(FileError, match="has changed since"):
        rewrite.save()
