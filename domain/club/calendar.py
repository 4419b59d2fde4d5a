"""Calendar months."""

import datetime as dt


def add_months(day: dt.date, months: int) -> dt.date:
    """The same day so many months on, or the month's last: one month after 31 January is 28 February."""
    year, month = divmod(day.year * 12 + day.month + months, 12)
    last_of_the_month = dt.date(year, month + 1, 1) - dt.timedelta(days=1)
    return last_of_the_month.replace(day=min(day.day, last_of_the_month.day))
