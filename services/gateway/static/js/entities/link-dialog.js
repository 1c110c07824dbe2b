// Correcting what a name refers to.

import { api, withQuery } from "../api.js";
import { h } from "../dom.js";
import { collectionPath } from "../page.js";
import { button, load, onSubmit, showModal } from "../widgets.js";
import { candidates } from "./shared.js";

export function correctLink(mention, entity, documentId, onChange) {
  const name = h("input", { name: "name", value: mention.text, required: true, maxlength: 300 });
  const onlyHere = h("input", { type: "checkbox" });
  const results = h("div");

  async function link(entityId, entityName) {
    const body = { text: mention.text, type: mention.type, entity_id: entityId, entity_name: entityName };
    await api.post(`${collectionPath}/links`, { ...body, document_id: onlyHere.checked ? documentId : "" });
    dialog.close();
    await onChange();
  }

  const search = (wanted = name.value) =>
    load(results, async () => {
      const { items } = await api.get(`${collectionPath}/gazetteer`, { name: wanted });
      return candidates(items, "Link", ({ id }) => link(id, wanted));
    });

  const point = withQuery(`${collectionPath}/sites`, { entity: entity.id, name: entity.name });
  const question = `What does “${mention.text}” refer to?`;
  const dialog = h(
    "dialog",
    { "aria-label": question },
    h(
      "div.stack",
      {},
      h("h2", {}, question),
      onSubmit(h("form.row.bottom", {}, h("label.field.grow", {}, "Name in the gazetteers", name), h("button", {}, "Find")), () => search()),
      h("label.check", {}, onlyHere, "Only in this document"),
      results,
      h(
        "div.row.end",
        {},
        ["site", "place"].includes(mention.type) && h("a.button", { href: point }, "Set a point on the map"),
        entity.linked && button("", "Unlink", () => link("", "")),
        button("", "Close", () => dialog.close()),
      ),
    ),
  );
  showModal(dialog);
  search();
}
