
// The odds explorer: each mix of the dials' values is a case that Python has worked out.

const starts = data.dials.map((dial) => dial.start);
let chosen = [...starts];

const caseOf = (picks) =>
  data.cases[picks.reduce((at, pick, index) => at * data.dials[index].labels.length + pick, 0)];

// The chance of some endings. However unlikely the others are, it is not certain if they can happen.
function percent(endings, others) {
  const chance = sum(endings);
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  return chance >= 0.9995 && sum(others) > 0 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

const winOf = ({ wins, defeats }) => percent(wins, defeats);

// Beyond the table's last row and column, a roll no longer depends on the armies.
function rollOf({ rolls }, attackers, defenders) {
  const at = (list, armies) => list[Math.min(armies, list.length) - 1];
  return data.rolls[at(at(rolls, attackers), defenders)];
}

// The chances of 1, 2... attackers left, and the same for defenders.
function endings(rules, attackers, defenders) {
  const passes = Array.from({ length: attackers + 1 }, () => new Float64Array(defenders + 1));
  passes[attackers][defenders] = 1;
  for (let a = attackers; a > 0; a--) {
    for (let d = defenders; d > 0; d--) {
      const moves = rollOf(rules, a, d).moves.filter(([lost, killed]) => lost || killed);
      const decisive = sum(moves.map((move) => move[2]));
      for (const [lost, killed, p] of moves) passes[a - lost][d - killed] += (passes[a][d] * p) / decisive;
    }
  }
  return { wins: passes.slice(1).map((row) => row[0]), defeats: [...passes[0].slice(1)] };
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const meanLeft = (chances) => sum(chances.map((chance, index) => chance * (index + 1)));

function endingsFigure({ wins, defeats }) {
  const figure = structuredClone(data.endings);
  const visible = Math.max(...wins, ...defeats) / 1e4;
  figure.data.forEach((bars, side) => {
    const chances = side ? wins : defeats;
    const left = chances.map((_, index) => index + 1).filter((n) => chances[n - 1] >= visible);
    bars.name = `${bars.name.split(":")[0]}: ${percent(chances, side ? defeats : wins).replace("<", "&lt;")}`;
    bars.x = left.map((n) => (side ? n : -n));
    bars.y = left.map((n) => chances[n - 1]);
    bars.customdata = left;
  });
  const places = figure.data.flatMap((bars) => bars.x);
  const [low, span] = [Math.min(...places), Math.max(...places) - Math.min(...places)];
  const step = [1, 2, 5, 10, 20].find((size) => span <= size * 12);
  const ticks = [...Array(span + 1).keys()].map((n) => n + low).filter((n) => n && n % step === 0);
  Object.assign(figure.layout.xaxis, { tickvals: ticks, ticktext: ticks.map(Math.abs) });
  figure.layout.title.text = `How ${wins.length} v ${defeats.length} ends`;
  return figure;
}

function battle(rules) {
  const [attackers, defenders] = armies.map((slider) => Number(slider.value));
  const result = endings(rules, attackers, defenders);
  const win = winOf(result);
  const first = caseOf(starts);
  const before = first.error ? win : winOf(endings(first, attackers, defenders));
  const losses = [attackers - meanLeft(result.wins), defenders - meanLeft(result.defeats)];
  const [mine, theirs] = losses.map((lost) => Math.abs(lost).toFixed(2));
  return {
    words: [
      `${attackers} v ${defenders}: the attacker wins `,
      make("b", {}, win),
      before === win ? "." : ` (it was ${before}).`,
      ` Expected losses: attacker ${mine}, defender ${theirs}.`,
    ],
    charts: [rules.figure, endingsFigure(result), rollOf(rules, attackers, defenders).figure],
  };
}

async function paint() {
  const rules = caseOf(chosen);
  keys.forEach((row, dial) => row.forEach((key, at) => key.setAttribute("aria-pressed", at === chosen[dial])));
  for (const slider of armies) slider.nextSibling.value = slider.value;
  find("charts").style.visibility = rules.error ? "hidden" : "";
  if (rules.error) return find("headline").replaceChildren(rules.error);
  const { words, charts } = data.rolls ? battle(rules) : { words: [rules.headline], charts: [rules.figure] };
  find("headline").replaceChildren(...words);
  await Promise.all(charts.map((chart, index) => draw(boxes[index], structuredClone(chart))));
}

function field(title, help, ...controls) {
  const parts = [make("legend", {}, title), make("div", { className: "bar" }, ...controls)];
  find("dials").append(make("fieldset", {}, ...parts, make("small", {}, help)));
}

function choose(picks) {
  chosen = picks;
  paint();
}

const sides = { Attackers: "Without the army that stays behind.", Defenders: "" };
const armies = Object.entries(data.rolls ? sides : {}).map(([title, help]) => {
  const slider = make("input", { type: "range", min: 1, max: data.most, value: 10, ariaLabel: title, oninput: paint });
  field(title, help, slider, make("output"));
  return slider;
});
const keys = data.dials.map(({ title, help, labels }, dial) => {
  const row = labels.map((label, at) =>
    make("button", { type: "button", onclick: () => choose(chosen.with(dial, at)) }, label),
  );
  field(title, help, ...row);
  return row;
});
find("dials").append(make("button", { type: "button", onclick: () => choose([...starts]) }, "Reset the rules"));
const boxes = Array.from({ length: data.rolls ? 3 : 1 }, () => make("div", { className: "plot" }));
find("charts").append(...boxes);
await paint();
if (data.rolls) {
  // The table is drawn by the first case that has no error, which may not be the first one shown.
  await draw(boxes[0], structuredClone(caseOf(chosen).figure ?? data.cases.find((each) => each.figure).figure));
  onPoint(boxes[0], (point) => {
    [armies[0].value, armies[1].value] = [point.y, point.x];
    paint();
  });
}
