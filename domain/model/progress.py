"""What is still to be played."""

from domain.basics.refusal import Refusal
from domain.model.bracket import all_matches
from domain.model.event import Section, Stage
from domain.model.match import Match


def unfinished(stage: Stage) -> list[Match]:
    """The matches of a stage and its flights that have no final result."""
    if stage.seating:
        return [stage.matches[id] for id in sorted(stage.pending)]
    return [match for match in all_matches(stage).values() if not match.done]


def unfinished_anywhere(section: Section) -> list[Match]:
    return [match for stage in section.begun for match in unfinished(stage)]


def complete_rounds(stage: Stage) -> list[int]:
    """The rounds that have all their results. Rounds that are paired in advance may be finished in any order."""
    rounds = {match.round for match in stage.matches.values()}
    return sorted(rounds - {match.round for match in unfinished(stage) if match.stage == stage.key})


def require_open(section: Section) -> None:
    if section.closing:
        raise Refusal(f"The {section.noun} is closed; reopen it first.")


def in_play(section: Section) -> list[Stage]:
    """The latest stage, and any other play-off that is going on beside it."""
    return [stage for stage in section.begun if stage is section.current or (stage.is_play_off and unfinished(stage))]


def adjourned(stage: Stage) -> list[Match]:
    """The matches that are adjourned, or have a board that is."""
    return [match for match in stage.matches.values() if match.result and match.result.has_an_adjourned_game]


def adjourned_anywhere(section: Section) -> list[Match]:
    return [match for stage in section.begun for match in adjourned(stage)]
