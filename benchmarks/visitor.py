"""Visitors without a browser, who speak Streamlit's websocket protocol and the app's routes."""

import asyncio
import gzip
import io
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import urlencode

import aiohttp
import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

DRAG_SECONDS = 0.4


@dataclass
class PlainVisitor:
    """For any Streamlit app with sliders."""

    socket: ClientConnection
    page: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    errors: int = 0
    first_picture: float | None = None
    """The seconds that the last run took to its first picture, or to its end if it had none."""
    downloaded: int = 0
    _sliders: dict[str, str] = field(default_factory=dict)
    _received: set[str] = field(default_factory=set)

    async def open(self, page: str, settings: Mapping[str, Any]) -> float:
        self.page, self.settings = page, dict(settings)
        return await self.run(ClientState())

    async def move(self, key: str, value: float) -> float:
        state = ClientState()
        state.widget_states.widgets.add(id=self._sliders[key]).double_array_value.data.append(value)
        return await self.run(state)

    async def run(self, state: ClientState) -> float:
        """The seconds until the script has finished."""
        state.page_name, state.query_string = self.page, urlencode(self.settings)
        # Like a browser, say which large messages need not be sent again.
        state.cached_message_hashes.extend(self._received)
        self._received = self._received if state.fragment_id else set()
        start, self.first_picture = time.perf_counter(), None
        await self.socket.send(BackMsg(rerun_script=state).SerializeToString())
        while True:
            message = ForwardMsg.FromString(received := await self.socket.recv(decode=False))
            self.downloaded += len(received)
            if message.metadata.cacheable or message.ref_hash:
                self._received.add(message.ref_hash or message.hash)
            self.errors += message.delta.new_element.HasField("exception") or message.HasField(
                "page_not_found"
            )
            ended = message.HasField("script_finished")
            finished = ended and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            if (self.shows_picture(message) or finished) and self.first_picture is None:
                self.first_picture = time.perf_counter() - start
            if finished:
                return time.perf_counter() - start

    def shows_picture(self, message: ForwardMsg) -> bool:
        element = message.delta.new_element
        if element.HasField("slider"):
            self._sliders[element.slider.id.rpartition("-")[2]] = element.slider.id
        return element.HasField("plotly_chart")


@dataclass
class Visitor(PlainVisitor):
    """For Forest Lab. It asks as assets/app/ does, but keeps no scene, so every move reaches the server."""

    http: aiohttp.ClientSession | None = None
    scene: dict[str, Any] = field(default_factory=dict)
    table: dict[str, str] = field(default_factory=dict)
    is_mounted: bool = False

    @property
    def sliders(self) -> dict[str, dict[str, Any]]:
        return {each["key"]: each for each in self.scene.get("widgets", []) if each["kind"] == "slider"}

    async def open(self, page: str, settings: Mapping[str, Any]) -> float:
        start = time.perf_counter()
        if not self.is_mounted:
            await super().open(page, settings)
        self.page, self.is_mounted, self.first_picture, status = page, True, None, 202
        while status == 202:
            status, content = await self.request("GET", f"scene/{page}", settings)
            reply = orjson.loads(content)
            scene = reply if status == 200 else reply.get("scene")
            if self.first_picture is None and (status != 202 or (scene and scene["pictures"])):
                self.first_picture = time.perf_counter() - start
        self.errors += status != 200
        if status == 200:
            self.scene, self.settings = reply, {"view": reply["step"].split("/")[1], **reply["link"]}
        return time.perf_counter() - start

    async def move(self, key: str, value: float) -> float:
        return await self.open(self.page, self.settings | {key: f"{value:g}"})

    async def stops(self, key: str, values: list[float], *, make: bool) -> None:
        """With `make`, two at a time, for as long as the start of a drag lasts."""
        waiting = iter(values)
        effort = {"prefetch": "idle", "draft": "true"} if make else {"prefetch": "cached"}

        async def fetch() -> None:
            for value in waiting:
                settings = self.settings | {key: f"{value:g}"} | effort
                while (await self.request("GET", f"scene/{self.page}", settings, reads=False))[0] == 202:
                    pass

        with suppress(TimeoutError):
            await (asyncio.wait_for(asyncio.gather(fetch(), fetch()), DRAG_SECONDS) if make else fetch())

    async def ask(self, what: str, code: str, **message: Any) -> tuple[Any, None]:
        """A message to a room."""
        status, content = await self.request("PUT", f"{what}/{code}", {}, orjson.dumps(message))
        assert status == 200, content
        return orjson.loads(content), None

    async def request(
        self, method: str, path: str, params: Mapping[str, Any], body: bytes | None = None, reads: bool = True
    ) -> tuple[int, bytes]:
        address = f"/api/{path}?{urlencode({**params, **self.table})}"
        async with self.http.request(method, address, data=body and io.BytesIO(body)) as response:
            content = await response.read()
        self.downloaded += len(content)
        return response.status, gzip.decompress(
            content
        ) if reads and "Content-Encoding" in response.headers else content


Kind = TypeVar("Kind", bound=PlainVisitor)


@asynccontextmanager
async def visiting(url: str, kind: type[Kind] = Visitor, **options: Any) -> AsyncIterator[Kind]:
    stream = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    async with connect(
        stream, max_size=None, ping_interval=None, open_timeout=300, proxy=None, **options
    ) as socket:
        visitor = kind(socket)
        # Uvicorn closes a connection after 5 idle seconds.
        connector = aiohttp.TCPConnector(limit=6, keepalive_timeout=3)
        async with aiohttp.ClientSession(url, connector=connector, auto_decompress=False) as visitor.http:
            yield visitor
