import { api } from "../api.js";
import { $, h } from "../dom.js";
import { day } from "../format.js";
import { confirmed, load, onSubmit, toast } from "../widgets.js";
import { showSecret } from "./secret.js";

async function showPasswordForm() {
  const me = await api.get("/me");
  $("#password").hidden = !me.username;
  $("#username").textContent = me.username;
  $("#current").hidden = !me.has_password;
}

async function revoke({ id, name }) {
  if (!(await confirmed(`Revoke “${name}”?`, "Whatever uses this token will stop working.", "Revoke"))) return;
  await api.delete(`/tokens/${id}`);
  $("#issued").hidden = true;
  showTokens();
}

const tokenRow = (token) =>
  h(
    "li.row",
    {},
    h("span.grow", {}, token.name, " ", token.integration && h("span.badge", {}, "integration")),
    h("span.muted.small", {}, day(token.created)),
    h("button.small.danger", { "aria-label": `Revoke ${token.name}`, onclick: () => revoke(token) }, "Revoke"),
  );

const showTokens = () => load($("#tokens"), async () => h("ul.list", {}, (await api.all("/tokens")).map(tokenRow)));

onSubmit($("#name"), async (values) => {
  await api.patch("/me", values);
  toast("Name saved");
});

onSubmit($("#password"), async (values, form) => {
  await api.put("/me/password", values);
  form.reset();
  toast("Password saved");
  await showPasswordForm();
});

onSubmit($("#new-token"), async ({ name, integration }, form) => {
  const { token } = await api.post("/tokens", { name, integration: Boolean(integration) });
  form.reset();
  showSecret($("#issued"), "Your new token", token);
  showTokens();
});

showPasswordForm();
showTokens();
