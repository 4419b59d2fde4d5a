"""The server's event loop."""

import asyncio
import socket
import sys
from typing import Any

if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        """Keeps listening when a phone hangs up before its connection is accepted. Python's own stops for good."""

        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(self._next_connection(listener))

        async def _next_connection(self, listener: socket.socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError:
                    if listener.fileno() == -1:
                        raise
                    await asyncio.sleep(0.01)

    def _unless_a_connection_broke(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if not isinstance(context.get("exception"), OSError):
            loop.default_exception_handler(context)


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # The other kind of loop holds only 512 connections there.
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_unless_a_connection_broke)
        return loop
    return asyncio.new_event_loop()
