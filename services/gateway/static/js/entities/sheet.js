// The reader's sheet on the chosen sentence: what it mentions, and the way to correct that.

import { api } from "../api.js";
import { typeBadge } from "../badges.js";
import { fill, h } from "../dom.js";
import { canContribute } from "../page.js";
import { button, toast } from "../widgets.js";
import { Draft } from "./draft.js";
import { editor } from "./editor.js";
import { correctLink } from "./link-dialog.js";
import { entityLink, whereAndWhen } from "./shared.js";

function meaning(mention, entity) {
  if (mention.uncalibrated) return "a radiocarbon age, not a calendar date";
  if (!entity) return whereAndWhen(mention);
  return entity.linked || entity.lat !== null ? whereAndWhen(entity) : "not linked";
}

export function mentionRow(mention, entity, documentId, onChange) {
  const change = () => correctLink(mention, entity, documentId, onChange);
  return h(
    "li.row",
    {},
    typeBadge(mention.type),
    h("span.grow", {}, entity ? entityLink(entity) : mention.text, " ", h("span.muted.small", {}, meaning(mention, entity))),
    mention.confirmed && h("span.badge.good", {}, "confirmed"),
    canContribute && entity && button(".small.quiet", "Link…", change, { about: mention.text }),
  );
}

/** Fills the sheet with an editor, and returns its keys. `done` gets the answer, if one was given. */
export function correcting(sheet, { doc, sentence, text, mentions, types }, done) {
  const draft = new Draft(text, mentions);
  const { element, keys, act } = editor(draft, types);
  const whole = h("input", { type: "checkbox" });
  let saving = false;

  async function save() {
    if (saving) return;
    if (!draft.edited && !whole.checked) return toast("Change something, or say that the whole sentence is right.");
    const body = { sentence, revision: doc.revision, ...draft.answer({ partial: !whole.checked }) };
    saving = true;
    await done(await api.post(`/documents/${doc.id}/answers`, body).finally(() => (saving = false)));
  }

  const cancel = () => done(null);
  const undo = act(() => draft.undo());
  fill(
    sheet,
    element,
    h("label.check", {}, whole, h("span", {}, "The whole sentence is right now ", h("kbd", { "aria-hidden": true }, "W"), h("span.hint", {}, "Otherwise only what you changed counts."))),
    h("div.row.actions", {}, button(".primary", "Save", save, { key: "Enter" }), button("", "Cancel", cancel, { key: "Esc" }), button(".quiet", "Undo", undo, { key: "U" })),
  );
  act(() => {})();
  return { ...keys, Enter: save, Escape: cancel, u: undo, w: () => whole.click() };
}
