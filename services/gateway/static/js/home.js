import { api } from "./api.js";
import { $, h } from "./dom.js";
import { plural } from "./format.js";
import { page } from "./page.js";
import { empty, load, onSubmit } from "./widgets.js";

function card({ id, name, role, document_count: count }) {
  const isPublic = role === "public";
  return h(
    "a.card.stack.tight",
    { href: `/collections/${id}${isPublic ? "/search" : ""}` },
    h("h2", { dir: "auto" }, name),
    h(
      "div.row.spread",
      {},
      h("span.muted", {}, plural(count, "document")),
      h("span.badge", {}, isPublic ? "published" : role),
    ),
  );
}

load($("#collections"), async () => {
  const collections = await api.all("/collections");
  if (collections.length) return h("div.cards", {}, collections.map(card));
  return empty(
    "No collections yet",
    "A collection holds the papers, reports and database exports of one project. " +
      "Create one, drop your files in, and they can be screened and searched.",
  );
});

if (page.user.id) {
  onSubmit($("#new-collection"), async (values) => {
    const { id } = await api.post("/collections", values);
    location.assign(`/collections/${id}`);
  });
  const me = await api.get("/me");
  $("#no-password").hidden = !me.username || me.has_password;
}
