"""What grading found, as plain data."""

import base64
import io
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ...checking.report import NOT_STARTED, PASSED, Report


class _KitPickler(pickle.Pickler):
    """Refuses what only the student's process could load, such as a class of their own."""

    def reducer_override(self, obj: Any) -> Any:
        module = getattr(obj, "__module__", type(obj).__module__)
        if str(module).partition(".")[0] not in ("builtins", "polykit"):
            raise pickle.PicklingError(module)
        return NotImplemented


def pack(report: Report) -> str:
    """A report as text. The grader draws its picture, once for all who made the same mistake."""
    buffer = io.BytesIO()
    try:
        _KitPickler(buffer).dump(report)
        data = buffer.getvalue()
    except pickle.PicklingError:
        data = pickle.dumps(report._repr_html_())
    return base64.b64encode(data).decode("ascii")


@lru_cache(maxsize=512)
def report_html(packed: str) -> str:
    """The HTML of a report that was packed."""
    report: Report | str = pickle.loads(base64.b64decode(packed))
    return report if isinstance(report, str) else report._repr_html_()


@dataclass(frozen=True)
class Mark:
    """One exercise of one student. One that could not be graded has no status, and a reason."""

    status: str = ""
    reason: str = ""
    mistake: str | None = None
    nudge: str = ""
    report: str = ""  # see pack
    files: Sequence[str] = ()  # those that hold an answer
    borrowed: bool = False  # it passes by calling the kit's version
    imported: bool = False  # there is no answer, only an import of the kit's version

    @property
    def score(self) -> int | None:
        """1, 0, or None if it could not be graded."""
        return int(self.status == PASSED) if self.status else None


@dataclass
class Result:
    """One student."""

    student: str
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    present: set[str] = field(default_factory=set)
    lost: str = ""  # why some of the work could not be looked at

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
        return None if not total and (None in scores or self.lost) else total

    def note(self, columns: list[str]) -> str:
        """All that the teacher should know about this row."""
        topics: dict[str, list[str]] = {}
        for name in columns:
            mark = self.mark(name)
            for applies, topic in [
                (mark.reason and mark.reason != self.lost, f"could not be graded ({mark.reason})"),
                (len(mark.files) > 1, f"answered in several files ({', '.join(mark.files)})"),
                (mark.borrowed, "flagged: calls the kit's own version"),
                (mark.imported, "flagged: only imports the kit's own version"),
            ]:
                if applies:
                    topics.setdefault(topic, []).append(name)
        remarks = [f"{', '.join(names)} {topic}" for topic, names in topics.items()]
        return "; ".join(filter(None, [self.lost, *remarks, *self.notes]))
