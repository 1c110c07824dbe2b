// The import report: what became of each uploaded file.

import { api, apiUrl } from "../api.js";
import { $, h } from "../dom.js";
import { day, number, plural } from "../format.js";
import { collectionPath } from "../page.js";
import { button, confirmed, empty, toast } from "../widgets.js";
import { pagedList, watchCollection } from "./live.js";
import { isMine, statusBadge } from "./shared.js";

const TALLY = { seen: "Seen", imported: "Imported", duplicates: "Duplicates", failed: "Failed" };

function size(bytes) {
  return bytes < 1e6 ? `${number(Math.ceil(bytes / 1e3))} kB` : `${number(Math.round(bytes / 1e5) / 10)} MB`;
}

function problems(source) {
  const summary = [source.failed && plural(source.failed, "failure"), source.warnings && plural(source.warnings, "warning")];
  const element = h("div");
  const list = pagedList(element, {
    fetchPage: (page) => api.get(`/sources/${source.id}/problems`, { page }),
    item: ({ place, cause, warning }) =>
      h("li.small", {}, h(warning ? "span.badge.warn" : "span.badge.bad", {}, warning ? "Imported" : "Failed"), " ", h("strong", { dir: "auto" }, place), `: ${cause}`),
    nothing: () => h("p.muted", {}, "They went with the files that were deleted."),
  });
  return h("details", { ontoggle: list.refresh }, h("summary", {}, summary.filter(Boolean).join(", ")), element);
}

async function remove(source) {
  const consequence = "The file and every document read from it are erased for good.";
  if (!(await confirmed(`Delete “${source.name}”?`, consequence, "Delete"))) return;
  await api.delete(`/sources/${source.id}`);
  toast("Deleted.");
  await list.refresh();
}

function card(source) {
  return h(
    "li.card.stack.tight",
    {},
    h("div.row.spread", {}, h("h2.document-title", { dir: "auto" }, source.name), statusBadge(source.status)),
    h("p.muted.small", {}, `${day(source.uploaded_at)} · ${size(source.size)}`),
    source.error && h("p.cause", {}, source.error),
    h("dl.tally", {}, Object.entries(TALLY).map(([key, label]) => h("div", {}, h("dt", {}, label), h("dd", {}, number(source[key]))))),
    !source.sha256 && h("p.small", {}, "The ZIP itself was erased when one of its files was deleted. The others can be downloaded one by one."),
    source.decisions > 0 && h("p.small", {}, `${plural(source.decisions, "record")} came with a decision, which a review can bring in.`),
    source.failed + source.warnings > (source.error ? 1 : 0) && problems(source),
    h(
      "div.row",
      {},
      source.seen > source.failed && h("a.button.small", { href: `${collectionPath}?source=${source.id}` }, "Show its documents"),
      source.sha256 && h("a.button.small", { href: apiUrl(`/sources/${source.id}/original`) }, "Download"),
      isMine(source) && button(".small.danger", "Delete", () => remove(source), { about: source.name }),
    ),
  );
}

const list = pagedList($("#list"), {
  fetchPage: (page) => api.get(`${collectionPath}/sources`, { page }),
  item: card,
  nothing: () => empty("Nothing has been uploaded", "Each file will get its report here.", h("a.button", { href: collectionPath }, "Add documents")),
  className: "stack.bare",
});
watchCollection(list.refresh);
