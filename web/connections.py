"""A connection that asks nothing is closed. uvicorn's own limit only begins after a first answer."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from domain.basics import limits


class Connection(H11Protocol):
    _deadline: asyncio.TimerHandle | None = None

    def _await_a_request(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(limits.SILENT_SECONDS, self._close_if_silent)

    def _close_if_silent(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_a_request()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._await_a_request()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._deadline:
            self._deadline.cancel()
