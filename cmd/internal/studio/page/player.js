// Plays and scrubs the frames that lifegif sends.

import { $, clamp } from "./dom.js";
import { hush, keepTime } from "./sound.js";

const canvas = $("#picture");
const scrub = $("#scrub");
const ambient = $("#ambient").getContext("2d");
const soundLeadSeconds = 0.5; // with fewer frames in hand, the sound would stutter

let frames = [];
let duration = 0;
let complete = false;
let time = 0;
let playing = false;
let wanted; // the frame that should be on screen
let decoding = false;
let held = false;
let lastTick;
let onMissing;

const buffered = () => frames.at(-1)?.to ?? 0;

// pausedAt returns the time that a new clip should open at.
export const pausedAt = () => playing ? 0 : time;

// begin starts a clip. missing is called for a time whose frame is not at hand.
export function begin(seconds, missing) {
  [frames, duration, complete, onMissing, held] = [[], seconds, false, missing, false];
  time = Math.min(pausedAt(), duration);
  scrub.max = duration;
  scrub.style.setProperty("--buffered", 0);
  showTime();
}

export function add(frame) {
  frames.push(unpack(frame));
  scrub.style.setProperty("--buffered", buffered() / duration);
  if (frames.length === 1 && time === 0) show(frames[0]);
  run();
}

// hold stops the clip until the next one begins, and returns its time.
export function hold() {
  held = true;
  hush();
  return time;
}

export const finish = () => complete = true;
// halt leaves the last picture on screen, when there is no clip to follow it.
export const halt = () => begin(0);
export const showStill = frame => show(unpack(frame));

function unpack({ from, to, view, picture }) {
  const text = atob(picture), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return { from, to, view, clip: frames, blob: new Blob([bytes]) };
}

// show decodes one frame at a time, and skips any that were passed meanwhile.
async function show(frame) {
  if (frame === wanted) return;
  wanted = frame;
  if (decoding) return;
  decoding = true;
  try {
    for (let drawn; drawn !== wanted;) {
      drawn = wanted;
      const bitmap = await createImageBitmap(drawn.blob);
      if (drawn.clip === frames) draw(bitmap, drawn.view);
      bitmap.close();
    }
  } finally {
    decoding = false;
  }
}

function draw(bitmap, view) {
  [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  ambient.imageSmoothingQuality = "high";
  ambient.globalAlpha = playing ? 0.2 : 1; // it follows slowly, so that it never flickers
  ambient.drawImage(canvas, 0, 0, 6, 6);
  canvas.dispatchEvent(new CustomEvent("drawn", { detail: view }));
}

const frameAt = t => frames.findLast(frame => frame.from <= t + 1e-6);

function showTime() {
  scrub.value = time;
  scrub.style.setProperty("--filled", duration && time / duration);
  $("#clock").textContent = scrub.ariaValueText = `${time.toFixed(1)} / ${duration.toFixed(1)} s`;
}

function run() {
  if (!playing || lastTick !== undefined) return;
  lastTick = performance.now();
  requestAnimationFrame(tick);
}

// tick moves on, but waits for frames that have not come.
function tick(now) {
  if (!playing || held || !frames.length) return lastTick = undefined;
  time += clamp(now - lastTick, 0, 250) / 1000;
  lastTick = now;
  time = complete ? time % (buffered() || 1) : Math.min(time, buffered());
  if (complete || buffered() - time > soundLeadSeconds) keepTime(time);
  else hush();
  show(frameAt(time));
  showTime();
  requestAnimationFrame(tick);
}

export function play(on = !playing) {
  playing = on;
  hush();
  $("#play").ariaLabel = on ? "Pause" : "Play";
  $("#play use").setAttribute("href", on ? "#i-pause" : "#i-play");
  run();
}

function seek(t) {
  play(false);
  time = clamp(t, 0, duration);
  showTime();
  const frame = frameAt(time);
  if (frame) show(frame);
  if (!frame || time > frame.to + 1e-6) onMissing?.(time);
}

$("#play").onclick = () => play();
scrub.oninput = () => seek(scrub.valueAsNumber);
scrub.onkeydown = event => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const next = time <= buffered() && frames[frames.indexOf(frameAt(time)) + step];
  if (event.key === " ") play();
  else if (next) seek(next.from);
  else return;
  event.preventDefault();
};
play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
