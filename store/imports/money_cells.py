"""An entry list's fees, payments and side pools. A cell is an amount or a word. Anything else is a ValueError."""

import re
from contextlib import suppress

from domain.basics.amounts import is_amount, money, read_amount
from domain.basics.fields import YES_NO, require
from domain.basics.text import fold

KEYS = ("fee", "paid", "side_pools")
_PAID = "paid, ok, done, received, ✓, ✔, √, betalt, betald, bezahlt, betaald, maksettu, paye, pagado, pago, pagato"
_OWES = "owes, owing, owed, due, unpaid, not paid, pending, ubetalt, ikke betalt, obetald, offen, skylder, impaye"
_FREE = "free, waived, none, gratis, fri, frei, comp"


def _is_one_of(words: str, text: str) -> bool:
    return text.lower() in words.split(", ") or fold(text).rstrip(".!") in words.split(", ")


def paid(text: str) -> int | bool:
    """The amount that a cell says was paid, or True for all that is due."""
    if is_amount(text):
        return read_amount(text)
    if _is_one_of(_OWES, text):
        return 0
    return True if _is_one_of(_PAID, text) or YES_NO.read(text) else 0


def fee(text: str) -> int:
    return 0 if _is_one_of(_FREE, text) else read_amount(text)


def says_whether_paid(text: str) -> bool:
    """Whether a cell in the column of fees holds a word such as "paid" in place of an amount."""
    with suppress(ValueError):
        return bool(text) and not is_amount(text) and not _is_one_of(_FREE, text) and paid(text) is not None
    return False


def side_pools(text: str) -> list[int | str]:
    """The side pools in a cell, which is a yes or a no, or has stakes or names with ; between."""
    with suppress(ValueError):
        return [True] if YES_NO.read(text) else []
    parts = [part.strip() for part in text.split(";") if part.strip()]
    require(all(is_amount(part) or re.fullmatch(r"\w[\w .'-]{1,30}", part) for part in parts))
    return [read_amount(part) if is_amount(part) else part for part in parts]


def shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, bool):
        return "yes"
    return money(value) if isinstance(value, int) else str(value or "")
