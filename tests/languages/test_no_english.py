"""Whatever players read is wholly in their language, and whatever scripts read is the same in all."""

import html
import re
from pathlib import Path

import pytest

from desk import demo
from reports.catalogue import EVENT_REPORTS
from reports.club.catalogue import CLUB_REPORTS
from tests import samples
from tests.hall.test_display import every_page
from tests.languages import made_up
from tests.phones.phone import Phone, server
from tests.samples import KINDS, Sample

pytestmark = pytest.mark.usefixtures("saturday")
PUBLIC = [name for name, listing in EVENT_REPORTS.items() if listing.is_for_players]
PAGES = (
    "/answers?section=1",
    "/answers?section=1&against=2",
    "/answers?section=1&against=0",
    "/",
    "/names",
    "/pairings",
    "/fixtures",
    "/standings",
    "/overview",
    "/prizes",
    "/nowhere",
)
TYPED = "Harbour Open, Lunch is at one, kr, under 18: A book, Phone, Rondel, Zed, Winter, The club, Elo, NBgF"


def seen_on(page):
    """All that a page can show or read aloud, apart from the languages' own names."""
    page = re.sub(r'(?s)<style>.*?</style>|<a [^>]* lang="[^"]*">.*?</a>', "", page)
    said = re.findall(r'(?:placeholder|aria-label|data-(?:sending|sent|unanswered))="([^"]*)"', page)
    return html.unescape(" ".join([re.sub("<[^>]*>", " ", page), *said]))


def paper(rondel, event="e.json"):
    for name in PUBLIC:
        if rondel.status("show", event, name, "--format", "html") == 0:
            yield name, seen_on(rondel.out)


def phones(url, names):
    for name in names:
        phone = Phone(url)
        # English first, so that whatever is remembered from it would show.
        phone.get("/?language=en")
        phone.choose(name)
        phone.get("/")
        phone.get(f"/?language={made_up.CODE}")
        for kind, filled in {
            "result": {"result": "1-0"},
            "complaint": {"text": "Phone"},
            "bye": {"round": "3", "booking": "absent"},
            "withdrawal": {},
            "check-in": {},
            "entry": {"name": "Zed", "rating": "99999"},
        }.items():
            for _ in range(2):
                if form := phone.form(kind):
                    phone.post(form, **filled)
                    yield (name, kind), seen_on(phone.page)
        for path in PAGES if name == names[0] else ["/"]:
            phone.ask("GET", path)
            yield (name, path), seen_on(phone.page)


def strays(seen, typed):
    return {word: where for where, text in seen for word in made_up.english_in(text, typed)}


@pytest.mark.parametrize("preset", KINDS)
async def test_no_english_is_left_on_paper_the_display_or_a_phone(rondel, monkeypatch, preset):
    monkeypatch.setattr("os.fsync", lambda _: None)
    sample, seen = Sample(rondel, preset), []
    made_up.add_to_the_club()
    rondel("set", "e.json", f"language={made_up.CODE}")
    for step in (lambda: None, sample.into_play, sample.to_the_close):
        step()
        seen += [*paper(rondel), *enumerate(await every_page((132, 50)))]
        with server() as url:
            seen += phones(url, ("Åke", "Mette"))
        for request in rondel.json("inbox", "show", "e.json"):
            rondel("inbox", "refuse", "e.json", request["request"])
    rondel("club", "set", ".", f"language={made_up.CODE}")
    rondel("club", "series", "new", ".", "Winter", "e.json")
    for name in (name for name, listing in CLUB_REPORTS.items() if listing.is_for_players):
        asked = ["--player", "Lind"] if name == "card" else []
        seen.append((name, seen_on(rondel("club", "show", ".", name, *asked, "--format", "html"))))
    assert len(seen) > 80
    assert strays(seen, samples.LIST + samples.TEAMS + TYPED) == {}


async def test_no_english_is_left_in_a_congress_or_a_league(rondel, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    demo.build(tmp_path)
    made_up.add_to_the_club()
    for path in (path for path in tmp_path.glob("2*.json") if re.search("congress|league|weekend", path.name)):
        rondel("set", path, f"language={made_up.CODE}")
        rondel("break", path, "30")
        typed = Path(demo.__file__).read_text("utf-8")
        typed = " ".join(re.findall(r'"[A-ZÅØÉ][^"]*"', typed) + demo.NAMES)
        Path("e.json").unlink(missing_ok=True)
        path.rename("e.json")
        seen = [*paper(rondel), *enumerate(await every_page((132, 50)))]
        with server() as url:
            seen += phones(url, [name.split()[0] for name in demo.NAMES[:4]])
        assert strays(seen, typed + TYPED) == {}
    assert Path("e.json").exists()


@pytest.mark.parametrize("preset", ["narde", "chess-swiss", "fairflex", "cup-evening", "keizer", "team-swiss"])
def test_what_scripts_read_is_the_same_in_every_language(rondel, monkeypatch, preset):
    monkeypatch.setattr("os.fsync", lambda _: None)

    def run_in(language):
        Path(language).mkdir()
        monkeypatch.chdir(language)
        ids = iter(range(1, 10_000))
        monkeypatch.setattr("os.urandom", lambda size: next(ids).to_bytes(size))
        sample = Sample(rondel, preset)
        rondel("club", "set", ".", f"language={language}")
        rondel("set", "e.json", f"language={language}", "page=live.html")
        sample.into_play()
        sample.to_the_close()
        commands = [("show", "e.json", name, "--format", form) for name in PUBLIC for form in ("json", "csv")]
        commands += [("club", "show", ".", name, "--format", "csv") for name in ("ratings", "official")]
        read = [(rondel.status(*command), rondel.out) for command in commands]
        exports = [Path(name) for name in ("e.trf", "e.pgn") if rondel.status("export", "e.json", name, "--yes") == 0]
        files = [path.read_bytes() for path in (*exports, Path("e.json"), Path("club.json"))]
        monkeypatch.chdir("..")
        return read, [re.sub(rb'(language"?:?\s?"?)' + language.encode(), rb"\1", content) for content in files]

    assert run_in("de") == run_in("ru")
    assert run_in("en")[0] == run_in("nb")[0]
