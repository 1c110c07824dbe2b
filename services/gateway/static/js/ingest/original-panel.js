// The reader's panel of a PDF's or scan's own pages. Its page needs css/ingest.css.

import { apiUrl } from "../api.js";
import { h } from "../dom.js";
import { number } from "../format.js";
import { page } from "../page.js";

/** Returns { element, show(pageNumber) }, or null if this user has no pages to see. */
export function originalPanel(doc) {
  if (!doc.pages || !page.originals) return null;
  let current = 0;
  const failure = h("p.notice.bad", { hidden: true }, "This page can't be shown.");
  // A lazy image is not fetched, and so not rendered, while its panel is hidden.
  const image = h("img.original-page", { loading: "lazy", onerror: () => (failure.hidden = false) });
  const enlarged = h("a", { target: "_blank" }, image);
  const input = h("input.page-number", { type: "number", min: 1, max: doc.pages, "aria-label": "Page", onchange: () => show(Number(input.value)) });
  const previous = h("button.small", { type: "button", "aria-label": "Previous page", onclick: () => show(current - 1) }, "←");
  const next = h("button.small", { type: "button", "aria-label": "Next page", onclick: () => show(current + 1) }, "→");

  function show(wanted) {
    current = Math.min(Math.max(Math.round(wanted) || 1, 1), doc.pages);
    const path = `/documents/${doc.id}/pages/${current}`;
    input.value = current;
    previous.disabled = current === 1;
    next.disabled = current === doc.pages;
    if (enlarged.pathname === apiUrl(path)) return;
    failure.hidden = true;
    enlarged.href = apiUrl(path, { width: 2000 });
    Object.assign(image, { src: apiUrl(path), alt: `Page ${current} of the original` });
  }

  show(1);
  const turning = h("div.row", {}, previous, input, h("span.muted.small", {}, `of ${number(doc.pages)}`), next);
  return { element: h("section.stack.tight", { "aria-label": "Original" }, turning, failure, enlarged), show };
}
