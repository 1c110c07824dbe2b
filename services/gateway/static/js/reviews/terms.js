// The form of a review's terms, to and from the API.

import { api } from "../api.js";
import { $, fill, h } from "../dom.js";

const list = (separator, joint) => ({
  read: (text) => text.split(separator).map((item) => item.trim()).filter(Boolean),
  write: (items) => items.join(joint),
});
const asIs = { read: String, write: String };
// Dividing by 100 would turn 95.1 into 0.9509999999999999.
const percent = { read: (text) => Number(`${Number(text)}e-2`), write: (share) => Number(`${share}e2`) };
const lines = list("\n", "\n");

const FIELDS = Object.entries({
  question: asIs,
  inclusion_criteria: asIs,
  exclusion_criteria: asIs,
  include_words: list(/[\n,;]/, "\n"),
  exclude_words: list(/[\n,;]/, "\n"),
  exclusion_reasons: lines,
  key_papers: list(/\n\s*\n/, "\n\n"),
  recall_target: percent,
  confidence: percent,
  method: asIs,
});

export const termsIn = (form) => Object.fromEntries(FIELDS.map(([name, { read }]) => [name, read(form.elements[name].value)]));

export function showTerms(form, review) {
  for (const [name, { write }] of FIELDS) form.elements[name].value = write(review[name]);
}

export async function offerMethods(form, chosen) {
  const { method: select } = form.elements;
  const methods = await api.all("/screening-methods");
  const explain = () => fill($("#method-summary"), methods.find(({ name }) => name === select.value).summary);
  fill(select, methods.map(({ name }) => h("option", { selected: name === chosen }, name)));
  select.addEventListener("change", explain);
  explain();
}
