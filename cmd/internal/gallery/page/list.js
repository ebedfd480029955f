// The list. Every card is in the HTML, so the page works without scripts. This takes
// them out and puts back those that match, a batch at a time as the reader scrolls.

const BATCH = 60;
const list = $("cards"), controls = $("controls");

function readCard(item) {
  const data = item.dataset, text = (selector) => item.querySelector(selector).textContent;
  const dx = Math.abs(data.dx), dy = Math.abs(data.dy), far = Math.max(dx, dy), period = Number(data.period);
  return {
    item, data, id: data.id, name: text("h2"), author: text(".author"), rule: text(".rule"), kindText: text(".kind"),
    population: Number(data.population), lifespan: Number(data.lifespan),
    period, far, near: Math.min(dx, dy), speed: far && far / period,
  };
}

function readCards() {
  const rest = element("template"), byName = new Intl.Collator("en", { numeric: true }).compare;
  rest.innerHTML = $("rest")?.textContent ?? "";
  return [...list.querySelectorAll("li"), ...rest.content.children].map(readCard).sort((a, b) => byName(a.name, b.name));
}

const cards = readCards();
let matches = [];

// An order is the name of a card's number, with "-" for the largest first. Cards that lack it go last.
function inOrder(some, order) {
  if (order === "name") return some;
  const key = order.replace("-", ""), sign = key === order ? 1 : -1;
  return sortedBy(some, (card) => sign * card[key] || Number.MAX_VALUE);
}

// showMatches makes the list agree with the controls.
function showMatches() {
  const found = search(cards, $("search").value), ofKind = (kind) => found.filter((card) => !kind || card.data.kind === kind);
  matches = inOrder(ofKind(controls.elements.kind.value), $("sort").value);
  for (const chip of controls.querySelectorAll("[data-kind]")) chip.lastChild.textContent = number(ofKind(chip.dataset.kind).length);
  const all = plural(cards.length, "pattern");
  $("count").textContent = matches.length === cards.length ? all : `${number(matches.length)} of ${all}`;
  $("none").hidden = matches.length > 0 || cards.length === 0;
  list.replaceChildren();
  showUpTo(BATCH);
}

const columns = () => getComputedStyle(list).gridTemplateColumns.split(" ").length;
const rowHeight = () => (list.lastElementChild?.offsetHeight ?? 0) + parseFloat(getComputedStyle(list).rowGap);

// The cards that are yet to come have their room kept, so that the scroll bar is true and the footer stays where it is.
function keepRoom() {
  $("more").style.height = Math.ceil((matches.length - list.children.length) / columns()) * rowHeight() + "px";
}
new ResizeObserver(keepRoom).observe(list);

const nearEnd = new IntersectionObserver((entries) => {
  const { isIntersecting, boundingClientRect: { top } } = entries.at(-1);
  const passed = Math.ceil(Math.max(innerHeight - top, 0) / rowHeight()) * columns();
  if (isIntersecting && list.children.length < matches.length) showUpTo(list.children.length + passed + BATCH);
}, { rootMargin: "1200px" });

function showUpTo(count) {
  for (const { item, id } of matches.slice(list.children.length, count)) {
    item.firstChild.href = "#" + encodeURIComponent(id);
    setListPicture(item);
    list.append(item);
  }
  keepRoom();
  // Observing afresh reports again, should the end still be near.
  nearEnd.disconnect();
  nearEnd.observe($("more"));
}

// setPicture picks the poster or the animation, and smooths a picture that has more pixels than its room on the screen.
function setPicture(holder, paused, room) {
  const media = paused ? "all" : "not all", source = holder.querySelector("source"), img = holder.querySelector("img");
  if (source.media !== media) source.media = media;
  img.classList.toggle("reduced", room * devicePixelRatio < Math.max(img.getAttribute("width"), img.getAttribute("height")));
}

const setListPicture = (item) => setPicture(item, isOn($("pause")), isOn($("compact")) ? 160 : 320);
const cardAt = (node) => matches.find((card) => card.item.contains(node));

// placeInList returns the first card in sight, and how far down the window it is.
function placeInList() {
  const place = [...list.children].findIndex((item) => item.getBoundingClientRect().top >= 0);
  return { place, top: list.children[place]?.getBoundingClientRect().top, scrolled: scrollY };
}

function returnTo({ place, top, scrolled }) {
  if (!matches[place]) return scrollTo(0, scrolled);
  showUpTo(place + BATCH);
  const align = () => scrollBy(0, matches[place].item.getBoundingClientRect().top - top);
  align();
  requestAnimationFrame(() => requestAnimationFrame(align)); // by then the cards in sight have their true heights
}

function focusCard(place) {
  if (!matches[place]) return;
  showUpTo(place + 1);
  matches[place].item.firstChild.focus();
}
