"""The folder of a website. Only a file that bears the club's mark is ever replaced or deleted."""

import os
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path

from domain.basics.refusal import Refusal
from store import disk

MARK = "Rondel website"
_HEAD_BYTES = 300
_SCRATCH = ".rondel-page.tmp"
_OWN_FOLDERS = ("events", "players", "series")


class SiteFolder:
    def __init__(self, root: Path, mark: str) -> None:
        """`mark` stands near the start of every file that is written for this club."""
        disk.make_folder(root)
        self.root, self._mark = Path(os.path.realpath(root)), mark.encode()
        self.written = self.deleted = 0
        #: The addresses at which somebody else's file stands in a page's way.
        self.in_the_way: list[str] = []
        self._safe_folders: set[Path] = set()

    def _is_ours(self, content: bytes) -> bool:
        return self._mark in content[:_HEAD_BYTES]

    def _make_folder(self, folder: Path) -> bool:
        """Gives whether the folder is inside the site. A link in a folder from someone else could lead anywhere."""
        if folder not in self._safe_folders and Path(os.path.realpath(folder)).is_relative_to(self.root):
            disk.make_folder(folder)
            self._safe_folders.add(folder)
        return folder in self._safe_folders

    def write(self, address: str, content: bytes) -> None:
        """Replaces a page whole, if it has changed. A page can be made again, so it is not synced to the disk."""
        path, scratch = self.root / address, self.root / _SCRATCH
        try:
            is_plain = self._make_folder(path.parent) and not path.is_symlink() and not path.is_dir()
            old = path.read_bytes() if is_plain and path.exists() else b""
            # A power cut can leave an empty file in place of a page.
            if not is_plain or (old and not self._is_ours(old)):
                self.in_the_way.append(address)
            elif old != content:
                scratch.unlink(missing_ok=True)
                scratch.write_bytes(content)
                disk.patiently(lambda: scratch.replace(path))
                self.written += 1
        except OSError as error:
            raise Refusal(f"Cannot write {path}: {disk.cause(error)}.") from None

    def _files(self) -> Iterator[tuple[str, int]]:
        def within(folder: str, prefix: str) -> Iterator[tuple[str, int]]:
            for entry in os.scandir(folder):
                if entry.is_file(follow_symlinks=False):
                    yield prefix + entry.name, entry.stat().st_size
                elif entry.is_dir(follow_symlinks=False) and (prefix or entry.name in _OWN_FOLDERS):
                    yield from within(entry.path, f"{prefix}{entry.name}/")

        return within(str(self.root), "")

    def sizes(self) -> dict[str, int]:
        """The size of each file that is where a page could be, by its address."""
        return dict(self._files())

    def delete_all_but(self, wanted: Container[str]) -> None:
        for address in [address for address, _ in self._files() if address not in wanted]:
            path = self.root / address
            try:
                with path.open("rb") as file:
                    is_ours = address == _SCRATCH or self._is_ours(file.read(_HEAD_BYTES))
            except OSError:
                continue
            if is_ours:
                self._delete(path)

    def _delete(self, path: Path) -> None:
        try:
            disk.patiently(path.unlink)
        except OSError as error:
            raise Refusal(f"Cannot delete {path}, which is no longer part of the site: {disk.cause(error)}.") from None
        self.deleted += 1
        if path.parent != self.root:
            # This fails unless the folder is empty.
            with suppress(OSError):
                path.parent.rmdir()
                self._safe_folders.discard(path.parent)
