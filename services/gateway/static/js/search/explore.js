// The explore page. Every control changes the URL, and the URL alone decides what is shown.

import { api, apiUrl, latestOnly } from "../api.js";
import { $, fill, h } from "../dom.js";
import { EXPORT_FORMATS, plural } from "../format.js";
import { collectionPath, page } from "../page.js";
import { empty, failure } from "../widgets.js";
import { chips, FACET_SIZE, facetGroups } from "./facets.js";
import { hitList, PAGE_SIZE, pager } from "./hits.js";
import { currentState, paramsOf, searchUrl } from "./state.js";
import { offerEntities } from "./suggestions.js";
import { mountTimeline } from "./timeline.js";

const isMember = page.collection && page.role !== "public";
const listed = (path) => api.all(path).catch(() => []); // these only label things
const reviews = isMember ? listed(`${collectionPath}/reviews`) : [];
const collections = page.collection ? [] : listed("/collections");

function change(part) {
  const url = searchUrl({ ...currentState(), q: $("#query").value.trim(), page: "", ...part });
  if (url !== location.pathname + location.search) history.pushState(null, "", url);
  return refresh();
}

const addEntity = (entity, more) => change({ entity: [...new Set([...currentState().entity, entity.id])], ...more });

const drawTimeline = mountTimeline($("#when > div"), change);

let mounted;
let mapParams = null;

/** Leaflet is loaded only when there is a map to be seen. */
async function drawMap() {
  if (!mapParams || !$("#where").open) return;
  mounted ??= import("./map.js").then(({ mountMap }) =>
    mountMap($("#where > div"), (bbox) => change({ bbox }), addEntity),
  );
  (await mounted)(mapParams);
}

/** Controls are drawn afresh; the one that had the focus gets it back. */
function keepingFocus(draw) {
  const before = document.activeElement;
  draw();
  if (before.isConnected) return;
  const twin = before.dataset.key && $(`[data-key="${CSS.escape(before.dataset.key)}"]`);
  (twin || $("#results")).focus({ preventScroll: true });
}

function drawControls(results, state, knownReviews) {
  const redraw = () => keepingFocus(() => drawControls(results, state, knownReviews));
  const groups = facetGroups(results, state, knownReviews, change, redraw);
  fill($("#narrow > div"), groups);
  fill($("#chips"), chips(state, results.chosen_entities, change));
  fill($("#exports"), exportLinks(results, paramsOf({ ...state, page: "" })));
  fill($("#total"), plural(results.total, "document"));
  $("#narrow").hidden = !groups.length;
  $("#tools").hidden = !results.total;
  $("#when").hidden = !results.timeline.length;
  $("#where").hidden = !results.has_places;
  if (results.timeline.length) drawTimeline(results, state);
  mapParams = results.has_places ? paramsOf(state) : null;
  drawMap();
}

function exportLinks(results, params) {
  const link = (label, path, more) => h("a", { href: apiUrl(path, { ...params, ...more }), download: true }, label);
  return [
    Object.entries(EXPORT_FORMATS).map(([format, name]) => link(`Documents as ${name}`, "/search/export", { format })),
    results.entities.length > 0 && link("Entities as CSV", "/search/entities.csv"),
    results.has_places && link("Places as GeoJSON", "/search/entities.geojson"),
  ];
}

function nothingFound({ q, order, page: offset, ...filters }) {
  if (Object.values(filters).some((value) => value.length)) {
    return empty("Nothing found", "No document meets all of these at once. Try removing a filter.");
  }
  return q
    ? empty("Nothing found", "Check the spelling, use fewer words, or end a word with * to allow any ending.")
    : empty("Nothing to search yet", "Documents appear here shortly after they have been uploaded.");
}

async function turnTo(offset) {
  await change({ page: offset || "", q: currentState().q });
  $("#results").focus();
  $("#results").scrollIntoView();
}

const refresh = latestOnly(async (signal) => {
  const state = currentState();
  const request = { ...paramsOf(state), limit: PAGE_SIZE, facet_size: FACET_SIZE };
  $("#query").value = state.q;
  $("#order").value = state.order;
  $("#results").setAttribute("aria-busy", true);
  if (!$("#hits").hasChildNodes()) fill($("#hits"), h("p.loading", {}, "Searching…"));
  try {
    const [results, known, named] = await Promise.all([api.get("/search", request, { signal }), reviews, collections]);
    signal.throwIfAborted();
    const names = named.length > 1 ? new Map(named.map(({ id, name }) => [id, name])) : null;
    keepingFocus(() => {
      drawControls(results, state, known);
      const hits = results.total ? hitList(results.items, names) : nothingFound(state);
      fill($("#hits"), hits, pager(Number(state.page), results.total, turnTo));
    });
  } catch (error) {
    signal.throwIfAborted();
    fill($("#chips"), chips(state, [], change));
    fill($("#total"), "No results");
    fill($("#hits"), failure(error.message, () => refresh()));
  }
  $("#results").removeAttribute("aria-busy");
});

// A phone shows the results first, with the panels folded above them.
const wide = matchMedia("(min-width: 64rem)");
const unfold = () => document.querySelectorAll(".panel").forEach((panel) => (panel.open = wide.matches));
wide.addEventListener("change", unfold);
unfold();

$("#where").addEventListener("toggle", drawMap);
$("#order").addEventListener("change", ({ target }) => change({ order: target.value }));
$("#ask").addEventListener("submit", (event) => {
  event.preventDefault();
  change({});
});
offerEntities(
  $("#query"),
  $("#suggestions"),
  () => paramsOf({ ...currentState(), q: "", page: "" }),
  (entity, rest) => addEntity(entity, { q: rest }),
);
addEventListener("popstate", () => refresh());
refresh();
