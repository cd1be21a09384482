"""A button that gives the app the whole screen. It also scrolls a new app fully into view."""

import anywidget


class FullScreen(anywidget.AnyWidget):
    # Each part is a container too, or shares of the app's width would be zoomed a second time.
    _css = """
    .rx-app:fullscreen > * { container-type: inline-size; zoom: var(--rx-zoom, 1); }
    .rx-app:fullscreen .rx-header .widget-button { padding: 0 5px; }
    """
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

        // For the back of the room, all grows for as long as the app keeps the space it needs.
        const grow = () => {
          const app = el.closest(".rx-app");
          if (!app?.matches(":fullscreen")) return app?.style.removeProperty("--rx-zoom");
          const [across, down] = app.matches(".rx-tool") ? [900, 500] : [1100, 620];
          const zoom = Math.min(innerWidth / across, innerHeight / down);
          app.style.setProperty("--rx-zoom", Math.max(zoom, 1).toFixed(2));
        };
        const events = ["fullscreenchange", "resize"];
        for (const type of events) addEventListener(type, grow);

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
        return () => {
          appearing.disconnect();
          for (const type of events) removeEventListener(type, grow);
        };
      },
    };
    """
