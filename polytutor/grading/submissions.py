"""One student's files: gathering them from folders and zips, and reading their code."""

import json
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp

from IPython.core.inputtransformer2 import TransformerManager

from polykit.words import decode

from ..checking.catalog import SESSION
from ..lessons.notebooks import SOLUTION
from ..wording import clipped

CODE = re.compile(r".*\.(py|ipynb)(\.json|\.txt)?", re.I)  # a browser may add the second ending
CHECK = re.compile(r"""\bcheck\(\s*([\w.]+)(?:,\s*["'](\w+))?""")
LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "site-packages"}
MAX_FILES = 50_000
MAX_BYTES = 2 << 30  # unpacked, for the zip of a class
MAX_STUDENT_BYTES = 200 << 20  # unpacked, for a zip inside it
MAX_ZIPS = 12  # for one student
# These magics run the code that follows them, in the notebook's own names.
WRAPPER = re.compile(r"\A\s*%%(time|capture|prun)\b.*|^([ \t]*(?:[\w, ]+= *)?)%time +", re.M)


@dataclass
class Submission:
    """One student's files, by the names that the student gave them."""

    student: str
    id: str = ""  # on the course platform
    files: dict[str, Path] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # what could not be opened
    zips: int = 0

    def add(self, name: str, entry: Path, scratch: Path, replacing: bool = False) -> None:
        """Add a file, or all that a folder or zip holds. Only a later attempt is `replacing`."""
        if entry.is_dir():
            for inner in entries_in(entry):
                if not (inner.is_symlink() and inner.is_dir()):
                    self.add(f"{name}/{inner.name}".lstrip("/"), inner, scratch, replacing)
        elif is_zip(entry) and self.zips < MAX_ZIPS:
            self.zips += 1
            folder = Path(mkdtemp(dir=scratch))
            try:
                self.problems += unpack(entry, folder, MAX_STUDENT_BYTES)
            except ValueError as error:
                self.problems.append(str(error).rstrip("."))
            self.add(name, folder, scratch, replacing)
        elif name in self.files and not replacing:
            self.add(f"again/{name}", entry, scratch)
        else:
            self.notes += [f"the later {name} counts"] * (name in self.files)
            self.files[name] = entry


class Work:
    """A submission's code, without the kit's solved lessons or a copy of the teacher's file."""

    def __init__(self, submission: Submission, own: Path | None) -> None:
        self.files = submission.files
        self.code: dict[str, str | list[str]] = {}
        problems = list(submission.problems)
        for name, path in self.files.items():
            try:
                if is_code(path) and not (own and Path(name).name == own.name):
                    self.code[name] = read_code(path)
            except (OSError, ValueError) as error:
                problems.append(f"{name} cannot be read: {error}")
        unread = [
            name for name in self.files if name not in self.code and name not in str(problems)
        ]
        solved = [name for name in self.code if self._is_spare(name)]
        self.code = {name: code for name, code in self.code.items() if name not in solved}
        self.solved = [cell for name in self.code for cell in self._solved_cells(name)]
        topics = {"not read": unread, "solved lessons left out": solved}
        listed = [f"{topic}: {clipped(', '.join(n), 200)}" for topic, n in topics.items() if n]
        self.notes = submission.notes + listed
        self.lost = "; ".join(problems or ["there is no notebook or .py file"] * (not self.code))

    def checked(self, *names: str) -> set[str]:
        """The exercises that these files check, or that any file does."""
        codes = [self.code[name] for name in names or self.code]
        text = "\n".join(code if isinstance(code, str) else "\n".join(code) for code in codes)
        return {second or first for first, second in CHECK.findall(text)} & SESSION.keys()

    def _solved_cells(self, name: str) -> list[str]:
        cells = self.code[name] if isinstance(self.code[name], list) else []
        return [f"{name}, cell {n}" for n, cell in enumerate(cells, 1) if SOLUTION.search(cell)]

    def _is_spare(self, name: str) -> bool:
        """Is this a solved lesson, with work of the student's own beside it?"""
        marked = len(self._solved_cells(name))
        own = (other for other in self.code if len(self._solved_cells(other)) < marked)
        if Path(name).parent.name == "solutions":
            return any(Path(other).parent != Path(name).parent for other in own)
        return any(self.checked(other) & self.checked(name) for other in own)


def nfc(name: str) -> str:
    """A name with its accents joined to their letters, which macOS keeps apart."""
    return unicodedata.normalize("NFC", name)


def is_code(path: Path) -> bool:
    return bool(CODE.fullmatch(path.name))


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def entries_in(folder: Path) -> list[Path]:
    """What a folder holds, without hidden files and other litter."""
    return [
        entry
        for entry in sorted(folder.iterdir())
        if entry.name not in LITTER
        and not entry.name.startswith(".")
        and not entry.stem.endswith("-checkpoint")
    ]


def files_in(entry: Path) -> Iterator[Path]:
    """The file, or every file below the folder."""
    if not entry.is_dir():
        yield entry
    elif not entry.is_symlink():
        yield from (file for inner in entries_in(entry) for file in files_in(inner))


def unpack(archive: Path, folder: Path, most: int = MAX_BYTES) -> list[str]:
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
        folder.mkdir(exist_ok=True)
        for member in members:
            path = PurePosixPath(_member_name(member))
            if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", str(path)):
                problems.append(f"{path} points outside the zip and was left out")
                continue
            target = folder.joinpath(*(re.sub(r'[:*?"<>|]', "_", part) for part in path.parts))
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("xb") as file:  # if reading fails, the student keeps a row
                    file.write(zipped.read(member))
            except (OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error):
                problems.append(f"{path} is damaged, encrypted or there twice in the zip")
    return problems


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    try:  # many tools write UTF-8 names without saying so
        return name if member.flag_bits & 0x800 else name.encode("cp437").decode("utf-8")
    except UnicodeError:
        return name


def read_code(path: Path) -> str | list[str]:
    """A script's text, or a notebook's cells (blank if not code). Raises ValueError if corrupt."""
    text = decode(path.read_bytes())[0].replace("\r\n", "\n")
    if "\0" in text:
        raise ValueError("it is not a text file")
    if ".ipynb" not in path.name.lower() and not re.match(r'\s*\{\s*"(cells|metadata|nbf)', text):
        return _as_python(text)
    try:
        cells = json.loads(text)["cells"]
        sources = ["".join(c.get("source") or "") * (c["cell_type"] == "code") for c in cells]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is not a valid notebook" if text.strip() else "it is empty") from None
    return [_as_python(source) for source in sources]


@lru_cache(maxsize=4096)  # most cells are the same for a whole class
def _as_python(cell: str) -> str:
    """What a kernel makes of magics, pasted prompts and a cell that is indented throughout."""
    try:
        return str(TransformerManager().transform_cell(WRAPPER.sub(r"\2", cell)))
    except Exception:  # a kernel shows this as the cell's error, and so will Python
        return cell
