"""`open_page` opens a page in Chromium. To run a step with no browser, see scenes.py."""

import os
import shutil
from functools import cache

import pytest

from tests.driving import chromium_path, close_and_forget, launch_chromium, running_server, wait_until_idle

os.environ["FOREST_LAB_WARM"] = "0"


@pytest.fixture
def fewest_runs(monkeypatch):
    """A simulation at its shortest is the quickest to test, and the likeliest to have nothing to say."""
    monkeypatch.setattr("forest_core.lab.study.affordable", lambda *_, least, **__: least)


def needs(program, found):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} was not found.")


@pytest.fixture(scope="session")
def haproxy():
    needs("HAProxy", shutil.which("haproxy"))


@pytest.fixture(scope="session")
def browser():
    needs("Chromium", chromium_path())
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def server(browser):
    with running_server() as running:
        yield running.url


@pytest.fixture(scope="session")
def context_with(browser):
    """Each page is a visitor of its own, but those in one context load Streamlit's scripts only once."""
    return cache(browser.new_context)


@pytest.fixture
def open_page(context_with, server):
    """open_page("playground?trees=5") returns a Playwright page, once the app has finished drawing it."""
    pages = []

    def opened(link, width=1366, height=768, **options):
        pages.append(page := context_with(**options).new_page())
        page.set_viewport_size({"width": width, "height": height})
        page.goto(f"{server}/{link}")
        wait_until_idle(page)
        return page

    yield opened
    close_and_forget(pages, server)
