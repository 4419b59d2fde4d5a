"""Every operation, with arguments drawn by lot from what an event and its club hold."""

import datetime as dt
from collections import Counter

from desk.entries import lists
from desk.fide import filling
from domain.club import dues, erasure, federation, finals, match_logs, member_list, members, merging, own_matches
from domain.club.posting import post, posting_bases, posting_key
from domain.club.records import Export, Provenance, Start
from domain.club.sent_players import SentPlayer
from domain.entries import absences, arrivals, entries, new_lines, players
from domain.fide import handling
from domain.fide.register import Registered
from domain.formats.presets import PRESETS
from domain.hall import breaks, notices
from domain.model.results import DRAW, LOSS, WIN
from domain.model.who_is_who import Particulars
from domain.money import books, cash, side_pools
from domain.rounds import (
    appointments,
    fixture_lists,
    fixtures,
    forms,
    latecomers,
    many_results,
    pairing,
    positions,
    repairs,
    results,
    wrong_winner,
)
from domain.setup import closing, editing, sections, stages, ties
from domain.teams import line_ups, rosters
from tests.model import NOW

SOURCE = Provenance("id", "", ())


def mark_of(section):
    """Without a file, what would be posted can stand for its mark."""
    return str(posting_bases(section.event).get(posting_key(section), ""))


RESULTS = [
    "1-0",
    "0-1",
    "1-0",
    "0-1",
    "½-½",
    "1-0g",
    "1-0f",
    "0-1f",
    "0-0f",
    "1,0",
    "1",
    "0-0p",
    "5-3",
    "adjourned",
    None,
]
RESULTS += ["3-1", "1,0,1,0", "1,-,-,0", "2-0,0-1", "1-0,0-1", "0-4,3-0", "2-1t", "0-2t"]
#: Each setting or detail is tried with its own choices, or else with these. Many are refused, as they should be.
VALUES = ["", "1", "2", "3", "4", "6", "9", "0.5"]
OWN_VALUES = {
    "booked": ["", "1", "2", "2 half", "3 full", "1 bye", "2 bye, 3"],
    "category_prizes": ["", "U1600: 15", "U1500: 30, 5; 1700+: A book"],
    "clocks": ["", "3+2, 6+4, 12+8"],
    "date": ["2027-01-15", "2027-03-01"],
    "fee": ["", "20", "33.33"],
    "limits": ["", "under 1600", "women"],
    "other_fees": ["", "U1500: 5; late: 40"],
    "pool": ["", "100", "80% + 5"],
    "prizes": ["", "100%", "60%, 40%", "50/30/20"],
    "ratings": ["", "rapid, standard"],
    "round_times": ["", "2027-01-15 18:00, 20:00, 22:00", "18:00, Sun 10:00"],
    "round_dates": ["", "2027-01-15, 22, 29, 2027-02-05"],
    "night": ["", "Tue 19:30"],
    "start": ["", "19:15"],
    "tables": ["", "1", "2", "3-4", "10-30"],
    "tiebreaks": ["", "head-to-head, buchholz", "BH/C1, DE, SB, KS", "ARO, TPR, head-to-head", "performance, berger"],
}
WITH_MONEY = {"fee": "20", "pool": "90%"}


def typed(fields, lot):
    field = lot.choice(fields)
    return {field.key: lot.choice(OWN_VALUES.get(field.key) or field.kind.choices or VALUES)}


def _fixtures(section, lot):
    names = [section.event.people[number].name for number in section.entrants] + ["Nobody", "Else"][
        len(section.entrants) :
    ]
    return [
        fixture_lists.Fixture(line, *lot.sample(names, 2), NOW.date() + dt.timedelta(weeks=lot.randint(0, 5)))
        for line in range(lot.randint(1, 3))
    ]


def on_event(event, club, lot):
    """Operation -> its arguments."""
    every = list(event.sections.values())
    section, other = *lot.choices(every, [1 + 3 * len(one.entrants) for one in every]), lot.choice(every)
    stage = section.current
    one, two = (lot.choice(list(section.entrants) or [1]) for _ in range(2))
    person = lot.choice(list(event.people) or [1])
    ids = [id for id, (number, _) in event.whereabouts.items() if number == section.number]
    id, result = lot.choice(lot.choice([ids, sorted(stage.pending)]) or [1]), lot.choice(RESULTS)
    half_played = next((match.id for match in stage.matches.values() if match.result and not match.done), id)
    round = lot.choice([repairs.usual_round(section), stage.paired + 1, lot.randint(1, stage.paired + 1)])
    name, flight = f"New {lot.randrange(10**6)}", lot.choice(list(section.stages.values())).label
    drawn = [str(number) for number in section.entrants if not section.has_begun or lot.random() < 0.4]
    lines = lot.sample([*drawn, *"----", *"-" * (4 - len(drawn))], lot.choice([2, 4, 8]) if len(drawn) > 3 else 4)
    setting = lot.choice([typed(editing.setup_fields(section), lot)] * 3 + [{"rounds": lot.choice(VALUES)}, WITH_MONEY])
    by_rating = sections.at_ratings(section, [1600])
    parts = lot.choice([by_rating, sections.in_groups(section, 2)]) if len(section.entrants) > 3 else by_rating
    rows = [{"name": name, "rating": 1700}, {"name": "P1", "rating": 1450, "booked": {2: "half"}}]
    any_stage = lot.choice(section.leads)
    level = [row.number for row in lot.choice(ties.ties(section.ranked[-1]) or [[]])]
    roster = list(event.people[one].made_of if one in section.entrants else ()) or [person]
    player, fielded = lot.choice(roster), lot.sample([*roster, None], min(len(roster), lot.randint(1, 4)))
    leader = lot.choice([award.player for award in books.awarded(section) if award.player] or [person])
    payer = lot.choice([payment.person for payment in event.payments] or [person])
    decision = lot.choice(["upheld", "upheld", "rejected", "refused"])
    return {
        absences.absent: (section, one, lot.choice(list(absences.REASONS)), lot.choice([None, round])),
        absences.next_reason: (section, one, round),
        cash.pay: (event, person, lot.choice(["", "5", "-5"]), "card"),
        arrivals.pay_on_arrival: (event, person, NOW),
        cash.refund: (event, lot.choice([person, payer]), lot.choice(["", "", "1"])),
        cash.pay_out: (event, lot.choice([person, leader]), "", lot.random() < 0.3),
        side_pools.add: (
            section,
            {"name": lot.choice("AB"), "stake": "10", "order": lot.choice(["", "main 1, consolation 1"])},
        ),
        side_pools.change: (section, "A", {"stake": "7"}),
        side_pools.join: (section, lot.choice("AB"), [one, two], lot.random() < 0.8),
        side_pools.remove: (section, "B"),
        closing.close: (section, NOW),
        closing.close_all: (event, list(event.sections), NOW),
        closing.emergency_stop: (section, NOW),
        closing.reopen: (section,),
        closing.complain: (event, person, lot.choice([id, None]), "Loaded dice", True, NOW),
        closing.decide: (event, max(event.complaints, default=1), decision, "", result or ""),
        entries.add: (section, club, {"name": name}, NOW),
        entries.join: (section, person, NOW),
        filling.fill: (
            event,
            {
                n: Registered(own.name, "7", fide_rating=1500 + n)
                for n, own in event.people.items()
                if n == person and not own.made_of and not own.is_team
            },
        ),
        handling.adjust: (section, one, {"points": lot.choice(["-1", "0.5", "0"]), "reason": "Phone"}),
        handling.renumber: (section,),
        notices.start_clock: (20, NOW),
        notices.pause_clock: (event, NOW),
        notices.resume_clock: (event, NOW),
        notices.stop_clock: (event,),
        breaks.take_a_break: (event, lot.choice(["", "30", "21:00"]), lot.random() < 0.5),
        breaks.end_the_break: (event,),
        appointments.schedule: (section, id, {"at": lot.choice(["", "now", "21:00", "2027-02-01"]), "venue": "Bar"}),
        appointments.hold: (section, id),
        appointments.release: (section, next((m.id for m in stage.matches.values() if m.appointment), id)),
        wrong_winner.exchange_names: (section, lot.choice(list(section.finished) or [id])),
        fixtures.postpone: (section, id, lot.choice([{}, {"at": "2027-03-01"}])),
        fixtures.played_on: (section, lot.choice(list(section.finished) or [id]), lot.choice(["", "2027-02-20"])),
        fixtures.deadline: (section, lot.choice(["", "2027-02-01"])),
        fixtures.play_tonight: (section, id),
        fixture_lists.import_fixtures: (section, _fixtures(section, lot)),
        notices.announce: ("Tea",),
        latecomers.pair_loose: (section, round, lot.choice([None, "absent", "half", "full"])),
        line_ups.set_line_up: (section, one, fielded, lot.choice([None, round])),
        line_ups.rest: (section, player, lot.choice([None, round])),
        lists.import_list: (event, club, rows, NOW, section.number),
        new_lines.re_enter: (section, one, NOW),
        pairing.pair: (section,),
        pairing.pair_sections: (event, list(event.sections)),
        pairing.typed_draw: (section, lines, lot.choice([flight, None])),
        pairing.unpair: (section,),
        players.edit: (section, one, typed(players.player_fields(section), lot)),
        players.check_in: (section, one, lot.random() < 0.8, lot.choice([flight, None, None])),
        players.arrive: (event, person, lot.random() < 0.8),
        players.remove: (section, one),
        players.withdraw: (section, one, lot.random() < 0.3),
        players.leave_flight: (section, one, flight),
        players.bring_back: (section, next((n for n, e in section.entrants.items() if players.has_left(e)), one)),
        repairs.force_pair: (section, round, one, two, lot.random() < 0.3),
        repairs.give_bye: (section, round, one),
        repairs.take_out: (section, round, one),
        repairs.swap_colours: (section, id),
        repairs.move_table: (section, id, lot.randint(1, 5)),
        results.set_result: (section, id, result),
        many_results.set_results: (event, [(id, result), (lot.choice(ids or [1]), "1-0f")]),
        results.next_game: (section, id, lot.choice([WIN, DRAW, LOSS])),
        results.end_early: (section, half_played),
        results.name_winner: (section, half_played, one),
        forms.enter_form: (section, one, {round: lot.choice(["1", "5", "10", "1500"])}),
        results.start: (section, id),
        positions.set_position: (section, id, lot.randint(1, 2), 518),
        rosters.add: (
            section,
            club,
            {"name": name, "team": lot.choice([section.name(one) if one in section.entrants else name, name])},
            NOW,
        ),
        rosters.edit: (section, player, typed(players.roster_fields(section), lot)),
        rosters.place: (section, player, lot.randint(1, 4)),
        rosters.transfer: (section, player, two),
        rosters.release: (section, player),
        sections.add: (event, name, lot.choice([None, lot.choice(list(PRESETS))])),
        sections.remove: (section,),
        sections.move: (section, one, other, NOW),
        sections.split: (section, parts),
        editing.change_setup: (section, setting),
        editing.change_all: (event, setting),
        editing.change_several: (event, [section], setting),
        editing.change_stage: (any_stage, typed(editing.fields_of(any_stage), lot)),
        editing.change_prizes: (section, typed([field for field, _ in editing.prize_fields(section)], lot)),
        stages.add: (section, lot.choice(stages.presets_for(section)), lot.randint(1, 5), {}),
        stages.remove: (section,),
        ties.play_off: (section, level[: lot.randint(2, 4)], {}),
        ties.order: (section, lot.sample(level, len(level)), "The younger first"),
        ties.forget_orders: (section,),
    }


def another_clubs_export(game, day, lot):
    export, size = Export("other", "Other club", game, NOW, lot.randint(1, 9)), lot.randint(1, 3)
    rows = []
    for order in range(1, size + 1):
        sides = [SentPlayer(f"key{n}", (), Particulars(f"P{n}")) for n in lot.sample(range(1, 5), 2)]
        sent = federation.Sent(export, size, "nbgf", str(order), order, 0, *sides, (Start(), Start()))
        rows.append(federation.ExportRow(order, day, *(side.particulars.name for side in sides), 5, sent=sent))
    return rows


def on_club(event, club, lot):
    section = lot.choice(list(event.sections.values()))
    one, two = (lot.choice(list(club.members)) for _ in range(2))
    id, day = lot.choice(list(club.matches) or [1]), NOW.date() - dt.timedelta(lot.randint(0, 9))
    match = {"winner": str(one), "loser": str(two), "length": "5"}
    found = {
        post: (club, section, mark_of(section), SOURCE, NOW),
        own_matches.private_match: (club, match | dict.fromkeys(("agreed", "rules", "signed"), "yes"), day),
        own_matches.correct_match: (club, id, match),
        own_matches.delete_match: (club, id),
        own_matches.remember_columns: ("mark", {"name": [0]}, "list.csv"),
        match_logs.import_log: (club, [own_matches.LogRow(1, day, "P1", "P2", 5)] * 6, section.conventions.game, NOW),
        members.change_club: (club, typed(members.CLUB_FIELDS, lot)),
        members.add_member: (club, {"name": f"P{lot.randint(1, 9)}"}, NOW),
        members.edit_member: (club, one, typed(members.MEMBER_FIELDS, lot)),
        merging.merge: (club, one, two),
        merging.split: (club, one, [event.id], {event.id: event}, NOW),
        federation.import_export: (club, another_clubs_export(section.conventions.game, day, lot), NOW),
        erasure.decide: (club, one, day),
        dues.pay_dues: (club, one, day),
        member_list.import_members: (club, [{"name": f"P{lot.randint(1, 9)}", "born": "1990"}], "chess", NOW),
        members.enrol: (club, event, list(event.people)[:3], NOW),
        members.pardon: (club, one, "Ill"),
        finals.add_series: (club, {"name": "Cup"}, {event.id: event.setup.name}),
    }
    for own in club.series.values():
        found |= {finals.edit_series: (club, own, typed(finals.SERIES_FIELDS, lot)), finals.delete_series: (own,)}
    return found


#: How often an operation is drawn, where that is more than once.
WEIGHTS = Counter(
    {
        pairing.pair: 5,
        cash.pay: 2,
        cash.pay_out: 2,
        stages.add: 4,
        ties.play_off: 4,
        new_lines.re_enter: 2,
        closing.reopen: 8,
        sections.move: 4,
        pairing.typed_draw: 2,
        closing.decide: 3,
        players.leave_flight: 2,
        results.next_game: 2,
        results.set_result: 5,
        editing.change_setup: 5,
        players.edit: 3,
        repairs.force_pair: 3,
        entries.add: 2,
        players.check_in: 2,
        players.bring_back: 2,
    }
)
