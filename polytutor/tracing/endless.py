"""Say which variables in the condition of an endless loop never changed."""

from collections.abc import Sequence
from types import FrameType

from ..running.source_lines import SourceLine, source_line
from .statements import Statement
from .steps import Steady, Trace
from .writing import Writer, attributes_of

LEAST_ROUNDS = 3
MOST_WORK = 60_000  # items. After so many, a loop's variables get only their last look.


class Loop:
    """One run of a `while`. `steady` has the names of its condition that are as they began."""

    def __init__(self, frame: FrameType, statement: Statement) -> None:
        self.frame, self.statement = frame, statement
        self.rounds = 0
        self._writer = Writer()
        self.steady = self._texts(statement.names)

    @property
    def is_in_doubt(self) -> bool:
        """Might a later round change a name that is steady so far?"""
        untouched = set(self.frame.f_code.co_varnames) - self.statement.touched
        return not untouched.issuperset(self.steady)

    def begin_round(self) -> None:
        self.rounds += 1
        if self.steady and self._writer.work < MOST_WORK:
            self.look()

    def look(self) -> None:
        """Drop the names that have changed."""
        now = self._texts(list(self.steady))
        self.steady = {name: text for name, text in now.items() if text == self.steady[name]}

    def _texts(self, names: Sequence[str]) -> dict[str, str]:
        """Of those values in whose text any change would show."""
        own, shared = self.frame.f_locals, self.frame.f_globals
        texts = {}
        for name in names:
            owner, dot, key = name.rpartition(".")
            scope = attributes_of(own.get(owner)) if dot else own if key in own else shared
            if key in scope and (written := self._writer.write(scope[key])).exact:
                texts[name] = written.text
        return texts


def last_look(loops: Sequence[Loop], stopped: Sequence[FrameType]) -> Steady | None:
    """What never changed in the busiest of these loops, if its call was `stopped` in the end."""
    loop = max(loops, key=lambda each: each.rounds)
    if loop.rounds < LEAST_ROUNDS or loop.frame not in stopped:
        return None
    loop.look()
    return Steady(loop.frame.f_code, loop.statement, list(loop.steady)) if loop.steady else None


def stuck_loop(trace: Trace, busy: Sequence[SourceLine]) -> str:
    """A sentence on the `while` loop that kept the code `busy`, or nothing if none is known."""
    if trace.steady is None:
        return ""
    code, loop, names = trace.steady
    lines = range(loop.first, loop.body[1][0] + 1)
    if not any(source_line(code, at.number) == at for at in busy if at.number in lines):
        return ""
    *others, last = (f"`{name}`" for name in names)
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"In the condition on line {loop.first}, {listed} never changed."
