"""The kit's own course. Its exercises are beside its notebooks, and are imported from here.

The short names are those of release 0.1.0, where this was `polykit.tutor.course`.
"""

from importlib import import_module
from pathlib import Path

from polytutor.course import Course, Installed
from polytutor.running.source_lines import not_students

__all__ = [
    "difficulty",
    "every",
    "faster",
    "finding",
    "ladders",
    "making",
    "searching",
    "valid",
    "walking",
]

PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = PACKAGE / "notebooks"
if not NOTEBOOKS.is_dir():
    NOTEBOOKS = PACKAGE.parent / "notebooks"

KIT = Course(
    NOTEBOOKS / "solutions",
    installed=Installed(
        "polykit.course:KIT", handout=NOTEBOOKS, unstamped=NOTEBOOKS / "released-cells.json"
    ),
)

# This makes `polykit.course.lesson2_valid` mean notebooks/exercises/lesson2_valid.py.
__path__ = [str(NOTEBOOKS / "exercises")]

not_students(PACKAGE)
not_students(NOTEBOOKS / "exercises")

with KIT.exercises.collecting():
    finding = import_module(".lesson1_find", __name__)
    valid = import_module(".lesson2_valid", __name__)
    walking = import_module(".lesson3_walk", __name__)
    every = import_module(".lesson4_solutions", __name__)
    making = import_module(".lesson5_make", __name__)
    ladders = import_module(".lesson6_ladders", __name__)
    searching = import_module(".lesson7_search", __name__)
    difficulty = import_module(".lesson8_difficulty", __name__)
    faster = import_module(".lesson9_faster", __name__)
