// Working down the sites that have no point, the most often mentioned first.

import * as L from "/static/leaflet/leaflet-src.esm.js";
import { api } from "../api.js";
import { $, fill, h } from "../dom.js";
import { plural } from "../format.js";
import { collectionPath } from "../page.js";
import { createMap } from "../search/basemap.js";
import { entityUrl } from "../search/state.js";
import { button, empty, load, onSubmit, toast } from "../widgets.js";
import { candidates } from "./shared.js";

const query = new URLSearchParams(location.search);
const { lat, lon } = $("#point").elements;
const marker = L.marker([0, 0], { icon: L.divIcon({ className: "picked", iconSize: [18, 18] }), interactive: false, keyboard: false });
let map, site;
let sites = [];

function pick(point) {
  lat.value = Number(point.lat.toFixed(5));
  lon.value = Number(point.lon.toFixed(5));
  marker.setLatLng(point).addTo(map);
}

function goTo(point) {
  pick(point);
  map.setView(point, Math.max(map.getZoom(), 10));
}

function showMap() {
  if (map) return;
  map = createMap($("#map")).setView([46, 11], 4);
  map.on("click", ({ latlng }) => pick({ lat: latlng.lat, lon: latlng.wrap().lng }));
}

function choose(chosen) {
  site = chosen;
  $("#locating").hidden = !site;
  for (const entry of document.querySelectorAll("[data-entity]")) entry.setAttribute("aria-pressed", entry.dataset.entity === site?.entity_id);
  if (!site) return;
  showMap();
  marker.remove();
  $("#point").reset();
  $("#town").reset();
  fill($("#candidates"));
  const reading = h("a", { href: entityUrl({ id: site.entity_id }) }, "See where it is mentioned");
  fill($("#site"), h("h2", { dir: "auto" }, `Where is ${site.name}?`), h("p.small.muted", {}, "Click the map, or type its coordinates. ", reading));
}

const entry = (item) =>
  h(
    "li.row.spread",
    {},
    button(".quiet.small", item.name, () => choose(item), { "data-entity": item.entity_id, dir: "auto" }),
    h("span.muted.small", {}, `${plural(item.mentions, "mention")} in ${plural(item.documents, "document")}`),
  );

/** Lists the sites anew, and takes up `wanted`, or else the one now at `position`. */
async function showSites(position, wanted) {
  await load($("#sites"), async () => {
    sites = await api.all(`${collectionPath}/unlocated-sites`);
    return sites.length ? h("ol.list", {}, sites.map(entry)) : empty("No site waits", "Every site that is mentioned has its point.");
  });
  choose(wanted ?? sites[position] ?? sites[0]);
}

onSubmit($("#town"), ({ name }) =>
  load($("#candidates"), async () => {
    const { items } = await api.get(`${collectionPath}/gazetteer`, { name });
    return candidates(items.filter((entity) => entity.lat !== null).slice(0, 6), "Go there", ({ lat, lon }) => goTo({ lat, lon }));
  }),
);

$("#point").addEventListener("change", (event) => {
  if (event.currentTarget.checkValidity()) goTo({ lat: lat.valueAsNumber, lon: lon.valueAsNumber });
});

onSubmit($("#point"), async () => {
  await api.post(`${collectionPath}/points`, { entity_id: site.entity_id, lat: lat.valueAsNumber, lon: lon.valueAsNumber });
  toast(`${site.name} is on the map`);
  await showSites(sites.findIndex(({ entity_id: id }) => id === site.entity_id));
});

showSites(0, query.has("entity") ? { entity_id: query.get("entity"), name: query.get("name") } : undefined);
