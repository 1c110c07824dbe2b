// The colours of entity types and of decisions.

import { h } from "./dom.js";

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

export const typeBadge = (type) => colourByType(h("span.badge", {}, type), type);

const TONES = { relevant: ".good", irrelevant: "", maybe: ".warn", conflict: ".bad" };

export const decisionBadge = (decision) => h(`span.badge${TONES[decision]}`, {}, decision);
