// What the lists and panels of documents have in common.

import { api } from "../api.js";
import { h } from "../dom.js";
import { byline } from "../format.js";
import { canContribute, page } from "../page.js";
import { confirmed } from "../widgets.js";

/** Whether this user may edit or delete a document or source. */
export const isMine = (upload) => page.role === "owner" || (canContribute && upload.uploader_id === page.user.id);

export const titleOf = (doc) => doc.title || (doc.kind === "record" ? "Untitled record" : doc.source_name);

export const provenance = (doc) => [doc.source_name, doc.place].filter(Boolean).join(", ");

export function citation(doc) {
  const title = doc.revision
    ? h("a.document-title", { href: `/documents/${doc.id}`, dir: "auto" }, titleOf(doc))
    : h("span.document-title", { dir: "auto" }, titleOf(doc));
  const below = [byline(doc), doc.revision && provenance(doc)].filter(Boolean).join(" — ");
  return [title, below && h("p.muted.small", { dir: "auto" }, below)];
}

const STATUS = { processing: ["loading", "Reading"], ready: ["good", "Ready"], failed: ["bad", "Failed"] };

export const statusBadge = (status) => h(`span.badge.${STATUS[status][0]}`, {}, STATUS[status][1]);

/** Resolves to whether they were deleted. */
export async function deleteDocuments(docs) {
  const what = docs.length === 1 ? `“${titleOf(docs[0])}”` : `${docs.length} documents`;
  const consequence = [
    "The text, mentions and search entries are erased for good, and so is a file that holds no other document, with any ZIP that it came in.",
    docs.some((doc) => doc.kind === "record") && "A record stays in the export that it came from, which can still be downloaded. To erase that too, delete the export under Imports.",
  ].filter(Boolean).join(" ");
  if (!(await confirmed(`Delete ${what}?`, consequence, "Delete"))) return false;
  for (const doc of docs) await api.delete(`/documents/${doc.id}`);
  return true;
}
