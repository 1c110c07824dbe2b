import { api } from "../api.js";
import { $, onSubmit } from "../dom.js";

onSubmit($("#reset"), async ({ password }) => {
  await api.post("/session/reset", { code: location.hash.slice(1), password });
  location.replace("/");
});
