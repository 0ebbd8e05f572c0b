"""The package is layered as docs/architecture.md says."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import polykit
from polykit.course import KIT

PACKAGE = Path(polykit.__file__).parent
LAYERS = ["draw", "course", "tutor", "widgets", "worksheet", "cli"]


def imported_by(part):
    """The other parts of the package that a part imports."""
    found = set()
    for file in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        package = ".".join(file.relative_to(PACKAGE.parent).parts[:-1])
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                module = resolve_name("." * node.level + (node.module or ""), package)
                found |= {f"{module}.{alias.name}".split(".")[1] for alias in node.names}
    return found - {part}


def test_imports_point_one_way():
    for part in "polygon", "search", "ladder", "recording", "words", "engines":
        assert not imported_by(part) & set(LAYERS), part
    for n, part in enumerate(LAYERS):
        assert not imported_by(part) & set(LAYERS[n:]), part
    assert not imported_by("widgets") & {"checking", "course", "tutor"}


def test_the_checking_machinery_knows_no_puzzle():
    assert polykit.tutor.exercise("BfsSolver")
    tutor = PACKAGE.with_name("polytutor")
    for file in [*tutor.glob("running/*.py"), *tutor.glob("checking/*.py")]:
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
        assert not texts & {*KIT.exercises, "from_word", "solve"}, file.name
