// Tells one pointer's drag from a pinch, for the paper and for the preview.

/** @typedef {{clientX: number, clientY: number}} Place */

/**
 * What a surface does with gestures.
 * @typedef {object} Hand
 * @property {(event: PointerEvent) => void} press The first pointer has come down.
 * @property {(from: Place, to: Place) => void} drag It has moved.
 * @property {() => void} abandon It was no drag after all: a second finger has come, or the system has taken it.
 * @property {(from: Place, to: Place, factor: number) => void} pinch Fingers have moved and spread, or the wheel has turned.
 * @property {() => void} release The last pointer has gone.
 * @property {(at: Place) => void} [hover]
 */

const pixelsToDouble = 300;
const pixelsALine = 33;

/**
 * @param {Map<number, Place>} pointers
 * @returns {Place & {spread: number}} the middle of the first two, and how far apart they are
 */
function span(pointers) {
  const [a, b = a] = pointers.values();
  const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, spread };
}

/**
 * @param {HTMLElement} surface
 * @param {Hand} hand
 */
export function follow(surface, hand) {
  /** @type {Map<number, Place>} */
  const down = new Map();
  let pinching = false;

  surface.onpointerdown = event => {
    surface.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    pinching = down.size > 1;
    if (pinching) hand.abandon();
    else hand.press(event);
  };
  surface.onpointermove = event => {
    if (!down.has(event.pointerId)) return hand.hover?.(event);
    const from = span(down), to = span(down.set(event.pointerId, event));
    if (pinching) hand.pinch(from, to, from.spread && to.spread ? to.spread / from.spread : 1);
    else hand.drag(from, to);
  };
  surface.onpointerup = surface.onpointercancel = event => {
    if (!down.delete(event.pointerId)) return;
    if (event.type === "pointercancel") hand.abandon();
    if (down.size === 0) hand.release();
  };
  surface.addEventListener("wheel", event => {
    event.preventDefault();
    hand.pinch(event, event, 2 ** (-event.deltaY * (event.deltaMode ? pixelsALine : 1) / pixelsToDouble));
  }, { passive: false });
}
