// Lists that keep up with a collection while its files are being read.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { collectionPath } from "../page.js";
import { button, load } from "../widgets.js";

/** Calls `onChange` now and whenever the collection changes. Returns a way to look at once. */
export function watchCollection(onChange) {
  let seen, timer;
  async function look() {
    const collection = await api.get(collectionPath).catch(() => null);
    if (collection && collection.cursor !== seen) {
      seen = collection.cursor;
      await onChange(collection);
    }
    clearTimeout(timer);
    timer = setTimeout(look, document.hidden ? 10_000 : collection?.processing_count ? 500 : 2000);
  }
  look();
  return look;
}

/** A list with a pager. Items that have not changed keep their element, and so focus and state. */
export function pagedList(element, { fetchPage, item, nothing, className = "list" }) {
  const list = h(`ul.${className}`);
  const pager = h("div.row.end");
  const whole = h("div.stack", {}, list, pager);
  let tokens = [""];
  let elements = new Map();
  let latest = 0;

  async function refresh() {
    const turn = ++latest;
    const reply = await fetchPage(tokens.at(-1)).catch((error) => error);
    if (turn !== latest) return;
    if (reply instanceof Error) return load(element, () => fetchPage(tokens.at(-1)).then(render));
    const content = render(reply);
    if (content.parentNode !== element) fill(element, content);
  }

  function render({ items, next_page: next }) {
    if (!items.length && tokens.length === 1) return nothing();
    const keyed = items.map((each) => [JSON.stringify(each), each]);
    elements = new Map(keyed.map(([key, each]) => [key, elements.get(key) ?? item(each)]));
    place([...elements.values()]);
    fill(
      pager,
      tokens.length > 1 && button("", "Previous", () => turnTo(tokens.slice(0, -1))),
      next && button("", "Next", () => turnTo([...tokens, next])),
    );
    return whole;
  }

  function place(wanted) {
    for (const child of [...list.children]) if (!wanted.includes(child)) child.remove();
    wanted.forEach((child, n) => list.children[n] === child || list.insertBefore(child, list.children[n]));
  }

  async function turnTo(newTokens) {
    tokens = newTokens;
    await refresh();
    element.scrollIntoView({ block: "start" });
  }

  function restart() {
    tokens = [""];
    return refresh();
  }

  fill(element, h("p.loading", {}, "Loading…"));
  return { refresh, restart };
}
