"""A workbench on loopback, and a browser to use it with."""

import re
import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest

HARBOR = """\
# Our first set.
format: keyforge-rules/cards
version: 1
name: Harbor Lights
houses: [Deep Choir]
cards:
  # The big one.
  - name: Quay Bully
    house: Brobnar
    power: 4  # was 5
    traits: [Giant, Docker]
    text: "Taunt. After Fight: Gain 2A."
    x-artist: Nobody yet
  - {name: Ebb, house: Deep Choir, type: action, amber: 1, text: "Play: Draw 4 cards."}
"""
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Server(NamedTuple):
    address: str
    file: object


@pytest.fixture
def harbor(write):
    return write("harbor.yaml", HARBOR)


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs Playwright, which is in the dev extra")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("needs a browser: put Chromium on the PATH")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """The command itself, serving one card file."""
    file = tmp_path_factory.mktemp("served") / "harbor.yaml"
    file.write_text(HARBOR)
    command = [sys.executable, "-m", "keyforge_rules", "serve", file, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0], file)
        finally:
            process.terminate()


@pytest.fixture
def page(browser, server):
    """The page, with nothing kept from another test. It may ask nothing of any other site."""
    server.file.write_text(HARBOR)
    with browser.new_context(viewport={"width": 1400, "height": 900}) as context:
        page, asked, refused = context.new_page(), [], []
        page.set_default_timeout(30_000)
        page.on("request", lambda request: asked.append(request.url))
        page.on(
            "console", lambda message: "Content Security" in message.text and refused.append(message.text)
        )
        page.goto(server.address)
        page.get_by_text("It plays.").wait_for()
        yield page
    assert [url for url in asked if not url.startswith((server.address, "data:", "blob:"))] == refused == []
