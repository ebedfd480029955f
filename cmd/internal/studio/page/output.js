// What leaves the studio: the command, the clip, the seed and the film.

import { $, download, element } from "./dom.js";
import { attempt, note } from "./messages.js";
import { ask, hasStopped, latest, replies } from "./server.js";
import { step } from "./state.js";

const nextExport = latest();
let saved; // the drawing that was last saved

// linkTo offers a file that the command names. The page has the drawing itself, so that link outlasts the studio.
function linkTo({ name, address, drawn }) {
  const href = drawn ? `data:,${encodeURIComponent(step().drawing)}` : `files/${address.split("/").map(encodeURIComponent).join("/")}`;
  const plain = name.replace("./", "");
  return element("a", { href, download: plain }, plain);
}

export function showCommand({ line, files }) {
  // A flag stays on one line with its value.
  $("#command").replaceChildren(...line.split(/ (?=--?[a-z])/).flatMap((part, i) => [i ? " " : "", element("span", {}, part)]));
  const links = (files ?? []).map(linkTo);
  $("#needs").replaceChildren(...links.length ? ["Run it in a folder that has", ...links.flatMap(link => [" ", link])] : []);
}

function showExporting(on) {
  const [from, to] = on ? [$("#export"), $("#cancel")] : [$("#cancel"), $("#export")];
  const focused = document.activeElement === from;
  [$("#export").hidden, $("#exporting").hidden] = [on, !on];
  if (focused) to.focus();
}

async function exportClip() {
  const signal = nextExport();
  $("#stage-name").textContent = "planning";
  $("#progress").removeAttribute("value");
  showExporting(true);
  try {
    for await (const { progress, export: file, notes } of replies("export", step(), signal)) {
      if (progress) [$("#stage-name").textContent, $("#progress").value] = [progress.stage, progress.share];
      if (!file) continue;
      download(file.address, file.name);
      $("#result").append(file.summary, " ", element("a", { href: file.address, download: file.name }, "Download again"));
      note(notes);
    }
  } finally {
    if (signal.aborted) $("#result").append("The export was cancelled.");
    showExporting(false);
  }
}

// The two buttons take each other's place, so the second half of a double click is meant for neither.
$("#export").onclick = event => event.detail > 1 || attempt(exportClip);
$("#cancel").onclick = event => event.detail > 1 || nextExport();

function save({ document: file, notes }) {
  const address = URL.createObjectURL(new Blob([file.text]));
  download(address, file.name);
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  note(notes);
}

// saveSeed saves a drawing whatever goes wrong.
async function saveSeed() {
  const { drawing } = step();
  save(await ask("rle", step()).catch(error => {
    if (!drawing) throw error;
    return { document: { name: "drawing.rle", text: drawing } };
  }));
  saved = drawing;
}

// With no studio there is no page to come back to.
addEventListener("beforeunload", event => {
  if (hasStopped && step().drawing && step().drawing !== saved) event.preventDefault();
});

$("#save-rle").onclick = () => attempt(saveSeed);
$("#save-film").onclick = () => attempt(() => ask("film", step()).then(save));
$("#copy").onclick = async ({ target }) => {
  try {
    await navigator.clipboard.writeText($("#command").textContent);
    target.textContent = "Copied";
    setTimeout(() => target.textContent = "Copy", 1500);
  } catch {
    getSelection().selectAllChildren($("#command")); // the user can still copy it by hand
  }
};
