"""What grading found, as plain data."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..checking.report import FAILED, NOT_STARTED, PASSED

DECIMALS = 2  # of a score or a total, as Canvas and Moodle show them
NOT_GRADED = "not graded"


@dataclass(frozen=True)
class Mark:
    """One exercise of one student. One that could not be graded has no status, and a reason."""

    status: str = ""
    reason: str = ""
    flags: Sequence[str] = ()  # for the teacher
    stages: Sequence[tuple[str, bool]] = ()  # each that was tried, and whether it passed
    required: int = 0  # the number of stages that decide the verdict
    mistake: str | None = None
    nudge: str = ""
    text: str = ""  # the report
    html: str = ""
    picture: str = ""
    code: str = ""  # for the teacher, if this needs a look

    @property
    def stages_passed(self) -> int:
        return sum(passed for _, passed in self.stages)

    @property
    def doubt(self) -> str:
        """Why it needs a look, if it does."""
        if not self.status:
            return NOT_GRADED
        if self.flags:
            return "flagged"
        if self.status == FAILED and not self.mistake:
            return "no known cause"
        return ""

    def score(self, points: float, partial: bool) -> float | None:
        """What it earns of the exercise's points, or None if it could not be graded."""
        if not self.status:
            return None
        if self.status == PASSED:
            return round(points, DECIMALS)
        if partial and self.required:
            return round(points * self.stages_passed / self.required, DECIMALS)
        return 0


@dataclass
class Result:
    """One student, or one group."""

    student: str  # with the ID in brackets, if there is a namesake
    id: str = ""  # on the course platform
    name: str = ""  # as the download has it
    downloaded_as: list[str] = field(default_factory=list)  # the download's files and folders
    fingerprint: str = ""  # of the files, to tell at a regrade whether they have changed
    notes: list[str] = field(default_factory=list)
    lost: str = ""  # why some of the work could not be looked at
    lessons: list[str] = field(default_factory=list)  # those that the files are copies of
    of_another_course: bool = False
    unknown_checks: dict[str, str] = field(default_factory=dict)  # with the file that has each
    present: list[str] = field(default_factory=list)  # the exercises that the files are about
    written: list[str] = field(default_factory=list)  # those that have an answer or a stub
    defined: str = ""  # names among which a misnamed answer may be
    code: str = ""  # all of it, if there may be a misnamed answer
    marks: dict[str, Mark] = field(default_factory=dict)

    def mark(self, name: str) -> Mark:
        """The mark for an exercise. No answer is no score if it may be in a file that was lost."""
        mark = self.marks.get(name, Mark(NOT_STARTED))
        if self.lost and mark.status == NOT_STARTED and name not in self.present:
            return Mark(reason=self.lost)
        return mark

    def total(self, scores: Iterable[float | None]) -> float | None:
        """The sum of some scores, or None if there is nothing but gaps and zeros beside them."""
        scores = list(scores)
        total = round(sum(score or 0 for score in scores), DECIMALS)
        if total == 0 and (None in scores or self.lost or not scores):
            return None
        return total

    def misnamed(self, columns: Sequence[str]) -> str:
        """What the files define, if an answer is not among it."""
        missing = ", ".join(name for name in columns if name not in self.written)
        if not self.defined or (columns and not missing):
            return ""
        return f"nothing is named {missing or 'after an exercise'}, but there is {self.defined}"

    def left_out(self, columns: Sequence[str]) -> list[str]:
        """The exercises of which the files have no trace, as when a lesson was not uploaded."""
        unseen = [name for name in columns if name not in {*self.present, *self.written}]
        marks = {name: self.mark(name) for name in unseen}
        return [
            name for name in unseen if marks[name].status == NOT_STARTED and not marks[name].flags
        ]

    def doubts(self, columns: Sequence[str]) -> list[str]:
        """Why the teacher should have a look at this student, if she should."""
        doubts = [self.mark(name).doubt for name in columns]
        if self.lost:
            doubts.append(NOT_GRADED)
        if self.misnamed(columns):
            doubts.append("an answer may have another name")
        return list(dict.fromkeys(filter(None, doubts)))

    def note(self, columns: Sequence[str]) -> str:
        """All that the teacher should know about this row."""
        exercises_by_topic = defaultdict(list)
        for name in columns:
            mark = self.mark(name)
            if mark.reason and mark.reason != self.lost:
                exercises_by_topic[f"could not be graded ({mark.reason})"].append(name)
            for flag in mark.flags:
                exercises_by_topic[flag].append(name)
        remarks = [f"could not be graded: {self.lost}"] if self.lost else []
        remarks += [f"{', '.join(names)} {topic}" for topic, names in exercises_by_topic.items()]
        if misnamed := self.misnamed(columns):
            remarks.append(misnamed)
        elif left_out := self.left_out(columns):
            remarks.append(f"not in the files: {', '.join(left_out)}")
        return "; ".join(filter(None, [*remarks, *self.notes]))


def number_text(number: float | None) -> str:
    """A score as it is written everywhere: 4, 2.5, 0.67, or nothing."""
    if number is None:
        return ""
    return f"{number:.{DECIMALS}f}".rstrip("0").rstrip(".")
