"""A made-up language: every message in Greek letters, so that any Latin letter which is left stands out."""

import re
from functools import cache
from pathlib import Path

from babel.messages import Catalog

from reports.languages import update

#: Its dates are those of Greek.
CODE = "el"
_IN_GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "αβψδεφγηιξκλμνοπϙρστυϝωχζϡΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΥϜΩΧΖϠ"
)
in_the_source = cache(update.in_the_source)


def in_greek(text):
    return "".join(part if part.startswith("{") else part.translate(_IN_GREEK) for part in re.split(r"(\{\w+\})", text))


def add_to_the_club(folder="."):
    catalogue = Catalog(CODE)
    for message in in_the_source():
        if message.id:
            string = tuple(map(in_greek, message.id)) if message.pluralizable else in_greek(message.id)
            catalogue.add(message.id, string, context=message.context)
    Path(folder, "languages").mkdir(exist_ok=True)
    update.write(catalogue, Path(folder, "languages", f"{CODE}.po"))


def english_in(text, typed):
    """The words in Latin letters that are neither notation nor among those that were `typed`."""
    own = set(re.findall(r"[^\W\d_]+", typed.lower()))
    notation = r"(?<=[0-9½+=·-])(bg|[gftup])\b|(?<![^\W_])([fHFK]|[A-Z]{2,5}(/[CM]1)?|[A-Z]{1,2}[0-9]*)(?![^\W_])"
    words = re.findall(r"[^\W\d_]*[A-Za-z][^\W\d_]*…?", re.sub(notation, " ", text))
    # A name that is cut short ends in dots.
    return {word for word in words if word.lower() not in own and not word.endswith("…")}
