// Turns a stack by hand. Sketches follow the hand, and where it lets go is one step.

import { clamp } from "./dom.js";
import { hold, showStill } from "./player.js";
import { ask, latest } from "./server.js";
import { aside, changed, get, replace } from "./state.js";

/** @typedef {{tilt: number, yaw: number}} Angles */
/** @typedef {{angles: Angles, width: number, height: number}} Clip */

const degreesAcross = 180;
const degreesDown = 120;
const steepest = 89; // at 90 lifegif frames it as a flat picture, and gives a soup another board

const nextSketch = latest();

/**
 * The angles as the hand has them now; undefined at rest.
 * @type {Angles | undefined}
 */
let angles;
let sketching = false;

export const isTurned = () => get("look") === "stack" && "yaw" in aside();

/** @param {Angles} to */
const turned = ({ tilt, yaw }) => changed({ tilt: String(Math.round(tilt)), yaw: String(Math.round(yaw - 360 * Math.round(yaw / 360))) });

/**
 * Asks for one sketch at a time, until it has caught up with the hand.
 * @param {Clip} clip
 */
async function sketch({ width, height }) {
  if (sketching) return;
  sketching = true;
  try {
    for (let asked; angles && asked !== angles;) {
      asked = angles;
      showStill((await ask("sketch", { ...turned(asked), at: hold(), size: { x: width, y: height } }, nextSketch())).still);
    }
  } catch {
    // The preview that follows reports what is wrong.
  }
  sketching = false;
}

/**
 * Moves the camera round the stack, by shares of the picture.
 * @param {Clip} clip
 * @param {number} right
 * @param {number} down
 */
export function turn(clip, right, down) {
  // The flags are newer than the clip, if its preview is still on the way.
  const given = (/** @type {keyof Angles} */ name) => /^-?[\d.]+$/.test(get(name)) ? Number(get(name)) : clip.angles[name];
  const { tilt, yaw } = angles ?? { tilt: given("tilt"), yaw: given("yaw") };
  angles = { tilt: clamp(tilt - down * degreesDown, 0, Math.max(tilt, steepest)), yaw: yaw + right * degreesAcross };
  sketch(clip);
}

export function commitTurn() {
  if (!angles) return;
  const next = { ...turned(angles), aside: { tilt: get("tilt"), yaw: get("yaw"), ...aside() } };
  angles = undefined;
  nextSketch();
  replace(next);
}
