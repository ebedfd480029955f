// The larger view of one card.

const LONGEST_SHOWN = 20000; // characters of RLE; Copy and Download take all of it
const view = $("view"), stage = $("view-stage");
let viewed = null;
let justOpened = false; // no click has begun since

function showCard(card) {
  viewed = card;
  const { data, item } = card;
  view.dataset.kind = data.kind;
  $("view-place").textContent = `${number(matches.indexOf(card) + 1)} of ${number(matches.length)}`;
  $("view-name").textContent = card.name;
  $("view-author").textContent = card.author;
  $("view-fate").lastChild.textContent = data.fate;
  $("view-about").replaceChildren(...data.about.split("\n").filter(Boolean).map((text) => element("p", ...linked(text))));
  $("view-notes").textContent = data.notes;
  $("view-facts").replaceChildren(...facts(card).map(([term, value]) => element("div", element("dt", term), element("dd", value))));
  offerAnimation(item.querySelector("img").getAttribute("src"));
  offerCommand(data.command);
  loadCells(card);

  stage.replaceChildren(item.querySelector("picture").cloneNode(true));
  if (!view.open) {
    $("view-pause").ariaPressed = isOn($("pause"));
    view.showModal();
    justOpened = true;
  }
  setStagePicture();
  view.scrollTop = $("view-text").scrollTop = 0;
  if (!view.contains(document.activeElement)) $("view-text").focus({ preventScroll: true }); // it was on a link that has gone
}

function hideCard() {
  if (!viewed) return;
  view.close();
  stage.replaceChildren();
  focusCard(matches.indexOf(viewed));
  viewed = null;
}

const setStagePicture = () => setPicture(stage, isOn($("view-pause")), Math.min(stage.clientWidth, stage.clientHeight));

function facts({ data, population, rule }) {
  return [
    ["Population", plural(population, "cell")],
    ["Bounding box", data.bounds],
    ["Rule", rule + (data.board ? `, ${data.board}, ${data.edges} edges` : "")],
    ["seamless" in data && data.frames > 1 ? "Seamless loop" : "Clip", plural(data.frames, "frame") + (data.step > 1 ? `, step ${number(data.step)}` : "")],
  ];
}

// A browser will not download what is already on the disk. It opens the file, so the link says that.
function offerAnimation(file) {
  const format = file.split(".").at(-1).toUpperCase().replace("WEBP", "WebP");
  Object.assign($("save-animation"), { href: file, textContent: `${location.protocol === "file:" ? "Open" : "Download"} ${format}` });
}

function offerCommand(command) {
  offerText($("view-command"), command, "The file's name cannot be pasted safely.");
  if (command) $("view-command").replaceChildren(...command.split(/( )(?=-)/).map((part) => part === " " ? part : element("span", part)));
}

// offerText shows text to copy, or else why there is none. A control that is
// truly disabled or hidden drops the focus, so these are only marked as disabled.
function offerText(box, text, excuse) {
  box.whole = text;
  box.textContent = !text ? excuse : text.length > LONGEST_SHOWN ? text.slice(0, LONGEST_SHOWN) + "…" : text;
  Object.assign(box.parentNode.querySelector("button"), { textContent: "Copy", ariaDisabled: !text });
}

function offerCells(rle, excuse) {
  offerText($("view-rle"), rle, excuse);
  URL.revokeObjectURL($("save-rle").href);
  Object.assign($("save-rle"), { ariaDisabled: !rle, download: viewed.id + ".rle", href: URL.createObjectURL(new Blob([rle])) });
}

// A page on file:// may not fetch, so each RLE comes as a script that calls receiveCells.
function loadCells(card) {
  offerCells("", "…");
  const script = element("script");
  script.src = card.data.cells;
  script.onload = () => script.remove();
  script.onerror = () => card === viewed && offerCells("", `${card.data.cells} is missing.`);
  document.head.append(script);
}

function receiveCells([file, rle]) {
  if (file === viewed?.data.cells) offerCells(rle, "This pattern is too large for RLE.");
}

async function copy(button) {
  const box = $(button.dataset.copies), card = viewed;
  let outcome = "Copied";
  try {
    await navigator.clipboard.writeText(box.whole);
  } catch { // a site on plain HTTP has no navigator.clipboard
    if (box.textContent !== box.whole) box.textContent = box.whole;
    getSelection().selectAllChildren(box);
    if (!document.execCommand("copy")) outcome = "Selected";
  }
  if (card !== viewed) return;
  button.textContent = outcome;
  clearTimeout(button.timer);
  button.timer = setTimeout(() => button.textContent = "Copy", 1500);
}

view.onclick = (event) => {
  if (event.target.ariaDisabled === "true") event.preventDefault();
  else if (event.target.dataset.copies) copy(event.target);
};
// The second half of a double click on a card is meant for nothing that opens under it.
for (const type of ["mousedown", "click"]) {
  view.addEventListener(type, (event) => {
    justOpened &&= event.detail > 1;
    if (!justOpened) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, { capture: true });
}
view.onmousedown = ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = view.getBoundingClientRect();
  if (target === view && (x < left || x > right || y < top || y > bottom)) view.close();
};
$("close").onclick = () => view.close();
$("view-pause").onclick = () => {
  $("view-pause").ariaPressed = !isOn($("view-pause"));
  setStagePicture();
};
