// Building the page. Strings always become text nodes, so users' text is never read as markup.

/** What the server knows of this page: params, user, collection, role, expert, originals. */
export const page = JSON.parse(document.getElementById("page").textContent);

export const $ = (selector, root = document) => root.querySelector(selector);

const shown = (children) =>
  children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false);

function build(create, tag, attributes, children) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("aria-") && typeof value === "boolean") element.setAttribute(key, value);
    else if (shown([value]).length) element.setAttribute(key, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, children);
}

/** h("a.button", { href, onclick }, "text", child, [more], condition && child) */
export const h = (tag, attributes, ...children) =>
  build((name) => document.createElement(name), tag, attributes, children);

export const svg = (tag, attributes, ...children) =>
  build((name) => document.createElementNS("http://www.w3.org/2000/svg", name), tag, attributes, children);

/** Replaces an element's children, which are given as to `h`. */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of shown(children)) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

export const empty = (heading, text, ...actions) =>
  h("div.empty", {}, h("h2", {}, heading), h("p", {}, text), actions);

/** Fills an element with what `render` resolves to, or with its error and a way to try again. */
export async function load(element, render) {
  if (!element.hasChildNodes()) fill(element, h("p.loading", {}, "Loading…"));
  try {
    fill(element, await render());
  } catch (error) {
    const again = h("button.small", { type: "button", onclick: () => load(element, render) }, "Try again");
    fill(element, h("div.notice.bad.row.spread", { role: "alert" }, error.message, again));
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

/** Asks before something that can't be undone, and resolves to whether to go on. */
export function confirmed(question, consequence, verb) {
  const buttons = h(
    "div.row.end",
    {},
    h("button", { value: "" }, "Cancel"),
    h("button.danger", { value: "yes" }, verb),
  );
  const dialog = h(
    "dialog",
    { "aria-label": question },
    h("form.stack", { method: "dialog" }, h("h2", {}, question), h("p", {}, consequence), buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** Single-key shortcuts, such as { r: decide }. They rest while someone types or a dialog is open. */
export function shortcuts(actions) {
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const typing = event.target.closest("textarea, select, input:not([type=checkbox], [type=radio])");
    const pressing = ["Enter", " "].includes(event.key) && event.target.closest("a, button, input, summary");
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || typing || pressing || modified || $("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) action(event);
  });
}
