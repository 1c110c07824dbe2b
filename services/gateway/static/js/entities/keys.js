// Shortcuts that change with what is on screen.

import { shortcuts } from "../dom.js";

const current = {};
shortcuts(current);

export function useKeys(keys) {
  for (const key of Object.keys(current)) delete current[key];
  Object.assign(current, keys);
}
