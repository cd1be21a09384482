
// The replay: frames are rebuilt from the patches of patches.py, sharing whatever did not change.

const [SET, KEYS, ITEMS] = [0, 1, 2];

class Line {
  constructor(numbers) {
    this.numbers = numbers;
  }
}

function patched(old, [kind, first, second]) {
  if (kind === SET) return first;
  if (kind === KEYS) {
    const fresh = old?.constructor === Object ? { ...old } : {};
    for (const [key, patch] of Object.entries(first)) fresh[key] = patched(fresh[key], patch);
    for (const key of second) delete fresh[key];
    return fresh;
  }
  if (kind === ITEMS) {
    const fresh = Array.isArray(old) ? old.slice(0, first) : [];
    for (const [at, patch] of Object.entries(second)) fresh[at] = patched(fresh[at], patch);
    return fresh;
  }
  return new Line(first);
}

// A copy that plotly may write into, with its lines put together again.
function whole(value) {
  if (value instanceof Line) return value.numbers.flatMap((number) => data.pieces[number]);
  if (Array.isArray(value)) return value.map(whole);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, whole(item)]));
}

const frames = [];
for (const patch of data.patches) frames.push(patched(frames.at(-1), patch));
const last = frames.length - 1;
const LOG_LINES = 80;
let position = 0;
let pinned = null; // a board that the viewer chose; otherwise the one being played on
let clock = 0;
let painting = 0;

function standings(frame) {
  const rows = data.players.map(({ name, glyph, colour }, seat) => {
    const badge = make("span", { style: `color: ${colour}` }, `${glyph} `);
    const state = frame.out[seat] ? "out" : seat === frame.seat ? "moving" : "";
    const cells = frame.standings[seat].map((figure) => make("td", {}, figure));
    return make("tr", { className: state }, make("th", {}, badge, name), ...cells);
  });
  find("players").tBodies[0].replaceChildren(...rows);
}

function log(frame) {
  const since = position ? frames[position - 1].step : -1;
  const lines = [];
  const oldest = Math.max(Math.min(frame.step - LOG_LINES, since + 1), 0);
  for (let step = frame.step; step >= oldest; step--) {
    lines.push(make("div", { className: step > since ? "now" : "" }, data.sentences[step]));
  }
  find("log").replaceChildren(...lines);
  find("log").scrollTop = 0;
}

async function paint() {
  painting = 0;
  const frame = frames[position];
  const board = pinned ?? frame.active;
  const stage = frame.round ? `Round ${frame.round}` : "Set-up";
  const [step, steps] = [frame.step, frames[last].step].map((n) => n.toLocaleString("en"));
  find("where").textContent = `${stage}, step ${step} of ${steps}`;
  find("sentence").textContent = data.sentences[frame.step];
  tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", index === board));
  find("follow").checked = pinned === null;
  standings(frame);
  log(frame);
  const history = whole(data.history);
  Object.assign(history.layout.shapes[0], { x0: frame.round, x1: frame.round });
  await Promise.all([draw(find("board"), whole(frame.boards[board])), draw(find("history"), history)]);
  find("board").dataset.step = frame.step;
}

function go(to) {
  position = find("scrubber").value = Math.max(0, Math.min(to, last));
  if (position === last) play(false);
  painting ||= requestAnimationFrame(paint); // frames that were scrubbed past are never drawn
}

function move(direction, stop) {
  let to = position + direction;
  while (stop && to > 0 && to < last && !frames[to].ends.includes(stop)) to += direction;
  go(to);
}

function play(on) {
  clearInterval(clock);
  clock = on ? setInterval(() => move(1), Number(find("pace").value)) : 0;
  find("play").textContent = on ? "Pause" : "Play";
  if (on && position === last) go(0);
}

function pin(board) {
  pinned = board;
  go(position);
}

const tabs = data.boards.map((title, index) => make("button", { onclick: () => pin(index) }, title));
find("tabs").prepend(...tabs);
find("tabs").hidden = tabs.length < 2;
find("follow").onchange = ({ target }) => pin(target.checked ? null : frames[position].active);
find("players").tHead.rows[0].append(...data.columns.map((column) => make("th", {}, column)));
for (const key of document.querySelectorAll("[data-by]")) {
  key.onclick = () => move(Number(key.dataset.by), key.dataset.stop);
}
find("play").onclick = () => play(!clock);
find("pace").onchange = () => play(Boolean(clock));
Object.assign(find("scrubber"), { max: last, oninput: ({ target }) => go(Number(target.value)) });
addEventListener("keydown", ({ key, target }) => {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (direction && !target.matches("#scrubber, select")) move(direction);
});
await paint();
onPoint(find("history"), (point) => go(frames.findLastIndex((frame) => frame.round <= point.x)));
