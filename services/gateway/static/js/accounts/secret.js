import { fill, h } from "../dom.js";
import { copyButton } from "../widgets.js";

/** Shows a link or token that the portal will not show again, selected and ready to copy. */
export function showSecret(element, label, secret) {
  const box = h("input.grow", { readonly: true, value: secret, "aria-label": label });
  fill(element, h("div.notice.stack.tight", {}, `${label}. It is shown only this once.`, h("div.row", {}, box, copyButton("", secret))));
  element.hidden = false;
  box.focus();
  box.select();
}
