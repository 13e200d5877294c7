import json

import pytest

from keyforge_rules import Card, CardTextError, Library, similar

TEXTS = {
    "Pilfer": "Play: Steal 1A.",
    "Heist": "Play: Steal 3A.",
    "Cutpurse": "After Reap: Steal 1A.",
    "Study": "Play: Draw a card.",
    "Bulwark": "Taunt.",
}


@pytest.fixture
def library(write):
    rows = "".join(f"{name},Dis,creature,3,{text}\n" for name, text in TEXTS.items())
    return Library.load(write("cards.csv", f"name,house,type,power,text\n{rows}"))


def test_the_nearest_meaning_comes_first_whatever_the_wording(library):
    found = similar(Card(name="New", type="action", text="play: steal one æmber"), library)
    names = [one.card.name for one in found]
    assert (names[0], found[0].similarity) == ("Pilfer", 1)
    assert set(names[1:3]) == {"Heist", "Cutpurse"} and names[3:] == ["Study"]


def test_a_card_is_not_similar_to_itself(library):
    assert library["Pilfer"] not in [one.card for one in similar(library["Pilfer"], library)]
    assert len(similar(library["Pilfer"], library, most=1)) == 1


def test_text_that_cannot_be_read_is_refused(library):
    with pytest.raises(CardTextError):
        similar(Card(name="Oddity", text="Frobnicate."), library)


def test_only_official_cards_are_found_where_there_are_any(shared):
    library = Library.default(shared / "packs" / "CotA.json")
    found = [one.card for one in similar(library["urchin"], library)]
    assert len(found) == 10 and all("CotA" in library.sets_of(card) for card in found)


def test_the_command(run):
    code, out, _ = run("similar", "--text", "Play: Make a token creature.", "--most=2", "--json")
    first, second = json.loads(out)["cards"]
    assert code == 0 and first["similarity"] >= second["similarity"] > 0
    assert first["name"] not in [
        line[6:].split("  ")[0] for line in run("similar", first["id"])[1].splitlines()
    ]
    assert [run("similar", *more)[0] for more in ([], ["No Such Card"], ["--text", "Frobnicate."])] == [
        2,
        2,
        2,
    ]
