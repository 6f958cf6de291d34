"""The files that a browser loads. Their addresses name the release, so it may keep them for good."""

import gzip
import hashlib
import threading
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from forest_core.cli import app_path

ASSETS = app_path().with_name("assets")
PLOTLY = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
STREAMLIT = Path(str(distribution("streamlit").locate_file("streamlit/static")))
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}

_compressed: dict[str, bytes] = {}
_compressing = threading.RLock()


@cache
def files() -> dict[str, bytes]:
    """Read once, because a host may replace them under the running server."""
    paths = sorted(path for path in ASSETS.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(ASSETS).as_posix(): path.read_bytes() for path in paths}


@cache
def release() -> str:
    """It changes with anything that could change a script or a scene."""
    source = [path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))]
    versions = [distribution(name).version.encode() for name in ("plotly", "streamlit")]
    return hashlib.sha256(b"".join([*files().values(), *source, *versions])).hexdigest()[:12]


def plotly() -> bytes:
    """The first line has Chromium compile it while it arrives. Piece by piece, that takes seconds."""
    return b"//# allFunctionsCalledOnLoad\n" + PLOTLY.read_bytes()


def url(name: str) -> str:
    """Relative to any page."""
    return f"api/assets/{release()}/{name}"


def compressed(name: str, content: Callable[[], bytes]) -> bytes:
    """Done once, however many visitors arrive together."""
    if name not in _compressed:
        with _compressing:
            _compressed[name] = _compressed.get(name) or gzip.compress(content(), 6, mtime=0)
    return _compressed[name]
