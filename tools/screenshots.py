"""Retake the README's two pictures in real JupyterLab: `python -m tools.screenshots`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from .driven_lab import driven_lab, write_notebook

DOCS = Path(__file__).parent.parent / "docs"
CELLS = {
    "explorer": "from polykit.widgets import Explorer\nExplorer()",
    "report": """from polykit.tutor import check
def walk_from(polygon, start):
    letters = ""
    for position in range(len(polygon[0])):
        corner = (position - start) % len(polygon)
        letters += polygon[corner][position]
    return letters
check(walk_from)""",
}

if __name__ == "__main__":
    with TemporaryDirectory() as folder, driven_lab(Path(folder)) as lab:
        for name, cell in CELLS.items():
            write_notebook(Path(folder, f"{name}.ipynb"), cell)
            page = lab.run_all(f"{name}.ipynb")
            page.locator(f".polykit-{name}").screenshot(path=DOCS / f"{name}.png")
