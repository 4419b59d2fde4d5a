"""Reading a published site."""

import html
import posixpath
import re
from pathlib import Path


def files_of(site="site"):
    """Each file's text, by its address."""
    paths = (path for path in Path(site).rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_text("utf-8") for path in paths}


def links_in(address, text):
    """The addresses that a page leads to or loads."""
    written = (html.unescape(link).partition("#")[0] for link in re.findall('(?:href|src)="([^"]*)"', text))
    return {
        posixpath.normpath(posixpath.join(posixpath.dirname(address), link))
        for link in written
        if link not in ("", "data:,")
    }


def reachable(files):
    found, to_follow = {"index.html"}, ["index.html"]
    while to_follow:
        address = to_follow.pop()
        new = links_in(address, files.get(address, "")) - found
        found |= new
        to_follow += new
    return found


def stamps(site="site"):
    return {path: (path.stat().st_mtime_ns, path.stat().st_ino) for path in Path(site).rglob("*") if path.is_file()}
