// The review that this page belongs to.

import { api } from "../api.js";
import { $, empty, fill, h, page } from "../dom.js";

export const path = `/reviews/${page.params.review_id}`;
export const canDecide = page.role !== "viewer";

export const review = await api.get(path).catch((error) => {
  const back = h("a.button", { href: `/collections/${page.collection.id}/reviews` }, "All reviews");
  fill($("main"), empty("This review can’t be opened", error.message, back));
  return new Promise(() => {}); // the page's own script has nothing to go on with
});

$("#question").textContent = review.question;
$("#to-conflicts").hidden = !review.blind;
