"""A button that gives the app the whole screen. It also scrolls a new app fully into view."""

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

        // A cell's output starts wherever the cell ends, which leaves Play below the fold.
        // An app whose top is out of sight stays there: the person is reading something else.
        const appearing = new ResizeObserver(() => {
          if (!el.clientHeight) return;
          appearing.disconnect();
          const { top } = el.getBoundingClientRect();
          if (top < 0 || top > innerHeight) return;
          el.closest(".rx-app").scrollIntoView({ block: "nearest" });
        });
        appearing.observe(el);
        return () => appearing.disconnect();
      },
    };
    """
