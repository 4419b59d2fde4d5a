"""The languages that a club has: Rondel's own, with what the club has corrected or added in its folder."""

import io
import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import reports.languages
from domain.basics.change import Change
from domain.basics.language import ENGLISH, LANGUAGES, Language
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.club.facts import SetupChanged
from domain.model.facts.setup import EventChanged
from domain.model.setup import LANGUAGE_CODE
from store import disk

if TYPE_CHECKING:
    from babel.messages import Catalog

_BUNDLED = Path(reports.languages.__file__).parent
_MOST_BYTES = 2_000_000


def own_file(folder: Path, code: str) -> Path:
    return folder / "languages" / f"{code}.po"


def _read(path: Path) -> "Catalog":
    from reports.languages import catalogue

    try:
        if path.stat().st_size > _MOST_BYTES:
            raise Refusal(f"{path.name} is too large for a language; it can have at most 2 MB.")
        return catalogue.read(path.read_bytes(), path.stem, path.name)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {disk.cause(error)}.") from None


@lru_cache(maxsize=32)
def _loaded(code: str, club_file: Path | None, changed: float) -> Language:
    """`changed` is the time of the club's file, so that a correction is read at once."""
    from reports.languages.catalogue import Translated

    bundled = [_read(_BUNDLED / f"{code}.po")] if code in LANGUAGES[1:] else []
    try:
        return Translated(code, [*bundled, _read(club_file)] if club_file else bundled)
    except Refusal:
        # The hall's sheets and phones must go on. `rondel club language` and `rondel set` name the fault.
        return Translated(code, bundled) if bundled else ENGLISH


def language_in(folder: Path, code: str) -> Language:
    """The language with this code. It is English if neither Rondel nor the folder has it."""
    path = own_file(folder, code)
    if code != "en" and path.is_file():
        return _loaded(code, path, path.stat().st_mtime)
    return _loaded(code, None, 0) if code in LANGUAGES[1:] else ENGLISH


def _codes(folder: Path) -> list[str]:
    added = sorted(path.stem for path in own_file(folder, "").parent.glob("*.po"))
    return list(dict.fromkeys([*LANGUAGES, *(code for code in added if re.fullmatch(LANGUAGE_CODE, code))]))


def languages_in(folder: Path) -> dict[str, str]:
    """Each language's own name for itself, by its code."""
    languages = {code: language_in(folder, code) for code in _codes(folder)}
    return {code: language.name for code, language in languages.items() if language.code == code}


def require_language(folder: Path, code: str) -> None:
    if code not in _codes(folder):
        choices = listing(_codes(folder), "or", 99)
        raise Refusal(f"There is no language '{code}'; choose {choices}, or add it with 'rondel club language'.")
    if code != "en" and own_file(folder, code).is_file():
        _read(own_file(folder, code))


def require_chosen_language(folder: Path, change: Change) -> None:
    """Refuses a change to an event or a club that gives it a language which the folder does not have."""
    for fact in change.facts:
        if isinstance(fact, EventChanged | SetupChanged) and "language" in fact.changes:
            require_language(folder, fact.changes["language"])


def begin_or_check(folder: Path, code: str) -> list[str]:
    """Writes the file in which a club corrects or adds a language. If it is there, says what it lacks."""
    from babel.messages import Catalog

    from reports.languages import catalogue

    if code == "en":
        raise Refusal("English is the original, and cannot be corrected. Add it as a variant, such as en_GB.")
    path, model = own_file(folder, code), _read(_BUNDLED / f"{code if code in LANGUAGES else LANGUAGES[1]}.po")
    blank = Catalog(catalogue.locale_of(code), project="Rondel", fuzzy=False, header_comment="")
    if not path.exists():
        _write_blank(path, blank, model, is_bundled=code in LANGUAGES)
        return [f"Wrote {path}. Fill in the words that you want; the rest stay as they are."]
    translated = [message for message in _read(path) if catalogue.is_translated(message)]
    faults = [fault for message in translated if (fault := catalogue.fault_of(message, blank.num_plurals))]
    if faults:
        raise Refusal(f"{path.name} has {count(len(faults), 'message')} that cannot be used. {' '.join(faults[:5])}")
    left = "" if code in LANGUAGES else f" {max(0, len(model) - len(translated))} are still in English."
    return [f"{path.name} is in order, with {count(len(translated), 'message')} of the club's own.{left}"]


def _write_blank(path: Path, blank: "Catalog", model: "Catalog", is_bundled: bool) -> None:
    """Writes the model's messages untranslated. In a bundled language, a comment gives Rondel's words for each."""
    from babel.messages.pofile import write_po

    from reports.languages import catalogue

    for message in (message for message in model if message.id):
        comments = [f"Rondel has: {form}" for form in catalogue.forms_of(message.string)] if is_bundled else []
        blank.add(message.id, auto_comments=comments, context=message.context)
    write_po(content := io.BytesIO(), blank, width=0)
    disk.make_folder(path.parent)
    disk.write_output(path, content.getvalue())
