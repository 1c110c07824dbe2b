// The reader's panel of a document's details. Its page needs css/ingest.css.

import { api, apiUrl } from "../api.js";
import { fill, h } from "../dom.js";
import { day, doiUrl, languageName, number } from "../format.js";
import { page } from "../page.js";
import { button } from "../widgets.js";
import { editMetadata } from "./editing.js";
import { deleteDocuments, isMine, provenance } from "./shared.js";

const link = (href, text) => h("a", { href, rel: "noreferrer" }, text);

const facts = (pairs) =>
  h("dl.facts", {}, pairs.filter(([, value]) => value).map(([name, value]) => [h("dt", {}, name), h("dd", { dir: "auto" }, value)]));

const cited = (doc) =>
  facts([
    ["Authors", doc.authors.join("; ")],
    ["Published", doc.date ? day(`${doc.date.slice(0, 10)}T12:00`) : doc.year],
    ["In", doc.venue],
    ["DOI", doc.doi && link(doiUrl(doc.doi), doc.doi)],
    ["Address", /^https?:\/\//.test(doc.url) ? link(doc.url, doc.url) : doc.url],
    ["Language", doc.language && languageName(doc.language)],
    ["From", provenance(doc)],
  ]);

const folded = (label, count, content) => count > 0 && h("details", {}, h("summary", {}, `${label} (${number(count)})`), content);

const related = (doc) => [
  doc.full_text_id && h("a", { href: `/documents/${doc.full_text_id}` }, "Read its full text"),
  doc.duplicate_of && h("p.small", {}, "Screened together with ", h("a", { href: `/documents/${doc.duplicate_of}` }, "another copy of this work"), "."),
];

/** `doc` is as GET /documents/{id} gives it. `onEdit` gets it again after a correction. */
export function metadataPanel(doc, onEdit) {
  const panel = h("section.stack.tight", { "aria-label": "Details" });

  function edited(now) {
    show(now);
    if (now !== doc) onEdit((doc = now));
  }

  async function remove() {
    if (await deleteDocuments([doc])) location.assign(`/collections/${doc.collection_id}`);
  }

  function show(shown) {
    const fields = Object.entries(shown.fields).sort();
    const unchecked = isMine(shown) && shown.kind === "full_text" && !shown.confirmed;
    fill(
      panel,
      h("div.row.spread", {}, h("h2", {}, "Details"), shown.confirmed && h("span.badge.good", {}, "Confirmed")),
      unchecked && h("p.hint", {}, "These were read from the file. Are they right?"),
      cited(shown),
      related(shown),
      shown.warnings.map((warning) => h("p.notice.warn.small", {}, warning)),
      h(
        "div.row",
        {},
        unchecked && button(".small.primary", "Confirm", () => api.patch(`/documents/${doc.id}`, { confirmed: true }).then(edited)),
        isMine(shown) && button(".small.quiet", "Edit", () => editMetadata(doc).then(edited)),
        page.originals && h("a.button.small.quiet", { href: apiUrl(`/documents/${doc.id}/original`) }, "Download"),
        isMine(shown) && button(".small.quiet.danger", "Delete", remove),
      ),
      folded("Other fields", fields.length, facts(fields)),
      folded("References", shown.references.length, h("ol.references", {}, shown.references.map((entry) => h("li", { dir: "auto" }, entry)))),
    );
  }

  show(doc);
  return panel;
}
