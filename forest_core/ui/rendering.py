"""Finished scenes, cached by their settings: kilobytes, where their forests are megabytes."""

import hashlib
from collections.abc import Callable, Iterator
from time import monotonic, sleep

from forest_core.classroom.course import View, core_path, pages
from forest_core.lab.lesson import Step
from forest_core.lab.stage import Stage
from forest_core.model.trees import has_grown
from forest_core.runtime import heap
from forest_core.runtime.cache import MEGABYTE, Store
from forest_core.runtime.progress import watched_by
from forest_core.runtime.scheduler import SCHEDULER
from forest_core.runtime.uploads.table import Upload
from forest_core.ui import wire

Report = Callable[[float, str, bytes | None], None]
"""Hears the share that is done, what the work is, and any new early scene."""

SHARED = Store(16 * MEGABYTE)
_course: dict[bytes, bytes] = {}
"""The starting values of the core path, at every stop of their main sliders. No load pushes these out."""

QUIET_SECONDS = 0.4
IDLE_SECONDS = 2.0


def store_of(upload: Upload | None) -> Store:
    """Whoever has a table sees it among the data sets, so all their scenes stay with that table."""
    return upload.store if upload else SHARED


def key_of(view: View, *more: str) -> bytes:
    """Of one size, however long the link."""
    return hashlib.sha256(repr([view.step.name, sorted(view.settings.items()), more]).encode()).digest()


def get_cached(view: View, upload: Upload | None) -> bytes | None:
    key = key_of(view)
    return (upload is None and _course.get(key)) or store_of(upload).peek(key)


def render(view: View, upload: Upload | None, report: Report | None = None) -> bytes:
    """The scene as gzipped JSON."""
    stage = Stage(*view, upload)
    if report:
        with watched_by(_early_scenes(stage, report)):
            view.step.play(stage)
    else:
        view.step.play(stage)
    scene = wire.gzipped(wire.scene_json(view.step, stage.scene))
    store_of(upload).put(key_of(view), scene)
    return scene


class _DraftReadyError(Exception):
    pass


def render_draft(view: View, upload: Upload | None, report: Report) -> bytes:
    """The scene as it stands when long work follows its first pictures. If none does, it is whole."""
    store, key, stage = store_of(upload), key_of(view, "draft"), Stage(*view, upload)

    def watcher(share: float, text: str) -> None:
        if stage.scene.pictures:
            raise _DraftReadyError
        report(share, text, None)

    if found := store.peek(key):
        return found
    try:
        with watched_by(watcher):
            view.step.play(stage)
        key, marks = key_of(view), {}
    except _DraftReadyError:
        marks = {"isDraft": True}
    scene = wire.gzipped(wire.scene_json(view.step, stage.scene, is_whole=not marks) | marks)
    store.put(key, scene)
    return scene


def _early_scenes(stage: Stage, report: Report) -> Callable[[float, str], None]:
    """The words go ahead of a slow picture, and then each picture as it sharpens."""
    shown, has_sent = stage.scene.pictures, False
    # Until the kernel is loaded, the first piece may take seconds.
    due = monotonic() + (QUIET_SECONDS if has_grown() else 0)

    def watcher(share: float, text: str) -> None:
        nonlocal shown, has_sent
        early = None
        if stage.scene.pictures is not shown or (not has_sent and monotonic() >= due):
            early = wire.dumps(wire.scene_json(stage.step, stage.scene, is_whole=False))
            shown, has_sent = stage.scene.pictures, True
        report(share, text, early)

    return watcher


def warm() -> None:
    """Work through the course, starting on a scene only while no visitor needs the server."""
    for view in _course_views():
        while SCHEDULER.idle_seconds < IDLE_SECONDS:
            sleep(0.25)
        _course[key_of(view)] = get_cached(view, None) or render(view, None)
    heap.freeze()
    heap.trim()


def _course_steps() -> list[Step]:
    return [*pages()[""].steps.values(), *core_path(), *pages()["playground"].steps.values()]


def _course_views() -> Iterator[View]:
    """Every step as it opens, and then their stops."""
    steps = _course_steps()
    yield from (View(step, {}) for step in steps)
    for step in steps:
        scene = step.scene({})
        yield View(step, scene.link)
        if slider := wire.main_slider(step, scene):
            control = scene.controls[slider.key]
            yield from (View(step, scene.link | {slider.key: control.spell(stop)}) for stop in slider.stops)
