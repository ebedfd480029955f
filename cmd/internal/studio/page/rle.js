// Writes a drawing as RLE. The page does this itself, so that a stroke is kept at once, and needs no server to be saved.

import { bounds, moved } from "./sheet.js";

/** @typedef {[x: number, y: number]} Cell */

/**
 * What RLE says beside the cells.
 * @typedef {object} Paper
 * @property {string} rule with its board's suffix
 * @property {Cell} board its width and height, which are 0 where it is endless
 * @property {boolean} odd whether this is an odd generation of a B0 rule
 * @property {string} ruleFile what follows the cells, for a rule that a file defines
 */

/** @type {Paper} */
export const plainPaper = { rule: "B3/S23", board: [0, 0], odd: false, ruleFile: "" };

/** @param {Paper} paper */
export const hasBoard = paper => paper.rule.includes(":");

/**
 * @param {Cell[]} cells none above or left of 0, 0
 * @returns {string}
 */
function runsOf(cells) {
  /** @type {{length: number, letter: string}[]} */
  const runs = [];
  /** @type {(length: number, letter: string) => void} */
  const add = (length, letter) => {
    const last = runs.at(-1);
    if (last?.letter === letter) last.length += length;
    else if (length > 0) runs.push({ length, letter });
  };
  let [column, row] = [0, 0];
  for (const [x, y] of cells.toSorted((a, b) => a[1] - b[1] || a[0] - b[0])) {
    add(y - row, "$");
    add(y > row ? x : x - column, "b");
    add(1, "o");
    [column, row] = [x + 1, y];
  }
  return runs.map(({ length, letter }) => length > 1 ? length + letter : letter).join("") + "!";
}

/**
 * @param {Cell[]} cells
 * @param {Paper} paper
 * @returns {string}
 */
export function toRLE(cells, paper) {
  const { x, y, w, h } = bounds(cells);
  const fromMiddle = [x, y].map((n, i) => n - Math.floor(paper.board[i] / 2)); // Golly counts from the middle of a board
  const place = x || y || hasBoard(paper) || paper.odd ? `#CXRLE Pos=${fromMiddle.join(",")}${paper.odd ? " Gen=1" : ""}\n` : "";
  const lines = runsOf(moved(cells, -x, -y)).replace(/.{0,69}\D/g, "$&\n");
  return `${place}x = ${w}, y = ${h}, rule = ${paper.rule}\n${lines}${paper.ruleFile}`;
}
