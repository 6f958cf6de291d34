"""The home page at 5 Mbit/s and 100 ms, with the CPU slowed four times: a first visit, and two returns.

    python -m benchmarks.page_load [--beside COMMIT]

It speaks the DevTools protocol itself: under Playwright, which enables Runtime, Plotly is slow to start.
"""

import argparse
import json
import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import urlopen

from websockets.sync.client import ClientConnection, connect

from benchmarks import released
from benchmarks.servers import FOREST_LAB, hardware, serving
from tests.driving import CHROMIUM_FLAGS, chromium_path

NETWORK = {"offline": False, "latency": 100, "downloadThroughput": 5e6 / 8, "uploadThroughput": 5e6 / 8}
DRAWN = """Boolean(document.querySelector('.lab[aria-busy="false"] .main-svg'))"""
ROUNDS = 3


class Tab:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.downloaded = socket, 0

    def call(self, method: str, **params: Any) -> dict[str, Any]:
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (message := json.loads(self.socket.recv(120))):
            if message["method"] == "Network.loadingFinished":
                self.downloaded += message["params"]["encodedDataLength"]
        return message.get("result", {})

    def visit(self, url: str) -> tuple[float, float]:
        """Seconds until the charts are drawn, and the megabytes of HTTP by then."""
        start, self.downloaded = time.perf_counter(), 0
        self.call("Page.navigate", url=url)
        while not self.call("Runtime.evaluate", expression=DRAWN).get("result", {}).get("value"):
            assert time.perf_counter() < start + 120, "The page was not drawn."
            time.sleep(0.1)
        return time.perf_counter() - start, self.downloaded / 1e6


@contextmanager
def slow_browser(profile: str) -> Iterator[Tab]:
    """Started anew for each visit, so that only what it keeps on disk can help."""
    (port_file := Path(profile, "DevToolsActivePort")).unlink(missing_ok=True)
    flags = [*CHROMIUM_FLAGS, "--headless", "--remote-debugging-port=0", f"--user-data-dir={profile}"]
    flags += ["--window-size=1366,768", *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)]
    with subprocess.Popen([chromium_path(), *flags, "about:blank"], stderr=subprocess.DEVNULL) as browser:
        try:
            time.sleep(3)
            with urlopen(f"http://127.0.0.1:{port_file.read_text().split()[0]}/json") as targets:
                address = next(each for each in json.load(targets) if each["type"] == "page")[
                    "webSocketDebuggerUrl"
                ]
            with connect(address, proxy=None, max_size=None) as socket:
                (tab := Tab(socket)).call("Network.enable")
                tab.call("Network.emulateNetworkConditions", **NETWORK)
                tab.call("Emulation.setCPUThrottlingRate", rate=4)
                yield tab
                time.sleep(3)  # It writes its cache of compiled scripts when it is idle.
                tab.call("Browser.close")
                browser.wait(30)
        finally:
            browser.kill()


def three_visits(url: str) -> Iterator[tuple[float, float]]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        for _ in range(3):
            with slow_browser(profile) as tab:
                yield tab.visit(url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    released.add_option(parser)
    print(hardware())
    for version in released.versions(parser.parse_args().beside):
        with serving(FOREST_LAB, version.folder) as server:
            with TemporaryDirectory(ignore_cleanup_errors=True) as profile, slow_browser(profile) as tab:
                tab.visit(server.url)  # The server compiles its kernel, and makes the scene.
            rounds = [list(three_visits(server.url)) for _ in range(ROUNDS)]
        for name, visits in zip(("first", "second", "third"), zip(*rounds, strict=True), strict=True):
            seconds, megabytes = map(statistics.median, zip(*visits, strict=True))
            print(f"{version.name}, {name} visit: {seconds:.1f} s, {megabytes:.2f} MB", flush=True)


if __name__ == "__main__":
    main()
