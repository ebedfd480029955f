import "./controls.js";
import "./preview.js";
import "./seeds.js";
import { $, isTyping } from "./dom.js";
import { play } from "./player.js";
import { canTravel, travel, watch } from "./state.js";

$("#undo").onclick = () => travel(-1);
$("#redo").onclick = () => travel(1);
watch(() => [$("#undo").disabled, $("#redo").disabled] = [!canTravel(-1), !canTravel(1)]);

addEventListener("keydown", event => {
  const key = event.key.toLowerCase(), command = event.ctrlKey || event.metaKey;
  if (isTyping(event.target)) return;
  if (command && (key === "z" || key === "y")) travel(key === "y" || event.shiftKey ? 1 : -1);
  else if (key === " " && event.target === document.body) play();
  else return;
  event.preventDefault();
});
