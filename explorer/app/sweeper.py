"""Frees the page's memory of the widgets that the app has closed.

JupyterLab 4.7 keeps every comm that was ever opened, and through its handlers a closed widget's
model, views and elements. Giving a closed comm idle handlers lets those go.
"""

import anywidget
import ipywidgets as w
from traitlets import Unicode


class Sweeper(anywidget.AnyWidget):
    """Follows a box and all that comes to be inside it. It is never shown."""

    box = Unicode().tag(sync=True)
    _esm = """
    const followed = new WeakSet();
    const idle = () => {};

    function follow(model) {
      if (!model?.comm || followed.has(model)) return;
      followed.add(model);
      const { comm } = model;
      model.once("comm:close", () => {
        comm.on_close(idle);
        comm.on_msg(idle);
      });
      const descend = () =>
        ["children", "layout", "style"].flatMap((part) => model.get(part)).forEach(follow);
      model.on("change:children change:layout", descend);
      descend();
    }

    export default {
      initialize({ model }) {
        model.widget_manager.get_model(model.get("box")).then(follow);
      },
    };
    """

    def __init__(self, box: w.Box) -> None:
        super().__init__(box=box.model_id)
