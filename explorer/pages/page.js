// What every page with charts begins with. Its own script follows in the same module.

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

// Plotly writes into the figure, so it must be the caller's to spare.
function draw(box, figure) {
  figures.set(box, figure);
  const style = getComputedStyle(box);
  const clear = "rgba(0,0,0,0)";
  const layout = {
    plot_bgcolor: clear,
    ...structuredClone(figure.layout),
    font: { family: style.fontFamily, color: style.color, size: 13, ...figure.layout.font },
    paper_bgcolor: clear,
    width: box.clientWidth,
    height: box.clientHeight,
  };
  const config = { displayModeBar: false, showSendToCloud: false, showTips: false };
  // A blank label leaves an empty group, in which Plotly.react would lose the next words.
  for (const blank of box.querySelectorAll(".textpoint:empty")) blank.remove();
  return Plotly.react(box, figure.data, layout, config);
}

function onPoint(box, act) {
  // A hover that plotly has put off would lose a quick click, or send it to the point before.
  box.addEventListener("mousedown", () => Plotly.Fx.unhover(box), { capture: true });
  box.on("plotly_click", ({ points: [point] }) => act(point));
}

const redraw = () => figures.forEach((figure, box) => draw(box, figure));
addEventListener("resize", redraw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

const [data, library] = await Promise.all([unpacked("data").json(), unpacked("library").text()]);
document.head.append(make("script", { textContent: library }));
find("waiting").remove();
document.querySelector("main").hidden = false;
