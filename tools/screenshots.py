"""Retake the README's two pictures in real JupyterLab: `python -m tools.screenshots`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from .driven_lab import driven_lab, write_notebook

DOCS = Path(__file__).parent.parent / "docs"
CELLS = {
    "explorer": "from polykit.widgets import Explorer\nExplorer()",
    "report": """from polykit.tutor import check
def mine(polygon, start=0, clockwise=True):
    return "".join(polygon[(start + i) % len(polygon)][i] for i in range(len(polygon[0])))
check(mine, "solution")""",
}

if __name__ == "__main__":
    with TemporaryDirectory() as folder, driven_lab(Path(folder)) as lab:
        for name, cell in CELLS.items():
            write_notebook(Path(folder, f"{name}.ipynb"), cell)
            page = lab.run_all(f"{name}.ipynb")
            page.locator(f".polykit-{name}").screenshot(path=DOCS / f"{name}.png")
