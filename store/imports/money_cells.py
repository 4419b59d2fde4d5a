"""An entry list's fees, payments and side pools. A cell is an amount or a word. Anything else is a ValueError."""

import re
from collections.abc import Callable
from typing import Any

from domain.basics.amounts import is_amount, money, read_amount
from domain.basics.fields import YES_NO, require
from domain.basics.text import fold

_PAID = "paid, ok, done, received, ✓, ✔, √, betalt, betald, bezahlt, betaald, maksettu, paye, pagado, pago, pagato"
_OWES = "owes, owing, owed, due, unpaid, not paid, pending, ubetalt, ikke betalt, obetald, offen, skylder, impaye"
_FREE = "free, waived, none, gratis, fri, frei, comp"


def _is_one_of(words: str, text: str) -> bool:
    return text.lower() in words.split(", ") or fold(text).rstrip(".!") in words.split(", ")


def _paid(text: str) -> dict[str, Any]:
    """True stands for all that is due."""
    if is_amount(text):
        return {"paid": read_amount(text)}
    return {"paid": True if _is_one_of(_PAID, text) or (not _is_one_of(_OWES, text) and YES_NO.read(text)) else 0}


def _fee(text: str) -> dict[str, Any]:
    """Some lists have one column, which says whether the fee is paid."""
    if is_amount(text):
        return {"fee": read_amount(text)}
    return {"fee": 0} if _is_one_of(_FREE, text) else _paid(text)


def _side_pools(text: str) -> dict[str, Any]:
    """Yes or no; or stakes or names, with ; between."""
    try:
        return {"side_pools": [True] if YES_NO.read(text) else []}
    except ValueError:
        parts = [part.strip() for part in text.split(";") if part.strip()]
    require(all(is_amount(part) or re.fullmatch(r"\w[\w .'-]{1,30}", part) for part in parts))
    return {"side_pools": [read_amount(part) if is_amount(part) else part for part in parts]}


FIELDS: dict[str, Callable[[str], dict[str, Any]]] = {"fee": _fee, "paid": _paid, "side_pool": _side_pools}


def shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, bool):
        return "yes"
    return money(value) if isinstance(value, int) else str(value or "")
