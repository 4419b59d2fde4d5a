"""Lists and logs that are built from known people are read exactly right, or refused whole with the cause."""

import csv
import datetime as dt
import io
import random

from store.imports.reading import Doubt
from tests.conftest import FULL
from tests.store.imports.samples import EVERYTHING, log, read

SEEDS = range(5000 if FULL else 300)
FIRST = ["Una", "Rolf", "Pamela", "Elo", "Åse", "Jiří", "Дарья", "Mary Ann", "Kai", "Sum"]
LAST = ["Fjeld", "Turner", "White", "Bøe", "van Dale", "O'Neil", "Орлова", "Black", "Page", "Myr-Vik"]
TITLES = [[], [["Vale Open 2029"]], [["Players by rating", "2029"], [], ["Arbiter : Vik, Kai"]], [["Lista de partida"]]]


def people(lot):
    size = lot.randint(2, 8)
    return list(zip(lot.sample(FIRST, size), lot.sample(LAST, size), strict=True))


def saved(lot, columns):
    """`columns` are pairs of a heading and its cells."""
    lot.shuffle(columns)
    spell = lot.choice([str, str.upper, str.lower, lambda heading: heading.replace(" ", "_")])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=lot.choice(",;\t|"))
    writer.writerows(lot.choice(TITLES))
    writer.writerow(spell(heading) for heading, _ in columns)
    writer.writerows(zip(*(cells for _, cells in columns), strict=True))
    writer.writerows(lot.choice([[], [[], ["Printed: 2029-01-01"]]]))
    return text.getvalue()


def right_or_refused(build, result):
    right = 0
    for seed in SEEDS:
        text, expected, all_known = build(random.Random(seed))
        try:
            assert result(text) == expected, text
            right += 1
        except Doubt as doubt:
            assert not all_known, f"{doubt}\n{text}"
            assert "could be" in str(doubt), text
    assert right > len(SEEDS) / 2


def entry_list(lot):
    who = people(lot)
    names = [f"{first} {last}" for first, last in who]
    ratings = [lot.randint(900, 2600), *(lot.choice([None, lot.randint(900, 2600)]) for _ in who[1:])]

    def numbers(low=900, high=2600):
        return [lot.randint(low, high) for _ in who]

    if lot.random() < 0.5:
        columns = [(lot.choice(["Name", "Full name", "Nome", "Jméno", "Имя", "Spieler", "İsim", "Who"]), names)]
    else:
        pairs = [("First name", "Surname"), ("Prénom", "Nom"), ("Nombre", "Apellidos"), ("First name", "Kin")]
        columns = list(zip(lot.choice(pairs), zip(*who, strict=True), strict=True))
    heading = lot.choice(["Rating", "Elo", "RtgI", "FIDE rating", "Current rating", "Рейтинг", "DWZ", "Power"])
    columns.append((heading, [rating or lot.choice(["", 0]) for rating in ratings]))
    misleading = [
        ("Ranking", range(1, len(who) + 1)),
        ("Peak rating", numbers()),
        ("Opponent rating", numbers()),
        ("Rating change", numbers(-20, 20)),
        ("Birth year", numbers(1950, 2020)),
        ("Member no", numbers()),
        ("Team name", ["Oaks" for _ in who]),
        ("Parent name", names[::-1]),
        ("Name of school", ["Vale School" for _ in who]),
        ("Phone", numbers(90000000, 99999999)),
        ("E-mail", [f"p{at}@example.org" for at in numbers()]),
    ]
    columns += lot.sample(misleading, lot.randint(0, 5))
    all_known = not {"Who", "Kin", "Power"} & {heading for heading, _ in columns}
    return saved(lot, columns), list(zip(names, ratings, strict=True)), all_known


def test_entry_lists():
    def result(text):
        found = read(text, EVERYTHING)
        assert "@" not in str(found.players)
        return [(player["name"], player["rating"]) for player in found.players] + found.problems

    right_or_refused(entry_list, result)


def match_log(lot):
    who = people(lot)
    games = [lot.sample(who, 2) for _ in range(lot.randint(1, 6))]
    days = [dt.date(2024, 1, 13) + dt.timedelta(days=9 * at) for at in range(len(games))]
    lengths = [lot.choice([5, 7, 11]) for _ in games]
    spelling = lot.choice(["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y"])
    columns = [
        (lot.choice(["Date", "Dato", "Match date", "Fecha", "Дата", "When"]), [f"{day:{spelling}}" for day in days]),
        (lot.choice(["Length", "Match length", "Längd", "ML", "Goal"]), lengths),
    ]
    sides = lot.choice([("Winner", "Loser"), ("Sieger", "Verlierer"), ("Vinner", "Taper"), ("Ganador", "Perdedor")])
    for at, side in enumerate(sides):
        if lot.random() < 0.3:
            columns.append((f"{side} first name", [game[at][0] for game in games]))
            columns.append((f"{side} last name", [game[at][1] for game in games]))
        else:
            columns.append((lot.choice([side, f"{side} name"]), [" ".join(game[at]) for game in games]))
    misleading = [f"{sides[0]} Elo", f"{sides[1]} id", f"{sides[0]} points", "Length in minutes", "Date entered"]
    columns += [(heading, [lot.randint(1, 99) for _ in games]) for heading in lot.sample(misleading, lot.randint(0, 4))]
    expected = [(day, *map(" ".join, game), length) for day, game, length in zip(days, games, lengths, strict=True)]
    all_known = not {"When", "Goal"} & {heading for heading, _ in columns}
    return saved(lot, columns), expected, all_known


def test_match_logs():
    def result(text):
        found = log(text)
        return [(row.date, row.winner, row.loser, row.length) for row in found.rows] + found.problems

    right_or_refused(match_log, result)
