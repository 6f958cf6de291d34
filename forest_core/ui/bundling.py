"""The page's scripts as a whole: preloaded by the live page, and inlined in the offline file."""

import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from pathlib import PurePath

from forest_core.ui import static

_IMPORT = re.compile(r'^((?:import|\}).*?")(\.[^"]+)(?=";$)', re.MULTILINE)
_NEIGHBOUR = re.compile(r'new URL\("([^"]+)", import\.meta\.url\)')
_STYLE_URL = re.compile(r'(?<=url\(")\.[^"]+')


@cache
def index_html() -> bytes:
    """Streamlit's own, but our scripts start beside its scripts and not after them."""
    entry, *imported = map(static.url, _modules("app/main.js"))
    tags = [f'<link rel="modulepreload" href="{url}">' for url in imported]
    tags.append(f'<script type="module" src="{entry}"></script>')
    page = (static.STREAMLIT / "index.html").read_text("utf-8")
    # Ours comes first, so that it hears of Back before Streamlit does.
    return page.replace('<script type="module"', "\n".join([*tags, '<script type="module"']), 1).encode()


def offline_head() -> bytes:
    """All of an offline file but its lecture. Each file that it names becomes a data: URL."""
    modules = {name: _data_url("text/javascript", _standalone(name)) for name in _modules("offline/main.js")}
    # The charts leave room for labels in the app's own type, which comes with Streamlit.
    font = _data_url(
        "font/woff2", next(static.STREAMLIT.glob("static/media/SourceSansVF-Upright*")).read_bytes()
    )
    plotly = b64encode(static.compressed("plotly.js", static.plotly)).decode()
    styles = "\n".join(map(_styles, ("app/app.css", "app/overview.css", "offline/offline.css")))
    return f"""<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="{_inlined("icon.svg")}">
<style>@font-face {{ font-family: "Source Sans"; font-weight: 200 900; src: url("{font}"); }}
{styles}</style>
<script type="importmap">{json.dumps({"imports": modules})}</script>
<script type="text/plain" id="plotly">{plotly}</script>
<script type="module">import "offline/main.js";</script>
<noscript>This lecture needs JavaScript. Open the file in a browser.</noscript>""".encode()


def _modules(entry: str) -> list[str]:
    """The entry, and then all that it imports."""
    names = [entry]
    for name in names:
        imported = {_beside(name, relative) for _, relative in _IMPORT.findall(_text(name))}
        names.extend(sorted(imported - set(names)))
    return names


def _standalone(name: str) -> bytes:
    """Nothing can be relative to a data: URL, so imports go by the import map's names."""
    code = _IMPORT.sub(lambda found: found[1] + _beside(name, found[2]), _text(name))
    code = code.replace("import(`../", "import(`")  # A panel's module, which stage.js names as it runs.
    return _NEIGHBOUR.sub(lambda found: f'"{_inlined(_beside(name, found[1]))}"', code).encode()


def _styles(name: str) -> str:
    return _STYLE_URL.sub(lambda found: _inlined(_beside(name, found[0])), _text(name))


def _text(name: str) -> str:
    return static.files()[name].decode().replace("\r\n", "\n")


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _inlined(name: str) -> str:
    return _data_url(static.MEDIA_TYPES[PurePath(name).suffix], static.files()[name])


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
