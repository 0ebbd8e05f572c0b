"""The front page: plain HTML, with the titles that the lessons give themselves."""

from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from polykit import draw
from polytutor.lessons.notebooks import Notebook

PUZZLE = "POSTURE", "CIRCUIT", "WICKERS"  # not one that a lesson asks the student to solve


def front_page(lessons: dict[str, Notebook], with_solutions: bool) -> str:
    """The page for these lessons, by their file names."""
    template = Template(Path(__file__).with_name("front-page.html").read_text(encoding="utf-8"))
    items = [_item(name, lesson, with_solutions) for name, lesson in lessons.items()]
    return template.substitute(
        picture=draw.solved(PUZZLE).svg(),
        first=_address(next(iter(lessons))),
        lessons="\n".join(items),
    )


def _item(name: str, lesson: Notebook, with_solutions: bool) -> str:
    title = lesson["cells"][0]["source"].partition("\n")[0].lstrip("# ")
    solved = f' <a class="solved" href="{_address(f"solutions/{name}")}">solved</a>'
    return f'<li><a href="{_address(name)}">{escape(title)}</a>{solved * with_solutions}</li>'


def _address(path: str) -> str:
    return f"app/lab/index.html?path={quote(path)}"
