"""The pages of the club's website. Addresses come from ids and numbers, so they last through any renaming."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, datetime
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import tr, worded
from domain.basics.text import capital, in_order_of_names
from domain.club import privacy
from domain.club import series as series_rules
from domain.club.club import Club
from domain.club.ledger import rated
from domain.club.privacy import Shown
from domain.club.records import Series
from domain.club.setup import ListName
from domain.model.event import Event
from domain.model.people import TITLES, Person
from reports import output
from reports.club import ratings, records
from reports.club.opponents import against_each
from reports.phones import narrow
from reports.render.html import templates
from reports.render.navigation import ways_from
from reports.table import Report, Request, Tab, Table
from reports.website import careers, honours
from reports.website.careers import Career
from reports.website.digest import EventDigest
from reports.website.event_tabs import tabs_of
from reports.website.single_page import heading_of, notices_of

#: A page's address within the site, and its content.
Page = tuple[str, bytes]
_ON_THE_HOME_PAGE = 8


class _Next(Struct, frozen=True):
    """An event or a match that is still to come, on the home page."""

    day: date
    what: str
    #: The name of a match's event.
    within: str
    event_id: str


def event_folder(id: str) -> str:
    """An event's folder. Its id comes from a file that anyone may have written, so an odd one is hashed."""
    return f"events/{id if re.fullmatch('[0-9a-f]{1,32}', id) else hashlib.sha256(id.encode()).hexdigest()[:12]}"


def player_page(member: int) -> str:
    return f"players/{member}.html"


def _linker(addresses: Mapping[str, str], root: str) -> Callable[[str], str]:
    """A function that makes a link of each name in a cell, also after a title or in a pair."""

    def link(text: str) -> str:
        title, _, name = text.partition(" ")
        if text in addresses:
            return Markup('<a href="{}{}">{}</a>').format(root, addresses[text], text)
        if title in TITLES and name in addresses:
            return Markup("{} {}").format(title, link(name))
        return Markup(" &amp; ").join(map(link, text.split(" & "))) if " & " in text else text

    known: dict[str, str] = {}
    return lambda text: known.get(text) or known.setdefault(text, link(text))


class Website:
    """Writes pages in the reader's language. `shown` says how each member is shown."""

    def __init__(self, club: Club, shown: Mapping[int, Shown], mark: str, now: datetime) -> None:
        self.club, self.mark, self.now = club.under_names(privacy.public_names(club, shown)), mark, now
        self.in_full = {member for member, how in shown.items() if how is Shown.IN_FULL}

    @cached_property
    def menu(self) -> list[tuple[str, str]]:
        """The links atop every page. They are fixed, so that a club's first series does not change all pages."""
        return [
            ("events.html", tr("Events")),
            ("ratings.html", tr("Ratings")),
            ("players.html", tr("Players")),
            ("honours.html", tr("Honours")),
        ]

    def _page(self, address: str, template: str, title: str, names: Mapping[str, str], **values: Any) -> Page:
        root = "../" * address.count("/")
        shared = {"site": self, "root": root, "title": title, "address": address, "link": _linker(names, root)}
        html = templates().get_template(f"website/{template}.html").render(**shared, **values)
        return address, html.encode()

    def style(self) -> Page:
        parts = (templates().get_template(name).render() for name in ("style.css", "website/site.css"))
        return "style.css", "\n".join([f"/* {self.mark} */", *parts]).encode()

    # An event

    def event_pages(self, event: Event, members: Mapping[int, int]) -> Iterator[Page]:
        """The pages of an event that has been through `for_the_internet`. `members` maps players to members."""
        folder, sections = event_folder(event.id), list(event.sections.values())
        named = {number: member for number, member in members.items() if number not in event.masks}
        names = {event.name(number): player_page(member) for number, member in named.items()}
        tabs = tabs_of(sections, Request(self.now))

        def file_of(tab: Tab) -> str:
            return f"{tab.id}.html"

        shared = {"heading": heading_of(sections), "notices": notices_of(sections), "href": file_of}
        for tab in tabs:
            values = shared | {"tab": tab, "ways": ways_from(tab, tabs), "calendar": f"{tab.id}.ics"}
            address, content = self._page(f"{folder}/{file_of(tab)}", "event", event.setup.name, names, **values)
            # The event opens on its first tab. A tab has an address of its own once there is another to link to it.
            if tab is tabs[0]:
                yield f"{folder}/index.html", content
            if len(tabs) > 1:
                yield address, content
            if tab.report.calendar:
                content = output.render(tab.report, "ics")[0]
                marked = content.replace(b"VERSION:2.0\r\n", f"VERSION:2.0\r\nX-WRITTEN-BY:{self.mark}\r\n".encode(), 1)
                yield f"{folder}/{tab.id}.ics", marked

    # The club

    @cached_property
    def _lists(self) -> list[ListName]:
        """The rating lists that have anyone on them, with the main game's first."""
        filled = [name for name in self.club.lists if rated(self.club, name, self.now.date())]
        return sorted(filled, key=lambda name: name != self.club.main_game) or [self.club.main_game]

    def ratings_page(self, name: ListName) -> str:
        return "ratings.html" if name == self._lists[0] else f"ratings-{name}.html"

    def player_page(self, member: int, career: Career, events: Mapping[str, str], names: Mapping[str, str]) -> Page:
        """A member's page. `events` has the name of each event that is on the site, by its id."""
        club = self.club
        record = against_each(club, ((match.opponent, match.outcome) for match in career.matches if match.opponent))
        lists = [(worded(name), history, careers.chart(history)) for name, history in career.ratings.items()]
        values = {"career": career, "lists": lists, "record": record, "events": events, "event_folder": event_folder}
        words = {"signed": ratings.signed, "record_told": ratings.record_told, "capital": capital}
        return self._page(player_page(member), "player", club.name(member), names, **values, **words)

    def _rating_list(self, name: ListName) -> Report:
        """The official list, and below it those who are not on it."""
        request = Request(self.now, game=name)
        official, everyone = ratings.official(self.club, request), ratings.table(self.club, request)
        listed = {history.member for history in official.tables[0].rows}
        columns = [column for column in everyone.columns if column.key in ("name", "rating", "experience", "status")]
        others = Table(columns, [row for row in everyone.rows if row.member not in listed], title=tr("Not on the list"))
        tables = [table for table in (*official.tables, others) if table.rows]
        return replace(official, tables=tables).for_the_public()

    def _series(self, series: Series, names: Mapping[str, str], events: Mapping[str, str]) -> Page:
        table = records.series_table(self.club, series).for_the_public()
        table = replace(narrow.totals_first(table), title="", notes=[records.scheme_told(series, for_readers=True)])
        keys = series_rules.evenings(self.club, series)
        ids = (key.partition("/")[0] for key in keys)
        evenings = [
            (heading, events.get(id) or series.events[id], event_folder(id) if id in events else "")
            for heading, id in zip(records.evening_headings(self.club, keys), ids, strict=True)
        ]
        return self._page(f"series/{series.number}.html", "series", series.name, names, table=table, evenings=evenings)

    def club_pages(
        self, events: Sequence[EventDigest], played: Mapping[int, Career], names: Mapping[str, str]
    ) -> Iterator[Page]:
        """All pages but those of events and players."""
        club, newest_first = self.club, sorted(events, key=attrgetter("date", "name", "id"), reverse=True)
        shared = {"event_folder": event_folder, "player_page": player_page, "capital": capital}
        lists = self._lists
        reports = {name: self._rating_list(name) for name in lists}
        for name, report in reports.items():
            values: dict[str, Any] = {"report": report, "lists": lists, "shown": name}
            yield self._page(self.ratings_page(name), "ratings", tr("Ratings"), names, **values, **shared)
        for series in club.series.values():
            yield self._series(series, names, {event.id: event.name for event in events})
        years = [(year, list(of_year)) for year, of_year in groupby(newest_first, lambda event: event.date.year)]
        yield self._page("events.html", "events", tr("Events"), names, years=years, **shared)
        yield self._page("players.html", "players", tr("Players"), names, players=self._by_surname(names), **shared)
        values = {"traditions": honours.traditions(newest_first), "records": honours.records(club, played)}
        yield self._page("honours.html", "honours", tr("Honours"), names, **values, **shared)
        yield self._page("index.html", "home", club.setup.name, names, **self._home(newest_first, reports), **shared)

    def _by_surname(self, names: Mapping[str, str]) -> list[str]:
        members = (member for member in self.club.members.values() if self.club.name(member.number) in names)
        people = (Person(member.number, member.name, surname=member.surname) for member in members)
        listed = {self.club.name(person.number): person.listed_name for person in people}
        return sorted(listed, key=lambda name: in_order_of_names(listed[name]))

    def _home(self, newest_first: Sequence[EventDigest], lists: Mapping[ListName, Report]) -> dict[str, Any]:
        today, still_open = self.now.date(), [event for event in newest_first if not event.is_closed]
        to_begin = (event for event in still_open if not event.has_begun and event.date >= today)
        coming = [_Next(event.date, event.name, "", event.id) for event in to_begin]
        coming += [_Next(match.day, match.text, event.name, event.id) for event in still_open for match in event.coming]
        tops = {name: report.tables[0] for name, report in lists.items() if report.tables}
        return {
            "playing": [event for event in still_open if event.has_begun],
            "coming": sorted(coming, key=attrgetter("day", "what"))[:_ON_THE_HOME_PAGE],
            "latest": [event for event in newest_first if event.honours][:_ON_THE_HOME_PAGE],
            "tops": {name: table.rows[:_ON_THE_HOME_PAGE] for name, table in tops.items()},
        }
