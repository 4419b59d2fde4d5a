"""The tie-breaks that an organiser can choose from, each with a sentence that says what it measures."""

from msgspec import Struct

from domain.criteria import fide, known
from domain.model.event import Stage


class Choice(Struct, frozen=True):
    code: str
    title: str
    sentence: str


_OWN = {
    "head-to-head": "The results between the tied players themselves.",
    "buchholz": "The sum of the opponents' scores.",
    "berger": "The sum of the scores of the opponents who were beaten.",
    "performance": "The rating that the results against these opponents are worth.",
}
_FIDE = {
    "DE": "The results between the tied players, if they have all met.",
    "BH/C1": "The sum of the opponents' scores, without the lowest.",
    "BH": "The sum of the opponents' scores.",
    "BH/C2": "The sum of the opponents' scores, without the two lowest.",
    "BH/M1": "The sum of the opponents' scores, without the highest and the lowest.",
    "SB": "Each opponent's score, times the points made against them.",
    "SB/C1": "Each opponent's score times the points made against them, without the weakest opponent.",
    "WIN": "The number of wins, with forfeit wins and full-point byes.",
    "WON": "The number of games that were played and won.",
    "BPG": "The number of games played with Black.",
    "BWG": "The number of games won with Black.",
    "KS": "The points made against those who scored at least half.",
    "PS": "The sum of the player's own scores after each round, so that early wins count more.",
    "PS/C1": "The sum of the player's own scores after each round but the first.",
    "FB": "The sum of the opponents' scores, as if the whole last round had been drawn.",
    "AOB": "The average of the opponents' Buchholz.",
    "ARO": "The average rating of the opponents.",
    "ARO/C1": "The average rating of the opponents, without the lowest.",
    "TPR": "The opponents' average rating, moved up or down by the share of the points.",
    "PTP": "The lowest rating at which this score would be expected.",
    "APRO": "The average of the opponents' performances.",
    "APPO": "The average of the opponents' perfect performances.",
    "REP": "The number of rounds that were not given up by a bye on request or a forfeit.",
    "STD": "One point for each round that scored more than a draw, and a half for a draw.",
    "RTNG": "The higher rating goes first.",
    "TPN": "The higher place in the starting order goes first.",
}
_FOR_TEAMS = {
    "MPVGP": "Game points where match points rank the teams, and the other way round.",
    "EDE": "The results between the tied teams: by match points, and then by game points.",
    "EMGSB": "Each opponent's match points, times the game points made against them.",
    "EMGSB/C1": "Each opponent's match points times the game points made against them, without the weakest.",
    "EMMSB": "Each opponent's match points, times the match points made against them.",
    "EGMSB": "Each opponent's game points, times the match points made against them.",
    "EGGSB": "Each opponent's game points, times the game points made against them.",
    "BH:MP": "The sum of the opponents' match points.",
    "BH:GP": "The sum of the opponents' game points.",
    "MPTS": "The team's match points.",
    "GPTS": "The team's game points.",
    "BC": "The points on each board times its number. The lower sum wins, so top boards count more.",
    "TBR": "The points on the first board, and then on the second, and so on.",
    "BBE": "The points without the last board, and then without the last two, and so on.",
    "EDEBT": "The results between the tied teams; then their board count, and their top boards.",
    "EDEBB": "The results between the tied teams; then their board count, and without their bottom boards.",
    "EDET": "The results between the tied teams; then their top boards.",
    "EDEB": "The results between the tied teams; then without their bottom boards.",
    "SSSC": "The second score, plus a share of Buchholz for the strength of the opponents.",
}
_WITH_COLOURS = ("BPG", "BWG")


def described(code: str) -> Choice:
    """A tie-break with its words. One with unusual modifiers has the sentence of its plain form."""
    sentences, criterion = _OWN | _FIDE | _FOR_TEAMS, known(code)
    plain = code.replace(":", "/").partition("/")[0]
    return Choice(code, criterion.name if criterion else code, sentences.get(code) or sentences.get(plain, ""))


def offered(stage: Stage, is_all_play_all: bool) -> list[Choice]:
    """The tie-breaks that make sense in a stage. Where all meet all, the opponents' scores cannot part anyone."""
    codes = [*_FIDE] if stage.conventions.colours else [*_OWN, *(code for code in _FIDE if code not in _WITH_COLOURS)]
    if stage.section.has_teams:
        codes = [*_FOR_TEAMS, *codes]
    if is_all_play_all:
        codes = [code for code in codes if not fide.is_buchholz(code) and code != "buchholz"]
    return [described(code) for code in codes]
