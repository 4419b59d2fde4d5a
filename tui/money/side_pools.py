"""Side pools at the desk."""

from desk import table
from domain.basics.amounts import money
from domain.basics.change import Change
from domain.basics.fields import MONEY, Field, read_fields
from domain.model.cash import SidePool
from domain.model.event import Section
from domain.money import side_pools
from domain.money.dues import in_side_pool
from domain.rounds.settle import in_turn
from domain.settings.money import SIDE_POOL_FIELDS
from tui.dialogs.choices import Menu, Option, numbered
from tui.dialogs.form import Form
from tui.event_view import EventView
from tui.file_screen import until_accepted
from tui.flow import Flow


def _options(section: Section) -> list[Option]:
    return numbered(
        Option(pool.name, pool, note=f"stake {money(pool.stake)}, {len(in_side_pool(section, pool))} in")
        for pool in section.setup.side_pools
    )


def _add(screen: EventView) -> Flow:
    usual = {"name": side_pools.USUAL_NAME, "prizes": SidePool(0, "").prizes}
    form = Form("New side pool", SIDE_POOL_FIELDS, usual, required=("name", "stake"))
    form.at = 1
    return screen.fill_in(form, "money.add_pool")


def choose_and_change(screen: EventView) -> Flow:
    options = _options(screen.section)
    pool = (yield Menu("Side pools", [*options, Option("A new one", None, "n")])) if options else None
    if pool is None:
        return (yield from _add(screen))
    if (yield Menu(pool.name, [Option("Change it", True, "e"), Option("Remove it", False, "d")])):
        form = Form.of(pool.name, SIDE_POOL_FIELDS, pool)
        form.at = 1
        changing = screen.fill_in(form, "money.change_pool", values=lambda typed: {"pool": pool.name, "typed": typed})
        return (yield from changing)
    return (yield from screen.perform("money.remove_pool", pool=pool.name))


def ask_for_stakes(screen: EventView) -> Flow:
    """Asks for the stakes of side pools that an entry list made without any. An empty field leaves one for later."""
    sections = [section for section in screen.event.sections.values() if not section.closing]
    pools = [(section, pool) for section in sections for pool in section.setup.side_pools if not pool.stake]
    fields = [
        Field(
            str(at),
            f"{section.title}: {pool.name}" if screen.event.is_divided else pool.name,
            MONEY,
            f"What each of the {len(in_side_pool(section, pool))} pays in. It pays out {pool.prizes}; $ changes that",
        )
        for at, (section, pool) in enumerate(pools)
    ]

    def set_stakes(typed: dict[str, str]) -> Flow:
        read_fields(fields, typed)
        steps = [
            table.operation("money.change_pool", section.number, pool=pool.name, typed={"stake": typed[str(at)]})
            for at, (section, pool) in enumerate(pools)
            if str(at) in typed
        ]
        unset = Change("No stake is set; $ and then s sets one.")
        return screen.act(lambda event: in_turn(event, steps) if steps else unset)

    if fields:
        yield from until_accepted(Form("Stakes of the side pools", fields, {}), set_stakes)


def join_or_leave(screen: EventView, number: int) -> Flow:
    if not screen.section.setup.side_pools and not (yield from _add(screen)):
        return
    section, options = screen.section, _options(screen.section)
    pool = options[0].value if len(options) == 1 else (yield Menu(f"{section.name(number)}: in or out of", options))
    is_in = pool.number not in section.entrants[number].side_pools
    yield from screen.perform("money.side_pool", name=pool.name, numbers=[number], is_in=is_in)
