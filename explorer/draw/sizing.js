// A figure's text and symbols, sized for its box. The app and the offline pages share this.

// Plotly writes into what it is given. Arrays stay shared, so that it can skip unchanged ones.
function copied(value) {
  if (Array.isArray(value) || value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copied(item)]));
}

function grow(part, factor) {
  if (part?.size) part.size = part.size.map?.((size) => size * factor) ?? part.size * factor;
}

function growFonts(layout, factor) {
  for (const [key, part] of Object.entries(layout)) {
    if (key.endsWith("font")) grow(part, factor);
    else if (part && typeof part === "object" && key !== "annotations") growFonts(part, factor);
  }
}

// A copy of the figure for plotly. A board may name the room that its text and symbols were sized
// for: they grow with it, and shrink as far as `least`. All others grow by `zoom`.
function sized(figure, width, height, { least, zoom = 1 }) {
  const layout = { ...structuredClone(figure.layout), width, height };
  const room = layout.meta?.drawn_for;
  const factor = room ? Math.max(Math.min(width / room[0], height / room[1]), least) : zoom;
  delete layout.meta; // given an object here, Plotly.react missed changes of text
  layout.font = { size: 12, ...layout.font };
  growFonts(layout, zoom);
  for (const side of "lrtb") if (layout.margin?.[side]) layout.margin[side] *= zoom;
  if (factor > 1 && layout.hoverdistance) layout.hoverdistance = Math.round(layout.hoverdistance * factor);
  for (const note of layout.annotations ?? []) {
    for (const key of ["yshift", "standoff", "startstandoff"]) if (note[key]) note[key] *= factor;
    grow(note.font, factor);
  }
  const traces = figure.data.map(copied);
  for (const trace of factor === 1 ? [] : traces) [trace.textfont, trace.marker].forEach((part) => grow(part, factor));
  return { traces, layout };
}

