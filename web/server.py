"""Starting and ending the server."""

import asyncio
import gc
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from desk.event import EventDesk
from domain.basics import limits
from store import networks
from store.served import Served, serving
from web import address
from web.connections import Connection
from web.live import Live
from web.loop import new_loop
from web.site import site

#: Connections for phones that are loading a page or sending a request, beside those that follow a page.
_SPARE_CONNECTIONS = 2000


def fit_the_process() -> None:
    """Tunes the server's process: it runs all day, holds a connection for each phone, and yields to the desk."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    if sys.platform == "win32":
        return
    import resource

    os.nice(10)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = limits.FOLLOWERS + 2 * _SPARE_CONNECTIONS
    with suppress(ValueError, OSError):
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def serve(
    path: Path,
    host: str | None,
    port: int,
    takes_requests: bool,
    ready: Callable[[Served], None],
    until: Callable[[], object] | None = None,
) -> None:
    """Serves an event until the process is interrupted or `until` returns. No `host` means the local network."""
    live = Live(EventDesk.open(path), takes_requests)
    with address.listening(host or networks.only_address(), port) as socket:
        bound_to, port, *_ = socket.getsockname()
        where = address.notice(bound_to, port, takes_requests)
        config = uvicorn.Config(
            site(live),
            http=Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=limits.FOLLOWERS + _SPARE_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)

        def end_after(wait: Callable[[], object]) -> None:
            wait()
            server.should_exit = True

        async def run() -> None:
            following = asyncio.create_task(live.follow(lambda: server.should_exit))
            following.add_done_callback(lambda _: setattr(server, "should_exit", True))
            await server.serve([socket])
            await following

        if until:
            threading.Thread(target=end_after, args=[until], daemon=True).start()
        with serving(live.desk.path, where), suppress(KeyboardInterrupt):
            ready(where)
            with asyncio.Runner(loop_factory=new_loop) as runner:
                runner.run(run())
