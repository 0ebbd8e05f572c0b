"""Slips in Python itself, which any exercise can have, and which the error or the code proves."""

import ast

from .evidence import Evidence

# What beginners write, and what Python calls it.
SPELLINGS = {
    "true": "True",
    "false": "False",
    "none": "None",
    "null": "None",
    "string": "str",
    "integer": "int",
    "boolean": "bool",
}
POSITIONS = "A loop over a string gives its characters. `range(len(text))` gives their positions."
# A phrase of a TypeError's message, with the name and the explanation of its one cause.
TYPE_ERRORS = {
    "'str' object does not support item assignment": (
        "changes-a-string",
        "A string cannot be changed once it is made. You can build a new one, with `+`.",
    ),
    "not all arguments converted during string formatting": (
        "string-for-number",
        f"The value to the left of a `%` is a string, not a number. {POSITIONS}",
    ),
    "string indices must be integers, not 'str'": (
        "string-for-number",
        f"The index in square brackets is a string, not a number. {POSITIONS}",
    ),
}
AND_OR = (
    "`and` and `or` give back one of their two sides, whatever kind of value that is. To get "
    'True or False, make each side a question, such as `text != ""`.'
)


def python_slip(code: Evidence, expected: str) -> tuple[str, str] | None:
    """The name and message of the slip that made this call fail, if it is one of these."""
    error = code.error
    if type(error) is NameError and error.name in SPELLINGS and not _has_dot(code, error.name):
        return "unknown-name", f"Python has no `{error.name}`. It writes `{SPELLINGS[error.name]}`."
    if isinstance(error, TypeError):
        for phrase, slip in TYPE_ERRORS.items():
            if error.args == (phrase,):
                return slip
    is_other_kind = error is None and not isinstance(code.value, bool | None)
    if expected in ("True", "False") and is_other_kind and _returns_only_and_or(code):
        return "wrong-type", AND_OR
    return None


def _has_dot(code: Evidence, name: str) -> bool:
    """Is the name used as a module's would be, as in `string.digits`?"""
    return any(ast.unparse(node.value) == name for node in code.nodes(ast.Attribute))


def _returns_only_and_or(code: Evidence) -> bool:
    """Is there an `and` or an `or` in every `return`, but for those of True or False?"""
    values = [node.value for node in code.nodes(ast.Return) if node.value]
    others = [value for value in values if ast.unparse(value) not in ("True", "False")]
    return bool(others) and all(isinstance(value, ast.BoolOp) for value in others)
