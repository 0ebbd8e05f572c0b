"""What grading found, as plain data."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..checking.report import NOT_STARTED, PASSED


@dataclass(frozen=True)
class Mark:
    """One exercise of one student. One that could not be graded has no status, and a reason."""

    status: str = ""
    reason: str = ""
    flags: Sequence[str] = ()  # for the teacher
    mistake: str | None = None
    nudge: str = ""
    text: str = ""  # the report
    html: str = ""
    picture: str = ""

    @property
    def score(self) -> int | None:
        """1, 0, or None if it could not be graded."""
        return int(self.status == PASSED) if self.status else None


@dataclass
class Result:
    """One student."""

    student: str
    id: str = ""
    notes: list[str] = field(default_factory=list)
    lost: str = ""  # why some of the work could not be looked at
    present: set[str] = field(default_factory=set)  # the exercises that the files are about
    written: set[str] = field(default_factory=set)  # those that have an answer or a stub
    defined: str = ""  # names among which a misnamed answer may be
    marks: dict[str, Mark] = field(default_factory=dict)

    def mark(self, name: str) -> Mark:
        """The mark for an exercise. No answer is no score if it may be in a file that was lost."""
        mark = self.marks.get(name, Mark(NOT_STARTED))
        if self.lost and mark.status == NOT_STARTED and name not in self.present:
            return Mark(reason=self.lost)
        return mark

    def total(self, columns: list[str]) -> int | None:
        """The sum of the scores, or None if there is nothing but gaps and zeros beside them."""
        scores = [self.mark(name).score for name in columns]
        total = sum(filter(None, scores))
        return None if not total and (None in scores or self.lost or not scores) else total

    def misnamed(self, columns: list[str]) -> str:
        """What the files define, if an answer is not among it."""
        missing = ", ".join(name for name in columns if name not in self.written)
        if not self.defined or (columns and not missing):
            return ""
        return f"nothing is named {missing or 'after an exercise'}, but there is {self.defined}"

    def note(self, columns: list[str]) -> str:
        """All that the teacher should know about this row."""
        topics = defaultdict(list)
        for name in columns:
            mark = self.mark(name)
            gap = [f"could not be graded ({mark.reason})"] * (mark.reason not in ("", self.lost))
            for topic in *gap, *mark.flags:
                topics[topic].append(name)
        remarks = [f"{', '.join(names)} {topic}" for topic, names in topics.items()]
        lost = self.lost and f"could not be graded: {self.lost}"
        return "; ".join(filter(None, [lost, *remarks, self.misnamed(columns), *self.notes]))
