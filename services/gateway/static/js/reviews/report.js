// The team's result: the flow diagram, the methods paragraph, agreement and exports.

import { api, apiUrl } from "../api.js";
import { $, fill, h } from "../dom.js";
import { EXPORT_FORMATS, number, plural } from "../format.js";
import { copyButton, load } from "../widgets.js";
import { progressView } from "./progress.js";
import { path, review } from "./review.js";

const card = (heading, action, ...content) =>
  h("section.card.stack", {}, h("div.row.spread", {}, h("h2", {}, heading), action), content);

function showFormats() {
  const link = ([format, name]) =>
    h("a.button.small", { href: apiUrl(`${path}/export`, { format, decision: $("#exported").value }) }, name);
  fill($("#formats"), Object.entries(EXPORT_FORMATS).map(link));
}

function diagram({ identified, counts }) {
  const href = apiUrl(`${path}/prisma.svg`);
  const alt = `PRISMA flow diagram: ${plural(identified, "record")} identified, ${number(counts.irrelevant)} excluded, ${number(counts.relevant)} included`;
  return card("PRISMA 2020 flow diagram", h("a.button.small", { href, download: "prisma.svg" }, "Download SVG"), h("img.prisma", { src: href, alt }));
}

const methods = ({ methods_paragraph: paragraph }) =>
  card("For your methods section", copyButton(".small", paragraph), h("p.prose", { id: "methods" }, paragraph));

function team({ reviewers, agreements, awaiting_second: awaiting }) {
  const names = new Map(reviewers.map(({ user_id: id, user_name: name }) => [id, name]));
  const reviewer = ({ user_name: name, screened }) =>
    h("p.row.spread", {}, h("span", { dir: "auto" }, name), h("span.muted", {}, `${number(screened)} screened`));
  const pair = ({ user_ids: ids, documents, agreed, kappa }) =>
    h(
      "p.agreement.small",
      {},
      h("strong", {}, kappa === null ? "κ is undefined" : `κ = ${kappa.toFixed(2)}`),
      ` ${ids.map((id) => names.get(id)).sort().join(" and ")} agreed on ${number(agreed)} of ${number(documents)}.`,
    );
  return card(
    "Reviewers",
    null,
    h("div.stack.tight", {}, reviewers.map(reviewer)),
    agreements.map(pair),
    review.blind && h("p.hint", {}, `${plural(awaiting, "document awaits", "documents await")} a second reviewer. Cohen’s κ counts decisions as they were made blind.`),
  );
}

$("#exported").addEventListener("change", showFormats);
showFormats();
load($("#report"), async () => {
  const report = await api.get(`${path}/report`);
  fill($("#summary"), card("Progress", null, progressView(report)), report.reviewers.length > 0 && team(report));
  return [diagram(report), methods(report)];
});
