"""The commands that mark students' work."""

from argparse import Namespace
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from ..wording import counted
from .lessons import LESSON_FOLDER
from .options import Commands, add_command, between, tell


def add_commands(commands: Commands) -> None:
    """Declare these commands and their options."""
    add_to_check = add = add_command(commands, check)
    add("paths", nargs="*", type=Path, metavar="PATH", help=f"default: {LESSON_FOLDER}, or here")
    add("--started", action="store_true", help="leave out what has not been begun")

    add_to_grade = add = add_command(commands, grade)
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip")
    add("--out", type=Path, metavar="DIR", required=True)
    add("--student", metavar="REGEX", help="finds the student's name in each file's path")
    add("--gradebook", type=Path, metavar="FILE", help="a CSV file from Canvas or Moodle")
    add("--into", metavar="COLUMN", help="the gradebook's column for the totals")

    for add in add_to_check, add_to_grade:
        add("--only", nargs="+", default=[], metavar="X", help="exercise names or lesson numbers")
        add("--exercises", type=Path, metavar="FILE", help="a .py file with exercises of your own")
        add("--timeout", type=between(1, 3600), default=15, metavar="SECONDS", help="a step's (15)")


def check(args: Namespace) -> int:
    """Check one student's notebooks, scripts or folder. The status is 0 only if all pass."""
    from polytutor.checking.catalog import SESSION
    from polytutor.checking.report import FAILED, NOT_STARTED
    from polytutor.grading.marking import Marking
    from polytutor.grading.submissions import Submission

    paths = args.paths or [Path(LESSON_FOLDER) if Path(LESSON_FOLDER).is_dir() else Path()]
    marking, submission = Marking(args.only, args.exercises, args.timeout), Submission("")
    with TemporaryDirectory(prefix="polykit-") as scratch:
        for path in paths:
            path.stat()  # a missing one is bad input
            submission.add(path.name * path.is_file(), path, Path(scratch))
        beside = [str(path.resolve().parent) for path in paths if path.is_file()]
        result = marking.mark(submission, beside=beside, locate=True)
    columns = marking.columns([result])
    marks = {name: result.mark(name) for name in columns}
    marks = {n: m for n, m in marks.items() if not (args.started and m.status == NOT_STARTED)}
    note = result.note(list(marks) or columns)
    if not (marks and result.marks):
        begun = " that is begun" * args.started
        raise ValueError(f"There is no exercise{begun} to check" + (f" ({note})." if note else "."))
    lessons = {name: SESSION[name].lesson or 0 for name in marks}
    for lesson, names in groupby(sorted(marks, key=lessons.__getitem__), lessons.get):
        print(f"Lesson {lesson}" if lesson else "Other exercises")
        for name in names:
            print(f"  {name}: {marks[name].status or 'could not be checked'}")
    for mark in marks.values():
        print(f"\n{mark.text}\n" * (mark.status == FAILED), end="")
    passed = sum(mark.score or 0 for mark in marks.values())
    print(f"\nPassed: {passed} of {len(marks)}." + f"\nNote: {note}." * bool(note))
    return int(passed < len(marks) or bool(result.lost))


def grade(args: Namespace) -> None:
    """Grade a folder or zip of submissions."""
    from polytutor.grading.gradebook import Gradebook
    from polytutor.grading.layouts import read_download
    from polytutor.grading.marking import Marking
    from polytutor.grading.pages import spreadsheet, write_pages

    out: Path = args.out
    if out.resolve() == args.submissions.resolve() or out.is_file():
        raise ValueError(f"The results need a folder of their own, and {out} is not one.")
    if bool(args.gradebook) != bool(args.into):
        raise ValueError("--gradebook and --into go together.")
    marking = Marking(args.only, args.exercises, args.timeout)
    ours = [path.resolve() for path in (out, args.exercises, args.gradebook) if path]
    with TemporaryDirectory(prefix="polykit-", ignore_cleanup_errors=True) as scratch:
        layout, work, passed = read_download(args.submissions, Path(scratch), args.student, ours)
        book = args.gradebook and Gradebook(args.gradebook, args.into, layout)
        for folder in out, out / "feedback":  # find out now if they cannot be written
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        tell(f"Layout: {layout}. Found {counted(len(work), 'student')}.")
        for remark in passed:
            tell(f"Passed over: {remark}.")
        results = marking.mark_all(work)
    columns = marking.columns(results)
    if not columns:
        tell("No submission holds an answer under the name of an exercise.")
    if crowded := [r.student for r in results if "in several files" in r.note(columns)]:
        tell(f"Answers in several files: {'; '.join(crowded)}. Is each one student? See --student.")
    fresh = _save(out / "grades.csv", spreadsheet(results, columns))
    write_pages(out, results, columns)
    print(out / "class.html")
    if book:
        tell("\n".join(book.fill(results, columns)))
        if not fresh:
            tell("The gradebook gets the new totals, without your edits to grades.csv.")
        _save(out / "gradebook.csv", book.content())


def _save(path: Path, content: bytes) -> bool:
    from polytutor.files import write_unless_edited

    print(saved := write_unless_edited(path, content))
    if saved != path:
        tell(f"Kept {path}, which is open or may be edited. The new marks are in {saved.name}.")
    return saved == path
