"""Where a club's year meets privacy, language and the calendar."""

import shutil
from pathlib import Path

import pytest

from tests.phones.phone import Phone, server, words
from tests.pilot import desk_at
from tests.website.site import files_of

pytestmark = pytest.mark.usefixtures("saturday")
FOUR = ["Dieter Löschner", "Bo Ek", "Cy Dahl", "Di Moe"]


def season(rondel):
    rondel("club", "init", ".")
    rondel("club", "set", ".", "language=de")
    rondel.event("backgammon-round-robin", FOUR, "--set", "round_dates=2027-03-01, 15, 29")
    rondel("enrol", "e.json", *FOUR)
    rondel("pair", "e.json")


def everything_in_the_folder():
    paths = (path for path in Path().rglob("*") if path.is_file() and path.name not in ("list.csv", "f.csv"))
    return "\n".join(path.read_bytes().decode(errors="replace") for path in paths)


def test_erasing_a_member_who_had_agreed_to_be_named_takes_their_address_too(rondel):
    season(rondel)
    rondel("club", "edit", ".", "Dieter", "public=yes")
    theirs, other = (match["match"] for match in rondel.show("pairings"))
    rondel("schedule", "e.json", theirs, "--at", "5.3.2027 19.30", "--venue", "bei Löschner, Ahornweg 7")
    rondel("schedule", "e.json", other, "--venue", "Gasthaus Krone")
    Path("f.csv").write_text("Date,Home,Away,Venue\n2027-03-16,Cy Dahl,Dieter Löschner,Garten Dieter\n", "utf-8")
    rondel("import", "e.json", "f.csv", "--yes")
    rondel.play()
    rondel("club", "publish", ".")
    standings = [row["rank"] for row in rondel.show("standings")]
    rondel("club", "erase", ".", "Dieter", "--yes")
    everything = everything_in_the_folder()
    assert not any(word in everything for word in ("Ahornweg", "schner", "Garten", "Dieter"))
    assert "Gasthaus Krone" in everything
    assert "Former member" not in "".join(files_of().values())
    assert "Ehemaliges Mitglied 1" in rondel("show", "e.json", "standings")
    assert "Former member 1" in [row["name"] for row in rondel.show("standings")]
    assert [row["rank"] for row in rondel.show("standings")] == standings
    for _ in range(4):
        rondel("undo", "e.json", "--yes")


def test_a_hall_that_shares_a_word_with_an_erased_member_goes_only_from_their_own_events(rondel):
    rondel("club", "init", ".")
    rondel("club", "add", ".", "Tom Hall")
    for event, players in (("his.json", ["Tom Hall", *FOUR[1:]]), ("other.json", FOUR)):
        rondel.event("round-robin", players, "--set", "round_dates=2027-03-01, 15, 29", event=event)
        rondel("pair", event)
        for match in rondel.show("pairings", event=event):
            rondel("schedule", event, match["match"], "--venue", "Village Hall")
    said = rondel("club", "erase", ".", "Tom", "--yes")
    assert (
        "Gone from his.json as a venue that may be their address: 'Village Hall'." in said and "other.json" not in said
    )
    assert [match["venue"] for match in rondel.show("pairings", event="other.json")] == ["Village Hall"] * 2


def test_a_federation_hides_whom_their_club_has_erased(rondel):
    season(rondel)
    rondel.play()
    rondel("club", "init", "verband")

    def send():
        rondel("club", "show", ".", "matches", "-o", "verband/sent.csv")
        return rondel("club", "import-matches", "verband", "verband/sent.csv")

    send()
    shutil.move("verband", "../verband")
    rondel("club", "erase", ".", "Dieter", "--yes")
    shutil.move("../verband", "verband")
    assert "has erased Dieter Löschner" in send()
    rondel("club", "publish", "verband")
    assert "schner" not in "".join(files_of("verband/site").values())
    assert "has erased" not in send()


async def test_the_desks_calendar_is_in_the_events_language(rondel):
    season(rondel)
    async with desk_at("e.json") as desk:
        await desk.keys("#w\n")
        await desk.sees("Wrote")
    (calendar,) = Path("printed").glob("*.ics")
    assert "Runde 1" in calendar.read_text("utf-8") and "round 1" not in calendar.read_text("utf-8")


def test_a_fixture_list_that_swaps_home_and_away_says_so(rondel):
    season(rondel)
    match = rondel.show("pairings")[0]
    Path("f.csv").write_text(f"Date,Home,Away\n2027-03-01,{match['second_name']},{match['first_name']}\n", "utf-8")
    assert "at home" in rondel("import", "e.json", "f.csv", "--preview")
    assert "Dated 1 match" in rondel("import", "e.json", "f.csv")


def test_nothing_on_the_site_ties_a_child_to_their_team(rondel):
    rondel("club", "init", ".")
    rondel("new", "t.json", "--preset", "backgammon-league", "--set", "boards=2", "--set", "name=League")
    rows = ["Oak,Una Young,2017,1175", "Oak,Al Teacher,1970,1100", "Elm,Bo Ek,,1050", "Elm,Cy Vik,,1000"]
    Path("t.csv").write_text("\n".join(["team,name,born,rating", *rows]))
    rondel("import", "t.json", "t.csv", "--yes")
    rondel("pair", "t.json")
    rondel("result", "t.json", "1.1", "1,1")
    rondel("close", "t.json")
    rondel("club", "publish", ".")
    pages = {address: words(text) for address, text in files_of().items() if address.endswith(".html")}
    (opponents,) = (text for address, text in pages.items() if address.startswith("players/") and "\nBo Ek\n" in text)
    assert "League" in opponents and "Una" not in opponents
    (boards,) = (text for address, text in pages.items() if address.endswith("boards.html"))
    assert "Bo Ek" in boards and "375" not in boards and "Perf" not in boards


def test_a_phone_does_not_tell_a_players_label_by_their_prizes(rondel):
    rondel.event("chess-swiss", FOUR, "--rounds", 1, "--set", "pool=100")
    rondel("edit", "e.json", "Bo", "labels=hardship, a", "born=6.3.1950")
    rondel("set", "e.json", "category_prizes=hardship: 50; veteran: 20")
    rondel("pair", "e.json")
    assert "Hardship" in rondel("show", "e.json", "chances", "--player", "Bo")
    with server() as url:
        page = Phone(url, "Bo").text("/answers?section=1")
    assert "Overall" in page and "Veteran" in page and "hardship" not in page.lower()


def test_next_weeks_event_with_the_same_players_has_this_weeks_ratings(rondel):
    rondel("club", "init", ".")
    rondel.event("cup-evening", ["Ada Lind,1100", "Bo Ek"])
    rondel.play_out()
    listed = {row["name"]: round(row["rating"]) for row in rondel.json("club", "show", ".", "ratings")}
    rondel("new", "next.json", "--like", "e.json", "--with-players")
    assert {row["name"]: row["rating"] for row in rondel.show("players", event="next.json")} == listed
    assert 1100 not in listed.values()


def test_so_has_a_pair_that_had_its_partners_mean(rondel):
    rondel("club", "init", ".")
    for name in ("Ada Lind", "Bo Ek"):
        rondel("club", "add", ".", name)
        rondel("club", "edit", ".", name, "backgammon_rating=1000")
    rondel("new", "d.json", "--preset", "knockout", "--set", "doubles=yes")
    rondel("add", "d.json", "Ada Lind & Bo Ek")
    rondel("club", "edit", ".", "Ada", "backgammon_rating=1100")
    rondel("new", "next.json", "--like", "d.json", "--with-players")
    assert [rondel.show("players", event=event)[0]["rating"] for event in ("d.json", "next.json")] == [1000, 1050]


async def test_a_past_evening_and_two_namesakes_are_entered_without_needless_questions(rondel):
    rondel("club", "init", ".")
    Path("m.csv").write_text("Name,Born\nTom Müller,1960\nTom Müller,1990\n", "utf-8")
    rondel("club", "import-members", ".", "m.csv")
    rondel("new", "e.json", "--preset", "narde", "--date", "8.1.2027", "--set", "start=19:30")
    async with desk_at("e.json") as desk:
        await desk.keys("a", "Ada Lind\n")
        await desk.sees("Registration closed at 19:30 on 2027-01-08.")
        await desk.keys("y", "tom")
        await desk.sees("born 1960", "born 1990")
        await desk.keys("\n", "tom\n", "Bo Ek\n", "escape")
    assert [row["name"] for row in rondel.show("players")] == ["Ada Lind", "Tom Müller", "Tom Müller", "Bo Ek"]


def test_a_column_of_yes_and_no_in_a_member_list_is_asked_about(rondel):
    rondel("club", "init", ".")
    Path("m.csv").write_text("Name,Darf ins Netz\nAda Lind,nein\nBo Ek,ja\n")
    assert "Darf ins Netz" in rondel.refused("club", "import-members", ".", "m.csv")
    rondel("club", "import-members", ".", "m.csv", "--column", "public=2")
    assert [row["public"] for row in rondel.json("club", "show", ".", "members")] == ["no", "yes"]
