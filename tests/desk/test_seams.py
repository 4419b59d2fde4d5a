"""Stories in which two features meet, and which the tests of neither would tell."""

from pathlib import Path

from tests.phones.phone import Phone, server
from tests.pilot import desk_at
from tests.season.league import today

__all__ = ["today"]


def knockout(rondel, event, *names):
    """A closed knockout, in which whoever is named first wins."""
    rondel.event("knockout", names, event=event)
    rondel("draw", event, *names)
    rondel.play_out(event)


def test_a_merged_member_has_the_series_points_of_both_names(rondel):
    rondel("club", "init", ".")
    knockout(rondel, "first.json", "Ada Lind", "Bo Ek")
    knockout(rondel, "second.json", "Eva Rask", "Bo Ek")
    rondel("club", "series", "new", ".", "Cup", "first.json", "second.json")
    rondel("club", "merge", ".", "Eva Rask", "Ada Lind")
    table = rondel.json("club", "show", ".", "series")
    assert [(row["name"], row["points"]) for row in table] == [("Ada Lind", 6), ("Bo Ek", 2)]


def test_no_match_is_replaced_when_a_club_and_its_federation_have_merged_the_same_two_players(rondel):
    rondel("club", "init", "oslo")
    rondel("club", "init", "federation")
    log = ["date,winner,loser,length", "2024-02-01,Ada Lind,Bo Ek,5", "2024-03-01,Eva Rask,Bo Ek,7"]
    Path("log.csv").write_text("\n".join(log), encoding="utf-8")
    rondel("club", "import-matches", "oslo", "log.csv")
    rondel("club", "show", "oslo", "matches", "-o", "export.csv")
    rondel("club", "import-matches", "federation", "export.csv")
    for club in ("oslo", "federation"):
        rondel("club", "merge", club, "Eva Rask", "Ada Lind")
    rondel("club", "show", "oslo", "matches", "-o", "merged.csv")
    assert "0 matches added, 0 replaced and 0 dropped" in rondel("club", "import-matches", "federation", "merged.csv")


def test_a_postponed_keizer_game_is_rated_on_the_day_of_its_result(rondel, today):
    rondel("club", "init", ".")
    rondel.event("keizer", 4, "--set", "rated=yes")
    rondel("pair", "e.json")
    rondel("result", "e.json", 1, "postponed", 2, "1-0")
    today("09-20")
    rondel("result", "e.json", 1, "0-1")
    assert [row["date"] for row in rondel.json("club", "show", ".", "matches")] == ["2027-09-20", "2027-09-01"]


def test_a_refund_for_leaving_is_no_discount_in_the_section_that_the_player_then_moves_to(rondel):
    rondel.event("chess-swiss", ["Ada", "Bo", "Cy", "Di"], "--section", "Open", "--rounds", 3, "--set", "fee=200")
    rondel("pay", "e.json", "Ada")
    rondel("pair", "e.json")
    rondel.play()
    rondel("withdraw", "e.json", "Ada")
    rondel("refund", "e.json", "Ada", 150)
    rondel("section", "add", "e.json", "Minor", "--set", "fee=180")
    assert "They are to pay 180 in all, in place of 50." in rondel("section", "move", "e.json", "Ada", "Minor")


def test_a_pair_is_eligible_for_a_rating_prize_by_its_own_rating_and_not_by_one_partners(rondel):
    pairs = ["Ada Lind & Bo Ek,1800", "Cy Holm & Di Vik,1400"]
    rondel.event("knockout", pairs, "--set", "doubles=yes", "--set", "category_prizes=U1500: 100")
    rondel("draw", "e.json", "Ada Lind & Bo Ek", "Cy Holm & Di Vik")
    rondel.play_out()
    assert [(row["name"], row["amount"]) for row in rondel.show("prizes")] == [("Cy Holm & Di Vik", 100)]


def test_undoing_an_accepted_result_brings_back_the_report_that_contradicted_it(rondel):
    def waiting():
        return [row["text"] for row in rondel.json("inbox", "show", "e.json")]

    rondel.event("narde", ["Ann Aas", "Bo Ek"], "--rounds", 1)
    rondel("pair", "e.json")
    with server() as url:
        Phone(url, "Ann").send("result", result="1-0")
        Phone(url, "Bo").send("result", result="1-0")
    both = waiting()
    assert len(both) == 2
    rondel("inbox", "accept", "e.json", 1)
    assert waiting() == []
    rondel("undo", "e.json")
    assert waiting() == both


async def test_a_helper_who_checks_a_player_in_is_not_told_what_they_owe(rondel):
    rondel.event("knockout", ["Ada", "Bo"], "--set", "fee=777")
    async with desk_at("e.json", "helper") as desk:
        await desk.keys("p", " ")
        assert "777" not in await desk.sees("checked in")
