// What stands beside the reader's text: details, entities, the original page, similar documents.

import { typeBadge } from "../badges.js";
import { fill, h } from "../dom.js";
import { number } from "../format.js";
import { metadataPanel } from "../ingest/metadata-panel.js";
import { originalPanel } from "../ingest/original-panel.js";
import { mountSimilar } from "../search/similar.js";
import { button } from "../widgets.js";
import { entityLink } from "./shared.js";

const LISTED = 12;

function mostMentioned({ items, entities }, types) {
  const counts = Map.groupBy(items, (mention) => mention.entity_id);
  const count = (entity) => counts.get(entity.id).length;
  const groups = types.map(({ name }) => {
    const theirs = entities.filter(({ type }) => type === name).sort((a, b) => count(b) - count(a));
    const links = theirs.slice(0, LISTED).map((entity, i) => [i > 0 && ", ", entityLink(entity), h("span.muted", {}, ` ${number(count(entity))}`)]);
    return theirs.length > 0 && h("li.small", {}, typeBadge(name), " ", links);
  });
  return entities.length ? h("ul.list", {}, groups) : h("p.muted.small", {}, "None has been found.");
}

/** Returns { showPage(number), showEntities(mentions) }. */
export function mountPanels(aside, doc, types, onEdit) {
  const original = originalPanel(doc);
  const entities = h("div");
  const similar = h("div");
  const panels = Object.entries({
    Details: metadataPanel(doc, onEdit),
    Entities: types.length > 0 && entities,
    Original: original && h("div.original-panel", {}, original.element),
    Similar: doc.status === "ready" && similar,
  }).filter(([, panel]) => panel);
  const switches = panels.map(([name, panel]) => button(".small", name, () => open(panel.hidden ? name : null)));

  function open(wanted) {
    panels.forEach(([name, panel], i) => {
      panel.hidden = name !== wanted;
      switches[i].setAttribute("aria-pressed", name === wanted);
    });
    if (wanted === "Similar" && !similar.hasChildNodes()) mountSimilar(similar, doc.id);
  }

  // On a phone the panels stand above the text, so none starts open.
  open(matchMedia("(max-width: 56rem)").matches ? null : "Details");
  fill(aside, h("div.row", {}, switches), panels.map(([, panel]) => panel));
  return {
    showPage: (pageNumber) => original?.show(pageNumber),
    showEntities: (mentions) => fill(entities, mostMentioned(mentions, types)),
  };
}
