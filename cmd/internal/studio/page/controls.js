// A control for every flag, made from the flag's own description.

import { $, check, element, fill, radio, whenTyped } from "./dom.js";
import { takeFiles } from "./intake.js";
import { setup } from "./server.js";
import { get, recall, remember, set, values, watch } from "./state.js";

// These come first, under friendlier titles. A flag that is not named here is folded away in its group.
const featured = {
  look: "Look", palette: "Palette", for: "Post it to", format: "Format", duration: "Length", explain: "Explain the rule",
  assemble: "Built by gliders", finish: "Finish", sound: "Sound", sync: "Move to the sound", glow: "Glow", direction: "Direction", caption: "Caption",
};
// These show only where they can apply. lifegif leaves a hidden one out of the command.
const isStack = () => get("look") === "stack";
const hasSoundFile = () => get("sound") && !setup.suggestions.sound.includes(get("sound"));
const applies = {
  depth: isStack, tilt: isStack, yaw: isStack, orbit: isStack, sync: hasSoundFile, "sound-start": hasSoundFile,
  finish: () => chosen.artwork || get("finish"),
};
const soup = { seed: "Number", density: "Density", symmetry: "Symmetry" };
const inSeedTabs = ["pattern", "text", "random"];
const blanks = { for: "anywhere", sound: "none" };
const mostSegments = 4;

// Each maker returns the elements of a control, and keeps them up to date.

function textBox(flag, placeholder = flag.default || (featured[flag.name] ? flag.help : flag.placeholder)) {
  const input = element("input", { type: "text", id: `flag-${flag.name}`, placeholder, autocomplete: "off", spellcheck: false });
  // Folders cannot be handed to a page, so they are only shown.
  input.readOnly = flag.repeats && flag.path !== "";
  if (input.readOnly) input.placeholder = "set on the command line";
  whenTyped(input, text => set({ [flag.name]: flag.repeats ? text.split(",") : text }, input));
  watch(origin => fill(input, values(flag.name).join(","), origin));
  const parts = [input];
  if (setup.suggestions[flag.name] && !featured[flag.name]) {
    input.setAttribute("list", `list-${flag.name}`);
    parts.push(element("datalist", { id: `list-${flag.name}` }, ...setup.suggestions[flag.name].map(name => new Option(name))));
  }
  if (flag.path && !flag.repeats) parts.push(fileButton(flag));
  return element("div", { className: "line" }, ...parts);
}

function fileButton(flag) {
  const input = element("input", { type: "file", ariaLabel: `A file for --${flag.name}` });
  input.onchange = () => {
    takeFiles(input.files, flag.name);
    input.value = "";
  };
  return element("label", { className: "button" }, input, "File…");
}

// blank is the choice that stands for the flag's not being given.
const blank = (flag, choices) => choices.includes(flag.default) ? flag.default : "";

function radios(flag, className, choices, content = choice => [choice]) {
  const unset = blank(flag, choices);
  const pick = event => set({ [flag.name]: event.target.value === unset ? "" : event.target.value });
  const group = element("div", { className, role: "radiogroup", ariaLabel: featured[flag.name] ?? flag.name },
    ...unset ? [] : [radio(flag.name, "", pick, blanks[flag.name] ?? "auto")],
    ...choices.map(choice => radio(flag.name, choice, pick, ...content(choice))));
  watch(() => check(group, get(flag.name) || unset));
  return group;
}

function menu(flag, placeholder = "auto") {
  const unset = blank(flag, flag.choices);
  const select = element("select", { id: `flag-${flag.name}`, onchange: () => set({ [flag.name]: select.value }) },
    new Option(unset || placeholder, ""), ...flag.choices.filter(choice => choice !== unset).map(choice => new Option(choice)));
  watch(() => select.value = flag.choices.find(c => c !== unset && c.toLowerCase() === get(flag.name).toLowerCase()) ?? "");
  return select;
}

function toggle(flag) {
  const input = element("input", { type: "checkbox", role: "switch", id: `flag-${flag.name}` });
  input.onchange = () => set({ [flag.name]: input.checked && "true" });
  watch(() => input.checked = get(flag.name) === "true");
  return input;
}

// chosen holds the values that lifegif gave to flags that were left open.
let chosen = {};
const followers = [];

export function showChosen(clip) {
  chosen = { ...clip.chosen, artwork: clip.artwork };
  for (const update of followers) update();
}

function watchChosen(update) {
  followers.push(update);
  watch(update);
}

function slider(flag) {
  const input = element("input", { type: "range", id: `flag-${flag.name}`, min: 0, max: 1, step: 0.01 });
  const reset = element("button", { className: "reading", title: "Back to the default", onclick: () => set({ [flag.name]: "" }) });
  input.oninput = () => set({ [flag.name]: input.value }, input);
  const update = () => {
    const given = get(flag.name);
    input.value = parseFloat(given || (chosen[flag.name] ?? flag.default)) / (given.endsWith("%") ? 100 : 1) || 0;
    input.style.setProperty("--filled", input.value);
    reset.textContent = given ? `${Math.round(input.value * 100)}% ×` : "auto";
    reset.disabled = !given;
  };
  watchChosen(update);
  return element("div", { className: "line" }, input, reset);
}

const swatch = (name, folder = "palettes") => [element("img", { src: `${folder}/${name}`, alt: "" }), element("span", {}, name)];

// A rule may have colours of its own. Then they are the default, and every palette has to be asked for.
function swatches(flag, names) {
  const unset = () => chosen[flag.name] ?? flag.default;
  const pick = ({ target }) => set({ [flag.name]: target.value === unset() ? "" : target.value });
  const own = radio(flag.name, "", pick, "the rule's own colours");
  const group = element("div", { className: "tiles swatches", role: "radiogroup", ariaLabel: featured[flag.name] },
    own, ...names.map(name => radio(flag.name, name, pick, ...swatch(name))));
  watchChosen(() => {
    own.hidden = unset() !== "";
    check(group, get(flag.name) || unset());
  });
  return group;
}

function others(flag, suggestions) {
  if (flag.kind !== "choice") return textBox(flag, "other");
  return menu({ ...flag, choices: flag.choices.filter(choice => !suggestions.includes(choice)) }, "other");
}

function inputsFor(flag) {
  const suggestions = featured[flag.name] && setup.suggestions[flag.name];
  if (flag.name === "palette") return [swatches(flag, suggestions), textBox(flag, "#background,#alive")];
  if (flag.name === "look") return [radios(flag, "tiles looks", flag.choices, name => swatch(name, "looks"))];
  if (flag.name === "for") return [radios(flag, "chips", suggestions)];
  if (suggestions) return [element("div", { className: "line" }, radios(flag, "chips", suggestions), others(flag, suggestions))];
  if (flag.kind === "switch") return [toggle(flag)];
  if (flag.kind === "share") return [slider(flag)];
  if (flag.kind !== "choice") return [textBox(flag)];
  return [flag.choices.length <= mostSegments ? radios(flag, "segments", flag.choices) : menu(flag)];
}

// field makes a flag's control. One with a title says enough, and has its help as a tooltip.
function field(flag, title) {
  const label = element("label", { htmlFor: `flag-${flag.name}`, className: title ? "" : "flag" }, title ?? `--${flag.name}`);
  const node = element("div", { className: `field ${flag.kind}` }, label, ...inputsFor(flag));
  node.dataset.flag = flag.name;
  if (applies[flag.name]) watchChosen(() => node.hidden = !applies[flag.name]());
  const help = flag.help + (flag.default && ` Default: ${flag.default}.`);
  if (title) label.title = `--${flag.name}: ${help}`;
  else node.append(element("p", { className: "hint" }, help));
  return node;
}

function titled(titles) {
  return Object.entries(titles).flatMap(([name, title]) => setup.flags.filter(f => f.name === name).map(f => field(f, title)));
}

function fold(group, flags) {
  const badge = element("span", { className: "badge" });
  const details = element("details", { open: recall(group) }, element("summary", {}, group, badge), ...flags.map(f => field(f)));
  details.ontoggle = () => remember(group, details.open);
  watch(() => badge.textContent = flags.filter(f => get(f.name) && (applies[f.name]?.() ?? true)).length || "");
  return details;
}

const rest = setup.flags.filter(f => !featured[f.name] && !soup[f.name] && !inSeedTabs.includes(f.name));
$("#soup").append(...titled(soup));
$("#controls").append(...titled(featured), ...[...Map.groupBy(rest, f => f.group)].map(([group, flags]) => fold(group, flags)));
