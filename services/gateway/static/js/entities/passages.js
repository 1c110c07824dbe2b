// A document's text as paragraphs of sentences, with their mentions marked.

import { colourByType } from "../badges.js";
import { fill, h } from "../dom.js";
import { slicer } from "../format.js";

export class Passages {
  #between;
  #shown = [];
  elements = [];
  /** For each sentence its mentions, with offsets in the sentence. */
  mentions = [];

  constructor(text, container) {
    this.text = text;
    this.#between = slicer(text.content);
    const paragraphs = [];
    text.starts.forEach((start, n) => {
      const gap = this.#between(text.ends[n - 1] ?? 0, start);
      if (n === 0 || gap.includes("\n")) paragraphs.push(h(text.in_references[n] ? "p.references-entry" : "p"));
      this.elements.push(h("span.sentence", { "data-sentence": n }));
      paragraphs.at(-1).append(gap, this.elements[n]);
    });
    fill(container, paragraphs);
    this.mark([]);
  }

  textOf = (n) => this.#between(this.text.starts[n], this.text.ends[n]);

  /** Takes the document's mentions, in order, and redraws the sentences where they differ. */
  mark(mentions) {
    let next = 0;
    this.mentions = this.text.starts.map((start, n) => {
      const own = [];
      for (; mentions[next]?.start < this.text.ends[n]; next += 1) {
        const mention = mentions[next];
        own.push({ ...mention, start: Math.max(mention.start - start, 0), end: Math.min(mention.end, this.text.ends[n]) - start });
      }
      const look = own.map((m) => [m.start, m.end, m.type, m.confirmed]).join();
      if (look !== this.#shown[n]) this.#draw(n, own);
      this.#shown[n] = look;
      return own;
    });
  }

  #draw(n, mentions) {
    const offset = this.text.starts[n];
    const plain = (start, end) => this.#between(offset + start, offset + end);
    const parts = mentions.map(({ start, end, type, confirmed }, i) => [
      plain(mentions[i - 1]?.end ?? 0, start),
      colourByType(h(confirmed ? "mark.mention.confirmed" : "mark.mention", { title: type }, plain(start, end)), type),
    ]);
    fill(this.elements[n], parts, plain(mentions.at(-1)?.end ?? 0, this.text.ends[n] - offset));
  }
}
