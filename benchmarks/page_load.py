"""The home page at 5 Mbit/s and 100 ms, with the CPU slowed four times: a first visit, and two returns.

python -m benchmarks.page_load [--beside COMMIT]
"""

import argparse
import statistics
import time
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext

from benchmarks import released
from benchmarks.servers import FOREST_LAB, hardware, serving
from tests.driving import CHROMIUM_FLAGS, chromium_path, launch_chromium

NETWORK = {"offline": False, "latency": 100, "downloadThroughput": 5e6 / 8, "uploadThroughput": 5e6 / 8}
DRAWN = '.lab[aria-busy="false"] .main-svg'
ROUNDS = 3


def visit(context: BrowserContext, url: str) -> tuple[float, float]:
    """Seconds until the charts are drawn, and the megabytes of HTTP by then."""
    page, sizes = context.new_page(), []
    devtools = context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", NETWORK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_selector(DRAWN, timeout=120_000)
    seconds = time.perf_counter() - start
    page.wait_for_timeout(2000)  # The browser writes its cache of compiled scripts when it is idle.
    page.close()
    return seconds, sum(sizes) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    released.add_option(parser)
    print(hardware())
    for version in released.versions(parser.parse_args().beside):
        with serving(FOREST_LAB, version.folder) as server, launch_chromium() as browser:
            (page := browser.new_page()).goto(server.url)
            page.wait_for_selector(DRAWN, timeout=120_000)
            page.close()
            launch, rounds = browser.browser_type.launch_persistent_context, []
            for _ in range(ROUNDS):
                with (
                    TemporaryDirectory() as profile,
                    launch(profile, executable_path=chromium_path(), args=CHROMIUM_FLAGS) as context,
                ):
                    rounds.append([visit(context, server.url) for _ in range(3)])
        for name, visits in zip(("first", "second", "third"), zip(*rounds, strict=True), strict=True):
            seconds, megabytes = map(statistics.median, zip(*visits, strict=True))
            print(f"{version.name}, {name} visit: {seconds:.1f} s, {megabytes:.2f} MB", flush=True)


if __name__ == "__main__":
    main()
