"""Tell when code is held up by a debugger or a shell command, which is no fault of its own."""

from types import FrameType

from .source_lines import is_students

# The beginnings of the names of their modules.
DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd", "debugpy")
SHELLS = ("subprocess", "pexpect", "IPython.utils._process", "IPython.core.magics.script")


def in_debugger(frame: FrameType) -> bool:
    """Has a debugger taken over from the student's code?"""
    return _has_called(frame, DEBUGGERS)


def held_up(frame: FrameType) -> bool:
    """Is the student's code in a debugger, or waiting for another program?"""
    return _has_called(frame, DEBUGGERS + SHELLS)


def _has_called(frame: FrameType | None, modules: tuple[str, ...]) -> bool:
    """Is one of these modules between this frame and the student's latest line?"""
    found = False
    while frame and not is_students(frame.f_code):
        found = found or str(frame.f_globals.get("__name__")).startswith(modules)
        frame = frame.f_back
    return found and frame is not None
