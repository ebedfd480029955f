// Drawing a seed, by pointer or by keyboard. Each stroke is a step at once, with no wait for lifegif.

import { $, arrows, zoomKeys } from "./dom.js";
import { follow } from "./gestures.js";
import { fail } from "./messages.js";
import { hasBoard, plainPaper, toRLE } from "./rle.js";
import { ask, latest } from "./server.js";
import { Sheet, bounds, centredOn, moved } from "./sheet.js";
import { changed, get, replace, seedFlags, step, unsetAll, watch } from "./state.js";

const canvas = $("#editor");
const sheet = new Sheet();
const nextCall = latest();

const papers = new WeakMap(); // by step: the cells, with their rule and board

let shown = step();
let paper = plainPaper; // that step's. With no cells, it cannot be drawn on.
let refit;
let cursor;
let stamp;
let stroke;

const tool = () => $("[name=tool]:checked").value;
// A finger cannot hover, so a stamp waits in the middle of the paper.
const paint = () => canvas.hidden || sheet.paint(cursor ?? (stamp && sheet.centre.map(Math.floor)), stamp);
const cellAt = event => sheet.placeOf(event).map(Math.floor);
const tell = (text = "") => $("#draw-note").textContent = text;
const locked = () => canvas.ariaBusy === "true" || !paper.cells;
const spell = cells => cells.map(String).sort().join(" ");

export function showEditor(on) {
  if (canvas.hidden !== on) return;
  canvas.hidden = !on;
  $("#stage").classList.toggle("drawing", on);
  refit = true;
  if (on) load();
}

export async function holdStamp(pattern) {
  try {
    const reply = await ask("cells", { settings: [{ name: "pattern", values: [pattern] }] });
    if (tool() === pattern) stamp = reply.paper.cells;
    canvas.dataset.tool = tool();
    paint();
  } catch (error) {
    fail(error);
  }
}

async function load() {
  const wanted = step(), signal = nextCall();
  stroke = undefined;
  canvas.ariaBusy = true;
  try {
    if (!papers.has(wanted)) papers.set(wanted, (await ask("cells", wanted, signal)).paper);
    show(wanted, papers.get(wanted));
  } catch (error) {
    if (signal.aborted) return;
    show(wanted, wanted.drawing && wanted.drawing === shown.drawing ? paper : { ...plainPaper, note: error.message });
  }
}

function show(next, nextPaper) {
  // The paper stays where it is, though each drawing counts its cells from its own corner.
  const shift = shown.origin.map((n, i) => n - next.origin[i]), cells = nextPaper.cells ?? [];
  sheet.pan(...shift);
  cursor &&= moved([cursor], ...shift)[0];
  // An undo changes few cells, and should not move the window. Another seed should.
  refit ||= !(shown.drawing && next.drawing) && cells.length > 0 && !cells.some(([x, y]) => sheet.has([x - shift[0], y - shift[1]]));
  [shown, paper, sheet.board] = [next, nextPaper, nextPaper.board];
  sheet.cells = cells;
  if (refit) sheet.fit();
  [refit, canvas.ariaBusy] = [false, false];
  tell(paper.note);
  paint();
}

// commit makes a step of the sheet's cells, if they have changed.
function commit() {
  if (paper.cells && spell(sheet.cells) === spell(paper.cells)) return paint();
  // RLE that starts at the origin needs no line to say where it is.
  const anchored = hasBoard(paper) || get("view") || get("end-view");
  const { x, y } = anchored ? { x: 0, y: 0 } : bounds(sheet.cells);
  const cells = x || y ? moved(sheet.cells, -x, -y) : sheet.cells;
  // The RLE has the outcome of the flags that made and placed the old seed.
  const next = { ...changed(unsetAll([...seedFlags, "edges", "board", "rotate", "flip"])), drawing: toRLE(cells, paper), origin: moved([shown.origin], x, y)[0] };
  papers.set(next, { ...paper, cells, note: "" });
  replace(next);
}

// press uses the tool at the cursor, and returns what a stroke from there should leave.
function press() {
  const alive = tool() !== "eraser" && (Boolean(stamp) || !sheet.has(cursor));
  for (const cell of stamp ? centredOn(stamp, cursor) : [cursor]) sheet.put(cell, alive);
  return alive;
}

function drawLine([x, y], [toX, toY], alive) {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  for (let i = 1; i <= steps; i++) sheet.put([x + Math.round((toX - x) * i / steps), y + Math.round((toY - y) * i / steps)], alive);
}

// turn maps the stamp, or else the drawing about its middle.
function turn(map) {
  if (locked()) return;
  if (stamp) {
    stamp = stamp.map(map);
  } else {
    const b = bounds(sheet.cells), turned = centredOn(sheet.cells.map(map), [b.x + Math.floor(b.w / 2), b.y + Math.floor(b.h / 2)]);
    if (turned.every(cell => sheet.onBoard(cell))) sheet.cells = turned;
    else tell("the drawing would not fit its board that way round");
  }
  commit();
}

const rotate = () => turn(([x, y]) => [0 - y, x]);
const flip = () => turn(([x, y]) => [0 - x, y]);

function zoom(factor, about) {
  sheet.zoom(factor, about);
  paint();
}

const pan = (from, to) => sheet.pan(...sheet.placeOf(from).map((n, i) => n - sheet.placeOf(to)[i]));

function point(at) {
  cursor = cellAt(at);
  paint();
}

follow(canvas, {
  hover: point,
  press(event) {
    cursor = cellAt(event);
    // A stamp follows the pointer, and is placed where that lets go.
    if (tool() === "hand" || event.button !== 0) stroke = { pans: true };
    else if (!locked()) stroke = stamp ? { stamps: true } : { draws: true, alive: press() };
    paint();
  },
  drag(from, to) {
    if (stroke?.pans) pan(from, to);
    else if (stroke?.draws) drawLine(cellAt(from), cellAt(to), stroke.alive);
    point(to);
  },
  abandon() {
    [stroke, cursor, sheet.cells] = [undefined, undefined, paper.cells ?? []];
    paint();
  },
  pinch(from, to, factor) {
    pan(from, to);
    zoom(factor, sheet.placeOf(to));
  },
  release() {
    const { draws, stamps } = stroke ?? {};
    stroke = undefined;
    if (stamps) press();
    if (draws || stamps) commit();
  },
});
canvas.onpointerleave = canvas.onblur = () => {
  if (!stroke) cursor = undefined;
  paint();
};
canvas.oncontextmenu = event => event.preventDefault();
canvas.onfocus = () => {
  cursor ??= sheet.centre.map(Math.floor);
  paint();
};
canvas.onkeydown = event => {
  if (event.ctrlKey || event.metaKey || event.altKey || locked()) return;
  cursor ??= sheet.centre.map(Math.floor);
  if (arrows[event.key]) sheet.reveal(cursor = moved([cursor], ...arrows[event.key])[0]);
  else if (zoomKeys[event.key]) sheet.zoom(1.5 ** zoomKeys[event.key]);
  else if (event.key === " " || event.key === "Enter") press();
  else if (event.key === "r") rotate();
  else if (event.key === "f") flip();
  else return;
  event.preventDefault();
  commit();
};

$("#tools").onchange = () => {
  stamp = undefined;
  canvas.dataset.tool = tool();
  paint();
};
$("#rotate").onclick = rotate;
$("#flip").onclick = flip;
$("#zoom-in").onclick = () => zoom(1.5);
$("#zoom-out").onclick = () => zoom(1 / 1.5);
$("#clear").onclick = () => {
  if (canvas.ariaBusy === "true") return;
  sheet.cells = [];
  commit();
};
new ResizeObserver(paint).observe(canvas);
watch(() => canvas.hidden || load());
