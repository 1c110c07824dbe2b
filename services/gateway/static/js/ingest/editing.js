// The dialog in which an uploader confirms or corrects what was read.

import { api } from "../api.js";
import { h } from "../dom.js";
import { button, onSubmit, showModal } from "../widgets.js";

const field = (label, control, hint) => h("label.field", {}, label, control, hint && h("span.hint", {}, hint));

function controls(doc) {
  const input = (name, attributes) => h("input", { name, value: doc[name], dir: "auto", ...attributes });
  const area = (name, rows, text = doc[name]) => h("textarea", { name, rows, dir: "auto" }, text);
  return [
    field("Title", input("title")),
    field("Authors", area("authors", 3, doc.authors.join("\n")), "One to a line"),
    h(
      "div.pair",
      {},
      field("Year", input("year", { type: "number", min: 1, max: 9999 })),
      field("Language", input("language", { pattern: "[a-z]{2}", placeholder: "en", title: "Two small letters, such as en or it" })),
    ),
    field("Journal or publisher", input("venue")),
    field("DOI", input("doi", { pattern: ".*10\\.\\d+/\\S+\\s*", title: "A DOI, such as 10.1000/182" })),
    h("div.pair", {}, field("Web address", input("url", { type: "url" })), field("Published on", input("date", { type: "date" }))),
    field("Abstract", area("abstract", 5)),
  ];
}

/** Only what was changed is sent: an abstract may be longer than a request can be. */
function changes(doc, values) {
  const typed = { ...values, authors: values.authors.split("\n").filter(Boolean), year: Number(values.year) || null };
  return Object.fromEntries(Object.entries(typed).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(doc[name])));
}

/** Resolves to the document as it is when the dialog closes. */
export async function editMetadata(doc) {
  let result = doc;
  const form = h(
    "form.stack",
    {},
    h("h2", {}, "Check the details"),
    controls(doc),
    h("div.row.end", {}, button("", "Cancel", () => dialog.close()), h("button.primary", {}, "Confirm")),
  );
  const dialog = h("dialog", { "aria-label": "Check the details" }, form);
  onSubmit(form, async (values) => {
    result = await api.patch(`/documents/${doc.id}`, { ...changes(doc, values), confirmed: true });
    dialog.close();
  });
  await showModal(dialog);
  return result;
}
