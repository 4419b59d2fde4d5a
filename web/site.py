"""The addresses that the server answers. No part of an address is ever used as a file's name."""

import asyncio
import json
import os
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from urllib.parse import urlencode

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from desk.phones.inbox import InboxFull
from domain.basics import limits
from domain.basics.language import marked, speaking, tr, worded
from domain.basics.refusal import Refusal
from reports.phones import personal
from reports.render.html import templates
from store import crash
from web import pages, sending, visitors
from web.answers import answers_page
from web.frame import render
from web.guards import HEADERS, Guard, address_of, form_of, number_in, phone_of
from web.languages import language_of
from web.live import Content, Live
from web.own_page import own_page
from web.visitors import Visitor

#: A phone that follows a page is answered when it changes, or after this long, before a router drops the line.
_HOLD_SECONDS = 25
_A_YEAR = 365 * 24 * 3600
_ASSETS = {
    "style.css": ("text/css", ("style.css", "phone.css")),
    "live.js": ("text/javascript", ("page.js", "following.js", "sending.js")),
}
_NOT_SAVED = marked("The request could not be saved. Please go to the desk.")

PageMaker = Callable[[Request], Content]
Endpoint = Callable[[Request], Awaitable[Response]]


def _remember(response: Response, key: str, value: str) -> Response:
    response.set_cookie(key, value, _A_YEAR, httponly=True, samesite="lax")
    return response


def _visitor(live: Live, request: Request) -> Visitor:
    return visitors.visitor(live, phone_of(request), request.cookies.get("player", ""))


def _own_names(live: Live, visitor: Visitor) -> str:
    """The names that the page's script marks as the visitor's, as JSON."""
    return json.dumps([] if visitor.person is None else personal.own_names(live.event, visitor.person))


async def _changed(live: Live, page: PageMaker, request: Request) -> Response:
    """Answers with the page's content as soon as that differs from what the phone has."""
    if live.followers >= limits.FOLLOWERS:
        raise HTTPException(503, tr("Too many phones are following. Load the page again for news."))
    live.followers += 1
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_HOLD_SECONDS):
                while not live.is_ending:
                    change, content = live.next_change(), page(request)
                    if content.mark != request.query_params["after"]:
                        headers = {**HEADERS, "X-Mark": content.mark, "X-Me": _own_names(live, _visitor(live, request))}
                        if "gzip" in request.headers.get("accept-encoding", ""):
                            return HTMLResponse(content.packed, headers=headers | {"Content-Encoding": "gzip"})
                        return HTMLResponse(content.html, headers=headers)
                    await change.wait()
    finally:
        live.followers -= 1
    return Response(status_code=503 if live.is_ending else 204, headers=HEADERS)


async def _show(live: Live, page: PageMaker, request: Request) -> Response:
    if "after" in request.query_params:
        return await _changed(live, page, request)
    live.catch_up()
    visitor = _visitor(live, request)
    name, me = live.event.setup.name, _own_names(live, visitor)
    languages = [
        (f"?{urlencode({**request.query_params, 'language': code})}", code, title)
        for code, title in live.languages.items()
    ]
    html = render("shell.html", title=name, content=page(request), me=me, now=round(time.time()), languages=languages)
    response = HTMLResponse(html, headers=HEADERS)
    if visitor.person is not None:
        _remember(response, "player", visitors.cookie(live, visitor.person, visitor.since))
    return _remember(response, "phone", visitor.phone or os.urandom(8).hex())


async def _asset(kind: str, text: str, _: Request) -> Response:
    return Response(text, headers=HEADERS | {"Cache-Control": "max-age=600"}, media_type=kind)


async def _calendar(live: Live, request: Request) -> Response:
    live.catch_up()
    person = _visitor(live, request).person if "mine" in request.query_params else None
    return Response(pages.calendar(live, person), headers=HEADERS, media_type="text/calendar")


async def _choose(live: Live, request: Request) -> Response:
    mark = (await form_of(request)).get("player", "")
    live.catch_up()
    person, visitor = live.person_marked(mark), _visitor(live, request)
    if person is None:
        raise HTTPException(409, tr("The entry list has changed. Find your name again."))
    since = visitor.since if visitor.person == person else len(live.desk.journal.entries)
    return _remember(RedirectResponse("/", 303, HEADERS), "player", visitors.cookie(live, person, since))


async def _send(live: Live, request: Request) -> Response:
    if not live.takes_requests:
        raise HTTPException(403, tr("This event takes no requests from phones. Please go to the desk."))
    fields = await form_of(request)
    live.catch_up()
    visitor = _visitor(live, request)
    if not visitor.phone:
        raise HTTPException(400, tr("Sending needs cookies, so that the answer finds your phone."))
    if not live.desk.path.exists():
        raise HTTPException(503, _NOT_SAVED)
    try:
        sending.send(live, visitor, address_of(request), fields)
    except Refusal as refusal:
        # Any other reason names the desk's files.
        raise HTTPException(503, str(refusal) if isinstance(refusal, InboxFull) else _NOT_SAVED) from None
    return RedirectResponse("/", 303, HEADERS)


async def _refused(live: Live, request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        crash.record(error)
        error = HTTPException(500, marked("Something went wrong. Please go to the desk."))
    unknown = {404: marked("There is no such page."), 405: marked("This page takes no such request.")}
    with speaking(language_of(live, request)):
        html = render("refused.html", title="Rondel", why=worded(unknown.get(error.status_code, error.detail)))
    return HTMLResponse(html, error.status_code, {**HEADERS, **(error.headers or {})})


def site(live: Live) -> Starlette:
    guard = Guard()

    def route(path: str, endpoint: Endpoint, method: str = "GET") -> Route:
        async def guarded(request: Request) -> Response:
            with speaking(language_of(live, request)):
                guard.admit(request)
                response = await endpoint(request)
            chosen = request.query_params.get("language")
            return _remember(response, "language", chosen) if chosen in live.languages else response

        return Route(path, guarded, methods=[method])

    def own(choosing: bool, request: Request) -> Content:
        return own_page(live, _visitor(live, request), choosing)

    def answers(request: Request) -> Content:
        asked, visitor = request.query_params, _visitor(live, request)
        against = number_in(asked, "against") if "against" in asked else None
        page = answers_page(live, visitor.person, number_in(asked, "section"), against)
        return page or own_page(live, visitor)

    def report(name: str, request: Request) -> Content:
        asked = request.query_params
        part = {key: number_in(asked, key) for key in ("section", "stage", "round") if key in asked}
        return pages.report_page(live, name, **part)

    routes = [
        route("/", partial(_show, live, partial(own, False))),
        route("/names", partial(_show, live, partial(own, True))),
        *(route(f"/{name}", partial(_show, live, partial(report, name))) for name in pages.REPORTS),
        route("/answers", partial(_show, live, answers)),
        route("/calendar.ics", partial(_calendar, live)),
        route("/choose", partial(_choose, live), "POST"),
        route("/send", partial(_send, live), "POST"),
    ]
    for name, (kind, parts) in _ASSETS.items():
        text = "\n".join(templates("web").get_template(part).render() for part in parts)
        routes.append(route(f"/{name}", partial(_asset, kind, text)))
    refused = partial(_refused, live)
    app = Starlette(routes=routes, exception_handlers={HTTPException: refused, Exception: refused})
    app.router.redirect_slashes = False
    return app
