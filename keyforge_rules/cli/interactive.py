"""A person's game against a bot: the prompt and its commands. The person is player 0."""

from __future__ import annotations

import itertools
import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from keyforge_rules._files import data_folder
from keyforge_rules.catalog.names import search_key
from keyforge_rules.cli.choosing import numbered, options_meant
from keyforge_rules.cli.screen import Screen
from keyforge_rules.display.board import Board
from keyforge_rules.display.decisions import describe_decision, describe_option
from keyforge_rules.display.menu import menu, placed_cards
from keyforge_rules.display.narration import narrate
from keyforge_rules.display.plain import one_line
from keyforge_rules.display.words import describe_card
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.view import View
from keyforge_rules.errors import FileError
from keyforge_rules.simulation.bots import BotMaker, LiveView, SearchBot, seed_for

_NAMES = ("You", "Bot")
_INTERRUPTED = 130
_HELP = """\
NUMBER       take that option
WORDS        take the option that they name: a card, a house, "reap" or "fight" and a card, "end"
discard NAME discard that card; discards have no number, so that no slip throws a card away
hint         say what the search bot would do in your place
log [TURNS]  tell again what happened in the last 2 turns, or so many
undo         take back your last choice, and all that followed it
board        show the board and the options again
card [NAME]  read a card that you can see; with no name, all in your hand and in play
piles        list the discard piles and purged cards
save [FILE]  save the game, to go on with --resume
quit         leave; an unfinished game is saved first
A command's first letter will do, but for discard and hint."""


class InteractiveGame:
    """The game is only ever replaced by a whole later one, so Ctrl-C never catches it half changed."""

    def __init__(self, game: Game, make_bot: BotMaker, screen: Screen, path: Path | None) -> None:
        self._game = self._kept = game
        self._make_bot = make_bot
        self._screen = screen
        self._path = path
        self._earlier: list[Game] = []

    def run(self) -> int:
        """Play until the person leaves or the game ends. The result is the exit status."""
        status = 0
        try:
            self._screen.say('Type a number to choose, or "help".')
            self._advance(None)
            self._kept = self._game
            while self._game.decision is not None and self._obey(self._read()):
                pass
        except EOFError:
            self._screen.say()
        except KeyboardInterrupt:
            self._screen.say()
            status = _INTERRUPTED
        finally:
            if self._game.decision is not None and self._game is not self._kept and not self._set_aside():
                status = status or 2
        return status

    def _read(self) -> str:
        try:
            return input("> ").strip()
        except UnicodeDecodeError:
            return "\N{REPLACEMENT CHARACTER}"

    def _obey(self, line: str) -> bool:
        """Carry out one line, and say whether to go on."""
        assert self._game.decision is not None
        decision = self._game.decision
        word, _, rest = line.partition(" ")
        match word.lower():
            case _ if exact := options_meant(line, decision, whole=True):
                self._take(exact)
            case "hint":
                self._hint()
            case "l" | "log":
                self._tell_log(rest.strip())
            case "u" | "undo":
                self._undo()
            case "" | "b" | "board":
                self._show(board=True)
            case "c" | "card":
                self._read_cards(rest)
            case "p" | "piles":
                self._list_piles()
            case "s" | "save":
                self._save(rest.strip())
            case "h" | "help" | "?":
                self._screen.verbatim(_HELP)
            case "q" | "quit" | "exit":
                return False
            case _:
                self._take(options_meant(line, decision, whole=False))
        return True

    def _take(self, options: list[Option]) -> None:
        """Take the option that the person meant, if it is clear which."""
        assert self._game.decision is not None
        if len(options) == 1:
            self._advance(options[0])
        elif options:
            self._screen.say("Which one?")
            self._show_options(options)
        else:
            most = len(numbered(self._game.decision))
            self._screen.say(f'Type a number from 1 to {most}, the name of a card on offer, or "help".')

    def _hint(self) -> None:
        decision, view = self._game.decision, LiveView(self._game, 0)
        assert decision is not None
        option = SearchBot(seed_for(view)).choose(decision, view)
        number = next((f"{key}. " for key, one in numbered(decision).items() if one == option), "")
        self._screen.say(f"Hint: {number}{describe_option(option, _NAMES)}", hang=2)

    def _tell_log(self, turns: str) -> None:
        if turns and not (turns.isdecimal() and len(turns) < 6 and int(turns)):
            self._screen.say('Give a number of turns, as in "log 4".')
            return
        events, count = self._game.events(0), int(turns or 2)
        starts = [index for index, event in enumerate(events) if event.kind == "start turn"]
        for sentence in narrate(events[starts[-count] if count < len(starts) else 0 :], _NAMES):
            self._screen.say(sentence, indent=2, hang=2)

    def _advance(self, option: Option | None) -> None:
        """Take the option, and let the bot play until the person must decide again."""
        game, told = self._game.copy(), len(self._game.events())
        bot = self._make_bot(seed_for(LiveView(game, 1)))  # so that it answers the same way after an undo
        if option is not None:
            game.choose(option)
        while (decision := game.decision) is not None and decision.player == 1:
            game.choose(bot.choose(decision, LiveView(game, 1)))
        if option is not None:
            self._earlier.append(self._game)
        self._game = game
        for sentence in narrate(game.events(0, since=told), _NAMES):
            self._screen.say(sentence, indent=2, hang=2)
        decision = game.decision
        news = decision is None or decision.kind in ("move", "house") or decision.purpose == "mulligan"
        self._show(board=option is None or news)

    def _undo(self) -> None:
        if self._earlier:
            self._game = self._earlier.pop()
            self._show(board=True)
        else:
            self._screen.say("There is nothing to undo.")

    def _show(self, *, board: bool) -> None:
        view, decision = self._game.view(0), self._game.decision
        if board:
            self._screen.board(Board(view, _NAMES))
        if decision is not None:
            for warning in _checks(view) if decision.kind in ("house", "move") else ():
                self._screen.say(warning, "bold red", hang=2)
            self._screen.say(describe_decision(decision, _NAMES), "bold")
            self._show_options(decision.options)

    def _show_options(self, options: Sequence[Option]) -> None:
        decision = self._game.decision
        assert decision is not None
        lines = dict(zip(decision.options, menu(decision, self._game.view(0), _NAMES), strict=True))
        by_number = numbered(decision)
        for number, option in by_number.items():
            if option in options:
                self._screen.say(f"{number:>3}. {lines[option]}", hang=5)
        if names := dict.fromkeys(str(one.card) for one in options if one not in by_number.values()):
            self._screen.say(one_line(f'Or type "discard" and one of: {", ".join(names)}'), indent=5, hang=2)

    def _read_cards(self, wanted: str) -> None:
        view, key = self._game.view(0), search_key(wanted)
        if key:
            seen = [card for card, _ in placed_cards(view)]
        else:
            in_play = [card for side in view.sides for card in (*side.battleline, *side.artifacts)]
            seen = [
                *filter(None, view.sides[0].hand),
                *in_play,
                *(up for card in in_play for up in card.upgrades),
            ]
        cards = [
            *(one.card for one in seen),
            *(one.hidden for one in seen),
            *(side.token for side in view.sides),
        ]
        found = [card for card in dict.fromkeys(cards) if card is not None and key in search_key(card.name)]
        for card in found:
            self._screen.say(describe_card(card), hang=2)
        if not found:
            self._screen.say("You can see no such card.")

    def _list_piles(self) -> None:
        for whose, side in zip(("Your", "Bot's"), self._game.view(0).sides, strict=True):
            for title, pile in (("discard pile", side.discard), ("purged cards", side.purged)):
                listing = ", ".join(card.name for card in pile) or "none"
                self._screen.say(one_line(f"{whose} {title}: {listing}"), hang=2)

    def _set_aside(self) -> bool:
        """Save unasked, and so never over a file that the person named."""
        if self._path is not None and self._path.parent != _games_folder():
            self._path = None
        return self._save("")

    def _save(self, name: str) -> bool:
        """Save to the named file, or the last one used, or a new one; and say whether that worked."""
        path = Path(os.path.expanduser(name)) if name else self._path or _unused_path()
        try:
            if "\0" in name:
                raise FileError(path, "this is no name for a file")
            if path != self._path and os.path.exists(path):
                raise FileError(path, "there is such a file already; give another name")
            self._game.save(path)
        except FileError as error:
            self._screen.verbatim(one_line(f"Not saved: {error}"))
            return False
        self._path, self._kept = path, self._game
        self._screen.verbatim(
            one_line(f"Saved. To go on: keyforge-rules play --resume {shlex.quote(str(path))}")
        )
        return True


def _checks(view: View) -> Iterator[str]:
    """Who can afford a key."""
    own, enemy = view.sides
    if enemy.amber >= enemy.key_cost:
        outcome = "wins" if len(enemy.keys) + 1 >= enemy.keys_to_win else "forges a key"
        short = enemy.amber - enemy.key_cost + 1
        yield f"Check! The bot {outcome} next turn, unless you take {short} æmber from it or raise the cost."
    if own.amber >= own.key_cost:
        yield f"You are in check, with {own.amber} æmber for a key that costs {own.key_cost}."


def _games_folder() -> Path:
    return data_folder() / "games"


def _unused_path() -> Path:
    paths = (_games_folder() / f"game-{number}.json" for number in itertools.count(1))
    return next(path for path in paths if not os.path.exists(path))
