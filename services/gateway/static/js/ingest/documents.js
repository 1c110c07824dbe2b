// A collection's documents: adding them, watching them become ready, and tidying them.

import { api } from "../api.js";
import { $, fill, h } from "../dom.js";
import { number, plural } from "../format.js";
import { canContribute, collectionPath, page } from "../page.js";
import { button, empty, toast } from "../widgets.js";
import { editMetadata } from "./editing.js";
import { pagedList, watchCollection } from "./live.js";
import { onFiles } from "./picking.js";
import { citation, deleteDocuments, isMine, statusBadge, titleOf } from "./shared.js";
import { uploader } from "./uploading.js";

const source = new URLSearchParams(location.search).get("source");
const filters = $("#filters");
const selected = new Map();

function fetchPage(token) {
  const { title, show } = Object.fromEntries(new FormData(filters));
  const shown = show === "unconfirmed" ? { unconfirmed: true } : { status: show };
  return api.get(`${collectionPath}/documents`, { ...shown, title, source, page: token, limit: 50, newest_first: !source });
}

function row(doc) {
  const paper = doc.kind === "full_text" && doc.status === "ready";
  const about = titleOf(doc);
  return h(
    "li.document",
    {},
    canContribute && h("input", { type: "checkbox", "aria-label": `Select ${about}`, checked: selected.has(doc.id), onchange: ({ target }) => select(doc, target.checked) }),
    h("div.grow", {}, citation(doc), doc.error && h("p.cause", {}, doc.error), doc.warnings.map((warning) => h("p.small", {}, warning))),
    h(
      "div.row",
      {},
      paper && isMine(doc) && !doc.confirmed && button(".small.quiet", "Check details", () => editMetadata(doc).then(look), { about }),
      paper && canContribute && page.collection.entities !== "none" && h("a.button.small.quiet", { href: `/documents/${doc.id}/questions` }, "Answer questions"),
      doc.duplicate_of && h("a.badge", { href: `${collectionPath}/duplicates?document=${doc.id}` }, paper ? "Attached" : "Duplicate"),
      statusBadge(doc.status),
    ),
  );
}

function nothing() {
  if (!$("#tools").hidden) return empty("Nothing matches", "No document fits this filter.");
  return empty("No documents yet", canContribute ? "Add some above, and watch them become ready here." : "They will be listed here once someone adds them.");
}

function select(doc, on) {
  if (on) selected.set(doc.id, doc);
  else selected.delete(doc.id);
  const docs = [...selected.values()];
  $("#selection").hidden = !docs.length;
  fill(
    $("#selection"),
    h("span.grow", {}, `${number(docs.length)} selected`),
    docs.length > 1 && button(".small.quiet", "Join as duplicates", join),
    docs.every(isMine) && button(".small.danger", "Delete", async () => (await deleteDocuments(docs)) && clearSelection()),
    button(".small.quiet", "Clear", clearSelection),
  );
}

async function join() {
  await api.post(`${collectionPath}/duplicates`, { document_ids: [...selected.keys()] });
  toast("Joined. They will be screened once.");
  await clearSelection();
}

async function clearSelection() {
  selected.clear();
  $("#selection").hidden = true;
  for (const box of document.querySelectorAll(".document > input")) box.checked = false;
  await look();
}

function showCounts({ document_count: ready, processing_count: reading, failed_count: failed, duplicate_count: duplicates }) {
  $("#tools").hidden = !(ready + reading + failed);
  $("#counts").textContent = [
    plural(ready, "document"),
    duplicates && plural(duplicates, "duplicate"),
    reading && `${plural(reading, "file")} being read`,
    failed && `${number(failed)} failed`,
  ].filter(Boolean).join(" · ");
}

const list = pagedList($("#list"), { fetchPage, item: row, nothing });
const look = watchCollection((collection) => {
  showCounts(collection);
  return list.refresh();
});

$("#one-file").hidden = !source;
filters.addEventListener("input", list.restart);
filters.addEventListener("submit", (event) => event.preventDefault());
if (canContribute) onFiles($("#drop"), uploader($("#uploads"), look));
