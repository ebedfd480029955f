// Drawing a seed, by pointer or by keyboard. lifegif turns the cells into RLE.

import { $, arrows, zoomKeys } from "./dom.js";
import { fail } from "./messages.js";
import { ask, latest } from "./server.js";
import { Sheet, bounds, centredOn, moved } from "./sheet.js";
import { replace, settings, watch } from "./state.js";

const canvas = $("#editor");
const sheet = new Sheet();
const nextCall = latest();

let anchored = false;
let loaded; // the cells as lifegif last had them, as text
let cursor;
let stamp;
let stroke;

const tool = () => $("[name=tool]:checked").value;
const paint = () => canvas.hidden || sheet.paint(cursor, stamp);
const cellAt = event => sheet.placeOf(event).map(Math.floor);
const tell = (text = "") => $("#draw-note").textContent = text;
const spell = cells => cells.map(String).sort().join(" ");

export function showEditor(on) {
  if (canvas.hidden !== on) return;
  canvas.hidden = !on;
  $("#stage").classList.toggle("drawing", on);
  if (on) load(true);
}

export async function holdStamp(pattern) {
  try {
    const { drawing } = await ask("cells", { settings: [{ name: "pattern", values: [pattern] }] });
    if (tool() === pattern) stamp = drawing.cells;
    canvas.dataset.tool = tool();
    paint();
  } catch (error) {
    fail(error);
  }
}

async function load(refit) {
  canvas.ariaBusy = true;
  try {
    const { drawing, notes } = await ask("cells", { settings: settings() }, nextCall());
    tell(notes?.[0]);
    // An undo changes few cells, and should not move the window. Another seed should.
    refit ||= drawing.cells.length > 0 && !drawing.cells.some(cell => sheet.has(cell));
    [sheet.board, anchored] = [drawing.board, drawing.anchor];
    sheet.cells = drawing.cells;
  } catch (error) {
    if (error.name === "AbortError") return;
    tell(error.message);
    sheet.cells = [];
  }
  loaded = spell(sheet.cells);
  if (refit) sheet.fit();
  canvas.ariaBusy = false;
  paint();
}

async function commit() {
  if (spell(sheet.cells) !== loaded) {
    if (!anchored) {
      // RLE that starts at the origin needs no line to say where it is.
      const { x, y } = bounds(sheet.cells);
      sheet.cells = moved(sheet.cells, -x, -y);
      sheet.pan(-x, -y);
      cursor &&= moved([cursor], -x, -y)[0];
    }
    loaded = spell(sheet.cells);
    tell();
    ask("draw", { settings: settings(), cells: sheet.cells }, nextCall()).then(reply => replace(reply.settings, canvas), fail);
  }
  paint();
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

canvas.onpointerdown = event => {
  if (!event.isPrimary || canvas.ariaBusy === "true") return;
  canvas.setPointerCapture(event.pointerId);
  cursor = cellAt(event);
  stroke = tool() === "hand" || event.button !== 0 ? { held: sheet.placeOf(event) } : { alive: press() };
  paint();
};
canvas.onpointermove = event => {
  if (!event.isPrimary) return;
  if (stroke?.held) sheet.pan(...sheet.placeOf(event).map((n, i) => stroke.held[i] - n));
  else if (stroke && !stamp) drawLine(cursor, cellAt(event), stroke.alive);
  cursor = cellAt(event);
  paint();
};
canvas.onpointerup = canvas.onpointercancel = event => {
  if (!event.isPrimary || !stroke) return;
  stroke = undefined;
  commit();
};
canvas.onpointerleave = canvas.onblur = () => {
  if (!stroke) cursor = undefined;
  paint();
};
canvas.oncontextmenu = event => event.preventDefault();
canvas.addEventListener("wheel", event => {
  event.preventDefault();
  zoom(2 ** (-event.deltaY * (event.deltaMode ? 33 : 1) / 300), sheet.placeOf(event));
}, { passive: false });
canvas.onfocus = () => {
  cursor ??= sheet.centre.map(Math.floor);
  paint();
};
canvas.onkeydown = event => {
  if (event.ctrlKey || event.metaKey || event.altKey || canvas.ariaBusy === "true") return;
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
};
$("#rotate").onclick = rotate;
$("#flip").onclick = flip;
$("#zoom-in").onclick = () => zoom(1.5);
$("#zoom-out").onclick = () => zoom(1 / 1.5);
$("#clear").onclick = () => {
  [sheet.cells, loaded] = [[], undefined];
  commit();
};
new ResizeObserver(paint).observe(canvas);
watch(origin => canvas.hidden || origin === canvas || load(false));
