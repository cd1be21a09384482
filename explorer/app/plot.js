// Draws a plain plotly figure. plotly.js comes from the kernel, once per page.
// It follows draw/sizing.js in the same module.

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
};

function library(model, closed) {
  // Another plot may have asked already, but its kernel can be gone, so do not wait for ever.
  const page = (window.rulesExplorerPlotly ??= { askedAt: -Infinity });
  page.ready ??= new Promise((resolve) => (page.resolve = resolve));
  const ask = () => {
    if (page.received || closed.aborted) return clearInterval(retry);
    if (performance.now() - page.askedAt < 15000) return;
    page.askedAt = performance.now();
    model.send({ type: "library" });
  };
  const retry = setInterval(ask, 2000);
  ask();
  return page.ready;
}

function install(buffer) {
  const page = window.rulesExplorerPlotly;
  if (page.received) return;
  page.received = true;
  // Hiding `define` keeps require.js, where a page has it, from capturing the bundle.
  const parts = ["(function (define) {", buffer, "\n}).call(window);"];
  const script = document.createElement("script");
  script.src = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  script.onload = () => {
    URL.revokeObjectURL(script.src);
    page.resolve(window.Plotly);
  };
  document.head.append(script);
}

function patched(old, { set, drop }) {
  const fresh = { ...old, ...set };
  for (const key of drop) delete fresh[key];
  return fresh;
}

export default () => {
  let figure = null;
  let version = 0;
  let loading = null;
  const painters = new Set();

  return {
    initialize({ model }) {
      setTimeout(() => painters.size || model.send({ type: "unseen" }), 1500);
      model.on("msg:custom", (message, buffers) => {
        if (message.type === "library") return install(buffers[0]);
        if (message.after && message.after !== version) return model.send({ type: "figure" });
        const patch = JSON.parse(new TextDecoder().decode(buffers[0]));
        const old = message.after ? figure : { data: [], layout: {} };
        figure = {
          data: patch.data.map((trace, index) => patched(old.data[index], trace)),
          layout: patched(old.layout, patch.layout),
        };
        version = message.version;
        for (const paint of painters) paint();
      });
      // Asked for now, the library loads while the kernel is still making the other widgets.
      const closing = new AbortController();
      loading = library(model, closing.signal);
      return () => closing.abort();
    },

    render({ model, el }) {
      const plot = document.createElement("div");
      el.classList.add("rx-canvas");
      el.append(plot);
      let Plotly = null;
      let frame = 0;
      let shown = null; // the figure last drawn, and the size and look that it was drawn in

      const draw = () => {
        frame = 0;
        if (!Plotly || !figure || !el.clientWidth || !el.clientHeight) return;
        const style = getComputedStyle(el);
        const zoom = Number(style.getPropertyValue("--rx-zoom")) || 1;
        const look = [el.clientWidth, el.clientHeight, zoom, style.fontFamily, style.color].join();
        if (shown?.look === look && shown.figure === figure) return;
        const first = !shown;
        shown = { figure, look };
        const { traces, layout } = sized(figure, el.clientWidth, el.clientHeight, { least: 0.8, zoom });
        layout.font = { family: style.fontFamily, color: style.color, ...layout.font };
        layout.paper_bgcolor = "rgba(0,0,0,0)";
        layout.plot_bgcolor ??= "rgba(0,0,0,0)";
        const drawn = version;
        // Style sheets find a trace by its uid, which a trace without one could otherwise inherit.
        traces.forEach((trace, at) => (trace.uid ??= `t${at}`));
        // A blank label leaves an empty group, in which Plotly.react would lose the next words.
        for (const blank of plot.querySelectorAll(".textpoint:empty")) blank.remove();
        Plotly.react(plot, traces, layout, CONFIG).then(() => {
          if (el.parentElement) el.parentElement.dataset.version = drawn;
        });
        if (!first) return;
        setTimeout(() => model.send({ type: "drawn" }));
        // Plotly puts off a hover that closely follows another, and a quick click is then lost or
        // lands on the place before. With no hover pending, it looks afresh where the click is.
        plot.addEventListener("mousedown", () => Plotly.Fx.unhover(plot), { capture: true });
        plot.on("plotly_click", ({ points: [point] }) =>
          model.send({ type: "click", place: point.customdata ?? [point.x, point.y] }),
        );
      };
      // One draw per frame, of the newest figure: steps that were scrubbed past are dropped.
      const paint = () => (frame ||= requestAnimationFrame(draw));

      painters.add(paint);
      const resizing = new ResizeObserver(paint);
      resizing.observe(el);
      const theming = new MutationObserver(() => setTimeout(paint, 500));
      theming.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
      if (!figure) model.send({ type: "figure" });
      loading.then((loaded) => {
        Plotly = loaded;
        paint();
      });

      return () => {
        painters.delete(paint);
        resizing.disconnect();
        theming.disconnect();
        cancelAnimationFrame(frame);
        Plotly?.purge(plot);
      };
    },
  };
};
