"""Retake the README's two pictures on the real lesson page: `python -m tools.screenshots`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from .driven_lab import Lab, driven_lab
from .driven_page import PANEL, Student

DOCS = Path(__file__).parent.parent / "docs"
WIDTH = 1000  # narrow enough for the page to close its side bars
WRONG_WALK = """def walk_from(polygon, start):
    letters = ""
    for position in range(len(polygon[0])):
        corner = (position - start) % len(polygon)
        letters += polygon[corner][position]
    return letters"""


def open_lesson(lab: Lab, name: str, height: int) -> Student:
    """A student at the top of a lesson, in a window of this height."""
    lab.page.set_viewport_size({"width": WIDTH, "height": height})
    student = Student(lab.open(name))
    student.wait_for_first_cell()
    return student


def take_explorer(lab: Lab) -> None:
    """The triangle, whose word lesson 1 gives away, in place of the square."""
    student = open_lesson(lab, "01-find-the-word.ipynb", height=720)
    explorer = student.run("run-explorer-square", "Explorer(TRIANGLE)")
    student.wait_until_in_view(explorer.locator("svg[role=img]"))
    student.wait_until_saved()
    lab.page.locator(f"{PANEL} .jp-Notebook").screenshot(path=DOCS / "explorer.png")


def take_report(lab: Lab) -> None:
    """The check of the README's wrong answer."""
    student = open_lesson(lab, "03-walk-the-polygon.ipynb", height=1200)
    student.write("answer-walk_from", WRONG_WALK)
    student.run("check-walk_from").locator(".polykit-report").screenshot(path=DOCS / "report.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, driven_lab(Path(folder)) as lab:
        take_explorer(lab)
        take_report(lab)
