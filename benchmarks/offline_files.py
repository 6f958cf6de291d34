"""The size of each ready-made offline file, and the CPU time that it takes with no scenes kept, and again."""

from time import process_time

from forest_core.classroom.lectures import core_lecture
from forest_core.classroom.plans import DEMO, LECTURE
from forest_core.runtime.cache import MEGABYTE, SHARED
from forest_core.ui.offline import page_of
from forest_core.ui.server.scenes import SCENES

if __name__ == "__main__":
    for lecture in DEMO, LECTURE, core_lecture():
        SHARED.clear()
        SCENES.clear()
        for run in "cold", "again":
            start = process_time()
            size = len(page_of(lecture).encode()) / MEGABYTE
            print(f"{lecture.title}, {run}: {size:.1f} MB in {process_time() - start:.1f} s")
