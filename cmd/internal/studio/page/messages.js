// Errors and notes, in lifegif's own words.

import { $, element } from "./dom.js";

export function clearMessages() {
  for (const id of ["#error", "#result", "#notes"]) $(id).replaceChildren();
  for (const field of document.querySelectorAll(".blamed")) field.classList.remove("blamed");
}

export function note(lines = []) {
  const shown = [...$("#notes").children].map(item => item.textContent);
  $("#notes").append(...lines.filter(line => !shown.includes(line)).map(line => element("li", {}, line)));
}

// fail shows an error, and marks the controls that it names. Cancelled work is no error.
export function fail(error) {
  if (error.name === "AbortError") return;
  $("#error").textContent = error.message;
  for (const [, name] of error.message.matchAll(/--([a-z-]+)/g)) $(`[data-flag="${name}"]`)?.classList.add("blamed");
}
