import { api } from "../api.js";
import { $, h } from "../dom.js";
import { day } from "../format.js";
import { collectionPath, page } from "../page.js";
import { button, confirmed, load, onSubmit, toast } from "../widgets.js";
import { showSecret } from "./secret.js";

function memberRow(member) {
  const { id, name } = member;
  const options = ["viewer", "contributor", "owner"].map((role) => h("option", { selected: role === member.role }, role));
  const role = h("select", { "aria-label": `Role of ${name}`, onchange: save }, options);
  const expert = h("input", { type: "checkbox", checked: member.expert, "aria-label": `${name} is an expert`, onchange: save });

  async function save() {
    try {
      member = await api.put(`${collectionPath}/members/${id}`, { role: role.value, expert: expert.checked });
      toast("Saved");
    } finally {
      role.value = member.role;
      expert.checked = member.expert;
    }
  }

  async function remove() {
    if (!(await confirmed(`Remove ${name}?`, "Their uploads, decisions and answers stay.", "Remove"))) return;
    await api.delete(`${collectionPath}/members/${id}`);
    if (id === page.user.id) location.assign("/");
    else showMembers();
  }

  return h(
    "li.row",
    {},
    h("span.grow", { dir: "auto" }, name),
    role,
    h("label.check", {}, expert, "expert"),
    button(".small.quiet.danger", "Remove", remove, { about: name }),
  );
}

function invitationRow({ id, role, expert, expires }) {
  async function withdraw() {
    await api.delete(`${collectionPath}/invitations/${id}`);
    $("#issued").hidden = $("#local").hidden = true;
    showInvitations();
  }
  return h(
    "li.row.small",
    {},
    h("span.grow", {}, `${expert ? "expert " : ""}${role}, until ${day(expires)}`),
    button(".small.quiet.danger", "Withdraw", withdraw),
  );
}

const list = (name, row) => load($(`#${name}`), async () => h("ul.list", {}, (await api.all(`${collectionPath}/${name}`)).map(row)));
const showMembers = () => list("members", memberRow);
const showInvitations = () => list("invitations", invitationRow);

onSubmit($("#invite"), async ({ role, expert }) => {
  const { url } = await api.post(`${collectionPath}/invitations`, { role, expert: Boolean(expert) });
  showSecret($("#issued"), "Send this link to one person", url);
  $("#local").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);
  showInvitations();
});

const { published, originals } = $("#publication").elements;
let publication;

function showPublication() {
  published.checked = publication.published;
  originals.checked = publication.originals;
  published.disabled = false;
  originals.disabled = !publication.published;
}

$("#publication").addEventListener("change", async () => {
  try {
    publication = await api.put(`${collectionPath}/publication`, { published: published.checked, originals: originals.checked });
    toast(publication.published ? "The collection is published" : "The collection is private");
  } finally {
    showPublication();
  }
});

showMembers();
showInvitations();
publication = await api.get(`${collectionPath}/publication`);
showPublication();
