// A Leaflet map with a ground to stand on: the operator's tiles, or else our own sea and towns.

import * as L from "/static/leaflet/leaflet-src.esm.js";
import { api, latestOnly } from "../api.js";
import { $, h } from "../dom.js";

const tiles = JSON.parse($("#tiles").textContent);
const CLOSEST_SEA = 11;

export function createMap(element) {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const map = L.map(element, {
    minZoom: 1,
    maxZoom: tiles.url ? 18 : 13,
    maxBounds: [[-85, -200], [85, 200]],
    scrollWheelZoom: false,
    zoomAnimation: !calm,
    fadeAnimation: !calm,
  });
  // The wheel scrolls the page until the map has been clicked.
  map.on("focus click", () => map.scrollWheelZoom.enable()).on("blur", () => map.scrollWheelZoom.disable());
  map.attributionControl.setPrefix(false);
  L.control.scale({ imperial: false }).addTo(map);
  if (tiles.url) {
    L.tileLayer(tiles.url, { attribution: tiles.attribution }).addTo(map);
  } else {
    const attribution = "Coast: NOAA GLOBE · Towns: GeoNames";
    L.tileLayer("/api/v1/map/sea/{z}/{x}/{y}", { maxNativeZoom: CLOSEST_SEA, attribution }).addTo(map);
    labelTowns(map);
  }
  new ResizeObserver(() => map.invalidateSize()).observe(element);
  return map;
}

/** Bounds as the API takes them. Leaflet's run past the edge of the world. */
export function bboxOf(bounds) {
  const within = (degrees, limit) => Number(Math.min(Math.max(degrees, -limit), limit).toFixed(4));
  const sides = [bounds.getWest(), bounds.getSouth(), bounds.getEast(), bounds.getNorth()];
  return sides.map((degrees, i) => within(degrees, i % 2 ? 90 : 180)).join();
}

export function boundsOf(bbox) {
  const [west, south, east, north] = bbox.split(",").map(Number);
  return L.latLngBounds([south, west], [north, east < west ? east + 360 : east]);
}

function labelTowns(map) {
  const labels = L.layerGroup().addTo(map);
  map.createPane("towns").setAttribute("aria-hidden", true);
  const relabel = latestOnly(async (signal) => {
    const { items } = await api.get("/map/towns", { bbox: bboxOf(map.getBounds()) }, { signal });
    labels.clearLayers();
    const taken = [];
    for (const { name, lat, lon } of items) {
      const at = map.latLngToContainerPoint([lat, lon]);
      const room = L.bounds(at.subtract([22, 22]), at.add([name.length * 6 + 28, 22]));
      if (room.max.x > map.getSize().x + 15 || taken.some((other) => other.intersects(room))) continue;
      taken.push(room);
      const icon = L.divIcon({ className: "town", html: h("span", {}, name), iconSize: [4, 4] });
      labels.addLayer(L.marker([lat, lon], { icon, pane: "towns", interactive: false, keyboard: false }));
    }
  });
  // Without labels the map still works, and the search reports a portal that does not answer.
  map.on("moveend", () => relabel().catch(() => labels.clearLayers()));
}
