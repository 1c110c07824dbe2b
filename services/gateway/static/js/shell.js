// What works on every page: the theme, signing out, the backlog, and errors that nothing caught.

import { api } from "./api.js";
import { $, fill, h } from "./dom.js";
import { plural } from "./format.js";
import { collectionPath } from "./page.js";
import { toast } from "./widgets.js";

const ACTIVITIES = { ingest: "reading", learner: "ranking", ner: "tagging", search: "indexing" };

window.addEventListener("unhandledrejection", ({ reason }) => {
  if (reason?.name !== "AbortError") toast(reason?.message ?? "Something went wrong.", { bad: true });
});

$("#theme").addEventListener("click", () => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  document.cookie = `greyling_theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

$("#sign-out")?.addEventListener("click", async () => {
  await api.delete("/session");
  location.assign("/sign-in");
});

async function showBacklog() {
  const { services, parked } = await api.get(`${collectionPath}/backlog`);
  const busy = Object.keys(ACTIVITIES).filter((name) => services[name].pending);
  fill(
    $("#backlog"),
    busy.length > 0 && h("span.loading", {}, `In the background: ${busy.map((name) => ACTIVITIES[name]).join(", ")} `),
    parked > 0 && h("span.badge.bad", {}, `${plural(parked, "failed task")}: ask an admin`),
  );
}

async function watchBacklog() {
  // The page's own calls will say so if the portal has gone.
  if (!document.hidden) await showBacklog().catch(() => fill($("#backlog")));
  setTimeout(watchBacklog, 3000);
}

if ($("#backlog")) watchBacklog();
