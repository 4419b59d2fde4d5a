"""One player's card: their rounds, why they got their pairing, and their chances."""

from operator import attrgetter

from domain.basics.language import tr, worded
from domain.basics.refusal import Refusal
from domain.entries.players import avoided_by
from domain.formats import format_of, schedule_of
from domain.model import notation, team_results
from domain.model.bracket import drawn_flights
from domain.model.event import Section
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


def card_table(section: Section, number: int) -> Table:
    stages = [stage for stage in section.begun if number in stage.entrants]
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
        if (own := own_result(met)) and (own.legs or own.on_time):
            return f"{verb} {notation.write(own)}"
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


def report(section: Section, request: Request) -> Report:
    if len(request.subjects) != 1:
        raise Refusal("A card is for one player; name them with --player.")
    if section.has_teams:
        person = section.event.find(request.subjects[0])
        if section.team_of(person.number):
            return rosters.card(section, person, request)
    number = section.find(request.subjects[0]).number
    stages = [stage for stage in section.begun if number in stage.entrants]
    rounds, history, notes = card_table(section, number), scorecard(section.main, number), []
    if not rounds.rows:
        who = f"{'Team' if section.has_teams else 'Player'} {shown_number(number)}"
        notes.append(f"{who}, rating {wording.rating(section.person(number).rating) or 'none'}. No rounds yet.")
    if not section.closing and not any(met.kind == "open" for met in history.encounters):
        notes += filter(None, [colour_story(section, number)])
    if apart := avoided_by(section.event, number):
        notes.append(f"Must not meet {', '.join(map(section.name, apart))}.")
    unit = "points" if format_of(section.main).total == "points" else "game points"
    points = wording.points(section.main, history.points)
    title = f"{section.name(number)}, {points} {unit.removesuffix('s') if points in ('1', '½') else unit}"
    if len(stages) > 1:
        title += " in stage 1"
    notes += [f"They have {change.told}." for stage in stages for change in stage.entrants[number].adjustments]
    # These are loaded only for a card, so that the start does not wait for them.
    from reports.answers import chances, why
    from reports.fide import rating_report

    prospects = [] if section.closing else chances.in_words(section, number)
    answers = why.on_the_card(section, number, request) + (
        [sentences([" ".join(prospects)], "Can I still win?")] if prospects else []
    )
    tables = [rounds, *answers, *rating_report.on_the_card(section, number)]
    return Report(section.full_name, title, request.now, tables, notes=notes)
