"""Several phones and the desk, in any order. The check reads only pages, commands' output and its own notes."""

import random
import re
from pathlib import Path

import pytest

from desk.phones import games, overtaking
from domain.basics import limits
from tests.conftest import FULL
from tests.phones.phone import Phone, server
from web import replies

NAMES = ["Ann Aas", "Bo Ek", "Cy Lund", "Di Moe", "Eva Ny"]
TURNED = {"1": "0", "½": "½", "0": "1"}
REPLY = re.compile(r"^(Waiting|Disputed|Accepted) (\w+ \w+) \S+ (\w+ \w+).*? \(round (\d): (.*?)\)\.", re.MULTILINE)


class Hall:
    def __init__(self, rondel, url, lot):
        self.rondel, self.lot = rondel, lot
        self.phones = {name: Phone(url, name.split()[0]) for name in NAMES}
        rondel("pair", "e.json")
        #: (sender, match, game) -> its mark from the first player's side, for each game that must not disappear.
        self.sent = {}
        self.look()

    def look(self):
        self.matches = {row["match"]: row for row in self.rondel.show("pairings", "--round", "all")}
        self.inbox = self.rondel.json("inbox", "show", "e.json")

    def at_the_desk(self, match):
        row = self.matches.get(match, {})
        entered = row.get("result") or row.get("so_far") or ""
        return entered.split(",") if "," in entered else []

    def release(self, matches, sender=None):
        """The desk or the sender has knowingly decided about these matches."""
        self.sent = {
            key: mark for key, mark in self.sent.items() if key[1] not in matches or sender not in (None, key[0])
        }

    def send_a_game(self):
        name = self.lot.choice(NAMES)
        phone = self.phones[name]
        if forms := phone.forms("result"):
            form, game, mark = self.lot.choice(forms[:2]), self.lot.randrange(4), self.lot.choice("111½0")
            own = mark if form["side"] == form["first"] else TURNED[mark]
            if phone.post(form, game=[own if at == game else "-" for at in range(4)]) == 303:
                self.sent[name, int(form["match"]), game] = mark

    def ask_to_withdraw(self):
        phone = self.phones[self.lot.choice(NAMES)]
        if phone.form("withdrawal"):
            phone.send("withdrawal")

    def act(self, *command):
        """Says yes to any question. An offer to accept requests first excuses no loss; going on without them does."""
        if self.rondel.status(*command) == 0 or "--yes" not in self.rondel.err:
            return
        question = self.rondel.err
        if self.rondel.status(*command, "--yes") == 0 and re.search("Replace it|further games|all the same", question):
            before = self.inbox
            self.look()
            self.release({row["match"] for row in before if row not in self.inbox})

    def accept(self):
        if self.inbox:
            row = self.lot.choice(self.inbox)
            self.act("inbox", "accept", "e.json", row["request"])
            if row["state"] == "conflict":
                self.release({row["match"]})

    def refuse(self):
        if self.inbox:
            row = self.lot.choice(self.inbox)
            self.rondel("inbox", "refuse", "e.json", row["request"])
            self.release({row["match"]})

    def enter_by_hand(self):
        match = self.lot.choice(list(self.matches))
        had = self.at_the_desk(match)
        self.act("result", "e.json", match, self.lot.choice(["1,-,-,-", "1,1,1,1", "0,½,-,-"]))
        # The desk may correct what it has. It may not overrule what is still waiting.
        self.sent = {key: mark for key, mark in self.sent.items() if key[1] != match or had[key[2] :][:1] != [mark]}

    def withdraw(self):
        self.act("withdraw", "e.json", self.lot.choice(NAMES))

    def undo(self):
        if "Undid: Paired" in self.rondel("undo", "e.json", "--yes"):
            self.rondel("redo", "e.json", "--yes")

    def check_that_no_game_is_gone(self):
        for (name, match, game), mark in self.sent.items():
            rows = [
                row for row in self.inbox if row["match"] == match and name in row["from"] and row["state"] != "stale"
            ]
            places = [self.at_the_desk(match), *(row["result"].split(",") for row in rows)]
            assert any(marks[game : game + 1] == [mark] for marks in places), (
                f"{name}'s game {game + 1} of {match} is gone"
            )

    def check_that_no_phone_contradicts_the_desk(self):
        by_players = {(row["round"], row["first_name"], row["second_name"]): id for id, row in self.matches.items()}
        for name, phone in self.phones.items():
            for state, first, second, round, marks in REPLY.findall(phone.text()):
                match = by_players[int(round), first, second]
                entered = self.at_the_desk(match) or ["-"] * 4
                allowed = [] if state == "Accepted" else ["-"]
                fits = all(
                    mark == "–" or own in (mark, *allowed) for mark, own in zip(marks.split(), entered, strict=False)
                )
                is_listed = any(row["match"] == match and name in row["from"] for row in self.inbox)
                assert fits and (state == "Accepted" or is_listed), (
                    f"{name}'s phone contradicts the desk: {state} {marks}, {entered}"
                )

    def step(self):
        steps = {self.send_a_game: 10, self.accept: 4, self.enter_by_hand: 2, self.undo: 2}
        steps |= {self.refuse: 0.5, self.withdraw: 0.7, self.ask_to_withdraw: 0.5}
        (step,) = self.lot.choices(list(steps), list(steps.values()))
        before = dict(self.matches)
        step()
        self.look()
        if step == self.undo:
            # The desk has taken back the new plan that made these matches. The games stay in the inbox, as stale.
            stale = {row["match"] for row in self.inbox if row["state"] == "stale"}
            self.release(stale & before.keys())
        self.check_that_no_game_is_gone()
        self.check_that_no_phone_contradicts_the_desk()


def mix(rondel, monkeypatch, seeds):
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", (1000, 1000))
    for seed in seeds:
        Path(f"{seed}").mkdir()
        monkeypatch.chdir(f"{seed}")
        rondel.event("fairflex", [f"{name},{2000 - 50 * at},1" for at, name in enumerate(NAMES)], "--rounds", 3)
        with server() as url:
            hall = Hall(rondel, url, random.Random(seed))
            for _ in range(40):
                hall.step()
        monkeypatch.chdir("..")


def test_no_phone_contradicts_the_desk_and_no_game_disappears_unasked(rondel, monkeypatch):
    mix(rondel, monkeypatch, range(60 if FULL else 2))


@pytest.mark.parametrize(
    ("module", "name", "fault", "found"),
    [
        (games, "laid_over", lambda _, new: new, "is gone"),
        (overtaking, "_overtaken", lambda *_: [], "is gone"),
        (replies, "_standing", lambda _, request: (request.answer or "waiting", ""), "contradicts"),
    ],
)
def test_the_mix_finds_a_planted_fault(rondel, monkeypatch, module, name, fault, found):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(AssertionError, match=found):
        mix(rondel, monkeypatch, range(10))
