"""Serving the event to phones, from the desk."""

import os

from store.served import DEFAULT_PORT, Served, served
from tui.dialogs.choices import Menu, Option, numbered
from tui.event_view import EventView
from tui.flow import Answer, Dialog, Flow, Job
from tui.hall.layout import beside_its_code
from tui.lines import Line
from tui.serving import Server

_PORTS_OFFERED = 5
_ON_THE_NETWORK = (
    "Phones on the same network can follow the event. The hall display and the wall sheets show the code too."
)


class _Address(Dialog):
    title = "Phones"
    width = 76

    def __init__(self, where: Served, can_stop: bool) -> None:
        self.where, self.can_stop = where, can_stop

    def press(self, key: str) -> Answer | None:
        is_stop = key in ("L", "d") and self.can_stop
        return Answer(is_stop) if is_stop or key == "enter" else None

    def draw(self, room: int, height: int) -> list[Line]:
        where = self.where
        texts = [_ON_THE_NETWORK if where.code else "Only a browser on this machine can reach it."]
        texts.append(
            "What players send waits in the inbox, I." if where.takes_requests else "Players can send nothing."
        )
        if not self.can_stop:
            texts.append("It was started elsewhere, and is stopped there.")
        return beside_its_code(where, texts, room, height)

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "go on serving"), *([("L", "stop serving")] if self.can_stop else [])]


def _ports() -> list[str]:
    usual = os.environ.get("RONDEL_PORT", "")
    first = int(usual) if usual.isdecimal() and 0 < int(usual) <= 65535 - _PORTS_OFFERED else DEFAULT_PORT
    return [str(first + step) for step in range(_PORTS_OFFERED)]


def _address_in_the_hall() -> Flow:
    from store.networks import local_networks

    networks = local_networks()
    if len(networks) == 1:
        return networks[0].address
    options = numbered(Option(network.adapter, network.address, note=network.address) for network in networks)
    return (yield Menu("Which network are the phones on?", options, "It is usually the Wi-Fi."))


def _start(screen: EventView) -> Flow:
    options = [
        Option("To this machine only, to try it out", "try", "t"),
        Option("To the local network: players follow the event", "follow", "f"),
        Option("To the local network: they can also send requests", "send", "r"),
    ]
    chosen = {"port": _ports()[0]}
    way = yield Menu("Serve the event to phones", options, settings={"port": _ports()}, chosen=chosen)
    host = "localhost" if way == "try" else (yield from _address_in_the_hall())
    takes_requests = way != "follow"
    server = screen.app.servers[screen.file.path] = Server(screen.file.path, chosen["port"], host, takes_requests)
    yield Job("Starting the server", server.wait_until_ready)


def serve_or_stop(screen: EventView) -> Flow:
    path = screen.file.path
    if not served(path):
        yield from _start(screen)
    server = screen.app.servers.get(path)
    if where := served(path):
        screen.say(f"Serving at {where.url}")
        if (yield _Address(where, bool(server and server.is_running))):
            yield Job("Stopping the server", screen.app.servers.pop(path).stop)
            screen.say("The event is no longer served.")
