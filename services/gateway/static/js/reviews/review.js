// The review that this page belongs to.

import { api } from "../api.js";
import { $, fill, h } from "../dom.js";
import { collectionPath, page } from "../page.js";
import { empty } from "../widgets.js";

export const path = `/reviews/${page.params.review_id}`;

export const review = await api.get(path).catch((error) => {
  const back = h("a.button", { href: `${collectionPath}/reviews` }, "All reviews");
  fill($("main"), empty("This review can’t be opened", error.message, back));
  return new Promise(() => {}); // the page's own script has nothing to go on with
});

$("#question").textContent = review.question;
$("#to-conflicts").hidden = !review.blind;
