// What the lists and panels of documents have in common.

import { confirmed, h, page } from "../dom.js";
import { api } from "../api.js";
import { byline } from "../format.js";

export const canContribute = ["contributor", "owner"].includes(page.role);

/** Whether this user may edit or delete a document or source. */
export const isMine = (upload) => page.role === "owner" || (canContribute && upload.uploader_id === page.user.id);

export const titleOf = (doc) => doc.title || (doc.kind === "record" ? "Untitled record" : doc.source_name);

export const origin = (doc) => [doc.source_name, doc.place].filter(Boolean).join(", ");

export function citation(doc) {
  const title = doc.revision
    ? h("a.document-title", { href: `/documents/${doc.id}`, dir: "auto" }, titleOf(doc))
    : h("span.document-title", { dir: "auto" }, titleOf(doc));
  const below = [byline(doc), doc.revision && origin(doc)].filter(Boolean).join(" — ");
  return [title, below && h("p.muted.small", { dir: "auto" }, below)];
}

const STATUS = { processing: ["loading", "Reading"], ready: ["good", "Ready"], failed: ["bad", "Failed"] };

export const statusBadge = (status) => h(`span.badge.${STATUS[status][0]}`, {}, STATUS[status][1]);

/** A small button. `about` tells it from its twins in a list. */
export const action = (label, onclick, { style = "quiet", about } = {}) =>
  h(`button.small.${style}`, { type: "button", "aria-label": about && `${label}: ${about}`, onclick }, label);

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
