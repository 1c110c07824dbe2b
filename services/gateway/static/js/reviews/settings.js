// Changing a review's terms, and deleting it.

import { api } from "../api.js";
import { $, fill } from "../dom.js";
import { collectionPath } from "../page.js";
import { confirmed, onSubmit, toast } from "../widgets.js";
import { path, review } from "./review.js";
import { offerMethods, showTerms, termsIn } from "./terms.js";

const form = $("#terms");

onSubmit(form, async () => {
  const saved = await api.patch(path, termsIn(form));
  showTerms(form, saved);
  fill($("#question"), saved.question);
  toast("Saved");
});

$("#delete")?.addEventListener("click", async () => {
  const consequence = "Everyone’s decisions and notes in it are lost for good. The documents stay.";
  if (!(await confirmed("Delete this review?", consequence, "Delete"))) return;
  await api.delete(path);
  location.assign(`${collectionPath}/reviews`);
});

fill(
  $("#fixed"),
  review.blind ? "Two people screen each document, blind." : "The team shares one queue.",
  ` Decisions from imported files ${review.use_imported_decisions ? "count" : "do not count"}.`,
  " Both were fixed when it was started.",
);
await offerMethods(form, review.method);
showTerms(form, review);
form.hidden = false;
