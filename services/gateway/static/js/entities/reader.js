// The reader: a document's text with its mentions, any of which can be corrected.

import { api, pause } from "../api.js";
import { colourByType } from "../badges.js";
import { $, fill, h } from "../dom.js";
import { byline, number } from "../format.js";
import { useKeys } from "../keys.js";
import { canContribute, collectionPath, page } from "../page.js";
import { button, load, toast } from "../widgets.js";
import { mountPanels } from "./panels.js";
import { Passages } from "./passages.js";
import { correcting, mentionRow } from "./sheet.js";

const path = `/documents/${page.params.document_id}`;
const query = new URLSearchParams(location.search);
const sheet = $("#sheet");
const unshown = new Set();
const given = [];
let doc, types, passages, panels, entities;
let chosen = null;
let editing = false;

function heading() {
  const title = doc.title || doc.source_name || "Untitled";
  document.title = `${title} · Greyling`;
  const readable = doc.status === "ready" && types.length > 0;
  return [
    h("h1", { dir: "auto" }, title),
    h("div.row.spread", {}, h("p.muted", { dir: "auto" }, byline(doc)), readable && canContribute && h("a.button.small", { href: `${path}/questions` }, "Answer its questions")),
    doc.status === "failed" && h("p.notice.bad", {}, doc.error),
    readable && h("p.hint", {}, `Choose a sentence to see${canContribute ? " or correct" : ""} what it mentions`, h("span.keys", {}, ", or step through with ", h("kbd", {}, "J"), " and ", h("kbd", {}, "K")), "."),
  ];
}

function showLegend({ items, state }) {
  const byType = Map.groupBy(items, ({ type }) => type);
  const toggle = (type) => (event) => {
    if (!unshown.delete(type)) unshown.add(type);
    event.currentTarget.setAttribute("aria-pressed", !unshown.has(type));
    hideUnshown();
  };
  const chip = ({ name }) => byType.has(name) && colourByType(button(".small", `${name} ${number(byType.get(name).length)}`, toggle(name), { "aria-pressed": !unshown.has(name) }), name);
  fill($("#legend"), types.map(chip), state === "pending" && h("span.loading.small", {}, "Looking for entities…"));
}

function hideUnshown() {
  for (const mark of document.querySelectorAll("#text mark")) mark.classList.toggle("unshown", unshown.has(mark.title));
}

async function showMentions() {
  const mentions = await api.get(`${path}/mentions`);
  if (mentions.revision === doc.revision) {
    entities = new Map(mentions.entities.map((entity) => [entity.id, entity]));
    passages.mark(mentions.items);
    panels.showEntities(mentions);
  }
  showLegend(mentions);
  hideUnshown();
  if (!editing && !sheet.hidden) showSheet();
  return mentions.state;
}

function choose(n, { inspect = true } = {}) {
  if (!passages.elements[n]) return;
  passages.elements[chosen]?.removeAttribute("aria-current");
  chosen = n;
  passages.elements[n].setAttribute("aria-current", true);
  panels.showPage(doc.text.pages[n]);
  if (inspect && types.length) showSheet();
}

function step(direction) {
  const firstInView = () => passages.elements.findIndex((element) => element.getBoundingClientRect().top >= 0);
  choose(chosen === null ? Math.max(firstInView(), 0) : chosen + direction);
  passages.elements[chosen]?.scrollIntoView({ block: "nearest" });
}

function showSheet() {
  const rows = passages.mentions[chosen].map((mention) => mentionRow(mention, entities.get(mention.entity_id), doc.id, showMentions));
  const pageNumber = doc.text.pages[chosen];
  sheet.hidden = false;
  fill(
    sheet,
    h(
      "div.row",
      {},
      h("span.grow.muted.small", {}, [pageNumber && `Page ${pageNumber}`, !rows.length && "Nothing is marked here"].filter(Boolean).join(" · ")),
      given.length > 0 && button(".small.quiet", "Undo my correction", undo, { key: "U" }),
      canContribute && button(".small.primary", "Correct", correct, { key: "C" }),
      button(".small", "Close", close),
    ),
    rows.length > 0 && h("ul.list", {}, rows),
  );
}

function close() {
  sheet.hidden = true;
  $("#text").focus({ preventScroll: true });
}

function correct() {
  if (chosen === null || !canContribute || !types.length) return;
  const subject = { doc, sentence: chosen, text: passages.textOf(chosen), mentions: passages.mentions[chosen], types };
  editing = true;
  sheet.hidden = false;
  useKeys(correcting(sheet, subject, finishCorrecting));
}

async function finishCorrecting(answer) {
  editing = false;
  useKeys(readingKeys);
  if (answer) given.push(answer);
  showSheet();
  $("#text").focus({ preventScroll: true });
  if (answer) await showMentions();
}

async function undo() {
  if (!given.length) return;
  await api.post(`/answers/${given.at(-1).id}/undo`);
  given.pop();
  toast("Correction undone");
  await showMentions();
}

const readingKeys = { j: () => step(1), k: () => step(-1), c: correct, u: undo, Escape: close };

async function showHighlights(reviewId) {
  const { highlights } = await api.get(`/reviews/${encodeURIComponent(reviewId)}${path}`);
  for (const { sentence } of highlights) passages.elements[sentence]?.classList.add("salient");
}

function edited(now) {
  if (now.revision !== doc.revision) return location.reload();
  doc = { ...now, text: doc.text };
  fill($("#heading"), heading());
}

async function fetchDocument() {
  [doc, { types }] = await Promise.all([api.get(path, { text: true }), api.get(`${collectionPath}/tagging`)]);
  while (doc.status === "processing") {
    fill($("#heading"), h("p.loading", {}, `Still reading ${doc.source_name}…`));
    await pause(1);
    doc = await api.get(path, { text: true });
  }
}

async function showText() {
  passages = new Passages(doc.text, $("#text"));
  $("#text").lang = doc.language;
  $("#text").addEventListener("click", ({ target }) => {
    const sentence = target.closest(".sentence");
    // Someone who selects words means to copy them.
    if (sentence && !editing && getSelection().isCollapsed) choose(Number(sentence.dataset.sentence));
  });
  useKeys(readingKeys);
  if (query.has("sentence")) {
    choose(Number(query.get("sentence")), { inspect: false });
    passages.elements[chosen]?.scrollIntoView({ block: "center" });
  }
  if (query.has("review") && page.role !== "public") showHighlights(query.get("review"));
  // A long report takes minutes, and has many mentions to fetch each time.
  for (let looks = 0; types.length && (await showMentions()) === "pending"; looks++) await pause(Math.min(1 + looks ** 2 / 50, 20));
}

load($("#heading"), async () => {
  await fetchDocument();
  panels = mountPanels($("#panels"), doc, types, edited);
  $("#reader").hidden = false;
  // The heading goes in first, or it would push aside the sentence that we scroll to.
  const shown = heading();
  fill($("#heading"), shown);
  if (doc.status === "ready") showText();
  return shown;
});
