"""A button that gives the app the whole screen, for a projector."""

import anywidget


class FullScreen(anywidget.AnyWidget):
    # Browsers allow this only straight from a click, so it cannot go by way of the kernel.
    _esm = """
    export default {
      render({ el }) {
        const button = document.createElement("button");
        button.className = "jupyter-widgets jupyter-button widget-button";
        button.textContent = "Full screen";
        button.onclick = () =>
          document.fullscreenElement
            ? document.exitFullscreen()
            : el.closest(".rx-app").requestFullscreen();
        el.append(button);
      },
    };
    """
