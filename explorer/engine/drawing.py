"""The one upward link: `.figure()` reaches `figures` and `.widget()` `widgets`, loaded then."""

from importlib import import_module
from typing import Any


def draw(result: object, /, **options: Any) -> Any:
    """The plotly figure of a result, from the function registered for its type."""
    return import_module("explorer.figures").figure_of(result, **options)


def wire(result: object, /, **options: Any) -> Any:
    """A small widget that starts from a result, and works it out again as its inputs move."""
    return import_module("explorer.widgets.lessons").widget_of(result, **options)


def plates(rules: object) -> Any:
    """A rulebook's map and tables of odds, as parts of a page."""
    return import_module("explorer.figures.rulebook").plates(rules)
