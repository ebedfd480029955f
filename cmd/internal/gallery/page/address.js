// The address holds all that is on show: index.html?q=WORDS&kind=KIND&sort=ORDER#CARD.
// Opening a card adds a step to the history, so that Back closes it. Nothing else does.

const siteTitle = document.title;
let listed = null; // the query that the list was last made from
let steppingBack = false; // a card has been closed, and the history has yet to follow

function queryOfControls() {
  const sort = $("sort").selectedIndex > 0 ? $("sort").value : "";
  const chosen = Object.entries({ q: $("search").value, kind: controls.elements.kind.value, sort }).filter(([, value]) => value);
  return chosen.length ? "?" + new URLSearchParams(chosen) : "";
}

// A kind or an order that the page does not offer is taken for the first that it does.
function setControls(query) {
  const asked = new URLSearchParams(query);
  const pick = (choices, key) => [...choices].find(({ value }) => value === asked.get(key)) ?? choices[0];
  $("search").value = asked.get("q") ?? "";
  pick(controls.querySelectorAll("[name=kind]"), "kind").checked = true;
  pick($("sort").options, "sort").selected = true;
}

const clearFilters = () => setControls({ sort: $("sort").value });

function updateList() {
  if (listed !== queryOfControls()) showMatches();
  listed = queryOfControls();
}

// show makes the page agree with the controls, with a card open or none.
function show(card) {
  updateList();
  $("unknown").hidden = true;
  document.title = card ? `${card.name} · ${siteTitle}` : siteTitle;
  if (!card) hideCard();
  else if (card !== viewed || !view.open) showCard(card);
}

// go is show for the reader's own changes, which it also writes in the address.
function go(card) {
  if (!steppingBack) writeAddress(card);
  show(card);
}

function writeAddress(card) {
  const address = location.pathname + queryOfControls() + (card ? "#" + encodeURIComponent(card.id) : "");
  steppingBack = !card && Boolean(history.state?.listIsBehind);
  try {
    if (steppingBack) history.back();
    else if (card && !cardInAddress()) history.pushState({ listIsBehind: true }, "", address);
    else history.replaceState(card ? history.state : null, "", address);
  } catch { /* Safari refuses a burst of changes, as from a held key */ }
}

function nameInAddress() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

function cardInAddress() {
  const name = nameInAddress();
  return cards.find(({ id }) => id === name) ?? cards.find(({ id }) => id === name.toLowerCase());
}

function followAddress() {
  const name = nameInAddress(), card = cardInAddress();
  steppingBack = false;
  setControls(location.search);
  updateList();
  if (card && !matches.includes(card)) {
    clearFilters();
    history.replaceState(history.state, "", location.pathname + queryOfControls() + location.hash);
  }
  show(card);
  if (name && !card) {
    $("unknown").hidden = false;
    $("unknown").firstChild.textContent = `This gallery has no pattern called “${name}”.`;
    scrollTo(0, 0);
  }
}

const turn = (by) => go(matches.at((matches.indexOf(viewed) + by) % matches.length));

controls.oninput = () => {
  go(null);
  scrollTo(0, Math.min(scrollY, document.querySelector(".masthead").offsetHeight));
};
controls.onreset = (event) => {
  event.preventDefault();
  clearFilters();
  go(null);
  focusCard(0);
};
$("unknown").lastChild.onclick = () => {
  clearFilters();
  $("search").value = nameInAddress();
  go(null);
  $("search").focus();
};
list.onclick = (event) => {
  const card = cardAt(event.target);
  if (!card || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(card);
};
$("previous").onclick = () => turn(-1);
$("next").onclick = () => turn(1);
view.onclose = () => {
  if (!view.open && viewed) go(null); // or else the page has moved on since
};
onpopstate = () => steppingBack ? writeAddress(viewed) : followAddress();
onpageshow = (event) => { if (event.persisted) followAddress(); };
followAddress();

// The browser would return to a height, but cards change theirs as they come into sight. So the tab remembers a card.
const placeKey = () => "lifegif-place " + location.pathname + listed;
history.scrollRestoration = "manual";
onpagehide = () => {
  try { sessionStorage.setItem(placeKey(), JSON.stringify(placeInList())); } catch { /* storage is turned off */ }
};
if (["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type)) {
  try { returnTo(JSON.parse(sessionStorage.getItem(placeKey()))); } catch { /* likewise */ }
}
