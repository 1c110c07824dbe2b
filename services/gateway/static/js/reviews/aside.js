// What stands beside the document: the criteria, the progress and the reader's preferences.

import { api } from "../api.js";
import { $, fill, h } from "../dom.js";
import { number, plural } from "../format.js";
import { canContribute } from "../page.js";
import { progressView } from "./progress.js";
import { path, review } from "./review.js";

const REFRESH_MILLISECONDS = 10_000;
const HIGHLIGHTS_OFF = "greyling_highlights_off";
let latest = 0;

export async function showProgress() {
  const mine = ++latest;
  // It is asked for again soon. If the portal has gone, the next decision will say so.
  const progress = await api.get(`${path}/progress`).catch(() => null);
  if (!progress || mine !== latest) return;
  const { counts, since_relevant: dry, second_opinions: waiting, encoded } = progress;
  const seeds = h("a", { href: `${path}/history?show=unscreened` }, "Mark a paper that you know to be relevant");
  fill(
    $("#progress"),
    progressView(progress),
    counts.relevant > 0 && dry > 0 && h("p.small.muted", {}, `${number(dry)} screened since the last relevant one.`),
    canContribute && !counts.relevant && counts.unscreened > 0 && h("p.small", {}, seeds, " to give the ranking a start."),
    encoded < counts.total && h("p.small.muted", {}, `Sentence vectors are ready for ${number(encoded)}; the rest are ranked by their words.`),
  );
  $("#second").hidden = !(canContribute && waiting) && !$("#second-opinions").checked;
  $("#second-count").textContent = `Only what a colleague has screened (${plural(waiting, "document")})`;
  fill($("#to-conflicts"), "Conflicts", counts.conflicts > 0 && h("span.badge.bad", {}, number(counts.conflicts)));
}

function showCriteria() {
  const part = (heading, text) => text && [h("h2", {}, heading), h("p.remark", { dir: "auto" }, text)];
  fill($("#criteria"), part("Include if", review.inclusion_criteria), part("Exclude if", review.exclusion_criteria));
  $("#criteria").hidden = !review.inclusion_criteria && !review.exclusion_criteria;
}

function applyHighlights() {
  const off = !$("#highlights").checked;
  $("#desk").classList.toggle("plain", off);
  localStorage.setItem(HIGHLIGHTS_OFF, off ? "yes" : "");
}

$("#highlights").checked = !localStorage.getItem(HIGHLIGHTS_OFF);
$("#highlights").addEventListener("change", applyHighlights);
applyHighlights();
showCriteria();
setInterval(() => document.hidden || showProgress(), REFRESH_MILLISECONDS); // colleagues screen too
