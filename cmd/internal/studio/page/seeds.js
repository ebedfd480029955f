// The ways to pick a seed.

import { $, check, element, fill, isTyping, radio, whenTyped } from "./dom.js";
import { holdStamp, showEditor } from "./editor.js";
import { fail } from "./messages.js";
import { setup, upload } from "./server.js";
import { get, recall, remember, set, watch } from "./state.js";

const soupFlags = ["random", "seed", "density", "symmetry"];
// What belonged to the last seed would only spoil the next.
const seedFlags = ["pattern", "text", ...soupFlags, "from", "threshold", "dither", "invert", "dots", "view", "end-view"];
const isSoup = () => soupFlags.some(get);
const isBuiltIn = () => setup.patterns.some(p => p.name === get("pattern"));

function setSeed(flags, origin) {
  set({ ...Object.fromEntries(seedFlags.map(name => [name, ""])), ...flags }, origin);
}

function roll() {
  setSeed({ seed: String(crypto.getRandomValues(new Uint32Array(1))[0]), density: get("density"), symmetry: get("symmetry") });
}

// A file is the seed, unless its name says that it is for another flag. A rule's file only has to lie beside the seed.
const fileKinds = [
  ["sound", /\.(wav|mp3|m4a|aac|flac|ogg|opus|aiff?)$/i], ["font", /\.[ot]tf$/i], ["palette", /\.toml$/i],
  ["", /\.(rule|table|tree)$/], ["pattern", /./],
];
const flagFor = name => fileKinds.find(([, ending]) => ending.test(name))[0];

async function takeFiles(files, origin) {
  try {
    const names = await Promise.all([...files].map(upload));
    const flags = Object.fromEntries(names.filter(flagFor).map(name => [flagFor(name), name]));
    (flags.pattern ? setSeed : set)(flags, origin);
  } catch (error) {
    fail(error);
  }
}

// takeText makes a seed of pasted text. A line of RLE or an apgcode can stand in the command itself.
async function takeText(text, origin) {
  const line = text.trim();
  if (!line) return;
  if (/^([\dbo$]+!|x[spq]\d+_\w+)$/.test(line) && line.length < 300) return setSeed({ pattern: line }, origin);
  const digest = new DataView(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  await takeFiles([new File([text], `pasted-${digest.getUint32(0).toString(16)}.txt`)], origin);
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
  for (const node of tiles) node.hidden = !node.title.toLowerCase().includes(target.value.trim().toLowerCase());
  $("#no-match").hidden = tiles.some(node => !node.hidden);
};

$("#tabs").onchange = ({ target: { value: tab } }) => {
  openTab(tab);
  if (tab === "soup" && !isSoup()) roll();
  if (tab === "words" && !get("text")) setSeed({ text: $("#words").value.trim() || "Hello" });
};
$("#dice").onclick = roll;
whenTyped($("#words"), text => text.trim() && setSeed({ text }, $("#words")));
whenTyped($("#paste"), text => {
  remember("pasted", text);
  takeText(text, $("#paste"));
});
$("#paste").value = recall("pasted") ?? "";
$("#file").onchange = ({ target }) => takeFiles(target.files).finally(() => target.value = "");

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

const tabOfSeed = () => isSoup() ? "soup" : get("text") ? "words" : isBuiltIn() ? "patterns" : "file";

openTab(recall("tab") ?? tabOfSeed());
watch(origin => {
  check($("#patterns"), get("pattern"));
  if (get("text")) fill($("#words"), get("text"), origin);
  // After an undo or a drop, these two tabs would speak of a seed that has gone.
  if (["soup", "words"].includes(recall("tab")) && !$("#seed").contains(origin ?? null)) openTab(tabOfSeed());
});
