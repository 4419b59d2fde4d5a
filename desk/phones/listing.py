"""The inbox as a table. It is for the desk alone, since it has the complaints' texts."""

from desk.phones import items, requests
from desk.phones.inbox import Inbox
from desk.phones.items import Item
from domain.model.event import Event
from reports.rounds import team_pairings
from reports.table import Column, Table, field, tabled


def senders(event: Event, item: Item) -> list[str]:
    return list(dict.fromkeys(requests.sender(event, request) for request in item.requests))


def _mark(item: Item) -> str:
    alone = "one side" if item.wish.kind == "result" else ""
    return {"agreed": "✓ agreed", "conflict": "! conflict", "stale": "! stale"}.get(item.verdict, alone)


def table(inbox: Inbox) -> Table:
    event, rows = inbox.desk.state, inbox.items()

    def board(item: Item) -> int | None:
        match = requests.match_of(event, item.wish)
        return match.board if match else None

    def place(item: Item) -> str:
        match = requests.match_of(event, item.wish)
        return team_pairings.place(match) if match else ""

    def section_title(item: Item) -> str | None:
        section = event.sections.get(item.wish.section)
        return section.title if section and event.is_divided else None

    def reporter(item: Item) -> str:
        """Who has sent a result. Empty for other requests, whose text names the sender."""
        wish = item.wish
        if wish.kind != "result":
            return ""
        if len({request.player for request in item.requests}) > 1:
            return "both"
        is_known = wish.player in event.people and not wish.has_lost_a_person
        return event.short_name(wish.player or 0) if is_known else wish.name

    def complaint(item: Item) -> str | None:
        return item.wish.details.get("text")

    def words(item: Item) -> str:
        return ": ".join(filter(None, (requests.describe(event, item.wish), complaint(item))))

    declared = [
        Column("No", None, ">", 4, key="request", value=lambda item: item.number),
        Column(
            "Sent",
            lambda item: f"{item.wish.time:%H:%M}",
            drop=3,
            key="time",
            value=lambda item: item.wish.time.isoformat(),
        ),
        Column("Section", drop=2, key="section", value=section_title),
        Column("Table", place, ">", key="board", value=board),
        Column("Request", words, key="text", value=lambda item: requests.describe(event, item.wish), elastic=True),
        Column("", _mark, key="state", value=lambda item: item.verdict),
        field("kind", lambda item: item.wish.kind),
        Column("From", reporter, key="from", value=lambda item: senders(event, item)),
        field("match", lambda item: item.wish.match),
        field("result", lambda item: item.wish.result or None),
        field("why", lambda item: item.why or None),
        Column("Rd", None, ">", key="round", value=lambda item: requests.round_of(event, item.wish)),
        Column("Games", lambda item: items.games_in(item.wish), key="games"),
        field("complaint", complaint),
    ]
    applies = {"section": event.is_divided, "games": any(items.games_in(item.wish) for item in rows)}
    order = ("request", "time", "section", "round", "board", "from", "text", "games", "state")
    return tabled(declared, rows, [key for key in order if applies.get(key, True)])
