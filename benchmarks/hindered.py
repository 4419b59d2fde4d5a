"""The desk on a slow machine and over a slow SSH link, each against the same desk unhindered."""

import getpass
import os
import queue
import shlex
import shutil
import signal
import socket
import socketserver
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.figures import row
from benchmarks.screens import in_round_9, press, until
from tests.terminal import RONDEL, ROOT, Terminal

SHARE_OF_A_CORE = 0.25
SLICE_SECONDS = 0.002
ROUND_TRIP_SECONDS = 0.15
LOOPBACK = "127.0.0.1"
TURNS = 7


class NoSsh(Exception):
    """Why no login can be measured on this machine."""


@contextmanager
def unhindered(command):
    with Terminal(command=command) as terminal:
        yield terminal


@contextmanager
def slowed(command):
    """A terminal whose process group runs for one slice and is then stopped for three."""
    done = threading.Event()

    def throttle(group):
        while not done.is_set():
            began = time.perf_counter()
            time.sleep(SLICE_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            # A slice that overran is paid for with a longer stop.
            time.sleep((time.perf_counter() - began) * (1 / SHARE_OF_A_CORE - 1))
            os.killpg(group, signal.SIGCONT)

    # Textual would take each SIGCONT for a return from Ctrl+Z, and redraw. A blocked one still continues the process.
    unnoticed = partial(signal.pthread_sigmask, signal.SIG_BLOCK, {signal.SIGCONT})
    with Terminal(command=command, preexec_fn=unnoticed) as terminal:
        thread = threading.Thread(target=throttle, args=(terminal.process.pid,))
        thread.start()
        try:
            yield terminal
        finally:
            done.set()
            thread.join()


def carry_late(source, sink):
    """Passes on each piece half a round trip after it came, without holding up the pieces behind it."""
    pieces = queue.SimpleQueue()

    def receive():
        with suppress(OSError):
            while data := source.recv(1 << 16):
                pieces.put((time.perf_counter() + ROUND_TRIP_SECONDS / 2, data))
        pieces.put(None)

    threading.Thread(target=receive, daemon=True).start()
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for due, data in iter(pieces.get, None):
            time.sleep(max(0, due - time.perf_counter()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def relay(port):
    """Gives a loopback port that leads to `port`, with the delay."""

    class Link(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection((LOOPBACK, port)) as far_end:
                answers = threading.Thread(target=carry_late, args=(far_end, self.request))
                answers.start()
                carry_late(self.request, far_end)
                answers.join()

    with socketserver.ThreadingTCPServer((LOOPBACK, 0), Link) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def sshd(folder):
    """Gives the port of an sshd on loopback, which lets in only the key that it leaves in `folder`."""
    program = shutil.which("sshd") or shutil.which("sshd", path="/usr/sbin")
    if not (program and shutil.which("ssh") and shutil.which("ssh-keygen")):
        raise NoSsh("it needs OpenSSH's sshd, ssh and ssh-keygen")
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    (folder / "known_hosts").write_text(f"benchmark {(folder / 'host.pub').read_text()}")
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    settings = [
        f"ListenAddress {LOOPBACK}:{port}",
        f'HostKey "{folder / "host"}"',
        f'AuthorizedKeysFile "{folder / "user.pub"}"',
        f"AllowUsers {getpass.getuser()}",
        "AuthenticationMethods publickey",
        "DisableForwarding yes",
        "PermitUserRC no",
        "PidFile none",
        # Otherwise sshd refuses a key under the temporary folder, which everyone may write to.
        "StrictModes no",
    ]
    (folder / "sshd_config").write_text("\n".join([*settings, ""]))
    command = [os.path.abspath(program), "-D", "-e", "-f", folder / "sshd_config"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = []
            for line in server.stderr:
                if "Server listening" in line:
                    break
                said.append(line.strip())
            else:
                raise NoSsh(f"sshd did not start ({' '.join(said)})")
            yield port
        finally:
            server.terminate()


@contextmanager
def logged_in(folder, port, command):
    """A terminal, logged in with the keys in `folder`. Its clock starts with the Enter that runs the command."""
    options = {
        "BatchMode": "yes",
        "HostKeyAlias": "benchmark",
        "IdentitiesOnly": "yes",
        "IdentityAgent": "none",
        "UserKnownHostsFile": f'"{folder / "known_hosts"}"',
    }
    ssh = ["ssh", "-t", "-F", "none", "-i", str(folder / "user"), "-p", str(port)]
    ssh += [f"-o{name}={value}" for name, value in options.items()]
    folders = [f"{name}={value}" for name, value in os.environ.items() if name.startswith("XDG_")]
    program = shlex.join(["env", "LANG=C.UTF-8", f"PYTHONPATH={ROOT}", *folders, *command])
    script = f"echo $$ is logged in; read enter; exec {program}"
    with Terminal(command=[*ssh, LOOPBACK, shlex.join(["exec", "sh", "-c", script])]) as terminal:
        terminal.wait_for(" is logged in")
        remote = Path("/proc", terminal.text.partition(" is logged in")[0].split()[-1])
        terminal.settle(2 * ROUND_TRIP_SECONDS)
        terminal.began = time.perf_counter()
        terminal.send("enter")
        yield terminal
    # The program ends by itself when the link drops, and must not run into the next measurement.
    deadline = time.monotonic() + 10
    while remote.exists() and time.monotonic() < deadline:
        time.sleep(0.05)


def sitting(terminal):
    """Milliseconds for the start, for the median result and for the median switch to Standings."""
    start = until(terminal, "Result", terminal.began)
    terminal.settle(1)
    results = [press(terminal, "1", quiet=0.2)[0] for _ in range(10)]
    # Each switch follows a new result, so nothing is remembered from the one before.
    switches = [press(terminal, key, quiet=0.3)[0] for key in "1sm" * 3][1::3]
    return start, median(results), median(switches)


def counting(place):
    """Milliseconds for a loop that only computes, which shows how much `place` slows a program."""
    with place([sys.executable, "-c", "sum(range(20_000_000)); print('Counted'); input()"]) as terminal:
        return until(terminal, "Counted", terminal.began)


def hindered(folder):
    file, _ = in_round_9(folder, 500)
    places = {"unhindered": unhindered, "A quarter of a core": slowed}
    skipped = None
    with ExitStack() as servers:
        try:
            port = servers.enter_context(relay(servers.enter_context(sshd(folder))))
            places[f"SSH, {1000 * ROUND_TRIP_SECONDS:.0f} ms round trip"] = partial(logged_in, folder, port)
        except NoSsh as reason:
            skipped = f"SSH was not measured: {reason}."
        sittings = {title: [] for title in places}
        # In turns, so that all meet the same machine, and each on a new copy of the event.
        for turn in range(TURNS):
            for title, place in places.items():
                (own_folder := folder / f"{title} {turn}").mkdir()
                with place([*RONDEL, "open", shutil.copy(file.path, own_folder)]) as terminal:
                    sittings[title].append(sitting(terminal))
    figures = {title: [median(times) for times in zip(*taken, strict=True)] for title, taken in sittings.items()}
    baselines = figures.pop("unhindered")
    measures = "start to first paint", "result key to saved and painted", "switching to Standings"
    for title, values in figures.items():
        for measure, value, baseline in zip(measures, values, baselines, strict=True):
            row(f"{title}: {measure}", value, "ms", baseline)
    slow, free = map(median, zip(*((counting(slowed), counting(unhindered)) for _ in range(5)), strict=True))
    row("Check of the quarter: a loop that only computes", slow, "ms", free)
    if skipped:
        print(f"| {skipped} | | | | | |", flush=True)
