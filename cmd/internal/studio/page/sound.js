// Plays the clip's sound in time with its frames. It is muted, and not even fetched, until it is asked for.

import { fail } from "./messages.js";
import { latest, replies } from "./server.js";

const button = /** @type {HTMLButtonElement} */ (document.querySelector("#listen"));
const nextSound = latest();
const sampleRate = 48_000;
const channels = 2;
const mostDriftSeconds = 0.08;

/** @type {AudioContext | undefined} */
let speaker;
/**
 * The step whose clip is on show, if that has sound.
 * @type {object | undefined}
 */
let call;
/** @type {AudioBuffer | undefined} */
let sound;
/** @type {{source: AudioBufferSourceNode, zero: number} | undefined} zero is the speaker's time at the start of the clip */
let playing;

const isOn = () => button.ariaPressed === "true";

export function hush() {
  playing?.source.stop();
  playing = undefined;
}

/** @param {number} time where the picture is, in seconds. The sound jumps there if it has drifted. */
export function keepTime(time) {
  if (!speaker || !sound || !isOn()) return;
  if (playing && Math.abs(speaker.currentTime - playing.zero - time) < mostDriftSeconds) return;
  hush();
  playing = { source: new AudioBufferSourceNode(speaker, { buffer: sound }), zero: speaker.currentTime - time };
  playing.source.connect(speaker.destination);
  playing.source.start(0, time);
}

async function load() {
  const signal = nextSound();
  if (!call || sound || !isOn()) return;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const pieces = [];
  for await (const reply of replies("sound", call, signal)) pieces.push(Uint8Array.from(atob(reply.sound), c => c.charCodeAt(0)));
  const samples = new Int16Array(await new Blob(pieces).arrayBuffer());
  signal.throwIfAborted();
  sound = new AudioBuffer({ length: samples.length / channels, numberOfChannels: channels, sampleRate });
  for (let channel = 0; channel < channels; channel++) {
    const track = sound.getChannelData(channel);
    for (let i = 0; i < track.length; i++) track[i] = samples[channels * i + channel] / 2 ** 15;
  }
}

/** @param {object} [step] that of a new clip, or nothing if it is silent */
export function offerSound(step) {
  hush();
  [call, sound, button.hidden] = [step, undefined, !step];
  load().catch(fail);
}

button.onclick = () => {
  speaker ??= new AudioContext(); // a browser allows one only after a click
  button.ariaPressed = String(!isOn());
  hush();
  load().catch(fail);
};
// A hidden tab draws no frames.
document.addEventListener("visibilitychange", hush);
