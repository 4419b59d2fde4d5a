"""Every action of the table is reached by keys and by its command, asks the same in both, and does the same."""

import shlex
import shutil
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pytest

from cli.declared import commands_of
from desk import table
from desk.action import Action, Input, Prefilled, Subject, Typed
from domain.basics.change import Change
from domain.basics.fields import WORDS, Field
from domain.model.facts.people import PersonChanged
from store.journal.file import JournalFile
from tests.pilot import NAMED, desk_at
from tests.rating_lists import PLAYERS, single_lines
from tui.dialogs.choices import Confirm
from tui.keys import KEYS, Key

NAMES = ["Ada Lind,2100", "Bo Ek,2000", "Cy Holm,1900", "Di Vik,1800", "Eva Dale,1700", "Finn Moe,1600"]
FILES = {
    "six.csv": "\n".join(["name,rating,chess960", *(f"{name},yes" for name in NAMES)]),
    "standard.txt": "".join(single_lines(PLAYERS, 0)),
    "fixtures.csv": "date,home,away\n2027-03-09,Ada Lind,Bo Ek\n",
    "late.csv": "name\nGro Aas\n",
    "teams.csv": "name,team\n" + "".join(f"{name} {team}son,{team}\n" for team in ("Alta", "Bodo") for name in "XYZ"),
    "log.csv": "date,winner,loser,length\n" + "".join(f"2026-01-0{day},Ada Lind,Bo Ek,7\n" for day in range(1, 6)),
    "unsorted.trf": "012 Old\n"
    + "".join(
        f"001 {rank:4}      {name:33} {rating:4} {'':27} 0.5 {rank:4}  {3 - rank:4} {colour} =\n"
        for rank, name, rating, colour in [(1, "Ek, Bo", 1500, "w"), (2, "Lind, Ada", 2100, "b")]
    ),
}


def six(preset, *settings):
    return (
        f"new e.json --preset {preset} --seed 1 {' '.join(f'--set {one}' for one in settings)}; import e.json six.csv"
    )


SWISS, CUP = six("chess-swiss", "rounds=3"), six("knockout")
PAIRED, DRAWN = f"{SWISS}; pair e.json", f"{CUP}; draw e.json ada - bo cy di - eva finn"
FEES = six("chess-swiss", "rounds=1", "fee=100", "pool=600")
TIED = f"{FEES}; pair e.json; result e.json 1 1-0 2 1-0 3 1-0"
POOL = f"{SWISS}; side-pool add e.json Extra --stake 50"
TWO = f"{SWISS}; set e.json section=Open; section add e.json Minor"
TEAMS = "new e.json --preset team-round-robin --set boards=2; import e.json teams.csv"
SEASON = f"{six('round-robin', 'end_date=2027-06-01')}; pair e.json"
POSTPONED = f"{six('keizer')}; pair e.json; result e.json 1 postponed 2 1-0 3 1-0; check-in e.json 1 2 3 4"
CLUB = "club init .; club add . 'Ada Lind'; club add . 'Bo Ek'"
RATED = f"{CLUB}; club import-matches . log.csv"
SERIES = f"{CLUB}; club series new . Cup"
BANNED = f"club init .; {six('narde', 'rounds=1')}; pair e.json; result e.json 1 1-0 2 1-0 3 1-0"


@dataclass
class Story:
    #: The commands that lead up to it, with semicolons between.
    before: str
    #: Texts, named keys and {labels} of fields to go to, with bars between. A question at the end is answered with y.
    keys: str
    command: str
    asks: bool = False


STORIES = {
    "setup.set": Story(six("round-robin"), "o|{Tie-breaks}|BH\n", "set e.json tiebreaks=BH", True),
    "setup.add_section": Story(SWISS, "Sa|Minor\n", "section add e.json Minor"),
    "setup.add_trf": Story(f"{PAIRED}; export e.json a.trf", "St|a.trf\n|Old\n", "import e.json a.trf --section Old"),
    "setup.split": Story(SWISS, "Sr|1850\n\n", "section split e.json --ratings 1850"),
    "setup.move": Story(TWO, "\nv1", "section move e.json ada Minor"),
    "setup.join": Story(TWO, "\nv|right|1", "section join e.json ada Minor"),
    "setup.remove_section": Story(TWO, "down|d", "section remove e.json Minor"),
    "setup.add_stage": Story(SWISS, "Ga|knock\n\n", "stage add e.json --preset chess-knockout --take 4"),
    "setup.remove_stage": Story(
        f"{SWISS}; stage add e.json --preset round-robin --take 4", "Gr", "stage remove e.json"
    ),
    "setup.close": Story(TIED, "n", "close e.json"),
    "setup.stop": Story(PAIRED, "X", "close e.json --emergency", True),
    "setup.reopen": Story(f"{TIED}; close e.json", "n", "reopen e.json"),
    "entries.add": Story(DRAWN, "aGro Aas\n", "add e.json 'Gro Aas'", True),
    "entries.import": Story(DRAWN, "pilate.csv\n|\n", "import e.json late.csv", True),
    "entries.edit": Story(SWISS, "eAda Berg\n", "edit e.json ada 'name=Ada Berg'"),
    "entries.check_in": Story(SWISS, " ", "check-in e.json ada"),
    "entries.absent": Story(six("keizer"), "x", "absent e.json ada"),
    "entries.re_enter": Story(f"{DRAWN}; result e.json 2 1-0", "p/cy\ng", "re-enter e.json cy", True),
    "entries.withdraw": Story(PAIRED, "pdw", "withdraw e.json ada --walked-out"),
    "entries.bring_back": Story(f"{PAIRED}; withdraw e.json ada", "pdb", "return e.json ada"),
    "entries.remove": Story(SWISS, "d", "remove e.json ada"),
    "teams.line_up": Story(f"{TEAMS}; pair e.json", "uu2 1\n", "team line-up e.json Alta 2 1", True),
    "teams.rest": Story(f"{TEAMS}; pair e.json", "u1", "team rest e.json 'X Alta'"),
    "teams.place": Story(TEAMS, "down|-", "team place e.json 'X Alta' 2"),
    "teams.transfer": Story(TEAMS, "down|t\n", "team move e.json 'X Alta' Bodo"),
    "rounds.pair": Story(f"{six('narde', 'rounds=3')}; check-in e.json ada bo cy di", "n|\n", "pair e.json", True),
    "rounds.draw": Story(CUP, "Dada\n-\nbo\ncy\ndi\n-\neva\nfinn\n\n", "draw e.json ada - bo cy di - eva finn"),
    "rounds.unpair": Story(f"{PAIRED}; result e.json 1 1-0", "U", "unpair e.json", True),
    "rounds.result": Story(f"{six('chess-swiss', 'games=2')}; pair e.json", "1", "result e.json 1.1 +1"),
    "rounds.start": Story(PAIRED, " ", "start e.json 1.1"),
    "rounds.schedule": Story(DRAWN, "r20:00\n", "schedule e.json 2 --at 20:00"),
    "rounds.hold": Story(DRAWN, "h", "hold e.json 2"),
    "rounds.release": Story(f"{PAIRED}; hold e.json 1.1", "h", "release e.json 1.1"),
    "rounds.exchange": Story(f"{DRAWN}; result e.json 2 1-0", "end|ew", "repair winner e.json 2"),
    "rounds.played": Story(f"{SEASON}; result e.json 1 1-0", "end|r2027-03-02\n", "played e.json 1 2027-03-02"),
    "rounds.deadline": Story(SEASON, "%\n", "deadline e.json", True),
    "rounds.play_tonight": Story(POSTPONED, "ny|escape", "play-tonight e.json 1"),
    "rounds.import_fixtures": Story(six("round-robin"), "ifixtures.csv\n|\n", "import e.json fixtures.csv"),
    "hall.break": Story(DRAWN, "_30\n", "break e.json 30"),
    "rounds.through": Story(
        f"{six('chess-knockout', 'games=2')}; draw e.json ada - bo cy di - eva finn; result e.json 2 1,0",
        "/cy\nt0",
        "goes-on e.json 2 cy",
    ),
    "rounds.form": Story(f"{six('round-robin')}; pair e.json", "pr1\n", "form e.json ada 1=1"),
    "rounds.chess960": Story(
        f"{six('fairflex', 'rounds=5')}; pair e.json",
        "9l\n",
        "chess960 e.json 1.1",
    ),
    "rounds.force_pair": Story(PAIRED, "/ada\ne1bo\n", "repair pair e.json ada bo"),
    "rounds.loose": Story(f"{PAIRED}; add e.json 'Gro Aas'", "w5", "repair loose e.json --points 0.5"),
    "rounds.give_bye": Story(f"{SWISS}; remove e.json finn; pair e.json", "/ada\neb", "repair bye e.json ada"),
    "rounds.take_out": Story(PAIRED, "/ada\neo", "repair out e.json ada"),
    "rounds.colours": Story(PAIRED, "ec", "repair colours e.json 1.1"),
    "rounds.table": Story(PAIRED, "et9\n", "repair table e.json 1.1 9"),
    "places.adjust": Story(PAIRED, "pJ-1\nPhone\n", "adjust e.json ada -1 --reason Phone"),
    "places.play_off": Story(TIED, "Gp1\n\n", "play-off e.json ada cy eva"),
    "places.order": Story(TIED, "Gh1\n11Lot\n", "order e.json ada cy eva --reason Lot"),
    "places.complain": Story(PAIRED, "Cada\n\nNoise\n", "complain e.json ada Noise --match 1.1"),
    "places.decide": Story(f"{PAIRED}; complain e.json ada Noise", "C\n\n", "decide e.json 1 upheld"),
    "money.pay": Story(FEES, "y", "pay e.json ada --check-in"),
    "money.refund": Story(f"{FEES}; pay e.json ada", "Y40\n", "refund e.json ada 40 --method cash"),
    "money.pay_out": Story(f"{TIED}; close e.json", "B/ada\n |y", "pay-out e.json ada", True),
    "money.prizes": Story(six("knockout", "fee=100"), "$f", "prizes e.json pool=100%"),
    "money.add_pool": Story(SWISS, "$s50\n", "side-pool add e.json 'Side pool' --stake 50"),
    "money.change_pool": Story(POOL, "$s1e70\n", "side-pool set e.json Extra --stake 70"),
    "money.remove_pool": Story(POOL, "$s1d", "side-pool remove e.json Extra"),
    "money.side_pool": Story(POOL, "u", "side-pool join e.json Extra ada"),
    "hall.clock": Story(PAIRED, "T25\n", "clock e.json start 25"),
    "hall.announce": Story(SWISS, "ALunch\n", "announce e.json Lunch"),
    "fide.renumber": Story("import e.json unsorted.trf --rounds 3", "Fs", "renumber e.json"),
    "fide.fill": Story(
        f"{SWISS}; register load standard.txt; add e.json 'Aas, Ingrid'", "Ff\n", "register fill e.json"
    ),
    "club.setup": Story(CLUB, "coHarbour\n", "club set . name=Harbour"),
    "club.add": Story(CLUB, "caCy Holm\n", "club add . 'Cy Holm'"),
    "club.edit": Story(CLUB, "ceAda Berg\n", "club edit . ada 'name=Ada Berg'"),
    "club.merge": Story(CLUB, "cM\n", "club merge . ada bo"),
    "club.split": Story(f"{BANNED}; close e.json", "cp/ada\nS \n", "club split . ada e.json"),
    "club.erase": Story(CLUB, "cX", "club erase . ada", True),
    "club.pay": Story(CLUB, "cy", "club pay . ada"),
    "club.import_members": Story(CLUB, "cisix.csv\n\n", "club import-members . six.csv"),
    "club.pardon": Story(
        f"{BANNED}; withdraw e.json ada --walked-out; close e.json", "cp/ada\nbIll\n", "club pardon . ada Ill"
    ),
    "club.enrol": Story(f"club init .; {SWISS}", "M", "enrol e.json ada"),
    "club.private": Story(
        RATED, "cma\n\n5|down|down|y|down|y|down|y\n", "club private . ada bo 5 --agreed --rules --signed"
    ),
    "club.edit_match": Story(RATED, "cm|end|e|{Match to}|9\n", "club edit-match . 1 length=9"),
    "club.delete_match": Story(RATED, "cm|end|d", "club delete-match . 1"),
    "club.import": Story(CLUB, "cmilog.csv\n\n", "club import-matches . log.csv"),
    "club.add_series": Story(CLUB, "csaCup\n", "club series new . Cup"),
    "club.edit_series": Story(SERIES, "cseWinter\n", "club series set . Cup name=Winter"),
    "club.delete_series": Story(SERIES, "csd", "club series delete . Cup"),
}


class Witness:
    """Notes which actions run, and what each change that is saved asks and records."""

    def __init__(self, monkeypatch):
        self.ran, self.saved = [], []
        change, act = Action.change, JournalFile.act

        def noting_the_action(action, *arguments):
            self.ran.append(action)
            return change(action, *arguments)

        def noting_the_change(file, *arguments, **named):
            done = act(file, *arguments, **named)
            if done.facts:
                self.saved.append((done.text, done.facts, [question.text for question in done.questions]))
            return done

        monkeypatch.setattr(Action, "change", noting_the_action)
        monkeypatch.setattr(JournalFile, "act", noting_the_change)

    def take(self):
        taken, self.ran, self.saved = (self.ran, self.saved), [], []
        return taken


async def by_keys(keys, in_an_event):
    """Gives all that the dialogs on the way have shown."""
    shown = []
    async with desk_at(*(["e.json"] if in_an_event else [".", "home"])) as desk:

        async def press(*chunks):
            await desk.keys(*chunks)
            lines = desk.app.dialog.draw(1000, 100) if desk.app.dialog else []
            shown.extend("".join(text for text, _ in line) for line in lines)

        for step in keys.split("|"):
            if step.startswith("{"):
                await desk.field(step.strip("{}"))
            for key in [] if step.startswith("{") else [step] if step in NAMED else step:
                await press(key)
        while isinstance(desk.app.dialog, Confirm):
            await press("y")
    return " ".join(shown)


def test_every_action_has_a_story_and_a_command():
    assert STORIES.keys() == table.every_action().keys()
    for id, action in table.every_action().items():
        assert STORIES[id].command.startswith(action.command)


@pytest.mark.usefixtures("saturday")
@pytest.mark.parametrize("id", STORIES)
async def test_an_action_asks_and_does_the_same_by_keys_and_by_its_command(rondel, monkeypatch, tmp_path, id):
    story, keys, command = STORIES[id], tmp_path / "keys", tmp_path / "command"
    keys.mkdir()
    monkeypatch.chdir(keys)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8", newline="")
    for line in story.before.split(";"):
        rondel(*shlex.split(line), "--yes")
    shutil.copytree(keys, command)
    witness = Witness(monkeypatch)

    shown = await by_keys(story.keys, in_an_event=not story.command.startswith("club"))
    ran_by_keys, saved_by_keys = witness.take()
    monkeypatch.chdir(command)
    said = rondel(*shlex.split(story.command), "--yes")
    ran_by_command, saved_by_command = witness.take()

    assert table.action(id) in ran_by_keys and table.action(id) in ran_by_command
    assert saved_by_keys == saved_by_command != []
    questions = saved_by_command[0][2]
    assert bool(questions) == story.asks
    assert all(question in shown and question in said for question in questions)


async def test_a_new_action_takes_one_declaration_and_one_key(rondel, monkeypatch):
    def seat(section, number, typed):
        return Change(
            f"{section.name(number)} sits {typed['seat']}.", [PersonChanged(number, {"labels": typed["seat"]})]
        )

    new = Action(
        "seat",
        "Say where they sit",
        Subject.PLAYER,
        seat,
        "seat",
        [Input("seat", Typed.SETTING, required=True)],
        form=lambda section, number: Prefilled(section.name(number), [Field("seat", "Seat", WORDS)], {}, ["seat"]),
    )
    rondel.event("narde", ["Ada Lind", "Bo Ek"])
    import_module("cli.entries")
    monkeypatch.setitem(table.actions_of("entries"), "entries.seat", new)
    monkeypatch.setitem(KEYS, "Players", [*KEYS["Players"], Key(("#",), "entries.seat", "seat")])
    monkeypatch.setattr("cli.entries.commands", commands_of("entries"))
    assert "Say where they sit." in rondel("seat", "--help")
    assert rondel("seat", "e.json", "bo", "--seat", "by the door") == "Bo Ek sits by the door.\n"
    async with desk_at("e.json") as desk:
        await desk.keys(":where they sit\n", "by the window\n")
        await desk.sees("Ada Lind sits by the window.")
