"""An event as the internet may see it. Only what is shown changes, so every place and prize stays as it is."""

from collections.abc import Mapping

from msgspec.structs import replace

from domain.basics.language import tr
from domain.basics.text import fold, told_apart
from domain.club.privacy import Shown, public_name
from domain.model.event import Event
from domain.model.people import Entrant


def _without_reasons(entrant: Entrant) -> Entrant:
    if not (entrant.walked_out or entrant.adjustments):
        return entrant
    adjustments = tuple(replace(adjustment, reason="") for adjustment in entrant.adjustments)
    return replace(entrant, walked_out=False, adjustments=adjustments)


def _not_in_full(event: Event, shown: Mapping[int, Shown]) -> dict[int, Shown]:
    # A team is often a school, so a child in a team is not even named by their first name.
    in_teams = {player for team in event.teams for player in team.made_of}
    return {number: Shown.HIDDEN if number in in_teams else how for number, how in shown.items() if how}


def _masks(event: Event, masked: Mapping[int, Shown]) -> dict[int, str]:
    """The names that stand for those who are not shown in full, and for the pairs that they play in."""
    names = told_apart({number: public_name(event.people[number], how) for number, how in masked.items()})
    pairs = (side for side in event.people.values() if side.is_pair and masked.keys() & side.made_of)
    return names | {pair.number: " & ".join(names.get(n) or event.name(n) for n in pair.made_of) for pair in pairs}


def for_the_internet(event: Event, shown: Mapping[int, Shown]) -> Event:
    """A copy without private names and venues, walk-outs, or the reasons that the organiser has typed."""
    public, masked = event.copy(), _not_in_full(event, shown)
    public.mask(_masks(event, masked), frozenset(number for number, how in masked.items() if how is Shown.HIDDEN))
    private_words = {
        word for number in public.masks for word in fold(event.people[number].name).replace(",", " ").split()
    }

    def gives_someone_away(text: str) -> bool:
        return bool(text) and any(word in fold(text) for word in private_words if len(word) > 2)

    if gives_someone_away(event.announcement):
        public.announcement = ""
    # A season's match is often played at somebody's home.
    public.people |= {
        side.number: replace(side, venue="") for side in event.people.values() if gives_someone_away(side.venue)
    }
    for section in public.sections.values():
        section.entrants = {number: _without_reasons(entrant) for number, entrant in section.entrants.items()}
        for stage in section.stages.values():
            stage.admitted = {number: _without_reasons(entrant) for number, entrant in stage.admitted.items()}
            for id, match in stage.matches.items():
                if (at := match.appointment) and (gives_someone_away(at.venue) or public.masks.keys() & match.players):
                    stage.matches[id] = replace(match, appointment=replace(at, venue=""))
            by_hand = tuple(replace(order, reason=tr("the organiser's decision")) for order in stage.setup.by_hand)
            stage.setup = replace(stage.setup, by_hand=by_hand)
    return public
