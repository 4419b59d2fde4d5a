"""Entering results."""

from collections.abc import Mapping, Sequence
from functools import partial

from domain import chess960, results
from domain.bracket import all_matches, round_name
from domain.change import Change
from domain.event import Event, Match
from domain.facts import MatchChanged, ResultSet
from domain.formats.format import lot
from domain.operations.settle import in_turn, settled
from domain.progress import require_open
from domain.refusal import Refusal
from domain.text import capital, count, figure


def match_by_id(event: Event, id: int) -> Match:
    if id not in event.matches:
        raise Refusal(f"There is no match {id}.")
    return all_matches(event)[id]


def playable(event: Event, id: int) -> Match:
    require_open(event)
    match = match_by_id(event, id)
    if match.is_bye:
        raise Refusal(f"Match {id} is a bye and takes no result.")
    if len(match.players) < 2:
        raise Refusal(f"Match {id} is still waiting for its players.")
    return match


def where(event: Event, match: Match) -> str:
    if match.flight:
        return capital(f"{match.flight} {round_name(event, match.flight, match.round)}")
    return f"Board {match.board}" if match.round == event.paired else f"Round {match.round}, board {match.board}"


def told(event: Event, match: Match, result: str | None) -> str:
    """A result in words."""
    names = [event.name(number) for number in match.players]
    if result is None:
        return f"{names[0]} v {names[1]} has no result"
    outcome = results.read(result)
    if "," in result:
        first, second = (figure(sum(outcome.played(side)) / 2) for side in (0, 1))
        after_games = "" if outcome.finished else f" after {count(len(outcome.played(0)), 'game')}"
        return f"{names[0]} {first}-{second} {names[1]}{after_games}"
    if outcome.winner is None:
        verb = {"0-0f": "were both absent", "0-0p": "both lost"}.get(result, "drew")
        return f"{names[0]} and {names[1]} {verb}"
    winner, loser = names[:: -1 if outcome.winner else 1]
    how = {"g": f" by {event.setup.gammon_name}", "bg": " by backgammon"}.get(outcome.margin, "")
    if outcome.kind == "forfeit":
        how = " by forfeit"
    elif result[-1].isdigit() and result not in ("1-0", "0-1"):
        how = " " + (results.mirror(result) if outcome.winner else result)
    return f"{winner} beat {loser}{how}"


def set_result(event: Event, id: int, text: str | None) -> Change:
    """None clears it."""
    match = playable(event, id)
    result = None if text is None else results.typed(text, event.setup, match.games, match.length)
    was = event.matches[id].result
    said = f"{where(event, match)}: {told(event, match, result)}"
    if result == was:
        return Change(f"{said}, as already entered." if result else f"{said}.")
    corrected = was and (result is None or results.read(was).finished)
    fact = ResultSet(id, match.players[0], match.players[1], result, was)
    change = Change(f"{said} (was {was})." if corrected else f"{said}.", [fact])
    return settled(event, change) if match.flight else change


def set_results(event: Event, entered: Sequence[tuple[int, str | None]]) -> Change:
    """All or none of them, as one step."""
    whole = in_turn(event, [partial(set_result, id=id, text=text) for id, text in entered])
    if len(entered) > 3:
        replaced = [fact for fact in whole.facts if isinstance(fact, ResultSet) and fact.was and fact.result]
        notes = [f"Match {fact.match} had {fact.was} and now has {fact.result}." for fact in replaced]
        return Change(f"Entered {len(entered)} results.", whole.facts, whole.questions, whole.notes + notes)
    return whole


def next_game(event: Event, id: int, outcome: int) -> Change:
    """One more game of a mini-match. On a finished one it starts again from the first game."""
    match = playable(event, id)
    begun = match.outcome
    games: list[int | None] = list(begun.sides[0]) if begun and not begun.finished else [None] * match.games
    games[games.index(None)] = outcome
    return set_result(event, id, results.write_games(tuple(games)))


def end_early(event: Event, id: int) -> Change:
    begun = playable(event, id).outcome
    if begun is None or begun.finished:
        raise Refusal("Only a match that has begun and has games left can end early.")
    return set_result(event, id, results.write_games(begun.sides[0], ended=True))


def own_view(match: Match, number: int) -> str:
    """A result as one player writes it on their form."""
    if match.result is None:
        return ""
    return match.result if number == match.first else results.mirror(match.result)


def enter_form(event: Event, number: int, rounds: Mapping[int, str]) -> Change:
    """One player's form, from their side. What contradicts an earlier entry is shown and left alone."""
    name, entered, notes = event.name(event.player(number).number), [], []
    for round, text in sorted(rounds.items()):
        match = event.match_of(number, round)
        if match is None or match.is_bye:
            raise Refusal(f"{name} has no match in round {round}.")
        marks = text.replace("5", "½").replace("0.½", "½").replace(" ", "")
        try:
            own = results.typed(",".join(marks) if set(marks) <= set("0½1") else text, event.setup, match.games, 1)
        except Refusal as refusal:
            raise Refusal(f"Round {round}: {refusal}") from None
        merged = _merged(own_view(match, number), own)
        if merged is None:
            opponent = event.name(match.opponent(number))
            notes.append(
                f"Round {round} against {opponent}: the form says {own}, but {own_view(match, number)} stands."
            )
        elif merged != own_view(match, number):
            entered.append((match.id, merged if number == match.first else results.mirror(merged)))
    text = f"{name}'s form: {count(len(entered), 'round')} entered" + (f", {len(notes)} in dispute." if notes else ".")
    notes += ["To overrule it, enter the match itself."] if notes else []
    return Change(text, set_results(event, entered).facts, notes=notes)


def _merged(old: str, new: str) -> str | None:
    if old in ("", new):
        return new
    if "," not in old or "," not in new:
        return None
    games = list(zip(results.read(old).sides[0], results.read(new).sides[0], strict=True))
    if any(None not in pair and pair[0] != pair[1] for pair in games):
        return None
    ended = results.ENDED in old + new
    return results.write_games(tuple(a if b is None else b for a, b in games), ended)


def start(event: Event, id: int) -> Change:
    """Marks a match as being played, or no longer."""
    match = playable(event, id)
    if match.done or match.waiting:
        raise Refusal(f"Match {id} {'is finished' if match.done else 'waits for a player who is busy'}.")
    if not match.board:
        raise Refusal("No table is free.")
    pair = " v ".join(map(event.name, match.players))
    text = f"{pair} has not started after all." if match.started else f"{pair} started at table {match.board}."
    return Change(text, [MatchChanged(id, {"started": not match.started})])


def position_by_lot(event: Event, id: int, game: int, draw: int = 0) -> int:
    """Drawing again gives another position."""
    return lot(event, (id, game, draw, event.matches[id].positions.get(game))).randrange(960)


def set_position(event: Event, id: int, game: int, number: int) -> Change:
    match = playable(event, id)
    if not match.chess960:
        raise Refusal("This match is not Chess960, which both players must wish for.")
    if not 1 <= game <= match.games:
        raise Refusal(f"This match has {count(match.games, 'game')}.")
    positions = {str(key): value for key, value in (match.positions | {game: number}).items()}
    text = f"{where(event, match)}, game {game}: position {number}, {chess960.position(number)}."
    return Change(text, [MatchChanged(id, {"positions": positions})], notes=[f"FEN: {chess960.fen(number)}"])
