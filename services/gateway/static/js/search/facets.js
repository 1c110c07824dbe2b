// The filters on offer, and those in force.

import { byType, colourByType } from "../badges.js";
import { h } from "../dom.js";
import { languageName, number, year, years } from "../format.js";
import { button } from "../widgets.js";
import { entityUrl, toggled } from "./state.js";

export const FACET_SIZE = 30;
const AT_FIRST = 5;

const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

const FIELDS = {
  decision: { heading: "Decision", label: capitalised },
  author: { heading: "Author", label: String },
  year: { heading: "Published", label: String },
  language: { heading: "Language", label: languageName },
  entity_type: { heading: "Mentions any", label: capitalised },
};

const expanded = new Set();

/** `change` is given the part of the state that is to change; `redraw` shows the same again. */
export function facetGroups(results, state, reviews, change, redraw) {
  function group(heading, name, values, ...more) {
    if (!values.length) return null;
    const isOpen = expanded.has(heading);
    const shown = values.filter(({ value }, i) => isOpen || i < AT_FIRST || state[name].includes(value));
    const onclick = () => {
      expanded[isOpen ? "delete" : "add"](heading);
      redraw();
    };
    return h(
      "fieldset.facet",
      {},
      h("legend", {}, heading),
      more,
      shown.map((value) => choice(name, value, state, change)),
      values.length > AT_FIRST && button(".quiet.small", isOpen ? "Fewer" : "More", onclick, { "data-key": heading }),
    );
  }

  const sorted = results.entities.toSorted((one, other) => byType(one.type, other.type));
  const ofEntities = [...Map.groupBy(sorted, ({ type }) => type)].map(([type, entities]) => {
    const values = entities.map((entity) => ({ ...entity, value: entity.id, label: entity.name, entity }));
    return colourByType(group(capitalised(type), "entity", values), type);
  });
  const ofFields = Object.entries(FIELDS).map(([name, { heading, label }]) => {
    const values = results.facets.find((facet) => facet.name === name).values;
    if (name === "year") values.sort((a, b) => b.value - a.value);
    const labelled = values.map((each) => ({ ...each, label: label(each.value) }));
    return group(heading, name, labelled, name === "decision" && reviewChooser(reviews, state, change));
  });
  return [ofFields[0], ...ofEntities, ...ofFields.slice(1)].filter(Boolean);
}

function choice(name, { value, label, documents, entity }, state, change) {
  const box = h("input", {
    type: "checkbox",
    checked: state[name].includes(value),
    "data-key": `${name} ${value}`,
    onchange: () => change({ [name]: toggled(state[name], value) }),
  });
  return h(
    "div.choice",
    {},
    h("label.check", {}, box, h("span.grow", { dir: "auto" }, label), " ", h("span.muted.number", {}, number(documents))),
    entity && h("a", { href: entityUrl(entity), "aria-label": `About ${label}`, title: `About ${label}` }, "›"),
  );
}

function reviewChooser(reviews, state, change) {
  if (reviews.length < 2) return null;
  const onchange = ({ target }) => change({ review: target.value ? [target.value] : [] });
  return h(
    "select",
    { "aria-label": "Review", "data-key": "review", onchange },
    h("option", { value: "" }, "In any review"),
    reviews.map(({ id, question }) => h("option", { value: id, selected: state.review.includes(id) }, question)),
  );
}

export function chips(state, entities, change) {
  const without = (name, value) => ({ [name]: toggled(state[name], value) });
  const all = [
    ...state.entity.map((id) => [entities.find((each) => each.id === id)?.name ?? id, without("entity", id)]),
    ...Object.entries(FIELDS).flatMap(([name, { heading, label }]) =>
      state[name].map((value) => [`${heading}: ${label(value)}`, without(name, value)]),
    ),
    state.review.length > 0 && ["One review's decisions", { review: [] }],
    state.collection.length > 0 && ["Some collections", { collection: [] }],
    state.bbox && ["Area on the map", { bbox: "" }],
    (state.from_year || state.to_year) && [span(state), { from_year: "", to_year: "" }],
  ].filter(Boolean);
  const chip = ([label, undo]) =>
    h(
      "button.small.chip",
      { type: "button", "aria-label": `Remove the filter ${label}`, onclick: () => change(undo) },
      h("span", { dir: "auto" }, label),
      "×",
    );
  const clear = () => change(Object.assign({}, ...all.map(([, undo]) => emptied(undo))));
  return [all.map(chip), all.length > 1 && button(".quiet.small", "Clear all", clear)];
}

const emptied = (part) => Object.fromEntries(Object.keys(part).map((name) => [name, []]));

function span({ from_year: from, to_year: to }) {
  if (from && to) return years(Number(from), Number(to));
  return from ? `From ${year(Number(from))}` : `Until ${year(Number(to))}`;
}
