"""Two replicas behind docs/haproxy.cfg against one server, under the loads of benchmarks/classroom.py.

    python -m benchmarks.replicas [playground | roam] [--visitors 100] [--seconds 60]

It needs `haproxy` on PATH. The visitors run on the same machine, and take a share of its cores.
"""

import argparse
import asyncio
from typing import Any

from benchmarks.classroom import first_visit, refitting, roaming, run_class
from benchmarks.servers import FOREST_LAB, cpu_seconds, hardware, serving
from tests.proxies import replicas

LOADS = {"playground": refitting, "roam": roaming}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("load", choices=LOADS, nargs="?", default="roam")
    parser.add_argument("--visitors", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()

    def tail(url: str, *servers: Any) -> float:
        for server in servers:
            asyncio.run(first_visit(server.url))
        before = [cpu_seconds(server.pid) for server in servers]
        outcome = asyncio.run(run_class(url, LOADS[options.load], options.visitors, options.seconds))
        used = [round(cpu_seconds(each.pid) - start) for each, start in zip(servers, before, strict=True)]
        print(f"{len(servers)} serving: {outcome}; seconds of CPU {used}", flush=True)
        return outcome.tail

    print(hardware())
    with serving(FOREST_LAB) as server:
        alone = tail(server.url, server)
    with replicas() as proxy:
        together = tail(proxy.url, proxy.one, proxy.two)
    print(f"One server's 95th percentile is {alone / together:.1f}x that of two.")


if __name__ == "__main__":
    main()
