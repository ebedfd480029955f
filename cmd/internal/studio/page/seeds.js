// The ways to pick a seed.

import { $, check, element, fill, isTyping, radio, whenTyped } from "./dom.js";
import { holdStamp, showEditor } from "./editor.js";
import { takeFiles, takeText } from "./intake.js";
import { attempt } from "./messages.js";
import { ask, latest, setup } from "./server.js";
import { get, newSeed, recall, remember, replace, soupFlags, step, watch } from "./state.js";

const nextRoll = latest();
watch(() => nextRoll()); // a late soup must not replace newer work

const isSoup = () => soupFlags.some(get);
const isBuiltIn = () => setup.patterns.some(p => p.name === get("pattern"));

function setSeed(flags, origin) {
  replace(newSeed(flags), origin);
}

async function roll() {
  const kept = { density: get("density"), symmetry: get("symmetry") };
  const { soup } = await ask("roll", newSeed(kept), nextRoll());
  setSeed({ seed: soup, ...kept });
}

function openTab(tab) {
  remember("tab", tab);
  check($("#tabs"), tab);
  for (const panel of document.querySelectorAll("[data-tab]")) panel.hidden = panel.dataset.tab !== tab;
  showEditor(tab === "draw");
}

function tile(group, pattern, pick) {
  const picture = element("img", { src: `patterns/${pattern.name}`, alt: "", loading: "lazy" });
  const node = radio(group, pattern.name, () => pick(pattern.name), picture, element("span", {}, pattern.title));
  node.title = `${pattern.title}. ${pattern.about}`;
  return node;
}

$("#patterns").append(...setup.patterns.map(p => tile("pattern", p, pattern => setSeed({ pattern }))));
$("#stamps").append(...setup.patterns.map(p => tile("tool", p, holdStamp)));
$("#search").oninput = ({ target }) => {
  const tiles = [...$("#patterns").children];
  const words = target.value.toLowerCase().split(/[\s-]+/);
  tiles.forEach((node, i) => node.hidden = !words.every(word => `${setup.patterns[i].name} ${node.title}`.toLowerCase().includes(word)));
  $("#no-match").hidden = tiles.some(node => !node.hidden);
};

$("#tabs").onchange = ({ target }) => openTab(target.value);
$("#dice").onclick = () => attempt(roll);
whenTyped($("#words"), text => text.trim() && setSeed({ text }, $("#words")));
$("#use-words").onclick = () => setSeed({ text: $("#words").value });
whenTyped($("#paste"), text => {
  remember("pasted", text);
  takeText(text, $("#paste"));
});
$("#paste").value = recall("pasted") ?? "";
$("#file").onchange = ({ target }) => {
  takeFiles(target.files);
  target.value = "";
};

addEventListener("paste", ({ target, clipboardData }) => {
  if (isTyping(target)) return;
  if (clipboardData.files.length) takeFiles(clipboardData.files);
  else takeText(clipboardData.getData("text"));
});
addEventListener("dragover", event => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", event => event.relatedTarget || document.body.classList.remove("dropping"));
addEventListener("drop", event => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  takeFiles(event.dataTransfer.files);
});

const tabOfSeed = () => isSoup() ? "soup" : get("text") ? "words" : step().drawing ? "draw" : isBuiltIn() ? "patterns" : "file";

openTab(recall("tab") ?? tabOfSeed());
watch(origin => {
  check($("#patterns"), get("pattern"));
  if (get("text")) fill($("#words"), get("text"), origin);
  $("#use-words").hidden = Boolean(get("text")) || !$("#words").value.trim();
  $("#soup").hidden = Boolean(get("pattern") || get("text") || step().drawing);
  $("#dice span").textContent = isSoup() ? "Roll another" : "Roll a soup";
});
