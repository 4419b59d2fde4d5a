"""The language of what the players read, as a setting of a club and of an event."""

import re

from domain.basics.fields import Kind, require
from domain.basics.language import LANGUAGES
from domain.basics.text import listing
from domain.model.setup import LANGUAGE_CODE

_BY_NAME = dict(zip("english norwegian swedish german dutch french spanish russian".split(), LANGUAGES, strict=True))


def _read(text: str) -> str:
    language, _, region = text.lower().replace("-", "_").partition("_")
    code = {**_BY_NAME, "no": "nb"}.get(language, language) + (f"_{region.upper()}" if region else "")
    require(re.fullmatch(LANGUAGE_CODE, code))
    return code


LANGUAGE = Kind(listing(LANGUAGES, "or", 99), _read, str, LANGUAGES)
LANGUAGE_HINT = "For paper, the display and the web. nb is Norwegian, sv Swedish, nl Dutch"
