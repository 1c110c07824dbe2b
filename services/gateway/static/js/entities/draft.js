// One sentence's tagging while a person edits it. Offsets are code points, as in the API.

import { slicer } from "../format.js";

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+|\d+(?:[.,]\d+)*|\S/gu;

const overlap = (a, b) => a.start < b.end && b.start < a.end;
const same = (a, b) => a.start === b.start && a.end === b.end;

/** Words, also cut wherever a mention starts or ends, so that every mention is whole words. */
function wordsOf(text, mentions) {
  const edges = mentions.flatMap(({ start, end }) => [start, end]);
  return [...text.matchAll(WORD)].flatMap((match) => {
    const start = [...text.slice(0, match.index)].length;
    const end = start + [...match[0]].length;
    const cuts = [start, ...new Set(edges.filter((edge) => start < edge && edge < end)), end];
    return cuts.slice(1).map((cut, i) => ({ start: cuts[i], end: cut }));
  });
}

export class Draft {
  #before = [];
  #between;

  constructor(text, mentions) {
    this.#between = slicer(text);
    this.words = wordsOf(text, mentions);
    this.suggested = mentions.map(({ start, end, type }) => ({ start, end, type }));
    this.mentions = this.suggested;
    this.everywhere = [];
    this.chosen = null;
  }

  textOf = ({ start, end }) => this.#between(start, end);

  /** The chosen mention, unless what is chosen is just words. */
  get mention() {
    return this.chosen && this.mentions.find((mention) => same(mention, this.chosen));
  }

  get edited() {
    return this.#before.length > 0;
  }

  /** Chooses a word, or the mention that it is in. */
  choose(word) {
    this.chosen = this.mentions.find((mention) => overlap(mention, word)) ?? word;
  }

  chooseBetween(one, other) {
    this.chosen = { start: Math.min(one.start, other.start), end: Math.max(one.end, other.end) };
  }

  /** Goes to the next (1) or previous (-1) of `stops`: the words, or the mentions. */
  step(direction, stops = this.words) {
    const { start = Infinity, end = 0 } = this.chosen ?? {};
    const stop = direction > 0 ? stops.find((s) => s.start >= end) : stops.findLast((s) => s.end <= start);
    if (stop) this.choose(stop);
  }

  /** Moves the "start" or "end" of what is chosen by a word. */
  resize(edge, direction) {
    if (!this.chosen) return;
    const places = this.words.map((word) => word[edge]);
    const at = this.chosen[edge];
    const to = direction > 0 ? places.find((place) => place > at) : places.findLast((place) => place < at);
    const resized = { start: this.chosen.start, end: this.chosen.end, [edge]: to };
    if (!(resized.start < resized.end)) return;
    const { mention } = this;
    if (mention) this.#edit(this.#marked(resized, mention.type), this.#rulesWithout(this.textOf(mention)));
    this.chosen = resized;
  }

  setType(type) {
    if (this.chosen) this.#edit(this.#marked(this.chosen, type));
  }

  remove() {
    if (this.chosen) this.#edit(this.mentions.filter((mention) => !overlap(mention, this.chosen)));
  }

  /** Whether what is chosen is, or was, a mention. Only then is there something to apply elsewhere. */
  get canSpread() {
    return Boolean(this.chosen) && [...this.mentions, ...this.suggested].some((mention) => same(mention, this.chosen));
  }

  toggleEverywhere() {
    if (!this.canSpread) return;
    const text = this.textOf(this.chosen);
    const { start, end } = this.chosen;
    const others = this.#rulesWithout(text);
    this.#edit(this.mentions, others.length < this.everywhere.length ? others : [...others, { start, end }]);
  }

  undo() {
    Object.assign(this, this.#before.pop());
  }

  get rules() {
    return this.everywhere.map((span) => ({
      text: this.textOf(span),
      type: this.mentions.find((mention) => same(mention, span))?.type ?? "",
    }));
  }

  /** The body of an answer: on the whole sentence, or on only what was touched. */
  answer({ partial = false } = {}) {
    if (!partial) return { mentions: this.mentions, everywhere: this.rules };
    return {
      partial,
      mentions: this.mentions.filter((m) => !this.suggested.includes(m) || this.everywhere.some((span) => same(span, m))),
      removed: this.suggested.filter((mention) => !this.mentions.includes(mention)),
      everywhere: this.rules,
    };
  }

  #marked({ start, end }, type) {
    const others = this.mentions.filter((mention) => !overlap(mention, { start, end }));
    return [...others, { start, end, type }].sort((a, b) => a.start - b.start);
  }

  #rulesWithout(text) {
    return this.everywhere.filter((span) => this.textOf(span) !== text);
  }

  #edit(mentions, everywhere = this.everywhere) {
    this.#before.push({ mentions: this.mentions, everywhere: this.everywhere, chosen: this.chosen });
    Object.assign(this, { mentions, everywhere });
  }
}
