// Duplicate groups, and taking a document out of one.

import { api } from "../api.js";
import { $, h } from "../dom.js";
import { canContribute, collectionPath } from "../page.js";
import { button, empty, toast } from "../widgets.js";
import { pagedList, watchCollection } from "./live.js";
import { citation, provenance } from "./shared.js";

const only = new URLSearchParams(location.search).get("document");

async function split(doc) {
  await api.post(`/documents/${doc.id}/split`);
  toast("Taken out. It will be screened on its own.");
  await list.refresh();
}

const member = (doc) =>
  h(
    "li.document",
    {},
    h("div.grow", {}, citation(doc), doc.doi && h("p.muted.small", {}, `doi:${doc.doi}`)),
    h(
      "div.row",
      {},
      doc.kind === "full_text" && h("span.badge", {}, "Full text"),
      !doc.duplicate_of && h("span.badge.good", {}, "Screened for the group"),
      canContribute && button(".small.quiet", "Not a duplicate", () => split(doc), { about: provenance(doc) }),
    ),
  );

const list = pagedList($("#list"), {
  fetchPage: (page) => api.get(`${collectionPath}/duplicates`, { page, document: only }),
  item: (group) => h("li.card.group", {}, h("ul.list", {}, group.documents.map(member))),
  nothing: () => empty("No duplicates", only ? "This document stands alone." : "Documents that are the same work will be grouped here."),
  className: "stack.bare",
});
watchCollection(list.refresh);
