"""Which statement a line belongs to, and which way a condition went."""

import ast
import linecache
import tokenize
from contextlib import suppress
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from ..running.source_lines import nodes_of

Position = tuple[int, int]  # a line and a column


class Statement(NamedTuple):
    """A simple statement, or the header of a block. It may take several lines."""

    first: int
    last: int
    text: str  # all its lines as one, without comments
    indent: int = 0
    kind: str = ""  # "if", "while" or "for", where there are two ways to go
    body: tuple[Position, Position] = ((0, 0), (0, 0))
    is_loop: bool = False
    names: tuple[str, ...] = ()  # in a `while`'s condition, such as "i" and "self.items"
    touched: frozenset[str] = frozenset()  # the names that a `while` assigns, or hands to a call

    @property
    def is_one_liner(self) -> bool:
        """Does its block begin on the header's own line, as in `if done: return`?"""
        return self.body[0][0] == self.last

    def leads_to(self, line: int) -> bool:
        """Is this line in its block?"""
        return self.body[0][0] <= line <= self.body[1][0]


def statements_of(code: CodeType) -> dict[int, Statement]:
    """The statement at each line of the code's cell or file. Empty if its source is gone."""
    return _statements(code, code.co_filename, "".join(linecache.getlines(code.co_filename)))


@lru_cache(maxsize=64)
def _statements(code: CodeType, file: str, source: str) -> dict[int, Statement]:
    lines = source.split("\n")
    own = {line for _, _, line in code.co_lines() if line}
    found: dict[int, Statement] = {}
    for node in nodes_of(code):  # outer ones come first
        if isinstance(node, ast.stmt | ast.ExceptHandler):
            span = range(node.lineno, _last_line(node) + 1)
            if node.lineno in found and found[node.lineno].kind:
                continue  # the block of a one-liner is part of its step
            if not own.isdisjoint(span):
                found |= dict.fromkeys(span, _statement(node, lines))
    if found:  # such lines as a decorator or a `case`
        for line in own - found.keys():
            found[line] = Statement(line, line, linecache.getline(file, line).strip())
    return found


def _last_line(node: ast.stmt | ast.ExceptHandler) -> int:
    match node:
        case ast.If(test=end) | ast.While(test=end) | ast.For(iter=end) | ast.Match(subject=end):
            return end.end_lineno or node.lineno
        case ast.With(items=items):
            return items[-1].context_expr.end_lineno or node.lineno
    return node.lineno if hasattr(node, "body") else node.end_lineno or node.lineno


def _statement(node: ast.stmt | ast.ExceptHandler, lines: list[str]) -> Statement:
    first, last = node.lineno, _last_line(node)
    text = _without_comments([line.strip() for line in lines[first - 1 : last]])
    own_line = lines[first - 1].expandtabs(4)
    plain = Statement(first, last, text, len(own_line) - len(own_line.lstrip()))
    if not isinstance(node, ast.If | ast.While | ast.For):
        return plain
    begins, ends = node.body[0], node.body[-1]
    body = (begins.lineno, begins.col_offset), (ends.end_lineno or 0, ends.end_col_offset or 0)
    block = plain._replace(body=body, is_loop=not isinstance(node, ast.If))
    if isinstance(node, ast.For):
        return block._replace(kind="for")
    if isinstance(node, ast.If):
        return block._replace(kind="if")
    return block._replace(kind="while", names=_names_in(node.test), touched=_touched_in(node))


def _without_comments(lines: list[str]) -> str:
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(iter([f"{line}\n" for line in lines]).__next__):
            if token.type == tokenize.COMMENT:
                row, column = token.start
                lines[row - 1] = lines[row - 1][:column].rstrip()
    return " ".join(filter(None, lines))


def _touched_in(loop: ast.While) -> frozenset[str]:
    parts: list[ast.expr] = []
    for node in ast.walk(loop):
        if isinstance(node, ast.Call) and ast.unparse(node.func) not in ("len", "print"):
            parts += [node.func, *node.args, *(keyword.value for keyword in node.keywords)]
        elif isinstance(node, ast.Name | ast.Subscript | ast.Attribute):
            parts += [] if isinstance(node.ctx, ast.Load) else [node]
    return frozenset(name for part in parts for name in _names_in(part))


def _names_in(condition: ast.expr) -> tuple[str, ...]:
    named = [
        node
        for node in ast.walk(condition)
        if isinstance(node, ast.Name)
        or (isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self")
    ]
    named.sort(key=lambda node: (node.lineno, node.col_offset))
    return tuple(dict.fromkeys(map(ast.unparse, named)))


@lru_cache(maxsize=64)
def offsets_in_block(code: CodeType, statement: Statement) -> frozenset[int]:
    """The instructions of a one-liner's block. A lone `pass` or `continue` may have none."""
    begins, ends = statement.body
    return frozenset(
        2 * index
        for index, (line, _, column, _) in enumerate(code.co_positions())
        if line and column is not None and begins <= (line, column) < ends
    )
