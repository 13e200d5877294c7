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

from playwright.sync_api import Page, sync_playwright

from keyforge_rules import Library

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


def measure(address: str, sample: int) -> dict[str, list[float]]:
    cards = random.Random(0).sample(
        [card for card in Library.default().cards_of("starter") if card.text], sample
    )
    waits: dict[str, list[float]] = {"a card that plays": [], "a card with a typo": []}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
        page.goto(address)
        page.locator("#card-list > :last-child i").wait_for(timeout=120_000)
        page.evaluate(STOPWATCH)
        for card in cards:
            page.get_by_role("listbox").get_by_text(card.name, exact=True).click()
            # Other numbers, and a line before it, make a text that the workbench has not read yet.
            text = "Enhance AA.\n" + re.sub(r"\d", "7", card.text)
            longest = max(re.findall(r"\b[a-z]+", text), key=len)
            waits["a card that plays"].append(wait_after(page, text))
            waits["a card with a typo"].append(
                wait_after(page, text.replace(longest, longest[0] + longest[2:], 1))
            )
    return waits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cards", help="more cards for the library, such as the official packs")
    parser.add_argument("--sample", type=int, default=20)
    arguments = parser.parse_args()
    command = [sys.executable, "-m", "keyforge_rules", "serve", "--port", "0", "--no-browser"]
    command += ["--cards", arguments.cards] if arguments.cards else []
    with tempfile.TemporaryDirectory() as cache:
        variables = os.environ | {"KEYFORGE_RULES_CACHE": cache}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables) as server:
            try:
                waits = measure(re.search(r"http\S+", server.stdout.readline())[0], arguments.sample)
            finally:
                server.terminate()
    for what, times in waits.items():
        within = sum(wait <= 300 for wait in times)
        print(
            f"{what}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms; "
            f"{within} of {len(times)} within 300 ms"
        )


if __name__ == "__main__":
    main()
