"""300 phones that follow a 500-player event, all from one address. They are a process of their own, on loopback."""

import asyncio
import gzip
import multiprocessing
import os
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from types import SimpleNamespace

from benchmarks import samples
from benchmarks.figures import row
from benchmarks.screens import megabytes, press, until
from domain.rounds import pairing
from tests.phones.phone import Phone
from tests.terminal import RONDEL, ROOT, Terminal

PHONES = 300
#: Two in three are on their own page, which is made for each alone. The others are on the longest lists.
PAGES = ("/?", "/?", "/?", "/answers?section=1&", "/pairings?", "/standings?")


async def _follow(phone, page, at, rounds):
    """As the page's script does. It notes which round the phone shows."""
    host, port = phone.url.removeprefix("http://").split(":")
    reader, writer = await asyncio.open_connection(host, int(port))
    cookies, mark = "; ".join(f"{key}={cookie.value}" for key, cookie in phone.cookies.items()), ""
    while True:
        asking = f"GET {page}after={mark} HTTP/1.1\r\nHost: {host}\r\nCookie: {cookies}\r\nAccept-Encoding: gzip"
        writer.write(f"{asking}\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        assert head.split()[1] in ("200", "204"), head
        if found := re.search("x-mark: ([0-9a-f]+)", head):
            body = await reader.readexactly(int(re.search("content-length: ([0-9]+)", head)[1]))
            mark, rounds[at] = found[1], int(re.search(rb"Round ([0-9]+) of", gzip.decompress(body))[1])


def _hall(phones, rounds):
    async def all_follow():
        await asyncio.gather(*(_follow(phone, PAGES[at % len(PAGES)], at, rounds) for at, phone in enumerate(phones)))

    asyncio.run(asyncio.wait_for(all_follow(), 600))


def _until_all_show(rounds, round):
    began = time.perf_counter()
    while set(rounds[:]) != {round}:
        assert time.perf_counter() - began < 60
        time.sleep(0.01)
    return 1000 * (time.perf_counter() - began)


def _new_rounds(file, rounds):
    """From the moment that the round is saved. The server is kept busy just before, as by a last result."""
    delays = []
    for again in range(5):
        if again:
            file.act(lambda event: pairing.unpair(event.first), True)
        _until_all_show(rounds, 8)
        file.act(lambda event: pairing.pair(event.first), True)
        delays.append(_until_all_show(rounds, 9))
    return delays


def _results(served, alone):
    """In turns at the two desks, so that both meet the same machine."""
    times = [], []
    with Terminal("open", served) as first, Terminal("open", alone) as second:
        for terminal in (first, second):
            until(terminal, "Result", terminal.began)
            terminal.settle(1)
        for _ in range(8):
            for terminal, own in zip((first, second), times, strict=True):
                for _ in range(15):
                    # The count of requests is painted up to a second later, and is no part of the result's time.
                    own.append(press(terminal, "1", quiet=0.015)[0])
                    terminal.settle(0.1)
                terminal.settle(1.5)
    return times


def phones(folder):
    file = samples.event(folder / "served.json", "narde", 500, 8, 8)
    command = [*RONDEL, "serve", file.path, "--port", "0", "--requests", "--tied"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, **pipes) as server:
        url, hall = server.stdout.readline().decode().strip(), []
        for mark in re.findall('name="player" value="([^"]*)"', Phone(url).get())[:PHONES]:
            hall.append(Phone(url))
            assert hall[-1].ask("POST", "/choose", f"player={mark}") == 303
        rounds = multiprocessing.RawArray("i", PHONES)
        following = multiprocessing.get_context("fork").Process(target=_hall, args=(hall, rounds), daemon=True)
        following.start()
        row(
            "300 phones, 500 players: a new round reaches all, slowest of 5",
            max(_new_rounds(file, rounds)),
            "ms",
            most=2000,
        )

        forms = [phone.form("result") for phone in hall]
        began = time.perf_counter()
        with ThreadPoolExecutor(20) as pool:
            assert set(pool.map(lambda phone, form: phone.post(form, result="1-0"), hall, forms)) == {303}
        row(
            "The same: all 300 send a result at once, until the last is saved",
            1000 * (time.perf_counter() - began),
            "ms",
        )

        (folder / "alone").mkdir()
        ours, alone = _results(file.path, shutil.copy(file.path, folder / "alone"))
        assert following.is_alive()
        row(
            "The same: a result at the desk, median, against no server",
            median(ours),
            "ms",
            median(alone),
            most_ratio=1.2,
        )
        slow, slow_alone = (quantiles(times, n=20)[-1] for times in (ours, alone))
        row("The same: its 95th percentile", slow, "ms", slow_alone)
        row("The same: the server's memory, at its highest", megabytes(SimpleNamespace(process=server)), "MB", most=150)
        following.terminate()
