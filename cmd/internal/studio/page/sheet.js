// The squared sheet that a seed is drawn on: its cells, and the window onto them.

import { $, clamp } from "./dom.js";

const canvas = $("#editor");
const colors = { paper: "#0b0d14", outside: "#050609", line: "#ffffff12", cell: "#ffc247", stamp: "#7fd4ffaa", cursor: "#ffffffcc" };
const leastRuled = 6;

export function bounds(cells) {
  let [left, top, right, bottom] = cells.length ? [...cells[0], ...cells[0]] : [0, 0, 0, 0];
  for (const [x, y] of cells) [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  return { x: left, y: top, w: right - left + 1, h: bottom - top + 1 };
}

export const moved = (cells, dx, dy) => cells.map(([x, y]) => [x + dx, y + dy]);

// centredOn moves cells so that the middle of their bounds is at a place.
export function centredOn(cells, [x, y]) {
  const b = bounds(cells);
  return moved(cells, x - b.x - Math.floor(b.w / 2), y - b.y - Math.floor(b.h / 2));
}

export class Sheet {
  #live = new Map();
  board = [0, 0];
  centre = [0, 0];
  scale = 24; // pixels a cell

  get cells() { return [...this.#live.values()]; }

  set cells(cells) {
    this.#live.clear();
    for (const cell of cells) this.put(cell, true);
  }

  has(cell) { return this.#live.has(String(cell)); }

  onBoard(cell) { return cell.every((n, i) => !this.board[i] || n >= 0 && n < this.board[i]); }

  put(cell, alive) {
    if (!alive) this.#live.delete(String(cell));
    else if (this.onBoard(cell)) this.#live.set(String(cell), cell);
  }

  // placeOf returns where a pointer is, in cells and their fractions.
  placeOf({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    return [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2].map((px, i) => this.centre[i] + px / this.scale);
  }

  pan(dx, dy) { this.centre = [this.centre[0] + dx, this.centre[1] + dy]; }

  zoom(factor, about = this.centre) {
    const scale = clamp(this.scale * factor, 1, 64);
    this.centre = this.centre.map((n, i) => about[i] + (n - about[i]) * this.scale / scale);
    this.scale = scale;
  }

  fit() {
    const b = this.board.every(Boolean) ? { x: 0, y: 0, w: this.board[0], h: this.board[1] } : bounds(this.cells);
    this.centre = [b.x + b.w / 2, b.y + b.h / 2];
    this.scale = clamp(Math.floor(Math.min(canvas.clientWidth / (b.w + 6), canvas.clientHeight / (b.h + 6))), 1, 24);
  }

  reveal(cell) {
    const reach = [canvas.clientWidth, canvas.clientHeight].map(px => px / 2 / this.scale - 1);
    this.centre = this.centre.map((n, i) => clamp(n, cell[i] + 0.5 - reach[i], cell[i] + 0.5 + reach[i]));
  }

  paint(cursor, stamp) {
    const width = canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const pen = canvas.getContext("2d"), side = this.scale * devicePixelRatio, ruled = this.scale >= leastRuled ? 1 : 0;
    const left = x => Math.round((x - this.centre[0]) * side + width / 2);
    const top = y => Math.round((y - this.centre[1]) * side + height / 2);
    const box = ([x, y]) => [left(x) + ruled, top(y) + ruled, left(x + 1) - left(x) - ruled, top(y + 1) - top(y) - ruled];
    const fill = (color, boxes) => {
      pen.fillStyle = color;
      for (const b of boxes) pen.fillRect(...b);
    };
    const lines = (centre, pixels) => Array.from({ length: pixels / side + 2 }, (_, i) => Math.floor(centre - pixels / 2 / side) + i);

    const [x, w] = this.board[0] ? [left(0), left(this.board[0]) - left(0)] : [0, width];
    const [y, h] = this.board[1] ? [top(0), top(this.board[1]) - top(0)] : [0, height];
    fill(colors.outside, [[0, 0, width, height]]);
    fill(colors.paper, [[x, y, w, h]]);
    pen.strokeStyle = colors.line;
    pen.strokeRect(x - 0.5, y - 0.5, w + 1, h + 1);
    if (ruled) {
      fill(colors.line, lines(this.centre[0], width).filter(n => this.onBoard([n, 0])).map(n => [left(n), y, 1, h]));
      fill(colors.line, lines(this.centre[1], height).filter(n => this.onBoard([0, n])).map(n => [x, top(n), w, 1]));
    }
    fill(colors.cell, this.cells.map(box));
    if (!cursor) return;
    if (stamp) return fill(colors.stamp, centredOn(stamp, cursor).map(box));
    [pen.strokeStyle, pen.lineWidth] = [colors.cursor, 2];
    pen.strokeRect(...box(cursor));
  }
}
