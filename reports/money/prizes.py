"""The prize list, and who is eligible for a category."""

import re
from collections.abc import Callable, Iterable
from operator import attrgetter

from domain.basics.amounts import money
from domain.basics.language import marked, plural, tr, worded
from domain.basics.refusal import Refusal
from domain.basics.text import capital, decimals_shown, figure, listing
from domain.model.event import Section
from domain.model.people import shown_number
from domain.model.prize_tables import by_category
from domain.model.setup import CONSOLATION, LAST_CHANCE
from domain.money import books, dues, prizes
from domain.money.categories import category
from domain.money.shares import Award
from domain.places.standings import standings
from reports import wording
from reports.places.standings import when
from reports.table import ABSENT, Column, Public, Report, Request, Table, exact, field, tabled

_SHARING = {
    "equal": marked("Players on equal points share equally."),
    "hort": marked("Players on equal points share by the Hort system."),
}


def lined_up(amounts: Iterable[int], currency: str = "") -> Callable[[int], str]:
    """A function that writes amounts so that they line up: once one has a fraction, all show theirs."""
    if any(amount % 100 for amount in amounts):
        return lambda minor: f"{decimals_shown(minor / 100, 2)} {currency}".strip()
    return lambda minor: money(minor, currency)


def table_title(name: str) -> str:
    """The title of a prize table: a flight's in the reader's language, and a category's as it was typed."""
    if board := re.fullmatch("board ([0-9]+)", name):
        return capital(tr("board {board}", board=board[1]))
    if jackpot := re.fullmatch("jackpot ([0-9]+)(.*)", name):
        return tr("Jackpot {number}", number=jackpot[1]) + jackpot[2]
    known = {"": tr("Overall"), LAST_CHANCE: tr("Last chance"), CONSOLATION: worded(CONSOLATION), "women": tr("women")}
    return capital(known.get(name, name))


def _winner_fields(section: Section) -> list[Column]:
    """The winner's number for scripts: `team` for a team's prize, and otherwise `player`."""

    def number(of_a_team: bool) -> Callable[[Award], object]:
        def value(award: Award) -> object:
            is_team_prize = section.event.people[award.player].is_team if award.player else section.has_teams
            return (award.player and shown_number(award.player)) if is_team_prize == of_a_team else ABSENT

        return value

    return [field("player", number(False)), field("team", number(True))]


def _notes_before_play(section: Section) -> list[str]:
    notes = []
    if percent := section.setup.pool_percent:
        notes.append(tr("The pool is {percent}% of the fees, and grows with the entries.", percent=figure(percent)))
    categories = by_category(section.setup.category_prizes)
    return notes + [f"{table_title(text)}: {who_is_eligible(section, text, 0)}" for text in categories]


def _unclaimed_categories(section: Section, won: list[Award]) -> list[str]:
    # A jackpot's tables are named after it, as in `jackpot 2, women`.
    claimed = {award.table.partition(", ")[2] if award.flight else award.table for award in won}
    claimed.update(name for award in won for name in award.also)
    return [name for name in by_category(section.setup.category_prizes) if name not in claimed]


def _notes(section: Section, won: list[Award], amount: Callable[[int], str]) -> list[str]:
    setup, notes = section.setup, []
    if paid := sum(award.amount for award in won):
        sharing = worded(_SHARING.get(setup.sharing, ""))
        notes.append(wording.joined(tr("{amount} in all.", amount=amount(paid)), sharing, between=" "))
    if prizes.lacks_a_pool(section):
        notes.append(tr("The shares have no pool yet. A pool of 100% gives them the fees."))
    if not section.has_begun:
        return notes + _notes_before_play(section)
    has_places = bool(standings(section).rows)
    if has_places and (unclaimed := _unclaimed_categories(section, won)):
        notes.append(tr("Nobody is left who qualifies for {categories}.", categories=listing(unclaimed, "or")))
    void = [pool for pool in dues.void_pools(section) if pool.stake]
    notes += [tr("Nobody in {pool} can win, so its stakes go back.", pool=pool.name) for pool in void]
    if not won and not has_places:
        notes.append(tr("There are no prizes."))
    elif not won and not notes:
        has_a_pool = setup.pool or setup.pool_percent
        notes.append(tr("Nobody wins a prize.") if has_a_pool else tr("No pool or goods are set up."))
    elif won and section.closing and section.closing.emergency:
        notes.append(tr("After an emergency stop, payment is due within 24 hours."))
    return notes


def report(section: Section, request: Request) -> Report:
    """The prize list. Before play it gives the prizes by place, without names."""
    event, won = section.event, books.awarded(section)
    amount = lined_up((award.amount for award in won), event.setup.currency)

    def goods(award: Award) -> str:
        return tr("{goods} (to share)", goods=award.goods) if award.goods and award.goods_for > 1 else award.goods

    def place(award: Award) -> str:
        return wording.shared_place(award.place, award.sharing > 1)

    def share(award: Award) -> str:
        return f"{figure(float(award.percent), decimals=1)}%" if award.percent else ""

    declared = [
        Public(
            tr("Prize"),
            lambda award: " + ".join(map(table_title, (award.table, *award.also))),
            key="category",
            value=lambda award: award.table or "overall",
        ),
        Public(tr("Place"), place, ">", key="place", value=attrgetter("place")),
        *_winner_fields(section),
        Public(
            tr("Name"),
            lambda award: section.name(award.player),
            key="name",
            value=lambda award: award.player and event.people[award.player].name,
            elastic=True,
        ),
        Public(tr("Share"), share, ">", key="share"),
        Public(
            tr("Amount"),
            lambda award: amount(award.amount) if award.amount else "",
            ">",
            key="amount",
            value=lambda award: exact(award.amount / 100),
        ),
        field("minor_units", attrgetter("amount")),
        Public(tr("Goods"), goods, key="goods", value=lambda award: award.goods or None, elastic=True),
        field("shared_by", attrgetter("sharing")),
        wording.section_field(section),
    ]
    shown = ("category", "place", "name" if section.has_begun else "share", "amount", "goods")
    title = tr("Prizes, {when}", when=when(standings(section))) if section.has_begun else tr("Prizes by place")
    return Report(
        section.full_name, title, request.now, [tabled(declared, won, shown)], notes=_notes(section, won, amount)
    )


def who_is_eligible(section: Section, text: str, most: int = 6) -> str:
    meant, names = category(section, text), [section.name(number) for number in prizes.eligible_for(section, text)]
    if not meant.is_understood:
        return tr("nobody has that as a label, a club or a federation.")
    named = f": {listing(names, most=most)}" if names and most else ""
    how_many = plural("{n} is eligible", "{n} are eligible", len(names)) if names else tr("nobody is eligible")
    return f"{meant.meaning}; {how_many}{named}."


def eligible(section: Section, request: Request) -> Report:
    """Who is eligible in each category that is asked about. By default, in each that has prizes."""
    texts = request.categories or list(by_category(section.setup.category_prizes))
    if not texts:
        raise Refusal("No category has a prize; name one to try it.")
    if unknown := [text for text in request.categories if not category(section, text).is_understood]:
        raise Refusal(
            f"'{unknown[0][:40]}' is no category such as women, U18 or U1900, and nobody's club, federation or label."
        )

    def table(text: str) -> Table:
        declared = [
            field("category", lambda _: text),
            wording.entrant_field(section, attrgetter("number")),
            Column(
                "Name", lambda person: section.name(person.number), key="name", value=attrgetter("name"), elastic=True
            ),
            Column("Rating", lambda person: wording.rating(person.rating), ">"),
            Column("Born", attrgetter("birth_year"), ">"),
            Column("Club", attrgetter("club"), drop=1, elastic=True),
            wording.section_field(section),
        ]
        rows = [section.person(number) for number in prizes.eligible_for(section, text)]
        return tabled(declared, rows, title=f"{table_title(text)}: {who_is_eligible(section, text, 0)}")

    return Report(section.full_name, "Who is eligible", request.now, [*map(table, texts)])
