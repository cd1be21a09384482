// What every page with charts begins with. In its module, draw/sizing.js comes before this, and its
// own script after.

const find = (id) => document.getElementById(id);

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function unpacked(id) {
  const bytes = Uint8Array.from(atob(find(id).textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

const figures = new Map();

function draw(box, figure) {
  figures.set(box, figure);
  const style = getComputedStyle(box);
  const { traces, layout } = sized(figure, box.clientWidth, box.clientHeight, { least: 0.55 });
  layout.font = { family: style.fontFamily, color: style.color, size: 13, ...figure.layout.font };
  layout.paper_bgcolor = "rgba(0,0,0,0)";
  layout.plot_bgcolor ??= layout.paper_bgcolor;
  const config = { displayModeBar: false, showSendToCloud: false, showTips: false };
  // A blank label leaves an empty group, in which Plotly.react would lose the next words.
  for (const blank of box.querySelectorAll(".textpoint:empty")) blank.remove();
  return Plotly.react(box, traces, layout, config);
}

function onPoint(box, act) {
  // A hover that plotly has put off would lose a quick click, or send it to the point before.
  box.addEventListener("mousedown", () => Plotly.Fx.unhover(box), { capture: true });
  box.on("plotly_click", ({ points: [point] }) => act(point));
}

const redraw = () => figures.forEach((figure, box) => draw(box, figure));
addEventListener("resize", redraw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

// The page takes the shape of a sheet before the browser measures it. In the middle of printing,
// Chrome says once that the medium is no longer print, which must not undo that.
let printing = false;
function fitMedium() {
  document.documentElement.classList.toggle("paper", printing || matchMedia("print").matches);
  redraw();
}
for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    printing = type === "beforeprint";
    fitMedium();
  });
}
matchMedia("print").addEventListener("change", fitMedium);

const [data, library] = await Promise.all([unpacked("data").json(), unpacked("library").text()]);
document.head.append(make("script", { textContent: library }));
find("waiting").remove();
document.querySelector("main").hidden = false;
