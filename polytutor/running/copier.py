"""Copy a student's functions and classes, with all that they can reach."""

import abc
import builtins
import enum
import functools
import itertools
import re
import sys
import types
from contextlib import suppress
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any

from . import libraries
from .functions import global_variables
from .origins import Origin, origin_of
from .snapshot import ATOMS, CACHE, copy_of_count

UNCHANGING = ATOMS | {
    re.Pattern,
    types.GenericAlias,
    types.UnionType,
    types.MethodDescriptorType,
    types.WrapperDescriptorType,
    types.ClassMethodDescriptorType,
    type(NotImplemented),
}
MADE_WITH_A_CLASS = (types.MemberDescriptorType, types.GetSetDescriptorType)
NOT_COPIED = ("_abc_impl", "__abstractmethods__", "__annotate_func__", "__annotate__")


class CannotCopy(Exception):
    """The code can reach something, such as an open file, that a copy would have to share."""


class Copier:
    """Its copies refer only to each other, and to safe functions and classes of libraries."""

    def __init__(self) -> None:
        self.builtins = libraries.safe_builtins() | {"__import__": self._import}
        self.shared_classes: list[type] = []
        self._copies: dict[int, Any] = {}
        self._originals: list[Any] = []  # kept alive, so that no id is used twice
        self._made: set[int] = set()

    def copy(self, value: Any) -> Any:
        """The one copy of this value. Copying an object may run methods of its class."""
        if type(value) in UNCHANGING:
            return value
        if id(value) not in self._copies:
            self._remember(value, self._new_copy(value))
        return self._copies[id(value)]

    def add_global(self, function: FunctionType, name: str) -> None:
        """Let a function's copy reach a variable of its module."""
        scope = function.__globals__
        self._scope_for(scope)[name] = self.copy(scope[name])

    def may_change(self, thing: Any) -> bool:
        """May copied code set attributes of this? Not if others have it too."""
        if id(thing) in self._made:
            return True
        if self._copies.get(id(thing)) is thing:
            return False
        return not issubclass(type(thing), type | FunctionType | ModuleType | frozenset | enum.Enum)

    def _remember(self, value: Any, copy: Any) -> Any:
        self._originals.append(value)
        self._copies[id(value)] = copy
        if copy is not value:
            self._made.add(id(copy))
        return copy

    def _new_copy(self, value: Any) -> Any:
        kind = type(value)
        if any(value is unsafe for unsafe in libraries.UNSAFE):
            raise CannotCopy(value.__name__)
        if id(value) in libraries.REPLACEMENTS:
            return libraries.REPLACEMENTS[id(value)]
        if kind is FunctionType:
            return self._function(value)
        if issubclass(kind, type):
            return self._class(value)
        if issubclass(kind, ModuleType):
            return self._module(value)
        if kind is types.BuiltinFunctionType:
            return self._builtin(value)
        if kind is CACHE:
            function = self.copy(value.__wrapped__)
            if function is value.__wrapped__:
                return value
            return functools.lru_cache(**value.cache_parameters())(function)
        if kind is MethodType:
            return MethodType(self.copy(value.__func__), self.copy(value.__self__))
        if kind in (staticmethod, classmethod):
            return kind(self.copy(value.__func__))
        if kind is property:
            return property(self.copy(value.fget), self.copy(value.fset), self.copy(value.fdel))
        if kind is itertools.count:
            return libraries.stepwise(copy_of_count(value))
        if kind in (list, set, dict, tuple, frozenset):
            return self._container(value)
        return self._object(value)

    def _shared(self, thing: Any) -> Any:
        """A function or class of the course, or of a safe library."""
        if origin_of(thing) is Origin.LIBRARY and not libraries.is_safe_module(thing.__module__):
            raise CannotCopy(thing.__name__)
        return thing

    def _function(self, function: FunctionType) -> FunctionType:
        if origin_of(function) is not Origin.STUDENT:
            self._shared(function)
            return function
        cells = function.__closure__ or ()
        unfilled = [cell for cell in cells if id(cell) not in self._copies]
        for cell in unfilled:
            self._remember(cell, CellType())
        scope = self._scope_for(function.__globals__)
        closure = tuple(map(self.copy, cells))
        copy = FunctionType(function.__code__, scope, function.__name__, None, closure)
        self._remember(function, copy)  # before its parts, which may lead back to it
        copy.__qualname__ = function.__qualname__
        copy.__defaults__ = self.copy(function.__defaults__)
        copy.__kwdefaults__ = self.copy(function.__kwdefaults__)
        vars(copy).update(self.copy(vars(function)))
        for cell in unfilled:
            self._fill(cell)
        for name in global_variables(function.__code__):
            if name in function.__globals__:
                self.add_global(function, name)
        return copy

    def _fill(self, cell: CellType) -> None:
        copy: CellType = self._copies[id(cell)]
        with suppress(ValueError):  # it has no value yet
            copy.cell_contents = self.copy(cell.cell_contents)

    def _scope_for(self, scope: dict[str, Any]) -> dict[str, Any]:
        if id(scope) not in self._copies:
            name = scope.get("__name__", "__main__")
            self._remember(scope, {"__builtins__": self.builtins, "__name__": name})
        return self._copies[id(scope)]  # type: ignore[no-any-return]

    def _class(self, kind: type) -> type:
        if origin_of(kind) is not Origin.STUDENT:
            for each in kind.__mro__:
                self._shared(each)
            self.shared_classes.append(kind)
            return kind
        if issubclass(kind, enum.Enum):
            return kind
        if type(kind) not in (type, abc.ABCMeta):
            raise CannotCopy(kind.__name__)
        members = dict(vars(kind))
        start = {name: members.pop(name) for name in ("__module__", "__slots__") if name in members}
        bases = tuple(map(self.copy, kind.__bases__))
        if id(kind) in self._copies:  # a method of a base has led here already
            return self._copies[id(kind)]  # type: ignore[no-any-return]
        make: Any = type(kind)
        copy: type = make(kind.__name__, bases, start | {"__qualname__": kind.__qualname__})
        self._remember(kind, copy)
        for name, member in members.items():
            if name in NOT_COPIED or isinstance(member, MADE_WITH_A_CLASS):
                continue
            is_description = name.endswith("__") and not hasattr(type(member), "__get__")
            setattr(copy, name, member if is_description else self.copy(member))
        return abc.update_abstractmethods(copy)

    def _module(self, module: ModuleType) -> ModuleType:
        """A new module, which copies each name of the old one when it is first asked for."""
        copy = ModuleType(module.__name__)
        if module is sys:
            vars(copy).update(libraries.safe_part_of_sys())
            return copy
        if module is builtins:
            vars(copy).update(self.builtins)
            return copy
        if origin_of(module) is Origin.LIBRARY and not libraries.is_safe_module(module.__name__):
            raise CannotCopy(module.__name__)
        vars(copy)["__getattr__"] = lambda name: self.copy(getattr(module, name))
        return copy

    def _import(self, name: str, *args: Any, **options: Any) -> Any:
        """Importing any other module for the first time would run its code."""
        if name not in sys.modules and not libraries.is_safe_module(name):
            raise CannotCopy(name)
        return self.copy(builtins.__import__(name, *args, **options))

    def _builtin(self, function: Any) -> Any:
        owner = function.__self__
        if owner is not None and not isinstance(owner, ModuleType):  # a method, as in `found.add`
            return getattr(self.copy(owner), function.__name__)
        if not libraries.is_safe_module(function.__module__ or "builtins"):
            raise CannotCopy(function.__name__)
        return function

    def _container(self, value: Any) -> Any:
        kind = type(value)
        if kind is dict:
            copy = self._remember(value, {})
            copy.update((self.copy(key), self.copy(item)) for key, item in value.items())
            return copy
        items = value if ATOMS.issuperset(map(type, value)) else map(self.copy, value)
        if kind in (tuple, frozenset):
            return kind(items)
        copy = self._remember(value, kind())
        kind.__init__(copy, items)
        return copy

    def _object(self, value: Any) -> Any:
        """Take it apart and build it again, as `pickle` would."""
        kind = self.copy(type(value))
        if id(value) in self._copies:  # its class has led here already
            return self._copies[id(value)]
        is_constant = issubclass(kind, enum.Enum | frozenset) or kind.__module__ == "dataclasses"
        if is_constant and kind is type(value):
            return value
        try:
            recipe = value.__reduce_ex__(4)
        except TypeError:
            raise CannotCopy(kind.__name__) from None
        if isinstance(recipe, str):  # there is only one of it
            return value
        parts: list[Any] = [*recipe, None, None, None]
        make, args, state, items, pairs = parts[:5]
        if getattr(make, "__module__", "") != "copyreg":
            make = self.copy(make)
        copy = self._remember(value, make(*self.copy(args)))
        if state is not None:
            _set_state(copy, self.copy(state))
        for item in items or ():
            copy.append(self.copy(item))
        for key, item in pairs or ():
            copy[self.copy(key)] = self.copy(item)
        return copy


def _set_state(copy: Any, state: Any) -> None:
    if hasattr(type(copy), "__setstate__"):
        copy.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) else (state, None)
    for name, value in {**(attributes or {}), **(slots or {})}.items():
        object.__setattr__(copy, name, value)
