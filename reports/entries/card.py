"""One player's card: their rounds, why they got their pairing, and their chances."""

from operator import attrgetter

from domain.basics.language import tr, worded
from domain.basics.refusal import Refusal
from domain.entries.players import avoided_by
from domain.formats import format_of, schedule_of
from domain.model import notation, team_results
from domain.model.bracket import drawn_flights
from domain.model.event import Section, Stage
from domain.model.people import shown_number
from domain.model.results import Result
from domain.model.scorecard import POINT, Encounter, colour_due, colours, scorecard
from reports import wording
from reports.table import Column, Public, Report, Request, Table, exact, sentences, tabled
from reports.teams import rosters


def colour_story(section: Section, number: int) -> str:
    """A player's colours so far and the one that is due, to answer "why Black again?"."""
    stage = section.latest_stage(number)
    if not section.conventions.colours or schedule_of(stage).predetermined:
        return ""
    history = scorecard(stage, number)
    story, claim = f"Colours so far: {' '.join(colours(history)) or 'none'}.", colour_due(history)
    if claim is None:
        return story
    return f"{story} Due {claim.colour}: {claim.why}."


def _stages_of(section: Section, number: int) -> list[Stage]:
    return [stage for stage in section.begun if number in stage.entrants]


def card_table(section: Section, number: int) -> Table:
    stages = _stages_of(section, number)
    encounters = [met for stage in stages for met in scorecard(stage, number).encounters]

    def colour(met: Encounter) -> str:
        if not met.opponent or met.kind == "forfeit" or not section.conventions.colours:
            return ""
        return wording.colour(met.first)

    def own_result(met: Encounter) -> Result | None:
        """The finished match's result, from this player's side."""
        if not (met.opponent and met.match and met.match.done):
            return None
        return (met.match if met.match.first == number else met.match.swapped()).result

    def outcome(met: Encounter) -> str:
        if not met.opponent or met.kind == "open":
            return wording.booking(met.kind) or worded(met.kind)
        if met.match and met.match.is_adjourned:
            return tr("postponed") if wording.is_postponed(section.main, met) else tr("adjourned")
        verb = (tr("lost"), tr("drew"), tr("won"))[met.outcome]
        if met.kind == "played" and met.match and section.has_teams:
            return f"{verb} {team_results.score(met.match if met.first else met.match.swapped())}"
        if (result := own_result(met)) and (result.legs or result.on_time):
            return f"{verb} {notation.write(result)}"
        if met.kind == "forfeit":
            return tr("won by forfeit") if met.outcome else tr("lost by forfeit")
        return verb

    def points(met: Encounter) -> str:
        is_open = met.kind == "open" or wording.is_postponed(section.main, met)
        return "" if is_open else wording.points(section.main, met.points)

    declared: list[Column] = [
        Public(tr("Round"), None, ">", key="round", value=attrgetter("round")),
        Public(tr("Result"), outcome, key="kind", value=attrgetter("kind")),
        Public(
            tr("Opponent"),
            lambda met: section.name(met.opponent),
            key="opponent",
            value=lambda met: met.opponent and shown_number(met.opponent),
            elastic=True,
        ),
        Public(tr("Colour"), colour, key="colour", value=lambda met: colour(met).lower() or None),
        Public(tr("Points"), points, ">", key="points", value=lambda met: exact(met.points / POINT)),
        Public(
            tr("Rating"),
            lambda met: met.opponent and wording.rating(section.person(met.opponent).rating),
            ">",
            key="rating",
            minor=True,
        ),
        Public(tr("Flight"), lambda met: met.match and section.stages[met.match.stage].noun, key="flight"),
        Public(
            tr("Stage"), lambda met: section.stages[met.match.stage].number if met.match else None, ">", key="stage"
        ),
    ]
    if section.event.is_divided:
        declared.append(wording.section_field(section))
    applies = {
        "stage": len(stages) > 1,
        "flight": any(map(drawn_flights, stages)),
        "colour": section.conventions.colours,
    }
    order = ("stage", "flight", "round", "colour", "opponent", "rating", "kind", "points")
    return tabled(declared, encounters, [key for key in order if applies.get(key, True)])


def _title(section: Section, number: int) -> str:
    unit = "points" if format_of(section.main).total == "points" else "game points"
    points = wording.points(section.main, scorecard(section.main, number).points)
    title = f"{section.name(number)}, {points} {unit.removesuffix('s') if points in ('1', '½') else unit}"
    return f"{title} in stage 1" if len(_stages_of(section, number)) > 1 else title


def _notes(section: Section, number: int, rounds: Table) -> list[str]:
    notes = []
    if not rounds.rows:
        who = f"{'Team' if section.has_teams else 'Player'} {shown_number(number)}"
        notes.append(f"{who}, rating {wording.rating(section.person(number).rating) or 'none'}. No rounds yet.")
    if not section.closing and not any(met.kind == "open" for met in scorecard(section.main, number).encounters):
        notes += filter(None, [colour_story(section, number)])
    if apart := avoided_by(section.event, number):
        notes.append(f"Must not meet {', '.join(map(section.name, apart))}.")
    entries = (stage.entrants[number] for stage in _stages_of(section, number))
    return notes + [f"They have {adjustment.told}." for entry in entries for adjustment in entry.adjustments]


def report(section: Section, request: Request) -> Report:
    if len(request.subjects) != 1:
        raise Refusal("A card is for one player; name them with --player.")
    if section.has_teams:
        person = section.event.find(request.subjects[0])
        if section.team_of(person.number):
            return rosters.card(section, person, request)
    # These are loaded only for a card, so that the start does not wait for them.
    from reports.answers import chances, why
    from reports.fide import rating_report

    number = section.find(request.subjects[0]).number
    rounds = card_table(section, number)
    tables = [rounds, *why.on_the_card(section, number, request)]
    if not section.closing and (prospects := chances.in_words(section, number)):
        tables.append(sentences([" ".join(prospects)], "Can I still win?"))
    tables += rating_report.on_the_card(section, number)
    title, notes = _title(section, number), _notes(section, number, rounds)
    return Report(section.full_name, title, request.now, tables, notes=notes)
