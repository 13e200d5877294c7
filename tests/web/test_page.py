"""Each job of the workbench, from end to end in a browser."""

import re
from urllib.parse import unquote

import pytest

from keyforge_rules import Library, run_scenarios, starter_decks

expect = pytest.importorskip(
    "playwright.sync_api", reason="needs Playwright, which is in the dev extra"
).expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def field(page, name):
    return page.locator(f"#card-facts [name={name}]")


def downloaded(page, name, path):
    with page.expect_download() as download:
        press(page, name)
    download.value.save_as(path)
    return path


def go(page, screen):
    page.get_by_role("link", name=screen).click()


def tile(page, row, name):
    return (
        page.get_by_role("group", name=row).locator(".slot").filter(has=page.locator(".name", has_text=name))
    )


def answer(page, name):
    page.locator("#prompt").get_by_role("button", name=name).first.click()


def place(page, name, player, zone="In play"):
    page.get_by_label("Where it goes").select_option(label=zone)
    page.get_by_label("Search for a card").fill(name)
    press(page, f"Add {name} for {player}")


def test_a_fault_is_underlined_and_mended_and_the_card_is_explained_and_drawn(page):
    field(page, "text").fill("play: stun a frendly creature. Exalt it.")
    expect(page.locator("mark.error")).to_have_text("frendly")
    expect(page.get_by_text('Unknown word "frendly"')).to_be_visible()
    expect(page.locator("#card-count")).to_have_text("2 cards, 1 to mend")
    press(page, "Write “friendly”")
    expect(page.locator(".meanings")).to_contain_text("it refers to a friendly creature")
    press(page, "Use this wording")
    expect(field(page, "text")).to_have_value("Play: Stun and exalt a friendly creature.")
    field(page, "power").fill("17")
    expect(page.locator("#card-picture img")).to_have_attribute("src", re.compile("%3E17%3C"))
    assert "Stun and exalt" in unquote(page.locator("#card-picture img").get_attribute("src"))
    field(page, "armor").fill("big")
    expect(field(page, "armor")).to_have_attribute("aria-invalid", "true")


def test_unsaved_work_survives_a_reload_and_is_saved_with_the_files_comments(page, server):
    field(page, "power").fill("6")
    press(page, "New card")
    page.keyboard.type("Gull")
    page.reload()
    expect(field(page, "name")).to_have_value("Gull")
    expect(page.locator("#set-state")).to_have_text("Unsaved changes")
    press(page, "Save")
    expect(page.locator("#set-state")).to_have_text("Saved")
    assert [(card.name, card.power) for card in Library.load(server.file)] == [
        ("Quay Bully", 6),
        ("Ebb", None),
        ("Gull", 3),
    ]
    assert "power: 6  # was 5" in server.file.read_text()


def test_a_file_that_changed_on_disk_is_overwritten_only_when_asked(page, server):
    field(page, "power").fill("6")
    theirs = server.file.read_text().replace("Draw 4", "Draw 5")
    server.file.write_text(theirs)
    press(page, "Save")
    press(page, "Cancel")
    assert server.file.read_text() == theirs
    expect(field(page, "power")).to_have_value("6")
    press(page, "Save")
    press(page, "Overwrite it")
    expect(page.locator("#set-state")).to_have_text("Saved")
    assert Library.load(server.file)["Quay Bully"].power == 6


def test_a_sheet_is_opened_given_a_keyword_and_a_house_and_downloaded(page, write, tmp_path):
    page.locator("#set-file").set_input_files(
        write("bats.csv", "Name,House,Power,Text\nCave Bat,Dis,2,Echo 2.\n")
    )
    expect(page.locator("mark.error")).to_have_text("Echo")
    press(page, "Keywords and houses")
    page.get_by_label("Its own houses").fill("Night Choir")
    press(page, "Add a keyword")
    page.keyboard.type("Echo")
    page.get_by_label("The text of keyword 1").fill("After Reap: Blorp X cards.")
    expect(page.locator("dialog .fault")).to_contain_text("Blorp")
    page.get_by_label("The text of keyword 1").fill("After Reap: Draw X cards.")
    press(page, "Done")
    field(page, "house").select_option("Night Choir")
    expect(page.locator(".wording")).to_contain_text("Echo 2. (After Reap: Draw 2 cards.)")
    bat = Library.load(downloaded(page, "Download", tmp_path / "bats.yaml"))["Cave Bat"]
    assert (bat.house, bat.abilities[0].name) == ("nightchoir", "echo")


@pytest.mark.parametrize(("paper", "points"), [("A4", (595, 842)), ("US Letter", (612, 792))])
def test_the_set_prints_nine_to_a_page(page, paper, points):
    page.evaluate("window.print = () => { document.title = 'printing' }; null")
    page.get_by_label("Set", exact=True).select_option(label="Starter cards")
    expect(field(page, "name")).to_have_value("Kettle Thumper")
    press(page, "Print proxies")
    page.get_by_label("Paper").select_option(label=paper)
    press(page, "Print")
    expect(page).to_have_title("printing")
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(prefer_css_page_size=True))
    assert [(round(float(width)), round(float(height))) for width, height in boxes] == [points] * 7


def test_one_click_shows_similar_cards_and_the_balance(page):
    def with_few_games(route):
        work = route.request.post_data_json
        route.continue_(post_data=work | {"games": 20} if "games" in work else work)

    page.route("**/api/jobs", with_few_games)
    press(page, "Similar cards and balance")
    expect(page.locator(".gallery img").first).to_have_attribute("alt", re.compile("gain 2A"))
    expect(page.locator("#card-balance")).to_contain_text("points of win rate")


def test_one_click_tries_the_unsaved_card_on_the_table(page):
    field(page, "text").fill("Play: Flip an enemy creature.")
    press(page, "Try it on the table")
    tile(page, "A’s hand", "Quay Bully").click()
    answer(page, "Play Quay Bully")
    answer(page, "Left flank")
    tile(page, "B’s battleline", "Horse Trader").click()
    flipped = page.get_by_role("group", name="B’s battleline").locator(".slot").first
    expect(flipped).to_contain_text("flipped down")
    expect(flipped).to_contain_text("token, over Horse Trader")
    page.get_by_label("View").select_option(label="A’s view")
    expect(flipped).not_to_contain_text("Horse Trader")
    expect(page.get_by_role("group", name="B’s hand").get_by_role("img", name="A hidden card")).to_have_count(
        2
    )


def test_a_position_is_laid_out_played_saved_and_stepped_through(page, tmp_path):
    go(page, "Table")
    place(page, "Scree Slinger", "A")
    place(page, "Barn Door Maul", "A")
    for name in ("Errand Runner", "Quay Bully", "Aunt Avalanche"):
        place(page, name, "B")
    place(page, "Ebb", "A", "Hand")
    page.get_by_role("region", name="B’s side").get_by_label("Æmber").fill("6")
    tile(page, "B’s battleline", "Aunt Avalanche").click()
    page.get_by_label("Damage").fill("1")
    press(page, "Play from here")
    expect(page.get_by_role("region", name="B’s side")).to_contain_text("Key cost 6Check!")
    answer(page, "Brobnar")
    expect(page.locator("#prompt")).to_contain_text("make a move")
    expect(tile(page, "A’s battleline", "Scree Slinger")).to_contain_text("splash-attack 3")
    tile(page, "A’s battleline", "Scree Slinger").locator(".tile").click()
    answer(page, "Fight with Scree Slinger")  # taunt leaves one target
    aunt = tile(page, "B’s battleline", "Aunt Avalanche")
    expect(aunt).to_contain_text("−3 splash")
    expect(page.locator("#story-latest")).to_contain_text("Errand Runner were destroyed")

    press(page, "Save as scenario")
    page.get_by_role("dialog").get_by_label("Name").fill("Splash adds up")
    path = downloaded(page, "Download", tmp_path / "splash.keyforge.yaml")
    assert [(one.name, one.reason) for one in run_scenarios(path)] == [("Splash adds up", None)]
    page.reload()
    expect(aunt).to_contain_text("4 damage")
    press(page, "Undo")
    expect(aunt).to_contain_text("1 damage")

    path.write_text(path.read_text().replace("damage: 4", "damage: 5"))
    press(page, "Open a scenario")
    page.get_by_label("Or one of your own").set_input_files(path)
    press(page, "Open")
    expect(page.locator("#scenario-bar")).to_contain_text("expected 5, got 4")
    press(page, "Next")
    expect(page.locator("#scenario-bar")).to_contain_text("Step 1 of 2")
    press(page, "Next")
    expect(aunt).to_contain_text("4 damage")


def test_an_example_scenario_shows_a_swap(page):
    go(page, "Table")
    press(page, "Open a scenario")
    press(page, "Open")
    expect(page.locator("#scenario-bar")).to_contain_text("It passes.")
    press(page, "Next")
    expect(page.locator(".news")).to_contain_text(["swapped", "swapped"])
    expect(page.locator(".note.foreign")).to_have_text(["owner: A", "owner: B"])


def test_a_whole_game_against_a_bot_with_a_hint(page):
    go(page, "Table")
    press(page, "Play a bot")
    page.get_by_label("Seed", exact=True).fill("3")
    press(page, "Start")
    expect(page.get_by_role("group", name="Bot’s hand").locator(".tile")).to_have_count(0)
    answer(page, "No")
    expect(page.locator("#prompt")).to_contain_text("choose a house")
    press(page, "Hint")
    answer(page, "hint")
    expect(page.locator("#story")).to_contain_text("You chose")
    while not (question := page.locator("#prompt h2").inner_text()).endswith("won the game."):
        with page.expect_response("**/api/game"):
            page.locator("#prompt button, .offered").last.click()
        expect(page.locator("#prompt")).not_to_have_attribute("aria-busy", "true")
    assert question == "Bot won the game."
    expect(page.get_by_role("img", name="3 keys")).to_be_visible()


def test_a_deck_is_pasted_shown_rated_and_matched(page):
    go(page, "Decks")
    deck = starter_decks()[0]
    page.get_by_label("Paste or drop a deck").fill("Mine\n36x No Such Card")
    press(page, "Read deck")
    expect(page.get_by_role("alert")).to_contain_text("No Such Card")
    expect(page.get_by_label("Paste or drop a deck")).to_have_value("Mine\n36x No Such Card")
    page.get_by_label("Paste or drop a deck").fill(
        "\n".join(["Mine", "Token: Seedling", *(str(one.card) for one in deck.cards)])
    )
    press(page, "Read deck")
    expect(page.locator(".title")).to_contain_text("Mine")
    expect(page.locator(".pods h3")).to_have_text(["Brobnar12", "Sanctum12", "Untamed12"])
    expect(page.locator(".synergies")).to_contain_text("Trellis Bear")

    page.get_by_role("combobox", name="Games").select_option("5000")
    press(page, "Rate it")
    expect(page.locator("#deck-result")).to_contain_text("of 5000")
    go(page, "Cards")
    field(page, "text").fill("Play: Stael 1A.")
    expect(page.locator("mark.error")).to_have_text("Stael")  # typing is answered meanwhile
    go(page, "Decks")
    press(page, "Cancel")
    expect(page.locator("#deck-result")).to_have_text("Cancelled.")
    page.get_by_role("combobox", name="Games").select_option("20")
    press(page, "Rate it")
    expect(page.locator("#deck-result")).to_contain_text("Win rate in 20 games")
    press(page, "Match it against")
    expect(page.get_by_role("img", name="Keys by turn").locator("polyline")).to_have_count(2)


def test_a_dropped_deck_is_read_and_kept(page):
    go(page, "Decks")
    files = page.evaluate_handle(
        """() => {
            const files = new DataTransfer();
            files.items.add(new File(["Dropped\\n12x Quay Bully\\n12x Ebb\\n12x Lab Mop"], "deck.txt"));
            return files;
        }"""
    )
    page.locator("#deck-cards").dispatch_event("drop", {"dataTransfer": files})
    expect(page.locator(".pods h3")).to_contain_text(["Deep Choir"])
    page.reload()
    expect(page.get_by_role("button", name="Dropped", exact=True)).to_be_visible()


def test_a_card_is_written_and_played_by_keyboard_alone(page):
    def tab_to(target):
        target.wait_for()
        for _ in range(80):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    tab_to(page.get_by_role("listbox"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("Play: Steal 3A.")
    for target in (
        page.get_by_role("button", name="Try it on the table"),
        tile(page, "A’s hand", "Ebb").get_by_role("button"),
    ):
        tab_to(target)
        page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Play Ebb")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#story-latest")).to_contain_text("stole 3")
    expect(page.locator("#prompt")).to_be_focused()


def test_every_screen_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})

    def overflow(sign):
        page.locator(sign).first.wait_for()
        return page.evaluate("document.documentElement.scrollWidth - innerWidth")

    assert overflow("#card-picture img") == 0
    press(page, "Try it on the table")
    assert overflow(".battleline .tile") == 0
    press(page, "Lay out a position")
    assert overflow("#search-results li") == 0
    go(page, "Decks")
    assert overflow(".pods") == 0


def test_markup_in_a_card_stays_text(page):
    name = "<b id=ours>Bold</b> & Co"
    field(page, "name").fill(name)
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text(name)
    assert page.locator("#card-picture img").evaluate("image => image.decode().then(() => true)")
    press(page, "Try it on the table")
    expect(tile(page, "A’s hand", name)).to_be_visible()
    expect(page.locator("#ours")).to_have_count(0)


def test_an_error_is_a_message_and_loses_nothing(page, server, write):
    field(page, "power").fill("9")
    page.locator("#set-file").set_input_files(write("broken.yaml", "cards: [{name: Gull"))
    expect(page.get_by_role("alert")).to_contain_text("broken.yaml:1")
    page.route("**/api/files/**", lambda route: route.abort())
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("The workbench does not answer")
    page.unroute("**/api/files/**")
    press(page, "Delete card")
    press(page, "Undo")
    press(page, "Save")
    expect(page.locator("#set-state")).to_have_text("Saved")
    assert Library.load(server.file)["Quay Bully"].power == 9
