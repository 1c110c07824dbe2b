// A sitting of questions, on one document or from the collection's queue.

import { api, pause } from "../api.js";
import { typeBadge } from "../badges.js";
import { $, fill, h } from "../dom.js";
import { plural } from "../format.js";
import { useKeys } from "../keys.js";
import { collectionPath, page } from "../page.js";
import { button, empty, load, toast } from "../widgets.js";
import { Draft } from "./draft.js";
import { editor } from "./editor.js";

const { document_id: documentId } = page.params;
const path = `${documentId ? `/documents/${documentId}` : collectionPath}/questions`;
const box = $("#question");
const given = [];
let types;

async function show({ renew = false, first } = {}) {
  useKeys({});
  await load(box, async () => {
    types ??= (await api.get(`${collectionPath}/tagging`)).types;
    fill($("#types"), types.map(({ name, description }) => [h("dt", {}, typeBadge(name)), h("dd", {}, description)]));
    if (!types.length) return empty("No entity types yet", "An owner names the types to look for on the Entities tab.");
    let sitting = await (renew ? api.post(path) : api.get(path));
    while (sitting.state === "pending") {
      if (!$(".loading", box)) fill(box, h("p.loading", {}, "Reading, and looking for what the tagger is least sure of…"));
      await pause(0.5);
      sitting = await api.get(path);
    }
    const question = sitting.items.find(({ id }) => id === first) ?? sitting.items[0];
    return question ? asking(question, sitting) : finished(sitting);
  });
  $(".editor-text")?.focus({ preventScroll: true });
  if ($("#history").open) showHistory();
}

function asking(question, { items, answered }) {
  const draft = new Draft(question.text, question.mentions);
  const { element, keys, act } = editor(draft, types);
  let sending = false;

  async function send(body) {
    if (sending) return;
    sending = true;
    try {
      given.push(await api.post(`/questions/${question.id}/answers`, body));
      await show();
    } finally {
      sending = false;
    }
  }

  const accept = () => send(draft.answer());
  const skip = () => send({ skip: true });
  const undo = () => (draft.edited ? act(() => draft.undo())() : undoLast());
  useKeys({ ...keys, Enter: accept, s: skip, u: undo });
  const total = answered + items.length;
  const source = `/documents/${question.document_id}?sentence=${question.sentence}`;
  return [
    h("div.row.spread", {}, h("h2", {}, "Is this sentence marked correctly?"), h("span.row.small.muted", {}, `${answered + 1} of ${total}`, h("progress", { value: answered, max: total, "aria-label": "Answered" }))),
    h("p.small.muted", {}, "From ", h("a", { href: source, dir: "auto" }, question.document_title || "an untitled document")),
    element,
    h("div.row", {}, button(".primary", "Accept", accept, { key: "Enter" }), button("", "Skip", skip, { key: "S" }), button(".quiet", "Undo", undo, { key: "U" })),
  ];
}

function finished({ answered, condition }) {
  useKeys({ u: undoLast });
  const read = documentId ? h("a.button.primary", { href: `/documents/${documentId}` }, "Read the document") : h("a.button", { href: collectionPath }, "Go to the documents");
  if (condition === "expert_choice") {
    return empty("You choose what to correct", "In this study you get no questions. Open a document and correct the passages that matter most.", read);
  }
  const renew = () => show({ renew: true });
  if (!answered) {
    return empty("Nothing to ask just now", "Questions come with new documents. You can also correct any sentence while reading.", h("div.row", {}, read, button("", "Look again", renew)));
  }
  const more = button("", "Ask me more", renew);
  const back = given.length > 0 && button(".quiet", "Undo the last answer", undoLast, { key: "U" });
  return empty("Thank you", `${plural(answered, "question")} done. What you confirmed is searchable now, and the tagger will learn from it.`, h("div.row", {}, read, more, back));
}

async function undoAnswer(answer) {
  await api.post(`/answers/${answer.id}/undo`);
  const position = given.findIndex(({ id }) => id === answer.id);
  if (position >= 0) given.splice(position, 1);
  toast("Answer undone");
  await show({ first: answer.question_id });
}

const undoLast = () => (given.length ? undoAnswer(given.at(-1)) : toast("Nothing to undo here. See “Your recent answers”."));

const showHistory = () =>
  load($("#history div"), async () => {
    const mine = (await api.get(`${collectionPath}/answers`)).items.filter((answer) => answer.user_id === page.user.id);
    const item = (answer) =>
      h("li.row.small", {}, h("span.grow", { dir: "auto" }, !answer.verdict && h("span.badge", {}, "skipped"), " ", answer.text), button(".small.quiet", "Undo", () => undoAnswer(answer)));
    return mine.length ? h("ul.list", {}, mine.slice(0, 20).map(item)) : h("p.muted.small", {}, "None yet.");
  });

$("#history").addEventListener("toggle", showHistory);
show();
