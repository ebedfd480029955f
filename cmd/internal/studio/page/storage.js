// Where the work waits out a reload. Each tab has its own, so none can write over another's.
// A new tab starts from a copy of the one that was last changed or closed.

/**
 * @typedef {object} Work
 * @property {{settings: {name: string, values: string[]}[], origin: number[], files: Record<string, string>}[]} history the steps, oldest first
 * @property {number} at the present one
 * @property {Record<string, string | boolean>} page the page's own state
 */

const key = "lifegif-studio";
const places = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** @returns {Work | undefined} */
export function restore() {
  for (const place of places) {
    try {
      /** @type {Work & {path: string} | null} */
      const work = JSON.parse(window[place].getItem(key) ?? "null");
      // The path holds the token, so what an earlier studio left on this port is not taken up.
      if (work?.path === location.pathname) return work;
    } catch {
      // Storage is forbidden. The page still works, until it is reloaded.
    }
  }
  return undefined;
}

/**
 * If large drawings fill the storage, the steps furthest from the present are left out.
 * @param {Work} work
 */
export function store({ history, at, page }) {
  for (let reach = history.length; reach >= 1; reach = Math.floor(reach / 2)) {
    const first = Math.max(at + 1 - reach, 0);
    const text = JSON.stringify({ path: location.pathname, history: history.slice(first, at + reach), at: at - first, page });
    try {
      for (const place of places) window[place].setItem(key, text);
      return;
    } catch {
      // Fewer may fit.
    }
  }
}
