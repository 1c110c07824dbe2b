// The explore page's map: where the hits' places are, and a way to choose an area.

import * as L from "/static/leaflet/leaflet-src.esm.js";
import { api, latestOnly } from "../api.js";
import { fill, h } from "../dom.js";
import { number, plural } from "../format.js";
import { button } from "../widgets.js";
import { bboxOf, boundsOf, createMap } from "./basemap.js";
import { fit, placesLayer } from "./places.js";

const MOST_PLACES = 2000;
const WORLD = "-180,-90,180,90";

/** Returns the function that shows a search's places. */
export function mountMap(element, chooseArea, choosePlace) {
  const canvas = h("div.map", { role: "group", "aria-label": "Map of the places mentioned" });
  const note = h("span.muted.small.grow");
  const draw = h("button.small", { type: "button", "aria-pressed": false }, "Draw an area");
  const inView = button(".small", "Search this view", () => chooseArea(bboxOf(map.getBounds())));
  fill(element, h("div.row", {}, note, draw, inView), canvas);

  const map = createMap(canvas).fitWorld();
  const show = placesLayer(map, choosePlace);
  const area = L.rectangle([[0, 0], [0, 0]], { className: "area", interactive: false });
  letDraw(map, draw, area, chooseArea);

  let filters = null;
  let isComplete = true;

  const fetchPlaces = latestOnly(async (signal, within, then) => {
    try {
      then(await api.get("/search/entities", { ...filters, within, limit: MOST_PLACES }, { signal }));
    } catch (error) {
      if (!signal.aborted) fill(note, error.message);
    }
  });

  function showPlaces({ items, total }) {
    show(items);
    fill(note, items.length < total ? `${number(items.length)} of ${plural(total, "place")}` : plural(total, "place"));
  }

  map.on("moveend", () => isComplete || fetchPlaces(bboxOf(map.getBounds()), showPlaces));

  // Places outside the chosen area stay on the map, so that the choice can be changed.
  return ({ bbox, page, order, ...others }) => {
    const isFirst = filters === null;
    if (bbox) area.setBounds(boundsOf(bbox)).addTo(map);
    else area.remove();
    if (JSON.stringify(others) === JSON.stringify(filters)) return;
    filters = others;
    isComplete = true;
    fetchPlaces(WORLD, (reply) => {
      showPlaces(reply);
      isComplete = reply.items.length === reply.total;
      if (!bbox) fit(map, reply.items);
      else if (isFirst) map.fitBounds(area.getBounds(), { animate: false });
    });
  };
}

/** While the button is pressed, a drag with a mouse or a finger outlines an area. */
function letDraw(map, toggle, area, choose) {
  const sheet = h("div.drawing", { hidden: true });
  let corner = null;
  map.getContainer().after(sheet);

  function setDrawing(isOn) {
    toggle.setAttribute("aria-pressed", isOn);
    sheet.hidden = !isOn;
    corner = null;
  }

  toggle.addEventListener("click", () => setDrawing(sheet.hidden));
  sheet.addEventListener("pointerdown", (event) => {
    corner = map.mouseEventToLatLng(event);
    sheet.setPointerCapture(event.pointerId);
  });
  sheet.addEventListener("pointermove", (event) => {
    if (corner) area.setBounds([corner, map.mouseEventToLatLng(event)]).addTo(map);
  });
  sheet.addEventListener("pointerup", (event) => {
    const opposite = map.mouseEventToLatLng(event);
    if (corner && !corner.equals(opposite)) choose(bboxOf(L.latLngBounds(corner, opposite)));
    setDrawing(false);
  });
}
