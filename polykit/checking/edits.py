"""The small edits that undo a beginner's everyday slips, on the syntax tree of one function."""

import ast
from collections.abc import Iterable, Iterator
from copy import copy
from difflib import get_close_matches
from itertools import combinations
from typing import Any, NamedTuple

# What to look at, in the order of search. These name a kind of thing, never the edit itself.
KINDS = (
    RESULT := "what becomes of the result",
    CALL := "what is called, and how",
    PLACE := "where it stands among the other lines",
    TEST := "the condition",
    NUMBER := "the numbers, and how they are worked out",
    VALUE := "the values that it uses",
    NAME := "which names it uses, and where",
    JUMP := "what happens next",
    SHAPE := "what kind of value each part is",
    END := "what has to happen after it",
    PURPOSE := "what it does",
)
COMPARISONS = (
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Is, ast.Eq),
    (ast.IsNot, ast.NotEq),
    (ast.Is, ast.IsNot),
)
OPERATORS = [(ast.Add, ast.Sub, ast.Mult, ast.Mod, ast.FloorDiv, ast.Div), (ast.BitAnd, ast.BitOr)]
LOOK_ALIKES = [
    group.split()
    for group in (
        "append extend add update",
        "pop popleft",
        "append appendleft",
        "lower upper",
        "isupper islower isalpha",
        "any all",
        "min max",
        "list set tuple sorted",
        "keys values items",
    )
]
Options = Iterator[tuple[str, Any]]  # a kind of edit, and what to put in place


class Edit(NamedTuple):
    """Setting `parent.field` to `value`, which changes this line."""

    kind: str
    line: int
    parent: ast.AST
    field: str
    value: Any

    @property
    def rank(self) -> int:
        return KINDS.index(self.kind)


def edits(function: ast.AST, global_names: Iterable[str]) -> Iterator[Edit]:
    """Every edit of a function that is worth a try."""
    nodes = list(ast.walk(function))
    names = Vocabulary(nodes, global_names)
    for parent in nodes:
        for field, value in ast.iter_fields(parent):
            items = value if isinstance(value, list) else [value]
            for i, node in enumerate(items):
                if isinstance(node, ast.stmt) and not _is_docstring(node):
                    for kind, line, block in _rearranged(items[i:], parent is function, names):
                        yield Edit(kind, line, parent, field, items[:i] + block)
                    options = _other_statements(node, names)
                elif isinstance(node, ast.expr) and not _is_docstring(parent):
                    options = _other_expressions(node, names)
                else:
                    continue
                for kind, other in options:
                    whole = [*items[:i], other, *items[i + 1 :]] if items is value else other
                    yield Edit(kind, node.lineno, parent, field, whole)


class Vocabulary:
    """The names that a function has to hand."""

    def __init__(self, nodes: list[Any], global_names: Iterable[str]) -> None:
        set_here = [n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
        self.local = [*dict.fromkeys([n.arg for n in nodes if type(n) is ast.arg] + set_here)]
        self.outside = [name for name in global_names if not name.startswith("_")]
        self.attributes = sorted({n.attr for n in nodes if isinstance(n, ast.Attribute)})

    def like(self, name: str, others: Iterable[str]) -> list[str]:
        """The names that are easily written for this one, by their meaning or their spelling."""
        alike = [other for group in LOOK_ALIKES if name in group for other in group]
        alike += get_close_matches(name, others, 4, 0.55)
        return [other for other in dict.fromkeys(alike) if other != name]


def _rearranged(block: list[Any], last: bool, names: Vocabulary) -> Iterator[tuple[str, int, Any]]:
    """The rest of a block, with its first statement dropped, or a line in or near it moved."""
    node, *rest = block
    yield PURPOSE, node.lineno, rest or [ast.Pass()]
    if rest:
        yield PLACE, node.lineno, [rest[0], node, *rest[1:]]
    for field in "body", "orelse":
        if isinstance(node, ast.For | ast.While | ast.If) and (inner := getattr(node, field)):
            stays = inner[:-1] or [ast.Pass()]
            yield PLACE, inner[-1].lineno, [_with(node, **{field: stays}), inner[-1], *rest]
            stays = inner[1:] or [ast.Pass()]
            yield PLACE, inner[0].lineno, [inner[0], _with(node, **{field: stays}), *rest]
            if rest:
                yield PLACE, rest[0].lineno, [_with(node, **{field: inner + rest[:1]}), *rest[1:]]
    if isinstance(node, ast.For | ast.While) and isinstance(test := node.body[-1], ast.If):
        for moved in test.orelse[-1:]:  # `else: return ...` belongs after the loop
            body = [*node.body[:-1], _with(test, orelse=test.orelse[:-1])]
            yield PLACE, moved.lineno, [_with(node, body=body), moved, *rest]
    if last and not rest and not isinstance(node, ast.Return):
        for result in "True", "False", "[]", *names.local:
            yield END, node.end_lineno, [node, ast.Return(_built(result))]


def _other_statements(node: Any, names: Vocabulary) -> Options:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield RESULT, ast.Return(value)
        case ast.Expr(value):
            yield RESULT, ast.Return(value)
            yield from ((RESULT, _assigned(name, value)) for name in names.local)
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value):
            yield RESULT, ast.AugAssign(target, ast.Add(), value)
            if isinstance(value, ast.Call):
                yield PURPOSE, ast.Expr(value)
        case ast.AugAssign(target, operator, value):
            yield RESULT, ast.Assign([target], value)
            yield from ((NUMBER, _with(node, op=other)) for other in _akin(operator, OPERATORS))
        case ast.Return() | ast.Break() | ast.Continue() | ast.Pass():
            yield from ((JUMP, other) for other in (ast.Continue(), ast.Break()))
        case ast.Assert(ast.Tuple([test, message])):
            yield SHAPE, ast.Assert(test, message)
        case ast.If(test) | ast.While(test):
            yield TEST, _with(node, test=_built("not X", test))


def _other_expressions(node: Any, names: Vocabulary) -> Options:
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return
    match node:
        case ast.Constant(bool() | None):
            yield from ((VALUE, ast.Constant(other)) for other in (True, False, None))
            yield VALUE, _built("[]")
        case ast.Constant(int(number)):
            others = dict.fromkeys([number + 1, number - 1, -number, 0, 1, -1])
            yield from ((NUMBER, ast.Constant(other)) for other in others if other != number)
        case ast.Constant(str(text)):
            texts = {text.strip(), f" {text.strip()} ", text.lower(), text.upper(), ""}
            yield from ((VALUE, ast.Constant(other)) for other in sorted(texts - {text}))
        case ast.List([]) | ast.Dict([]):
            yield from ((SHAPE, _built(other)) for other in ("set()", "[]", "''"))
        case ast.List([inner]) | ast.Set([inner]):
            yield SHAPE, inner
        case ast.Name(name):
            near = names.local + names.like(name, names.outside)
            yield from ((NAME, _built(other)) for other in near if other != name)
            yield NAME, _built(f"self.{name}")
        case ast.Attribute(_, name):
            yield CALL, _built("X()", node)
            yield from ((CALL, _with(node, attr=other)) for other in names.like(name, []))
            yield from ((NAME, _with(node, attr=a)) for a in names.attributes if a != name)
        case ast.Compare(_, operators):
            for i, operator in enumerate(operators):
                for other in _akin(operator, COMPARISONS):
                    yield TEST, _with(node, ops=[*operators[:i], other, *operators[i + 1 :]])
        case ast.BoolOp(operator, values):
            yield TEST, _with(node, op=ast.Or() if type(operator) is ast.And else ast.And())
            yield from ((TEST, _with(node, values=others)) for others in _swaps(values))
        case ast.UnaryOp(operator, inner):
            yield from [(TEST, inner), (TEST, _built("X is None", inner))]
            yield NUMBER, _built("0")
        case ast.BinOp(left, operator, right):
            yield from ((NUMBER, _with(node, op=other)) for other in _akin(operator, OPERATORS))
            yield from [(NUMBER, left), (NAME, _with(node, left=right, right=left))]
            if isinstance(right, ast.BinOp):  # a + b % n for (a + b) % n
                yield NUMBER, _with(right, left=_with(node, right=right.left))
            if isinstance(left, ast.BinOp):
                yield NUMBER, _with(left, right=_with(node, left=left.right))
        case ast.Subscript(inner):
            yield SHAPE, inner
        case ast.Call(called, arguments):
            yield from ((NAME, _with(node, args=others)) for others in _swaps(arguments))
            yield from (
                (CALL, _with(node, args=[*arguments, _built(x)])) for x in ("0", *names.local)
            )
            yield CALL, _with(node, args=arguments[1:])
            yield from (
                (SHAPE, inner) for inner in [*arguments[:1], getattr(called, "value", called)]
            )
    if isinstance(node, ast.Name | ast.Call | ast.BinOp | ast.Subscript | ast.Attribute):
        yield from ((NUMBER, _built(form, node)) for form in ("X + 1", "X - 1"))
        forms = "X[0]", "X[-1]", "[X]", "str(X)", "len(X)", "range(X)", "set(X)", "list(X)", "X()"
        yield from ((SHAPE, _built(form, node)) for form in (*forms, "X.lower()", "''.join(X)"))


def _built(form: str, inner: Any = None) -> ast.expr:
    """The expression with this text, and with `inner` in place of X."""

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> Any:
            return inner if inner and node.id == "X" else node

    built: ast.expr = Filler().visit(ast.parse(form, mode="eval").body)
    return built


def _with(node: Any, **fields: Any) -> Any:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _assigned(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _akin(operator: ast.AST, families: Iterable[tuple[Any, ...]]) -> list[Any]:
    kinds = [kind for family in families if type(operator) in family for kind in family]
    return [kind() for kind in dict.fromkeys(kinds) if kind is not type(operator)]


def _swaps(items: list[Any]) -> Iterator[list[Any]]:
    for i, j in combinations(range(len(items)), 2):
        yield [*items[:i], items[j], *items[i + 1 : j], items[i], *items[j + 1 :]]


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
