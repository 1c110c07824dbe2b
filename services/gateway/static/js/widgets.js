// The controls that pages share: buttons, notices, forms and dialogs.

import { $, fill, h } from "./dom.js";

/** button(".small", "Undo", undo, { key: "U" }). `about` tells it from its twins in a list. */
export const button = (style, label, onclick, { key, about, ...attributes } = {}) =>
  h(
    `button${style}`,
    { type: "button", "aria-label": about && `${label}: ${about}`, onclick, ...attributes },
    label,
    key && h("kbd", { "aria-hidden": true }, key),
  );

/** A browser offers the clipboard only over HTTPS and on loopback. Elsewhere there is no button. */
export const copyButton = (style, text) =>
  navigator.clipboard && button(style, "Copy", () => navigator.clipboard.writeText(text).then(() => toast("Copied")));

export const failure = (message, retry, label = "Try again") =>
  h("div.notice.bad.row.spread", { role: "alert" }, message, button(".small", label, retry));

export const empty = (heading, text, ...actions) =>
  h("div.empty", {}, h("h2", {}, heading), h("p", {}, text), actions);

/** Fills an element with what `render` resolves to, or with its error and a way to try again. */
export async function load(element, render) {
  if (!element.hasChildNodes()) fill(element, h("p.loading", {}, "Loading…"));
  try {
    fill(element, await render());
  } catch (error) {
    fill(element, failure(error.message, () => load(element, render)));
  }
}

/** Runs `action` with a form's values. Meanwhile its button is off; an error shows in the form. */
export function onSubmit(form, action) {
  const notice = h("p.notice.bad", { role: "alert" });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(form, event.submitter));
    notice.remove();
    event.submitter?.toggleAttribute("disabled", true);
    try {
      await action(values, form);
    } catch (error) {
      form.append(fill(notice, error.message));
    } finally {
      event.submitter?.toggleAttribute("disabled", false);
    }
  });
  return form;
}

export function toast(message, { bad = false } = {}) {
  const note = h(bad ? "div.toast.bad" : "div.toast", {}, message);
  $("#toasts").append(note);
  setTimeout(() => note.remove(), bad ? 8000 : 3000);
}

/** Opens a dialog, and resolves to its `returnValue` once it has been closed. */
export function showModal(dialog) {
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** Asks before something that can't be undone, and resolves to whether to go on. */
export async function confirmed(question, consequence, verb) {
  const buttons = h("div.row.end", {}, h("button", { value: "" }, "Cancel"), h("button.danger", { value: "yes" }, verb));
  const form = h("form.stack", { method: "dialog" }, h("h2", {}, question), h("p", {}, consequence), buttons);
  return (await showModal(h("dialog", { "aria-label": question }, form))) === "yes";
}
