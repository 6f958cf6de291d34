"""A room of 200 phones grows a forest. Phones and projector poll as often as assets/room/ has them do.

python -m benchmarks.room [--phones 200] [--seconds 30] [--beside COMMIT]
"""

import argparse
import asyncio
import random
import re
import secrets
import time
from collections import defaultdict
from contextlib import AsyncExitStack

import numpy as np

from benchmarks import released
from benchmarks.servers import FOREST_LAB, hardware, sampling_memory, serving
from benchmarks.visitor import Visitor
from forest_core.classroom.room.plane import MOST_CUTS

ROUND = {"round": 1}
"""The released room, which --beside runs, has two."""
PATIENCE_SECONDS = 60


class Lecture:
    def __init__(self, version: released.Version, n_phones: int, seconds: float) -> None:
        self.version, self.code = version, "BCDF"
        self.n_phones, self.seconds = n_phones, seconds
        self.secret = secrets.token_hex(16)
        self.began = 0.0
        self.sent: dict[str, float] = {}
        self.delays: dict[str, list[float]] = defaultdict(list)
        self.round_trips: list[float] = []

    def poll_seconds(self, module: str) -> float:
        source = (self.version.folder / "assets/room" / module).read_text("utf-8")
        return int(re.findall(r"POLL_MS = (\d+)", source)[0]) / 1000

    async def say(self, visitor: Visitor, **message: object) -> dict:
        start = time.perf_counter()
        news, _ = await visitor.ask("room", code=self.code, **message)
        self.round_trips.append(time.perf_counter() - start)
        return news

    async def phone(self, visitor: Visitor) -> None:
        """It sends its tree at a random moment, and polls until it is cancelled."""
        seat, pause = {"token": secrets.token_hex(16)}, self.poll_seconds("phone.js")
        due = 0.0
        await asyncio.sleep(random.uniform(0, pause))
        news: dict = {"cue": None}
        while True:
            news = await self.say(visitor, **seat, seen=news["cue"]) or news
            now = time.perf_counter()
            if news["screen"] == "grow" and not due:
                self.delays["A new screen reaches a phone"].append(now - self.began)
                due = now + random.uniform(0, self.seconds)
            if news["screen"] == "grow" and not news["leaves"] and due < now + pause:
                await asyncio.sleep(due - now)
                cuts = [[2**depth, random.randrange(2), 80 - 10 * depth] for depth in range(MOST_CUTS)]
                self.sent[news["name"]] = time.perf_counter()
                news = await self.say(visitor, **seat, **ROUND, cuts=cuts)
            await asyncio.sleep(now + pause - time.perf_counter())

    async def projector(self, visitor: Visitor) -> None:
        self.began, pause = time.perf_counter(), self.poll_seconds("projector.js")
        room = await self.say(visitor, secret=self.secret, order="show", screen="grow", **ROUND)
        while len(room["trees"]) < self.n_phones:
            await asyncio.sleep(pause)
            room = await self.say(visitor, secret=self.secret, seen=room["version"]) or room
            for tree in room["trees"]:
                if sent := self.sent.pop(tree["name"], None):
                    self.delays["A tree reaches the projector"].append(time.perf_counter() - sent)

    async def give(self, url: str) -> None:
        async with AsyncExitStack() as connections, asyncio.TaskGroup() as tasks:
            teacher, *students = [
                await connections.enter_async_context(self.version.visitors.visiting(url))
                for _ in range(1 + self.n_phones)
            ]
            await teacher.open("room", {})
            self.code = (await self.say(teacher, secret=self.secret, order="open", simulating=False))["code"]
            await asyncio.gather(*(student.open("room", {"code": self.code}) for student in students))
            phones = [tasks.create_task(self.phone(student)) for student in students]
            await asyncio.sleep(2 * self.poll_seconds("phone.js"))
            await asyncio.wait_for(self.projector(teacher), self.seconds + PATIENCE_SECONDS)
            for phone in phones:
                phone.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--phones", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=30, help="The trees are sent within this time.")
    released.add_option(parser)
    options = parser.parse_args()
    print(f"{hardware()}; {options.phones} phones")
    for version in released.versions(options.beside):
        lecture = Lecture(version, options.phones, options.seconds)
        with serving(FOREST_LAB, version.folder) as server, sampling_memory(server.pid) as memory:
            asyncio.run(lecture.give(server.url))
        print(f"{version.name}: peak {max(memory):.0f} MB")
        for what, delays in {**lecture.delays, "One message and its answer": lecture.round_trips}.items():
            median, tail, slowest = np.percentile(delays, [50, 95, 100])
            print(f"  {what}: median {median:.2f} s, 95% {tail:.2f} s, slowest {slowest:.2f} s", flush=True)


if __name__ == "__main__":
    main()
