"""Run a student's files as a kernel would, and keep the answers that they leave behind."""

import builtins
import codeop
import importlib
import inspect
import os
import re
import runpy
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import polykit
from polykit import tutor
from polykit.words import shipped

from ..checking.answers import is_started
from ..checking.catalog import SESSION
from ..checking.exercise import Exercise
from ..running import guard
from ..running.functions import is_stub, own_functions
from .statements import Statement, statements

COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))$")  # what Canvas or a browser adds to a repeated name

Found = tuple[Any, str]  # a value that a name had, and the cell that gave it


class Idle:
    """Stands in for pictures, widgets, hints and the shell. It allows all, and does nothing."""

    def __call__(self, *_: object, **__: object) -> "Idle":
        return self

    __getitem__ = __call__

    def __getattr__(self, name: str) -> "Idle":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def run_line_magic(self, magic: str, line: str) -> None:
        if magic == "run":
            sys._getframe(1).f_globals.update(runpy.run_path(line.split()[-1], None, "__main__"))

    def run_cell_magic(self, magic: str, line: str, body: str) -> None:
        if magic in ("writefile", "file"):
            with Path(line.split()[-1]).open("ab" if "-a " in line else "wb") as file:
                file.write(body.encode())
            importlib.invalidate_caches()


class Collector:
    """Runs each file. It is also an import hook, so that files import each other in the same way.

    `may_run(place)` is asked before each statement, and `seconds` is the longest that one may take.
    """

    def __init__(self, code: dict[str, Any], may_run: Callable[[str], bool], seconds: int) -> None:
        self.code, self.may_run, self.home = code, may_run, Path.cwd()
        self.longest = self.seconds = float(seconds)
        self.values: dict[str, dict[str, list[Found]]] = defaultdict(dict)  # by name and file
        self.handed = self.values.copy()  # the same for what `check(answer, "name")` was given
        self.broken: dict[str, str] = {}  # why the answer under a name could not be loaded
        self.unset: dict[str, str] = {}  # the same for any name, such as a failed import
        self.borrowed: set[str] = set()  # the kit's answers, where the student's should be
        self.defined: dict[str, list[str]] = {}  # by file: the names that it sets, but by import
        self.rescued: set[tuple[str, str]] = set()  # a name, and the broken cell that set it
        self._cell = ""
        self._holders = {each.holder for each in SESSION.values()}

    def collect(self) -> None:
        """Run every file."""
        self._supply()
        sys.meta_path.insert(0, self)
        draw, exercises = polykit.draw, dict(SESSION.own)
        vars(polykit).update(draw=Idle())
        for file in self.code:
            if file not in self.defined:
                name = _module_name(file)
                module = module_from_spec(self._spec(name, file))
                for alias in name, COPY_NUMBER.sub("", name):
                    if self._module_file(alias) == file:
                        sys.modules[alias] = module
                os.chdir((self.home / file).parent)
                sys.path.append(str(Path.cwd()))
                self.seconds = self.longest
                self.exec_module(module)
        vars(polykit).update(draw=draw)
        SESSION.own.clear()  # only the teacher's own file may add or change an exercise
        SESSION.own.update(exercises)

    def answers(self, exercise: Exercise, stubs: bool = False) -> dict[str, Found]:
        """For each file that has one, its last answer, with the cell that gave it."""
        found: dict[str, Found] = {}
        for file, values in (self.values[exercise.holder] or self.handed[exercise.name]).items():
            real = [(value, cell) for value, cell in values if _fits(exercise, value)]
            real = [(value, cell) for value, cell in real if stubs or is_started(exercise, value)]
            if real and not any(real[-1][0] is other for other, _ in found.values()):
                found[file] = real[-1]
        return found

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        file = self._module_file(name)
        return self._spec(name, file) if file else None

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make the module."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        file: str = module.__spec__.loader_state
        code, scope, compiler = self.code[file], vars(module), codeop.Compile()
        self.defined[file] = []
        module.__file__ = str(self.home / file)
        if isinstance(code, str):
            for statement in statements(code, file, compiler):
                self._run(statement, scope, file, file)
        else:
            module.__name__ = "__main__"
            for number, text in enumerate(code, 1):
                cell = f"{file}, cell {number}"
                self._run_cell(list(statements(text, cell, compiler)), scope, file, cell)
        for each in SESSION.values():  # other answers call the real one too, and not a later stub
            is_plain = each.holder == each.name and not each.is_value
            if is_plain and (found := self.answers(each).get(file)):
                scope[each.name] = found[0]

    def _run_cell(self, body: list[Statement], scope: dict[str, Any], file: str, cell: str) -> None:
        """A kernel gives up a cell at an error. The rest of it may only set names that are free."""
        stopped = any(statement.error for statement in body)
        for statement in body:
            if not stopped or statement.error:
                stopped |= not self._run(statement, scope, file, cell)
            elif any(_is_blank(scope.get(name, ...)) for name in statement.sets):
                self._run(statement, scope, file, cell)
                self.rescued |= {(name, cell) for name in statement.sets}

    def _run(self, statement: Statement, scope: dict[str, Any], file: str, cell: str) -> bool:
        """Run a statement, note what it did to the answers, and say whether it succeeded."""
        before = {name: scope[name] for name in self._holders & scope.keys()}
        self._cell = cell
        reason = statement.error or self._trouble(statement, scope)
        self.defined[file] += sorted(statement.sets) * (not statement.is_import)
        for name in self._holders & scope.keys():
            value = scope[name]
            if name in before and value is before[name]:
                continue
            if not (statement.is_import and _is_kits(value)):
                self.values[name].setdefault(file, []).append((value, cell))
                if not _is_blank(value):
                    self.broken.pop(name, None)
            elif cell == file:  # a lesson imports earlier answers, but a script has no need to
                self.borrowed.add(name)
        for name in statement.sets if reason else ():
            self.unset[name] = reason
            if not statement.is_import and name in self._holders:
                self._lose(name, reason, bool(statement.error), scope, cell)
        return not reason

    def _trouble(self, statement: Statement, scope: dict[str, Any]) -> str:
        code, outcome = statement.code, guard.Outcome()
        assert code
        if not self.may_run(statement.place):
            return f"{statement.place} crashed or hung"
        if not statement.is_import:
            outcome = guard.run(lambda: exec(code, scope), self.seconds)
        else:  # a student's module is guarded statement by statement
            try:
                exec(code, scope)
            except Exception as error:
                outcome.error = error
        if isinstance(outcome.error, guard.Halt) and outcome.error.reason != "input":
            self.seconds = max(self.seconds / 2, 0.5)  # an endless function is often called again
        return outcome.trouble and f"{statement.place} did not run. {outcome.trouble.rstrip('.')}"

    def _lose(self, name: str, reason: str, unread: bool, scope: dict[str, Any], cell: str) -> None:
        """Note that a statement failed to set an answer."""
        if unread or _is_blank(scope.get(name, ...)):
            self.broken[name] = reason
        if name not in scope and name in SESSION and not SESSION[name].is_value:
            # With a stub in its place, the tutor lets the kit's version stand in for it.
            exec(compile(f"def {name}(*args, **kwargs): ...", cell, "exec"), scope)

    def _module_file(self, name: str) -> str | None:
        if name in sys.stdlib_module_names or name == "polykit":
            return None
        stems = {file: _module_name(file) for file in self.code}
        named = [file for file, stem in stems.items() if name in (stem, COPY_NUMBER.sub("", stem))]
        return max(named, key=lambda file: (file.endswith(".py"), stems[file]), default=None)

    def _spec(self, name: str, file: str) -> ModuleSpec:
        return ModuleSpec(name, self, loader_state=file)  # type: ignore[arg-type]

    def _supply(self) -> None:
        """Provide what a kernel has, and the original ladder assignment's `puzzle` and `words`."""
        idle: Any = Idle()

        def check(answer: Any, name: str | None = None) -> Any:
            if _is_kits(answer):
                self.borrowed.add(name or answer.__name__)
            elif name:
                self.handed[name][self._cell] = [(answer, self._cell)]
            return idle

        def guard_cells(on: bool = True) -> None:
            self.seconds = min(guard.CELL_SECONDS, self.longest) if on else self.longest

        vars(tutor).update(check=check, guard_cells=guard_cells, hint=idle, progress=idle)
        vars(builtins).update(display=idle, get_ipython=idle)
        sys.modules["polykit.widgets"] = vars(polykit)["widgets"] = idle
        if not self._module_file("puzzle"):
            sys.modules["puzzle"] = polykit.search
        if re.search(r"""["'/]words\\?["']""", str(self.code)):
            own = next((path for path in self.home.rglob("words") if path.is_file()), None)
            content = own.read_bytes() if own else "\n".join([*sorted(shipped()), ""]).encode()
            for path in {Path(file).with_name("words") for file in self.code}:
                if not path.exists():
                    path.write_bytes(content)


def _module_name(file: str) -> str:
    return Path(file).name.partition(".")[0]


def _is_blank(value: Any) -> bool:
    return value is ... or is_stub(value)


def _is_kits(value: Any) -> bool:
    return callable(value) and str(getattr(value, "__module__", "")).startswith("polykit")


def _fits(exercise: Exercise, value: Any) -> bool:
    """Is this the right kind of thing? What a class only inherits from the kit is not."""
    if not exercise.methods:
        return exercise.is_value or callable(value)
    if not isinstance(value, type):
        return False
    own = own_functions(value)
    parts = SESSION[exercise.holder].parts or exercise.methods
    mine = [name for name in parts if getattr(value, name, None) in own]
    if not mine:  # all of it is the kit's, which the marker flags, or none of it is written
        return any(inspect.isfunction(getattr(value, name, None)) for name in exercise.methods)
    return any(name in mine for name in exercise.methods)
