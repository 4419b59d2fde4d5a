"""A league of four teams, home and away, from September."""

import datetime as dt
from pathlib import Path

import pytest
import time_machine

TEAMS = {"Oslo 1": "Ada Bo", "Oslo 2": "Cy Di Eva", "Tromsø": "Finn Gro", "Bergen": "Hal Ida"}
MONDAYS = "round_dates=2027-09-06, 20, 2027-10-04, 18, 2027-11-01, 15"


@pytest.fixture
def today(in_utc):
    """The first of September, until a test moves it."""
    with time_machine.travel(dt.datetime(2027, 9, 1, 12, 0, tzinfo=dt.UTC), tick=False) as traveller:
        yield lambda day: traveller.move_to(dt.datetime.fromisoformat(f"2027-{day} 12:00+00:00"))


def enter(rondel, *settings):
    rondel("club", "init", ".")
    rondel("new", "e.json", "--preset", "team-round-robin", "--name", "League")
    rondel("set", "e.json", "boards=2", "cycles=2", "rated=yes", *settings)
    rows = [f"{team},{name} Player,1500" for team, names in TEAMS.items() for name in names.split()]
    Path("teams.csv").write_text("\n".join(["team,name,rating", *rows]), encoding="utf-8")
    rondel("import", "e.json", "teams.csv", "--yes")


def on_home_nights(rondel):
    enter(rondel, MONDAYS)
    rondel("edit", "e.json", "Oslo 1", "night=tuesday 19.30", "venue=Sjakkhuset, 2. etasje; bakgården")
    rondel("edit", "e.json", "Oslo 2", "night=Thu 18:00")
    rondel("pair", "e.json")


def fixtures(rondel, *arguments):
    """By the names of home and away."""
    return {(row["first_name"], row["second_name"]): row for row in rondel.show("fixtures", *arguments)}
