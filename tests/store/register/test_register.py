"""Loading rating lists, searching them, and filling in an event's players."""

import zipfile
from pathlib import Path

import pytest

from domain.basics import limits
from store.register import fide_lists, loading
from store.register.searching import folder, path_of
from tests.rating_lists import PLAYERS, single_lines, text_lines, xml_lines

TEXT, XML = "".join(text_lines(PLAYERS)), "".join(xml_lines(PLAYERS))
INGRID = {"fide_id": "9900011", "name": "Aas, Ingrid", "federation": "NOR", "title": "WFM", "sex": "w", "born": "1991"}
INGRID |= {"rating": 2105, "rapid": 2050, "blitz": 1990}


def saved(name, content):
    data = content.encode() if isinstance(content, str) else content
    if name.endswith(".zip"):
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("players_list_foa", data)
    else:
        Path(name).write_bytes(data)
    return name


def loaded(rondel):
    rondel("register", "load", saved("players.txt", TEXT))


def found(rondel, *words):
    return [row["name"] for row in rondel.json("register", "find", *words)]


@pytest.mark.parametrize("name", ["list", "list.zip"])
@pytest.mark.parametrize("content", [TEXT, XML], ids=["txt", "xml"])
def test_each_download_gives_the_same_players(rondel, monkeypatch, name, content):
    monkeypatch.setattr(loading, "_BLOCK", 190)
    assert "Loaded 7 players" in rondel("register", "load", saved(name, content))
    (ingrid,) = rondel.json("register", "find", "9900011")
    assert ingrid.items() >= INGRID.items()
    (finn,) = rondel.json("register", "find", "ohara")
    assert (finn["rating"], finn["rapid"], finn["born"]) == (None, 1611, "")


def test_the_layouts_of_real_downloads(rondel, cases):
    for file, text, expected in (
        ("combined-sample.txt", "gran", ("9990002", "GM", "1990", 2830, 2780, 2880)),
        ("combined-old-layout-sample.txt", "invented", ("99900001", "", "1974", 1840, 1836, 1860)),
        ("combined-sample.xml", "willow", ("99900006", "", "1975", None, None, None)),
        ("standard-jan23-sample.txt", "a-ash", ("9990005", "WFM", "2001", 1876, None, None)),
    ):
        rondel("register", "load", cases / "fide-ratings" / file)
        (row,) = rondel.json("register", "find", text)
        assert tuple(row[key] for key in ("fide_id", "title", "born", "rating", "rapid", "blitz")) == expected


def test_a_few_letters_in_either_order_with_or_without_accents(rondel):
    loaded(rondel)
    for text in ("ing aas", "AAS, I", "Íngrid"):
        assert found(rondel, text) == ["Aas, Ingrid"]
    assert found(rondel, "Mette Bøe") == ["Boee, Mette"]
    assert found(rondel, "O'Ha") == ["O'Hara, Finn"]
    assert [row["federation"] for row in rondel.json("register", "find", "åke lind")] == ["FIN", "SWE"]
    assert [row["federation"] for row in rondel.json("register", "find", "lind", "--federation", "swe")] == [
        "SWE",
        "FIN",
    ]
    for text in ('" OR *', "'; DROP TABLE players; --", "NEAR(a b)", "…", "9" * 40):
        assert found(rondel, text) == []


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_names_with_accents_keep_their_columns(rondel, encoding):
    lines = text_lines([(1, "Bøe, Åse Øydis", *PLAYERS[0][2:])])
    by_letters = "".join(lines).encode(encoding)
    by_bytes = by_letters.replace(b"   NOR", b"NOR") if encoding == "utf-8" else by_letters
    for data in (by_letters, by_bytes):
        rondel("register", "load", saved("list.txt", data))
        assert rondel.json("register", "find", "boe")[0].items() >= {"name": "Bøe, Åse Øydis", "rating": 2105}.items()


def test_single_lists_add_up_and_replace_the_combined_one(rondel):
    loaded(rondel)
    assert "replaces the combined" in rondel(
        "register", "load", saved("rapid_mar27.txt", "".join(single_lines(PLAYERS, 1)))
    )
    unnamed = saved("x.txt", "".join(single_lines(PLAYERS, 0)))
    assert "Is it the standard list?" in rondel.refused("register", "load", unnamed)
    rondel("register", "load", unnamed, "--yes")
    assert rondel.json("register", "find", "aas")[0].items() >= (INGRID | {"blitz": None}).items()
    assert found(rondel, "solveig") == []


def test_a_national_list_joins_fides(rondel):
    loaded(rondel)
    table = (
        "Last name;First name;Rating;FIDE id;National id;Club\nAas;Ingrid;2140;9900011;N1;Oslo\nMoe;Dag;1320;;N2;Moss\n"
    )
    assert "as the national list" in rondel("register", "load", saved("norway.csv", table))
    (ingrid,) = rondel.json("register", "find", "aas")
    assert (ingrid["rating"], ingrid["national"], ingrid["club"]) == (2105, 2140, "Oslo")
    assert [(row["name"], row["rating"]) for row in rondel.json("register", "find", "N2")] == [("Moe, Dag", 1320)]


def cut_zip():
    return Path(saved("whole.zip", TEXT)).read_bytes()[:-30]


def flipped_zip():
    data = bytearray(Path(saved("whole.zip", TEXT)).read_bytes())
    data[120] ^= 0xFF
    return bytes(data)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: TEXT[:700], "ends in the middle of a line"),
        (lambda: TEXT[:-8], "ends in the middle of a line"),
        (lambda: TEXT[:100], "cut short"),
        (lambda: TEXT.replace("1987  0", "19x7  0"), "does not fit the headings"),
        (lambda: TEXT[:500] + "\0" * 200 + TEXT[700:], "not text"),
        (lambda: TEXT.splitlines(True)[0], "has no players"),
        (lambda: TEXT[400:], "headings are not FIDE's"),
        (lambda: XML[:-40], "is not XML"),
        (lambda: XML.replace("2105", "high"), "no number"),
        (lambda: "<playerslist><player><name>" + "x" * 2_000_000, "never ends"),
        (lambda: '<!DOCTYPE a [<!ENTITY b "c">]><playerslist>&b;</playerslist>', "neither"),
        (cut_zip, "cut short"),
        (flipped_zip, "damaged"),
        (lambda: "Ada Lind\nBo Ek\n", "neither"),
        (lambda: "", ""),
    ],
)
def test_a_bad_list_is_refused_and_the_old_one_stays(rondel, content, cause):
    loaded(rondel)
    before = path_of("combined").read_bytes()
    assert cause in rondel.refused("register", "load", saved("new.dat", content()))
    assert path_of("combined").read_bytes() == before
    assert list(folder().iterdir()) == [path_of("combined")]


def test_lists_past_the_limits_are_refused(rondel, monkeypatch):
    loaded(rondel)
    monkeypatch.setattr(limits, "REGISTER_PLAYERS", 5)
    assert "limit of 5 players" in rondel.refused("register", "load", "players.txt")
    monkeypatch.setattr(limits, "REGISTER_BYTES", 1_000_000)
    assert "limit of 1 MB" in rondel.refused("register", "load", saved("bomb.zip", TEXT + " " * 2_000_000))
    assert found(rondel, "aas") == ["Aas, Ingrid"]


def test_a_much_smaller_list_may_be_a_cut_one(rondel, monkeypatch):
    loaded(rondel)
    monkeypatch.setattr(loading, "_A_WHOLE_LIST", 5)
    assert "may be cut short" in rondel.refused("register", "load", saved("less.txt", "".join(text_lines(PLAYERS[:3]))))
    assert len(found(rondel, "lind")) == 2


def test_a_damaged_register_is_named_and_can_be_loaded_again(rondel):
    assert "register is empty" in rondel.refused("register", "find", "aas")
    loaded(rondel)
    path_of("combined").write_bytes(b"x" * 5000)
    assert "load it again" in rondel.refused("register", "find", "aas")
    loaded(rondel)
    assert found(rondel, "aas") == ["Aas, Ingrid"]


def ratings(rondel, *options):
    return {row["name"]: row["rating"] for row in rondel.show("players", *options)}


def test_a_fill_takes_no_namesake_and_can_be_undone(rondel):
    loaded(rondel)
    rondel.event("chess-swiss", ["Ingrid Aas,2000", "Åke Lind,", "Solveig van der Berg,1200", "Dag Moe,1500"])
    before = rondel.show("players")
    assert "2000 → 2105" in rondel("register", "fill", "e.json", "--preview")
    assert rondel.show("players") == before
    told = rondel("register", "fill", "e.json")
    assert "so left as they are: Åke Lind." in told and "Not in the register: Dag Moe." in told
    assert ratings(rondel) == {"Ingrid Aas": 2105, "Åke Lind": None, "Solveig van der Berg": 1200, "Dag Moe": 1500}
    assert "surname=van der Berg" in rondel("edit", "e.json", "Solveig")
    rondel("undo", "e.json")
    assert rondel.show("players") == before
    rondel("edit", "e.json", "Lind", "born=1955-03-01")
    rondel("register", "fill", "e.json")
    assert rondel.show("players")[1].items() >= {"fide_id": "9900044", "rating": 1766, "born": "1955-03-01"}.items()


def test_a_newer_list_asks_before_it_changes_ratings_in_play(rondel):
    loaded(rondel)
    rondel.event("chess-swiss", ["Ingrid Aas,", "Timur Sadykov,"], "--rounds", 1)
    rondel("register", "fill", "e.json")
    rondel("pair", "e.json")
    rondel("register", "load", saved("april.txt", TEXT.replace("2105", "2111")))
    assert rondel.status("register", "fill", "e.json") == 1 and "Play has begun" in rondel.err


def test_each_section_uses_its_own_lists(rondel):
    loaded(rondel)
    rondel("new", "e.json", "--preset", "chess-swiss", "--section", "Open")
    rondel("section", "add", "e.json", "Blitz", "--set", "ratings=blitz, rapid")
    for section in ("Open", "Blitz"):
        for text in ("aas", "9900033", "9900044"):
            rondel("add", "e.json", text, "--register", "--section", section)
    assert "could be Lind, Ake (9900055) or" in rondel.refused(
        "add", "e.json", "lind", "--register", "--section", "Open"
    )
    assert ratings(rondel, "--section", "Open") == {"Aas, Ingrid": 2105, "Boee, Mette": 1840, "Lind, Ake": 1766}
    assert ratings(rondel, "--section", "Blitz") == {"Aas, Ingrid": 1990, "Boee, Mette": 1702, "Lind, Ake": None}


def test_the_club_remembers_a_players_details(rondel):
    loaded(rondel)
    rondel("club", "init", ".")
    rondel.event("round-robin", ["Ingrid Aas,", "Timur Sadykov,"])
    rondel("register", "fill", "e.json")
    rondel.play_out()
    rondel("new", "next.json", "--preset", "chess-swiss")
    rondel("add", "next.json", "ingrid", "--member")
    (ingrid,) = rondel.show("players", event="next.json")
    assert ingrid.items() >= {"fide_id": "9900011", "title": "WFM", "federation": "NOR", "born": "1991"}.items()


def test_the_quick_way_through_xml_reads_as_the_parser_does():
    def rows(text):
        data = text.encode()
        return [row for block in fide_lists.recognised("list", data, iter([]), None).rows() for row in block]

    regular = XML.replace("O'Hara", "O&apos;Hara &amp; Søn")
    assert rows(regular) == rows(regular.replace("<player>", "<player ><!-- -->"))
    assert rows(regular)[6][1] == "O'Hara & Søn, Finn"


def test_the_own_federation_comes_first_however_many_are_rated_above_it(rondel, monkeypatch):
    monkeypatch.setattr("store.register.database.MOST_HITS", 1)
    loaded(rondel)
    (first,) = rondel.json("register", "find", "lind", "--federation", "swe", "--most", 1)
    assert first["federation"] == "SWE"


@pytest.mark.parametrize("name", ["list.txt", "list.xml"])
def test_a_womens_title_is_kept_beside_another_title(rondel, name):
    players = [(9900011, "Aas, Ingrid", "NOR", "F", "FM", 2305, 0, 0, 20, 1991)]
    text = "".join(text_lines(players)).replace("FM      ", "FM   WIM")
    xml = "".join(xml_lines(players)).replace("<w_title>", "<w_title>WIM")
    rondel("register", "load", saved(name, xml if "xml" in name else text))
    rondel("new", "e.json", "--preset", "chess-swiss")
    rondel("add", "e.json", "9900011", "--register")
    assert [(row["title"], row["womens_title"]) for row in rondel.show("players")] == [("FM", "WIM")]
