"""Find a student's answers by name, in whatever files the current folder holds."""

import inspect
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from ...checking.answers import is_started
from ...checking.exercise import EXERCISES, Exercise
from ...running import guard
from ...running.functions import own_functions
from ...words import shipped
from .statements import Statement, needed, read_cells, statements
from .submissions import CODE, files_in

MAIN = {"ispolygon", "solution", "solutions", "WordLadderPuzzle", "BfsSolver", "DfsSolver"}
CHECK = re.compile(r"""\bcheck\(\s*([\w.]+)(?:,\s*["'](\w+))?""")
LOAD_SECONDS = 2.0  # for one statement


def holder(exercise: Exercise) -> str:
    """The top-level name under which an answer is found: for a method, its class's."""
    return "WordLadderPuzzle" if exercise.methods == [exercise.name] else exercise.name


class Collector:
    """Runs just enough of each file to define its answers.

    It is also an import hook, so that a student's files import each other in the same way.
    `may_run(place)` is asked before each statement.
    """

    def __init__(self, may_run: Callable[[str], bool]) -> None:
        self.may_run = may_run
        self.answers: dict[str, dict[Path, Any]] = defaultdict(dict)  # the last in each file
        self.broken: dict[str, str] = {}  # why the answer under a name could not be loaded
        self.unset: dict[str, str] = {}  # the same for any name, such as a failed import
        self.borrowed: set[str] = set()  # names imported from the kit
        self.present: set[str] = set()  # exercises that the files are about, begun or not
        self.unreadable: list[str] = []
        self.cells: dict[Path, list[str]] = {}
        self._checked: dict[Path, set[str]] = {}  # for each loaded file, the names it checks
        for path in files_in(Path()):
            if path.suffix.lower() in CODE:
                try:
                    self.cells[path] = read_cells(path)
                except ValueError as error:
                    self.unreadable.append(f"{path.as_posix()} cannot be read: {error}")
        for cell in [cell for cells in self.cells.values() for cell in cells]:
            if written := re.match(r"%%writefile +(\w+\.py) *\n", cell):
                self.cells.setdefault(Path(written[1]), [cell[written.end() :]])

    def collect(self) -> None:
        """Load every file."""
        self._supply()
        sys.meta_path.insert(0, self)
        for path in sorted(self.cells, key=lambda p: ("solver" not in p.stem, p)):
            if path not in self._checked:
                spec = self._spec(path.stem, path)
                module = module_from_spec(spec)
                if path.suffix == ".py" and self._module_file(path.stem) == path:
                    sys.modules[path.stem] = module
                else:
                    sys.modules.setdefault(path.stem, module)
                self.exec_module(module)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        file = self._module_file(name)
        return self._spec(name, file) if file else None

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make the module."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        path: Path = module.__spec__.loader_state
        module.__file__ = str(path.resolve())
        if path.suffix.lower() == ".ipynb":
            module.__name__ = "__main__"
        text = "\n".join(self.cells[path])
        self._checked[path] = {second or first for first, second in CHECK.findall(text)}
        self.present |= self._checked[path] & EXERCISES.keys()
        wanted = {holder(each) for each in EXERCISES.values()}
        if path.suffix == ".py":  # another file may import anything from it
            others = (
                cell for other, cells in self.cells.items() if other != path for cell in cells
            )
            wanted |= set(re.findall(r"\w+", " ".join(others)))
        waiting = needed(list(statements(self.cells[path], path.as_posix())), wanted)
        while waiting:  # a cell may have been moved above one that it needs
            early = [each for each in waiting if self._too_early(each, vars(module), path)]
            waiting = early if len(early) < len(waiting) else []

    def _too_early(self, statement: Statement, scope: dict[str, Any], path: Path) -> bool:
        """Run a statement. Says whether it failed for want of a name."""
        before = {name: scope[name] for name in statement.sets if name in scope}
        outcome = self._run(statement, scope)
        for name in (statement.sets | statement.changes) & scope.keys():
            if name in before and scope[name] is before[name] and name not in statement.changes:
                continue
            real = self._note(name, scope[name], statement, path)
            if not real and name in before and self._answers_with(before[name], path):
                scope[name] = before[name]  # a stub never hides a real answer
        if outcome is None or outcome.error:
            why = outcome.trouble if outcome else "It crashed or hung."
            reason = statement.error or f"{statement.place} did not run. {why}".rstrip(".")
            for name in statement.sets:
                self._lose(name, reason, statement, scope, path)
        return bool(outcome and isinstance(outcome.error, NameError))

    def _answers_with(self, value: Any, path: Path) -> bool:
        return any(path in each and each[path] is value for each in self.answers.values())

    def _lose(
        self, name: str, reason: str, statement: Statement, scope: dict[str, Any], path: Path
    ) -> None:
        """Note that a statement failed to set a name."""
        self.unset[name] = reason
        if statement.is_import:
            return
        self.present |= {name} & MAIN
        if statement.error or not self._answers_with(scope.get(name), path):
            self.broken[name] = reason
        if name not in scope and name in EXERCISES and not EXERCISES[name].is_value:
            # With a stub in its place, the tutor lets the kit's version stand in for it.
            exec(compile(f"def {name}(*args, **kwargs): ...", statement.place, "exec"), scope)

    def _run(self, statement: Statement, scope: dict[str, Any]) -> guard.Outcome | None:
        if statement.code is None or not self.may_run(statement.place):
            return None
        code = statement.code
        if statement.is_import:  # a student's module is guarded statement by statement
            try:
                exec(code, scope)
            except Exception as error:
                return guard.Outcome(error=error)
            return guard.Outcome()
        return guard.run(lambda: exec(code, scope), LOAD_SECONDS)

    def _note(self, name: str, value: Any, statement: Statement, path: Path) -> bool:
        """Keep a value for each exercise that it answers. Says whether there was one."""
        if statement.is_import:
            # A lesson imports the kit's answers to earlier lessons, but does not check those.
            as_answer = path.suffix == ".py" or name in self._checked[path]
            if as_answer and str(getattr(value, "__module__", "")).startswith("polykit"):
                self.borrowed.add(name)
            return False
        answered = False
        for each in EXERCISES.values():
            if holder(each) == name and _is_answer(each, value):
                if name in MAIN:
                    self.present.add(each.name)
                if is_started(each, value):
                    self.answers[each.name][path] = value
                    answered = True
        if answered:
            self.broken.pop(name, None)
        return answered

    def _module_file(self, name: str) -> Path | None:
        if name in sys.stdlib_module_names or name == "polykit":
            return None
        return next((p for p in self.cells if p.name == f"{name}.py"), None)

    def _spec(self, name: str, path: Path) -> ModuleSpec:
        return ModuleSpec(name, self, loader_state=path)  # type: ignore[arg-type]

    def _supply(self) -> None:
        """Provide what the original ladder assignment came with: `puzzle` and `words`."""
        if not self._module_file("puzzle"):
            sys.modules["puzzle"] = sys.modules["polykit.search"]
        text = " ".join(cell for cells in self.cells.values() for cell in cells)
        if re.search(r"""["'/]words["']""", text):
            own = next((path for path in files_in(Path()) if path.name == "words"), None)
            content = own.read_bytes() if own else "\n".join([*sorted(shipped()), ""]).encode()
            for folder in {Path(), *(path.parent for path in self.cells)}:
                if not (folder / "words").exists():
                    (folder / "words").write_bytes(content)


def _is_answer(exercise: Exercise, value: Any) -> bool:
    """Is this the right kind of thing? What a class only inherits from the kit is not."""
    if exercise.is_value:
        return True
    if not exercise.methods:
        return callable(value)
    if not isinstance(value, type):
        return False
    own = own_functions(value)
    mine = [name for name in _class_parts(exercise) if getattr(value, name, None) in own]
    if not mine:  # all of it is the kit's, which the marker flags, or none of it is written
        return any(inspect.isfunction(getattr(value, name, None)) for name in exercise.methods)
    return any(name in mine for name in exercise.methods)


def _class_parts(exercise: Exercise) -> Sequence[str]:
    return EXERCISES[holder(exercise)].parts or exercise.methods
