"""The small edits that undo a beginner's everyday slips, on the syntax tree of one function."""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator, Set
from copy import copy
from difflib import get_close_matches
from itertools import combinations, permutations, product
from typing import Any, NamedTuple

# What to look at, in the order of search. These name a kind of thing, never the edit itself.
KINDS = (
    RESULT := "what becomes of the result",
    CALL := "what is called, and how",
    TEST := "the condition",
    JUMP := "what happens next",
    NAME := "which names it uses, and where",
    PLACE := "where it stands among the other lines",
    SUM := "the arithmetic",
    VALUE := "the values that it uses",
    END := "what has to happen after it",
    COUNT := "the counting",
    SHAPE := "how it is written, and what each part of it gives",
    PURPOSE := "what it does",
    GAP := "whether it says all that you mean",
)
LOOK_ALIKES: list[Any] = [
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn, ast.Eq, ast.NotEq),
    (ast.And, ast.Or),
    (ast.Add, ast.Sub, ast.Mult, ast.Mod, ast.FloorDiv, ast.Div),
    (ast.BitOr, ast.BitAnd, ast.Add, ast.Sub),
    ("append", "extend", "add", "update", "appendleft"),
    ("pop", "popleft"),
    ("lower", "upper"),
    ("isupper", "islower", "isalpha"),
    ("any", "all"),
    ("min", "max"),
    ("list", "set", "tuple", "sorted"),
    ("keys", "values", "items"),
]
# What an expression X may have been meant as. Y is any of the function's own variables.
FORMS = {
    COUNT: ["X + 1", "X - 1"],
    SHAPE: ["X()", "X[0]", "X[-1]", "[X]", "str(X)", "len(X)", "range(X)", "range(len(X))"]
    + ["set(X)", "list(X)", "X.lower()", "''.join(X)", "X or []", "self.X"],
    GAP: ["X[Y]", "Y + X", "X % Y", "X % len(Y)"],
}
# What a name, a number or [] may have been meant as, and what a condition may lack.
MEASURES = ["Y[0]", "len(Y)", "len(Y[0])", "[Y]"]
CLAUSES = ["Y != Z", "Y in Z", "Y not in Z"]
METHODS = {  # what X.method(Y) may have been meant as
    "append": ["X + [Y]", "heapq.heappush(X, Y)"],
    "pop": ["heapq.heappop(X)"],
    "sort": ["sorted(X)"],
    "reverse": ["X[::-1]"],
}
Options = Iterator[tuple[str, Any]]  # a kind of edit, and what to put in place: a node, or its text


class Edit(NamedTuple):
    """Setting `parent.field` to `value`, which changes this line."""

    kind: str
    line: int
    parent: ast.AST
    field: str
    value: Any


class Vocabulary(NamedTuple):
    """The names that a function has to hand."""

    own: list[str]
    outside: list[str]
    attributes: list[str]


def edits(function: ast.AST, global_names: Iterable[str], fields: Set[str]) -> Iterator[Edit]:
    """Every edit of a function that is worth a try. `fields` are the attributes of its `self`."""
    nodes: list[Any] = list(ast.walk(function))
    born = {n.arg: n.lineno for n in nodes if isinstance(n, ast.arg)}  # where each is first set
    for setter in (n for n in nodes if isinstance(n, ast.Name) or hasattr(n, "generators")):
        for n in ast.walk(setter):
            if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store):
                born[n.id] = min(setter.lineno, born.get(n.id, n.lineno))
    attributes = {n.attr for n in nodes if isinstance(n, ast.Attribute)} | fields
    names = Vocabulary([], list(global_names), sorted(attributes))
    for parent in nodes:
        for field, value in ast.iter_fields(parent):
            items = value if isinstance(value, list) else [value]
            for i, node in enumerate(items):
                end = getattr(node, "end_lineno", 0)
                names = names._replace(own=sorted(name for name in born if born[name] <= end))
                if isinstance(node, ast.stmt) and not _is_docstring(node):
                    for kind, line, block in _rearranged(items[i:], parent is function, names):
                        yield Edit(kind, line, parent, field, items[:i] + block)
                for kind, other in _alternatives(node, parent, field, names):
                    try:
                        other = _parsed(other, node) if isinstance(other, str) else other
                    except SyntaxError:
                        continue
                    whole = [*items[:i], other, *items[i + 1 :]] if items is value else other
                    yield Edit(kind, _line_of(node, parent), parent, field, whole)


def _line_of(node: Any, parent: Any) -> int:
    """An operator has no line of its own. It is usually on that of its second operand."""
    if isinstance(node, ast.boolop):
        node = parent.values[1]
    return int((node if hasattr(node, "lineno") else parent).lineno)


def _rearranged(block: list[Any], last: bool, names: Vocabulary) -> Iterator[tuple[str, int, Any]]:
    """The rest of a block, with its first statement dropped, or a line in or near it moved."""
    node, *rest = block
    nothing = [_parsed("pass", node)]
    yield PURPOSE, node.lineno, rest or nothing
    if rest:
        yield PLACE, node.lineno, [rest[0], node, *rest[1:]]
    for field in "body", "orelse":
        if isinstance(node, ast.For | ast.While | ast.If) and (inner := getattr(node, field)):
            first, final = inner[0], inner[-1]
            yield PLACE, final.lineno, [_with(node, field, inner[:-1] or nothing), final, *rest]
            yield PLACE, first.lineno, [first, _with(node, field, inner[1:] or nothing), *rest]
            if rest:
                yield PLACE, rest[0].lineno, [_with(node, field, inner + rest[:1]), *rest[1:]]
    if isinstance(node, ast.If) and rest and isinstance(rest[0], ast.If) and not node.orelse:
        yield JUMP, rest[0].lineno, [_with(node, "orelse", rest[:1]), *rest[1:]]  # `if` for `elif`
    if isinstance(node, ast.For | ast.While) and isinstance(test := node.body[-1], ast.If):
        for moved in test.orelse[-1:]:  # `else: return ...` belongs after the loop
            body = [*node.body[:-1], _with(test, "orelse", test.orelse[:-1])]
            yield PLACE, moved.lineno, [_with(node, "body", body), moved, *rest]
    if not rest and not isinstance(node, ast.Return):
        returns = [f"return {result}" for result in ("True", "False", "[]", *names.own)]
        for ending in returns if last else ["break", *(f"{name} += 1" for name in names.own)]:
            yield END, node.end_lineno, [node, _parsed(ending, node)]


def _alternatives(node: Any, parent: Any, field: str, names: Vocabulary) -> Options:
    """What could stand in the place of one node."""
    if isinstance(node, ast.cmpop | ast.boolop | ast.operator):
        kind = SUM if isinstance(node, ast.operator) else TEST
        yield from ((kind, other()) for other in _look_alikes(type(node)))
    elif isinstance(node, ast.stmt) and not _is_docstring(node):
        yield from _other_statements(node, names)
    elif field == "func" and isinstance(node, ast.Name):
        near = _look_alikes(node.id) + get_close_matches(node.id, names.outside, 3)
        yield from ((CALL, other) for other in [*near, f"self.{node.id}"])
    elif field == "func" and isinstance(node, ast.Attribute):
        near = _look_alikes(node.attr) + names.attributes
        yield from ((CALL, _with(node, "attr", other)) for other in near if other != node.attr)
    elif isinstance(node, ast.expr) and not _is_docstring(parent):
        if isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            yield from _other_expressions(node, names)
        if not isinstance(parent, ast.Expr) and field not in ("target", "targets"):
            yield from _wrapped(node, names)
        if field == "test":
            yield TEST, f"not ({ast.unparse(node)})"
            near = sorted({n.id for n in ast.walk(node) if isinstance(n, ast.Name)} & {*names.own})
            for clause, y, z in product(CLAUSES, near, names.own):
                yield GAP, _filled(f"(X) and {clause}", X=ast.unparse(node), Y=y, Z=z)
        if isinstance(node, ast.Compare | ast.Call | ast.BinOp):  # one slip, made twice in a line
            text = ast.unparse(node)
            for a, b in permutations(names.own, 2):
                if (changed := re.subn(rf"\b{a}\b", b, text))[1] > 1:
                    yield GAP, changed[0]


def _other_statements(node: Any, names: Vocabulary) -> Options:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield RESULT, f"return {ast.unparse(value)}"
        case ast.Expr():
            starts = ["return", *(f"{name} =" for name in names.own)]
            yield from ((RESULT, f"{start} {ast.unparse(node)}") for start in starts)
        case ast.Assign([ast.Name(name)], value):
            yield from [(RESULT, f"{name} += {ast.unparse(value)}"), (PURPOSE, ast.unparse(value))]
            yield NAME, f"{ast.unparse(value)} = {name}"
        case ast.AugAssign(target, _, value):
            yield RESULT, f"{ast.unparse(target)} = {ast.unparse(value)}"
        case ast.Return() | ast.Break() | ast.Continue() | ast.Pass():
            yield from [(JUMP, "continue"), (JUMP, "break")]
        case ast.Assert(ast.Tuple([test, message])):
            yield SHAPE, _with(_with(node, "test", test), "msg", message)


def _other_expressions(node: Any, names: Vocabulary) -> Options:
    match node:
        case ast.Constant(bool() | None):
            yield from ((VALUE, other) for other in ("True", "False", "None", "[]", *names.own))
        case ast.Constant(int(number)):
            others = sorted({number + 1, number - 1, 0, 1, -1} - {number})
            yield from ((VALUE, str(other)) for other in [*others, *names.own])
        case ast.Constant(str(text)):
            texts = {text.strip(), f" {text.strip()} ", text.lower(), text.upper(), ""} - {text}
            yield from ((VALUE, repr(other)) for other in sorted(texts))
            yield from [(SHAPE, text)] * (text in names.own or text in dir(builtins))
            yield from [(SHAPE, f"f{text!r}")] * ("{" in text)
        case ast.List([]) | ast.Dict([]):
            yield from ((SHAPE, other) for other in ("set()", "[]", "''"))
        case ast.Name(name):
            near = [*names.own, *get_close_matches(name, names.outside, 3), "0"]
            yield from ((NAME, other) for other in near if other != name)
            yield from ((GAP, f"{name}.{attribute}") for attribute in names.attributes)
            yield from ((CALL, f"{name}({y})") for y in names.own if name in names.outside)
        case ast.Attribute(owner, name):
            yield from ((NAME, _with(node, "attr", a)) for a in names.attributes if a != name)
            yield from [(CALL, f"{ast.unparse(node)}()"), (SHAPE, f"str({ast.unparse(owner)})")]
        case ast.Tuple(items):
            yield from ((NAME, _with(node, "elts", others)) for others in _swaps(items))
            yield SHAPE, f"zip{ast.unparse(node)}"
        case ast.Slice(lower, upper):
            yield SHAPE, _with(_with(node, "lower", upper), "upper", lower)
        case ast.BoolOp(_, values):
            yield from ((TEST, _with(node, "values", others)) for others in _swaps(values))
            yield from ((SHAPE, ast.unparse(node).replace(w, " | ")) for w in (" and ", " or "))
            if isinstance(first := values[0], ast.Compare):  # x == 3 or 4
                each = [_with(first, "comparators", [other]) for other in values[1:]]
                yield TEST, _with(node, "values", [first, *each])
        case ast.UnaryOp(_, inner):
            yield from [(TEST, inner), (TEST, f"({ast.unparse(inner)}) is None")]
        case ast.BinOp(left, _, right):
            yield from [(SUM, left), (SUM, _with(_with(node, "left", right), "right", left))]
            if isinstance(right, ast.BinOp):  # a + b % n for (a + b) % n
                yield SUM, _with(right, "left", _with(node, "right", right.left))
            if isinstance(left, ast.BinOp):  # a + b + c for a + b * c
                times = _with(_with(node, "left", left.right), "op", ast.Mult())
                yield SUM, _with(left, "right", times)
        case ast.Subscript(ast.Subscript(_, first) as row, second):
            yield NAME, _with(_with(node, "value", _with(row, "slice", second)), "slice", first)
        case ast.Subscript(whole, index):
            part = ast.unparse(index)
            yield from ((SHAPE, f"{ast.unparse(whole)}[{s}]") for s in (f":{part}", f"{part}:"))
        case ast.Call(callee, arguments):
            yield from ((NAME, _with(node, "args", others)) for others in _swaps(arguments))
            for form in METHODS.get(callee.attr, ()) if isinstance(callee, ast.Attribute) else ():
                given = ", ".join(map(ast.unparse, arguments))
                yield CALL, _filled(form, X=ast.unparse(callee).rpartition(".")[0], Y=given)
            extra = [_parsed(name, node) for name in ("0", *names.own)]
            places = range(len(arguments) + 1)
            more = [[*arguments[:i], x, *arguments[i:]] for i, x in product(places, extra)]
            yield from ((SHAPE, _with(node, "args", others)) for others in [*more, arguments[1:]])
    if isinstance(node, ast.Name | ast.Constant | ast.List):
        yield from ((GAP, _filled(form, Y=y)) for form, y in product(MEASURES, names.own))
    match node:  # one layer too many
        case (
            ast.List([inner])
            | ast.Compare(inner)
            | ast.Subscript(inner)
            | ast.Call(_, [inner])
            | ast.Call(ast.Attribute(inner))
        ):
            yield SHAPE, inner


def _wrapped(node: Any, names: Vocabulary) -> Options:
    if isinstance(node, ast.Name | ast.Call | ast.BinOp | ast.Subscript | ast.Attribute | ast.List):
        x = f"({ast.unparse(node)})" if isinstance(node, ast.BinOp) else ast.unparse(node)
        for kind, forms in FORMS.items():
            for form, y in product(forms, names.own if kind == GAP else [""]):
                if form != "self.X" or isinstance(node, ast.Name):
                    yield kind, _filled(form, X=x, Y=y)


def _filled(form: str, **parts: str) -> str:
    return form.translate(str.maketrans(parts))


def _parsed(text: str, like: ast.AST) -> Any:
    """The statement or expression with this text, whichever `like` is."""
    node: Any = ast.parse(text).body[0]
    return node if isinstance(like, ast.stmt) else node.value


def _with(node: Any, field: str, value: Any) -> Any:
    changed = copy(node)
    setattr(changed, field, value)
    return changed


def _look_alikes(thing: Any) -> list[Any]:
    alike = [other for group in LOOK_ALIKES if thing in group for other in group]
    return [other for other in dict.fromkeys(alike) if other != thing]


def _swaps(items: list[Any]) -> Iterator[list[Any]]:
    for i, j in combinations(range(len(items)), 2):
        yield [*items[:i], items[j], *items[i + 1 : j], items[i], *items[j + 1 :]]


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
