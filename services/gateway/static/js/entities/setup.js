// The owner's page: types, gazetteers, annotated files, options and the study.

import { api } from "../api.js";
import { typeBadge } from "../badges.js";
import { $, fill, h } from "../dom.js";
import { plural } from "../format.js";
import { collectionPath } from "../page.js";
import { button, confirmed, load, onSubmit, toast } from "../widgets.js";
import { showModels, showTracks } from "./models.js";
import { CONDITIONS } from "./shared.js";

const options = $("#options").elements;
let setup;

function typeRow(type) {
  async function remove() {
    if (!(await confirmed(`Remove the type “${type.name}”?`, "Its mentions are hidden. They come back if you add it again.", "Remove"))) return;
    await change({ types: setup.types.filter((other) => other !== type) });
  }
  return h("li.row", {}, typeBadge(type.name), h("span.grow.small.muted", {}, type.description), button(".small.quiet.danger", "Remove", remove, { "aria-label": `Remove the type ${type.name}` }));
}

const showSetup = () =>
  load($("#types"), async () => {
    setup = await api.get(`${collectionPath}/tagging`);
    for (const name of ["plain", "tag_records"]) Object.assign(options[name], { checked: setup[name], disabled: false });
    fill($("#new-gazetteers select"), h("option", { value: "" }, "as the file says"), setup.types.map(({ name }) => h("option", { value: name }, name)));
    const advice = "Name what to look for, such as species or method. Then give the tagger a start: a word list, an annotated file, or a few spans marked in a document.";
    return setup.types.length ? h("ul.list", {}, setup.types.map(typeRow)) : h("p.notice", {}, advice);
  });

const change = (body) => api.patch(`${collectionPath}/tagging`, body).finally(showSetup);

function mountFiles(kind, one, many) {
  async function remove({ id, name }) {
    if (!(await confirmed(`Remove ${name}?`, "The documents will be tagged again without it.", "Remove"))) return;
    await api.delete(`/${kind}/${id}`);
    await Promise.all([show(), showModels()]);
  }
  const row = (file) =>
    h(
      "li",
      {},
      h("div.row", {}, h("span.grow", { dir: "auto" }, file.name), h("span.muted.small", {}, plural(file.entries, one, many)), button(".small.quiet.danger", "Remove", () => remove(file), { "aria-label": `Remove ${file.name}` })),
      file.warnings.length > 0 && h("details.small", {}, h("summary", {}, "Notes on reading it"), h("ul", {}, file.warnings.map((warning) => h("li", {}, warning)))),
    );
  const show = () => load($(`#${kind}`), async () => h("ul.list", {}, (await api.all(`${collectionPath}/${kind}`)).map(row)));
  onSubmit($(`#new-${kind}`), async (_, form) => {
    await api.post(`${collectionPath}/${kind}`, new FormData(form));
    form.reset();
    await Promise.all([show(), showSetup(), showModels()]);
  });
  show();
}

const showParticipants = () =>
  load($("#participants"), async () => {
    const [members, participants] = await Promise.all([api.all(`${collectionPath}/members`), api.all(`${collectionPath}/participants`)]);
    const conditions = new Map(participants.map(({ user_id: id, condition }) => [id, condition]));
    const row = ({ id, name, expert }) => {
      async function assign({ target }) {
        await api.put(`${collectionPath}/participants/${id}`, { condition: target.value || null });
        conditions.set(id, target.value);
        showTracks([...conditions.values()].filter(Boolean));
        toast("Saved");
      }
      const choices = Object.entries({ "": "Not in the study", ...CONDITIONS }).map(([value, label]) => h("option", { value, selected: value === conditions.get(id) }, label));
      return h("li.row", {}, h("span.grow", { dir: "auto" }, name, " ", expert && h("span.badge", {}, "expert")), h("select", { "aria-label": `Condition of ${name}`, onchange: assign }, choices));
    };
    showTracks([...conditions.values()]);
    return h("ul.list", {}, members.filter(({ role }) => role !== "viewer").map(row));
  });

onSubmit($("#new-type"), async (type, form) => {
  await change({ types: [...setup.types, type] });
  form.reset();
});

$("#options").addEventListener("change", async ({ target }) => {
  await change({ [target.name]: target.checked });
  toast("Saved. The documents are being tagged again.");
  showModels();
});

showSetup();
showModels();
showParticipants();
mountFiles("gazetteers", "entry", "entries");
mountFiles("annotations", "sentence");
