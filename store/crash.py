"""What is left for the organiser after an unexpected error."""

import datetime as dt
import sys


def record(error: BaseException) -> str:
    """Writes the log, and gives the sentence to show."""
    import tempfile
    import traceback
    from pathlib import Path

    from platformdirs import user_log_path

    sentence = f"Rondel met an unexpected error ({type(error).__name__}). Your results are safe on disk."
    for folder in (user_log_path("rondel", appauthor=False), Path(tempfile.gettempdir())):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / "rondel-errors.log").open("a", encoding="utf-8", errors="replace") as log:
                log.write(f"\n{dt.datetime.now():%Y-%m-%d %H:%M:%S} {sys.argv[1:]} Python {sys.version}\n")
                log.writelines(traceback.format_exception(error))
        except OSError:
            continue
        return f"{sentence} The details are in {folder / 'rondel-errors.log'}"
    return sentence
