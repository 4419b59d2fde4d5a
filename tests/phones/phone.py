"""The product's own server on loopback, and phones to use it: a plain one, and Chromium at a phone's width."""

import html
import http.client
import queue
import re
import shutil
import socket
import threading
from contextlib import contextmanager
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
# It is to speak to the server under test, and to nothing else.
CHROMIUM_LAUNCH = {
    "executable_path": CHROMIUM,
    "args": ["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
}
HANDSET = {"viewport": {"width": 390, "height": 740}, "is_mobile": True, "has_touch": True}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def server(path="e.json", requests=True, port=0):
    """In a thread, so that it shares the test's clock and limits. Gives its address."""
    from web.server import serve

    ready, over = queue.Queue(), threading.Event()
    thread = threading.Thread(target=serve, args=(Path(path), "127.0.0.1", port, requests, ready.put, over.wait))
    thread.start()
    try:
        yield ready.get(timeout=30).url
    finally:
        over.set()
        thread.join()


def words(page):
    """What a reader sees: a line for each line of the page that has any."""
    page = re.sub(r"(?s)<(head|svg)\b.*?</\1>|<p [^>]* hidden>.*?</p>|<details class=.languages.*?</details>", "", page)
    lines = (" ".join(html.unescape(re.sub("<[^>]*>", " ", line)).split()) for line in page.splitlines())
    return "\n".join(filter(None, lines))


class Phone:
    """A browser without JavaScript."""

    def __init__(self, url, name=None, address="127.0.0.1"):
        self.url, self.cookies, self.address = url, SimpleCookie(), address
        self.get("/")
        if name:
            self.choose(name)

    def ask(self, method, path, body=None, headers=()):
        """Gives the status. A header of None is left out."""
        usual = {"Cookie": "; ".join(f"{key}={cookie.value}" for key, cookie in self.cookies.items())}
        if method == "POST":
            usual |= {"Origin": self.url, "Content-Type": "application/x-www-form-urlencoded"}
        connection = http.client.HTTPConnection(self.url.removeprefix("http://"), None, 30, (self.address, 0))
        try:
            connection.request(method, path, body, {k: v for k, v in (usual | dict(headers)).items() if v is not None})
            answer = connection.getresponse()
            self.page, self.headers = answer.read().decode(), answer.headers
        finally:
            connection.close()
        for cookie in self.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return answer.status

    def get(self, path="/"):
        assert self.ask("GET", path) == 200, self.page
        return self.page

    def text(self, path="/"):
        return words(self.get(path))

    def sees(self, text, path="/"):
        """Follows the page as its script does, until it says so."""
        mark = ""
        while self.ask("GET", f"{path}{'&' if '?' in path else '?'}after={mark}") == 200:
            mark, seen = self.headers["X-Mark"], words(self.page)
            if text in seen:
                return seen
        raise AssertionError(f"{text!r} never showed:\n{seen}")

    def choose(self, name):
        buttons = re.findall('name="player" value="([^"]*)">(.*)', self.get("/names"))
        mark = next(mark for mark, listed in buttons if name in html.unescape(listed))
        assert self.ask("POST", "/choose", urlencode({"player": mark})) == 303

    def forms(self, kind):
        """The hidden fields of each form of that kind on the player's page."""
        forms = [dict(re.findall('hidden" name="(.*?)" value="(.*?)"', form)) for form in self.get().split("<form")]
        return [form for form in forms if form.get("kind") == kind]

    def form(self, kind):
        return next(iter(self.forms(kind)), None)

    def post(self, form, **filled):
        return self.ask("POST", "/send", urlencode(form | filled, doseq=True))

    def send(self, kind, **filled):
        assert self.post(self.form(kind), **filled) == 303, words(self.page)
