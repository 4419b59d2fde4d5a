"""Each person's account, summed again from the stored facts, the standings and the manual.

It takes nothing from `domain/money` but the figures that it checks. It shares with it the readers of prize tables
and categories, the standings, and the schedules' word on who keeps a prize and who waits for a jackpot.
"""

from collections import Counter
from fractions import Fraction
from itertools import groupby

from domain.formats import format_of, schedule_of
from domain.model.bracket import flight_matches
from domain.model.prize_tables import flight_named, read_order, read_prices, read_table, tables
from domain.money import books
from domain.money.categories import category
from domain.places.best_on_board import best_on_boards
from domain.places.standings import standings
from reports.money import cash


def check_each_account(event):
    paid, paid_out, due = Counter(), Counter(), Counter()
    for payment in event.payments:
        if payment.is_prize:
            paid_out[payment.person] -= payment.amount
        else:
            paid[payment.person] += payment.amount
    prizes = Prizes()
    for section in event.sections.values():
        due.update(dues_and_prizes(section, paid, prizes))
    accounts = books.accounts(event)
    assert accounts.keys() >= {*due, *+paid, *+paid_out, *+prizes.exact}
    for number, account in accounts.items():
        who = event.name(number)
        assert (account.due, account.paid, account.paid_out) == (due[number], paid[number], paid_out[number]), who
        assert abs(account.won - prizes.exact[number]) <= prizes.leeway[number], who
        assert account.owed == due[number] - paid[number], who
        assert account.to_pay_out == account.won - paid_out[number], who
    assert prizes.least <= sum(account.won for account in accounts.values()) <= prizes.most
    check_the_summary(event, accounts.values())


def check_the_summary(event, accounts):
    is_square = all(one.due == one.paid and one.won == one.paid_out for one in accounts)
    every = list(event.sections.values())
    for shown in [every, *([section] for section in every)]:
        assert ("settled" in cash.outstanding(event, cash.accounts_of(shown))) == is_square
    told = cash.outstanding(event, cash.accounts_of(every))
    assert ("to collect" in told) == any(one.due > one.paid for one in accounts)
    assert ("to refund" in told) == any(one.due < one.paid for one in accounts)
    assert ("to get back" in told) == any(one.won < one.paid_out for one in accounts)


# What is due


def keeps_prize(section, number):
    stage = section.latest_stage(number)
    return schedule_of(stage).keeps_prize(stage, stage.entrants[number])


def jackpots(section):
    return [flight for flight in section.main.flights if flight.matches] if section.main.is_by_sign_up else []


def count_entries(section, number):
    if not section.main.is_by_sign_up:
        return 1 + sum(len(stage.entrants[number].re_entered) for stage in section.leads if number in stage.entrants)
    drawn = sum(flight.has_seated(number) for flight in jackpots(section))
    waits = schedule_of(section.main).is_signed_up(section.main, number)
    return drawn if section.closing else max(1, drawn + waits)


def charges(section, number):
    """The fee of each entry, and what is left of a waiver for the stakes."""
    entrant, setup, person = section.entrants[number], section.setup, section.event.people[number]
    fitting = [fee for text, fee in read_prices(setup.other_fees).items() if category(section, text).admits(person)]
    usual = next(fee for fee in (entrant.fee, *fitting, setup.fee) if fee is not None)
    fees, waived = [usual if entrant.reduced_fee is None else min(usual, entrant.reduced_fee)], entrant.waived
    for _ in range(count_entries(section, number) - 1):
        again = usual if setup.re_entry_fee is None else setup.re_entry_fee
        fees.append(again - min(again, waived))
        waived -= min(again, waived)
    return fees[: count_entries(section, number)], waived


def dues_and_prizes(section, paid, prizes):
    """Gives what each entrant is due to pay, and adds the section's prizes to `prizes`."""
    charged = {
        number: charges(section, number) for number, one in section.entrants.items() if one.joined or paid[number]
    }
    rows = standings(section).rows
    stakes = Counter()
    for pool in section.setup.side_pools:
        entered = [number for number in charged if pool.number in section.entrants[number].side_pools]
        contenders = {row.number for row in rows if row.number in entered and keeps_prize(section, row.number)}
        if contenders:
            stakes.update(dict.fromkeys(entered, pool.stake))
        if contenders and section.has_begun:
            size = len(entered) + section.setup.pool_offsets.get(f"side pool {pool.number}", 0)
            of_side_pool(section, rows, pool, contenders, pool.stake * max(0, size), prizes)
    if section.has_begun:
        of_pools(section, rows, {number: list(fees) for number, (fees, _) in charged.items()}, prizes)
        of_boards(section, prizes)
    return {number: sum(fees) + max(0, stakes[number] - waived) for number, (fees, waived) in charged.items()}


# What is won


class Prizes:
    """Each player's exact share, how far rounding may take them from it, and the bounds of the total."""

    def __init__(self):
        self.exact, self.leeway, self.least, self.most = Counter(), Counter(), 0, 0

    def divide(self, claims, pool, rounding=0):
        """A claim is a player, a fixed amount and a percentage. The percentages take what the amounts leave."""
        fixed, percent = sum(claim[1] for claim in claims), sum(claim[2] for claim in claims)
        rest = max(0, pool - fixed)
        for number, amount, share in claims:
            part = Fraction(share, percent) if percent else Fraction(amount, fixed or 1)
            self.exact[number] += amount + rest * part
            self.leeway[number] += 1 + rounding * len(claims)
        total = fixed + rest if fixed or percent else 0
        self.least, self.most = self.least + total, self.most + total

    def bound(self, players, least, most):
        """For a pool whose division is not worked out here."""
        self.leeway.update(dict.fromkeys(players, most))
        self.least, self.most = self.least + least, self.most + most


def grouped(numbers, key):
    return [list(same) for _, same in groupby(numbers, key)]


def ties(section, rows, numbers, shares_points):
    """From the top, the groups that share, each as its places in the order of the tie-breaks."""
    by_number = {row.number: row for row in rows}

    def points(place):
        row = by_number[place[0]]
        if not shares_points or row.ruling or row.card.entrant.group:
            return row.rank
        return row.stage, [row.values[code] for code in format_of(section.stages[row.stage]).ranking]

    return grouped(grouped([row.number for row in rows if row.number in numbers], lambda n: by_number[n].rank), points)


def flight_places(flight, numbers):
    """By the last round that each stood in, read from the matches. Whoever is still in is ahead of its losers."""
    came = Counter()
    for match in flight_matches(flight):
        for number in set(match.players) & set(numbers):
            is_last = match is flight_matches(flight)[-1]
            if not match.done or number != match.winner or is_last:
                beyond = 1.5 if number == match.winner else 0.5 * (not match.done)
                came[number] = max(came[number], match.round + beyond)
    return grouped([number for number, _ in came.most_common()], came.get)


def by_place(table, groups, kept=0):
    """The claims on one table. `kept` of a place's prize stays with the place, and the rest is the whole tie's."""
    claims, at = [], 0

    def mean(first, size):
        covered = table[first : first + size]
        return Fraction(sum(one.amount for one in covered), size), Fraction(sum(one.percent for one in covered), size)

    for tie in groups:
        if at >= len(table):
            break
        common = mean(at, sum(map(len, tie)))
        for place in tie:
            own = [kept * mine + (1 - kept) * ours for mine, ours in zip(mean(at, len(place)), common, strict=True)]
            claims += [(number, *own) for number in place]
            at += len(place)
    return claims


def with_categories(section, own_tables, groups, kept, whole):
    """Each takes their best prize from the top down. None where a category's prize is within reach of a tie."""
    left, claims = {name: list(table) for name, table in own_tables.items()}, []
    for tie in groups:
        numbers = [number for place in tie for number in place]
        people = list(map(section.person, numbers))
        names = [name for name in left if left[name] and (not name or any(map(category(section, name).admits, people)))]
        if len(numbers) > 1 and any(names):
            return None
        if names:
            best = max(names, key=lambda name: (one := left[name][0]).amount + one.worth + one.percent * whole / 100)
            claims += by_place(left[best], [tie], kept)
            del left[best][: len(numbers)]
    return claims


def of_pools(section, rows, fees, prizes):
    setup, every = section.setup, tables(section)
    fixed = sum(prize.amount for table in every.values() for prize in table)
    numbers = {row.number for row in rows if keeps_prize(section, row.number)}
    flights = {name: flight_named(section, name) for name in every}
    for jackpot in jackpots(section) or [None]:
        kept = Fraction(1, 2) if setup.sharing == "hort" else 0
        if jackpot:
            taken = sum(own.pop(0) for number, own in fees.items() if jackpot.has_seated(number))
            groups = [[place] for place in flight_places(jackpot, numbers)]
        else:
            taken, groups = sum(map(sum, fees.values())), ties(section, rows, numbers, setup.sharing != "tiebreak")
        taken = max(0, taken + setup.pool_offsets.get(jackpot.key if jackpot else "", 0))
        pool = setup.pool + taken * Fraction(str(setup.pool_percent)) // 100
        own_tables = {name: table for name, table in every.items() if not flights[name]}
        claims = with_categories(section, own_tables, groups, kept, max(0, pool - fixed))
        if claims is None:
            has_shares = any(prize.percent for prize in every.get("", [])[:1])
            prizes.bound(numbers, pool if has_shares and not fixed else 0, max(pool, fixed))
            continue
        for name in filter(flights.get, every):
            claims += by_place(every[name], [[place] for place in flight_places(flights[name], numbers)])
        prizes.divide(claims, pool, setup.rounding)


def of_side_pool(section, rows, pool, contenders, size, prizes):
    sharing = "tiebreak" if pool.order else section.setup.sharing
    groups = ties(section, rows, contenders, sharing != "tiebreak")
    everyone = [row.number for row in rows]
    ahead = []
    for listed in read_order(pool.order):
        flight, reached, at = flight_named(section, listed.flight), [], 1
        for place in (
            flight_places(flight, everyone) if flight else [t[0] for t in ties(section, rows, everyone, False)]
        ):
            reached += place if at in listed.places else []
            at += len(place)
        ahead.append([reached])
    placed, in_order = set(), []
    for tie in ahead + groups:
        new = [[number for number in place if number in contenders - placed] for place in tie]
        placed.update(number for place in new for number in place)
        in_order += [list(filter(None, new))] if any(new) else []
    kept = Fraction(1, 2) if sharing == "hort" else 0
    prizes.divide(by_place(read_table(pool.prizes), in_order, kept), size, section.setup.rounding)


def of_boards(section, prizes):
    if section.has_teams and section.setup.board_prizes:
        for rows in best_on_boards(section, standings(section)).values():
            ranks = {row.player: row.rank for row in rows if row.rank}
            places = [[place] for place in grouped(ranks, ranks.get)]
            prizes.divide(by_place(read_table(section.setup.board_prizes), places), 0)
