"""A real server's memory while a whole class uploads at the same moment.

python -m benchmarks.upload_memory [part of a case's name]

Each student sends a file as a browser does. Once the first has been served, a latecomer brings a small file.
When all have their answer, they look at three more steps of /your_data together. Then they all press
Forget. Peaks come from /proc, so this needs Linux.
"""

import asyncio
import json
import secrets
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from benchmarks.read_scaling import CELLS
from benchmarks.servers import FOREST_LAB, hardware, serving
from benchmarks.visitor import Visitor, visiting
from forest_core.runtime.memory import DEFAULT_MEGABYTES, NO_ROOM
from forest_core.tables.limits import MEGABYTE

LONGEST_SECONDS = 900


class Case(NamedTuple):
    students: int
    kind: str
    megabytes: int
    n_columns: int
    all_served: bool


CASES = {
    "class, 5 MB": Case(30, "decimals", 5, 30, True),
    "class, 20 MB": Case(30, "decimals", 20, 30, False),
    "class, 5 MB of digits": Case(30, "digits", 5, 52, True),
    "alone, blanks": Case(1, "blanks", 20, 500, True),
    "alone, digits": Case(1, "digits", 20, 500, True),
}


def make_file(kind: str, n_bytes: int, n_columns: int) -> bytes:
    """The target is pure noise, which makes the trees as large as they get."""
    rng = np.random.default_rng(0)
    n_rows = int(1.1 * n_bytes / (n_columns * len(",".join(CELLS[kind](rng, 10_000))) / 10_000))
    columns = [[f"x{place}", *CELLS[kind](rng, n_rows)] for place in range(1, n_columns)]
    columns.append(["class", *(f"c{code}" for code in rng.integers(3, size=n_rows))])
    return "\n".join(map(",".join, zip(*columns, strict=True))).encode()[:n_bytes].rpartition(b"\n")[0]


class Student(Visitor):
    async def bring(self, content: bytes) -> tuple[bool, float]:
        """Whether the table was loaded, and the seconds until the answer."""
        start, file = time.perf_counter(), secrets.token_hex(16)
        self.table = {"token": secrets.token_hex(16)}
        status, reply = await self.request("PUT", "upload/file", {"file": file, "name": "table.csv"}, content)
        status = 202 if status == 200 else status
        while status == 202:
            status, reply = await self.request("PUT", "upload/table", {}, json.dumps({"file": file}).encode())
        assert status == 200 or json.loads(reply)["error"] == NO_ROOM, reply
        self.table["table"] = json.loads(reply).get("version")
        return status == 200, time.perf_counter() - start


def megabytes(pid: int, kind: str) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split(f"{kind}:")[1].split()[0]) * 1024 / 1e6


async def run_class(server: Any, case: Case, content: bytes) -> dict[str, str]:
    small = make_file("decimals", 25_000, 10)
    # A server in use has the kernel, scikit-learn and pandas loaded.
    async with visiting(server.url, Student) as first:
        await first.open("playground", {"dataset": "digits"})
        await first.open("your_data", {})
        await first.bring(small)
    before, one_is_served = megabytes(server.pid, "VmRSS"), asyncio.Event()
    seated, all_answered, finished = (asyncio.Barrier(case.students + 1) for _ in range(3))

    async def attend(content: bytes, late: bool = False) -> tuple[bool, float]:
        async with visiting(server.url, Student) as student:
            await student.open("your_data", {})
            await seated.wait()
            if late:
                await one_is_served.wait()
            served, seconds = await student.bring(content)
            if served:
                one_is_served.set()
            await all_answered.wait()
            if served:
                for view in ("errors", "importance", "decision_map"):
                    await student.open("your_data", {"view": view})
                    assert student.scene["pictures"] and not student.errors
            await finished.wait()
            await student.request("DELETE", "upload", {})
            return served, seconds

    late, *results = await asyncio.gather(
        attend(small, True), *(attend(content) for _ in range(case.students))
    )
    served, refused = ([seconds for outcome, seconds in results if outcome is kind] for kind in (True, False))
    return {
        "served": str(len(served)),
        "refused": str(len(refused)),
        "before": f"{before:.0f}",
        "peak": f"{megabytes(server.pid, 'VmHWM'):.0f}",
        "after": f"{megabytes(server.pid, 'VmRSS'):.0f}",
        "last served, s": f"{max(served):.0f}",
        "median refusal, s": f"{median(refused):.1f}" if refused else "",
        "small file, s": f"{late[1]:.1f}" if late[0] else "refused",
    }


def main(wanted: str = "") -> None:
    print(f"{hardware()}. Memory is in millions of bytes, of the {DEFAULT_MEGABYTES} allowed.\n")
    missed = False
    for place, (name, case) in enumerate(each for each in CASES.items() if wanted in each[0]):
        content = make_file(case.kind, case.megabytes * MEGABYTE - 1000, case.n_columns)
        with serving(FOREST_LAB) as server:
            found = asyncio.run(asyncio.wait_for(run_class(server, case, content), LONGEST_SECONDS))
        row = {"case": name, "MB": f"{len(content) / MEGABYTE:.1f}", **found}
        if place == 0:
            print(f"| {' | '.join(row)} |\n{'|---' * len(row)}|")
        print(f"| {' | '.join(row.values())} |", flush=True)
        missed |= int(found["peak"]) > DEFAULT_MEGABYTES or (case.all_served and found["refused"] != "0")
    sys.exit(missed)


if __name__ == "__main__":
    main(*sys.argv[1:])
