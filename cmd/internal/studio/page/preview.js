// Asks for a new preview at each change, and shows what comes.

import { showChosen } from "./controls.js";
import { $, count } from "./dom.js";
import { clearMessages, fail, note } from "./messages.js";
import { showCommand } from "./output.js";
import * as player from "./player.js";
import { ask, latest, replies } from "./server.js";
import { offerSound } from "./sound.js";
import { step, watch } from "./state.js";
import { frameClip } from "./view.js";

const nextPreview = latest();
const nextStill = latest();

function describe(clip) {
  const name = clip.name === "life" ? "Your pattern" : clip.name; // the stem of a seed with no name
  document.title = `${name} · lifegif studio`;
  $("#name").textContent = name;
  $("#fate").textContent = clip.fate;
  $("#facts").textContent = [
    count(clip.population, "cell"), clip.rule, `${clip.width}×${clip.height}`, count(clip.frames, "frame"), clip.seamless && "seamless",
  ].filter(Boolean).join(" · ");
  $("#export-format").textContent = clip.format.toUpperCase();
}

async function preview() {
  const signal = nextPreview(), call = step();
  const fetchStill = at => ask("still", { ...call, at }, nextStill()).then(reply => player.showStill(reply.still), fail);
  nextStill();
  document.body.dataset.state = "working";
  try {
    for await (const reply of replies("preview", { ...call, at: player.pausedAt() }, signal)) {
      if (reply.command) showCommand(reply.command);
      if (reply.clip) {
        clearMessages();
        describe(reply.clip);
        showChosen(reply.clip);
        frameClip(reply.clip);
        offerSound(reply.clip.sound ? call : undefined);
        player.begin(reply.clip.duration, fetchStill);
      }
      if (reply.still || reply.frame) document.body.dataset.state = "loading";
      if (reply.still) player.showStill(reply.still);
      if (reply.frame) player.add(reply.frame);
      note(reply.notes);
    }
    if (!signal.aborted) document.body.dataset.state = "ready";
  } catch (error) {
    if (signal.aborted) return;
    clearMessages(error);
    player.halt();
    offerSound();
    document.body.dataset.state = "failed";
  }
  if (!signal.aborted) player.finish();
}

watch(preview);
