"""Pairing in a process of its own: native matching would hold the screen's thread, and a process can be cancelled."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from domain.basics.refusal import Refusal
from store.streams import wait_for_parent_to_leave

Task = Callable[[], Any]


class Worker:
    """A process that does tasks in turn. Tasks and answers are pickled. `what` names the work, should it die."""

    def __init__(self, what: str, tasks: Sequence[Task]) -> None:
        self._what, self._tasks, self._answered = what, tasks, 0
        start = f"import sys; sys.path.append({str(Path(__file__).parent.parent)!r}); import tui.worker as w; w.work()"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", start],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def answer(self) -> Any:
        """Waits for the next task's answer. The process ends with the last answer, or with the first error."""
        process = self._process
        assert process.stdin and process.stdout
        try:
            if not self._answered:
                pickle.dump(self._tasks, process.stdin)
                process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            answer = Refusal(f"{self._what} stopped before it was done, perhaps for lack of memory.")
        except Exception as error:
            answer = error
        self._answered += 1
        if isinstance(answer, Exception) or self._answered == len(self._tasks):
            process.kill()
            with suppress(OSError):
                process.stdin.close()
            process.stdout.close()
            process.wait()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        self._process.kill()


def work() -> None:
    tasks, out = pickle.load(sys.stdin.buffer), sys.stdout.buffer
    sys.stdout = sys.stderr

    def leave_with_parent() -> None:
        wait_for_parent_to_leave()
        os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    for task in tasks:
        try:
            answer = task()
        except Exception as error:
            answer = error
        pickle.dump(answer, out)
        out.flush()
