import csv
import json
import os
import subprocess
import sys
import sysconfig
import textwrap
import zipfile

import pytest
from helpers import handed_in

from polykit.checking.exercise import EXERCISES
from polykit.classroom import files
from polykit.classroom.grading import pages
from polykit.classroom.grading.grade import grade
from polykit.cli import main
from polykit.course import notebooks
from polykit.tutor import model_answer


def model(name):
    return str(model_answer(name)).partition("\n")[2] + "\n"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def graded(folder, work, **options):
    for name, content in work.items():
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else content.encode("utf-8")
        (folder / "in" / name).write_bytes(data)
    before = {path: path.is_file() and path.read_bytes() for path in (folder / "in").rglob("*")}
    grade(folder / "in", folder / "out", **options)
    assert before == {
        path: path.is_file() and path.read_bytes() for path in (folder / "in").rglob("*")
    }
    assert (folder / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    with (folder / "out/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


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
    "moved.ipynb": (notebook("ispolygon = mine", IS.replace("def ispolygon", "def mine")), "100"),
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
    return graded(
        folder, {name: text for name, (text, _) in CLASS.items()}, timeout=10
    ), folder / "out"


@pytest.mark.parametrize("file", CLASS)
def test_scores(polygons, file):
    row, scores = polygons[0][file.split(".")[0].replace("=", "'=")], CLASS[file][1]
    assert list(row) == ["student", "ispolygon", "solution", "solutions", "total", "note"]
    assert "".join(row[name] or "-" for name in list(row)[1:4]) == scores, row["note"]
    assert row["total"] == ("" if scores == "---" else str(scores.count("1")))
    assert ("could not be graded" in row["note"]) == ("-" in scores)
    assert ("flagged" in row["note"]) == (file == "borrowed.py")


def test_pages(polygons):
    rows, out = polygons
    assert len(list((out / "feedback").iterdir())) == len(rows) == len(CLASS)
    page = (out / "feedback/wrong.html").read_text(encoding="utf-8")
    assert 'alt="Your walk spells AEI' in page and page.count("src=") == page.count('src="data:')
    assert "ignores-direction" in (out / "class.html").read_text(encoding="utf-8")


def test_every_lesson_solved_and_untouched(tmp_path):
    work = {f"done/{path.name}": path.read_bytes() for path in notebooks.masters()}
    work |= {f"new/{p.name}": (notebooks.FOLDER / p.name).read_bytes() for p in notebooks.masters()}
    rows = graded(tmp_path, work)
    names = [name for name, each in EXERCISES.items() if each.lesson]
    assert {name: rows["done"][name] for name in names} == dict.fromkeys(names, "1")
    assert {name: rows["new"][name] for name in names} == dict.fromkeys(names, "0")
    assert rows["done"]["note"] == rows["new"]["note"] == ""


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
    rows = graded(tmp_path, {"aa_1_2_x-3.py": IS, "aa_1_3_x-4.py": IS + ONE, "aa_1_4_x-5.py": ""})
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
        assert "<img" in (tmp_path / f"out/feedback/{name}.html").read_text(encoding="utf-8")


def test_a_teachers_own_exercise(tmp_path):
    extra = tmp_path / "mine.py"
    extra.write_text(
        "from polykit.tutor import *\nExercise('twice', lambda x: 2 * x, {'doubles': [call(3)]})",
        encoding="utf-8",
    )
    rows = graded(tmp_path, {"a.py": "twice = lambda x: x + x", "b.py": "twice = abs"}, extra=extra)
    assert [row["twice"] for row in rows.values()] == ["1", "0"]


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    files.write_text(tmp_path / "grades.csv", "old")
    with pytest.raises(KeyboardInterrupt), files.replacing(tmp_path / "grades.csv") as scratch:
        scratch.write_text("half", encoding="utf-8")
        raise KeyboardInterrupt
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["old"]


def test_names_stay_text_and_distinct(tmp_path):
    results = [pages.Result(name) for name in ("<b>x", "b x", "B/X", "..")]
    pages.write_pages(tmp_path, results, ["solution"])
    assert len({path.name.lower() for path in (tmp_path / "feedback").iterdir()}) == 4
    assert "<b>x" not in (tmp_path / "class.html").read_text(encoding="utf-8")


def test_nbgrader_gives_the_same_scores(tmp_path, monkeypatch):
    api = pytest.importorskip("nbgrader.api")
    assert main(["export", "nbgrader", str(tmp_path)]) == 0
    lesson = notebooks.masters()[2]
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
                cell["source"] = "".join(answered["source"])
        files.write_text(
            tmp_path / "submitted" / student / lesson.stem / lesson.name, notebooks.dumps(released)
        )
    nbgrader("autograde", lesson.stem)
    ours = {result.student: result for result in grade(tmp_path / "submitted", tmp_path / "out")}
    with api.Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}", "polykit") as book:
        for student, total in ("right", 5), ("wrong", 3):
            marks = book.find_submission(lesson.stem, student).notebooks[0].grades
            theirs = {mark.name.removeprefix("check-"): mark.score for mark in marks}
            assert theirs == {name: ours[student].mark(name).score for name in theirs}
            assert (sum(theirs.values()), len(theirs)) == (total, 5)
