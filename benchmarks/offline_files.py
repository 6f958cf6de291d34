"""The size of each ready-made offline file, and the time that it takes on a cold server.

python -m benchmarks.offline_files
"""

import time

from benchmarks.servers import FOREST_LAB, hardware, serving
from tests.driving import launch_chromium, wait_until_idle

if __name__ == "__main__":
    print(hardware())
    for name in "demo", "lecture", "core path":
        with serving(FOREST_LAB) as server, launch_chromium() as browser:
            (page := browser.new_page()).goto(f"{server.url}/teach?view=offline")
            wait_until_idle(page)
            for run in "cold", "again":
                start = time.perf_counter()
                with page.expect_download(timeout=600_000) as download:
                    page.get_by_role("button", name=f"Save the {name}").click()
                size = download.value.path().stat().st_size / 2**20
                print(f"The {name}, {run}: {size:.1f} MB in {time.perf_counter() - start:.0f} s", flush=True)
