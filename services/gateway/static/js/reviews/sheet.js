// One document as it is read: its citation, its digest, and its text sentence by sentence.

import { h } from "../dom.js";
import { byline, doiUrl, plural, slicer } from "../format.js";
import { wordMarker } from "./words.js";

const MAX_REASONS = 50;

export class Sheet {
  #sentences;
  #salient;
  #cursor = -1;

  constructor(reading, review) {
    const { content, starts, ends } = reading.document.text;
    const between = slicer(content);
    this.reading = reading;
    this.marked = wordMarker(review);
    this.reasons = new Set();
    this.texts = starts.map((start, at) => between(start, ends[at]));
    this.gaps = starts.map((start, at) => between(ends[at - 1] ?? 0, start));
    this.#salient = reading.highlights.map(({ sentence }) => sentence);
    const salient = new Set(this.#salient);
    this.#sentences = this.texts.map((text, at) =>
      h(salient.has(at) ? "mark.sentence" : "span.sentence", { onclick: () => this.#click(at) }, this.marked(text)),
    );
  }

  render() {
    const { document: doc } = this.reading;
    const opensWithTitle = this.texts[0] === doc.title;
    const title = opensWithTitle ? this.#sentences[0] : this.marked(doc.title || doc.source_name);
    const paragraphs = this.#paragraphs(opensWithTitle ? 1 : 0);
    const lang = doc.language || null;
    return [
      h("header.stack.tight", {}, h("h2", { tabindex: -1, dir: "auto", lang }, title), citation(doc)),
      this.#digest(),
      paragraphs.length ? h("div.prose", { lang }, paragraphs) : h("p.muted", {}, "There is no text beyond the title."),
    ];
  }

  /** Moves the keyboard's cursor by so many sentences. */
  step(by) {
    this.#goTo(Math.min(Math.max(this.#cursor + by, 0), this.#sentences.length - 1));
  }

  nextHighlight() {
    this.#goTo(this.#salient.find((at) => at > this.#cursor) ?? this.#salient[0]);
  }

  toggleReason(at = this.#cursor) {
    if (!this.#sentences[at]) return;
    if (!this.reasons.delete(at) && this.reasons.size < MAX_REASONS) this.reasons.add(at);
    this.#sentences[at].classList.toggle("reason", this.reasons.has(at));
    this.#sentences[at].ariaDescription = this.reasons.has(at) ? "Marked as your reason" : null;
  }

  /** Marks an earlier decision's reasons again. The text may have been read anew since. */
  restore(reasons) {
    for (const { sentence, text } of reasons) {
      this.toggleReason(this.texts[sentence] === text ? sentence : this.texts.indexOf(text));
    }
  }

  #click(at) {
    if (!getSelection().isCollapsed) return; // someone is selecting text to copy
    this.#cursor = at;
    this.toggleReason(at);
  }

  #goTo(at) {
    const sentence = this.#sentences[at];
    if (!sentence) return;
    this.#sentences[this.#cursor]?.removeAttribute("tabindex");
    this.#cursor = at;
    sentence.tabIndex = -1;
    sentence.focus({ preventScroll: true, focusVisible: true });
    sentence.scrollIntoView({ block: "nearest" });
  }

  #digest() {
    const line = ({ sentence, text, page }) =>
      h(
        "li",
        {},
        h("button", { type: "button", dir: "auto", onclick: () => this.#goTo(sentence) }, h("span", {}, this.marked(text)), page > 0 && h("span.folio", {}, `p. ${page}`)),
      );
    const { digest } = this.reading;
    return digest.length > 0 && h("section.digest", {}, h("h3", {}, "Key sentences"), h("ol", {}, digest.map(line)));
  }

  #paragraphs(first) {
    const { pages, in_references: inReferences } = this.reading.document.text;
    const paragraphs = [];
    for (let at = first; at < this.#sentences.length; at++) {
      if (at === first || /\n\s*\n/.test(this.gaps[at])) {
        paragraphs.push(h(inReferences[at] ? "p.reference" : "p", { dir: "auto" }));
      }
      const turned = at > first && pages[at] > pages[at - 1];
      paragraphs.at(-1).append(this.gaps[at], turned ? h("span.folio", {}, `p. ${pages[at]}`) : "", this.#sentences[at]);
    }
    return paragraphs;
  }
}

function citation(doc) {
  const link = (href, text) => h("a", { href, target: "_blank", rel: "noreferrer" }, text);
  const facts = [byline(doc), doc.pages > 0 && plural(doc.pages, "page")].filter(Boolean).join(" · ");
  return h(
    "p.citation.small",
    {},
    facts && h("span.muted", { dir: "auto" }, facts),
    link(`/documents/${doc.full_text_id || doc.id}`, doc.full_text_id ? "Full text" : "Open in the reader"),
    doc.doi && link(doiUrl(doc.doi), "DOI"),
  );
}
