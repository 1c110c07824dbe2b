// A list of hits, and the way to its other pages.

import { decisionBadge } from "../badges.js";
import { h } from "../dom.js";
import { byline, number, slicer } from "../format.js";
import { button } from "../widgets.js";

export const PAGE_SIZE = 20;
// Where nothing matched, the snippet is the opening line. Shorter than this, it is a logo or a running head.
const SHORTEST_OPENING = 30;

function marked(text, marks) {
  const between = slicer(text);
  const parts = marks.map(({ start, end }, i) => [
    between(marks[i - 1]?.end ?? 0, start),
    h("mark", {}, between(start, end)),
  ]);
  return [parts, between(marks.at(-1)?.end ?? 0)];
}

export const hitList = (hits, collectionNames) =>
  h("ol.list.hits", {}, hits.map((hit) => hitItem(hit, collectionNames?.get(hit.collection_id))));

function hitItem(hit, collectionName) {
  const { snippet } = hit;
  const href = `/documents/${hit.id}${snippet.marks.length ? `?sentence=${snippet.sentence}` : ""}`;
  const tells = snippet.text !== hit.title && (snippet.marks.length > 0 || snippet.text.length >= SHORTEST_OPENING);
  const own = { dir: "auto", lang: hit.language || null };
  const badges = [
    hit.decisions.map(decisionBadge),
    collectionName && h("span.badge", {}, collectionName),
  ];
  return h(
    "li",
    {},
    h("h3", own, h("a", { href }, hit.title ? marked(hit.title, hit.title_marks) : "Untitled")),
    h("p.row.muted.small", {}, byline(hit) && h("span", { dir: "auto" }, byline(hit)), badges),
    tells && h("p.snippet", own, marked(snippet.text, snippet.marks), snippet.page > 0 && pageNumber(snippet.page)),
  );
}

const pageNumber = (page) => [" ", h("span.badge", { lang: "en" }, `p. ${page}`)];

/** `go` is given the offset of the page that was asked for. */
export function pager(offset, total, go) {
  const pages = Math.ceil(total / PAGE_SIZE);
  const current = Math.floor(offset / PAGE_SIZE) + 1;
  if (pages < 2 && !offset) return null;
  const turn = (to) => go((Math.min(Math.max(Math.round(to), 1), Math.max(pages, 1)) - 1) * PAGE_SIZE);
  const step = (label, to, disabled) => button("", label, () => turn(to), { disabled });
  const jump = h("input", { type: "number", min: 1, max: pages, value: current });
  jump.addEventListener("keydown", ({ key }) => key === "Enter" && turn(Number(jump.value)));
  return h(
    "nav.row.spread.pager",
    { "aria-label": "Pages" },
    step("Previous", current - 1, current === 1),
    h("label.row.muted.small", {}, "Page", jump, `of ${number(pages)}`),
    step("Next", current + 1, current >= pages),
  );
}
