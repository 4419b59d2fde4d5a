"""The records of a Tournament Report File that describe the event, in and out."""

import datetime as dt
import re
from contextlib import suppress
from importlib import metadata
from itertools import permutations
from typing import Any

from anyascii import anyascii

from domain.basics import limits
from domain.basics.text import clean
from domain.criteria import fide
from domain.fide import games
from domain.formats import format_of, schedule_of
from domain.formats.format import TrfNotation
from domain.model.event import Section, Stage
from domain.model.scorecard import games_in_a_round
from domain.model.setup import CODED_CLOCK, ImportedFrom
from store.imports.dates import day_first, read_date
from store.trf.records import Records

#: Where the first round's date begins in the text of record 132, and how far apart they stand.
_FIRST_DATE, _COLUMN = 87, 10
_OTHER_SYSTEMS = "BURSTEIN|DUBOV|KNOCK|ELIMINATION|SCHEVENINGEN|SCHILLER|MONRAD|AMALFI"
_OWN_SYSTEMS = "FIDE_DUTCH(_202[5-9])?(_BAKU)?|CUSTOM_DOUBLESWISS|(FIDE|BERGER)_\\w*ROUNDROBIN\\w*|\\w*_TEAM\\w*"


def of_event(records: Records, name: str, notes: list[str]) -> dict[str, Any]:
    values: dict[str, Any] = {"name": (records.text("012") or name)[: limits.NAME]}
    for key, code in (("city", "022"), ("federation", "032"), ("arbiter", "102")):
        values[key] = records.text(code)[: limits.NAME]
    deputies = [clean(text) for _, text in records.others.get("112", ())]
    values["deputies"] = "; ".join(filter(None, deputies))[: limits.NOTE]
    days = [records.text("042"), records.text("052")]
    with suppress(ValueError):
        values["date"] = read_date(days[0], day_first(days) is not False)
        if (last_day := read_date(days[1], day_first(days) is not False)) >= values["date"]:
            values["end_date"] = last_day
    for key, code, text in zip(("date", "end_date"), ("042", "052"), days, strict=True):
        if text and key not in values:
            notes.append(f"{records.where(code)}: '{text[:20]}' is not a date that fits, and is dropped.")
    if not days[0]:
        notes.append("The file has no first day, so the event is dated today.")
    return values


def _round_date(text: str, first: dt.date | None, last: dt.date | None) -> dt.date | None:
    """A round's date, read as year, month and day. Another order is taken only if it alone falls in the event."""
    readings, century = [], (first.year // 100 if first else 20) * 100
    for year, month, day in permutations(map(int, re.findall("[0-9]+", text))):
        with suppress(ValueError):
            readings.append(dt.date(year if year > 99 else century + year, month, day))
    numbers = [int(number) % 100 for number in re.findall("[0-9]+", text)]
    usual = next((date for date in readings if [date.year % 100, date.month, date.day] == numbers), None)
    within = {date for date in readings if first and first <= date <= (last or first + dt.timedelta(30))}
    return within.pop() if usual not in within and len(within) == 1 else usual


def _round_dates(records: Records, event: dict[str, Any], width: int, notes: list[str]) -> list[dt.date | None]:
    dates: dict[int, dt.date | None] = {}
    words = [word for _, text in records.others.get("132", ())[:1] for word in re.finditer(r"\S+", text)]
    is_in_columns = words and words[0].start() >= _FIRST_DATE - 3
    for at, word in enumerate(words[: limits.ROUNDS]):
        column = round((word.start() - _FIRST_DATE) / _COLUMN) if is_in_columns else at
        is_a_date = re.fullmatch("[0-9]{1,4}([-./][0-9]{1,4}){2}", word[0]) and column < limits.ROUNDS
        if day := is_a_date and _round_date(word[0], event.get("date"), event.get("end_date")):
            dates.setdefault(column // width, day)
        else:
            notes.append(f"{records.where('132')}: '{word[0][:20]}' is not a round's date, and is dropped.")
    return [dates.get(at) for at in range(max(dates, default=-1) + 1)]


def is_keizer(records: Records) -> bool:
    return "KEIZER" in records.kind


def other_system(records: Records) -> str | None:
    """The pairing system that the file names, if Rondel does not have it."""
    code, words = records.text("192").upper(), records.text("092")
    if is_keizer(records):
        return None
    if code:
        return None if re.fullmatch(_OWN_SYSTEMS, code) else code[:40]
    return words[:40] if re.search(_OTHER_SYSTEMS, words.upper()) else None


def of_section(records: Records, event: dict[str, Any], width: int, notes: list[str]) -> dict[str, Any]:
    kept = {code: records.text(code)[: limits.NAME] for code in ("092", "182")}
    if other_system(records):
        kept["192"] = records.text("192")[: limits.NAME] or "CUSTOM_SWISS"
    values = {
        "conventions.clock": records.text("122")[: limits.NAME],
        "round_dates": _round_dates(records, event, width, notes),
        "imported": ImportedFrom(records.last_round, {code: text for code, text in kept.items() if text}),
    }
    if re.fullmatch(CODED_CLOCK, code := records.text("222")):
        values["coded_clock"] = code
    elif code:
        notes.append(f"{records.where('222')}: '{code[:20]}' is not a coded time control, and is dropped.")
    return values


def _program() -> str:
    with suppress(metadata.PackageNotFoundError):
        return f"Rondel {metadata.version('rondel')}"
    return "Rondel"


def _who_paired(section: Section, notation: TrfNotation) -> dict[str, str]:
    """Records 092, 182 and 192. An imported file's own words stand until Rondel has paired a round of it."""
    ours = {
        "092": f"{'Team' if section.has_teams else 'Individual'}: {notation.title}",
        "182": _program(),
        "192": notation.code(section.main),
    }
    source = section.setup.imported
    if source is None:
        return ours
    if section.main.paired <= source.rounds:
        return ours | {code: text for code, text in source.records.items() if code in ours}
    if "182" in source.records and source.records["182"] != ours["182"]:
        ours["182"] = f"{source.records['182']}; {ours['182']}"
    return ours | {"192": "CUSTOM_SWISS"} if "192" in source.records and source.rounds else ours


def tiebreak_code(code: str) -> str:
    """A tie-break that is not FIDE's is written as `OTHER_` and its name."""
    return code if fide.tiebreak(code) else f"OTHER_{code.upper().replace('-', '_')}"


def _ranking(stage: Stage) -> tuple[str, str]:
    """The code and text of the record of tie-breaks: 202, or 212 where the score before them needs saying."""
    codes = list(map(tiebreak_code, stage.setup.tiebreaks))
    if stage.setup.scoring.primary == "GP" and schedule_of(stage).predetermined:
        return "212", ",".join(["GPTS", *codes])
    if not codes and format_of(stage).total == "points":
        return "212", "PTS"
    return "202", ",".join(codes)


def lines(section: Section, notation: TrfNotation, players: list[int]) -> list[str]:
    setup, federation = section.event.setup, section.event.setup.federation
    days = [day for day in games.round_dates(section) for _ in range(games_in_a_round(section.main))]
    columns = "".join(f"{day:%y/%m/%d}  " if day else " " * _COLUMN for day in days)
    heading = [
        ("012", section.full_name),
        ("022", setup.city),
        ("032", federation.upper() if len(federation) == 3 else federation),
        ("042", f"{setup.date:%Y/%m/%d}"),
        ("052", f"{games.last_day(section):%Y/%m/%d}"),
        ("062", str(len(players))),
        ("072", str(sum(bool(games.fide_rating(section, number)) for number in players))),
        ("082", "" if section.has_teams else "0"),
        ("102", setup.arbiter),
        *(("112", deputy.strip()) for deputy in setup.deputies.split(";")),
        ("122", section.conventions.clock),
        ("132", " " * _FIRST_DATE + columns.rstrip()),
        *_who_paired(section, notation).items(),
        _ranking(section.main),
        ("222", section.setup.coded_clock or ":".join(period.code for period in games.periods(section))),
    ]
    heading.sort(key=lambda record: record[0])
    return [f"{code} {anyascii(text)}" for code, text in heading if text.strip()]
