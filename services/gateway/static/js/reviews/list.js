// A collection's reviews, and the form that starts one.

import { api } from "../api.js";
import { $, h } from "../dom.js";
import { day } from "../format.js";
import { collectionPath } from "../page.js";
import { empty, load, onSubmit } from "../widgets.js";
import { tally } from "./progress.js";
import { offerMethods, termsIn } from "./terms.js";

const reviews = `${collectionPath}/reviews`;
const form = $("#new-review");

function card({ id, question, blind, created_at: created }) {
  const progress = h("div");
  load(progress, async () => tally((await api.get(`/reviews/${id}/progress`)).counts));
  return h(
    "a.card.stack.tight",
    { href: `/reviews/${id}` },
    h("h2", { dir: "auto" }, question),
    h("p.small.muted", {}, `${blind ? "Blind, in pairs" : "One shared queue"} · started ${day(created)}`),
    progress,
  );
}

load($("#reviews"), async () => {
  const items = await api.all(reviews);
  if (items.length) return items.map(card);
  const purpose = "A review puts one question to this collection, and learns from each decision which documents to show next.";
  return form ? h("p.muted", {}, purpose) : empty("No reviews yet", purpose);
});

if (form) {
  onSubmit(form, async ({ blind, use_imported_decisions: imported }) => {
    const { id } = await api.post(reviews, { ...termsIn(form), blind: Boolean(blind), use_imported_decisions: Boolean(imported) });
    location.assign(`/reviews/${id}`);
  });
  // A field that is wrong can't be pointed out while it is folded away.
  form.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);
  $("button.primary", form).disabled = false;
  offerMethods(form, "blend");
}
