"""Whole events in Chromium, in which the players do their own part and the desk only accepts and pairs."""

import asyncio
import re
from contextlib import ExitStack

import pytest
from playwright.async_api import async_playwright, expect

from store.clock import now
from tests.phones.phone import CHROMIUM, CHROMIUM_LAUNCH, HANDSET, free_port, server
from tests.phones.test_browser import is_as_wide_as_the_phone

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the phone's page is tested in Chromium, which is not on the PATH")

NAMES = ["Ann Aas", "Bo Ek", "Cy Lund", "Di Moe"]


class Hall:
    """The server, a browser for each phone, and what can go wrong between them."""

    def __init__(self, browser):
        self.browser, self.port, self.serving, self.faults = browser, free_port(), ExitStack(), []

    def serve(self):
        self.url = self.serving.enter_context(server(port=self.port))

    async def phone(self, name=None):
        page = await self.browser.new_page(**HANDSET)
        page.on("pageerror", lambda error: self.faults.append(error))
        await page.goto(self.url)
        if name:
            await page.locator(".names button", has_text=name.split()[0]).tap()
            await expect(page.locator(".who")).to_contain_text(name)
        return page

    async def restart(self, watching, sending):
        """Something is sent while the server is down."""
        await asyncio.to_thread(self.serving.close)
        await expect(watching.locator("#offline")).to_be_in_viewport()
        await sending()
        await expect(watching.locator("#sending")).to_contain_text("may not have arrived")
        self.serve()


async def without_network(page, sending):
    await page.context.set_offline(True)
    await sending()
    await expect(page.locator("#sending")).to_contain_text("may not have arrived")
    await expect(page.locator("#offline")).to_be_in_viewport()
    await page.context.set_offline(False)


async def lose_the_answers(page):
    """Whatever the page sends from now on arrives, but is never answered."""

    async def swallow(route):
        await route.fetch(max_redirects=0)

    await page.route("**/send", swallow)


async def set_suspended(page, is_suspended):
    """As in a pocket: the page is hidden, and then frozen."""
    session = await page.context.new_cdp_session(page)
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    if is_suspended:
        await page.evaluate(hide, True)
    await session.send("Page.setWebLifecycleState", {"state": "frozen" if is_suspended else "active"})
    if not is_suspended:
        await page.evaluate(hide, False)


async def has_reply(page, text):
    await expect(page.locator(".reply", has_text=re.compile(text)).first).to_be_visible()
    await expect(page.locator("#sending")).not_to_contain_text("may not have arrived")


@pytest.fixture
async def hall():
    expect.set_options(timeout=20_000)
    async with async_playwright() as playwright:
        hall = Hall(await playwright.chromium.launch(**CHROMIUM_LAUNCH))
        with hall.serving:
            yield hall
            await hall.browser.close()
    assert hall.faults == []


def accept_all(rondel):
    rondel("inbox", "accept", "e.json", *(row["request"] for row in rondel.json("inbox", "show", "e.json")))


async def test_a_freeroll_from_registering_to_complaining(rondel, hall):
    if f"{now():%H:%M}" >= "23:55":
        pytest.skip("registration would close during the test")
    settings = ["rounds=2", "pool=1000", "start=23:59", "registration=1440"]
    rondel("new", "e.json", "--preset", "duplicate-narde", "--seed", 1, *(f"--set={one}" for one in settings))
    hall.serve()
    phones = {name: await hall.phone() for name in NAMES}
    for name, page in phones.items():
        await expect(page.locator(".door")).to_contain_text(re.compile(r"open until 23:59. Time left: [\d:]+"))
        await page.get_by_label("Your name").fill(name)
        register = page.get_by_role("button", name="Register").tap
        await (without_network(page, register) if name == "Ann Aas" else register())
    for name, page in phones.items():
        await has_reply(page, f"Waiting {name} wants to enter")
    accept_all(rondel)

    async def report(name, *legs):
        for number, leg in enumerate(legs, 1):
            await phones[name].get_by_label(f"Leg {number}").select_option(label=leg)
        await phones[name].get_by_text("Send the result").tap()

    await set_suspended(phones["Bo Ek"], True)
    rondel("pair", "e.json", "--yes")
    await set_suspended(phones["Bo Ek"], False)
    one, other = rondel.show("pairings")
    await lose_the_answers(phones[one["first_name"]])
    for match in (one, other):
        await report(match["first_name"], "Won 2-0", "Lost 0-1")
    await report(one["second_name"], "Lost 0-2", "Won 1-0")
    await hall.restart(phones[other["second_name"]], lambda: report(other["second_name"], "Lost 0-2", "Won 1-0"))
    for page in phones.values():
        await has_reply(page, "Waiting .* 2-1, with legs")
    rondel("inbox", "accept", "e.json", "--agreed")
    assert [match["result"] for match in rondel.show("pairings")] == ["2-0,0-1"] * 2

    leaver = phones.pop(one["second_name"])
    # A tap while the page is changing can land beside its mark.
    await has_reply(leaver, "Accepted .* with legs")
    await leaver.get_by_text("Withdraw", exact=True).tap()
    await leaver.get_by_text("Yes, I am leaving").tap()
    await has_reply(leaver, "Waiting .* withdraws")
    assert "withdraws. Accept it first?" in rondel.refused("pair", "e.json")
    rondel("pair", "e.json", "--yes")
    await has_reply(leaver, "Accepted .* withdraws")
    last = rondel.show("pairings")[0]
    for seat, button in (("first", "I won"), ("second", "I lost")):
        page = phones[last[f"{seat}_name"]]
        await expect(page.locator(".card")).to_contain_text("Round 2")
        await page.get_by_role("button", name=button).tap()
        await has_reply(page, "Waiting")
    rondel("inbox", "accept", "e.json", "--agreed")
    rondel("close", "e.json")

    complaint = "Кости были нечестными. " * 40
    await expect(leaver.locator(".card")).to_contain_text("The event is over")
    await leaver.get_by_text("Complain to the judge").tap()
    await leaver.get_by_label("What happened").fill(complaint)
    await leaver.get_by_text("Send the complaint").tap()
    await has_reply(leaver, "Waiting .* complains about round 1")
    accept_all(rondel)
    assert [(row["match"], row["text"]) for row in rondel.show("complaints")] == [(one["match"], complaint.strip())]
    assert await is_as_wide_as_the_phone(leaver)
    await page.get_by_role("link", name="Prizes").tap()
    await expect(page.locator("tbody tr").first).to_contain_text(rondel.show("prizes")[0]["name"])
    assert await is_as_wide_as_the_phone(page)


async def test_a_fairflex_with_games_sent_one_at_a_time_and_in_any_order(rondel, hall):
    rondel.event("fairflex", [f"{name},{2000 - 50 * at}" for at, name in enumerate(NAMES)], "--rounds", 2)
    hall.serve()
    phones = {name: await hall.phone(name) for name in NAMES}
    rondel("pair", "e.json")
    matches = rondel.show("pairings", "--round", "all")

    async def choose(match, seat, game):
        """The first player wins game 1, and game 2 is drawn."""
        form = phones[match[f"{seat}_name"]].locator(f"form[id^=result-{match['match']}-]")
        await form.wait_for(state="attached")
        if not await form.is_visible():
            await phones[match[f"{seat}_name"]].locator(f"#report-{match['match']} summary").tap()
        outcome = {"first": "Won", "second": "Lost"}[seat]
        await form.get_by_label(f"Game {game}").select_option(label=outcome if game == 1 else "Drew")
        return form.get_by_role("button")

    async def send(match, seat, game):
        await (await choose(match, seat, game)).tap()

    early, late = matches[0], matches[-1]
    name = early["first_name"]
    page = phones[name]
    theirs, seat = next(
        (match, seat) for match in matches[2:] for seat in ("first", "second") if match[f"{seat}_name"] == name
    )
    typed_earlier = await choose(theirs, seat, 1)
    await without_network(page, lambda: send(early, "first", 2))
    await has_reply(page, r"round 1: – ½")
    await lose_the_answers(page)
    await send(early, "first", 1)
    await has_reply(page, r"round 1: 1 ½")
    await typed_earlier.tap()
    await has_reply(page, r"round 2: 1 –")
    await page.unroute_all(behavior="ignoreErrors")

    await set_suspended(page, True)
    accept_all(rondel)
    await set_suspended(page, False)
    await has_reply(page, r"Accepted .*round 1: 1 ½")

    await hall.restart(phones[late["second_name"]], lambda: send(late, "second", 2))
    await has_reply(phones[late["second_name"]], r"round 2: . ½")
    for match in reversed(matches[1:]):
        for seat, game in (("first", 2), ("second", 1)):
            if (match, game) != (theirs, 1):
                await send(match, seat, game)
                marks = ". ½" if game == 2 else "1 ."
                await has_reply(phones[match[f"{seat}_name"]], f"Waiting .*round {match['round']}: {marks}")
    accept_all(rondel)
    assert [match["result"] for match in rondel.show("pairings", "--round", "all")] == ["1,½"] * 4
    await expect(page.locator("table")).to_contain_text("1½-½")
    assert await is_as_wide_as_the_phone(page)


async def test_search_notices_the_readers_place_and_the_crosstable(rondel, hall):
    names = ["Sean O'Brien", "Eva Müller", "Þórður Jónsson", "Samuel Abrahamsson-Lindqvist"]
    rondel.event("chess-swiss", [*names, *(f"Player {number:02}" for number in range(40))], "--rounds", 9)
    hall.serve()
    page = await hall.phone()
    for query, found in (("O\u2019Brien", 0), ("obrien", 0), ("mueller", 1), ("thordur", 2), ("þór", 2), ("uel ab", 3)):
        await page.get_by_label("Find your name").fill(query)
        await expect(page.locator(".names button:visible")).to_have_text([re.compile(names[found].split()[1])])
    await page.get_by_label("Find your name").fill("zz")
    await expect(page.get_by_text("nobody by that name")).to_be_visible()

    for _ in range(7):
        rondel.play()
        rondel("pair", "e.json")
    await page.goto(f"{hall.url}/overview")
    await expect(page.get_by_role("columnheader", name="Pts")).to_be_in_viewport(ratio=1)
    await page.evaluate("scrollTo(0, 600)")
    top = (await page.locator("article").bounding_box())["y"]
    rondel.play()
    rondel("clock", "e.json", "start", 240)
    rondel("clock", "e.json", "pause")
    rondel("announce", "e.json", "Lunch is at one")
    await expect(page.locator(".announcement")).to_be_in_viewport(ratio=1)
    assert (await page.locator("article").bounding_box())["y"] == pytest.approx(top, abs=1)
    await expect(page.locator(".clock")).to_have_text(re.compile(r"Time left, paused[34]:\d\d:\d\d"))
