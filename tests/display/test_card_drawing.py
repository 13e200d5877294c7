"""Cards and proxy sheets as SVG."""

from xml.etree import ElementTree

import pytest

from keyforge_rules import Card, card_svg, proxy_sheets
from keyforge_rules.cli.app import main

SVG = "{http://www.w3.org/2000/svg}"
GULL = Card(
    name="Gull",
    house="Star Alliance",
    power=2,
    armor=1,
    traits=["Beast", "Thief"],
    text="Elusive. (It dodges.)\nAfter Reap: Steal 1A.",
)


def texts(svg):
    return list(ElementTree.fromstring(svg).iter(f"{SVG}text"))


def body_of(card):
    """The size of the card's text, and its pieces."""
    group = ElementTree.fromstring(card_svg(card)).find(f"{SVG}g")
    return float(group.get("font-size")), group.findall(f"{SVG}text")


def test_a_card_shows_its_facts_at_its_true_size():
    root = ElementTree.fromstring(card_svg(GULL))
    assert (root.get("width"), root.get("height")) == ("63mm", "88mm")
    assert {"Gull", "STAR ALLIANCE", "CREATURE", "Beast • Thief", "2", "1"} <= {
        one.text for one in texts(card_svg(GULL))
    }


def test_labels_are_bold_reminders_italic_and_amber_is_an_icon():
    assert [(one.text, one.get("font-weight") or one.get("font-style")) for one in body_of(GULL)[1]] == [
        ("Elusive.", None),
        ("(It dodges.)", "italic"),
        ("After Reap:", "bold"),
        ("Steal 1", None),
        (".", None),
    ]


def test_a_label_starts_a_line_unless_it_is_quoted():
    _, pieces = body_of(Card(name="Bore", text='Taunt. Play: It gains "A. Omni: B."'))
    heights = {one.text: one.get("y") for one in pieces}
    assert heights["Taunt."] != heights["Play:"] == heights["Omni:"]


@pytest.mark.parametrize(
    "text",
    ["Stun each creature. " * 9, "Stun each creature. " * 100, "W" * 2000, "Taunt.\n" * 60, "龍" * 300],
    ids=len,
)
def test_long_text_is_all_there_and_inside_its_box(text):
    _, pieces = body_of(Card(name="Bore", power=1, text=text))
    assert "".join("".join(one.text for one in pieces).split()) == "".join(text.split())
    assert max(float(one.get("x")) + float(one.get("textLength")) for one in pieces) <= 573
    assert all(340 < float(one.get("y")) <= 818 for one in pieces)


def test_the_picture_gives_way_before_the_text_gets_small():
    size, _ = body_of(Card(name="Bore", power=1, text="Stun each creature. " * 22))
    assert size > 24  # tenths of a millimetre: about 7 points


def test_a_cards_words_stay_text():
    words = '<b>&"\x07'
    svg = card_svg(Card(name=words, house=words, traits=[words], text=words))
    assert {one.tag.removeprefix(SVG) for one in ElementTree.fromstring(svg).iter()} <= {
        *("svg", "title", "g", "rect", "circle", "polygon", "path", "text")
    }
    assert '<b>&"\ufffd' in [one.text for one in texts(svg)]


@pytest.mark.parametrize(("paper", "size"), [("a4", ("210mm", "297mm")), ("letter", ("215.9mm", "279.4mm"))])
def test_sheets_hold_nine_cards_edge_to_edge(paper, size):
    full, rest = map(ElementTree.fromstring, proxy_sheets([GULL] * 10, paper=paper))
    assert (full.get("width"), full.get("height")) == size
    corners = [tuple(map(float, one.get("transform")[10:-1].split())) for one in full.findall(f"{SVG}g")]
    assert [(x - corners[0][0], y - corners[0][1]) for x, y in corners] == [
        (630 * column, 880 * row) for row in range(3) for column in range(3)
    ]
    assert len(rest.findall(f"{SVG}g")) == 1


def draw(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["draw", *map(str, arguments)])
    return stop.value.code


def test_the_command_writes_sheets_or_single_cards(write, tmp_path):
    file = write("set.csv", "Name,Power,Text\n../Gull,2,Elusive.\nGull?/,3,Taunt.\n")
    assert draw(file, "Burr Hog", "--copies", 4, "--out", tmp_path / "sheets") == 0
    assert sorted(path.name for path in (tmp_path / "sheets").iterdir()) == [
        "print.html",
        "sheet-1.svg",
        "sheet-2.svg",
    ]
    assert draw(file, "--single", "--out", tmp_path / "art") == 0
    assert sorted(path.name for path in (tmp_path / "art").iterdir()) == ["gull.2.svg", "gull.svg"]


def test_the_command_refuses_a_fault_and_an_unknown_card(write, tmp_path, capsys):
    assert draw(write("set.csv", "Name,Power,Text\nGull,big,Elusive.\n"), "--out", tmp_path / "out") == 2
    assert draw("Bur Hog", "--out", tmp_path / "out") == 2
    said = capsys.readouterr().err
    assert "set.csv:2" in said and "Burr Hog" in said and not (tmp_path / "out").exists()
