"""Small ipywidgets in the app's style, and their disposal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as w
from ipywidgets.widgets.trait_types import InstanceDict

from explorer.app.session import Session
from explorer.core.params import Param
from explorer.core.words import humanised
from explorer.draw.spec import look


class _Bare(w.DOMWidget):
    """Styled by class alone. A widget's own layout and style are two more widgets to send."""

    layout = InstanceDict(w.Layout, allow_none=True).tag(sync=True, **w.widget_serialization)
    style = None

    def _layout_default(self) -> None:
        return None


_Box, _Button, _Checkbox, _Dropdown, _FloatSlider, _HTML, _IntSlider = (
    type(kind.__name__, (_Bare, kind), {})
    for kind in (w.Box, w.Button, w.Checkbox, w.Dropdown, w.FloatSlider, w.HTML, w.IntSlider)
)


def styled(widget: Any, *classes: str) -> Any:
    widget._dom_classes = (*widget._dom_classes, *classes)
    return widget


def row(*children: Any, css: str = "") -> Any:
    """Widgets side by side, wrapping when there is no room."""
    return _Box(children, _dom_classes=("rx-row", *css.split()))


def column(*children: Any, css: str = "") -> Any:
    return _Box(children, _dom_classes=("rx-column", *css.split()))


def html(markup: str = "", css: str = "") -> Any:
    """Markup. Pass users' text through `safe` first."""
    return _HTML(markup, _dom_classes=tuple(css.split()))


def safe(value: object) -> str:
    """Text as HTML. A dollar sign gets a span of its own, so that MathJax never pairs two."""
    return escape(str(value)).replace("$", "<span>$</span>")


def badge(seat: int | None, name: str) -> str:
    """A player's symbol and name, as HTML."""
    return f'<span style="color:{look(seat).colour}">{look(seat).glyph}</span>&nbsp;{safe(name)}'


def button(
    session: Session, label: str, on_click: Callable[[], object], primary: bool = False, **more: Any
) -> Any:
    made = _Button(description=label, button_style="primary" if primary else "", **more)
    made.on_click(session.gesture(lambda _: on_click()))
    return made


def watch(session: Session, widget: Any, on_change: Callable[[Any], object]) -> Any:
    """Call `on_change(value)` when a person changes the widget, but not within `quietly`."""
    guarded = session.action(on_change)

    def changed(change: Any) -> None:
        if not getattr(widget, "_quiet", False) and not _same(change["old"], change["new"]):
            guarded(change["new"])

    widget.observe(changed, "value")
    return widget


@contextmanager
def quietly(widget: Any) -> Iterator[Any]:
    """Set a watched widget from code."""
    widget._quiet = True
    try:
        yield widget
    finally:
        widget._quiet = False


def dropdown(options: Iterable[tuple[str, Any]], value: Any = None, label: str = "") -> Any:
    chosen = {} if value is None else {"value": value}
    return _Dropdown(options=list(options), description=label, **chosen)


def offer(menu: Any, options: Iterable[tuple[str, Any]]) -> None:
    """Give a menu other options, and keep its choice if that is among them."""
    options, chosen = tuple(options), menu.value
    if options != tuple(menu.options):
        values = [value for _, value in options]
        with quietly(menu):
            menu.options = options
            menu.value = chosen if chosen in values else next(iter(values), None)


def slider(label: str, value: int, low: int, high: int) -> Any:
    return _IntSlider(value, min=low, max=high, description=label)


def param_input(param: Param, value: Any, label: str = "") -> Any:
    """The control that suits a parameter."""
    if param.choices:
        return dropdown(((humanised(str(each)), each) for each in param.choices), value, label)
    if isinstance(param.default, bool):
        return _Checkbox(value, description=label, indent=False)
    if isinstance(param.default, str):
        return w.Text(value, description=label, continuous_update=False)
    low, high = param.low or 0, param.high or 0
    if isinstance(param.default, int):
        return _IntSlider(value, min=low, max=high, step=1, description=label)
    step = param.step or (0.01 if high - low <= 2 else 0.1)
    made = _FloatSlider(min=low, max=high, step=step, description=label)
    set_value(made, value)
    return made


def set_value(widget: Any, value: Any) -> None:
    """Set a control from code, without calling its watcher."""
    with quietly(widget):
        if isinstance(widget, w.FloatSlider):
            # The page snaps a value to the slider's steps and sends that back as a person's move.
            steps = (widget.step, *(10.0**-digits for digits in range(2, 11)))
            step = next((s for s in steps if _is_whole((value - widget.min) / s)), steps[-1])
            digits = len(f"{step:.10f}".rstrip("0").partition(".")[2])
            widget.step, widget.readout_format = step, f".{digits}f"
        if not _same(widget.value, value):
            widget.value = value


def _is_whole(steps: float) -> bool:
    return abs(steps - round(steps)) < 1e-6


def _same(old: Any, new: Any) -> bool:
    """Equal, or apart only by the page's rounding, as 0.8 and 0.7999999999999999 are."""
    return abs(old - new) < 1e-10 if type(old) is type(new) is float else bool(old == new)


def dispose(widget: Any) -> None:
    """Close a widget and all inside it. Merely dropping one leaks it, here and in the page."""
    for part in (
        *getattr(widget, "children", ()),
        *map(widget._trait_values.get, ("layout", "style")),
    ):
        if part is not None:
            dispose(part)
    widget.close()


def refill(box: Any, children: Sequence[Any]) -> None:
    """Give a box new children, and close those that it had."""
    old, box.children = box.children, tuple(children)
    for child in old:
        if child not in box.children:
            dispose(child)


def show(widget: Any, visible: bool) -> None:
    if widget.layout:
        widget.layout.display = None if visible else "none"
    elif not visible:
        widget.layout = {"display": "none"}
