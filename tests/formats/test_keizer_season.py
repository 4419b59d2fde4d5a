"""Six weeks of a Keizer season, by keys alone, with the program started afresh each evening."""

import datetime as dt

import time_machine

from domain.model.progress import unfinished
from domain.model.season import day_of
from tests.pilot import desk_at

MEMBERS = "Kim Alder 2000\nKim Aspen 1900\nKim Beech 1800\nKim Birch 1700\nKim Cedar 1600\nKim Elm 1500\n"
FIRST_EVENING = dt.datetime(2027, 9, 7, 19)
LATER_WEEKS = ("alder aspen cedar elm", "aspen beech birch elm fir", "alder birch cedar fir", "alder beech elm fir")


def in_week(week):
    return time_machine.travel((FIRST_EVENING + dt.timedelta(weeks=week - 1)).astimezone())


async def first_evening(desk):
    await desk.keys("n", "keizer\n", "Autumn\n")
    await desk.paste(MEMBERS)
    await desk.keys("enter", "h", "ald\n", "asp\n", "bee\n", "bir\n", "Jo Fir 1400")
    await desk.sees("Jo Fir new player")
    await desk.keys("enter", "enter", "/elm\n", "x", "n")
    await desk.sees("Jo Fir has the bye", "Not playing: Kim Elm.", "Not checked in: Kim Cedar.")
    await desk.keys("enter", "1", "n")
    await desk.sees("There is no result for Kim Birch v Kim Beech. Postpone it?")
    await desk.keys("y", "s")
    # The places are worth 9 down to 3. Elm has 4 and a third of it, Fir 3 and two thirds, and Beech only his own 7.
    await desk.sees(
        "1 Kim Aspen 1900 1 1 0 0 17",
        "3 Kim Beech 1800 0 0 0 0 7",
        "Kim Elm 1500 0 0 0 0 5.33",
        "Jo Fir 1400 0 0 0 0 5",
    )


async def evening(desk, present):
    await desk.keys("enter", "ph", *(f"{surname}\n" for surname in present.split()), "enter", "n")
    if {"beech", "birch"} <= set(present.split()):
        await desk.sees("Both are here, and their game of round 1 is postponed.")
        await desk.keys("n")
    await desk.sees("Kim Birch and Kim Beech still have their game of round 1.")
    await desk.keys("enter")
    await desk.keys("1" * len(unfinished(desk.section.main)))


async def last_evening(desk):
    await desk.keys("enter", "n")
    await desk.sees("Nobody has checked in, so everyone is paired.")
    await desk.keys("enter", "555", "n", "c")
    await desk.sees("Round 1, table 2 is postponed; enter its result first.")
    await desk.keys(*["left"] * 5, "0", "n", "c", "y", "s", "/beech\n")
    await desk.sees("Autumn · closed", "R1 beat Birch")


async def test_six_weeks():
    with in_week(1):
        async with desk_at("club", "home") as desk:
            await first_evening(desk)
    for week, present in enumerate(LATER_WEEKS, 2):
        with in_week(week):
            async with desk_at("club", "home") as desk:
                await evening(desk, present)
    with in_week(6):
        async with desk_at("club", "home") as desk:
            await last_evening(desk)
            season = desk.section.main

    for week, present in enumerate(LATER_WEEKS, 2):
        seated = {season.person(number).family_name.lower() for number in season.seating[week]}
        assert seated == set(present.split())
    assert [day_of(season, week).strftime("%d %b") for week in (1, 2, 6)] == ["07 Sep", "14 Sep", "12 Oct"]
