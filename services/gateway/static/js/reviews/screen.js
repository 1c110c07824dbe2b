// The screening page: one document, and one key to decide on it.

import { api } from "../api.js";
import { decisionBadge } from "../badges.js";
import { $, fill, h } from "../dom.js";
import { useKeys } from "../keys.js";
import { canContribute, page } from "../page.js";
import { failure, toast } from "../widgets.js";
import { showProgress } from "./aside.js";
import { decisionLine } from "./decisions.js";
import { path, review } from "./review.js";
import { Sheet } from "./sheet.js";
import { fromQueue, interlude, nextReading, readingOf, resolving } from "./source.js";

const RETRY_MILLISECONDS = 3000;
const RENEW_MILLISECONDS = 60_000;

let sheet = null;
let busy = false;
let retry;

/** One thing at a time: a key pressed too soon must not decide on a document that nobody has seen. */
async function exclusively(action) {
  if (busy) return;
  busy = true;
  $("#desk").ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    toast(error.message, { bad: true });
  } finally {
    busy = false;
    $("#desk").ariaBusy = "false";
  }
  showProgress();
}

/** Shows what `fetchReading` resolves to. `draft` is a decision whose note and reasons come back. */
async function open(fetchReading, draft) {
  clearTimeout(retry);
  try {
    show(await fetchReading(), draft);
  } catch (error) {
    present(null, failure(error.message, advance, "Go to the next document"));
  }
}

const advance = () => exclusively(() => open(nextReading));

function show(reading, draft = reading.decisions?.findLast(({ user_id: id }) => id === page.user.id)) {
  if (!reading.document) {
    if (["preparing", "waiting"].includes(reading.state)) retry = setTimeout(advance, RETRY_MILLISECONDS);
    return present(null, interlude(reading.state));
  }
  const next = new Sheet(reading, review);
  next.restore(draft?.reasons ?? []);
  present(next, [standing(reading), next.render()], draft?.note);
  scrollTo({ top: Math.min(scrollY, scrollY + $("#desk").getBoundingClientRect().top - 16) });
  $("#document h2").focus({ preventScroll: true });
}

function present(next, content, note = "") {
  sheet = next;
  fill($("#document"), content);
  $("#note").value = note;
  $("#note-field").hidden = !note;
  for (const id of ["#choices", "#extras", "#add-note"]) $(id).hidden = !sheet;
}

/** Once a pair has screened a document, anyone settles it; only they can change their own votes. */
function resolves({ decision, decisions }) {
  const votes = decisions.filter(({ origin }) => origin === "screened");
  const mine = votes.some(({ user_id: id }) => id === page.user.id);
  return review.blind && votes.length > 1 && (decision === "conflict" || !mine || votes.length < decisions.length);
}

function standing(reading) {
  if (!reading.decision) return null;
  const effect = resolves(reading) ? "Your decision settles it for the team." : "Decide again to change it.";
  return h(
    "section.standing.stack.tight",
    { "aria-label": "Decisions so far" },
    h("p.row.small", {}, decisionBadge(reading.decision), canContribute && effect),
    reading.decisions.map(decisionLine),
  );
}

function decide(decision, reason = "") {
  if (!sheet || !canContribute) return;
  const { reading, reasons } = sheet;
  exclusively(async () => {
    const made = {
      document_id: reading.document.id,
      decision,
      exclusion_reason: reason,
      note: $("#note").value,
      reason_sentences: [...reasons],
      resolves: resolves(reading),
    };
    await api.post(`${path}/decisions`, made).catch(async (error) => {
      if (error.status === 404) await open(nextReading); // it was deleted meanwhile
      throw error;
    });
    fill($("#last"), decisionBadge(decision), " ", reading.document.title);
    history.replaceState(null, "", location.pathname);
    await open(nextReading);
  });
}

function undo() {
  if (!canContribute) return;
  exclusively(async () => {
    const undone = await api.post(`${path}/undo`);
    fill($("#last"), `Undone: ${undone.decision}`);
    await open(() => readingOf(undone.document_id), undone);
  });
}

function writeNote() {
  if (!sheet) return;
  $("#note-field").hidden = false;
  $("#note").focus();
}

function exclusionButton(reason, place) {
  const key = place < 9 && h("kbd", { "aria-hidden": true }, place + 1);
  return h("button.small", { type: "button", onclick: () => decide("irrelevant", reason) }, key, reason);
}

$("#bar").hidden = !canContribute;
fill($("#exclusions"), review.exclusion_reasons.map(exclusionButton));
for (const choice of $("#choices").children) choice.addEventListener("click", () => decide(choice.value));
$("#undo").addEventListener("click", undo);
$("#add-note").addEventListener("click", writeNote);
$("#note").addEventListener("keydown", ({ key }) => key === "Escape" && $("#document h2").focus({ preventScroll: true }));
$("#second-opinions").addEventListener("change", advance);

useKeys({
  r: () => decide("relevant"),
  i: () => decide("irrelevant"),
  m: () => decide("maybe"),
  ...Object.fromEntries(review.exclusion_reasons.slice(0, 9).map((reason, place) => [place + 1, () => decide("irrelevant", reason)])),
  u: undo,
  n: writeNote,
  j: () => sheet?.step(1),
  k: () => sheet?.step(-1),
  s: () => sheet?.nextHighlight(),
  x: () => sheet?.toggleReason(),
  h: () => $("#highlights").click(),
  "?": () => $("#keys summary").click(),
});

// Asking for the next document again renews the claim on this one. A failure only lets it lapse.
setInterval(() => {
  const claimed = sheet && canContribute && !resolving && !sheet.reading.decision && !location.search;
  if (claimed && !document.hidden && !busy) fromQueue().catch(() => {});
}, RENEW_MILLISECONDS);

const linked = new URLSearchParams(location.search).get("document");
exclusively(() => open(linked ? () => readingOf(encodeURIComponent(linked)) : nextReading));
