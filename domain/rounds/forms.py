"""A player's form: all their results, from their own side."""

from collections.abc import Mapping

from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.model import results
from domain.model.event import Section
from domain.model.match import Match
from domain.rounds.many_results import set_results


def own_view(match: Match, number: int) -> str:
    """A result as one player writes it on their form."""
    if match.result is None:
        return ""
    return match.result if number == match.first else results.mirror(match.result)


def enter_form(section: Section, number: int, rounds: Mapping[int, str]) -> Change:
    """One player's form, from their side. What contradicts an earlier entry is shown and left alone."""
    if section.has_teams:
        raise Refusal("Teams have no forms; enter their boards.")
    name, entered, notes = section.name(section.entrant(number).number), [], []
    for round, text in sorted(rounds.items()):
        match = section.current.match_of(number, round)
        if match is None or match.is_bye:
            raise Refusal(f"{name} has no match in round {round}.")
        marks = text.replace("5", "½").replace("0.½", "½").replace(" ", "")
        try:
            own = results.typed(
                ",".join(marks) if set(marks) <= set("0½1") else text, section.conventions, match.terms.games, 1
            )
        except Refusal as refusal:
            raise Refusal(f"Round {round}: {refusal}") from None
        standing = own_view(match, number)
        merged = _merged(standing, own)
        if merged is None:
            opponent = section.name(match.opponent(number))
            notes.append(f"Round {round} against {opponent}: the form says {own}, but {standing} stands.")
        elif merged != standing:
            entered.append((match.id, merged if number == match.first else results.mirror(merged)))
    text = f"{name}'s form: {count(len(entered), 'round')} entered"
    facts = set_results(section.event, entered).facts
    if notes:
        return Change(
            f"{text}, {len(notes)} in dispute.", facts, notes=[*notes, "To overrule it, enter the match itself."]
        )
    return Change(f"{text}.", facts)


def _merged(old: str, new: str) -> str | None:
    if old in ("", new):
        return new
    if "," not in old or "," not in new:
        return None
    games = list(zip(results.read(old).sides[0], results.read(new).sides[0], strict=True))
    if any(None not in pair and pair[0] != pair[1] for pair in games):
        return None
    ending = results.ENDED if results.ENDED in old + new else None
    return results.write_games(tuple(a if b is None else b for a, b in games), ending)
