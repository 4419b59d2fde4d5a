"""What is turned away before any page is made: other sites, other names, floods and oversized requests."""

import asyncio
import ipaddress
import re
import socket
import time
from collections import Counter
from contextlib import suppress
from urllib.parse import parse_qsl

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from domain.basics import limits
from domain.basics.language import marked, tr

#: A page loads nothing from elsewhere, runs no script but ours, and shows in no other site's frame.
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
NOT_UNDERSTOOD = marked("That request was not understood. Load the page again.")
_BODY_SECONDS = 5
_MOST_FIELDS = 40


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def phone_of(request: Request) -> str:
    """The mark that a phone's cookie holds. It is empty until the phone has been given one."""
    mark = request.cookies.get("phone", "")
    return mark if re.fullmatch("[0-9a-f]{16}", mark) else ""


class _Allowance:
    """A limit on requests a minute. `most` is the limit for one phone, and the limit for one address."""

    def __init__(self, most: tuple[int, int]) -> None:
        self._most, self._since, self._used = most, time.monotonic(), Counter[str]()

    def spend(self, request: Request) -> None:
        if time.monotonic() - self._since > 60:
            self._since, self._used = time.monotonic(), Counter()
        phone, address = phone_of(request), address_of(request)
        known = {who: most for who, most in zip((phone, address), self._most, strict=True) if who}
        # What is refused is not counted, so that one phone cannot use up the hall's share.
        if any(self._used[who] >= most for who, most in known.items()):
            raise HTTPException(429, tr("That is too many at once. Try again in a minute."), {"Retry-After": "60"})
        self._used.update(known.keys())


class Guard:
    def __init__(self) -> None:
        hostname = socket.gethostname().lower()
        self._names = {"localhost", hostname, f"{hostname}.local"}
        self._pages, self._requests = _Allowance(limits.PAGES_A_MINUTE), _Allowance(limits.REQUESTS_A_MINUTE)

    def _is_ours(self, host: str) -> bool:
        """Whether a request names this machine. Another site could point its own name here, and then pass for ours."""
        name = re.sub(":[0-9]{1,5}$", "", host).strip("[]").lower()
        with suppress(ValueError):
            return bool(ipaddress.ip_address(name))
        return name in self._names

    def admit(self, request: Request) -> None:
        host = request.headers.get("host", "")
        if not self._is_ours(host):
            raise HTTPException(421, tr("Use the address that the desk shows."))
        if request.method != "POST":
            return self._pages.spend(request)
        if request.headers.get("origin") != f"http://{host}":
            raise HTTPException(403, tr("A request can only be sent from the event's own page."))
        return self._requests.spend(request)


async def form_of(request: Request) -> QueryParams:
    too_large = HTTPException(
        413, tr("A request can have at most {most} bytes.", most=limits.REQUEST_BYTES), {"Connection": "close"}
    )
    if int(request.headers.get("content-length", 0)) > limits.REQUEST_BYTES:
        raise too_large
    if not request.headers.get("content-type", "").startswith("application/x-www-form-urlencoded"):
        raise HTTPException(415, NOT_UNDERSTOOD)
    body = b""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.REQUEST_BYTES:
                    raise too_large
        return QueryParams(parse_qsl(body.decode(), errors="strict", max_num_fields=_MOST_FIELDS))
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(
            408, tr("The request did not arrive whole. Send it again."), {"Connection": "close"}
        ) from None
    except ValueError:
        raise HTTPException(400, NOT_UNDERSTOOD) from None


def number_in(fields: QueryParams, key: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", fields.get(key, "")):
        raise HTTPException(400, NOT_UNDERSTOOD)
    return int(fields[key])
