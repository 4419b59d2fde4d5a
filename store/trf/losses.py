"""What an imported file holds that an export would not give back."""

import re

from domain.basics.text import count, listing
from domain.model.event import Section
from store.trf import carried, national
from store.trf.records import Records

#: Records that are honoured, and written as another.
_REWRITTEN = {"XXZ": "240", "XXP": "260", "XXS": "162", "212": "202", **{f"BB{code}": "162" for code in "WDLU"}}
_REWRITTEN |= {"240": "byes in the players' lines", "XXR": "142", "XXC": "152", "013": "310"}
#: Records whose loss is named elsewhere.
_ACCOUNTED_FOR = "132 222 250 299 XXA".split()
_OWN_COMMENT = re.compile(f"(name|team|reason) [0-9]|The TRF holds|{carried.COMMENT.pattern}")


def _is_a_ruler(code: str, text: str) -> bool:
    """Whether a line only shows where the columns are."""
    return code == "DDD" or bool(re.fullmatch("[0-9 ]{40,}", code + text) and code in ("   ", "123"))


def _dropped(theirs: Records, ours: Records, has_teams: bool) -> list[str]:
    notes, nationals = [], national.federations(theirs)
    for code, lines in theirs.others.items():
        filled = [(line, text) for line, text in lines if text.strip() and not _is_a_ruler(code, text)]
        if code == "###":
            filled = [(line, text) for line, text in filled if not _OWN_COMMENT.match(text)]
            if filled:
                notes.append(f"Not kept: {count(len(filled), 'comment')} (###).")
        elif not filled or code in ours.others or code in _ACCOUNTED_FOR or code in nationals[:1]:
            continue
        elif code == "300" and has_teams:
            # A line-up that is in the order of its roster needs no record.
            continue
        elif code in _REWRITTEN and (code == "240" or _REWRITTEN[code] in ours.others):
            notes.append(f"Record {code} is honoured, and is exported as {_REWRITTEN[code]}.")
        else:
            what = f"record {code}" if re.fullmatch("[0-9A-Z]{3}", code) else "text that is no record"
            line_numbers = listing((str(line) for line, _ in filled), most=3)
            notes.append(f"Line {line_numbers}: Rondel has no use for {what}, and drops it.")
    return notes


def _accelerations(records: Records) -> set[tuple[float, ...]]:
    """The numbers in each 250 record."""
    texts = (text[4:] for _, text in records.others.get("250", ()))
    return {tuple(map(float, re.findall("[0-9]+(?:[.][0-9]+)?", text))) for text in texts}


def _changed(theirs: Records, ours: Records) -> list[str]:
    notes = []
    for code in ("072", "082", "152", "192"):
        was, now = (records.text(code).upper().split()[:1] for records in (theirs, ours))
        if was and now and was != now:
            notes.append(f"{theirs.where(code)}: record {code} says {was[0][:30]}, and is exported as {now[0]}.")
    stated, exported = _accelerations(theirs), _accelerations(ours)
    if "250" in ours.others and ("XXA" in theirs.others or (stated and stated != exported)):
        notes.append("The file is accelerated; Rondel goes on with the Baku method, which the set-up can turn off.")
    elif "250" not in ours.others and (idle := theirs.others.keys() & {"XXA", "250"}):
        notes.append(f"Record {min(idle)} gives no acceleration here, and is dropped.")
    return notes


def _of_players(theirs: Records, ours: Records, section: Section) -> list[str]:
    notes = [
        f"Line {player.line}: {listing(player.unread)} cannot be read, and is dropped."
        for player in theirs.players.values()
        if player.unread
    ]
    if len(notes) > 5:
        notes[5:] = [f"Likewise on {count(len(notes) - 5, 'more line')}."]
    if section.has_teams:
        return notes
    if sorted(theirs.players) != sorted(ours.players):
        notes.append("The starting numbers have gaps, and are exported without them.")
    pairs = zip(sorted(theirs.players.items()), sorted(ours.players.items()), strict=True)
    moved = sum(was.rank not in (None, now.rank) for (_, was), (_, now) in pairs)
    if moved and section.has_begun:
        notes.append(f"The ranks are worked out again, by the set-up's tie-breaks; {moved} differ from the file's.")
    return notes


def named(theirs: Records, ours: Records, section: Section) -> list[str]:
    """Notes on all that is lost. `theirs` is the imported file, and `ours` the export of its section."""
    return [*_dropped(theirs, ours, section.has_teams), *_changed(theirs, ours), *_of_players(theirs, ours, section)]
