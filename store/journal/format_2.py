"""The journal of an event or a club of format 2, as format 3 has it.

This is frozen, and uses none of today's records. What it does not name is the same in both formats.
Entries keep their numbers, so that undo reaches across the upgrade, and no entry depends on a later one.
"""

import datetime as dt
import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

Stored = dict[str, Any]

#: Every stage of these formats now says from the start how a match of several games scores.
_COUNTS = {"dutch": "games", "knockout": "match"}
#: A game's mark in a match of several, for its own first player and for the other.
_MARKS = {"1-0": "10", "½-½": "½½", "0-1": "01", None: "--"}


def translated(entries: Iterable[Stored]) -> Iterator[Stored]:
    id, from_format_1, refunded = "", set[int](), set[int]()
    for entry in entries:
        if "id" in entry:
            raise ValueError("it is of a later format")
        entry["id"] = id = _digest(id, entry)
        for fact in entry.get("facts", ()):
            match fact["fact"]:
                case "created":
                    fact["lists_unknown"] = True
                case "section-added" | "stages-added":
                    for stage in fact["stages"]:
                        if stage.pop("head_to_head_needs_all", False):
                            from_format_1.add(fact["section"])
                        _stage(stage)
                case "stage-changed":
                    _without_repeats(fact["changes"])
                case "paired":
                    fact["matches"] = list(map(_match, fact.get("matches", ())))
                case "closed":
                    fact["closing"].setdefault("pools_ties", False)
                    fact["closing"]["is_dated_by_round"] = True
                    fact["closing"]["needs_all_to_have_met"] = fact["section"] in from_format_1
                case "paid":
                    refunded.update(
                        one["person"] for one in fact["payments"] if one["amount"] < 0 and not one.get("is_prize")
                    )
                case "entrant-changed" if fact["entrant"] in refunded:
                    _after_a_refund(fact["changes"])
                case "entered":
                    for entrant in (one for one in fact["entrants"] if one["number"] in refunded):
                        _after_a_refund(entrant)
                case "posted":
                    _posting(fact["posting"])
        yield entry


def _digest(previous: str, entry: Stored) -> str:
    """The digest by which clubs knew a journal up to this entry. It is the entry's id from now on."""
    copied = [fact["id"] for fact in entry.get("facts", [])[:1] if fact["fact"] == "copied"]
    told = ascii((previous, dt.datetime.fromisoformat(entry["time"]).isoformat(), entry["desk"], entry["text"], copied))
    return hashlib.sha256(told.encode()).hexdigest()[:10]


def _stage(stage: Stored) -> None:
    _without_repeats(stage)
    stage.setdefault("winners_drop", None)
    if count := _COUNTS.get(stage["rules"]["format"]):
        stage.setdefault("scoring", {}).setdefault("count", count)


def _without_repeats(values: Stored) -> None:
    if "tiebreaks" in values:
        values["tiebreaks"] = list(dict.fromkeys(values["tiebreaks"]))


def _match(match: Stored) -> Stored:
    """A match had its result in parts. Each game's was from the side of its first player, and those alternate."""
    games = [game.get("result") for game in match.pop("games", ())]
    award, of_teams, ended, named = (match.pop(key, None) for key in ("award", "team_result", "ended", "named"))
    if len(games) < 2:
        return match | {"result": games[0] if games else award or of_teams}
    marks = [_MARKS[game][at % 2] for at, game in enumerate(games)]
    return match | {"result": ",".join([*marks, named or "end"] if ended else marks)}


def _after_a_refund(values: Stored) -> None:
    """A refund lowered an entrant's own price. That stays, since their further entries have cost it too."""
    if "fee" in values:
        values.setdefault("reduced_fee", values["fee"])


def _posting(posting: Stored) -> None:
    posting.pop("tells_byes", None)
    if posting.get("entered_ratings") is None:
        posting["entered_ratings"] = {}
        posting["from_club_start"] = posting["game"] == "chess" and bool(posting["matches"])
    if source := posting.get("source"):
        del source["entries"]
        source["last_entry"] = source.pop("digest")
