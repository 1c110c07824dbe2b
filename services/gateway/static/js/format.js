// How numbers, years, citations and entity types look on every page.

export const number = (value) => value.toLocaleString("en");

export const plural = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

export const day = (time) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });

const digits = (value) => (Math.abs(value) < 10000 ? `${Math.abs(value)}` : number(Math.abs(value)));

/** Years are signed, with no year zero. */
export const year = (value) => (value < 0 ? `${digits(value)} BC` : `AD ${value}`);

export function years(start, end) {
  if (start === end) return year(start);
  if (end < 0) return `${digits(start)}–${year(end)}`;
  return start > 0 ? `${year(start)}–${end}` : `${year(start)} – ${year(end)}`;
}

export function byline({ authors = [], year: published, venue }) {
  const names = authors.length > 3 ? `${authors[0]} et al.` : authors.join("; ");
  return [names, published, venue].filter(Boolean).join(" · ");
}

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
