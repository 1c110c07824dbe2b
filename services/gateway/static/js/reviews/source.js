// Where the next document comes from: the queue, the conflicts, or a link to one.

import { api } from "../api.js";
import { $, h } from "../dom.js";
import { canContribute, collectionPath, page } from "../page.js";
import { empty } from "../widgets.js";
import { path } from "./review.js";

export const resolving = $("#desk").dataset.section === "conflicts";
const secondOpinions = () => $("#second-opinions").checked;

export const readingOf = (documentId) => api.get(`${path}/documents/${documentId}`);

export const fromQueue = () => api.get(`${path}/next`, { second_opinions: secondOpinions() || null });

export async function nextReading() {
  if (!resolving) return canContribute ? fromQueue() : { state: "viewing" };
  const { items } = await api.get(`${path}/decisions`, { decision: "conflict" });
  return items.length ? readingOf(items.at(-1).document_id) : { state: "agreed" };
}

/** What to show when there is no document. */
export function interlude(state) {
  const link = (to, text) => h("a.button", { href: to }, text);
  const report = link(`${path}/report`, "See the report");
  if (state === "preparing") return h("p.loading", {}, "The documents are still being read. Screening starts as soon as one is ready.");
  if (state === "viewing") return empty("You can follow this review", "Screening needs the role of contributor.", report);
  if (state === "agreed") return empty("No conflicts", "When two reviewers disagree, the document waits here to be resolved.", link(path, "Back to screening"));
  if (state === "waiting") return empty("Your colleagues have the rest", "They have the remaining documents open. Any that they leave will come to you.", report);
  if (secondOpinions()) return empty("You have caught up", "You have screened all that your colleagues have. Untick the box under Progress to go on.");
  if (!page.collection.document_count) return empty("Nothing to screen yet", "Documents can be added at any time.", link(collectionPath, "Add documents"));
  return empty("Nothing left to screen", "Documents that are added later will join the queue.", h("div.row", {}, report, link(`${path}/history?show=maybe`, "Revisit the maybes")));
}
