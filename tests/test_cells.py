"""A lesson's own cells, in a real kernel: runaways, stale answers, and slips with the tools."""

import sys
from pathlib import Path

import psutil
import pytest

MB = 1 << 20
JUGS = """
class Forgetful:
    def solve(self, puzzle):
        frontier = [[puzzle]]
        while frontier:
            path = frontier.pop()
            frontier.extend([path + [state] for state in range(6)])
Forgetful().solve(0)
"""
RUNAWAYS = [
    ("n = 0\nwhile n < 3:\n    print", "too long", "line 2: while n < 3:"),
    ("while True:\n    try:\n        while 1: pass\n    except: pass", "too long", "line 3"),
    ("import time\nwhile True:\n    time.sleep(4)", "waited", "line 3"),
    ("while True:\n    check(14, 'walk_count')", "too long", "line 1"),
    ("while True:\n    print('again')", "printed", "line 2"),
    ("x = 'x'\nwhile True:\n    x += x", "memory", "forgotten: x."),
    ("rows = []\nwhile True:\n    rows.append([0] * 1000)", "memory", "forgotten: rows."),
    (JUGS, "memory", "in Forgetful.solve: while frontier:"),
    ("import polykit.examples as e\npolykit.BfsSolver().solve(e.Hops(1, 10**12))", "It ", "line 2"),
    pytest.param(
        "[0] * 10**9",
        "memory",
        "line 1",
        marks=pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's ceiling"),
    ),
]


@pytest.fixture(scope="module")
def kernel(real_kernel):
    real_kernel("import sys, polykit, polykit.widgets; from polykit.tutor import *")
    assert real_kernel("print(sys.gettrace(), 'run_code' in vars(get_ipython()))") == "None False\n"
    real_kernel("guard_cells()\nguard_cells()")
    return real_kernel


@pytest.mark.parametrize(("cell", "why", "where"), RUNAWAYS)
def test_a_runaway_cell_is_stopped_and_its_memory_comes_back(kernel, cell, why, where):
    process = psutil.Process(int(kernel("import os; os.getpid()")))
    before = process.memory_info().rss
    said = kernel(cell + "\nreached = True", fails=True).rpartition("This cell was stopped.")[2]
    assert why in said and where in said and "guard_cells(False)" in said and len(said) < 400
    assert process.memory_info().rss < before + 60 * MB
    assert kernel("'reached' in globals()") == "False"
    if sys.platform == "linux":
        status = Path(f"/proc/{process.pid}/status").read_text(encoding="ascii")
        assert int(status.partition("VmHWM:")[2].split()[0]) < 1000 * 1024


def test_the_limits_can_be_lifted(kernel):
    kernel("guard_cells(False)")
    assert kernel("for n in range(30_000): print(end='')\nsys.gettrace()") == ""
    kernel("guard_cells()")
    kernel("for n in range(30_000): print(end='')", fails=True)


def test_ordinary_cells_are_as_they_were(kernel):
    assert kernel("import asyncio\nawait asyncio.sleep(0.05)\n%time x = 6\nx * 7").endswith("42")
    assert "polykit" not in kernel("def f(): return 1 / 0\nf()", fails=True)
    assert "RecursionError" in kernel("def f(): return f()\nf()", fails=True)
    kernel("sys.setrecursionlimit(4500)")
    assert kernel("def down(n): return n and down(n - 1)\ndown(4000)") == "0"
    assert "drawn" in kernel("polykit.draw.neighbors('cold').export('png'); 'drawn'")


def test_a_check_in_a_guarded_cell_leaves_the_cell_guarded(kernel):
    kernel("def is_word(text):\n    while True: pass")
    said = kernel("if True:\n    print(check(is_word).mistake)\n    while 1: print()", fails=True)
    assert said.startswith("endless-loop") and "line 3" in said


def test_a_report_shows_what_was_checked_and_when_its_cell_failed(kernel):
    kernel("def is_word(text):\n    ...")
    kernel("def is_word(text):\n    return text.isupper(", fails=True)
    said = kernel("check(is_word)")
    assert "SyntaxError on line 2" in said and "dots" not in said and "not started" not in said
    kernel("def is_word(text):\n    print(True)\nis_word()", fails=True)
    said = kernel("check(is_word)")
    assert "2      print(True)" in said and "Your code prints" in said and "its cell" not in said
    assert "last time" not in said
    kernel("triangle_word = 'FIRE'")
    kernel("triangle_word = FIREPLACE", fails=True)
    assert "stopped with an error" in kernel("check(triangle_word, 'triangle_word')")


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("hint(square_word)", 'in quotes, as in "square_word"'),
        ("hint(trace)", 'in quotes, as in "trace"'),
        ("check(square_word)", 'Write check(square_word, "square_word").'),
        ("check(square_word, square_word)", 'in quotes, as in "square_word"'),
        ("check(fits('A', 'A'))", "without calling it"),
        ("check('fits')", "Write check(fits)."),
        ("progress('three')", "from 1 to 9"),
        ("polykit.WordLadderPuzzle('cat', 'bird')", "one length"),
    ],
)
def test_a_slip_with_the_tools_gets_one_sentence(kernel, cell, advice):
    kernel("square_word = 'SNOW'\ntrace = ...\ndef fits(word, wanted): return True")
    said = kernel(cell, fails=True)
    assert advice in said and "\n" not in said


def test_progress_goes_by_the_notebooks_own_names(kernel):
    kernel("from polykit import solution\ntrace = [1, 0, 4, 3, 2, 1, 0]\nline_order = 'ABCDEF'")
    title, passed, failed, still_open, advice = kernel("progress(3)").split("\n")
    assert title.startswith("Lesson 3: 1 of 5") and passed.endswith(": `trace`")
    assert failed.endswith(": `line_order`") and "`line_order`" in advice
    assert "`walk_from`, `corner_at`, `solution`, " in still_open and "(extra)" in still_open
    assert "`search_lines`, `can_reach`, " in kernel("progress(7)")


def test_an_answer_goes_by_its_variable_if_its_own_name_is_no_exercise(kernel):
    kernel("letters_off = lambda word, goal: sum(map(str.__ne__, word, goal))")
    assert kernel("check(letters_off)") == "letters_off: passed"
