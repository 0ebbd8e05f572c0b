"""Keep the files that go with the lessons up to date, without losing anybody's changes."""

import json
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Literal

from ..files import write_text
from .folders import RECORD

Action = Literal["new", "same", "kept", "replace", "both"]


def fingerprint(content: bytes) -> str:
    """A short code for a file. Line endings do not count, since git and editors change them."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def what_to_do(mine: bytes | None, new: bytes, given: str | None) -> Action:
    """Compare somebody's file with the new one, and with the fingerprint of what they were given.

    "new": they have no such file. "same": neither needs to change. "replace": only the teacher
    changed it. "kept": only they did. "both": each did, so the new one goes beside theirs.
    """
    if mine is None:
        return "new"
    if fingerprint(mine) == fingerprint(new):
        return "same"
    if fingerprint(mine) == given:
        return "replace"
    if fingerprint(new) == given:
        return "kept"
    return "both"


def name_beside(name: str, number: int = 1) -> str:
    """Where the new `words.txt` goes if the student's stays: `words_new.txt`, `words_new2.txt`."""
    path = PurePosixPath(name)
    return str(path.with_stem(f"{path.stem}_new{number if number > 1 else ''}"))


def read_record(folder: Path) -> dict[str, str]:
    """The fingerprint of each file as it was put in this folder. With no record, none is known."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def write_record(folder: Path, record: dict[str, str]) -> None:
    """Note these fingerprints. A folder that has only notebooks needs no record."""
    if record != read_record(folder):
        about = "An update reads this to tell which of the lessons' files you have changed."
        text = json.dumps({"about": about, "files": record}, indent=1, sort_keys=True)
        write_text(folder / RECORD, f"{text}\n")
