"""What release 0.1.0 offered keeps working. The files in release/ record it, and never change.

In interface.json, a signature has * before a keyword-only parameter, and = after an optional one.
"""

import csv
import inspect
import json
import pkgutil
import re
from pathlib import Path

import pytest
from helpers import run_cells

from polykit.cli import main
from polykit.tutor import Report, exercise
from polytutor.checking.general_mistakes import GENERAL

RELEASE = Path(__file__).with_name("release")
INTERFACE = json.loads((RELEASE / "interface.json").read_text(encoding="utf-8"))
LESSONS = json.loads((RELEASE / "code-cells.json").read_text(encoding="utf-8"))
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n(\w+ = )?.*?END SOLUTION$", re.M | re.S)


@pytest.mark.parametrize("name", INTERFACE["names"])
def test_a_released_call_still_fits(name):
    thing = pkgutil.resolve_name(name)
    if released := INTERFACE["names"][name].split():
        signature = inspect.signature(thing)
        positional = [word.strip("=") for word in released if word[0] != "*"]
        assert list(signature.parameters)[: len(positional)] == positional
        signature.bind(**{word.strip("*="): None for word in released})
        signature.bind(**{word.strip("*"): None for word in released if word[-1] != "="})


def test_exercises_and_mistakes_keep_their_names():
    general = {name for name, _ in GENERAL.values()}
    anywhere = set(general)
    for name, mistakes in INTERFACE["exercises"].items():
        known = {mistake.name for mistake in exercise(name).mistakes}
        assert set(mistakes.split()) <= known | general, name
        anywhere |= known
    assert set(INTERFACE["general mistakes"]) <= anywhere


@pytest.mark.parametrize("command", INTERFACE["flags"])
def test_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    offered = re.findall(r"--[\w-]+", capsys.readouterr().out)
    assert set(INTERFACE["flags"][command].split()) <= set(offered)


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("status", ["passed", "not started"])
def test_a_returning_students_notebook_runs(lesson, status):
    cells = list(LESSONS[lesson].values())
    if status == "not started":
        cells = [SOLUTION.sub(r"\1\2...", cell) for cell in cells]
    statuses = [value.status for value in run_cells(cells)[1] if isinstance(value, Report)]
    assert statuses == [status] * sum(cell.startswith("check(") for cell in cells)


def test_the_released_notebooks_get_the_same_columns_and_total(tmp_path):
    (tmp_path / "in/student").mkdir(parents=True)
    for lesson, cells in LESSONS.items():
        notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells.values()]}
        text = re.sub(r" *### (BEGIN|END) SOLUTION", "", json.dumps(notebook))
        (tmp_path / "in/student" / lesson).write_text(text, encoding="utf-8")
    (tmp_path / "in/other.py").write_text("walk_count = 7", encoding="utf-8")
    assert main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 0
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        header, _, row = csv.reader(file)
    assert header == ["student", *INTERFACE["exercises"], "total", "note"]
    assert row == ["student", *["1"] * 40, "40", ""]
