import { api } from "../api.js";
import { $ } from "../dom.js";
import { onSubmit } from "../widgets.js";

onSubmit($("#reset"), async ({ password }) => {
  await api.post("/session/reset", { code: location.hash.slice(1), password });
  location.replace("/");
});
