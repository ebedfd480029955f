// Takes in files and pasted text. Nothing replaces the present work until lifegif has read it.

import { element } from "./dom.js";
import { attempt, fail } from "./messages.js";
import { ask, upload } from "./server.js";
import { changed, newSeed, replace, step, watch } from "./state.js";

/** @typedef {{flags: Record<string, string>, files: Record<string, string>}} Offer */

/**
 * A file is the seed, unless its name says that it is for another flag. A rule's file only has to be at hand.
 * @type {[flag: string, ending: RegExp][]}
 */
const fileKinds = [
  ["sound", /\.(wav|mp3|m4a|aac|flac|ogg|opus|aiff?)$/i], ["font", /\.[ot]tf$/i], ["palette", /\.toml$/i], ["", /\.(rule|table|tree)$/],
];
const longestInline = 300;

/** @param {string} name */
const flagFor = name => fileKinds.find(([, ending]) => ending.test(name))?.[0] ?? "pattern";

/**
 * An offer that was refused since the last change. It may only lack its rule's file.
 * @type {Offer | undefined}
 */
let refused;
let queue = Promise.resolve();

watch(() => refused = undefined);

/**
 * Offers are taken in the order in which they were made, however long each takes to send.
 * @param {() => Promise<Offer>} make
 * @param {Element} [origin]
 */
function offer(make, origin) {
  queue = queue.then(() => attempt(async () => {
    const { flags, files } = await make();
    const next = () => ({ ...flags.pattern ? newSeed(flags) : changed(flags), files: { ...step().files, ...files } });
    const accept = () => replace(next(), origin);
    try {
      if (Object.keys(flags).length > 0) await ask("check", next());
      accept();
    } catch (error) {
      // Another flag, such as --from or --rule, may be all that it needs.
      refused = { flags, files };
      fail(error, element("button", { onclick: accept }, "Use it anyway"));
    }
  }));
}

/**
 * @param {File[]} list
 * @param {string} [flag] what they are for, if their names are not to decide
 * @returns {Promise<Offer>}
 */
async function send(list, flag) {
  /** @type {{name: string, address: string}[]} */
  const sent = await Promise.all(list.map(upload));
  const uses = sent.map(({ name }) => [flag ?? flagFor(name), name]).filter(([use]) => use);
  const files = Object.fromEntries(sent.map(({ name, address }) => [name, address]));
  if (uses.length === 0 && refused) return { flags: refused.flags, files: { ...refused.files, ...files } };
  return { flags: Object.fromEntries(uses), files };
}

/**
 * @param {Iterable<File>} files
 * @param {string} [flag]
 */
export function takeFiles(files, flag) {
  const list = [...files]; // a drop's list is emptied after its event
  offer(() => send(list, flag));
}

/**
 * A line of RLE or an apgcode can stand in the command itself. Other text becomes a file.
 * @param {string} text
 * @param {Element} [origin]
 */
export function takeText(text, origin) {
  const line = text.trim();
  if (!line) return;
  offer(async () => {
    if (/^([\dbo$]+!|x[spq]\d+_\w+)$/.test(line) && line.length < longestInline) return { flags: { pattern: line }, files: {} };
    const digest = new DataView(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
    return send([new File([text], `pasted-${digest.getUint32(0).toString(16)}.txt`)]);
  }, origin);
}
