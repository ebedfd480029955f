// What a search means. A query is made of periods, speeds and words, and a card must match them all.

// plain drops what people type in more than one way: case, accents, quotes, dashes and the comma of 1,103.
function plain(text) {
  return text.replace(/['‘’ʼ´`"“”]/g, "").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()
    .replaceAll("×", "x").replace(/(?<=\d),(?=\d{3}\b(?!\)c))/g, "").replace(/[\s\p{Pd}_]+/gu, " ").trim();
}

const PERIOD = /\b(?:p|period) ?[=:]? ?(\d+)\b/g;
const PERIOD_IN_NAME = /\b(?:p|period) ?(\d+)/g; // as in "p46gun" too
const SPEED = /(?:\( ?(?<dx>\d+), ?(?<dy>\d+) ?\) ?|\b(?<cells>\d*))c ?\/ ?(?<period>\d+)(?: ?(?<way>o|orthogonal|d|diagonal))?\b/g;

// spaced sets each word between spaces, with no punctuation, so that "b3/s23" is " b3 s23 ".
const spaced = (text) => ` ${text} `.replace(/[^\p{L}\p{N}]+/gu, " ");
const gcd = (a, b) => b ? gcd(b, a % b) : a;

const kindLabels = new Map([...document.querySelectorAll(".kinds [data-kind]")].map((chip) => [chip.dataset.kind, chip.childNodes[2].data]));

// searchable gathers a card's text, the first time that it is searched.
function searchable(card) {
  return card.searchable ??= {
    name: plain(card.name),
    heading: spaced(plain(`${card.name} ${card.id} ${card.kindText} ${kindLabels.get(card.data.kind)}`)),
    words: spaced(plain(withoutLinks(`${card.author} ${card.rule} ${card.data.about}`))),
  };
}

// A word may stand anywhere in a name or a kind, since Life's names run words together.
// In other text it must start a word. A number must be whole. A plural finds its singular too.
function wordTest(word) {
  const whole = spaced(word), inner = whole.trim(), start = " " + inner, singular = inner.replace(/(?<=\p{L}{3})s$/u, "") + " ";
  if (!inner) return (card) => searchable(card).name.includes(word);
  return (card) => {
    const { name, heading, words } = searchable(card);
    if (/^\d+$/.test(word)) return name.includes(word) || (heading + words).includes(whole);
    return heading.includes(inner) || words.includes(start) || heading.includes(singular) || words.includes(" " + singular);
  };
}

// A period or a speed is the pattern's own or one that its name states, never one that its description mentions.
function periodTest([, digits]) {
  const period = Number(digits);
  return (card) => period > 0 && card.period === period ||
    [...searchable(card).name.matchAll(PERIOD_IN_NAME)].some((named) => Number(named[1]) === period);
}

function speedTest(match) {
  const wanted = speedOf(match);
  return (card) => moves(card, wanted) ||
    [...searchable(card).name.matchAll(SPEED)].some((named) => moves(speedOf(named), wanted));
}

// speedOf gives the cells moved in a period along the two axes. Near is undefined where "c/4" leaves the way open.
function speedOf({ groups: { dx, dy, cells, period, way } }) {
  if (dx) return { far: Math.max(dx, dy), near: Math.min(dx, dy), period: Number(period) };
  const far = Number(cells || 1);
  return { far, near: way && (way[0] === "d" ? far : 0), period: Number(period) };
}

// A speed in lowest terms, such as c/2, holds for any period. Any other, such as 2c/4, gives the period too.
function moves({ far, near, period }, wanted) {
  const inLowestTerms = gcd(gcd(wanted.far, wanted.near ?? 0), wanted.period) === 1;
  const sameWay = wanted.near === undefined ? !near || near === far : near * wanted.far === wanted.near * far;
  return far > 0 && sameWay && far * wanted.period === wanted.far * period && (inLowestTerms || period === wanted.period);
}

// search returns the cards that match a query, with the closest names first.
function search(cards, typed) {
  const query = plain(typed);
  if (!query) return cards;
  const tests = [
    ...[...query.matchAll(SPEED)].map(speedTest),
    ...[...query.matchAll(PERIOD)].map(periodTest),
    ...query.replace(SPEED, " ").replace(PERIOD, " ").split(/[ ,]/).filter(Boolean).map(wordTest),
  ];
  return sortedBy(cards.filter((card) => tests.every((test) => test(card))), (card) => {
    const { name } = searchable(card);
    return name === query ? 0 : name.includes(query) ? 1 : 2;
  });
}

const sortedBy = (cards, rank) => cards.toSorted((a, b) => rank(a) - rank(b));
