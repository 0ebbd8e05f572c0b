"""Write the lessons as an nbgrader course: one assignment a lesson, one point a check."""

import re
import textwrap
from pathlib import Path

from polykit.course import KIT
from polykit.tutor import exercise

from ..files import write_new
from ..lessons import notebooks

CONFIG = """c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "polykit"
c.ClearSolutions.code_stub = {"python": "...  # Put your answer in place of the dots."}
"""
CHECK = re.compile(r"""check\((\w+)(?:, "(\w+)")?\)""")


def export(folder: Path) -> dict[str, str]:
    """Write each file that is not there yet, and say what became of each."""
    files = {"nbgrader_config.py": CONFIG}
    for master in KIT.masters:
        files[f"source/{master.stem}/{master.name}"] = notebooks.dumps(
            _source(notebooks.read(master))
        )
    return {name: write_new(folder / name, text.encode("utf-8")) for name, text in files.items()}


def _source(notebook: notebooks.Notebook) -> notebooks.Notebook:
    for cell in notebook["cells"]:
        if cell["cell_type"] != "code":
            continue
        cell.update(outputs=[], execution_count=None)
        role = {"schema_version": 3, "task": False, "grade": False, "solution": False}
        check = CHECK.fullmatch(cell["source"])
        if check and not exercise(name := check[2] or check[1]).extra:
            cell["source"] = (
                f"report = {check[0]}\ndisplay(report)\n"
                f'assert report.passed, "{name}: " + report.status'
            )
            role |= {"grade": True, "locked": True, "points": 1}
            cell["metadata"]["nbgrader"] = role | {"grade_id": f"check-{name}"}
        elif notebooks.SOLUTION.search(cell["source"]):
            cell["source"] = notebooks.SOLUTION.sub(_value_only, cell["source"])
            role |= {"solution": True, "locked": False}
            cell["metadata"]["nbgrader"] = role | {"grade_id": f"answer-{cell['id']}"}
    return notebook


def _value_only(solution: re.Match[str]) -> str:
    """nbgrader puts dots for all that is between the markers, so a value's name stays outside."""
    if not (value := re.fullmatch(r"(\w+) = (.*)", solution[2], re.S)):
        return solution[0]
    inside = f"### BEGIN SOLUTION\n{value[2]}### END SOLUTION"
    return f"{value[1]} = (\n{textwrap.indent(inside, '    ')}\n)"
