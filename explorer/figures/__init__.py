"""State or a table in, a plotly figure out.

Figures are built as plain dicts, which the app can send without plotly's slow validation.
`figure_of` wraps one in a `go.Figure` for use outside the app.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from explorer.figures.spec import as_figure, spec_of


@cache
def _register_all() -> None:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")


def figure_of(result: object, /, **options: Any) -> Any:
    _register_all()
    return as_figure(spec_of(result, **options))
