// Single-key shortcuts. They rest while someone types or a dialog is open.

import { $ } from "./dom.js";

let actions = {};

/** Replaces the page's shortcuts, which are given as { r: decide }. */
export function useKeys(keys) {
  actions = keys;
}

document.addEventListener("keydown", (event) => {
  const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  const typing = event.target.closest("textarea, select, input:not([type=checkbox], [type=radio])");
  const pressing = ["Enter", " "].includes(event.key) && event.target.closest("a, button, input, summary");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (!action || typing || pressing || modified || $("dialog[open]")) return;
  event.preventDefault();
  if (!event.repeat) action(event);
});
