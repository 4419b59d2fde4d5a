"""A player's phone, in headless Chromium, beside the real desk."""

import pytest
from playwright.async_api import async_playwright, expect

from store.served import served
from tests.phones.phone import CHROMIUM, CHROMIUM_LAUNCH, HANDSET, free_port, server
from tests.pilot import desk_at

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the phone's page is tested in Chromium, which is not on the PATH")

MARKUP = "<img src=x onerror=alert(1)> Ek"


@pytest.fixture
async def phone():
    expect.set_options(timeout=20_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**CHROMIUM_LAUNCH)
        page = await browser.new_page(**HANDSET)
        page.asked, page.faults = [], []
        page.on("request", lambda request: page.asked.append(request.url))
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("dialog", lambda dialog: page.faults.append(dialog.message))
        yield page
        await browser.close()
    assert page.faults == []


async def is_as_wide_as_the_phone(page):
    return await page.evaluate("document.documentElement.scrollWidth") <= HANDSET["viewport"]["width"]


async def test_a_player_finds_their_name_sees_a_pairing_arrive_and_reports_a_result(rondel, phone, monkeypatch):
    players = ["Ingrid Aas,2105", "Timur Sadykov,1987", "Mette Bøe,1840", f"{MARKUP},1766"]
    rondel.event("chess-swiss", players, "--rounds", 2, "--set", "first_colour=white")
    monkeypatch.setenv("RONDEL_PORT", str(port := free_port()))
    url = f"http://127.0.0.1:{port}"
    async with desk_at("e.json") as desk:
        await desk.keys("L", "enter")
        await desk.sees(url, "Only a browser on this machine")
        await desk.keys("enter")

        await phone.goto(url)
        await phone.get_by_label("Find your name").fill("boe")
        await expect(phone.locator(".names button:visible")).to_have_text(["Bøe, Mette"])
        await phone.get_by_text("Bøe, Mette").tap()
        await expect(phone.locator(".card")).to_contain_text("Entered")

        await phone.evaluate("window.isTheSamePage = true")
        await desk.keys("n", "enter")
        await expect(phone.locator(".card")).to_contain_text("Table 1Black against Ingrid Aas (2105)")
        assert await phone.evaluate("window.isTheSamePage")
        assert await is_as_wide_as_the_phone(phone)

        await phone.get_by_role("button", name="I won").tap()
        await expect(phone.locator(".reply")).to_contain_text("Waiting Mette Bøe beat Ingrid Aas.")
        await desk.sees("1 request (I)", "0/2 in")
        await desk.keys("I", "enter")
        await desk.sees("By phone: Table 1: Mette Bøe beat Ingrid Aas.")
        await expect(phone.locator(".reply")).to_contain_text("Accepted")

        await phone.get_by_role("link", name="Standings").tap()
        await expect(phone.locator("tbody tr").first).to_contain_text("Mette Bøe")
        await expect(phone.locator("tr.me")).to_contain_text("Mette Bøe")
        await expect(phone.locator("tbody")).to_contain_text(MARKUP)
        assert await is_as_wide_as_the_phone(phone)
        await desk.keys("z")
        await expect(phone.locator("tbody tr").first).to_contain_text("Ingrid Aas")

        await phone.goto(url)
        await expect(phone.locator(".who")).to_contain_text("Mette Bøe")
        path = desk.app.top.file.path
    await expect(phone.locator("#offline")).to_be_visible()
    assert served(path) is None
    assert all(asked.startswith(url) for asked in phone.asked)


async def test_a_half_filled_form_survives_news_and_a_refusal(rondel, phone):
    rondel.event("knockout", ["Ann Aas", "Bo Ek"], "--set", "main_lengths=7")
    rondel("pair", "e.json")
    with server() as url:
        await phone.goto(url)
        await phone.get_by_text("Aas, Ann").tap()
        await phone.get_by_label("Your score").fill("6")
        rondel("announce", "e.json", "Lunch is at one")
        rondel("clock", "e.json", "start", 90)
        await expect(phone.locator("time")).to_contain_text("1:29:")
        await expect(phone.locator(".announcement")).to_have_text("Lunch is at one")
        await phone.get_by_label("Their score").fill("3")
        await phone.get_by_text("Send the result").tap()
        await expect(phone.locator("#refusal")).to_have_text(
            "A match to 7 cannot end 6-3. The winner's box has 7, and the other less."
        )
        await phone.get_by_label("Your score").fill("7")
        await phone.get_by_text("Send the result").tap()
        await expect(phone.locator(".reply")).to_contain_text("Ann Aas beat Bo Ek 7-3")
