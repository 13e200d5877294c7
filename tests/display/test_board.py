import io
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rich.console import Console

from keyforge_rules import Board, Card, Game, Placed, Position, Side, starter_decks
from keyforge_rules.display.plain import width_of

ROOT = Path(__file__).parents[2]


def words_of(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


@pytest.fixture
def game(starter):
    bully = Placed(
        starter["Gate Leaner"], damage=2, amber=3, exhausted=True, upgrades=[starter["Borrowed Halo"]]
    )
    near = Side(
        battleline=[bully, Placed(starter["Burr Hog"], token=True)],
        hand=[starter["Buyout"]],
        deck=[starter["Trade-In"]],
        token=starter["Seedling"],
    )
    far = Side(
        battleline=[Placed(starter["Lab Mop"], token=True)],
        archives=[starter["Red Tape"]],
        token=starter["Errand Runner"],
    )
    return Game.from_position(Position(near, far, house="brobnar"))


def test_the_text_shows_what_is_on_a_creature(game):
    text = str(Board(game.view(0)))
    for words in ("power 6 armor 2", "damage 2 æmber 3", "+ Borrowed Halo", "exhausted", " token ", "taunt"):
        assert words in text


@pytest.mark.parametrize(
    ("player", "seen"),
    [
        (0, {"Burr Hog", "Buyout"}),
        (1, {"Lab Mop", "Red Tape"}),
        (None, {"Burr Hog", "Buyout", "Lab Mop", "Red Tape"}),
    ],
)
def test_a_board_shows_only_what_its_viewer_may_see(game, player, seen):
    board = Board(game.view(player))
    for drawing in (str(board), board.svg()):
        assert {
            name for name in ("Burr Hog", "Buyout", "Lab Mop", "Red Tape", "Trade-In") if name in drawing
        } == seen


@pytest.mark.parametrize(("player", "far", "near"), [(0, "Bob", "Ann"), (1, "Ann", "Bob")])
def test_the_viewer_sits_at_the_bottom(game, player, far, near):
    text = str(Board(game.view(player), ("Ann", "Bob")))
    assert text.index(f"{far} · æmber") == 0 < text.index(f"{near} · æmber")


def test_users_text_stays_text():
    card = Card(name="[red]<a>&\x1b\x00", house="x", power=1, traits=["</svg>\ufffe"])
    side = Side(battleline=[Placed(card, counters={"<b>\x07": 1})], hand=[card])
    board = Board(Game.from_position(Position(side)).view(), ("<script>", "[/]\x9b\ud800"))
    tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(board.svg()).iter()}
    assert tags <= {"svg", "title", "g", "rect", "text", "circle", "path", "polygon"}
    assert "[red]<a>&" in words_of(board._repr_svg_())
    console = Console(file=io.StringIO(), width=90)
    console.print(board)
    assert console.file.getvalue() == f"{board}\n"
    assert "[red]<a>&" in str(board)
    assert str(board).replace("\n", "").isprintable()


@pytest.mark.parametrize("width", [30, 80, 200])
def test_a_long_battleline_wraps_and_wide_letters_line_up(width):
    side = Side(battleline=[Card(name="龍" * number, power=1) for number in range(1, 26)])
    lines = Board(Game.from_position(Position(side)).view()).text(width).splitlines()
    assert max(map(width_of, lines)) <= width
    assert sum(line.count("┌") for line in lines) == 25
    assert all(width_of(line) % 18 == 0 for line in lines if line[0] in "│┌└")


def test_a_game_is_drawn_from_setup_to_the_win(random_game):
    assert " Setup " in str(Board(Game.start(*starter_decks()).view(0)))
    for step, game in enumerate(random_game(1)):
        if step % 20 == 0:
            assert "key cost" in words_of(Board(game.view(step % 40 // 20)).svg())
    assert f"{'AB'[game.winner]} won" in str(Board(game.view()))


def test_the_readme_picture_is_current():
    drawn = runpy.run_path(str(ROOT / "tools" / "draw_board.py"))["board"]().svg()
    assert (ROOT / "docs" / "board.svg").read_text(encoding="utf-8") == drawn
