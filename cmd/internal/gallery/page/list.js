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
  const kind = controls.elements.kind.value;
  matches = inOrder(search(cards.filter((card) => !kind || card.data.kind === kind), $("search").value), $("sort").value);
  const all = plural(cards.length, "pattern");
  $("count").textContent = matches.length === cards.length ? all : `${number(matches.length)} of ${all}`;
  $("none").hidden = matches.length > 0 || cards.length === 0;
  list.replaceChildren();
  showUpTo(BATCH);
}

const nearEnd = new IntersectionObserver((entries) => {
  if (entries.at(-1).isIntersecting && list.children.length < matches.length) showUpTo(list.children.length + BATCH);
}, { rootMargin: "1200px" });

function showUpTo(count) {
  for (const { item, id } of matches.slice(list.children.length, count)) {
    item.firstChild.href = "#" + encodeURIComponent(id);
    setListPicture(item);
    list.append(item);
  }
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

function focusCard(place) {
  if (!matches[place]) return;
  showUpTo(place + 1);
  matches[place].item.firstChild.focus();
}
