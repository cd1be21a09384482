"""The one upward link: a result's `.figure()` reaches `figures`, which loads only then."""

from importlib import import_module
from typing import Any


def draw(result: object, /, **options: Any) -> Any:
    """The plotly figure of a result, from the function registered for its type."""
    return import_module("explorer.figures").figure_of(result, **options)
