// The work: a history of steps. A step never changes, and holds all that it stands for, so
// that to undo is only to point at another. Beside the settings, it has:
//   drawing  the seed as RLE, if it was drawn
//   origin   where that seed's 0, 0 lies on the paper
//   files    the address of the upload that each name means
//   aside    the flags of the camera, while a view or a turn set by hand has their place

import { setup } from "./server.js";
import { restore, store } from "./storage.js";

const historyLength = 200;
const mergeMilliseconds = 1200;

export const soupFlags = ["random", "seed", "density", "symmetry"];
// What belonged to the last seed would only spoil the next.
export const seedFlags = ["pattern", "text", ...soupFlags, "from", "threshold", "dither", "invert", "dots"];

const state = restore() ?? { history: [{ settings: setup.settings, origin: [0, 0], files: {} }], at: 0, page: {} };
const listeners = [];
let last = {};

addEventListener("pagehide", () => store(state));

function announce(origin) {
  store(state);
  for (const listener of listeners) listener(origin);
}

export const step = () => state.history[state.at];
export const settings = () => step().settings;
export const aside = () => step().aside ?? {};
export const values = name => settings().find(s => s.name === name)?.values ?? [];
export const get = name => values(name)[0] ?? "";
export const canTravel = steps => state.history[state.at + steps] !== undefined;

// watch calls listener now, and after each change with the element that made it.
export function watch(listener) {
  listeners.push(listener);
  listener();
}

// replace makes a step the present one. Quick changes in one field are one step to undo.
export function replace(next, origin) {
  if (JSON.stringify(next) !== JSON.stringify(step())) {
    const merges = origin?.matches("input, textarea") && origin === last.origin && Date.now() - last.time < mergeMilliseconds;
    state.history = [...state.history.slice(0, merges ? state.at : state.at + 1), next].slice(-historyLength);
    state.at = state.history.length - 1;
    last = { origin, time: Date.now() };
  }
  announce(origin);
}

// changed returns the present step with some flags given. An empty value takes a flag back to its default.
export function changed(changes) {
  const given = Object.entries(changes).map(([name, value]) => ({ name, values: [value].flat().filter(Boolean) }));
  const others = settings().filter(s => !(s.name in changes));
  return { ...step(), settings: [...others, ...given.filter(s => s.values.length)] };
}

export const set = (changes, origin) => replace(changed(changes), origin);
export const unsetAll = names => Object.fromEntries(names.map(name => [name, ""]));

// newSeed returns the present step with another seed, and with its view handed back to the camera.
export function newSeed(flags) {
  return { ...changed({ ...step().aside, ...unsetAll([...seedFlags, "view", "end-view"]), ...flags }), drawing: undefined, aside: undefined };
}

export function travel(steps) {
  if (!canTravel(steps)) return;
  state.at += steps;
  last = {};
  announce();
}

// remember keeps a part of the page's own state, such as its open tab.
export function remember(name, value) {
  state.page[name] = value;
  store(state);
}

export const recall = name => state.page[name];
