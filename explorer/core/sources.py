"""A function's code, in forms that do not depend on where it stands or how it is laid out."""

import __future__

import ast
import dis
import linecache
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from textwrap import dedent
from types import CodeType
from typing import NamedTuple

Definition = ast.FunctionDef | ast.Lambda

# What the compiler varies with the lines and statements round a function.
_IDLE = {"NOP", "PUSH_NULL", "EXTENDED_ARG", "COPY_FREE_VARS"}
_ALIKE = {"LOAD_METHOD": "LOAD_ATTR", "LOAD_DEREF": "LOAD_GLOBAL"}
_NOT_RUN = {"annotation", "returns", "type_comment", "kind", "ctx"}


class Written(NamedTuple):
    text: str
    syntax: str  # the same under every Python, whatever the comments, docstrings and spacing


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of this code, and of the functions inside it."""
    yield from dis.get_instructions(code)
    for inner in _inside(code):
        yield from instructions(inner)


def _inside(code: CodeType) -> list[CodeType]:
    return [each for each in code.co_consts if isinstance(each, CodeType)]


def compiled(code: CodeType) -> str:
    """The operations, which are known even without the source, but differ between Pythons."""
    kept = [each for each in dis.get_instructions(code) if each.opname not in _IDLE]
    offsets = [each.offset for each in kept]

    def argument(each: dis.Instruction) -> object:
        value = code.co_consts[each.arg or 0] if each.opcode in dis.hasconst else each.argval
        if each.opcode in dis.hasjrel:
            return bisect_left(offsets, value)
        if isinstance(value, frozenset):
            return sorted(map(repr, value))
        return compiled(value) if isinstance(value, CodeType) else value

    steps = [(_ALIKE.get(each.opname, each.opname), argument(each)) for each in kept]
    return repr((code.co_varnames[: code.co_argcount], steps))


def written(code: CodeType) -> Written | None:
    """The source that this code was compiled from, if that is still to be had."""
    found = _source(code, code.co_filename)
    return found and found[1]


def definition(code: CodeType) -> Definition | None:
    """That source as a tree, which is shared and must not be changed."""
    found = _source(code, code.co_filename)
    return found and found[0]


@lru_cache(maxsize=1024)
def _source(code: CodeType, file: str) -> tuple[Definition, Written] | None:
    linecache.checkcache(file)
    text = "".join(linecache.getlines(file))
    with suppress(SyntaxError, ValueError, RecursionError):
        for node in _definitions(text).get(code.co_firstlineno, ()):
            # Lambdas can share a line, and a file can have been edited since it was run.
            if compiled(compiled_like(node, code)) == compiled(code):
                source = ast.get_source_segment(text, node, padded=True) or ""
                names = [each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)]
                return node, Written(dedent(source).strip(), repr((names, _syntax(node.body))))
    return None


@lru_cache(maxsize=8)
def _definitions(text: str) -> dict[int, list[Definition]]:
    by_line: dict[int, list[Definition]] = {}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, Definition):
            first = [*getattr(node, "decorator_list", ()), node][0]
            by_line.setdefault(first.lineno, []).append(node)
    return by_line


def compiled_like(node: Definition, like: CodeType) -> CodeType:
    """The code of a definition, with the same variables round it as `like` has. It is not run."""
    module = ast.parse(f"def outer({', '.join(like.co_freevars)}): pass")
    statement = ast.copy_location(ast.Expr(node), node) if isinstance(node, ast.Lambda) else node
    vars(module.body[0])["body"] = [statement]
    flags = like.co_flags & __future__.annotations.compiler_flag
    code = compile(module, like.co_filename, "exec", flags, dont_inherit=True)
    return _inside(_inside(code)[0])[-1]


def _syntax(node: object) -> object:
    """As `ast.dump`, whose form changes from one Python to the next."""
    if isinstance(node, list):
        return [_syntax(each) for each in node if not _is_remark(each)]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):  # some Pythons put empty pieces in
        return "f", _syntax([each for each in node.values if getattr(each, "value", None) != ""])
    if not isinstance(node, ast.AST):
        return node
    fields = sorted((name, value) for name, value in ast.iter_fields(node) if name not in _NOT_RUN)
    return type(node).__name__, [(name, _syntax(value)) for name, value in fields if value]


def _is_remark(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
