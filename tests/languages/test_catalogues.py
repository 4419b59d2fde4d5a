"""The catalogues are whole, and each language has its own order of names, dates and numbers."""

import datetime as dt
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from desk.hall.languages import language_in
from domain.basics.language import LANGUAGES, plural, speaking
from domain.basics.text import day_and_time, day_in_figures, figure, in_order_of_names, listing, with_halves
from reports.languages import catalogue, update
from tests.languages.made_up import in_the_source
from tests.phones.phone import Phone, server, words
from tests.pilot import desk_at


def in_language(code):
    return speaking(language_in(Path(), code))


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_a_catalogue_has_every_message_with_its_values_and_plural_forms(code):
    read = catalogue.read((update.HERE / f"{code}.po").read_bytes(), code, code)
    translated = [message for message in read if catalogue.is_translated(message)]
    wanted = {(message.id, message.context) for message in in_the_source() if message.id}
    assert {(message.id, message.context) for message in translated} == wanted
    assert [fault for message in translated if (fault := catalogue.fault_of(message, read.num_plurals))] == []


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("en", ["Aas", "Åberg", "Ødegård", "Öst", "Weiß"]),
        ("nb", ["Andersen", "Weiß", "Ærø", "Ødegård", "Åberg", "Aas"]),
        ("sv", ["Aas", "Weiß", "Åberg", "Ängel", "Ødegård", "Öst"]),
        ("de", ["Ärmel", "Auer", "Özil", "Weiß", "Weist"]),
        ("es", ["García, Zoe", "García López, Ana", "Munz", "Muñoz"]),
        ("ru", ["Ежов", "Ёлкин", "Жуков", "Чехов", "Яшин", "Adams", "Øst"]),
    ],
)
def test_names_are_in_the_order_of_the_language(code, names):
    with in_language(code):
        assert sorted(set(names), key=in_order_of_names) == names


def test_dates_numbers_lists_and_plurals_follow_the_language():
    day = dt.date(2027, 3, 6)
    with in_language("de"):
        assert (day_in_figures(day), day_and_time(day, dt.time(14, 30))) == ("06.03.2027", "Sa., 6. März 14:30")
        assert (figure(2.25), with_halves(3.5), listing("ABC")) == ("2,25", "3½", "A, B und C")
    with in_language("ru"):
        games = [plural("{n} game", "{n} games", number) for number in (1, 3, 5, 21)]
        assert games == ["1 партия", "3 партии", "5 партий", "21 партия"]
    assert (day_in_figures(day), figure(2.25)) == ("2027-03-06", "2.25")


async def test_a_new_event_starts_in_the_clubs_language_and_the_desk_stays_english(rondel):
    rondel("club", "init", ".")
    rondel("club", "set", ".", "language=Norwegian")
    rondel.event("chess-swiss", ["Ada Ødegård", "Bo Weiß", "Cy Aas", "Di Berg"], "--rounds", 3)
    assert "Paired round 1" in rondel("pair", "e.json")
    sheet = rondel("show", "e.json", "by-name")
    assert "Oppsett etter navn, runde 1 av 3" in sheet
    assert re.findall(r"(?m)^(\w+), ", sheet) == ["Berg", "Weiß", "Ødegård", "Aas"]
    async with desk_at("e.json") as desk:
        await desk.keys("1", "s")
        await desk.sees("Standings", "Rank", "beat")
    async with desk_at("e.json", "hall") as hall:
        await hall.sees("Runde 1: finn navnet ditt")
    rondel("set", "e.json", "language=sv")
    assert "Lottning" in rondel("show", "e.json", "pairings")
    rondel("undo", "e.json")
    assert "Oppsett" in rondel("show", "e.json", "pairings")
    assert "There is no language 'xx'" in rondel.refused("set", "e.json", "language=xx")
    assert "There is no language 'xx'" in rondel.refused("club", "set", ".", "language=xx")


def test_phones_that_are_served_at_once_each_get_their_own_language(rondel):
    rondel.event("chess-swiss", ["Ada", "Bo"], "--rounds", 1, "--set", "language=nl")
    rondel("pair", "e.json")
    tables = {"de-AT,de;q=0.9": "Tisch 1", "ja, en;q=0.2, ru;q=0.8": "Стол 1", "no": "Bord 1", "ja": "Tafel 1"}
    with server() as url:

        def always_sees_its_own(header):
            phone = Phone(url, "Ada")
            pages = [phone.ask("GET", "/", headers={"Accept-Language": header}) and phone.page for _ in range(15)]
            return all(tables[header] in page for page in pages)

        with ThreadPoolExecutor(4) as phones:
            assert all(phones.map(always_sees_its_own, tables))
        phone = Phone(url, "Ada")
        phone.get("/?language=es")
        phone.ask("GET", "/standings", headers={"Accept-Language": "de"})
        assert "Clasificación" in words(phone.page) and '<html lang="es">' in phone.page


def test_a_club_corrects_a_word_and_adds_a_language(rondel):
    def translate(code, english, own):
        path = Path("languages", f"{code}.po")
        text = path.read_text("utf-8").replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{own}"')
        path.write_text(text, "utf-8")

    rondel("club", "init", ".")
    rondel.event("narde", ["Ada", "Bo"], "--rounds", 1, "--set", "language=nb")
    rondel("pair", "e.json")
    rondel("club", "language", ".", "nb")
    translate("nb", "Pairings", "<b>Trekning")
    assert "&lt;b&gt;Trekning, runde 1" in rondel("show", "e.json", "pairings", "--format", "html")
    assert "with 1 message of the club's own" in rondel("club", "language", ".", "nb")
    translate("nb", "round {round} of {rounds}", "{round.__class__} {rounds}")
    assert "must have the same values between braces" in rondel.refused("club", "language", ".", "nb")
    assert "runde 1 av 1" in rondel("show", "e.json", "pairings")

    rondel("club", "language", ".", "da")
    translate("da", "Pairings", "Rundelægning")
    rondel("set", "e.json", "language=da")
    assert "Rundelægning, round 1 of 1" in rondel("show", "e.json", "pairings")
    Path("languages/da.po").write_text("this is no catalogue")
    assert "Line 1 of da.po" in rondel.refused("club", "language", ".", "da")
    assert "Pairings" in rondel("show", "e.json", "pairings")
    assert "not the code of a language" in rondel.refused("club", "language", ".", "qq")
