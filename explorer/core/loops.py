"""A limit on a user's `while` loops, since one that never calls the table would hang for ever."""

import ast
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import chain, repeat
from types import CodeType

from explorer.core.errors import RulesError
from explorer.core.sources import compiled_like, definition

MOST_LAPS = 10_000_000
LAPS = "<laps>"  # the global under which limited code finds `laps`; no source can name it


def limited(code: CodeType) -> CodeType | None:
    """The code with a count of each loop's laps, if it has a `while` and its source is at hand."""
    node = definition(code)
    if node is None or not any(isinstance(each, ast.While) for each in ast.walk(node)):
        return None
    twin = compiled_like(ast.fix_missing_locations(_Counting().visit(deepcopy(node))), code)
    return twin if twin.co_freevars == code.co_freevars else None


class _Counting(ast.NodeTransformer):
    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        """`lap = laps(line)` goes before the loop, and `lap()` first within it."""
        lap = f"<lap {loop.lineno}>"
        count = ast.Call(ast.Name(LAPS, ast.Load()), [ast.Constant(loop.lineno)], [])
        step = ast.Expr(ast.Call(ast.Name(lap, ast.Load()), [], []))
        self.generic_visit(loop)
        loop.body.insert(0, ast.copy_location(step, loop))
        return [ast.copy_location(ast.Assign([ast.Name(lap, ast.Store())], count), loop), loop]


def laps(line: int) -> Callable[[], None]:
    """A function that raises once it has been called too often."""
    return chain(repeat(None, MOST_LAPS), _endless(line)).__next__


def _endless(line: int) -> Iterator[None]:
    yield
    raise RulesError(
        f"The while loop in line {line} went round {MOST_LAPS:,} times. See that it can end."
    )
