"""An exercise whose answer is the order of some shuffled lines."""

from collections.abc import Callable, Mapping
from typing import Any

from polytutor.checking.exercise import Failure, Trial
from polytutor.running.values import error_text, literal


def order_judge(
    lines: Mapping[str, str], call: str, right: object, **names: Any
) -> Callable[[Trial], Failure | None]:
    """A judge that runs the lines in the student's order, then `call`, which must give `right`.

    `lines` goes by label. The lines and the call may use `names`.
    """

    def judge(trial: Trial) -> Failure | None:
        text = "".join(map(str, trial.value)) if isinstance(trial.value, str | list | tuple) else ""
        labels = [char for char in text.upper() if char.isalpha()]
        if sorted(labels) != sorted(lines):
            wanted = f"the labels {min(lines)} to {max(lines)}, each once"
            return Failure("labels", literal(trial.value), wanted)
        code, scope = "\n".join(lines[label] for label in labels), dict(names)
        try:
            exec(compile(code, "<polykit lines>", "exec"), scope)
            value = eval(call, scope)
        except SyntaxError as error:
            remark = f"Python cannot read line {error.lineno} in that place: {error.msg}."
            return Failure("syntax", code, "", remark)
        except NameError as error:
            return Failure("too early", code, "", f"That raises {error_text(error)}.")
        got = literal(value)
        return None if value == right else Failure(got, code, "", f"Then `{call}` returns {got}.")

    return judge
