"""Serving the preview on loopback, to its own page and nobody else."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import jinja2
import uvicorn
import watchfiles
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from figreel.authoring.timeline import Cue
from figreel.errors import FigreelError, UsageError
from figreel.preview.session import Session

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]

_PAGE = Path(__file__).with_name("page.html")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; connect-src 'self'; img-src data:; "
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def serve(session: Session, port: int, announce: Callable[[str], object]) -> None:
    """Serve until Ctrl-C, after passing the address to `announce`. Port 0 means any free port."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise UsageError(
            f"Cannot listen on port {port}: {error.strerror}. Try another --port."
        ) from None
    with listener, ThreadPoolExecutor(1) as scene_thread:
        # Accepted connections inherit this. Without it a short reply can wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        app = _Preview(session, scene_thread, port).app
        announce(f"http://127.0.0.1:{port}/")
        config = uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=2, ws="none")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
        scene_thread.submit(session.close)


class _Preview:
    def __init__(self, session: Session, scene_thread: ThreadPoolExecutor, port: int) -> None:
        self._session, self._scene_thread = session, scene_thread
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}
        self._version = 0
        self._changed = asyncio.Event()
        routes = [
            Route("/", self._own_page_only(self._page)),
            Route("/changes", self._own_page_only(self._changes)),
            Route("/scene", self._own_page_only(self._scene), methods=["POST"]),
            Route("/frame", self._own_page_only(self._frame), methods=["POST"]),
        ]
        self.app = Starlette(routes=routes, lifespan=self._watching)

    def _own_page_only(self, handler: Handler) -> Handler:
        async def guarded(request: Request) -> Response:
            # Another host name means that someone has pointed their domain at this machine.
            host = request.headers.get("host")
            is_own = (
                host in self._hosts
                and request.headers.get("origin", f"http://{host}") == f"http://{host}"
                and request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
            )
            try:
                response = await handler(request) if is_own else PlainTextResponse("Forbidden", 403)
            except FigreelError as error:
                response = PlainTextResponse(str(error), 422)
            response.headers.update(_HEADERS)
            return response

        return guarded

    async def _page(self, request: Request) -> Response:
        script = _PAGE.with_suffix(".js").read_text("utf-8")
        return HTMLResponse(jinja2.Template(_PAGE.read_text("utf-8")).render(script=script))

    async def _changes(self, request: Request) -> Response:
        """Answers when the files change, or after a second so that Ctrl-C need not wait."""
        if request.query_params.get("since") == str(self._version):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), 1)
        return JSONResponse(self._version)

    async def _scene(self, request: Request) -> Response:
        values, style, _ = await _read_selection(request)
        return JSONResponse(
            await self._on_scene_thread(lambda: self._session.describe(values, style))
        )

    async def _frame(self, request: Request) -> Response:
        selection = await _read_selection(request)

        def raw() -> Response:
            # Uncompressed: over loopback that is quicker than any image format.
            pixels = self._session.frame(*selection)
            return Response(pixels.tobytes(), headers={"X-Width": str(pixels.shape[1])})

        return await self._on_scene_thread(raw)

    async def _on_scene_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._scene_thread.submit(work))

    @asynccontextmanager
    async def _watching(self, app: Starlette) -> AsyncIterator[None]:
        stop = asyncio.Event()
        watcher = asyncio.create_task(self._watch(stop))
        yield
        stop.set()
        await watcher

    async def _watch(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            folders = await self._on_scene_thread(self._session.folders)
            # An event only prompts a comparison of the files. So does the time-out, which
            # catches a file that was saved while one watcher was being replaced by the next.
            events = watchfiles.awatch(
                *folders,
                recursive=False,
                step=15,
                rust_timeout=300,
                yield_on_timeout=True,
                stop_event=stop,
            )
            with suppress(FileNotFoundError):
                async for _ in events:
                    if await self._on_scene_thread(self._session.reload_if_changed):
                        self._version += 1
                        self._changed.set()
                        self._changed = asyncio.Event()
                    elif folders != await self._on_scene_thread(self._session.folders):
                        break


async def _read_selection(request: Request) -> tuple[dict[str, str], str | None, Cue]:
    """The field values, the style and the cue that are selected on the page."""
    try:
        body: Any = await request.json()
        position, step = body.get("cue", (0, 0))
        values = {str(name): str(value) for name, value in body.get("values", {}).items()}
        return values, body.get("style") and str(body["style"]), Cue(float(position), int(step))
    except (ValueError, TypeError, AttributeError, OverflowError):
        raise UsageError("The request is not one that the preview page sends.") from None
