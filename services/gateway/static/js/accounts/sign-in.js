import { api } from "../api.js";
import { $ } from "../dom.js";
import { page } from "../page.js";
import { onSubmit } from "../widgets.js";

// Kept in the tab's storage, so that it survives the trip to a sign-in provider.
const asked = new URLSearchParams(location.search).get("next");
if (asked) sessionStorage.setItem("next", asked + location.hash);

function goOn() {
  const next = new URL(sessionStorage.getItem("next") ?? "/", location.origin);
  sessionStorage.removeItem("next");
  location.replace(next.origin === location.origin && next.pathname !== "/sign-in" ? next : "/");
}

if (page.user.id) goOn();

onSubmit($("#sign-in"), async (values) => {
  await api.post("/session", values);
  goOn();
});
