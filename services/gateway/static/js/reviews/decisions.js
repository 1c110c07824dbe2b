import { h } from "../dom.js";
import { day } from "../format.js";

/** One person's decision, with what they said about it. */
export function decisionLine(made) {
  const who = made.origin === "imported" ? "Imported" : made.user_name;
  return h(
    "div.decision",
    {},
    h(
      "p.small",
      {},
      h("strong", { dir: "auto" }, who),
      made.origin === "resolved" ? " resolved it as " : ": ",
      made.decision,
      made.exclusion_reason && ` (${made.exclusion_reason})`,
      h("span.muted", {}, ` · ${day(made.decided_at)}`),
    ),
    made.note && h("p.remark", { dir: "auto" }, made.note),
    made.reasons.map(({ text }) => h("q.remark", { dir: "auto" }, text)),
  );
}
