"""Follow the variables of one call from step to step, and see which have changed."""

import dis
from functools import lru_cache
from itertools import chain, compress, count
from operator import is_not
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from .clipping import excerpt, shared_length
from .writing import ATOMS, MOST_ITEMS, Writer, attributes_of, container_kind, items_of

LONGEST_TEXT = 200
MOST_COMPARED = 200_000  # items. Of a larger container, only the ends are looked at.
MOST_UNORDERED = 2000  # a larger set or dict is looked through only when its size changes
COMPARED_PER_WORK = 20
NOTHING = object()


class Look(NamedTuple):
    """The variables at one moment. The fields are those of a `Step`."""

    variables: dict[str, str]
    surroundings: dict[str, str]
    changed: dict[str, int]


class Variable:
    """One name, and what it held at the last look."""

    def __init__(self) -> None:
        self.text = ""
        self.change = 0  # where in the text the last change begins
        self._whole = ""
        self._value: object = NOTHING
        self._items: list[Any] = []  # of a large container
        self._focus: range = range(0)

    def has_changed(self, value: object, writer: Writer) -> bool:
        """Take a new look."""
        if value is self._value and type(value) in ATOMS:
            return False
        has_moved = self._compare_items(value, writer)
        whole = writer.write(value, self._focus).text
        self._value = value
        if whole == self._whole:
            return has_moved
        self.text, self.change = excerpt(whole, LONGEST_TEXT, shared_length(whole, self._whole))
        self._whole = whole
        return True

    def _compare_items(self, value: Any, writer: Writer) -> bool:
        """In a large container, put the focus on the first item that is new, if there is one."""
        base = container_kind(value)
        size = base.__len__(value) if base else 0
        if not MOST_ITEMS < size <= MOST_COMPARED:
            self._items, self._focus = [], range(0)
            return False
        stride = 2 if base is dict else 1
        is_unordered = base in (set, frozenset, dict)
        is_as_large = value is self._value and size * stride == len(self._items)
        if is_unordered and is_as_large and size > MOST_UNORDERED:
            return False
        found = items_of(value, base)
        before, items = self._items, list(chain.from_iterable(found) if base is dict else found)
        writer.work += len(items) // COMPARED_PER_WORK
        self._items = items
        first = next(compress(count(), map(is_not, before, items)), min(len(before), len(items)))
        if first == len(before) == len(items) or self._value is NOTHING:
            return False
        if base in (set, frozenset):  # which may have been laid out anew
            known = set(map(id, before))
            first = next((k for k, item in enumerate(items) if id(item) not in known), 0)
        if not before:
            first = len(items) - 1
        self._focus = range(first // stride, first // stride + 2)
        return value is self._value


class Variables:
    """All the names of one call."""

    def __init__(self, frame: FrameType, writer: Writer) -> None:
        self._frame, self._writer = frame, writer
        self._known: dict[str, Variable] = {}
        self._read, self._assigned = _global_names(frame.f_code)
        code = frame.f_code
        self.owner = "self" if code.co_argcount and code.co_varnames[0] == "self" else ""

    def look(self) -> Look:
        """The text of each, and what has changed since the last look."""
        shared = self._frame.f_globals
        own = {name: it for name, it in self._frame.f_locals.items() if name != "__class__"}
        own |= {name: shared[name] for name in self._assigned if name in shared}
        around = {name: shared[name] for name in self._read if _is_data(shared.get(name, len))}
        if self.owner in own:
            held = attributes_of(own[self.owner])
            around |= {f"{self.owner}.{name}": it for name, it in held.items()}
        known, changed = {}, {}
        for name, value in chain(own.items(), around.items()):
            known[name] = self._known.get(name) or Variable()
            if known[name].has_changed(value, self._writer):
                changed[name] = known[name].change
        self._known = known
        return Look(
            {name: known[name].text for name in own},
            {name: known[name].text for name in around},
            changed,
        )


def _is_data(value: object) -> bool:
    return not callable(value) and not issubclass(type(value), ModuleType)


@lru_cache(maxsize=256)
def _global_names(code: CodeType) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The global variables that the code only reads, and those that it assigns to."""
    uses = [(each.opname, each.argval) for each in dis.get_instructions(code)]
    assigned = dict.fromkeys(name for use, name in uses if use == "STORE_GLOBAL")
    read = dict.fromkeys(name for use, name in uses if use == "LOAD_GLOBAL")
    return tuple(name for name in read if name not in assigned), tuple(assigned)
