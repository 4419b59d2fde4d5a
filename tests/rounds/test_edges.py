"""Places where two features meet."""

from pathlib import Path

from domain.setup import stages
from domain.teams import line_ups
from tests.model import Model

SIX = ["Ann,2000", "Bo,1900", "Cy,1800", "Di,1700", "Ed,1600", "Fi,1500"]


def import_pairs(rondel, *pairs):
    Path("pairs.csv").write_text("\n".join(["name,rating", *(f"{pair},1500" for pair in pairs)]), encoding="utf-8")
    rondel("import", "e.json", "pairs.csv", "--yes")


def test_a_repair_warns_of_two_who_are_kept_apart_in_that_very_round(rondel):
    rondel.event("chess-swiss", SIX, "--rounds", 3, "--set", "keep_apart=club", "--set", "apart_until=1")
    rondel("edit", "e.json", "Ann", "club=Oslo")
    rondel("edit", "e.json", "Bo", "club=Oslo")
    rondel("pair", "e.json")
    assert "Ann and Bo must not meet." in rondel("repair", "pair", "e.json", "Ann", "Bo", "--yes")


def test_checking_out_someone_who_was_left_out_does_not_let_them_in(rondel):
    rondel.event("chess-swiss", SIX, "--rounds", 3)
    rondel("check-in", "e.json", "Ann", "Bo", "Cy", "Di")
    rondel("pair", "e.json", "--yes")
    assert rondel.refused("check-in", "e.json", "Ed", "--out") == "Ed is not checked in.\n"
    assert "Ed joins the event." in rondel("check-in", "e.json", "Ed")


def test_a_form_takes_the_score_of_a_backgammon_match(rondel):
    rondel.event("backgammon", SIX, "--rounds", 3, "--set", "length=5")
    rondel("pair", "e.json")
    assert "1 round entered" in rondel("form", "e.json", "Ann", "1=5-3")
    assert "A match to 5 cannot end 4-3." in rondel.refused("form", "e.json", "Ann", "1=4-3")


def test_a_team_player_who_complains_during_play_is_not_late(rondel):
    rondel("new", "e.json", "--preset", "team-round-robin")
    rondel("add", "e.json", "Ann", "--team", "Oslo")
    assert "The judge may refuse it: no round and game." in rondel("complain", "e.json", "Ann", "Noise")


def test_a_complainant_who_was_never_paired_is_told_why_they_cannot_be_removed(rondel):
    rondel.event("chess-swiss", SIX)
    rondel("complain", "e.json", "Ann", "Noise")
    assert rondel.refused("remove", "e.json", "Ann") == "Ann has made a complaint and can only withdraw.\n"


def test_a_newcomer_is_not_avoided_in_place_of_someone_who_left_the_old_event(rondel):
    rondel.event("chess-swiss", SIX, "--set", "fee=100")
    rondel("edit", "e.json", "Ann", "avoid=Fi")
    rondel("pay", "e.json", "Fi")
    rondel("remove", "e.json", "Fi", "--yes")
    rondel("new", "next.json", "--like", "e.json", "--with-players")
    rondel("add", "next.json", "Newcomer")
    assert "avoid=" in rondel("edit", "next.json", "Newcomer").splitlines()


def test_the_players_of_a_doubles_event_are_counted_without_their_pairs(rondel):
    rondel("new", "e.json", "--preset", "knockout", "--set", "doubles=yes")
    import_pairs(rondel, "Ann Aas & Bo Berg", "Cy Coe & Di Dal")
    assert "Entered the 4 players" in rondel("new", "next.json", "--like", "e.json", "--with-players")


def test_a_pair_with_a_new_partner_is_carried_over_to_the_next_event(rondel):
    rondel("new", "e.json", "--preset", "knockout", "--set", "doubles=yes")
    import_pairs(rondel, "Ann Aas & Bo Berg", "Cy Coe & Di Dal")
    import_pairs(rondel, "Ann Aas & Ed Ek", "Cy Coe & Di Dal")
    rondel("new", "next.json", "--like", "e.json", "--with-players")
    assert "Ann Aas & Ed Ek" in rondel("show", "next.json", "players")


def test_renaming_a_team_player_renames_their_pair_in_the_doubles(rondel):
    rondel("new", "e.json", "--preset", "team-swiss")
    rondel("add", "e.json", "Ann Aas", "--team", "Oslo")
    rondel("section", "add", "e.json", "Doubles", "--preset", "knockout", "--set", "doubles=yes")
    rondel("add", "e.json", "Ann Aas & Bo Berg", "--section", "Doubles")
    rondel("edit", "e.json", "Ann Aas", "name=Anne Aas", "--section", "Main")
    assert "Anne Aas & Bo Berg" in rondel("show", "e.json", "players", "--section", "Doubles")


def test_the_preview_of_a_fixture_list_shows_its_changes_in_an_event_with_sections(rondel):
    rondel.event("round-robin", ["Ann,2000", "Bo,1900"])
    rondel("pair", "e.json")
    Path("fixtures.csv").write_text("home,away,date\nAnn,Bo,2027-02-01\n", encoding="utf-8")
    alone = rondel("import", "e.json", "fixtures.csv", "--preview")
    rondel("section", "add", "e.json", "B")
    divided = rondel("import", "e.json", "fixtures.csv", "--section", "Main", "--preview")
    assert divided.splitlines()[-1] == alone.splitlines()[-1]


def test_the_line_up_form_keeps_a_player_who_plays_up_in_a_later_stage():
    squads = {"Oslo 1": ("Ann", "Bo"), "Oslo 2": ("Cy", "Di"), "Bergen": ("Ed", "Fi")}
    rows = [{"name": name, "team": team} for team, names in squads.items() for name in names]
    model = Model("team-round-robin", rows, boards=2)
    model.do(stages.add, "team-knockout", 3, {})
    model.pair()
    for match in model.ready():
        model.result(match, "2-0")
    model.pair()
    oslo = model.section.find("Oslo 1").number
    model.do(line_ups.set_line_up, oslo, line_ups.read(model.section, oslo, ["Ann", "Cy"]))
    occasion = line_ups.occasion_of(model.section, oslo)
    assert tuple(line_ups.read(model.section, oslo, line_ups.shown(occasion).split())) == occasion.players


def test_a_complaint_about_an_unpaired_match_changes_nobody_elses_result(rondel):
    rondel.event("chess-swiss", 6, "--rounds", 3)
    rondel("pair", "e.json")
    rondel("complain", "e.json", "Player 001", "noise", "--match", 1)
    rondel("unpair", "e.json", "--yes")
    rondel("withdraw", "e.json", "Player 001")
    rondel("pair", "e.json")
    assert "names its game" in rondel.refused("decide", "e.json", 1, "upheld", "--result", "0-1")
    for _ in range(3):
        rondel("undo", "e.json")
    rondel("decide", "e.json", 1, "upheld", "--result", "0-1")
    assert rondel.show("pairings")[0]["result"] == "0-1"


def test_the_reasons_for_a_pairing_have_todays_names(rondel):
    rondel.event("chess-swiss", 6, "--rounds", 3)
    rondel("pair", "e.json")
    rondel("edit", "e.json", 4, "name=Di Vik")
    answer = rondel("show", "e.json", "why", "--player", 1)
    assert answer.count("Di Vik") > 1 and "Player 004" not in answer


def test_koya_needs_half_of_the_points_where_four_players_meet_four_times(rondel):
    rondel.event("round-robin", ["Ada", "Bo", "Cy", "Di"], "--set", "cycles=4", "--set", "tiebreaks=KS")
    rondel("pair", "e.json")
    for match in rondel.show("pairings", "--round", "all"):
        is_drawn = {match["first"], match["second"]} == {2, 3} and match["round"] <= 6
        result = "1-0" if match["first"] < match["second"] else "0-1"
        rondel("result", "e.json", match["match"], "½-½" if is_drawn else result)
    rows = {row["name"]: (row["points"], row["tiebreaks"]["KS"]) for row in rondel.show("standings")}
    # Cy's 5 of 12 is under half, so only the games against Ada and Bo count.
    assert rows == {"Ada": (12, 4), "Bo": (7, 0), "Cy": (5, 1), "Di": (0, 0)}


def test_moving_a_player_after_registration_has_closed_asks_nothing(rondel, saturday):
    rondel.event("chess-swiss", 4, "--section", "Open")
    rondel("section", "add", "e.json", "Minor")
    rondel("set", "e.json", "start=10:00")
    assert "Moved" in rondel("section", "move", "e.json", "Player 001", "Minor")
