// Building the page. Strings always become text nodes, so users' text is never read as markup.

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
