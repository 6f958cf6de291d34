"""The manual's HAProxy configuration, with HTTPS, before two real servers."""

import secrets
import subprocess

import psutil
from playwright.sync_api import expect

from tests.browser.acting import bring, downloaded, go_to, press
from tests.orchards import as_csv, orchard
from tests.proxies import replicas


def test_rooms_and_tables_find_their_replicas_and_a_table_outlives_its_own(browser, haproxy, tmp_path):
    pem = tmp_path / "site.pem"
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout - -out -"
    pem.write_bytes(subprocess.run(certificate.split(), capture_output=True, check=True).stdout)
    with replicas(pem) as proxy, browser.new_context(ignore_https_errors=True) as context:
        context.set_default_timeout(120_000)
        servers, secret = [proxy.one, proxy.two], secrets.token_hex(16)

        def screen(url, code, **message):
            return context.request.put(f"{url}/api/room/{code}", data=message).json()["screen"]

        homes = set()
        for code in (f"BB{first}{second}" for first in "BCDF" for second in "GHJK"):
            screen(proxy.secure_url, code, secret=secret, order="open", simulating=False)
            assert screen(proxy.secure_url, code, token=secrets.token_hex(16)) == "join"
            homes.add(tuple(screen(each.url, code, secret=secret) for each in servers))
        assert homes == {("join", "gone"), ("gone", "join")}

        page = context.new_page()
        page.goto(f"{proxy.url}/your_data")
        with page.expect_response(lambda reply: "table=" in reply.url) as scene:
            bring(page, as_csv(orchard()))
        assert page.url.startswith(proxy.secure_url)
        address = scene.value.url.removeprefix(proxy.secure_url)
        (home,) = (each for each in servers if context.request.get(each.url + address).ok)
        psutil.Process(home.pid).kill()
        go_to(page, "Importance")
        expect(page.locator(".st-key-picture")).to_contain_text("girth")
        go_to(page, "Errors")
        assert len(downloaded(page, "Download out-of-bag predictions").splitlines()) == 91

        # The menu loads nothing, and still leads to a room that others can join.
        page.locator(".menus a[data-step='room/room']").dispatch_event("click")
        press(page, "Open a room")
        assert screen(proxy.secure_url, page.locator(".room-code").inner_text(), token=secret) == "join"
