"""Choosing a kind of event."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from domain.basics.text import fold
from domain.formats.presets import CONSOLATIONS, MOST_USED, PLAIN_KNOCKOUT, PRESETS, game_of
from domain.model.setup import GAMES, GameName
from tui.dialogs.choices import Menu, Option, narrowed
from tui.flow import Escaped, Flow

_MOST_RECENT = 3
#: The value of the one row that stands for all the knockouts.
_ANY_KNOCKOUT = "any knockout"


def _option(preset: str, group: str = "") -> Option:
    return Option(PRESETS[preset].title, preset, note=PRESETS[preset].about, group=group)


def _of_the_other_game(preset: str) -> Option:
    """A row that says which game it is for, if its own words do not."""
    option, game = _option(preset), game_of(preset) or ""
    names_the_game = game in f"{option.text} {option.note}".lower()
    return option if names_the_game else replace(option, note=f"{game.title()}. {option.note}")


def _rows(presets: Iterable[str], group: str = "") -> list[Option]:
    """A row for each preset, but only one for the knockouts."""
    rows = [_option(preset, group) for preset in presets if preset == PLAIN_KNOCKOUT or preset not in CONSOLATIONS]
    as_one = {"value": _ANY_KNOCKOUT, "note": "With or without a consolation"}
    return [replace(row, **as_one) if row.value == PLAIN_KNOCKOUT else row for row in rows]


def _presets_of(game: GameName) -> list[str]:
    return [preset for preset in PRESETS if game_of(preset) == game]


def _found(in_sight: Sequence[str], others: Sequence[str], typed: str) -> list[Option]:
    """The presets that typing finds. Names that begin with the text come first, and the club's game before the other.

    In a chess club `kn` finds Chess knockout first, since there a name need not begin with its game.
    """
    in_sight_hits = narrowed([_option(preset) for preset in in_sight], typed)
    start = fold(typed).strip()

    def begins_so(option: Option) -> bool:
        name = fold(option.text)
        short_name = name.removeprefix(f"{game_of(option.value)} ") if others and option in in_sight_hits else name
        return name.startswith(start) or short_name.startswith(start)

    hits = in_sight_hits + narrowed([_of_the_other_game(preset) for preset in others], typed)
    return sorted(hits, key=lambda option: not begins_so(option))


def _menu(title: str, rows: list[Option], in_sight: Sequence[str], others: Sequence[str] = ()) -> Menu:
    menu = Menu(title, rows, search=True)
    menu.found_by = partial(_found, in_sight, others)
    return menu


def _chosen(menu: Menu) -> Flow:
    """Gives the preset that is chosen from a menu, or from the further menu that one of its rows leads to."""
    while (choice := (yield menu)) not in PRESETS:
        if choice == _ANY_KNOCKOUT:
            further = Menu("Which consolation?", [Option(words, key) for key, words in CONSOLATIONS.items()])
        else:
            (game,) = choice
            further = _menu(game.title(), _rows(_presets_of(game)), _presets_of(game))
        with suppress(Escaped):
            return (yield from _chosen(further))
    return choice


def choose_among(title: str, presets: Sequence[str]) -> Flow:
    return _chosen(_menu(title, _rows(presets), presets))


def choose_preset(title: str, games: Sequence[GameName], last_used: Iterable[str] = ()) -> Flow:
    """Gives a preset. `last_used`, latest first, lead the menu, and the other game's presets are one row away."""
    recent = [key for key in dict.fromkeys(last_used) if key in PRESETS and game_of(key) in games][:_MOST_RECENT]
    rows = [_option(preset, "Last used") for preset in recent]
    for game in games:
        listed = [preset for preset in _presets_of(game) if len(games) == 1 or preset in MOST_USED]
        rows += _rows((preset for preset in listed if preset not in recent or preset == PLAIN_KNOCKOUT), game.title())
        if len(games) > 1:
            rows.append(Option(f"More {game}…", (game,), group=game.title()))
    others = [game for game in GAMES if game not in games]
    rows += [Option(f"{game.title()}…", (game,), group="The other game") for game in others]
    in_sight = dict.fromkeys([*recent, *(preset for game in games for preset in _presets_of(game))])
    return _chosen(_menu(title, rows, list(in_sight), [preset for game in others for preset in _presets_of(game)]))
