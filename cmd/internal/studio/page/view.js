// Fits the picture to the stage, and turns a drag or the wheel into --view.

import { $, arrows, zoomKeys } from "./dom.js";
import { play } from "./player.js";
import { get, set, watch } from "./state.js";

const screen = $("#screen");
const picture = $("#picture");
const settleMilliseconds = 150;

let clip;
let arrived = false; // a clip has come, and its first picture has not
let view; // [x, y, width, height] in cells, as the hand has it now; undefined at rest
let timer;

export function frameClip(facts) {
  [clip, arrived] = [facts, true];
}

// shown returns the cells that the whole picture spans, margins included.
function shown() {
  const [x, y, w, h] = clip.view, [width, height] = [clip.width / clip.cell, clip.height / clip.cell];
  return [x + (w - width) / 2, y + (h - height) / 2, width, height];
}

// move shifts the view by shares of the picture, and scales it about a point of it.
function move([dx, dy], scale = 1, [atX, atY] = [0.5, 0.5]) {
  if (!clip) return;
  const from = shown(), [x, y, w, h] = view ?? from;
  scale = Math.max(scale, 2 / Math.min(w, h));
  view = [x + (dx + atX * (1 - scale)) * w, y + (dy + atY * (1 - scale)) * h, w * scale, h * scale];
  // The old picture stands in until the new one comes.
  const offset = [0, 1].map(i => `${100 * (from[i] - view[i]) / view[i + 2]}%`);
  picture.style.transform = `translate(${offset}) scale(${from[2] / view[2]})`;
}

function commit() {
  timer = undefined;
  if (!view) return;
  const numbers = view.map((n, i) => BigInt(i < 2 ? Math.round(n) : Math.max(Math.round(n), 1)));
  set({ view: numbers.join(","), camera: get("camera") === "zoom" ? "" : get("camera") });
}

function commitSoon() {
  clearTimeout(timer);
  timer = setTimeout(commit, settleMilliseconds);
}

function fit() {
  if (!clip) return;
  screen.style.setProperty("--width", clip.width);
  screen.style.setProperty("--height", clip.height);
  // Smoothing blurs cells that are much enlarged, and without it those a little enlarged are uneven.
  picture.classList.toggle("enlarged", screen.clientWidth * devicePixelRatio >= 2 * picture.width);
}

let grip;
picture.addEventListener("drawn", () => {
  if (!arrived || grip || timer) return;
  [arrived, view, picture.style.transform] = [false, undefined, ""];
  fit();
});
new ResizeObserver(() => requestAnimationFrame(fit)).observe($("#stage"));

screen.onpointerdown = event => {
  if (!event.isPrimary || event.button !== 0) return;
  screen.setPointerCapture(event.pointerId);
  grip = { event, dragged: false };
};
screen.onpointermove = event => {
  if (!grip || !event.isPrimary) return;
  const dx = grip.event.clientX - event.clientX, dy = grip.event.clientY - event.clientY;
  if (!grip.dragged && Math.hypot(dx, dy) < 4) return;
  move([dx / screen.clientWidth, dy / screen.clientHeight]);
  grip = { event, dragged: true };
};
screen.onpointerup = screen.onpointercancel = event => {
  if (grip?.dragged) commit();
  else if (grip && event.type === "pointerup") play();
  grip = undefined;
};
screen.addEventListener("wheel", event => {
  event.preventDefault();
  const box = screen.getBoundingClientRect(), pixels = event.deltaY * (event.deltaMode ? 33 : 1);
  move([0, 0], 2 ** (pixels / 300), [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height]);
  commitSoon();
}, { passive: false });
screen.onkeydown = event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " ") play();
  else if (arrows[event.key]) move(arrows[event.key].map(n => n / 8));
  else if (zoomKeys[event.key]) move([0, 0], 1.5 ** -zoomKeys[event.key]);
  else return;
  event.preventDefault();
  if (event.key !== " ") commitSoon();
};

$("#reset-view").onclick = () => {
  set({ view: "" });
  screen.focus();
};
watch(() => $("#reset-view").hidden = !get("view"));
