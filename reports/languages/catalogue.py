"""A language made from gettext catalogues. They are read as they are written, so nothing has to be compiled."""

import datetime as dt
import gettext
import io
import re
from collections.abc import Sequence
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import get_decimal_symbol

from domain.basics.language import Language, speaking, tr_as
from domain.basics.refusal import Refusal

#: German writes its nouns with a capital also within a sentence.
_KEEPS_CAPITALS = ("de", "lb")
#: In a sort key: the code point of the alphabet's first letter, and the offset that puts other letters after it.
_FIRST_LETTER, _OTHER_LETTERS = 0x100, 0x1000


def locale_of(code: str) -> Locale:
    try:
        return Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        raise Refusal(f"'{code}' is not the code of a language; use one such as da, pl or pt_BR.") from None


def read(content: bytes, code: str, name: str) -> Catalog:
    try:
        return read_po(io.BytesIO(content.removeprefix(b"\xef\xbb\xbf")), locale_of(code), abort_invalid=True)
    except PoFileError as error:
        raise Refusal(f"Line {error.lineno + 1} of {name} is not in the form of a PO file.") from None
    except (ValueError, LookupError, IndexError):
        raise Refusal(f"{name} cannot be read; save it as a PO file in UTF-8.") from None


def _named_values(text: str) -> set[str] | None:
    """The names between braces. None if any braces hold more than a name, since `format` would obey that."""
    try:
        fields = [field[1:] for field in Formatter().parse(text) if field[1] is not None]
    except ValueError:
        return None
    is_plain = all(name and name.isidentifier() and not spec and not conversion for name, spec, conversion in fields)
    return {name or "" for name, _, _ in fields} if is_plain else None


def forms_of(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text or ""] if text is None or isinstance(text, str) else text


def is_translated(message: Message) -> bool:
    return bool(message.id) and any(forms_of(message.string)) and not message.fuzzy


def fault_of(message: Message, plural_forms: int) -> str | None:
    """Why a translation cannot be used, if it cannot."""
    english, forms = forms_of(message.id), forms_of(message.string)
    if message.pluralizable and (len(forms) != plural_forms or not all(forms)):
        return f"'{english[0]}' needs {plural_forms} plural forms."
    wanted = _named_values(english[-1]) or set()
    if any(_named_values(form) != wanted for form in forms):
        values = " ".join(f"{{{name}}}" for name in sorted(wanted)) or "none"
        return f"'{english[0]}' must have the same values between braces as in English: {values}."
    return None


def _alphabet() -> str:
    return tr_as(
        "the alphabet in order; = joins letters that share a place",
        "a b c d e f g h i j k l m n o p q r s t u v w x y z",
    )


class Translated(Language):
    def __init__(self, code: str, catalogues: Sequence[Catalog]) -> None:
        """A later catalogue's words replace an earlier one's. A message with a fault is passed over."""
        self.code, self._locale = code, locale_of(code)
        name = self._locale.get_display_name() or code
        self.name, self.decimal_mark = name[0].upper() + name[1:], get_decimal_symbol(self._locale)
        rule = Catalog(self._locale)
        self._form_for = gettext.c2py(rule.plural_expr)
        self._forms = {
            (forms_of(message.id)[0], message.context): forms_of(message.string)
            for catalogue in catalogues
            for message in catalogue
            if is_translated(message) and not fault_of(message, rule.num_plurals)
        }
        self._dates: dict[tuple[dt.date, str], str] = {}
        with speaking(self):
            alphabet = _alphabet().lower().split()
        self._places = {letter: at for at, same in enumerate(alphabet) for letter in same.split("=") if letter}
        self._letters = re.compile("|".join([*map(re.escape, sorted(self._places, key=len, reverse=True)), "."]))

    def message(self, english: str, context: str | None = None) -> str:
        return self._forms.get((english, context), [english])[0]

    def counted(self, number: int, one: str, several: str) -> str:
        forms = self._forms.get((one, None), ())
        form = self._form_for(number)
        return forms[form] if form < len(forms) else super().counted(number, one, several)

    def listing(self, items: Sequence[str], word: str) -> str:
        return format_list(items, "or" if word == "or" else "standard", self._locale)

    def ordinal(self, place: int) -> str:
        return tr_as("first, second and so on", "{place}.", place=place)

    def date(self, day: dt.date, parts: str) -> str:
        if (day, parts) not in self._dates:
            skeleton = "yyyyMMdd" if parts == "yMMdd" else parts
            self._dates[day, parts] = format_skeleton(
                skeleton, dt.datetime.combine(day, dt.time()), locale=self._locale
            )
        return self._dates[day, parts]

    def mid_sentence(self, title: str) -> str:
        return title if self._locale.language in _KEEPS_CAPITALS else title[:1].lower() + title[1:]

    def sort_key(self, text: str) -> str:
        """A key in the alphabet's order. A foreign letter counts as its plain Latin one, or failing that comes last."""

        def place(letter: str) -> str:
            if letter in self._places:
                return chr(_FIRST_LETTER + self._places[letter])
            if letter.isascii():
                return chr(_OTHER_LETTERS + ord(letter)) if letter.isalpha() else letter
            return "".join(map(place, Language.sort_key(self, letter)))

        return "".join(map(place, self._letters.findall(text.lower())))
