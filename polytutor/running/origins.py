"""Whose a function, class or module is: the student's, the course's, or a library's."""

import sys
from enum import Enum, auto
from types import FunctionType, ModuleType

from .source_lines import COURSE_FOLDERS, LIBRARIES

IMMUTABLE_TYPE = 1 << 8  # a flag of the classes that are written in C


class Origin(Enum):
    STUDENT = auto()
    COURSE = auto()
    LIBRARY = auto()


def origin_of(thing: FunctionType | type | ModuleType) -> Origin:
    """Go by the file that it was written in."""
    if isinstance(thing, FunctionType):
        return _origin_of_file(thing.__code__.co_filename)
    if isinstance(thing, ModuleType):
        file = vars(thing).get("__file__")
        if vars(thing).get("__name__") == "__main__":
            return Origin.STUDENT
        return _origin_of_file(file) if isinstance(file, str) else Origin.LIBRARY
    if thing.__flags__ & IMMUTABLE_TYPE:
        return Origin.LIBRARY
    module = sys.modules.get(thing.__module__)
    if module is None or getattr(module, "__name__", "") == "builtins":  # it was made by `exec`
        return Origin.STUDENT
    return Origin.STUDENT if _only_claims(thing, module) else origin_of(module)


def _only_claims(kind: type, module: ModuleType) -> bool:
    """A class takes its module from `__name__`, which may have been copied from another one."""
    if "." in kind.__qualname__ or vars(module).get(kind.__name__) is kind:
        return False
    methods = [member for member in vars(kind).values() if type(member) is FunctionType]
    files = {method.__code__.co_filename for method in methods} - {"<string>"}  # as in a dataclass
    return any(_origin_of_file(file) is Origin.STUDENT for file in files)


def _origin_of_file(file: str) -> Origin:
    if file.startswith(tuple(COURSE_FOLDERS)):
        return Origin.COURSE
    return Origin.LIBRARY if file.startswith(tuple(LIBRARIES)) else Origin.STUDENT
