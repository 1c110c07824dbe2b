// An entity's page: what it is, where and when, its documents, and what is found with it.

import { api } from "../api.js";
import { colourByType, typeBadge } from "../badges.js";
import { $, h } from "../dom.js";
import { number, plural, years } from "../format.js";
import { page } from "../page.js";
import { load } from "../widgets.js";
import { hitList, PAGE_SIZE, pager } from "./hits.js";
import { currentState, entityUrl, paramsOf, searchUrl } from "./state.js";
import { mountTimeline } from "./timeline.js";

const NAMES_AT_FIRST = 8;
const id = page.params.entity;

const degrees = (value, positive, negative) => `${Math.abs(value).toFixed(3)}° ${value < 0 ? negative : positive}`;

function heading(entity) {
  const facts = [
    entity.start_year && entity.end_year && years(entity.start_year, entity.end_year),
    entity.lat !== null && `${degrees(entity.lat, "N", "S")}, ${degrees(entity.lon, "E", "W")}`,
  ];
  return h(
    "header.stack.tight",
    {},
    h("div.row", {}, h("h1", { dir: "auto" }, entity.name), typeBadge(entity.type)),
    h("p", {}, facts.filter(Boolean).join(" · ")),
    otherNames(entity.names.filter((name) => name !== entity.name)),
  );
}

function otherNames(names) {
  const listed = (some) => some.map((name, i) => [i > 0 && ", ", h("bdi", {}, name)]);
  const rest = names.slice(NAMES_AT_FIRST);
  return (
    names.length > 0 &&
    h(
      "div.muted.small",
      {},
      "Also written ",
      listed(names.slice(0, NAMES_AT_FIRST)),
      rest.length > 0 && h("details", {}, h("summary", {}, plural(rest.length, "more name")), listed(rest)),
    )
  );
}

function foundWith(entities) {
  const link = (other) =>
    colourByType(
      h("a.badge", { href: entityUrl(other) }, h("bdi", {}, other.name), ` ${number(other.documents)}`),
      other.type,
    );
  const groups = [...Map.groupBy(entities, ({ type }) => type)].map(([type, ofType]) =>
    h("div.stack.tight", {}, h("h3", {}, type), h("div.row.companions", {}, ofType.map(link))),
  );
  return groups.length > 0 && h("section.stack.found-with", {}, h("h2", {}, "Found with it"), groups);
}

async function drawMap(element, places) {
  const [{ createMap }, { fit, placesLayer }] = await Promise.all([import("./basemap.js"), import("./places.js")]);
  const map = createMap(element);
  fit(map, places);
  placesLayer(map)(places);
}

/** A place is shown by itself; anything else, by the places that are mentioned with it. */
function where(entity, others) {
  const places = (entity.lat === null ? others : [entity]).filter((each) => each.lat !== null);
  if (!places.length) return null;
  const label = entity.lat === null ? "Places mentioned with it" : "Where it is";
  const canvas = h("div.map", { role: "group", "aria-label": label });
  new ResizeObserver((_, observer) => {
    observer.disconnect(); // Leaflet needs to know the map's size
    drawMap(canvas, places);
  }).observe(canvas);
  return h("section.stack.tight", {}, h("h2", {}, label), canvas);
}

function when(results) {
  if (!results.timeline.some((era) => era.documents)) return null;
  const element = h("div.card");
  mountTimeline(element, (range) => location.assign(searchUrl({ entity: id, ...range })))(results, {});
  return h("section.stack.tight", {}, h("h2", {}, "The times that its documents speak of"), element);
}

load($("#entity"), async () => {
  const offset = Number(currentState().page);
  const [entity, results] = await Promise.all([
    api.get(`/search/entities/${encodeURIComponent(id)}`, paramsOf({})),
    api.get("/search", paramsOf({ entity: id, page: offset, limit: PAGE_SIZE, facet_size: 12 })),
  ]);
  document.title = document.title.replace("Entity", () => entity.name);
  const others = results.entities.filter((other) => other.id !== id);
  const explore = h("a.button.small", { href: searchUrl({ entity: id }) }, "Search within these");
  const documents = h(
    "section",
    {},
    h("div.row.spread.results-head", {}, h("h2", {}, plural(results.total, "document")), explore),
    hitList(results.items),
    pager(offset, results.total, (to) => location.assign(`?page=${to}`)),
  );
  const aside = h("aside.stack", {}, where(entity, others), foundWith(others));
  return [heading(entity), when(results), h("div.with-aside", {}, documents, aside)];
});
