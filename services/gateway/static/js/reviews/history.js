// Every decision, searchable. The URL holds the filters.

import { api } from "../api.js";
import { decisionBadge } from "../badges.js";
import { $, fill, h } from "../dom.js";
import { plural } from "../format.js";
import { canContribute } from "../page.js";
import { button, empty, load } from "../widgets.js";
import { decisionLine } from "./decisions.js";
import { path, review } from "./review.js";

const { q, show, mine } = $("#filters").elements;
let latest, typing;

function row({ document_id: id, title, decision, decisions, awaits_second: awaitsSecond }) {
  async function markRelevant({ target }) {
    await api.post(`${path}/decisions`, { document_id: id, decision: "relevant" });
    target.replaceWith(decisionBadge("relevant"));
  }
  return h(
    "li.stack.tight",
    {},
    h(
      "div.row",
      {},
      h("a.grow.title", { href: `${path}?document=${id}`, dir: "auto" }, title),
      awaitsSecond && h("span.small.muted", {}, "awaits a second reviewer"),
      decision ? decisionBadge(decision) : canContribute && button(".small", "Mark relevant", markRelevant),
    ),
    decisions.map(decisionLine),
  );
}

function moreButton(list, filters, next) {
  async function more({ target }) {
    target.disabled = true;
    const reply = await api.get(`${path}/decisions`, { ...filters, page: next }).finally(() => (target.disabled = false));
    list.append(...reply.items.map(row));
    target.replaceWith(moreButton(list, filters, reply.next_page));
  }
  return next ? button("", "Show more", more) : "";
}

async function results() {
  const unscreened = show.value === "unscreened";
  const filters = { q: q.value, decision: unscreened ? "" : show.value, unscreened, mine: mine.checked };
  const request = (latest = api.get(`${path}/decisions`, filters));
  const { items, total, next_page: next } = await request;
  if (request !== latest) return new Promise(() => {}); // a later search fills the list
  fill($("#total"), total > 0 && plural(total, "document"));
  if (!total && location.search) return empty("Nothing matches", "Try fewer words, or another filter.");
  if (!total) return empty("No decisions yet", "Each one appears here, where it can be looked up and changed.");
  const list = h("ul.list", {}, items.map(row));
  return [list, moreButton(list, filters, next)];
}

function search() {
  const given = [...new FormData($("#filters"))].filter(([, value]) => value);
  history.replaceState(null, "", given.length ? `?${new URLSearchParams(given)}` : location.pathname);
  load($("#history"), results);
}

$("#filters").addEventListener("submit", (event) => event.preventDefault());
$("#filters").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, 150);
});

const asked = new URLSearchParams(location.search);
q.value ||= asked.get("q") ?? "";
show.value ||= asked.get("show") ?? "";
mine.checked ||= asked.has("mine");
if (!review.blind) $("option[value=conflict]").remove();
search();
