"""Money as people write it. An amount is a whole number of minor units."""

import re
import unicodedata

from domain.basics.language import reader

#: The ways to write one currency. Several countries have crowns.
_CURRENCIES = [
    words.split()
    for words in (
        "kr kroner kronor nok", "kr kronor sek", "kr kroner dkk", "kr isk", "€ eur euro euros", "£ gbp", "$ usd",
        "$ cad", "$ aud", "$ nzd", "fr chf", "zł zl pln", "kč kc czk", "ft huf", "lei ron", "₺ tl try", "₽ руб rub",
        "₴ грн uah", "₹ rs inr", "¥ jpy", "¥ cny", "r$ brl", "₪ ils", "₾ gel", "֏ amd", "лв bgn", "rsd", "zar",
    )
]  # fmt: skip
_AMOUNT = re.compile(
    r"(?P<before>[^0-9]{0,8}?) ?(?P<figure>[0-9](?:[0-9 .,'’]{0,20}[0-9])?)(?:[.,:]-{1,2})? ?(?P<after>[^0-9]{0,8})"
)
#: No currency here has three decimals, so a mark before three digits only groups them.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?P<mark>[ .,'’])[0-9]{3}(?:(?P=mark)[0-9]{3})*")


def _word(text: str) -> str:
    return text.strip(" .").lower()


def _is_currency(word: str) -> bool:
    return any(word in words for words in _CURRENCIES) or (len(word) == 1 and unicodedata.category(word) == "Sc")


def currency_in(text: str) -> str:
    parts = _AMOUNT.fullmatch(" ".join(text.split()))
    return _word(parts["before"] + parts["after"]) if parts else ""


def are_different_currencies(one: str, other: str) -> bool:
    """Whether both are known currencies, and not two ways to write the same one."""
    two = {_word(one), _word(other)}
    return len(two) == 2 and all(map(_is_currency, two)) and not any(two <= set(words) for words in _CURRENCIES)


def read_amount(text: str) -> int:
    """Reads `1500`, `99.50`, `1 200,50`, `1,200.50`, `200 kr` or `£35`. Raises ValueError for anything else."""
    parts = _AMOUNT.fullmatch(" ".join(text.split()))
    if not parts or (currency_in(text) and not _is_currency(currency_in(text))):
        raise ValueError(text)
    whole, mark, fraction = parts["figure"], "", ""
    if with_fraction := re.fullmatch("(.+)([.,])([0-9]{1,2})", whole):
        whole, mark, fraction = with_fraction.groups()
    if (grouped := _GROUPED.fullmatch(whole)) and grouped["mark"] != mark:
        whole = whole.replace(grouped["mark"], "")
    whole = whole.replace(" ", "")
    if not re.fullmatch("[0-9]{1,12}", whole):
        raise ValueError(text)
    return int(whole) * 100 + int(fraction.ljust(2, "0"))


def is_amount(text: str) -> bool:
    try:
        read_amount(text)
    except ValueError:
        return False
    return True


def money(minor: int, currency: str = "") -> str:
    whole, fraction = divmod(abs(minor), 100)
    figure = f"{whole}{reader().decimal_mark}{fraction:02}" if fraction else str(whole)
    return f"{'-' if minor < 0 else ''}{figure} {currency}".strip()
