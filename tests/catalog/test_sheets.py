"""Whatever in a sheet bears on a card is read, or its author is told."""

import io

import openpyxl
import pytest

from keyforge_rules import Card, Library, check, format_files
from keyforge_rules.catalog.card_files import read_card_file

TERN = Card(name="Tern", power=2, text="Elusive. Assault 2. After Reap: Steal 1A.")


def read(sheet):
    return read_card_file(sheet if isinstance(sheet, bytes) else sheet.encode()).printings


def remarks(sheet):
    return [(one.code, one.message) for printing in read(sheet) for one in printing.remarks]


def workbook(sheets, merged=(), hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for line in text.split("\n"):
            sheet.append([cell or None for cell in line.split(",")])
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Keywords,Text", '"Elusive, Assault 2",After Reap: Steal 1A.'),
        ("Text,Keyword(s)", "After Reap: Steal 1A,elusive; assault:2"),
        ("Keywords,Text", '"Elusive, Assault, Reap","Elusive, Assault 2. After Reap: Steal 1A."'),
        ("Keyword 1,Keyword 2,Keyword 3,Ability", "Elusive,Assault (2),-,After Reap: Steal 1A."),
        ("Ability 1,Ability #2,3rd Ability,Text", "Elusive.,Assault 2,After Reap: Steal 1A.,"),
        ("Ability 2,Ability 1", "After Reap: Steal 1A.,Elusive. Assault 2."),
        ("Text One,Other Abilities", "Elusive. Assault 2.,After Reap: Steal 1A."),
        ("Text,Ability 1,Ability 2", "Elusive. Assault 2. Reap: Steal 1A.,Elusive.,Reap: Steal 1A."),
        ("Passive,Play,Reap Effect", "Elusive. Assault 2.,,Steal 1A."),
        ("Elusive,Taunt,Assault,After Reap", "x,FALSE,2,Reap: Steal 1A."),
        ("Keywords,Trigger,Effect", "Elusive/Assault 2,Reap,Steal 1A."),
        ("Description,Flavor Text", "Elusive. Assault 2. After Reap: Steal 1A.,Play: on."),
    ],
)
def test_every_column_of_text_is_read_once(headers, cells):
    (printing,) = read(f"Name,Power,{headers}\nTern,2,{cells}")
    assert (printing.card.abilities, printing.faults, printing.remarks) == (TERN.abilities, (), ())


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Faction,Card Type,Strength,Defense,Bonus Icons,Subtype", "Dis,Creature,4,1,AA,Imp • Spy"),
        ("House,Type Line,Power/Armor,Æ", "House Dis,Creature – Imp / Spy,4/1,2 Æmber"),
        ("Clan,Category,Base Power,Armour,Pips,Trait 1,Trait 2", "Dis,Creature,4,1,2A,Imp,Spy"),
        ("House,Type,Power,Armor,Raw Amber,SAS traits,Traits", "Dis | Redemption,Creature,4,1,2,x,IMP | SPY"),
    ],
)
def test_other_headers_for_a_cards_facts(headers, cells):
    (printing,) = read(f"Name,Text,{headers}\nTern,,{cells}")
    assert printing.card == Card(name="Tern", house="dis", power=4, armor=1, amber=2, traits="imp, spy")
    assert not printing.remarks


def test_a_fault_in_joined_text_points_at_its_own_cell():
    report = check(b'Name,Power,Keywords,Text\nTern,2,"Taunt, Elusiv",Play: Gain 1A.')
    assert (report.diagnostics[0].cell, report.diagnostics[0].column) == ("C2", 16)


def test_format_leaves_joined_text_alone(write):
    (file,) = format_files(
        write("a.csv", "Name,Power,Keywords,Text\nA,2,Taunt,Reap: Gain 1A.\nB,2,,Reap: Gain 1A.")
    )
    assert (file.changed, file.skipped) == (("B",), (("A", "Its text is not all in one cell."),))


@pytest.mark.parametrize(
    ("sheet", "is_cut"),
    [
        ("Name,Power,Text,Notes\nTern,2,Play: Draw a card, then gain 1A.", True),
        ("Name,Power,Text,Notes,By\nTern,2,Play: Draw a card,then gain 1A,me", True),
        ("Name,Power,Text,,\nTern,2,Elusive, Taunt.,", True),
        ("Name;Power;Text;Notes\nTern;2;Play: Draw a card; gain 1A.", True),
        ("Name,Power,Keywords,Text,Notes\nTern,2,Elusive, Taunt,Play: Gain 1A.", True),
        ("Name,Type,Text,Notes\nTern, the Bold,Action,Play: Gain 1A.", True),
        ('Name,Type,Text,Flavor\nFin,Upgrade,This creature gains, "Reap: Gain 1A."', True),
        ("Name,Type,Text,Traits\nEbb,Action,Play: Draw a card, then gain 1A.", True),
        ("Name,Type,Ability 1,Ability 2\nEbb,Action,Play: If you have 3A, steal 1A.", True),
        ("Name,Type,Text,Notes\nEbb,Action,Play: Draw a card,Then gain 1A.", True),
        ("Name,Text,House,Power\nTern,Taunt, Dis,2", False),
        ("Name,Power,Text,Notes\nTern,2,Taunt,needs art", False),
        ("Name,Power,Text,Notes\nTern,2,Taunt., too strong", False),
        ('Name,Power,Text,Notes\nTern,2,"Taunt", too strong', False),
        ("Name, Power, Text, Notes\nTern, 2, Taunt, Too strong", False),
    ],
)
def test_an_unquoted_comma_is_named(sheet, is_cut):
    assert [(code, "unquoted" in text) for code, text in remarks(sheet)] == [("cut-text", True)] * is_cut


HEAD = "Name,Type,Power,Text"
OAF, IMP, TERN_ROW = "Oaf,Creature,2,", "Imp,Creature,2,", "Tern,Creature,2,"
MERGED = f"House,{HEAD}\nMars,{OAF}\n,{IMP}\nStar Alliance,{TERN_ROW}"


@pytest.mark.parametrize(
    "sheet",
    [
        f"{HEAD}\nMars,,,\n{OAF}\n{IMP}\nStar Alliance,,,\n{TERN_ROW}",
        f"My set\n== MARS (2) ==\n{HEAD}\n{OAF}\n{IMP}\n\nHouse Star Alliance:\nName,Power,Text\nTern,2,",
        f"#,{HEAD}\nMars,2 cards\n1,{OAF}\nRares\n2,{IMP}\nStar Alliance creatures\n3,{TERN_ROW}",
        f"{HEAD},House\nMars\n{OAF}\n{IMP}\n{TERN_ROW},Star Alliance",
        f"{HEAD},Notes\nMars,,,,done\n{OAF}\n{IMP}\nStar Alliance,,,,to do\n{TERN_ROW}",
        MERGED,
        workbook({"Cards": MERGED}, merged=["A2:A3"]),
        workbook({"Mars": f"{HEAD}\n{OAF}\n{IMP}", "Star Alliance": f"{HEAD}\n{TERN_ROW}"}),
    ],
)
def test_houses_from_headings_merged_cells_and_tabs(sheet):
    found = [(printing.name, printing.house, printing.power) for printing in read(sheet)]
    assert found == [("Oaf", "mars", 2), ("Imp", "mars", 2), ("Tern", "staralliance", 2)]
    assert [code for code, _ in remarks(sheet)] == ["assumed-house"] * (sheet == MERGED)


def test_headings_give_types_and_houses_of_ones_own():
    sheet = "Name,Power,Text\nMars\nUpgrades\nFin,,Play: Go.\nDeep Choir\nToken creatures\nEel,1,"
    assert [(one.house, one.type) for one in read(sheet)] == [
        ("mars", "upgrade"),
        ("deepchoir", "token creature"),
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Shadow", "Shadows"),
        ("Brobnr", "Brobnar"),
        ("Star Aliance", "Star Alliance"),
        ("Unfath", "Unfathomable"),
        ("Deep Chior", "Deep Choir"),
        ("Tidewrack", None),
    ],
)
def test_a_near_miss_of_a_house_gets_a_suggestion_and_no_guess(typed, meant):
    sheet = f"Name,House,Power,Text\nA,Deep Choir,1,\nB,Deep Choir,1,\nC,{typed},1,"
    assert [text.partition("; ")[2] for _, text in remarks(sheet)] == [f'did you mean "{meant}"?'] * bool(
        meant
    )
    assert read(sheet)[2].house == typed.lower().replace(" ", "")


@pytest.mark.parametrize(
    ("header", "cell", "codes"),
    [
        ("Armr", "2", ["unread-column"]),
        ("Bonus 2", "Play: Gain 1A.", ["unread-column"]),
        ("Aura", "Each friendly creature gets +1 power.", ["unread-column"]),
        ("", "Elusive.", ["unread-column"]),
        ("Updated Text", "Play: Gain 1A.", ["unread-column"]),
        ("Mood", "grim", ["left-out"]),
        ("Artist", "Me", []),
        ("Old Text", "Play: Gain 1A.", []),
    ],
)
def test_a_column_that_is_not_read_is_named_once(header, cell, codes):
    sheet = f"Name,Power,{header},Text\nA,1,{cell},\nB,1,{cell},"
    assert [code for code, _ in remarks(sheet)] == codes


def test_sheets_and_rows_that_are_not_read_are_named():
    sheets = {"Cards": f"{HEAD}\n{OAF}\nHalf-made", "Old": f"{HEAD}\n{IMP}", "More": "Nom,Type,Texte\nA,b,c"}
    found = remarks(workbook(sheets, hidden=["Old"]))
    assert [(code, text.split('"')[1]) for code, text in found] == [
        ("left-out", name) for name in ("Half-made", "Old", "More")
    ]


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Café"), ("mac_roman", "CafŽ")])
def test_a_file_that_is_not_unicode_gets_a_note_that_fails_nothing(encoding, name):
    report = check("Name,Power,Text\rCafé,2,Taunt.\r".encode(encoding), strict=True)
    (note,) = report.diagnostics
    assert (report.passed, note.severity, note.line, report.cards[0].card.name) == (True, "note", 2, name)
    assert f'Windows-1252; if "{name}" is wrong' in note.message


def test_a_library_logs_the_note_on_an_encoding(caplog):
    Library.load("Name,Power,Text\nCafé,2,Taunt.".encode("cp1252"))
    assert "<bytes>:2:1: the file is not Unicode" in caplog.text


def test_check_reports_a_card_that_a_later_file_overrides(write, pack):
    first = write("set/1.csv", "Name,Power,Text\nTern,2,Play: Stael 1A.")
    write("set/2.csv", "Name,Power,Text\nTern,5,Taunt.")
    report = check(first.parent)
    assert [card.status for card in report.cards] == ["invalid", "ok"]
    assert report.cards[0].diagnostics[-1].code == "overridden"
    reprints = [
        pack(code, {"name": "Tern", "text": text}) for code, text in (("WC", "Taunt."), ("AoA", "Oops"))
    ]
    assert [card.status for card in check(*reprints).cards] == ["ok"]


def test_cards_come_from_bytes_streams_and_data(write):
    text = "Name,Power,Text\nTérn,2,Taunt."
    data = {"cards": [{"name": "Térn", "power": 2, "text": "Taunt."}]}
    with write("a.csv", text).open("rb") as file:
        for source in (text.encode(), io.StringIO("\ufeff" + text), file, workbook({"A": text}), data):
            assert list(Library.load(source)) == [Card(name="Térn", power=2, text="Taunt.")]
