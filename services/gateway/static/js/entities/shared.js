// What the pages on entities have in common.

import { typeBadge } from "../badges.js";
import { h } from "../dom.js";
import { years } from "../format.js";
import { entityUrl } from "../search/state.js";
import { button } from "../widgets.js";

export const CONDITIONS = {
  random_non_expert: "Random questions, non-expert",
  margin_non_expert: "Uncertain sentences, non-expert",
  margin_expert: "Uncertain sentences, expert",
  expert_choice: "The expert’s own choice",
};

/** Where and when an entity or a date is, as far as that is known. */
export const whereAndWhen = ({ lat = null, lon, start_year: start, end_year: end }) =>
  [lat !== null && `${lat.toFixed(3)}, ${lon.toFixed(3)}`, start !== null && years(start, end)].filter(Boolean).join(" · ");

export const entityLink = (entity) => h("a", { href: entityUrl(entity), dir: "auto" }, entity.name);

/** A list of gazetteer entries, each with a button that hands it to `choose`. */
export function candidates(entities, verb, choose) {
  const item = (entity) =>
    h(
      "li.row",
      {},
      typeBadge(entity.type),
      h("span.grow", { dir: "auto" }, entity.name, h("span.hint", {}, whereAndWhen(entity))),
      button(".small", verb, () => choose(entity)),
    );
  return entities.length ? h("ul.list", {}, entities.map(item)) : h("p.muted", {}, "No gazetteer has that name.");
}
