"""Loading a rating list into the register, from any screen."""

from domain.basics.change import Change
from store.register.loading import NATIONAL_DETAILS, Loading
from tui.dialogs.choices import Confirm
from tui.dialogs.picker import LIST_ENDINGS, FilePicker
from tui.flow import Flow, Job
from tui.imports.review import review_list
from tui.screen import Screen


def load(screen: Screen) -> Flow:
    from platformdirs import user_downloads_path

    downloads = user_downloads_path()
    title = "Load a rating list: FIDE's download, or a national list"
    start = downloads if downloads.is_dir() else None
    path = yield FilePicker(title, (".zip", ".xml", *LIST_ENDINGS), start, takes_text=False)
    loading = Loading(path)
    try:
        if table := (yield Job("Loading", loading.read, loading.cancel, lambda: loading.progress)):
            reading, _ = yield from review_list(
                table,
                NATIONAL_DETAILS,
                {},
                lambda rows: Change(f"{len(rows):,} players become the national list."),
                [],
                most_rows=None,
            )
            yield Job("Loading", lambda: loading.national(reading.players), loading.cancel)
        doubts = loading.doubts().questions
        if doubts and not (yield Confirm(*(doubt.text for doubt in doubts), weighty=True)):
            return screen.say("Nothing was changed.")
        loaded = loading.install()
    finally:
        loading.discard()
    return screen.say(loaded.text, *loaded.notes)
