"""The user's own settings for a club's website, as a form and as a command take them."""

import os
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from domain.basics.fields import YES_NO, Field, Kind, optional, read_fields
from store import user_settings

_TEXT = optional(Kind("a line of text", str), "")
FIELDS = [
    Field("folder", "Folder", _TEXT, "Where the site is written. Empty: the folder site in the club's"),
    Field("upload", "Upload command", _TEXT, "Run in that folder, such as: rsync -r --delete ./ me@host:www/"),
    Field("follow", "Follow open events", YES_NO, "The desk keeps the site current, a few seconds behind"),
]


def change(place: Path, typed: Mapping[str, str]) -> str:
    """Saves the settings, and says so."""
    values = read_fields(FIELDS, typed)
    if values.get("folder"):
        values["folder"] = os.path.abspath(place / os.path.expanduser(values["folder"]))
    user_settings.set_publishing(place, replace(user_settings.publishing(place), **values))
    return "Saved the website's settings, for you on this computer."
