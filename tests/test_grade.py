import ast
import csv
import json
import os
import random
import re
import shlex
import signal
import subprocess
import sys
import sysconfig
import textwrap
import time
import zipfile
from pathlib import Path

import nbformat
import psutil
import pytest
import yaml
from helpers import handed_in
from nbclient import NotebookClient

from polykit.cli import main
from polykit.course import KIT, NOTEBOOKS
from polykit.tutor import model_answer
from polytutor import files
from polytutor.grading import clock, marking
from polytutor.lessons import notebooks

GUIDE = Path(__file__).parent.parent / "docs/grading.md"


def model(name):
    return str(model_answer(name)).partition("\n")[2] + "\n"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def own_words(text):
    """A master as a student would have typed it."""
    return re.sub(r" *### (BEGIN|END) SOLUTION", "", text)


def write(folder, work):
    for name, content in work.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def grade(folder, *options):
    return main(["grade", str(folder / "in"), "--out", str(folder / "out"), *map(str, options)])


def graded(folder, work, *options):
    def snapshot():
        return {path: path.is_file() and path.read_bytes() for path in (folder / "in").rglob("*")}

    write(folder / "in", work)
    before = snapshot()
    assert grade(folder, *options) == 0
    assert before == snapshot()
    assert (folder / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    return rows_of(folder / "out/grades.csv")


OFF = "def letters_off(word, goal):\n    return sum(a != b for a, b in zip(word, goal))\n"
NOT_OFF = "def letters_off(word, goal):\n    return 0\n"
HELPERS = model("is_word") + model("same_length") + model("corner_at") + model("directions")
IS, ONE, ALL = HELPERS + model("ispolygon"), model("solution"), model("solutions")
STUB = "def solution(polygon, start=0, clockwise=True):\n    ..."
BAD = "def solution(polygon, start=0, clockwise=True):\n    "
CLASS = {  # a file, and its scores for ispolygon, solution and solutions
    "right.py": (IS + ONE + ALL, "111"),
    "Élève.py": (("# é\n" + IS + ONE + ALL).replace("\n", "\r\n").encode("cp1252"), "111"),
    "=1+1.py": ((IS + ONE).encode("utf-16"), "110"),
    "wrong.py": (IS + ONE.replace("position, clockwise", "position, True") + ALL, "101"),
    "messy.ipynb": (
        notebook(
            "%matplotlib inline\n!pip install nothing\nimport no_such_module\nlen?",
            ALL,
            "name = input()\nwhile True: pass",
            ONE,
            "def broken(:\n    pass\n" + IS + "exit()",
            ONE,
            STUB,
            "solutions = solutions(['A', 'B', 'C'])\nExplorer(SQUARE)",
        ),
        "111",
    ),
    "moved.ipynb": (notebook("ispolygon = mine", IS.replace("def ispolygon", "def mine")), "-00"),
    "cut.ipynb": (notebook("import missing\n" + IS, "print(1 / 0)\n" + ONE), "110"),
    "calls.py": (IS + BAD + "while True: pass\n" + "solution(['A', 'B', 'C'])\n" * 14, "100"),
    "renamed.py": (
        IS.replace("def ispolygon", "def is_polygon").replace(HELPERS, "") + STUB,
        "000",
    ),
    "saved.ipynb.json": (notebook(IS), "100"),
    "loop.py": (IS + BAD + "while True: pass\n" + ALL, "101"),
    "crash.py": (IS + BAD + "import os; os._exit(3)", "1-0"),
    "hang.py": (IS + BAD + "return str(sum(range(10**15)))", "1-0"),
    "early.py": ("import os\nsolution = os._exit(1)\n" + IS, "1-0"),
    "syntax.py": (
        IS
        + BAD
        + "return 'A' +\n"
        + ALL.replace("solution(", "polykit.solution(")
        + "import polykit",
        "1-1",
    ),
    "borrowed.py": (
        IS + "import polykit\n" + BAD + "return polykit.solution(polygon, start, clockwise)",
        "110",
    ),
    "indented.ipynb": (notebook(IS, textwrap.indent(ONE, "  ")), "110"),
    "timed.ipynb": (notebook("%%time\nx = (7\n%len('ab'))\n" + IS), "100"),
    "written.ipynb": (
        notebook(
            "%%writefile mine.py\nok = 3", "from mine import ok", IS.replace("< 3", "< ok") + ONE
        ),
        "110",
    ),
    "main.py": ("if __name__ == '__main__':\n" + textwrap.indent(IS + "input()", " "), "100"),
    "tried.py": ("try:\n" + textwrap.indent(IS + "input()", " ") + "\nexcept Exception: 0", "100"),
    "table.py": (
        IS.replace("len(p) < 3", "len(p) < T[0]") + "T = []\ndef fill(): T.append(3)\nfill()",
        "100",
    ),
    "needs.py": ("import missing\n" + IS.replace("< 3", "< missing.THREE") + ONE, "-10"),
    "tabs.py": (IS + BAD + "x = 1\n\treturn x\n" + ALL, "1-1"),
    "draft.ipynb": (notebook(IS, BAD + "return 'A'", BAD + "return ("), "1-0"),
    "notes.txt": (IS, "---"),
    "corrupt.ipynb": ('{"cells": [', "---"),
    "essay.pdf": ("%PDF", "---"),
    "blank.ipynb": (notebook(STUB), "000"),
}


@pytest.fixture(scope="module")
def polygons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    work = {name: text for name, (text, _) in CLASS.items()}
    return graded(folder, work, "--timeout", 4), folder / "out"


@pytest.mark.parametrize("file", CLASS)
def test_scores(polygons, file):
    row, scores = polygons[0][file.split(".")[0].replace("=", "'=")], CLASS[file][1]
    assert list(row) == ["student", "ispolygon", "solution", "solutions", "total", "note"]
    assert "".join(row[name] or "-" for name in list(row)[1:4]) == scores, row["note"]
    assert row["total"] == ("" if "-" in scores and "1" not in scores else str(scores.count("1")))
    assert ("could not be graded" in row["note"]) == ("-" in scores)
    assert ("flagged" in row["note"]) == (file == "borrowed.py")


def test_notes_say_what_the_scores_cannot(polygons):
    rows, out = polygons
    assert (
        "nothing is named ispolygon, solutions, but there is is_polygon" in rows["renamed"]["note"]
    )
    assert "is_polygon" in (out / "feedback/renamed.html").read_text(encoding="utf-8")
    assert "solution taken from a cell with an error (cut.ipynb, cell 2)" in rows["cut"]["note"]
    assert "not read: essay.pdf" in rows["essay"]["note"]
    assert rows["right"]["note"] == ""


def test_a_students_page_has_failures_first_and_no_flags(polygons):
    rows, out = polygons
    assert len(list((out / "feedback").iterdir())) == len(rows) == len(CLASS)
    page = (out / "feedback/wrong.html").read_text(encoding="utf-8")
    assert page.index("solution: failed") < page.index("ispolygon: passed")
    assert "Your walk spells AEI" in page and page.count("src=") == page.count('src="data:')
    assert "flagged" not in (out / "feedback/borrowed.html").read_text(encoding="utf-8")


def test_the_class_page_shows_pictures_and_folds_names_away(polygons):
    page = (polygons[1] / "class.html").read_text(encoding="utf-8")
    shown = re.sub(r"<details>.*?</details>", "", page, flags=re.S)
    assert "ignores-direction" in shown and "Your walk spells AEI" in shown
    assert "Élève" in page
    assert "Élève" not in shown and "feedback/" not in shown


LEAST = "def letters_off(word, goal):\n    return sum(map(DIFFER, word, goal))\n"
TABLE = "def letters_off(word, goal):\n    return sum(map(T['f'], word, goal))\n"
RIGHT_IN_THE_END = [  # each ends with a right answer in a kernel
    *(
        [OFF, f"%%{magic}\n{NOT_OFF}"]
        for magic in ("markdown", "writefile old.py", "timeit -n1 -r1")
    ),
    [OFF, f"%%script false --no-raise-error\n{NOT_OFF}"],
    [">>> " + OFF.replace("\n    ", "\n...     ")],
    ["%time DIFFER = str.__ne__", LEAST],
    ["DIFFER = %time str.__ne__", LEAST],
    [NOT_OFF, "%%capture\n" + OFF],
    ["T = {}\ndef put(t): t['f'] = str.__ne__\ndef fill(): put(T)", "fill()", TABLE],
    [OFF, "assert False\n" + NOT_OFF],
    [OFF, NOT_OFF + "print("],
    [NOT_OFF, f"exec({OFF!r})"],
    [NOT_OFF, "from polykit import draw\ndraw.riddle(['A', 'B', 'C']).axes[0].grid()\n" + OFF],
    ["%%writefile mine.py\n" + OFF, "from mine import letters_off"],
    ["%%writefile ran.py\n" + OFF, "%run ran.py"],
    ["from __future__ import annotations", OFF.replace("word,", "word: Word,", 1)],
    [
        "from polykit import draw\nfrom polykit.widgets import Explorer\nExplorer()\ndisplay(1)\n"
        + OFF
    ],
]
CELLS = [OFF, NOT_OFF, LEAST, "DIFFER = str.__ne__", "DIFFER = str.__eq__", "%%time\n" + OFF]
CELLS += ["1 / 0\n" + OFF, NOT_OFF + "1 / 0", "%%markdown\n" + OFF, textwrap.indent(NOT_OFF, "  ")]


def test_the_grader_agrees_with_a_real_kernel(tmp_path):
    rng = random.Random(0)
    mixed = [[NOT_OFF, CELLS[3], *rng.choices(CELLS, k=4)] for _ in range(12)]
    every = [*RIGHT_IN_THE_END, [NOT_OFF, "%%writefile new.py\n" + OFF], *mixed]
    ask = "from polykit.tutor import check\nprint(int(check(letters_off).passed))"
    cells = [nbformat.v4.new_code_cell(c) for cells in every for c in ("%reset -f", *cells, ask)]
    where = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(
        nbformat.v4.new_notebook(cells=cells), allow_errors=True, resources=where
    ).execute()
    kernel = [cell.outputs[0].text.strip() for cell in cells if cell.source == ask]
    assert kernel[: len(RIGHT_IN_THE_END) + 1] == ["1"] * len(RIGHT_IN_THE_END) + ["0"]
    assert set(kernel[-len(mixed) :]) == {"0", "1"}
    rows = graded(tmp_path, {f"{n:02}.ipynb": notebook(*cells) for n, cells in enumerate(every)})
    assert [row["letters_off"] for row in rows.values()] == kernel


def test_a_lone_function_or_one_handed_to_check_is_graded(tmp_path):
    handed = (
        OFF.replace("letters_off", "mine"),
        'from polykit.tutor import check\ncheck(mine, "letters_off")',
    )
    work = {
        "a.py": model("walk_from"),
        "b.ipynb": notebook(*handed),
        "c/x.py": "",
        "c/y.ipynb.json": notebook(OFF),
    }
    rows = graded(tmp_path, work)
    assert [row["walk_from"] + row["letters_off"] for row in rows.values()] == ["10", "01", "01"]


def test_every_lesson_solved_untouched_and_beside_the_solutions(tmp_path):
    assert main(["lab", str(tmp_path / "in/new"), "--copy-only", "--with-solutions"]) == 0
    work = {f"done/{p.name}": own_words(p.read_text("utf-8")) for p in KIT.masters}
    work |= {"new/.before-update/1/old.ipynb": notebook(OFF), "copied.ipynb": handed_in(9)}
    rows = graded(tmp_path, work)
    names = [each.name for each in KIT.exercises_in() if not each.extra]
    assert list(rows["done"])[1:-2] == names
    assert {name: rows["done"][name] for name in names} == dict.fromkeys(names, "1")
    assert {name: rows["new"][name] for name in names} == dict.fromkeys(names, "0")
    assert rows["done"]["note"] == "" and rows["new"]["note"].startswith("solved lessons left out")
    assert rows["copied"]["total"] == "3" and "the kit's solved lesson" in rows["copied"]["note"]


def test_an_extra_counts_only_when_it_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(extra := KIT.exercises["trace"], "extra", True)
    write(tmp_path, {"x.ipynb": own_words(handed_in(extra.lesson))})
    for only in [], ["--only", str(extra.lesson)], ["--only", extra.name]:
        assert main(["check", str(tmp_path), *only]) == 0
        assert (f" {extra.name}: passed" in capsys.readouterr().out) == (extra.name in only)


def test_modules_for_the_original_ladder_assignment(tmp_path):
    solver = "from __future__ import annotations\nfrom collections import deque\n"
    solver += "from puzzle import Puzzle\nclass Solver:\n    pass\n" + model("grow")
    solver += model("BfsSolver") + model("DfsSolver") + "print(input())"
    ladder = (
        "from puzzle import Puzzle\nfrom a3_solver import BfsSolver\n"
        "LETTERS = 'abcdefghijklmnopqrstuvwxyz'\n"
        "TRIVIAL, EASY, MEDIUM, HARD, IMPOSSIBLE = 'trivial easy medium hard impossible'.split()\n"
        "with open('words') as file:\n    WORDS = set(file.read().split())\n"
        + model("neighbors")
        + model("rate")
        + model("WordLadderPuzzle")
        + "    def get_difficulty(self):\n"
        "        return 'cost' in WORDS and rate(BfsSolver().solve(self))\n"
        "if __name__ == '__main__':\n    import python_ta"
    )
    with zipfile.ZipFile(tmp_path / "x.zip", "w") as archive:
        archive.writestr("a3/a3_solver.py", solver.replace("popleft", "pop"))
        archive.writestr("a3/word_ladder.py", ladder)
    rows = graded(
        tmp_path,
        {
            "aa_1_2_a3_solver-1.py": solver,
            "aa_1_3_word_ladder.py": ladder,
            "bb_4_5_a3.zip": (tmp_path / "x.zip").read_bytes(),
        },
    )
    assert (rows["aa"]["total"], rows["aa"]["note"]) == ("8", "")
    assert [name for name, score in rows["bb"].items() if score == "0"] == ["BfsSolver"]


def test_answers_in_several_files_are_pointed_out(tmp_path):
    rows = graded(tmp_path, {"aa_1_2_x.py": IS, "aa_1_3_x-4.py": IS + ONE, "bb_2_4_x.py": ""})
    assert rows["aa"]["total"] == "2" and "ispolygon answered in several" in rows["aa"]["note"]


def test_a_wrong_answer_of_the_students_own_type_is_graded_and_drawn(tmp_path):
    word = "class Word(str): pass\n"
    work = {
        "aa.py": word + BAD + "return Word(polygon[0])",
        "bb.py": BAD + word + "    return Word(polygon[0])",
        "cc.py": BAD + "return polygon[0]",
    }
    rows = graded(tmp_path, work)
    assert [row["solution"] for row in rows.values()] == ["0", "0", "0"]
    for name in rows:
        assert "Your walk" in (tmp_path / f"out/feedback/{name}.html").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE.read_text("utf-8"), re.M | re.S)


def test_a_test_whose_answers_students_never_receive(tmp_path):
    (secret,) = blocks("python")
    write(tmp_path, {"test.py": secret})
    work = {
        "a.py": "def last_letters(words):\n    return ''.join(w[len(w) - 1] for w in words)",
        "b.ipynb": notebook("def last_letters(words):\n    return words[-1]"),
        "c/test.py": secret,
        "c/mine.py": "def last_letters(words): ...",
    }
    rows = graded(tmp_path, work, "--exercises", tmp_path / "test.py")
    assert [row["last_letters"] for row in rows.values()] == ["1", "0", "0"]
    for page in (tmp_path / "out").rglob("*.html"):
        assert "word[-1]" in secret and "word[-1]" not in page.read_text(encoding="utf-8")


def test_check_prints_each_lesson_and_fails_on_a_wrong_answer(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert (
        main(["check"]) == main(["check", "missing.ipynb"]) == main(["check", "--only", "3"]) == 2
    )
    blank = (NOTEBOOKS / KIT.masters[0].name).read_bytes()
    write(tmp_path, {"my-lessons/one.ipynb": blank, "elsewhere.py": NOT_OFF})
    assert (main(["check", "--started"]), capsys.readouterr().out) == (2, "")
    write(tmp_path, {"my-lessons/nine.ipynb": notebook(OFF, "check(letters_off)")})
    assert main(["check"]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["Lesson 1", "  triangle_word: not started"]
    assert lines[5:] == ["Lesson 9", "  letters_off: passed", "", "Passed: 1 of 5."]
    assert main(["check", "--started"]) == 0
    assert main(["check", "elsewhere.py"]) == 1
    assert "Expected" in capsys.readouterr().out
    write(tmp_path, {"my-lessons/torn.ipynb": "{"})
    assert main(["check", "--started"]) == 1 and "torn.ipynb" in capsys.readouterr().out


def test_check_finds_a_module_beside_the_named_file(tmp_path):
    write(
        tmp_path,
        {"x.ipynb": notebook("from mine import DIFFER", LEAST), "mine.py": "DIFFER = str.__ne__"},
    )
    assert main(["check", str(tmp_path / "x.ipynb")]) == 0


def test_the_workflow_for_a_students_repository(tmp_path, monkeypatch):
    (job,) = yaml.safe_load(blocks("yaml")[0])["jobs"].values()
    install, run = (shlex.split(step["run"]) for step in job["steps"] if "run" in step)
    assert install[:2] == ["pip", "install"] and run[0] == "polykit"
    monkeypatch.chdir(tmp_path)
    for changes, status in ([], 0), ([("DFCEAB", "DFCAEB")], 1):
        write(tmp_path, {"03.ipynb": own_words(handed_in(3, *changes))})
        assert (
            subprocess.run([sys.executable, "-m", *run], capture_output=True).returncode == status
        )


def test_only_the_cores_that_are_allowed_are_used(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {5}, raising=False)
    sizes, pool = [], marking.ThreadPoolExecutor
    monkeypatch.setattr(marking, "ThreadPoolExecutor", lambda n: sizes.append(n) or pool(n))
    assert graded(tmp_path, {"a.py": OFF})["a"]["total"] == "1" and sizes == [1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells waiting from sleeping")
@pytest.mark.parametrize("asleep", [False, True])
def test_time_without_a_core_is_not_counted_but_sleep_is(asleep):
    with subprocess.Popen(
        [sys.executable, "-c", "print(flush=True); input()"], stdin=-1, stdout=-1
    ) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGCONT if asleep else signal.SIGSTOP)
        while psutil.Process(child.pid).status() != ("sleeping" if asleep else "stopped"):
            time.sleep(0.01)
        stopwatch = clock.Stopwatch(child.pid, slowness=1)
        stopwatch.lap()
        spent = stopwatch.lap()
        child.kill()
    assert spent == (clock.TICK if asleep else 0)


def test_a_folder_that_cannot_be_written_is_found_before_grading(tmp_path):
    write(tmp_path, {"in/a.py": f"open({str(tmp_path / 'ran')!r}, 'w')", "out/feedback": ""})
    assert grade(tmp_path) == 2 and not (tmp_path / "ran").exists()


def test_a_regrade_keeps_the_teachers_edits(tmp_path, capsys):
    sheet = tmp_path / "out/grades.csv"
    assert graded(tmp_path, {"a.py": OFF})["a"]["total"] == "1"
    assert graded(tmp_path, {"a.py": NOT_OFF})["a"]["total"] == "0"
    sheet.write_bytes(edited := sheet.read_bytes().replace(b"a,0,0", b"a,0,0.5"))
    assert grade(tmp_path) == 0 and sheet.read_bytes() == edited
    assert rows_of(tmp_path / "out/grades-2.csv")["a"]["total"] == "0.5"
    printed = capsys.readouterr()
    assert "grades-2.csv" in printed.out and f"Kept {sheet}" in printed.err


def test_a_file_with_no_record_or_with_a_lock_is_kept(tmp_path, monkeypatch):
    write(tmp_path, {"grades.csv": "from release 0.1.0"})
    assert files.write_unless_edited(tmp_path / "grades.csv", b"a").name == "grades-2.csv"
    assert files.write_unless_edited(tmp_path / "grades.csv", b"b").name == "grades-2.csv"

    def replace(path, target, usual=Path.replace):
        if target.name == "grades-2.csv":
            raise PermissionError(13, "The process cannot access the file")
        return usual(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    files.write_unless_edited(tmp_path / "grades.csv", b"c")
    kept = {path.name: path.read_bytes() for path in tmp_path.glob("*.csv")}
    assert kept == {"grades.csv": b"from release 0.1.0", "grades-2.csv": b"b", "grades-3.csv": b"c"}


CANVAS = (
    "Student,ID,SIS User ID,Section,Quiz (7),Lab (8),Current Score\r\n"
    ",,,,,Manual Posting,\r\n"
    "    Points Possible,,,,5.00,1.00,(read only)\r\n"
    '"Añé, A",11,007,One,4.50,{},90\r\n'
    '"Añé, A",12,008,One,,{},\r\n'
    '"Cc, C",13,11,One,EX,0.5,\r\n'
    '"Dd, D",14,010,One,,EX,\r\n'
)
MOODLE = (
    "\ufeffID;Vollständiger Name;Status;Gruppe;Bewertung;Zuletzt geändert\n"
    'Teilnehmer/in1;Aa;"ab; gegeben";Rot;{0};-\n'
    "Teilnehmer/in2;Bb;;Blau;{1};-\n"
    "Teilnehmer/in3;Cc;;Rot;{0};-\n"
)


def test_totals_go_into_canvass_gradebook(tmp_path, capsys):
    write(tmp_path, {"book.csv": CANVAS.format("", "1.00")})
    work = {"a_11_1_x.py": OFF, "a_12_2_x.py": NOT_OFF, "cc_13_3_x.ipynb": "{", "ee_15_4_x.py": OFF}
    graded(tmp_path, work, "--gradebook", tmp_path / "book.csv", "--into", "Lab")
    assert (tmp_path / "out/gradebook.csv").read_bytes() == CANVAS.format(1, 0).encode()
    said = capsys.readouterr().err
    for remark in "out of 1", "as they were: cc.", "gradebook: ee.", "as they were: Dd, D (14).":
        assert remark in said


@pytest.mark.parametrize("who", [("Aa_1", "Cc_3", "Bb_2"), ("Rot_2", "Blau_1")])
def test_totals_go_into_moodles_worksheet_in_any_language(tmp_path, who):
    write(tmp_path, {"book.csv": MOODLE.format("", "")})
    work = {
        f"{name}_assignsubmission_file/x.py": NOT_OFF if name[0] == "B" else OFF for name in who
    }
    graded(tmp_path, work, "--gradebook", tmp_path / "book.csv", "--into", "Bewertung")
    assert (tmp_path / "out/gradebook.csv").read_bytes() == MOODLE.format(1, 0).encode()


@pytest.mark.parametrize(
    ("book", "into", "said"),
    [
        (CANVAS, "Essay", '"Lab (8)"'),
        (CANVAS, "ID", "--into"),
        (MOODLE, "Bewertung", "the work is from Canvas"),
        ("", "Lab", "needs headings in its first row"),
        (CANVAS, "", "go together"),
    ],
)
def test_a_gradebook_that_does_not_fit_is_refused_at_once(tmp_path, capsys, book, into, said):
    write(tmp_path, {"book.csv": book, "in/a_11_1_x.py": OFF})
    assert grade(tmp_path, "--gradebook", tmp_path / "book.csv", "--into", into) == 2
    assert said in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    files.write_text(tmp_path / "grades.csv", "old")
    with pytest.raises(KeyboardInterrupt), files.replacing(tmp_path / "grades.csv") as scratch:
        scratch.write_text("half", encoding="utf-8")
        raise KeyboardInterrupt
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["old"]


def test_names_stay_text_and_distinct(tmp_path):
    graded(tmp_path, {f"{name}.py": NOT_OFF for name in ("a&lt;x", "a lt x", "A,LT X", "+")})
    assert len({path.name.lower() for path in (tmp_path / "out/feedback").iterdir()}) == 4
    assert "a&amp;lt;x" in (tmp_path / "out/class.html").read_text(encoding="utf-8")


def test_the_nbgrader_source_is_the_masters_code(tmp_path):
    assert main(["export", "nbgrader", str(tmp_path)]) == 0
    points = 0
    for master in KIT.masters:
        source = notebooks.read(tmp_path / "source" / master.stem / master.name)
        for ours, theirs in zip(notebooks.read(master)["cells"], source["cells"], strict=True):
            role = theirs["metadata"].get("nbgrader", {})
            points += role.get("points", 0)
            if role.get("solution"):
                assert ast.dump(ast.parse(ours["source"])) == ast.dump(ast.parse(theirs["source"]))
    assert points == sum(not each.extra for each in KIT.exercises.values())


def test_nbgrader_gives_the_same_scores(tmp_path, monkeypatch):
    api = pytest.importorskip("nbgrader.api")
    assert main(["export", "nbgrader", str(tmp_path)]) == 0
    lesson = KIT.masters[2]
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), os.pathsep)  # nbgrader runs alembic

    def nbgrader(*args):
        command = [sys.executable, "-m", "nbgrader", *args]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    nbgrader("generate_assignment", "*")
    assert len(list(tmp_path.glob("release/*/*.ipynb"))) == 9
    work = {
        "right": handed_in(3),
        "wrong": handed_in(3, ("(start - position)", "(position - start)"), ("DFCEAB", "DFCAEB")),
    }
    for student, text in work.items():
        released = notebooks.read(tmp_path / "release" / lesson.stem / lesson.name)
        for cell, answered in zip(released["cells"], json.loads(text)["cells"], strict=True):
            if cell["metadata"].get("nbgrader", {}).get("solution"):
                assert "SOLUTION" not in cell["source"]
                if cell["source"].startswith("trace"):
                    names = {}
                    exec(cell["source"].replace("...  # Put", "7  # Put"), names)
                    assert names["trace"] == 7
                cell["source"] = "".join(answered["source"])
        files.write_text(
            tmp_path / "submitted" / student / lesson.stem / lesson.name, notebooks.dumps(released)
        )
    nbgrader("autograde", lesson.stem)
    assert main(["grade", str(tmp_path / "submitted"), "--out", str(tmp_path / "out")]) == 0
    ours = rows_of(tmp_path / "out/grades.csv")
    with api.Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}", "polykit") as book:
        for student, total in ("right", 5), ("wrong", 3):
            marks = book.find_submission(lesson.stem, student).notebooks[0].grades
            theirs = {mark.name.removeprefix("check-"): mark.score for mark in marks}
            assert theirs == {name: int(ours[student][name]) for name in theirs}
            assert (sum(theirs.values()), len(theirs)) == (total, 5)
