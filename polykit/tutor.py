"""Check an answer, name the likely mistake, and give hints: polytutor, with the kit's course."""

import polytutor
from polytutor import (
    Case,
    Exercise,
    Failure,
    Report,
    call,
    check,
    exercise,
    guard_cells,
    hint,
    model_answer,
    progress,
)

from . import course, released

__all__ = [
    "Case",
    "Exercise",
    "Failure",
    "Report",
    "call",
    "check",
    "course",
    "exercise",
    "guard_cells",
    "hint",
    "model_answer",
    "progress",
]

polytutor.use(course.KIT)
released.keep_import_paths(course)
