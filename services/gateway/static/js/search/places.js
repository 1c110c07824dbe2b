// Places on a map. Those that would overlap become one marker, which opens as you zoom in.

import * as L from "/static/leaflet/leaflet-src.esm.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { entityUrl } from "./state.js";

const CLUSTER_PIXELS = 44;
const CLOSE_ZOOM = 9; // near enough for one place, far enough to see what is around it

const pointOf = ({ lat, lon }) => [lat, lon];

export function fit(map, places) {
  if (!places.length) return map.fitWorld({ animate: false });
  map.fitBounds(places.map(pointOf), { padding: [36, 36], maxZoom: CLOSE_ZOOM, animate: false });
}

/** Each cluster forms around the most mentioned place that is not yet in one. */
function clustered(map, places) {
  const clusters = [];
  const bounds = map.getBounds().pad(0.05);
  for (const place of places.filter((each) => bounds.contains(pointOf(each)))) {
    const at = map.project(pointOf(place));
    const near = clusters.find((cluster) => cluster.at.distanceTo(at) < CLUSTER_PIXELS);
    if (near) near.places.push(place);
    else clusters.push({ at, places: [place] });
  }
  return clusters.map((cluster) => cluster.places);
}

/** `choose`, if given, narrows the search to a place. Returns the function that shows places. */
export function placesLayer(map, choose) {
  const layer = L.layerGroup().addTo(map);
  const popup = L.popup({ maxHeight: 200, autoPan: false });
  let shown = [];

  function open(places) {
    const bounds = L.latLngBounds(places.map(pointOf));
    const isOnePoint = bounds.getNorthEast().equals(bounds.getSouthWest());
    if (!isOnePoint && map.getZoom() < map.getMaxZoom()) {
      map.getContainer().focus({ preventScroll: true });
      return map.fitBounds(bounds, { padding: [48, 48] });
    }
    const content = h("div.stack.tight", {}, places.map(describe));
    map.panInside(bounds.getCenter(), { paddingTopLeft: [120, 110], paddingBottomRight: [120, 20] });
    popup.setLatLng(bounds.getCenter()).setContent(content).openOn(map);
    content.querySelector("a").focus({ preventScroll: true });
  }

  function describe(place) {
    const documents = plural(place.documents, "document");
    const onclick = () => {
      map.closePopup();
      choose(place);
    };
    return h(
      "div.row.spread",
      {},
      h("a", { href: entityUrl(place), dir: "auto" }, place.name),
      choose ? h("button.small", { type: "button", onclick }, `Show ${documents}`) : documents,
    );
  }

  function marker(places) {
    const [first] = places;
    const isCluster = places.length > 1;
    const size = isCluster ? 24 + 4 * Math.log10(places.length) ** 1.5 : 16;
    const label = isCluster
      ? `${first.name} and ${plural(places.length - 1, "more place")}`
      : `${first.name}, ${plural(first.documents, "document")}`;
    const html = h("button", { type: "button", "aria-label": isCluster ? `${places.length} here: ${label}` : label, title: label }, isCluster && places.length);
    html.addEventListener("click", () => open(places));
    L.DomEvent.disableClickPropagation(html);
    const icon = L.divIcon({ className: "place", html, iconSize: [size, size] });
    return L.marker(pointOf(first), { icon, keyboard: false });
  }

  function draw() {
    layer.clearLayers();
    for (const places of clustered(map, shown)) layer.addLayer(marker(places));
  }

  map.on("moveend", draw);
  return (places) => {
    shown = places;
    draw();
  };
}
