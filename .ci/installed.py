"""Installs Rondel outside the checkout, from a wheel and from a git URL, and uses what each must carry."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.phones.phone import Phone
from tests.terminal import ROOT, Terminal

with tempfile.TemporaryDirectory() as scratch:
    rondel = Path(scratch, "env/bin/rondel")

    os.environ.update(XDG_STATE_HOME=scratch, XDG_CONFIG_HOME=scratch)

    def run(*command):
        return subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.PIPE).stdout

    run(sys.executable, "-m", "build", "--quiet", "--wheel", "--outdir", scratch, ROOT)
    run(sys.executable, "-m", "venv", "env")
    (wheel,) = Path(scratch).glob("*.whl")
    for number, source in enumerate([[wheel], ["--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"]]):
        run("env/bin/pip", "install", "--quiet", *source)
        event = f"{number}.json"
        run(rondel, "new", event, "--preset", "chess-swiss", "--rounds", "1")
        for name in ("Åke", "Łucja"):
            run(rondel, "add", event, name)
        with Terminal("open", event, command=[rondel], cwd=scratch, env={"PYTHONPATH": ""}) as terminal:
            terminal.wait_for("? help")
            terminal.send("n\r1")
            terminal.wait_for("1/1 in")
        assert b"DejaVuSans" in run(rondel, "show", event, "standings", "--format", "pdf")
        assert "Łucja".encode() in run(rondel, "show", event, "page", "--format", "html")
        run(rondel, "set", event, "language=ru")
        assert "Положение".encode() in run(rondel, "show", event, "standings", "--format", "html")
        run(rondel, "club", "init", f"club{number}")
        run(rondel, "club", "publish", f"club{number}")
        assert ".masthead" in Path(scratch, f"club{number}/site/style.css").read_text("utf-8")
        with subprocess.Popen([rondel, "serve", event, "--port", "0"], cwd=scratch, stdout=subprocess.PIPE) as server:
            try:
                assert "Łucja" in Phone(server.stdout.readline().decode().strip()).text()
            finally:
                server.terminate()
        print(run(rondel, "--version").decode().strip(), "runs from", ("a wheel", "a git URL")[number])
