// Entities offered while someone types, as an ARIA combobox.

import { api, latestOnly } from "../api.js";
import { typeBadge } from "../badges.js";
import { fill, h } from "../dom.js";
import { plural } from "../format.js";

const PAUSE_MS = 120;
const SHOWN = 8;

const plainWords = (text) => ` ${text.normalize("NFD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ")}`;
const beginsAWord = (prefix, name) => plainWords(name).includes(plainWords(prefix));

/** The runs of plain words that end the text, longest first. Any may be the start of a name. */
function endings(text) {
  const plain = text.match(/(?:^|\s)((?:[^\s"“”„«»()*]+\s?){1,4})$/u)?.[1].trim() ?? "";
  const words = plain.split(/\s/);
  if (/\b(OR|NOT)\b/.test(text)) return []; // a filter would change what the query means
  return words.map((_, start) => words.slice(start).join(" ")).filter((run) => run.length > 1);
}

/** `choose(entity, rest)` is given what remains of the text without the entity's name. */
export function offerEntities(input, list, filters, choose) {
  let active = -1;
  let timer;

  function show(options) {
    fill(list, options).hidden = !options.length;
    input.setAttribute("aria-expanded", options.length > 0);
    activate(-1);
  }

  function activate(position) {
    active = position;
    [...list.children].forEach((option, i) => option.setAttribute("aria-selected", i === active));
    if (active < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[active].id);
  }

  const look = latestOnly(async (signal, text) => {
    for (const prefix of endings(text)) {
      const { items } = await api.get("/search/entities", { ...filters(), prefix, limit: 3 * SHOWN }, { signal });
      const rest = text.slice(0, text.lastIndexOf(prefix)).replace(/(\bAND)?\s*$/, "").trim();
      const offers = items.map((entity) => ({ entity, isAlias: !beginsAWord(prefix, entity.name) }));
      offers.sort((a, b) => a.isAlias - b.isAlias);
      if (items.length) return show(offers.slice(0, SHOWN).map((offer, i) => option(offer, i, rest)));
    }
    show([]);
  });

  function close() {
    clearTimeout(timer);
    look("");
  }

  function option({ entity, isAlias }, position, rest) {
    const onclick = () => {
      close();
      choose(entity, rest);
    };
    return h(
      "li",
      { id: `suggestion-${position}`, role: "option", onclick },
      h("span.grow", {}, h("bdi", {}, entity.name), isAlias && h("span.small", {}, " · by another name")),
      typeBadge(entity.type),
      h("span.muted.small", {}, plural(entity.documents, "document")),
    );
  }

  input.addEventListener("input", () => {
    activate(-1);
    clearTimeout(timer);
    // Suggestions are a courtesy: if they fail, the search itself will say why.
    timer = setTimeout(() => look(input.value).catch(close), PAUSE_MS);
  });
  input.addEventListener("keydown", (event) => {
    const count = list.children.length;
    const action = {
      ArrowDown: () => activate((active + 1) % count),
      ArrowUp: () => activate((Math.max(active, 0) + count - 1) % count),
      Enter: active >= 0 && (() => list.children[active].click()),
      Escape: close,
    }[event.key];
    if (!count || !action || event.isComposing) return;
    event.preventDefault();
    action();
  });
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
}
