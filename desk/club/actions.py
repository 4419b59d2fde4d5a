"""The actions on the club's members, matches and series."""

from collections.abc import Mapping, Sequence

from desk.action import CHANGES, Action, Input, Prefilled, Subject, Typed, argument
from domain.basics.change import Change
from domain.basics.fields import NOTE, Field
from domain.basics.refusal import Refusal
from domain.club import dues, erasure, federation, finals, match_logs, member_list, members, merging, own_matches
from domain.club.bans import violations
from domain.club.club import Club
from domain.club.records import Series
from domain.model.setup import GameName
from domain.model.who_is_who import Answers
from store.clock import now


def _add_member(club: Club, typed: Mapping[str, str], game: str | None = None) -> Change:
    """Adds a member. A typed `rating` or `experience` is for `game`, or else for the club's main game."""
    prefix = f"{game or club.main_game}_"
    named = {prefix + key if key in ("rating", "experience") else key: text for key, text in typed.items()}
    return members.add_member(club, named, now())


def _pardon_form(club: Club, number: int) -> Prefilled:
    name = club.members[number].name
    if not any(walk_out.member == number and walk_out.free_on for walk_out in violations(club)):
        raise Refusal(f"{name} has no walk-out to pardon.")
    return Prefilled(f"Pardon {name}", [Field("reason", "Reason", NOTE)], {}, ["reason"])


def _private_match(club: Club, typed: Mapping[str, str], **ticked: bool) -> Change:
    conditions = {field.key: str(ticked.get(field.key, False)) for field in own_matches.CONDITIONS}
    return own_matches.private_match(club, conditions | dict(typed), now().date())


def _match_form(club: Club, id: int) -> Prefilled:
    match = own_matches.own_match(club, id)
    fields = [field for field in own_matches.MATCH_FIELDS if field.key != "length" or match.game != "chess"]
    values = {field.key: field.show(match) for field in fields}
    names = {"winner": club.name(match.winner), "loser": club.name(match.loser)}
    return Prefilled(f"Match {id}", fields, values | names)


def _import_matches(club: Club, rows: Sequence[own_matches.LogRow], game: GameName, who: Answers = ()) -> Change:
    if exported := [row for row in rows if isinstance(row, federation.ExportRow)]:
        return federation.import_export(club, exported, now(), who)
    return match_logs.import_log(club, rows, game, now(), who)


def _series(club: Club, number: int) -> Series:
    if number not in club.series:
        raise Refusal("That series has been deleted.")
    return club.series[number]


def _edit_series(club: Club, number: int, typed: Mapping[str, str], events: Mapping[str, str] | None = None) -> Change:
    return finals.edit_series(club, _series(club, number), typed, events)


ACTIONS = [
    Action(
        "setup",
        "Change the club's settings: rating system, thresholds",
        Subject.CLUB,
        members.change_club,
        "club set",
        [CHANGES],
        form=lambda club: Prefilled.of("The club's settings", members.in_sight(club, members.CLUB_FIELDS), club.setup),
    ),
    Action(
        "add",
        "Add a member",
        Subject.CLUB,
        _add_member,
        "club add",
        [
            argument("name", Typed.SETTING),
            Input("since", Typed.SETTING, "Default: today. Empty for a guest."),
            Input("until", Typed.SETTING),
            Input("rating", Typed.SETTING, "The opening rating."),
            Input("experience", Typed.SETTING),
            Input("game", help="Default: the club's main game.", choices=["backgammon", "chess"]),
            *(Input(key, Typed.SETTING) for key in ("born", "club", "fide_id", "national_id", "email", "phone")),
        ],
        form=lambda club: Prefilled(
            "New member", members.in_sight(club, members.MEMBER_FIELDS), {"since": str(now().date())}, ["name"]
        ),
    ),
    Action(
        "edit",
        "Edit: name, dates, address, opening rating",
        Subject.MEMBER,
        members.edit_member,
        "club edit",
        [CHANGES],
        form=lambda club, number: Prefilled.of(
            f"Member {number}", members.in_sight(club, members.MEMBER_FIELDS), club.members[number]
        ),
    ),
    Action(
        "merge",
        "Merge this member into another",
        Subject.MEMBER,
        merging.merge,
        "club merge",
        [
            argument(
                "into",
                Subject.MEMBER,
                "The one you choose keeps their name and gets all the matches.",
                question="Merge {name} into",
            )
        ],
    ),
    Action(
        "split",
        "Split off events that were another person's",
        Subject.MEMBER,
        lambda club, number, chosen, events, merged: merging.split(club, number, chosen, events, now(), merged),
        "club split",
        None,
    ),
    Action(
        "erase",
        "Erase a member's name and details from every file",
        Subject.MEMBER,
        lambda club, number: erasure.decide(club, number, now().date()),
        "club erase",
        None,
    ),
    Action(
        "pay",
        "Record the member's dues as paid",
        Subject.MEMBER,
        lambda club, number, until="": dues.pay_dues(club, number, now().date(), until),
        "club pay",
        [Input("until", help="Default: the end of this year of dues.")],
    ),
    Action(
        "import_members",
        "Import a member list",
        Subject.CLUB,
        lambda club, rows, game, **answers: member_list.import_members(club, rows, game, now(), **answers),
        "club import-members",
        None,
    ),
    Action(
        "pardon",
        "Pardon a walk-out and lift its ban",
        Subject.MEMBER,
        lambda club, number, typed: members.pardon(club, number, typed["reason"]),
        "club pardon",
        [argument("reason", Typed.SETTING)],
        form=_pardon_form,
    ),
    Action(
        "enrol",
        "Enrol the player as a club member",
        Subject.CLUB,
        lambda club, event, players: members.enrol(club, event, players, now()),
        "enrol",
        None,
    ),
    Action(
        "private",
        "Rate a private match",
        Subject.CLUB,
        _private_match,
        "club private",
        [
            *(argument(name, Typed.SETTING) for name in ("winner", "loser", "length")),
            Input("date", Typed.SETTING, "Default: today."),
            Input("agreed", Typed.FLAG, "The length was agreed beforehand."),
            Input("rules", Typed.FLAG, "Tournament rules, with cube and Crawford."),
            Input("signed", Typed.FLAG, "Reported in writing, with both signatures."),
        ],
    ),
    Action(
        "edit_match",
        "Correct or backdate the match",
        Subject.CLUB_MATCH,
        own_matches.correct_match,
        "club edit-match",
        [CHANGES],
        form=_match_form,
    ),
    Action("delete_match", "Delete the match", Subject.CLUB_MATCH, own_matches.delete_match, "club delete-match"),
    Action(
        "import",
        "Import an old match log, or a club's export",
        Subject.CLUB,
        _import_matches,
        "club import-matches",
        None,
    ),
    Action("add_series", "Create a series", Subject.CLUB, finals.add_series, "club series new", None),
    Action(
        "edit_series",
        "Change its points scheme and cut",
        Subject.SERIES,
        _edit_series,
        "club series set",
        None,
        form=lambda club, number: Prefilled.of(club.series[number].name, finals.SERIES_FIELDS, club.series[number]),
    ),
    Action(
        "delete_series",
        "Delete the series",
        Subject.SERIES,
        lambda club, number: finals.delete_series(_series(club, number)),
        "club series delete",
    ),
]
