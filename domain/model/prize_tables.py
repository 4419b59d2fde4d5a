"""Prize tables and price lists as organisers write them."""

import re
import unicodedata
from fractions import Fraction

from msgspec import Struct

from domain.basics.amounts import is_amount, money, read_amount
from domain.basics.fields import require
from domain.basics.refusal import Refusal
from domain.basics.text import figure
from domain.model.event import Section, Stage
from domain.model.setup import FLIGHTS, MAIN

#: The name of the table for the section as a whole.
OVERALL = ""

_FLIGHT = f"(?P<flight>{'|'.join(FLIGHTS).replace('-', '[ -]')})"
_PLACES = "(?P<first>[1-9][0-9]{0,2})(?: ?[-–] ?(?P<last>[1-9][0-9]{0,2}))?"


class Prize(Struct, frozen=True):
    percent: Fraction = Fraction(0)
    amount: int = 0
    goods: str = ""
    #: What the goods are worth. This only decides which of two prizes is the better.
    worth: int = 0

    def cash(self, whole: int) -> Fraction:
        """What the prize pays, where 100% is `whole`."""
        return self.amount + self.percent * whole / 100


class Places(Struct, frozen=True):
    """A range of places in one flight, such as `main 3-4`."""

    flight: str
    places: range


def _places(named: re.Match[str]) -> Places:
    flight, first = named["flight"].lower().replace(" ", "-"), int(named["first"] or 1)
    return Places(flight, range(first, int(named["last"] or first) + 1))


def read_prize(text: str) -> Prize:
    """A share of the pool, an amount, or goods with their worth: `50%`, `2/3`, `300` or `A board (900)`."""
    if percent := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,3})?) ?%", text):
        return Prize(percent=Fraction(percent[1]))
    if fraction := re.fullmatch("([0-9]{1,3}) ?[/⁄] ?([1-9][0-9]{0,2})", _plain_fraction(text)):
        return Prize(percent=100 * Fraction(int(fraction[1]), int(fraction[2])))
    if is_amount(text) or re.fullmatch("[-0-9 .,%]+", text):
        require(text == "0" or not re.match("0[0-9]", text))  # 1,000 is not two prizes
        return Prize(amount=read_amount(text))
    if valued := re.fullmatch(r"(.+?) *\(([0-9]{1,12})\)", text):
        return Prize(goods=valued[1], worth=read_amount(valued[2]))
    return Prize(goods=text)


def _plain_fraction(text: str) -> str:
    return unicodedata.normalize("NFKC", text) if len(text) == 1 else text


def parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def read_table(text: str) -> list[Prize]:
    """The prizes by place, from a list with commas between."""
    return [read_prize(part) for part in parts(text)]


def by_flight(text: str) -> dict[str, list[str]]:
    """Flight -> its prizes, from `main 40%, 25%; consolation 25%, 10%` or `main 1: 1/3, main 3-4: 1/12 ...`."""
    if not re.match(f"(?i){_FLIGHT}[ :]", text):
        return {OVERALL: parts(text)}
    by_name: dict[str, list[str]] = {}
    table: list[str] = []
    for part in parts(re.sub(";| and (?=[0-9])", ",", text)):
        if named := re.fullmatch(f"(?i){_FLIGHT}(?: {_PLACES}:|:| ) *(?P<prize>.+)", part):
            span = _places(named)
            table = by_name.setdefault(OVERALL if span.flight == MAIN else span.flight, [])
            require(not named["first"] or span.places.start == len(table) + 1)
            table += [named["prize"]] * len(span.places)
        else:
            table.append(part)
    return by_name


def read_spanning(text: str) -> dict[str, list[Prize]]:
    return {name: [*map(read_prize, prizes)] for name, prizes in by_flight(text).items()}


def by_category(text: str) -> dict[str, str]:
    """Category -> its text, from `under 18: 300, 100; women: 200`."""
    by_name = {}
    for part in filter(str.strip, text.split(";")):
        category, colon, prizes = part.partition(":")
        require(colon and category.strip())
        by_name[category.strip()] = prizes.strip()
    return by_name


def read_categories(text: str) -> dict[str, list[Prize]]:
    return {category: read_table(table) for category, table in by_category(text).items()}


def read_prices(text: str) -> dict[str, int]:
    return {category: read_amount(price) for category, price in by_category(text).items()}


def read_order(text: str) -> list[Places]:
    """An order of places across flights, from `main 1, main 2, consolation 1, main 3-4`."""
    spans = [re.fullmatch(f"(?i){_FLIGHT} {_PLACES}", part) for part in parts(text)]
    require(all(spans))
    return [_places(span) for span in spans if span]


def require_plain_commas(text: str) -> None:
    """Refuses a comma that could either separate two prizes or be part of one amount, as in `1,500`."""
    for digits in re.finditer(r"(?<![0-9./])([0-9]{1,3}(?:[ .][0-9]{3})*),([0-9]{2,3})(\.[0-9]+)?(?![0-9/%])", text):
        before, after = digits[1], digits[2]
        is_grouped = not before.isdecimal() or bool(digits[3]) or (len(after) == 3 and int(before) < int(after))
        if is_grouped and is_amount(digits[0]):
            as_one = money(read_amount(digits[0]))
            raise Refusal(f"Is '{digits[0]}' one prize or two? Write {as_one}, or put a space after the comma.")


def flight_named(section: Section, name: str) -> Stage | None:
    """The later flight with a name such as `consolation`. If several stages have one, the last that is played."""
    later = (stage for stage in section.stages.values() if stage is not stage.lead)
    flights = [flight for flight in later if name in (flight.label, f"{flight.number}/{flight.label}")]
    return max(flights, key=lambda flight: (flight in flight.lead.flights, flight.number), default=None)


def _table_name(stage: Stage) -> str:
    return stage.label if flight_named(stage.section, stage.label) is stage else f"{stage.number}/{stage.label}"


def tables(section: Section) -> dict[str, list[Prize]]:
    """The prize tables that are not empty: the overall one, then by the name of a flight or a category."""
    by_name = read_spanning(section.setup.prizes)
    with_prizes = (stage for stage in section.stages.values() if stage.setup.prizes)
    by_name |= {_table_name(stage): read_table(stage.setup.prizes) for stage in with_prizes}
    by_name |= read_categories(section.setup.category_prizes)
    return {name: prizes for name, prizes in by_name.items() if prizes}


def paid_places(flight: Stage) -> int:
    """How many of a flight's places, from the top, win money. A share counts only where there is a pool."""
    setup, name = flight.section.setup, OVERALL if flight is flight.lead else _table_name(flight)
    table = [] if flight.lead.is_play_off else tables(flight.section).get(name, [])
    has_a_pool = bool(setup.pool or setup.pool_percent)
    return max((at for at, prize in enumerate(table, 1) if prize.amount or (prize.percent and has_a_pool)), default=0)


def fixed_amounts(section: Section) -> int:
    return sum(prize.amount for table in tables(section).values() for prize in table)


def has_shares(section: Section) -> bool:
    return any(prize.percent for table in tables(section).values() for prize in table)


def _require_whole(prizes: list[Prize], whose: str) -> None:
    if (percent := sum(prize.percent for prize in prizes)) not in (0, 100):
        raise Refusal(f"{whose} percentages add up to {figure(float(percent))}, not 100.")


def _require_flights(section: Section, names: list[str]) -> None:
    for name in names:
        if name not in (OVERALL, MAIN) and not flight_named(section, name):
            raise Refusal(f"This {section.noun} has no {name.replace('-', ' ')}.")


def require_named_flights(section: Section) -> None:
    """Refuses a section whose prizes or side pools name a flight that it does not have."""
    _require_flights(section, list(by_flight(section.setup.prizes)))
    for pool in section.setup.side_pools:
        _require_flights(section, [span.flight for span in read_order(pool.order)])


def check(section: Section) -> None:
    setup = section.setup
    require_named_flights(section)
    own_tables = {_table_name(stage) for stage in section.stages.values() if stage.setup.prizes}
    if twice := own_tables.intersection(by_flight(setup.prizes)):
        raise Refusal(f"The {min(twice)} has prizes of its own, so the overall table cannot name it too.")
    prizes = [prize for table in tables(section).values() for prize in table]
    _require_whole(prizes, "The prizes'")
    fixed = fixed_amounts(section)
    leaves_some_over = fixed < setup.pool and not has_shares(section)
    if setup.pool and not setup.pool_percent and (fixed > setup.pool or leaves_some_over):
        raise Refusal(f"The fixed prizes add up to {money(fixed)}, but the pool is {money(setup.pool)}.")
    if any(prize.percent for prize in read_table(setup.board_prizes)):
        raise Refusal("Board prizes are amounts or goods, beside the pool.")
    for pool in setup.side_pools:
        shares = read_table(pool.prizes)
        if not shares or not all(share.percent for share in shares):
            raise Refusal(f"The prizes of {pool.name} must be shares, such as 2/3, 1/3 or 70%, 30%.")
        _require_whole(shares, f"{pool.name}'s")


def require_readable(section: Section) -> None:
    setup = section.setup
    try:
        tables(section)
        read_table(setup.board_prizes)
        read_prices(setup.other_fees)
        for pool in setup.side_pools:
            read_table(pool.prizes)
            read_order(pool.order)
    except ValueError:
        raise Refusal("its prizes or fees cannot be read") from None
