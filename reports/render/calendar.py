"""A report's dated entries as iCalendar. Times have no zone, so a calendar shows them as they were typed."""

import datetime as dt

from icalendar import Calendar, Event

from reports.table import Report

_EPOCH = dt.datetime(2020, 1, 1, tzinfo=dt.UTC)


def render(report: Report) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Rondel//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", f"{report.source}: {report.title}")
    for entry in report.calendar or ():
        event, changed = Event(), (entry.changed or report.time).astimezone(dt.UTC)
        lasts = dt.timedelta(minutes=entry.minutes) if isinstance(entry.start, dt.datetime) else dt.timedelta(days=1)
        values = {
            "uid": f"{entry.id}@rondel",
            "dtstamp": changed,
            # A calendar takes a change only if this has grown since it last saw the entry.
            "sequence": max(0, int((changed - _EPOCH).total_seconds())),
            "dtstart": entry.start,
            "dtend": entry.start + lasts,
            "summary": entry.title,
            "description": entry.about,
            "status": "CANCELLED" if entry.is_called_off else "CONFIRMED",
        }
        for name, value in values.items():
            event.add(name, value)
        if entry.venue:
            event.add("location", entry.venue)
        calendar.add_component(event)
    content: bytes = calendar.to_ical()
    return content
