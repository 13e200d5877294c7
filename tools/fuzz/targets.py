"""What is done with each kind of input. A target returns whether the input was accepted."""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest import mock
from xml.etree import ElementTree

from keyforge_rules import Card, Game, KeyForgeError, check, read_decks, run_scenarios, write_deck
from keyforge_rules import effects as fx
from keyforge_rules._files import cache_folder
from keyforge_rules.catalog.card_files import read_card_file
from keyforge_rules.catalog.card_files.rewrite import rewrite_texts
from keyforge_rules.catalog.deck_files import vault_site
from keyforge_rules.catalog.library import Library, index_of, library_of
from keyforge_rules.catalog.names import CREATURE_TYPES, card_type
from keyforge_rules.catalog.reading import read_as, reading_of
from keyforge_rules.checks.playing.stage import Stage, on_its_own, with_card
from keyforge_rules.checks.verdicts import verdict_on
from keyforge_rules.display.board import Board
from keyforge_rules.display.decisions import describe_decision
from keyforge_rules.display.menu import menu
from keyforge_rules.display.narration import narrate
from keyforge_rules.display.plain import one_line
from keyforge_rules.display.tree import tree
from keyforge_rules.engine.faces import why_unsupported
from keyforge_rules.engine.saving import document as saving
from keyforge_rules.scenarios.replay.recordings import read_lines
from keyforge_rules.scenarios.replay.runner import replay
from keyforge_rules.scenarios.snapshots import read_snapshot, write_snapshot
from keyforge_rules.simulation.bots import HeuristicBot
from keyforge_rules.simulation.live_view import LiveView
from keyforge_rules.text.printing import print_abilities
from tools.fuzz import mutators, seeds
from tools.fuzz.seeds import Seeds

_DECISIONS = 25
_DECK_ID = "00000000-0000-4000-8000-000000000000"


class Target(NamedTuple):
    samples: Sequence[bytes]
    mutate: mutators.Mutator
    use: Callable[[bytes], bool]


class WrongError(Exception):
    """No exception came out, but the result is wrong."""


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise WrongError(otherwise)


def _play_on(game: Game) -> None:
    chance = Random(0)
    for _ in range(_DECISIONS):
        if game.decision:
            options = game.decision.options
            uses = [one for one in options if str(one.card) == "Probe" and one.action != "discard"]
            game.choose(chance.choice(uses or options))


def _text(given: Seeds, _: Path) -> Target:
    def use(content: bytes) -> bool:
        first, _, text = content.decode(errors="replace").partition("\n")
        kind = card_type(first) or "creature"
        words = index_of(given.library).vocabulary.narrowed(text)
        power = 4 if kind in CREATURE_TYPES else None
        card = Card(name="Probe", house="dis", type=kind, power=power, text=text, vocabulary=words)
        # Looking for the nearest wordings is slow, so only some refused texts get the whole check.
        if not reading_of(card).ok and len(content) % 16:
            return False
        verdict = verdict_on(card)
        if verdict.status == "invalid":
            return False
        _require(fx.from_json(fx.to_json(card.abilities)) == card.abilities, "its AST does not load back")
        printed = print_abilities(card.abilities, name=card.name, type=card.type)  # with no falling back
        again = read_as(card, printed)
        _require(again.ok and again.abilities == card.abilities, f"misprinted as {printed!r}")
        if verdict.status == "ok" and kind != "the tide":
            stage, seed = Stage(card := on_its_own(card)), len(content)
            position = with_card(stage.position(seed), card, "play" if seed % 3 == 0 else "hand", seed, stage)
            try:
                _play_on(Game.from_position(position))
            except KeyForgeError as error:
                raise WrongError("it is ok, yet does not play") from error
        return True

    samples = given.texts()
    reword = mutators.wording([sample.partition(b"\n")[2] for sample in samples])

    def mutate(content: bytes, chance: Random) -> bytes:
        kind, _, text = content.partition(b"\n")
        return kind + b"\n" + reword(text, chance)

    return Target(samples, mutate, use)


def _cards(path: Path, _: Seeds) -> bool:
    file = read_card_file(path)
    cards = list(library_of([file]))
    for printing in file.printings:
        str(printing.place_in_text(2, 2))
        printing.card.model_dump_json()
    with suppress(KeyForgeError):
        rewrite_texts(file, {printing: "New\ntext." for printing in file.printings[:1] if printing.text})
    return bool(cards)


def _decks(path: Path, given: Seeds) -> bool:
    deck, *_ = read_decks(path, given.library, allow_illegal=True)
    if path.stat().st_size % 8 == 0:  # writing syncs the disk, which is slow
        write_deck(deck, path.with_name("written.yaml"))
    return True


def _scenarios(path: Path, given: Seeds) -> bool:
    if not (cards := path.with_name("cards.yaml")).exists():
        shutil.copy(seeds.ROOT / "tests/rules/cards.yaml", cards)
    results = run_scenarios(path, library=given.library)
    for result in results:
        _require("itself failed" not in (result.reason or ""), str(result.reason).split("\n", 1)[-1])
    return all(result.passed for result in results)


def _snapshot(path: Path, _: Seeds) -> bool:
    meanings = read_snapshot(path)
    if path.stat().st_size % 8 == 0:
        write_snapshot(meanings, copy := path.with_name("written.json"))
        _require(read_snapshot(copy) == meanings, "the snapshot does not load back")
    return True


def _abilities(path: Path, _: Seeds) -> bool:
    abilities = fx.from_json(path.read_bytes())
    _require(fx.from_json(fx.to_json(abilities)) == abilities, "the AST does not load back")
    tree(abilities)
    return why_unsupported(abilities) is None


def _game(path: Path, _: Seeds) -> bool:
    """Copy, view, draw, redeal, play and save it. Whatever stops it must leave it as it was."""
    game, chance, bot = Game.load(path), Random(path.stat().st_size), HeuristicBot()
    _draw(game)
    for _ in range(_DECISIONS):
        if (decision := game.decision) is None:
            break
        _require_safe(*menu(decision, game.view(decision.player)), describe_decision(decision))
        bot.choose(decision, LiveView(game, decision.player))
        before, twin = game.view(), game.copy()
        try:
            game.choose(chance.choice(decision.options))
        except KeyForgeError:
            _require((game.view(), game.decision) == (before, decision), "a failed choice changed the game")
            raise
        _require(twin.view() == before, "a choice changed a copy of the game")
    _draw(game)
    _draw(game.redeal(chance.randrange(2)))
    game.to_json()
    return True


def _draw(game: Game) -> None:
    for viewer in (None, 0, 1):
        board = Board(game.view(viewer))
        ElementTree.fromstring(board.svg())
        _require_safe(*board.text().split("\n"), *narrate(game.events(viewer)))


def _require_safe(*lines: str) -> None:
    _require(all(one_line(line) == line for line in lines), "it could drive a terminal")


def _resealed_game(path: Path, given: Seeds) -> bool:
    """A digest that is computed anew gets an edit past the check for damage."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        document = json.loads(path.read_bytes())
        path.write_text(json.dumps(document | {"digest": saving._digest(document["game"])}))
    return _game(path, given)


def _recordings(path: Path, given: Seeds) -> bool:
    verdicts = [replay(line, given.library, explain=True) for line in read_lines([path])]
    for found in (one for verdict in verdicts for one in verdict.disagreements):
        _require("crashed" not in found.reason, "\n".join(found.details))
    return all(verdict.passed for verdict in verdicts)


def _cache(pattern: str, work: Callable[[], object]) -> Target:
    """Whatever is in the cache's file, the work has the same result."""
    before = set(cache_folder().glob(pattern))
    right = work()
    (path,) = set(cache_folder().glob(pattern)) - before

    def use(content: bytes) -> bool:
        path.write_bytes(content)
        _require(work() == right, "a damaged cache changed the result")
        return path.read_bytes() == content

    return Target([path.read_bytes()], mutators.json_values, use)


def _reading_cache(_: Seeds, __: Path) -> Target:
    card = Card(name="Cached", power=3, text="Elusive.\nPlay: Deal 2D to a creature. Stun it.")
    return _cache("readings-*/*", lambda: reading_of.__wrapped__(card))


def _verdict_cache(_: Seeds, folder: Path) -> Target:
    (path := folder / "cached.csv").write_text("Name,Power,Text\nEel,2,Reap: Gain 3A.\n")
    return _cache("verdicts/*", lambda: [card.to_data() for card in check(path, library=Library()).cards])


def _deck_cache(_: Seeds, __: Path) -> Target:
    def work() -> object:
        with mock.patch.object(vault_site, "download", return_value=reply):
            return vault_site.fetch_reply(_DECK_ID).data

    (reply,) = seeds.sample("vault-deck.json")
    return _cache("decks/*", work)


def _file(
    name: str,
    read: Callable[[Path, Seeds], bool],
    mutate: mutators.Mutator,
    samples: Callable[[Seeds], Sequence[bytes]] | None = None,
) -> Callable[[Seeds, Path], Target]:
    """A target whose input is a file. By default its seed is the sample of that name."""

    def use(given: Seeds, path: Path, content: bytes) -> bool:
        path.write_bytes(content)
        return read(path, given)

    return lambda given, folder: Target(
        samples(given) if samples else seeds.sample(name), mutate, partial(use, given, folder / name)
    )


def _ours(*patterns: str) -> Callable[[Seeds], list[bytes]]:
    return lambda _: seeds.files(*patterns)


def _as_workbook(name: str) -> Callable[[Seeds], list[bytes]]:
    return lambda _: seeds.as_workbooks(seeds.sample(name))


def _site_decks(name: str, pattern: str) -> Callable[[Seeds, Path], Target]:
    return _file(name, _decks, _json, lambda given: given.decks(name, pattern))


_json, _yaml, _lines, _zip = mutators.json_values, mutators.yaml_values, mutators.lines, mutators.workbook

# Each with its share of the inputs, in thousandths: the cheap ones get more.
TARGETS: dict[str, tuple[int, Callable[[Seeds, Path], Target]]] = {
    "text": (90, _text),
    "cards-own": (60, _file("own.yaml", _cards, _yaml, _ours("tests/*/stored/cards*.yaml"))),
    "cards-csv": (90, _file("cards.csv", _cards, _lines)),
    "cards-xlsx": (10, _file("cards.xlsx", _cards, _zip, _as_workbook("cards.csv"))),
    "cards-keyteki": (60, _file("pack.json", _cards, _json, Seeds.packs)),
    "cards-vault": (50, _file("vault-deck.json", _cards, _json)),
    "cards-dok": (40, _file("dok-cards.json", _cards, _json)),
    "cards-builder": (60, _file("cardbuilder.json", _cards, _json)),
    "deck-own": (35, _file("deck.yaml", _decks, _yaml, _ours("tests/*/stored/deck*.yaml", "cards/decks/*"))),
    "deck-typed": (50, _file("deck.txt", _decks, _lines)),
    "deck-csv": (40, _file("decks.csv", _decks, _lines)),
    "deck-xlsx": (5, _file("decks.xlsx", _decks, _zip, _as_workbook("decks.csv"))),
    "deck-vault": (25, _site_decks("vault-deck.json", "mv-[!c]*.json")),
    "deck-dok": (25, _site_decks("dok-deck.json", "dok-deck*.json")),
    "deck-keyteki": (30, _site_decks("keyteki-decks.json", "keyteki*.json")),
    "scenario": (40, _file("a.keyforge.yaml", _scenarios, _yaml, lambda _: seeds.scenarios())),
    "snapshot": (65, _file("snapshot.json", _snapshot, _json, _ours("tests/*/stored/snapshot*.json"))),
    "ast": (120, _file("ast.json", _abilities, _json, Seeds.abilities)),
    "game": (15, _file("game.json", _game, _json, Seeds.games)),
    "game-resealed": (20, _file("game.json", _resealed_game, mutators.game, Seeds.games)),
    "recording": (35, _file("recording.jsonl", _recordings, mutators.recording, Seeds.recordings)),
    "cache-reading": (15, _reading_cache),
    "cache-verdict": (10, _verdict_cache),
    "cache-deck": (10, _deck_cache),
}
