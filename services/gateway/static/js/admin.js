import { showSecret } from "./accounts/secret.js";
import { api } from "./api.js";
import { $, h } from "./dom.js";
import { button, confirmed, load, toast } from "./widgets.js";

function flag(user, name) {
  async function save({ target }) {
    try {
      user = await api.patch(`/users/${user.id}`, { [name]: target.checked });
      toast("Saved");
    } finally {
      target.checked = user[name];
    }
  }
  const box = h("input", { type: "checkbox", checked: user[name], "aria-label": `${user.name}: ${name}`, onchange: save });
  return h("label.check", {}, box, name);
}

async function reset({ id, name }) {
  const consequence = "Their password, sessions and tokens stop working, and you get a link to send them.";
  if (!(await confirmed(`Reset the password of ${name}?`, consequence, "Reset"))) return;
  const { url } = await api.post(`/users/${id}/reset`);
  showSecret($("#issued"), `Send this link to ${name}`, url);
}

const userRow = (user) =>
  h(
    "li.row",
    {},
    h("span.grow", {}, user.name, h("span.hint", {}, user.username ?? "signs in elsewhere")),
    flag(user, "admin"),
    flag(user, "disabled"),
    h(
      "button.small",
      { disabled: !user.username, "aria-label": `Reset password of ${user.name}`, onclick: () => reset(user) },
      "Reset password",
    ),
  );

function jobRow(job) {
  async function retry() {
    await api.post(`/parked-jobs/${job.service}/${job.id}/retry`);
    showParked();
  }
  const where = h("a", { href: `/collections/${job.collection_id}` }, `${job.service}: ${job.kind}`);
  return h("li.row", {}, h("span.grow", {}, where, h("span.hint", {}, job.error)), button(".small", "Retry", retry));
}

const showParked = () =>
  load($("#parked"), async () => {
    const jobs = await api.all("/parked-jobs");
    return jobs.length ? h("ul.list", {}, jobs.map(jobRow)) : h("p.muted", {}, "None. A task that fails five times waits here.");
  });

load($("#users"), async () => h("ul.list", {}, (await api.all("/users")).map(userRow)));
showParked();
