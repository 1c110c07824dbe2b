// How numbers, years and citations are written on every page.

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

const languages = new Intl.DisplayNames("en", { type: "language" });

export const languageName = (code) => (/^[a-z]{2,3}$/.test(code) ? languages.of(code) : code);

/** A DOI may hold any character, `#` and `?` included. */
export const doiUrl = (doi) => `https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`;

export const EXPORT_FORMATS = { csv: "CSV", xlsx: "Excel", ris: "RIS", bibtex: "BibTeX" };

/** A text's `slice`, by code points. The API's offsets count those, and a string's don't. */
export function slicer(text) {
  const letters = [...text];
  return (start, end) => letters.slice(start, end).join("");
}
