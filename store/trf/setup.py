"""The set-up that a Tournament Report File states or implies."""

import datetime as dt
import re
from math import ceil
from typing import Any

from domain.basics import limits
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.criteria import OWN_TIEBREAKS, fide, known
from domain.matching.berger import berger, most_rounds
from domain.model.event import Section
from domain.model.facts.base import after
from domain.model.facts.setup import EventChanged, SectionChanged, stage_changed
from domain.model.record import stored
from domain.setup.editing import draft
from store.trf import carried, heading
from store.trf.records import Records
from store.trf.rulings import last_accelerated

_SCORING_CODES = {
    **dict.fromkeys(("W", "WW"), "win"),
    **dict.fromkeys(("D", "WD"), "draw"),
    **dict.fromkeys(("L", "WL"), "loss"),
    **dict.fromkeys(("P", "PAB", "U"), "bye"),
    **dict.fromkeys(("A", "Z", "FL", "ZPB"), "absence"),
}


def stated_rounds(records: Records) -> list[int]:
    return [int(number) for number in re.findall(r"\b[0-9]{1,9}\b", records.text("142", "XXR"))]


def is_round_robin(records: Records) -> bool:
    return bool(re.search("ROBIN|BERGER|ALL.PLAY|RUNDENTURNIER", records.kind))


def cycles(records: Records, entrants: int | None = None) -> int:
    single = most_rounds(entrants or len(records.players))
    named = [int(digits) for digits in re.findall("ROBIN_G([0-9]{1,2})", records.kind)]
    by_rounds = [rounds // single for rounds in stated_rounds(records) if single and rounds % single == 0]
    begun = ceil(records.last_round / max(1, single))
    by_rounds = [] if carried.gives_rounds(records) else [begun, *by_rounds]
    most = max([2 if "DOUBLE" in records.kind else 1, *named, *by_rounds])
    if most > limits.CYCLES:
        raise Refusal(f"The file plans {most * single} rounds, and a round robin has at most {limits.CYCLES} cycles.")
    return most


def declared_scoring(records: Records) -> dict[str, float]:
    text = records.text("162", "XXS") + "".join(f" {code} {records.text('BB' + code)}" for code in "WDLU")
    stated = re.findall(r"\b([A-Z]+)[= ]*([0-9]{1,2}(?:\.[0-9]+)?)", text)
    scoring = {_SCORING_CODES[code]: float(points) for code, points in stated if code in _SCORING_CODES}
    if any(points % 0.5 for points in scoring.values()):
        raise Refusal("The file's scoring is not in half points.")
    if scoring.get("loss") or scoring.get("absence"):
        scoring.setdefault("absence", 0)
    else:
        scoring.pop("absence", None)
    if "win" not in scoring:
        return scoring
    # The free round of a round robin is no allocated bye, and scores nothing.
    return {"bye": 0 if is_round_robin(records) else scoring["win"], "gammon_win": scoring["win"]} | scoring


def _first_colour(records: Records) -> str:
    """The first colour as stated, or else that of the top player who had one in round 1."""
    if stated := re.search(r"^([wb])\b|\b([wb])(?:hite|lack)1", records.text("152", "XXC").lower()):
        return "white" if "w" in stated.groups() else "black"
    for _, record in sorted(records.players.items()):
        cell = record.cell(1)
        if cell.opponent:
            theirs = records.players.get(cell.opponent, record).cell(1)
            return "black" if cell.colour == "b" or theirs.colour == "w" else "white"
    return "lot"


def _of_swiss(records: Records, usual_rounds: int, notes: list[str]) -> dict[str, Any]:
    if stated := stated_rounds(records):
        rounds = max(records.last_round, stated[0])
    else:
        filled = (enumerate(record.cells, 1) for record in records.players.values())
        columns = max((round for cells in filled for round, cell in cells if cell.result != " "), default=0)
        rounds = max(records.last_round, columns) or usual_rounds
        notes.append(f"The file does not say how many rounds are planned; Rondel took {rounds}.")
    is_accelerated = bool(last_accelerated(records))
    if system := heading.other_system(records):
        notes.append(f"The file is paired as {system}, which Rondel does not have; any further round is FIDE's Dutch.")
    return {
        "rounds": rounds,
        "rules.baku": is_accelerated or ("BAKU" in records.kind and not records.others.keys() & {"250", "XXA"}),
        "rules.first_colour": _first_colour(records),
    }


def _of_round_robin(records: Records) -> dict[str, Any]:
    rounds = max(records.last_round, most_rounds(len(records.players)) * cycles(records))
    return {"rounds": rounds, "rules.cycles": cycles(records), "rules.plain_berger": _is_plain_berger(records)}


def _is_plain_berger(records: Records) -> bool:
    """Whether the order is plain Berger: as the file says, unless the rounds so far fit only the other order."""
    order = sorted(records.players)

    def fits(plain: bool) -> bool:
        table = berger(len(order) + len(order) % 2, cycles(records), plain)[: records.last_round]
        games = ((round, pair) for round, pairs in enumerate(table, 1) for pair in pairs if max(pair) < len(order))
        return all(
            records.players[order[first]].cell(round).opponent in (0, order[second]) for round, (first, second) in games
        )

    stated = "BERGER_" in records.kind
    is_contradicted = len(order) <= limits.ROUNDS and not fits(stated) and fits(not stated)
    return not stated if is_contradicted else stated


def stated_score(records: Records) -> str | None:
    """The score that record 212 ranks teams by, if it names one."""
    return {"MPTS": "MP", "GPTS": "GP"}.get(records.text("212").upper()[:4])


def stated_tiebreaks(records: Records, notes: list[str]) -> dict[str, Any]:
    if not (ranking := records.text("212", "202").upper().replace(",", " ").split()):
        return {}
    ours = {written: code for code in OWN_TIEBREAKS for written in (heading.tiebreak_code(code), code.upper())}
    tiebreaks = ranking[1:] if stated_score(records) else ranking
    listed = [ours.get(code, code) for code in tiebreaks if code != "PTS"]
    notes += [f"Rondel has no tie-break {code}." for code in listed if not known(code)]
    if is_round_robin(records) and (misplaced := list(filter(fide.is_buchholz, listed))):
        notes.append(f"The file ranks by {listing(misplaced)}, though FIDE does not allow Buchholz in a round robin.")
    return {"tiebreaks": list(filter(known, dict.fromkeys(listed)))}


def _as_evenings(of_event: dict[str, Any], of_section: dict[str, Any]) -> dict[str, Any]:
    """The file's round dates as a season's evenings. They are taken out of `of_section`, and set no last day."""
    dates = of_section["round_dates"]
    if not dates or not all(dates):
        return {}
    of_section["round_dates"] = []
    if of_event.get("end_date") == max(dates):
        del of_event["end_date"]
    return {"days": dict(enumerate(dates, 1))}


def read_setup(records: Records, name: str, today: dt.date, seed: int, games: int, notes: list[str]) -> Section:
    """The only section of a draft event, set up as the file says."""
    if is_round_robin(records):
        section = draft("round-robin", today, seed).first
        of_stage = _of_round_robin(records)
    elif heading.is_keizer(records):
        section = draft("keizer", today, seed).first
        of_stage = {"rounds": max(records.last_round, *stated_rounds(records)[:1] or [limits.ROUNDS])}
    else:
        section = draft("chess-swiss", today, seed).first
        of_stage = _of_swiss(records, section.main.setup.rounds, notes)
    if not 0 < of_stage["rounds"] <= limits.ROUNDS:
        raise Refusal(f"The file plans {of_stage['rounds']} rounds, and Rondel takes 1 to {limits.ROUNDS}.")
    of_stage |= stated_tiebreaks(records, notes)
    of_stage |= {f"scoring.{key}": points for key, points in declared_scoring(records).items()}
    of_event = heading.of_event(records, name, notes)
    of_section = heading.of_section(records, of_event, games, notes)
    if section.main.setup.weekly:
        of_stage |= stored(_as_evenings(of_event, of_section))
    if games > 1:
        of_section["conventions.games"] = games
    changes = [EventChanged(stored(of_event)), SectionChanged(section.number, stored(of_section))]
    return after(section, [*changes, stage_changed(section.main, of_stage)])
