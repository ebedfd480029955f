// Fits the picture to the stage, and turns a drag, a pinch or the wheel into --view. A stack is turned instead.

import { $, arrows, zoomKeys } from "./dom.js";
import { follow } from "./gestures.js";
import { play } from "./player.js";
import { changed, get, replace, step, unsetAll, watch } from "./state.js";
import { commitTurn, isTurned, turn } from "./turn.js";

const screen = $("#screen");
const picture = $("#picture");
const settleMilliseconds = 150;

let clip;
let arrived = false; // a clip has come, and its first picture has not
let shown; // the cells that the picture on screen spans, margins included
let view; // [x, y, width, height] in cells, as the hand has it now; undefined at rest
let timer;

export function frameClip(facts) {
  [clip, arrived] = [facts, true];
  $("#turn-hint").hidden = !clip.angles;
}

// move shifts the view by shares of the picture, and scales it about a point of it.
function move([dx, dy], scale = 1, [atX, atY] = [0.5, 0.5]) {
  if (!shown) return;
  if (clip.angles) return turn(clip, dx, dy);
  const [x, y, w, h] = view ?? shown;
  scale = Math.max(scale, 2 / Math.min(w, h));
  view = [x + (dx + atX * (1 - scale)) * w, y + (dy + atY * (1 - scale)) * h, w * scale, h * scale];
  standIn();
}

// The old picture stands in until the new one comes.
function standIn() {
  const offset = [0, 1].map(i => `${100 * (shown[i] - view[i]) / view[i + 2]}%`);
  picture.style.transform = `translate(${offset}) scale(${shown[2] / view[2]})`;
}

// wholeCell rounds the size of a cell to one that lifegif draws: whole pixels, or else whole cells to a pixel.
function wholeCell(cell, round) {
  if (cell >= 1) return round(cell);
  return cell < 1 / 16 ? 2 ** round(Math.log2(cell)) : -1 / round(-1 / cell);
}

// inArea returns the part of a picture's span that is not under a legend.
const inArea = span => clip.area.map((px, i) => (i < 2 ? span[i] : 0) + px * span[2] / clip.width);

// settled returns the view in whole cells. A zoom goes on to the next size of cell, or a small one would come to nothing.
function settled() {
  const zoom = Math.sign(Math.round(100 * Math.log(shown[2] / view[2])));
  const cell = wholeCell(clip.width / view[2], [Math.floor, Math.round, Math.ceil][zoom + 1]);
  const [from, to] = [inArea(shown), inArea(view)];
  const size = clip.area.slice(2).map((px, i) => Math.max(Math.floor(px / cell + 1e-6), zoom < 0 ? Math.floor(from[i + 2]) + 1 : 1));
  return [...size.map((n, i) => Math.round(to[i] + (to[i + 2] - n) / 2)), ...size];
}

// sheared returns the --view that gives a window onto hexagons, whose rows are closer together and each start further left.
function sheared([x, y, w, h]) {
  const rowHeight = Math.sqrt(3) / 2;
  const [, top, , height] = inArea(shown);
  const down = (y + h / 2 - top - height / 2) / rowHeight;
  const rows = Math.max(Math.min(Math.floor((h - 1) / rowHeight), 2 * (w - 1)), 1), columns = Math.max(Math.floor(w - rows / 2), 1);
  return [Math.round(x + (w - columns + down) / 2), Math.round(top + (height - rows) / 2 + down), columns, rows];
}

function commit() {
  timer = clearTimeout(timer);
  commitTurn();
  if (!view) return;
  const moving = ["camera", "end-view"].filter(name => get(name) && get(name) !== "fixed");
  const aside = { ...step().aside, ...Object.fromEntries(moving.map(name => [name, get(name)])) };
  const cells = clip.hexagonal ? sheared(settled()) : settled();
  replace({ ...changed({ ...unsetAll(moving), view: cells.map(BigInt).join(",") }), aside });
}

function commitSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => grip ? commitSoon() : commit(), settleMilliseconds);
}

function fit() {
  if (!clip) return;
  screen.style.setProperty("--width", clip.width);
  screen.style.setProperty("--height", clip.height);
  // Smoothing blurs cells that are much enlarged, and without it those a little enlarged are uneven.
  picture.classList.toggle("enlarged", screen.clientWidth * devicePixelRatio >= 2 * picture.width);
}

let grip;
picture.addEventListener("drawn", ({ detail }) => {
  shown = detail;
  if (!arrived || grip || timer) return view && standIn();
  [arrived, view, picture.style.transform] = [false, undefined, ""];
  fit();
});
new ResizeObserver(() => requestAnimationFrame(fit)).observe($("#stage"));

const shift = (from, to) => [(from.clientX - to.clientX) / screen.clientWidth, (from.clientY - to.clientY) / screen.clientHeight];

follow(screen, {
  press: event => grip = event.button === 0 && { event, tap: true },
  drag(_, to) {
    if (!grip || grip.tap && Math.hypot(grip.event.clientX - to.clientX, grip.event.clientY - to.clientY) < 4) return;
    move(shift(grip.event, to));
    grip = { event: to };
  },
  abandon: () => grip = {},
  pinch(from, to, factor) {
    if (clip?.angles) return; // a stack frames itself
    const box = screen.getBoundingClientRect();
    move(shift(from, to).map(share => share / factor), 1 / factor, [(from.clientX - box.x) / box.width, (from.clientY - box.y) / box.height]);
    commitSoon();
  },
  release() {
    if (grip?.tap) play();
    else if (grip) commit();
    grip = undefined;
  },
});
screen.onkeydown = event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " ") play();
  else if (arrows[event.key]) move(arrows[event.key].map(n => n / 8));
  else if (zoomKeys[event.key] && !clip?.angles) move([0, 0], 1.5 ** -zoomKeys[event.key]);
  else return;
  event.preventDefault();
  if (event.key !== " ") commitSoon();
};

$("#reset-view").onclick = () => {
  replace({ ...changed({ ...step().aside, view: "" }), aside: undefined });
  screen.focus();
};
watch(() => $("#reset-view").hidden = !get("view") && !isTurned());
