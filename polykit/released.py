"""The import paths of earlier releases, which still work."""

import sys
from types import ModuleType

# Release 0.1.0 had these in `polykit.tutor.course`, and release 0.2.0 in `polykit.course` too.
SHORT_NAMES = {
    "finding": "lesson1_find",
    "valid": "lesson2_valid",
    "walking": "lesson3_walk",
    "every": "lesson4_solutions",
    "making": "lesson5_make",
    "ladders": "lesson6_ladders",
    "searching": "lesson7_search",
    "difficulty": "lesson8_difficulty",
    "faster": "lesson9_faster",
}


def keep_import_paths(course: ModuleType) -> None:
    """Give `polykit.course` and its lessons' modules their former names as well."""
    sys.modules["polykit.tutor.course"] = course
    for short_name, name in SHORT_NAMES.items():
        module = getattr(course, name)
        setattr(course, short_name, module)
        sys.modules[f"polykit.tutor.course.{short_name}"] = module
    vars(course)["__all__"] = list(SHORT_NAMES)
