"""The import paths of earlier releases, which still work."""

import sys
from types import ModuleType


def keep_import_paths(course: ModuleType) -> None:
    """Release 0.1.0 had `polykit.tutor.course`, and in it `valid`, `walking` and the rest.

    Release 0.2.0 had `polykit.course.lesson2_valid` and so on, and `course.py` keeps those.
    """
    sys.modules["polykit.tutor.course"] = course
    for name in course.__all__:
        sys.modules[f"polykit.tutor.course.{name}"] = getattr(course, name)
