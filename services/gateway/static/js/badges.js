// The colours of entity types and of decisions.

import { h } from "./dom.js";

// In the order in which the types are listed.
const HUES = {
  site: 30, place: 150, culture: 310, period: 255, date: 215,
  artefact: 75, material: 115, person: 350, organisation: 185, citation: 285,
};

/** Gives an element its entity type's colours, as `--type-ink` and `--type-soft`. */
export function colourByType(element, type) {
  const spread = [...type].reduce((hue, letter) => (hue * 31 + letter.codePointAt(0)) % 360, 0);
  element.style.setProperty("--hue", Object.hasOwn(HUES, type) ? HUES[type] : spread);
  element.classList.add("typed");
  return element;
}

/** Compares two types. A collection's own come first, by name. */
export function byType(one, other) {
  const preset = Object.keys(HUES);
  return preset.indexOf(one) - preset.indexOf(other) || one.localeCompare(other);
}

export const typeBadge = (type) => colourByType(h("span.badge", {}, type), type);

const TONES = { relevant: ".good", irrelevant: "", maybe: ".warn", conflict: ".bad" };

export const decisionBadge = (decision) => h(`span.badge${TONES[decision]}`, {}, decision);
