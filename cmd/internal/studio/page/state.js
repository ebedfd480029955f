// The request: its settings, their history, and their survival of a reload.

import { setup } from "./server.js";

const historyLength = 200;
const mergeMilliseconds = 1200;
const key = "lifegif-studio";

// The path holds the token, so what an earlier studio left on this port is not taken up.
const stored = JSON.parse(localStorage.getItem(key));
const state = stored?.path === location.pathname ? stored
  : { path: location.pathname, history: [setup.settings], at: 0, page: {} };
const listeners = [];
let last = {};

function store() {
  try {
    localStorage.setItem(key, JSON.stringify(state));
  } catch {
    // Storage is full or forbidden. The page still works, until it is reloaded.
  }
}

function announce(origin) {
  store();
  for (const listener of listeners) listener(origin);
}

export const settings = () => state.history[state.at];
export const values = name => settings().find(s => s.name === name)?.values ?? [];
export const get = name => values(name)[0] ?? "";
export const canTravel = steps => state.history[state.at + steps] !== undefined;

// watch calls listener now, and after each change with the element that made it.
export function watch(listener) {
  listeners.push(listener);
  listener();
}

// replace makes a list the settings. Quick changes in one field are one step to undo.
export function replace(list, origin) {
  if (JSON.stringify(list) !== JSON.stringify(settings())) {
    const merges = origin?.matches("input, textarea") && origin === last.origin && Date.now() - last.time < mergeMilliseconds;
    state.history = [...state.history.slice(0, merges ? state.at : state.at + 1), list].slice(-historyLength);
    state.at = state.history.length - 1;
    last = { origin, time: Date.now() };
  }
  announce(origin);
}

// set gives some flags. An empty value takes a flag back to its default.
export function set(changes, origin) {
  const given = Object.entries(changes).map(([name, value]) => ({ name, values: [value].flat().filter(Boolean) }));
  const others = settings().filter(s => !(s.name in changes));
  replace([...others, ...given.filter(s => s.values.length)], origin);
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
  store();
}

export const recall = name => state.page[name];
