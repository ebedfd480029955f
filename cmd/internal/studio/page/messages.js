// Errors and notes, in lifegif's own words.

import { $, element } from "./dom.js";
import { canTravel, get, set, travel, watch } from "./state.js";

// An error lasts as long as what it is about: a preview's until the next preview, and an action's until the next action or change.
const errors = {};

const flagsIn = message => [...new Set(message.match(/(?<=--)[a-z-]+/g))];

// showError shows the later error, and marks the controls that it names.
function showError() {
  const [message = "", ...remedies] = errors.action ?? errors.preview ?? [];
  $("#error").replaceChildren(...message ? [message, ...remedies] : []);
  for (const field of document.querySelectorAll(".blamed")) field.classList.remove("blamed");
  for (const name of flagsIn(message)) $(`[data-flag="${name}"]`)?.classList.add("blamed");
}

function forgetAction() {
  errors.action = undefined;
  $("#result").replaceChildren();
  showError();
}

// waysOut returns buttons to drop each flag that an error names, as its control may be far from sight, and to undo.
function waysOut(message) {
  const button = (title, onclick) => element("button", { onclick }, title);
  const drops = flagsIn(message).filter(get).map(name => button(`Drop --${name}`, () => set({ [name]: "" })));
  return canTravel(-1) ? [...drops, button("Undo", () => travel(-1))] : drops;
}

// clearMessages makes way for a new preview's, which may be an error.
export function clearMessages(error) {
  $("#notes").replaceChildren();
  errors.preview = error && [error.message, ...waysOut(error.message)];
  showError();
}

export function note(lines = []) {
  const shown = [...$("#notes").children].map(item => item.textContent);
  $("#notes").append(...lines.filter(line => !shown.includes(line)).map(line => element("li", {}, line)));
}

// fail shows why an action failed, and any buttons that may help. Cancelled work is no error.
export function fail(error, ...remedies) {
  if (error.name === "AbortError") return;
  errors.action = [error.message, ...remedies];
  showError();
}

// attempt does what the user asked for, in place of the last action's outcome.
export function attempt(action) {
  forgetAction();
  return action().catch(fail);
}

watch(forgetAction);
