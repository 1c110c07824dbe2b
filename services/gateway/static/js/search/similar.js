// The documents that are most like one, for its reader.

import { api } from "../api.js";
import { h } from "../dom.js";
import { byline } from "../format.js";
import { load } from "../widgets.js";

const item = (hit) =>
  h(
    "li",
    { dir: "auto" },
    h("a", { href: `/documents/${hit.id}` }, hit.title || "Untitled"),
    h("p.muted.small", {}, byline(hit)),
  );

export const mountSimilar = (element, documentId) =>
  load(element, async () => {
    const { items } = await api.get(`/documents/${documentId}/similar`);
    return items.length ? h("ul.list", {}, items.map(item)) : h("p.muted.small", {}, "None has been found.");
  });
