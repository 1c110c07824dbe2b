import { api } from "../api.js";
import { $, h } from "../dom.js";
import { page } from "../page.js";
import { load, onSubmit } from "../widgets.js";

// The code is in the fragment, which a browser sends to no server and no log.
const code = location.hash.slice(1);
$("#sign-in-first")?.setAttribute("href", `/sign-in?next=/join${location.hash}`);

load($("#offer"), async () => {
  const offer = await api.post("/invitations/preview", { code });
  $("#join").hidden = false;
  return h("p", {}, `${offer.invited_by} invites you to `, h("strong", {}, offer.collection), ` as ${offer.role}.`);
});

onSubmit($("#join"), async (account) => {
  const joined = await api.post("/invitations/accept", { code, account: page.user.id ? null : account });
  location.replace(`/collections/${joined.collection_id}`);
});
