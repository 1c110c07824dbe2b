// The learning curve: each version's score on the answers kept aside, and rolling back.

import { api } from "../api.js";
import { $, fill, h, svg } from "../dom.js";
import { day, number, plural } from "../format.js";
import { collectionPath } from "../page.js";
import { button, load } from "../widgets.js";
import { CONDITIONS } from "./shared.js";

const track = $("#track");
const [WIDTH, HEIGHT, LEFT, BOTTOM, EDGE] = [460, 200, 36, 36, 12];
let timer;

const score = (value) => value?.toFixed(2) ?? "–";
const forTrack = (path) => `${collectionPath}${path}${track.value && `?condition=${track.value}`}`;

function curve(models) {
  const most = Math.max(...models.map((model) => model.trained_on), 1);
  const x = (sentences) => LEFT + (sentences / most) * (WIDTH - LEFT - EDGE);
  const y = (f1) => EDGE + (1 - f1) * (HEIGHT - BOTTOM - EDGE);
  const grid = (f1) => [svg("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(f1), y2: y(f1) }), svg("text", { x: 0, y: y(f1) + 4 }, score(f1))];
  const label = (at, anchor, text) => svg("text", { x: x(at), y: HEIGHT - 14, "text-anchor": anchor }, text);
  return svg(
    "svg.curve",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "F1 against the sentences learnt from; the table has the figures" },
    [0, 0.25, 0.5, 0.75, 1].map(grid),
    [label(0, "start", "0"), label(most / 2, "middle", "F1, by sentences learnt from"), label(most, "end", number(most))],
    svg("polyline", { points: models.filter((model) => model.accepted).map((model) => `${x(model.trained_on)},${y(model.f1)}`).join(" ") }),
    models.map((model) => svg(model.accepted ? "circle" : "circle.refused", { cx: x(model.trained_on), cy: y(model.f1), r: 4 })),
  );
}

function table({ items, live_version: live }) {
  const use = (version) => api.put(forTrack("/models/live"), { version }).then(showModels);
  const state = ({ version, accepted }) => [
    version === live ? h("span.badge.good", {}, "live") : button(".small.quiet", version < live ? "Roll back" : "Use", () => use(version), { about: `version ${version}` }),
    accepted === false && h("span.badge.warn", {}, "worse"),
  ];
  const row = (model) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", title: model.created && day(model.created) }, model.version || "Starter"),
      [model.trained_on ?? 0, model.kept_aside ?? "–", ...[model.precision, model.recall, model.f1, model.previous_f1].map(score)].map((value) => h("td.number", {}, value)),
      h("td", {}, state(model)),
    );
  const heads = ["Learnt from", "Kept aside", "Precision", "Recall", "F1", "F1 before"].map((name) => h("th.number", {}, name));
  const head = h("thead", {}, h("tr", {}, h("th", {}, "Version"), heads, h("th", {}, "State")));
  return h("div.scrolls", {}, h("table", {}, head, h("tbody", {}, [...items.toReversed(), { version: 0 }].map(row))));
}

export const showModels = () =>
  load($("#models"), async () => {
    const models = await api.get(forTrack("/models"));
    const scored = models.items.filter(({ f1 }) => f1 !== null);
    clearTimeout(timer);
    if (models.training) timer = setTimeout(showModels, 1500);
    return [
      models.training ? h("p.loading", {}, "Training…") : h("p.muted.small", {}, `${plural(models.new_answers, "answer")} since the last training.`),
      scored.length > 0 && curve(scored),
      models.items.length
        ? [table(models), h("p.hint", {}, "A version goes live only if it is no worse, on the sentences kept aside, than the one before. With few of those, the scores are rough.")]
        : h("p.muted", {}, "The starter model is in use. Versions appear here as people answer questions."),
    ];
  });

/** Offers the models of the conditions that someone has been given. */
export function showTracks(conditions) {
  const option = (value, label) => h("option", { value, selected: value === track.value }, label);
  fill(track, option("", "The collection’s model"), [...new Set(conditions)].map((condition) => option(condition, CONDITIONS[condition])));
  track.hidden = !conditions.length;
}

track.addEventListener("change", showModels);
$("#retrain").addEventListener("click", () => api.post(forTrack("/models")).then(showModels));
