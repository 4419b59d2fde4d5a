"""A player's form: all their results, from their own side."""

from collections.abc import Mapping

from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.model import notation, results
from domain.model.event import Section
from domain.model.match import Match
from domain.model.results import Result
from domain.rounds.many_results import set_results


def _from_the_side_of(number: int, match: Match, result: Result | None) -> Result | None:
    return result.mirrored if result and number != match.first else result


def own_view(match: Match, number: int) -> str:
    """A result as one player writes it on their form."""
    return notation.write(_from_the_side_of(number, match, match.result))


def enter_form(section: Section, number: int, rounds: Mapping[int, str]) -> Change:
    """Enters one player's form, written from their side. What contradicts an earlier entry is shown and left alone."""
    if section.has_teams:
        raise Refusal("Teams have no forms; enter their boards.")
    name, entered, notes = section.name(section.entrant(number).number), [], []
    for round, text in sorted(rounds.items()):
        match = section.current.match_of(number, round)
        if match is None or match.is_bye:
            raise Refusal(f"{name} has no match in round {round}.")
        marks = text.replace("5", "½").replace("0.½", "½").replace(" ", "")
        written = ",".join(marks) if set(marks) <= set("0½1") else text
        try:
            claimed = notation.typed(written, section.current.conventions, match.terms.games, match.terms.length)
        except Refusal as refusal:
            raise Refusal(f"Round {round}: {refusal}") from None
        standing = _from_the_side_of(number, match, match.result)
        merged = _merged(standing, claimed)
        if merged is None:
            opponent = section.name(match.opponent(number))
            says, stands = notation.write(claimed), notation.write(standing)
            notes.append(f"Round {round} against {opponent}: the form says {says}, but {stands} stands.")
        elif merged != standing:
            entered.append((match.id, notation.write(_from_the_side_of(number, match, merged))))
    text = f"{name}'s form: {count(len(entered), 'round')} entered"
    facts = set_results(section.event, entered).facts
    if notes:
        advice = "To overrule it, enter the match itself."
        return Change(f"{text}, {len(notes)} in dispute.", facts, notes=[*notes, advice])
    return Change(f"{text}.", facts)


def _merged(old: Result | None, new: Result) -> Result | None:
    """One result with the games of both. None if the two contradict each other."""
    if old is None or old == new:
        return new
    if not (old.has_several_games and new.has_several_games):
        return None
    games = list(zip(old.sides[0], new.sides[0], strict=True))
    if any(None not in pair and pair[0] != pair[1] for pair in games):
        return None
    return results.of_games([a if b is None else b for a, b in games], old.ended or new.ended)
