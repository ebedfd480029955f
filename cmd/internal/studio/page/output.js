// What leaves the studio: the command, the clip, the seed and the film.

import { $, download, element } from "./dom.js";
import { fail, note } from "./messages.js";
import { ask, latest, replies } from "./server.js";
import { settings } from "./state.js";

const nextExport = latest();

export function showCommand({ line, files }) {
  // A flag stays on one line with its value.
  $("#command").replaceChildren(...line.split(/ (?=--?[a-z])/).flatMap((part, i) => [i ? " " : "", element("span", {}, part)]));
  const links = (files ?? []).map(name => element("a", { href: `files/${encodeURIComponent(name)}`, download: name }, name));
  $("#needs").replaceChildren(...links.length ? ["Run it in a folder that has", ...links.flatMap(link => [" ", link])] : []);
}

function showExporting(on) {
  const [from, to] = on ? [$("#export"), $("#cancel")] : [$("#cancel"), $("#export")];
  const focused = document.activeElement === from;
  [$("#export").hidden, $("#exporting").hidden] = [on, !on];
  if (focused) to.focus();
}

$("#export").onclick = async () => {
  $("#result").replaceChildren();
  $("#stage-name").textContent = "planning";
  $("#progress").removeAttribute("value");
  showExporting(true);
  try {
    for await (const { progress, export: file, notes } of replies("export", { settings: settings() }, nextExport())) {
      if (progress) [$("#stage-name").textContent, $("#progress").value] = [progress.stage, progress.share];
      if (!file) continue;
      download(file.address, file.name);
      $("#result").append(file.summary, " ", element("a", { href: file.address, download: file.name }, "Download again"));
      note(notes);
    }
  } catch (error) {
    fail(error);
  }
  showExporting(false);
};
$("#cancel").onclick = nextExport;

async function save(route) {
  const { document: file, notes } = await ask(route, { settings: settings() });
  const address = URL.createObjectURL(new Blob([file.text]));
  download(address, file.name);
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  note(notes);
}

$("#save-rle").onclick = () => save("rle").catch(fail);
$("#save-film").onclick = () => save("film").catch(fail);
$("#copy").onclick = async ({ target }) => {
  try {
    await navigator.clipboard.writeText($("#command").textContent);
    target.textContent = "Copied";
    setTimeout(() => target.textContent = "Copy", 1500);
  } catch {
    getSelection().selectAllChildren($("#command")); // the user can still copy it by hand
  }
};
