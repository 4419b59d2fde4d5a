"""Where the server listens, and how it ends."""

import socket
import struct
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from domain.basics.refusal import Refusal
from store import networks
from store.served import served
from tests.phones.phone import Phone, free_port, server
from tests.pilot import desk_at
from tests.terminal import ROOT
from tui.serving import Server
from web import address
from web import server as web_server


@pytest.fixture
def event(rondel, monkeypatch):
    monkeypatch.setattr(web_server, "fit_the_process", lambda: None)
    rondel.event("narde", 4)
    return Path("e.json").absolute()


async def test_a_port_in_use_is_one_sentence_and_the_desk_offers_the_next(rondel, event, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        sentence = f"Port {port} is in use by another program; choose another port."
        assert rondel.refused("serve", "e.json", "--port", port) == sentence + "\n"
        monkeypatch.setenv("RONDEL_PORT", str(port))
        async with desk_at("e.json") as desk:
            await desk.keys("L", "enter")
            await desk.sees(sentence)
            await desk.keys("L")
            await desk.sees(f"[{port}] {port + 1}")


def test_an_event_has_one_server(rondel, event):
    with server() as url:
        assert f"e.json is being served already, at {url}." in rondel.refused("serve", "e.json", "--port", 0)
    assert served(event) is None


async def test_the_key_that_starts_the_server_stops_it(event, monkeypatch):
    monkeypatch.setenv("RONDEL_PORT", str(free_port()))
    async with desk_at("e.json") as desk:
        await desk.keys("L", "enter", "enter")
        await desk.sees("phones saved")
        phone = Phone(served(event).url)
        await desk.keys("L", "L")
        await desk.sees("no longer served")
        with pytest.raises(ConnectionError):
            phone.get()


def test_the_server_ends_when_the_app_is_killed_and_the_app_never_imports_it(event):
    desk = f"""
import sys; sys.path.append({str(ROOT)!r})
from pathlib import Path
import cli.main, tui.launch, tui.phones.starting
tui.launch.app_for("event", Path("e.json"))
server = tui.phones.starting.Server(Path("e.json"), "0", "localhost", False)
server.wait_until_ready()
print([name for name in ("web", "starlette", "uvicorn", "segno", "ifaddr") if name in sys.modules], flush=True)
input()
"""
    with subprocess.Popen([sys.executable, "-c", desk], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as app:
        assert app.stdout.readline().strip() == b"[]"
        assert served(event).url.startswith("http://127.0.0.1:")
        app.kill()
    for _ in range(600):
        if served(event) is None:
            return
        time.sleep(0.05)
    pytest.fail("the server is still there")


def test_the_notice_of_a_server_that_was_killed_is_not_believed(event):
    Path(".e.json.served").write_text('{"url": "http://192.168.1.20:8040", "takes_requests": true}')
    assert served(event) is None


@pytest.fixture
def having(monkeypatch):
    """Gives the machine these network adapters."""

    def adapters(**addresses):
        listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)

    return adapters


@pytest.mark.parametrize("own", ["10.0.0.7", "100.64.3.9"])
def test_the_only_local_network_is_taken_for_the_halls(having, own):
    having(lo="127.0.0.1", eth0="169.254.3.3", six=("fe80::1", 0, 2), wlan0=own)
    where = address.notice("0.0.0.0", 8040, True)
    assert (where.url, len(where.code), where.code[0][:8]) == (f"http://{own}:8040", 25, "11111110")


def test_the_command_never_guesses_between_networks(rondel, event, having):
    having(lo="127.0.0.1")
    assert "no local network" in rondel.refused("serve", event, "--network")
    having(virbr0="192.168.122.1", wlan0="10.0.0.7")
    said = rondel.refused("serve", event, "--network")
    assert "choose wlan0 (10.0.0.7) or virbr0 (192.168.122.1) with --host" in said
    assert networks.address_of("WLAN0") == "10.0.0.7"
    assert "nor the name of one of its adapters" in rondel.refused("serve", event, "--host", "wifi")


async def test_the_desk_asks_which_network_the_phones_are_on(event, having, monkeypatch):
    having(tun0="10.8.0.2", wlan0="100.64.3.9")
    started = []

    def start(_, event, port, host, requests):
        started.append(host)
        raise Refusal("Not started.")

    monkeypatch.setattr(Server, "__init__", start)
    async with desk_at(event) as desk:
        await desk.keys("L", "f")
        await desk.sees("Which network are the phones on?", "1 wlan0 100.64.3.9", "2 tun0 10.8.0.2")
        await desk.keys("2")
    assert started == ["10.8.0.2"]


def test_phones_that_hang_up_before_they_are_answered_do_not_end_the_listening(event):
    abruptly = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    with server() as url:
        for _ in range(200):
            with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as phone:
                phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, abruptly)
        Phone(url).get()
