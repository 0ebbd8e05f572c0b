"""Sort a folder or a zip, as a course platform hands it over, into one submission a student."""

import re
import shutil
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

CODE = (".ipynb", ".py")
NOT_WORK = re.compile(r"(index|readme|license|words)(\.\w+)?|.*\.(csv|xlsx|db)", re.IGNORECASE)
LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "site-packages"}
MAX_FILES = 50_000
MAX_BYTES = 2 << 30  # unpacked, for the zip of a class
MAX_STUDENT_BYTES = 200 << 20  # unpacked, for a zip inside it

CANVAS = re.compile(r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?P<upload>\d+)_(?P<file>.+)")
MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
# A name that says what a file holds, not whose it is.
IMPERSONAL = re.compile(
    r"\d\d-.*|((word|ladder|puzzle|solver|polygon|lesson|search|solution|helper|util|test|main|src|a)s?"
    r"|[\W\d_])+",
    re.IGNORECASE,
)


@dataclass
class Submission:
    """One student's files, by the names that the student gave them."""

    student: str
    files: dict[str, Path] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add_upload(self, name: str, file: Path) -> None:
        """Add a file, in the order of upload. Canvas adds -1, -2... to a name that is used again.

        x-1.py replaces x.py. But x-3.py and x-4.py may be two lessons, so both are kept.
        """
        plain = re.sub(r"-\d+(?=\.\w+$)", "", name)
        if (earlier := self.files.get(plain)) and not earlier.name.endswith(plain):
            self.files[earlier.name] = earlier
        self.files[plain if plain.strip(".") else file.name] = file

    def copy_to(self, folder: Path) -> list[str]:
        """Lay the files out in a scratch folder, and return what could not be read."""
        problems = []
        for name, source in self.files.items():
            target = folder / name
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                if source.suffix.lower() == ".zip":
                    problems += unpack(source, target.parent, MAX_STUDENT_BYTES)
                else:
                    shutil.copyfile(source, target)
            except OSError as error:
                problems.append(f"{name} cannot be read: {error.strerror}")
            except ValueError as error:
                problems.append(str(error).rstrip("."))
        return problems


def find_submissions(source: Path, scratch: Path, out: Path) -> tuple[list[Submission], list[str]]:
    """The submissions in order of name, and a sentence on each thing that was passed over."""
    if not source.exists():
        raise ValueError(f"There is no folder or zip named {source}.")
    passed_over: list[str] = []
    if source.is_dir():
        entries = _entries(source, out)
    elif source.suffix.lower() in CODE:
        entries = [source]
    else:
        passed_over += unpack(source, scratch, MAX_BYTES)
        entries = _entries(scratch, out)
    while len(entries) == 1 and _is_wrapper(entries[0], source):
        entries = _entries(entries[0], out)

    found: dict[tuple[str, str], Submission] = {}
    for entry in sorted(entries, key=_upload_order):
        label = unicodedata.normalize("NFC", entry.name)
        match = MOODLE.fullmatch(label) or (entry.is_file() and CANVAS.fullmatch(label)) or None
        if entry.is_file() and NOT_WORK.fullmatch(label) and not match:
            passed_over.append(f"{entry.name} is not a submission")
            continue
        plain = label if entry.is_dir() else Path(label).stem
        key = (match["name"], match["id"]) if match else (plain, "")
        submission = found.setdefault(key, Submission(key[0]))
        if entry.is_dir():
            submission.files |= {f.relative_to(entry).as_posix(): f for f in files_in(entry)}
        else:
            submission.add_upload(match["file"] if match else label, entry)
        if match and match.groupdict().get("late"):
            submission.notes = ["late"]
    namesakes = Counter(name for name, _ in found)
    for (name, number), submission in found.items():
        if namesakes[name] > 1 and number:
            submission.student = f"{name} ({number})"
    if not found:
        raise ValueError(f"{source} holds no notebooks, .py files or folders to grade.")
    return sorted(found.values(), key=lambda s: (s.student.casefold(), s.student)), passed_over


def files_in(folder: Path) -> Iterator[Path]:
    """Every file below a folder, without litter."""
    for entry in _entries(folder):
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not entry.is_symlink():
            yield from files_in(entry)


def unpack(archive: Path, folder: Path, most: int) -> list[str]:
    """Unpack a zip inside `folder` and nowhere else. Returns what had to be left out."""
    problems = []
    try:
        zipped = zipfile.ZipFile(archive)
    except zipfile.BadZipFile:
        raise ValueError(f"{archive.name} is not a zip file, or it is damaged.") from None
    with zipped:
        members = [member for member in zipped.infolist() if not member.is_dir()]
        # zipfile never reads a member past its declared size, so this sum is a true bound.
        if len(members) > MAX_FILES or sum(member.file_size for member in members) > most:
            limit = f"{MAX_FILES:,} files or {most >> 20:,} MB"
            raise ValueError(f"{archive.name} unpacks to more than {limit}.")
        for member in members:
            path = PurePosixPath(_member_name(member))
            if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", str(path)):
                problems.append(f"{path} points outside the zip and was left out")
                continue
            target = folder.joinpath(*(re.sub(r'[:*?"<>|]', "_", part) for part in path.parts))
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("wb") as file:  # if reading fails, the student keeps a row
                    file.write(zipped.read(member))
            except (OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error):
                problems.append(f"{path} is damaged or encrypted in the zip")
    return problems


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    try:  # many tools write UTF-8 names without saying so
        return name if member.flag_bits & 0x800 else name.encode("cp437").decode("utf-8")
    except UnicodeError:
        return name


def _entries(folder: Path, out: Path | None = None) -> list[Path]:
    return [
        entry
        for entry in sorted(folder.iterdir())
        if entry.name not in LITTER
        and not entry.name.startswith(".")
        and not entry.stem.endswith("-checkpoint")
        and (out is None or entry.resolve() != out.resolve())
    ]


def _is_wrapper(entry: Path, source: Path) -> bool:
    """Is this lone folder wrapped round a class, and not one student's?"""
    if not entry.is_dir() or MOODLE.fullmatch(entry.name):
        return False
    if entry.name == source.stem or "submission" in entry.name.lower():
        return True
    inside = _entries(entry)
    if any(CANVAS.fullmatch(e.name) or MOODLE.fullmatch(e.name) for e in inside):
        return True
    work = [e for e in inside if e.is_dir() or e.suffix.lower() in (*CODE, ".zip")]
    return sum(not IMPERSONAL.fullmatch(e.stem) for e in work) > 1


def _upload_order(entry: Path) -> tuple[int, int, str]:
    """Later uploads sort last, so that they replace earlier ones."""
    canvas = CANVAS.fullmatch(entry.name)
    again = re.search(r"-(\d+)$", entry.stem)
    return int(canvas["upload"]) if canvas else 0, int(again[1]) if again else 0, entry.name
