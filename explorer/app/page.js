// What only the page can tell: where and in what order gestures began, whose a key is, and whether
// its kernel is there.

const ANSWERING = ".rx-prompt, .rx-board";
const REPEATING = ".rx-repeats, .rx-transport";
const BURST = 800; // milliseconds in which a third click still belongs to a double click

function followGestures(model, app, signal) {
  let began = { moment: null, at: -Infinity, button: null };
  let repeated = false;
  let keyDown = false;

  const aim = (event, again) => {
    const { target, timeStamp } = event;
    const repeats = target.closest(REPEATING);
    repeated = again && !(repeats && began.button === target.closest("button"));
    if (!repeated) {
      began = { moment: model.get("moment"), at: timeStamp, button: target.closest("button") };
    }
    const aimed = repeated || (target.closest(ANSWERING) && !repeats);
    const strayed = repeated && began.button && target.closest(".rx-board"); // a drawer has closed
    model.send({ aimed_at: strayed ? -1 : aimed ? began.moment : null });
  };
  const on = (type, listener) => app.addEventListener(type, listener, { capture: true, signal });

  on("mousedown", (event) => {
    keyDown = false;
    aim(event, event.detail === 2 || (event.detail > 2 && event.timeStamp - began.at < BURST));
  });
  on("touchstart", (event) => aim(event, false));
  on("keydown", (event) => {
    keyDown = true;
    if (event.key === "Enter" || event.key === " ") aim(event, event.repeat);
  });
  on("keyup", () => setTimeout(() => (keyDown = false)));
  on("click", (event) => {
    if (!event.detail && !keyDown) aim(event, false); // as from a screen reader
    // The first half of a double click has put another button under the pointer.
    const button = event.target.closest("button");
    if (repeated && button && button !== began.button) event.stopPropagation();
  });
}

// A widget holds back its newest value until the kernel has taken the one before. A click would
// overtake it, and bid 5 where the box says 500. ipywidgets has no public way to send it sooner.
function keepOrder(model, app, signal) {
  const send = () => {
    for (const widget of model.widget_manager._modelsSync?.values() ?? []) {
      if (!widget._msg_buffer) continue;
      const sent = widget.send_sync_message(widget._msg_buffer, widget._msg_buffer_callbacks);
      widget.rememberLastUpdateFor(sent);
      widget._msg_buffer = widget._msg_buffer_callbacks = null;
    }
  };
  for (const type of ["mousedown", "mouseup", "click", "change"]) {
    app.addEventListener(type, send, { capture: true, signal });
  }
}

// To JupyterLab, "m" in a menu means: make this cell Markdown. Ctrl+S and the like may pass.
function keepKeys(app, signal) {
  const mark = ({ target, ctrlKey, metaKey }) => {
    if (!app.contains(target)) return;
    target.toggleAttribute("data-lm-suppress-shortcuts", !ctrlKey && !metaKey);
  };
  addEventListener("keydown", mark, { capture: true, signal });
}

function followKernel(model, app, notice, signal) {
  const { kernel } = model.widget_manager;
  let ended = false;
  const check = () => {
    ended ||= kernel.isDisposed || /dead|restarting|terminating/.test(kernel.status);
    const gone = ended || kernel.connectionStatus !== "connected";
    app.classList.toggle("rx-gone", gone);
    notice.textContent = gone ? model.get("gone") : "";
    for (const part of app.children) part.inert = gone && !part.contains(notice);
  };
  const signals = [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed];
  for (const each of signals) each.connect(check);
  signal.addEventListener("abort", () => signals.forEach((each) => each.disconnect(check)));
}

function download({ download: name }, buffers) {
  if (!name) return;
  const href = URL.createObjectURL(new Blob(buffers, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export default {
  initialize: ({ model }) => void model.on("msg:custom", download),
  render({ model, el }) {
    const closing = new AbortController();
    const notice = el.appendChild(document.createElement("div"));
    notice.setAttribute("role", "alert");
    const attached = new ResizeObserver(() => {
      const app = el.closest(".rx-app");
      if (!app) return;
      attached.disconnect();
      model.send({ aimed_at: null });
      keepOrder(model, app, closing.signal);
      followGestures(model, app, closing.signal);
      keepKeys(app, closing.signal);
      if (model.widget_manager.kernel) followKernel(model, app, notice, closing.signal);
    });
    attached.observe(el);
    return () => {
      attached.disconnect();
      closing.abort();
    };
  },
};
