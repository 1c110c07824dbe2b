// How far a review has got: its counts, its curve and its stopping statement.

import { h } from "../dom.js";
import { number } from "../format.js";
import { curve } from "./curve.js";

const KINDS = ["relevant", "irrelevant", "maybe", "conflicts"];

export function tally(counts) {
  const kinds = KINDS.filter((kind, place) => place < 2 || counts[kind]);
  const share = (kind) => {
    const part = h(`span.${kind}`);
    part.style.width = `${(100 * counts[kind]) / (counts.total || 1)}%`;
    return part;
  };
  const name = (kind) => (kind === "conflicts" ? "in conflict" : kind);
  return h(
    "div.stack.tight",
    {},
    h("p.screened", {}, h("strong", {}, number(counts.total - counts.unscreened)), ` of ${number(counts.total)} screened`),
    h("div.shares", {}, kinds.map(share)),
    h("p.legend.small", {}, kinds.map((kind) => h(`span.${kind}`, {}, `${number(counts[kind])} ${name(kind)}`))),
  );
}

export function progressView({ counts, curve: points, stopping }) {
  return [
    tally(counts),
    counts.unscreened < counts.total && curve(points, counts.total),
    h(
      stopping.met ? "div.stopping.notice.good.small" : "div.stopping.small",
      {},
      h("p", {}, stopping.statement),
      stopping.caveat && h(stopping.met ? "p" : "p.muted", {}, stopping.caveat),
    ),
  ];
}
