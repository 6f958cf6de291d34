"""What the server holds for each token. The tab keeps its own copy, so an idle session can be dropped."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from forest_core.runtime import heap
from forest_core.runtime.jobs import Job
from forest_core.runtime.memory import BUDGET
from forest_core.runtime.uploads import queues
from forest_core.runtime.uploads.files import MOST_TABLE_BYTES, MOST_TO_READ, File
from forest_core.runtime.uploads.loading import Loaded, Refusal
from forest_core.runtime.uploads.table import Upload
from forest_core.tables.limits import IDLE_MINUTES, IDLE_MINUTES_WHEN_FULL, MAX_BYTES

SPARE_FILES = 2
"""Besides those of the table: a file that is being read or was refused, and its new rows."""
_SESSION_BYTES = 20_000


class UploadSession:
    """The table that was loaded before stays until another has succeeded. Only the event loop uses this."""

    def __init__(self) -> None:
        BUDGET.claim(self, _SESSION_BYTES)
        self.files: dict[str, File] = {}
        self.loaded: Loaded | None = None
        self.version: str | None = None
        self.asked: dict[str, Any] = {}
        """The request that made the table. It names the files."""
        self.last_used = 0.0
        self._pending: tuple[str, Job[Loaded | Refusal]] | None = None

    def add(self, file_id: str, file: File) -> None:
        self.files[file_id] = file
        for spare in self._spare_files()[:-SPARE_FILES]:
            del self.files[spare]

    def job_for(self, version: str) -> Job[Loaded | Refusal] | None:
        """The one that is making this version, unless it has stopped."""
        if self._pending and self._pending[0] == version and not self._pending[1].future.cancelled():
            return self._pending[1]
        return None

    def start(self, version: str, to_read: int, work: queues.Work) -> Job[Loaded | Refusal]:
        self.cancel()
        self._pending = version, queues.enqueue(to_read, work)
        return self._pending[1]

    def finish(self, job: Job[Loaded | Refusal], asked: dict[str, Any]) -> None:
        """Take a finished job's table, unless a later request has overtaken it."""
        if self._pending and self._pending[1] is job:
            version, outcome, self._pending = self._pending[0], job.future.result(), None
            if isinstance(outcome, Loaded):
                self.loaded, self.version, self.asked = outcome, version, asked
                for spare in self._spare_files():
                    del self.files[spare]

    def cancel(self) -> None:
        if self._pending:
            self._pending[1].cancel()
        self._pending = None

    def _spare_files(self) -> list[str]:
        return [
            each for each in self.files if each not in (self.asked.get("file"), self.asked.get("newRows"))
        ]


class UploadSessions:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._sessions: dict[str, UploadSession] = {}
        self._clock = clock

    def open(self, token: str) -> UploadSession:
        if token not in self._sessions:
            self._sessions[token] = UploadSession()
        self._sessions[token].last_used = self._clock()
        return self._sessions[token]

    def upload(self, token: str, version: str) -> Upload | None:
        session = self._sessions.get(token)
        if session is None or session.loaded is None or session.version != version:
            return None
        session.last_used = self._clock()
        return session.loaded.upload

    def drop(self, token: str) -> None:
        if token in self._sessions:
            self._sessions.pop(token).cancel()
            heap.trim()

    def make_room(self, file_size: int) -> None:
        """If a file of this size and its table might not fit, sessions count as idle sooner."""
        if not BUDGET.has_room(file_size + MOST_TABLE_BYTES, MOST_TO_READ * file_size // MAX_BYTES):
            self.drop_idle(IDLE_MINUTES_WHEN_FULL)

    def drop_idle(self, minutes: float = IDLE_MINUTES) -> None:
        since = self._clock() - 60 * minutes
        for token in [token for token, session in self._sessions.items() if session.last_used < since]:
            self.drop(token)


SESSIONS = UploadSessions()
