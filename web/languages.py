"""The language of each phone: the one that was chosen on it, or else its browser's, or else the event's."""

import re

from starlette.requests import Request

from desk.hall.languages import language_in
from domain.basics.language import Language
from web.live import Live

#: Browsers have three codes for Norwegian.
_SAME_AS = {"no": "nb", "nn": "nb"}


def _accepted(header: str) -> list[str]:
    """The codes in an `Accept-Language` header, the most wanted first. `pt-BR` also stands for `pt`."""
    found = re.findall(r"([a-z]{2,3})(?:-(\w+))?[\w-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?", header[:400].lower())
    codes = []
    for code, region, weight in sorted(found, key=lambda language: -float(language[2] or 1)):
        if float(weight or 1):
            codes += [f"{code}_{region.upper()}", code, _SAME_AS.get(code, code)]
    return codes


def language_of(live: Live, request: Request) -> Language:
    chosen = request.query_params.get("language", ""), request.cookies.get("language", "")
    wanted = (*chosen, *_accepted(request.headers.get("accept-language", "")), live.event.setup.language)
    return language_in(live.desk.path.parent, next((code for code in wanted if code in live.languages), "en"))
