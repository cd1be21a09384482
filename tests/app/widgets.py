"""Using the app without a browser, as a person would: by what is in sight."""

import html
import re

import ipywidgets as w


def inside(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from inside(child)


def in_sight(widget):
    if not (widget.layout and widget.layout.display == "none"):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from in_sight(child)


def find(app, css):
    return next(each for each in inside(app) if css in each._dom_classes)


def button(app, label):
    buttons = (each for each in in_sight(app) if isinstance(each, w.Button))
    return next((each for each in buttons if label in (each.description, each.tooltip)), None)


def press(app, *labels):
    for label in labels:
        button(app, label).click()


def control(app, css):
    kinds = (w.IntSlider, w.FloatSlider, w.Dropdown, w.Checkbox, w.Select, w.Text)
    return next(each for each in inside(find(app, css)) if isinstance(each, kinds))


def choose(app, css, label):
    control(app, css).label = label


def words(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup)).replace("\xa0", " ")


def text(app, css):
    return " ".join(words(e.value) for e in inside(find(app, css)) if isinstance(e, w.HTML))


def go_back_to(app, part):
    """Open the newest game of the history that has these words in its label."""
    press(app, "History")
    menu = control(app, "rx-games-list")
    menu.label = next(label for label, _ in menu.options if part in label)
    press(app, "Go back to this game")
