"""Say whose each file of a download is: by one exact layout, or by the teacher's own pattern."""

import os
import re
from collections import Counter
from collections.abc import Collection
from datetime import datetime
from pathlib import Path

import yaml

from polykit.course import NOTEBOOKS

from .submissions import Submission, entries_in, files_in, is_code, is_zip, nfc, unpack

PLAIN = "one entry for each student"
CANVAS_FILE = r"(?P<upload>[1-9]\d*_)?(?P<file>(?(upload).+|(text|link)\.html))"
LAYOUTS = {  # each must match a whole name, and a folder's name ends in a slash
    "Moodle": r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_?/|_(?P<file>.+))",
    "Blackboard": r"(?P<name>.+_.+)_attempt_(?P<when>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<when>[A-Z][a-z]+ \d\d?, \d{4} \d{3,4} [AP]M)(/| - (?P<file>.+))",
    "Gradescope": r"(?P<name>submission_\d+)/",
    "Canvas, anonymous": r"(?P<late>LATE_)?anon_(?P<name>[^\W_]{5})_" + CANVAS_FILE,
    "Canvas": r"(?P<name>[\d_]*[^\W\d_]\w*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_" + CANVAS_FILE,
}
PAPERWORK = re.compile(r"(index|readme|license|words)(\.\w+)?|.*\.(csv|xlsx|db|yml)", re.I)
ASK = 'Say whose each file is with --student: "^[^/]+" makes each entry a student'

Claims = dict[Path, dict[str, str]]  # for each entry, the groups of the pattern that it fits


def read_download(
    source: Path, scratch: Path, pattern: str | None = None, ours: Collection[Path] = ()
) -> tuple[str, list[Submission], list[str]]:
    """The layout of a folder or zip, its submissions by name, and what was passed over.

    `ours` are the teacher's own files, which may lie in the folder.
    """
    if not source.exists():
        raise ValueError(f"There is no folder or zip named {source}.")
    passed_over: list[str] = []
    entries, folder, around = [source], source.parent, list[str]()
    while len(entries) == 1 and (entries[0].is_dir() or is_zip(entries[0])):
        if around and _fits(entries):
            break
        around.append(nfc(entries[0].stem if is_zip(entries[0]) else entries[0].name))
        folder = entries[0] if entries[0].is_dir() else scratch / f"download {len(around)}"
        passed_over += [] if entries[0].is_dir() else unpack(entries[0], folder)
        inside = [entry for entry in entries_in(folder) if entry.resolve() not in ours]
        entries = [e for e in inside if _may_be_work(e) or not PAPERWORK.fullmatch(e.name)]
        passed_over += [f"{e.name} is not a submission" for e in inside if e not in entries]
    if not entries or not (around or is_code(source)):
        raise ValueError(f"{source} holds no notebooks, .py files or folders to grade.")
    if pattern:
        entries = [file for entry in entries for file in files_in(entry)]
        layout, claims = "--student", _by_pattern(entries, pattern, folder, around)
    else:
        layout, claims = _by_layout(entries, around)
    passed_over += [f"{entry.name} names no student" for entry in entries if entry not in claims]
    return layout, _gathered(claims, scratch), passed_over


def _may_be_work(entry: Path) -> bool:
    return entry.is_dir() or is_code(entry) or is_zip(entry) or bool(_fits([entry]))


def _fits(entries: list[Path]) -> tuple[str, Claims] | None:
    """The first layout that any of the entries fits, with those that do."""
    for layout, pattern in LAYOUTS.items():
        matches = {e: re.fullmatch(pattern, nfc(e.name) + "/" * e.is_dir()) for e in entries}
        if claims := {entry: match.groupdict("") for entry, match in matches.items() if match}:
            return layout, claims
    return None


def _by_layout(entries: list[Path], around: list[str]) -> tuple[str, Claims]:
    layout, claims = _fits(entries) or (PLAIN, {})
    uploads = [claim["upload"] for claim in claims.values() if claim.get("upload")]
    if not claims or len(set(uploads)) < len(uploads):  # Canvas never repeats an upload's number
        return PLAIN, _by_entry(entries, around)
    first = next(iter(claims)).name
    if misfit := next((e for e in entries if e not in claims and _may_be_work(e)), None):
        raise ValueError(f"{first} is named as by {layout}, but {misfit.name} is not. {ASK}.")
    names = {claim["name"] for claim in claims.values()}
    people = {(claim["name"], claim.get("id")) for claim in claims.values()}
    if layout == "Canvas" and len(names) == 1 and len(people) < len(claims):
        raise ValueError(
            f"Files such as {first} may be one student's from Canvas, or several students'. "
            f'{ASK}, and "_(\\d+)_\\d+_(?P<file>.+)" reads them as Canvas\'s.'
        )
    if layout == "Blackboard":  # the assignment's title stands in front of every name
        title = os.path.commonprefix(list(names)).rpartition("_")[0] + "_"
        claims = {e: c | {"name": c["name"].removeprefix(title)} for e, c in claims.items()}
    elif layout == "Gradescope":
        known = _submitters(entries[0].with_name("submission_metadata.yml"))
        for claim in claims.values():
            claim |= {"id": claim["name"], "name": known.get(claim["name"]) or claim["name"]}
    return layout, claims


def _by_entry(entries: list[Path], around: list[str]) -> Claims:
    """Each entry is a student, unless the folder around them may be one."""
    lone = next((name for name in around if name != around[0]), None)
    lessons = {entry.name for entry in NOTEBOOKS.iterdir()}
    if (lone and len(entries) == 1) or (len(entries) > 1 and {e.name for e in entries} <= lessons):
        return {entry: {"name": lone or around[0], "file": entry.name} for entry in entries}
    if lone:
        raise ValueError(
            f"The folder {lone} may hold one student's work, or a class's. "
            f'{ASK}, and "{re.escape(lone)}" gives them all to one.'
        )
    return {e: {"name": nfc(e.name if e.is_dir() else _stem(e.name))} for e in entries}


def _stem(name: str) -> str:
    return re.sub(r"(\.ipynb|\.py)?\.[^\W\d]\w{1,4}$", "", name)


def _by_pattern(files: list[Path], pattern: str, folder: Path, around: list[str]) -> Claims:
    try:
        wanted = re.compile(pattern)
    except re.error as error:
        raise ValueError(f"--student needs a regular expression: {error}.") from None
    for above in [], around[1:]:  # a folder that holds everything is looked at last
        claims = {}
        for file in files:
            path = nfc(file.relative_to(folder).as_posix())
            if match := wanted.search("/".join([*above, path])):
                name = match[min(1, wanted.groups)] or match[0]
                name = _stem(name) if name == path else name
                claims[file] = {"name": name, "file": path} | match.groupdict("")
        if claims:
            return claims
    raise ValueError(f"No file's path matches --student {pattern}")


def _submitters(metadata: Path) -> dict[str, str]:
    """Gradescope's names for its numbered folders."""
    try:
        people = yaml.load(metadata.read_bytes(), yaml.BaseLoader)
        return {key: " & ".join(p[":name"] for p in people[key][":submitters"]) for key in people}
    except (OSError, yaml.YAMLError, LookupError, TypeError):
        return {}


def _gathered(claims: Claims, scratch: Path) -> list[Submission]:
    found: dict[tuple[str, str], Submission] = {}
    for entry, claim in sorted(claims.items(), key=lambda item: _time(item[1].get("when", ""))):
        key = claim["name"], claim.get("id", "")
        submission = found.setdefault(key, Submission(*key))
        if claim.get("late") and "late" not in submission.notes:
            submission.notes.append("late")
        if entry.is_dir() or claim.get("file") or not claim.get("when"):  # else it is a receipt
            name = claim.get("file") or entry.name * entry.is_file()
            submission.add(name, entry, scratch, replacing=bool(claim.get("when")))
    namesakes = Counter(name for name, _ in found)
    for (name, number), submission in found.items():
        if namesakes[name] > 1 and number:
            submission.student = f"{name} ({number})"
    return sorted(found.values(), key=lambda each: (each.student.casefold(), each.student))


def _time(when: str) -> str:
    """An attempt's time, in a form that sorts."""
    if not when.endswith("M"):
        return when
    month, day, year, clock, half = when.split()
    text = f"{month[:3]} {day} {year} {clock:0>4} {half}"
    return datetime.strptime(text, "%b %d, %Y %I%M %p").isoformat()
