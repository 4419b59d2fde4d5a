"""The rows of links above a tab: the sections, that section's tabs, and the rounds."""

from collections.abc import Sequence

from msgspec import Struct

from reports.table import Tab


class Way(Struct, frozen=True):
    to: Tab
    title: str
    is_current: bool


def ways_from(shown: Tab, tabs: Sequence[Tab]) -> list[list[Way]]:
    """A section opens on its first tab, and the pairings on their latest round. A row with one link is left out."""
    first_of_section = {tab.section: tab for tab in reversed(tabs)}
    sections = [
        Way(tab, tab.section_title or tab.title, tab.section == shown.section)
        for tab in tabs
        if tab is first_of_section[tab.section]
    ]
    beside = [tab for tab in tabs if tab.section == shown.section]
    kinds = [Way(tab, title, title == shown.title) for title, tab in {tab.title: tab for tab in beside}.items()]
    rounds = [Way(tab, tab.part, tab is shown) for tab in beside if tab.title == shown.title]
    return [row for row in (sections, kinds, rounds) if len(row) > 1]
