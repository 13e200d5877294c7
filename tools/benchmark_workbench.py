"""Time the workbench from the last key of a card's text to its feedback on the page.

Usage: python tools/benchmark_workbench.py [--cards PACKS] [--sample N]

Each card of a seeded sample of the starter set is typed in Chromium, with an empty cache: its last words
key by key, at 80 words a minute. Then one word is misspelt. It needs the `dev` extra.
"""

import argparse
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from keyforge_rules import Card, Library
from keyforge_rules.web.cards import Check, check_cards, warm_up
from keyforge_rules.web.files import overview
from keyforge_rules.web.workspace import Workspace

KEY_MS, KEYS_TYPED = 150, 10
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
STOPWATCH = """() => {
    const feedback = document.getElementById("card-feedback");
    let lastKey;
    addEventListener("input", (event) => ((lastKey = event.timeStamp), (window.waited = null)), true);
    new MutationObserver(() => {
        const key = lastKey;
        const stop = () => key === lastKey && (window.waited = performance.now() - key);
        if (!feedback.ariaBusy) requestAnimationFrame(stop);
    }).observe(feedback, { attributeFilter: ["aria-busy"] });
}"""


def wait_after(page: Page, text: str) -> float:
    """Milliseconds from the text's last key to the frame that shows its feedback."""
    page.locator("#card-text").fill(text[:-KEYS_TYPED])
    page.keyboard.type(text[-KEYS_TYPED:], delay=KEY_MS)
    while not (waited := page.evaluate("window.waited")):
        page.wait_for_timeout(100)
    return waited


def texts_of(card: Card) -> dict[str, str]:
    """Other numbers, and a line before it, make a text that has not been read yet."""
    text = "Enhance AA.\n" + re.sub(r"\d", "7", card.text)
    longest = max(re.findall(r"\b[a-z]+", text), key=len)
    return {"as written": text, "with a typo": text.replace(longest, longest[0] + longest[2:], 1)}


def on_the_page(cards: list[Card], more: list[Path]) -> Iterator[tuple[str, float]]:
    command = [sys.executable, "-m", "keyforge_rules", "serve", "--port", "0", "--no-browser"]
    command += [f"--cards={path}" for path in more]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
            page.goto(re.search(r"http\S+", server.stdout.readline())[0])
            page.locator("#card-list > :last-child i").wait_for(timeout=120_000)
            page.evaluate(STOPWATCH)
            for card in cards:
                page.get_by_role("listbox").get_by_text(card.name, exact=True).click()
                yield from ((kind, wait_after(page, text)) for kind, text in texts_of(card).items())
        finally:
            server.terminate()


def in_the_server(cards: list[Card], more: list[Path]) -> Iterator[tuple[str, float]]:
    """The processor time of one check, which other work on the machine does not change."""
    workspace = Workspace.of([], more)
    warm_up(workspace)
    starter = overview(workspace).starter_set
    for card in cards:
        number = [entry["name"] for entry in starter["cards"]].index(card.name)
        for kind, text in texts_of(card).items():
            starter["cards"][number]["text"] = text
            started = time.process_time()
            check_cards(Check(set=starter, cards=[number]), workspace)
            yield kind, 1000 * (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cards", type=Path, action="append", default=[], help="such as the official packs")
    parser.add_argument("--sample", type=int, default=20)
    arguments = parser.parse_args()
    starters = [card for card in Library.default().cards_of("starter") if re.search(r"\b[a-z]", card.text)]
    cards = random.Random(0).sample(starters, arguments.sample)
    for measure in (in_the_server, on_the_page):
        with tempfile.TemporaryDirectory() as cache:
            os.environ["KEYFORGE_RULES_CACHE"] = cache
            measured = list(measure(cards, arguments.cards))
        for kind in dict(measured):
            times = [taken for each, taken in measured if each == kind]
            print(
                f"{measure.__name__.replace('_', ' ')}, {kind}: median {statistics.median(times):.0f} ms, "
                f"slowest {max(times):.0f} ms, "
                f"{sum(one <= 300 for one in times)} of {len(times)} within 300 ms"
            )


if __name__ == "__main__":
    main()
