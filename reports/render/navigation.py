"""The rows of links above a tab: the sections, that section's tabs, and the rounds."""

from collections.abc import Sequence

from msgspec import Struct

from reports.table import Tab


class Way(Struct, frozen=True):
    to: Tab
    title: str
    is_current: bool


def ways_from(shown: Tab, tabs: Sequence[Tab]) -> dict[str, list[Way]]:
    """The rows of several links, by kind. A section opens on its first tab, and the pairings on their latest round."""
    first_of_section = {tab.section: tab for tab in reversed(tabs)}
    sections = [
        Way(tab, tab.section_title or tab.title, tab.section == shown.section)
        for tab in tabs
        if tab is first_of_section[tab.section]
    ]
    beside = [tab for tab in tabs if tab.section == shown.section]
    last_of_title = {tab.title: tab for tab in beside}
    titles = [Way(tab, title, title == shown.title) for title, tab in last_of_title.items()]
    rounds = [Way(tab, tab.part, tab is shown) for tab in beside if tab.title == shown.title]
    rows = {"sections": sections, "tabs": titles, "rounds": rounds}
    return {kind: row for kind, row in rows.items() if len(row) > 1}
