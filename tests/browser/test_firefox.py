"""The core path in Firefox, through Mozilla's own driver. Playwright needs a build of its own."""

import shutil

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from forest_core.classroom.course import core_path
from tests.conftest import needs
from tests.driving import free_port
from tests.scenes import at_preset


@pytest.fixture
def firefox(tmp_path):
    needs("Firefox", program := shutil.which("firefox-esr") or shutil.which("firefox"))
    driver = Marionette(bin=program, port=free_port(), headless=True, gecko_log=str(tmp_path / "gecko.log"))
    driver.start_session()
    driver.set_window_rect(width=1366, height=854)
    yield driver
    driver.cleanup()


def test_the_keys_walk_the_core_path(firefox, server):
    def value(script):
        return firefox.execute_script(f"return {script}", sandbox=None)

    def press(key):
        firefox.actions.sequence("key", "keyboard").send_keys(key).perform()

    def settle():
        Wait(firefox, 120).until(
            lambda _: value("""document.querySelector('.lab[aria-busy="false"]') !== null""")
        )

    def use(selector, key=Keys.ENTER):
        for _ in range(80):
            if value(f"document.activeElement.matches('{selector}')"):
                press(key)
                return settle()
            press(Keys.TAB)
        pytest.fail(f"The focus never came to {selector}.")

    firefox.navigate(server)
    settle()
    value("addEventListener('error', ({ message }) => (window.errors ??= []).push(message))")
    for step in core_path():
        use(".next")
        scene = at_preset(step.name).scene
        assert step.title in firefox.title and value("document.activeElement.matches('.question')")
        if step.slug == "check":
            use(".quiz button")
            assert value("document.querySelector('.quiz .reason').textContent")
            continue
        if scene.guess:
            use(".predict .button")
        before = value("document.querySelector('.sentence').textContent")
        use("[role=slider]", Keys.HOME)
        assert value("document.querySelector('.sentence').textContent") not in ("", before), step.name
        assert value("document.querySelectorAll('.plot .cartesianlayer').length") == len(scene.charts), (
            step.name
        )
    assert value("window.errors ?? []") == []
