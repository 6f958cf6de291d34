"""CPU seconds for every step at its preset and at its dearest corners, against the budget for one forest.

python -m benchmarks.corners [address ...]
"""

import sys
import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from benchmarks.servers import hardware
from forest_core.classroom.course import all_steps, step_named
from forest_core.lab.budget import FOREST_SECONDS
from forest_core.lab.lesson import Step
from forest_core.runtime.cache import SHARED
from forest_core.runtime.progress import watched_by
from tests.scenes import FORMS, slowest_corners


def cost(step: Step, settings: Mapping[str, Any]) -> tuple[float, float]:
    """The whole, and the longest stretch with no word of progress."""
    SHARED.clear()
    reports = [time.process_time()]
    with watched_by(lambda *_: reports.append(time.process_time()), sharpens=False):
        step.scene(settings)
    gaps = np.diff([*reports, time.process_time()])
    return gaps.sum(), gaps.max()


def main() -> None:
    print(hardware())
    step_named("playground/boundary").scene({})
    print(f"{'step':30}{'preset':>7}{'corner':>8}{'/ budget':>10}{'silence':>9}")
    for step in all_steps():
        if step.address not in FORMS and step.address in (sys.argv[1:] or [step.address]):
            whole, silence = np.max([cost(step, corner) for corner in slowest_corners(step)], axis=0)
            preset, _ = cost(step, step.preset)
            print(
                f"{step.name:30}{preset:7.2f}{whole:8.1f}{whole / FOREST_SECONDS:10.2f}{silence:9.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
