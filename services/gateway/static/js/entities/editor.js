// The editor of one sentence's mentions, for keyboard, mouse and touch.

import { colourByType } from "../badges.js";
import { fill, h } from "../dom.js";
import { button } from "../widgets.js";

const DIGITS = "1234567890";

function sentence(draft) {
  const { chosen } = draft;
  const isChosen = ({ start, end }) => chosen && chosen.start <= start && end <= chosen.end;
  const pieces = draft.words.flatMap((word, n) => {
    const gap = { start: draft.words[n - 1]?.end ?? 0, end: word.start };
    return [...(gap.start < gap.end ? [gap] : []), { ...word, n }];
  });
  const shown = (start, end) =>
    pieces
      .filter((piece) => start <= piece.start && piece.start < end)
      .map((piece) => {
        const classes = [piece.n !== undefined && "word", isChosen(piece) && "chosen"].filter(Boolean);
        return h(["span", ...classes].join("."), { "data-word": piece.n }, draft.textOf(piece));
      });
  const parts = draft.mentions.map(({ start, end, type }, i) => {
    const label = h("span.label", { "data-word": draft.words.findIndex((word) => word.end > start) }, type);
    return [shown(draft.mentions[i - 1]?.end ?? 0, start), colourByType(h("mark.mention", {}, shown(start, end), label), type)];
  });
  return [parts, shown(draft.mentions.at(-1)?.end ?? 0, Infinity)];
}

function statusOf(draft) {
  const chosen = draft.chosen && `“${draft.textOf(draft.chosen)}”: ${draft.mention?.type ?? "not marked"}.`;
  const rules = draft.rules.map(({ text, type }) => `Everywhere in this collection, “${text}” will be ${type ? `marked as ${type}` : "unmarked"}.`);
  return [chosen ?? "Choose a word or a mention to change it.", ...rules].join(" ");
}

/** Returns { element, keys, act }. `keys` are for `useKeys`; `act` wraps a change to the draft. */
export function editor(draft, types) {
  const text = h("p.editor-text", { dir: "auto", tabindex: 0, onpointerdown: press, onpointermove: drag });
  const status = h("p.small.muted", { "aria-live": "polite" });
  const tools = h("div.stack.tight");
  let anchor = null;

  const act = (change) => (event) => {
    change(event);
    show();
    text.focus({ preventScroll: true });
  };
  const wordAt = (event) => draft.words[event.target.dataset.word];

  function press(event) {
    anchor = wordAt(event);
    if (!anchor) return;
    if (event.shiftKey && draft.chosen) draft.chooseBetween(draft.chosen, anchor);
    else draft.choose(anchor);
    event.preventDefault();
    act(() => {})();
  }

  function drag(event) {
    const word = wordAt(event);
    if (event.buttons !== 1 || !anchor || !word || word === anchor) return;
    draft.chooseBetween(anchor, word);
    show();
  }

  const arrow = (direction) => act((event) => (event.shiftKey ? draft.resize("end", direction) : draft.step(direction)));
  const resize = (edge, direction) => act(() => draft.resize(edge, direction));
  const retype = (type) => act(() => draft.setType(type));
  const remove = act(() => draft.remove());
  const spread = act(() => draft.toggleEverywhere());

  function show() {
    const disabled = !draft.chosen;
    const tool = (label, action, key, more) => button(".small", label, action, { key, disabled, ...more });
    const spreading = !disabled && draft.rules.some((rule) => rule.text === draft.textOf(draft.chosen));
    fill(text, sentence(draft));
    fill(status, statusOf(draft));
    fill(
      tools,
      h("div.row", { role: "group", "aria-label": "Type" }, types.map(({ name, description }, i) => colourByType(tool(name, retype(name), DIGITS[i], { title: description }), name))),
      h(
        "div.row",
        {},
        tool("Remove", remove, "X"),
        tool("Start earlier", resize("start", -1), "["),
        tool("Start later", resize("start", 1), "]"),
        tool("End earlier", resize("end", -1), "⇧←"),
        tool("End later", resize("end", 1), "⇧→"),
        tool("Apply to all", spread, "A", { disabled: !draft.canSpread, "aria-pressed": spreading }),
      ),
    );
  }

  show();
  const keys = {
    ArrowLeft: arrow(-1),
    ArrowRight: arrow(1),
    ArrowUp: act(() => draft.step(-1, draft.mentions)),
    ArrowDown: act(() => draft.step(1, draft.mentions)),
    "[": resize("start", -1),
    "]": resize("start", 1),
    x: remove,
    Delete: remove,
    Backspace: remove,
    a: spread,
    ...Object.fromEntries(types.slice(0, DIGITS.length).map(({ name }, i) => [DIGITS[i], retype(name)])),
  };
  const moving = h("p.hint.keys", {}, h("kbd", {}, "←"), " ", h("kbd", {}, "→"), " go through the words, ", h("kbd", {}, "↑"), " ", h("kbd", {}, "↓"), " through the mentions.");
  return { element: h("div.editor.stack.tight", {}, text, status, tools, moving), keys, act };
}
