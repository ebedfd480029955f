// Errors and notes, in lifegif's own words.

import { $, element } from "./dom.js";
import { watch } from "./state.js";

// An error lasts as long as what it is about: a preview's until the next preview, and an action's until the next action or change.
const errors = {};

// showError shows the later error, and marks the controls that it names.
function showError() {
  const [message = "", ...remedies] = errors.action ?? errors.preview ?? [];
  $("#error").replaceChildren(...message ? [message, ...remedies] : []);
  for (const field of document.querySelectorAll(".blamed")) field.classList.remove("blamed");
  for (const [, name] of message.matchAll(/--([a-z-]+)/g)) $(`[data-flag="${name}"]`)?.classList.add("blamed");
}

function forgetAction() {
  errors.action = undefined;
  $("#result").replaceChildren();
  showError();
}

// clearMessages makes way for a new preview's, which may be an error.
export function clearMessages(error) {
  $("#notes").replaceChildren();
  errors.preview = error && [error.message];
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
